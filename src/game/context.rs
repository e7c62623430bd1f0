//! What a game sees and steers in each update.

use std::path::PathBuf;

use glam::Vec2;

use super::Input;
use super::transition::SceneChange;
use crate::{Assets, Device, FrameStats, Inspect, Mode, NodeId, Rect, Scene};

/// All that an update works with. The fields borrow apart, so one can be edited while another is
/// read.
#[non_exhaustive]
pub struct Context {
    /// What is drawn. To change levels, assign another or [`change_scene`](Self::change_scene).
    pub scene: Scene,
    /// Loads files, and with the `hot-reload` feature follows their changes.
    pub assets: Assets,
    /// What the player is doing.
    pub input: Input,
    /// What that does to nodes: the pointer, the focus and this update's events.
    #[cfg(feature = "ui")]
    pub ui: crate::Ui,
    /// Moves the scene's bodies and characters after each update.
    #[cfg(feature = "physics")]
    pub physics: crate::Physics,
    /// Plays sounds and music.
    #[cfg(feature = "audio-offline")]
    pub audio: crate::Audio,
    /// The seconds of the scene's time that this update stands for: `real_delta` times its speed, and
    /// 0 while it is paused.
    pub delta: f32,
    /// The real seconds that it stands for: the fixed step, or else the time since the last
    /// frame, up to [`MAX_DELTA`](crate::limits::MAX_DELTA). In
    /// [`before_draw`](crate::Logic::before_draw) it is always the latter.
    pub real_delta: f32,
    /// The sum of every `delta` so far, this one included.
    pub time: f32,
    /// The seconds that the last frame really took, with no cap and whatever the fixed step.
    pub frame_time: f32,
    /// How many frames came before this one.
    pub frame: u64,
    /// How far the frame is from the last fixed step to the next, from 0 to 1. It is 1 without a
    /// fixed step.
    pub step_fraction: f32,
    /// Whether hot reload has replaced the scene's nodes since the last update, so that their
    /// handles must be found again.
    pub reloaded: bool,
    /// What the last frame that was drawn cost.
    pub stats: FrameStats,
    /// The pipeline and batching. Assign another to switch.
    pub mode: Mode,
    /// What to find out about each frame.
    pub inspect: Inspect,
    /// Changes to these apply when the frame is drawn.
    pub window: WindowSettings,
    /// How many physical pixels a logical one takes on the window's monitor.
    pub scale_factor: f32,
    pub(super) device: Option<Device>,
    pub(super) screenshots: Vec<PathBuf>,
    pub(super) scene_change: Option<Box<SceneChange>>,
    pub(super) has_quit: bool,
}

/// The settings of a game's window that can change while it runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowSettings {
    /// The text of its title bar.
    pub title: String,
    /// Whether it covers its monitor.
    pub fullscreen: bool,
    /// Whether the player can resize it.
    pub resizable: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// Whether the system's pointer shows over it.
    pub cursor_visible: bool,
    /// Whether an input method, as for Chinese, may take keys to compose [text](Input::text).
    pub input_method: bool,
    /// Where that text goes, in physical pixels from the top left. The input method shows its
    /// candidates beside this.
    pub input_area: Option<Rect>,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            title: "twinpipe".into(),
            fullscreen: false,
            resizable: true,
            vsync: true,
            cursor_visible: true,
            input_method: false,
            input_area: None,
        }
    }
}

impl Context {
    pub(super) fn new(scene: Scene, assets: Assets, window: WindowSettings, mode: Mode) -> Self {
        Self {
            scene,
            assets,
            input: Input::default(),
            #[cfg(feature = "ui")]
            ui: crate::Ui::default(),
            #[cfg(feature = "physics")]
            physics: crate::Physics::default(),
            #[cfg(feature = "audio-offline")]
            audio: crate::Audio::default(),
            delta: 0.0,
            real_delta: 0.0,
            time: 0.0,
            frame_time: 0.0,
            frame: 0,
            step_fraction: 1.0,
            reloaded: false,
            stats: FrameStats::default(),
            mode,
            inspect: Inspect::default(),
            window,
            scale_factor: 1.0,
            device: None,
            screenshots: Vec::new(),
            scene_change: None,
            has_quit: false,
        }
    }

    /// As [`delta`](Self::delta), for a node that has a speed or a pause of its own or from an ancestor.
    pub fn delta_of(&self, id: NodeId) -> f32 {
        self.scene.scaled_time_of(id, self.scene_delta())
    }

    /// The real seconds that the scene is given.
    pub(super) fn scene_delta(&self) -> f32 {
        if self.is_scene_hidden() { 0.0 } else { self.real_delta }
    }

    pub(super) fn set_delta(&mut self, real_seconds: f32) {
        self.real_delta = real_seconds;
        self.delta = self.scene.scaled_time(self.scene_delta());
    }

    /// The point of the world under the pointer, through the [camera there](Scene::camera_at).
    pub fn pointer_world(&self) -> Option<Vec2> {
        let pointer = self.input.pointer()?;
        self.scene.screen_to_world(self.scene.camera_at(pointer)?, pointer)
    }

    /// The topmost node under the pointer.
    pub fn pointed_node(&self) -> Option<NodeId> {
        self.scene.pick(self.input.pointer()?)
    }

    /// Whether the topmost node under the pointer is this one or a descendant, such as a button's
    /// label.
    pub fn is_pointing_at(&self, id: NodeId) -> bool {
        let parent = |node: &NodeId| self.scene.node(*node).ok()?.parent();
        std::iter::successors(self.pointed_node(), parent).any(|node| node == id)
    }

    /// Saves this frame as a PNG file, once it is drawn. A file that cannot be written is an error
    /// of the loop. A browser downloads it.
    pub fn screenshot(&mut self, path: impl Into<PathBuf>) {
        self.screenshots.push(path.into());
    }

    /// Makes this update the last.
    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    /// The device that the game is drawn on, or `None` while a headless one has drawn nothing. It
    /// changes when a lost one is replaced.
    pub fn device(&self) -> Option<&Device> {
        self.device.as_ref()
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Context(frame {}, {}, {:?})", self.frame, self.mode, self.scene)
    }
}
