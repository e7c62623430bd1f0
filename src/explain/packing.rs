//! Moves sprites into atlases, to count the draws that those would take.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use glam::{Vec2, vec2};

use super::remedies::edit_nodes;
use crate::{
    Drawable, FrameLayout, Image, Rect, Result, Sampling, Scene, Sprite, SpriteFrame, Texture2D,
};

/// The side of an atlas: what every desktop and phone of today allows.
const SIDE: u32 = 4096;
/// The texels round each texture that an atlas would repeat its edge in.
const BORDER: u32 = 1;

/// A page holds textures of one sampling, so packing changes no pixel. Only draws are counted, so the
/// pages can be blank.
pub(super) fn pack(scene: &mut Scene) -> Result {
    let mut pages = Pages::default();
    edit_nodes(scene, |node| match &mut node.drawable {
        Drawable::Sprite(sprite) if can_be_packed(sprite) => {
            let (page, corner) = pages.place(sprite.texture())?;
            move_to(sprite, &page, corner);
            Ok(())
        }
        _ => Ok(()),
    })
}

/// A shader may read any texel, and a texture that repeats or has mipmaps would show its neighbours.
fn can_be_packed(sprite: &Sprite) -> bool {
    let texture = sprite.texture();
    sprite.current_material().is_none()
        && !texture.is_render_target()
        && [Sampling::LINEAR, Sampling::NEAREST].contains(&texture.sampling())
        && texture.dimensions().iter().all(|side| side + 2 * BORDER <= SIDE)
}

#[derive(Default)]
struct Pages {
    pages: Vec<(Texture2D, AtlasAllocator)>,
    /// By the id of each texture: its page, and its corner there.
    places: HashMap<u64, (Texture2D, Vec2)>,
}

impl Pages {
    fn place(&mut self, texture: &Texture2D) -> Result<(Texture2D, Vec2)> {
        let [width, height] = texture.dimensions().map(|side| (side + 2 * BORDER) as i32);
        while !self.places.contains_key(&texture.id()) {
            let mut suitable =
                self.pages.iter_mut().filter(|(page, _)| page.sampling() == texture.sampling());
            let place = suitable.find_map(|(page, room)| {
                let corner = room.allocate(size2(width, height))?.rectangle.min;
                Some((page.clone(), vec2(corner.x as f32, corner.y as f32)))
            });
            match place {
                Some(place) => _ = self.places.insert(texture.id(), place),
                None => self.add_page(texture.sampling())?,
            }
        }
        Ok(self.places[&texture.id()].clone())
    }

    fn add_page(&mut self, sampling: Sampling) -> Result {
        let blank = Image::new(SIDE, SIDE, vec![0; (SIDE * SIDE * 4) as usize])?;
        let room = AtlasAllocator::new(size2(SIDE as i32, SIDE as i32));
        self.pages.push((Texture2D::with(blank, sampling, None), room));
        Ok(())
    }
}

fn move_to(sprite: &mut Sprite, texture: &Texture2D, corner: Vec2) {
    let layout = sprite.sprite_frame().cloned().unwrap_or_else(|| sprite.texture().into()).layout();
    let rect = Rect { min: layout.rect.min + corner, max: layout.rect.max + corner };
    sprite.set_frame(&SpriteFrame::with(texture, FrameLayout { rect, ..layout }, None));
}
