//! Font files, and which font a character comes from.

use twinpipe::Origin;

use super::*;

/// A TrueType file with an em of 1,000 units, 800 of them above the baseline. Each character from
/// `first` to `last` is a square of 600 on the baseline, 200 from the pen, which it moves by an em.
pub fn square_font(first: char, last: char) -> Vec<u8> {
    square_font_with(first, last, Vec::new())
}

pub fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| (*word as u16).to_be_bytes()).collect()
}

pub fn square_font_with(first: char, last: char, mut tables: Vec<(&str, Vec<u8>)>) -> Vec<u8> {
    let square = [1, 200, 0, 800, 600, 3, 0, 0x101, 0x101, 200, 0, 600, 0, 0, 600, 0, -600];
    let first = first as i32;
    let last = last as i32;
    let count = last - first + 1;
    let offsets: Vec<i32> = [0].into_iter().chain((0..=count).map(|index| index * 17)).collect();
    let mut head = [0; 27];
    head[0] = 1;
    head[6] = 0x5f0f;
    head[7] = 0x3cf5;
    head[9] = 1000;
    let mut hhea = [0; 18];
    hhea[0] = 1;
    hhea[2] = 800;
    hhea[3] = -200;
    hhea[17] = 1;
    let metrics = [vec![1000], vec![200; count as usize + 1]].concat();
    tables.extend([
        ("cmap", words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, first, 0, last, 0, 1])),
        ("glyf", words(&square.repeat(count as usize))),
        ("head", words(&head)),
        ("hhea", words(&hhea)),
        ("hmtx", words(&metrics)),
        ("loca", words(&offsets)),
        ("maxp", words(&[1, 0, count + 1, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])),
    ]);
    let listed = tables.len() as i32;
    let mut file = words(&[1, 0, listed, 64, 2, 48]);
    let mut bodies = Vec::new();
    for (tag, body) in tables {
        file.extend(tag.bytes());
        file.extend(words(&[
            0,
            0,
            0,
            12 + listed * 16 + bodies.len() as i32,
            0,
            body.len() as i32,
        ]));
        bodies.extend(body);
    }
    [file, bodies].concat()
}

#[test]
fn a_font_file_gives_its_glyphs_metrics_and_origin() {
    let mut assets = Assets::new();
    let font =
        assets.embed("My Fonts/é.TTF", square_font('A', 'Z')).font("My Fonts/é.TTF").unwrap();
    assert_eq!(font.origin(), Some(&Origin::file(assets.locate("My Fonts/é.TTF"))));
    assert_eq!((font.built_in_name(), Font::default().built_in_name()), (None, Some("sans")));
    let label = Label::new("AB\nC").font(&font).font_size(20.0);
    assert_eq!(label.measure(), vec2(40.0, 40.0));
    let picture = draw(label);
    assert_eq!(inked(&picture, is_lit), Rect::new(84.0, 34.0, 32.0, 32.0));
    assert_eq!(count(&picture, |color| color == Color::WHITE), 3 * 12 * 12);
}

#[test]
fn characters_come_from_the_font_then_its_fallbacks_then_the_built_in_fonts() {
    let [upper, digits] =
        [('A', 'Z'), ('0', 'A')].map(|(a, z)| Font::from_bytes(square_font(a, z)).unwrap());
    let label = Label::new("A1b🚀").font(&upper).fallback(&digits);
    let emoji = Font::built_in("emoji").unwrap();
    assert_eq!(label.fonts_in_use(), [upper, digits, Font::sans(), emoji]);
    assert_eq!(label.missing_chars(), []);
}

#[test]
fn a_character_that_no_bundled_font_has_comes_from_the_system_or_is_reported() {
    let bundled = Label::new("a天").system_fonts(false);
    assert_eq!((bundled.missing_chars(), bundled.fonts_in_use().len()), (&['天'][..], 1));
    let label = Label::new("a天");
    match label.fonts_in_use() {
        [_, installed] => assert!(installed.has_char('天') && label.missing_chars().is_empty()),
        _ => assert_eq!(label.missing_chars(), ['天']),
    }
    assert!(inked(&draw(label), is_lit).size().x > Label::new("a").measure().x);
}

