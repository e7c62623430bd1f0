mod subject;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use twinpipe::measure::{Baseline, Comparison, Gate, Report};
use twinpipe::{Device, Error, Result, write_atomically};
use twinpipe_benches::Workload;

use super::{one_of, print};
use subject::Subject;

const MAX_NODES: i64 = 4_000_000;
/// The page's curves add a point at each of these fractions of a workload's size.
const CURVE_DIVISORS: [usize; 2] = [10, 100];
const CURVE_FRAMES: u32 = 6;

#[derive(clap::Args)]
pub struct Compare {
    /// Workloads by name, files, or demo:NAME; with none, the whole games and a few others.
    #[arg(value_name = "WORKLOAD|FILE|demo:NAME", long_help = list_workloads())]
    subjects: Vec<PathBuf>,
    /// Measures every workload.
    #[arg(long, conflicts_with = "subjects")]
    all: bool,
    /// The size of each workload, in place of its own.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=MAX_NODES))]
    nodes: Option<u32>,
    /// How many frames to measure; otherwise as many as fit in a second and a half, from 6 to 200.
    /// A demo gets 300, or 30 on a software driver.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Where to save the rows as JSON.
    #[arg(long, value_name = "F")]
    json: Option<PathBuf>,
    /// Where to save a page of charts and pictures.
    #[arg(long, value_name = "F")]
    html: Option<PathBuf>,
    /// Fails if any row has more draw calls than in this earlier --json file.
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// More counts that must not rise above the baseline's.
    #[arg(long, requires = "baseline", value_delimiter = ',', value_parser = one_of(&Gate::ALL, Gate::name))]
    gate: Vec<Gate>,
}

fn list_workloads() -> String {
    let line = |workload: &Workload| {
        let mark =
            if Workload::usual().any(|usual| usual.name == workload.name) { '*' } else { ' ' };
        format!("\n{mark} {:<12} {}: {}", workload.name, workload.size, workload.about)
    };
    format!(
        "Workloads by name, files, or demo:NAME. With none, those with a star are measured, most \
         of the large ones at a tenth of their size on a software driver.{}",
        Workload::ALL.iter().map(line).collect::<String>()
    )
}

fn measure(device: &Device, subjects: &[Subject], frames: Option<u32>) -> Result<Report> {
    const STEPS: u64 = 100;
    let bar = ProgressBar::new(subjects.len() as u64 * STEPS)
        .with_finish(indicatif::ProgressFinish::AndClear);
    bar.set_style(
        ProgressStyle::with_template("{msg:14} {wide_bar} {percent:>3}%")
            .expect("the template is valid"),
    );
    let done = std::cell::Cell::new(0);
    let progress =
        |fraction: f32| bar.set_position(done.get() * STEPS + (fraction * STEPS as f32) as u64);
    let mut comparison = Comparison::new(device).frames(frames).on_progress(progress);
    for subject in subjects {
        bar.set_message(subject.name());
        if bar.is_hidden() {
            eprintln!("[{}/{}] {}", done.get() + 1, subjects.len(), subject.name());
        }
        subject.measure(&mut comparison, device, frames, progress)?;
        done.set(done.get() + 1);
    }
    Ok(comparison.finish())
}

impl Compare {
    pub fn run(self) -> Result {
        let load = |path| Baseline::load(path)?.gate(self.gate.clone());
        let baseline = self.baseline.as_ref().map(load).transpose()?;
        let nodes = self.nodes.map(|nodes| nodes as usize);
        let given = self.subjects.iter().map(|given| Subject::new(given, nodes));
        let mut subjects = given.collect::<Result<Vec<_>>>()?;

        let device = Device::headless()?;
        if subjects.is_empty() {
            let workloads =
                if self.all { Workload::ALL.into() } else { Vec::from_iter(Workload::usual()) };
            subjects.extend(workloads.into_iter().map(|it| Subject::unnamed(it, &device, nodes)));
        }
        let report = measure(&device, &subjects, self.frames)?;
        let files = self.save(&report, &device, &subjects);
        // This comes last, so that the terminal ends with the summary.
        print(&report)?;
        files?;
        baseline.map_or(Ok(()), |baseline| check(&baseline, &report))
    }

    fn save(&self, report: &Report, device: &Device, subjects: &[Subject]) -> Result {
        if let Some(path) = &self.json {
            write_atomically(path, report.to_json())?;
        }
        let Some(path) = &self.html else { return Ok(()) };
        let smaller = |subject: &Subject| CURVE_DIVISORS.map(|divisor| subject.divided(divisor));
        let points: Vec<Subject> = subjects.iter().flat_map(smaller).flatten().collect();
        let mut page = measure(device, &points, Some(self.frames.unwrap_or(CURVE_FRAMES)))?;
        page.measurements.splice(..0, report.measurements.clone());
        write_atomically(path, page.to_html()?)?;
        eprintln!("wrote {}", path.display());
        Ok(())
    }
}

fn check(baseline: &Baseline, report: &Report) -> Result {
    let nouns: Vec<_> = baseline.gates().iter().map(|gate| gate.noun()).collect();
    let nouns = nouns.join(" or ");
    let rises: String =
        baseline.rises_in(report)?.iter().map(|rise| format!("\n  {rise}")).collect();
    match rises.is_empty() {
        true => print(format!("\nNo row has more {nouns} than the baseline.\n")),
        false => Err(Error::Game(format!("{nouns} rose above the baseline:{rises}").into())),
    }
}
