//! A real window's swap chain, upset in the ways that a window system upsets it.

use std::sync::Arc;

use twinpipe_gfx::WindowSurface;
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::Window;

use super::xvfb::{Process, Xvfb, eventually, is_player};
use super::*;

const SIZE: [u32; 2] = [200, 100];

/// Returns whether the frame was drawn or skipped.
fn present(
    (surface, renderer): (&mut WindowSurface, &mut Renderer),
    scene: &mut Scene,
    size: [u32; 2],
) -> Result<bool> {
    let Some(frame) = surface.acquire(renderer.device(), size)? else { return Ok(false) };
    renderer.render(scene, frame.target())?;
    frame.present(renderer.device());
    Ok(true)
}

/// Shows white, has the upset, and then shows the arena until it is stopped.
fn play(upset: &str) -> Result {
    let events = EventLoop::builder().with_any_thread(true).build().unwrap();
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::<u32>::from(SIZE));
    #[expect(deprecated, reason = "no event is handled, so the loop need not run")]
    let window = Arc::new(events.create_window(attributes).unwrap());
    let (device, mut surface) = Device::for_window(events.owned_display_handle(), window.clone())?;
    let mut renderer = Renderer::new(&device, Mode::default());
    let mut white = arena().0;
    white.background = Color::WHITE;
    assert!(present((&mut surface, &mut renderer), &mut white, SIZE)?);

    match upset {
        "empty" => assert!(!present((&mut surface, &mut renderer), &mut white, [0, 0])?),
        "lost" => surface.lose(),
        _ => {
            for size in [[320, 240], SIZE] {
                _ = window.request_inner_size(PhysicalSize::<u32>::from(size));
                assert!(eventually(|| window.inner_size() == size.into()));
                for _ in 0..3 {
                    present((&mut surface, &mut renderer), &mut white, SIZE)?;
                }
            }
        }
    }
    let mut scene = arena().0;
    loop {
        present((&mut surface, &mut renderer), &mut scene, SIZE)?;
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

#[test]
fn the_picture_returns_after_an_empty_window_and_a_lost_or_outdated_surface() -> Result {
    if is_player() {
        return play(&std::env::var("UPSET").unwrap());
    }
    let x = Xvfb::start();
    for upset in ["empty", "lost", "outdated"] {
        let player = Process::player(&[("DISPLAY", &x.display), ("UPSET", upset)]);
        x.shows(&[([100, 50], RED), ([150, 50], BLUE), ([199, 99], BLUE)]);
        drop(player);
        x.shows(&[([150, 50], Color::BLACK)]);
    }
    Ok(())
}
