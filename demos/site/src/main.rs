//! What `scripts/web` runs.

use std::process::ExitCode;

use clap::Parser;
use twinpipe_site::{Result, Server, compile, target_folder, write_site};

/// Builds the demos into target/web, as static files, and serves them on loopback.
#[derive(Parser)]
#[command(name = "scripts/web")]
struct Options {
    /// Only builds.
    #[arg(long)]
    no_serve: bool,
    /// The port; otherwise 8080, or any other if that is taken.
    #[arg(long)]
    port: Option<u16>,
    /// Builds sooner, and gives a larger and slower program.
    #[arg(long)]
    debug: bool,
}

fn main() -> ExitCode {
    let failed = run(Options::parse()).inspect_err(|error| eprintln!("error: {error}")).is_err();
    ExitCode::from(u8::from(failed))
}

fn run(options: Options) -> Result {
    let profile = if options.debug { "dev" } else { "site" };
    let programs = compile(profile, &["--package", "twinpipe-demos"])?;
    let site = target_folder().join("web");
    write_site(&programs.join("twinpipe.wasm"), &site)?;
    println!("wrote {}", site.display());
    if options.no_serve {
        return Ok(());
    }
    let server = match options.port {
        Some(port) => Server::bind(&site, port)?,
        None => Server::bind(&site, 8080).or_else(|_| Server::bind(&site, 0))?,
    };
    println!("serving it at {}; Ctrl+C stops", server.address());
    server.run();
    Ok(())
}
