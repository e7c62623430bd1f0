//! How a camera says that its picture is to be turned.

use twinpipe_gfx::{Error as GraphicsError, Image};

/// What takes a stored picture to the upright one: mirroring, and then swapping its axes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Orientation {
    mirrors_x: bool,
    mirrors_y: bool,
    swaps_axes: bool,
}

impl Orientation {
    /// That of some EXIF data. Data that is broken turns nothing.
    pub fn of(exif: Option<&[u8]>) -> Self {
        exif.and_then(code).map(Self::from_code).unwrap_or_default()
    }

    /// From EXIF's number for it.
    pub fn from_code(code: u32) -> Self {
        Self {
            mirrors_x: matches!(code, 2 | 3 | 7 | 8),
            mirrors_y: matches!(code, 3 | 4 | 6 | 7),
            swaps_axes: matches!(code, 5..=8),
        }
    }

    pub fn turned(self, [width, height]: [u32; 2]) -> [u32; 2] {
        if self.swaps_axes { [height, width] } else { [width, height] }
    }

    pub fn apply(self, stored: Image) -> Result<Image, GraphicsError> {
        if self == Self::default() {
            return Ok(stored);
        }
        let [columns, rows] = stored.size();
        let [width, height] = self.turned(stored.size());
        Image::from_fn(width, height, |x, y| {
            let [x, y] = self.turned([x, y]);
            let x = if self.mirrors_x { columns - 1 - x } else { x };
            let y = if self.mirrors_y { rows - 1 - y } else { y };
            stored.pixel(x, y)
        })
    }
}

fn code(exif: &[u8]) -> Option<u32> {
    // A fault in another field must not hide this one.
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let fields = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}
