//! The demos and the probe, built once and served from a folder whose name needs escaping.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use twinpipe::{Color, Image, ImageFile};
use twinpipe_site::{Result, Server, bind, compile, write_site};

pub const RED: Color = Color::rgb(255, 0, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);

const START: &str = r#"<script type="module">import init from "./probe.js"; await init()</script>"#;
const HEAD: &str = r#"<!doctype html><title>Host</title><link rel="icon" href="data:,">
    <meta name="viewport" content="width=device-width"><body style="margin: 0">"#;

const DOT: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='blue'/></svg>";
const FORMATS: &str = r#"{ "version": 1, "size": [400, 200], "nodes": [
    { "position": [0, 0], "scale": [2, 2], "map": { "file": "cave.ldtk", "level": "Hall" } },
    { "position": [200, 68], "scale": [4, 4], "skeleton": { "file": "puppet_ske.json", "animation": "reach" } },
    { "position": [50, 150], "size": [80, 80], "sprite": { "texture": "dot.svg" } }
] }"#;

/// Where the tests keep what they make.
pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser")
}

/// That of the host, with a slash at its end.
pub fn host() -> &'static str {
    static HOST: LazyLock<String> = LazyLock::new(|| {
        let root = scratch().join("host");
        write(&root.join("my site")).expect("the site builds");
        let server = Server::bind(&root, 0).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.run());
        address
    });
    &HOST
}

fn write(site: &Path) -> Result {
    let packages = ["--package", "twinpipe-demos", "--package", "twinpipe-site"];
    // Optimising would take longer than it saves.
    let plain = ["--config", "profile.dev.opt-level=0"];
    let programs = compile(
        "dev",
        &[&packages[..], &["--bin", "twinpipe", "--example", "probe"], &plain].concat(),
    )?;
    _ = fs::remove_dir_all(site);
    write_site(&programs.join("twinpipe.wasm"), site)?;
    bind(&programs.join("examples/probe.wasm"), site)?;

    fs::write(site.join("probe.html"), format!("{HEAD}{START}"))?;
    let article = r#"<div id="twinpipe" style="width: 400px"></div><p style="height: 3000px">"#;
    fs::write(site.join("article.html"), format!("{HEAD}{article}{START}"))?;

    let mut random = fastrand::Rng::with_seed(1);
    let noise = (0..256 * 256 * 4).map(|_| random.u8(..)).collect();
    let pictures =
        [("red dot#1", Image::from_fn(4, 4, |_, _| RED)?), ("noise", Image::new(256, 256, noise)?)];
    fs::create_dir(site.join("art"))?;
    for (name, picture) in pictures {
        fs::write(site.join(format!("art/{name}.png")), picture.encode_png()?)?;
    }
    let frame = r#"{"dot": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}"#;
    let atlas = format!(r#"{{"frames": {frame}, "meta": {{"image": "red dot#1.png"}}}}"#);
    fs::write(site.join("art/sheet.json"), atlas)?;
    fs::write(site.join("art/plain.txt"), "é世")?;
    fs::write(site.join("art/marked.txt"), "\u{feff}é世")?;
    let wide: Vec<_> = "\u{feff}é世".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(site.join("art/wide.txt"), wide)?;
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    for name in ["cave.ldtk", "puppet_ske.json", "puppet_tex.json", "quarters.png"] {
        fs::copy(tests.join("fixtures/version-1/art").join(name), site.join("art").join(name))?;
    }
    fs::write(site.join("art/dot.svg"), DOT)?;
    fs::write(site.join("art/formats.json"), FORMATS)?;
    for entry in walkdir::WalkDir::new(tests.join("conformance")) {
        let from = entry?.into_path();
        let to = site.join(from.strip_prefix(&tests)?);
        if from.is_dir() { fs::create_dir(to)? } else { _ = fs::copy(from, to)? }
    }
    Ok(())
}
