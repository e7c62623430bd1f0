//! Images, as the page gets them.

use twinpipe::Image;
use wasm_bindgen::prelude::*;

/// RGBA with straight alpha, the top row first.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

impl From<&Image> for Picture {
    fn from(image: &Image) -> Self {
        let [width, height] = image.size();
        Self { width, height, pixels: image.bytes().into() }
    }
}
