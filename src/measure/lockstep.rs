//! Draws each frame of one scene every way, from the same changes. The game updates once.

use std::time::Duration;

use twinpipe_core::pipeline::{PreparedFrame, PrivateIndex};

use super::playback::TINTED;
use super::{FrameCost, Length, Measurement, Portrait, Rounds, Row, Stopwatch, cpu_clock};
use crate::{Device, Explanation, Mode, Offscreen, Renderer, Result, Scene, Target};

pub(crate) struct Lockstep {
    pub rounds: Rounds,
    ways: Vec<Way>,
    size: [u32; 2],
    nodes: usize,
}

/// One mode, with all that it keeps between frames.
struct Way {
    renderer: Renderer,
    index: PrivateIndex,
    stopwatch: Stopwatch,
    inspection: Option<(Offscreen, Explanation)>,
}

impl Way {
    fn draw(&mut self, frame: &mut PreparedFrame, target: Target) -> Result {
        let index = Some(&mut self.index);
        let encode = |renderer: &mut Renderer, encoder: &mut _| {
            renderer.encode_prepared(frame, index, encoder, target)
        };
        self.renderer.submit(encode).map(drop)
    }
}

impl Lockstep {
    pub fn new(device: &Device, modes: impl IntoIterator<Item = Mode>, length: Length) -> Self {
        let way = |mode| Way {
            renderer: Renderer::new(&device.apart(), mode),
            index: PrivateIndex::default(),
            stopwatch: Stopwatch::new(device),
            inspection: None,
        };
        let ways: Vec<Way> = modes.into_iter().map(way).collect();
        Self { rounds: Rounds::new(ways.len(), length), ways, size: [1; 2], nodes: 0 }
    }

    /// Has one way draw a frame. Its cost includes the update and the preparing, as if it were alone.
    pub fn time(
        &mut self,
        way: usize,
        frame: &mut PreparedFrame,
        update: Duration,
    ) -> Result<FrameCost> {
        self.size = frame.size();
        self.nodes = frame.scene().node_count();
        let Way { renderer, index, stopwatch, .. } = &mut self.ways[way];
        let view = renderer.offscreen_view(frame.size())?;
        let shared = update + frame.prepare_for(renderer.pipeline());
        let own = stopwatch.time(|encoder| {
            renderer.encode_prepared(frame, Some(index), encoder, Target::new(&view).cleared())?;
            Ok(FrameCost::of(renderer, update))
        })?;
        Ok(FrameCost { cpu: shared + own.cpu, wall: shared + own.wall, ..own })
    }

    /// Has every way draw a frame that is not measured, so that none misses its changes.
    pub fn follow(&mut self, frame: &mut PreparedFrame) -> Result {
        self.ways.iter_mut().try_for_each(|way| {
            let view = way.renderer.offscreen_view(frame.size())?;
            way.draw(frame, Target::new(&view).cleared())
        })
    }

    /// Draws the scene once more every way, to find out why each draw begins. The scene keeps its
    /// changes, for its own renderer.
    pub fn inspect(&mut self, scene: &mut Scene) -> Result {
        let mut frame = PreparedFrame::new(scene, self.size, cpu_clock())?;
        for way in &mut self.ways {
            let tinted = Offscreen::new(way.renderer.device(), self.size)?;
            way.renderer.inspect = TINTED;
            way.draw(&mut frame, tinted.target())?;
            let explanation =
                Explanation::of(frame.scene(), way.renderer.mode(), way.renderer.stats());
            way.inspection = Some((tinted, explanation));
        }
        Ok(())
    }

    /// Counts are taken from the first `counted` frames.
    pub async fn finish(self, name: &str, counted: u32) -> Result<Measurement> {
        let mut rows = Vec::new();
        for (index, Way { renderer, inspection, .. }) in self.ways.into_iter().enumerate() {
            let mut portrait = Portrait::from(renderer.read_offscreen_async().await?);
            if let Some((tinted, explanation)) = inspection {
                portrait.inspection = Some((tinted.read_async().await?, explanation));
            }
            rows.push(Row::new(
                renderer.mode().names(),
                self.rounds.costs(index),
                counted,
                portrait,
            ));
        }
        Ok(Measurement { workload: name.into(), nodes: self.nodes, rows })
    }
}
