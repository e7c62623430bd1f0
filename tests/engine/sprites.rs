//! Sprites: their pictures, modes and blends.

mod picks;
mod pivots;
mod replacing;
mod seams;

use twinpipe::FrameLayout;
use twinpipe::limits::{MAX_SCENE_QUADS, MAX_SPRITE_TILES};
use twinpipe::prelude::*;

use crate::support::*;

fn alone(node: Node) -> Image {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(node.position([32.0, 32.0]));
    render_all(&mut scene)
}

#[track_caller]
fn assert_quarters(picture: &Image, expected: [Color; 4]) {
    let places = [[24, 40], [40, 40], [24, 24], [40, 24]];
    places.into_iter().zip(expected).for_each(|(place, color)| assert_at(picture, place, color));
}

const WHITE: Color = Color::WHITE;
const BLACK: Color = Color::BLACK;

#[test]
fn a_texture_is_upright_and_flips_inside_its_box() {
    let sprite = Sprite::new(&quarters(32));
    assert_quarters(&alone(Node::with(sprite.clone())), [RED, GREEN, BLUE, WHITE]);
    assert_quarters(
        &alone(Node::with(sprite.clone().flip(true, false))),
        [GREEN, RED, WHITE, BLUE],
    );
    assert_quarters(
        &alone(Node::with(sprite.clone().flip(false, true))),
        [BLUE, WHITE, RED, GREEN],
    );
    assert_quarters(&alone(Node::with(sprite).rotation(90.0)), [GREEN, WHITE, RED, BLUE]);
}

#[test]
fn a_turned_and_trimmed_frame_comes_out_upright_and_in_place() {
    let rect = Rect::new(0.0, 0.0, 32.0, 32.0);
    let layout = FrameLayout {
        turned: true,
        size: vec2(64.0, 64.0),
        offset: vec2(32.0, 0.0),
        ..FrameLayout::new(rect)
    };
    let picture =
        alone(Node::with(Sprite::from_frame(&SpriteFrame::with(&quarters(32), layout, None))));
    for (place, color) in
        [([40, 56], GREEN), ([56, 56], WHITE), ([40, 40], RED), ([56, 40], BLUE), ([24, 24], BLACK)]
    {
        assert_at(&picture, place, color);
    }
}

fn bordered() -> Sprite {
    let inside = |x, y| (8..16).contains(&x) && (8..16).contains(&y);
    Sprite::new(&texture(24, 24, |x, y| if inside(x, y) { GREEN } else { RED })).slice([8.0; 4])
}

#[test]
fn nine_slice_borders_keep_their_size_until_they_must_shrink() {
    let large = alone(Node::with(bordered()).size([64.0, 64.0]));
    assert_at(&large, [7, 32], RED);
    assert_at(&large, [12, 32], GREEN);
    let narrow = alone(Node::with(bordered()).size([8.0, 64.0]));
    assert_eq!(count(&narrow, |color| color == RED), 8 * 64);
}

#[test]
fn a_tiled_sprite_repeats_from_the_bottom_left_and_is_cut_at_its_edge() {
    let picture =
        alone(Node::with(Sprite::new(&quarters(16)).mode(SpriteMode::Tiled)).size([40.0, 40.0]));
    for (place, color) in
        [([16, 16], BLUE), ([24, 16], WHITE), ([32, 24], RED), ([48, 48], BLUE), ([53, 48], BLACK)]
    {
        assert_at(&picture, place, color);
    }
}

#[test]
fn a_sprite_with_too_many_tiles_is_refused() {
    let mut scene = Scene::new([8.0, 8.0]);
    let floor = scene.spawn(
        Node::with(Sprite::new(&quarters(2)).mode(SpriteMode::Tiled))
            .size([1e6, 1e6])
            .name("floor"),
    );
    for mut renderer in renderers() {
        let message = renderer.capture(&mut scene).unwrap_err().to_string();
        assert!(
            message.contains("floor") && message.contains(&MAX_SPRITE_TILES.to_string()),
            "{message}"
        );
    }
    scene.node_mut(floor).unwrap().set_size([4.0, 4.0]);
    assert_eq!(count(&render_all(&mut scene), |color| color != BLACK), 4);
}

