//! A report as one self-contained page. The templates escape all that they are given.

mod bars;
mod lines;
mod pictures;
mod workload;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, Row};
use crate::Result;
use workload::Detail;

/// What all of a page's pictures may take together, before they are written as text.
const PICTURE_BYTES: usize = 750_000;
/// Further workloads get only their sentences and their table, so that a page stays under 2 MB.
const DETAILED_WORKLOADS: usize = 30;

impl Report {
    /// One page with no outside references. Measurements that share a name, at different counts of
    /// nodes, become a curve, and the one with the most nodes is shown in full.
    pub fn to_html(&self) -> Result<String> {
        let workloads = self.workloads();
        let picture_bytes = PICTURE_BYTES / workloads.len().clamp(1, DETAILED_WORKLOADS);
        let sections = workloads.iter().enumerate().map(|(index, sizes)| {
            let detail = (index < DETAILED_WORKLOADS).then_some(Detail { picture_bytes });
            workload::section(sizes, workloads.len() == 1, detail)
        });
        let sections = sections.collect::<Result<Vec<Markup>>>()?;
        let summary = self.summary();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "twinpipe: " (summary.headline) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    p.note { "RenderFlow against RenderQueue" }
                    h1 { (summary.headline) }
                    div.answer {
                        div { @for reason in summary.reasons.iter().take(1) { p { (reason) } } }
                        (bars::flow_against_queue(&self.largest()))
                        div { @for reason in summary.reasons.iter().skip(1) { p { (reason) } } }
                    }
                    @for section in sections { (section) }
                    (self.method())
                }
            }
        };
        Ok(page.into_string())
    }

    fn method(&self) -> Markup {
        html! {
            footer.note {
                p {
                    "Measured on " (self.adapter) "."
                    @if self.is_software {
                        " That is a software driver, so GPU and frame times are mostly its "
                        "rasterising. Trust the CPU times."
                    }
                }
                p {
                    "The contenders took turns frame by frame, and times are medians unless they "
                    "say otherwise. CPU time runs from the game's update through the submit, and "
                    "frame time until the GPU is done. One frame in a hundred is slower than p99. "
                    "A side wins when it is 5% faster, in enough frames to rule out chance."
                }
            }
        }
    }
}

/// Its colour's name in the style sheet.
fn class_of(row: &Row) -> String {
    match row.pipeline {
        "flow" | "queue" => row.name(),
        _ => "other".into(),
    }
}
