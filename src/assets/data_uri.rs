//! Bytes inside a text file, as `data:image/png;base64,…`.

/// The bytes of a data URI; `None` if the text is none.
pub fn decode(uri: &str) -> Option<Result<Vec<u8>, String>> {
    let (header, data) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(match header.ends_with(";base64") {
        true => codec::decode(data).map_err(|why| format!("bad data URI: {why}")),
        false => Ok(unescape(data)),
    })
}

pub fn encode(media_type: &str, bytes: &[u8]) -> Result<String, String> {
    Ok(format!("data:{media_type};base64,{}", codec::encode(bytes)?))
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

#[cfg(any(feature = "gltf", feature = "tiled", feature = "plist", feature = "report"))]
mod codec {
    use base64::Engine;
    use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

    pub fn decode(text: &str) -> Result<Vec<u8>, String> {
        STANDARD_NO_PAD.decode(text.trim_end_matches('=')).map_err(|error| error.to_string())
    }

    pub fn encode(bytes: &[u8]) -> Result<String, String> {
        Ok(STANDARD.encode(bytes))
    }
}

#[cfg(not(any(feature = "gltf", feature = "tiled", feature = "plist", feature = "report")))]
mod codec {
    const MISSING: &str = "embedded images need twinpipe's `full` or `gltf` feature";

    pub fn decode(_: &str) -> Result<Vec<u8>, String> {
        Err(MISSING.into())
    }

    pub fn encode(_: &[u8]) -> Result<String, String> {
        Err(MISSING.into())
    }
}
