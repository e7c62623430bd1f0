//! Tuned geometry: records that stay put on the GPU, and lists that say when each quad is drawn.
//!
//! A quad's record names its owner, whose own record holds its colour. So moving or fading an owner
//! writes one record however many quads it has, and sorting or culling only edits a list.

mod batches;
mod blocks;
mod data_texture;
mod list;
mod owners;
mod paints;
mod quads;
mod table;

pub use batches::{Batch, Segment};
pub use list::{Gap, ListPosition, QuadList};
pub use owners::{BranchIndex, BranchLink, BranchRecord, ClipIndex, Extras, Owners, PlaneIndex};
pub use paints::{DrawKey, Marker};
pub use quads::{QuadIndex, QuadSpan, QuadWriter, Quads, WrittenQuads};
pub use table::{Column, Mirror, grow_to};

use crate::canvas::{Request, TablesUniform, Work};
use crate::primitives::quad_flags::ADDITIVE;
use crate::shaders::VertexInput;
use crate::{Canvas, Cause, DrawState, Error};
use data_texture::DataTexture;

/// Each owner's transform within its branch, by the owner's number.
pub struct Transforms<'a> {
    /// A `Vec2` each.
    pub origins: Column<'a>,
    /// A `Mat2` each.
    pub bases: Column<'a>,
}

/// All that the GPU keeps of a scene between frames.
#[derive(Default)]
pub struct Records {
    /// The quads.
    pub quads: Quads,
    /// What their owners add to them.
    pub owners: Owners,
    texture: DataTexture,
    /// Where each table begins in the texture, those of lists aside.
    starts: [u32; 14],
}

impl Records {
    /// Takes back the atlas's room from dropped and resized textures. Call it before writing quads.
    pub fn begin_frame(&mut self) {
        self.quads.last_resolved = None;
        self.quads.atlas.reclaim();
    }

    /// Sends what has changed to the GPU; call it before drawing. It must be given every list that
    /// is kept, each time.
    pub fn upload<'a>(
        &'a mut self,
        canvas: &mut Canvas,
        transforms: Transforms<'a>,
        lists: impl Iterator<Item = &'a mut QuadList>,
    ) -> Result<(), Error> {
        // Made now, so that the first frame with scattered changes need not wait for it.
        data_texture::scatter_pipeline(canvas.uploads.device);
        self.quads.paints.tidy();
        self.quads.atlas.upload(canvas)?;
        let mut columns = smallvec::SmallVec::<[Column; 24]>::new();
        columns.extend([transforms.origins, transforms.bases]);
        columns.extend(self.owners.columns());
        columns.extend(self.quads.columns());
        columns.extend(lists.flat_map(QuadList::columns));
        self.texture.upload(&mut canvas.uploads, &mut columns)?;
        self.starts = std::array::from_fn(|table| columns[table].mirror.start());
        Ok(())
    }

    /// Draws a batch of a list.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        list: &QuadList,
        batch: &Batch,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let paints = batch.slots.iter().map(|slot| self.quads.paints.get(*slot));
        let first = self.quads.paints.get(batch.slots[0]);
        let mut tables = TablesUniform {
            starts: self.starts,
            list_starts: list.starts(),
            slot_tags: [u32::MAX; 15],
            width_shift: self.texture.width().ilog2(),
        };
        if batch.slots.len() > 1 {
            let tags = paints.clone().map(|paint| paints::texture_tag(paint.texture.id));
            tables.slot_tags.iter_mut().zip(tags).for_each(|(slot, tag)| *slot = tag);
        }
        let textures: smallvec::SmallVec<[_; 4]> = paints.map(|paint| &paint.texture).collect();
        // Few variants, since compiling one stalls a frame: two for plain quads, and one for all.
        let is_plain = self.quads.flags_seen & !ADDITIVE == 0 && !self.owners.has_had_extras();
        let is_plain = is_plain && first.material.is_none();
        let has_branches = !is_plain || self.owners.has_had_branches();
        canvas.record(Request {
            work: Work::Records { instances: batch.instances.clone() },
            input: VertexInput::Records {
                is_plain,
                has_branches,
                has_recolors: self.owners.has_had_recolors,
            },
            textures: &textures,
            material: first.material.as_ref(),
            blend: first.blend,
            tables: Some((&tables, self.texture.bound())),
            ..Request::new(state, Some(cause))
        })
    }
}
