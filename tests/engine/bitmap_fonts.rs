//! Bitmap labels, and BMFont files.
#![cfg(feature = "bmfont")]

use twinpipe::limits::{MAX_BITMAP_GLYPHS, MAX_LOAD_BYTES};
use twinpipe::prelude::*;

use crate::support::*;

const WHITE: Color = Color::WHITE;
const BLACK: Color = Color::BLACK;

/// `A` is a red square and `B` a green one, on the first page; `C` is a blue one on the second.
const TEXT: &str = r#"info face="Blocks" size=10 bold=0 italic=0 charset="" unicode=1
common lineHeight=12 base=10 scaleW=16 scaleH=8 pages=2 packed=0
page id=0 file="a.png"
page id=1 file="b.png"
chars count=4
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5 page=0 chnl=15
char id=65 x=0 y=0 width=8 height=8 xoffset=1 yoffset=2 xadvance=10 page=0 chnl=15
char id=66 x=8 y=0 width=8 height=8 xoffset=1 yoffset=2 xadvance=10 page=0 chnl=15
char id=67 x=0 y=0 width=8 height=8 xoffset=1 yoffset=2 xadvance=10 page=1 chnl=15
kernings count=1
kerning first=65 second=66 amount=-2
"#;

fn png(color: impl FnMut(u32, u32) -> Color) -> Vec<u8> {
    Image::from_fn(16, 8, color).unwrap().encode_png().unwrap()
}

fn assets(descriptor: impl Into<Vec<u8>>) -> Assets {
    let mut assets = Assets::new();
    assets.embed("blocks.fnt", descriptor.into());
    assets.embed("a.png", png(|x, _| if x < 8 { RED } else { GREEN }));
    assets.embed("b.png", png(|_, _| BLUE));
    assets
}

fn load(descriptor: impl Into<Vec<u8>>) -> Result<BitmapFont> {
    assets(descriptor).bitmap_font("blocks.fnt")
}

fn with_first_page(descriptor: &str, color: impl FnMut(u32, u32) -> Color) -> BitmapFont {
    assets(descriptor).embed("a.png", png(color)).bitmap_font("blocks.fnt").unwrap()
}

fn label(text: &str) -> BitmapLabel {
    BitmapLabel::new(&load(TEXT).unwrap(), text)
}

fn lines(label: &BitmapLabel) -> Vec<&str> {
    label.lines().map(|line| line.text).collect()
}

/// From the top left of a 64×64 picture.
fn draw_on(background: Color, node: Node) -> Image {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.background = background;
    scene.spawn(node.anchor([0.0, 1.0]).position([0.0, 64.0]));
    render_all(&mut scene)
}

fn draw(label: BitmapLabel) -> Image {
    draw_on(BLACK, Node::with(label))
}

/// The pixels of a colour, from the picture's top left.
fn area(picture: &Image, color: Color) -> [f32; 4] {
    let pixels = (0..64).flat_map(|y| (0..64).map(move |x| (x, y)));
    let pixels = pixels.filter(|&(x, y)| picture.pixel(x, y) == color);
    let found = Rect::around(pixels.map(|(x, y)| vec2(x as f32, y as f32)));
    Rect { max: found.max + 1.0, ..found }.to_array()
}

#[track_caller]
fn assert_is_blocks(font: &BitmapFont) {
    let picture = draw(BitmapLabel::new(font, "AB\nC A").wrap(24.0));
    assert_eq!(area(&picture, GREEN), [9.0, 2.0, 8.0, 8.0], "kerned");
    assert_eq!(area(&picture, BLUE), [1.0, 14.0, 8.0, 8.0], "on the second line");
    assert_eq!(area(&picture, RED), [1.0, 2.0, 8.0, 32.0], "on the first and third");
}

fn rewritten(write: fn(&bmfont_rs::Font) -> bmfont_rs::Result<Vec<u8>>) -> Vec<u8> {
    write(&bmfont_rs::text::from_str(TEXT).unwrap()).unwrap()
}

fn xml() -> String {
    String::from_utf8(rewritten(bmfont_rs::xml::to_vec)).unwrap()
}

