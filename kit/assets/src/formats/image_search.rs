//! Finds the image of an atlas's or a font's page, which its file may name wrongly or not at all.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::{Assets, Error};

const EXTENSIONS: [&str; 13] = [
    "png", "webp", "jpg", "jpeg", "bmp", "tga", "pvr.ccz", "pkm", "PNG", "WEBP", "JPG", "JPEG",
    "BMP",
];

/// A name without its folders, which are often those of the artist's machine.
pub(super) fn bare(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// What is known of a page's image.
pub(super) struct ImageSearch<'a> {
    /// The file that the page is in.
    pub file: &'a Path,
    pub name: Option<&'a str>,
    /// Whether the file has no other page, so that its own name is a clue.
    pub is_alone: bool,
}

impl ImageSearch<'_> {
    /// Where it may be, the likeliest first. Look no further than needed: in a browser, each look
    /// is a request.
    pub fn candidates(&self, assets: &Assets) -> Vec<PathBuf> {
        let named = self.name.filter(|name| !name.is_empty());
        let bare = named.map(bare);
        let own = self.file.file_name().and_then(|name| name.to_str()).filter(|_| self.is_alone);
        let mut names: Vec<String> = named.into_iter().chain(bare).map(String::from).collect();
        for name in bare.into_iter().chain(own) {
            // As in `hero.pvr.ccz` and `hero.aseprite.json`.
            let stems = std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0));
            for stem in stems.take(3) {
                names.extend(EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
            }
        }
        let mut paths = Vec::new();
        for path in names.iter().map(|name| assets.beside(self.file, name)) {
            paths.extend((!paths.contains(&path)).then_some(path));
        }
        paths
    }

    /// The error for when no candidate exists.
    pub fn not_found(&self) -> Error {
        let why = match self.name {
            Some(name) if name.contains(char::REPLACEMENT_CHARACTER) => {
                format!("the name of its image `{name}` is not UTF-8; save the file as UTF-8")
            }
            Some(name) => format!("its image `{name}` is missing, and no other has its own name"),
            None => "it names no image, and none beside it has its own name".into(),
        };
        Error::file(self.file, io::Error::new(ErrorKind::NotFound, why))
    }
}
