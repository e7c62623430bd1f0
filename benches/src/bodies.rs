//! Bodies on nodes, and the same bodies in rapier alone.

use twinpipe::prelude::*;
use twinpipe::rapier2d::dynamics::RigidBodyType;
use twinpipe::rapier2d::pipeline::{ActiveEvents, ActiveHooks, PhysicsWorld};

use crate::plan::{self, SPRITE, TICK, VIEW};

/// How far the paddle turns in a second.
const PADDLE_DEGREES: f32 = 40.0;

/// What the bodies do. Neither lets them sleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stirring {
    /// They lie in a heap that a paddle turns over: the most contacts.
    Heap,
    /// They fly about with no gravity: the least for rapier to do, and the most contacts that begin.
    Gas,
}

/// A box the size of the view, with balls in it.
pub struct Bodies {
    /// Their nodes.
    pub scene: Scene,
    /// What steps those.
    pub physics: Physics,
}

impl Bodies {
    /// This many balls, before their first step.
    pub fn new(count: usize, stirring: Stirring) -> Result<Self> {
        let mut scene = Scene::new(VIEW);
        let mut physics = Physics::default();
        for (middle, size) in [([0.5, -0.5], [3.0, 1.0]), ([0.5, 1.5], [3.0, 1.0])] {
            for [middle, size] in [[middle, size], [middle, size].map(|[x, y]| [y, x])] {
                let wall = Collider::rect(VIEW * Vec2::from(size));
                scene.spawn(Node::new().position(VIEW * Vec2::from(middle)).attach(wall));
            }
        }
        let mut ball = Collider::circle(SPRITE as f32 / 2.0);
        let mut speed = 0.0;
        if stirring == Stirring::Gas {
            (physics.gravity, speed) = (Vec2::ZERO, 150.0);
            ball = ball.restitution(1.0).friction(0.0);
        } else {
            let paddle =
                Node::sprite(Texture2D::white()).size([400.0, 12.0]).attach(Collider::of_node());
            let turning = Body::kinematic().angular_velocity(PADDLE_DEGREES);
            scene.spawn(paddle.position([VIEW.x / 2.0, 100.0]).attach(turning));
        }
        let texture = Texture2D::new(plan::picture(0));
        let mut random = plan::random();
        for index in 0..count {
            let body = Body::dynamic().velocity(Vec2::from_angle(random.f32() * 7.0) * speed);
            let place = (vec2(random.f32(), random.f32()) * 0.98 + 0.01) * VIEW;
            let node = Node::sprite(&texture).color(plan::tint(index)).position(place);
            scene.spawn(node.attach(body).attach(ball.clone()));
        }
        physics.read_scene(&mut scene)?;
        Ok(Self { scene, physics })
    }

    /// A copy of a new one's world that knows no nodes and reports no contacts.
    pub fn rapier_alone(&self) -> PhysicsWorld {
        let (own, mut alone) = (self.physics.rapier(), PhysicsWorld::new());
        alone.gravity = self.physics.gravity.to_array().into();
        alone.integration_parameters = own.integration_parameters;
        alone.integration_parameters.dt = TICK;
        alone.bodies = own.bodies.clone();
        alone.colliders = own.colliders.clone();
        for (_, paddle) in alone.bodies.iter_mut().filter(|(_, body)| body.is_kinematic()) {
            paddle.set_body_type(RigidBodyType::KinematicVelocityBased, true);
            paddle.set_angvel(PADDLE_DEGREES.to_radians(), true);
        }
        for (_, collider) in alone.colliders.iter_mut() {
            collider.set_active_events(ActiveEvents::empty());
            collider.set_active_hooks(ActiveHooks::empty());
        }
        alone
    }

    /// Reads the nodes, steps rapier by a frame, and moves the nodes.
    pub fn step(&mut self) -> Result {
        Ok(self.physics.step(&mut self.scene, TICK)?)
    }
}
