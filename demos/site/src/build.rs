//! From source to static files.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

use crate::Result;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: [(&str, &str); 2] = [
    ("index.html", include_str!("../page/index.html")),
    ("style.css", include_str!("../page/style.css")),
];

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is demos/site")
}

/// Where the workspace's builds go.
pub fn target_folder() -> PathBuf {
    let chosen = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute);
    chosen.and_then(std::io::Result::ok).unwrap_or_else(|| workspace().join("target"))
}

/// Runs `cargo build` for the web, and returns the folder that its programs are in.
///
/// `TWINPIPE_CROSS_TOOLCHAIN` names a folder with another `cargo` and `rustc`, where the usual ones
/// cannot have the target.
pub fn compile(profile: &str, arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    let mut folder = target_folder();
    if let Some(tools) = env::var_os("TWINPIPE_CROSS_TOOLCHAIN").map(PathBuf::from) {
        cargo = Command::new(tools.join("cargo"));
        cargo.env("RUSTC", tools.join("rustc"));
        // Two toolchains in one folder would each build again what the other built.
        folder.push("cross");
    }
    cargo.current_dir(workspace()).args(["build", "--target", TARGET, "--profile", profile]);
    if !cargo.arg("--target-dir").arg(&folder).args(arguments).status()?.success() {
        Err(format!(
            "the build failed; if the target is missing, run `rustup target add {TARGET}`"
        ))?;
    }
    Ok(folder.join(TARGET).join(if profile == "dev" { "debug" } else { profile }))
}

/// Writes a program into a folder as `NAME_bg.wasm`, with `NAME.js` to load it.
pub fn bind(program: &Path, folder: &Path) -> Result {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).web(true)?.typescript(false).omit_default_module_path(false);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}

/// Writes the demos' program and their page into a folder.
pub fn write_site(program: &Path, folder: &Path) -> Result {
    bind(program, folder)?;
    Ok(PAGE.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?)
}
