//! Every workload, drawn every way and by the floor.
//!
//! Each workload has a group for each clock, so that criterion's plots compare the modes. A table
//! of draw calls comes last.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use twinpipe::measure::{Contender, FrameCost, WARM_UP_FRAMES};
use twinpipe::{Device, Mode};
use twinpipe_benches::Workload;

type Clock = fn(FrameCost) -> Duration;

const CLOCKS: [(&str, Clock); 2] = [("cpu", |cost| cost.cpu), ("frame", |cost| cost.wall)];

/// One way of drawing a workload, with no mode for the floor. It is built only if the filter leaves
/// one of its benchmarks in.
struct Entry {
    mode: Option<Mode>,
    /// With its draw calls.
    built: Option<(Box<dyn Contender>, u32)>,
}

fn name(mode: Option<Mode>) -> String {
    mode.map_or("floor".into(), |mode| mode.names().join("-"))
}

fn modes() -> impl Iterator<Item = Option<Mode>> {
    Mode::all().map(Some).chain([None])
}

fn build(device: &Device, workload: &Workload, mode: Option<Mode>) -> (Box<dyn Contender>, u32) {
    let mut contender: Box<dyn Contender> = match mode {
        Some(mode) => Box::new(workload.playback(device, mode, workload.size).unwrap()),
        None => Box::new(workload.floor(device, workload.size).unwrap().unwrap()),
    };
    let warm = (0..WARM_UP_FRAMES).map(|_| contender.frame().unwrap()).last().unwrap();
    (contender, warm.draw_calls)
}

/// Returns the draw calls of each of the [`modes`] that ran.
fn bench(criterion: &mut Criterion, device: &Device, workload: &Workload) -> Vec<Option<u32>> {
    let mut entries: Vec<Entry> = modes().map(|mode| Entry { mode, built: None }).collect();
    for (label, clock) in CLOCKS {
        let mut group = criterion.benchmark_group(format!("{}-{label}", workload.name));
        group.sampling_mode(SamplingMode::Flat);
        for entry in entries.iter_mut().filter(|entry| entry.mode.is_some() || workload.has_floor())
        {
            group.bench_function(name(entry.mode), |bencher| {
                let (contender, _) =
                    entry.built.get_or_insert_with(|| build(device, workload, entry.mode));
                let mut frame = || clock(contender.frame().unwrap());
                bencher.iter_custom(|frames| (0..frames).map(|_| frame()).sum());
            });
        }
        group.finish();
    }
    entries.iter().map(|entry| entry.built.as_ref().map(|(_, draws)| *draws)).collect()
}

fn line(heading: &str, cells: impl Iterator<Item = String>) -> String {
    let cells: String = cells.map(|cell| format!("{cell:>15}")).collect();
    format!("{heading:<12}{}\n", cells.trim_end())
}

fn main() -> twinpipe::Result {
    let second = Duration::from_secs(1);
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(second / 5)
        .measurement_time(second)
        .configure_from_args();
    let device = Device::headless()?;
    println!("adapter: {}", device.adapter_name());
    let mut table = String::new();
    for workload in Workload::ALL {
        let draws = bench(&mut criterion, &device, workload);
        if draws.iter().any(Option::is_some) {
            let cell = |draws: &Option<u32>| draws.map_or(String::new(), |draws| draws.to_string());
            table += &line(workload.name, draws.iter().map(cell));
        }
    }
    criterion.final_summary();
    if !table.is_empty() {
        print!("\n{}{table}", line("draw calls", modes().map(name)));
    }
    Ok(())
}
