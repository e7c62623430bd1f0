//! A label fades as one thing.

use twinpipe::{BitmapFontData, BitmapGlyph};

use super::color_glyphs::{ColorFont, GREEN_INK, TEXT_INK, clipped, layers, moved, solid};
use super::glyph_cache::tuned;
use super::*;

const PAPER: Color = Color::rgb(250, 200, 90);

fn on_paper(node: Node) -> Scene {
    let mut scene = alone(node);
    scene.background = PAPER;
    scene
}

/// What the opaque picture comes to if the label is drawn into a layer, which is then blended once.
fn faded(opaque: &Image, opacity: f32) -> Image {
    let blend = |x, y| PAPER.to_vec4().lerp(opaque.pixel(x, y).to_vec4(), opacity);
    Image::from_fn(200, 100, |x, y| Color::from_vec4(blend(x, y))).unwrap()
}

#[track_caller]
fn assert_near(expected: &Image, found: &Image, context: &str) {
    let apart = expected.pixels_apart(found, 3);
    assert!(
        apart == 0,
        "{context}: {apart} {:?}",
        [keep(expected, "expected"), keep(found, "found")]
    );
}

#[track_caller]
fn assert_fades_as_one(name: &str, node: Node) {
    let opaque = render_all(&mut on_paper(node.clone()));
    assert!(count(&opaque, |color| color != PAPER) > 100, "{name}");
    let found = render_all(&mut on_paper(node.opacity(0.5)));
    assert_near(&faded(&opaque, 0.5), &found, name);
}

fn dressed(label: Label) -> Label {
    label.outline(4.0, BLUE).shadow([3.0, -2.5], Color::rgba(0, 0, 0, 160))
}

/// Its glyphs are 8 by 8 with a black rim, and are set closer than that.
fn rimmed_font(distance_range: Option<f32>) -> BitmapFont {
    let page = texture(8, 8, |x, y| match (distance_range, x.min(7 - x).min(y).min(7 - y)) {
        (Some(_), depth) => Color::from_vec4(Vec3::splat(depth as f32 / 4.0 + 0.25).extend(1.0)),
        (None, 0) => Color::BLACK.with_alpha(200 - 10 * y as u8),
        (None, _) => Color::rgb(255, 255, 100),
    });
    let rect = Rect::new(0.0, 0.0, 8.0, 8.0);
    let glyphs = vec![('a', BitmapGlyph { rect, advance: 5.0, ..Default::default() })];
    let lengths =
        BitmapFontData { size: 8.0, line_height: 8.0, baseline: 8.0, ..Default::default() };
    BitmapFont::new(BitmapFontData { pages: vec![page], glyphs, distance_range, ..lengths })
        .unwrap()
}

#[test]
fn a_faded_label_is_its_opaque_picture_blended_once() {
    let emoji = ColorFont::of(layers(0, 2))
        .layers([clipped(solid(GREEN_INK, 1.0)), moved([300, 300], clipped(solid(TEXT_INK, 0.5)))])
        .font();
    let rimmed = |range| BitmapLabel::new(&rimmed_font(range), "aaaa\naa").font_size(24.0);
    let labels: [(&str, Drawable); _] = [
        ("outline", mono("HIT 88").font_size(40.0).outline(4.0, Color::BLACK).into()),
        ("small", dressed(Label::new("Critical hit!").font_size(14.0)).into()),
        ("lines", dressed(Label::new("jag\nÅlp\nyes").line_height(0.6)).into()),
        ("far shadow", Label::new("far\noff").shadow([30.0, -28.0], RED).into()),
        ("marks", dressed(Label::new("a\u{301}\u{301}o\u{308}")).into()),
        ("squeezed", squares("ABCD").letter_spacing(-12.0).into()),
        ("squeezed lines", squares("AB\nCD").line_height(0.4).into()),
        ("emoji", dressed(Label::new("AAB!").font(&emoji).color(RED)).into()),
        ("squeezed emoji", Label::new("AAB").font(&emoji).letter_spacing(-15.0).into()),
        ("bitmap", rimmed(None).into()),
        ("bitmap shadow", rimmed(None).shadow([2.0, -2.0], BLUE).into()),
        ("distance field", rimmed(Some(4.0)).shadow([2.0, -2.0], BLUE).into()),
    ];
    for (name, label) in labels {
        assert_fades_as_one(name, Node::with(label.clone()));
        assert_fades_as_one(name, Node::with(label).rotation(17.0).scale([1.7, 1.3]));
    }
}

