//! The scenes that edits begin from.

use twinpipe::prelude::*;

use super::editor::{Editor, VIEW};
use super::stock::Variety;

pub type World = fn(&mut Editor);

pub const ALL: [World; 6] = [room, plain, crowd, chains, lists, wood];

fn add_group(editor: &mut Editor, parent: NodeId, node: Node) -> NodeId {
    let group = editor.scene.add(parent, node).unwrap();
    editor.groups.push(group);
    group
}

fn middle(editor: &mut Editor) -> Node {
    Node::new().position(VIEW / 2.0 + editor.dice().offset(5.0))
}

fn scatter(editor: &mut Editor, parent: NodeId, count: usize, reach: f32) -> Vec<NodeId> {
    let add = |_| {
        let position = editor.dice().offset(reach);
        editor.add(parent, position)
    };
    (0..count).map(add).collect()
}

/// A few dozen nodes, all in view.
pub fn room(editor: &mut Editor) {
    let node = middle(editor);
    add_group(editor, editor.scene.root(), node);
    for _ in 0..editor.dice().one_of(&[25, 90]) {
        let parent = editor.any_parent();
        let position = editor.place_under(parent);
        editor.add(parent, position);
    }
}

/// Some fifty views of land: one large family, and villages that lie wholly in or out of view.
pub fn plain(editor: &mut Editor) {
    let node = middle(editor);
    let land = add_group(editor, editor.scene.root(), node);
    scatter(editor, land, 600, 500.0);
    for index in 0..8 {
        let node = Node::new().position(editor.dice().offset(60.0 * index as f32));
        let village = add_group(editor, land, node.y_sort(index % 2 == 1));
        // On both sides of the size at which a family gets a spatial index.
        let houses = editor.dice().usize(24..42);
        scatter(editor, village, houses, 70.0);
    }
}

/// Two families of hundreds: one of bare leaves, and one of units that is sorted by y.
pub fn crowd(editor: &mut Editor) {
    let node = middle(editor);
    let ground = add_group(editor, editor.scene.root(), node);
    for _ in 0..300 {
        let leaf = Node::sprite(&editor.stock.texture()).color(editor.dice().color());
        let leaf = leaf.position(editor.dice().offset(200.0));
        editor.scene.add(ground, leaf).unwrap();
    }
    let node = middle(editor).y_sort(true);
    let units = add_group(editor, editor.scene.root(), node);
    for unit in scatter(editor, units, 270, 220.0).into_iter().step_by(2) {
        scatter(editor, unit, 2, 8.0);
        // Rows, so that arrival has ties to break.
        let mut unit = editor.scene.node_mut(unit).unwrap();
        let position = unit.read().position();
        unit.set_position([position.x, (position.y / 16.0).round() * 16.0]);
    }
}

/// Chains of up to a hundred links that wander out of view, and a bushy tree.
pub fn chains(editor: &mut Editor) {
    for length in [15, 40, 100] {
        let node = middle(editor);
        let mut link = add_group(editor, editor.scene.root(), node);
        for _ in 0..length {
            let node = Node::with(editor.stock.drawable()).color(editor.dice().color());
            let node = node.position(editor.dice().offset(18.0));
            link = editor.scene.add(link, node).unwrap();
        }
    }
    let node = middle(editor);
    let mut level = vec![add_group(editor, editor.scene.root(), node)];
    for reach in [160.0, 80.0, 40.0, 20.0] {
        level = level.iter().flat_map(|parent| scatter(editor, *parent, 3, reach)).collect();
    }
}

/// Long lists in windows that clip them, one window inside another.
pub fn lists(editor: &mut Editor) {
    let mut parent = editor.scene.root();
    let mut position = VIEW / 2.0;
    for size in [vec2(130.0, 100.0), vec2(70.0, 60.0)] {
        let mut window = Node::new().position(position + editor.dice().offset(9.0)).size(size);
        window.mask = (editor.stock.variety > Variety::Sprites).then(Mask::rect);
        let window = editor.scene.add(parent, window).unwrap();
        let list = add_group(editor, window, Node::new());
        for row in -50..50 {
            let position = vec2(0.0, row as f32 * 14.0) + editor.dice().offset(3.0);
            let row = editor.add(list, position);
            scatter(editor, row, 1, 40.0);
        }
        parent = list;
        position = vec2(25.0, 0.0);
    }
}

/// Tile layers whose rows are sorted among units.
pub fn wood(editor: &mut Editor) {
    let node = middle(editor).y_sort(true);
    let wood = add_group(editor, editor.scene.root(), node);
    for _ in 0..6 {
        let units = editor.dice().one_of(&[3, 30]);
        scatter(editor, wood, units, 60.0);
        let layer = Node::with(editor.stock.tile_layer()).scale([2.0, 2.0]);
        let layer = layer.position(editor.dice().offset(50.0));
        let layer = editor.scene.add(wood, layer).unwrap();
        scatter(editor, layer, 1, 10.0);
    }
}
