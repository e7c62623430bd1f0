//! The laws of tuned batching, as counts.

mod architectures;
mod culling;
mod draws;
mod edits;
mod sight;

use twinpipe::prelude::*;

use crate::support::*;

const SIZE: [u32; 2] = [100, 100];

/// A scene, and a tuned renderer that follows it.
struct Trial {
    scene: Scene,
    renderer: Renderer,
}

impl Trial {
    fn new(pipeline: Pipeline) -> Self {
        Self { scene: Scene::new(SIZE.map(|side| side as f32)), renderer: renderer(pipeline) }
    }

    fn each() -> impl Iterator<Item = Self> {
        Pipeline::ALL.iter().copied().map(Self::new)
    }

    fn add(&mut self, parent: NodeId, node: Node) -> NodeId {
        self.scene.add(parent, node).unwrap()
    }

    fn edit(&mut self, id: NodeId) -> NodeMut<'_> {
        self.scene.node_mut(id).unwrap()
    }

    fn frame(&mut self) -> FrameStats {
        self.renderer.render_offscreen(&mut self.scene, SIZE).unwrap().clone()
    }

    /// Draws a frame, and asserts that classic draws the same.
    #[track_caller]
    fn checked_frame(&mut self) -> FrameStats {
        let classic = Mode { batching: Batching::Classic, ..self.renderer.mode() };
        let expected = renderer(classic).capture(&mut self.scene.clone()).unwrap();
        let stats = self.frame();
        assert_alike(&expected, &self.renderer.read_offscreen().unwrap(), self.renderer.mode());
        stats
    }
}

/// A small square, whose colour and place in a grid of `columns` follow from its index.
fn square(index: usize, columns: usize, pitch: f32) -> Node {
    let color = Color::rgb((index * 53) as u8, (index * 101) as u8, 255 - (index * 7) as u8);
    let cell = vec2((index % columns) as f32, (index / columns) as f32);
    block(color, (cell * pitch + 1.0).to_array(), [2.0, 2.0])
}
