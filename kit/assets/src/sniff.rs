//! What a file's name and first bytes say of it.

use std::borrow::Cow;
#[cfg(any(feature = "atlas", feature = "pvr", feature = "tiled"))]
use std::path::Path;

#[cfg(any(feature = "atlas", feature = "pvr", feature = "tiled"))]
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The start of a file as text, with room for any header and comments.
pub fn head(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(64 << 10)]).0
}

/// The name of an XML document's first element.
pub fn root_tag(mut text: &str) -> Option<&str> {
    loop {
        // A doctype's own declarations end with `]>`.
        let tag = text.trim_start_matches(|it: char| it.is_whitespace() || "]>".contains(it));
        let tag = tag.strip_prefix('<')?;
        text = match tag.strip_prefix("!--") {
            Some(comment) => comment.split_once("-->")?.1,
            None if tag.starts_with(['?', '!']) => &tag[tag.find(['>', '<'])?..],
            None => return tag.split(|letter: char| !letter.is_alphanumeric()).next(),
        };
    }
}
