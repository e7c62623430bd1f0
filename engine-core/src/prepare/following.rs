//! Tells the drawables that adapt to the cameras how they are seen.

use glam::{Mat4, Vec2, Vec4Swizzles};
use twinpipe_gfx::Rect;

use super::context::{PrepareContext, ViewChange, mark_redraw, undrawable};
use super::quad_total::QuadTotal;
use super::slot_set::SlotSet;
use crate::slot::NodeSlot;
use crate::tree::{Changes, NodeFlags, Tree};
use crate::view::View;
use crate::{Assembler, Error, Needs, Redraw, Viewing};

/// How many of the drawables that a zoom left behind catch up in each frame, at the least.
const CATCHING_UP: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Following {
    /// Those that were hidden, or on no camera's layers, when they were due.
    unseen: SlotSet,
    /// Those that keep an earlier density because they are out of view. They are due in each frame
    /// until they have caught up.
    behind: Vec<NodeSlot>,
    /// These two are kept for their allocations.
    due: Vec<NodeSlot>,
    visible: Vec<Rect>,
}

impl Following {
    pub fn update(
        &mut self,
        context: &mut PrepareContext,
        quads: &mut QuadTotal,
    ) -> Result<(), Error> {
        context.worlds.clear();
        let mut due = std::mem::take(&mut self.due);
        self.find_due(context, &mut due);
        // In the middle of a zoom, catching up would be undone by the next frame.
        let is_zooming = context.view_change >= ViewChange::Zoomed;
        let mut catching_up = 0..if is_zooming { 0 } else { CATCHING_UP.max(due.len() / 32) };
        for slot in due.drain(..) {
            let may_wait = !context.tree.has(slot, NodeFlags::PENDING)
                && !self.unseen.contains(slot)
                && catching_up.next().is_none();
            let redraw = self.follow(context, slot, may_wait)?;
            mark_redraw(context.tree, slot, redraw);
            if redraw.contains(Redraw::ALL) {
                quads.count(context.tree, slot);
            }
        }
        self.due = due;
        Ok(())
    }

    /// Lists each node whose viewing may have changed, once.
    fn find_due(&mut self, context: &mut PrepareContext, due: &mut Vec<NodeSlot>) {
        let PrepareContext { tree, views, view_change, lists, worlds } = context;
        let placed = Changes::POSITION | Changes::BASIS | Changes::PARENT | Changes::LAYERS;
        if *view_change >= ViewChange::Zoomed {
            self.behind.clear();
            due.extend(lists.following_density.iter());
        } else if views.iter().all(View::is_orthographic) {
            let resizes = Changes::SCALE | Changes::PARENT | Changes::LAYERS;
            // A turn changes lengths on the screen only where it happens in a stretched space.
            let matters = |slot| {
                tree.journal.of(slot).intersects(resizes)
                    || tree.is_spatial(slot)
                    || !keeps_angles(&worlds.parent_of(tree, slot).matrix)
            };
            lists.following_density.find_affected(tree, resizes | Changes::BASIS, matters, due);
        } else {
            lists.following_density.find_affected(tree, placed, |_| true, due);
        }
        due.append(&mut self.behind);
        if *view_change == ViewChange::None {
            lists.following_views.find_affected(tree, placed, |_| true, due);
            if !lists.apart.is_empty() {
                lists.following_views.find_affected(
                    tree,
                    Changes::CONTENT,
                    |slot| tree.is_apart(slot),
                    due,
                );
            }
        } else {
            due.extend(lists.following_views.iter());
        }
        self.unseen.find_affected(tree, Changes::VISIBILITY, |slot| tree.opacity(slot) > 0.0, due);
        due.extend(lists.pending());
        // A stable sort merges runs that are in order already.
        due.sort();
        due.dedup();
    }

    fn follow(
        &mut self,
        context: &mut PrepareContext,
        slot: NodeSlot,
        may_wait: bool,
    ) -> Result<Redraw, Error> {
        let PrepareContext { tree, views, lists, worlds, .. } = context;
        let needs = tree.bodies[slot].needs;
        self.unseen.set(slot, false);
        if !needs.intersects(Needs::DENSITY | Needs::VIEWS) {
            return Ok(Redraw::empty());
        }
        let world = worlds.of(tree, slot);
        let layers = tree.layers(slot);
        let views = views.iter().filter(|view| world.is_shown() && view.sees(layers));
        let Some(first) = views.clone().min_by_key(|view| view.setup.texture.is_some()) else {
            self.unseen.set(slot, true);
            return Ok(Redraw::empty());
        };
        let bounds = tree.bounds(slot);
        let mut center = Vec2::ZERO;
        self.visible.clear();
        if needs.contains(Needs::VIEWS) {
            center = first.center_in(&world.matrix);
            let is_in_picture =
                !lists.apart.is_empty() && tree.lineage(slot).any(|above| tree.is_snapped(above));
            self.visible.extend(views.clone().map(|view| {
                let visible = view.visible_in(Some(&world.matrix));
                if is_in_picture { window_in_picture(tree, view, slot, visible) } else { visible }
            }));
        } else if may_wait {
            let reach = tree.drawable(slot).reach(bounds);
            if !views.clone().any(|view| view.may_show(&world.matrix, reach)) {
                self.behind.push(slot);
                return Ok(Redraw::empty());
            }
        }
        let density = views.map(|view| view.density(&world.matrix)).fold(0.0, f32::max);
        let viewing = Viewing { density, visible: &self.visible, center };
        let followed = tree.drawables[slot].follow(&viewing, bounds);
        followed.map_err(|error| undrawable(tree, slot, error))
    }
}

