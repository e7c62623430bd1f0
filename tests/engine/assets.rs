//! Finding files, caching them, and reloading those that change.

mod background;
mod own;

use std::path::Path;

use twinpipe::limits::MAX_FILE_BYTES;
use twinpipe::prelude::*;

use crate::scene_files::{Folder, assert_refused, png, scene_with};
use crate::support::*;

/// A shader that paints with its uniform `color`.
pub const FLAT: &str = "struct Settings { color: vec4f }
@group(2) @binding(0) var<uniform> settings: Settings;
fn shade(in: Fragment) -> vec4f { return settings.color; }";

const DOT: &str = r#"{ "position": [32, 32], "sprite": { "texture": "white.png" } }"#;

#[test]
fn files_are_looked_for_in_the_package_and_then_beside_the_program() {
    let mut assets = Assets::new();
    let program = std::env::current_exe().unwrap();
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(assets.locate("Cargo.toml"), package.join("Cargo.toml"));
    assert_eq!(assets.locate(program.file_name().unwrap()), program);
    let places = [package.join("gone.png"), program.with_file_name("gone.png")];
    assert_refused(assets.texture("gone.png"), &places.each_ref().map(|p| p.to_str().unwrap()));
}

#[test]
fn a_folder_or_a_huge_file_is_refused() {
    let folder = Folder::new();
    let huge = std::fs::File::create(folder.path("huge.png")).unwrap();
    huge.set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_refused(folder.assets().texture("huge.png"), &["huge.png", "file size limit"]);
    assert_refused(folder.assets().texture("."), &["folder"]);
}

#[test]
fn embedded_files_refer_to_each_other() {
    let mut assets = Assets::new();
    assets.embed("game/white.png", png(8, GREEN));
    assets.embed("game/level.json", scene_with(DOT).into_bytes());
    assert_at(&render_all(&mut assets.scene("game/level.json").unwrap()), [32, 32], GREEN);
}

#[test]
fn a_folder_is_listed_and_once_shipped_is_found_inside_the_program() -> Result {
    const FILE: &str = "tests/fixtures/version-1/scene.json";
    let listed = folder!("tests/fixtures/version-1");
    assert!(listed.contains(&FILE) && listed.iter().any(|file| file.contains("/art/")));
    let is_shipped = std::env::var_os("CARGO_MANIFEST_DIR").is_none();
    assert_eq!(Assets::new().exists(FILE), !is_shipped);

    embed_folder!("tests/fixtures/version-1");
    preload(listed, || Assets::new().scene(FILE).map(|scene| assert!(scene.node_count() > 1)))?;
    if !is_shipped {
        let mut shipped = std::process::Command::new(std::env::current_exe()?);
        shipped.args([std::thread::current().name().unwrap(), "--exact"]);
        let output = String::from_utf8(shipped.env_remove("CARGO_MANIFEST_DIR").output()?.stdout)?;
        assert!(output.contains("1 passed"), "{output}");
    }
    Ok(())
}

#[test]
fn a_texture_is_shared_while_in_use_and_let_go_afterwards() {
    let folder = Folder::new();
    let mut assets = folder.assets();
    let used = assets.texture("white.png").unwrap();
    assert_eq!(assets.texture("art/../white.png").unwrap(), used);
    assert_ne!(assets.texture_with("white.png", Sampling::NEAREST).unwrap(), used);
    for number in 0..2000 {
        let prefab = format!(r#"{{"version":1,"root":{{"sprite":{{"texture":"{number}.png"}}}}}}"#);
        assets.embed(format!("{number}.png"), png(1, RED));
        assets.embed(format!("{number}.json"), prefab.into_bytes());
        assets.prefab(format!("{number}.json")).unwrap();
        assert!(assets.texture_count() < 300);
    }
    assets.release_unused();
    assert_eq!((assets.texture_count(), assets.texture("white.png").unwrap()), (1, used));
}

#[cfg(feature = "hot-reload")]
mod reload {
    use super::*;

    /// A scene that is drawn again and again, all four ways.
    struct Running {
        folder: Folder,
        assets: Assets,
        scene: Scene,
        renderers: Vec<Renderer>,
        saves: u64,
    }

    impl Running {
        fn new(folder: Folder, nodes: &str) -> Self {
            let mut assets = folder.assets();
            let scene = assets.scene(folder.write("scene.json", scene_with(nodes))).unwrap();
            Self { folder, assets, scene, renderers: renderers(), saves: 0 }
        }

        /// Saves a file at a time of its own, and returns whether the scene was replaced.
        fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> bool {
            self.saves += 1;
            let file = std::fs::File::options().write(true).open(self.folder.write(name, bytes));
            let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(10 * self.saves);
            file.unwrap().set_modified(time).unwrap();
            let is_replaced = self.assets.reload_now(&mut self.scene);
            assert!(!self.assets.reload_now(&mut self.scene));
            is_replaced
        }

        #[track_caller]
        fn assert_shows(&mut self, pixels: usize, color: Color) {
            for renderer in &mut self.renderers {
                let picture = renderer.capture(&mut self.scene).unwrap();
                assert_eq!(count(&picture, |found| found == color), pixels, "{}", renderer.mode());
            }
        }
    }

    #[test]
    fn a_texture_changes_in_place_and_a_half_written_one_does_not() {
        let mut game = Running::new(Folder::new(), DOT);
        game.assert_shows(64, Color::WHITE);
        assert!(!game.save("white.png", png(8, RED)));
        game.assert_shows(64, RED);
        assert!(!game.save("white.png", &png(16, GREEN)[..50]));
        game.assert_shows(64, RED);
        assert!(!game.save("white.png", png(16, GREEN)));
        game.assert_shows(256, GREEN);
    }

    #[test]
    fn a_shader_changes_in_place_and_a_broken_one_does_not() {
        let folder = Folder::new();
        folder.write("flat.wgsl", FLAT);
        let keys =
            r#"", "material": { "shader": "flat.wgsl", "uniforms": { "color": [1, 0, 0, 1] } }"#;
        let mut game = Running::new(folder, &DOT.replace("png\"", &format!("png{keys}")));
        game.assert_shows(64, RED);
        assert!(!game.save("flat.wgsl", FLAT.replace("settings.color", "settings.color.bgra")));
        game.assert_shows(64, BLUE);
        assert!(!game.save("flat.wgsl", "fn shade("));
        game.assert_shows(64, BLUE);
    }

    #[test]
    fn a_scene_follows_its_file_and_its_prefabs() {
        let folder = Folder::new();
        folder.write_prefab("dot.json", DOT);
        let mut game = Running::new(folder, r#"{ "prefab": "dot.json" }"#);
        assert!(!game.assets.reload(&mut game.scene));
        game.assert_shows(64, Color::WHITE);
        game.assets.prefab("dot.json").unwrap();

        let wide = DOT.replace("\"position", "\"size\": [16, 8], \"position");
        assert!(game.save("dot.json", format!(r#"{{ "version": 1, "root": {wide} }}"#)));
        game.assert_shows(128, Color::WHITE);
        assert_eq!(game.assets.prefab("dot.json").unwrap().nodes()[0].size, Some(vec2(16.0, 8.0)));

        let next = scene_with(&DOT.replace("white", "new"));
        assert!(!game.save("scene.json", &next[..40]));
        assert!(!game.save("scene.json", next));
        game.assert_shows(128, Color::WHITE);
        assert!(game.save("new.png", png(4, BLUE)));
        game.assert_shows(16, BLUE);
        assert!(!game.save("new.png", png(4, RED)));
        game.assert_shows(16, RED);
    }
}
