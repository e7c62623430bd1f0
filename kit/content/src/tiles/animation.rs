//! The tiles of the window that change with time.

use twinpipe_core::Redraw;

use super::state::AnimatedTile;
use super::template::TemplateCache;
use super::{Tile, TileLayer};

impl TileLayer {
    /// The id that a tile shows now, if it is animated.
    pub(super) fn frame_of(&self, tile: Tile) -> Option<u32> {
        self.type_of(tile).filter(|_| self.animation.is_needed)?.frame_at(self.animation.clock)
    }

    /// Finds the animated tiles in the window.
    pub(super) fn find_animated(&mut self) {
        if !self.animation.is_needed || std::mem::replace(&mut self.animation.is_current, true) {
            return;
        }
        let mut frames = std::mem::take(&mut self.animation.frames);
        let mut tiles = std::mem::take(&mut self.animation.tiles);
        frames.clear();
        tiles.clear();
        let mut templates = TemplateCache::new(self);
        let mut quad = 0;
        for band in self.window.bands() {
            self.visit_band(band, |slot, tile| {
                let shown = templates.of(tile);
                if let Some(frame) = shown.frame {
                    frames.insert((tile.tileset, tile.id), frame);
                    tiles.extend(shown.template.is_some().then_some(AnimatedTile {
                        quad,
                        slot,
                        tile,
                    }));
                }
                quad += u32::from(shown.template.is_some());
            });
        }
        // The far field shows them all.
        for tile in self.admitted.iter().filter(|_| !self.far.is_empty()) {
            frames.extend(self.frame_of(*tile).map(|frame| ((tile.tileset, tile.id), frame)));
        }
        self.animation.frames = frames;
        self.animation.tiles = tiles;
    }

    pub(super) fn play(&mut self, seconds: f32) -> Redraw {
        self.find_animated();
        self.animation.clock += f64::from(seconds);
        let mut redraw = Redraw::empty();
        for ((tileset, id), shown) in &mut self.animation.frames {
            let tileset = &self.tilesets[usize::from(*tileset)];
            let frame = tileset.types[id].frame_at(self.animation.clock).unwrap_or(*shown);
            let before = std::mem::replace(shown, frame);
            if before != frame {
                // A frame with no picture has no quad, which moves all those after it.
                let keeps_quad =
                    tileset.picture(before).is_some() == tileset.picture(frame).is_some();
                redraw |= if keeps_quad { Redraw::ANIMATED_QUADS } else { Redraw::ALL };
            }
        }
        if !redraw.is_empty() {
            self.parts.forget_animated();
            self.far.forget_picture();
            redraw |= Redraw::all_if(!self.far.is_empty());
        }
        if redraw.contains(Redraw::ALL) {
            self.renumber_quads();
            self.find_animated();
        }
        redraw
    }
}
