//! Draws a frame of a transition, from a picture of each scene.

use glam::{UVec2, Vec2};

use super::transition::{SceneChange, Style};
use crate::{
    Color, Device, HostAlpha, Node, Offscreen, Renderer, Result, Scene, Sprite, Target, Texture2D,
};

pub(super) struct Compositor {
    old: Picture,
    new: Picture,
    /// The identity of the scene that `old` shows.
    old_scene: Option<u64>,
    /// The game's own renderer keeps what it knows of the game's scene.
    renderer: Renderer,
}

struct Picture {
    offscreen: Offscreen,
    texture: Texture2D,
}

impl Picture {
    fn new(device: &Device, size: [u32; 2]) -> Result<Self> {
        let offscreen = Offscreen::new(device, size)?;
        let texture = Texture2D::from_host(device, offscreen.view(), HostAlpha::Premultiplied)?;
        Ok(Self { offscreen, texture })
    }
}

impl Compositor {
    pub fn new(game: &Renderer, size: [u32; 2]) -> Result<Self> {
        let device = game.device();
        Ok(Self {
            old: Picture::new(device, size)?,
            new: Picture::new(device, size)?,
            old_scene: None,
            renderer: Renderer::new(device, game.mode().pipeline),
        })
    }

    pub fn suits(&self, device: &Device, size: [u32; 2]) -> bool {
        self.old.offscreen.suits(device, size)
    }

    /// Leaves `game` with the stats of the new scene, which `draw_new` draws.
    pub fn draw(
        &mut self,
        game: &mut Renderer,
        draw_new: impl FnOnce(&mut Renderer, Target) -> Result,
        change: &mut SceneChange,
        step_fraction: f32,
        target: Target,
    ) -> Result {
        if self.old_scene != Some(change.old.identity()) {
            game.render(&mut change.old, self.old.offscreen.target())?;
            self.old_scene = Some(change.old.identity());
        }
        draw_new(game, self.new.offscreen.target())?;
        let size = UVec2::from(target.size()).as_vec2();
        let mut both = Scene::new(size);
        both.background = Color::TRANSPARENT;
        for layer in self.layers(&change.transition.style, change.progress(step_fraction), size) {
            both.spawn(layer.size(size).anchor(Vec2::ZERO));
        }
        self.renderer.render(&mut both, target).map(drop)
    }

    /// From the bottom up.
    fn layers(&self, style: &Style, progress: f32, size: Vec2) -> [Node; 2] {
        let [old, new] = [&self.old, &self.new].map(|picture| Node::sprite(&picture.texture));
        match style {
            Style::Fade(color) => {
                let veil = Node::sprite(Texture2D::white()).color(*color);
                let shown = if progress < 0.5 { old } else { new };
                [shown, veil.opacity(1.0 - (2.0 * progress - 1.0).abs())]
            }
            Style::CrossFade => [new, old.opacity(1.0 - progress)],
            Style::Slide(way) => {
                let gone = (*way * size * progress).round();
                [new.position(gone - *way * size), old.position(gone)]
            }
            Style::Shader(material) => {
                let shaded = Node::with(Sprite::new(&self.old.texture).material(material));
                [new, shaded.values([progress, 0.0, 0.0, 0.0]).visible(progress < 1.0)]
            }
        }
    }
}
