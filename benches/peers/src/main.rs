//! Measures twinpipe, the floor, Bevy and macroquad in alternation, and judges the speed targets.

mod heat;
mod peers;
mod tables;
mod targets;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use twinpipe::Device;
use twinpipe_benches::Workload;

use heat::Heat;
use peers::Peer;

/// The most that `--nodes` takes: each sprite needs a depth of its own, as an `f32`.
const MAX_NODES: u64 = 10_000_000;

#[derive(Parser)]
#[command(about)]
struct Options {
    /// The workloads to run [default: all that have a target of their own]
    #[arg(value_name = "WORKLOAD", value_parser = Workload::named)]
    workloads: Vec<Workload>,
    /// How many frames to measure
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// How many nodes each workload has [default: its own count]
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(10..=MAX_NODES))]
    nodes: Option<usize>,
    /// Stop a peer that takes longer than this to start, or to draw one frame
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u32,
    /// Be the process of one peer.
    #[arg(long, hide = true, requires_all = ["workloads", "nodes"])]
    serve: Option<Peer>,
}

fn main() -> Result<ExitCode> {
    let Options { mut workloads, frames, nodes, timeout, serve } = Options::parse();
    if let (Some(peer), Some(nodes)) = (serve, nodes) {
        return peer.serve(workloads[0].name, nodes).map(|()| ExitCode::SUCCESS);
    }
    if workloads.is_empty() {
        workloads.extend(Workload::ALL.iter().filter(|each| targets::exist_for(each.name)));
    }
    let (device, timeout) = (Device::headless()?, Duration::from_secs(timeout.into()));
    let mut heats = Vec::new();
    for workload in workloads {
        let nodes = nodes.unwrap_or(workload.size);
        eprintln!("Measuring {} with {nodes} nodes", workload.name);
        heats.push(Heat::run(&device, workload, nodes, frames, timeout)?);
    }
    let driver = if device.is_software() { ", a software driver" } else { "" };
    println!("Adapter: {}{driver}. Medians of {frames} frames.\n", device.adapter_name());
    println!("{}\n{}\n{}", tables::times(&heats), tables::targets(&heats), tables::notes(&heats));
    Ok(if heats.iter().all(Heat::pictures_agree) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
