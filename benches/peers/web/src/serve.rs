//! Builds this crate for the web into a folder, and serves that until standard input closes.
//!
//! It prints the folder's address once it is ready.

use std::path::PathBuf;
use std::{env, io, thread};

use twinpipe_site::{Result, Server, bind, compile};

const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");

fn main() -> Result {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name the folder to serve")?);
    let programs = compile("site", &["--manifest-path", MANIFEST, "--lib"])?;
    bind(&programs.join("twinpipe_pixi.wasm"), &folder)?;
    let server = Server::bind(&folder, 0)?;
    println!("{}", server.address());
    thread::spawn(move || server.run());
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
