//! Frames that are tiled, or stretched from their very edge, show nothing of their neighbours.

use super::*;

/// A white frame of 16×12 at an odd place, on a page that is otherwise red.
fn wall(page_side: u32, sampling: Sampling, turned: bool) -> SpriteFrame {
    let rect =
        if turned { Rect::new(7.0, 9.0, 12.0, 16.0) } else { Rect::new(7.0, 9.0, 16.0, 12.0) };
    let color = |x, y| if rect.contains(vec2(x as f32, y as f32) + 0.5) { WHITE } else { RED };
    let page = Texture2D::with(Image::from_fn(page_side, 32, color).unwrap(), sampling, None);
    let layout = FrameLayout { turned, size: vec2(16.0, 12.0), ..FrameLayout::new(rect) };
    SpriteFrame::with(&page, layout, None)
}

#[test]
fn a_tiled_frame_has_no_seams_at_any_scale() {
    let mipmapped = Sampling { mipmaps: true, ..Sampling::LINEAR };
    let poses =
        [(2.0, 0.0), (1.0, 0.0), (1.37, 0.0), (0.61, 0.0), (0.11, 0.0), (3.3, 25.0), (0.3, 70.0)];
    for sampling in [Sampling::LINEAR, Sampling::NEAREST, mipmapped] {
        // Small pages are moved into the renderer's own atlas, and large ones are not.
        let frames = [wall(32, sampling, false), wall(600, sampling, true)];
        let mut scene = Scene::new([700.0, 400.0]);
        for (x, (scale, rotation)) in (0..).zip(poses) {
            for (y, frame) in (0..).step_by(2).zip(&frames) {
                let modes = [SpriteMode::Tiled, SpriteMode::Sliced([0.0, 3.0, 0.0, 3.0])];
                for (y, mode) in (y..).zip(modes) {
                    let node =
                        Node::with(Sprite::from_frame(frame).mode(mode)).size([64.0 / scale; 2]);
                    let position = ivec2(x, y).as_vec2() * 100.0 + 50.3;
                    scene.spawn(node.scale([scale; 2]).rotation(rotation).position(position));
                }
            }
        }
        let picture = render_all(&mut scene);
        assert_eq!(count(&picture, |color| color != WHITE && color != BLACK), 0, "{sampling:?}");
        assert!(count(&picture, |color| color == WHITE).abs_diff(28 * 64 * 64) < 100);
    }
}

#[test]
fn a_tiled_frame_looks_like_a_texture_of_its_own_and_batches_with_its_atlas() {
    let color = |x: u32, y: u32| Color::rgb((x * 97 % 256) as u8, (y * 61 % 256) as u8, 200);
    let page = texture(600, 32, color);
    let own = texture(10, 6, |x, y| color(x + 5, y + 3));
    let tiled = |sprite: Sprite, scale: f32| {
        let mut scene = Scene::new([96.0, 96.0]);
        let node = Node::with(sprite.mode(SpriteMode::Tiled)).size([35.0, 27.0]).scale([scale; 2]);
        scene.spawn(node.anchor([0.0; 2]));
        scene.spawn(Node::with(Sprite::new(&page).rect([0.0, 0.0, 4.0, 4.0])).position([90.0; 2]));
        scene
    };
    for scale in [1.0, 2.0, 0.75] {
        let expected = render_all(&mut tiled(Sprite::new(&own), scale));
        let mut scene = tiled(Sprite::new(&page).rect([5.0, 3.0, 10.0, 6.0]), scale);
        for mut renderer in renderers() {
            assert_alike(&expected, &renderer.capture(&mut scene).unwrap(), renderer.mode());
            assert_eq!(renderer.stats().draw_calls, 1);
        }
    }
}
