//! A third pipeline, as naive as one can be: each camera walks the whole tree, and every node is a
//! draw of its own. It shows the same picture as the engine's two, and is measured beside them.

use twinpipe::Phase;
use twinpipe::drawable::{Assembler, DrawKind, RowIndex};
use twinpipe::limits::MAX_MASK_DEPTH;
use twinpipe::measure::Comparison;
use twinpipe::pipeline::{
    Cause, DrawState, Frame, Group, NodeSlot, Placement, Planes, QuadState, RenderPipeline, Tree,
    Turn, VertexStream, View,
};
use twinpipe::prelude::*;

/// Goes wherever a mode does: `Renderer::new`, `Game::mode`, `Comparison::beside`.
pub const NAIVE: Mode = Mode {
    pipeline: Pipeline::custom("naive", |_| Box::new(Naive::default())),
    batching: Batching::Classic,
};

#[derive(Default)]
struct Naive {
    vertices: VertexStream,
    planes: Planes,
}

/// A node's place in the draw order.
#[derive(Clone, Copy)]
struct Item {
    slot: NodeSlot,
    /// A tile layer among y-sorted siblings has an item for each row.
    row: Option<RowIndex>,
    placement: Placement,
    group: Group,
    /// Within its group, lowest first. Ties stay in tree order.
    order: f32,
    part: Part,
}

/// What of a node an item stands for.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Drawable,
    /// With all under it.
    Mask,
    /// With all in it: the drawable, the mask and the descendants. It holds the parent's placement.
    Picture(Placement),
}

impl RenderPipeline for Naive {
    fn render(&mut self, frame: &mut Frame) -> Result<(), SceneError> {
        self.vertices.reset();
        for view in frame.views {
            self.planes.clear();
            frame.canvas.begin_view(&view.setup)?;
            let root = Turn { slot: NodeSlot::ROOT, row: None };
            self.draw_subtrees(frame, view, &[root], Placement::WORLD, 0, None)?;
        }
        Ok(self.vertices.upload(frame.canvas)?)
    }
}

impl Naive {
    /// Draws some siblings and their descendants, inside `stencil` masks. `entered` is a node whose
    /// picture has begun.
    fn draw_subtrees(
        &mut self,
        frame: &mut Frame,
        view: &View,
        tops: &[Turn],
        parent: Placement,
        stencil: u8,
        entered: Option<NodeSlot>,
    ) -> Result<(), SceneError> {
        let tree = frame.tree;
        let mut items =
            frame.timed(Phase::Traverse, |_| self.list(tree, view, tops, parent, entered));
        items.sort_by(|a, b| a.group.cmp(&b.group).then(a.order.total_cmp(&b.order)));
        for Item { slot, row, placement, group, part, .. } in items {
            let plane = self.planes.get(placement.plane).copied();
            let state = DrawState { plane: plane.as_ref(), stencil, depth: group.depth_mode() };
            let cause = |reason| Cause { owner: slot.as_owner(), reason };
            if let Part::Picture(parent) = part {
                if frame.enter_picture(view, slot, state)? {
                    self.draw_subtrees(
                        frame,
                        view,
                        &[Turn { slot, row }],
                        parent,
                        stencil,
                        Some(slot),
                    )?;
                    frame.leave_picture()?;
                }
            } else if part == Part::Mask {
                let too_deep =
                    || SceneError::MaskDepth { node: tree.path(slot), limit: MAX_MASK_DEPTH };
                let inside = stencil.checked_add(1).ok_or_else(too_deep)?;
                frame.enter_mask(&placement, state, cause(BreakReason::Mask))?;
                self.draw_subtrees(frame, view, &tree.turns(slot), placement, inside, None)?;
                frame.leave_mask(&placement, state, cause(BreakReason::Mask))?;
            } else if tree.drawable(slot).kind().has_quads() {
                self.draw_quads(frame, row, &placement, state, cause(BreakReason::Material))?;
            } else {
                frame.draw_unbatched(&placement, state, cause(BreakReason::VertexFormat))?;
            }
        }
        Ok(())
    }

