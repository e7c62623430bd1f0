//! The animations that a rig plays: in layers, each with its cross-fades.

use smallvec::SmallVec;
use twinpipe_core::Error;

use super::Playback;
use super::playing::Playing;
use crate::rig::{Prepared, Rig};

/// The most animations that one track fades between. The oldest is dropped for another.
const MOST_FADING: usize = 8;

/// From the lowest up.
#[derive(Clone, Default)]
pub(super) struct Tracks(SmallVec<[Track; 1]>);

#[derive(Clone)]
struct Track {
    number: u32,
    weight: f32,
    /// Each fades in over those before it. There is at least one.
    entries: SmallVec<[Entry; 1]>,
}

#[derive(Clone)]
struct Entry {
    /// `None` lets the lower tracks show.
    playing: Option<Playing>,
    fade: f64,
    fade_left: f64,
    /// Whether the track's clocks wait until it has faded in.
    holds_clocks: bool,
}

impl Entry {
    fn new(playing: Option<Playing>, fade: f32) -> Self {
        Self { playing, fade: fade.into(), fade_left: fade.into(), holds_clocks: false }
    }

    fn sample(&self, rig: &Prepared, pose: &mut [f32]) {
        self.playing.iter().for_each(|playing| playing.sample(rig, pose));
    }
}

impl Track {
    #[inline]
    fn last(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    fn playing_mut(&mut self) -> Option<&mut Playing> {
        self.entries.last_mut()?.playing.as_mut()
    }

    /// The seconds for which its clocks have yet to wait.
    #[inline]
    fn hold(&self) -> f64 {
        if self.last().holds_clocks { self.last().fade_left } else { 0.0 }
    }

    fn add(&mut self, entry: Entry) {
        if self.entries.len() == MOST_FADING {
            self.entries.remove(0);
        }
        self.entries.push(entry);
        self.drop_covered();
    }

    #[inline]
    fn drop_covered(&mut self) {
        if let Some(top @ 1..) = self.entries.iter().rposition(|entry| entry.fade_left <= 0.0) {
            self.entries.drain(..top);
        }
    }

    /// Mixes its animations over a pose.
    fn blend(&self, rig: &Prepared, pose: &mut [f32], [own, next]: &mut [Vec<f32>; 2]) {
        let mix = |pose: &mut [f32], other: &[f32], share: f32| {
            rig.animated.iter().for_each(|field| field.blend(pose, other, share));
        };
        for (index, entry) in self.entries.iter().enumerate() {
            let sampled = if index == 0 { &mut *own } else { &mut *next };
            pose.clone_into(sampled);
            entry.sample(rig, sampled);
            if index > 0 {
                mix(own, next, 1.0 - (entry.fade_left / entry.fade) as f32);
            }
        }
        mix(pose, own, self.weight);
    }
}

impl Tracks {
    fn find(&self, number: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&number, |track| track.number)
    }

    /// Returns whether the animation began, and was not playing already.
    pub fn play(&mut self, rig: &Rig, playback: Playback) -> Result<bool, Error> {
        let Playback { track: number, fade, times, speed, weight, time, .. } = playback;
        playback.check()?;
        let animation = rig.find_animation(playback.animation)?;
        let under = playback.under.map(|bone| rig.find_bone(bone)).transpose()?;
        let found = self.find(number);
        let place = found.unwrap_or_else(|place| {
            let entries = [Entry::new(None, 0.0)].into();
            self.0.insert(place, Track { number, weight, entries });
            place
        });
        let track = &mut self.0[place];
        track.weight = weight;
        let is_same = |playing: &&mut Playing| {
            playing.animation == animation && playing.mask.as_ref().map(|(bone, _)| *bone) == under
        };
        if let Some(playing) = track.playing_mut().filter(is_same).filter(|_| time.is_none()) {
            (playing.times, playing.speed) = (times, speed);
            return Ok(false);
        }
        let mut playing = Playing::new(&rig.0, animation, under);
        playing.times = times;
        playing.pass(&rig.0, time.unwrap_or(0.0).into());
        playing.skip_stops(&rig.0);
        playing.speed = speed;
        // The file's fade is from one animation to another.
        let usual = if found.is_ok() { rig.data().animations[animation].fade } else { 0.0 };
        track.add(Entry {
            holds_clocks: fade.is_none(),
            ..Entry::new(Some(playing), fade.unwrap_or(usual))
        });
        Ok(true)
    }

