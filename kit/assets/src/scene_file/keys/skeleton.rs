use twinpipe_content::rig::Rig;
use twinpipe_content::{Playback, Skeleton};
use twinpipe_core::{HasSettings, Prefab};
use twinpipe_gfx::Sampling;

use super::*;
use crate::HasOrigin;
use crate::budget::{Budget, Price};
use crate::scene_file::fault::unknown;

/// A bone, slot, vertex or triangle of one skeleton.
const RIG_PART: Price = Price { what: "skeletons", bytes: 64 };

/// Pays for the skeletons in a copy of a prefab, whose keys cannot tell how large they are.
pub fn charge_for_copy(prefab: &Prefab, budget: &mut Budget) -> Outcome {
    let skeletons = prefab.nodes().iter().filter_map(|node| node.drawable.get::<Skeleton>());
    Ok(budget.charge(RIG_PART, skeletons.map(|skeleton| skeleton.rig().size()).sum())?)
}

/// Declares an object that has the keys of a playback, after some of its own.
macro_rules! with_playback_keys {
    ($(#[$meta:meta])* $name:ident as $title:literal { $($required:tt)* } { $($optional:tt)* }) => {
        object! {
            $(#[$meta])*
            $name as $title {
                required { $($required)* }
                optional {
                    $($optional)*
                    /// The seconds that it has played already.
                    time: f32,
                    /// How fast it plays.
                    speed: f32,
                    /// How many times it plays, with 0 for ever, if not as its file says.
                    times: Whole<u32>,
                    /// How far it covers what is under it, from 0 to 1.
                    weight: f32,
                    /// The bone that it is confined to, with all that hangs from that.
                    under: String,
                }
            }
        }

        impl $name {
            fn playback<'a>(&'a self, animation: &'a str, track: u32) -> Playback<'a> {
                Playback {
                    track,
                    time: self.time.get(),
                    speed: self.speed.or(1.0),
                    times: self.times.0.map(|Whole(times)| times),
                    weight: self.weight.or(1.0),
                    under: self.under.0.as_deref(),
                    ..Playback::new(animation)
                }
            }
        }
    };
}

with_playback_keys! {
    /// A rig, and the animation on its track 0.
    SkeletonKeys as "Skeleton" {
        /// A DragonBones, glTF or GLB file.
        file: String,
    } {
        /// One of the file's armatures, if not the first that has the animation.
        armature: String,
        /// How the texels of its atlas are blended when it is scaled.
        filter: FilterKey,
        /// Whether smaller copies of that are kept, against shimmer when shrunk.
        mipmaps: bool,
        /// The skin that it wears.
        skin: String,
        /// By slot, the attachment that shows, or `null` for none.
        slots: Table<Option<String>>,
        /// By bone, where it is held.
        bones: Table<Numbers<2>>,
        /// A name in `materials`, or a material's keys.
        material: Named<MaterialKeys>,
        /// What plays over its animation.
        tracks: Vec<TrackKeys>,
        /// What it plays. Without this, it is at rest.
        animation: String,
    }
}

with_playback_keys! {
    /// An animation on one of a skeleton's higher tracks.
    TrackKeys as "SkeletonTrack" {
        /// What it plays.
        animation: String,
    } {
        /// Its number, if not its place in the list, counted from 1.
        track: Whole<u32>,
    }
}

impl TrackKeys {
    fn of(playback: Playback, usual_track: u32) -> Self {
        Self {
            animation: playback.animation.into(),
            track: Key::unless(playback.track, usual_track),
            time: Key::unless(playback.time.unwrap_or(0.0), 0.0),
            speed: Key::unless(playback.speed, 1.0),
            times: Key::maybe(playback.times),
            weight: Key::unless(playback.weight, 1.0),
            under: Key::maybe(playback.under),
        }
    }
}

/// The one that is meant when no armature is named.
fn usual_rig<'a>(rigs: &'a [Rig], animation: Option<&str>) -> &'a Rig {
    let has_it = |rig: &&Rig| animation.is_some_and(|name| rig.animation(name).is_some());
    rigs.iter().find(has_it).unwrap_or(&rigs[0])
}

