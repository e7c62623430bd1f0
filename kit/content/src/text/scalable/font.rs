use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use cosmic_text::skrifa::string::StringId;
use cosmic_text::skrifa::{self, MetadataProvider};
use cosmic_text::{fontdb, harfrust};
use swash::proxy::CharmapProxy;
use twinpipe_core::Error;
use twinpipe_gfx::Tag;

use super::pixel_grid::find_native_size;
use super::raster::is_drawable;
use crate::text::layout::LineMetrics;
use crate::text::sheet::new_font_id;

/// A TrueType or OpenType font, for a [`Label`](crate::Label). Clones share it.
#[derive(Clone)]
pub struct Font(Arc<FontInner>);

struct FontInner {
    id: u64,
    face: Arc<cosmic_text::Font>,
    charmap: CharmapProxy,
    /// For each glyph, once that has been asked.
    drawable: OnceLock<Box<[OnceLock<bool>]>>,
    native_size: OnceLock<Option<f32>>,
    name: String,
    tag: Option<Tag>,
}

const BUILT_IN_FILES: [&[u8]; 3] = [
    epaint_default_fonts::UBUNTU_LIGHT,
    epaint_default_fonts::HACK_REGULAR,
    epaint_default_fonts::NOTO_EMOJI_REGULAR,
];

pub(super) static BUILT_IN: LazyLock<[Font; 3]> = LazyLock::new(|| {
    BUILT_IN_FILES.map(|bytes| Font::from_bytes(bytes).expect("the built-in fonts are whole"))
});

impl Font {
    /// The names of the fonts that need no file, in the order that they are fallen back on.
    pub const BUILT_IN_NAMES: [&str; 3] = ["sans", "monospace", "emoji"];

    /// Ubuntu Light, which is built in and is the default.
    pub fn sans() -> Self {
        BUILT_IN[0].clone()
    }

    /// Hack, which is built in.
    pub fn monospace() -> Self {
        BUILT_IN[1].clone()
    }

    /// The font with one of the [`BUILT_IN_NAMES`](Self::BUILT_IN_NAMES).
    pub fn built_in(name: &str) -> Option<Self> {
        Some(BUILT_IN[Self::BUILT_IN_NAMES.iter().position(|known| *known == name)?].clone())
    }

