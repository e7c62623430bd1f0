//! Picking by a plain walk of the whole tree, for the nodes where that is simple: sprites, text and
//! shapes with no 3D transform, image mask or drawn mask above them.

use std::collections::HashSet;

use twinpipe::MaskShape;
use twinpipe::drawable::Assembler;
use twinpipe::prelude::*;

/// The `global_z` and the place in the walk of each mask and picture round a node, and then of the node.
type Rank = Vec<(f32, usize)>;

struct Walk<'a> {
    scene: &'a Scene,
    camera: &'a Camera,
    point: Vec2,
    visited: usize,
    hits: Vec<(Rank, NodeId)>,
    /// The nodes that it cannot judge.
    unknown: &'a mut HashSet<NodeId>,
}

/// Asserts that `pick_all` agrees with the walk.
pub fn assert_picks(scene: &Scene, pixel: Vec2, context: impl Fn() -> String) {
    let on_screen = vec2(pixel.x, scene.size.y - pixel.y) / scene.size;
    let mut cameras: Vec<_> = scene.cameras.iter().enumerate().collect();
    cameras.retain(|(_, camera)| camera.target.is_none() && camera.viewport.contains(on_screen));
    cameras.sort_by_key(|(_, camera)| camera.depth);
    let mut unknown = HashSet::new();
    let mut expected = Vec::new();
    for (index, camera) in cameras {
        let point = scene.screen_to_world(index, pixel).unwrap();
        let unknown = &mut unknown;
        let mut walk = Walk { scene, camera, point, visited: 0, hits: Vec::new(), unknown };
        walk.visit(scene.node(scene.root()).unwrap(), &[]);
        walk.hits.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
        if camera.clear.is_some() {
            expected.clear();
        }
        expected.extend(walk.hits.iter().map(|(_, id)| *id));
    }
    expected.reverse();
    let mut found = scene.pick_all(pixel);
    assert_eq!(scene.pick(pixel), found.first().copied(), "picking {pixel}: {}", context());
    found.retain(|id| !unknown.contains(id) && !scene.node(*id).unwrap().is_transient());
    assert_eq!(found, expected, "picking {pixel}: {}", context());
}

impl Walk<'_> {
    fn visit(&mut self, node: NodeRef, masks: &[(f32, usize)]) {
        if !node.visible() || node.opacity() == 0.0 || !node.pickable() {
            return;
        }
        let has_image_mask = node
            .mask()
            .is_some_and(|m| matches!(m.shape, MaskShape::Image { .. } | MaskShape::Drawn));
        if node.spatial().is_some() || has_image_mask {
            return self.unknown.extend(node.subtree().map(NodeRef::id));
        }
        self.visited += 1;
        let is_apart = !node.effects().is_empty()
            || node.composite().is_some()
            || node.cached()
            || node.mask().is_some_and(|mask| mask.soft);
        let mut rank = [masks, &[(node.global_z(), self.visited)]].concat();
        let masks = &if is_apart { rank.clone() } else { masks.to_vec() };
        rank.extend(is_apart.then_some((0.0, self.visited)));
        let Some(point) = node.to_local(self.point) else { return };
        match node.drawable() {
            Drawable::Nothing(()) => {}
            drawable if is_simple(drawable) => {
                if node.layers() & self.camera.mask != 0 && covers(node, point) {
                    self.hits.push((rank.clone(), node.id()));
                }
            }
            _ => _ = self.unknown.insert(node.id()),
        }
        if node.mask().is_some_and(|mask| !lets_through(node, mask, point)) {
            return;
        }
        let mut children: Vec<_> = node.children().map(|id| self.scene.node(id).unwrap()).collect();
        if node.y_sort() {
            let drawn_y = |child: &NodeRef| match child.parallax() {
                Some(_) => node.to_local(child.world_position()).unwrap_or_default().y,
                None => child.position().y,
            };
            children.sort_by(|a, b| drawn_y(b).partial_cmp(&drawn_y(a)).unwrap());
        }
        children.sort_by_key(|child| child.z_index());
        for child in children {
            self.visit(child, if node.mask().is_some() { &rank } else { masks });
        }
    }
}

fn lets_through(node: NodeRef, mask: &Mask, point: Vec2) -> bool {
    let fractions = point / node.size() + node.anchor();
    let is_inside = match mask.shape {
        MaskShape::Ellipse => (fractions - 0.5).length() <= 0.5,
        _ => Rect::UNIT.contains(fractions),
    };
    is_inside != mask.inverted
}

fn is_simple(drawable: &Drawable) -> bool {
    drawable.is::<Sprite>()
        || drawable.is::<Label>()
        || drawable.is::<BitmapLabel>()
        || drawable.is::<Shape>()
}

fn covers(node: NodeRef, point: Vec2) -> bool {
    let min = -node.anchor() * node.size();
    match node.get::<Shape>() {
        Ok(shape) => shape.covers(Rect { min, max: min + node.size() }, point),
        Err(_) => node.local_bounds().contains(point),
    }
}
