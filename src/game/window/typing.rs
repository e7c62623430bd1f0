//! What a text field needs of its window.

use super::open::OpenWindow;
use crate::{Context, WindowSettings};

/// Applies the game's settings, with the input method on for as long as a field has the focus.
pub(super) fn after_frame(open: &mut OpenWindow, cx: &mut Context) {
    if cx.ui.take_copied() {
        open.surroundings.copy(&cx.ui.clipboard);
    }
    match cx.ui.caret_area(&cx.scene) {
        None => open.apply(&cx.window),
        input_area => {
            open.apply(&WindowSettings { input_method: true, input_area, ..cx.window.clone() })
        }
    }
}
