use std::ops::Range;

use glam::Vec2;
use twinpipe_content::{Span, TextAlign};
use twinpipe_gfx::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::brush::inset;
use super::editor::{Edit, Editor};
use super::{Base, Brush, Gesture, Response, Widget};
use crate::{Command, Motion, Part, Skin};

const BULLET: &str = "•";
const CARET_WIDTH: f32 = 2.0;

/// One line that the player types. What is typed is never read as markup.
#[derive(Clone, Debug)]
pub struct TextField {
    /// What it holds. Setting this puts the caret at the end, and leaves nothing to undo.
    pub text: String,
    /// Shown dimly while it is empty.
    pub placeholder: String,
    /// The most letters that the player can enter.
    pub max_letters: Option<usize>,
    /// Whether it shows dots, and cannot be copied from.
    pub secret: bool,
    editor: Editor,
    /// What an input method is composing at the caret, and the bytes of that which are selected.
    preedit: (String, Option<Range<usize>>),
    /// How far the text has moved to the left, to keep the caret in view.
    shift: f32,
    pub(crate) hides_caret: bool,
    pub(super) base: Base,
}

impl TextField {
    /// With a text, which may be empty.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            placeholder: String::new(),
            max_letters: None,
            secret: false,
            editor: Editor::default(),
            preedit: Default::default(),
            shift: 0.0,
            hides_caret: false,
            base: Base::default(),
        }
    }

    twinpipe_core::builders! {
        placeholder: impl Into<String> => placeholder.into(),
        max_letters: usize => Some(max_letters),
        secret: bool => secret,
    }

    /// The bytes of its text that are selected. An empty range is the caret.
    pub fn selection(&self) -> Range<usize> {
        let is_current = self.editor.text() == self.text;
        if is_current { self.editor.selection() } else { self.text.len()..self.text.len() }
    }

    /// Selects some bytes of its text, with the caret at their end.
    pub fn select(&mut self, bytes: Range<usize>) {
        self.take_new_text();
        self.editor.select(bytes);
    }

    /// What copying would give.
    pub(crate) fn copied(&self) -> Option<&str> {
        Some(&self.text[self.selection()]).filter(|text| !text.is_empty() && !self.secret)
    }

    fn take_new_text(&mut self) {
        if self.editor.text() != self.text {
            self.editor = Editor::new(&self.text);
        }
    }

    fn padding(&self) -> f32 {
        self.base.theme.ems(0.7)
    }

    fn window(&self, bounds: Rect) -> Rect {
        inset(bounds, self.padding(), self.padding())
    }

    fn text_box(&self, bounds: Rect) -> Rect {
        self.window(bounds).moved(Vec2::NEG_X * self.shift)
    }

    fn shown(&self, text: &str) -> String {
        match self.secret {
            true => BULLET.repeat(text.graphemes(true).count()),
            false => text.chars().map(one_line).collect(),
        }
    }

    fn byte_at(&self, bounds: Rect, point: Vec2) -> usize {
        let label = self.base.label.as_ref().filter(|_| !self.text.is_empty());
        let Some(label) = label else { return 0 };
        let shown = label.byte_at(self.text_box(bounds), point);
        let letter = label.text()[..shown].graphemes(true).count();
        self.text.grapheme_indices(true).nth(letter).map_or(self.text.len(), |(byte, _)| byte)
    }

    /// The byte of its label for one of its text.
    fn shown_byte(&self, byte: usize) -> usize {
        self.shown(&self.editor.text()[..byte]).len()
    }

    pub(crate) fn caret(&self, bounds: Rect) -> Rect {
        let (composed, cursor) = &self.preedit;
        let within = cursor.as_ref().map_or(composed.len(), |cursor| cursor.end);
        let within = self.shown(&composed[..composed.floor_char_boundary(within)]).len();
        let byte = self.shown_byte(self.editor.caret()) + within;
        let label = self.base.label.as_ref();
        label.map_or(bounds, |label| label.caret(self.text_box(bounds), byte))
    }

    fn keep_caret_in_view(&mut self, size: Vec2) {
        let bounds = Rect { min: Vec2::ZERO, max: size };
        let window = self.window(bounds);
        let Some(label) = self.base.label.as_ref().filter(|_| self.base.state.is_focused) else {
            self.shift = 0.0;
            return;
        };
        let end =
            label.caret(window, label.text().len()).min.x.max(window.min.x + label.measure().x);
        let caret = self.caret(bounds).min.x + self.shift;
        let shift = self.shift.min(end - window.max.x).max(caret - window.max.x);
        self.shift = shift.min(caret - window.min.x).max(0.0).ceil();
    }

    fn enter(&mut self, text: &str, edit: Edit) {
        let text = text.trim_end_matches(['\r', '\n']).replace("\r\n", " ");
        let text: String = text.chars().map(one_line).collect();
        let most = self.max_letters.unwrap_or(usize::MAX);
        self.editor.replace(self.editor.selection(), &text, most, edit);
    }

    /// Word moves would give away a secret's spaces.
    fn end_of(&self, motion: Motion) -> Option<usize> {
        self.editor.end_of(match motion {
            Motion::WordLeft if self.secret => Motion::Start,
            Motion::WordRight if self.secret => Motion::End,
            _ => motion,
        })
    }

    fn obey(&mut self, command: Command) -> Option<()> {
        let selection = self.editor.selection();
        match command {
            Command::Move(Motion::Left) if !selection.is_empty() => {
                self.editor.go_to(selection.start, false);
            }
            Command::Move(Motion::Right) if !selection.is_empty() => {
                self.editor.go_to(selection.end, false);
            }
            Command::Move(motion) => self.editor.go_to(self.end_of(motion)?, false),
            Command::Select(motion) => self.editor.go_to(self.end_of(motion)?, true),
            Command::Erase(motion) if selection.is_empty() => {
                let (caret, end) = (selection.start, self.end_of(motion)?);
                self.editor.replace(caret.min(end)..caret.max(end), "", usize::MAX, Edit::Erasing);
            }
            Command::Erase(_) => self.enter("", Edit::Alone),
            Command::SelectAll => self.editor.select(0..self.text.len()),
            Command::Undo => self.editor.undo(),
            Command::Redo => self.editor.redo(),
            Command::Space => {}
            _ => return None,
        }
        Some(())
    }
}