    /// What a camera sees of some subtrees, in tree order. It does not go into masks or pictures.
    fn list(
        &mut self,
        tree: &Tree,
        view: &View,
        tops: &[Turn],
        base: Placement,
        entered: Option<NodeSlot>,
    ) -> Vec<Item> {
        let mut items = Vec::new();
        let mut pending: Vec<_> = tops.iter().rev().map(|turn| (*turn, base)).collect();
        while let Some((Turn { slot, row }, above)) = pending.pop() {
            if tree.opacity(slot) == 0.0 {
                continue;
            }
            let parent =
                if tree.is_spatial(slot) { self.planes.open(&above, tree, slot) } else { above };
            let placement = parent.child(tree, slot);
            let begins_picture = tree.is_apart(slot) && entered != Some(slot);
            let order = if begins_picture { tree.picture_z(slot) } else { tree.global_z(slot) };
            let flat = Item {
                slot,
                row,
                placement,
                group: Group::of_global_z(order),
                order,
                part: Part::Drawable,
            };
            if begins_picture {
                items.push(Item { part: Part::Picture(above), ..flat });
                continue;
            }
            match tree.drawable(slot).kind() {
                _ if !view.sees(tree.layers(slot)) => {}
                _ if row.is_none() && tree.rows(slot).is_some() => {}
                DrawKind::Nothing => {}
                DrawKind::Mesh => {
                    items.extend(Group::of_mesh(tree, slot, placement.opacity).map(|group| {
                        let distance = view.distance(self.planes.world_origin(&placement));
                        let order = if group == Group::Transparent3D { -distance } else { 0.0 };
                        Item { group, order, ..flat }
                    }))
                }
                _ => items.push(flat),
            }
            if row.is_some() {
                continue;
            }
            if tree.is_mask(slot) {
                items.push(Item { part: Part::Mask, ..flat });
            } else {
                pending.extend(tree.turns(slot).into_iter().rev().map(|turn| (turn, placement)));
            }
        }
        items
    }

    /// One draw for each piece that a node's drawable gives.
    fn draw_quads(
        &mut self,
        frame: &mut Frame,
        row: Option<RowIndex>,
        placement: &Placement,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), SceneError> {
        let slot = NodeSlot::of_owner(cause.owner);
        let appearance = placement.appearance(frame.tree, slot);
        frame.tree.assemble(slot, row, |paint, primitives| {
            let mut flush = |vertices: &mut VertexStream| {
                if let Some(range) = vertices.take() {
                    vertices.draw(frame.canvas, &range, &QuadState::of(&paint), state, cause)?;
                }
                vertices.begin_window(frame.canvas)
            };
            appearance.each_quad(&paint.into(), primitives, |quad| {
                self.vertices.push(quad, &paint);
                let is_full = self.vertices.window_len() == VertexStream::WINDOW_QUADS;
                if is_full { flush(&mut self.vertices) } else { Ok(()) }
            })?;
            Ok(flush(&mut self.vertices)?)
        })
    }
}

fn main() -> Result {
    let mut scene = Scene::new([640, 360]);
    let texture = Texture2D::solid(Color::hex(0x4fc3f7));
    let wheel = scene.spawn(Node::new().position([320.0, 180.0]));
    for index in 0..2000u16 {
        let place = Vec2::from_angle(2.4 * f32::from(index)) * 3.5 * f32::from(index).sqrt();
        scene.add(wheel, Node::sprite(&texture).position(place).size([4.0, 4.0]))?;
    }

    let mut comparison = Comparison::new(&Device::headless()?).beside(NAIVE);
    comparison.add("wheel", &scene, |scene| {
        scene.node_mut(wheel)?.rotate(1.0);
        Ok(())
    })?;
    print!("{}", comparison.finish());
    Ok(())
}
