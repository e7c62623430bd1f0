//! Explanations, their measured savings, and the steps of a frame.

use twinpipe::prelude::*;
use twinpipe::{BreakCause, Inspect, Origin, Solid, Step};

use crate::materials::tinting_material;
use crate::support::*;

fn classic(pipeline: Pipeline) -> Mode {
    Mode { pipeline, batching: Batching::Classic }
}

fn large(name: &str, sampling: Sampling) -> Sprite {
    Sprite::new(&Texture2D::with(
        Image::from_fn(600, 2, |_, _| RED).unwrap(),
        sampling,
        Some(Origin::file(name).into()),
    ))
}

fn in_turn(nodes: [Node; 2], count: usize) -> Scene {
    let mut scene = Scene::new([8.0, 8.0]);
    nodes.iter().cycle().take(count).for_each(|node| _ = scene.spawn(node.clone()));
    scene
}

#[test]
fn causes_come_most_costly_first_with_their_nodes_and_textures() -> Result {
    let [grass, stone] = ["grass.png", "stone.png"].map(|name| large(name, Sampling::default()));
    let mut scene = in_turn([Node::with(grass), Node::with(stone.clone())], 20);
    scene.spawn(Node::with(stone.blend(Blend::Add)).name("glow"));
    for pipeline in Pipeline::ALL {
        let explanation = explain(&device(), &scene, classic(*pipeline))?;
        let [textures, blends] = &explanation.causes[..] else { panic!("{explanation}") };
        assert_eq!(
            (explanation.draw_calls, textures.reason, textures.draws),
            (21, BreakReason::Texture, 19)
        );
        assert_eq!(blends.examples, [("glow".into(), vec!["stone.png".into()])]);
        assert_eq!(textures.saving.as_ref().unwrap().draw_calls, 2);
        assert!(explanation.other_modes.contains(&(Mode::from(*pipeline), 1)));
        assert!(
            explanation.to_string().contains("the frame takes 2 draw calls, saving 19."),
            "{explanation}"
        );
    }
    Ok(())
}

/// The saving for the one cause of six nodes that take turns, `spacing` apart.
fn saving(nodes: [Node; 2], spacing: f32, is_y_sorted: bool) -> Result<(BreakCause, Option<u32>)> {
    let mut scene = Scene::new([64.0, 64.0]);
    let crowd = scene.spawn(Node::new().position([6.0, 58.0]).y_sort(is_y_sorted));
    for (node, index) in nodes.iter().cycle().zip(0..6u8) {
        let place = vec2(spacing, -spacing) * f32::from(index);
        scene.add(crowd, node.clone().size([8.0, 8.0]).position(place))?;
    }
    let cause = explain(&device(), &scene, classic(Mode::default().pipeline))?.causes.remove(0);
    let after = cause.saving.as_ref().map(|saving| saving.draw_calls);
    Ok((cause, after))
}

fn shaded(level: f32) -> Node {
    let material = tinting_material();
    material.set("tint", &[level, level, level, 1.0]).unwrap();
    Node::with(large("a.png", Sampling::default()).material(&material))
}

#[test]
fn a_saving_is_offered_only_where_the_picture_stays_the_same() -> Result {
    let plain = || Node::with(large("a.png", Sampling::default()));
    let sprite = plain();
    for (nodes, spacing, reason, after) in [
        ([shaded(0.2), shaded(0.9)], 10.0, BreakReason::Material, Some(2)),
        ([shaded(0.2), shaded(0.9)], 4.0, BreakReason::Material, None),
        ([sprite.clone(), sprite.clone().position_3d([0.0; 3])], 10.0, BreakReason::Plane, Some(1)),
        ([sprite.clone(), sprite.mask(Mask::ellipse())], 10.0, BreakReason::Mask, None),
    ] {
        let (cause, found) = saving(nodes, spacing, false)?;
        assert_eq!((cause.reason, found), (reason, after));
    }
    Ok(())
}

#[test]
fn what_is_sorted_by_y_is_never_regrouped() -> Result {
    let (free, _) = saving([shaded(0.2), shaded(0.9)], 10.0, false)?;
    assert!(free.advice().contains("together in the tree"), "{}", free.advice());
    let (sorted, after) = saving([shaded(0.2), shaded(0.9)], 10.0, true)?;
    let advice = sorted.advice();
    assert!(after.is_none() && advice.ends_with("their order must stay."), "{advice}");
    assert!(!advice.contains("together") && !advice.contains("global_z"), "{advice}");
    Ok(())
}

