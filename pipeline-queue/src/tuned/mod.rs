//! RenderQueue as fast as it goes. The sorted commands last from frame to frame, and only those of
//! changed nodes are processed again.

mod draws;
mod emit;
mod membership;
mod refresh;
mod revisit;
mod sweep;

use twinpipe_core::pipeline::{
    Bookmark, Changes, Drawn, Frame, Group, QuadSpan, QuadStore, Spare, Tree,
};
use twinpipe_core::{Error, Phase, Rebuild, RebuildReason};

use crate::command::RenderCommand;
use crate::queue::CommandCounts;
use crate::visit::Visit;
use draws::Draw;

#[derive(Default)]
pub(crate) struct TunedRenderer {
    bookmark: Bookmark,
    visit: Visit,
    store: QuadStore,
    /// What processing the commands came to, for each camera to replay.
    draws: Vec<Draw>,
    /// By slot.
    members: Vec<Member>,
    /// By branch: the changes that the nodes under it inherit in this frame.
    inherited: Vec<Changes>,
    /// In the order of their branches.
    reserves: Vec<Reserve>,
    /// Hidden nodes that the visit passed over, each after its parent's branch.
    dormant: Vec<(u32, u32)>,
    /// How many nodes the last visit was for.
    visited_with: usize,
    counts: CommandCounts,
    /// Scratch space.
    slots: Vec<u32>,
    changed: Vec<u32>,
    revisited: Vec<u32>,
    indices: Vec<u32>,
    tops: Vec<(u32, u32)>,
    spans: Vec<(u32, QuadSpan)>,
    sorted: Vec<RenderCommand>,
}

/// What the last visit made of a node.
#[derive(Clone, Copy, Default)]
struct Member {
    standing: Standing,
    drawn: Drawn,
    /// Whether it has been gaining children.
    grows: bool,
    /// Where its command is, if it has quads.
    group: Option<Group>,
    index: u32,
    /// The branch that it is measured from, and that of its children or else 0.
    parent: u32,
    branch: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Standing {
    /// An empty slot, or a node that the visit passed over.
    #[default]
    Absent,
    Present,
    /// Present, with a mask.
    Masking,
}

/// Vacant commands and blank quads after the last of a branch's, for the children that it may gain.
#[derive(Clone, Default)]
struct Reserve {
    branch: u32,
    spare: Spare,
    commands: std::ops::Range<u32>,
}

fn because(reason: RebuildReason, tree: &Tree, slot: u32) -> Rebuild {
    Rebuild {
        reason,
        node: Some(slot).filter(|slot| tree.is_live(*slot)).map(|slot| tree.id(slot)),
    }
}

impl TunedRenderer {
    pub fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        frame.timed(Phase::Traverse, |frame| {
            frame.stats.rebuild = self.keep_commands(frame).err();
            match frame.stats.rebuild {
                Some(_) => self.emit_commands(frame),
                None => Ok(()),
            }
        })?;
        self.visit.queues.list(frame, || "commands, kept for every camera".into());
        frame.timed(Phase::Draw, |frame| self.replay(frame))?;
        self.counts.report(frame.stats);
        Ok(())
    }

    /// Brings the last visit's commands up to date, or says why the tree must be visited again.
    fn keep_commands(&mut self, frame: &mut Frame) -> Result<(), Rebuild> {
        let journal = frame.tree.journal();
        let (is_in_step, outdated) =
            (journal.catch_up(&mut self.bookmark), self.store.begin_frame());
        if !is_in_step {
            self.members.clear();
        }
        frame.tree.fit_column(&mut self.members, Member::default());
        let reason = match (is_in_step, outdated) {
            (false, _) => RebuildReason::MissedChanges,
            (true, Some(reason)) => reason,
            (true, None) if journal.is_empty() => return Ok(()),
            (true, None) => {
                return self.update_members(frame.tree).and_then(|()| self.refresh(frame));
            }
        };
        Err(Rebuild { reason, node: None })
    }
}
