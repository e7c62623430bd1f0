use twinpipe_core::{Clip, SpriteFrame};

use super::atlas::AtlasKey;
use super::*;
use crate::HasOrigin;

object! {
    /// Frames that a sprite shows in turn: an `atlas` and perhaps a `tag`, or `frames`.
    #[derive(Default)]
    ClipKeys as "Clip" {
        optional {
            /// An atlas, an Aseprite file or a GIF.
            atlas: AtlasKey,
            /// The name of one of its clips. Without this, all its frames play.
            tag: String,
            /// The frames, one by one.
            frames: Vec<ClipFrameKeys>,
            /// What it fires as its frames begin.
            events: Vec<ClipEventKeys>,
        }
    }
}

object! {
    /// An event on a frame.
    ClipEventKeys as "ClipEvent" {
        required {
            /// Counted from 0.
            frame: Whole<u32>,
            /// What the game knows it by.
            name: String,
        }
        optional {}
    }
}

with_picture_keys! {
    /// One frame of a clip.
    ClipFrameKeys as "ClipFrame" {
        /// How long it is shown.
        seconds: f32,
    }
}

const FRAME_SECONDS: f32 = 0.1;

impl Keys for ClipKeys {
    type Value = Clip;

    fn load(&self, loader: &mut Loader) -> Outcome<Clip> {
        let clip = match (&self.atlas.0, &self.tag.0, &self.frames.0) {
            (Some(atlas), Some(tag), None) => atlas.load(loader).at("atlas")?.clip(tag).at("tag"),
            (Some(atlas), None, None) => Ok(atlas.load(loader).at("atlas")?.whole_clip()),
            (None, None, Some(frames)) if !frames.is_empty() => {
                Ok(Clip::timed(frames.load(loader).at("frames")?))
            }
            _ => Err("a clip needs either an `atlas` or some `frames`".into()),
        };
        let events = self.events.items().iter();
        Ok(events.fold(clip?, |clip, event| clip.event(event.frame.into(), &*event.name)))
    }

    fn save(clip: &Clip, saver: &mut Saver) -> Outcome<Self> {
        let events = clip
            .events
            .iter()
            .map(|(frame, name)| ClipEventKeys { frame: (*frame).into(), name: name.to_string() });
        let rest = Self { events: Key::list(events.collect()), ..Self::default() };
        match tag_of(clip, saver) {
            Some((atlas, tag)) => Ok(Self { atlas: Key::of(atlas), tag: Key(tag), ..rest }),
            None => Ok(Self { frames: Key::save(Some(&clip.frames), saver)?, ..rest }),
        }
    }

    fn weight(&self) -> usize {
        self.frames.items().len() + self.events.items().len()
    }
}

/// The atlas and tag that give just this clip.
fn tag_of(clip: &Clip, saver: &mut Saver) -> Option<(AtlasKey, Option<String>)> {
    let (atlas, sheet, _) = AtlasKey::holding(&clip.frames.first()?.0, saver)?;
    let is_alike = |((ours, seconds), (theirs, their_seconds)): (&Timed, &Timed)| {
        (ours.origin(), ours.texture().sampling(), seconds)
            == (theirs.origin(), theirs.texture().sampling(), their_seconds)
            && !ours.texture().is_edited()
    };
    let is_same = |other: &Clip| {
        clip.frames.len() == other.frames.len()
            && clip.frames.iter().zip(&other.frames).all(is_alike)
    };
    let tag = sheet.clips().find(|(_, other)| is_same(other)).map(|(tag, _)| tag.into());
    let is_whole = || clip.frames.len() == sheet.frames().len() && is_same(&sheet.whole_clip());
    (tag.is_some() || is_whole()).then_some((atlas, tag))
}

type Timed = (SpriteFrame, f32);

impl Keys for ClipFrameKeys {
    type Value = Timed;

    fn load(&self, loader: &mut Loader) -> Outcome<Timed> {
        let seconds = self.seconds.or(FRAME_SECONDS);
        require(seconds >= 0.0, "seconds", "it cannot be negative")?;
        Ok((self.load_picture(loader)?, seconds))
    }

    fn save((picture, seconds): &Timed, saver: &mut Saver) -> Outcome<Self> {
        let seconds = Key::unless(*seconds, FRAME_SECONDS);
        Ok(Self { seconds, ..Self::of_picture(picture, saver)? })
    }
}
