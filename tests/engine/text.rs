//! Labels in TrueType and OpenType fonts.
#![cfg(feature = "text")]

mod color_glyphs;
mod fading;
mod fonts;
mod glyph_cache;
mod pixel_fonts;
mod rich;
mod spacing;

use twinpipe::limits::MAX_TEXT_BYTES;
use twinpipe::prelude::*;

use crate::support::*;
use fonts::square_font;

const CHINESE: &str = "天地玄黄，宇宙洪荒。日月盈昃。辰宿（列张）。寒来暑往。";

fn alone(node: Node) -> Scene {
    let mut scene = Scene::new([200.0, 100.0]);
    scene.spawn(node.name("it").position([100.0, 50.0]));
    scene
}

fn draw(label: Label) -> Image {
    render_all(&mut alone(Node::with(label)))
}

fn edit(scene: &mut Scene) -> &mut Label {
    scene.node_mut(scene.find("it").unwrap()).unwrap().get_mut().unwrap()
}

fn mono(text: &str) -> Label {
    Label::new(text).font(&Font::monospace())
}

fn lines(label: &Label) -> Vec<&str> {
    label.lines().map(|line| line.text).collect()
}

/// The rectangle round the pixels that pass a test, with y up.
fn inked(picture: &Image, test: impl Fn(Color) -> bool) -> Rect {
    let [width, height] = picture.size();
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let pixels = pixels.filter(|&(x, y)| test(at(picture, x, y)));
    let found = Rect::around(pixels.map(|(x, y)| vec2(x as f32, y as f32)));
    assert!(found.size().min_element() >= 0.0, "nothing is drawn");
    Rect { max: found.max + 1.0, ..found }
}

fn is_lit(color: Color) -> bool {
    color.r > 127
}

/// At this size a square is 12 pixels a side, and each character 20 by 20.
fn squares(text: &str) -> Label {
    Label::new(text).font(&Font::from_bytes(square_font('A', 'Z')).unwrap()).font_size(20.0)
}

#[test]
fn a_label_needs_no_file_and_is_drawn_inside_what_it_measures() {
    let label = Label::new("Hello, jay");
    let measured = Rect::centered([100.0, 50.0], label.measure());
    let ink = inked(&draw(label), is_lit);
    assert_eq!(ink.union(measured), measured);
    assert!(ink.size().cmpgt(measured.size() * 0.7).all(), "{ink:?} in {measured:?}");
}

#[test]
fn the_nodes_box_aligns_the_text_and_does_not_wrap_it() {
    for (align, vertical, corner) in [
        (TextAlign::Left, VerticalAlign::Top, [14.0, 74.0]),
        (TextAlign::Center, VerticalAlign::Center, [94.0, 44.0]),
        (TextAlign::Right, VerticalAlign::Bottom, [174.0, 14.0]),
    ] {
        let label = squares("A").align(align).vertical_align(vertical);
        let picture = render_all(&mut alone(Node::with(label).size([180.0, 80.0])));
        assert_eq!(inked(&picture, is_lit), Rect::new(corner[0], corner[1], 12.0, 12.0));
    }
    let narrow = render_all(&mut alone(Node::with(squares("AAAA")).size([10.0, 20.0])));
    assert_eq!(inked(&narrow, is_lit).size(), vec2(72.0, 12.0));
}

#[test]
fn text_is_kerned_and_accents_join_their_letters() {
    let width = |text: &str| Label::new(text).font_size(100.0).measure().x;
    assert!(width("AV") < width("A") + width("V") - 2.0);
    assert_eq!(draw(Label::new("cafe\u{301}")), draw(Label::new("café")));
    assert_eq!(width("a\u{200b}\u{feff}b"), width("ab"));
}

#[test]
fn right_to_left_text_is_reordered_after_it_is_wrapped() {
    let hebrew = Font::from_bytes(square_font('א', 'ת')).unwrap();
    let label = |text: &str| mono(text).fallback(&hebrew).font_size(20.0).system_fonts(false);
    let forced = |text: &str| format!("\u{202d}{text}");
    assert_eq!(draw(label("א 12 בג")), draw(label(&forced("בג 12 א"))));
    let wrapped = label("א 12 בגד").wrap(70.0).align(TextAlign::Center);
    assert_eq!(lines(&wrapped), ["א 12", "בגד"]);
    let by_hand = label(&[forced("12 א"), forced("דגב")].join("\n")).align(TextAlign::Center);
    assert_eq!(draw(wrapped), draw(by_hand));
}

#[test]
fn chinese_wraps_in_a_narrow_box_and_no_line_starts_with_a_stop() {
    for (system_fonts, width) in
        [true, false].into_iter().flat_map(|it| (1..100).map(move |w| (it, w)))
    {
        let label = Label::new(CHINESE).system_fonts(system_fonts).wrap(width as f32);
        let lines = lines(&label);
        assert!(lines.len() > 2 && lines.concat() == CHINESE, "{lines:?}");
        assert!(
            !lines.iter().any(|line| line.starts_with(['。', '，', '）']) || line.ends_with('（'))
        );
        assert!(width < 72 || label.measure().x <= width as f32);
    }
    let label = Label::new(CHINESE).font_size(12.0).wrap(60.0);
    assert!(inked(&draw(label), |color| color.r > 40).size().x <= 60.0);
}

