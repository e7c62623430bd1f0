//! The work on a scene that must be done before any pipeline reads it. It costs what has changed.

mod context;
mod feedback;
mod following;
mod lights;
mod needs;
mod picture_inputs;
mod pictures;
mod pins;
mod quad_total;
mod rays;
mod resizes;
mod riders;
mod shadows;
mod sight;
mod slot_set;
mod timed;
mod worlds;

pub use pictures::MAX_PICTURE_DEPTH;
pub(crate) use pictures::PictureStates;
pub use quad_total::MAX_SCENE_QUADS;

use crate::slot::NodeSlot;
use crate::tree::Tree;
use crate::view::View;
use crate::{Assembler, Error, Lighting};
use context::{PrepareContext, ViewChange, undrawable};
use feedback::FeedbackCheck;
use following::Following;
use lights::LightPlacer;
use needs::NeedLists;
use quad_total::QuadTotal;
use resizes::ResizeWatch;
use worlds::WorldCache;

#[derive(Clone, Default)]
pub(crate) struct Preparation {
    pub views: Vec<View>,
    /// These two are kept for their allocations.
    spare_views: Vec<View>,
    spare_slots: Vec<NodeSlot>,
    lists: NeedLists,
    worlds: WorldCache,
    following: Following,
    feedback: FeedbackCheck,
    quads: QuadTotal,
    resizes: ResizeWatch,
    lights: LightPlacer,
    pub pictures: PictureStates,
    /// Whether the last frame was left half prepared.
    has_failed: bool,
}

impl Preparation {
    /// An empty list, to fill and give to [`run`](Self::run).
    pub fn take_spare_views(&mut self) -> Vec<View> {
        std::mem::take(&mut self.spare_views)
    }

    /// Marks the users of textures that have another size.
    pub fn notice_resizes(&mut self, tree: &mut Tree) {
        self.resizes.mark_users(tree);
    }

    /// Does that part of [`run`](Self::run) ahead of it. Returns whether there are any.
    pub fn place_pins(&mut self, tree: &mut Tree, views: &mut [View]) -> bool {
        let Self { lists, worlds, .. } = self;
        let view_change = ViewChange::between(&self.views, views);
        lists.update(tree);
        pins::place(&mut PrepareContext { tree, views, view_change, lists, worlds });
        lists.pinned.iter().next().is_some()
    }

    /// Prepares a frame with these views.
    pub fn run(
        &mut self,
        tree: &mut Tree,
        views: Vec<View>,
        lighting: Lighting,
    ) -> Result<(), Error> {
        let view_change = match self.has_failed {
            true => ViewChange::Replaced,
            false => ViewChange::between(&self.views, &views),
        };
        self.spare_views = std::mem::replace(&mut self.views, views);
        self.spare_views.clear();
        let result = self.settle(tree, view_change, lighting);
        self.has_failed = result.is_err();
        result
    }

    /// Puts every node's children into draw order, with the rows that come between them.
    pub fn sort_children(&self, tree: &mut Tree) {
        tree.sort_families();
        tree.sort_rows(self.lists.with_rows.iter());
    }

    fn settle(
        &mut self,
        tree: &mut Tree,
        view_change: ViewChange,
        lighting: Lighting,
    ) -> Result<(), Error> {
        let Self { views, lists, worlds, following, feedback, quads, lights, pictures, .. } = self;
        lists.update(tree);
        // After a fault they all stay pending, so that every frame reports it.
        for &slot in lists.pending() {
            let bounds = tree.bounds(slot);
            let checked = tree
                .drawable(slot)
                .check(bounds)
                .and_then(|()| pictures::check_effects(tree, slot));
            checked.map_err(|error| undrawable(tree, slot, error))?;
            quads.count(tree, slot);
        }
        riders::place(tree, lists, &mut self.spare_slots)?;
        let mut context = PrepareContext { tree, views, view_change, lists, worlds };
        pins::place(&mut context);
        timed::tell_moves(&mut context);
        sight::update(&mut context, &mut self.spare_slots);
        following.update(&mut context, quads)?;
        feedback.check(&mut context)?;
        lights.update(&mut context, lighting)?;
        pictures.update(&mut context)?;
        for view in views.iter_mut().filter(|view| view.sees(lighting.layers)) {
            view.setup.lights.clone_from(&lights.lights);
        }
        lists.clear_pending(tree);
        quads.check(tree)
    }
}
