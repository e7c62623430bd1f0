//! Animated GIFs.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, RgbaImage};

use super::*;

/// Plain frames, each with its milliseconds.
fn gif(frames: &[(Color, u32)]) -> Vec<u8> {
    let frame = |(color, milliseconds): &(Color, u32)| {
        let pixels = RgbaImage::from_pixel(6, 4, color.to_array().into());
        Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(*milliseconds, 1))
    };
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames(frames.iter().map(frame)).unwrap();
    file
}

#[test]
fn it_is_a_clip_with_its_own_delays_and_its_preview_plays() -> Result {
    let mut assets = Assets::new();
    assets.embed("a.gif", gif(&[(RED, 250), (GREEN, 0), (BLUE, 500)]));
    let seconds = Vec::from_iter(assets.clip("a.gif")?.frames.iter().map(|(_, seconds)| *seconds));
    assert_eq!((seconds, assets.image("a.gif")?.pixel(5, 3)), (vec![0.25, 0.1, 0.5], RED));
    let mut scene = assets.preview("a.gif")?;
    for (seconds, color) in [(0.0, RED), (0.3, GREEN), (0.3, BLUE), (0.3, RED)] {
        scene.advance(seconds);
        let picture = render_all(&mut scene);
        assert_eq!(count(&picture, |found| found == color), 510 * 340);
    }
    Ok(())
}

#[test]
fn one_that_is_cut_short_is_refused() {
    let whole = gif(&[(RED, 100), (GREEN, 100)]);
    for length in [8, whole.len() - 6] {
        assert_fault(
            Assets::new().embed("a.gif", whole[..length].to_vec()).clip("a.gif"),
            &["a.gif"],
        );
    }
}
