//! The plan of the workloads that are made of sprites.

use serde_json::json;
use twinpipe::Scene;
use twinpipe_benches::plan::{self, Bunny, TICK, TURN, VIEW};
use wasm_bindgen::prelude::*;

use crate::picture::Picture;
use crate::{hex, to_js};

#[wasm_bindgen]
pub fn constants() -> JsValue {
    to_js(&json!({
        "view": VIEW.to_array(),
        "background": hex(Scene::new(VIEW).background),
        "tick": TICK,
        "turn": TURN,
    }))
}

#[wasm_bindgen]
pub fn picture(index: usize) -> Picture {
    Picture::from(&plan::picture(index))
}

#[wasm_bindgen]
pub fn tint(index: usize) -> u32 {
    hex(plan::tint(index))
}

/// The position and the velocity of each bunny.
#[wasm_bindgen]
pub fn swarm(count: usize) -> Vec<f32> {
    let fields = |Bunny { position, velocity }| [position.x, position.y, velocity.x, velocity.y];
    Bunny::swarm(count).into_iter().flat_map(fields).collect()
}

/// The parent and the offset of each twig.
#[wasm_bindgen]
pub fn tree(count: usize) -> Vec<f32> {
    let fields = |twig: plan::Twig| [twig.parent as f32, twig.offset.x, twig.offset.y];
    plan::tree(count).into_iter().flat_map(fields).collect()
}

/// The choices that a workload makes as it runs.
#[wasm_bindgen]
pub struct Dice(fastrand::Rng);

#[wasm_bindgen]
impl Dice {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(plan::random())
    }

    #[wasm_bindgen(js_name = onePercent)]
    pub fn one_percent(&mut self, count: usize) -> Vec<usize> {
        plan::one_percent(&mut self.0, count)
    }

    /// Those of `count` new bunnies.
    pub fn positions(&mut self, count: usize) -> Vec<f32> {
        (0..count).flat_map(|_| Bunny::new(&mut self.0).position.to_array()).collect()
    }
}
