//! Turns a player's input into edits of widgets, and into events.

mod carrying;
mod event;
mod focus;
mod keys;
mod modals;
mod navigation;
mod nodes;
mod pointer;
mod popups;
mod queries;
mod scrolling;
mod traces;

use std::sync::OnceLock;

use glam::Vec2;
use twinpipe_core::{Error, NodeId, Scene};

use crate::UiInput;
use crate::widgets::{Gesture, Response};
use event::{Path, path_of};
use focus::Focus;
use modals::OpenModal;
use pointer::{Hold, LastPress};
use popups::{Menu, Tip};

pub use event::{UiEvent, UiEventKind};

/// What the player is doing to a scene's nodes: the pointer, the focus, and this update's events.
///
/// A game's loop has one and drives it. A host with a loop of its own [sends](Self::send) it input,
/// calls [`update`](Self::update) before its logic and [`finish`](Self::finish) after.
#[derive(Debug, Default)]
pub struct Ui {
    /// What pasting gives, and where copying goes. A game's window keeps this as the system has it.
    pub clipboard: String,
    has_copied: bool,
    waiting: Vec<UiInput>,
    events: Vec<UiEvent>,
    took_pointer: bool,
    took_keys: bool,
    /// The seconds of all updates so far.
    time: f64,
    pointer: Option<Vec2>,
    pointer_moved_at: f64,
    /// What is under it, once that has been asked.
    hover: OnceLock<Path>,
    hover_since: f64,
    hold: Option<Hold>,
    last_press: Option<LastPress>,
    /// What scrolls on by itself, and how many units a second.
    coasting: Option<(NodeId, Vec2)>,
    focus: Focus,
    /// From the lowest.
    modals: Vec<OpenModal>,
    menu: Option<Menu>,
    tip: Tip,
}

impl Ui {
    /// Gives it input, for the next update.
    pub fn send(&mut self, input: UiInput) {
        match (self.waiting.last_mut(), input) {
            // A trackpad sends many in a frame, and each would be a search.
            (Some(UiInput::Wheel(notches)), UiInput::Wheel(more)) => *notches += more,
            (_, input) => self.waiting.push(input),
        }
    }

    /// Handles what it was sent, and lets time pass. The events are there until it is finished.
    pub fn update(&mut self, scene: &mut Scene, seconds: f32) -> Result<(), Error> {
        self.time += if seconds > 0.0 { f64::from(seconds.min(f32::MAX)) } else { 0.0 };
        self.follow_scene(scene)?;
        for input in std::mem::take(&mut self.waiting) {
            // Many moves come in one update, and the layout follows them once.
            let is_move = matches!(input, UiInput::PointerAt(_));
            self.handle(scene, input)?;
            self.hover.take();
            if !is_move {
                self.follow_scene(scene)?;
            }
        }
        self.keep_holding(scene);
        self.coast(scene, seconds);
        scene.lay_out()?;
        self.expire_hover(scene);
        let under = self.responding_path(scene);
        self.follow_pointer(scene, &under);
        self.follow_tip(scene, under)?;
        self.blink(scene);
        self.took_keys |= !self.modals.is_empty() || self.is_typing(scene);
        Ok(())
    }

    /// Forgets the update's events, and catches up with what the game has done to the scene.
    pub fn finish(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.events.clear();
        (self.took_pointer, self.took_keys) = (false, false);
        self.follow_scene(scene)?;
        self.follow_popups(scene)?;
        self.follow_ring(scene)
    }

    /// Whether the player has copied to the [`clipboard`](Self::clipboard) since the last call.
    pub fn take_copied(&mut self) -> bool {
        std::mem::take(&mut self.has_copied)
    }

    fn follow_scene(&mut self, scene: &mut Scene) -> Result<(), Error> {
        scene.lay_out()?;
        self.sweep(scene);
        self.follow_modals(scene);
        if self.menu.as_ref().is_some_and(|menu| !self.may_hold_focus(scene, menu.owner)) {
            self.close_menu(scene);
        }
        self.follow_focus(scene)
    }

    fn handle(&mut self, scene: &mut Scene, input: UiInput) -> Result<(), Error> {
        match input {
            UiInput::PointerAt(pixel) => {
                self.move_pointer(scene, pixel.filter(|it| it.is_finite()))?
            }
            UiInput::Press { is_touch, selects } => self.press(scene, is_touch, selects)?,
            UiInput::Release => self.release(scene)?,
            UiInput::Cancel => {
                self.pointer.take_if(|_| self.hold.as_ref().is_some_and(|hold| hold.is_touch));
                self.cancel(scene);
            }
            UiInput::RightClick => self.right_click(scene),
            UiInput::Wheel(notches) => self.turn_wheel(scene, notches),
            UiInput::Command(command) => self.took_keys |= self.obey(scene, command)?,
            UiInput::Text(text) => {
                self.took_keys |= self.tell_focus(scene, Gesture::Text(&text))?
            }
            UiInput::Preedit(text, cursor) => {
                self.took_keys |= self.tell_focus(scene, Gesture::Preedit(&text, cursor))?;
            }
        }
        Ok(())
    }

    fn emit(&mut self, kind: UiEventKind, path: &[NodeId]) {
        // A dropdown's list is none of the game's nodes.
        let is_ours = self.menu.as_ref().is_some_and(|menu| path.contains(&menu.list));
        if !path.is_empty() && !is_ours {
            self.events.push(UiEvent { kind, path: path.into() });
        }
    }

    /// Gives a node's widget a gesture. Returns whether it was taken.
    fn tell(&mut self, scene: &mut Scene, id: NodeId, gesture: Gesture) -> Result<bool, Error> {
        let response = nodes::edit(scene, id, |widget, bounds| widget.respond(gesture, bounds));
        self.act_on(scene, id, response.unwrap_or(Response::Ignored))
    }

    fn act_on(&mut self, scene: &mut Scene, id: NodeId, response: Response) -> Result<bool, Error> {
        match response {
            Response::Ignored => return Ok(false),
            Response::Taken => {}
            Response::Changed => self.emit(UiEventKind::Change, &path_of(scene, id)),
            Response::Submitted => self.emit(UiEventKind::Submit, &path_of(scene, id)),
            Response::Opened => self.open_menu(scene, id)?,
        }
        self.focus.used_at = self.time;
        Ok(true)
    }
}