#[test]
fn fills_show_their_part_of_the_picture() {
    let filled =
        |fill| alone(Node::with(Sprite::new(&quarters(32)).mode(SpriteMode::Filled(fill))));
    assert_quarters(
        &filled(Fill::Horizontal { start: 0.0, amount: 0.5 }),
        [RED, BLACK, BLUE, BLACK],
    );
    assert_quarters(
        &filled(Fill::Vertical { start: 1.0, amount: -0.5 }),
        [RED, GREEN, BLACK, BLACK],
    );
    let radial = |start, amount| filled(Fill::Radial { center: vec2(0.5, 0.5), start, amount });
    assert_quarters(&radial(0.0, 0.75), [RED, GREEN, BLUE, BLACK]);
    assert_quarters(&radial(90.0, -0.25), [BLACK, GREEN, BLACK, BLACK]);
    assert_eq!(count(&radial(0.0, 0.75), |color| color != BLACK), 3 * 16 * 16);
    assert_eq!(count(&radial(10.0, 0.0), |color| color != BLACK), 0);
}

#[test]
fn the_three_blends_follow_their_formulas() {
    let source = texture(4, 4, |_, _| Color::rgba(200, 100, 0, 128));
    for (blend, expected) in [
        (Blend::Alpha, [150, 100, 50]),
        (Blend::Add, [200, 150, 100]),
        (Blend::Multiply, [89, 69, 50]),
    ] {
        let mut scene = Scene::new([8.0, 8.0]);
        scene.background = Color::rgb(100, 100, 100);
        scene.spawn(Node::with(Sprite::new(&source).blend(blend)).position([4.0, 4.0]));
        assert_at(
            &render_all(&mut scene),
            [4, 4],
            Color::rgb(expected[0], expected[1], expected[2]),
        );
    }
}

#[test]
fn nearest_filtering_mixes_no_texels() {
    let image = Image::from_fn(2, 2, |x, y| if x == y { RED } else { GREEN }).unwrap();
    let picture = alone(
        Node::sprite(&Texture2D::with(image, Sampling::NEAREST, None))
            .size([45.0, 45.0])
            .rotation(20.0),
    );
    assert_eq!(count(&picture, |color| ![RED, GREEN, BLACK].contains(&color)), 0);
    assert!(count(&picture, |color| color == RED) > 900);
}

#[test]
fn a_scaled_and_rotated_texture_shows_nothing_of_its_neighbour_in_the_atlas() {
    let mut scene = Scene::new([64.0, 64.0]);
    let green = || Node::sprite(&texture(3, 3, |_, _| GREEN)).position([32.0, 32.0]);
    (0..3).for_each(|_| _ = scene.spawn(green()));
    scene.spawn(
        Node::sprite(&texture(3, 3, |_, _| RED))
            .position([32.0, 32.0])
            .scale([13.3, 11.7])
            .rotation(33.0),
    );
    (0..40).for_each(|_| _ = scene.spawn(green().global_z(-1.0)));
    let picture = render_all(&mut scene);
    assert_eq!(count(&picture, |color| color.g > 0), 0);
    assert!(count(&picture, |color| color == RED) > 1300);
}

#[test]
fn a_sprite_batch_draws_its_items_in_order() {
    let mut scene = Scene::new([64.0, 64.0]);
    let part = |x, y, color| BatchItem {
        rect: Some(Rect::new(x, y, 16.0, 16.0)),
        color,
        ..BatchItem::at([8.0, 8.0])
    };
    let items = [BatchItem::at([0.0, 0.0]), part(0.0, 0.0, WHITE), part(16.0, 16.0, BLUE)];
    scene.spawn(Node::with(SpriteBatch::new(&quarters(32), items)).position([32.0, 32.0]));
    assert_quarters(&render_all(&mut scene), [RED, BLUE, BLUE, WHITE]);
}

