//! Image files that are packed whole, as `.pvr.ccz`, `.pvr.gz` and `.svgz` are.

use std::borrow::Cow;

use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::format::Format;
use crate::budget::Budget;
use crate::error::Cause;
use crate::inflate;

/// The file inside, or else the file itself.
pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    let mut budget = Budget::default();
    Ok(match Format::of(bytes) {
        Some(Format::Gzip) => inflate::within(GzDecoder::new(bytes), &mut budget)?.into(),
        Some(Format::Ccz) => {
            inflate::within(ZlibDecoder::new(ccz_data(bytes)?), &mut budget)?.into()
        }
        _ => bytes.into(),
    })
}

/// What follows a header of 16 bytes: a signature, a method, a version, and two numbers.
fn ccz_data(bytes: &[u8]) -> Result<&[u8], Cause> {
    match bytes.split_first_chunk::<16>().ok_or("it is cut short")? {
        ([_, _, _, b'p', ..], _) => {
            Err("it is encrypted; export it without content protection".into())
        }
        ([_, _, _, b'!', 0, 0, ..], data) => Ok(data),
        _ => Err("it is a CCZ file that is not packed with zlib".into()),
    }
}
