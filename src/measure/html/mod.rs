//! A report as one self-contained page.

mod charts;

use base64::Engine;
use minijinja::{Environment, Value, context};

use super::{Measurement, Report, Row};
use crate::{Error, Image, Result};

const PICTURE_WIDTH: u32 = 400;

impl Report {
    /// One page with no outside references. Measurements that share a name, at different counts of
    /// nodes, become a curve, and the one with the most nodes is shown in full.
    pub fn to_html(&self) -> Result<String> {
        let mut names: Vec<&str> = Vec::new();
        for Measurement { workload, .. } in &self.measurements {
            names.extend(Some(workload.as_str()).filter(|name| !names.contains(name)));
        }
        let workloads = names.iter().map(|name| {
            let mut sizes: Vec<_> =
                self.measurements.iter().filter(|other| other.workload == *name).collect();
            sizes.sort_by_key(|measurement| measurement.nodes);
            workload(&sizes)
        });
        let workloads = workloads.collect::<Result<Vec<_>>>()?;
        let page = context! { adapter => self.adapter.as_str(), is_software => self.is_software, workloads };
        // The template's name ends in .html, which has every value escaped unless it is marked safe.
        let rendered =
            Environment::new().render_named_str("report.html", include_str!("report.html"), page);
        rendered.map_err(|error| Error::file("report.html", error))
    }
}

/// `sizes` is not empty, and rises.
fn workload(sizes: &[&Measurement]) -> Result<Value> {
    let main = sizes[sizes.len() - 1];
    let mut charts = vec![
        ("CPU time a frame, ms", charts::spread(&main.rows, |row| &row.cpu)?),
        ("Frame time with the GPU, ms", charts::spread(&main.rows, |row| &row.wall)?),
        ("Median of each phase, ms", charts::phases(&main.rows)?),
    ];
    if sizes[0].nodes < main.nodes {
        charts.push(("CPU ms against nodes", charts::curves(sizes, |row| row.cpu.median())?));
        charts.push(("Frame ms against nodes", charts::curves(sizes, |row| row.wall.median())?));
        charts.push((
            "Draw calls against nodes",
            charts::curves(sizes, |row| row.draw_calls.into())?,
        ));
    }
    // The charts hold only numbers and the contenders' own names, which the plotter escapes.
    let charts: Vec<_> = charts
        .into_iter()
        .map(|(title, svg)| context! { title, svg => Value::from_safe_string(svg) })
        .collect();
    let winners = main.winners();
    let rows = main.rows.iter().zip(charts::COLORS.iter().cycle()).map(|(own, color)| {
        row(own, *color, winners.iter().any(|winner| std::ptr::eq(*winner, own)))
    });
    Ok(context! {
        name => main.workload.as_str(),
        nodes => main.nodes,
        frames => main.rows.first().map_or(0, |row| row.cpu.0.len()),
        verdict => main.verdict(),
        agree => main.pictures_agree(),
        rows => rows.collect::<Result<Vec<_>>>()?,
        charts,
    })
}

fn row(row: &Row, color: crate::Color, wins: bool) -> Result<Value> {
    let inspection = row.portrait.inspection.as_ref();
    let causes = inspection.iter().flat_map(|(_, explanation)| &explanation.causes).map(|cause| {
        let examples: Vec<_> = cause.examples.iter().map(|(path, textures)| context! { path => path.as_str(), textures => textures.join(", ") }).collect();
        context! { reason => cause.reason.name(), draws => cause.draws, description => cause.description(), advice => cause.advice(), examples }
    });
    Ok(context! {
        name => row.name(),
        color => color.to_string(),
        wins,
        draw_calls => row.draw_calls,
        upload_bytes => row.upload_bytes,
        cpu => format!("{:.3}", row.cpu.median()),
        cpu_mean => format!("{:.3}", row.cpu.mean()),
        wall => format!("{:.2}", row.wall.median()),
        picture => data_uri(&row.portrait.picture)?,
        tinted => inspection.map(|(tinted, _)| data_uri(tinted)).transpose()?,
        causes => causes.collect::<Vec<_>>(),
    })
}

fn data_uri(picture: &Image) -> Result<Value> {
    let text = base64::engine::general_purpose::STANDARD.encode(small_jpeg(picture)?);
    Ok(Value::from_safe_string(format!("data:image/jpeg;base64,{text}")))
}

/// A JPEG file, which has no alpha, of a copy that is no wider than [`PICTURE_WIDTH`].
fn small_jpeg(picture: &Image) -> Result<Vec<u8>> {
    let [columns, rows] = picture.size();
    let whole = image::RgbaImage::from_raw(columns, rows, picture.bytes().into());
    let whole = image::DynamicImage::from(whole.expect("an image has four bytes a pixel"));
    let small = whole.thumbnail(columns.min(PICTURE_WIDTH), rows).into_rgb8();
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 80);
    encoder.encode_image(&small).map_err(|error| crate::Error::Encode(error.into()))?;
    Ok(jpeg)
}
