use twinpipe_audio::{Audio, Sound};

use crate::rig::{Rig, assert_near, flat, peak, slope};

#[test]
fn sounds_end_on_time_in_silence() {
    let mut rig = Rig::silent();
    let id = rig.audio.play(flat(0.5).pitch(2.0));
    let music = rig.audio.play_music(flat(0.5), 0.0);
    assert!(rig.run(0.45).is_empty());
    rig.scene.paused = true;
    rig.run(5.0);
    assert!(rig.audio.is_playing(id));
    rig.scene.paused = false;
    rig.run(0.1);
    assert_eq!((rig.audio.is_playing(id), rig.audio.is_playing(music)), (false, true));
}

#[test]
fn a_recording_joins_sounds_where_they_are() {
    let mut rig = Rig::silent();
    rig.audio.play_music(slope(), 0.0);
    rig.run(2.5);
    rig.audio.record();
    assert_near(rig.after(0.1)[0], 0.6, 0.001);
}

#[test]
fn before_the_first_input_loops_wait_and_one_shots_are_dropped() {
    let mut rig = Rig::new();
    rig.audio.lock();
    rig.audio.play_music(slope(), 0.0);
    rig.audio.play(flat(0.5));
    assert_eq!(peak(&rig.run(0.3)), 0.0);
    rig.audio.unlock();
    assert_near(rig.after(0.1)[0], 0.1, 0.001);
}

#[test]
fn it_can_be_sent_to_another_thread() {
    let (mut audio, sound): (Audio, Sound) = (Rig::new().audio, flat(0.5));
    let thread = std::thread::spawn(move || (audio.play(sound), audio));
    let (id, audio) = thread.join().unwrap();
    assert!(audio.is_playing(id));
}
