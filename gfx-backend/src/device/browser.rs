//! Opens a device for a canvas.

use web_sys::HtmlCanvasElement;
use web_sys::wasm_bindgen::JsCast;

use crate::{Device, Error, WindowSurface};

impl Device {
    /// Opens a device that can present to a new canvas, and that canvas's swap chain: on WebGPU
    /// where the browser has it, and on WebGL2 otherwise. `?backend=webgl2` or `webgpu` in the
    /// page's address allows only that one.
    pub async fn for_canvas(canvas: HtmlCanvasElement) -> Result<(Self, WindowSurface), Error> {
        match twinpipe_web::query("backend").map(|name| name.to_lowercase()).as_deref() {
            Some("webgpu") => on_webgpu(canvas).await.map_err(lacking("WebGPU")),
            Some("webgl2") => Self::for_canvas_on_webgl2(canvas).await,
            _ => match on_webgpu(canvas.clone()).await {
                Ok(opened) => Ok(opened),
                Err(_) => on_webgl2(canvas).await.map_err(lacking("WebGPU or WebGL2")),
            },
        }
    }

    /// As [`for_canvas`](Self::for_canvas) on WebGL2, for where WebGPU opens but does not last.
    pub async fn for_canvas_on_webgl2(
        canvas: HtmlCanvasElement,
    ) -> Result<(Self, WindowSurface), Error> {
        on_webgl2(canvas).await.map_err(lacking("WebGL2"))
    }
}

fn lacking(api: &'static str) -> impl FnOnce(Error) -> Error {
    move |error| Error::NoBrowserGraphics { api, source: error.into() }
}

/// The device comes first, because a canvas that has been asked for WebGPU never gives WebGL2.
async fn on_webgpu(canvas: HtmlCanvasElement) -> Result<(Device, WindowSurface), Error> {
    let instance = instance(wgpu::Backends::BROWSER_WEBGPU);
    let device = Device::request_from(&instance, None).await?;
    Ok((device, surface(&instance, canvas)?))
}

async fn on_webgl2(canvas: HtmlCanvasElement) -> Result<(Device, WindowSurface), Error> {
    let instance = instance(wgpu::Backends::GL);
    let surface = surface(&instance, canvas.clone())?;
    let context = canvas.get_context("webgl2").ok().flatten();
    let context: Option<web_sys::WebGl2RenderingContext> = context.map(JsCast::unchecked_into);
    // wgpu panics at what a lost one answers.
    let context = context.filter(|context| !context.is_context_lost()).ok_or(Error::DeviceLost)?;
    let device = Device::request_from(&instance, surface.wgpu()).await?;
    _ = device.0.health.webgl.set(context);
    Ok((device, surface))
}

fn instance(backends: wgpu::Backends) -> wgpu::Instance {
    let usual = wgpu::InstanceDescriptor::new_without_display_handle();
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..usual })
}

fn surface(instance: &wgpu::Instance, canvas: HtmlCanvasElement) -> Result<WindowSurface, Error> {
    WindowSurface::new(instance, move || wgpu::SurfaceTarget::Canvas(canvas.clone()))
}
