//! Tells an image file's format from its first bytes.

use crate::sniff::{head, root_tag};

/// The extensions of image files.
pub const EXTENSIONS: [&str; 14] = [
    "png", "webp", "jpg", "jpeg", "bmp", "gif", "tga", "svg", "svgz", "pvr", "ccz", "pkm", "ase",
    "aseprite",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Aseprite,
    Bmp,
    /// Another file, in Cocos's own zlib wrapper.
    Ccz,
    Gif,
    /// Another file, gzipped.
    Gzip,
    Jpeg,
    Pkm,
    Png,
    Pvr,
    Svg,
    Tga,
    /// Only emitter files hold these.
    Tiff,
    WebP,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let has =
            |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [0x1f, 0x8b, 8, ..] => Self::Gzip,
            _ if has(4, b"\xe0\xa5") && has(132, b"\xfa\xf1") => Self::Aseprite,
            // The length of its second header tells a BMP file from a binary BMFont one.
            _ if has(0, b"BM") && matches!(bytes.get(14..18), Some([12..=124, 0, 0, 0])) => {
                Self::Bmp
            }
            _ if has(0, b"CCZ") => Self::Ccz,
            _ if has(0, b"GIF8") => Self::Gif,
            _ if has(0, b"PKM ") => Self::Pkm,
            _ if has(0, b"PVR\x03") || has(44, b"PVR!") => Self::Pvr,
            _ if has(0, b"MM\0*") || has(0, b"II*\0") => Self::Tiff,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::WebP,
            _ if is_tga(bytes) => Self::Tga,
            _ if root_tag(&head(bytes)) == Some("svg") => Self::Svg,
            _ => return None,
        })
    }

    /// The cargo feature that decodes it, if it needs one.
    pub fn feature(self) -> &'static str {
        match self {
            Self::Aseprite => "aseprite",
            Self::Bmp => "bmp",
            Self::Ccz | Self::Gzip | Self::Pkm | Self::Pvr => "pvr",
            Self::Gif => "gif",
            Self::Jpeg => "jpeg",
            Self::Png => "",
            Self::Svg => "svg",
            Self::Tga => "tga",
            Self::Tiff => "plist",
            Self::WebP => "webp",
        }
    }
}

/// It has no signature, so this goes by its kinds of palette and image, and its bits a pixel.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
        && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}
