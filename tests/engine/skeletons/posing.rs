//! What a pose shows.

use super::*;

/// A bone at the origin with another 10 along it, and this animation of two seconds.
fn stick(timeline: Value) -> Stage {
    let mut timeline = timeline;
    timeline["name"] = json!("stick");
    Stage::of(json!({
        "bone": [{ "name": "stick" }, { "name": "tip", "parent": "stick", "transform": { "x": 10 } }],
        "animation": [{ "duration": 20, "playTimes": 0, "bone": [timeline] }],
    }))
}

#[test]
fn it_rests_with_its_origin_at_its_nodes_and_y_up() {
    let mut stage = Stage::new(puppet());
    stage.assert_shows(&[([0, 0], RED), ([16, 0], GREEN), ([-10, 0], BLUE), ([8, 0], BLACK)]);
    Stage::playing("reach").assert_shows(&[([0, 8], RED), ([0, -8], BLACK)]);
    let picks =
        [[0.0, 0.0], [-10.0, 2.0], [8.0, 0.0]].map(|at| stage.scene.pick(Vec2::from(at) + 32.0));
    assert_eq!(picks, [Some(stage.id), Some(stage.id), None]);
}

#[test]
fn a_picture_is_upright_about_its_pivot_and_keeps_its_trimmed_room() {
    let showing = |display: Value| {
        Stage::of(json!({
            "bone": [{ "name": "root" }],
            "slot": [{ "name": "a", "parent": "root" }],
            "skin": [{ "slot": [{ "name": "a", "display": [display] }] }],
        }))
    };
    let upright = [([-8, 8], RED), ([8, 8], GREEN), ([-8, -8], BLUE)];
    showing(json!({ "name": "all" })).assert_shows(&upright);
    let corners = [-16, -16, 16, -16, 16, 16, -16, 16];
    let mesh = json!({ "type": "mesh", "name": "all", "vertices": corners, "uvs": [0, 0, 1, 0, 1, 1, 0, 1], "triangles": [0, 1, 2, 0, 2, 3] });
    showing(mesh).assert_shows(&upright);
    showing(json!({ "name": "all", "pivot": { "x": 0, "y": 0 } }))
        .assert_shows(&[([8, -8], RED), ([24, -24], WHITE)]);
    showing(json!({ "name": "all", "transform": { "skX": 90, "skY": 90 } }))
        .assert_shows(&[([8, 8], RED)]);
    let trimmed = showing(json!({ "name": "trimmed" }));
    assert_eq!(trimmed.skeleton().slots()[0].bounds, Some(Rect::new(4.0, 0.0, 4.0, 8.0)));
}

#[test]
fn a_skin_and_the_games_choices_replace_attachments() -> Result {
    let mut stage = Stage::playing("light");
    stage.edit(|settings| settings.skin = Some("pale".into()))?;
    stage.assert_shows(&[([0, 0], WHITE), ([16, 0], GREEN)]);
    stage.edit(|settings| {
        settings.skin = None;
        settings.slots = [("body".into(), Some("blue".into())), ("hand".into(), None)].into();
    })?;
    stage.after(0.25).assert_shows(&[([0, 0], BLUE), ([16, 2], BLACK)]);
    Ok(())
}

#[test]
fn colour_order_and_deforms_follow_their_keys() {
    let mut stage = Stage::playing("billow");
    stage.assert_shows(&[([-20, 0], BLACK)]);
    stage.after(0.5).assert_shows(&[([-20, 0], BLUE), ([0, 0], Color::rgb(128, 0, 0))]);
    let names = Vec::from_iter(stage.skeleton().slots().into_iter().map(|slot| slot.name));
    assert_eq!(names, ["body", "hand", "cape"]);
}

#[test]
fn holding_a_target_aims_a_bone_and_bends_the_mesh_on_it() -> Result {
    let mut stage = Stage::new(puppet());
    stage.edit(|settings| _ = settings.bones.insert("goal".into(), vec2(-9.0, -9.0)))?;
    stage.assert_shows(&[([-9, -8], BLUE), ([-14, 2], BLACK)]);
    Ok(())
}

#[test]
fn two_bones_reach_their_target_on_either_side_or_stretch_towards_it() {
    for (is_positive, goal, knee, foot) in [
        (true, 16, [8.0, 6.0], [16.0, 0.0]),
        (false, 16, [8.0, -6.0], [16.0, 0.0]),
        (true, -30, [-10.0, 0.0], [-20.0, 0.0]),
    ] {
        let stage = Stage::of(json!({
            "bone": [
                { "name": "foot", "parent": "shin", "transform": { "x": 10 } },
                { "name": "shin", "parent": "thigh", "length": 10, "transform": { "x": 10 } },
                { "name": "thigh", "length": 10, "transform": { "skX": 70, "skY": 70 } },
                { "name": "goal", "transform": { "x": goal } },
            ],
            "ik": [{ "bone": "shin", "target": "goal", "chain": 1, "bendPositive": is_positive }],
        }));
        stage.assert_bone("shin", knee);
        stage.assert_bone("foot", foot);
    }
}

#[test]
fn a_bone_can_leave_out_its_parents_rotation_or_scale() {
    for (flag, tip) in
        [("inheritRotation", [8.0, 0.0]), ("inheritScale", [0.0, -4.0]), ("other", [0.0, -8.0])]
    {
        let stage = Stage::of(json!({ "bone": [
            { "name": "root", "transform": { "skX": 90, "skY": 90, "scX": 2, "scY": 2 } },
            { "name": "child", "parent": "root", flag: false },
            { "name": "tip", "parent": "child", "transform": { "x": 4 } },
        ] }));
        stage.assert_bone("tip", tip);
    }
}

#[test]
fn a_key_steps_eases_or_follows_a_curve() {
    for (mut first, share) in [
        (json!({}), 0.0),
        (json!({ "tweenEasing": null }), 0.0),
        (json!({ "tweenEasing": "NaN" }), 0.0),
        (json!({ "tweenEasing": 0 }), 0.5),
        (json!({ "tweenEasing": -1 }), 0.25),
        (json!({ "tweenEasing": 0.5 }), 0.625),
        (json!({ "curve": [0.3333, 0, 0.6667, 0] }), 0.125),
    ] {
        first["duration"] = json!(10);
        stick(json!({ "translateFrame": [first, { "y": -8 }] }))
            .after(0.5)
            .assert_bone("stick", [0.0, 8.0 * share]);
    }
}

#[test]
fn a_turn_takes_the_short_way_unless_its_key_says_which() {
    for (turns, halfway) in [(0, 45.0), (1, -135.0), (2, -315.0), (-1, 45.0)] {
        let new = json!({ "rotateFrame": [{ "duration": 10, "tweenEasing": 0, "clockwise": turns }, { "rotate": -90 }] });
        let old = json!({ "frame": [
            { "duration": 10, "tweenEasing": 0, "tweenRotate": turns },
            { "transform": { "skX": 270, "skY": 270 } },
        ] });
        for timeline in [new, old] {
            stick(timeline).after(0.5).assert_bone("tip", polar(10.0, halfway));
        }
    }
}

#[test]
fn a_timeline_may_run_ahead_of_the_others() {
    let keys = json!([{ "duration": 20, "tweenEasing": 0 }, { "x": 20 }]);
    stick(json!({ "offset": 0.75, "translateFrame": keys }))
        .after(1.0)
        .assert_bone("stick", [5.0, 0.0]);
}
