use twinpipe_audio::{MAX_COPIES, MAX_PLAYING, MAX_VOICES};

use crate::rig::{Rig, STEP, assert_near, flat, level_at, peak, tone};

#[test]
fn copies_that_begin_together_sound_as_the_loudest_but_a_chord_is_kept() {
    let mut rig = Rig::new();
    let note = tone(400.0, 0.3);
    for index in 0..200 {
        rig.audio.play(note.volume(if index == 77 { 1.0 } else { 0.5 }));
    }
    rig.audio.play(note.pitch(1.5));
    let samples = rig.run(0.1);
    assert_near(level_at(&samples, 400.0), 0.3, 0.001);
    assert_near(level_at(&samples, 600.0), 0.3, 0.001);
}

#[test]
fn a_horde_leaves_the_music_playing() {
    let mut rig = Rig::new();
    let music = rig.audio.play_music(tone(100.0, 0.5), 0.0);
    let hit = tone(1200.0, 1.0);
    for _ in 0..60 {
        for index in 0..200 {
            rig.audio.play(hit.pitch(1.0 + index as f32 / 400.0));
        }
        rig.audio.update(&rig.scene, STEP);
        assert_eq!(rig.audio.playing_count(), MAX_COPIES + 1);
    }
    assert!(level_at(&rig.audio.take_samples(), 100.0) > 0.3);
    assert_eq!(rig.audio.music(), Some(music));
}

#[test]
fn the_limiter_keeps_the_shape_of_a_wave_and_lets_go() {
    let mut rig = Rig::new();
    rig.audio.play_music(tone(200.0, 1.0).volume(8.0), 0.0);
    rig.run(0.1);
    let loud = rig.run(0.2);
    assert_near(peak(&loud), 1.0, 0.001);
    // Clipping would give 0.4 of this overtone.
    assert!(level_at(&loud, 600.0) < 0.01);
    rig.audio.play_music(flat(0.5), 0.0);
    assert_eq!(rig.after(0.6), [0.5; 2]);
}

#[test]
fn a_flood_keeps_no_other_sound_out() {
    let mut rig = Rig::new();
    let hum = flat(0.01);
    for _ in 0..5 * MAX_PLAYING {
        rig.audio.play(hum.looped());
    }
    rig.audio.play(flat(0.5));
    assert_eq!(rig.audio.playing_count(), MAX_PLAYING);
    assert_near(rig.after(0.1)[0], 0.5 + 0.01 * MAX_COPIES as f32, 1e-5);
}

#[test]
fn a_quiet_loop_gives_way_and_comes_back() {
    let mut rig = Rig::new();
    rig.audio.play(flat(0.5).volume(0.5).looped());
    rig.run(0.1);
    for _ in 0..MAX_VOICES {
        rig.audio.play(flat(0.01));
    }
    assert_near(rig.after(0.1)[0], 0.01 * MAX_VOICES as f32, 1e-5);
    assert_near(rig.after(1.0)[0], 0.25, 1e-5);
}
