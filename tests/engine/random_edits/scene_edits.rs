//! Random edits of a scene.

use twinpipe::prelude::*;

use super::editor::{Editor, Prop, VIEW, lasting_nodes};
use super::node_edits::{DRASTIC, Edit, MILD, content, edits};
use super::stock::Variety;

pub const EDITS: &[Edit<fn(&mut Editor)>] = edits! {
    Sprites: retouch retouch retouch change change change change change,
    Sprites: retouch_all retouch_all retouch_family retouch_some set_positions,
    Sprites: move_group move_group turn_group sort_group move_root,
    Sprites: spawn spawn spawn_many remove remove_many remove_children replace flicker,
    Sprites: reparent reparent reparent_many wrap duplicate send_away bring_back bring_back,
    Sprites: pan pan pan jump go_back zoom turn_camera,
    Sprites: advance advance play_clip run_action paint_texture resize_texture,
    Flat: edit_content edit_content edit_content advance,
    Flat: add_camera remove_camera split_screen camera_layers,
    Everything: edit_material edit_mesh perspective,
};

fn node_mut(editor: &mut Editor, id: NodeId) -> NodeMut<'_> {
    editor.scene.node_mut(id).unwrap()
}

fn children(editor: &Editor, parent: NodeId) -> Vec<NodeId> {
    editor.scene.node(parent).unwrap().children().collect()
}

fn all_nodes(editor: &Editor) -> Vec<NodeId> {
    lasting_nodes(&editor.scene).map(NodeRef::id).collect()
}

/// Up to `most` of a group's children, leaving out those that are groups or props.
fn some_members(editor: &mut Editor, most: usize) -> Vec<NodeId> {
    let group = editor.any_group();
    let mut members = children(editor, group);
    members.retain(|id| editor.scene.node(*id).unwrap().attached::<Prop>().is_none());
    members.retain(|id| !editor.groups.contains(id));
    editor.dice().shuffle(&mut members);
    members.truncate(editor.dice().usize(..=most.min(members.len() / 2)));
    members
}

// Properties.

fn retouch_each(editor: &mut Editor, ids: Vec<NodeId>) {
    let edit = editor.choose(MILD);
    ids.into_iter().for_each(|id| edit(editor.scene.node_mut(id).unwrap(), &mut editor.stock));
}

fn retouch(editor: &mut Editor) {
    let id = editor.any_node();
    retouch_each(editor, vec![id]);
}

fn retouch_all(editor: &mut Editor) {
    retouch_each(editor, all_nodes(editor));
}

fn retouch_family(editor: &mut Editor) {
    let group = editor.any_group();
    retouch_each(editor, children(editor, group));
}

fn retouch_some(editor: &mut Editor) {
    let step = editor.dice().one_of(&[2, 7, 30]);
    retouch_each(editor, all_nodes(editor).into_iter().step_by(step).collect());
}

fn change(editor: &mut Editor) {
    let id = editor.any_node();
    editor.choose(DRASTIC)(editor.scene.node_mut(id).unwrap(), &mut editor.stock);
}

fn edit_content(editor: &mut Editor) {
    let is_content = |node: NodeRef| !matches!(node.drawable().name(), "nothing" | "a sprite");
    if let Some(id) = editor.node_where(is_content) {
        content(editor.scene.node_mut(id).unwrap(), &mut editor.stock);
    }
}

fn edit_mesh(editor: &mut Editor) {
    let Some(id) = editor.node_where(|node| node.get::<Mesh>().is_ok()) else { return };
    let other = editor.stock.mesh();
    let choice = editor.dice().u8(..4);
    let mut node = node_mut(editor, id);
    match choice {
        0 => _ = node.set_spatial(other.spatial),
        1 => _ = node.set_drawable(other.drawable),
        2 => _ = node.set_opacity(if node.read().opacity() < 1.0 { 1.0 } else { 0.6 }),
        _ => editor.scene.remove(id).unwrap(),
    }
}

fn set_positions(editor: &mut Editor) {
    let dice = &mut editor.stock.dice;
    let moved = |node: NodeRef| (node.id(), node.position() + dice.offset(3.0));
    let moves: Vec<_> = lasting_nodes(&editor.scene).map(moved).collect();
    editor.scene.set_positions(moves).unwrap();
}

// Whole subtrees.

fn move_group(editor: &mut Editor) {
    let group = editor.any_group();
    let reach = editor.dice().one_of(&[3.0, 40.0]);
    let offset = editor.dice().offset(reach);
    node_mut(editor, group).translate(offset);
}

fn turn_group(editor: &mut Editor) {
    let group = editor.any_group();
    let degrees = editor.dice().between(-30.0, 30.0);
    let scale = editor.dice().between(0.8, 1.2);
    node_mut(editor, group).set_rotation(degrees).set_scale([scale; 2]);
}