#[test]
fn text_xml_and_binary_give_the_same_font() {
    for descriptor in [TEXT.into(), xml().into(), rewritten(bmfont_rs::binary::to_vec)] {
        let font = load(descriptor).unwrap();
        assert_is_blocks(&font);
        assert_eq!((font.data().name.as_str(), font.kerning('A', 'B')), ("Blocks", -2.0));
        assert!(font.origin().unwrap().path.ends_with("blocks.fnt"));
    }
}

#[test]
fn a_string_that_uses_only_the_second_page_is_drawn() {
    assert_eq!(count(&draw(label("CC")), |color| color == BLUE), 2 * 64);
}

#[test]
fn files_as_exporters_and_editors_write_them_give_the_clean_font() {
    let pages = ["page id=0 file=\"a.png\"\n", "page id=1 file=\"b.png\"\n"];
    let utf16 = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{}", TEXT.replace('\n', "\r\n")),
        TEXT.replace('\n', "\r").replace(' ', "\t"),
        TEXT.replace("count=4", "count=4000000000").replace("pages=2", "pages=1"),
        TEXT.replace(&pages.concat(), &[pages[1], pages[0]].concat()),
        TEXT.replace("id=1 ", "id=7 ").replace("page=1", "page=7"),
        TEXT.replace("\"a.png\"", "art\\..\\a.png").replace("charset=\"\"", "charset="),
        TEXT.replace("xadvance=10", "letter=\"\"\" xadvance=10.0").replace("size=10", "size=-10"),
        format!("{TEXT}kerning first=1 second=2 amount=3\nmetrics ascent=9"),
        xml().replace("<char ", "<!-- <char id='x'> --><char\n char=\"<\" letter='>' "),
        xml().replace("unicode=\"1\"", "unicode=\"\"").replace("a.png", "&#x61;.png"),
        xml().replace('"', "'").replace('\n', ""),
    ];
    for variant in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        let shown = String::from_utf8_lossy(&variant).into_owned();
        assert_is_blocks(&load(variant).unwrap_or_else(|error| panic!("{error} in {shown}")));
    }
}

#[test]
fn a_page_is_found_without_the_artist_s_folders_or_by_another_extension() {
    for name in ["D:/art/fonts/b.png", "C:\\art\\b.png", "/home/ann/b.png", "b.tga", "art/b"] {
        let mut assets = assets(TEXT.replace("b.png", name));
        assert_is_blocks(
            &assets.embed("b.tga", &b"no picture"[..]).bitmap_font("blocks.fnt").unwrap(),
        );
    }
    let one_page = TEXT.replace("page id=1 file=\"b.png\"\n", "").replace("page=1", "page=0");
    let mut renamed = assets(one_page.replace("a.png", "old.png"));
    let font = renamed.embed("blocks.png", png(|_, _| BLUE)).bitmap_font("blocks.fnt").unwrap();
    assert_eq!(font.data().pages[0].name(), "blocks.png");
}

#[test]
fn the_encoding_of_the_face_s_name_does_not_matter() {
    let replaced = |mut file: Vec<u8>, old: &[u8], new: &[u8]| {
        let at = file.windows(old.len()).position(|bytes| bytes == old).unwrap();
        file[at..][..new.len()].copy_from_slice(new);
        file
    };
    for clean in [TEXT.into(), xml().into(), rewritten(bmfont_rs::binary::to_vec)] {
        // In Windows-1252, and in Shift JIS.
        for name in [b"Gras \xe9", b"\x96\xbe\x92\xa9\x95\x5c"] {
            assert_is_blocks(&load(replaced(clean.clone(), b"Blocks", name)).unwrap());
        }
        let page = replaced(replaced(clean, b"a.png", b"\xe9"), b"b.png", b"\xe8");
        crate::scene_files::assert_refused(load(page), &["blocks.fnt", "save the file as UTF-8"]);
    }
}

#[test]
fn ids_in_a_code_page_become_their_characters() {
    let russian =
        TEXT.replace("\"\" unicode=1", "\"RUSSIAN\" unicode=0").replace("id=67", "id=198");
    assert_eq!(load(russian).unwrap().glyph('Ж').unwrap().page, 1);
}

