//! A scene joins a tree to its cameras and its actions. Each part does its own work, and the files
//! here give a game the methods that reach it.

mod animation;
mod arranging;
mod camera_motion;
mod identity;
mod overlaps;
mod prefabs;
mod screen;
mod smoothing;
mod stepping;
mod time;

use glam::Vec2;
use twinpipe_gfx::{Color, Light};

use crate::access::{Placer, Transform};
use crate::prepare::Preparation;
use crate::slot::NodeSlot;
use crate::spatial::SharedIndex;
use crate::tree::{Changes, TimingCache, Tree};
use crate::{Camera, Error, Fit, Lighting, Node, NodeId, NodeMut, NodeRef, ToSize};
use animation::Animations;
use identity::Identity;
use smoothing::Smoothing;
use time::SlowMotion;

pub use animation::{
    Action, ActionError, ActionId, Callback, CallbackError, CameraProperty, Curve, Ease, Keyframe,
    Lerp, MAX_ACTION_DEPTH, MAX_ACTION_EVENTS, MAX_PATH_POINTS, MotionPath, Property,
    PropertyValue, RunningAction, Timeline, TimelineTrack, Tween,
};
pub use arranging::{Arranger, arranger_of, with_arranger};
pub use prefabs::{InitialActions, start_actions};

/// A tree of nodes, and the cameras that look at it.
///
/// In a clone, every handle names the same node, and running actions go on from where they were.
#[derive(Clone)]
pub struct Scene {
    /// The design resolution: what the default camera shows, from the origin at its bottom left.
    pub size: Vec2,
    /// How that is fitted to a target of another size.
    pub fit: Fit,
    /// What a cleared target is filled with.
    pub background: Color,
    /// For lit meshes.
    pub light: Light,
    /// For 2D content.
    pub lighting: Lighting,
    /// There is one at first.
    pub cameras: Vec<Camera>,
    /// How many pixels of the target a logical one takes, for [`Fit::Reflow`]. A game's loop sets it.
    pub scale_factor: f32,
    /// How fast its time passes: 1 is real time.
    pub speed: f32,
    /// Whether its time stands still. That of [`real_time`](Node::real_time) nodes goes on.
    pub paused: bool,
    slow_motion: SlowMotion,
    timings: TimingCache,
    pub(crate) smoothing: Smoothing,
    identity: Identity,
    /// The size of the last target.
    screen: Option<Vec2>,
    pub(crate) tree: Tree,
    pub(crate) preparation: Preparation,
    animations: Animations,
    /// Absent until a node asks for one, and while it runs.
    arranger: Option<Box<dyn Arranger>>,
    /// Since the last frame.
    pub(crate) nodes_laid_out: u32,
    pub(crate) index: SharedIndex,
}

impl Scene {
    /// An empty scene with a design resolution.
    pub fn new<N>(size: impl ToSize<N>) -> Self {
        #[cfg(target_family = "wasm")]
        twinpipe_web::connect_console();
        Self {
            size: size.to_size(),
            fit: Fit::default(),
            background: Color::BLACK,
            light: Light::default(),
            lighting: Lighting::default(),
            cameras: vec![Camera::default()],
            scale_factor: 1.0,
            speed: 1.0,
            paused: false,
            slow_motion: SlowMotion::default(),
            timings: TimingCache::default(),
            smoothing: Smoothing::default(),
            identity: Identity::default(),
            screen: None,
            tree: Tree::new(),
            preparation: Preparation::default(),
            animations: Animations::default(),
            arranger: None,
            nodes_laid_out: 0,
            index: SharedIndex::default(),
        }
    }

    /// The design resolution in whole pixels.
    pub fn design_pixels(&self) -> [u32; 2] {
        self.size.round().as_uvec2().to_array()
    }

    /// The node that all others descend from.
    #[inline]
    pub fn root(&self) -> NodeId {
        self.tree.id(NodeSlot::ROOT)
    }

    /// How many nodes there are beside the root.
    pub fn node_count(&self) -> usize {
        self.tree.node_count() - 1
    }

    /// Whether a handle names a node of this scene.
    #[inline]
    pub fn contains(&self, id: NodeId) -> bool {
        self.tree.contains(id)
    }

    /// Reads a node.
    #[inline]
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>, Error> {
        Ok(NodeRef { slot: self.tree.slot_of(id)?, tree: &self.tree })
    }

