//! Has the browser save a file.

use wasm_bindgen::JsCast;
use web_sys::{Blob, HtmlAnchorElement, Url};

use crate::later;
use crate::stage::element;

/// Saves some text under a name.
pub fn download_text(name: &str, text: &str) {
    download(name, Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok());
}

pub(crate) fn download(name: &str, content: Option<Blob>) {
    let address = content.and_then(|blob| Url::create_object_url_with_blob(&blob).ok());
    let Some(address) = address else { return log::warn!("{name} could not be saved") };
    let link: HtmlAnchorElement = element("a", "").unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    later(move || _ = Url::revoke_object_url(&address));
}
