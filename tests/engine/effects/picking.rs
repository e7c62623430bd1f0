use super::*;

#[test]
fn a_button_is_picked_through_its_dialogs_effects() -> Result {
    let mut scene = scene();
    let dialog = scene
        .spawn(square(GREY).global_z(2.0).effects([Effect::BackdropBlur(4.0), Effect::Blur(2.0)]));
    let button = scene.add(dialog, block(RED, [0.0, 0.0], [8.0, 8.0]))?;
    let table = scene.spawn(block(GREEN, [50.0, 50.0], [90.0, 90.0]).global_z(1.0));
    assert_eq!(scene.pick_all([50.0, 50.0]), [button, dialog, table]);
    assert_eq!(scene.pick([62.0, 50.0]), Some(table));
    Ok(())
}

#[test]
fn a_drawn_mask_lets_picks_through_where_it_draws() -> Result {
    let mut scene = scene();
    let mask =
        scene.spawn(Node::with(Shape::circle(20.0)).position([50.0, 50.0]).mask(Mask::drawn()));
    let inside = scene.add(mask, block(RED, [0.0, 0.0], [80.0, 80.0]))?;
    assert_eq!(scene.pick_all([50.0, 50.0]), [inside]);
    assert_eq!(scene.pick([33.0, 33.0]), None);
    Ok(())
}
