//! Compares the pipelines in the visitor's browser.

use gloo_events::EventListener;
use twinpipe::measure::{Comparison, Measurement};
use twinpipe::{Device, Result, wgpu};
use twinpipe_benches::Workload;
use twinpipe_web::query;

use super::element::{Element, add, by_id};

/// The whole games, and what else tells the pipelines apart and fits in a phone's memory.
const WORKLOADS: &str = "horde,rigs,materials,inventory,bunnies,tree,churn,ysort";
/// A browser's software driver takes seconds for one frame at the full size.
const SOFTWARE_DIVISOR: usize = 20;

/// Has the button run it.
pub fn offer() {
    let start = |_: &_| {
        twinpipe_web::spawn(async {
            let button = by_id("compare");
            _ = button.set_attribute("disabled", "");
            let results = by_id("results");
            results.set_text_content(None);
            if let Err(error) = compare(&results).await {
                add(&results, "p", &error.to_string()).set_class_name("error");
            }
            _ = button.remove_attribute("disabled");
        });
    };
    EventListener::new(&by_id("compare"), "click", start).forget();
}

/// `?workloads=a,b` and `?nodes=N` are as the command's arguments.
async fn compare(results: &Element) -> Result {
    let names = query("workloads").unwrap_or(WORKLOADS.into());
    let workloads = names.split(',').map(Workload::named).collect::<Result<Vec<_>>>()?;
    let nodes = query("nodes").map(|given| parse_nodes(&given)).transpose()?;
    let device = Device::request().await?;
    add(results, "p", &format!("On {}: {}.", backend_name(&device), device.adapter_name()));
    let divisor = if device.is_software() { SOFTWARE_DIVISOR } else { 1 };
    if divisor > 1 && nodes.is_none() {
        add(results, "p", &format!("It draws in software, so sizes are divided by {divisor}."));
    }

    let bar = by_id("compare-progress");
    let done = std::cell::Cell::new(0.0);
    let progress = |part: f32| {
        let fraction = (done.get() + part) / workloads.len() as f32;
        _ = bar.set_attribute("value", &fraction.to_string());
    };
    progress(0.0);
    for workload in &workloads {
        // One at a time, so that no workload's pictures are kept.
        let mut comparison = Comparison::new(&device).on_progress(progress);
        let size = nodes.unwrap_or(workload.size.div_ceil(divisor));
        let contenders = workload.contenders(&device, size)?;
        let measured = comparison.add_contenders_async(workload.name, size, contenders).await?;
        add_table(results, workload, measured);
        done.update(|done| done + 1.0);
    }
    device.wgpu().destroy();
    Ok(())
}

fn parse_nodes(given: &str) -> Result<usize> {
    const MOST: usize = 1_000_000;
    let nodes = given.parse().ok().filter(|nodes| (1..=MOST).contains(nodes));
    Ok(nodes.ok_or_else(|| format!("`{given}` is not a number of nodes from 1 to {MOST}"))?)
}

fn add_table(results: &Element, workload: &Workload, measured: &Measurement) {
    let section = add(results, "section", "");
    add(&section, "h3", workload.name);
    add(&section, "p", &format!("{} {}", measured.nodes, workload.about));
    let table = add(&section, "table", "");
    let heading = add(&table, "tr", "");
    for name in ["", "draws", "upload kB", "CPU ms", "frame ms"] {
        add(&heading, "th", name);
    }
    let winners: Vec<_> = measured.winners().iter().map(|row| row.name()).collect();
    for row in &measured.rows {
        let line = add(&table, "tr", "");
        if winners.contains(&row.name()) {
            line.set_class_name("winner");
        }
        add(&line, "th", &row.name());
        add(&line, "td", &row.draw_calls.to_string());
        add(&line, "td", &format!("{:.1}", row.upload_bytes as f64 / 1000.0));
        for milliseconds in [row.cpu.median(), row.wall.median()] {
            // A page's clock may tick only each 0.1 ms, or each 1.
            let is_shown = milliseconds > 0.0;
            add(
                &line,
                "td",
                &if is_shown { format!("{milliseconds:.2}") } else { "< 1 tick".into() },
            );
        }
    }
    add(&section, "p", &measured.verdict());
}

pub fn backend_name(device: &Device) -> &'static str {
    let is_webgl = device.wgpu().adapter_info().backend == wgpu::Backend::Gl;
    if is_webgl { "WebGL2" } else { "WebGPU" }
}