impl Keys for SkeletonKeys {
    type Value = Skeleton;

    fn load(&self, loader: &mut Loader) -> Outcome<Skeleton> {
        let usual = Sampling::default();
        let sampling = Sampling {
            filter: self.filter.or(usual.filter),
            mipmaps: self.mipmaps.or(usual.mipmaps),
            ..usual
        };
        let rigs = loader.assets.rigs(loader.locate(&self.file), sampling).at("file")?;
        let rig = match &self.armature.0 {
            Some(name) => {
                let missing = || unknown("armature", name, rigs.iter().map(Rig::name));
                rigs.iter().find(|rig| rig.name() == name).ok_or_else(missing).at("armature")?
            }
            None => usual_rig(&rigs, self.animation.0.as_deref()),
        };
        loader.budget.charge(RIG_PART, rig.size())?;
        let material = self.material.load(loader).at("material")?;
        let mut skeleton = Skeleton::new(rig);
        skeleton.edit_settings(|settings| {
            settings.skin = self.skin.get();
            settings.slots =
                self.slots.entries().map(|(slot, shown)| (slot.into(), shown.clone())).collect();
            settings.bones =
                self.bones.entries().map(|(bone, at)| (bone.into(), (*at).into())).collect();
            settings.material = material;
        })?;
        match &self.animation.0 {
            Some(name) => _ = skeleton.play(self.playback(name, 0)).at("animation")?,
            None => only_if(
                false,
                presence!(self => time, speed, times, weight, under),
                "it needs an `animation`",
            )?,
        }
        for (index, keys) in self.tracks.items().iter().enumerate() {
            let track = keys.track.0.map_or(index as u32 + 1, |Whole(track)| track);
            loader.budget.charge(RIG_PART, rig.size() * (1 + index as u64))?;
            skeleton.play(keys.playback(&keys.animation, track)).at(index).at("tracks")?;
        }
        // As in DragonBones, whose clock poses nothing until it ticks. A prefab's copy may be made
        // while time stands still, so that begins at once.
        if loader.is_scene && self.time.is_absent() && self.tracks.is_absent() {
            skeleton.wait_at_rest();
        }
        Ok(skeleton)
    }

    fn save(skeleton: &Skeleton, saver: &mut Saver) -> Outcome<Self> {
        let rig = skeleton.rig();
        let refusal = "a scene file cannot hold a skeleton whose rig has no file";
        let path = &rig.origin().ok_or(refusal)?.path;
        let file = saver.refer_to_file(path).ok_or(refusal)?;
        let sampling = rig.texture().map(|texture| texture.sampling()).unwrap_or_default();
        let lowest = skeleton.playback(0);
        let rigs = saver.assets.rigs(path, sampling)?;
        let usual = usual_rig(&rigs, lowest.map(|playback| playback.animation));

        let TrackKeys { time, speed, times, weight, under, .. } =
            TrackKeys::of(lowest.unwrap_or(Playback::new("")), 0);
        let higher = skeleton.playbacks().filter(|playback| playback.track > 0).zip(1..);
        let has_begun = lowest.is_some() && !skeleton.is_waiting();
        let settings = skeleton.settings();
        Ok(Self {
            file,
            armature: Key::unless(rig.name(), usual.name()),
            filter: Key::unless(sampling.filter, Sampling::default().filter),
            mipmaps: Key::unless(sampling.mipmaps, Sampling::default().mipmaps),
            skin: Key(settings.skin.clone()),
            slots: Key::table(settings.slots.clone().into_iter().collect()),
            bones: Key::table(
                settings.bones.iter().map(|(bone, at)| (bone.clone(), (*at).into())).collect(),
            ),
            material: Key::save(settings.material.as_ref(), saver)?,
            tracks: Key::list(
                higher.map(|(playback, place)| TrackKeys::of(playback, place)).collect(),
            ),
            animation: Key::maybe(lowest.map(|playback| playback.animation)),
            time: if has_begun { Key::of(time.or(0.0)) } else { time },
            speed,
            times,
            weight,
            under,
        })
    }

    fn weight(&self) -> usize {
        self.tracks.items().len()
    }
}
