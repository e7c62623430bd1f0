//! The bar charts. They are boxes and text, which stay legible at any width.

use maud::{Markup, html};

use crate::measure::matchup::{Matchup, cpu_ratio};
use crate::measure::{Measurement, Row};
use crate::{Batching, units};

/// The least ratio that fills a side of the chart, so that small gaps look small.
const LEAST_FULL_RATIO: f64 = 3.0;

fn width(share: f64) -> String {
    format!("width:{:.1}%", 100.0 * share)
}

/// Two bars for each workload, each pointing to the faster pipeline, on a logarithmic scale.
pub fn flow_against_queue(measurements: &[&Measurement]) -> Markup {
    let matchups = |measurement| {
        let batchings = [Batching::Tuned, Batching::Classic].into_iter();
        batchings.filter_map(move |batching| Matchup::of(measurement, batching))
    };
    let all = measurements.iter().flat_map(|measurement| matchups(measurement));
    let ratios: Vec<f64> = all.map(|it| cpu_ratio(it.flow, it.queue).ln().abs()).collect();
    let full = ratios.iter().copied().fold(LEAST_FULL_RATIO.ln(), f64::max);
    html! {
        @if !ratios.is_empty() {
            figure.versus {
                figcaption { "Which takes less CPU time, and by what factor" }
                div.line {
                    span {}
                    div.sides { b.flow { "◀ flow" } b.queue { "queue ▶" } }
                }
                @for measurement in measurements {
                    div.line {
                        span { (measurement.workload) }
                        div { @for matchup in matchups(measurement) { (bar(matchup, full)) } }
                    }
                }
            }
        }
    }
}

/// Its label stands on the other side of the middle. `full` is the logarithm that fills a side.
fn bar(matchup: Matchup, full: f64) -> Markup {
    let Matchup { flow, queue, .. } = matchup;
    let is_flow_ahead = cpu_ratio(flow, queue) <= 1.0;
    let ratio = cpu_ratio(flow, queue).max(cpu_ratio(queue, flow));
    let (class, outcome) = match matchup.win() {
        Some(win) => (win.winner.name(), units::ratio(ratio)),
        None => ("other".into(), "even".into()),
    };
    let winner = matchup.win().map(|win| win.winner.pipeline);
    let bar = html! { span { i class=(class) style=(width(ratio.ln() / full)) {} } };
    let label = html! { span { (flow.batching) " " b class=[winner] { (outcome) } } };
    html! { div.sides { @if is_flow_ahead { (bar) (label) } @else { (label) (bar) } } }
}

/// Each of the engine's rows as a stacked bar.
pub fn phases(rows: &[Row]) -> Markup {
    let rows: Vec<&Row> = rows.iter().filter(|row| !row.batching.is_empty()).collect();
    let total = |row: &Row| row.phases.iter().map(|(_, time)| time).sum::<f64>();
    let longest = |batching: &str| {
        let alike = rows.iter().filter(|row| row.batching == batching);
        alike.map(|row| total(row)).fold(f64::MIN_POSITIVE, f64::max)
    };
    html! {
        figure.phases {
            figcaption { "Where the CPU time goes, each batching at its own scale" }
            @for batching in [Batching::Tuned, Batching::Classic].map(Batching::name) {
                @for row in rows.iter().filter(|row| row.batching == batching) {
                    div.line {
                        span { (row.name()) }
                        div.stack {
                            @for (name, time) in &row.phases {
                                i class=(name) style=(width(time / longest(batching)))
                                    title={ (name) " " (units::milliseconds(*time)) } {}
                            }
                        }
                        span { (units::milliseconds(total(row))) }
                    }
                }
            }
            p.legend {
                @for (name, _) in rows.iter().take(1).flat_map(|row| &row.phases) {
                    span { i class=(name) {} (name) }
                }
            }
        }
    }
}
