//! Stands in for the overlay in a build that has no text to write it with. It never opens.

use super::clock::Timing;
use super::notice::Notice;
use super::{Context, InputEvent};
use crate::{Inspect, Renderer, Result, Target};

pub(super) struct Overlay;

impl Overlay {
    pub fn new(_is_allowed: bool) -> Self {
        Self
    }

    pub fn is_open(&self) -> bool {
        false
    }

    pub fn pauses_the_game(&self) -> bool {
        false
    }

    pub fn text(&self) -> &[String] {
        &[]
    }

    pub fn takes(&mut self, _: &InputEvent, _: &mut Context) -> bool {
        false
    }

    pub fn inspect(&self, own: Inspect) -> Inspect {
        own
    }

    pub fn draw(
        &mut self,
        _: &Renderer,
        _: &Context,
        _: Option<Timing>,
        _: Option<Notice>,
        _: Target,
    ) -> Result {
        Ok(())
    }
}
