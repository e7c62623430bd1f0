//! Every workload, drawn every way and by the floor: CPU time, then frame time.
//!
//! Each benchmark prints its draw calls and uploaded bytes before it is timed.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use twinpipe::measure::{Contender, FrameCost};
use twinpipe::{Device, Mode};
use twinpipe_benches::Workload;

type Clock = fn(FrameCost) -> Duration;

const CLOCKS: [(&str, Clock); 2] = [("cpu", |cost| cost.cpu), ("frame", |cost| cost.wall)];

/// Builds a contender only if the filter leaves one of its benchmarks in.
fn bench(
    criterion: &mut Criterion,
    workload: &str,
    name: &str,
    build: impl Fn() -> Box<dyn Contender>,
) {
    let mut group = criterion.benchmark_group(format!("{workload}/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    let mut built = None;
    for (label, clock) in CLOCKS {
        group.bench_function(label, |bencher| {
            let contender = built.get_or_insert_with(|| {
                let mut contender = build();
                let FrameCost { draw_calls, upload_bytes, .. } =
                    (0..3).map(|_| contender.frame().unwrap()).last().unwrap();
                println!(
                    "\n{workload}/{name}: {draw_calls} draw calls, {upload_bytes} bytes uploaded"
                );
                contender
            });
            bencher
                .iter_custom(|frames| (0..frames).map(|_| clock(contender.frame().unwrap())).sum());
        });
    }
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
    for workload in Workload::ALL {
        for mode in Mode::all() {
            let name = mode.to_string().replace(' ', "-");
            bench(&mut criterion, workload.name, &name, || {
                Box::new(workload.playback(&device, mode, workload.size).unwrap())
            });
        }
        if workload.has_floor() {
            bench(&mut criterion, workload.name, "floor", || {
                Box::new(workload.floor(&device, workload.size).unwrap().unwrap())
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
