//! The part of a frame that is the same with a window and without.

use glam::UVec2;

use super::clock::{Clock, Timing};
use super::screen::Screen;
use super::ui::UiDriver;
use super::{Context, InputEvent, Logic};
use crate::{ImageFile, Result, write_atomically};

/// A game that has been [started](crate::Game::start). Run it in a window, or send it input and
/// [step](Self::step) it with none.
pub struct GameLoop<L> {
    /// The game's own state.
    pub logic: L,
    /// The scene, and all else that its updates see.
    pub cx: Context,
    pub(super) clock: Clock,
    pub(super) screen: Screen,
    pub(super) ui_driver: UiDriver,
    /// Of the window, real or imagined, in physical pixels.
    pub(super) size: [u32; 2],
    pub(super) draws_each_step: bool,
    pub(super) smooths_steps: bool,
}

impl<L: Logic> GameLoop<L> {
    /// Gives the game an event, which its next update sees unless it is a key of the overlay.
    pub fn send(&mut self, event: InputEvent) -> &mut Self {
        self.send_with_letter(event, None)
    }

    /// `letter` is what a key is on the player's layout, by which shortcuts go.
    pub(super) fn send_with_letter(
        &mut self,
        event: InputEvent,
        letter: Option<char>,
    ) -> &mut Self {
        // A browser lets sound begin only in such an event.
        #[cfg(feature = "audio-offline")]
        if matches!(event, InputEvent::Press(_) | InputEvent::Release(_) | InputEvent::Touch { .. })
        {
            self.cx.audio.unlock();
        }
        if !self.screen.takes(&event, &mut self.cx) {
            self.ui_driver.send(&mut self.cx, event, letter);
        }
        self
    }

    /// Whether the game has [quit](Context::quit).
    pub fn has_quit(&self) -> bool {
        self.cx.has_quit
    }

    /// Does all of a frame that comes before drawing it.
    pub(super) fn simulate(&mut self, seconds: f32) -> Result {
        let _span = tracing::debug_span!("twinpipe", phase = "update").entered();
        let is_paused = self.screen.overlay.pauses_the_game();
        self.suspend_sound(is_paused);
        let clock = self.screen.comparer.clock();
        let (played, update) = clock.time(|| if is_paused { Ok(()) } else { self.play(seconds) });
        played?;
        self.screen.begin_frame(Timing { interval: seconds.max(0.0), update });
        Ok(())
    }

    /// For while the game gets no updates.
    pub(super) fn suspend_sound(&mut self, _is_suspended: bool) {
        #[cfg(feature = "audio-offline")]
        self.cx.audio.set_suspended(_is_suspended);
    }

    fn play(&mut self, seconds: f32) -> Result {
        // A page has no files to follow, and this would link the loader of every format.
        #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
        if self.cx.assets.reload(&mut self.cx.scene) {
            self.cx.reloaded = true;
        }
        if self.cx.frame == 0 || self.cx.reloaded {
            self.cx.scene.scale_factor = self.cx.scale_factor;
            self.cx.scene.prepare(self.size)?;
        }
        let tick = self.clock.tick(seconds);
        self.cx.frame_time = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.cx.step_fraction = tick.step_fraction;
        self.cx.scene.show_fixed_step(1.0);
        for later_updates in (0..tick.updates).rev() {
            if self.smooths_steps && later_updates == 0 {
                self.cx.scene.begin_fixed_step();
            }
            self.update(tick.update_delta)?;
            if self.cx.has_quit {
                break;
            }
        }
        self.before_draw(tick.frame_delta)?;
        self.cx.frame += 1;
        Ok(())
    }

    fn update(&mut self, delta: f32) -> Result {
        self.fit_scene()?;
        let cx = &mut self.cx;
        cx.set_delta(delta);
        cx.time = self.clock.spend(cx.delta);
        let updated = self.ui_driver.update(cx).and_then(|()| self.logic.update(cx));
        cx.input.forget_changes();
        cx.reloaded = false;
        updated.and(self.ui_driver.finish(cx))?;
        #[cfg(feature = "physics")]
        cx.scene
            .advance_with(cx.scene_delta(), |scene, seconds| cx.physics.step(scene, seconds))?;
        #[cfg(not(feature = "physics"))]
        cx.scene.advance(cx.scene_delta());
        #[cfg(feature = "audio-offline")]
        cx.audio.update(&cx.scene, delta);
        cx.advance_scene_change();
        cx.scene.take_action_error().map_or(Ok(()), |error| Err(error.into()))
    }

    fn before_draw(&mut self, delta: f32) -> Result {
        self.fit_scene()?;
        self.cx.set_delta(delta);
        self.cx.scene.show_fixed_step(self.cx.step_fraction);
        // A frame may have no fixed step, and its presses must wait for the next that does.
        let waiting = self.cx.input.hide_changes();
        let result = self.logic.before_draw(&mut self.cx);
        self.cx.input.restore_changes(waiting);
        result.and(self.ui_driver.finish(&mut self.cx))
    }

    /// Tells the scene of a new window size, or a new scene of the window's, before the game asks
    /// it where things are.
    pub(super) fn fit_scene(&mut self) -> Result {
        let scene = &mut self.cx.scene;
        scene.scale_factor = self.cx.scale_factor;
        if scene.screen_size() != UVec2::from(self.size).as_vec2() {
            scene.prepare(self.size)?;
        }
        Ok(scene.lay_out()?)
    }

    /// Lets the game save, and writes the report of a comparison that is under way.
    pub(super) fn exit(&mut self) -> Result {
        let saved = self.logic.before_exit(&mut self.cx);
        saved.and(self.screen.comparer.end(&mut self.cx))
    }

    pub(super) fn save_screenshots(&mut self) -> Result {
        for path in std::mem::take(&mut self.cx.screenshots) {
            write_atomically(&path, &self.capture()?.encode_png()?)?;
        }
        Ok(())
    }
}

impl<L> std::fmt::Debug for GameLoop<L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("GameLoop").field(&self.cx).finish()
    }
}