fn sort_group(editor: &mut Editor) {
    let group = editor.any_group();
    let mut group = node_mut(editor, group);
    group.set_y_sort(!group.read().y_sort());
}

fn move_root(editor: &mut Editor) {
    let offset = editor.dice().offset(9.0);
    let opacity = editor.dice().between(0.7, 1.3);
    node_mut(editor, editor.scene.root()).translate(offset).set_opacity(opacity);
}

/// Edits go on while it is out of sight.
fn send_away(editor: &mut Editor) {
    let id = if editor.dice().bool() { editor.any_node() } else { editor.any_group() };
    if id == editor.scene.root() || editor.absent.iter().any(|(absent, _)| *absent == id) {
        return;
    }
    editor.absent.push((id, editor.scene.node(id).unwrap().position()));
    match editor.dice().u8(..4) {
        0 => node_mut(editor, id).set_visible(false),
        1 => node_mut(editor, id).set_opacity(0.0),
        _ => node_mut(editor, id).translate([3000.0, -2000.0]),
    };
}

fn bring_back(editor: &mut Editor) {
    for (id, position) in editor.absent.drain(..) {
        if let Ok(mut node) = editor.scene.node_mut(id) {
            node.set_position(position).set_visible(true).set_opacity(1.0);
        }
    }
}

// The shape of the tree.

fn spawn_under(editor: &mut Editor, parent: NodeId) -> NodeId {
    let position = editor.place_under(parent);
    let id = editor.add(parent, position);
    editor.note(format_args!("+{id:?}"));
    id
}

fn spawn(editor: &mut Editor) {
    let parent = editor.any_parent();
    spawn_under(editor, parent);
}

fn spawn_many(editor: &mut Editor) {
    let parent = editor.any_parent();
    for _ in 0..editor.dice().usize(5..45) {
        let position = editor.place_under(parent) + editor.dice().offset(150.0);
        editor.add(parent, position);
    }
}

/// A node that does not hold most of the scene.
pub fn minor_node(editor: &mut Editor) -> Option<NodeId> {
    let id = editor.any_node();
    let size = editor.scene.node(id).unwrap().subtree().count();
    (size < editor.scene.node_count() / 3).then_some(id)
}

fn remove(editor: &mut Editor) {
    if let Some(id) = minor_node(editor) {
        editor.scene.remove(id).unwrap();
    }
}

fn remove_many(editor: &mut Editor) {
    some_members(editor, 150).into_iter().for_each(|id| editor.scene.remove(id).unwrap());
}

fn remove_children(editor: &mut Editor) {
    if let Some(id) = minor_node(editor) {
        editor.scene.remove_children(id).unwrap();
    }
}

/// The new nodes take the slots of the old.
fn replace(editor: &mut Editor) {
    remove(editor);
    spawn(editor);
    spawn(editor);
}

/// A node comes and goes between two frames, and may take an older one with it.
fn flicker(editor: &mut Editor) {
    let parent = editor.any_parent();
    let brief = spawn_under(editor, parent);
    if let Some(older) = minor_node(editor).filter(|_| editor.dice().bool()) {
        move_under(editor, older, brief);
    }
    editor.scene.remove(brief).unwrap();
}

fn move_under(editor: &mut Editor, id: NodeId, parent: NodeId) {
    let moved = editor.scene.reparent(id, parent);
    assert!(matches!(moved, Ok(()) | Err(SceneError::Cycle { .. })));
}

fn reparent(editor: &mut Editor) {
    let id = editor.any_node();
    let own_parent = editor.scene.node(id).unwrap().parent().unwrap();
    let parent = if editor.dice().one_in(5) { own_parent } else { editor.any_parent() };
    move_under(editor, id, parent);
    if editor.dice().bool() {
        let position = editor.place_under(parent);
        node_mut(editor, id).set_position(position);
    }
}

fn reparent_many(editor: &mut Editor) {
    let parent = editor.any_parent();
    some_members(editor, 60).into_iter().for_each(|id| move_under(editor, id, parent));
}

/// Puts a new node between an old one and its parent.
fn wrap(editor: &mut Editor) {
    let id = editor.any_node();
    let parent = editor.scene.node(id).unwrap().parent().unwrap();
    let position = editor.dice().offset(5.0);
    let wrapper = editor.add(parent, position);
    move_under(editor, id, wrapper);
}

fn duplicate(editor: &mut Editor) {
    let Some(id) = minor_node(editor) else { return };
    let parent = editor.any_parent();
    let copy = editor.scene.duplicate(parent, id).unwrap();
    let position = editor.place_under(parent);
    node_mut(editor, copy).set_position(position);
}

// Cameras. The first always draws to the screen.

fn screen_camera(editor: &mut Editor) -> usize {
    let cameras = &editor.scene.cameras;
    let on_screen = (0..cameras.len()).filter(|index| cameras[*index].target.is_none());
    editor.stock.dice.one_of(&on_screen.collect::<Vec<_>>())
}

