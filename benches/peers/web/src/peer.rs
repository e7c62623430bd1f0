//! A game in the page's script, as a contender.

use twinpipe::measure::{Contender, FrameCost, Pending, Portrait};
use twinpipe::{Device, Image, Result};
use twinpipe_benches::plan::VIEW;
use wasm_bindgen::prelude::*;

use crate::failure;

#[wasm_bindgen]
extern "C" {
    pub type Peer;

    #[wasm_bindgen(method, catch)]
    fn draw(this: &Peer) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn wait(this: &Peer) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn pixels(this: &Peer) -> Result<Vec<u8>, JsValue>;
}

pub struct PeerContender {
    pub peer: Peer,
    pub device: Device,
}

impl Contender for PeerContender {
    fn names(&self) -> [&'static str; 2] {
        ["PixiJS", ""]
    }

    fn frame(&mut self) -> Result<FrameCost> {
        let draw = || self.peer.draw().map(|()| FrameCost::default()).map_err(failure);
        let cost = FrameCost::measure(&self.device, draw)?;
        self.peer.wait().map_err(failure)?;
        Ok(cost)
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        Box::pin(async {
            let pixels = self.peer.pixels().map_err(failure)?;
            Ok(Image::new(VIEW.x as u32, VIEW.y as u32, pixels)?.into())
        })
    }
}
