use twinpipe::Result;

use super::outputs::Outputs;
use super::{ModeOptions, one_of};
use crate::demos::{DEMOS, Entry, quit_on_escape, switch_mode};

#[derive(clap::Args)]
pub struct Demo {
    /// Which demo.
    #[arg(value_parser = one_of(DEMOS, |entry| entry.name), long_help = list_demos())]
    name: Entry,
    #[command(flatten)]
    mode: ModeOptions,
    /// Stops after this many frames. Headless, each is a sixtieth of a second, and the default is 60.
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    #[command(flatten)]
    outputs: Outputs,
}

fn list_demos() -> String {
    let lines = DEMOS.iter().map(|demo| format!("\n  {:<10} {}", demo.name, demo.about));
    format!("Which demo.{}", lines.collect::<String>())
}

impl Demo {
    pub fn run(self) -> Result {
        let mode = self.mode.mode()?;
        let (game, mut update) = (self.name.build)()?;
        let game = game.mode(mode).title(format!("twinpipe: {}", self.name.name));
        if !self.outputs.are_wanted() {
            return game.run(|cx| {
                switch_mode(cx);
                if self.frames.is_some_and(|frames| cx.frame >= frames) {
                    cx.quit();
                }
                update(cx).map(|()| quit_on_escape(cx))
            });
        }
        let mut game = game.start(update)?;
        game.set_drawing(true).cx.inspect.breaks = true;
        (0..self.frames.unwrap_or(60)).try_for_each(|_| game.step())?;
        let stats = game.cx.stats.clone();
        self.outputs.save(&game.capture()?, (&game.cx.scene, mode, &stats))
    }
}
