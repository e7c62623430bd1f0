use crate::SpriteFrame;

/// Frames that a sprite shows in turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// Each frame, and how many seconds it lasts.
    pub frames: Vec<(SpriteFrame, f32)>,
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
        Self { frames: frames.into_iter().map(|frame| (frame, 1.0 / per_second)).collect() }
    }

    /// The seconds that it takes to play once.
    pub fn duration(&self) -> f32 {
        self.frames.iter().map(|(_, seconds)| seconds).sum()
    }
}
