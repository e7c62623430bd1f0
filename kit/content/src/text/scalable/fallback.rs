//! Which font a character comes from.

use std::sync::LazyLock;

use cosmic_text::{Fallback, FontSystem, PlatformFallback, fontdb};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::font::{BUILT_IN, Font};

/// The fonts that a label may use.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FontChain {
    pub first: Font,
    pub fallbacks: Vec<Font>,
    pub uses_system: bool,
}

impl FontChain {
    /// The first font that suits, of the label's own and then the built-in ones.
    pub fn find_bundled(&self, mut suits: impl FnMut(&Font) -> bool) -> Option<&Font> {
        [&self.first].into_iter().chain(&self.fallbacks).chain(&*BUILT_IN).find(|font| suits(font))
    }

    /// The installed font that suits, and is best for a script. The first call lists them all.
    pub fn find_installed(&self, script: Script, suits: impl FnMut(&Font) -> bool) -> Option<Font> {
        static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| {
            Mutex::new(Installed {
                system: FontSystem::new(),
                ranked: Default::default(),
                opened: Default::default(),
            })
        });
        self.uses_system.then(|| INSTALLED.lock().find(script, suits))?
    }
}

/// The system's fonts. No answer depends on what was asked before.
struct Installed {
    system: FontSystem,
    ranked: FxHashMap<Script, Vec<fontdb::ID>>,
    opened: FxHashMap<fontdb::ID, Option<Font>>,
}

impl Installed {
    fn find(&mut self, script: Script, mut suits: impl FnMut(&Font) -> bool) -> Option<Font> {
        let Self { system, ranked, opened } = self;
        ranked.entry(script).or_insert_with(|| rank(system, script)).iter().find_map(|id| {
            let font = opened.entry(*id).or_insert_with(|| {
                let name = system.db().face(*id)?.families.first()?.0.clone();
                Some(Font::from_face(system.get_font(*id, fontdb::Weight::NORMAL)?, name, None))
            });
            font.as_ref().filter(|font| suits(font)).cloned()
        })
    }
}

/// The platform's families for the script come first, and regular faces before bold or slanted.
fn rank(system: &FontSystem, script: Script) -> Vec<fontdb::ID> {
    let platform = PlatformFallback;
    let families = [
        platform.script_fallback(script, han_locale(system.locale())),
        platform.common_fallback(),
        // Ideographic punctuation belongs to no script.
        platform.script_fallback(Script::Han, han_locale(system.locale())),
    ]
    .concat();
    let place_in = |list: &[&str], face: &fontdb::FaceInfo| {
        list.iter().position(|name| face.families.iter().any(|(family, _)| family == name))
    };
    let mut faces: Vec<_> = system.db().faces().collect();
    faces.retain(|face| place_in(platform.forbidden_fallback(), face).is_none());
    faces.sort_by_cached_key(|face| {
        let is_unusual = face.style != fontdb::Style::Normal || face.stretch != Default::default();
        let boldness = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        let place = place_in(&families, face).unwrap_or(usize::MAX);
        (place, is_unusual, boldness, &face.post_script_name)
    });
    faces.into_iter().map(|face| face.id).collect()
}

/// The platform's lists know Chinese by its region, and other languages without one.
fn han_locale(locale: &str) -> &str {
    locale.split('-').next().filter(|language| *language != "zh").unwrap_or(locale)
}
