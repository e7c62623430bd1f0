//! Texts that outlast the page, in local storage.

use web_sys::Storage;

use crate::BrowserError;
use crate::page::window;

fn storage() -> Result<Storage, BrowserError> {
    window().local_storage()?.ok_or_else(|| BrowserError("local storage is turned off".into()))
}

/// The text under a key. A browser that allows no storage has none.
pub fn read(key: &str) -> Option<String> {
    storage().ok()?.get_item(key).ok()?
}

/// Replaces it whole or, on any failure, leaves it as it was.
pub fn write(key: &str, text: &str) -> Result<(), BrowserError> {
    Ok(storage()?.set_item(key, text)?)
}
