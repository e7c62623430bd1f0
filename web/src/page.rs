//! What the page says of itself.

use web_sys::{Document, FocusOptions, HtmlElement, UrlSearchParams, Window};

pub fn window() -> Window {
    web_sys::window().expect("twinpipe runs on a page, and not in a worker")
}

/// The page's document.
pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// Gives an element the keys, and does not scroll to it.
pub fn focus(element: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.focus_with_options(&options);
}

/// The value of `?name=` in the page's address, unless it is empty.
pub fn query(name: &str) -> Option<String> {
    let search = web_sys::window()?.location().search().ok()?;
    UrlSearchParams::new_with_str(&search).ok()?.get(name).filter(|value| !value.is_empty())
}

/// Whether the page may go fullscreen at all.
pub fn has_fullscreen() -> bool {
    document().fullscreen_enabled()
}

/// Whether the player has just pressed something. A browser too old to say gets a yes.
pub fn was_just_used() -> bool {
    let activation = window().navigator().user_activation();
    activation.is_undefined() || activation.is_active()
}

/// Whether the browser runs on macOS or iOS.
pub fn is_apple() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS X"))
}