#[test]
fn every_kind_of_opacity_fades_alike() {
    let label = |alpha: u8| {
        let [face, outline, shadow] = [RED, BLUE, GREEN].map(|color| color.with_alpha(alpha));
        Node::with(mono("HIT 88").color(face).outline(3.0, outline).shadow([4.0, -4.0], shadow))
    };
    let expected = faded(&render_all(&mut on_paper(label(255))), 0.4);
    let mut inherited = on_paper(Node::new().opacity(0.4));
    inherited.add(inherited.find("it").unwrap(), label(255)).unwrap();
    for (name, mut scene) in [
        ("ancestor", inherited),
        ("tint", on_paper(label(255).color(Color::WHITE.with_alpha(102)))),
        ("colours", on_paper(label(102))),
    ] {
        assert_near(&expected, &render_all(&mut scene), name);
    }
}

#[test]
fn translucent_layers_are_even_and_show_nothing_of_those_under_them() {
    let [face, outline, shadow] = [RED, GREEN, BLUE].map(|color| color.with_alpha(128));
    let label = squares("AAAA").color(face).outline(6.0, outline).shadow([0.0, -10.0], shadow);
    let picture = draw(label);
    assert_at(&picture, [70, 50], Color::rgb(128, 0, 0));
    for x in 66..134 {
        assert_at(&picture, [x, 42], Color::rgb(0, 128, 0));
        assert_at(&picture, [x, 32], Color::rgb(0, 0, 128));
    }
}

#[test]
fn cells_leave_no_seams_however_they_are_turned() {
    for text in ["AAAAAAA", "AAAAAAA\nAAAAAAA\nAAAAAAA\nAAAAAAA\nAAAAAAA"] {
        let label = squares(text).outline(9.0, Color::WHITE);
        let solid = Rect::centered(Vec2::ZERO, label.measure() - 4.0);
        for (angle, scale) in [(0f32, 0.77), (3.0, 1.0), (31.0, 1.13), (45.0, 2.6), (100.0, 9.3)] {
            let node = Node::with(label.clone()).rotation(angle).scale([scale; 2]).opacity(0.4);
            let mut scene = alone(node);
            let unturn = Vec2::from_angle(-angle.to_radians()) / scale;
            let picture = render_all(&mut scene);
            for (x, y) in (0..100).flat_map(|y| (0..200).map(move |x| (x, y))) {
                if solid.contains(unturn.rotate(vec2(x as f32 - 99.5, y as f32 - 49.5))) {
                    assert_at(&picture, [x, y], Color::rgb(102, 102, 102));
                }
            }
        }
    }
}

#[test]
fn a_shadow_is_the_text_again_under_it() {
    let bitmap = BitmapLabel::new(&rimmed_font(None), "a a").font_size(16.0);
    let field = BitmapLabel::new(&rimmed_font(Some(4.0)), "a a").font_size(32.0);
    let plain = Label::new("Shady");
    let offset = vec2(3.0, -2.0);
    let labels: [[Drawable; 2]; _] = [
        [plain.clone().shadow(offset, RED).into(), plain.into()],
        [bitmap.clone().shadow(offset, RED).into(), bitmap.into()],
        [field.clone().shadow(offset, RED).into(), field.into()],
    ];
    for [shadowed, plain] in labels {
        let mut by_hand = on_paper(Node::with(plain.clone()));
        let copy = Node::with(plain).color(RED).position(offset + vec2(100.0, 50.0));
        by_hand.spawn(copy.global_z(-1.0));
        let found = render_all(&mut on_paper(Node::with(shadowed)));
        assert_near(&render_all(&mut by_hand), &found, "shadow");
    }
}

