//! Stands in for the UI in a build without it.

use super::{Context, InputEvent};
use crate::Result;

#[derive(Default)]
pub(super) struct UiDriver;

impl UiDriver {
    pub fn send(&mut self, cx: &mut Context, event: InputEvent, _letter: Option<char>) {
        cx.input.apply(event);
    }

    pub fn update(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    pub fn finish(&mut self, _: &mut Context) -> Result {
        Ok(())
    }
}
