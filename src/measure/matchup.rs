//! Flow against the queue, on one workload and with one batching.

use super::{Measurement, Row};
use crate::{Batching, units};

/// A count is a reason only where the loser's is this many times the winner's.
const TELLING_RATIO: f64 = 1.5;
/// Times are held to this, so that a clock that showed nothing still gives a ratio.
const LEAST_MILLISECONDS: f64 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Matchup<'a> {
    pub workload: &'a str,
    pub flow: &'a Row,
    pub queue: &'a Row,
}

/// A matchup that one side has won.
#[derive(Clone, Copy)]
pub(super) struct Win<'a> {
    pub workload: &'a str,
    pub winner: &'a Row,
    pub loser: &'a Row,
}

/// How many times the CPU time of `other` a row takes.
pub(super) fn cpu_ratio(row: &Row, other: &Row) -> f64 {
    row.cpu.median().max(LEAST_MILLISECONDS) / other.cpu.median().max(LEAST_MILLISECONDS)
}

/// A pipeline's name in a sentence.
pub(super) fn in_prose(pipeline: &str) -> &str {
    if pipeline == "queue" { "the queue" } else { pipeline }
}

impl<'a> Matchup<'a> {
    /// `None` unless both took part.
    pub fn of(measurement: &'a Measurement, batching: Batching) -> Option<Self> {
        let row = |pipeline| {
            let names = (pipeline, batching.name());
            measurement.rows.iter().find(|row| (row.pipeline, row.batching) == names)
        };
        Some(Self { workload: &measurement.workload, flow: row("flow")?, queue: row("queue")? })
    }

    /// `None` where the gap is within the noise.
    pub fn win(self) -> Option<Win<'a>> {
        let Self { workload, flow, queue } = self;
        let sides = [(flow, queue), (queue, flow)];
        let (winner, loser) = sides.into_iter().find(|(one, other)| one.cpu.beats(&other.cpu))?;
        Some(Win { workload, winner, loser })
    }

    /// Who won and why, or that neither did.
    pub fn sentence(self) -> String {
        let time = |row: &Row| units::milliseconds(row.cpu.median());
        let outcome = match self.win() {
            Some(win) => format!(
                "{} takes {} of CPU time a frame and {} {} ({}){}",
                in_prose(win.winner.pipeline),
                time(win.winner),
                in_prose(win.loser.pipeline),
                time(win.loser),
                units::ratio(win.ratio()),
                win.reason()
            ),
            None => format!(
                "there is no difference beyond noise: flow takes {} of CPU time a frame and the \
                 queue {}{}",
                time(self.flow),
                time(self.queue),
                self.shared_work()
            ),
        };
        format!("With {} batching, {outcome}.", self.flow.batching)
    }

    /// Says so where most of a frame is work that no pipeline does.
    fn shared_work(self) -> String {
        let is_shared = |(name, _): &&(&str, f64)| matches!(*name, "update" | "prepare");
        let shared: f64 = self.flow.phases.iter().filter(is_shared).map(|(_, time)| time).sum();
        match shared > self.flow.cpu.median() / 2.0 {
            true => {
                let time = units::milliseconds(shared);
                format!(", of which {time} is the game's update and preparing the scene")
            }
            false => String::new(),
        }
    }
}

impl Win<'_> {
    pub fn ratio(self) -> f64 {
        cpu_ratio(self.loser, self.winner)
    }

    /// The end of a sentence: the phase in which the winner gains most, and a count behind that.
    pub fn reason(self) -> String {
        let Self { winner, loser, .. } = self;
        // The update comes first, and is the same code for both.
        let phases = winner.phases.iter().zip(&loser.phases).skip(1);
        let gains = phases.map(|(&(name, own), (_, other))| (name, other - own));
        let most = gains.filter(|(_, gain)| *gain > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        let phase = most.map(|(name, gain)| {
            format!("spends {} less in the {name} phase", units::milliseconds(gain))
        });
        let count = self.telling_count(most.map_or("", |(name, _)| name));
        let clauses: Vec<String> = phase.into_iter().chain(count).collect();
        match clauses.is_empty() {
            true => String::new(),
            false => format!(", because {} {}", in_prose(winner.pipeline), clauses.join(" and ")),
        }
    }

    /// The first count that is clearly lower, of those that bear on a phase.
    fn telling_count(self, phase: &str) -> Option<String> {
        let lower = |count: fn(&Row) -> u64| {
            let (own, other) = (count(self.winner), count(self.loser));
            (other > own && other as f64 >= own as f64 * TELLING_RATIO).then_some((own, other))
        };
        let against = |verb: &str, one: &str, many: &str, (own, other): (u64, u64)| {
            format!("{verb} {} against {}", units::counted(own, one, many), units::count(other))
        };
        let visits =
            lower(|row| row.nodes_visited).map(|it| against("visits", "node", "nodes", it));
        let draws = lower(|row| row.draw_calls.into())
            .map(|counts| against("makes", "draw call", "draw calls", counts));
        let passes =
            lower(|row| row.passes.into()).map(|it| against("takes", "pass", "passes", it));
        let uploads = lower(|row| row.upload_bytes).map(|(own, other)| {
            format!("uploads {} against {}", units::bytes(own), units::bytes(other))
        });
        match phase {
            "prepare" | "traverse" => visits,
            "draw" => draws.or(uploads).or(visits),
            _ => draws.or(passes).or(uploads),
        }
    }
}