#[test]
fn a_thousand_fading_numbers_take_one_draw_and_a_fade_writes_no_quad() {
    let mut scene = Scene::new([400.0, 200.0]);
    let number = |index: u32| {
        let label = Label::new(format!("-{}", index * 37 % 9973)).outline(2.0, Color::BLACK);
        let label = label.color(Color::hex(index * 16_001)).shadow([2.0, -2.0], BLUE);
        Node::with(label).position([(index % 40) as f32 * 10.0, (index / 40) as f32 * 8.0])
    };
    let ids: Vec<_> = (0..1000).map(|index| scene.spawn(number(index))).collect();
    for mut renderer in renderers() {
        for opacity in [0.9, 0.6, 0.3] {
            ids.iter().for_each(|id| _ = scene.node_mut(*id).unwrap().set_opacity(opacity));
            assert_eq!(renderer.render_offscreen(&mut scene, [40, 20]).unwrap().draw_calls, 1);
        }
        let bytes = renderer.stats().upload_bytes;
        assert!(renderer.mode().batching == Batching::Classic || bytes < 40_000, "{bytes}");
    }
}

#[test]
fn numbers_of_many_sizes_outgrow_a_page_and_still_batch() {
    let mut scene = Scene::new([400.0, 200.0]);
    for index in 0..1000u16 {
        let label = Label::new(format!("{}", u32::from(index) * 37 % 9973));
        let label = label.font_size(f32::from(14 + index % 20)).outline(2.0, Color::BLACK);
        scene.spawn(Node::with(label).position([index % 40 * 10, index / 40 * 8].map(f32::from)));
    }
    let first = render_all(&mut scene);
    let pages = scene.nodes().flat_map(NodeRef::textures);
    assert!(pages.map(|page| page.dimensions()).any(|size| size == [2048; 2]));
    for mut renderer in renderers() {
        assert_alike(&first, &renderer.capture(&mut scene).unwrap(), renderer.mode());
        assert!(renderer.stats().draw_calls <= 3, "{}", renderer.mode());
    }
}

#[test]
fn a_score_and_a_colour_tween_soon_upload_no_pictures() {
    let mut renderer = tuned().next().unwrap();
    let mut scene = alone(Node::with(mono("").outline(2.0, RED).shadow([2.0, -2.0], BLUE)));
    let uploads = (0..1000).map(|frame| {
        let label = edit(&mut scene);
        label.set_text(format!("{:04}", frame * 7919 % 10_000));
        label.set_style(TextStyle { color: Color::hex(frame * 999), ..label.style() });
        label.set_outline(Some(TextOutline { width: 2.0, color: RED.with_alpha(frame as u8) }));
        renderer.render_offscreen(&mut scene, [200, 100]).unwrap().upload_bytes
    });
    let late = uploads.collect::<Vec<_>>().split_off(800);
    assert!(late.iter().filter(|bytes| **bytes > 2000).count() < 10, "{late:?}");
}

#[test]
fn pictures_that_hold_their_colours_follow_a_tween_and_take_no_more_memory() {
    let label = BitmapLabel::new(&rimmed_font(None), "aaaa").font_size(80.0).shadow([2.0; 2], BLUE);
    let mut renderer = tuned().next().unwrap();
    let mut scene = alone(Node::with(label.clone()));
    let id = scene.find("it").unwrap();
    for level in 0..=200 {
        let style = TextStyle { color: Color::rgb(level, 0, 0), ..label.style() };
        scene.node_mut(id).unwrap().get_mut::<BitmapLabel>().unwrap().set_style(style);
        renderer.render_offscreen(&mut scene, [200, 100]).unwrap();
    }
    assert!(device().texture_bytes() < 8 << 20);
    assert_at(&renderer.capture(&mut scene).unwrap(), [185, 50], Color::rgb(200, 0, 0));
}

#[test]
fn a_shadowed_bitmap_label_follows_its_page() {
    for mut renderer in renderers() {
        let font = rimmed_font(None);
        let mut scene = alone(Node::with(BitmapLabel::new(&font, "a").shadow([1.0; 2], BLUE)));
        let page = &font.data().pages[0];
        let filled = |color| Image::from_fn(8, 8, |_, _| color).unwrap();
        renderer.capture(&mut scene).unwrap();
        page.reload(filled(RED)).unwrap();
        assert_at(&renderer.capture(&mut scene).unwrap(), [100, 50], RED);
        page.update(0, 0, &filled(GREEN)).unwrap();
        assert_at(&renderer.capture(&mut scene).unwrap(), [100, 50], GREEN);
    }
}
