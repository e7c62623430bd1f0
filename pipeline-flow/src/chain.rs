//! The flags of a node, and the table that turns them into a chain of stages.

use std::sync::OnceLock;

use twinpipe_core::FrameStats;
use twinpipe_core::pipeline::Changes;

bitflags::bitflags! {
    /// The low ten bits each stand for a [`Stage`]. The rest are the pipeline's own notes, which
    /// choose no chain.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        const DO_NOTHING = 1;
        const BREAK_FLOW = 1 << 1;
        const LOCAL_TRANSFORM = 1 << 2;
        const WORLD_TRANSFORM = 1 << 3;
        const UPDATE_RENDER_DATA = 1 << 4;
        const OPACITY = 1 << 5;
        const COLOR = 1 << 6;
        const RENDER = 1 << 7;
        const CHILDREN = 1 << 8;
        const POST_RENDER = 1 << 9;

        /// It has a 3D transform.
        const SPATIAL = 1 << 10;

        /// The flags that are cleared once their stage has run.
        const DIRTY = Self::LOCAL_TRANSFORM.bits() | Self::WORLD_TRANSFORM.bits()
            | Self::UPDATE_RENDER_DATA.bits() | Self::OPACITY.bits() | Self::COLOR.bits();
    }
}

impl Flags {
    /// The flags that some changes to a node set on it.
    #[inline]
    pub fn marking(changes: Changes) -> Self {
        const MOVED: Changes = Changes::POSITION.union(Changes::BASIS);
        const REDRAWN: Changes =
            Changes::CONTENT.union(Changes::EXTRAS).union(Changes::ANIMATED_QUADS);
        const MARKS: [(Changes, Flags); 5] = [
            (MOVED, Flags::LOCAL_TRANSFORM.union(Flags::WORLD_TRANSFORM)),
            (Changes::COLOR, Flags::COLOR),
            (Changes::OPACITY, Flags::OPACITY.union(Flags::COLOR)),
            (REDRAWN, Flags::UPDATE_RENDER_DATA),
            (Changes::ADDED.union(Changes::ROLE).union(Changes::PARENT), Flags::DIRTY),
        ];
        let marks = MARKS.into_iter().filter(|(cause, _)| changes.intersects(*cause));
        marks.map(|(_, flags)| flags).collect()
    }
}

/// One piece of the work on a node. Stages run in this order, which is that of their flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    DoNothing,
    BreakFlow,
    LocalTransform,
    WorldTransform,
    UpdateRenderData,
    Opacity,
    Color,
    Render,
    Children,
    PostRender,
}

const STAGES: [Stage; 10] = [
    Stage::DoNothing,
    Stage::BreakFlow,
    Stage::LocalTransform,
    Stage::WorldTransform,
    Stage::UpdateRenderData,
    Stage::Opacity,
    Stage::Color,
    Stage::Render,
    Stage::Children,
    Stage::PostRender,
];

const NAMES: [&str; 10] = [
    "do_nothing",
    "break_flow",
    "local_transform",
    "world_transform",
    "update_render_data",
    "opacity",
    "color",
    "render",
    "children",
    "post_render",
];

/// The stages that a flag word asks for. Each chain is built on first use, and then shared.
#[inline]
pub(crate) fn chain(flags: Flags) -> &'static [Stage] {
    static TABLE: [OnceLock<Box<[Stage]>>; 1024] = [const { OnceLock::new() }; 1024];
    let word = usize::from(flags.bits()) % TABLE.len();
    TABLE[word].get_or_init(|| {
        let mut stages: Vec<Stage> =
            STAGES.into_iter().filter(|stage| word >> *stage as u16 & 1 == 1).collect();
        if flags.intersects(Flags::DO_NOTHING | Flags::BREAK_FLOW) {
            stages.truncate(1);
        }
        stages.into()
    })
}

/// A chain as a line of a frame's steps.
pub(crate) fn describe(chain: &[Stage]) -> String {
    match chain {
        [] => "(no stages)".into(),
        _ => chain.iter().map(|stage| NAMES[*stage as usize]).collect::<Vec<_>>().join(" → "),
    }
}

/// How many nodes each stage has run on in this frame.
#[derive(Default)]
pub(crate) struct StageCounts([u64; 10]);

impl StageCounts {
    #[inline]
    pub fn add(&mut self, stage: Stage, nodes: usize) {
        self.0[stage as usize] += nodes as u64;
    }

    /// The count of the stage that ran on the most nodes.
    pub fn most(&self) -> u64 {
        self.0.into_iter().max().unwrap_or(0)
    }

    /// Hands the counts to the frame's stats, and starts again.
    pub fn report(&mut self, stats: &mut FrameStats) {
        stats.add_tallies("stages", &NAMES, &std::mem::take(&mut self.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_run_from_the_lowest_bit_up() {
        let flags = Flags::CHILDREN | Flags::COLOR | Flags::LOCAL_TRANSFORM | Flags::SPATIAL;
        assert_eq!(chain(flags), [Stage::LocalTransform, Stage::Color, Stage::Children]);
        assert!(std::ptr::eq(chain(flags), chain(flags - Flags::SPATIAL)));
    }

    #[test]
    fn two_flags_end_the_chain() {
        assert_eq!(chain(Flags::all()), [Stage::DoNothing]);
        assert_eq!(chain(Flags::all() - Flags::DO_NOTHING), [Stage::BreakFlow]);
    }
}
