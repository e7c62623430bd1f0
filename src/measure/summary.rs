//! Which pipeline to pick, in sentences that are drawn from what was measured.

use std::fmt;

use super::matchup::{Matchup, Win, cpu_ratio, in_prose};
use super::{Measurement, Report, Row};
use crate::{Batching, units};

/// With fewer frames than this, no gap passes a sign test.
const FRAMES_FOR_A_WIN: usize = 6;
/// With fewer frames than this, a 99th percentile is one frame's luck.
const FRAMES_FOR_A_TAIL: usize = 100;
/// A tail is told of when it is this many times the median.
const LONG_TAIL: f64 = 3.0;
/// A narrower win than this is no reason to go against the other workloads.
const CLEAR_WIN: f64 = 1.25;
/// How many workloads a sentence names.
const NAMED: usize = 3;

/// What a [`Report`] comes to. It prints as a line for each sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The choice, in a few words.
    pub headline: String,
    /// Why: with tuned batching, with classic, and then what else to know.
    pub reasons: Vec<String>,
}

impl Summary {
    pub(super) fn of(report: &Report) -> Self {
        let largest = report.largest();
        let [tuned, classic] = [Batching::Tuned, Batching::Classic].map(|batching| {
            Standings(largest.iter().filter_map(|it| Matchup::of(it, batching)).collect())
        });
        let reasons = [
            tuned.sentence(),
            classic.sentence(),
            tuned_against_classic(&largest),
            classic_on_the_gpu(&largest, report.is_software),
            long_tail(&largest),
            gpu_limit(&largest).filter(|_| !report.is_software),
        ];
        let mut summary =
            Self { headline: tuned.headline(), reasons: reasons.into_iter().flatten().collect() };
        let faulty = report.measurements.iter().filter(|measurement| !measurement.pictures_agree());
        let mut faulty: Vec<&str> = faulty.map(|measurement| &*measurement.workload).collect();
        faulty.dedup();
        if !faulty.is_empty() {
            summary.headline =
                format!("The pictures differ on {}: settle that first.", list(&faulty, "and"));
        }
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline)?;
        self.reasons.iter().try_for_each(|reason| writeln!(f, "{reason}"))
    }
}

/// Every workload's matchup with one batching.
struct Standings<'a>(Vec<Matchup<'a>>);

impl<'a> Standings<'a> {
    /// Each pipeline's wins, the widest first. The pipeline with more comes first or, with as many,
    /// the one whose wins are wider.
    fn wins(&self) -> [Vec<Win<'a>>; 2] {
        let mut wins: Vec<Win> = self.0.iter().filter_map(|matchup| matchup.win()).collect();
        wins.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
        let (flow, queue): (Vec<_>, _) =
            wins.into_iter().partition(|win| win.winner.pipeline == "flow");
        let score =
            |wins: &[Win]| (wins.len(), wins.iter().map(|win| win.ratio().ln()).sum::<f64>());
        if score(&flow) >= score(&queue) { [flow, queue] } else { [queue, flow] }
    }

    fn headline(&self) -> String {
        let [leaders, mut others] = self.wins();
        others.retain(|win| win.ratio() >= CLEAR_WIN);
        let pick = |win: &Win| format!("Pick {}", in_prose(win.winner.pipeline));
        match (leaders.first(), others.first()) {
            _ if self.0.is_empty() => "Flow and the queue were not both measured.".into(),
            (None, _) if self.0.iter().any(|it| it.flow.cpu.0.len() < FRAMES_FOR_A_WIN) => {
                format!("It takes {FRAMES_FOR_A_WIN} frames to pick a pipeline.")
            }
            (None, _) => "Pick either pipeline.".into(),
            (Some(win), None) => format!("{}.", pick(win)),
            (Some(win), Some(_)) => {
                let names: Vec<_> = others.iter().map(|win| win.workload).collect();
                format!("{}, unless your game is like {}.", pick(win), list(&names, "or"))
            }
        }
    }

