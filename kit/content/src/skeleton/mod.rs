//! A rig that plays its animations.
//!
//! Tracks turn time into a pose, which is a list of numbers. That places the bones, and those place
//! a flat rig's quads and triangles, or a solid one's vertices.

mod bones;
mod draw;
mod drawing;
mod instance;
mod lazy;
mod playback;
mod playing;
mod settings;
mod skinning;
mod slots;
mod tracks;

use std::sync::OnceLock;

use glam::{Mat4, Vec2};
use twinpipe_core::{Error, HasSettings, MeshPart, UserDrawable};
use twinpipe_gfx::Texture2D;

use crate::rig::Rig;
use drawing::Drawing;
use instance::{Event, Instance, Passage};
use lazy::Lazy;

pub use playback::Playback;
pub use settings::SkeletonSettings;
pub use slots::SlotPose;

/// A [`Rig`] as it plays. A flat one batches with sprites, and a solid one is drawn as a 3D mesh.
///
/// The rig's origin is at its node's. It ignores the node's size and anchor.
#[derive(Clone)]
pub struct Skeleton {
    instance: Instance,
    settings: SkeletonSettings,
    /// What a flat one shows, and a solid one. Only a frame or a query works them out.
    drawing: Lazy<Drawing>,
    parts: OnceLock<Vec<MeshPart>>,
    /// Those that the last advance passed.
    events: Vec<Event>,
    /// [`Texture2D::resize_count`] when it was drawn.
    resizes: u64,
    is_waiting: bool,
}

impl Skeleton {
    /// At rest.
    pub fn new(rig: &Rig) -> Self {
        let mut skeleton = Self {
            instance: Instance::new(rig.latest()),
            settings: SkeletonSettings::default(),
            drawing: Lazy::default(),
            parts: OnceLock::new(),
            events: Vec::new(),
            resizes: 0,
            is_waiting: false,
        };
        skeleton.update();
        skeleton
    }

    /// What it is made from.
    pub fn rig(&self) -> &Rig {
        &self.instance.rig
    }

