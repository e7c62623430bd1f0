//! The contract between a scene and a pipeline, and the maths and geometry that pipelines share.

mod frame;
mod mask_table;
mod pictures;
mod placement;
mod prepared;

use crate::Error;

pub use frame::{Frame, each_copy};
pub use mask_table::{MaskIndex, MaskTable};
pub use placement::{Placement, Planes};
pub use prepared::{Drawer, PreparedFrame};

/// Turns a tree of nodes into draws. It changes what a frame costs, never what it shows.
///
/// A pipeline keeps what it derives from the tree, and holds GPU objects of one device. After an
/// error it must be replaced.
pub trait RenderPipeline: Send {
    /// Records one frame on the frame's canvas.
    fn render(&mut self, frame: &mut Frame) -> Result<(), Error>;

    /// Whether it needs [`Tree::children`](crate::pipeline::Tree::children) in draw order.
    /// One that orders siblings by itself saves the sort.
    fn needs_sorted_children(&self) -> bool {
        true
    }
}
