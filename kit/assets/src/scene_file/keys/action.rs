use twinpipe_core::{Action, Ease, MAX_ACTION_DEPTH, Property, Tween};

use super::clip::ClipKeys;
use super::motion_path::MotionPathKeys;
use super::timeline::{TimelineKeys, ValueKey};
use super::*;

macro_rules! action_keys {
    ($($(#[doc = $doc:literal])* $key:ident: $keys:ty => $tween:ident,)*) => {
        object! {
            /// Something that happens to a node over time. One key says what.
            #[derive(Default)]
            ActionKeys as "Action" {
                optional {
                    $($(#[doc = $doc])* $key: $keys,)*
                    /// A tween of the property with this name, such as `size` or `camera.zoom`.
                    tween: String,
                    /// What that property ends as.
                    to: ValueKey,
                    /// A tween along a path.
                    move_along: Box<MotionPathKeys>,
                    /// How long a tween takes.
                    seconds: f32,
                    /// How a tween's change is spread over that time.
                    ease: EaseKey,
                    /// Plays a clip once.
                    play: Box<ClipKeys>,
                    /// Plays keyframes once.
                    timeline: Box<TimelineKeys>,
                    /// Fires an event with this name.
                    event: String,
                    /// Waits for some seconds.
                    delay: f32,
                    /// One action after another.
                    sequence: Vec<ActionKeys>,
                    /// Several actions at once, until the last has ended.
                    parallel: Vec<ActionKeys>,
                    /// An action, a number of `times`.
                    repeat: Box<ActionKeys>,
                    /// How often `repeat` happens.
                    times: Whole<u32>,
                    /// An action without end.
                    forever: Box<ActionKeys>,
                    /// Shows or hides the node.
                    visible: bool,
                    /// `true`, to remove the node.
                    remove: bool,
                }
            }
        }

        impl ActionKeys {
            fn check_one_kind(&self) -> Outcome {
                exactly_one(presence!(
                    self => $($key,)* tween, move_along, play, timeline, event, delay, sequence, parallel, repeat, forever, visible, remove
                ))
            }

            fn plain_tween(&self) -> Option<Tween> {
                None$(.or(self.$key.get().map(Tween::$tween)))*
            }

            fn of_tween(tween: Tween) -> Self {
                match tween {
                    $(Tween::$tween(value) => Self { $key: Key::maybe(Some(value)), ..Self::default() },)*
                }
            }
        }
    };
}

action_keys! {
    /// A tween to a position.
    move_to: Numbers<2> => MoveTo,
    /// A tween that adds to the position.
    move_by: Numbers<2> => MoveBy,
    /// A tween to a rotation, through every angle between the two numbers.
    rotate_to: f32 => RotateTo,
    /// A tween to a rotation, the shorter way round.
    turn_to: f32 => TurnTo,
    /// A tween that adds degrees to the rotation.
    rotate_by: f32 => RotateBy,
    /// A tween to a rotation in space, the shorter way round: degrees about x, then y, then z.
    turn_3d_to: Numbers<3> => Turn3dTo,
    /// A tween about this axis, by as many degrees as the axis is long.
    rotate_3d_by: Numbers<3> => Rotate3dBy,
    /// A tween to a scale.
    scale_to: Numbers<2> => ScaleTo,
    /// A tween that multiplies the scale.
    scale_by: Numbers<2> => ScaleBy,
    /// A tween to an opacity.
    fade_to: f32 => FadeTo,
    /// A tween that adds to the opacity.
    fade_by: f32 => FadeBy,
    /// A tween to a colour.
    tint_to: Hex => TintTo,
    /// A tween that adds to red, green and blue, which go from 0 to 255.
    tint_by: Channels => TintBy,
    /// A tween to a flash.
    flash_to: Hex => FlashTo,
}

words!(EaseKey as "Ease" for Ease {
    Linear, SineIn, SineOut, SineInOut, QuadIn, QuadOut, QuadInOut, CubicIn, CubicOut, CubicInOut,
    QuartIn, QuartOut, QuartInOut, QuintIn, QuintOut, QuintInOut, ExpoIn, ExpoOut, ExpoInOut,
    CircIn, CircOut, CircInOut, BackIn, BackOut, BackInOut, ElasticIn, ElasticOut, ElasticInOut,
    BounceIn, BounceOut, BounceInOut
});

/// Red, green and blue.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Channels([Whole<i16>; 3]);

impl From<[i16; 3]> for Channels {
    fn from(channels: [i16; 3]) -> Self {
        Self(channels.map(Whole))
    }
}

impl From<Channels> for [i16; 3] {
    fn from(Channels(channels): Channels) -> Self {
        channels.map(i16::from)
    }
}

impl ActionKeys {
    fn load_at(&self, depth: usize, loader: &mut Loader) -> Outcome<Action> {
        if depth > MAX_ACTION_DEPTH {
            return Err(format!("actions nest past the limit of {MAX_ACTION_DEPTH} levels").into());
        }
        self.check_one_kind()?;
        let is_tween =
            self.plain_tween().is_some() || self.tween.is_present() || self.move_along.is_present();
        only_if(self.tween.is_present(), presence!(self => to), "it needs a `tween`")?;
        only_if(is_tween, presence!(self => seconds, ease), "only a tween has one")?;
        only_if(self.repeat.is_present(), presence!(self => times), "it needs a `repeat`")?;
        let time = |seconds: f32, key| require(seconds >= 0.0, key, "it cannot be negative");
        let mut all = |parts: &[Self]| -> Outcome<Vec<_>> {
            let load = |(index, part): (usize, &Self)| part.load_at(depth + 1, loader).at(index);
            parts.iter().enumerate().map(load).collect()
        };
        if is_tween {
            let seconds = self.seconds.0.ok_or("a tween needs its `seconds`")?;
            time(seconds, "seconds")?;
            return self.load_tween(seconds, loader);
        }
        Ok(match self {
            Self { play: Key(Some(clip)), .. } => Action::Play(clip.load(loader).at("play")?),
            Self { timeline: Key(Some(keys)), .. } => {
                Action::timeline(keys.load(loader).at("timeline")?)
            }
            Self { event: Key(Some(name)), .. } => Action::event(&**name),
            Self { delay: Key(Some(seconds)), .. } => {
                time(*seconds, "delay").map(|()| Action::Delay(*seconds))?
            }
            Self { sequence: Key(Some(parts)), .. } => Action::Sequence(all(parts).at("sequence")?),
            Self { parallel: Key(Some(parts)), .. } => Action::Parallel(all(parts).at("parallel")?),
            Self { repeat: Key(Some(part)), times, .. } => {
                let times = times.get().ok_or("`repeat` needs its `times`")?;
                part.load_at(depth + 1, loader).at("repeat")?.repeat(times)
            }
            Self { forever: Key(Some(part)), .. } => {
                part.load_at(depth + 1, loader).at("forever")?.forever()
            }
            Self { visible: Key(Some(true)), .. } => Action::Show,
            Self { visible: Key(Some(false)), .. } => Action::Hide,
            Self { remove, .. } => {
                require(remove.or(false), "remove", "it can only be `true`")?;
                Action::Remove
            }
        })
    }

    fn load_tween(&self, seconds: f32, loader: &mut Loader) -> Outcome<Action> {
        let ease = self.ease.or(Ease::Linear);
        if let Some(tween) = self.plain_tween() {
            return Ok(Action::Tween { tween, seconds, ease });
        }
        if let Some(path) = self.move_along.load(loader).at("move_along")? {
            return Ok(Action::MoveAlong { path: path.into(), seconds, ease });
        }
        let property = self.tween.or(String::new()).parse::<Property>().at("tween")?;
        let ValueKey(value) = self.to.0.ok_or("a `tween` needs its `to`")?;
        Ok(Action::TweenTo { property, value, seconds, ease })
    }
}

impl Keys for ActionKeys {
    type Value = Action;

    fn load(&self, loader: &mut Loader) -> Outcome<Action> {
        self.load_at(1, loader)
    }

    fn save(action: &Action, saver: &mut Saver) -> Outcome<Self> {
        let mut keys = Self::default();
        match action {
            Action::Tween { tween, .. } => keys = Self::of_tween(*tween),
            Action::TweenTo { property, value, .. } => {
                keys.tween = Key::of(property.to_string());
                keys.to = Key::of(ValueKey(*value));
            }
            Action::MoveAlong { path, .. } => keys.move_along = Key::save(Some(&**path), saver)?,
            Action::Timeline(timeline) => keys.timeline = Key::save(Some(&**timeline), saver)?,
            Action::Event(name) => keys.event = Key::of(name.to_string()),
            Action::Play(clip) => keys.play = Key::save(Some(clip), saver)?,
            Action::Delay(seconds) => keys.delay = Key::of(*seconds),
            Action::Sequence(parts) => keys.sequence = Key::save(Some(parts), saver)?,
            Action::Parallel(parts) => keys.parallel = Key::save(Some(parts), saver)?,
            Action::Repeat(part, times) => {
                keys.repeat = Key::save(Some(&**part), saver)?;
                keys.times = Key::of(Whole(*times));
            }
            Action::Forever(part) => keys.forever = Key::save(Some(&**part), saver)?,
            Action::Show | Action::Hide => keys.visible = Key::of(*action == Action::Show),
            Action::Remove => keys.remove = Key::of(true),
            Action::Call(_) | Action::TweenWith { .. } => {
                Err("a scene file cannot hold an action's callback; \
                                    `Action::unsaved` has it left out")?
            }
        }
        if let Action::Tween { seconds, ease, .. }
        | Action::TweenTo { seconds, ease, .. }
        | Action::MoveAlong { seconds, ease, .. } = *action
        {
            keys.seconds = Key::of(seconds);
            keys.ease = Key::unless(ease, Ease::Linear);
        }
        Ok(keys)
    }

    fn weight(&self) -> usize {
        let mut weight = 0;
        let mut pending = vec![self];
        while let Some(keys) = pending.pop() {
            weight += 1 + keys.play.0.as_deref().map_or(0, ClipKeys::weight);
            weight += keys.timeline.0.as_deref().map_or(0, Keys::weight);
            weight += keys.move_along.0.as_deref().map_or(0, Keys::weight);
            pending.extend(keys.sequence.items().iter().chain(keys.parallel.items()));
            pending.extend(keys.repeat.0.as_deref().into_iter().chain(keys.forever.0.as_deref()));
        }
        weight
    }
}
