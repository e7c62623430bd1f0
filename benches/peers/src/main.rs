//! Measures twinpipe, the floor, Bevy and macroquad in alternation, and judges the speed targets.

mod peers;
mod run;
mod tables;
mod targets;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use twinpipe::Device;
use twinpipe_benches::Workload;

use run::{Figure, Run};

/// The most that `--nodes` takes: each sprite needs a depth of its own, as an `f32`.
const MAX_NODES: u64 = 10_000_000;

#[derive(Parser)]
#[command(about)]
struct Options {
    /// The workloads to run [default: all]
    #[arg(value_name = "WORKLOAD", value_parser = Workload::named)]
    workloads: Vec<Workload>,
    /// How many frames to measure [default: 50, or 200 where a target is on a percentile]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// The size of each workload [default: its own]
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(10..=MAX_NODES))]
    nodes: Option<usize>,
    /// Stop a peer that takes longer than this to start, or to draw one frame
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u32,
    /// Be the process of one peer.
    #[cfg(feature = "peers")]
    #[arg(long, hide = true, requires_all = ["workloads", "nodes"])]
    serve: Option<peers::Peer>,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    #[cfg(feature = "peers")]
    if let (Some(peer), Some(nodes)) = (options.serve, options.nodes) {
        return peer.serve(options.workloads[0].name, nodes).map(|()| ExitCode::SUCCESS);
    }
    let workloads = if options.workloads.is_empty() { Workload::ALL } else { &options.workloads };
    let device = Device::headless()?;
    let timeout = Duration::from_secs(options.timeout.into());
    let mut runs = Vec::new();
    for &workload in workloads {
        let nodes = options.nodes.unwrap_or(workload.size);
        let frames = options.frames.unwrap_or_else(|| default_frames(workload));
        eprintln!("Measuring {} at a size of {nodes}", workload.name);
        runs.push(Run::measure(&device, workload, nodes, frames, timeout)?);
    }
    let driver = if device.is_software() { ", a software driver" } else { "" };
    println!("Adapter: {}{driver}. Times are medians.\n", device.adapter_name());
    for table in [tables::times, tables::costs, tables::targets, tables::notes] {
        println!("{}", table(&runs));
    }
    Ok(if runs.iter().all(Run::pictures_agree) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn default_frames(workload: Workload) -> u32 {
    let targets = targets::of(workload.name);
    if targets.iter().any(|target| target.figure == Figure::Spread) { 200 } else { 50 }
}