#[test]
fn pixel_art_keeps_its_filter() -> Result {
    let nodes = [Sampling::LINEAR, Sampling::NEAREST].map(|way| Node::with(large("a.png", way)));
    let (cause, after) = saving(nodes, 4.0, true)?;
    assert_eq!((cause.reason, after), (BreakReason::Sampler, None));
    assert!(cause.advice().starts_with("Use tuned batching"), "{}", cause.advice());
    Ok(())
}

fn steps(renderer: &mut Renderer, scene: &mut Scene) -> Vec<String> {
    renderer.inspect.steps = true;
    let steps = &renderer.render_offscreen(scene, [8, 8]).unwrap().steps;
    let name = |step: &Step| step.node.map_or("", |node| scene.node(node).unwrap().name());
    steps
        .iter()
        .map(|step| format!("{}{}|{}", " ".repeat(step.depth), name(step), step.text))
        .collect()
}

fn ship() -> (Scene, NodeId) {
    let mut scene = Scene::new([8.0, 8.0]);
    let ship = scene
        .spawn(block(RED, [4.0; 2], [2.0; 2]).name("ship").mask(Mask::ellipse()).global_z(2.0));
    scene.add(ship, block(RED, [0.0; 2], [2.0; 2]).name("flame")).unwrap();
    scene.spawn(block(RED, [4.0; 2], [2.0; 2]).name("ghost").visible(false));
    (scene, ship)
}

#[cfg(feature = "flow")]
#[test]
fn flow_lists_each_nodes_chain_and_counts_its_stages() {
    let (mut scene, ship) = ship();
    let mut renderer = renderer(classic(Pipeline::Flow));
    steps(&mut renderer, &mut scene);
    scene.node_mut(ship).unwrap().translate([1.0, 0.0]);
    let expected = [
        "|children",
        " ship|local_transform → world_transform → render → children → post_render",
        "  flame|world_transform → render",
        " ghost|do_nothing",
    ];
    assert_eq!(steps(&mut renderer, &mut scene), expected);
    let count = |stage| renderer.stats().tally("stages", stage).unwrap();
    assert_eq!(
        ["local_transform", "world_transform", "color", "render", "post_render"].map(count),
        [1, 2, 0, 2, 1]
    );

    renderer.set_mode(Pipeline::Flow);
    steps(&mut renderer, &mut scene);
    scene.node_mut(ship).unwrap().translate([1.0, 0.0]);
    assert_eq!(steps(&mut renderer, &mut scene), ["ship|local_transform → world_transform"]);
}

#[cfg(feature = "queue")]
#[test]
fn queue_lists_the_sorted_commands_of_each_group_and_counts_them() {
    let (mut scene, _) = ship();
    let mut renderer = renderer(classic(Pipeline::Queue));
    let expected = [
        "|camera 0",
        " |group global_z_pos",
        "  ship|triangles, sorted by 2",
        "  ship|group, sorted by 2",
        "   |group global_z_zero",
        "    flame|triangles",
    ];
    assert_eq!(steps(&mut renderer, &mut scene), expected);
    let stats = renderer.stats();
    assert_eq!(
        ["triangles", "group", "mesh"].map(|kind| stats.tally("commands", kind).unwrap()),
        [2, 1, 0]
    );
    assert_eq!(stats.tally("groups", "global_z_pos"), Some(2));
}

#[test]
fn tinting_and_a_draw_limit_show_the_batches() {
    let mut scene = Scene::new([8.0, 8.0]);
    scene.spawn(block(Color::WHITE, [2.0, 4.0], [4.0, 8.0]));
    let square = Node::with(Mesh2D::new(Solid::Plane.geometry()));
    scene.spawn(square.position([6.0, 4.0]).scale([4.0, 8.0]));
    for mut renderer in renderers() {
        renderer.inspect.tint_batches = true;
        let tinted = renderer.capture(&mut scene).unwrap();
        assert!(at(&tinted, 1, 1) != at(&tinted, 6, 1) && at(&tinted, 1, 1) == at(&tinted, 3, 7));
        renderer.inspect = Inspect { draw_limit: Some(1), ..Inspect::default() };
        let limited = renderer.capture(&mut scene).unwrap();
        assert_eq!(
            (count(&limited, |color| color == Color::WHITE), renderer.stats().draw_calls),
            (32, 2)
        );
        assert!(renderer.stats().breaks().is_empty() && renderer.stats().steps.is_empty());
    }
}
