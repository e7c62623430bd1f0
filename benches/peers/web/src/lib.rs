//! twinpipe's side of the page, and the plan of each workload for PixiJS's side.
//!
//! `page/twinpipe_pixi.d.ts` declares what this exports.

#![cfg(target_family = "wasm")]

mod bench;
mod horde;
mod ours;
mod peer;
mod picture;
mod sprites;

use serde_json::Value;
use twinpipe::{Color, Error};
use wasm_bindgen::prelude::*;

/// A result whose error is thrown in the page.
type Thrown<T> = Result<T, JsError>;

fn failure(thrown: JsValue) -> Error {
    format!("the page's script failed: {thrown:?}").into()
}

fn to_js(value: &Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).expect("it is JSON")
}

/// As PixiJS takes a tint.
fn hex(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}
