//! A drawable that takes its siblings between its rows.

use std::ops::Range;

use glam::Vec2;
use twinpipe_gfx::{Paint, Primitives, index_types};

#[cfg(doc)]
use super::Assembler;

index_types! {
    /// A place in [`Rows::list`].
    pub struct RowIndex;
}

/// Some quads of a drawable that stand at one height.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// What it is sorted by, before the drawable's [`shift`](Assembler::shift).
    pub y: f32,
    /// Its stretch of the quads that [`Assembler::assemble`] gives.
    pub quads: Range<u32>,
}

/// The quads of a drawable, row by row. Under a parent that sorts by y, each row takes a turn of
/// its own among the node's siblings.
pub trait Rows {
    /// Every quad is in one of them, and they are in the order of their quads.
    fn list(&self) -> &[Row];

    /// Gives the quads of one.
    fn assemble_row(&self, row: RowIndex, emit: &mut dyn FnMut(Paint, Primitives));

    /// The `y` of each row that [covers](Assembler::covers) a point, in view or not.
    fn each_y_at(&self, point: Vec2, emit: &mut dyn FnMut(f32));
}
