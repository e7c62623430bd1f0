//! Explanations, their measured savings, and the steps of a frame.

use twinpipe::prelude::*;
use twinpipe::{Inspect, Origin, Solid, Step};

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
        assert_eq!(
            [textures, blends].map(|cause| cause.saving.as_ref().unwrap().draw_calls),
            [2, 20]
        );
        assert!(explanation.other_modes.contains(&(Mode::from(*pipeline), 1)));
        assert!(
            explanation.to_string().contains("the frame takes 2 draw calls, saving 19."),
            "{explanation}"
        );
    }
    Ok(())
}

#[test]
fn each_remedy_is_measured() -> Result {
    let sprite = large("a.png", Sampling::default());
    let plain = || Node::with(sprite.clone());
    let shaded = |red: f32| {
        Node::with(sprite.clone().material(tinting_material().set("tint", &[red; 4]).unwrap()))
    };
    for (nodes, reason, after) in [
        ([shaded(0.2), shaded(0.4)], BreakReason::Material, 1),
        ([plain(), plain().mask(Mask::ellipse())], BreakReason::Mask, 1),
        ([plain(), plain().position_3d([0.0, 0.0, 1.0])], BreakReason::Plane, 1),
    ] {
        let explanation =
            explain(&device(), &in_turn(nodes, 6), classic(Mode::default().pipeline))?;
        let cause = &explanation.causes[0];
        assert_eq!(
            (cause.reason, cause.saving.as_ref().map(|saving| saving.draw_calls)),
            (reason, Some(after))
        );
    }
    Ok(())
}

#[cfg(feature = "flow")]
#[test]
fn one_way_of_sampling_lets_classic_flow_pack_two_textures() -> Result {
    let small = |sampling| {
        Node::sprite(&Texture2D::with(Image::from_fn(2, 2, |_, _| RED).unwrap(), sampling, None))
    };
    let scene = in_turn([Sampling::default(), Sampling::NEAREST].map(small), 6);
    let cause = explain(&device(), &scene, classic(Pipeline::Flow))?.causes.remove(0);
    assert_eq!((cause.reason, cause.saving.unwrap().draw_calls), (BreakReason::Sampler, 1));
    Ok(())
}

#[test]
fn no_saving_is_promised_where_the_change_saves_nothing() -> Result {
    // One material for both would only uncover the difference in blend.
    let sprite = || large("a.png", Sampling::default());
    let nodes = [sprite().material(&tinting_material()), sprite().blend(Blend::Multiply)];
    let explanation = explain(&device(), &in_turn(nodes.map(Node::with), 4), Mode::default())?;
    assert_eq!(
        (explanation.causes[0].reason, &explanation.causes[0].saving),
        (BreakReason::Material, &None)
    );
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
