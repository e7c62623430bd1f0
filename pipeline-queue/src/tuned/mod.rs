//! Tuned queue. Each command stands alone, with its place in the world, its opacity and its sort
//! key. That makes it free to be drawn out of turn wherever nothing would show it.

mod joined;
mod keys;
mod propagation;
mod world;

use twinpipe_core::pipeline::{Changes, Frame, NodeSlot};
use twinpipe_core::{Error, Phase};
use twinpipe_shared::{Culling, Retained};

use joined::Joined;
use keys::Sorter;
use world::World;

/// What is done to commands, in the order that it is done in.
const WORK: [&str; 4] = ["placed", "assembled", "keyed", "joined"];

pub(crate) struct TunedRenderer {
    retained: Retained,
    world: World,
    sorter: Sorter,
    /// For each view of the frame.
    joined: Vec<Joined>,
}

impl Default for TunedRenderer {
    fn default() -> Self {
        Self {
            retained: Retained::new(Culling::Nodes),
            world: World::default(),
            sorter: Sorter::default(),
            joined: Vec::new(),
        }
    }
}

impl TunedRenderer {
    pub fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        frame.timed(Phase::Traverse, |frame| self.update(frame))?;
        frame.timed(Phase::Draw, |frame| self.draw(frame))
    }

    fn update(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let delta = self.retained.catch_up(frame);
        if delta.is_everything() {
            self.world = World::default();
            self.joined.clear();
        }
        self.retained.update_nodes(delta);
        let placed = self.world.update(self.retained.owners(), delta);
        let mut assembled = 0;
        self.retained.update_content(delta, |_| assembled += 1);
        self.sorter.lists_steps = frame.lists_steps;
        self.retained.update_lists(frame, delta, &mut self.sorter)?;
        let keyed = self.sorter.end_frame(frame);

        self.joined.resize_with(frame.views.len(), Joined::default);
        let has_changed = |slot: NodeSlot| {
            self.world.has_moved(slot) || delta.of(slot).contains(Changes::CONTENT)
        };
        let mut joined = 0;
        for (index, (list, view)) in self.joined.iter_mut().zip(frame.views).enumerate() {
            let source =
                joined::Source { tree: delta.tree, retained: &self.retained, world: &self.world };
            joined += list.update(source, index, view, has_changed);
        }
        let work = [placed, assembled, keyed, joined].map(|count| count as u64);
        frame.stats.nodes_visited += work.into_iter().max().unwrap_or(0);
        frame.stats.add_tallies("work", &WORK, &work);
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let lists = self.joined.iter_mut().filter_map(Joined::list);
        self.retained.upload(frame.canvas, self.world.transforms(), lists)?;
        let mut views = self.joined.iter().enumerate();
        views.try_for_each(|(view, joined)| self.retained.draw(frame, view, joined.replacement()))
    }
}
