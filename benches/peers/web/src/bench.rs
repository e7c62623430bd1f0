//! Measures twinpipe's tuned pipelines and the page's peers in alternation.

use serde_json::json;
use twinpipe::measure::{Comparison, Contender, Measurement, Row};
use twinpipe::{Batching, Device, Mode, Pipeline, Renderer};
use twinpipe_benches::Workload;
use twinpipe_benches::plan::horde_atlas::Atlas;
use wasm_bindgen::prelude::*;

use crate::ours::Ours;
use crate::peer::{Peer, PeerContender};
use crate::picture::Picture;
use crate::{Thrown, to_js};

/// Each wait takes milliseconds, so a rehearsal waits only this often.
const FRAMES_IN_FLIGHT: u32 = 20;

/// twinpipe on the best backend that the browser has.
#[wasm_bindgen]
pub struct Bench {
    device: Device,
}

/// How one contender did.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    pub figures: JsValue,
    pub picture: Picture,
}

#[wasm_bindgen]
impl Bench {
    pub async fn start() -> Thrown<Bench> {
        twinpipe_web::connect_console();
        Ok(Self { device: Device::request().await? })
    }

    pub fn adapter(&self) -> String {
        self.device.adapter_name()
    }

    /// `None` on WebGL2.
    #[wasm_bindgen(js_name = gpuDevice)]
    pub fn gpu_device(&self) -> Option<js_sys::Object> {
        self.device.wgpu().as_webgpu().map(|device| device.clone().unchecked_into())
    }

    /// The image that `horde`'s atlas refers to.
    #[wasm_bindgen(js_name = drawAtlas)]
    pub async fn draw_atlas(&self) -> Thrown<Picture> {
        let (_, mut sheet) = Atlas::lay_out()?;
        let mut renderer = Renderer::new(&self.device, Pipeline::Flow);
        Ok(Picture::from(&renderer.capture_async(&mut sheet).await?))
    }

    /// Draws frames that are not measured, on a square target with this side.
    pub async fn rehearse(
        &self,
        workload: String,
        nodes: usize,
        frames: u32,
        side: u32,
    ) -> Thrown<()> {
        for mode in tuned() {
            let (mut scene, mut update) = Workload::named(&workload)?.build(nodes)?;
            let mut renderer = Renderer::new(&self.device, mode);
            for frame in 1..=frames {
                update(&mut scene)?;
                renderer.render_offscreen(&mut scene, [side; 2])?;
                if frame % FRAMES_IN_FLIGHT == 0 || frame == frames {
                    self.device.finished().await?;
                }
            }
        }
        Ok(())
    }

    /// Gives an outcome for each of twinpipe's pipelines, and then for each peer.
    ///
    /// It calls `draw_in_full` after the timed frames, and before the pictures.
    pub async fn compare(
        &self,
        workload: String,
        nodes: usize,
        frames: u32,
        peers: Vec<Peer>,
        draw_in_full: js_sys::Function,
    ) -> Thrown<Vec<Outcome>> {
        let workload = Workload::named(&workload)?;
        let mut contenders: Vec<Box<dyn Contender>> = Vec::new();
        for mode in tuned() {
            let playback = workload.playback(&self.device, mode, nodes)?;
            contenders.push(Box::new(Ours { playback, draw_in_full: draw_in_full.clone() }));
        }
        for peer in peers {
            contenders.push(Box::new(PeerContender { peer, device: self.device.clone() }));
        }
        let mut comparison = Comparison::new(&self.device).frames(frames);
        let measured = comparison.add_contenders_async(workload.name, nodes, contenders).await?;
        Ok(measured.rows.iter().map(|row| outcome(measured, row)).collect())
    }
}

/// A workload's own size.
#[wasm_bindgen(js_name = sizeOf)]
pub fn size_of(workload: &str) -> Thrown<usize> {
    Ok(Workload::named(workload)?.size)
}

fn tuned() -> impl Iterator<Item = Mode> {
    Mode::all().filter(|mode| mode.batching == Batching::Tuned)
}

fn outcome(measured: &Measurement, row: &Row) -> Outcome {
    // Each picture is judged by itself, so that a wrong one costs no other its time.
    let rows = vec![measured.rows[0].clone(), row.clone()];
    let pair = Measurement { rows, ..measured.clone() };
    let figures = json!({
        "pipeline": row.pipeline,
        "median": row.cpu.median(),
        "worst": row.cpu.quantile(1.0),
        "draws": row.draw_calls,
        "uploadBytes": row.upload_bytes,
        "phases": row.phases,
        "pixelsApart": pair.disagreement(),
        "agrees": pair.pictures_agree(),
    });
    Outcome { figures: to_js(&figures), picture: Picture::from(&row.portrait.picture) }
}
