//! Compares the pipelines on the game that is running: at a key, for `TWINPIPE_COMPARE`, or in a test.

mod delivery;
mod run;
mod settings;

use std::time::Duration;

use twinpipe_core::pipeline::PhaseClock;
use twinpipe_gfx::block_on;

use super::notice::Notice;
use super::{Context, GameLoop, Logic};
use crate::measure::{Length, Report, cpu_clock};
use crate::{Renderer, Result, Scene, Target, units};
use delivery::Delivery;
use run::Run;
use settings::Settings;

pub(super) struct Comparer {
    settings: Settings,
    run: Option<(Box<Run>, Asker)>,
    delivery: Option<Delivery>,
}

/// Who began a run.
#[derive(Clone, Copy, PartialEq)]
enum Asker {
    Environment,
    Key,
    Test,
}

impl Comparer {
    pub const IS_BUILT: bool = true;

    pub fn from_env() -> Result<Self> {
        let settings = Settings::from_env()?;
        let run = settings.begins_at_once.then(|| (Run::new(settings.length), Asker::Environment));
        Ok(Self { settings, run, delivery: None })
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// What the game's update is timed by.
    pub fn clock(&self) -> PhaseClock {
        if self.is_running() { cpu_clock() } else { PhaseClock::default() }
    }

    /// Begins a run, or has this one end with its next measured frame.
    pub fn toggle(&mut self) {
        match &mut self.run {
            None => self.run = Some((Run::new(self.settings.length), Asker::Key)),
            Some((_, Asker::Test)) => {}
            Some((run, _)) => run.cut_short(),
        }
    }

    /// Draws the game's scene with its own renderer and, during a run, every way. `update` is how
    /// long the frame's update took, if there was one.
    pub fn draw(
        &mut self,
        own: &mut Renderer,
        scene: &mut Scene,
        target: Target,
        update: Option<Duration>,
    ) -> Result {
        match &mut self.run {
            Some((run, _)) => run.draw(own, scene, target, update),
            None => own.render(scene, target).map(drop),
        }
    }

    /// Writes the report of a run that has measured enough.
    pub fn end_if_done(&mut self, cx: &mut Context) -> Result {
        let is_done = self.run.as_ref().is_some_and(|(run, _)| run.progress() >= 1.0);
        if is_done { self.end(cx) } else { Ok(()) }
    }

    /// Writes the report of what has been measured. After a key, failing to write it is no error of the game.
    pub fn end(&mut self, cx: &mut Context) -> Result {
        let Some((mut run, asker)) = self.run.take_if(|(_, asker)| *asker != Asker::Test) else {
            return Ok(());
        };
        run.inspect(&mut cx.scene)?;
        let delivery = self.delivery.insert(Delivery::new());
        let delivered = delivery.send(*run, cx.window.title.clone(), self.settings.path.clone());
        if asker == Asker::Key { Ok(()) } else { delivered }
    }

    pub fn notice(&self) -> Option<Notice> {
        let Some((run, _)) = &self.run else { return self.delivery.as_ref()?.notice() };
        let frames = units::counted(run.measured(), "frame", "frames");
        let detail = format!("{frames} drawn every way");
        Some(Notice { heading: "Comparing".into(), detail, progress: run.progress() })
    }
}

impl Drop for Comparer {
    /// A game with no window may simply stop being stepped.
    fn drop(&mut self) {
        let is_wanted =
            |(_, asker): &(_, Asker)| *asker != Asker::Test && !std::thread::panicking();
        if let Some((run, _)) = self.run.take().filter(is_wanted) {
            _ = Delivery::new().send(*run, "game".into(), self.settings.path.clone());
        }
    }
}

impl<L: Logic> GameLoop<L> {
    /// Compares the pipelines on the steps that `play` takes, but for the first
    /// [three](crate::measure::WARM_UP_FRAMES). The game updates once a step, and every way draws the same changes.
    ///
    /// ```no_run
    /// # use twinpipe::prelude::*;
    /// # fn main() -> Result {
    /// let mut game = Game::new(Scene::new([640, 360])).start(|_: &mut Context| Ok(()))?;
    /// let report = game.compare(|game| game.press(Key::Right).step_for(2.0))?;
    /// print!("{report}");
    /// # Ok(())
    /// # }
    /// ```
    pub fn compare(&mut self, play: impl FnOnce(&mut Self) -> Result) -> Result<Report> {
        self.screen.comparer.end(&mut self.cx)?;
        let endless = (Run::new(Length::exactly(u32::MAX)), Asker::Test);
        let outer = self.screen.comparer.run.replace(endless);
        let played = play(self);
        let ended = std::mem::replace(&mut self.screen.comparer.run, outer);
        let (mut run, _) = ended.expect("only this ends a test's run");
        played?;
        run.inspect(&mut self.cx.scene)?;
        block_on("the overlay's F8", run.report(&self.cx.window.title))
    }
}
