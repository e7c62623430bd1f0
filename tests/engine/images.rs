//! Image files decode just as the `image` crate, which is the oracle here, decodes them.

mod gpu;
mod svg;

use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, ImageReader};
use twinpipe::prelude::*;

use crate::support::corpus;

fn oracle(file: &[u8]) -> image::ImageResult<image::RgbaImage> {
    let mut decoder = ImageReader::new(Cursor::new(file)).with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    decoded.apply_orientation(orientation);
    Ok(decoded.into_rgba8())
}

#[track_caller]
fn assert_as_the_oracle(file: &[u8], context: impl std::fmt::Debug) {
    let expected = oracle(file).unwrap();
    let found = Image::decode(file).unwrap();
    assert_eq!(found.size(), [expected.width(), expected.height()], "{context:?}");
    assert_eq!(Image::size_of(file).unwrap(), found.size(), "{context:?}");
    assert!(found.bytes() == expected.as_raw(), "{context:?}");
}

/// 13×7 pixels of noise, with EXIF data that holds nothing but an orientation.
fn write(mut encoder: impl ImageEncoder, color: ColorType, orientation: u8) {
    let mut exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0".to_vec();
    exif.extend([orientation, 0, 0, 0, 0, 0, 0, 0]);
    encoder.set_exif_metadata(exif).unwrap();
    let mut noise = vec![0; 13 * 7 * usize::from(color.bytes_per_pixel())];
    fastrand::Rng::with_seed(1).fill(&mut noise);
    encoder.write_image(&noise, 13, 7, color.into()).unwrap();
}

fn samples(orientation: u8) -> Vec<Vec<u8>> {
    use ColorType::*;
    let mut files = Vec::new();
    for color in [L8, La8, Rgb8, Rgba8, L16, La16, Rgb16, Rgba16] {
        write(PngEncoder::new(files.push_mut(Vec::new())), color, orientation);
    }
    for color in [L8, Rgb8] {
        write(JpegEncoder::new(files.push_mut(Vec::new())), color, orientation);
    }
    for color in [Rgb8, Rgba8] {
        write(WebPEncoder::new_lossless(files.push_mut(Vec::new())), color, orientation);
    }
    files
}

#[test]
fn every_format_depth_and_orientation_decodes_alike() {
    for orientation in 0..=9 {
        for (index, file) in samples(orientation).iter().enumerate() {
            assert_as_the_oracle(file, (orientation, index));
            let is_turned = (5..=8).contains(&orientation);
            assert_eq!(Image::size_of(file).unwrap(), if is_turned { [7, 13] } else { [13, 7] });
        }
    }
}

#[test]
fn a_file_that_is_cut_short_fails_where_the_oracle_does() {
    for (index, file) in samples(6).iter().enumerate() {
        for length in (0..file.len()).step_by(7) {
            let cut = &file[..length];
            assert!(Image::decode(cut).is_ok() || oracle(cut).is_err(), "{index} at {length}");
        }
        assert!(matches!(Image::decode(&file[..20]), Err(Error::Decode(_))), "{index}");
    }
}

#[test]
fn a_tga_file_is_told_without_a_signature() {
    let noise = image::RgbaImage::from_fn(5, 3, |x, y| [x as u8 * 50, y as u8 * 90, 7, 200].into());
    let mut file = Cursor::new(Vec::new());
    noise.write_to(&mut file, image::ImageFormat::Tga).unwrap();
    assert!(Image::decode(file.get_ref()).unwrap().bytes() == noise.as_raw());
}

#[test]
fn a_saved_png_holds_the_same_pixels() -> Result {
    let image =
        Image::from_fn(9, 5, |x, y| Color::rgba(x as u8 * 28, y as u8 * 50, 7, x as u8 * 9))?;
    assert!(oracle(&image.encode_png()?)?.as_raw() == image.bytes());
    Ok(())
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn every_image_of_the_corpus_decodes_alike() {
    let files = crate::project::files_under(&corpus(), &["png", "jpg", "jpeg", "webp", "bmp"]);
    assert!(files.len() > 20);
    for path in files {
        let file = std::fs::read(&path).unwrap();
        match oracle(&file) {
            Ok(_) => assert_as_the_oracle(&file, path),
            Err(_) => assert!(Image::decode(&file).is_err(), "{path:?}"),
        }
    }
}
