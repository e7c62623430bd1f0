//! A texture that changes its size in the middle of a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use twinpipe::drawable::{Assembler, Paint, Primitives, UserDrawable};

use super::*;

fn red(side: u32) -> Image {
    Image::from_fn(side, side, |_, _| RED).unwrap()
}

fn tiled(texture: &Texture2D) -> Sprite {
    Sprite::new(texture).mode(SpriteMode::Tiled)
}

/// A sprite that shrinks its texture at the nth thing that it is asked, as another thread might.
#[derive(Clone, Debug)]
struct Interrupted {
    sprite: Sprite,
    countdown: Arc<AtomicUsize>,
}

impl Interrupted {
    fn tick(&self) {
        if self.countdown.fetch_sub(1, Ordering::Relaxed) == 1 {
            self.sprite.texture().replace(red(4)).unwrap();
        }
    }
}

impl Assembler for Interrupted {
    fn quad_count(&self, bounds: Rect) -> usize {
        let count = self.sprite.quad_count(bounds);
        self.tick();
        count
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        self.sprite.assemble(bounds, &mut |paint, primitives| {
            emit(paint, primitives);
            self.tick();
        });
    }
}

impl UserDrawable for Interrupted {
    const NAME: &'static str = "an interrupted sprite";
}

#[test]
fn a_resize_at_any_step_of_a_frame_leaves_no_hole() {
    for mut renderer in renderers() {
        for step in 1..8 {
            let texture = Texture2D::new(red(16));
            let countdown = Arc::new(AtomicUsize::new(step));
            let mut scene = Scene::new([64.0, 32.0]);
            let interrupted = Interrupted { sprite: tiled(&texture), countdown };
            scene.spawn(Node::with(tiled(&texture)).size([32.0; 2]).position([16.0; 2]));
            scene.spawn(Node::with(interrupted).size([32.0; 2]).position([48.0, 16.0]));
            for frame in 0..4 {
                let shown = count(&renderer.capture(&mut scene).unwrap(), |color| color == RED);
                assert_eq!(shown, 64 * 32, "{}, step {step}, frame {frame}", renderer.mode());
            }
        }
    }
}

#[test]
fn another_thread_may_replace_a_texture_while_frames_are_drawn() {
    for mut renderer in renderers() {
        let texture = Texture2D::new(red(16));
        let mut scene = Scene::new([64.0, 64.0]);
        for index in 0..64 {
            let position = ivec2(index % 8, index / 8).as_vec2() * 8.0;
            scene.spawn(Node::with(tiled(&texture)).size([16.0; 2]).position(position));
            scene.spawn(Node::sprite(&texture).position(position));
        }
        std::thread::scope(|threads| {
            let frames =
                threads.spawn(|| (0..40).for_each(|_| _ = renderer.capture(&mut scene).unwrap()));
            for side in [8, 16, 3].into_iter().cycle().take_while(|_| !frames.is_finished()) {
                texture.replace(red(side)).unwrap();
                std::thread::sleep(std::time::Duration::from_micros(100));
            }
            texture.replace(quarters(12).to_image().unwrap()).unwrap();
        });
        let last = renderer.capture(&mut scene).unwrap();
        assert_alike(&render_all(&mut scene.clone()), &last, renderer.mode());
    }
}
