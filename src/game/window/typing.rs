//! What a text field needs of its window.

use super::open::OpenWindow;
use crate::{Context, WindowSettings};

/// Applies the game's settings, with the input method on for as long as a field has the focus.
pub(super) fn after_frame(open: &mut OpenWindow, cx: &mut Context) {
    if cx.ui.take_copied() {
        open.surroundings.copy(&cx.ui.clipboard);
    }
    let input_area = cx.ui.caret_area(&cx.scene);
    let field = input_area.and(cx.ui.focused());
    // Turning it off drops what was being composed for the field before.
    if std::mem::replace(&mut open.typed_in, field) != field || field.is_none() {
        open.apply(&cx.window);
    }
    if field.is_some() {
        let input_method =
            open.surroundings.prepare_input_method(cx.ui.is_typing_a_secret(&cx.scene));
        open.apply(&WindowSettings { input_method, input_area, ..cx.window.clone() });
    }
}
