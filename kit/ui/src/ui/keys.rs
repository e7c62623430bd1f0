//! What keys and gamepads do.

use glam::Vec2;
use twinpipe_core::{Error, NodeId, Scene};

use super::event::path_of;
use super::nodes::{scroll_by, scroll_of};
use super::scrolling::STEP;
use super::{Ui, UiEventKind};
use crate::widgets::Gesture;
use crate::{Command, List, Motion};

/// How much of a scroll view Page Down moves on by.
const PAGE: f32 = 0.85;

impl Ui {
    /// Returns whether it was taken.
    pub(super) fn obey(&mut self, scene: &mut Scene, command: Command) -> Result<bool, Error> {
        if self.menu.is_some() {
            return self.obey_in_menu(scene, command).map(|()| true);
        }
        if command == Command::Back && self.carried().is_some() {
            self.cancel(scene);
            return Ok(true);
        }
        let is_typing = self.is_typing(scene);
        let command = match command {
            Command::Select(motion) if !is_typing => Command::Move(motion),
            _ => command,
        };
        if self.tell_focus(scene, Gesture::Command(command))? {
            if !is_typing {
                self.focus.note_key();
            }
            return Ok(true);
        }
        Ok(match command {
            Command::Next | Command::Previous => {
                self.go_to(scene, self.next_stop(scene, command == Command::Previous))?
            }
            Command::Move(motion) => self.go(scene, motion)?,
            Command::Confirm | Command::Space => self.confirm(scene)?,
            Command::Back if self.top_modal().is_some() => self.dismiss(scene),
            Command::Back if is_typing => {
                self.focus(None);
                true
            }
            Command::Copy | Command::Cut if is_typing => {
                self.copy(scene, command == Command::Cut)?
            }
            Command::Paste if !self.clipboard.is_empty() => {
                self.tell_focus(scene, Gesture::Text(&self.clipboard.clone()))?
            }
            _ => false,
        })
    }

    fn go_to(&mut self, scene: &mut Scene, stop: Option<NodeId>) -> Result<bool, Error> {
        let Some(id) = stop else { return Ok(false) };
        self.focus(id);
        self.focus.note_key();
        if scene.node(id)?.drawable().is::<crate::TextField>() {
            self.tell(scene, id, Gesture::Command(Command::SelectAll))?;
        }
        Ok(true)
    }

    /// Within each scroll view round the focus, it tries for a stop and then to scroll.
    fn go(&mut self, scene: &mut Scene, motion: Motion) -> Result<bool, Error> {
        let direction = motion.direction();
        let Some(focused) = self.focus.node else {
            return self.go_to(scene, direction.and_then(|_| self.next_stop(scene, false)));
        };
        let mut scrollers = path_of(scene, focused);
        scrollers.retain(|id| scroll_of(scene, *id).is_some());
        for id in scrollers {
            let stop = direction.and_then(|towards| self.stop_towards(scene, towards, id, false));
            let by = scroll_step(motion, scene.node(id)?.size().y);
            if self.go_to(scene, stop)? || scroll_by(scene, id, by) {
                return Ok(true);
            }
        }
        let Some(direction) = direction else { return Ok(false) };
        let stop = |wraps| self.stop_towards(scene, direction, scene.root(), wraps);
        let stop = stop(false).or_else(|| stop(direction.x == 0.0));
        let stays = self.is_stop(scene, scene.node(focused)?) && !self.is_typing(scene);
        self.go_to(scene, stop.or(stays.then_some(focused)))
    }

    fn confirm(&mut self, scene: &mut Scene) -> Result<bool, Error> {
        let Some(id) = self.focus.node.filter(|_| !self.focus.is_from_pointer) else {
            return Ok(false);
        };
        self.focus.note_key();
        let path = path_of(scene, id);
        let list = scene.node(id)?.drawable().get::<List>();
        let row = list.and_then(|list| list.selected.filter(|row| *row < list.row_count()));
        row.into_iter().for_each(|row| self.emit(UiEventKind::Row(row), &path));
        self.activate(scene, &path).map(|()| true)
    }

    fn copy(&mut self, scene: &mut Scene, cuts: bool) -> Result<bool, Error> {
        let Some(text) = self.field(scene).and_then(|(_, field)| field.copied()) else {
            return Ok(true);
        };
        text.clone_into(&mut self.clipboard);
        self.has_copied = true;
        if cuts {
            self.tell_focus(scene, Gesture::Command(Command::Erase(Motion::Left)))?;
        }
        Ok(true)
    }
}

fn scroll_step(motion: Motion, height: f32) -> Vec2 {
    match motion {
        Motion::PageUp => Vec2::NEG_Y * height * PAGE,
        Motion::PageDown => Vec2::Y * height * PAGE,
        Motion::Start => Vec2::MIN,
        Motion::End => Vec2::MAX,
        _ => motion.direction().unwrap_or_default() * STEP,
    }
}
