//! The game loop: one game, run in a window or stepped by a test.

mod clock;
#[cfg_attr(not(feature = "measure"), path = "no_comparing.rs")]
mod comparing;
mod compositor;
mod context;
mod game_loop;
mod headless;
mod input;
mod notice;
#[cfg_attr(not(feature = "text"), path = "no_overlay.rs")]
mod overlay;
mod screen;
mod transition;
#[cfg_attr(not(feature = "ui"), path = "no_ui.rs")]
mod ui;
#[cfg(feature = "window")]
mod window;

pub use clock::{MAX_DELTA, MAX_STEPS_PER_FRAME, MIN_FIXED_STEP};
pub use context::{Context, WindowSettings};
pub use game_loop::GameLoop;
pub use input::{
    Gamepad, GamepadAxis, GamepadButton, Input, InputButton, InputEvent, Key, MouseButton, Preedit,
    Touch, TouchPhase,
};
pub use transition::Transition;

use glam::Vec2;

use crate::{Assets, Inspect, Mode, Result, Scene, ToSize};
use clock::Clock;
use comparing::Comparer;
use overlay::Overlay;
use screen::Screen;

/// A game's state and rules. Any closure from `&mut Context` to [`Result`] is one.
pub trait Logic {
    /// Moves the game on by [`Context::delta`]. It runs once a frame, or once for each
    /// [fixed step](Game::fixed_step), and [`Scene::advance`] follows it.
    fn update(&mut self, cx: &mut Context) -> Result;

    /// Runs once a frame, after all its updates: the place for what only shows. It finds nodes
    /// where [smoothing](Game::smooth_steps) draws them. Presses belong to `update`, and none shows here.
    fn before_draw(&mut self, cx: &mut Context) -> Result {
        let _ = cx;
        Ok(())
    }

    /// The last chance to save. It runs when the game quits, its window or tab is closed, or macOS
    /// quits it, and not after an error. A browser may close a hidden tab with no word, so there it
    /// also runs each time that the game goes out of sight, and an error of that is only logged.
    fn before_exit(&mut self, cx: &mut Context) -> Result {
        let _ = cx;
        Ok(())
    }
}

impl<F: FnMut(&mut Context) -> Result> Logic for F {
    fn update(&mut self, cx: &mut Context) -> Result {
        self(cx)
    }
}

/// A scene, and the settings to play it with.
///
#[cfg_attr(feature = "window", doc = "```no_run")]
#[cfg_attr(not(feature = "window"), doc = "```ignore")]
/// use twinpipe::prelude::*;
///
/// fn main() -> Result {
///     let mut scene = Scene::new([640.0, 360.0]);
///     let texture = Assets::new().texture("ship.png")?;
///     let ship = scene.spawn(Node::sprite(&texture).position([320.0, 180.0]));
///     Game::new(scene).title("Ship").run(move |cx| {
///         cx.scene.node_mut(ship)?.rotate(90.0 * cx.delta);
///         Ok(())
///     })
/// }
/// ```
#[must_use = "a game does nothing until it is run or started"]
pub struct Game {
    scene: Scene,
    assets: Option<Assets>,
    window: WindowSettings,
    window_size: Option<Vec2>,
    mode: Option<Mode>,
    inspect: Inspect,
    fixed_step: Option<f32>,
    smooths_steps: bool,
    has_overlay: bool,
}

impl Game {
    /// With a resizable window of the scene's design size, vsync, and one update a frame.
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            assets: None,
            window: WindowSettings::default(),
            window_size: None,
            mode: None,
            inspect: Inspect::default(),
            fixed_step: None,
            smooths_steps: true,
            has_overlay: true,
        }
    }

    /// Hands over the assets that the scene was made from, for [`Context::assets`] and hot reload.
    pub fn assets(self, assets: Assets) -> Self {
        Self { assets: Some(assets), ..self }
    }

    /// Sets the window's title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.window.title = title.into();
        self
    }

    /// Opens the window at this size in logical pixels, in place of the design size.
    pub fn window_size<N>(self, size: impl ToSize<N>) -> Self {
        Self { window_size: Some(size.to_size()), ..self }
    }

    /// Sets whether the player can resize the window.
    pub fn resizable(mut self, resizable: bool) -> Self {
        self.window.resizable = resizable;
        self
    }

    /// Sets whether the window covers its monitor.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.window.fullscreen = fullscreen;
        self
    }

    /// Sets whether frames wait for the display.
    pub fn vsync(mut self, vsync: bool) -> Self {
        self.window.vsync = vsync;
        self
    }

    /// Sets whether the system's pointer shows over the window.
    pub fn cursor_visible(mut self, cursor_visible: bool) -> Self {
        self.window.cursor_visible = cursor_visible;
        self
    }

    /// Sets whether an input method, as for Chinese, may take keys to compose text.
    pub fn input_method(mut self, input_method: bool) -> Self {
        self.window.input_method = input_method;
        self
    }

    /// Sets what to find out about each frame.
    pub fn inspect(self, inspect: Inspect) -> Self {
        Self { inspect, ..self }
    }

    /// Starts with a [`Mode`] or a [`Pipeline`](crate::Pipeline), in place of [`Mode::from_env`].
    pub fn mode(self, mode: impl Into<Mode>) -> Self {
        Self { mode: Some(mode.into()), ..self }
    }

    /// Updates in steps of exactly this many seconds, as many in a frame as are due.
    pub fn fixed_step(self, seconds: f32) -> Self {
        Self { fixed_step: Some(seconds), ..self }
    }

    /// Sets whether each frame shows nodes and cameras between their last two fixed steps, as it does
    /// at first. Without that, a frame shows the last step.
    pub fn smooth_steps(self, smooths_steps: bool) -> Self {
        Self { smooths_steps, ..self }
    }

    /// Sets whether F3 opens the overlay, as it does at first. That needs the `text` feature.
    pub fn overlay(self, has_overlay: bool) -> Self {
        Self { has_overlay, ..self }
    }

    /// Joins the game to its logic, ready to run in a window or to be stepped without one.
    pub fn start<L: Logic>(self, logic: L) -> Result<GameLoop<L>> {
        let clock = Clock::new(self.fixed_step)?;
        let mode = self.mode.map_or_else(Mode::from_env, Ok)?;
        let size = self.window_size.unwrap_or(self.scene.size);
        if !(size.is_finite() && size.min_element() > 0.0) {
            let what = if self.window_size.is_some() { "window size" } else { "scene size" };
            let why = format!("{size} must be above 0 both ways");
            return Err(crate::SceneError::Invalid { what, why }.into());
        }
        let mut cx = Context::new(self.scene, self.assets.unwrap_or_default(), self.window, mode);
        cx.inspect = self.inspect;
        let size = size.round().max(Vec2::ONE).as_uvec2().to_array();
        let screen = Screen::new(Overlay::new(self.has_overlay), Comparer::from_env()?);
        Ok(GameLoop {
            logic,
            cx,
            clock,
            screen,
            ui_driver: Default::default(),
            size,
            draws_each_step: false,
            smooths_steps: self.smooths_steps && self.fixed_step.is_some(),
        })
    }

    /// Plays in a window, with a closure as the [update](Logic::update), until the window is
    /// closed, the game quits or the closure fails. In a browser it never returns.
    #[cfg(feature = "window")]
    pub fn run(self, update: impl FnMut(&mut Context) -> Result) -> Result {
        self.start(update)?.run()
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Game({:?}, {:?})", self.window.title, self.scene)
    }
}
