//! One rig as it plays, with those that its slots show.

use std::sync::Arc;

use glam::{Affine2, Mat4, Vec2};
use twinpipe_core::{Error, EventDetails};
use twinpipe_gfx::lift;

use super::lazy::Lazy;
use super::tracks::Tracks;
use super::{Playback, bones, skinning};
use crate::rig::{Attachment, CueAction, Look, Rig, RigBody};

/// The most cues and changes of nested rigs that one step stops for. It passes over the rest.
const MOST_STOPS: u32 = 1024;

pub(super) type Event = (Arc<str>, Arc<EventDetails>);

#[derive(Clone)]
pub(super) struct Instance {
    pub rig: Rig,
    pub tracks: Tracks,
    pub choices: Choices,
    /// Whether its pose leaves out what its tracks play.
    is_at_rest: bool,
    /// These two wait until they are read, which out of view they may never be.
    pose: Lazy<Pose>,
    bones: Lazy<Bones>,
    /// For each slot that can show a rig: the attachment that it shows, and that as it plays.
    nested: Vec<Option<(usize, Self)>>,
}

#[derive(Clone, Default)]
struct Pose {
    /// As its rig lays them out.
    numbers: Vec<f32>,
    /// Room to mix tracks in.
    spare: [Vec<f32>; 2],
}

/// Where each is, in a flat rig and in a solid one.
#[derive(Clone, Default)]
pub(super) struct Bones {
    pub flat: Vec<Affine2>,
    pub solid: Vec<Mat4>,
}

/// A skeleton's settings, by index.
#[derive(Clone, Default)]
pub(super) struct Choices {
    pub skin: Option<usize>,
    pub attachments: Vec<(usize, Option<usize>)>,
    pub pinned: Vec<(usize, Vec2)>,
}

/// What one step has come across.
pub(super) struct Passage<'a> {
    events: &'a mut Vec<Event>,
    stops_left: u32,
}

impl<'a> Passage<'a> {
    pub fn new(events: &'a mut Vec<Event>) -> Self {
        Self { events, stops_left: MOST_STOPS }
    }
}

impl Choices {
    /// What a slot can show.
    #[inline]
    pub fn attachments_of<'a>(&self, body: &'a RigBody, slot: usize) -> &'a [Attachment] {
        let of_skin = self.skin.and_then(|skin| body.skins()[skin].slots.get(&slot));
        of_skin.unwrap_or(&body.slots()[slot].attachments)
    }
}

impl Instance {
    /// Its slots show no rigs yet.
    pub fn new(rig: &Rig) -> Self {
        Self {
            rig: rig.clone(),
            tracks: Tracks::default(),
            choices: Choices::default(),
            is_at_rest: false,
            pose: Lazy::default(),
            bones: Lazy::default(),
            nested: vec![None; rig.0.nests.len()],
        }
    }

    pub fn choose(&mut self, choices: Choices) {
        if choices.skin != self.choices.skin {
            self.nested.fill(None);
        }
        self.choices = choices;
    }

    /// What a slot shows, after its index among that one's attachments.
    #[inline]
    pub fn shown(&self, slot: usize) -> Option<(usize, &Attachment)> {
        let [index, ..] = self.rig.0.layout.slots(self.pose())[slot];
        let index = usize::try_from(index as i32).ok()?;
        Some((index, self.choices.attachments_of(&self.rig.data().body, slot).get(index)?))
    }

    pub fn nested(&self, slot: usize) -> Option<&Self> {
        Some(&self.nested[self.rig.0.nests.binary_search(&slot).ok()?].as_ref()?.1)
    }

    pub fn nested_mut(&mut self, slot: usize) -> Option<&mut Self> {
        Some(&mut self.nested[self.rig.0.nests.binary_search(&slot).ok()?].as_mut()?.1)
    }

    fn children(&mut self) -> impl Iterator<Item = &mut Self> {
        self.nested.iter_mut().flatten().map(|(_, child)| child)
    }

    /// Returns whether the animation began. A nested rig that has one of that name plays it too.
    pub fn play(&mut self, playback: Playback) -> Result<bool, Error> {
        let has_begun = self.tracks.play(&self.rig, playback)?;
        if has_begun && !self.nested.is_empty() {
            self.sample(false);
            let name = playback.animation;
            for child in self.children().filter(|child| child.rig.animation(name).is_some()) {
                child.play(Playback::new(name))?;
            }
        }
        Ok(has_begun)
    }

    /// Plays an animation that a file names. A file may well name one that it lacks.
    fn cue(&mut self, playback: Playback) {
        if self.rig.animation(playback.animation).is_some() {
            _ = self.play(playback.time(0.0));
        }
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.tracks.are_moving(&self.rig.0)
            || self.nested.iter().flatten().any(|(_, it)| it.is_moving())
    }

