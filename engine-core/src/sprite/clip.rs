use std::sync::Arc;

use glam::Vec2;
use twinpipe_gfx::Rect;

use crate::{FrameLayout, SpriteFrame};

/// Frames that a sprite shows in turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// Each frame, and how many seconds it lasts.
    pub frames: Vec<(SpriteFrame, f32)>,
    /// The [events](crate::NamedEvent) that it fires, each with the index of the frame that does so
    /// as it begins.
    pub events: Vec<(usize, Arc<str>)>,
}

/// One of a [`Clip`]'s frames will do wherever a frame is taken by `AsRef`.
impl AsRef<SpriteFrame> for (SpriteFrame, f32) {
    fn as_ref(&self) -> &SpriteFrame {
        &self.0
    }
}

impl Clip {
    /// Frames of equal length, this many a second.
    pub fn new(frames: impl IntoIterator<Item = SpriteFrame>, per_second: f32) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, 1.0 / per_second)))
    }

    /// Frames that each say how many seconds they last.
    pub fn timed(frames: impl IntoIterator<Item = (SpriteFrame, f32)>) -> Self {
        Self { frames: frames.into_iter().collect(), events: Vec::new() }
    }

    /// Adds an event, which fires each time that the frame at this index begins.
    #[must_use]
    pub fn event(mut self, frame: usize, name: impl Into<Arc<str>>) -> Self {
        self.events.push((frame, name.into()));
        self
    }

    #[inline]
    pub(crate) fn events_on(&self, frame: u32) -> impl Iterator<Item = &Arc<str>> {
        self.events.iter().filter(move |(on, _)| *on == frame as usize).map(|(_, name)| name)
    }

    /// Whether its frames differ only in where they lie on one texture, as a grid's do. Going from
    /// one to another then changes nothing but texture coordinates.
    pub(crate) fn is_uniform(&self) -> bool {
        let shape = |frame: &SpriteFrame| {
            let layout = frame.layout();
            FrameLayout { rect: Rect { min: Vec2::ZERO, max: layout.rect.size() }, ..layout }
        };
        let Some((first, _)) = self.frames.first() else { return false };
        let is_like_first = |(frame, _): &(SpriteFrame, f32)| {
            let is_rectangle = !frame.is_whole() && frame.polygon().is_none();
            is_rectangle && frame.texture() == first.texture() && shape(frame) == shape(first)
        };
        self.frames.iter().all(is_like_first)
    }

    /// The seconds that it takes to play once.
    pub fn duration(&self) -> f32 {
        self.frames.iter().map(|(_, seconds)| seconds).sum()
    }
}