    /// Edits a node.
    #[inline]
    pub fn node_mut(&mut self, id: NodeId) -> Result<NodeMut<'_>, Error> {
        Ok(NodeMut { slot: self.tree.slot_of(id)?, tree: &mut self.tree })
    }

    /// Sets the positions of many nodes, a little faster than one by one. A stale handle stops it,
    /// and the nodes before that one have moved.
    #[inline]
    pub fn set_positions(
        &mut self,
        moves: impl IntoIterator<Item = (NodeId, Vec2)>,
    ) -> Result<(), Error> {
        self.tree.set_positions(moves.into_iter())
    }

    /// Every node but the root: parents first, siblings in the order that they were added.
    pub fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        self.root_ref().subtree().skip(1)
    }

    fn root_ref(&self) -> NodeRef<'_> {
        NodeRef { tree: &self.tree, slot: NodeSlot::ROOT }
    }

    /// Adds a node as the last child of the root.
    #[inline]
    pub fn spawn(&mut self, node: Node) -> NodeId {
        let slot = self.tree.add(NodeSlot::ROOT, node);
        self.tree.id(slot)
    }

    /// Adds a node as the last child of `parent`.
    #[inline]
    pub fn add(&mut self, parent: NodeId, node: Node) -> Result<NodeId, Error> {
        let slot = self.tree.add(self.tree.slot_of(parent)?, node);
        Ok(self.tree.id(slot))
    }

    /// Removes a node and its descendants. Their handles become stale.
    #[inline]
    pub fn remove(&mut self, id: NodeId) -> Result<(), Error> {
        self.tree.destroy(self.below_root(id)?);
        Ok(())
    }

    /// Removes a node's descendants.
    pub fn remove_children(&mut self, id: NodeId) -> Result<(), Error> {
        let children: Vec<NodeId> = self.node(id)?.children().collect();
        children.into_iter().try_for_each(|child| self.remove(child))
    }

    /// Makes a node the last child of `parent`. Its own properties stay as they are.
    pub fn reparent(&mut self, id: NodeId, parent: NodeId) -> Result<(), Error> {
        let slot = self.below_root(id)?;
        let parent = self.tree.slot_of(parent)?;
        let is_leaf = self.tree.child_count(slot) == 0;
        if parent == slot || !is_leaf && self.tree.lineage(parent).any(|above| above == slot) {
            return Err(Error::Cycle {
                node: self.tree.path(slot),
                parent: self.tree.path(parent),
            });
        }
        self.tree.reparent(slot, parent);
        let moved = Changes::PARENT
            | Changes::POSITION
            | Changes::BASIS
            | Changes::OPACITY
            | Changes::VISIBILITY;
        self.tree.journal.mark(slot, moved);
        self.tree.note_move(slot);
        self.tree.outdate_timings();
        if is_leaf {
            self.tree.log_if_attached(slot)
        } else {
            self.tree.log_attachments(slot)
        }
        Ok(())
    }

    /// As [`reparent`](Self::reparent), but it stays as it is in the world: its position, rotation,
    /// scale and, where need be, its skew and 3D transform change to make up for the new parent's.
    /// It leaves any bone.
    pub fn reparent_in_place(&mut self, id: NodeId, parent: NodeId) -> Result<(), Error> {
        let transform = Transform::keeping_place(self.node(id)?, self.node(parent)?)?;
        self.reparent(id, parent)?;
        let mut placer = Placer(self.node_mut(id)?);
        placer.0.set_bone(None).set_transform(&transform);
        placer.stray();
        Ok(())
    }

    #[inline]
    fn below_root(&self, id: NodeId) -> Result<NodeSlot, Error> {
        match self.tree.slot_of(id)? {
            NodeSlot::ROOT => Err(Error::Root),
            slot => Ok(slot),
        }
    }

    /// The first of [`nodes`](Self::nodes) with this name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.root_ref().find(name)
    }

    /// The node at a path of names from the root, such as `ship/flame`.
    pub fn find_path(&self, path: &str) -> Result<NodeId, Error> {
        self.root_ref().find_path(path)
    }

    /// Settles cameras, layouts, pins and drawables that follow the view, for a target of this size in
    /// pixels. Drawing does this first.
    pub fn prepare(&mut self, screen: [u32; 2]) -> Result<(), Error> {
        self.screen = Some(screen.to_size());
        self.start_cameras();
        let mut views = self.preparation.take_spare_views();
        self.camera_setup().resolve(&mut views)?;
        self.preparation.notice_resizes(&mut self.tree);
        self.lay_out()?;
        // What fills the view must know where its pinned ancestors are.
        if self.arranger.is_some() && self.preparation.place_pins(&mut self.tree, &mut views) {
            self.lay_out()?;
        }
        self.preparation.run(&mut self.tree, views, self.lighting)
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Scene({}×{}, {} nodes)", self.size.x, self.size.y, self.node_count())
    }
}
