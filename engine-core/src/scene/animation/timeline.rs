//! Keyframes for a whole subtree.

use std::sync::Arc;

use glam::Vec4;

use super::target::{Outbox, Target};
use super::{Ease, Lerp, Property, PropertyValue};
use crate::{Error, NodeId, NodeMut, NodeRef, Scene};

/// Keyframes for the properties of a node and its descendants, and named events. It is played by
/// [`Action::timeline`](super::Action::timeline).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    tracks: Vec<TimelineTrack>,
    /// By time.
    events: Vec<(f32, Arc<str>)>,
    seconds: f32,
}

/// The keyframes of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct TimelineTrack {
    /// The path from the node that runs the timeline; empty for that node itself.
    pub node: String,
    /// What they set.
    pub property: Property,
    /// By time.
    pub keys: Vec<Keyframe>,
}

/// A value at a time. `(time, value)` and `(time, value, ease)` convert into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    /// In seconds from the start.
    pub time: f32,
    /// What the property is then.
    pub value: PropertyValue,
    /// The curve from the key before to this one. With none, that key's value holds until now.
    pub ease: Option<Ease>,
}

impl Keyframe {
    /// One that is not eased into, but jumped to.
    pub fn step(time: f32, value: impl Into<PropertyValue>) -> Self {
        Self { time, value: value.into(), ease: None }
    }
}

impl<V: Into<PropertyValue>> From<(f32, V)> for Keyframe {
    fn from((time, value): (f32, V)) -> Self {
        (time, value, Ease::Linear).into()
    }
}

impl<V: Into<PropertyValue>> From<(f32, V, Ease)> for Keyframe {
    fn from((time, value, ease): (f32, V, Ease)) -> Self {
        Self { time, value: value.into(), ease: Some(ease) }
    }
}

impl TimelineTrack {
    /// The first key's value holds before it, and the last's after it.
    fn value_at(&self, time: f32) -> Vec4 {
        let reached = self.keys.partition_point(|key| key.time <= time);
        let last = &self.keys[reached.saturating_sub(1)];
        let next =
            self.keys.get(reached).filter(|_| reached > 0 && self.property != Property::Visible);
        match next {
            Some(&Keyframe { time: end, value, ease: Some(ease) }) => {
                let share = ease.apply((time - last.time) / (end - last.time));
                last.value.numbers().lerp_to(&value.numbers(), share)
            }
            _ => last.value.numbers(),
        }
    }
}

impl Timeline {
    /// With no tracks, and no length.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds keyframes, in any order, for a property of the node at a path.
    #[must_use]
    pub fn track(
        mut self,
        node: impl Into<String>,
        property: Property,
        keys: impl IntoIterator<Item: Into<Keyframe>>,
    ) -> Self {
        let mut keys: Vec<Keyframe> = keys.into_iter().map(Into::into).collect();
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        let end = keys.last().map_or(0.0, |key| key.time);
        self.tracks.push(TimelineTrack { node: node.into(), property, keys });
        self.lasting(end)
    }

    /// Adds an event.
    #[must_use]
    pub fn event(mut self, time: f32, name: impl Into<Arc<str>>) -> Self {
        let index = self.events.partition_point(|(earlier, _)| *earlier <= time);
        self.events.insert(index, (time, name.into()));
        self.lasting(time)
    }

    /// Has it last this long at least. Otherwise it ends with its last key or event.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds: self.seconds.max(seconds), ..self }
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Its tracks, in the order that they are applied in.
    pub fn tracks(&self) -> &[TimelineTrack] {
        &self.tracks
    }

    /// Its events, by time.
    pub fn events(&self) -> &[(f32, Arc<str>)] {
        &self.events
    }

    /// Poses a subtree as it is at a time, and fires no event.
    pub fn seek(&self, scene: &mut Scene, top: NodeId, time: f32) -> Result<(), Error> {
        self.check(scene.node(top)?, scene)?;
        let nodes = self.find_nodes(scene.node(top)?);
        let mut target = Target {
            node: NodeMut { tree: &mut scene.tree, slot: top.slot },
            cameras: &mut scene.cameras,
            middle: scene.size / 2.0,
            outbox: &mut Outbox::default(),
        };
        self.show(time, &nodes, &mut target)
    }

    pub(super) fn check(&self, top: NodeRef, scene: &Scene) -> Result<(), Error> {
        let keys = self.tracks.iter().flat_map(|track| &track.keys).map(|key| key.time);
        let mut times = keys.chain(self.events.iter().map(|(time, _)| *time)).chain([self.seconds]);
        times.try_for_each(super::check_time)?;
        self.tracks.iter().try_for_each(|TimelineTrack { node, property, keys }| {
            if keys.is_empty() {
                let why = format!("the track of `{property}` has no keys");
                return Err(Error::Invalid { what: "timeline", why });
            }
            let node = scene.node(top.find_path(node)?)?;
            property.check(keys.iter().map(|key| key.value), node, scene)
        })
    }

    /// That of each track, unless it has been removed.
    pub(super) fn find_nodes(&self, top: NodeRef) -> Vec<Option<NodeId>> {
        self.tracks.iter().map(|track| top.find_path(&track.node).ok()).collect()
    }

    pub(super) fn without_lost_tracks(&self, top: NodeRef) -> Self {
        let mut kept = self.clone();
        kept.tracks.retain(|track| top.find_path(&track.node).is_ok());
        kept
    }

    pub(super) fn show(
        &self,
        time: f32,
        nodes: &[Option<NodeId>],
        target: &mut Target,
    ) -> Result<(), Error> {
        for (track, node) in self.tracks.iter().zip(nodes) {
            if let Some(mut target) = node.and_then(|node| target.for_node(node)) {
                track.property.write(track.value_at(time), &mut target)?;
            }
        }
        Ok(())
    }
}