#[test]
fn a_text_fits_the_width_that_it_measures() {
    for size in 5..60 {
        let label = Label::new("To fit, or not to fit").font_size(size as f32 * 1.1);
        let width = label.measure().x;
        assert_eq!(label.clone().wrap(width).lines().len(), 1);
        assert_eq!(lines(&label.wrap(width - 0.1)), ["To fit, or not to", "fit"]);
    }
}

#[test]
fn the_outline_surrounds_the_glyphs_and_the_shadow_lies_under_both() {
    let picture = draw(squares("A").color(RED).outline(3.0, GREEN).shadow([10.0, -5.0], BLUE));
    assert_eq!(inked(&picture, |color| color == RED), Rect::new(94.0, 44.0, 12.0, 12.0));
    assert_eq!(inked(&picture, |color| color == GREEN), Rect::new(91.0, 41.0, 18.0, 18.0));
    assert_eq!(inked(&picture, |color| color == BLUE).max.x, 119.0);
    assert_eq!(inked(&picture, |color| color == BLUE).min.y, 36.0);
}

#[test]
fn a_thick_outline_round_a_dot_has_no_holes() {
    let picture = draw(Label::new(".").font_size(32.0).outline(20.0, Color::WHITE));
    let disc = inked(&picture, is_lit);
    let inside = (0..100).flat_map(|y| (0..200).map(move |x| (x, y)));
    for (x, y) in inside.filter(|&(x, y)| disc.center().distance(vec2(x as f32, y as f32)) < 19.0) {
        assert_at(&picture, [x, y], Color::WHITE);
    }
}

#[test]
fn each_edit_shows_in_the_next_frame_even_if_made_while_hidden() {
    let edits: [fn(&mut Label); _] = [
        |label| label.set_text("a much longer text"),
        |label| label.set_font(&Font::monospace()),
        |label| label.set_outline(Some(TextOutline { width: 2.0, color: RED })),
        |label| label.set_style(TextStyle { wrap: Some(120.0), ..label.style() }),
        |label| label.set_style(TextStyle { color: GREEN, ..label.style() }),
        |label| label.set_text(""),
    ];
    for (mut renderer, hides) in
        [false, true].into_iter().flat_map(|it| renderers().into_iter().map(move |r| (r, it)))
    {
        let mut scene = alone(Node::with(Label::new("a")));
        let mut unseen = Label::new("a");
        let id = scene.find("it").unwrap();
        for change in edits {
            scene.node_mut(id).unwrap().set_visible(!hides);
            change(edit(&mut scene));
            renderer.capture(&mut scene).unwrap();
            scene.node_mut(id).unwrap().set_visible(true);
            change(&mut unseen);
            let expected = crate::support::renderer(renderer.mode())
                .capture(&mut alone(Node::with(unseen.clone())));
            assert_alike(
                &expected.unwrap(),
                &renderer.capture(&mut scene).unwrap(),
                renderer.mode(),
            );
        }
    }
}

#[test]
fn bad_settings_are_refused_by_name_and_bad_scales_harm_nothing() {
    let label = || Label::new("text");
    for (label, cause) in [
        (label().font_size(f32::NAN), "font size"),
        (label().font_size(0.0), "font size"),
        (label().wrap(-1.0), "wrap width"),
        (label().line_height(f32::INFINITY), "line height"),
        (label().letter_spacing(f32::NAN), "letter spacing"),
        (label().outline(25.0, RED), "outline width"),
        (label().shadow([f32::NAN, 0.0], RED), "shadow offset"),
        (Label::new("x".repeat(MAX_TEXT_BYTES + 1)), "limit of 262144"),
    ] {
        assert!(label.measure().is_finite());
        let message = alone(Node::with(label)).prepare([200, 100]).unwrap_err().to_string();
        assert!(message.contains("`it`") && message.contains(cause), "{message}");
    }
    for scale in [0.0, f32::NAN, f32::INFINITY, 1e-30] {
        let mut scene = alone(Node::with(label()).scale([scale, scale]));
        scene.spawn(Node::with(squares("A")).color(GREEN).position([20.0, 20.0]));
        assert_eq!(count(&render_all(&mut scene), |color| color == GREEN), 12 * 12);
    }
}

#[test]
fn any_text_is_split_into_lines_that_keep_all_its_letters() {
    let pieces = [
        "a", "fi", " ", "\n", "\r\n", "\t", "\u{301}", "\u{200d}", "\u{202e}", "א", "ب", "天",
        "。", "（", "🚀", "\0", "-", "\u{2028}", "\u{600}",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let text: String =
            (0..random.usize(..20)).map(|_| random.choice(pieces).unwrap()).collect();
        let label = Label::new(&text).system_fonts(false).wrap(1.0 + random.f32() * 80.0);
        let solid =
            |text: &str| text.replace(char::is_whitespace, "").replace(['\u{301}', '\u{200d}'], "");
        assert_eq!(solid(&lines(&label).concat()), solid(&text));
        alone(Node::with(label)).prepare([200, 100]).unwrap();
    }
}
