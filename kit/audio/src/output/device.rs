//! The system's default output, through cpal.
//!
//! kira's own backend for cpal panics if a device goes while it is being opened again, and cannot
//! resume a browser's audio context.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use kira::backend::Renderer;

use super::mixer::Mixer;

/// What the stream's callbacks tell the game's thread.
#[derive(Default)]
struct Signals {
    has_mixed: AtomicBool,
    is_lost: AtomicBool,
}

pub(super) struct Device {
    stream: Stream,
    signals: Arc<Signals>,
}

impl Device {
    pub fn open() -> Result<(Self, Mixer), String> {
        // Or ALSA prints eight lines on stderr about a missing card.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();
        Self::open_default().map_err(|error| error.to_string())
    }

    fn open_default() -> Result<(Self, Mixer), cpal::Error> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
        let supported = device.default_output_config()?;
        let build = match supported.sample_format() {
            SampleFormat::I16 => build_stream::<i16>,
            SampleFormat::U16 => build_stream::<u16>,
            SampleFormat::I24 => build_stream::<cpal::I24>,
            SampleFormat::I32 => build_stream::<i32>,
            _ => build_stream::<f32>,
        };
        let (mixer, renderer) = Mixer::new(supported.sample_rate());
        let signals = Arc::default();
        let stream = build(&device, supported.config(), renderer, &signals)?;
        stream.play()?;
        Ok((Self { stream, signals }, mixer))
    }

    /// Resumes a stream that a browser has suspended.
    pub fn resume(&self) {
        if let Err(error) = self.stream.play() {
            log::debug!("the sound device did not resume: {error}");
        }
    }

    /// Whether it has asked for samples since this was last called.
    pub fn has_mixed(&self) -> bool {
        self.signals.has_mixed.swap(false, Ordering::Relaxed)
    }

    pub fn is_lost(&self) -> bool {
        self.signals.is_lost.load(Ordering::Relaxed)
    }
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut renderer: Renderer,
    signals: &Arc<Signals>,
) -> Result<Stream, cpal::Error> {
    let mut mixed = Vec::new();
    let fill_signals = signals.clone();
    let fill = move |out: &mut [T], _: &_| {
        mixed.resize(out.len(), 0.0);
        renderer.on_start_processing();
        renderer.process(&mut mixed, config.channels);
        for (out, &sample) in out.iter_mut().zip(&mixed) {
            *out = T::from_sample(sample);
        }
        fill_signals.has_mixed.store(true, Ordering::Relaxed);
    };
    let signals = signals.clone();
    let on_error = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        // After any other error a stream may be dead, or fail again without end.
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            signals.is_lost.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}
