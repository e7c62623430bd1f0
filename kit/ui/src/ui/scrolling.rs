//! Scrolls by swipe, by inertia, by wheel, and to show the focus.

use std::collections::VecDeque;

use glam::Vec2;
use twinpipe_core::{Error, NodeId, Scene};

use super::event::path_of;
use super::nodes::{area_in, area_of, scroll_by, scroll_of};
use super::{Ui, UiEventKind};

/// How far a notch of the wheel or an arrow key scrolls, in units.
pub(super) const STEP: f32 = 48.0;
/// The end of a swipe that its speed is taken from.
const SPEED_SECONDS: f64 = 0.1;
/// In this time, coasting slows to 1/e of its speed.
const COAST_SECONDS: f32 = 0.325;
/// In units a second: below the first it stops, and above the second a press only stops it.
const SLOWEST: f32 = 10.0;
const FAST: f32 = 120.0;
/// Round a node that is scrolled into view.
const MARGIN: f32 = 6.0;

#[derive(Debug)]
pub(super) struct Swipe {
    id: NodeId,
    /// Where the pointer was at the last few updates.
    trail: VecDeque<(f64, Vec2)>,
}

/// The scrolling that keeps the content under a pointer that moves.
fn pull(scene: &Scene, id: NodeId, from: Vec2, to: Vec2) -> Option<Vec2> {
    Some((scene.screen_to_node(id, to)? - scene.screen_to_node(id, from)?) * Vec2::new(-1.0, 1.0))
}

impl Swipe {
    /// On the nearest node that scrolls the way that the pointer has mostly gone.
    pub fn begin(scene: &Scene, path: &[NodeId], from: Vec2, to: Vec2, time: f64) -> Option<Self> {
        let scrolls_so = |id: &&NodeId| {
            let range = scroll_of(scene, **id).map(|scroll| scroll.range());
            let axis =
                range.and_then(|_| pull(scene, **id, from, to)).map(|it| it.abs().max_position());
            range.zip(axis).is_some_and(|(range, axis)| range[axis] > 0.0)
        };
        Some(Self { id: *path.iter().find(scrolls_so)?, trail: [(time, to)].into() })
    }

    pub fn go(&self, scene: &mut Scene, from: Vec2, to: Vec2) {
        scroll_by(scene, self.id, pull(scene, self.id, from, to).unwrap_or_default());
    }

    /// Returns the node that it scrolls.
    pub fn note(&mut self, pixel: Vec2, time: f64) -> NodeId {
        self.trail.push_back((time, pixel));
        while self.trail.get(1).is_some_and(|(then, _)| time - then >= SPEED_SECONDS) {
            self.trail.pop_front();
        }
        self.id
    }

    /// What coasts on, and how fast.
    pub fn end(self, scene: &Scene, pixel: Vec2, time: f64) -> Option<(NodeId, Vec2)> {
        let (then, from) = *self.trail.front()?;
        let speed = pull(scene, self.id, from, pixel)? / (time - then) as f32;
        speed.is_finite().then_some((self.id, speed))
    }
}

impl Ui {
    pub(super) fn coast(&mut self, scene: &mut Scene, seconds: f32) {
        let Some((id, speed)) = self.coasting.filter(|_| seconds > 0.0) else { return };
        let left = (-seconds / COAST_SECONDS).exp();
        let has_moved = scroll_by(scene, id, speed * COAST_SECONDS * (1.0 - left));
        self.coasting = (has_moved && speed.length() > SLOWEST).then_some((id, speed * left));
    }

    /// Returns whether a press on this path has caught something that was going fast.
    pub(super) fn stop_coasting(&mut self, path: &[NodeId]) -> bool {
        let caught = self.coasting.take_if(|(id, _)| path.contains(id));
        caught.is_some_and(|(_, speed)| speed.length() > FAST)
    }

    pub(super) fn turn_wheel(&mut self, scene: &mut Scene, notches: Vec2) {
        let (path, _) = self.enabled_path(scene);
        self.stop_coasting(&path);
        self.emit(UiEventKind::Wheel(notches), &path);
        if self.menu.as_ref().is_some_and(|menu| !path.contains(&menu.list)) {
            self.close_menu(scene);
        }
        for id in path {
            // Most wheels only turn up and down.
            let is_level = scroll_of(scene, id).is_some_and(|scroll| !scroll.axes.y);
            let notches = if is_level { Vec2::X * notches.element_sum() } else { notches };
            if scroll_by(scene, id, -notches * STEP) {
                return;
            }
        }
    }
}

/// Scrolls each of a node's ancestors as little as shows it.
pub(super) fn bring_into_view(scene: &mut Scene, id: NodeId) -> Result<(), Error> {
    for above in path_of(scene, id).into_iter().skip(1) {
        if scroll_of(scene, above).is_none() {
            continue;
        }
        let (Ok(node), Ok(window)) = (scene.node(id), scene.node(above)) else { break };
        let Some(area) = area_in(node, area_of(node), window) else { continue };
        let [min, max] =
            [area.min - MARGIN - window.bounds().min, area.max + MARGIN - window.bounds().max];
        // What is too large shows its top left.
        let by = Vec2::new(max.x.max(0.0).min(min.x), (-min.y).max(0.0).min(-max.y));
        scroll_by(scene, above, by);
        scene.lay_out()?;
    }
    Ok(())
}
