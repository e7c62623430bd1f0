//! PVR and PKM files.

use std::io::Write;

use flate2::write::{GzEncoder, ZlibEncoder};
use twinpipe::prelude::*;

use crate::scene_files::assert_refused;
use crate::support::*;

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// One pixel wide and two high.
fn pvr_2(flags: u32, texels: &[u8]) -> Vec<u8> {
    [&longs(&[52, 2, 1, 0, flags, 0, 0, 0, 0, 0, 0]), &b"PVR!\x01\0\0\0"[..], texels].concat()
}

fn pvr_3(flags: u32, format: &[u8; 8], side: u32, texels: &[u8]) -> Vec<u8> {
    [b"PVR\x03", &longs(&[flags])[..], format, &longs(&[0, 0, side, side, 1, 1, 1, 1, 0]), texels]
        .concat()
}

/// One block of ETC1, whose texels are all 2 lighter than these halves of bytes repeated.
fn pkm(halves: [u8; 3]) -> Vec<u8> {
    [&b"PKM 10\0\0\0\x04\0\x04\0\x03\0\x02"[..], &halves.map(|half| half * 17), &[0; 5]].concat()
}

fn top_left(file: &[u8]) -> Color {
    Image::decode(file).unwrap().pixel(0, 0)
}

#[test]
fn each_layout_of_channels_gives_its_colour() {
    assert_eq!(top_left(&pvr_2(0x12, &[1, 2, 3, 4, 5, 6, 7, 8])), Color::rgba(1, 2, 3, 4));
    assert_eq!(top_left(&pvr_2(0x1_001a, &[1, 2, 3, 4, 5, 6, 7, 8])), Color::rgba(7, 6, 5, 8));
    assert_eq!(top_left(&pvr_2(0x10, &[0x34, 0x12, 0, 0])), Color::rgba(17, 34, 51, 68));
    assert_eq!(top_left(&pvr_3(0, b"rgb\0\x05\x06\x05\0", 1, &[0xe0, 0x07])), GREEN);
    let premultiplied = pvr_3(2, b"rgba\x08\x08\x08\x08", 1, &[51, 0, 0, 51]);
    assert_eq!(top_left(&premultiplied), RED.with_alpha(51));
}

#[test]
fn blocks_are_decoded_and_a_pkm_takes_its_alpha_from_the_file_beside_it() -> Result {
    let red_dxt1 = [0, 0xf8, 0, 0, 0, 0, 0, 0];
    assert_eq!(top_left(&pvr_3(0, &7u64.to_le_bytes(), 4, &red_dxt1)), RED);
    let white_pvrtc = [[0; 4], [0xfe, 0xff, 0xff, 0xff]].concat().repeat(4);
    for format in [1u64, 3] {
        assert_eq!(top_left(&pvr_3(0, &format.to_le_bytes(), 8, &white_pvrtc)), Color::WHITE);
    }
    let mut assets = Assets::new();
    let image =
        assets.embed("a.pkm", pkm([1, 2, 3])).embed("a.pkm@alpha", pkm([8; 3])).image("a.pkm")?;
    assert_eq!((image.size(), image.pixel(2, 1)), ([3, 2], Color::rgba(19, 36, 53, 138)));
    Ok(())
}

#[test]
fn a_packed_file_gives_the_one_inside_or_says_why_not() -> Result {
    let inner = pvr_2(0x12, &[9; 8]);
    let mut gzip = GzEncoder::new(Vec::new(), Default::default());
    let mut ccz = ZlibEncoder::new([b"CCZ!", &[0; 12][..]].concat(), Default::default());
    gzip.write_all(&inner)?;
    ccz.write_all(&inner)?;
    let (gzip, mut ccz) = (gzip.finish()?, ccz.finish()?);
    assert_eq!([top_left(&gzip), top_left(&ccz)], [top_left(&inner); 2]);
    ccz[3] = b'p';
    assert_refused(Image::decode(&ccz), &["encrypted"]);
    assert_refused(Image::decode(&inner[..inner.len() - 1]), &["cut short"]);
    assert_refused(Image::decode(&pvr_3(0, &27u64.to_le_bytes(), 4, &[0; 16])), &["format 27"]);
    Ok(())
}