#[test]
fn a_missing_character_is_reported_and_shows_the_fonts_stand_in() {
    assert_eq!(label("zAy\u{200b}z\t").missing_chars(), ['y', 'z']);
    assert_eq!(area(&draw(label("zA")), RED), [6.0, 2.0, 8.0, 8.0], "a space wide");
    let font = load(TEXT.replace("id=67", "id=-1")).unwrap();
    assert_eq!(area(&draw(BitmapLabel::new(&font, "z")), BLUE), [1.0, 2.0, 8.0, 8.0]);
}

#[test]
fn it_is_measured_with_kerning_spacing_size_and_line_height() {
    assert_eq!(label("").measure(), vec2(0.0, 12.0));
    assert_eq!(label("AB").measure(), vec2(18.0, 12.0));
    assert_eq!(label("BA  \r\nA\n").measure(), vec2(20.0, 36.0));
    assert_eq!(label("A\tA").measure().x, 40.0);
    assert_eq!(label("AAA").letter_spacing(3.0).measure().x, 36.0);
    let large = label("AB\nA").font_size(20.0).line_height(1.5);
    assert_eq!(large.measure(), vec2(36.0, 72.0));
    assert_eq!(large.lines().map(|line| line.baseline).collect::<Vec<_>>(), [26.0, 62.0]);
}

#[test]
fn lines_break_between_words_and_inside_only_those_that_are_too_long() {
    assert_eq!(lines(&label("AA BB CC").wrap(45.0)), ["AA BB", "CC"]);
    assert_eq!(lines(&label("AA BB CC").wrap(44.0)), ["AA", "BB", "CC"]);
    assert_eq!(lines(&label("C AAAAA C").wrap(35.0)), ["C", "AAA", "AA C"]);
    assert_eq!(lines(&label("AA\u{a0}A C").wrap(40.0)), ["AA\u{a0}A", "C"]);
    assert_eq!(lines(&label("A\n\n B").wrap(99.0)), ["A", "", " B"]);
    let cut = label("AB").wrap(1.0);
    assert_eq!(cut.lines().map(|line| line.width).collect::<Vec<_>>(), [10.0, 10.0], "not kerned");
}

#[test]
fn the_nodes_box_aligns_each_line_and_the_block() {
    let across = [(TextAlign::Left, 1.0), (TextAlign::Center, 26.0), (TextAlign::Right, 51.0)];
    let down = [VerticalAlign::Top, VerticalAlign::Center, VerticalAlign::Bottom];
    for ((align, x), (vertical, y)) in
        across.into_iter().zip(down.into_iter().zip([2.0, 20.0, 38.0]))
    {
        let label = label("C\nAAA").align(align).vertical_align(vertical);
        let picture = draw_on(BLACK, Node::with(label).size([60.0, 60.0]));
        assert_eq!(area(&picture, BLUE), [x, y, 8.0, 8.0]);
    }
    let wrapped = draw(label("C").wrap(40.0).align(TextAlign::Right));
    assert_eq!(area(&wrapped, BLUE), [31.0, 2.0, 8.0, 8.0]);
}

#[test]
fn a_shadow_lies_under_the_text() {
    let picture = draw_on(WHITE, Node::with(label("C").shadow([3.0, -2.0], BLACK)));
    assert_eq!(area(&picture, BLUE), [1.0, 2.0, 8.0, 8.0]);
    assert_eq!(area(&picture, BLACK), [4.0, 4.0, 8.0, 8.0]);
}

#[test]
fn the_nearest_filter_keeps_scaled_pixel_art_crisp() {
    let mut assets = assets(TEXT);
    let smooth = assets.bitmap_font("blocks.fnt").unwrap();
    let crisp = assets.bitmap_font_with("blocks.fnt", Filter::Nearest).unwrap();
    assert_eq!(smooth, assets.bitmap_font("blocks.fnt").unwrap());
    assert_ne!(smooth, crisp);
    let picture = draw(BitmapLabel::new(&crisp, "A").font_size(40.0));
    assert_eq!(count(&picture, |color| color == RED), 32 * 32);
}

