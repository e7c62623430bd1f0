//! The overlay: what frames cost and why, drawn over any game.
//!
//! It has a scene and a renderer of its own, so it stays out of the figures that it shows, and it
//! has neither while it is closed.

mod brush;
mod history;
mod panel;

use super::clock::Timing;
use super::notice::Notice;
use super::{Context, InputButton, InputEvent, Key};
use crate::{Batching, Inspect, Renderer, Result, Target};
use history::History;
use panel::{Panel, Report};

/// Figures that change faster than this, in seconds, cannot be read.
const REFRESH: f32 = 0.25;

pub(super) struct Overlay {
    is_allowed: bool,
    open: Option<Box<Open>>,
}

struct Open {
    tints: bool,
    /// While stepping through the frame, how many of its draws show.
    shown_draws: Option<u32>,
    has_notice: bool,
    history: History,
    panel: Panel,
    /// Until the panel is written again.
    seconds_left: f32,
    renderer: Option<Renderer>,
}

impl Overlay {
    pub fn new(is_allowed: bool) -> Self {
        Self { is_allowed, open: None }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn pauses_the_game(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.shown_draws.is_some())
    }

    pub fn text(&self) -> &[String] {
        self.open.as_ref().map_or(&[], |open| open.panel.text())
    }

    /// Acts on an event if it is the overlay's, and returns whether it was. Releases never are:
    /// the game ignores that of a key whose press it did not see.
    pub fn takes(&mut self, event: &InputEvent, cx: &mut Context) -> bool {
        let (key, is_repeat) = match *event {
            InputEvent::Press(InputButton::Key(key)) => (key, false),
            InputEvent::Repeat(InputButton::Key(key)) => (key, true),
            _ => return false,
        };
        if self.is_allowed && key == Key::F3 && !is_repeat {
            self.open = self.open.is_none().then(Open::new);
            return true;
        }
        let Some(open) = &mut self.open else { return false };
        let is_taken = open.step(key, cx.stats.draw_calls) || !is_repeat && open.switch(key, cx);
        if is_taken {
            open.seconds_left = 0.0;
        }
        is_taken
    }

    /// What the game's renderer must find out: the game's own wishes, and the overlay's.
    pub fn inspect(&self, own: Inspect) -> Inspect {
        let Some(open) = &self.open else { return own };
        let tint_batches = own.tint_batches || open.tints;
        Inspect {
            breaks: true,
            tint_batches,
            draw_limit: open.shown_draws.or(own.draw_limit),
            ..own
        }
    }

    /// Draws over what `game` has just drawn. `timing` comes once with each new frame.
    pub fn draw(
        &mut self,
        game: &Renderer,
        cx: &Context,
        timing: Option<Timing>,
        notice: Option<Notice>,
        target: Target,
    ) -> Result {
        let Some(open) = &mut self.open else { return Ok(()) };
        let stats = game.stats();
        if let Some(timing) = timing.filter(|_| open.shown_draws.is_none()) {
            open.history.record(timing, stats);
            open.seconds_left -= timing.interval;
        }
        if let Some(shown) = &mut open.shown_draws {
            *shown = (*shown).min(stats.draw_calls).max(1);
        }
        // A comparison's frames can be slow, while the game's time goes on as if they were not.
        let had_notice = std::mem::replace(&mut open.has_notice, notice.is_some());
        let is_due = open.seconds_left <= 0.0 || had_notice || open.has_notice;
        if open.panel.fit(target.size(), cx.scale_factor) || is_due {
            let Open { tints, shown_draws, ref history, .. } = **open;
            let scene = &cx.scene;
            let mode = game.mode();
            open.panel.write(&Report {
                scene,
                mode,
                stats,
                history,
                tints,
                shown_draws,
                notice,
            })?;
            open.seconds_left = open.history.seconds().min(REFRESH);
        }
        open.panel.plot(&open.history)?;

        let device = game.device();
        open.renderer.take_if(|own| own.device().generation() != device.generation());
        let renderer =
            open.renderer.get_or_insert_with(|| Renderer::new(device, game.mode().pipeline));
        renderer.render(&mut open.panel.scene, target.kept()).map(drop)
    }
}

impl Open {
    fn new() -> Box<Self> {
        Box::new(Self {
            tints: false,
            shown_draws: None,
            has_notice: false,
            history: History::default(),
            panel: Panel::new(),
            seconds_left: 0.0,
            renderer: None,
        })
    }

    /// Returns whether the key moves among the draws.
    fn step(&mut self, key: Key, draws: u32) -> bool {
        let Some(shown) = &mut self.shown_draws else { return false };
        let by = match key {
            Key::Left => -1,
            Key::Right => 1,
            Key::Down => -10,
            Key::Up => 10,
            _ => return false,
        };
        *shown = shown.saturating_add_signed(by).min(draws).max(1);
        true
    }

    /// Returns whether the key switches anything.
    fn switch(&mut self, key: Key, cx: &mut Context) -> bool {
        let mode = cx.mode;
        match key {
            Key::F4 => self.tints = !self.tints,
            Key::F5 => cx.mode.pipeline = mode.pipeline.next(),
            Key::F6 if mode.batching == Batching::Tuned => cx.mode.batching = Batching::Classic,
            Key::F6 => cx.mode.batching = Batching::Tuned,
            Key::F7 => self.shown_draws = self.shown_draws.xor(Some(1)),
            _ => return false,
        }
        true
    }
}