#[test]
fn updated_and_replaced_textures_show_in_the_next_frame() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([64.0, 64.0]);
        let picture = quarters(32);
        scene.spawn(Node::sprite(&picture).position([32.0, 32.0]));
        renderer.capture(&mut scene).unwrap();
        picture.update(0, 0, &Image::from_fn(16, 16, |_, _| BLUE).unwrap()).unwrap();
        assert_quarters(&renderer.capture(&mut scene).unwrap(), [BLUE, GREEN, BLUE, WHITE]);
        picture.replace(Image::from_fn(10, 6, |_, _| RED).unwrap()).unwrap();
        assert_eq!(count(&renderer.capture(&mut scene).unwrap(), |color| color == RED), 60);
    }
}

#[test]
fn a_rect_that_reaches_past_its_texture_repeats_the_edge() {
    let mut scene = Scene::new([64.0, 64.0]);
    let red = texture(8, 8, |_, _| RED);
    let wide = Rect::new(-12.0, -12.0, 32.0, 32.0);
    scene.spawn(Node::sprite(&texture(60, 60, |_, _| GREEN)).opacity(0.001));
    scene.spawn(Node::with(Sprite::new(&red).rect(wide)).position([16.0, 16.0]));
    scene.spawn(Node::with(SpriteBatch::new(
        &red,
        [BatchItem { rect: Some(wide), ..BatchItem::at([48.0, 48.0]) }],
    )));
    assert_eq!(count(&render_all(&mut scene), |color| color == RED), 2 * 32 * 32);
}

#[test]
fn tiled_sprites_that_together_come_to_too_many_quads_are_refused() {
    let mut scene = Scene::new([8.0, 8.0]);
    let tile = texture(256, 256, |_, _| RED);
    (0..20).for_each(|_| {
        _ = scene
            .spawn(Node::with(Sprite::new(&tile).mode(SpriteMode::Tiled)).size([1024.0, 1024.0]))
    });
    render_all(&mut scene);
    tile.replace(Image::from_fn(1, 1, |_, _| RED).unwrap()).unwrap();
    for mut renderer in renderers() {
        let message = renderer.capture(&mut scene).unwrap_err().to_string();
        assert!(message.contains(&MAX_SCENE_QUADS.to_string()), "{message}");
    }
}

#[test]
fn one_painted_texel_uploads_one_texel_of_each_mipmap_level() {
    let sampling = Sampling { mipmaps: true, ..Sampling::default() };
    let filled = |side, color| Image::from_fn(side, side, |_, _| color).unwrap();
    for mut renderer in renderers() {
        let canvas = Texture2D::with(filled(1024, BLUE), sampling, None);
        let mut scene = Scene::new([8.0, 8.0]);
        scene.spawn(Node::sprite(&canvas).position([4.0, 4.0]).size([8.0, 8.0]));
        renderer.capture(&mut scene).unwrap();
        canvas.update(700, 300, &filled(1, RED)).unwrap();
        // Eleven levels, each with one row that is padded to 256 bytes.
        let stats = renderer.render_offscreen(&mut scene, [8, 8]).unwrap();
        assert!(stats.upload_bytes < 11 * 256 + 2000, "{stats:?}");
        canvas.update(128, 0, &filled(128, RED)).unwrap();
        let picture = renderer.capture(&mut scene).unwrap();
        assert_eq!([0, 1, 2].map(|x| at(&picture, x, 7)), [BLUE, RED, BLUE]);
    }
}

#[test]
fn a_blank_texture_uploads_only_what_is_filled_in() {
    let page = Texture2D::blank(2048, 2048).unwrap();
    let mut scene = Scene::new([16.0, 16.0]);
    scene.background = BLUE;
    scene.spawn(Node::sprite(&page).anchor([0.0, 1.0]).position([0.0, 16.0]));
    page.update(4, 4, &Image::from_fn(4, 4, |_, _| RED).unwrap()).unwrap();
    let mut renderers = renderers();
    for renderer in &mut renderers {
        let picture = renderer.capture(&mut scene).unwrap();
        assert_eq!([RED, BLUE].map(|it| count(&picture, |color| color == it)), [16, 240]);
        assert!(renderer.stats().upload_bytes < 1 << 20);
    }
    page.replace(Image::from_fn(2048, 2048, |_, _| GREEN).unwrap()).unwrap();
    assert_eq!(count(&renderers[0].capture(&mut scene).unwrap(), |color| color == GREEN), 256);
}
