//! Bytes inside a text file, as `data:image/png;base64,…`.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::percent_decode_str;

use crate::error::{Cause, explained};

/// The bytes of a data URI; `None` if the text is none.
pub fn decode(uri: &str) -> Option<Result<Vec<u8>, Cause>> {
    let (header, data) = uri.strip_prefix("data:")?.split_once(',')?;
    if !header.ends_with(";base64") {
        return Some(Ok(percent_decode_str(data).collect()));
    }
    let bytes = BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='));
    Some(bytes.map_err(|error| explained("bad data URI", error)))
}
