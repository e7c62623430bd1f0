//! What the command measures: a workload, a file or a demo.

use std::path::{Path, PathBuf};

use twinpipe::measure::{Comparison, Report, WARM_UP_FRAMES};
use twinpipe::{Device, GameLoop, Key, Result, Scene};
use twinpipe_benches::Workload;

use super::super::open;
use crate::demos::{Entry, Update};

/// How many frames of a demo are measured unless a count is given: on a GPU, and in software.
const DEMO_FRAMES: [u32; 2] = [300, 30];
/// The script of a demo, in frames.
const ENTER_EVERY: u64 = 30;
const WALKS_FROM: u64 = 90;
const LEAD_IN: u64 = 120;

pub enum Subject {
    Workload(Workload, usize),
    File(PathBuf),
    Demo(Entry),
}

impl Subject {
    /// A file is loaded here too, so that a broken one is refused before anything is measured.
    pub fn new(given: &Path, nodes: Option<usize>) -> Result<Self> {
        let name = given.to_string_lossy();
        if let Some(demo) = name.strip_prefix("demo:") {
            return Entry::named(demo).map(Self::Demo);
        }
        match Workload::named(&name) {
            Ok(workload) => Ok(Self::Workload(workload, nodes.unwrap_or(workload.size))),
            Err(unknown) if !given.exists() && given.extension().is_none() => Err(unknown),
            Err(_) => open(given).map(|_| Self::File(given.into())),
        }
    }

    /// A workload that was not asked for by name. A software driver gets the large ones at a tenth of
    /// their size. Games and those with a floor are kept whole, because a small frame hides the gaps.
    pub fn unnamed(workload: Workload, device: &Device, nodes: Option<usize>) -> Self {
        let is_whole = workload.is_game || workload.has_floor();
        let is_cut = device.is_software() && workload.size >= 100_000 && !is_whole;
        let own = if is_cut { workload.size / 10 } else { workload.size };
        Self::Workload(workload, nodes.unwrap_or(own))
    }

    /// The same workload at a fraction of its size.
    pub fn divided(&self, divisor: usize) -> Option<Self> {
        let Self::Workload(workload, size) = *self else { return None };
        (size >= divisor).then(|| Self::Workload(workload, size / divisor))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Workload(workload, _) => workload.name.into(),
            Self::File(path) => path.display().to_string(),
            Self::Demo(demo) => format!("demo:{}", demo.name),
        }
    }

    pub fn measure(
        &self,
        comparison: &mut Comparison,
        device: &Device,
        frames: Option<u32>,
        progress: impl Fn(f32),
    ) -> Result {
        let name = self.name();
        match self {
            Self::Workload(workload, size) => {
                comparison.add_contenders(&name, *size, workload.contenders(device, *size)?)?;
            }
            Self::File(path) => {
                let advance = |scene: &mut Scene| {
                    scene.advance(1.0 / 60.0);
                    Ok(())
                };
                comparison.add(&name, &open(path)?.0, advance)?;
            }
            Self::Demo(demo) => {
                let frames = frames.unwrap_or(DEMO_FRAMES[usize::from(device.is_software())]);
                let mut report = play(demo, device, frames, progress)?;
                report.measurements[0].workload = name;
                comparison.add_report(report);
            }
        }
        Ok(())
    }
}

/// Walks to the right, and gets past any title or menu with Enter.
fn play(demo: &Entry, device: &Device, frames: u32, progress: impl Fn(f32)) -> Result<Report> {
    let (game, update) = (demo.build)()?;
    let mut game = game.start(update)?;
    let step = |game: &mut GameLoop<Update>| {
        match game.cx.frame {
            WALKS_FROM => game.press(Key::Right),
            frame if frame % ENTER_EVERY == ENTER_EVERY - 1 => game.tap(Key::Enter),
            _ => game,
        }
        .step()
    };
    game.set_device(device);
    (0..LEAD_IN).try_for_each(|_| step(&mut game))?;
    let steps = WARM_UP_FRAMES + frames;
    game.compare(|game| {
        (1..=steps).try_for_each(|done| step(game).map(|()| progress(done as f32 / steps as f32)))
    })
}
