use rustc_hash::FxHashSet;
use twinpipe_core::pipeline::{Bookmark, Changes, Frame, NodeSlot, Tree, View};
use twinpipe_core::{Assembler, DrawKind, Error, Rebuild, RebuildReason};
use twinpipe_gfx::records::{
    Owners, PlaneIndex, QuadList, QuadSpan, Quads, Records, Transforms, WrittenQuads,
};
use twinpipe_gfx::{BreakReason, Canvas, DepthMode};

use crate::batches::{Batches, hash_materials};
use crate::camera_list::{CameraList, ListInputs};
use crate::geometry::mesh_markers;
use crate::meshes::Instancer;
use crate::placements::Placements;
use crate::scopes::{Scopes, refresh_extras};
use crate::submit::Submission;
use crate::{Culling, Delta, ListSlice, Orderer, Replacement};

/// A scene, as records on the GPU and a list for each camera.
///
/// A frame calls [`catch_up`](Self::catch_up), [`update_nodes`](Self::update_nodes), [`update_content`](Self::update_content),
/// [`update_lists`](Self::update_lists), [`upload`](Self::upload), and then
/// [`draw`](Self::draw) for each view.
pub struct Retained {
    culling: Culling,
    bookmark: Bookmark,
    records: Records,
    /// Each node's quads, by slot.
    spans: Vec<QuadSpan>,
    scopes: Scopes,
    y_sorters: Vec<NodeSlot>,
    /// The nodes whose quads were last listed by row or by view, and so not as one whole run.
    in_pieces: FxHashSet<NodeSlot>,
    /// For each view of the frame.
    cameras: Vec<CameraList>,
    batches: Vec<Batches>,
    placements: Placements,
    instancer: Instancer,
}

/// The parts of a [`Retained`] that its lists read.
macro_rules! inputs {
    ($retained:ident) => {
        ListInputs {
            quads: &$retained.records.quads,
            spans: &$retained.spans,
            scopes: &$retained.scopes,
            y_sorters: &$retained.y_sorters,
        }
    };
}

impl Retained {
    /// Of no scene yet.
    pub fn new(culling: Culling) -> Self {
        Self {
            culling,
            bookmark: Bookmark::default(),
            records: Records::default(),
            spans: Vec::new(),
            scopes: Scopes::default(),
            y_sorters: Vec::new(),
            in_pieces: FxHashSet::default(),
            cameras: Vec::new(),
            batches: Vec::new(),
            placements: Placements::default(),
            instancer: Instancer::default(),
        }
    }

    /// What has changed since its last frame. If changes were missed, it forgets all that it holds, and
    /// the frame's stats say so.
    pub fn catch_up<'a>(&mut self, frame: &mut Frame<'a, '_>) -> Delta<'a> {
        let delta = Delta::since(&mut self.bookmark, frame.tree);
        if delta.is_everything() {
            *self = Self { bookmark: self.bookmark, ..Self::new(self.culling) };
            frame.stats.rebuild = Some(Rebuild { reason: RebuildReason::MissedChanges });
        }
        delta
    }

    /// The records of nodes, in which a pipeline sets colours and branches.
    #[inline]
    pub fn owners(&mut self) -> &mut Owners {
        &mut self.records.owners
    }

    /// Whether a node lies in a plane other than the world's.
    #[inline]
    pub fn is_in_plane(&self, slot: NodeSlot) -> bool {
        self.records.owners.plane_and_clip(slot.as_owner()).0 != PlaneIndex::WORLD
    }

    /// The records of quads.
    #[inline]
    pub fn quads(&self) -> &Quads {
        &self.records.quads
    }

    /// Follows the nodes that came, went or were hidden, and their masks and planes.
    pub fn update_nodes(&mut self, delta: Delta) {
        let tree = delta.tree;
        self.records.begin_frame();
        self.records.owners.grow_to(tree.slot_count());
        self.placements.clear();
        tree.fit_column(&mut self.spans, QuadSpan::default());
        self.cameras.iter_mut().for_each(|camera| camera.visibility.fit(tree));

        delta.removed().iter().for_each(|slot| self.remove(tree, *slot));
        for camera in &mut self.cameras {
            let inputs = inputs!(self);
            delta.each(Changes::PARENT | Changes::ROLE, |slot| camera.leave(tree, inputs, slot));
            delta.each(Changes::VISIBILITY, |slot| {
                if tree.opacity(slot) == 0.0 {
                    camera.leave(tree, inputs, slot);
                }
            });
        }
        delta.each(Changes::ADDED | Changes::ROLE, |slot| {
            if !self.scopes.is_empty() {
                self.scopes.remove(&mut self.records, slot);
            }
            self.scopes.add(&mut self.records, tree, slot);
        });
        self.scopes.update_extras(&mut self.records.owners, delta);
        self.scopes.update_places(&mut self.records.owners, &mut self.placements, delta);
        self.update_y_sorters(delta);
    }

