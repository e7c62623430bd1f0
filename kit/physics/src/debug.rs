//! Draws the outlines of colliders.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use rapier2d::geometry::{Collider, SharedShape};
use rapier2d::math::Pose;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::pipeline::PhysicsWorld;
use twinpipe_core::arrange::Placer;
use twinpipe_core::{
    Assembler, DrawableType, Needs, Node, NodeId, NodeRef, Redraw, Scene, UserDrawable, Viewing,
};
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Quad, Rect, Texture2D};

use crate::frame::{Frame, Local, to_rapier};
use crate::shapes::{Hull, each_hull};
use crate::tag::{Role, Tag};

/// How many sides a circle is given.
const SIDES: usize = 24;

/// The outlines of all colliders, of which it draws those in view.
#[derive(Clone, Debug, Default)]
struct DebugView {
    shapes: Vec<(SharedShape, Pose, Color)>,
    /// Takes the world's coordinates to the root's.
    from_world: Affine2,
    /// Round all that the cameras show, in the root's coordinates. `None` until it is first seen.
    visible: Option<Rect>,
    line_width: f32,
    quads: Vec<Quad>,
}

pub(crate) fn is_debug_view(node: NodeRef) -> bool {
    DebugView::of(node.drawable()).is_some()
}

/// Brings the view on a node up to date, or on a new one if that is gone. Returns the node.
pub(crate) fn show(scene: &mut Scene, node: Option<NodeId>, rapier: &PhysicsWorld) -> NodeId {
    let is_there = |id: &NodeId| scene.node(*id).is_ok_and(is_debug_view);
    let id = node.filter(is_there).unwrap_or_else(|| spawn(scene));
    let root = scene.node(scene.root()).map(|root| Frame::IDENTITY.then(&Local::of(root)));
    if let (Ok(root), Ok(view)) = (root, scene.node_mut(id).and_then(|n| n.get_mut::<DebugView>()))
    {
        view.from_world = Affine2::from_mat2_translation(root.linear(), root.position).inverse();
        view.shapes.clear();
        for (_, collider) in rapier.colliders.iter() {
            if Tag::of(collider).is_none_or(|tag| tag.role != Role::Filling) {
                let color = color_of(collider, rapier);
                view.shapes.push((collider.shared_shape().clone(), *collider.position(), color));
            }
        }
        view.trace();
    }
    id
}

fn spawn(scene: &mut Scene) -> NodeId {
    let node = Node::with(DebugView::default()).name("physics debug view");
    let id = scene.spawn(node.pickable(false).z_index(i32::MAX).global_z(f32::MAX));
    if let Ok(node) = scene.node_mut(id) {
        Placer(node).make_transient();
    }
    id
}

fn color_of(collider: &Collider, rapier: &PhysicsWorld) -> Color {
    let body = collider.parent().and_then(|body| rapier.bodies.get(body));
    Color::hex(match body {
        _ if collider.is_sensor() => 0xffe040,
        _ if Tag::of(collider).is_some_and(|tag| tag.is_one_way) => 0xff9020,
        Some(body) if body.is_kinematic() => 0x40c0ff,
        Some(body) if body.is_dynamic() && body.is_sleeping() => 0xa0a0a0,
        Some(body) if body.is_dynamic() => 0xff50c0,
        _ => 0x40ff70,
    })
}

impl DebugView {
    /// Makes a quad of each line in view.
    fn trace(&mut self) {
        self.quads.clear();
        let Some(visible) = self.visible.filter(|_| self.from_world.is_finite()) else { return };
        let in_world = visible.transformed(&self.from_world.inverse());
        let area = Aabb::new(to_rapier(in_world.min), to_rapier(in_world.max));
        for (shape, pose, color) in &self.shapes {
            if !shape.compute_aabb(pose).intersects(&area) {
                continue;
            }
            let mut line = |from, to| {
                let [from, to] = [from, to].map(|point| self.from_world.transform_point2(point));
                self.quads.extend(line_quad(from, to, self.line_width, *color));
            };
            each_hull(&**shape, pose, &area, &mut |hull| {
                each_line(&hull, &mut line);
                // A spoke shows how a circle has turned.
                if let [center] = hull.points[..] {
                    line(center, center + Vec2::from_angle(pose.rotation.angle()) * hull.radius);
                }
            });
        }
    }
}

fn each_line(hull: &Hull, line: &mut impl FnMut(Vec2, Vec2)) {
    let [first, last] = [hull.points[0], hull.points[hull.points.len() - 1]];
    if hull.radius == 0.0 {
        let sides = if hull.points.len() == 2 { 1 } else { hull.points.len() };
        return hull.faces().take(sides).for_each(|([from, to], _)| line(from, to));
    }
    let across = (last - first).normalize_or(Vec2::X).perp() * hull.radius;
    let spoke = |index: usize| Vec2::from_angle(index as f32 * TAU / SIDES as f32).rotate(across);
    for index in 0..SIDES {
        let center = if index < SIDES / 2 { first } else { last };
        line(center + spoke(index), center + spoke(index + 1));
    }
    line(first + across, last + across);
    line(first - across, last - across);
}

fn line_quad(from: Vec2, to: Vec2, width: f32, color: Color) -> Option<Quad> {
    let along = (to - from).try_normalize()?;
    let bounds = Rect::new(0.0, 0.0, from.distance(to), 0.0).grown(width / 2.0);
    let transform = Affine2::from_cols(along, along.perp(), from);
    Some(Quad { transform, tint: color.tint(1.0), ..Quad::new(bounds, Rect::UNIT) })
}

impl UserDrawable for DebugView {
    const NAME: &'static str = "the physics debug view";
}

impl Assembler for DebugView {
    fn quad_count(&self, _: Rect) -> usize {
        self.quads.len()
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        emit(Paint::new(Texture2D::white(), Blend::Alpha), Primitives::Quads(&self.quads));
    }

    fn needs(&self) -> Needs {
        Needs::VIEWS
    }

    fn follow(&mut self, viewing: &Viewing, _: Rect) -> Result<Redraw, twinpipe_core::Error> {
        let visible = viewing.visible.iter().copied().reduce(Rect::union);
        let line_width = viewing.density.max(1e-6).recip();
        let has_changed = (visible, line_width) != (self.visible, self.line_width);
        if has_changed {
            self.visible = visible;
            self.line_width = line_width;
            self.trace();
        }
        Ok(Redraw::all_if(has_changed))
    }
}
