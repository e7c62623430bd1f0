//! A scene and its physics, stepped as a game's loop would.

pub use glam::{Vec2, vec2};
pub use twinpipe_core::{Action, Node, NodeId, NodeMut, Scene};
pub use twinpipe_physics::*;

pub const TICK: f32 = 1.0 / 60.0;

pub struct Stage {
    pub scene: Scene,
    pub physics: Physics,
}

/// A character's two usual shapes, 16 by 24, with their feet at the node's origin.
pub fn figures() -> [Collider; 2] {
    [Collider::rect([16.0, 24.0]), Collider::capsule([16.0, 24.0])].map(|c| c.offset([0.0, 12.0]))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

impl Stage {
    pub fn new() -> Self {
        Self { scene: Scene::new([640.0, 360.0]), physics: Physics::default() }
    }

    /// With a floor whose top is at y = 0.
    pub fn with_floor() -> Self {
        let mut stage = Self::new();
        stage.scenery([0.0, -10.0], Collider::rect([4000.0, 20.0]));
        stage
    }

    pub fn scenery(&mut self, at: [f32; 2], collider: Collider) -> NodeId {
        self.scene.spawn(Node::new().position(at).attach(collider))
    }

    pub fn body(&mut self, at: [f32; 2], body: Body, collider: Collider) -> NodeId {
        self.scene.spawn(Node::new().position(at).attach(body).attach(collider))
    }

    pub fn crate_at(&mut self, at: [f32; 2]) -> NodeId {
        self.body(at, Body::dynamic(), Collider::rect([16.0, 16.0]))
    }

    /// A character that has had time to land.
    pub fn hero(&mut self, at: [f32; 2], figure: Collider) -> NodeId {
        let node = Node::new().position(at).attach(Character::default()).attach(figure);
        let hero = self.scene.spawn(node);
        self.run(30);
        hero
    }

    pub fn step(&mut self, seconds: f32) {
        self.scene.advance(seconds);
        self.physics.step(&mut self.scene, seconds).unwrap();
    }

    pub fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step(TICK));
    }

    /// One step at a level speed. Returns how far the character went.
    pub fn walk(&mut self, hero: NodeId, speed: f32) -> Vec2 {
        let before = self.at(hero);
        self.set_velocity(hero, [speed, self.velocity(hero).y]);
        self.run(1);
        self.at(hero) - before
    }

    pub fn at(&self, node: NodeId) -> Vec2 {
        self.scene.node(node).unwrap().world_position()
    }

    pub fn node(&mut self, node: NodeId) -> NodeMut<'_> {
        self.scene.node_mut(node).unwrap()
    }

    pub fn velocity(&self, node: NodeId) -> Vec2 {
        self.physics.velocity(&self.scene, node).unwrap()
    }

    pub fn set_velocity(&mut self, node: NodeId, velocity: [f32; 2]) {
        self.physics.set_velocity(&self.scene, node, velocity).unwrap();
    }

    pub fn state(&self, hero: NodeId) -> CharacterState {
        self.physics.character(&self.scene, hero).unwrap()
    }

    pub fn ray(&mut self, from: [f32; 2], to: [f32; 2]) -> Option<Hit> {
        self.physics.cast_ray(&mut self.scene, from, to, QueryFilter::ALL).unwrap()
    }
}
