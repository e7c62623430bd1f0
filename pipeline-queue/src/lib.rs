//! The RenderQueue pipeline: visiting the tree emits commands into five groups, which are sorted
//! and then processed in turn.

mod classic;
mod command;
mod tuned;

use twinpipe_core::pipeline::Frame;
use twinpipe_core::{Batching, Error, RenderPipeline};

use classic::ClassicRenderer;
use tuned::TunedRenderer;

/// The RenderQueue pipeline.
pub struct Renderer(Kind);

enum Kind {
    Classic(Box<ClassicRenderer>),
    Tuned(Box<TunedRenderer>),
}

impl Renderer {
    /// With classic or tuned batching.
    pub fn new(batching: Batching) -> Self {
        match batching {
            Batching::Classic => Self(Kind::Classic(Box::default())),
            Batching::Tuned => Self(Kind::Tuned(Box::default())),
        }
    }
}

impl RenderPipeline for Renderer {
    fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        match &mut self.0 {
            Kind::Classic(renderer) => renderer.render(frame),
            Kind::Tuned(renderer) => renderer.render(frame),
        }
    }

    fn needs_sorted_children(&self) -> bool {
        matches!(self.0, Kind::Classic(_))
    }
}
