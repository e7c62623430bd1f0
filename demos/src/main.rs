//! The `twinpipe` command.

mod commands;
mod demos;

use std::process::ExitCode;

use clap::Parser;

use commands::{Compare, Demo, Explain, Render, View};

/// Renders, compares and explains scenes on twinpipe's two pipelines.
#[derive(Parser)]
#[command(name = "twinpipe", version)]
enum Command {
    /// Draws a file with no window, and saves the picture or what it cost.
    Render(Render),
    /// Shows a file in a window. P switches pipeline, B batching, and F3 opens the overlay.
    View(View),
    /// Measures workloads or files on every pipeline and batching.
    Compare(Compare),
    /// Says why a file takes the draw calls that it does.
    Explain(Explain),
    /// Runs a demo in a window or, with --out or --stats, headless.
    Demo(Demo),
    /// Prints the JSON Schema of scene files.
    Schema,
}

fn main() -> ExitCode {
    let filter = env_logger::Env::default().default_filter_or("twinpipe=info");
    env_logger::Builder::from_env(filter).init();
    let outcome = match Command::parse() {
        Command::Render(command) => command.run(),
        Command::View(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Demo(command) => command.run(),
        Command::Schema => commands::print(twinpipe::scene_schema()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
