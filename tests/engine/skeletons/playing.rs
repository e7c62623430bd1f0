//! Clocks, fades, tracks and events.

use super::*;

#[test]
fn an_animation_loops_or_holds_its_end_as_its_file_says_unless_told_otherwise() {
    let mut stage = Stage::playing("swing");
    stage.after(0.5).assert_bone("hand", polar(16.0, 45.0));
    stage.after(1.25).assert_bone("hand", polar(16.0, 22.5));
    stage.after(200.75).assert_bone("hand", polar(16.0, 45.0));
    assert!(!stage.skeleton().is_finished(0));

    let mut stage = Stage::playing("reach");
    stage.after(5.5).assert_bone("hand", [26.0, 8.0]);
    assert!(stage.skeleton().is_finished(0));
    Stage::playing(Playback::new("reach").times(0).speed(2.0))
        .after(0.75)
        .assert_bone("hand", [21.0, 8.0]);
    // The way back to its first key is no part of its last round.
    Stage::playing(Playback::new("swing").times(2)).after(9.0).assert_bone("hand", [0.0, 16.0]);
}

#[test]
fn playing_the_same_again_goes_on_unless_it_is_given_a_time() -> Result {
    let mut stage = Stage::playing("swing");
    stage.after(0.5).skeleton_mut().play("swing")?;
    stage.assert_bone("hand", polar(16.0, 45.0));
    stage.skeleton_mut().play(Playback::new("swing").time(0.0))?;
    stage.assert_bone("hand", [16.0, 0.0]);
    Ok(())
}

#[test]
fn it_keeps_its_nodes_time() -> Result {
    let mut stage = Stage::playing("swing");
    stage.scene.node_mut(stage.id)?.set_speed(0.5);
    stage.after(1.0).assert_bone("hand", polar(16.0, 45.0));
    stage.scene.node_mut(stage.id)?.set_paused(true);
    stage.after(1.0).assert_bone("hand", polar(16.0, 45.0));
    Ok(())
}

#[test]
fn a_cross_fade_mixes_two_that_go_on_playing_and_the_files_own_holds_them() -> Result {
    let mut stage = Stage::playing(Playback::new("swing").time(0.5));
    stage.skeleton_mut().play(Playback::new("reach").fade(1.0))?;
    stage.assert_bone("hand", polar(16.0, 45.0));
    stage.after(0.5).assert_bone("hand", vec2(0.0, 4.0) + polar(18.5, 45.0));
    stage.after(0.5).assert_bone("hand", [26.0, 8.0]);

    let mut stage = Stage::playing(Playback::new("swing").time(0.5));
    stage.skeleton_mut().play("reach")?;
    stage.after(0.25).assert_bone("hand", vec2(0.0, 4.0) + polar(16.0, 22.5));
    stage.after(0.75).assert_bone("hand", [21.0, 8.0]);
    Ok(())
}

#[test]
fn a_higher_track_covers_only_what_it_moves_under_its_bone_and_by_its_weight() -> Result {
    let mut stage = Stage::playing(Playback::new("swing").time(1.0).speed(0.0));
    let reach = Playback::new("reach").track(1).time(1.0);
    stage.skeleton_mut().play(reach)?;
    stage.assert_bone("hand", [0.0, 34.0]);
    stage.skeleton_mut().play(reach.under("arm").weight(0.5).fade(0.0))?;
    stage.assert_bone("hand", [0.0, 21.0]);
    stage.skeleton_mut().stop(1, 1.0);
    stage.after(0.5).assert_bone("hand", [0.0, 18.5]);
    stage.after(0.5).skeleton_mut().stop(0, 0.0);
    stage.assert_bone("hand", [16.0, 0.0]);
    assert_eq!(stage.skeleton().playbacks().count(), 0);
    Ok(())
}

#[test]
fn each_event_fires_once_a_round_however_time_is_cut() {
    for steps in [1, 7, 300] {
        let mut stage = Stage::playing("swing");
        let fired: Vec<_> = (0..steps)
            .flat_map(|_| stage.after(5.0 / steps as f32).scene.events().to_vec())
            .collect();
        let names = Vec::from_iter(fired.iter().map(|event| &*event.name));
        assert_eq!(names, ["air", "swish"].repeat(3), "in {steps} steps");
        let [sound, swish] = [0, 1].map(|at| fired[at].details.as_deref().unwrap());
        assert!(sound.is_sound && !swish.is_sound && fired[1].node == stage.id);
        assert_eq!((swish.bone.as_deref(), &*swish.ints), (Some("hand"), &[7][..]));
    }
}

#[test]
fn a_nested_rig_starts_when_it_is_shown_and_obeys_cues_and_the_game() -> Result {
    let mut stage = Stage::playing("light");
    stage.assert_shows(&[([16, -2], GREEN)]);
    stage.after(0.25).assert_shows(&[([16, -2], BLACK), ([16, 6], WHITE)]);
    stage.assert_bone("hand>wick", [16.0, 4.0]);
    stage.after(0.1).assert_shows(&[([16, 6], BLUE)]);
    stage.after(1.0).assert_shows(&[([16, 6], BLACK)]);
    stage.skeleton_mut().play_in("hand", "flicker")?;
    stage.assert_shows(&[([16, 6], WHITE)]);
    Stage::playing(Playback::new("light").time(0.35)).assert_shows(&[([16, 6], BLUE)]);
    Ok(())
}

#[test]
fn one_that_has_ended_costs_no_upload_and_many_among_sprites_take_one_draw() {
    for pipeline in Pipeline::ALL {
        let mut stage = Stage::playing("reach");
        for _ in 0..20 {
            stage
                .scene
                .spawn(Node::with(puppet().playing("light").unwrap()).position([30.0, 30.0]));
            stage.scene.spawn(block(RED, [30.0, 30.0], [9.0, 9.0]));
        }
        let mut renderer = renderer(*pipeline);
        let uploads = [0.0, 0.5, 9.0, 1.0].map(|seconds| {
            renderer.capture(&mut stage.after(seconds).scene).unwrap();
            assert_eq!(renderer.stats().draw_calls, 1, "{pipeline}");
            renderer.stats().upload_bytes > 0
        });
        assert_eq!(uploads, [true, true, true, false], "{pipeline}");
    }
}

#[test]
fn a_wrong_name_or_number_is_refused_and_changes_nothing() {
    let mut stage = Stage::playing("swing");
    let mut play = |playback| stage.skeleton_mut().play(playback).map(drop).map_err(Error::from);
    assert_refused(play(Playback::new("swim")), &["no animation `swim`", "`swing`, `reach`"]);
    assert_refused(play(Playback::new("reach").under("leg")), &["no bone `leg`"]);
    assert_refused(play(Playback::new("reach").fade(f32::NAN)), &["fade", "NaN"]);
    assert_refused(play(Playback::new("reach").weight(2.0)), &["weight", "0 to 1"]);
    let edited = stage.edit(|settings| settings.skin = Some("dark".into()));
    assert_refused(edited.map_err(Error::from), &["no skin `dark`", "`pale`"]);
    stage.after(0.5).assert_bone("hand", polar(16.0, 45.0));
}
