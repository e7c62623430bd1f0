//! Nodes that ride on bones.

use super::*;

fn world_position(stage: &mut Stage, id: NodeId) -> Vec2 {
    render_all(&mut stage.scene);
    (stage.scene.node(id).unwrap().world_position() - 32.0).round()
}

#[test]
fn a_rider_and_its_children_move_and_turn_with_a_bone() -> Result {
    let mut stage = Stage::playing("swing");
    let rider = stage.scene.add(stage.id, Node::new().bone("hand").position([8.0, 0.0]))?;
    let child = stage.scene.add(rider, block(WHITE, [0.0, 8.0], [4.0, 4.0]))?;
    stage.assert_shows(&[([24, 8], WHITE)]);
    stage.after(1.0).assert_shows(&[([24, 8], BLACK), ([-8, 24], WHITE)]);
    assert_eq!(stage.scene.pick(vec2(24.0, 8.0)), Some(child));
    assert_eq!(stage.scene.node(rider)?.position(), vec2(8.0, 0.0));

    stage.scene.node_mut(rider)?.set_bone(Some("tail"));
    assert_eq!(world_position(&mut stage, rider), vec2(-8.0, 0.0));
    stage.scene.node_mut(rider)?.set_bone(None);
    assert_eq!(world_position(&mut stage, rider), vec2(8.0, 0.0));
    Ok(())
}

#[test]
fn a_rider_is_in_place_as_soon_as_time_has_passed() -> Result {
    let mut stage = Stage::playing("swing");
    let rider = stage.scene.add(stage.id, Node::new().bone("hand"))?;
    let found = stage.after(1.0).scene.node(rider)?.world_position();
    assert!(found.abs_diff_eq(vec2(32.0, 48.0), 1e-3), "{found}");
    Ok(())
}

#[test]
fn one_on_a_nested_rig_shows_only_with_that() -> Result {
    let mut stage = Stage::playing("light");
    stage.scene.add(stage.id, block(RED, [8.0, 0.0], [4.0, 4.0]).bone("hand>wick"))?;
    stage.assert_shows(&[([24, 4], BLACK), ([8, 0], BLACK)]);
    stage.after(0.25).assert_shows(&[([24, 4], RED)]);
    Ok(())
}

#[test]
fn a_missing_bone_is_named_and_a_parent_with_none_is_a_plain_parent() -> Result {
    let mut stage = Stage::new(puppet());
    let rider = stage.scene.add(stage.id, Node::new().name("hat").bone("head"))?;
    let drawn = renderer(Pipeline::ALL[0]).capture(&mut stage.scene);
    assert_refused(drawn, &["hat", "no bone `head`", "`hand`"]);
    stage.scene.node_mut(rider)?.set_bone(Some("hand"));
    assert_eq!(world_position(&mut stage, rider), vec2(16.0, 0.0));
    stage.scene.node_mut(stage.id)?.set_drawable(Drawable::default());
    assert_eq!(world_position(&mut stage, rider), Vec2::ZERO);
    Ok(())
}

#[test]
fn a_rider_is_placed_in_the_world_and_put_down_where_it_is() -> Result {
    let mut stage = Stage::playing("swing");
    let rider = stage.scene.add(stage.id, Node::new().bone("hand"))?;
    stage.after(1.0).scene.node_mut(rider)?.set_world_position([42.0, 52.0])?;
    assert_eq!(world_position(&mut stage, rider), vec2(10.0, 20.0));
    assert_eq!(stage.scene.node(rider)?.position().round(), vec2(4.0, -10.0));
    stage.scene.reparent_in_place(rider, stage.scene.root())?;
    assert_eq!(world_position(stage.after(0.5), rider), vec2(10.0, 20.0));
    assert_eq!(stage.scene.node(rider)?.rotation().round(), 90.0);
    Ok(())
}
