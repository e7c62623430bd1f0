//! The results of a comparison, as values, as a table and as JSON.

use std::fmt;

use super::{Contender, FrameCost, Portrait, Samples};
use crate::{Phase, Result};

/// Pictures agree when they are within this many levels in all but this share of their pixels.
/// The share allows for pixel centres that lie exactly on an edge.
const AGREEMENT: (u8, f64) = (4, 0.002);

/// All that a [`Comparison`](crate::measure::Comparison) measured. It prints as a table.
#[derive(Clone, Debug)]
pub struct Report {
    /// The adapter's name and backend.
    pub adapter: String,
    /// Whether the CPU did the rasterising.
    pub is_software: bool,
    /// In the order that they were made.
    pub measurements: Vec<Measurement>,
}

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

/// One scene, drawn one way.
#[derive(Clone, Debug)]
pub struct Row {
    /// `flow`, `queue`, or another contender's name.
    pub pipeline: &'static str,
    /// `classic` or `tuned`; empty for other contenders.
    pub batching: &'static str,
    /// The most in any of the frames that every run measures, so that runs can be compared.
    pub draw_calls: u32,
    /// The median frame's.
    pub upload_bytes: u64,
    /// [`FrameCost::cpu`] of each frame.
    pub cpu: Samples,
    /// [`FrameCost::wall`] of each frame.
    pub wall: Samples,
    /// The median milliseconds of the game's update, and then of each [`Phase`], by name.
    pub phases: Vec<(&'static str, f64)>,
    /// The last frame.
    pub portrait: Portrait,
}

impl Row {
    pub(super) async fn new(
        contender: &mut dyn Contender,
        costs: &[FrameCost],
        counted: usize,
    ) -> Result<Self> {
        let [pipeline, batching] = contender.names();
        let times = |time: &dyn Fn(&FrameCost) -> _| costs.iter().map(time).collect::<Samples>();
        let mut phases = vec![("update", times(&|cost| cost.update).median())];
        phases.extend(
            Phase::ALL
                .map(|phase| (phase.name(), times(&|cost| cost.phases[phase as usize]).median())),
        );
        let mut uploads: Vec<u64> = costs.iter().map(|cost| cost.upload_bytes).collect();
        uploads.sort_unstable();
        Ok(Self {
            pipeline,
            batching,
            draw_calls: costs.iter().take(counted).map(|cost| cost.draw_calls).max().unwrap_or(0),
            upload_bytes: uploads.get(uploads.len() / 2).copied().unwrap_or(0),
            cpu: times(&|cost| cost.cpu),
            wall: times(&|cost| cost.wall),
            phases,
            portrait: contender.portrait().await?,
        })
    }

    /// Its pipeline and batching.
    pub fn name(&self) -> String {
        format!("{} {}", self.pipeline, self.batching).trim_end().into()
    }
}

impl Measurement {
    /// The share of pixels in which the least alike of the pictures differs from the first.
    pub fn disagreement(&self) -> f64 {
        let mut pictures = self.rows.iter().map(|row| &row.portrait.picture);
        let Some(first) = pictures.next() else { return 0.0 };
        let apart = pictures.map(|picture| first.pixels_apart(picture, AGREEMENT.0)).max();
        apart.unwrap_or(0) as f64 / (first.bytes().len() / 4) as f64
    }

    /// Whether every contender drew the same picture.
    pub fn pictures_agree(&self) -> bool {
        self.disagreement() <= AGREEMENT.1
    }

    /// Of the engine's own rows, the one with the least CPU time, and then any that it does not
    /// [beat](Samples::beats).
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
                let lead = next.cpu.median() / best.cpu.median();
                format!("Winner: {}; {} takes {lead:.2}× its CPU time. ", best.name(), next.name())
            }
            (tied, _) => {
                let names: Vec<_> = tied.iter().map(|row| row.name()).collect();
                format!("Winners, with no difference beyond noise: {}. ", names.join(", "))
            }
        };
        match self.pictures_agree() {
            true => format!("{winner}The pictures agree."),
            false => format!(
                "{winner}The pictures DIFFER, in {:.1}% of their pixels.",
                100.0 * self.disagreement()
            ),
        }
    }
}

impl Report {
    pub(super) fn rows(&self) -> impl Iterator<Item = (&Measurement, &Row)> {
        self.measurements
            .iter()
            .flat_map(|measurement| measurement.rows.iter().map(move |row| (measurement, row)))
    }

    /// The adapter and a flat list of rows with their medians, for scripts and as a
    /// [`Baseline`](crate::measure::Baseline).
    pub fn to_json(&self) -> String {
        let rows = self.rows().map(|(measurement, row)| {
            serde_json::json!({
                "workload": measurement.workload,
                "pipeline": row.pipeline,
                "batching": if row.batching.is_empty() { "none" } else { row.batching },
                "nodes": measurement.nodes,
                "draw_calls": row.draw_calls,
                "upload_bytes": row.upload_bytes,
                "cpu_ms": row.cpu.median(),
                "frame_ms": row.wall.median(),
            })
        });
        format!(
            "{:#}\n",
            serde_json::json!({ "adapter": self.adapter, "rows": rows.collect::<Vec<_>>() })
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = if self.is_software {
            ", a software driver: frame times are mostly its rasterising"
        } else {
            ""
        };
        writeln!(f, "Adapter: {}{note}", self.adapter)?;
        for measurement in &self.measurements {
            let frames = measurement.rows.first().map_or(0, |row| row.cpu.0.len());
            writeln!(
                f,
                "\n{}: {} nodes, medians of {frames} frames",
                measurement.workload, measurement.nodes
            )?;
            writeln!(
                f,
                "  {:<18}{:>11}{:>14}{:>10}{:>10}",
                "", "draw calls", "upload bytes", "CPU ms", "frame ms"
            )?;
            for row in &measurement.rows {
                let name = row.name();
                let cpu = row.cpu.median();
                let wall = row.wall.median();
                writeln!(
                    f,
                    "  {name:<18}{:>11}{:>14}{cpu:>10.3}{wall:>10.2}",
                    row.draw_calls, row.upload_bytes
                )?;
            }
            writeln!(f, "  {}", measurement.verdict())?;
        }
        Ok(())
    }
}