    /// From the bytes of a TTF or OTF file. Of a collection, the first font is taken.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        Self::with_tag(bytes, None)
    }

    /// As [`from_bytes`](Self::from_bytes), with a tag.
    pub fn with_tag(bytes: impl Into<Cow<'static, [u8]>>, tag: Option<Tag>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let bad = |why| Error::Invalid { what: "font", why };
        let name = inspect(&bytes).map_err(bad)?;
        let face = open(bytes).ok_or_else(|| bad("its tables cannot be read".into()))?;
        Ok(Self::from_face(Arc::new(face), name, tag))
    }

    pub(super) fn from_face(face: Arc<cosmic_text::Font>, name: String, tag: Option<Tag>) -> Self {
        let charmap = CharmapProxy::from_font(&face.as_swash());
        Self(Arc::new(FontInner {
            id: new_font_id(),
            face,
            charmap,
            drawable: OnceLock::new(),
            native_size: OnceLock::new(),
            name,
            tag,
        }))
    }

    /// Its family's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What its maker noted on it.
    pub fn tag(&self) -> Option<&Tag> {
        self.0.tag.as_ref()
    }

    /// Which of the [`BUILT_IN_NAMES`](Self::BUILT_IN_NAMES) it has.
    pub fn built_in_name(&self) -> Option<&'static str> {
        Some(Self::BUILT_IN_NAMES[BUILT_IN.iter().position(|font| font == self)?])
    }

    /// Whether it has a glyph for a character, and one that can be drawn.
    pub fn has_char(&self, letter: char) -> bool {
        self.glyph_of(letter) != 0
    }

    /// 0 for a character that it lacks.
    pub(super) fn glyph_of(&self, letter: char) -> u16 {
        Some(self.mapped(letter)).filter(|glyph| *glyph != 0 && self.can_draw(*glyph)).unwrap_or(0)
    }

    fn mapped(&self, letter: char) -> u16 {
        self.0.charmap.materialize(&self.outlines()).map(letter)
    }

    pub(super) fn can_draw(&self, glyph: u16) -> bool {
        let unknown = || vec![OnceLock::new(); self.0.face.metrics().glyph_count.into()].into();
        let known = self.0.drawable.get_or_init(unknown).get(usize::from(glyph));
        // Shaping puts the space in the place of characters that are not seen.
        let find = || glyph == self.mapped(' ') || is_drawable(self, glyph);
        known.is_some_and(|known| *known.get_or_init(find))
    }

    /// The size at which one of its own pixels is one unit, if it is a pixel font.
    pub(super) fn native_size(&self) -> Option<f32> {
        *self.0.native_size.get_or_init(|| find_native_size(self))
    }

    pub(super) fn tables(&self) -> Option<skrifa::FontRef<'_>> {
        let swash::FontRef { data, offset, .. } = self.outlines();
        let is_it = |font: &skrifa::FontRef| {
            font.table_directory().offset_data().len() + offset as usize == data.len()
        };
        skrifa::FontRef::fonts(data).flatten().find(is_it)
    }

    /// A number that no other font has had.
    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    pub(super) fn shaper(&self) -> &harfrust::Shaper<'_> {
        self.0.face.shaper()
    }

    pub(super) fn outlines(&self) -> swash::FontRef<'_> {
        self.0.face.as_swash()
    }

    /// How long one of its design units is at a font size.
    pub(super) fn unit(&self, font_size: f32) -> f32 {
        font_size / f32::from(self.0.face.metrics().units_per_em.max(1))
    }

    pub(super) fn line(&self, font_size: f32) -> LineMetrics {
        let metrics = self.0.face.metrics();
        let unit = self.unit(font_size);
        let height = (metrics.ascent - metrics.descent + metrics.leading) * unit;
        let baseline = (metrics.ascent + metrics.leading / 2.0) * unit;
        match height > 0.0 {
            true => LineMetrics { height, baseline },
            false => LineMetrics { height: font_size * 1.2, baseline: font_size },
        }
    }
}

/// The family's name, or why the font cannot be used. The libraries take a damaged table for an
/// absent one, which would show as blank text.
fn inspect(bytes: &[u8]) -> Result<String, String> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a WOFF web font, which `Assets::font` unpacks".into());
    }
    let font = skrifa::FontRef::from_index(bytes, 0)
        .map_err(|_| "it is not a TrueType or OpenType font, or its start is damaged")?;
    for table in font.table_directory().table_records() {
        if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
            return Err(format!("it is cut short: its `{}` table is not all there", table.tag()));
        }
    }
    let has = |tag: &str| font.table_directory().table_records().iter().any(|t| t.tag() == tag);
    if let Some(tag) = ["head", "maxp", "cmap", "hhea", "hmtx"].into_iter().find(|tag| !has(tag)) {
        return Err(format!("it has no `{tag}` table"));
    }
    if font.outline_glyphs().format().is_none() && !has("CBDT") && !has("sbix") {
        return Err("it has neither outlines nor colour pictures that can be read".into());
    }
    let metrics = font.metrics(skrifa::instance::Size::unscaled(), &[][..] as &[_]);
    if metrics.units_per_em == 0 {
        return Err("its em is 0 units".into());
    }
    let name = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
    Ok(name.map(|name| name.to_string()).unwrap_or_default())
}

/// Only the bytes matter to cosmic-text here. `fontdb` is not asked to read them, because it
/// refuses fonts without names and trusts the count of a collection.
fn open(bytes: Cow<'static, [u8]>) -> Option<cosmic_text::Font> {
    let mut database = fontdb::Database::new();
    let id = database.push_face_info(fontdb::FaceInfo {
        id: fontdb::ID::dummy(),
        source: fontdb::Source::Binary(Arc::new(bytes)),
        index: 0,
        families: Vec::new(),
        post_script_name: String::new(),
        style: fontdb::Style::Normal,
        weight: fontdb::Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    });
    cosmic_text::Font::new(&database, id, fontdb::Weight::NORMAL)
}

impl Default for Font {
    fn default() -> Self {
        Self::sans()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Font").field(&self.0.name).finish()
    }
}
