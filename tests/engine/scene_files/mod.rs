//! Scene and prefab files.

mod actions;
mod attachments;
mod content;
mod faults;
pub mod fixture;
mod limits;
mod prefabs;
mod saving;
mod tiles;

use std::path::PathBuf;

use serde_json::Value;
use twinpipe::prelude::*;

use crate::support::*;

/// A temporary folder that holds `white.png`, eight pixels a side.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("white.png", png(8, Color::WHITE));
        folder
    }

    /// It holds the fixtures' art too.
    pub fn with_art() -> Self {
        let folder = Self::new();
        for file in std::fs::read_dir(fixture::in_project("tests/fixtures/version-1/art")).unwrap()
        {
            let file = file.unwrap();
            folder.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn assets(&self) -> Assets {
        Assets::in_folder(self.0.path())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write_prefab(&self, name: &str, root: &str) {
        self.write(name, format!(r#"{{ "version": 1, "root": {root} }}"#));
    }

    /// Writes `scene.json` with these nodes, and loads it.
    pub fn load(&self, nodes: &str) -> Result<Scene> {
        load_scene(self.write("scene.json", scene_with(nodes)))
    }

    /// Saves a scene and asserts that it opens with the same picture. Returns it and its JSON.
    #[track_caller]
    pub fn round_trip(&self, scene: &mut Scene) -> (Scene, Value) {
        let mut loaded =
            self.save(scene).and_then(|()| load_scene(self.path("saved.json"))).unwrap();
        assert_eq!(render_all(&mut loaded), render_all(scene));
        (loaded, serde_json::from_str(&self.read("saved.json")).unwrap())
    }

    fn save(&self, scene: &Scene) -> Result {
        save_scene(scene, self.path("saved.json"))
    }
}

pub fn png(side: u32, color: Color) -> Vec<u8> {
    Image::from_fn(side, side, |_, _| color).unwrap().encode_png().unwrap()
}

/// A scene 64 pixels a side, whose nodes begin on line 2.
pub fn scene_with(nodes: &str) -> String {
    format!("{{ \"version\": 1, \"size\": [64, 64], \"nodes\": [\n{nodes}\n] }}")
}

/// Asserts that there is an error whose message has all these parts.
#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}

fn node<'a>(scene: &'a Scene, path: &str) -> NodeRef<'a> {
    scene.node(scene.find_path(path).unwrap()).unwrap()
}

fn node_mut<'a>(scene: &'a mut Scene, path: &str) -> NodeMut<'a> {
    scene.node_mut(scene.find_path(path).unwrap()).unwrap()
}
