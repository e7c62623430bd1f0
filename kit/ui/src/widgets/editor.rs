//! Edits one line of text: a selection, and a history to undo.

use std::collections::VecDeque;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::Motion;

/// The most bytes that a player can enter in a text field.
pub const MAX_FIELD_BYTES: usize = 1 << 14;
/// How many edits can be undone.
const HISTORY: usize = 200;

#[derive(Clone, Debug, Default)]
struct Version {
    text: String,
    /// The selection runs from this byte to the caret, either way.
    anchor: usize,
    caret: usize,
}

/// Edits of a kind that follow each other are undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Typing,
    Erasing,
    Alone,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    now: Version,
    undone: Vec<Version>,
    earlier: VecDeque<Version>,
    last_edit: Option<Edit>,
}

impl Editor {
    /// With the caret at the end.
    pub fn new(text: &str) -> Self {
        let now = Version { text: text.into(), anchor: text.len(), caret: text.len() };
        Self { now, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn caret(&self) -> usize {
        self.now.caret
    }

    pub fn selection(&self) -> Range<usize> {
        let Version { anchor, caret, .. } = self.now;
        anchor.min(caret)..anchor.max(caret)
    }

    pub fn select(&mut self, bytes: Range<usize>) {
        self.go_to(bytes.start, false);
        self.go_to(bytes.end, true);
    }

    pub fn go_to(&mut self, byte: usize, selects: bool) {
        self.now.caret = self.text().floor_char_boundary(byte);
        if !selects {
            self.now.anchor = self.now.caret;
        }
        self.last_edit = None;
    }

    /// Where a motion takes the caret, if it is one along a line.
    pub fn end_of(&self, motion: Motion) -> Option<usize> {
        let (text, caret) = (self.text(), self.caret());
        let (before, after) = text.split_at(caret);
        let length = |letter: Option<&str>| letter.map_or(0, str::len);
        let words = || text.unicode_word_indices().map(|(start, word)| start..start + word.len());
        Some(match motion {
            Motion::Left => caret - length(before.graphemes(true).next_back()),
            Motion::Right => caret + length(after.graphemes(true).next()),
            Motion::WordLeft => words().rfind(|word| word.start < caret).map_or(0, |it| it.start),
            Motion::WordRight => {
                words().find(|word| word.end > caret).map_or(text.len(), |it| it.end)
            }
            Motion::Start => 0,
            Motion::End => text.len(),
            Motion::Up | Motion::Down | Motion::PageUp | Motion::PageDown => return None,
        })
    }

    /// The word, or the run of spaces, that holds a byte.
    pub fn word_at(&self, byte: usize) -> Range<usize> {
        let word = self.text().split_word_bound_indices().rfind(|(start, _)| *start <= byte);
        word.map_or(0..0, |(start, word)| start..start + word.len())
    }

    /// Puts as much of a text as keeps it within `max_letters` in place of some bytes.
    pub fn replace(&mut self, bytes: Range<usize>, with: &str, max_letters: usize, edit: Edit) {
        let (before, after) = (&self.text()[..bytes.start], &self.text()[bytes.end..]);
        let room = MAX_FIELD_BYTES.saturating_sub(before.len() + after.len());
        // An accent may join the letter before it, and then takes no room.
        let mut text = [before, &with[..with.floor_char_boundary(room)]].concat();
        let letters = max_letters.saturating_sub(after.graphemes(true).count());
        let cut = text.grapheme_indices(true).nth(letters).map_or(text.len(), |(byte, _)| byte);
        text.truncate(cut.max(before.len()));
        let caret = text.len();
        text += after;
        if text == self.text() {
            return self.go_to(caret, false);
        }
        let starts_word = with.starts_with(char::is_whitespace);
        let joins = self.last_edit == Some(edit) && edit != Edit::Alone && !starts_word;
        let before = std::mem::replace(&mut self.now, Version { text, anchor: caret, caret });
        if !joins {
            self.earlier.drain(..self.earlier.len().saturating_sub(HISTORY - 1));
            self.earlier.push_back(before);
        }
        self.undone.clear();
        self.last_edit = Some(edit);
    }

    pub fn undo(&mut self) {
        let version = self.earlier.pop_back();
        self.undone.extend(version.map(|version| std::mem::replace(&mut self.now, version)));
        self.last_edit = None;
    }

    pub fn redo(&mut self) {
        let version = self.undone.pop();
        self.earlier.extend(version.map(|version| std::mem::replace(&mut self.now, version)));
        self.last_edit = None;
    }
}
