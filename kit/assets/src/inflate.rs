//! Unpacks data without trusting it to be small.

use std::io::{self, Read};

/// All that a decoder gives; `None` if there are more than `most` bytes.
pub fn at_most(decoder: impl Read, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    decoder.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= most))
}

/// The same, if a load can pay for it.
#[cfg(any(feature = "plist", feature = "pvr", feature = "svg"))]
pub fn within(
    decoder: impl Read,
    budget: &mut crate::budget::Budget,
) -> Result<Vec<u8>, crate::error::Cause> {
    use crate::budget::UNPACKED_BYTE;

    let bytes = at_most(decoder, budget.room_for(UNPACKED_BYTE) as usize);
    let bytes = bytes.map_err(|error| crate::error::explained("it cannot be unpacked", error))?;
    budget.charge(UNPACKED_BYTE, bytes.as_ref().map_or(u64::MAX, |bytes| bytes.len() as u64))?;
    Ok(bytes.unwrap_or_default())
}
