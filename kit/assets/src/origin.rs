use std::fmt;
use std::path::PathBuf;

#[cfg(feature = "content")]
use twinpipe_content::{BitmapFont, Emitter, Tileset};
use twinpipe_core::{Mesh, SpriteFrame};
use twinpipe_gfx::{Shader, Tag, Texture2D};

/// Where an asset was loaded from, so that messages can name it and a saved scene can refer to it.
/// The asset holds it as its [`Tag`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The file.
    pub path: PathBuf,
    /// The part of the file: an atlas frame's name, or the index of a tileset in its map.
    pub item: Option<String>,
}

impl Origin {
    /// A whole file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), item: None }
    }

    /// A named part of a file.
    pub fn item(path: impl Into<PathBuf>, item: impl Into<String>) -> Self {
        Self { path: path.into(), item: Some(item.into()) }
    }
}

impl From<Origin> for Tag {
    fn from(origin: Origin) -> Self {
        Self::new(origin)
    }
}

impl fmt::Display for Origin {
    /// Its item, or else its file's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.item {
            Some(item) => f.write_str(item),
            None => self.path.file_name().unwrap_or(self.path.as_os_str()).display().fmt(f),
        }
    }
}

/// An asset that may have come from a file.
pub trait HasOrigin {
    /// That file. The asset may have been changed since.
    fn origin(&self) -> Option<&Origin>;
}

macro_rules! origin_in_tag {
    ($($asset:ty: $tag:expr,)*) => {$(
        impl HasOrigin for $asset {
            fn origin(&self) -> Option<&Origin> {
                let tag: fn(&Self) -> Option<&Tag> = $tag;
                tag(self)?.get()
            }
        }
    )*};
}

origin_in_tag! {
    Mesh: |mesh| mesh.tag.as_ref(),
    Shader: Shader::tag,
    SpriteFrame: SpriteFrame::tag,
    Texture2D: Texture2D::tag,
}

#[cfg(feature = "content")]
origin_in_tag! {
    BitmapFont: BitmapFont::tag,
    Emitter: Emitter::tag,
    Tileset: |tileset| tileset.tag.as_ref(),
}

#[cfg(feature = "text")]
origin_in_tag! {
    twinpipe_content::Font: twinpipe_content::Font::tag,
}

#[cfg(feature = "skeletons")]
origin_in_tag! {
    twinpipe_content::rig::Rig: |rig| rig.data().tag.as_ref(),
}
