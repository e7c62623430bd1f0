//! The workloads in which every sprite moves, on macroquad. It keeps no scene, so the others would
//! cost it the same.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use macroquad::miniquad::conf::{LinuxBackend, LinuxX11Gl};
use macroquad::prelude::*;
use twinpipe_benches::plan::{self, Bunny, SPRITE, VIEW};

use super::{Game, PIXELS, gl_draws, pictures, process};

/// The most that 16-bit indices reach.
const QUADS_IN_A_DRAW: usize = (1 << 16) / 4;
const SIDE: f32 = SPRITE as f32;

/// Serves every request within one of macroquad's own frames, so the window is never swapped.
pub fn serve(workload: &'static str, nodes: usize) -> Result<()> {
    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: 4 * QUADS_IN_A_DRAW,
        draw_call_index_capacity: 6 * QUADS_IN_A_DRAW,
        ..Default::default()
    };
    let window = &mut conf.miniquad_conf;
    window.window_width = 64;
    window.window_height = 64;
    window.platform.linux_backend = LinuxBackend::X11Only;
    window.platform.linux_x11_gl = LinuxX11Gl::GLXOnly;
    let outcome = Rc::new(Cell::new(Ok(())));
    let shared = outcome.clone();
    macroquad::Window::from_config(conf, async move {
        shared.set(Macroquad::new(workload, nodes).and_then(process::serve));
    });
    outcome.replace(Ok(()))
}

struct Macroquad {
    bunnies: Vec<(Bunny, Color)>,
    textures: Vec<Texture2D>,
    target: Texture2D,
    camera: Camera2D,
}

impl Macroquad {
    fn new(workload: &str, nodes: usize) -> Result<Self> {
        set_default_filter_mode(FilterMode::Linear);
        let owners: Vec<_> = pictures(workload).map(|picture| bordered(&picture)).collect();
        if owners.len() > 1 {
            build_textures_atlas();
        }
        let target = render_target(PIXELS[0], PIXELS[1]);
        // With y down, as macroquad's sprites expect, and the top row first in the target.
        let camera = Camera2D {
            target: vec2(VIEW.x, VIEW.y) / 2.0,
            zoom: 2.0 / vec2(VIEW.x, VIEW.y),
            render_target: Some(target.clone()),
            ..Default::default()
        };
        set_camera(&camera);
        gl_draws::set_enabled(false)?;
        let tints = (0..nodes).map(|index| Color::from(plan::tint(index).to_array()));
        let bunnies = Bunny::swarm(nodes).into_iter().zip(tints).collect();
        Ok(Self { bunnies, textures: owners, target: target.texture, camera })
    }

    fn draw(&mut self, place: impl Fn(&mut Bunny) -> twinpipe::glam::Vec2) {
        clear_background(BLACK);
        // A weak handle saves macroquad a look-up for each sprite.
        let textures: Vec<_> = self
            .textures
            .iter()
            .map(|texture| Texture2D::from_miniquad_texture(texture.raw_miniquad_id()))
            .collect();
        for ((bunny, tint), texture) in self.bunnies.iter_mut().zip(textures.iter().cycle()) {
            let middle = place(bunny);
            let left = middle.x - SIDE / 2.0;
            let top = VIEW.y - middle.y - SIDE / 2.0;
            let source = Some(Rect::new(1.0, 1.0, SIDE, SIDE));
            draw_texture_ex(
                texture,
                left,
                top,
                *tint,
                DrawTextureParams { source, ..Default::default() },
            );
        }
        // Setting a camera submits the batches, as the end of a frame does.
        set_camera(&self.camera);
    }
}

impl Game for Macroquad {
    fn frame(&mut self) -> Result<Duration> {
        let start = ThreadTime::now();
        self.draw(Bunny::step);
        Ok(start.elapsed())
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        gl_draws::set_enabled(true)?;
        self.draw(|bunny| bunny.position);
        let mut pixels = self.target.get_texture_data().bytes;
        gl_draws::set_enabled(false)?;
        // macroquad blends alpha as if it were a colour. A window ignores what that leaves.
        pixels.as_chunks_mut().0.iter_mut().for_each(|[_, _, _, alpha]| *alpha = u8::MAX);
        Ok(pixels)
    }
}

/// With its edges repeated once, so that filtering in the atlas does not reach the gap round it.
fn bordered(picture: &twinpipe::Image) -> Texture2D {
    let side = SPRITE + 2;
    let inner = |at: u32| at.clamp(1, SPRITE) - 1;
    let pixels = (0..side * side).map(|at| picture.pixel(inner(at % side), inner(at / side)));
    let bytes: Vec<u8> = pixels.flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]).collect();
    Texture2D::from_rgba8(side as u16, side as u16, &bytes)
}
