//! Stands in for the comparer in a build that cannot measure. It never runs.

use std::time::Duration;

use twinpipe_core::pipeline::PhaseClock;

use super::Context;
use super::notice::Notice;
use crate::{Renderer, Result, Scene, SceneError, Target};

pub(super) struct Comparer;

impl Comparer {
    pub const IS_BUILT: bool = false;

    pub fn from_env() -> Result<Self> {
        if std::env::var_os("TWINPIPE_COMPARE").is_none_or(|path| path.is_empty()) {
            return Ok(Self);
        }
        let why = "comparing needs the feature `report`".into();
        Err(SceneError::Invalid { what: "TWINPIPE_COMPARE", why }.into())
    }

    pub fn is_running(&self) -> bool {
        false
    }

    pub fn clock(&self) -> PhaseClock {
        PhaseClock::default()
    }

    pub fn toggle(&mut self) {}

    pub fn draw(
        &mut self,
        own: &mut Renderer,
        scene: &mut Scene,
        target: Target,
        _: Option<Duration>,
    ) -> Result {
        own.render(scene, target).map(drop)
    }

    pub fn end_if_done(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    pub fn end(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    pub fn notice(&self) -> Option<Notice> {
        None
    }
}
