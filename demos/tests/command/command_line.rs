use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use twinpipe::{Color, Image, ImageFile, Mode};

struct Folder(tempfile::TempDir);

impl Folder {
    /// With `scene.json`: two sprites with different textures.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, color) in [("a.png", 0xff0000), ("b.png", 0x00ff00)] {
            folder.write(
                name,
                Image::from_fn(4, 4, |_, _| Color::hex(color)).unwrap().encode_png().unwrap(),
            );
        }
        folder.write_scene("scene.json", "alpha");
        folder
    }

    fn write_scene(&self, name: &str, blend: &str) {
        let text = format!(
            r#"{{ "version": 1, "size": [8, 4], "nodes": [
                {{ "position": [2, 2], "sprite": {{ "texture": "a.png" }} }},
                {{ "name": "second", "position": [6, 2], "sprite": {{ "texture": "b.png", "blend": "{blend}" }} }} ] }}"#
        );
        self.write(name, text);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn picture(&self, name: &str) -> Image {
        Image::decode(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn run_with(&self, line: &str, environment: &[(&str, &str)]) -> Output {
        let mut command = Command::new(Path::new(env!("CARGO_BIN_EXE_twinpipe")));
        command.args(line.split(' ')).current_dir(self.0.path()).env_remove("TWINPIPE_PIPELINE");
        command.envs(environment.iter().copied()).output().unwrap()
    }

    /// Its standard output.
    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let output = self.run_with(line, &[]);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn fails(&self, line: &str, environment: &[(&str, &str)], words: &[&str]) {
        let output = self.run_with(line, environment);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{line}: {:?}, {message}",
            output.status
        );
        assert!(words.iter().all(|word| message.contains(word)), "{line}: {message}");
    }
}

fn options(mode: Mode) -> String {
    format!("--pipeline {} --batching {}", mode.pipeline, mode.batching.name())
}

#[test]
fn render_saves_the_picture_and_its_costs() {
    let folder = Folder::new();
    folder.write_scene("scene.json", "multiply");
    for mode in Mode::all() {
        folder.succeeds(&format!("render scene.json {} --out f.png --stats f.json", options(mode)));
        let stats = folder.json("f.json");
        assert_eq!(folder.picture("f.png").pixel(1, 1), Color::hex(0xff0000));
        assert_eq!(
            (&stats["draw_calls"], &stats["breaks"][0]["node"]),
            (&2.into(), &"second".into())
        );
        assert!(stats["upload_bytes"].as_u64().unwrap() >= 2 * 4 * 4 * 4);
    }
}

/// Only a new process has textures with the lowest ids, which other small numbers may be taken for.
#[test]
fn the_first_textures_of_a_process_each_keep_their_slot_in_a_draw() {
    let folder = Folder::new();
    let color = |index: u32| Color::hex(0x100f00 * index + 0xff);
    let sprites = (0..14).map(|index| {
        let image = Image::from_fn(1, 1, |_, _| color(index)).unwrap();
        folder.write(&format!("{index}.png"), image.encode_png().unwrap());
        let unpacked = serde_json::json!({ "image": format!("{index}.png"), "wrap": "repeat" });
        serde_json::json!({ "position": [index, 0], "anchor": [0, 0], "sprite": { "texture": unpacked } })
    });
    let nodes: Vec<_> = sprites.collect();
    folder.write(
        "row.json",
        serde_json::json!({ "version": 1, "size": [14, 1], "nodes": nodes }).to_string(),
    );
    folder.succeeds("render row.json --out f.png");
    assert_eq!(folder.picture("f.png"), Image::from_fn(14, 1, |x, _| color(x)).unwrap());
}

