//! Sound in a game, and from its files. `kit/audio` tests the rest.

use super::*;
use crate::scene_files::{Folder, assert_refused};

/// A second of one level, as 8-bit mono at 8 kHz.
fn wav(level: u8) -> Vec<u8> {
    let numbers =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = numbers(&[16, 0x1_0001, 8000, 8000, 0x8_0001]);
    [b"RIFF", &*numbers(&[8036]), b"WAVEfmt ", &format, b"data", &numbers(&[8000]), &[level; 8000]]
        .concat()
}

fn level_after(game: &mut GameLoop<impl Logic>, seconds: f32) -> [f32; 2] {
    game.step_for(seconds).unwrap();
    game.cx.audio.take_samples().last().unwrap().map(|sample| (sample * 100.0).round() / 100.0)
}

#[test]
fn a_files_sound_starts_at_the_first_key_follows_its_node_and_pauses() -> Result {
    let folder = Folder::new();
    folder.write("hum.wav", wav(128 + 32));
    let hum = folder.assets().sound("hum.wav")?;
    let (scene, square) = arena();
    let mut game = Game::new(scene).start(idle)?;
    game.cx.audio.record();
    game.cx.audio.lock();
    game.cx.audio.play(hum.at(square).looped());
    assert_eq!(level_after(&mut game, 0.1), [0.0; 2]);
    assert_eq!(level_after(game.tap(Key::A), 0.1), [0.25; 2]);

    game.cx.scene.node_mut(square)?.set_position([10.0, 50.0]);
    game.cx.scene.hit_stop(1.0);
    let [left, right] = level_after(&mut game, 0.1);
    assert!(left > 2.0 * right, "{left}, {right}");
    game.cx.scene.paused = true;
    assert_eq!(level_after(&mut game, 0.1), [0.0; 2]);
    Ok(())
}

#[test]
fn a_sound_is_loaded_once_and_a_bad_file_is_named() {
    let folder = Folder::new();
    folder.write("hum.wav", wav(200));
    let mut assets = folder.assets();
    assert_eq!(assets.sound("hum.wav").unwrap(), assets.sound("./hum.wav").unwrap());
    assert_refused(assets.sound("white.png"), &["white.png", "not a WAV, Ogg Vorbis or MP3"]);
}

#[test]
fn a_saved_sound_is_reloaded() -> Result {
    let folder = Folder::new();
    folder.write("hum.wav", wav(128 + 32));
    let mut assets = folder.assets();
    let hum = assets.sound("hum.wav")?;
    let mut game = Game::new(arena().0).assets(assets).start(idle)?;
    game.cx.audio.record();
    folder.write("hum.wav", [wav(128 + 64), vec![0]].concat());
    let is_louder = (0..100).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(30));
        game.cx.audio.stop_all(0.0);
        game.cx.audio.play(&hum);
        level_after(&mut game, 0.1) == [0.5; 2]
    });
    assert!(is_louder);
    Ok(())
}