#[test]
fn a_broken_font_is_named_with_its_cause() {
    let whole = square_font('A', 'Z');
    let mut unmapped = whole.clone();
    unmapped[12..16].copy_from_slice(b"cmaq");
    for (bytes, cause) in [
        (Vec::new(), "not a TrueType or OpenType font"),
        (b"wOF2....".into(), "WOFF"),
        (b"ttcf\0\x01\0\0\xff\xff\xff\xff".into(), "not a TrueType or OpenType font"),
        (whole[..whole.len() - 9].into(), "cut short"),
        (unmapped, "no `cmap` table"),
    ] {
        let message =
            Assets::new().embed("bad.ttf", bytes).font("bad.ttf").unwrap_err().to_string();
        assert!(message.contains("bad.ttf") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_damaged_font_is_refused_or_drawn() {
    let whole = square_font('A', 'C');
    let mut random = fastrand::Rng::with_seed(1);
    let mut drawn = 0;
    for _ in 0..600 {
        let mut bytes = whole.clone();
        (0..3).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
        let Ok(font) = Font::from_bytes(bytes) else { continue };
        let label = Label::new("AB C").font(&font).outline(1.0, RED).system_fonts(false);
        assert!(label.measure().is_finite());
        alone(Node::with(label)).prepare([200, 100]).unwrap();
        drawn += 1;
    }
    assert!((100..600).contains(&drawn), "{drawn}");
}

#[test]
fn a_colour_glyph_keeps_its_colours_among_tinted_ones() {
    // `A` is one layer: the shape of `B`, in the palette's one colour, which is green.
    let layers = ("COLR", words(&[0, 1, 0, 14, 0, 20, 1, 1, 0, 1, 2, 0]));
    let palette = ("CPAL", words(&[0, 1, 1, 1, 0, 14, 0, 0x00ff, 0x00ff]));
    let font = Font::from_bytes(square_font_with('A', 'B', vec![layers, palette])).unwrap();
    let picture = draw(Label::new("AB").font(&font).font_size(20.0).color(RED));
    assert_eq!(inked(&picture, |color| color.g > 250), Rect::new(84.0, 44.0, 12.0, 12.0));
    assert_eq!(inked(&picture, |color| color == RED), Rect::new(104.0, 44.0, 12.0, 12.0));
}

/// A WOFF 1 file of a font's tables, which it need not pack.
fn woff(font: &[u8]) -> Vec<u8> {
    let long = |number: usize| (number as u32).to_be_bytes();
    let count = usize::from(font[5]);
    let start = 44 + 20 * count;
    let (mut entries, mut tables) = (Vec::new(), Vec::new());
    for entry in font[12..].as_chunks::<16>().0.iter().take(count) {
        let [offset, length] =
            [8, 12].map(|at| u32::from_be_bytes(entry[at..][..4].try_into().unwrap()) as usize);
        entries.extend(
            [&entry[..4], &long(start + tables.len()), &entry[12..], &entry[12..], &entry[4..8]]
                .concat(),
        );
        tables.extend(&font[offset..][..length]);
        tables.resize(tables.len().next_multiple_of(4), 0);
    }
    let unpacked = 12 + 16 * count + tables.len();
    let header =
        [*b"wOFF", long(0x10000), long(start + tables.len()), long(count << 16), long(unpacked)];
    [header.as_flattened(), &[0; 24], &entries, &tables].concat()
}

#[test]
fn a_woff_file_gives_the_font_inside_it() {
    let packed = woff(&square_font('a', 'c'));
    let load = |bytes: &[u8]| Assets::new().embed("a.woff", bytes.to_vec()).font("a.woff");
    let font = load(&packed).unwrap();
    assert!(font.has_char('c') && !font.has_char('d'));
    crate::scene_files::assert_refused(load(&packed[..packed.len() / 2]), &["a.woff", "cut short"]);
}
