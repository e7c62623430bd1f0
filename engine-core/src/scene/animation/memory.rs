//! Begins and applies the gradual actions that are no plain [`Tween`].

use glam::{Vec2, Vec4};

use super::path::Route;
use super::target::{Errand, Target};
use super::tween::TweenState;
use super::{Action, Lerp, Tween};
use crate::{Error, NodeId};

/// What one of them found when it began.
#[derive(Clone, Default)]
pub(super) enum Memory {
    #[default]
    Nothing,
    Start(Vec4),
    Route(Box<(Route, TweenState)>),
    /// For each track of a timeline.
    Nodes(Vec<Option<NodeId>>),
}

impl Memory {
    pub fn begin(&mut self, action: &Action, target: &Target) -> Result<(), Error> {
        let node = target.node.read();
        *self = match action {
            Action::TweenTo { property, .. } => {
                Self::Start(property.read(node, target.cameras, target.middle)?.numbers())
            }
            Action::MoveAlong { path, .. } => {
                let start = if path.is_relative { Vec2::ZERO } else { node.offset() };
                let route = match std::mem::take(self) {
                    Self::Route(last_round) if last_round.0.start == start => last_round.0,
                    _ => Route::new(&path.curve, start),
                };
                Self::Route(Box::new((route, Tween::MoveBy(Vec2::ZERO).begin(node))))
            }
            Action::Timeline(timeline) => Self::Nodes(timeline.find_nodes(node)),
            _ => Self::Nothing,
        };
        Ok(())
    }

    /// Shows the action as it is some seconds after it began, or later than its end.
    pub fn show(&mut self, action: &Action, age: f64, target: &mut Target) -> Result<(), Error> {
        let Some((seconds, ease)) = action.span() else { return Ok(()) };
        let time = if age < f64::from(seconds) { age / f64::from(seconds) } else { 1.0 };
        let share = ease.apply(time as f32);
        match (action, self) {
            (Action::TweenTo { property, value, .. }, Self::Start(start)) => {
                property.write(start.lerp_to(&value.numbers(), share), target)?;
            }
            (Action::MoveAlong { path, .. }, Self::Route(known)) => {
                let (route, state) = &mut **known;
                let (point, way) = route.at(&path.curve, share);
                let tween = if path.is_relative { Tween::MoveBy } else { Tween::MoveTo };
                tween(point).apply(1.0, state, &mut target.node);
                if let Some(facing) = path.facing.filter(|_| way != Vec2::ZERO) {
                    target.node.set_rotation(facing + way.to_angle().to_degrees());
                }
            }
            (Action::Timeline(timeline), Self::Nodes(nodes)) => {
                timeline.show(seconds.min(age as f32), nodes, target)?;
            }
            (Action::TweenWith { setter, .. }, _) => {
                target.outbox.errands.push(Errand::Set(setter.clone(), share));
            }
            _ => {}
        }
        Ok(())
    }
}