#[test]
fn pages_with_no_alpha_or_no_colour_take_the_labels_colour() {
    let top_half = |y, ink, paper| if y < 4 { ink } else { paper };
    let no_colour = TEXT.replace("packed=0", "alphaChnl=0 redChnl=3 greenChnl=3 blueChnl=3");
    let fonts = [
        with_first_page(TEXT, |_, y| top_half(y, WHITE, BLACK)),
        with_first_page(&no_colour, |_, y| top_half(y, BLACK, Color::TRANSPARENT)),
    ];
    for font in fonts {
        let picture = draw_on(BLUE, Node::with(BitmapLabel::new(&font, "A").color(GREEN)));
        assert_eq!(area(&picture, GREEN), [1.0, 2.0, 8.0, 4.0]);
        assert_eq!(count(&picture, |color| color == BLUE), 64 * 64 - 32);
    }
}

#[test]
fn an_outline_that_is_encoded_in_the_channels_is_drawn_black() {
    let encoded = TEXT.replace("packed=0", "alphaChnl=2");
    let layered = TEXT.replace("packed=0", "redChnl=0 greenChnl=1 blueChnl=3 alphaChnl=4");
    let rows = |colors: [Color; 3]| move |_, y: u32| colors[y as usize / 3];
    let fonts = [
        with_first_page(&encoded, rows([WHITE, Color::hex(0x808080), BLACK])),
        with_first_page(&layered, rows([Color::hex(0xffff00), GREEN, BLACK])),
    ];
    for font in fonts {
        let picture = draw_on(BLUE, Node::with(BitmapLabel::new(&font, "A")));
        for (y, color) in [(60, WHITE), (57, BLACK), (55, BLUE)] {
            assert_at(&picture, [4, y], color);
        }
    }
}

#[test]
fn packed_glyphs_share_texels_and_show_only_their_own_channel() {
    let packed = TEXT.replace("packed=0", "packed=1").replace("id=66 x=8", "id=66 chnl=8 x=0");
    let font = with_first_page(&packed.replace("id=65", "id=65 chnl=4"), |x, y| {
        Color::rgba(if x < 4 { 255 } else { 0 }, 255, 0, if y < 2 { 255 } else { 0 })
    });
    assert_eq!(area(&draw(BitmapLabel::new(&font, "A")), WHITE), [1.0, 2.0, 4.0, 8.0]);
    assert_eq!(area(&draw(BitmapLabel::new(&font, "B")), WHITE), [1.0, 2.0, 8.0, 2.0]);
}

#[test]
fn a_distance_field_has_a_sharp_edge_at_any_size() {
    let distance = |x: u32| ((0.5 + (3.5 - x as f32) / 4.0) * 255.0).round() as u8;
    let fields = [
        ("msdf", (|level| Color::rgba(255, level, 0, 9)) as fn(u8) -> Color),
        ("sdf", |level| WHITE.with_alpha(level)),
    ];
    for (kind, texel) in fields {
        let descriptor = format!("{TEXT}distanceField fieldType={kind} distanceRange=4");
        let font = with_first_page(&descriptor, |x, _| texel(distance(x)));
        for scale in [1.0, 5.0] {
            let picture = draw(BitmapLabel::new(&font, "A").font_size(10.0 * scale));
            let area = (4.0 * scale * 8.0 * scale) as usize;
            assert_eq!(count(&picture, |color| color.r > 250), area, "{kind} at {scale}");
            assert_eq!(count(&picture, |color| color.r > 5), area, "{kind} at {scale}");
        }
    }
}

