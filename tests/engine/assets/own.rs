//! A game's own types of asset.

use std::num::ParseIntError;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use twinpipe::prelude::*;

use crate::scene_files::{Folder, assert_refused, png};

/// The sum of a file's words: numbers, other sums, and the widths of images.
#[derive(Debug)]
struct Sum {
    total: u32,
    _parts: Vec<Handle<Sum>>,
    _textures: Vec<Texture2D>,
}

impl Asset for Sum {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let mut total = 0;
        let mut parts = Vec::new();
        let mut textures = Vec::new();
        for word in assets.read_text(path)?.split_whitespace() {
            let file = assets.beside(path, word);
            total += if word.ends_with(".sum") {
                parts.push_mut(assets.load::<Self>(file)?).get().total
            } else if word.ends_with(".png") {
                textures.push_mut(assets.texture(file)?).dimensions()[0]
            } else {
                word.parse()?
            };
        }
        Ok(Self { total, _parts: parts, _textures: textures })
    }
}

fn folder_with(files: &[[&str; 2]]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|[name, text]| drop(folder.write(name, text)));
    folder
}

/// Each save of a file must have another length, as times may be too coarse to tell.
fn save(folder: &Folder, assets: &mut Assets, name: &str, bytes: impl AsRef<[u8]>) {
    folder.write(name, bytes);
    for _ in 0..2 {
        assert!(!assets.reload_now(&mut Scene::new([8, 8])));
    }
}

#[track_caller]
fn assert_is(sum: &Handle<Sum>, total: u32, version: u64) {
    assert_eq!((sum.get().total, sum.version()), (total, version));
}

#[test]
fn it_is_loaded_once_and_freed_with_its_last_handle() {
    let folder = folder_with(&[["a.sum", "1 sub/b.sum"], ["sub/b.sum", "../white.png"]]);
    let mut assets = folder.assets();
    let sum = assets.load::<Sum>("a.sum").unwrap();
    assets.release_unused();
    assert_is(&sum, 9, 0);
    assert!(Arc::ptr_eq(&sum.get(), &assets.load("sub/../a.sum").unwrap().get()));

    let value = Arc::downgrade(&sum.get());
    drop(sum);
    assets.release_unused();
    assert!(value.upgrade().is_none() && assets.texture_count() == 0);
}

#[test]
fn an_error_names_the_file_and_keeps_its_source() {
    let folder = folder_with(&[["a.sum", "b.sum"], ["b.sum", "ten"]]);
    let error = folder.assets().load::<Sum>("a.sum").unwrap_err();
    assert!(error.find::<ParseIntError>().is_some());
    assert_refused(Err::<(), _>(error), &["a.sum: ", "b.sum: invalid digit"]);
    let missing = folder.assets().load::<Sum>("gone.sum").unwrap_err();
    assert_eq!(missing.to_string().matches("gone.sum").count(), 1);
}

#[test]
fn one_that_loads_itself_is_refused_at_first_and_when_saved() {
    let folder = folder_with(&[["a.sum", "b.sum"], ["b.sum", "a.sum"]]);
    let mut assets = folder.assets();
    assert_refused(assets.load::<Sum>("a.sum"), &["loads itself: a.sum → b.sum → a.sum"]);

    folder.write("b.sum", "1");
    let sum = assets.load("a.sum").unwrap();
    save(&folder, &mut assets, "b.sum", "a.sum");
    assert_is(&sum, 1, 0);
    save(&folder, &mut assets, "b.sum", "20");
    assert_is(&sum, 20, 1);
}

#[test]
fn it_follows_every_file_that_it_read_and_outlasts_a_broken_one() {
    let folder = folder_with(&[["a.sum", "1 b.sum"], ["b.sum", "2"]]);
    let mut assets = folder.assets();
    let inner = assets.load("b.sum").unwrap();
    let outer = assets.load("a.sum").unwrap();
    save(&folder, &mut assets, "b.sum", "white.png");
    assert_is(&outer, 9, 1);
    save(&folder, &mut assets, "white.png", png(100, Color::WHITE));
    assert_is(&outer, 101, 2);

    save(&folder, &mut assets, "b.sum", "new.sum");
    assert_is(&inner, 100, 2);
    assert_is(&outer, 101, 2);
    save(&folder, &mut assets, "a.sum", "10 b.sum");
    assert_is(&outer, 110, 3);
    save(&folder, &mut assets, "new.sum", "5");
    assert_is(&inner, 5, 3);
    assert_is(&outer, 15, 4);
}

#[test]
fn a_running_game_sees_it_change() {
    let folder = folder_with(&[["a.sum", "1"]]);
    let mut assets = folder.assets();
    let sum = assets.load("a.sum").unwrap();
    let mut game =
        Game::new(Scene::new([8, 8])).assets(assets).start(|_: &mut Context| Ok(())).unwrap();
    game.step().unwrap();
    folder.write("a.sum", "22");
    let start = Instant::now();
    while sum.version() == 0 && start.elapsed() < Duration::from_secs(10) {
        std::thread::sleep(Duration::from_millis(20));
        game.step().unwrap();
    }
    assert_is(&sum, 22, 1);
}