/// Somewhere with something to see.
fn landmark(editor: &mut Editor) -> Vec2 {
    let places = lasting_nodes(&editor.scene).map(NodeRef::id).collect::<Vec<_>>();
    let Some(id) = editor.dice().choice(places) else { return VIEW / 2.0 };
    let place = editor.scene.node(id).unwrap().world_position() + editor.dice().offset(9.0);
    if place.length() < 800.0 { place } else { VIEW / 2.0 }
}

fn pan(editor: &mut Editor) {
    let reach = editor.dice().one_of(&[2.0, 12.0, 40.0]);
    let camera = editor.stock.dice.choice(&mut editor.scene.cameras).unwrap();
    *camera.position.get_or_insert(VIEW / 2.0) += editor.stock.dice.offset(reach);
}

fn jump(editor: &mut Editor) {
    let place = landmark(editor);
    editor.visited.extend(editor.scene.cameras[0].position.replace(place));
}

fn go_back(editor: &mut Editor) {
    editor.scene.cameras[0].position = Some(editor.stock.dice.one_of(&editor.visited));
}

fn zoom(editor: &mut Editor) {
    let camera = screen_camera(editor);
    let any = editor.dice().between(0.6, 2.2);
    editor.scene.cameras[camera].zoom = editor.dice().one_of(&[1.0, any, any]);
}

fn turn_camera(editor: &mut Editor) {
    let camera = screen_camera(editor);
    let any = editor.dice().between(0.0, 360.0);
    editor.scene.cameras[camera].rotation = editor.dice().one_of(&[0.0, any]);
}

fn perspective(editor: &mut Editor) {
    let camera = screen_camera(editor);
    let projection = &mut editor.scene.cameras[camera].projection;
    *projection = match projection {
        Projection::Orthographic => Camera::perspective().projection,
        Projection::Perspective(_) => Projection::Orthographic,
    };
}

fn camera_layers(editor: &mut Editor) {
    let camera = screen_camera(editor);
    editor.scene.cameras[camera].mask = editor.dice().one_of(&[1, 3, u32::MAX, u32::MAX]);
}

fn insert_camera(editor: &mut Editor, camera: Camera) {
    if editor.scene.cameras.len() > 3 {
        remove_camera(editor);
    }
    let position = Some(landmark(editor));
    editor.scene.cameras.insert(1, Camera { position, ..camera });
}

fn add_camera(editor: &mut Editor) {
    let inset = Camera {
        viewport: Rect::new(0.6, 0.1, 0.3, 0.4),
        clear: Some(Color::rgb(20, 30, 60)),
        ..Camera::default()
    };
    let overlay = Camera { mask: 2, depth: editor.dice().order().into(), ..Camera::default() };
    let camera = editor.dice().one_of(&[inset, overlay]);
    insert_camera(editor, camera);
}

fn split_screen(editor: &mut Editor) {
    editor.scene.cameras[0].viewport = Rect::new(0.0, 0.0, 0.5, 1.0);
    insert_camera(editor, Camera { viewport: Rect::new(0.5, 0.0, 0.5, 1.0), ..Camera::default() });
}

fn remove_camera(editor: &mut Editor) {
    let camera = screen_camera(editor);
    if camera > 0 {
        editor.scene.cameras.remove(camera);
    }
    editor.scene.cameras[0].viewport = Rect::UNIT;
}

// Time and assets.

fn advance(editor: &mut Editor) {
    editor.scene.advance(editor.stock.dice.f32() / 4.0);
}

fn play_clip(editor: &mut Editor) {
    let is_sprite =
        |node: NodeRef| node.get::<Sprite>().is_ok() && node.attached::<Prop>().is_none();
    if let Some(id) = editor.node_where(is_sprite) {
        editor.scene.play(id, &editor.stock.clip()).unwrap();
    }
}

fn run_action(editor: &mut Editor) {
    let Some(id) = minor_node(editor) else { return };
    let walk = Action::move_by(0.5, editor.dice().offset(40.0)).with(Action::rotate_by(0.4, 50.0));
    let vanish = Action::fade_to(0.3, 0.0).then(Action::Remove);
    let action = editor.dice().one_of(&[walk, vanish]);
    editor.scene.run(id, action).unwrap();
}

fn paint_texture(editor: &mut Editor) {
    editor.stock.paint_texture();
}

fn resize_texture(editor: &mut Editor) {
    editor.stock.resize_texture();
}

/// The two tinting materials part, and become equal again.
fn edit_material(editor: &mut Editor) {
    let red = editor.dice().one_of(&[0.0, 1.0]);
    editor.stock.materials[0].set("tint", &[red, 1.0, 1.0, 1.0]).unwrap();
}
