//! The key-value store that outlasts a game.

use serde::{Deserialize, Serialize};
use twinpipe::limits::MAX_SAVE_BYTES;
use twinpipe::prelude::*;

use crate::scene_files::{Folder, assert_refused};

const VERSION_1: &str = include_str!("../fixtures/version-1/saved-game.json");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    name: String,
    place: [f32; 2],
    pet: Option<u8>,
}

fn hero() -> Hero {
    Hero { name: "Zoë".into(), place: [0.1, -3.0], pet: None }
}

#[test]
fn a_file_of_version_1_opens_whole_and_what_is_set_is_there_the_next_time() -> Result {
    let folder = Folder::new();
    folder.write("old.json", VERSION_1);
    let mut new = SavedGame::open_file(folder.path("made/for/it.json"))?;
    assert_eq!(new.get::<u32>("best")?, None);
    assert!(!folder.path("made").exists(), "nothing is written until something is set");
    new.set_all([("best", &1200), ("seed", &u64::MAX)])?;
    new.set("hero", &hero())?;

    for file in ["old.json", "made/for/it.json"] {
        let mut save = SavedGame::open_file(folder.path(file))?;
        assert_eq!((save.get("best")?, save.get("seed")?), (Some(1200), Some(u64::MAX)));
        assert_eq!(save.get("hero")?, Some(hero()));
        save.remove("hero")?;
        assert_eq!(SavedGame::open_file(save.path())?.keys().collect::<Vec<_>>(), ["best", "seed"]);
        save.clear()?;
        assert_eq!(SavedGame::open_file(save.path())?.keys().count(), 0);
    }
    Ok(())
}

#[test]
fn copies_of_a_game_keep_each_others_keys() -> Result {
    let folder = Folder::new();
    let path = folder.path("save.json");
    std::thread::scope(|scope| {
        for copy in 0..4 {
            let mut save = SavedGame::open_file(&path).unwrap();
            scope
                .spawn(move || (0..10).for_each(|n| save.set(&format!("{copy} {n}"), &n).unwrap()));
        }
    });
    assert_eq!(SavedGame::open_file(&path)?.keys().count(), 40);
    Ok(())
}

#[test]
fn what_could_not_be_read_back_is_refused_and_nothing_is_lost() -> Result {
    let folder = Folder::new();
    folder.write("save.json", VERSION_1);
    let mut save = SavedGame::open_file(folder.path("save.json"))?;
    let nested = (0..200).fold(serde_json::json!(1), |inner, _| serde_json::json!([inner]));
    assert_refused(save.set("hero", &Hero { place: [f32::NAN; 2], ..hero() }), &["hero", "NaN"]);
    assert_refused(save.set("hero", &"x".repeat(MAX_SAVE_BYTES)), &["save.json", "limit"]);
    assert_refused(save.set("hero", &nested), &["save.json", "recursion"]);
    assert_refused(save.get::<u32>("hero"), &["save.json", "at hero", "u32"]);
    assert_eq!(save.get("hero")?, Some(hero()));
    assert_eq!(std::fs::read_to_string(save.path())?, VERSION_1);

    let later = VERSION_1.replace(":1,", ":2,");
    for (text, why) in [(&VERSION_1[..30], "line 1"), (&later, "version 2")] {
        folder.write("save.json", text);
        assert_refused(SavedGame::open_file(save.path()), &["save.json", why]);
        assert_refused(save.set("best", &1), &["save.json", why]);
        assert_eq!(std::fs::read_to_string(save.path())?, text);
    }
    save.clear()?;
    assert_eq!(SavedGame::open_file(save.path())?.keys().count(), 0);
    Ok(())
}

#[test]
fn a_name_is_one_folder_in_the_data_folder() -> Result {
    let save = SavedGame::open("twinpipe tests 0.1")?;
    assert!(save.path().is_absolute());
    assert!(save.path().ends_with("twinpipe tests 0.1/saved-game.json"));
    for name in ["", "..", "a/b", "a\\b", "c:", "ends.", &"x".repeat(101)] {
        assert_refused(SavedGame::open(name), &["cannot name a saved game"]);
    }
    let mut memory = SavedGame::in_memory();
    memory.set("best", &3)?;
    assert_eq!(memory.get("best")?, Some(3));
    Ok(())
}