    /// Goes from stop to stop, so that a long step ends as many short ones would.
    pub fn advance(&mut self, seconds: f64, passage: &mut Passage) {
        let mut left = seconds;
        while let Some((track, wait)) = self.tracks.next_stop(&self.rig.0)
            && wait <= left
            && passage.stops_left > 0
        {
            passage.stops_left -= 1;
            left -= wait;
            self.pass(wait, passage);
            if !self.nested.is_empty() {
                self.sample(false);
            }
            if let Some((animation, cue)) = self.tracks.take_stop(&self.rig.0, track) {
                let rig = self.rig.clone();
                self.run(&rig.data().animations[animation].cues[cue].action, track, passage);
            }
        }
        self.pass(left, passage);
        if passage.stops_left == 0 {
            self.tracks.skip_stops(&self.rig.0);
        }
    }

    fn pass(&mut self, seconds: f64, passage: &mut Passage) {
        if seconds > 0.0 {
            self.tracks.pass(&self.rig.0, seconds);
            self.children().for_each(|child| child.advance(seconds, passage));
        }
    }

    fn run(&mut self, action: &CueAction, track: u32, passage: &mut Passage) {
        match action {
            CueAction::Event(name, details) => passage.events.push((name.clone(), details.clone())),
            CueAction::Play(None, animation) => self.cue(Playback::new(animation).track(track)),
            CueAction::Play(Some(slot), animation) => {
                self.nested_mut(*slot)
                    .into_iter()
                    .for_each(|child| child.cue(Playback::new(animation)));
            }
        }
    }

    /// Its numbers, as its rig lays them out.
    #[inline]
    pub fn pose(&self) -> &[f32] {
        let pose = self.pose.get(|Pose { numbers, spare }| {
            self.rig.0.layout.rest.clone_into(numbers);
            if !self.is_at_rest {
                self.tracks.sample(&self.rig.0, numbers, spare);
            }
            for (slot, attachment) in &self.choices.attachments {
                let [shown, ..] = &mut self.rig.0.layout.slots_mut(numbers)[*slot];
                *shown = attachment.map_or(-1.0, |index| index as f32);
            }
        });
        &pose.numbers
    }

    #[inline]
    pub fn bones(&self) -> &Bones {
        self.bones.get(|placed| {
            let (rig, pose) = (&self.rig.0, self.pose());
            match &rig.data.body {
                RigBody::Flat(flat) => {
                    bones::place(rig, flat, pose, &self.choices.pinned, &mut placed.flat)
                }
                RigBody::Solid(solid) => skinning::place_bones(rig, solid, pose, &mut placed.solid),
            }
        })
    }

    /// Has its pose follow its clocks, and starts the rigs that its slots have begun to show.
    fn sample(&mut self, is_at_rest: bool) {
        self.is_at_rest = is_at_rest;
        self.pose.outdate();
        self.bones.outdate();
        for place in 0..self.nested.len() {
            let playing = self.nested[place].as_ref().map(|(index, _)| *index);
            self.nested[place] = match self.shown(self.rig.0.nests[place]) {
                Some((index, _)) if playing == Some(index) => continue,
                Some((index, Attachment { look: Look::Rig(rig, animation), .. })) => {
                    let mut child = Self::new(rig);
                    let usual = rig.default_animation().map(|usual| &usual.name);
                    animation.as_ref().or(usual).inspect(|name| child.cue(Playback::new(name)));
                    Some((index, child))
                }
                _ => None,
            };
        }
    }

    /// Brings its pose and its bones up to date with its clocks, or else puts them at rest.
    pub fn update(&mut self, is_at_rest: bool) {
        self.sample(is_at_rest);
        self.children().for_each(|child| child.update(is_at_rest));
    }

    pub fn bone(&self, index: usize) -> Mat4 {
        let Bones { flat, solid } = self.bones();
        flat.get(index).map_or_else(|| solid[index], lift)
    }

    /// What takes the coordinates of a slot's attachment to the rig's.
    #[inline]
    pub fn placement(&self, slot: usize, attachment: &Attachment) -> Affine2 {
        self.bones().flat[self.rig.data().body.slots()[slot].bone] * attachment.transform
    }

    /// The bone at `slot>bone`, if the rig that has it is shown.
    pub fn nested_bone(&self, path: &str) -> Option<Mat4> {
        let Some((slot, rest)) = path.split_once('>') else {
            return Some(self.bone(self.rig.find_bone(path).ok()?));
        };
        let slot = self.rig.find_slot(slot).ok()?;
        Some(
            lift(&self.placement(slot, self.shown(slot)?.1))
                * self.nested(slot)?.nested_bone(rest)?,
        )
    }
}
