//! Pixel fonts stay crisp wherever they are.

use twinpipe::{BitmapFontData, BitmapGlyph};

use super::*;

/// A glyph is a checkerboard of 5 by 5, on a page with the default filter.
fn checkered(text: &str) -> BitmapLabel {
    let is_inked = |x, y| x < 5 && y < 5 && (x + y) % 2 == 0;
    let page = texture(8, 8, |x, y| Color::WHITE.with_alpha(255 * u8::from(is_inked(x, y))));
    let rect = Rect::new(0.0, 0.0, 5.0, 5.0);
    let glyphs = vec![('A', BitmapGlyph { rect, advance: 7.0, ..Default::default() })];
    let lengths =
        BitmapFontData { size: 5.0, line_height: 6.0, baseline: 5.0, ..Default::default() };
    let font = BitmapFont::new(BitmapFontData { pages: vec![page], glyphs, ..lengths }).unwrap();
    BitmapLabel::new(&font, text)
}

fn is_blurred(color: Color) -> bool {
    color.to_array().iter().any(|level| !matches!(level, 0 | 255))
}

/// The inked part of a picture, at its top left.
fn cropped(picture: &Image) -> Image {
    let ink = inked(picture, |color| color != Color::BLACK);
    let [left, top] = [ink.min.x as u32, 100 - ink.max.y as u32];
    let [width, height] = ink.size().as_uvec2().to_array();
    Image::from_fn(width, height, |x, y| picture.pixel(left + x, top + y)).unwrap()
}

#[test]
fn a_pixel_font_is_the_same_picture_wherever_it_is() {
    let blocks = squares("AAA\nAA").font_size(5.0).align(TextAlign::Center);
    let labels: [Drawable; _] = [
        blocks.clone().into(),
        blocks.clone().letter_spacing(0.3).into(),
        blocks.outline(1.0, RED).shadow([1.4, -1.0], BLUE).into(),
        checkered("AAA\nAA").align(TextAlign::Center).into(),
        checkered("AAA").shadow([1.0, 0.0], BLUE).into(),
    ];
    let mut renderers = renderers();
    for (label, zoom) in labels.iter().flat_map(|label| [1.0, 2.0, 3.0].map(|zoom| (label, zoom))) {
        let mut first = None;
        for shift in [[0.0, 0.0], [0.5, 0.5], [0.3, -0.2], [0.25, 0.75]].map(Vec2::from) {
            let mut scene = alone(Node::new());
            let parent = scene.find("it").unwrap();
            scene.add(parent, Node::with(label.clone()).position(shift * 2.0)).unwrap();
            scene.node_mut(parent).unwrap().translate(shift);
            scene.camera_mut().position = Some(vec2(100.0, 50.0) + shift * 2.0);
            scene.camera_mut().zoom = zoom;
            let pictures: Vec<_> =
                renderers.iter_mut().map(|it| it.capture(&mut scene).unwrap()).collect();
            let context = format!("{label:?} at {shift}, {zoom}×");
            assert!(pictures.iter().all(|picture| *picture == pictures[0]), "{context}");
            assert_eq!(count(&pictures[0], is_blurred), 0, "{context}");
            let shape = cropped(&pictures[0]);
            assert_eq!(*first.get_or_insert(shape.clone()), shape, "{context}");
        }
    }
}

#[test]
fn a_pixel_font_is_crisp_at_every_whole_zoom_and_near_its_size() {
    for (size, zoom, side) in [(5.0, 11.0, 33.0), (5.0, 13.0, 39.0), (4.9, 1.0, 3.0)] {
        let label = squares("A").font_size(size).outline(1.0, RED);
        let mut scene = alone(Node::with(label).scale([zoom; 2]));
        scene.camera_mut().position = Some(vec2(100.4, 50.3));
        let picture = render_all(&mut scene);
        assert_eq!(count(&picture, is_blurred), 0);
        assert_eq!(count(&picture, |color| color == Color::WHITE) as f32, side * side);
        assert_eq!(count(&picture, is_lit) as f32, (side + 2.0 * zoom) * (side + 2.0 * zoom));
    }
}

#[test]
fn other_text_moves_smoothly() {
    let labels: [Drawable; _] = [
        Label::new("HIE").into(),
        mono("HIE").outline(1.0, RED).into(),
        squares("A").font_size(12.0).into(),
    ];
    for label in labels {
        let middle = |x: f32| {
            let mut scene = Scene::new([200.0, 100.0]);
            scene.spawn(Node::with(label.clone()).position([x, 50.0]));
            let picture = render_all(&mut scene);
            let pixels = (0..100).flat_map(|y| (0..200).map(move |x| (x, y)));
            let moments =
                pixels.map(|(x, y)| vec2(x as f32, 1.0) * f32::from(at(&picture, x, y).r));
            let sums: Vec2 = moments.sum();
            sums.x / sums.y
        };
        let moved = middle(100.3) - middle(100.0);
        assert!((0.1..0.5).contains(&moved), "{label:?}: {moved}");
    }
    let stretched = Node::with(checkered("A").font_size(12.0));
    assert!(count(&render_all(&mut alone(stretched)), is_blurred) > 20);
}
