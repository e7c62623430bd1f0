//! Calls harfrust.

use cosmic_text::harfrust::{self, Direction, Feature, GlyphBuffer, ShapePlan, UnicodeBuffer};
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::Font;

/// How a text is shaped, beside its font.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub script: Script,
    pub is_rtl: bool,
    /// Optional ones. Those that a script requires are always made.
    pub has_ligatures: bool,
}

impl Manner {
    pub const LATIN: Self = Self { script: Script::Latin, is_rtl: false, has_ligatures: true };
}

/// Keeps what is dear to make between one shaping and the next.
#[derive(Default)]
pub(super) struct Shaper {
    buffer: Option<UnicodeBuffer>,
    plans: FxHashMap<(u64, Manner), ShapePlan>,
}

impl Shaper {
    const MAX_PLANS: usize = 128;

    pub fn shape<R>(
        &mut self,
        font: &Font,
        text: &str,
        manner: Manner,
        read: impl FnOnce(&GlyphBuffer) -> R,
    ) -> R {
        /// As in browsers. Fonts for code make their ligatures with the last.
        const LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];
        let Manner { script, is_rtl, has_ligatures } = manner;
        let direction = if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let tag =
            harfrust::Script::from_iso15924_tag(harfrust::Tag::from_u32(script.as_iso15924_tag()));
        let tag = tag.unwrap_or(harfrust::script::UNKNOWN);
        if self.plans.len() > Self::MAX_PLANS {
            self.plans.clear();
        }
        let turned_off = LIGATURES.map(|tag| Feature::new(harfrust::Tag::new(tag), 0, ..));
        let features = if has_ligatures { &[][..] } else { &turned_off };
        let new_plan = || ShapePlan::new(font.shaper(), direction, Some(tag), None, features);
        let plan = self.plans.entry((font.id(), manner)).or_insert_with(new_plan);
        let mut buffer = self.buffer.take().unwrap_or_default();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(tag);
        let shaped = font.shaper().shape_with_plan(plan, buffer, features);
        let result = read(&shaped);
        self.buffer = Some(shaped.clear());
        result
    }

    pub fn can_shape(&mut self, font: &Font, cluster: &str, script: Script) -> bool {
        self.shape(font, cluster, Manner { script, ..Manner::LATIN }, |shaped| {
            let mut glyphs = shaped.glyph_infos().iter().map(|glyph| glyph.glyph_id as u16);
            glyphs.all(|glyph| glyph != 0 && font.can_draw(glyph))
        })
    }
}
