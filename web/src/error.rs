use wasm_bindgen::{JsCast, JsValue};

/// What the browser refused, in its own words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BrowserError(pub(crate) String);

impl From<JsValue> for BrowserError {
    fn from(thrown: JsValue) -> Self {
        Self(message_of(&thrown).unwrap_or_else(|| "the browser gave no reason".into()))
    }
}

pub fn message_of(thrown: &JsValue) -> Option<String> {
    match thrown.dyn_ref::<js_sys::Error>() {
        Some(error) => Some(error.message().into()),
        None => thrown.as_string(),
    }
}
