//! The RenderFlow pipeline: each node's flags choose a chain of stages.
//!
//! A frame walks the tree through a table of chains, a batcher turns the geometry into models, and
//! a forward renderer draws those for each camera.

mod chain;
mod classic;
mod tuned;

use twinpipe_core::pipeline::Frame;
use twinpipe_core::{Batching, Error, RenderPipeline};

use classic::ClassicFlow;
use tuned::TunedFlow;

/// The RenderFlow pipeline.
pub struct RenderFlow(Flow);

enum Flow {
    Classic(Box<ClassicFlow>),
    Tuned(Box<TunedFlow>),
}

impl RenderFlow {
    /// With classic or tuned batching.
    pub fn new(batching: Batching) -> Self {
        Self(match batching {
            Batching::Classic => Flow::Classic(Box::default()),
            Batching::Tuned => Flow::Tuned(Box::default()),
        })
    }
}

impl RenderPipeline for RenderFlow {
    fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        match &mut self.0 {
            Flow::Classic(flow) => flow.render(frame),
            Flow::Tuned(flow) => flow.render(frame),
        }
    }

    fn needs_sorted_children(&self) -> bool {
        matches!(self.0, Flow::Classic(_))
    }
}
