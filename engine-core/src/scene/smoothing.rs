//! Shows a scene between its last two fixed steps.
//!
//! The nodes that a step has moved are put part of the way back while a frame is drawn, and then
//! where the step left them. All of it goes by the journal, so it costs what has moved.

use glam::Vec2;

use super::Scene;
use crate::slot::NodeSlot;
use crate::tree::{Changes, Pose, Tree};
use crate::{Camera, Lerp, NodeId, NodeMut};

#[derive(Clone, Default)]
pub(crate) struct Smoothing {
    /// By slot, as the last step found them. Empty until there is one.
    positions: Vec<Vec2>,
    poses: Vec<Pose>,
    /// Each slot's node and parent then.
    owners: Vec<Option<(NodeId, NodeSlot)>>,
    framings: Vec<Option<Framing>>,
    /// Whether a step has begun whose changes are not listed yet.
    is_stepping: bool,
    moves: Vec<Change<NodeId, Vec2>>,
    turns: Vec<Change<NodeId, Pose>>,
    pans: Vec<Change<usize, Framing>>,
    /// How much of each of those shows.
    shown: f32,
}

/// What a step did to a node or a camera.
#[derive(Clone, Copy)]
struct Change<K, V> {
    of: K,
    from: V,
    to: V,
}

impl<K, V: Lerp + PartialEq + Copy> Change<K, V> {
    /// What to show in place of `now`, unless the game has set that since.
    #[inline]
    fn next(&self, now: V, [shown, wanted]: [f32; 2]) -> Option<V> {
        let at = |share| self.from.lerp_to(&self.to, share);
        (now == at(shown)).then(|| at(wanted))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Framing {
    position: Vec2,
    /// Its zoom is the scale.
    pose: Pose,
}

impl Framing {
    fn of(camera: &Camera, middle: Vec2) -> Self {
        let pose = Pose { rotation: camera.rotation, scale: Vec2::splat(camera.zoom) };
        Self { position: camera.position.unwrap_or(middle), pose }
    }
}

impl Lerp for Framing {
    fn lerp_to(&self, other: &Self, share: f32) -> Self {
        let position = self.position.lerp_to(&other.position, share);
        Self { position, pose: self.pose.lerp_to(&other.pose, share) }
    }
}

impl Lerp for Pose {
    /// It turns the shorter way, and a mirroring is not squeezed through nothing.
    #[inline]
    fn lerp_to(&self, other: &Self, share: f32) -> Self {
        let turn = other.rotation - self.rotation;
        let turn = turn - (turn / 360.0).round() * 360.0;
        let scale = self.scale.copysign(other.scale).lerp_to(&other.scale, share);
        Self { rotation: other.rotation - turn * (1.0 - share), scale }
    }
}

impl Smoothing {
    /// Takes in the journal's changes. That must be done before it forgets them.
    pub fn catch_up(&mut self, tree: &Tree) {
        if self.positions.is_empty() {
            return;
        }
        self.fit(tree);
        let journal = tree.journal();
        for slots in journal.ranges_with(Changes::POSITION | Changes::ADDED) {
            self.positions[slots.clone()].copy_from_slice(&tree.positions[slots]);
        }
        for slots in journal.ranges_with(Changes::BASIS | Changes::ADDED) {
            self.poses[slots.clone()].copy_from_slice(&tree.poses[slots]);
        }
        for slot in journal.slots_with(Changes::ADDED | Changes::PARENT) {
            self.owners[slot] = owner(tree, slot);
        }
    }

    /// Takes in the slots that are new to it.
    fn fit(&mut self, tree: &Tree) {
        let known = self.positions.len();
        self.positions.extend(&tree.positions[known..]);
        self.poses.extend(&tree.poses[known..]);
        let new = (known..tree.slot_count()).map(NodeSlot::from_index);
        self.owners.extend(new.map(|slot| owner(tree, slot)));
    }

    pub(super) fn skip_camera(&mut self, index: usize) {
        if let Some(framing) = self.framings.get_mut(index) {
            *framing = None;
        }
    }

    fn forget_changes(&mut self) {
        self.moves.clear();
        self.turns.clear();
        self.pans.clear();
    }

    fn list_changes(&mut self, tree: &mut Tree, cameras: &[Camera], middle: Vec2) {
        let jumps = tree.jumps.replace(Vec::new()).unwrap_or_default();
        let known = self.positions.len();
        for slot in jumps.into_iter().filter(|slot| slot.index() < known) {
            self.positions[slot] = tree.positions[slot];
            self.poses[slot] = tree.poses[slot];
        }
        let has_layouts = tree.notes.arranger.is_some();
        let journal = tree.journal();
        journal.slots_with(Changes::TRANSFORM).for_each(|slot| {
            let is_new = journal.of(slot).intersects(Changes::ADDED | Changes::PARENT)
                && self.owners.get(slot.index()) != Some(&owner(tree, slot));
            // A layout measures from where it finds its nodes, and a rider keeps to its bone.
            let is_placed =
                has_layouts && tree.place_of(slot).is_some() || tree.rider(slot).is_some();
            if is_new || !tree.is_live(slot) || is_placed {
                return;
            }
            let of = tree.id(slot);
            let step = tree.positions[slot] - self.positions[slot];
            if step != Vec2::ZERO && step.is_finite() {
                let from = self.positions[slot] - tree.lag(slot);
                self.moves.push(Change { of, from, to: tree.position(slot) });
            }
            if journal.of(slot).contains(Changes::BASIS)
                && leads_to(self.poses[slot], tree.poses[slot])
            {
                self.turns.push(Change { of, from: self.poses[slot], to: tree.poses[slot] });
            }
        });
        if cameras.len() == self.framings.len() {
            let pans = self.framings.iter().zip(cameras).zip(0..).filter_map(|((from, to), of)| {
                Some(Change { of, from: (*from)?, to: Framing::of(to, middle) })
            });
            self.pans.extend(pans.filter(|pan| leads_to(pan.from, pan.to)));
        }
        self.shown = 1.0;
    }
}

/// Whether they differ, and all between them is a number.
fn leads_to<V: Lerp + PartialEq>(from: V, to: V) -> bool {
    let halfway = || from.lerp_to(&to, 0.5);
    from != to && halfway() == halfway()
}

fn owner(tree: &Tree, slot: NodeSlot) -> Option<(NodeId, NodeSlot)> {
    tree.is_live(slot).then(|| (tree.id(slot), tree.parent(slot)))
}

impl Scene {
    /// Notes where nodes and cameras are before the last fixed step of a frame. A game's loop does so.
    pub fn begin_fixed_step(&mut self) {
        self.show_fixed_step(1.0);
        let smoothing = &mut self.smoothing;
        smoothing.forget_changes();
        smoothing.fit(&self.tree);
        smoothing.catch_up(&self.tree);
        smoothing.framings.clear();
        let framings = self.cameras.iter().map(|camera| Some(Framing::of(camera, self.size / 2.0)));
        smoothing.framings.extend(framings);
        smoothing.is_stepping = true;
        self.tree.jumps = Some(Vec::new());
    }

    /// Puts what that step has moved, turned or scaled a share of the way from where it was. A loop
    /// does so to draw a frame, and then gives 1, which puts it all back exactly. What the game has
    /// set meanwhile stays.
    pub fn show_fixed_step(&mut self, share: f32) {
        let Self { smoothing, tree, cameras, size, .. } = self;
        if std::mem::take(&mut smoothing.is_stepping) {
            smoothing.list_changes(tree, cameras, *size / 2.0);
        }
        let share = crate::numbers::unit(share);
        let shares = [std::mem::replace(&mut smoothing.shown, share), share];
        if shares[0] == share {
            return;
        }
        for change in &smoothing.moves {
            if let Ok(slot) = tree.slot_of(change.of)
                && let Some(position) = change.next(tree.position(slot), shares)
            {
                tree.set_position(slot, position);
            }
        }
        for change in &smoothing.turns {
            if let Ok(slot) = tree.slot_of(change.of)
                && let Some(Pose { rotation, scale }) = change.next(tree.poses[slot], shares)
            {
                NodeMut { tree, slot }.set_scale(scale).set_rotation(rotation);
            }
        }
        for change in &smoothing.pans {
            if let Some(camera) = cameras.get_mut(change.of)
                && let Some(framing) = change.next(Framing::of(camera, *size / 2.0), shares)
            {
                if change.from.position != change.to.position {
                    camera.position = Some(framing.position);
                }
                (camera.rotation, camera.zoom) = (framing.pose.rotation, framing.pose.scale.x);
            }
        }
        // The next update picks among pinned nodes through the cameras as they are now.
        if share == 1.0 && !smoothing.pans.is_empty() {
            self.place_pins();
        }
    }

    /// Has all that this fixed step does show at once, as a cut to another place should.
    pub fn skip_smoothing(&mut self) {
        self.show_fixed_step(1.0);
        self.smoothing.forget_changes();
    }
}

impl NodeMut<'_> {
    /// Sets its position, with no [smoothing](Scene::show_fixed_step) of this fixed step.
    pub fn teleport(&mut self, position: impl Into<Vec2>) -> &mut Self {
        let limit = self.tree.slot_count();
        if let Some(jumps) = &mut self.tree.jumps {
            // With no step to empty it, the list must not grow for ever.
            if jumps.len() > 2 * limit {
                jumps.sort_unstable();
                jumps.dedup();
            }
            jumps.push(self.slot);
        }
        self.set_position(position)
    }
}
