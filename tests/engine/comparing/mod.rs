//! Comparisons, their verdicts and their page. No test here depends on how long anything takes.

mod games;
mod page;
mod scenes;
mod verdicts;

use std::time::Duration;

use twinpipe::Phase;
use twinpipe::measure::{Comparison, Contender, FrameCost, Pending, Portrait, Row};
use twinpipe::prelude::*;

use crate::support::*;

/// Reports the microseconds, the counts and the picture that it is given.
#[derive(Clone)]
struct Scripted {
    names: [&'static str; 2],
    times: std::iter::Cycle<std::vec::IntoIter<u64>>,
    /// Where it spends all its time.
    phase: Phase,
    counts: FrameCost,
    portrait: Portrait,
}

fn scripted(pipeline: &'static str, times: &[u64]) -> Scripted {
    Scripted {
        names: [pipeline, "tuned"],
        times: Vec::from(times).into_iter().cycle(),
        phase: Phase::Traverse,
        counts: FrameCost::default(),
        portrait: Image::from_fn(40, 20, |_, _| RED).unwrap().into(),
    }
}

impl Contender for Scripted {
    fn names(&self) -> [&'static str; 2] {
        self.names
    }

    fn frame(&mut self) -> Result<FrameCost> {
        let cpu = Duration::from_micros(self.times.next().unwrap());
        let mut cost = FrameCost { cpu, ..self.counts };
        cost.phases[self.phase as usize] = cpu;
        Ok(cost)
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        Box::pin(async { Ok(self.portrait.clone()) })
    }
}

fn report<const N: usize>(
    frames: u32,
    workloads: impl IntoIterator<Item = (impl AsRef<str>, [Scripted; N])>,
) -> Report {
    let mut comparison = Comparison::new(&device()).frames(frames);
    for (name, contenders) in workloads {
        let contenders = contenders.map(|contender| Box::new(contender) as _).into();
        comparison.add_contenders(name.as_ref(), 1, contenders).unwrap();
    }
    comparison.finish()
}
