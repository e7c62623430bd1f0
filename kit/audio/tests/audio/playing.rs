use crate::rig::{Rig, STEP, assert_near, flat, jump, level_at, peak, slope, tone};

#[test]
fn a_sound_comes_out_as_it_is_and_ends() {
    let mut rig = Rig::new();
    let id = rig.audio.play(slope());
    let samples = rig.run(1.1);
    assert_eq!(samples.len(), 52_800);
    for (index, frame) in samples[..48_000].iter().enumerate() {
        assert_near(frame[0], index as f32 / 48_000.0, 1e-6);
    }
    assert_eq!(peak(&samples[48_001..]), 0.0);
    assert!(!rig.audio.is_playing(id));
}

#[test]
fn volumes_multiply_and_read_back() {
    let mut rig = Rig::new();
    rig.audio.set_master_volume(0.5, 0.0);
    rig.audio.set_bus_volume("ui", 0.4, 0.0);
    rig.audio.set_bus_volume("effects", 0.0, 0.0);
    rig.audio.play(flat(1.0));
    rig.audio.play(flat(1.0).volume(0.5).bus("ui"));
    assert_near(rig.run(0.1)[0][0], 0.1, 1e-6);
    rig.audio.set_bus_volume("ui", 0.8, 0.4);
    assert_eq!([rig.audio.bus_volume("ui"), rig.audio.bus_volume("new")], [0.8, 1.0]);
    assert_eq!(rig.audio.master_volume(), 0.5);
    assert_near(rig.after(0.2)[0], 0.15, 0.002);
    rig.audio.stop_bus("ui", 0.0);
    assert_eq!((rig.after(0.1), rig.audio.playing_count()), ([0.0; 2], 1));
}

#[test]
fn pitch_and_pan_can_be_changed() {
    let mut rig = Rig::new();
    let id = rig.audio.play(tone(400.0, 0.5).pitch(2.0).looped());
    assert_near(level_at(&rig.run(0.1), 800.0), 0.5, 0.001);
    rig.audio.set_pitch(id, 0.5, 0.1);
    rig.run(0.2);
    assert_near(level_at(&rig.run(0.1), 200.0), 0.5, 0.001);
    rig.audio.set_pan(id, 1.0, 0.1);
    rig.run(0.2);
    let samples = rig.run(0.1);
    assert_eq!(level_at(&samples, 200.0), 0.0);
    assert_near(peak(&samples), 0.707, 0.001);
}

#[test]
fn a_fade_arrives_though_it_is_asked_for_in_every_update() {
    let mut rig = Rig::new();
    let id = rig.audio.play(flat(1.0).looped());
    for _ in 0..32 {
        rig.audio.set_volume(id, 0.25, 0.5);
        rig.run(STEP);
    }
    assert_near(rig.after(STEP)[0], 0.25, 1e-6);
}

#[test]
fn fades_and_stops_do_not_click() {
    for fade in [0.0, 0.2] {
        let mut rig = Rig::new();
        let id = rig.audio.play(flat(1.0).fade_in(0.3));
        let mut samples = rig.run(0.4);
        // kira rises from -60 dB, which it takes for silence.
        assert_near(samples[0][0], 0.001, 0.0001);
        assert_eq!(peak(&samples), 1.0);
        rig.audio.stop(id, fade);
        samples.extend(rig.run(0.3));
        assert!(jump(&samples) < 0.05, "{}", jump(&samples));
        assert_eq!((samples.last(), rig.audio.is_playing(id)), (Some(&[0.0; 2]), false));
    }
}

#[test]
fn music_loops_and_cross_fades_at_an_even_power() {
    let mut rig = Rig::new();
    let (first, second) = (tone(300.0, 0.5), tone(600.0, 0.5));
    let id = rig.audio.play_music(&first, 0.0);
    rig.run(1.5);
    assert_eq!(rig.audio.play_music(&first, 1.0), id);
    assert_near(level_at(&rig.run(0.1), 300.0), 0.5, 0.001);
    let next = rig.audio.play_music(&second, 1.0);
    rig.run(0.45);
    let middle = rig.run(0.1);
    assert_near(level_at(&middle, 300.0), 0.354, 0.01);
    assert_near(level_at(&middle, 600.0), 0.354, 0.01);
    rig.run(0.5);
    assert_eq!((rig.audio.is_playing(id), rig.audio.music()), (false, Some(next)));
    rig.audio.stop_music(0.1);
    assert_eq!((rig.audio.music(), rig.after(0.2)), (None, [0.0; 2]));
}

#[test]
fn wild_numbers_are_harmless() {
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e30] {
        let mut rig = Rig::new();
        let sound = tone(400.0, 0.5);
        rig.audio.play(sound.volume(wild).pitch(wild).pan(wild).fade_in(wild).at_point([wild; 2]));
        let id = rig.audio.play_music(&sound, wild);
        rig.audio.set_pitch(id, wild, wild);
        rig.audio.set_master_volume(wild, 0.0);
        rig.audio.update(&rig.scene, wild.min(0.0));
        assert!(peak(&rig.run(0.1)) <= 1.0);
        rig.audio.stop_all(0.0);
        rig.audio.set_master_volume(1.0, 0.0);
        rig.run(1.0);
        rig.audio.play(flat(0.5));
        assert_eq!(rig.after(0.1), [0.5; 2], "after {wild}");
    }
}