    /// As [`play`](Self::play), for one that is being built.
    pub fn playing<'a>(mut self, playback: impl Into<Playback<'a>>) -> Result<Self, Error> {
        self.play(playback)?;
        Ok(self)
    }

    /// Plays an animation on a track, in place of what that played.
    ///
    /// If the track has that animation already, even at its end, it only takes the new speed,
    /// weight and times. So call it every frame if you like, and give a
    /// [`time`](field@Playback::time) to start again.
    pub fn play<'a>(&mut self, playback: impl Into<Playback<'a>>) -> Result<&mut Self, Error> {
        let playback = playback.into();
        let before = self.playback(playback.track);
        let weight = before.map(|before| before.weight);
        if before.is_some_and(|before| before.times != playback.times) {
            // Other times alone leave the pose as it is, so it must not be worked out from them.
            self.instance.pose();
        }
        let is_first = self.playbacks().next().is_none();
        let has_changed = match playback.time {
            // Its nested rigs are where they would be after that time.
            Some(time) if time > 0.0 && is_first && !self.rig().0.nests.is_empty() => {
                playback.check()?;
                self.instance.play(playback.time(0.0).speed(1.0))?;
                self.instance.advance(time.into(), &mut Passage::new(&mut Vec::new()));
                self.instance.tracks.play(&self.instance.rig, playback.fade(0.0))?
            }
            _ => self.instance.play(playback)?,
        };
        if std::mem::take(&mut self.is_waiting) || has_changed || weight != Some(playback.weight) {
            self.update();
        }
        Ok(self)
    }

    /// As [`play`](Self::play), in the rig that a slot shows. `slot>slot` goes deeper.
    pub fn play_in<'a>(
        &mut self,
        slot: &str,
        playback: impl Into<Playback<'a>>,
    ) -> Result<&mut Self, Error> {
        let mut instance = &mut self.instance;
        for name in slot.split('>') {
            let why = || format!("the slot `{name}` shows no rig");
            let nested = instance.nested_mut(instance.rig.find_slot(name)?);
            instance = nested.ok_or_else(|| Error::Invalid { what: "playback", why: why() })?;
        }
        instance.play(playback.into())?;
        self.update();
        Ok(self)
    }

    /// Has it stay at rest until time first passes for it, as one that a scene file holds does.
    pub fn wait_at_rest(&mut self) {
        self.is_waiting = true;
        self.update();
    }

    /// Whether it is [waiting at rest](Self::wait_at_rest).
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Fades a track out over some seconds, to what the lower ones make or to the pose at rest.
    pub fn stop(&mut self, track: u32, fade: f32) -> &mut Self {
        self.instance.tracks.stop(track, if fade > 0.0 { fade.min(f32::MAX) } else { 0.0 });
        self.update();
        self
    }

    /// What each track plays or is fading to, with its time, from the lowest up.
    pub fn playbacks(&self) -> impl Iterator<Item = Playback<'_>> {
        self.instance.tracks.playbacks(&self.rig().0)
    }

    /// That of one track.
    pub fn playback(&self, track: u32) -> Option<Playback<'_>> {
        self.playbacks().find(|playback| playback.track == track)
    }

    /// Whether a track has played its animation to the end, or has none.
    pub fn is_finished(&self, track: u32) -> bool {
        self.instance.tracks.is_finished(&self.rig().0, track)
    }

    /// What takes a bone's coordinates to the node's. One of a nested rig is named `slot>bone`, and
    /// is scaled to nothing while the slot does not show that rig.
    pub fn bone_matrix(&self, name: &str) -> Result<Mat4, Error> {
        if name.contains('>') && self.rig().has_bone(name) {
            let hidden = Mat4::from_scale(glam::Vec3::Z);
            return Ok(self.instance.nested_bone(name).unwrap_or(hidden));
        }
        Ok(self.instance.bone(self.rig().find_bone(name)?))
    }

    /// Where a bone's joint is, in the node's coordinates.
    pub fn bone_position(&self, name: &str) -> Result<Vec2, Error> {
        Ok(self.bone_matrix(name)?.w_axis.truncate().truncate())
    }

    /// Its slots from back to front, each followed by those of the rig that it shows.
    pub fn slots(&self) -> Vec<SlotPose<'_>> {
        let mut poses = Vec::new();
        slots::list(&self.instance, "", None, &mut poses);
        poses
    }

    fn update(&mut self) {
        self.resizes = Texture2D::resize_count();
        self.instance.update(self.is_waiting);
        self.drawing.outdate();
        self.parts.take();
    }

    /// Goes on with the rig that has replaced its own. It drops what that one lacks.
    fn change_rig(&mut self) {
        let mut next = Self::new(self.rig());
        let SkeletonSettings { skin, slots, bones, material } = self.settings.clone();
        next.settings.material = material;
        _ = next.edit_settings(|settings| settings.skin = skin);
        for (slot, attachment) in slots {
            _ = next.edit_settings(|settings| _ = settings.slots.insert(slot, attachment));
        }
        for (bone, position) in bones {
            _ = next.edit_settings(|settings| _ = settings.bones.insert(bone, position));
        }
        self.playbacks().for_each(|playback| _ = next.play(playback));
        *self = next;
    }
}

impl UserDrawable for Skeleton {
    const NAME: &'static str = "a skeleton";
}

impl HasSettings for Skeleton {
    type Settings = SkeletonSettings;

    fn settings(&self) -> &SkeletonSettings {
        &self.settings
    }

    fn edit_settings(&mut self, change: impl FnOnce(&mut SkeletonSettings)) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        self.instance.choose(settings.choices(&self.instance.rig)?);
        self.settings = settings;
        self.update();
        Ok(())
    }
}

impl std::fmt::Debug for Skeleton {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let playing = Vec::from_iter(self.playbacks().map(|playback| playback.animation));
        write!(f, "Skeleton({:?}, playing {playing:?})", self.rig().name())
    }
}
