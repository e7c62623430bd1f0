//! One workload's contenders, and all that they are compared with, measured in alternation.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use anyhow::{Context, Result};
use twinpipe::measure::{Comparison, Contender, FrameCost, Pending, Playback, Portrait, Row};
use twinpipe::{Batching, Device, Image, Mode, Pipeline};
use twinpipe_benches::{Floor, Script, Workload};

use crate::peers::{Peer, Process};

/// A picture agrees with twinpipe's when it is within this many levels in all but this share of its
/// pixels. The share allows for pixel centres that lie exactly on an edge.
pub const AGREEMENT: (u8, f64) = (4, 0.002);

/// Who draws, and what.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ours(Mode),
    Floor,
    Peer(Peer),
    /// Ours, tuned, at a tenth of the size.
    Tenth(Pipeline),
    /// The floor on `bunnies` at its own size, whose CPU time is one floor.
    Unit,
}

/// A number that is measured of a contender.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    /// The median CPU milliseconds.
    Cpu,
    /// The same, in floors.
    Floors,
    /// The 99th percentile of CPU time, over its median.
    Spread,
    /// The median milliseconds until the GPU is done.
    Frame,
    /// The most in a frame.
    Draws,
    /// The most in a frame.
    Quads,
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "CPU ms",
            Self::Floors => "floors",
            Self::Spread => "p99/median",
            Self::Frame => "frame ms",
            Self::Draws => "draws",
            Self::Quads => "quads",
        }
    }
}

/// How a contender did.
pub enum Outcome {
    Finished {
        row: Box<Row>,
        /// Only twinpipe counts them.
        quads: Option<u64>,
        /// The share of its pixels that differ from twinpipe's, if it drew the same scene.
        pixels_apart: Option<f64>,
    },
    /// With the cause.
    Stopped(String),
}

/// The results of one workload.
pub struct Run {
    pub workload: Workload,
    pub nodes: usize,
    pub frames: u32,
    pub outcomes: Vec<(Role, Outcome)>,
}

/// What a contender has to tell besides its [`Row`].
#[derive(Clone, Default)]
struct Notes {
    failure: OnceCell<String>,
    quads: Cell<Option<u64>>,
}

impl Run {
    pub fn measure(
        device: &Device,
        workload: Workload,
        nodes: usize,
        frames: u32,
        timeout: Duration,
    ) -> Result<Self> {
        let roles = roles(workload);
        let notes = vec![Notes::default(); roles.len()];
        let floor = |workload: Workload, nodes| -> Result<Floor> {
            workload.floor(device, nodes)?.context("the workload has no floor")
        };
        let unit = Workload::named("bunnies")?;
        let mut contenders: Vec<Box<dyn Contender>> = Vec::new();
        for (&role, Notes { failure, quads }) in roles.iter().zip(&notes) {
            contenders.push(match role {
                Role::Ours(mode) => {
                    Box::new(Counted { playback: workload.playback(device, mode, nodes)?, quads })
                }
                Role::Floor => Box::new(floor(workload, nodes)?),
                Role::Peer(peer) => {
                    Box::new(Process::start(peer, workload.name, nodes, timeout, failure))
                }
                Role::Tenth(pipeline) => {
                    let mode = Mode { pipeline, batching: Batching::Tuned };
                    Box::new(workload.playback(device, mode, nodes.div_ceil(10))?)
                }
                Role::Unit => Box::new(floor(unit, unit.size)?),
            });
        }

        let mut comparison = Comparison::new(device).frames(frames);
        let rows = &comparison.add_contenders(workload.name, nodes, contenders)?.rows;
        let outcomes = roles.into_iter().zip(rows).zip(notes).map(|((role, row), notes)| {
            let is_same_scene = matches!(role, Role::Ours(_) | Role::Floor | Role::Peer(_));
            let finished = || Outcome::Finished {
                row: Box::new(row.clone()),
                quads: notes.quads.get(),
                pixels_apart: is_same_scene
                    .then(|| share_apart(&rows[0].portrait.picture, &row.portrait.picture)),
            };
            (role, notes.failure.into_inner().map_or_else(finished, Outcome::Stopped))
        });
        Ok(Self { workload, nodes, frames, outcomes: outcomes.collect() })
    }

    /// `None` if it took no part.
    pub fn outcome(&self, role: Role) -> Option<&Outcome> {
        self.outcomes.iter().find(|(each, _)| *each == role).map(|(_, outcome)| outcome)
    }

    /// `None` unless the contender finished with the right picture.
    pub fn figure(&self, role: Role, figure: Figure) -> Option<f64> {
        let outcome = self.outcome(role).filter(|outcome| !outcome.is_wrong())?;
        let Outcome::Finished { row, quads, .. } = outcome else { return None };
        Some(match figure {
            Figure::Cpu => row.cpu.median(),
            Figure::Floors => row.cpu.median() / self.figure(Role::Unit, Figure::Cpu)?,
            Figure::Spread => row.cpu.quantile(0.99) / row.cpu.median(),
            Figure::Frame => row.wall.median(),
            Figure::Draws => row.draw_calls.into(),
            Figure::Quads => (*quads)? as f64,
        })
    }

    pub fn pictures_agree(&self) -> bool {
        !self.outcomes.iter().any(|(_, outcome)| outcome.is_wrong())
    }
}

impl Outcome {
    /// Whether it drew a different picture from twinpipe's.
    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Finished { pixels_apart: Some(share), .. } if *share > AGREEMENT.1)
    }
}

/// twinpipe, keeping the most quads that it has drawn in a frame.
struct Counted<'a> {
    playback: Playback<Script>,
    quads: &'a Cell<Option<u64>>,
}

impl Contender for Counted<'_> {
    fn names(&self) -> [&'static str; 2] {
        self.playback.names()
    }

    fn frame(&mut self) -> twinpipe::Result<FrameCost> {
        let cost = self.playback.frame()?;
        self.quads.update(|most| most.max(Some(self.playback.renderer.stats().quads)));
        Ok(cost)
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        Box::pin(async { Ok(self.playback.renderer.read_offscreen()?.into()) })
    }
}

/// Ours first, since the other pictures are compared with the first.
fn roles(workload: Workload) -> Vec<Role> {
    let mut roles: Vec<_> = Mode::all().map(Role::Ours).collect();
    roles.extend(workload.has_floor().then_some(Role::Floor));
    roles.extend(Peer::ALL.into_iter().filter(|peer| peer.has(workload.name)).map(Role::Peer));
    roles.extend(Pipeline::ALL.iter().copied().map(Role::Tenth));
    roles.push(Role::Unit);
    roles
}

fn share_apart(ours: &Image, theirs: &Image) -> f64 {
    ours.pixels_apart(theirs, AGREEMENT.0) as f64 / (ours.bytes().len() / 4) as f64
}
