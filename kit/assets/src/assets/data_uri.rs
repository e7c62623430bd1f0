//! Bytes inside a text file, as `data:image/png;base64,…`.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

/// The bytes of a data URI; `None` if the text is none.
pub fn decode(uri: &str) -> Option<Result<Vec<u8>, String>> {
    let (header, data) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(match header.ends_with(";base64") {
        true => (STANDARD_NO_PAD.decode(data.trim_end_matches('=')))
            .map_err(|why| format!("bad data URI: {why}")),
        false => Ok(unescape(data)),
    })
}

pub fn encode(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}

/// The bytes of a URI, with each `%20` and the like decoded. A stray `%` stays.
pub fn unescape(uri: &str) -> Vec<u8> {
    let mut parts = uri.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let digits = part.get(..2).filter(|digits| digits.bytes().all(|d| d.is_ascii_hexdigit()));
        let (byte, rest) = match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => (byte, &part[2..]),
            None => (b'%', part),
        };
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    bytes
}
