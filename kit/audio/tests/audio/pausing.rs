use twinpipe_core::Node;

use crate::rig::{Rig, assert_near, flat, peak, slope};

#[test]
fn effects_wait_and_resume_where_they_were() {
    let switches: [fn(&mut Rig, _, bool); 3] = [
        |rig, _, is_on| rig.scene.paused = is_on,
        |rig, _, is_on| rig.audio.set_suspended(is_on),
        |rig, id, is_on| if is_on { rig.audio.pause(id) } else { rig.audio.resume(id) },
    ];
    for switch in switches {
        let mut rig = Rig::new();
        let id = rig.audio.play(slope());
        rig.run(0.3);
        switch(&mut rig, id, true);
        assert_eq!(peak(&rig.run(2.0)[480..]), 0.0);
        switch(&mut rig, id, false);
        // It went on for the 5 ms in which it faded.
        assert_near(rig.after(0.1)[0], 0.405, 0.002);
    }
}

#[test]
fn music_goes_on_and_switches_change_who_waits() {
    let mut rig = Rig::new();
    rig.scene.paused = true;
    rig.audio.play_music(flat(0.5), 0.0);
    rig.audio.play(flat(0.25).follows_pause(false));
    rig.audio.play(flat(0.125).bus("ui"));
    assert_eq!(rig.run(0.1)[0], [0.75; 2]);
    rig.audio.set_bus_follows_pause("ui", false);
    rig.audio.set_bus_follows_pause("music", true);
    assert_eq!(rig.after(0.1), [0.375; 2]);
    assert!(rig.audio.bus_follows_pause("music") && !rig.audio.bus_follows_pause("ui"));
}

#[test]
fn a_sound_pauses_with_its_node() {
    let mut rig = Rig::new();
    let middle = || Node::default().position([160.0, 90.0]);
    let frozen = rig.scene.spawn(middle().paused(true));
    let menu = rig.scene.spawn(middle().real_time(true));
    rig.audio.play(flat(0.5).at(frozen));
    rig.audio.play(flat(0.25).at(menu));
    rig.audio.play(flat(0.125));
    assert_near(rig.after(0.1)[0], 0.375, 1e-5);
    rig.scene.paused = true;
    assert_near(rig.after(0.1)[0], 0.25, 1e-5);
}

#[test]
fn slow_motion_and_hit_stop_change_nothing() {
    let mut rig = Rig::new();
    rig.scene.speed = 0.25;
    rig.scene.hit_stop(1.0);
    rig.audio.play(slope());
    assert_near(rig.after(0.5)[0], 0.5, 0.001);
}

#[test]
fn a_paused_sound_stops_unheard() {
    let mut rig = Rig::new();
    let id = rig.audio.play(flat(0.5));
    rig.run(0.1);
    rig.scene.paused = true;
    rig.run(0.1);
    rig.audio.stop(id, 1.0);
    assert_eq!((peak(&rig.run(0.1)), rig.audio.is_playing(id)), (0.0, false));
}
