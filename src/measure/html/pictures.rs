//! A workload's pictures, made small enough for its share of the page.

use base64::Engine;
use image::{DynamicImage, Rgba, RgbaImage};
use maud::{Markup, html};

use crate::measure::difference::LEVELS;
use crate::measure::{Difference, Measurement};
use crate::{Error, Image, Result};

/// The longest side of a picture, in pixels, where there is room for that.
const PLAIN_SIDE: u32 = 800;
const TINTED_SIDE: u32 = 400;
const LEAST_SIDE: u32 = 16;
const MARK: Rgba<u8> = Rgba([255, 0, 200, 255]);

pub struct Pictures {
    /// The last frame and, for each row that differs, its own and where.
    pub plain: Markup,
    /// By row.
    pub tinted: Vec<Option<Markup>>,
}

/// Half of the bytes go to each kind.
pub fn of(measurement: &Measurement, differences: &[Difference], bytes: usize) -> Result<Pictures> {
    let mut plain = Vec::new();
    plain.extend(measurement.rows.first().map(|row| {
        let caption = match differences.is_empty() {
            true => "The last frame, on which all agree".into(),
            false => format!("The last frame of {}", row.name()),
        };
        (caption, pixels(&row.portrait.picture))
    }));
    for difference in differences {
        let name = difference.row.name();
        plain.push((format!("The last frame of {name}"), pixels(&difference.row.portrait.picture)));
        plain.push((format!("Where {name} differs, in pink"), marked(difference)));
    }
    let each = bytes / 2 / plain.len().max(1);
    let plain = html! {
        @for (caption, picture) in plain {
            figure { figcaption { (caption) } (embedded(picture, &caption, PLAIN_SIDE, each)?) }
        }
    };
    let each = bytes / 2 / measurement.rows.len().max(1);
    let inspections = measurement.rows.iter().map(|row| row.portrait.inspection.as_ref());
    let embed = |(tinted, _): &(Image, _)| {
        embedded(pixels(tinted), "A colour for each draw", TINTED_SIDE, each)
    };
    let tinted = inspections.map(|inspection| inspection.map(embed).transpose());
    Ok(Pictures { plain, tinted: tinted.collect::<Result<_>>()? })
}

fn pixels(picture: &Image) -> RgbaImage {
    let [width, height] = picture.size();
    RgbaImage::from_raw(width, height, picture.bytes().into()).expect("it has four bytes a pixel")
}

/// The reference in dim grey, with the pixels that differ marked.
fn marked(difference: &Difference) -> RgbaImage {
    let reference = &difference.reference.portrait.picture;
    let mut marked = pixels(reference);
    for Rgba([red, green, blue, _]) in marked.pixels_mut() {
        [*red, *green, *blue] = [*red / 9 + *green / 9 + *blue / 9; 3];
    }
    for [x, y] in reference.places_apart(&difference.row.portrait.picture, LEVELS) {
        marked.put_pixel(x, y, MARK);
    }
    marked
}

/// As a JPEG file within the page, shrunk until it takes no more than `bytes`.
fn embedded(picture: RgbaImage, description: &str, side: u32, bytes: usize) -> Result<Markup> {
    let mut side = side.min(picture.width().max(picture.height()));
    let picture = DynamicImage::from(picture).thumbnail(side, side);
    let mut file = jpeg(&picture)?;
    while file.len() > bytes && side > LEAST_SIDE {
        let share = (bytes as f32 / file.len() as f32).sqrt().min(0.9);
        side = ((side as f32 * share) as u32).max(LEAST_SIDE);
        file = jpeg(&picture.thumbnail(side, side))?;
    }
    let text = base64::engine::general_purpose::STANDARD.encode(file);
    Ok(html! { img src={ "data:image/jpeg;base64," (text) } alt=(description); })
}

fn jpeg(picture: &DynamicImage) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 70);
    encoder.encode_image(&picture.to_rgb8()).map_err(|error| Error::Encode(error.into()))?;
    Ok(file)
}
