//! One workload's part of the page.

use maud::{Markup, html};

use super::{bars, class_of, lines, pictures};
use crate::measure::matchup::Matchup;
use crate::measure::{Figure, Measurement, Row};
use crate::{Batching, BreakCause, Result, units};

/// How many causes of a row are listed, how many nodes of each, and how much of a node's name.
const CAUSES: usize = 3;
const EXAMPLES: usize = 2;
const NAME_LENGTH: usize = 60;

/// A workload with this gets charts and pictures.
#[derive(Clone, Copy)]
pub struct Detail {
    pub picture_bytes: usize,
}

/// `sizes` is not empty, and rises.
pub fn section(sizes: &[&Measurement], is_alone: bool, detail: Option<Detail>) -> Result<Markup> {
    let main = sizes[sizes.len() - 1];
    let differences = main.differences();
    let matchups = [Batching::Tuned, Batching::Classic].map(|batching| Matchup::of(main, batching));
    let pictures = detail.map(|detail| pictures::of(main, &differences, detail.picture_bytes));
    let pictures = pictures.transpose()?;
    Ok(html! {
        details.workload open[is_alone || !differences.is_empty()] {
            summary { h2 { (main.workload) } " " span.note { (main.extent()) } }
            @for difference in &differences { p.fault { (difference) } }
            // The page of one workload has opened with these.
            @for matchup in matchups.iter().flatten().filter(|_| !is_alone) {
                p { (matchup.sentence()) }
            }
            div.charts {
                (table(main))
                @if let Some(pictures) = &pictures {
                    (bars::phases(&main.rows))
                    (lines::frames(&main.rows))
                    @if sizes[0].nodes < main.nodes { (lines::curves(sizes)) }
                    (pictures.plain)
                }
            }
            @if let Some(pictures) = pictures {
                div.ways {
                    @for (row, tinted) in main.rows.iter().zip(pictures.tinted) {
                        @if let Some(tinted) = tinted { (draws(row, tinted)) }
                    }
                }
            }
        }
    })
}

/// With a column for each row, which fits a phone.
fn table(measurement: &Measurement) -> Markup {
    let winners = measurement.winners();
    let wins = |row: &Row| winners.iter().any(|winner| std::ptr::eq(*winner, row));
    html! {
        div.figures { table {
            tr {
                td {}
                @for row in &measurement.rows {
                    th class=(class_of(row)) scope="col" { (row.pipeline) br; (row.batching) }
                }
            }
            @for (index, figure) in Figure::ALL.iter().enumerate() {
                tr {
                    th scope="row" { (figure.name) }
                    @for row in &measurement.rows {
                        td class=[(index == 0 && wins(row)).then_some("wins")] { ((figure.text)(row)) }
                    }
                }
            }
        } }
    }
}

/// A row's draws: each in a colour of its own, and why they began.
fn draws(row: &Row, tinted: Markup) -> Markup {
    let Some((_, explanation)) = &row.portrait.inspection else { return tinted };
    html! {
        figure {
            figcaption {
                (row.name()) ": " (units::counted(explanation.draw_calls, "draw", "draws")) ", each tinted"
            }
            (tinted)
            @for each in explanation.causes.iter().take(CAUSES) { (cause(each)) }
        }
    }
}

fn cause(cause: &BreakCause) -> Markup {
    html! {
        details {
            summary { (units::count(cause.draws as u64)) " × " (cause.reason.name()) }
            (cause.description()) " " (cause.advice())
            ul {
                @for (path, textures) in cause.examples.iter().take(EXAMPLES) {
                    li { code { (end_of(path)) } " " (end_of(&textures.join(", "))) }
                }
            }
        }
    }
}

fn end_of(name: &str) -> String {
    match name.char_indices().nth_back(NAME_LENGTH) {
        Some((start, _)) => format!("…{}", &name[start..]),
        None => name.into(),
    }
}
