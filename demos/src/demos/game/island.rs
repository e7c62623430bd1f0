//! The map: what is where, and where one can walk.

use twinpipe::prelude::*;

use super::stage::{MINIMAP, Stage, WORLD};
use super::terrain::{self, TILE};
use crate::demos::pixel_art::Art;

/// | cell | is | cell | is |
/// | --- | --- | --- | --- |
/// | `~` | water | `T`, `A`, `o` | an oak, a pine, a rock |
/// | `:` | sand | `B`, `F` | a beacon, and one that burns from the start |
/// | `.` | grass | `s` | a slime |
/// | `=`, `H` | bridges | `@` | the hero |
pub struct Island {
    rows: Vec<&'static [u8]>,
    pub grid: TileGrid,
}

impl Island {
    pub fn new() -> Self {
        let rows: Vec<_> =
            include_str!("../../../assets/island.txt").lines().map(str::as_bytes).collect();
        Self { grid: TileGrid::new([rows[0].len() as u32, rows.len() as u32], [TILE; 2]), rows }
    }

    fn cell(&self, at: IVec2) -> u8 {
        let row = self.rows.get(at.y as usize);
        row.and_then(|row| row.get(at.x as usize)).copied().unwrap_or(b'~')
    }

    /// The middle of each cell of a kind.
    pub fn places(&self, kind: u8) -> impl Iterator<Item = Vec2> {
        let size = self.grid.size.as_ivec2();
        (0..size.y)
            .flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
            .filter(move |at| self.cell(*at) == kind)
            .map(|at| self.grid.cell_center(at))
    }

    pub fn is_open(&self, at: IVec2) -> bool {
        !b"~TAoBF".contains(&self.cell(at))
    }

    /// Where a step ends. Each axis is tried alone, so that walkers slide along what stops them.
    pub fn walk(&self, from: Vec2, step: Vec2) -> Vec2 {
        let fits = |place: Vec2| {
            let feet = Rect::centered(place, [4.0, 4.0]).corners();
            feet.into_iter().all(|corner| self.is_open(self.grid.cell_at(corner)))
        };
        let advance = |place, step| if fits(place + step) { place + step } else { place };
        advance(advance(from, step * Vec2::X), step * Vec2::Y)
    }

    /// Adds the ground and the scenery.
    pub fn spawn(&self, scene: &mut Scene, stage: &Stage, art: &Art) -> Result {
        for layer in terrain::layers(self.grid, |at| self.cell(at))? {
            scene.add(stage.ground, Node::with(layer).layers(WORLD | MINIMAP))?;
        }

        let plants = art.frames("plant");
        let mut random = fastrand::Rng::with_seed(5);
        let plants = self.places(b'.').map(|place| BatchItem {
            // The lesser of two draws favours the grasses, which come first.
            rect: Some(plants[random.usize(..7).min(random.usize(..9))].layout().rect),
            ..BatchItem::at(place + ivec2(random.i32(-3..4), random.i32(-3..4)).as_vec2())
        });
        scene.add(stage.ground, Node::with(SpriteBatch::new(&art.sheet, plants)))?;

        for (kind, name, frame) in [(b'T', "tree", 0), (b'A', "tree", 1), (b'o', "rock", 0)] {
            for foot in self.places(kind).map(|place| place - vec2(0.0, 4.0)) {
                scene.add(stage.ground, art.shadow().position(foot + Vec2::Y).size([20.0, 8.0]))?;
                scene.add(stage.actors, art.standing(name, frame).position(foot))?;
                // A box that draws nothing: only the trunk blocks the light.
                scene.add(
                    stage.ground,
                    Node::new().position(foot + 3.0 * Vec2::Y).size([7.0, 5.0]).casts_shadow(true),
                )?;
            }
        }
        Ok(())
    }
}