#[test]
fn a_broken_file_is_named_with_its_cause() {
    let binary = rewritten(bmfont_rs::binary::to_vec);
    let many_pages: String = (2..300).map(|id| format!("page id={id} file=a.png\n")).collect();
    let mut many_glyphs = binary.clone();
    let length = 20 * (MAX_BITMAP_GLYPHS + 1);
    many_glyphs.extend([4].into_iter().chain((length as u32).to_le_bytes()).chain(vec![0; length]));
    let cases: [(Vec<u8>, &str); _] = [
        (Vec::new(), "not a BMFont file"),
        (TEXT.replace("x=8", "x=wide").into(), "line 8: `x` is `wide`, which is not a number"),
        (TEXT.replace("=10 page=1", "=NaN page=1").into(), "line 9: `xadvance` is `NaN`"),
        (TEXT[..TEXT.find("height=8").unwrap()].into(), "line 7: `char` has no `height`"),
        (TEXT.replace("a.png\"", "a.png").into(), "line 3: the quotes of `file` are never closed"),
        (TEXT.replace("page=1", "page=2").into(), "char 67 is on page 2, which is not listed"),
        (TEXT.replace("id=1", "id=0").into(), "line 4: page 0 is listed twice"),
        (TEXT.replace("b.png", "gone.png").into(), "gone.png"),
        (TEXT.replace("x=8", "x=99").into(), "'B' at [99, 0] is outside a.png"),
        (TEXT.replace("width=8", "width=-8").into(), "negative size"),
        (TEXT.replace("lineHeight=12", "lineHeight=0").into(), "bad line height"),
        (xml().replace("</font>", "").into(), "cut short"),
        (binary[..binary.len() - 3].into(), "cut short"),
        ([TEXT, &many_pages].concat().into(), "limit of 256 pages"),
        (many_glyphs, "limit of 262144 glyphs"),
    ];
    for (descriptor, cause) in cases {
        let message = load(descriptor).unwrap_err().to_string();
        assert!(message.contains("blocks.fnt") && message.contains(cause), "{message}");
    }
}

#[test]
fn damaged_files_load_or_are_refused_by_name() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut refused = 0;
    for clean in [TEXT.into(), xml().into(), rewritten(bmfont_rs::binary::to_vec)] {
        for _ in 0..400 {
            let mut damaged: Vec<u8> = clean.clone();
            for _ in 0..3 {
                let noise = random.choice(b"\"'<>=/&\n -9e\0\xff").unwrap();
                damaged[random.usize(..clean.len())] = *noise;
            }
            match load(damaged) {
                Ok(font) => assert!(BitmapLabel::new(&font, "AB C").measure().is_finite()),
                Err(error) => {
                    assert!(error.to_string().contains("blocks.fnt"), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!((100..1200).contains(&refused), "{refused}");
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn every_corpus_font_matches_its_facts_and_is_drawn() {
    let folder = corpus();
    let mut assets = Assets::in_folder(folder);
    let facts: serde_json::Value =
        serde_json::from_str(&assets.read_text("expected.json").unwrap()).unwrap();
    for (file, facts) in facts["bmfont"].as_object().unwrap() {
        let font = assets.bitmap_font(file).unwrap();
        let data = font.data();
        let found = serde_json::json!({
            "format": facts["format"],
            "glyphs": data.glyphs.len(),
            "kernings": data.kernings.len(),
            "line_height": data.line_height as u32,
            "pages": data.pages.iter().map(Texture2D::name).collect::<Vec<_>>(),
            "page_sizes": data.pages.iter().map(Texture2D::dimensions).collect::<Vec<_>>(),
        });
        assert_eq!(&found, facts, "{file}");

        let last = data.glyphs.iter().rev().take(12).map(|(letter, _)| letter);
        let text = format!("ABCD Quick jived fox? {}", last.collect::<String>());
        let mut scene = Scene::new([720.0, 140.0]);
        scene.background = Color::hex(0x203050);
        scene.spawn(Node::with(BitmapLabel::new(&font, text).wrap(700.0)).position([360.0, 70.0]));
        let picture = render_all(&mut scene);
        keep(&picture, &file.replace('/', "-"));
        assert!(count(&picture, |color| color.r > 128) > 100, "{file}");
    }
}

#[test]
fn pages_past_the_limit_are_refused_before_any_is_decoded() {
    let mut assets = assets(TEXT);
    let vast = crate::atlases::png_header(8192, 4096);
    let loaded = assets.embed("a.png", vast.clone()).embed("b.png", vast).bitmap_font("blocks.fnt");
    let limit = format!("limit of {MAX_LOAD_BYTES} bytes");
    crate::scene_files::assert_refused(loaded, &["blocks.fnt", &limit]);
}
