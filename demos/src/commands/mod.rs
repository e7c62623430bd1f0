//! The `twinpipe` command: its subcommands, and the options that they share.

mod compare;
mod demo;
mod explain;
mod outputs;
mod render;
mod view;

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use twinpipe::{Assets, Batching, Error, Mode, Pipeline, Result, Scene};

use compare::Compare;
use demo::Demo;
use explain::Explain;
use render::Render;
use view::View;

/// Renders, compares and explains scenes on twinpipe's two pipelines.
#[derive(Parser)]
#[command(name = "twinpipe", version)]
enum Command {
    /// Draws a file with no window, and saves the picture or what it cost.
    Render(Render),
    /// Shows a file in a window. P switches pipeline, B batching, and F3 opens the overlay.
    View(View),
    /// Measures workloads, files or demos on every pipeline and batching.
    Compare(Compare),
    /// Says why a file takes the draw calls that it does.
    Explain(Explain),
    /// Runs a demo in a window or, with --out or --stats, headless.
    Demo(Demo),
    /// Prints the JSON Schema of scene files.
    Schema,
}

pub fn run() -> ExitCode {
    let filter = env_logger::Env::default().default_filter_or("twinpipe=info");
    env_logger::Builder::from_env(filter).init();
    let outcome = match Command::parse() {
        Command::Render(command) => command.run(),
        Command::View(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Demo(command) => command.run(),
        Command::Schema => print(twinpipe::scene_schema()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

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
fn print(text: impl std::fmt::Display) -> Result {
    match write!(std::io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::file("standard output", error))
        }
        _ => Ok(()),
    }
}
