//! Finds what is under a point of the screen.

use glam::{Mat4, Vec2, Vec3};
use twinpipe_gfx::{Geometry, MaskFigure, QuadForm, Rect};

use crate::group::Group;
use crate::slot::NodeSlot;
use crate::spatial::SpatialIndex;
use crate::tree::{SiblingKey, Tree};
use crate::view::View;
use crate::{Assembler, DrawKind, MaskShape, NodeId};

/// A place in the draw order: a group, an order within it, and the count of nodes before.
type Rank = (Group, f32, usize);

/// What of a node is drawn at one place among its siblings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// The topmost of its rows under the pixel.
    Row,
    /// Its descendants, and its drawable unless that goes row by row.
    Rest,
}

struct Search<'a> {
    tree: &'a Tree,
    view: &'a View,
    pixel: Vec2,
}

/// The nodes under a pixel of the screen, from the topmost down. `views` are in draw order.
pub(crate) fn pick_all(
    tree: &Tree,
    index: &mut SpatialIndex,
    views: &[View],
    pixel: Vec2,
) -> Vec<NodeId> {
    let mut picked = Vec::new();
    for view in views_at(views, pixel) {
        let hits = Search { tree, view, pixel }.hits(index);
        picked.extend(hits.into_iter().rev().map(|slot| tree.id(slot)));
    }
    picked
}

/// Whether any of some subtrees reaches a pixel of the screen.
pub(crate) fn reach_pixel(
    tree: &Tree,
    index: &mut SpatialIndex,
    views: &[View],
    mut tops: impl Iterator<Item = NodeSlot>,
    pixel: Vec2,
) -> bool {
    let views: Vec<&View> = views_at(views, pixel).collect();
    tops.any(|top| {
        let parent = tree.lineage(top).nth(1).map_or(Mat4::IDENTITY, |it| tree.world_matrix(it));
        let reach = index.reach(tree, top);
        views.iter().any(|view| may_hold(view.point_at(&parent, pixel))(reach))
    })
}

/// The views that show at a pixel of the screen, from the topmost down to the first that clears.
pub(crate) fn views_at(views: &[View], pixel: Vec2) -> impl Iterator<Item = &View> {
    let covers = move |view: &&View| view.setup.texture.is_none() && view.pixels().contains(pixel);
    let hides_the_rest = |view: &View| covers(&view) && view.setup.clear.is_some();
    let lowest = views.iter().rposition(hides_the_rest).unwrap_or(0);
    views[lowest..].iter().rev().filter(covers)
}

