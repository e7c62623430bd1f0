//! The subcommands, and the options that they share.

mod compare;
mod demo;
mod explain;
mod outputs;
mod render;
mod view;

use std::io::{ErrorKind, Write};
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use twinpipe::{Assets, Batching, Error, Mode, Pipeline, Result, Scene};

pub use compare::Compare;
pub use demo::Demo;
pub use explain::Explain;
pub use render::Render;
pub use view::View;

#[derive(clap::Args)]
struct ModeOptions {
    /// The pipeline; otherwise the one that TWINPIPE_PIPELINE names, or flow.
    #[arg(long, ignore_case = true, value_parser = one_of(Pipeline::ALL, Pipeline::name))]
    pipeline: Option<Pipeline>,
    /// The original engine's batching rules, or the fastest.
    #[arg(long, ignore_case = true, value_parser = one_of(&Batching::ALL, Batching::name), default_value = "tuned")]
    batching: Batching,
}

impl ModeOptions {
    fn mode(&self) -> Result<Mode> {
        Ok(Mode {
            pipeline: self.pipeline.map_or_else(Pipeline::from_env, Ok)?,
            batching: self.batching,
        })
    }
}

/// Parses one of some values by its name, and lists them in the help.
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |given| {
        all.iter()
            .copied()
            .find(|value| name(*value).eq_ignore_ascii_case(&given))
            .ok_or("not a choice")
    })
}

/// A scene file, or a preview of any other file that the engine loads.
fn open(path: &Path) -> Result<(Scene, Assets)> {
    let mut assets = Assets::in_folder(".");
    Ok((assets.preview(path)?, assets))
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: impl std::fmt::Display) -> Result {
    match write!(std::io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::file("standard output", error))
        }
        _ => Ok(()),
    }
}
