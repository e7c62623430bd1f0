//! The results of a comparison, as values, as a table and as JSON.

use std::fmt;

use serde_json::{Map, Value, json};

use super::{Figure, Measurement, Row, Samples, Summary};
use crate::Device;

/// All that a [`Comparison`](crate::measure::Comparison) measured. It prints as a table for each
/// workload, and then its summary.
#[derive(Clone, Debug)]
pub struct Report {
    /// The adapter's name and backend.
    pub adapter: String,
    /// Whether the CPU did the rasterising.
    pub is_software: bool,
    /// In the order that they were made.
    pub measurements: Vec<Measurement>,
}

impl Report {
    pub(crate) fn new(device: &Device) -> Self {
        let (adapter, is_software) = (device.adapter_name(), device.is_software());
        Self { adapter, is_software, measurements: Vec::new() }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (&Measurement, &Row)> {
        self.measurements
            .iter()
            .flat_map(|measurement| measurement.rows.iter().map(move |row| (measurement, row)))
    }

    /// For each name in turn, its measurements from the fewest nodes to the most.
    pub(super) fn workloads(&self) -> Vec<Vec<&Measurement>> {
        let mut workloads: Vec<Vec<&Measurement>> = Vec::new();
        for measurement in &self.measurements {
            match workloads.iter_mut().find(|sizes| sizes[0].workload == measurement.workload) {
                Some(sizes) => sizes.push(measurement),
                None => workloads.push(vec![measurement]),
            }
        }
        workloads.iter_mut().for_each(|sizes| sizes.sort_by_key(|size| size.nodes));
        workloads
    }

    /// For each name in turn, its measurement with the most nodes.
    pub(super) fn largest(&self) -> Vec<&Measurement> {
        self.workloads().into_iter().filter_map(|mut sizes| sizes.pop()).collect()
    }

    /// Which pipeline to pick, and why. Of measurements that share a name, the largest counts.
    pub fn summary(&self) -> Summary {
        Summary::of(self)
    }

    /// The adapter and a flat list of rows, for scripts and as a
    /// [`Baseline`](crate::measure::Baseline).
    pub fn to_json(&self) -> String {
        let rows: Vec<_> =
            self.rows().map(|(measurement, row)| row_json(measurement, row)).collect();
        format!("{:#}\n", json!({ "adapter": self.adapter, "rows": rows }))
    }
}

fn row_json(measurement: &Measurement, row: &Row) -> Value {
    let median = |samples: &Samples| (!samples.0.is_empty()).then(|| samples.median());
    let phases: Map<_, _> =
        row.phases.iter().map(|&(name, time)| (name.into(), time.into())).collect();
    json!({
        "workload": measurement.workload,
        "pipeline": row.pipeline,
        "batching": if row.batching.is_empty() { "none" } else { row.batching },
        "nodes": measurement.nodes,
        "draw_calls": row.draw_calls,
        "upload_bytes": row.upload_bytes,
        "cpu_ms": row.cpu.median(),
        "frame_ms": row.wall.median(),
        "cpu_ms_p99": row.cpu.quantile(0.99),
        "cpu_ms_worst": row.cpu.worst(),
        "gpu_ms": median(&row.gpu),
        "passes": row.passes,
        "gpu_bytes": row.gpu_bytes,
        "frames": row.cpu.0.len(),
        "phases_ms": phases,
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = if self.is_software {
            ", a software driver: GPU and frame times are mostly its rasterising"
        } else {
            ""
        };
        writeln!(f, "Adapter: {}{note}", self.adapter)?;
        for measurement in &self.measurements {
            writeln!(f, "\n{}: {}", measurement.workload, measurement.extent())?;
            write_table(&measurement.rows, f)?;
            writeln!(f, "  {}", measurement.verdict())?;
        }
        write!(f, "\n{}", self.summary())
    }
}

fn write_table(rows: &[Row], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let name_width = rows.iter().map(|row| row.name().chars().count()).max().unwrap_or(0);
    let mut line = |name: &str, cell: &dyn Fn(Figure) -> String| {
        write!(f, "  {name:name_width$}")?;
        for figure in Figure::ALL {
            write!(f, "  {:>1$}", cell(figure), figure.name.len().max(8))?;
        }
        writeln!(f)
    };
    line("", &|figure| figure.name.into())?;
    rows.iter().try_for_each(|row| line(&row.name(), &|figure| (figure.text)(row)))
}