impl Search<'_> {
    /// The slots under the pixel, in draw order.
    fn hits(&self, index: &mut SpatialIndex) -> Vec<NodeSlot> {
        let tree = self.tree;
        // The ranks of the masks and pictures round the node being visited, outermost first.
        let mut masks: Vec<Rank> = Vec::new();
        let mut hits: Vec<(Vec<Rank>, NodeSlot)> = Vec::new();
        let mut pending = vec![(NodeSlot::ROOT, Part::Rest, Mat4::IDENTITY, 0)];
        let mut parts = Vec::new();
        let mut visited = 0;
        while let Some((slot, part, parent, mask_depth)) = pending.pop() {
            if tree.opacity(slot) == 0.0 || !tree.is_pickable(slot) {
                continue;
            }
            masks.truncate(mask_depth);
            visited += 1;
            let world = parent * tree.local_matrix(slot);
            let point = self.view.point_at(&world, self.pixel);
            let mut flat =
                (Group::of_global_z(tree.picture_z(slot)), tree.picture_z(slot), visited);
            if tree.is_apart(slot) {
                masks.push(std::mem::replace(&mut flat, (Group::GlobalZZero, 0.0, visited)));
            }
            let hit = match tree.drawable(slot).kind() {
                _ if !self.view.sees(tree.layers(slot)) => None,
                _ if part == Part::Row => Some(flat),
                _ if tree.rows_now(slot).is_some() => None,
                DrawKind::Nothing => None,
                DrawKind::Mesh => {
                    self.mesh_depth(slot, &world).map(|z| (Group::Opaque3D, -z, visited))
                }
                _ => point.filter(|point| self.covers(slot, *point, &world)).map(|_| flat),
            };
            let is_own_mask = tree.mask(slot).is_some_and(|mask| mask.shape == MaskShape::Drawn);
            hits.extend(
                hit.filter(|_| !is_own_mask).map(|rank| ([&masks[..], &[rank]].concat(), slot)),
            );
            if part == Part::Row {
                continue;
            }
            if tree.is_mask(slot) {
                if !self.passes_mask(slot, point, hit.is_some()) {
                    continue;
                }
                masks.push(flat);
            }
            index.search_or_descend(tree, slot, may_hold(point), |child| {
                parts.push((tree.sibling_key(child), Part::Rest, child));
                parts.extend(self.top_row(child, &world).map(|key| (key, Part::Row, child)));
            });
            parts.sort_unstable();
            pending.extend(
                parts.drain(..).rev().map(|(_, part, child)| (child, part, world, masks.len())),
            );
        }
        hits.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("ranks hold no NaN"));
        hits.into_iter().map(|(_, slot)| slot).collect()
    }

    /// The key of the last of a node's rows under the pixel, if it goes row by row.
    fn top_row(&self, slot: NodeSlot, parent: &Mat4) -> Option<SiblingKey> {
        let rows = self.tree.rows_now(slot)?;
        let point = self.view.point_at(&(*parent * self.tree.local_matrix(slot)), self.pixel)?;
        let mut top = None;
        rows.each_y_at(point, &mut |y| top = top.max(Some(self.tree.row_key(slot, y))));
        top
    }

    fn covers(&self, slot: NodeSlot, point: Vec2, world: &Mat4) -> bool {
        let drawable = self.tree.drawable(slot);
        match drawable.kind() {
            DrawKind::Primitive => self.mesh_depth(slot, world).is_some(),
            _ => drawable.covers(self.tree.bounds(slot), point),
        }
    }

    /// `is_hit` is whether the node's own drawable is under the pixel.
    fn passes_mask(&self, slot: NodeSlot, point: Option<Vec2>, is_hit: bool) -> bool {
        let Some(mask) = self.tree.placed_mask(slot, Default::default()) else { return true };
        let inside = point.is_some_and(|point| {
            let fractions = |bounds: Rect| {
                let bounds = Rect::around(bounds.corners());
                Some((point - bounds.min) / bounds.size()).filter(|at| Rect::UNIT.contains(*at))
            };
            match mask.figure {
                MaskFigure::Rect(bounds) => fractions(bounds).is_some(),
                MaskFigure::Drawn(_) => is_hit,
                MaskFigure::Ellipse(bounds) => {
                    fractions(bounds).is_some_and(|at| (at - 0.5).length() <= 0.5)
                }
                MaskFigure::Image(quad, texture, threshold) => {
                    fractions(quad.bounds).is_some_and(|at| {
                        let uv = quad.uv.at(at);
                        let uv =
                            if quad.form == QuadForm::Turned { Vec2::new(uv.y, uv.x) } else { uv };
                        f32::from(texture.alpha_at(uv)) / 255.0 > threshold
                    })
                }
            }
        });
        inside != mask.inverted
    }

    /// The depth of the nearest of a node's triangles under the pixel.
    fn mesh_depth(&self, slot: NodeSlot, world: &Mat4) -> Option<f32> {
        let clip = self.view.setup.clip_from(world).as_mat4();
        let at = self.view.clip_from_pixel(self.pixel);
        let mut nearest = None;
        self.tree.drawable(slot).each_part(&mut |part| {
            nearest = depths(&part.geometry, &clip, at).chain(nearest).reduce(f32::min);
        });
        nearest
    }
}

/// Tells whether a reach is near a point. With no point in a plane, only what leaves it can be hit.
fn may_hold(point: Option<Vec2>) -> impl Fn(Rect) -> bool {
    let near = point.map(|point| Rect::around([point]).grown(slack(point)));
    move |reach| near.map_or(reach == Rect::EVERYTHING, |near| reach.overlaps(near))
}

/// How far rounding may put a point that a parent and its child each work out for themselves.
fn slack(point: Vec2) -> f32 {
    1e-3 + 1e-5 * point.abs().max_element()
}

/// The clip-space depth of each triangle that covers the clip-space point `at`.
fn depths(geometry: &Geometry, clip_from_local: &Mat4, at: Vec2) -> impl Iterator<Item = f32> {
    geometry.indices().as_chunks::<3>().0.iter().filter_map(move |triangle| {
        let corners = triangle.map(|index| *clip_from_local * geometry.position(index).extend(1.0));
        let [a, b, c] = corners.map(|corner| Vec3::new(corner.x, corner.y, corner.w).as_dvec3());
        let weights = glam::DMat3::from_cols(a, b, c).try_inverse()? * at.extend(1.0).as_dvec3();
        let depth = weights.as_vec3().dot(Vec3::from_array(corners.map(|corner| corner.z)));
        (weights.min_element() >= 0.0 && (0.0..=1.0).contains(&depth)).then_some(depth)
    })
}
