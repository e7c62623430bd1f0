//! One of twinpipe's pipelines, as a contender whose picture is drawn apart from the timed frames.

use js_sys::Function;
use twinpipe::Result;
use twinpipe::measure::{Contender, FrameCost, Pending, Playback, Portrait};
use twinpipe_benches::Script;
use wasm_bindgen::JsValue;

pub struct Ours {
    pub playback: Playback<Script>,
    /// Has the page stop cutting draws short.
    pub draw_in_full: Function,
}

impl Contender for Ours {
    fn names(&self) -> [&'static str; 2] {
        self.playback.names()
    }

    fn frame(&mut self) -> Result<FrameCost> {
        self.playback.frame()
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        Box::pin(async {
            self.draw_in_full.call0(&JsValue::UNDEFINED).map_err(crate::failure)?;
            let Playback { scene, renderer, .. } = &mut self.playback;
            Ok(renderer.capture_async(scene).await?.into())
        })
    }
}