/// What a view needs of a node inside a picture that holds more than is `visible`.
fn window_in_picture(tree: &Tree, view: &View, slot: NodeSlot, visible: Rect) -> Rect {
    let lineage: Vec<_> = tree.lineage(slot).collect();
    match lineage.iter().rfold(view.window(), |outer, above| tree.own_window(*above, outer)) {
        // Under a 3D transform no more is known, and all of a layer may be too much to draw.
        Rect::EVERYTHING => crate::tree::padded(visible, 0.5),
        window => window,
    }
}

/// Whether, seen from above, it does no more than move, turn, mirror and scale evenly.
fn keeps_angles(world: &Mat4) -> bool {
    const TOLERANCE: f32 = 1e-5;
    let [x_axis, y_axis] = [world.x_axis.xy(), world.y_axis.xy()];
    let stretch = Vec2::new(x_axis.length_squared() - y_axis.length_squared(), x_axis.dot(y_axis));
    let is_level = world.z_axis.xy() == Vec2::ZERO;
    is_level && stretch.abs().max_element() <= TOLERANCE * x_axis.length_squared()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prepare::Preparation;
    use crate::{Node, NodeId, Scene, UserDrawable};

    /// Stands for text, which is rasterised again at each new density.
    #[derive(Clone, Debug, Default)]
    struct Label {
        density: f32,
    }

    impl UserDrawable for Label {
        const NAME: &str = "a label";
    }

    impl Assembler for Label {
        fn reach(&self, bounds: Rect) -> Rect {
            bounds.grown(5.0)
        }

        fn needs(&self) -> Needs {
            Needs::DENSITY
        }

        fn follow(&mut self, viewing: &Viewing, _: Rect) -> Result<Redraw, Error> {
            let before = std::mem::replace(&mut self.density, viewing.density);
            Ok(Redraw::all_if(before != self.density))
        }
    }

    const SCREEN: [u32; 2] = [100, 100];

    /// Two groups of 100 labels in a row, of which few are in view.
    fn two_groups() -> (Scene, [NodeId; 2]) {
        let mut scene = Scene::new([100.0, 100.0]);
        let groups = [(); 2].map(|()| scene.spawn(Node::new()));
        for index in 0..200 {
            let label = Node::with(Label::default()).position([index as f32 * 50.0, 50.0]);
            scene.add(groups[index % 2], label).unwrap();
        }
        end_frame(&mut scene);
        (scene, groups)
    }

    /// Returns how many drawables must be assembled again.
    fn end_frame(scene: &mut Scene) -> usize {
        scene.prepare(SCREEN).unwrap();
        let redrawn = scene.tree.journal.slots_with(Changes::CONTENT).count();
        scene.tree.journal.clear();
        redrawn
    }

    /// How many nodes the edits so far make due.
    fn due(scene: &mut Scene) -> usize {
        let Scene { tree, preparation, .. } = &mut scene.clone();
        let Preparation { views, lists, worlds, following, .. } = preparation;
        let mut due = Vec::new();
        lists.update(tree);
        worlds.clear();
        let view_change = ViewChange::None;
        following
            .find_due(&mut PrepareContext { tree, views, view_change, lists, worlds }, &mut due);
        end_frame(scene);
        due.len()
    }

    #[test]
    fn an_edit_makes_due_only_the_labels_that_it_can_resize() {
        let (mut scene, [group, _]) = two_groups();
        let label = scene.add(group, Node::with(Label::default())).unwrap();
        assert_eq!(due(&mut scene), 1);
        scene.node_mut(label).unwrap().set_scale([2.0, 2.0]);
        assert_eq!(due(&mut scene), 1);
        scene.remove(label).unwrap();
        assert_eq!(due(&mut scene), 1);
        scene.node_mut(group).unwrap().translate([3.0, 0.0]).rotate(10.0).set_opacity(0.5);
        assert_eq!(due(&mut scene), 0);
        scene.node_mut(group).unwrap().set_scale([2.0, 2.0]);
        assert_eq!(due(&mut scene), 100);
    }

    #[test]
    fn a_turn_in_a_stretched_parent_resizes() {
        let (mut scene, [group, _]) = two_groups();
        scene.node_mut(scene.root()).unwrap().set_scale([3.0, 1.0]);
        (0..10).for_each(|_| _ = end_frame(&mut scene));
        scene.node_mut(group).unwrap().rotate(45.0);
        assert_eq!(due(&mut scene), 100);
    }

    #[test]
    fn a_zoom_redoes_what_is_in_view_and_the_rest_catches_up() {
        let (mut scene, _) = two_groups();
        scene.camera_mut().zoom = 2.0;
        assert_eq!(end_frame(&mut scene), 1);
        let later: Vec<_> = (0..8).map(|_| end_frame(&mut scene)).collect();
        assert_eq!(later, [32, 32, 32, 32, 32, 32, 7, 0]);
        assert_eq!(due(&mut scene), 0);
    }
}
