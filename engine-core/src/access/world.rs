//! A node's place in the world.

use glam::{Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use twinpipe_gfx::Rect;

use crate::slot::NodeSlot;
use crate::tree::{Mount, shear};
use crate::view::plane_point;
use crate::{Assembler, DrawKind, Drawable, Error, NodeMut, NodeRef, Spatial};

/// Two axes count as square to each other while the cosine between them is below this.
const SQUARE: f32 = 1e-4;

impl NodeRef<'_> {
    /// Takes its coordinates to the world's, as the scene is now.
    pub fn world_matrix(self) -> Mat4 {
        self.tree.world_matrix(self.slot)
    }

    /// Where its anchor is in the world.
    pub fn world_position(self) -> Vec2 {
        self.to_world(Vec2::ZERO)
    }

    /// A point of its own coordinates in the world's.
    pub fn to_world(self, point: impl Into<Vec2>) -> Vec2 {
        self.world_matrix().transform_point3(point.into().extend(0.0)).truncate()
    }

    /// A point of the world in its own coordinates; `None` if it is scaled to nothing.
    pub fn to_local(self, point: impl Into<Vec2>) -> Option<Vec2> {
        plane_point(&self.world_matrix().as_dmat4(), point.into())
    }

    /// Its box, in its own coordinates.
    #[inline]
    pub fn bounds(self) -> Rect {
        self.tree.bounds(self.slot)
    }

    /// The rectangle round what it draws, in its own coordinates.
    #[inline]
    pub fn local_bounds(self) -> Rect {
        self.drawable().extent(self.tree.bounds(self.slot))
    }

    /// The rectangle round what it draws, in the world: enough for simple collisions.
    pub fn world_bounds(self) -> Rect {
        let bounds = self.local_bounds();
        if let Some(world) = self.tree.flat_world(self.slot) {
            if let Drawable::User(user) = self.drawable()
                && let Some(tight) = user.tight_extent(&world)
            {
                return tight;
            }
            // The least and the most that each axis adds, which is cheaper than four corners.
            let [left, right] = [bounds.min.x, bounds.max.x].map(|x| world.x_axis * x);
            let [bottom, top] = [bounds.min.y, bounds.max.y].map(|y| world.y_axis * y);
            let min = left.min(right) + bottom.min(top) + world.translation;
            let max = left.max(right) + bottom.max(top) + world.translation;
            return Rect { min, max };
        }
        let world = self.world_matrix();
        Rect::around(
            bounds.corners().map(|corner| world.transform_point3(corner.extend(0.0)).truncate()),
        )
    }
}

impl NodeMut<'_> {
    /// Moves it so that its anchor is at a point of the world. That fails if an ancestor is scaled
    /// to nothing, or is seen edge-on.
    pub fn set_world_position(&mut self, point: impl Into<Vec2>) -> Result<&mut Self, Error> {
        let parent = match self.tree.parent(self.slot) {
            NodeSlot::NONE => Mat4::IDENTITY,
            parent => self.tree.world_matrix(parent),
        };
        let parent = match self.tree.mount(self.slot) {
            Mount::Solid(bone) => parent * bone,
            Mount::Flat(_) => parent,
        };
        let plane = parent * Mat4::from_translation(Vec3::Z * self.read().position_3d().z);
        let in_parent = plane_point(&plane.as_dmat4(), point.into());
        let position = in_parent.map(|point| self.tree.position_for(self.slot, point));
        match position.filter(|position| position.is_finite()) {
            Some(position) => Ok(self.set_position(position)),
            None => {
                Err(unplaceable(self.read(), "the point is not finite, or its parent has no area"))
            }
        }
    }

    pub(crate) fn set_transform(&mut self, transform: &Transform) {
        self.set_position(transform.position - self.tree.lag(self.slot))
            .set_rotation(transform.rotation)
            .set_scale(transform.scale)
            .set_skew(transform.skew)
            .set_spatial(transform.spatial);
    }
}

