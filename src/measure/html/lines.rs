//! The line charts of CPU time, as SVG.

use maud::{Markup, html};

use super::class_of;
use crate::measure::{Measurement, Row};
use crate::units;

/// The plot's edges, in a picture of 360 by 190.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 352.0;
const TOP: f64 = 6.0;
const BOTTOM: f64 = 170.0;
/// A longer line is drawn through the worst frame of each stretch, so that no hitch is lost.
const MOST_POINTS: usize = 100;

/// A row, and its milliseconds at each share of the way across.
type Line<'a> = (&'a Row, Vec<[f64; 2]>);

/// Every frame of each row.
pub fn frames(rows: &[Row]) -> Markup {
    let count = rows.first().map_or(0, |row| row.cpu.0.len());
    let points = |row: &Row| {
        let stretches = row.cpu.0.chunks(count.div_ceil(MOST_POINTS).max(1));
        let last = stretches.len().saturating_sub(1).max(1) as f64;
        let worst = stretches.map(|stretch| stretch.iter().copied().fold(0.0, f64::max));
        worst.zip(0..).map(|(time, index)| [f64::from(index) / last, time]).collect()
    };
    let lines: Vec<Line> = rows.iter().map(|row| (row, points(row))).collect();
    let ends = ["frame 1".into(), format!("frame {}", units::count(count as u64))];
    chart("CPU time, frame by frame", &lines, ends)
}

/// Each row's median at each count of nodes, of which the last is above the first.
pub fn curves(sizes: &[&Measurement]) -> Markup {
    let [first, last] = [sizes[0], sizes[sizes.len() - 1]];
    let log = |size: &Measurement| (size.nodes as f64 + 1.0).ln();
    let line = |(index, row)| -> Line {
        let point = |size: &&Measurement| {
            let share = (log(size) - log(first)) / (log(last) - log(first));
            size.rows.get(index).map(|row: &Row| [share, row.cpu.median()])
        };
        (row, sizes.iter().filter_map(point).collect())
    };
    let lines: Vec<Line> = last.rows.iter().enumerate().map(line).collect();
    let ends = [first, last].map(|size| units::counted(size.nodes as u64, "node", "nodes"));
    chart("CPU ms against nodes", &lines, ends)
}

/// Its height is logarithmic, since classic and tuned can be a hundred times apart.
fn chart(title: &str, lines: &[Line], [first, last]: [String; 2]) -> Markup {
    let times = lines.iter().flat_map(|(_, points)| points).map(|[_, time]| *time);
    let times = times.filter(|time| *time > 0.0);
    let low = times.clone().reduce(f64::min).unwrap_or(1.0) / 1.6;
    let high = times.reduce(f64::max).unwrap_or(1.0) * 1.6;
    let y = |time: f64| (BOTTOM + (TOP - BOTTOM) * (time.max(low) / low).log(high / low)).round();
    let point =
        |&[share, time]: &[f64; 2]| format!("{:.0},{}", LEFT + (RIGHT - LEFT) * share, y(time));
    html! {
        figure {
            figcaption { (title) }
            svg viewBox="0 0 360 190" role="img" aria-label=(title) {
                @for tick in ticks(low, high) {
                    path d={ "M" (LEFT) " " (y(tick)) "H" (RIGHT) } {}
                    text.end x=(LEFT - 5.0) y=(y(tick) + 4.0) { (tick) " ms" }
                }
                @for (row, points) in lines {
                    polyline class=(class_of(row))
                        points=(points.iter().map(point).collect::<Vec<_>>().join(" ")) {}
                }
                text x=(LEFT) y="186" { (first) }
                text.end x=(RIGHT) y="186" { (last) }
            }
            p.legend { @for (row, _) in lines { span { i class=(class_of(row)) {} (row.name()) } } }
        }
    }
}

/// At 1, 2 and 5 of each decade, or only at 1 where the axis is long.
fn ticks(low: f64, high: f64) -> impl Iterator<Item = f64> {
    let steps: &[u64] = if high / low > 150.0 { &[1] } else { &[1, 2, 5] };
    let microseconds =
        (0..9).flat_map(move |power| steps.iter().map(move |step| step * 10u64.pow(power)));
    microseconds.map(|tick| tick as f64 / 1000.0).filter(move |tick| (low..high).contains(tick))
}
