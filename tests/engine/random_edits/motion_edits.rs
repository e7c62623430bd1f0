//! Random edits of time, of cameras that move by themselves, and of what is animated.

use twinpipe::prelude::*;

use super::editor::{Editor, Prop, lasting_nodes};
use super::node_edits::{Edit, edits};
use super::scene_edits::minor_node;
use super::stock::Variety;

pub const EDITS: &[Edit<fn(&mut Editor)>] = edits! {
    Sprites: step step step step retime slow_down parallax parallax follow shake bound,
    Sprites: send_along tween play_timeline,
    Flat: add_trail add_trail edit_trail,
};

/// Some of these are fixed steps, and the frame then shows a part of the way.
fn step(editor: &mut Editor) {
    let share = editor.dice().one_of(&[0.0, 0.4, 1.0, 1.0]);
    editor.scene.begin_fixed_step();
    editor.scene.advance(editor.stock.dice.f32() / 8.0);
    editor.scene.show_fixed_step(share);
    // An edit may take away what a tween was changing.
    editor.scene.take_action_error();
}

fn retime(editor: &mut Editor) {
    let id = editor.any_node();
    let dice = &mut editor.stock.dice;
    let mut node = editor.scene.node_mut(id).unwrap();
    node.set_speed(dice.between(0.0, 3.0)).set_paused(dice.one_in(4)).set_real_time(dice.one_in(4));
}

fn slow_down(editor: &mut Editor) {
    editor.scene.slow_motion(editor.stock.dice.one_of(&[0.0, 0.5]), 0.1);
}

fn parallax(editor: &mut Editor) {
    let id = if editor.dice().bool() { editor.any_node() } else { editor.any_group() };
    let parallax = Parallax::new(editor.dice().size(0.7, 1.2));
    let mut node = editor.scene.node_mut(id).unwrap();
    node.set_parallax(node.read().parallax().xor(Some(parallax)));
}

fn follow(editor: &mut Editor) {
    let is_near = |node: NodeRef| node.world_position().length() < 500.0;
    let follow = editor.node_where(is_near).map(|id| Follow::new(id).smoothing(0.1));
    let camera = &mut editor.scene.cameras[0];
    camera.follow = camera.follow.xor(follow);
}

fn shake(editor: &mut Editor) {
    editor.scene.cameras[0].shake(6.0, 0.4);
}

fn bound(editor: &mut Editor) {
    let bounds = Rect::centered([80.0, 60.0], editor.dice().size(100.0, 400.0));
    let camera = &mut editor.scene.cameras[0];
    camera.bounds = camera.bounds.xor(Some(bounds));
}

fn any_path(editor: &mut Editor) -> Action {
    let points = [(); 3].map(|()| editor.dice().offset(50.0));
    let paths = [
        Action::spline_by(0.6, points).facing(0.0),
        Action::bezier_by(0.6, points),
        Action::jump_by(0.6, points[0], 20.0, 2),
    ];
    editor.dice().one_of(&paths)
}

fn send_along(editor: &mut Editor) {
    let Some(id) = minor_node(editor) else { return };
    let path = any_path(editor);
    editor.scene.run(id, path).unwrap();
}

fn tween(editor: &mut Editor) {
    let is_sprite =
        |node: NodeRef| node.drawable().is::<Sprite>() && node.attached::<Prop>().is_none();
    let Some(id) = editor.node_where(is_sprite) else { return };
    let dice = editor.dice();
    let tweens = [
        Action::size_to(0.4, dice.size(7.0, 60.0)),
        Action::fill_to(0.4, dice.f32()),
        Action::tween_to(0.4, Property::Skew, dice.offset(9.0)),
        Action::zoom_to(0.4, dice.between(0.7, 1.5)),
    ];
    let tween = dice.one_of(&tweens);
    editor.scene.run(id, tween).unwrap();
}

fn play_timeline(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| node.children().next().is_some()) else { return };
    let timeline = Timeline::new()
        .track("#0", Property::Rotation, [(0.0, 0.0), (0.3, 70.0)])
        .track("#0", Property::Visible, [(0.1, false), (0.2, true), (0.3, false), (0.4, true)])
        .track("", Property::Color, [(0.0, editor.dice().color()), (0.5, editor.dice().color())]);
    editor.scene.run(id, Action::timeline(timeline)).unwrap();
}

fn add_trail(editor: &mut Editor) {
    let mut trail = Trail::new(editor.dice().between(0.1, 0.8), 9.0).color(editor.dice().color());
    if editor.dice().bool() {
        trail = trail.picture(&editor.stock.texture()).blend(Blend::Add);
    }
    let parent = editor.any_parent();
    let position = editor.place_under(parent);
    let id = editor.scene.add(parent, Node::with(trail).position(position)).unwrap();
    let path = any_path(editor);
    editor.scene.run(id, path.repeat(3)).unwrap();
}

fn edit_trail(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| node.drawable().is::<Trail>()) else { return };
    let width = editor.dice().between(0.0, 12.0);
    let mut node = editor.scene.node_mut(id).unwrap();
    match editor.stock.dice.one_in(3) {
        true => node.get_mut::<Trail>().unwrap().clear(),
        false => _ = node.edit::<Trail>(|settings| settings.end_width = width).unwrap(),
    }
}

/// Asserts that a query finds the sprites that a look at every node does.
pub fn assert_overlaps(scene: &Scene, center: Vec2, context: impl Fn() -> String) {
    let found: Vec<NodeId> = scene.nodes_in_circle(center, 0.01, 1).collect();
    let is_flat = |node: &NodeRef| node.lineage().all(|above| above.spatial().is_none());
    for node in lasting_nodes(scene).filter(|node| node.drawable().is::<Sprite>() && is_flat(node))
    {
        let Some(point) = node.to_local(center) else { continue };
        let counts = node.layers() & 1 != 0 && node.lineage().all(NodeRef::visible);
        let holds = |margin| counts && node.local_bounds().grown(margin).contains(point);
        if holds(0.2) == holds(-0.2) {
            assert_eq!(found.contains(&node.id()), holds(0.0), "{:?}, {}", node.id(), context());
        }
    }
}