#[test]
fn the_environment_chooses_the_pipeline() {
    let folder = Folder::new();
    for mode in Mode::all() {
        let output = folder.run_with(
            "render scene.json --stats f.json",
            &[("TWINPIPE_PIPELINE", mode.pipeline.name())],
        );
        assert!(output.status.success());
        assert_eq!(folder.json("f.json")["pipeline"], mode.pipeline.name());
    }
    folder.fails(
        "render scene.json",
        &[("TWINPIPE_PIPELINE", "flo")],
        &["TWINPIPE_PIPELINE", "flo`"],
    );
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_outputs() {
    let folder = Folder::new();
    folder.write("f.png", "precious");
    folder.write(
        "typo.json",
        "{ \"version\": 1, \"size\": [8, 8],\n\"nodes\": [{ \"positon\": [1, 1] }] }",
    );
    folder.fails("render absent.json --out f.png", &[], &["absent.json"]);
    folder.fails(
        "render typo.json --out f.png",
        &[],
        &["typo.json", "line 2", "nodes[0]", "positon", "position"],
    );
    folder.fails(
        "render scene.json --out f.png",
        &[("WGPU_BACKEND", "noop")],
        &["no graphics adapter"],
    );
    folder.fails("render scene.json --out nowhere/f.png", &[], &["nowhere"]);
    folder.fails("compare bunies --json f.png", &[], &["bunies", "bunnies"]);
    folder.fails("compare demo:hord", &[], &["hord`", "horde"]);
    folder.fails(
        "demo cards --out f.png",
        &[("TWINPIPE_COMPARE_FRAMES", "all")],
        &["_FRAMES", "`all`"],
    );
    folder.fails("compare still --nodes 0", &[], &["--nodes"]);
    assert_eq!(std::fs::read(folder.path("f.png")).unwrap(), b"precious");
}

#[test]
fn compare_reports_every_row_and_the_floor() {
    let folder = Folder::new();
    let table = folder.succeeds(
        "compare bunnies tree scene.json --nodes 300 --frames 2 --json rows.json --html page.html",
    );
    assert_eq!(table.matches("The pictures agree.").count(), 3, "{table}");
    let json = folder.json("rows.json");
    assert!(table.contains(json["adapter"].as_str().unwrap()) && table.contains("Winner"));
    let rows = json["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 3 * Mode::all().count() + 2);
    let floor = rows.iter().find(|row| row["pipeline"] == "floor").unwrap();
    assert_eq!(
        (&floor["workload"], &floor["nodes"], &floor["upload_bytes"]),
        (&"bunnies".into(), &300.into(), &(300 * 8).into())
    );
    let features = twinpipe::Device::headless().unwrap().wgpu().features();
    let has_timestamps = features.contains(twinpipe::wgpu::Features::TIMESTAMP_QUERY);
    let is_timed = |row: &&Value| row["gpu_ms"].as_f64().is_some_and(|time| time > 0.0);
    assert_eq!(rows.iter().filter(is_timed).count(), if has_timestamps { rows.len() } else { 0 });
    assert!(rows.iter().all(|row| row["cpu_ms"].is_f64()
        && row["frame_ms"].is_f64()
        && row["batching"].is_string()));
    assert!(
        std::fs::read_to_string(folder.path("page.html")).unwrap().contains("CPU ms against nodes")
    );
}

#[test]
fn a_demo_is_compared_by_name_or_through_the_environment() {
    let folder = Folder::new();
    let table = folder.succeeds("compare demo:mixed --frames 1");
    assert!(table.contains("demo:mixed: ") && table.contains("The pictures agree."), "{table}");

    // The second game stops before its comparison has all that it wants.
    for (wanted, played, measured) in [("1", 5, 1), ("100", 5, 2)] {
        let environment = [("TWINPIPE_COMPARE", "rows.json"), ("TWINPIPE_COMPARE_FRAMES", wanted)];
        let output =
            folder.run_with(&format!("demo mixed --frames {played} --out f.png"), &environment);
        let told = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && told.contains("wrote rows.json"), "{told}");
        assert_eq!(folder.json("rows.json")["rows"][0]["frames"], measured);
    }
}

#[test]
fn a_baseline_fails_the_run_when_draw_calls_rise() {
    let folder = Folder::new();
    folder.succeeds("compare scene.json --frames 1 --json old.json");
    folder.succeeds("compare scene.json --frames 1 --baseline old.json");
    folder.write_scene("scene.json", "multiply");
    folder.fails(
        "compare scene.json --frames 1 --baseline old.json",
        &[],
        &["scene.json", "tuned: 1 → 2"],
    );
    folder.succeeds("compare bunnies --nodes 90 --frames 1 --json few.json");
    folder.succeeds(
        "compare bunnies --nodes 90 --frames 1 --baseline few.json --gate uploads,passes",
    );
    folder.succeeds("compare bunnies --nodes 900 --frames 1 --baseline few.json");
    folder.fails(
        "compare bunnies --nodes 900 --frames 1 --baseline few.json --gate uploads",
        &[],
        &["floor: 720 → 7,200 uploaded bytes"],
    );
    folder.fails(
        "compare still --nodes 9 --frames 1 --baseline old.json",
        &[],
        &["old.json", "no row"],
    );
    folder.fails("compare scene.json --baseline scene.json", &[], &["scene.json", "rows"]);
}

#[test]
fn explain_names_the_node_and_lists_steps() {
    let folder = Folder::new();
    folder.write_scene("scene.json", "multiply");
    let text = folder.succeeds("explain scene.json --steps");
    assert!(
        ["blend: 1 draw call", "second  b.png", "What to do", "Steps:", "second: "]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn every_demo_is_the_same_every_way() {
    let folder = Folder::new();
    for demo in ["game", "gallery", "effects", "bunnymark", "mixed"] {
        let mut first = None;
        for mode in Mode::all() {
            folder.succeeds(&format!(
                "demo {demo} {} --frames 3 --out f.png --stats f.json",
                options(mode)
            ));
            let picture = folder.picture("f.png");
            let stats = folder.json("f.json");
            let apart = first.get_or_insert_with(|| picture.clone()).pixels_apart(&picture, 4);
            assert!(apart <= 30, "{demo}, {mode}: {apart} pixels differ");
            assert_eq!(stats["breaks"].as_array().unwrap().len() + 1, stats["draw_calls"]);
            if demo == "mixed" && mode.pipeline.name() == "queue" {
                for (table, length) in [("groups", 5), ("commands", 6)] {
                    let counts = stats[table].as_object().unwrap();
                    let is_classic = mode.batching.name() == "classic";
                    assert!(
                        counts.len() == length
                            && (!is_classic || counts.values().all(|count| count != 0)),
                        "{counts:?}"
                    );
                }
            }
        }
    }
}