    #[inline]
    fn remove(&mut self, tree: &Tree, slot: NodeSlot) {
        for camera in &mut self.cameras {
            inputs!(self).unlist(&mut camera.list, slot);
            camera.visibility.forget(slot);
        }
        // A new node in the slot writes over the same quads, which often hold what it needs.
        if !tree.is_live(slot) {
            self.records.quads.free(std::mem::take(&mut self.spans[slot]));
        }
        self.records.owners.set_extras(slot.as_owner(), &Default::default());
        if !self.scopes.is_empty() {
            self.scopes.remove(&mut self.records, slot);
        }
    }

    fn update_y_sorters(&mut self, delta: Delta) {
        let tree = delta.tree;
        let known = self.y_sorters.len();
        delta.each(Changes::ADDED | Changes::ROLE, |slot| {
            self.y_sorters.extend(tree.sorts_by_y(slot).then_some(slot));
        });
        // Only a sweep reads them, so they are tidied for one, and as they double.
        let has_doubled = known.next_power_of_two() < self.y_sorters.len();
        if delta.is_many() || has_doubled {
            self.y_sorters.retain(|slot| tree.is_live(*slot) && tree.sorts_by_y(*slot));
            self.y_sorters.sort_unstable();
            self.y_sorters.dedup();
        }
    }

    /// Writes the quads of the drawables that changed, and gives each of their nodes to `done`.
    pub fn update_content(&mut self, delta: Delta, mut done: impl FnMut(NodeSlot)) {
        let tree = delta.tree;
        let rewrites = Changes::ADDED | Changes::CONTENT;
        delta.each(rewrites, |slot| {
            if tree.is_out_of_sight(slot) && self.spans[slot].is_empty() {
                return;
            }
            if !self.rewrite_single(tree, slot) {
                self.assemble(tree, slot);
            }
            done(slot);
        });
        delta.each(Changes::ANIMATED_QUADS, |slot| {
            if !delta.of(slot).intersects(rewrites) {
                self.animate(tree, slot);
                done(slot);
            }
        });
    }

    /// The commonest change: one quad takes the place of another. Returns whether this was that.
    #[inline(always)]
    fn rewrite_single(&mut self, tree: &Tree, slot: NodeSlot) -> bool {
        let span = self.spans[slot];
        if !span.is_single() || self.in_pieces.contains(&slot) {
            return false;
        }
        let Some((paint, quad)) = tree.single_quad(slot) else { return false };
        if self.records.quads.replace(span, 0, paint, &quad) {
            self.cameras.iter_mut().for_each(|camera| camera.list.replace(span, span, true));
        }
        if self.records.owners.has_extras(slot.as_owner()) {
            refresh_extras(&mut self.records.owners, tree, slot);
        }
        true
    }

    fn assemble(&mut self, tree: &Tree, slot: NodeSlot) {
        let old = self.spans[slot];
        let was_mesh = mesh_markers(&self.records.quads, old).is_some();
        let is_mesh = tree.drawable(slot).kind() == DrawKind::Mesh;
        let WrittenQuads { span: new, is_repainted } =
            crate::geometry::assemble(&mut self.records.quads, tree, slot, old);
        refresh_extras(&mut self.records.owners, tree, slot);
        self.spans[slot] = new;
        let is_in_pieces = tree.rows(slot).is_some() || tree.quads_in_view(slot, &[]).is_some();
        let was_in_pieces = self.in_pieces.remove(&slot);
        self.in_pieces.extend(is_in_pieces.then_some(slot));
        let is_one_run = !(is_in_pieces || was_in_pieces);
        if old == new && !is_repainted && is_one_run {
            return;
        }
        for camera in self.cameras.iter_mut().filter(|camera| camera.visibility.is_listed(slot)) {
            if old.is_empty() || was_mesh || is_mesh || !is_one_run {
                old.quads().for_each(|quad| camera.list.remove(quad));
                camera.contents.push(slot);
            } else {
                camera.list.replace(old, new, is_repainted);
            }
        }
    }

