//! What each architecture does that the other does not.

use super::*;

/// A node with 20 children of 20 children each.
fn rig(trial: &mut Trial) -> NodeId {
    let top = trial.scene.spawn(Node::new().position([10.0, 10.0]));
    for limb in 0..20 {
        let limb = trial.add(top, square(limb, 1, 4.0));
        (0..20).for_each(|index| _ = trial.add(limb, square(index, 20, 4.0)));
    }
    top
}

#[cfg(feature = "flow")]
#[test]
fn in_flow_a_subtree_that_moves_turns_and_fades_is_one_node_of_work() {
    let mut trial = Trial::new(Pipeline::Flow);
    let top = rig(&mut trial);
    trial.frame();
    trial.edit(top).translate([1.0, 0.0]);
    trial.frame();
    trial.edit(top).translate([70.0, 0.0]).rotate(90.0).set_opacity(0.5);
    let stats = trial.checked_frame();
    let stages = ["local_transform", "world_transform", "opacity", "update_render_data", "render"];
    assert_eq!(stages.map(|stage| stats.tally("stages", stage).unwrap()), [1, 1, 1, 0, 0]);
    assert!(stats.vertex_bytes < 200, "{stats:?}");
}

#[cfg(feature = "queue")]
#[test]
fn the_queue_places_each_command_that_moved_and_keys_only_those_that_changed_order() {
    let mut trial = Trial::new(Pipeline::Queue);
    let top = rig(&mut trial);
    let work =
        |stats: FrameStats| ["placed", "keyed"].map(|name| stats.tally("work", name).unwrap());
    assert_eq!(trial.frame().tally("commands", "triangles"), Some(420));
    trial.edit(top).translate([1.0, 0.0]);
    assert_eq!(work(trial.checked_frame()), [421, 0]);
    let limb = trial.scene.node(top).unwrap().children().next().unwrap();
    trial.edit(limb).set_z_index(1);
    assert_eq!(work(trial.checked_frame()), [0, 21]);
}

#[cfg(feature = "queue")]
#[test]
fn in_the_queue_a_command_joins_an_earlier_draw_unless_something_between_overlaps_it() {
    let mut trial = Trial::new(Pipeline::Queue);
    let shaded = Sprite::new(&quarters(4)).material(&crate::materials::tinting_material());
    let add_card = |index| {
        let card = trial.scene.spawn(square(index, 10, 10.0).size([6.0, 6.0]));
        trial.add(card, Node::with(shaded.clone()).position([1.0, 1.0]));
        card
    };
    let cards: Vec<_> = (0..100).map(add_card).collect();
    assert_eq!(trial.checked_frame().draw_calls, 2);

    trial.edit(cards[55]).translate([-8.0, 0.0]);
    let stats = trial.checked_frame();
    assert_eq!((stats.draw_calls, stats.tally("work", "joined")), (4, Some(2)));
    trial.edit(cards[55]).translate([8.0, 0.0]);
    assert_eq!(trial.checked_frame().draw_calls, 2);
}