    fn sentence(&self) -> Option<String> {
        let first = self.0.first()?;
        if self.0.len() == 1 {
            return Some(first.sentence());
        }
        let total = self.0.len();
        let [leaders, others] = self.wins();
        let record = |wins: &[Win]| {
            let widest = wins.first()?;
            Some(format!(
                "{} takes less CPU time on {} of {total} workloads{} {} ({}){}",
                in_prose(widest.winner.pipeline),
                wins.len(),
                if wins.len() == 1 { ":" } else { ", most of all on" },
                widest.workload,
                units::ratio(widest.ratio()),
                widest.reason()
            ))
        };
        let records: Vec<String> = record(&leaders).into_iter().chain(record(&others)).collect();
        let outcome = match &records[..] {
            [] => format!("there is no difference beyond noise on any of {total} workloads"),
            [only] => only.clone(),
            [first, second, ..] => {
                format!("{first}. {}{}", second[..1].to_uppercase(), &second[1..])
            }
        };
        Some(format!("With {} batching, {outcome}.", first.flow.batching))
    }
}

/// The row of a batching with the least CPU time.
fn better(measurement: &Measurement, batching: Batching) -> Option<&Row> {
    let rows = measurement.rows.iter().filter(|row| row.batching == batching.name());
    rows.min_by(|a, b| a.cpu.median().total_cmp(&b.cpu.median()))
}

fn tuned_against_classic(measurements: &[&Measurement]) -> Option<String> {
    let ratio = |it: &&Measurement| {
        Some(cpu_ratio(better(it, Batching::Classic)?, better(it, Batching::Tuned)?))
    };
    let ratios: Vec<f64> = measurements.iter().filter_map(ratio).collect();
    let [least, most] = [f64::min, f64::max].map(|end| ratios.iter().copied().reduce(end));
    let [least, most] = [least?, most?].map(units::ratio);
    let range = if least == most { least } else { format!("{least} to {most}") };
    Some(format!("Classic batching takes {range} the CPU time of tuned, which is the default."))
}

/// The widest lead that classic has in GPU time. Tuned moves work into its shaders.
fn classic_on_the_gpu(measurements: &[&Measurement], is_software: bool) -> Option<String> {
    let lead = |it: &&Measurement| {
        let [tuned, classic] = [better(it, Batching::Tuned)?, better(it, Batching::Classic)?];
        let is_felt = classic.gpu.beats(&tuned.gpu) && tuned.gpu.median() > classic.cpu.median();
        is_felt.then(|| (it.workload.clone(), tuned.gpu.median() / classic.gpu.median()))
    };
    let (workload, ratio) =
        measurements.iter().filter_map(lead).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let ratio = units::ratio(ratio);
    let cause =
        if is_software { ": this is a software driver, on which its shaders are slow" } else { "" };
    Some(format!("On {workload}, tuned takes {ratio} the GPU time of classic{cause}."))
}

/// The longest tail of any workload's better tuned row.
fn long_tail(measurements: &[&Measurement]) -> Option<String> {
    let tail = |row: &Row| row.cpu.quantile(0.99) / row.cpu.median();
    let (workload, row) = (measurements.iter())
        .filter(|measurement| measurement.frames() >= FRAMES_FOR_A_TAIL)
        .filter_map(|it| Some((&it.workload, better(it, Batching::Tuned)?)))
        .filter(|(_, row)| (LONG_TAIL..f64::INFINITY).contains(&tail(row)))
        .max_by(|(_, a), (_, b)| tail(a).total_cmp(&tail(b)))?;
    Some(format!(
        "Frames are uneven on {workload}: with {}, one in a hundred takes {} or more, {} the median.",
        row.name(),
        units::milliseconds(row.cpu.quantile(0.99)),
        units::ratio(tail(row))
    ))
}

fn gpu_limit(measurements: &[&Measurement]) -> Option<String> {
    let is_limited = |measurement: &Measurement| {
        better(measurement, Batching::Tuned).is_some_and(|row| row.gpu.median() > row.cpu.median())
    };
    let limited = measurements.iter().filter(|measurement| is_limited(measurement));
    let names: Vec<&str> = limited.map(|measurement| &*measurement.workload).collect();
    (!names.is_empty()).then(|| {
        format!(
            "On {}, the GPU takes longer than the CPU, and so sets the frame rate.",
            list(&names, "and")
        )
    })
}

/// The first few names, as in a sentence.
fn list(names: &[&str], joint: &str) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).into(),
        [first @ .., last] if names.len() <= NAMED => {
            format!("{} {joint} {last}", first.join(", "))
        }
        _ => format!("{} {joint} {} more", names[..NAMED].join(", "), names.len() - NAMED),
    }
}
