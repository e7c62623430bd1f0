//! A random scene, and the choice of what to edit in it.

use fastrand::Rng;
use twinpipe::prelude::*;

use super::dice::Dice;
use super::effect_edits;
use super::motion_edits;
use super::node_edits::Edit;
use super::scene_edits::EDITS;
use super::skeleton_edits;
use super::stock::{Stock, Variety};
use super::ui_edits;
use super::worlds::World;

pub const VIEW: Vec2 = vec2(160.0, 120.0);
/// The layer of the minimap's sprite, which the minimap's own camera must not see.
const HUD: u32 = 4;

/// Keeps a node from having children and from most edits: a mesh, whose scale would blow its
/// children up, or the minimap's sprite.
pub struct Prop;

pub struct Editor {
    pub scene: Scene,
    pub stock: Stock,
    /// The nodes with large families.
    pub groups: Vec<NodeId>,
    /// Nodes that were sent far away or hidden, each with its position before that.
    pub absent: Vec<(NodeId, Vec2)>,
    /// Where the first camera has been.
    pub visited: Vec<Vec2>,
    /// Whether it edits effects and lights too.
    pub has_effects: bool,
    /// Whether it edits layouts and widgets too.
    pub has_ui: bool,
    /// Whether it edits time, parallax and trails too.
    pub has_motion: bool,
    /// Whether it edits skeletons and riders too.
    pub has_skeletons: bool,
    /// What has been done, a frame to a line.
    pub log: Vec<String>,
}

impl Editor {
    pub fn new(world: World, seed: u64) -> Self {
        let varieties = [Variety::Sprites, Variety::Flat, Variety::Everything];
        let mut editor = Self {
            scene: Scene::new(VIEW),
            stock: Stock::new(Dice(Rng::with_seed(seed)), varieties[seed as usize % 3]),
            groups: Vec::new(),
            absent: Vec::new(),
            visited: vec![VIEW / 2.0],
            has_effects: false,
            has_ui: false,
            has_motion: false,
            has_skeletons: false,
            log: Vec::new(),
        };
        world(&mut editor);
        if editor.stock.variety == Variety::Everything {
            editor.add_minimap();
        }
        editor
    }

    fn add_minimap(&mut self) {
        let minimap = Texture2D::render_target(48, 48).unwrap();
        self.scene.spawn(Node::sprite(&minimap).position([130.0, 90.0]).layers(HUD).attach(Prop));
        let target = Some(minimap);
        self.scene.cameras.push(Camera { target, zoom: 0.4, mask: HUD - 1, ..Camera::default() });
    }

    pub fn dice(&mut self) -> &mut Dice {
        &mut self.stock.dice
    }

    /// Makes one frame's edits: none, a few or many. `between` is called after each.
    pub fn edit(&mut self, mut between: impl FnMut(&mut Self)) {
        self.log.push(format!("frame {}:", self.log.len()));
        for _ in 0..self.dice().one_of(&[0, 1, 1, 1, 2, 2, 3, 10]) {
            self.choose(EDITS)(self);
            between(self);
        }
        while self.has_effects && self.dice().bool() {
            self.choose(effect_edits::EDITS)(self);
            between(self);
        }
        while self.has_motion && !self.dice().one_in(4) {
            self.choose(motion_edits::EDITS)(self);
            between(self);
        }
        while self.has_skeletons && !self.dice().one_in(4) {
            self.choose(skeleton_edits::EDITS)(self);
            between(self);
        }
        while self.has_ui && !self.dice().one_in(4) {
            self.choose(ui_edits::EDITS)(self);
            between(self);
        }
    }

    /// One of the edits that suit this run.
    pub fn choose<F: Copy>(&mut self, edits: &[Edit<F>]) -> F {
        let suitable = edits.iter().filter(|edit| edit.variety <= self.stock.variety);
        let edit = self.stock.dice.one_of(&suitable.collect::<Vec<_>>());
        self.note(edit.name);
        edit.apply
    }

    pub fn note(&mut self, what: impl std::fmt::Display) {
        if let Some(line) = self.log.last_mut() {
            *line += &format!(" {what}");
        }
    }

    /// A node that passes a test, most often one that is in view.
    pub fn node_where(&mut self, test: impl Fn(NodeRef) -> bool) -> Option<NodeId> {
        let all: Vec<_> = lasting_nodes(&self.scene).filter(|node| test(*node)).collect();
        let view = self.scene.visible_rect(0).unwrap();
        let dice = &mut self.stock.dice;
        let tries = if dice.one_in(4) { 1 } else { 200 };
        let mut chosen = *dice.choice(&all)?;
        for _ in 1..tries {
            if view.contains(chosen.world_position()) {
                break;
            }
            chosen = dice.one_of(&all);
        }
        let id = chosen.id();
        self.note(format_args!("{id:?}"));
        Some(id)
    }

    /// Neither a prop nor the root. Parents and masks come up more often than their share.
    pub fn any_node(&mut self) -> NodeId {
        let found = match self.dice().u8(..8) {
            0 | 1 => self.node_where(|node| node.children().next().is_some()),
            2 => self.node_where(|node| node.mask().is_some() || is_tilted(node)),
            _ => None,
        };
        let found = found.or_else(|| self.node_where(|node| node.attached::<Prop>().is_none()));
        found.unwrap_or_else(|| self.scene.spawn(Node::new()))
    }

    /// A node with a large family, or else the root.
    pub fn any_group(&mut self) -> NodeId {
        self.groups.retain(|group| self.scene.contains(*group));
        let group = self.stock.dice.choice(&self.groups).copied().unwrap_or(self.scene.root());
        self.note(format_args!("{group:?}"));
        group
    }

    pub fn any_parent(&mut self) -> NodeId {
        match self.dice().u8(..6) {
            0 => self.scene.root(),
            1 | 2 => self.any_node(),
            _ => self.any_group(),
        }
    }

    /// A place for a child: in view under a group, and beside any other parent.
    pub fn place_under(&mut self, parent: NodeId) -> Vec2 {
        if parent != self.scene.root() && !self.groups.contains(&parent) {
            return self.dice().offset(20.0);
        }
        let in_view = self.scene.visible_rect(0).unwrap().center() + self.dice().offset(60.0);
        let local = self.scene.node(parent).unwrap().to_local(in_view).unwrap_or_default();
        local.clamp_length_max(1500.0)
    }

    /// Adds a random node, which may come with children.
    pub fn add(&mut self, parent: NodeId, position: Vec2) -> NodeId {
        let node = self.stock.node().position(position);
        let children = if node.mask.is_some() { 3 } else { self.dice().one_of(&[0, 0, 0, 0, 1]) };
        let id = self.scene.add(parent, node).unwrap();
        for _ in 0..children {
            let child = self.stock.node().position(self.dice().offset(15.0));
            self.scene.add(id, child).unwrap();
        }
        if self.stock.rarely(Variety::Everything) {
            let mesh = self.stock.mesh().position(self.dice().offset(9.0));
            self.scene.add(id, mesh.attach(Prop)).unwrap();
        }
        id
    }
}

/// Every node but the root and those that widgets make for themselves, such as a list's rows.
pub fn lasting_nodes(scene: &Scene) -> impl Iterator<Item = NodeRef<'_>> {
    scene.node(scene.root()).unwrap().lasting_subtree().skip(1)
}

fn is_tilted(node: NodeRef) -> bool {
    node.spatial().is_some() && node.attached::<Prop>().is_none()
}
