//! Compares the pipelines in the visitor's browser.

use gloo_events::EventListener;
use twinpipe::measure::{Comparison, Figure, Measurement};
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
    let answer = add(results, "div", "");
    let mut comparison = Comparison::new(&device).on_progress(progress);
    for workload in &workloads {
        let size = nodes.unwrap_or(workload.size.div_ceil(divisor));
        let contenders = workload.contenders(&device, size)?;
        let measured = comparison.add_contenders_async(workload.name, size, contenders).await?;
        add_table(results, workload, measured);
        done.update(|done| done + 1.0);
    }
    let summary = comparison.finish().summary();
    add(&answer, "h3", &summary.headline);
    summary.reasons.iter().for_each(|reason| _ = add(&answer, "p", reason));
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
    add(&heading, "td", "");
    let winners: Vec<_> = measured.winners().iter().map(|row| row.name()).collect();
    for row in &measured.rows {
        let name = add(&heading, "th", &row.name());
        if winners.contains(&row.name()) {
            name.set_class_name("winner");
        }
    }
    for figure in Figure::ALL {
        let line = add(&table, "tr", "");
        add(&line, "th", figure.name);
        measured.rows.iter().for_each(|row| _ = add(&line, "td", &(figure.text)(row)));
    }
    add(&section, "p", &measured.verdict());
}

pub fn backend_name(device: &Device) -> &'static str {
    let is_webgl = device.wgpu().adapter_info().backend == wgpu::Backend::Gl;
    if is_webgl { "WebGL2" } else { "WebGPU" }
}
