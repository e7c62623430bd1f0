//! The page's charts, as SVG.

use plotters::coord::Shift;
use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::measure::{Measurement, Row, Samples};
use crate::{Error, Result};

/// One for each row of a measurement: pale for classic and strong for tuned.
pub(super) const COLORS: [crate::Color; 5] = {
    use crate::Color;
    [
        Color::hex(0x8fbce6),
        Color::hex(0x1565c0),
        Color::hex(0xf5bd80),
        Color::hex(0xd9620a),
        Color::hex(0x6b7280),
    ]
};
const PHASE_COLORS: [RGBColor; 6] = [
    RGBColor(156, 163, 175),
    RGBColor(153, 102, 204),
    RGBColor(0, 150, 136),
    RGBColor(232, 178, 35),
    RGBColor(214, 81, 96),
    RGBColor(70, 84, 140),
];
const FONT: (&str, u32) = ("sans-serif", 14);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

fn svg(draw: impl FnOnce(&Area) -> Drawn) -> Result<String> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (420, 230)).into_drawing_area();
    draw(&area).and_then(|()| area.present()).map_err(|error| Error::file("report.html", error))?;
    drop(area);
    Ok(text)
}

fn color(row: usize) -> RGBColor {
    let crate::Color { r, g, b, .. } = COLORS[row % COLORS.len()];
    RGBColor(r, g, b)
}

/// At most four significant digits, with no trailing zeros.
fn number(value: &f64) -> String {
    format!("{value:.3e}").parse::<f64>().unwrap_or(*value).to_string()
}

/// A logarithmic axis round some values, with ticks at 1, 2 and 5, or fewer where it is long.
fn around(values: impl Iterator<Item = f64>) -> WithKeyPoints<LogCoord<f64>> {
    let (low, high) =
        values.fold((f64::MAX, 0.0), |(low, high), value| (value.min(low), value.max(high)));
    let (low, high) = (low.clamp(1e-3, 1e12) / 1.7, high.clamp(1e-3, 1e12) * 1.7);
    let steps: &[f64] = if high / low > 150.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let ticks = (-4..13).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
    (low.min(high / 2.0)..high)
        .log_scale()
        .with_key_points(ticks.filter(|tick| (low..high).contains(tick)).collect())
}

/// An empty chart with a line for each row, from the top, and the rows' names down the left.
fn chart_of_rows<'a, X: Ranged<ValueType = f64> + ValueFormatter<f64>>(
    area: &Area<'a>,
    rows: &[Row],
    axis: X,
) -> Drawn<ChartContext<'a, SVGBackend<'a>, Cartesian2d<X, RangedCoordf64>>> {
    const AXIS_HEIGHT: u32 = 25;
    let (names, rest) = area.split_horizontally(100);
    let count = rows.len().max(1) as f64;
    let step = f64::from(area.dim_in_pixel().1 - AXIS_HEIGHT) / count;
    for (index, row) in rows.iter().enumerate() {
        names.draw(&Text::new(row.name(), (0, ((index as f64 + 0.5) * step) as i32 - 6), FONT))?;
    }
    let mut chart = ChartBuilder::on(&rest)
        .margin_right(14)
        .x_label_area_size(AXIS_HEIGHT)
        .build_cartesian_2d(axis, 0.0..count)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .disable_y_axis()
        .x_labels(5)
        .max_light_lines(0)
        .label_style(FONT)
        .x_label_formatter(&number)
        .draw()?;
    Ok(chart)
}

/// Each row's frames as dots, over a box from the first quartile to the third.
pub(super) fn spread(rows: &[Row], samples: fn(&Row) -> &Samples) -> Result<String> {
    let range = around(rows.iter().flat_map(|row| samples(row).0.clone()));
    let count = rows.len() as f64;
    svg(|area| {
        let mut chart = chart_of_rows(area, rows, range)?;
        for (index, row) in rows.iter().enumerate() {
            let middle = count - index as f64 - 0.5;
            let times = samples(row);
            let [low, median, high] = [0.25, 0.5, 0.75].map(|fraction| times.quantile(fraction));
            chart.draw_series([Rectangle::new(
                [(low, middle - 0.35), (high, middle + 0.35)],
                color(index).mix(0.35).filled(),
            )])?;
            let height = |frame: usize| middle + 0.5 * (frame as f64 / times.0.len() as f64 - 0.5);
            let shown = times.0.iter().enumerate().step_by(times.0.len().div_ceil(60).max(1));
            chart.draw_series(shown.map(|(frame, time)| {
                Circle::new((*time, height(frame)), 2, color(index).filled())
            }))?;
            chart.draw_series([PathElement::new(
                [(median, middle - 0.4), (median, middle + 0.4)],
                BLACK,
            )])?;
        }
        Ok(())
    })
}

/// Each of the engine's rows as a stacked bar.
pub(super) fn phases(rows: &[Row]) -> Result<String> {
    let rows = &rows[..rows.iter().take_while(|row| !row.batching.is_empty()).count()];
    let total = |row: &Row| row.phases.iter().map(|(_, time)| time).sum::<f64>();
    let longest = rows.iter().map(total).fold(1e-3, f64::max);
    let count = rows.len() as f64;
    svg(|area| {
        let (area, legend) = area.split_vertically(208);
        let names = rows.first().into_iter().flat_map(|row| &row.phases);
        for (((name, _), color), x) in names.zip(PHASE_COLORS).zip((0..).step_by(70)) {
            legend.draw(&Rectangle::new([(x, 6), (x + 10, 16)], color.filled()))?;
            legend.draw(&Text::new(*name, (x + 14, 6), FONT))?;
        }
        let mut chart = chart_of_rows(&area, rows, RangedCoordf64::from(0.0..longest * 1.03))?;
        for (index, row) in rows.iter().enumerate() {
            let middle = count - index as f64 - 0.5;
            let mut start = 0.0;
            chart.draw_series(row.phases.iter().zip(PHASE_COLORS).map(|((_, time), color)| {
                start += time;
                Rectangle::new(
                    [(start - time, middle - 0.3), (start, middle + 0.3)],
                    color.filled(),
                )
            }))?;
        }
        Ok(())
    })
}

/// A line for each row, through its value at each count of nodes.
pub(super) fn curves(sizes: &[&Measurement], value: fn(&Row) -> f64) -> Result<String> {
    let nodes = around(sizes.iter().map(|size| size.nodes as f64));
    let values = around(sizes.iter().flat_map(|size| size.rows.iter().map(value)));
    svg(|area| {
        let mut chart = ChartBuilder::on(area)
            .margin(8)
            .x_label_area_size(20)
            .y_label_area_size(50)
            .build_cartesian_2d(nodes, values)?;
        chart
            .configure_mesh()
            .x_labels(4)
            .y_labels(5)
            .max_light_lines(0)
            .label_style(FONT)
            .x_label_formatter(&number)
            .y_label_formatter(&number)
            .draw()?;
        for index in 0..sizes[0].rows.len() {
            let points = sizes
                .iter()
                .filter_map(|size| Some((size.nodes as f64, value(size.rows.get(index)?))));
            chart.draw_series(
                LineSeries::new(points, color(index).filled().stroke_width(2)).point_size(3),
            )?;
        }
        Ok(())
    })
}