    pub fn stop(&mut self, number: u32, fade: f32) {
        let found = self.find(number).ok().map(|place| &mut self.0[place]);
        if let Some(track) = found.filter(|track| track.last().playing.is_some() || fade == 0.0) {
            track.add(Entry::new(None, fade));
            self.drop_empty();
        }
    }

    fn drop_empty(&mut self) {
        self.0.retain(|track| track.entries.iter().any(|entry| entry.playing.is_some()));
    }

    /// What each plays, or is fading to.
    pub fn playbacks<'a>(&'a self, rig: &'a Prepared) -> impl Iterator<Item = Playback<'a>> {
        self.0.iter().filter_map(|track| {
            let Playing { animation, times, speed, elapsed, mask, .. } =
                track.last().playing.as_ref()?;
            Some(Playback {
                times: *times,
                under: mask.as_ref().map(|(bone, _)| rig.data.body.bone_name(*bone)),
                ..Playback::new(&rig.data.animations[*animation].name)
                    .track(track.number)
                    .speed(*speed)
                    .weight(track.weight)
                    .time(elapsed.min(f32::MAX.into()) as f32)
            })
        })
    }

    pub fn is_finished(&self, rig: &Prepared, number: u32) -> bool {
        let playing =
            self.find(number).ok().and_then(|place| self.0[place].last().playing.as_ref());
        playing.is_none_or(|playing| playing.is_finished(rig))
    }

    /// Whether time can change anything.
    #[inline]
    pub fn are_moving(&self, rig: &Prepared) -> bool {
        let is_moving = |playing: &Playing| {
            playing.speed > 0.0 && !playing.is_finished(rig) || playing.until_stop(rig).is_some()
        };
        self.0
            .iter()
            .any(|it| it.entries.len() > 1 || it.last().playing.as_ref().is_some_and(is_moving))
    }

    pub fn pass(&mut self, rig: &Prepared, seconds: f64) {
        let mut has_faded = false;
        for track in &mut self.0 {
            let running = (seconds - track.hold()).max(0.0);
            for entry in &mut track.entries {
                entry.fade_left = (entry.fade_left - seconds).max(0.0);
                entry.playing.iter_mut().for_each(|playing| playing.pass(rig, running));
            }
            has_faded |= track.entries.len() > 1;
            track.drop_covered();
        }
        if has_faded {
            self.drop_empty();
        }
    }

    /// The track that reaches a stop first, and the seconds until then. What fades out has none.
    #[inline]
    pub fn next_stop(&self, rig: &Prepared) -> Option<(u32, f64)> {
        let stops = self.0.iter().filter_map(|track| {
            Some((track.number, track.hold() + track.last().playing.as_ref()?.until_stop(rig)?))
        });
        stops.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Has a track go past its next stop. Returns its animation, and the cue there.
    pub fn take_stop(&mut self, rig: &Prepared, number: u32) -> Option<(usize, usize)> {
        let place = self.find(number).ok()?;
        let playing = self.0[place].playing_mut()?;
        Some((playing.animation, playing.take_stop(rig)?))
    }

    pub fn skip_stops(&mut self, rig: &Prepared) {
        self.0
            .iter_mut()
            .filter_map(Track::playing_mut)
            .for_each(|playing| playing.skip_stops(rig));
    }

    /// Lays them over a pose. `spare` is only room to work in.
    pub fn sample(&self, rig: &Prepared, pose: &mut [f32], spare: &mut [Vec<f32>; 2]) {
        for track in &self.0 {
            match &*track.entries {
                [only] if track.weight == 1.0 => only.sample(rig, pose),
                _ => track.blend(rig, pose, spare),
            }
        }
    }
}
