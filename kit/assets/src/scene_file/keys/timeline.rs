//! Keyframes, and the values that they and tweens of any property hold.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use twinpipe_core::{Ease, Keyframe, Property, PropertyValue, Timeline, TimelineTrack};

use super::action::EaseKey;
use super::*;

object! {
    /// Keyframes for a node and its descendants.
    TimelineKeys as "Timeline" {
        optional {
            /// Each sets one property of one node.
            tracks: Vec<TrackKeys>,
            /// What it fires on the way.
            events: Vec<EventKeys>,
            /// How long it lasts, if that is past its last key and event.
            seconds: f32,
        }
    }
}

object! {
    /// The keyframes of one property.
    TrackKeys as "Track" {
        required {
            /// Its name, such as `position`, `uniform.glow`, `effect.0.blur` or `camera.zoom`.
            property: String,
            /// In any order.
            keys: Vec<KeyframeKeys>,
        }
        optional {
            /// The path of a descendant, in place of the node that runs the timeline.
            node: String,
        }
    }
}

object! {
    /// A value at a time.
    KeyframeKeys as "Keyframe" {
        required {
            /// In seconds from the start.
            time: f32,
            /// What the property is then.
            value: ValueKey,
        }
        optional {
            /// The curve from the key before. With `null`, that key's value holds until this one.
            ease: Option<EaseKey>,
        }
    }
}

object! {
    /// An event at a time.
    EventKeys as "TimelineEvent" {
        required {
            /// In seconds from the start.
            time: f32,
            /// What the game knows it by.
            name: String,
        }
        optional {}
    }
}

/// A number, a list of two to four, a colour, or `true` or `false`.
#[derive(Clone, Copy, PartialEq)]
pub struct ValueKey(pub PropertyValue);

impl<'de> Deserialize<'de> for ValueKey {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(json)?;
        let number = |value: &Value| Some(value.as_f64()? as f32);
        let read = match &value {
            Value::Bool(is_on) => Some((*is_on).into()),
            Value::String(hex) => Some(PropertyValue::Color(hex.parse().map_err(Error::custom)?)),
            Value::Array(list) => (list.iter().map(number).collect::<Option<Vec<_>>>())
                .and_then(|numbers| PropertyValue::from_numbers(&numbers)),
            other => number(other).map(Into::into),
        };
        let refusal = "a value is a number, a list of up to four, a colour, or true or false";
        read.map(Self).ok_or_else(|| Error::custom(refusal))
    }
}

impl Serialize for ValueKey {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            PropertyValue::Number(number) => json.serialize_f32(number),
            PropertyValue::Bool(is_on) => json.serialize_bool(is_on),
            PropertyValue::Color(color) => Hex::from(color).serialize(json),
            list => json.collect_seq(&list.numbers().to_array()[..list.count()]),
        }
    }
}

impl Keys for TimelineKeys {
    type Value = Timeline;

    fn load(&self, loader: &mut Loader) -> Outcome<Timeline> {
        let seconds = self.seconds.or(0.0);
        require(seconds >= 0.0, "seconds", "it cannot be negative")?;
        let mut timeline = Timeline::new().lasting(seconds);
        for track in self.tracks.load(loader).at("tracks")?.unwrap_or_default() {
            timeline = timeline.track(track.node, track.property, track.keys);
        }
        // In order, each is added at the end.
        let mut events: Vec<_> = self.events.items().iter().collect();
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(events.into_iter().fold(timeline, |all, event| all.event(event.time, &*event.name)))
    }

    fn save(timeline: &Timeline, saver: &mut Saver) -> Outcome<Self> {
        let tracks = timeline.tracks().iter().map(|track| TrackKeys::save(track, saver));
        let events = timeline.events().iter();
        let keys = timeline.tracks().iter().flat_map(|track| &track.keys).map(|key| key.time);
        let last = keys.chain(events.clone().map(|(time, _)| *time)).fold(0.0, f32::max);
        let events = events.map(|(time, name)| EventKeys { time: *time, name: name.to_string() });
        Ok(Self {
            tracks: Key::list(tracks.collect::<Outcome<_>>()?),
            events: Key::list(events.collect()),
            seconds: Key::unless(timeline.seconds(), last),
        })
    }

    fn weight(&self) -> usize {
        self.tracks.items().len().div_ceil(SMALL_THINGS_PER_NODE)
    }
}

impl Keys for TrackKeys {
    type Value = TimelineTrack;

    fn load(&self, _: &mut Loader) -> Outcome<TimelineTrack> {
        let property = self.property.parse::<Property>().at("property")?;
        let keys = self.keys.iter().map(|key| {
            let ease = key.ease.nullable_or(Some(Ease::Linear));
            Keyframe { time: key.time, value: key.value.0, ease }
        });
        Ok(TimelineTrack { node: self.node.or(String::new()), property, keys: keys.collect() })
    }

    fn save(track: &TimelineTrack, _: &mut Saver) -> Outcome<Self> {
        let keys = track.keys.iter().map(|&Keyframe { time, value, ease }| {
            let ease = Key::nullable(ease, Some(Ease::Linear));
            KeyframeKeys { time, value: ValueKey(value), ease }
        });
        let node = Key::unless(&*track.node, "");
        Ok(Self { property: track.property.to_string(), keys: keys.collect(), node })
    }
}
