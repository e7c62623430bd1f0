//! What the page says of itself.

use web_sys::{Document, UrlSearchParams, Window};

pub fn window() -> Window {
    web_sys::window().expect("twinpipe runs on a page, and not in a worker")
}

/// The page's document.
pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// The value of `?name=` in the page's address, unless it is empty.
pub fn query(name: &str) -> Option<String> {
    let search = web_sys::window()?.location().search().ok()?;
    UrlSearchParams::new_with_str(&search).ok()?.get(name).filter(|value| !value.is_empty())
}

/// Whether the tab is out of sight.
pub fn is_hidden() -> bool {
    document().hidden()
}

/// Whether the browser runs on macOS or iOS.
pub fn is_apple() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS X"))
}
