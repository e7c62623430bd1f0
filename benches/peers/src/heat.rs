//! One workload's contenders, and all that they are compared with, measured in alternation.

use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result};
use twinpipe::{Comparison, Contender, Device, Image, Mode, Row};
use twinpipe_benches::Workload;

use crate::peers::{Peer, Process};
use crate::targets;

/// A picture agrees with twinpipe's when it is within this many levels in all but this share of its
/// pixels. The share allows for pixel centres that lie exactly on an edge.
pub const AGREEMENT: (u8, f64) = (4, 0.002);

/// Who draws, and what.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ours(Mode),
    Floor,
    Peer(Peer),
    /// Ours, with a tenth of the nodes.
    Tenth(Mode),
    /// The floor, on another workload.
    FloorOn(&'static str),
    /// Ours, on another workload.
    OursOn(&'static str, Mode),
}

/// How a contender did.
pub enum Outcome {
    /// With the share of its pixels that differ from twinpipe's, if it drew the same scene.
    Finished { row: Box<Row>, pixels_apart: Option<f64> },
    /// With the cause.
    Stopped(String),
}

/// The results of one workload.
pub struct Heat {
    pub workload: Workload,
    pub nodes: usize,
    pub outcomes: Vec<(Role, Outcome)>,
}

impl Heat {
    pub fn run(
        device: &Device,
        workload: Workload,
        nodes: usize,
        frames: u32,
        timeout: Duration,
    ) -> Result<Self> {
        let roles = roles(workload.name);
        let failures = vec![OnceCell::new(); roles.len()];
        let ours = |workload: Workload, mode, nodes| -> Result<Box<dyn Contender>> {
            Ok(Box::new(workload.playback(device, mode, nodes)?))
        };
        let floor = |workload: Workload, nodes| -> Result<Box<dyn Contender>> {
            Ok(Box::new(workload.floor(device, nodes)?.context("the workload has no floor")?))
        };
        // Another workload grows and shrinks in step with this one.
        let other = |name| {
            Workload::named(name).map(|other| (other, (other.size * nodes).div_ceil(workload.size)))
        };
        let mut contenders = Vec::new();
        for (&role, failure) in roles.iter().zip(&failures) {
            contenders.push(match role {
                Role::Ours(mode) => ours(workload, mode, nodes)?,
                Role::Floor => floor(workload, nodes)?,
                Role::Peer(peer) => {
                    Box::new(Process::start(peer, workload.name, nodes, timeout, failure))
                }
                Role::Tenth(mode) => ours(workload, mode, nodes.div_ceil(10))?,
                Role::FloorOn(name) => {
                    let (other, nodes) = other(name)?;
                    floor(other, nodes)?
                }
                Role::OursOn(name, mode) => {
                    let (other, nodes) = other(name)?;
                    ours(other, mode, nodes)?
                }
            });
        }

        let mut comparison = Comparison::new(device).frames(frames);
        let rows = &comparison.add_contenders(workload.name, nodes, contenders)?.rows;
        let outcomes = roles.into_iter().zip(rows).zip(failures).map(|((role, row), failure)| {
            let is_same_scene = matches!(role, Role::Ours(_) | Role::Floor | Role::Peer(_));
            let finished = || Outcome::Finished {
                row: Box::new(row.clone()),
                pixels_apart: is_same_scene
                    .then(|| share_apart(&rows[0].portrait.picture, &row.portrait.picture)),
            };
            (role, failure.into_inner().map_or_else(finished, Outcome::Stopped))
        });
        Ok(Self { workload, nodes, outcomes: outcomes.collect() })
    }

    /// `None` if it took no part.
    pub fn outcome(&self, role: Role) -> Option<&Outcome> {
        self.outcomes.iter().find(|(each, _)| *each == role).map(|(_, outcome)| outcome)
    }

    /// The times of a contender that finished with the right picture.
    pub fn row(&self, role: Role) -> Option<&Row> {
        match self.outcome(role).filter(|outcome| !outcome.is_wrong())? {
            Outcome::Finished { row, .. } => Some(row),
            Outcome::Stopped(_) => None,
        }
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

/// Ours first, then the peers that have the workload, then whatever else its targets need.
fn roles(workload: &str) -> Vec<Role> {
    let mut roles: Vec<_> = Mode::all().map(Role::Ours).collect();
    roles.extend(Peer::ALL.into_iter().filter(|peer| peer.has(workload)).map(Role::Peer));
    for target in targets::of(workload) {
        let modes = Mode::all().filter(|mode| mode.batching == target.batching);
        for rival in modes.flat_map(|mode| target.rivals(mode)) {
            if !roles.contains(&rival) {
                roles.push(rival);
            }
        }
    }
    roles
}

fn share_apart(ours: &Image, theirs: &Image) -> f64 {
    ours.pixels_apart(theirs, AGREEMENT.0) as f64 / (ours.bytes().len() / 4) as f64
}
