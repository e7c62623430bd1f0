//! The speed targets that are ratios of times.

use std::fmt;

use twinpipe::{Batching, Mode, Row};

use crate::heat::{Heat, Role};
use crate::peers::Peer;
use {Bound::*, Rival::*, Time::*};

/// What each pipeline must reach on a workload.
#[derive(Clone, Copy)]
pub struct Target {
    pub batching: Batching,
    pub time: Time,
    bound: Bound,
    rival: Rival,
}

/// Which of a row's times is compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Time {
    Cpu,
    MeanCpu,
    Frame,
}

#[derive(Clone, Copy)]
enum Bound {
    /// Our time is at most this many times the rival's.
    Within(f64),
    /// The rival's time is at least this many times ours.
    Faster(f64),
}

#[derive(Clone, Copy)]
enum Rival {
    Floor,
    Bevy,
    Macroquad,
    /// The same mode with a tenth of the nodes.
    Tenth,
    /// The floor on another workload.
    FloorOn(&'static str),
    /// The same mode on another workload.
    ItselfOn(&'static str),
}

const fn tuned(bound: Bound, rival: Rival) -> Target {
    Target { batching: Batching::Tuned, time: Cpu, bound, rival }
}

const fn classic(bound: Bound, rival: Rival) -> Target {
    Target { batching: Batching::Classic, ..tuned(bound, rival) }
}

const BY_WORKLOAD: &[(&str, Target)] = &[
    ("bunnies", tuned(Within(2.5), Floor)),
    ("bunnies", tuned(Faster(10.0), Bevy)),
    ("bunnies", tuned(Faster(4.0), Macroquad)),
    ("bunnies", Target { time: Frame, ..tuned(Within(1.15), Floor) }),
    ("bunnies", classic(Within(8.0), Floor)),
    ("tree", tuned(Within(2.5), Floor)),
    ("tree", tuned(Faster(12.0), Bevy)),
    ("tree", classic(Within(8.0), Floor)),
    ("still", tuned(Faster(100.0), Bevy)),
    ("sparse", tuned(Faster(35.0), Bevy)),
    ("churn", tuned(Faster(10.0), Bevy)),
    ("churn", Target { time: MeanCpu, ..tuned(Faster(10.0), Bevy) }),
    ("interleaved", tuned(Faster(25.0), Bevy)),
    ("ysort", tuned(Faster(10.0), Bevy)),
    ("world", tuned(Within(1.0), FloorOn("bunnies"))),
    ("particles", tuned(Within(2.0), ItselfOn("bunnies"))),
    ("map", tuned(Within(1.5), ItselfOn("small-map"))),
];

const FOR_ALL: [Target; 2] = [tuned(Within(13.0), Tenth), classic(Within(13.0), Tenth)];

/// Whether a workload has a target of its own.
pub fn exist_for(workload: &str) -> bool {
    BY_WORKLOAD.iter().any(|(name, _)| *name == workload)
}

/// Every target that holds on a workload.
pub fn of(workload: &str) -> impl Iterator<Item = Target> {
    let own = BY_WORKLOAD.iter().filter(move |(name, _)| *name == workload);
    own.map(|(_, target)| *target).chain(FOR_ALL)
}

impl Time {
    /// In milliseconds.
    pub fn of(self, row: &Row) -> f64 {
        match self {
            Cpu => row.cpu.median(),
            MeanCpu => row.cpu.mean(),
            Frame => row.wall.median(),
        }
    }
}

/// How one pipeline did against a target.
pub struct Verdict {
    /// The two times in milliseconds whose ratio is judged.
    pub fraction: [f64; 2],
    pub is_met: bool,
}

impl Target {
    /// The contenders that `mode` is compared with. The fastest of them counts.
    pub fn rivals(&self, mode: Mode) -> Vec<Role> {
        match self.rival {
            Floor => vec![Role::Floor],
            Bevy => vec![Role::Peer(Peer::BevySprite), Role::Peer(Peer::BevySpriteMesh)],
            Macroquad => vec![Role::Peer(Peer::Macroquad)],
            Tenth => vec![Role::Tenth(mode)],
            FloorOn(workload) => vec![Role::FloorOn(workload)],
            ItselfOn(workload) => vec![Role::OursOn(workload, mode)],
        }
    }

    /// `None` if either side did not finish, or drew the wrong picture.
    pub fn judge(&self, heat: &Heat, mode: Mode) -> Option<Verdict> {
        let time = |role| heat.row(role).map(|row| self.time.of(row));
        let ours = time(Role::Ours(mode))?;
        let theirs = self.rivals(mode).into_iter().filter_map(time).min_by(f64::total_cmp)?;
        Some(match self.bound {
            Within(most) => Verdict { fraction: [ours, theirs], is_met: ours <= most * theirs },
            Faster(least) => Verdict { fraction: [theirs, ours], is_met: theirs >= least * ours },
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.batching.name())?;
        f.write_str(match self.time {
            Cpu => "",
            MeanCpu => " mean",
            Frame => " frame time",
        })?;
        match self.bound {
            Within(most) => write!(f, " ≤ {most}× "),
            Faster(least) => write!(f, " ≥ {least}× as fast as "),
        }?;
        match self.rival {
            Floor => f.write_str("the floor"),
            Bevy => f.write_str("Bevy"),
            Macroquad => f.write_str("macroquad"),
            Tenth => f.write_str("a tenth of the nodes"),
            FloorOn(workload) => write!(f, "the floor's `{workload}`"),
            ItselfOn(workload) => write!(f, "its `{workload}`"),
        }
    }
}
