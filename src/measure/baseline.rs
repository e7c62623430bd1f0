//! A gate on counts, for a game's own CI.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Measurement, Report, Row};
use crate::{Assets, Error, Result, units};

/// The counts of an earlier [`Report`]. At first it gates only draw calls.
#[derive(Clone, Debug)]
pub struct Baseline {
    path: PathBuf,
    rows: Vec<Recorded>,
    gates: Vec<Gate>,
}

/// A count that must not rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// [`Row::draw_calls`].
    Draws,
    /// [`Row::upload_bytes`].
    Uploads,
    /// [`Row::passes`].
    Passes,
}

/// A count that is above a [`Baseline`]'s. It prints as a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rise {
    /// The workload, and the row's [name](Row::name).
    pub row: String,
    /// Which count.
    pub gate: Gate,
    /// The baseline's.
    pub before: u64,
    /// The report's.
    pub now: u64,
}

#[derive(Deserialize)]
struct File {
    rows: Vec<Recorded>,
}

#[derive(Clone, Debug, Deserialize)]
struct Recorded {
    workload: String,
    pipeline: String,
    batching: Option<String>,
    nodes: f64,
    draw_calls: f64,
    upload_bytes: Option<f64>,
    passes: Option<f64>,
}

impl Gate {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Draws, Self::Uploads, Self::Passes];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["draws", "uploads", "passes"][self as usize]
    }

    /// What it counts.
    pub fn noun(self) -> &'static str {
        ["draw calls", "uploaded bytes", "passes"][self as usize]
    }

    fn of(self, row: &Row) -> u64 {
        [row.draw_calls.into(), row.upload_bytes, row.passes.into()][self as usize]
    }

    fn recorded_in(self, row: &Recorded) -> Option<u64> {
        [Some(row.draw_calls), row.upload_bytes, row.passes][self as usize]
            .map(|count| count as u64)
    }
}

impl Baseline {
    /// Reads what [`Report::to_json`] wrote. The path is relative to the working directory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let text = Assets::in_folder(".").read_text(&path)?;
        let File { rows } =
            serde_json::from_str(&text).map_err(|error| Error::file(&path, error))?;
        Ok(Self { path: path.as_ref().into(), rows, gates: vec![Gate::Draws] })
    }

    /// Gates these counts as well. It is an error if a row of the file lacks one.
    pub fn gate(mut self, gates: impl IntoIterator<Item = Gate>) -> Result<Self> {
        for gate in gates {
            if self.rows.iter().any(|row| gate.recorded_in(row).is_none()) {
                let cause = format!("it does not record {}; save a new baseline", gate.noun());
                return Err(Error::file(&self.path, cause));
            }
            self.gates.extend(Some(gate).filter(|gate| !self.gates.contains(gate)));
        }
        Ok(self)
    }

    /// The counts that it gates.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// A game's scene grows, so a row still counts when its nodes differ: the nearest is taken.
    fn recorded(&self, measurement: &Measurement, row: &Row) -> Option<&Recorded> {
        let same_way = |old: &Recorded| {
            old.pipeline == row.pipeline
                && (row.batching.is_empty() || old.batching.as_deref() == Some(row.batching))
        };
        let rows =
            self.rows.iter().filter(|old| old.workload == measurement.workload && same_way(old));
        rows.min_by_key(|old| (old.nodes as usize).abs_diff(measurement.nodes))
    }

    /// The counts of a report that are above what they were here. It is an error if the two have no
    /// row in common, so that a gate cannot pass by comparing nothing.
    pub fn rises_in(&self, report: &Report) -> Result<Vec<Rise>> {
        let mut pairs = Vec::new();
        for (measurement, row) in report.rows() {
            let Some(old) = self.recorded(measurement, row) else { continue };
            pairs.extend(self.gates.iter().filter_map(|&gate| {
                let name = format!("{}, {}", measurement.workload, row.name());
                Some(Rise { row: name, gate, before: gate.recorded_in(old)?, now: gate.of(row) })
            }));
        }
        if pairs.is_empty() {
            let mut names: Vec<_> = self.rows.iter().map(|row| &row.workload).collect();
            names.dedup();
            let cause = "it has no row for any workload that was measured";
            return Err(Error::file(&self.path, format!("{cause}; its workloads are {names:?}")));
        }
        pairs.retain(|pair| pair.now > pair.before);
        Ok(pairs)
    }
}

impl fmt::Display for Rise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, now] = [self.before, self.now].map(units::count);
        write!(f, "{}: {before} → {now} {}", self.row, self.gate.noun())
    }
}