    #[inline(always)]
    fn animate(&mut self, tree: &Tree, slot: NodeSlot) {
        match tree.single_quad(slot) {
            Some((paint, quad)) if self.records.quads.set_uv(self.spans[slot], paint, &quad) => {}
            Some(_) => self.rewrite(tree, slot),
            None if tree.is_out_of_sight(slot) => {}
            None if tree.is_apart(slot) && tree.drawable(slot).kind() == DrawKind::Quads => {
                self.assemble(tree, slot)
            }
            None => self.replace_animated_quads(tree, slot),
        }
    }

    #[inline(never)]
    fn rewrite(&mut self, tree: &Tree, slot: NodeSlot) {
        if !self.rewrite_single(tree, slot) {
            self.assemble(tree, slot);
        }
    }

    fn replace_animated_quads(&mut self, tree: &Tree, slot: NodeSlot) {
        let span = self.spans[slot];
        tree.drawable(slot).each_animated_quad(&mut |index, paint, quad| {
            if self.records.quads.replace(span, index, paint, quad)
                && let Some(quad) = span.quads().nth(index)
            {
                self.cameras.iter_mut().for_each(|camera| camera.list.note_repainted(quad));
            }
        });
    }

    /// Brings each camera's list up to date, and splits it into draws.
    pub fn update_lists(
        &mut self,
        frame: &mut Frame,
        delta: Delta,
        orderer: &mut impl Orderer,
    ) -> Result<(), Error> {
        self.match_cameras(frame.views);
        self.records.quads.is_lit = delta.tree.has_had_lights();
        let materials = hash_materials(&self.records.quads);
        let lists = self.cameras.iter_mut().zip(&mut self.batches);
        for (index, (camera, batches)) in lists.enumerate() {
            let inputs = inputs!(self);
            camera.visibility.fit(delta.tree);
            camera.update(delta, inputs, &frame.views[..=index], frame.index, orderer);
            batches.update(delta.tree, inputs.quads, inputs.scopes, &camera.list, materials)?;
        }
        Ok(())
    }

    /// Gives each view a list that was made for its layers, so that a camera that comes or goes
    /// leaves the others theirs.
    fn match_cameras(&mut self, views: &[View]) {
        for (index, view) in views.iter().enumerate() {
            let suits = |camera: &CameraList| camera.visibility.layers() == view.mask;
            let found = self.cameras[index..]
                .iter()
                .position(suits)
                .map_or(self.cameras.len(), |at| index + at);
            if found == self.cameras.len() {
                self.cameras.push(CameraList::new(self.culling));
                self.batches.push(Batches::default());
            }
            self.cameras.swap(index, found);
            self.batches.swap(index, found);
        }
        self.cameras.truncate(views.len());
        self.batches.truncate(views.len());
    }

    /// A view's list and its draws.
    pub fn slice(&self, view: usize) -> ListSlice<'_> {
        ListSlice { list: &self.cameras[view].list, segments: &self.batches[view].segments }
    }

    /// Differs whenever a view's [`slice`](Self::slice) changes.
    pub fn revision(&self, view: usize) -> u64 {
        self.batches[view].revision
    }

    /// Sends what has changed to the GPU, with any lists that the pipeline keeps itself.
    pub fn upload<'a>(
        &'a mut self,
        canvas: &mut Canvas,
        transforms: Transforms<'a>,
        own_lists: impl Iterator<Item = &'a mut QuadList>,
    ) -> Result<(), Error> {
        let lists = self.cameras.iter_mut().map(|camera| &mut camera.list);
        Ok(self.records.upload(canvas, transforms, lists.chain(own_lists))?)
    }

    /// Draws a view.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        view: usize,
        replacement: Option<Replacement>,
    ) -> Result<(), Error> {
        let list = &self.cameras[view].list;
        let Batches { segments, markers, .. } = &self.batches[view];
        let none = Replacement { replaced: 0..0, slice: ListSlice { list, segments: &[] } };
        let Replacement { replaced, slice } = replacement.unwrap_or(none);
        let slices = [
            ListSlice { list, segments: &segments[..replaced.start] },
            slice,
            ListSlice { list, segments: &segments[replaced.end..] },
        ];
        frame.canvas.begin_view(&frame.views[view].setup)?;
        frame.canvas.count_quads(list.len() - markers);
        let submission = Submission {
            view: &frame.views[view],
            frame,
            records: &self.records,
            placements: &mut self.placements,
            instancer: &mut self.instancer,
            depth: DepthMode::Flat,
            masks: Vec::new(),
            drawn_masks: 0,
            skipped: None,
            reason: BreakReason::Camera,
        };
        submission.draw(&slices)
    }
}
