//! What tuned must reach on each workload, and whether it did.

use std::fmt;

use twinpipe::{Batching, Mode, Pipeline};
use twinpipe_benches::INVENTORY_QUADS_IN_VIEW;

use crate::peers::Peer;
use crate::run::{Figure, Role, Run};
use {Bound::*, Figure::*, Rival::*, Subject::*};

/// A bound on one figure of a tuned pipeline.
#[derive(Clone, Copy)]
pub struct Target {
    subject: Subject,
    pub figure: Figure,
    bound: Bound,
}

/// The pipelines that a target holds for.
#[derive(Clone, Copy)]
enum Subject {
    Both,
    Only(Pipeline),
    /// The one with the least CPU time.
    Better,
    /// The one with the most.
    Worse,
}

#[derive(Clone, Copy)]
enum Bound {
    AtMost(f64),
    /// Our figure is at most this many times the rival's.
    Within(f64, Rival),
    /// The rival's figure is at least this many times ours.
    Faster(f64, Rival),
}

#[derive(Clone, Copy)]
enum Rival {
    /// The floor on the same workload.
    Floor,
    Bevy,
    OwnClassic,
    BetterClassic,
    Tuned(Pipeline),
    /// The same mode with a tenth of the nodes.
    Tenth,
}

const FLOW: Subject = Only(Pipeline::Flow);
const QUEUE: Subject = Only(Pipeline::Queue);

fn target(subject: Subject, figure: Figure, bound: Bound) -> Target {
    Target { subject, figure, bound }
}

/// The targets of a workload that tries one thing at a time.
fn simple(better_floors: f64, worse_floors: f64, draws: f64) -> Vec<Target> {
    vec![
        target(Better, Floors, AtMost(better_floors)),
        target(Worse, Floors, AtMost(worse_floors)),
        target(Both, Draws, AtMost(draws)),
    ]
}

/// Every target that holds on a workload.
pub fn of(workload: &str) -> Vec<Target> {
    let mut targets = match workload {
        "horde" => vec![
            target(Both, Draws, AtMost(4.0)),
            target(Both, Cpu, Faster(4.0, BetterClassic)),
            target(Both, Cpu, Faster(15.0, Bevy)),
            target(Both, Spread, AtMost(2.0)),
        ],
        "rigs" => vec![
            target(FLOW, Floors, AtMost(1.5)),
            target(FLOW, Cpu, Faster(2.0, Tuned(Pipeline::Queue))),
            target(QUEUE, Floors, AtMost(4.0)),
        ],
        "materials" => vec![
            target(QUEUE, Draws, AtMost(10.0)),
            target(QUEUE, Floors, AtMost(2.0)),
            target(QUEUE, Cpu, Faster(2.0, Tuned(Pipeline::Flow))),
        ],
        "inventory" => vec![
            target(Both, Draws, AtMost(1.0)),
            target(Both, Floors, AtMost(1.5)),
            target(Both, Quads, AtMost(10.0 * INVENTORY_QUADS_IN_VIEW as f64)),
        ],
        "bunnies" => {
            [simple(1.6, 2.2, 1.0), vec![target(Both, Frame, Within(1.15, Floor))]].concat()
        }
        "tree" => simple(0.7, 2.7, 1.0),
        "still" => simple(0.6, 0.6, 1.0),
        "sparse" => simple(1.0, 1.0, 1.0),
        "churn" => simple(2.5, 3.0, 1.0),
        "interleaved" => simple(0.9, 1.0, 1.0),
        "ysort" => simple(1.8, 2.5, 1.0),
        "world" => simple(0.7, 0.7, 2.0),
        "text" => simple(1.5, 1.5, 1.0),
        _ => Vec::new(),
    };
    targets.extend([
        target(Both, Cpu, Within(1.0, OwnClassic)),
        target(Both, Draws, Within(1.0, OwnClassic)),
        target(Both, Cpu, Within(13.0, Tenth)),
    ]);
    targets
}

/// How one pipeline did against a target.
pub enum Verdict {
    /// With the figure, or the ratio, that the bound is on.
    Met(f64),
    Missed(f64),
    /// One side took no part, did not finish, or drew the wrong picture.
    Unmeasured,
}

impl Target {
    /// `None` if the target is not for this pipeline.
    pub fn judge(&self, run: &Run, pipeline: Pipeline) -> Option<Verdict> {
        self.subject.includes(run, pipeline).then(|| {
            let Some(value) = self.value(run, pipeline) else { return Verdict::Unmeasured };
            let is_met = match self.bound {
                AtMost(most) | Within(most, _) => value <= most,
                Faster(least, _) => value >= least,
            };
            if is_met { Verdict::Met(value) } else { Verdict::Missed(value) }
        })
    }

    fn value(&self, run: &Run, pipeline: Pipeline) -> Option<f64> {
        let figure = |role| run.figure(role, self.figure);
        let best = |rival: Rival| {
            rival.roles(pipeline).into_iter().filter_map(figure).min_by(f64::total_cmp)
        };
        let ours = figure(tuned(pipeline))?;
        Some(match self.bound {
            AtMost(_) => ours,
            Within(_, rival) => ours / best(rival)?,
            Faster(_, rival) => best(rival)? / ours,
        })
    }
}

fn tuned(pipeline: Pipeline) -> Role {
    Role::Ours(Mode { pipeline, batching: Batching::Tuned })
}

fn classic(pipeline: Pipeline) -> Role {
    Role::Ours(Mode { pipeline, batching: Batching::Classic })
}

impl Subject {
    fn includes(self, run: &Run, pipeline: Pipeline) -> bool {
        let time = |pipeline: &Pipeline| run.figure(tuned(*pipeline), Cpu).unwrap_or(f64::INFINITY);
        let better = Pipeline::ALL.iter().min_by(|a, b| time(a).total_cmp(&time(b)));
        match self {
            Both => true,
            Only(only) => only == pipeline,
            Better => better == Some(&pipeline),
            Worse => better != Some(&pipeline),
        }
    }
}

impl Rival {
    /// The contenders that a pipeline is compared with. The best of them counts.
    fn roles(self, pipeline: Pipeline) -> Vec<Role> {
        match self {
            Floor => vec![Role::Floor],
            Bevy => [Peer::BevySprite, Peer::BevySpriteCulled, Peer::BevySpriteMesh]
                .map(Role::Peer)
                .into(),
            OwnClassic => vec![classic(pipeline)],
            BetterClassic => Pipeline::ALL.iter().copied().map(classic).collect(),
            Tuned(other) => vec![tuned(other)],
            Tenth => vec![Role::Tenth(pipeline)],
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.subject {
            Better => "the better: ",
            Worse => "the other: ",
            Both | Only(_) => "",
        })?;
        let figure = self.figure.name();
        match self.bound {
            AtMost(most) => write!(f, "{figure} ≤ {most}"),
            Within(most, rival) => write!(f, "{figure} ≤ {most}× {rival}"),
            Faster(least, rival) => write!(f, "≥ {least}× as fast as {rival}"),
        }
    }
}

impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Floor => "the floor",
            Bevy => "Bevy",
            OwnClassic => "its classic",
            BetterClassic => "the better classic",
            Tuned(pipeline) => pipeline.name(),
            Tenth => "a tenth of the size",
        })
    }
}
