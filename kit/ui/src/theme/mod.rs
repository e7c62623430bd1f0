//! How widgets look.

mod skin;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use twinpipe_content::{Font, Label};
use twinpipe_core::Error;
use twinpipe_gfx::Color;

use skin::mix;

pub use skin::Skin;

/// A piece of a widget that a [`Skin`] paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the states name themselves")]
pub enum Part {
    /// A panel's ground.
    Panel,
    /// A button or a dropdown.
    Button,
    ButtonHovered,
    ButtonPressed,
    /// A primary button.
    Primary,
    PrimaryHovered,
    PrimaryPressed,
    /// Under a flat button or a row that the pointer is on.
    Highlight,
    /// Under a selected button, row or text.
    Selection,
    /// The ground of a text field or a list.
    Field,
    /// The groove of a slider, a progress bar or a toggle.
    Track,
    /// The part of that which is filled.
    Fill,
    /// Of a slider or a toggle.
    Knob,
    /// Of a scroll bar.
    Thumb,
    /// The ground of a tooltip or of a dropdown's list.
    Popup,
    /// What a modal covers the view with.
    Veil,
    /// Round what has the focus.
    Ring,
}

/// The colours, font and skins of the widgets under a [node](crate::UiRules::theme). Their sizes
/// follow the font's.
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// Of panels. Other grounds are mixed from this and the text's colour.
    pub surface: Color,
    /// Of text.
    pub text: Color,
    /// Of primary buttons, fills and selections.
    pub accent: Color,
    /// Of corners.
    pub radius: f32,
    /// Of text.
    pub font: Font,
    /// The size of its em.
    pub font_size: f32,
    /// As [`Label::weight`].
    pub weight: u16,
    /// In place of those that the colours give. A button's state that has none is its skin at
    /// rest, made lighter or darker.
    pub skins: BTreeMap<Part, Skin>,
}

impl Default for Theme {
    fn default() -> Self {
        Self::dark()
    }
}

impl Theme {
    /// The default: light text on slate.
    pub fn dark() -> Self {
        Self {
            surface: Color::hex(0x232838),
            text: Color::hex(0xeef1f8),
            accent: Color::hex(0x3d6fe8),
            radius: 8.0,
            font: Font::sans(),
            font_size: 18.0,
            weight: 500,
            skins: BTreeMap::new(),
        }
    }

    /// Dark text on paper.
    pub fn light() -> Self {
        Self { surface: Color::hex(0xf6f5f1), text: Color::hex(0x1d2130), ..Self::dark() }
    }

    /// Adds to its [`skins`](Self::skins).
    #[must_use]
    pub fn skin(mut self, part: Part, skin: Skin) -> Self {
        self.skins.insert(part, skin);
        self
    }

    /// A label that looks as its widgets' text does.
    pub fn label(&self, text: impl Into<String>) -> Label {
        let label = Label::new(text).font(&self.font).font_size(self.font_size);
        label.weight(self.weight).color(self.text)
    }

    /// The skin that it paints a part with.
    pub fn skin_of(&self, part: Part) -> Skin {
        self.skins.get(&part).cloned().unwrap_or_else(|| self.derived(part))
    }

    /// Refuses numbers that cannot be drawn.
    pub fn check(&self) -> Result<(), Error> {
        twinpipe_core::Assembler::check(&self.label(""), Default::default())?;
        let own = [("a radius", self.radius)];
        let mut numbers = own.into_iter().chain(self.skins.values().flat_map(Skin::numbers));
        match numbers.find(|(_, it)| !(it.is_finite() && *it >= 0.0)) {
            Some((what, it)) => {
                let why = format!("{what} must be a number from 0 up, not {it}");
                Err(Error::Invalid { what: "theme", why })
            }
            None => Ok(()),
        }
    }

    fn derived(&self, part: Part) -> Skin {
        let ground = |share: f32| mix(self.surface, self.text, share);
        let plain = |color: Color| Skin::color(color).radius(self.radius);
        let round = |color: Color| Skin::color(color).radius(f32::MAX);
        match part {
            Part::Panel => plain(self.surface).radius(self.radius * 1.5).border(1.0, ground(0.12)),
            Part::Button => plain(ground(0.11)).border(1.0, ground(0.2)),
            Part::Primary => self.skins.get(&Part::Button).cloned().unwrap_or_else(|| Skin {
                text: Some(readable_on(self.accent)),
                ..plain(self.accent)
            }),
            Part::ButtonHovered => self.skin_of(Part::Button).lit(0.08),
            Part::ButtonPressed => self.skin_of(Part::Button).lit(-0.18),
            Part::PrimaryHovered => self.skin_of(Part::Primary).lit(0.12),
            Part::PrimaryPressed => self.skin_of(Part::Primary).lit(-0.18),
            Part::Highlight => plain(self.text.with_alpha(22)),
            Part::Selection => plain(self.accent.with_alpha(110)).radius(self.radius * 0.75),
            Part::Field => {
                plain(mix(self.surface, opposite(self.text), 0.3)).border(1.0, ground(0.2))
            }
            Part::Track => round(ground(0.2)),
            Part::Fill => round(self.accent),
            Part::Knob => round(Color::WHITE).border(1.0, Color::hex(0xb8bcc8)),
            Part::Thumb => round(self.text.with_alpha(90)),
            Part::Popup => plain(ground(0.06)).border(1.0, ground(0.28)),
            Part::Veil => Skin::color(Color::BLACK.with_alpha(120)),
            Part::Ring => {
                plain(Color::TRANSPARENT).radius(self.radius + 3.0).border(2.0, self.text)
            }
        }
    }

    /// The default, which widgets share.
    pub(crate) fn shared() -> Arc<Self> {
        static DEFAULT: LazyLock<Arc<Theme>> = LazyLock::new(Arc::default);
        DEFAULT.clone()
    }

    /// A length that follows the font size, in whole, even units so that it can be centred.
    pub(crate) fn ems(&self, ems: f32) -> f32 {
        (self.font_size * ems / 2.0).round().max(1.0) * 2.0
    }

    pub(crate) fn control_height(&self) -> f32 {
        self.ems(2.3)
    }
}

fn is_light(color: Color) -> bool {
    color.to_vec4().dot(glam::vec4(0.3, 0.59, 0.11, 0.0)) > 0.6
}

fn opposite(color: Color) -> Color {
    if is_light(color) { Color::BLACK } else { Color::WHITE }
}

fn readable_on(ground: Color) -> Color {
    if is_light(ground) { mix(Color::BLACK, ground, 0.12) } else { Color::WHITE }
}
