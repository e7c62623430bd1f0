//! A gate on draw calls, for a game's own CI.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Measurement, Row};
use crate::measure::Report;
use crate::{Assets, Error, Result};

/// The draw calls of an earlier [`Report`].
#[derive(Clone, Debug, Deserialize)]
pub struct Baseline {
    #[serde(skip)]
    path: PathBuf,
    rows: Vec<Recorded>,
}

#[derive(Clone, Debug, Deserialize)]
struct Recorded {
    workload: String,
    pipeline: String,
    batching: Option<String>,
    nodes: f64,
    draw_calls: f64,
}

/// More draw calls than a [`Baseline`] had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rise {
    /// The workload, and the row's [name](Row::name).
    pub row: String,
    /// The baseline's draw calls.
    pub before: u32,
    /// The report's.
    pub now: u32,
}

impl Baseline {
    /// Reads what [`Report::to_json`] wrote. The path is relative to the working directory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let text = Assets::in_folder(".").read_text(&path)?;
        let baseline = serde_json::from_str(&text).map_err(|error| Error::file(&path, error))?;
        Ok(Self { path: path.as_ref().into(), ..baseline })
    }

    /// A game's scene grows, so a row still counts when its nodes differ: the nearest is taken.
    fn draw_calls(&self, measurement: &Measurement, row: &Row) -> Option<u32> {
        let same_way = |old: &Recorded| {
            old.pipeline == row.pipeline
                && (row.batching.is_empty() || old.batching.as_deref() == Some(row.batching))
        };
        let rows =
            self.rows.iter().filter(|old| old.workload == measurement.workload && same_way(old));
        rows.min_by_key(|old| (old.nodes as usize).abs_diff(measurement.nodes))
            .map(|old| old.draw_calls as u32)
    }

    /// The rows of a report that have more draw calls than they had here. It is an error if the
    /// two have no row in common, so that a gate cannot pass by comparing nothing.
    pub fn rises_in(&self, report: &Report) -> Result<Vec<Rise>> {
        let pairs = report.rows().filter_map(|(measurement, row)| {
            let name = format!("{}, {}", measurement.workload, row.name());
            Some(Rise {
                row: name,
                before: self.draw_calls(measurement, row)?,
                now: row.draw_calls,
            })
        });
        match pairs.collect::<Vec<_>>() {
            pairs if pairs.is_empty() => {
                let mut names: Vec<_> = self.rows.iter().map(|row| &row.workload).collect();
                names.dedup();
                let cause = "it has no row for any workload that was measured";
                Err(Error::file(&self.path, format!("{cause}; its workloads are {names:?}")))
            }
            pairs => Ok(pairs.into_iter().filter(|pair| pair.now > pair.before).collect()),
        }
    }
}