/// A space for what would break or hide a line.
fn one_line(letter: char) -> char {
    if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') { ' ' } else { letter }
}

impl Widget for TextField {
    fn sync(&mut self) {
        self.take_new_text();
        if !self.base.state.is_focused {
            self.preedit = Default::default();
        }
        let (before, after) = self.text.split_at(self.editor.caret());
        let [before, composed, after] = [before, &self.preedit.0, after].map(|it| self.shown(it));
        let is_empty = self.text.is_empty() && composed.is_empty();
        let ink = self.base.ink(Some(Part::Field));
        let ink = if is_empty { ink.with_alpha(ink.a / 2) } else { ink };
        // A box this wide never wraps it.
        let label = self.base.dress_label(ink, TextAlign::Left, f32::NEG_INFINITY);
        match composed.is_empty() {
            _ if is_empty => label.set_text(&self.placeholder),
            true => label.set_text(before + &after),
            false => {
                label.set_spans([before.into(), Span::new(composed).underline(), after.into()])
            }
        }
        self.keep_caret_in_view(self.base.size.unwrap_or_default());
    }

    fn measure(&self, width: f32) -> Vec2 {
        let theme = &self.base.theme;
        Vec2::new(width.min(theme.ems(12.0)).max(theme.ems(3.0)), theme.control_height())
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        let theme = &self.base.theme;
        let is_focused = self.base.state.is_focused;
        let ground = theme.skin_of(Part::Field);
        let border = if is_focused { theme.accent } else { ground.border_color };
        brush.skin(&Skin { border_color: border, ..ground }, bounds);
        let clip = inset(bounds, self.padding() / 2.0, self.padding() / 2.0);
        if let Some(label) = self.base.label.as_ref().filter(|_| is_focused) {
            let Range { start, end } = self.editor.selection();
            let skin = theme.skin_of(Part::Selection).radius(0.0);
            let bytes = self.shown_byte(start)..self.shown_byte(end);
            for place in label.selection(self.text_box(bounds), bytes) {
                brush.skin(&skin, place.intersection(clip));
            }
        }
        brush.cropped_label(self.text_box(bounds), clip);
        let is_composing_blind = !self.preedit.0.is_empty() && self.preedit.1.is_none();
        if is_focused && !self.hides_caret && !is_composing_blind {
            let caret = self.caret(bounds);
            let x = bounds.min.x + (caret.min.x - bounds.min.x).round();
            let place = Rect::centered([x, caret.center().y], [CARET_WIDTH, caret.size().y]);
            brush.skin(&Skin::color(self.base.ink(Some(Part::Field))), place);
        }
    }

    fn respond(&mut self, gesture: Gesture, bounds: Rect) -> Response {
        self.sync();
        let is_composing = !self.preedit.0.is_empty();
        match gesture {
            Gesture::Preedit(text, cursor) => {
                if !text.is_empty() && !self.editor.selection().is_empty() {
                    self.enter("", Edit::Typing);
                }
                self.preedit = (text.into(), cursor);
            }
            Gesture::Text(text) => {
                self.preedit = Default::default();
                let is_one_letter = text.graphemes(true).nth(1).is_none();
                self.enter(text, if is_one_letter { Edit::Typing } else { Edit::Alone });
            }
            // The input method has the keys and the caret.
            _ if is_composing => {}
            Gesture::Press { point, count, selects } => match count {
                1 => self.editor.go_to(self.byte_at(bounds, point), selects),
                2 if !self.secret => {
                    self.editor.select(self.editor.word_at(self.byte_at(bounds, point)))
                }
                _ => self.editor.select(0..self.text.len()),
            },
            Gesture::Drag(point) => self.editor.go_to(self.byte_at(bounds, point), true),
            Gesture::Command(Command::Confirm) => return Response::Submitted,
            Gesture::Command(command) if self.obey(command).is_some() => {}
            Gesture::Command(_) | Gesture::Activate => return Response::Ignored,
        }
        let has_changed = self.editor.text() != self.text;
        self.editor.text().clone_into(&mut self.text);
        Response::changed_if(has_changed)
    }
}
