use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use twinpipe::measure::{Baseline, Comparison, Contender, Playback, Report};
use twinpipe::{Device, Error, Mode, Result, Scene, write_atomically};
use twinpipe_benches::Workload;

use super::{open, print};

const MAX_NODES: i64 = 4_000_000;
/// The page's curves add a point at each of these fractions of a workload's size.
const CURVE_DIVISORS: [usize; 2] = [10, 100];
const CURVE_FRAMES: u32 = 8;

#[derive(clap::Args)]
pub struct Compare {
    /// Workloads by name, or files; all workloads if there are none.
    #[arg(value_name = "WORKLOAD|FILE", long_help = list_workloads())]
    subjects: Vec<PathBuf>,
    /// The size of each workload, in place of its own.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=MAX_NODES))]
    nodes: Option<u32>,
    /// How many frames to measure; otherwise as many as fit in a second and a half, from 6 to 200.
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
}

fn list_workloads() -> String {
    let line = |workload: &Workload| {
        format!("\n  {:<12} {}: {}", workload.name, workload.size, workload.about)
    };
    format!(
        "Workloads by name, or files; all workloads if there are none, most of the large ones \
         at a tenth of their size on a software driver.{}",
        Workload::ALL.iter().map(line).collect::<String>()
    )
}

enum Subject {
    Workload(Workload, usize),
    File(PathBuf),
}

impl Subject {
    /// A file is loaded here too, so that a broken one is refused before anything is measured.
    fn new(given: &Path, nodes: Option<u32>) -> Result<Self> {
        match Workload::named(&given.to_string_lossy()) {
            Ok(workload) => {
                Ok(Self::Workload(workload, nodes.map_or(workload.size, |nodes| nodes as usize)))
            }
            Err(unknown) if !given.exists() && given.extension().is_none() => Err(unknown),
            Err(_) => open(given).map(|_| Self::File(given.into())),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Workload(workload, _) => workload.name.into(),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// Its count of nodes, and its contenders.
    fn stage(&self, device: &Device) -> Result<(usize, Vec<Box<dyn Contender>>)> {
        match self {
            Self::Workload(workload, size) => Ok((*size, workload.contenders(device, *size)?)),
            Self::File(path) => {
                let (scene, _) = open(path)?;
                let update = |scene: &mut Scene| {
                    scene.advance(1.0 / 60.0);
                    Ok(())
                };
                let playback =
                    |mode| Box::new(Playback::new(device, mode, scene.clone(), update)) as _;
                Ok((scene.node_count(), Mode::all().map(playback).collect()))
            }
        }
    }
}

/// A software driver gets the large ones at a tenth of their size, so that the run stays well within
/// a minute. Games and those with a floor are kept whole, because a small frame hides the gaps.
fn every_workload(device: &Device, nodes: Option<u32>) -> Vec<Subject> {
    let subject = |workload: &Workload| {
        let is_whole = workload.is_game || workload.has_floor();
        let is_cut = device.is_software() && workload.size >= 100_000 && !is_whole;
        let own = if is_cut { workload.size / 10 } else { workload.size };
        Subject::Workload(*workload, nodes.map_or(own, |nodes| nodes as usize))
    };
    Workload::ALL.iter().map(subject).collect()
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
        let (nodes, contenders) = subject.stage(device)?;
        comparison.add_contenders(&subject.name(), nodes, contenders)?;
        done.set(done.get() + 1);
    }
    Ok(comparison.finish())
}

impl Compare {
    pub fn run(self) -> Result {
        let baseline = self.baseline.as_ref().map(Baseline::load).transpose()?;
        let given = self.subjects.iter().map(|given| Subject::new(given, self.nodes));
        let given = given.collect::<Result<Vec<_>>>()?;

        let device = Device::headless()?;
        let subjects = if given.is_empty() { every_workload(&device, self.nodes) } else { given };
        let report = measure(&device, &subjects, self.frames)?;
        print(&report)?;
        if let Some(path) = &self.json {
            write_atomically(path, report.to_json().as_bytes())?;
        }
        if let Some(path) = &self.html {
            let mut page =
                measure(&device, &smaller(&subjects), Some(self.frames.unwrap_or(CURVE_FRAMES)))?;
            page.measurements.splice(..0, report.measurements.clone());
            write_atomically(path, page.to_html()?.as_bytes())?;
            eprintln!("wrote {}", path.display());
        }
        let Some(baseline) = baseline else { return Ok(()) };
        let rises = baseline.rises_in(&report)?;
        let lines: String = rises
            .iter()
            .map(|rise| format!("\n  {}: {} → {}", rise.row, rise.before, rise.now))
            .collect();
        match rises.len() {
            0 => print("\nNo row has more draw calls than the baseline.\n"),
            _ => Err(Error::Game(format!("draw calls rose above the baseline:{lines}").into())),
        }
    }
}

/// The other points of the workloads' curves.
fn smaller(subjects: &[Subject]) -> Vec<Subject> {
    let points = subjects.iter().flat_map(|subject| {
        CURVE_DIVISORS.map(|divisor| match subject {
            Subject::Workload(workload, size) if *size >= divisor => {
                Some(Subject::Workload(*workload, size / divisor))
            }
            _ => None,
        })
    });
    points.flatten().collect()
}
