//! One scene's rows, and who won.

use super::difference::share_apart;
use super::{Difference, Row};
use crate::units;

/// One scene, drawn every way.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// Its name.
    pub workload: String,
    /// How many nodes it has.
    pub nodes: usize,
    /// One for each contender.
    pub rows: Vec<Row>,
}

impl Measurement {
    /// How many frames were measured.
    pub fn frames(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cpu.0.len())
    }

    /// The share of pixels in which the least alike of the pictures differs from the first.
    pub fn disagreement(&self) -> f64 {
        let mut pictures = self.rows.iter().map(|row| &row.portrait.picture);
        let Some(first) = pictures.next() else { return 0.0 };
        pictures.map(|picture| share_apart(first, picture)).fold(0.0, f64::max)
    }

    /// Each row whose picture is not the first's, and where.
    pub fn differences(&self) -> Vec<Difference<'_>> {
        let Some((first, others)) = self.rows.split_first() else { return Vec::new() };
        others.iter().filter_map(|row| Difference::between(first, row)).collect()
    }

    /// Whether every contender drew the same picture.
    pub fn pictures_agree(&self) -> bool {
        self.differences().is_empty()
    }

    /// Of the engine's own rows, the one with the least CPU time, and then any that it does not
    /// [beat](super::Samples::beats).
    pub fn winners(&self) -> Vec<&Row> {
        let mut ranked = self.ranking();
        let Some(best) = ranked.first().copied() else { return ranked };
        ranked.retain(|row| !best.cpu.beats(&row.cpu));
        ranked
    }

    fn ranking(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().filter(|row| !row.batching.is_empty()).collect();
        rows.sort_by(|a, b| a.cpu.median().total_cmp(&b.cpu.median()));
        rows
    }

    /// Who won and by how much, and whether the pictures agreed, in a sentence each.
    pub fn verdict(&self) -> String {
        let winner = match (&self.winners()[..], self.ranking().get(1)) {
            ([], _) | ([_], None) => String::new(),
            ([best], Some(_)) if best.cpu.median() == 0.0 => {
                format!("Winner: {}, in less time than this clock can show. ", best.name())
            }
            ([best], Some(next)) => {
                let lead = units::ratio(next.cpu.median() / best.cpu.median());
                format!("Winner: {}; {} takes {lead} its CPU time. ", best.name(), next.name())
            }
            (tied, _) => {
                let names: Vec<_> = tied.iter().map(|row| row.name()).collect();
                format!("Winners, with no difference beyond noise: {}. ", names.join(", "))
            }
        };
        let differences: Vec<_> = self.differences().iter().map(ToString::to_string).collect();
        match differences.is_empty() {
            true => format!("{winner}The pictures agree."),
            false => format!("{winner}The pictures DIFFER: {}", differences.join(" ")),
        }
    }

    /// Its size, and how many frames its times are from.
    pub(super) fn extent(&self) -> String {
        let nodes = units::counted(self.nodes as u64, "node", "nodes");
        format!("{nodes}, {}", units::counted(self.frames() as u64, "frame", "frames"))
    }
}