/// The properties that place a node in its parent.
pub(crate) struct Transform {
    position: Vec2,
    rotation: f32,
    scale: Vec2,
    skew: Vec2,
    spatial: Option<Spatial>,
}

impl Transform {
    /// The one that would keep `node` as it is in the world, under another parent.
    pub fn keeping_place(node: NodeRef, parent: NodeRef) -> Result<Self, Error> {
        if !node.world_matrix().is_finite() {
            return Err(unplaceable(node, "its own place in the world is not finite"));
        }
        let into_parent = parent.world_matrix().as_dmat4().inverse();
        let local = (into_parent * node.world_matrix().as_dmat4()).as_mat4();
        if !local.is_finite() {
            return Err(unplaceable(node, "its new parent is scaled to nothing, or is not finite"));
        }
        let axes = Mat3::from_mat4(local);
        let is_level = axes.x_axis.z == 0.0 && axes.y_axis.z == 0.0;
        let rotation = if is_level { Quat::IDENTITY } else { facing(axes) };
        let axes = Mat3::from_quat(rotation.inverse()) * axes;
        let leans = axes.z_axis.xy().length() > SQUARE * axes.z_axis.length();
        if leans && has_depth(node) {
            return Err(unplaceable(node, "its new parent would shear it in depth"));
        }
        let spatial = Spatial { z: local.w_axis.z, rotation, scale_z: axes.z_axis.z };
        let is_spatial = node.spatial().is_some() || spatial != Spatial::default();
        Ok(Self {
            position: local.w_axis.truncate().xy(),
            spatial: is_spatial.then_some(spatial),
            ..Self::of_linear(Mat2::from_mat3(axes), node)
        })
    }

    /// Of the many that give this matrix, one that keeps the node's skew and mirroring if it can.
    fn of_linear(linear: Mat2, node: NodeRef) -> Self {
        let unskewed = linear * shear(node.skew()).inverse();
        let keeps_skew = has_square_axes(unskewed);
        let axes = if keeps_skew { unskewed } else { linear };
        let (x_axis, y_axis) = (axes.x_axis, axes.y_axis);

        let mirror = node.scale().signum();
        let turn = (x_axis * mirror.x).try_normalize();
        let turn = turn.or((-y_axis.perp() * mirror.y).try_normalize());
        let turn = turn.unwrap_or(Vec2::from_angle(node.rotation().to_radians()));
        let scale = Vec2::new(turn.dot(x_axis), turn.perp_dot(y_axis));
        let slant = turn.dot(y_axis) / scale.x;
        let skew = match keeps_skew || !slant.is_finite() {
            true => node.skew(),
            false => Vec2::new(slant.atan().to_degrees(), 0.0),
        };
        let rotation = turn.to_angle().to_degrees();
        Self { position: Vec2::ZERO, rotation, scale, skew, spatial: None }
    }
}

fn has_square_axes(matrix: Mat2) -> bool {
    let lengths = matrix.x_axis.length() * matrix.y_axis.length();
    matrix.x_axis.dot(matrix.y_axis).abs() <= SQUARE * lengths
}

/// The least rotation that lays the plane z = 0 along these x and y axes.
fn facing(axes: Mat3) -> Quat {
    let normal = axes.x_axis.cross(axes.y_axis).try_normalize();
    let normal = normal.or(axes.z_axis.try_normalize()).unwrap_or(Vec3::Z);
    let toward_z = if normal.dot(axes.z_axis) < 0.0 { -normal } else { normal };
    Quat::from_rotation_arc(Vec3::Z, toward_z)
}

/// Whether anything in a subtree lies outside the plane of its top.
fn has_depth(top: NodeRef) -> bool {
    let is_solid = |node: NodeRef| node.drawable().kind() == DrawKind::Mesh;
    top.subtree().any(is_solid) || top.subtree().skip(1).any(|node| node.spatial().is_some())
}

fn unplaceable(node: NodeRef, why: &'static str) -> Error {
    Error::Unplaceable { node: node.path(), why }
}
