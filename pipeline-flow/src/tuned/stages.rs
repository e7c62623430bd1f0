//! The stages that patch the models, each over a run of nodes with equal flags.

use twinpipe_core::pipeline::{Drawn, Frame, Placement, QuadStore, Tree};
use twinpipe_core::{Rebuild, RebuildReason};

use super::{Seat, TunedFlow, blame};
use crate::chain::{Flags, Stage, chain, describe};

/// The models are kept, so nothing is handed to the batcher.
const KEPT_BY_MODELS: Flags = Flags::RENDER.union(Flags::POST_RENDER);
const REWRITES: Flags = Flags::UPDATE_RENDER_DATA.union(Flags::COLOR);

impl TunedFlow {
    /// Runs one chain over some nodes, among which parents come before their children.
    pub(super) fn run_chain(
        &mut self,
        frame: &mut Frame,
        run: &[u32],
        flags: Flags,
    ) -> Result<(), Rebuild> {
        let (tree, chain) = (frame.tree, chain(flags - KEPT_BY_MODELS));
        frame.stats.nodes_visited += run.len() as u64;
        if frame.lists_steps {
            run.iter().for_each(|slot| frame.step(0, Some(*slot), || describe(chain)));
        }
        for stage in chain {
            self.counts.add(*stage, run.len());
            match stage {
                Stage::DoNothing => self.stay_hidden(tree, run)?,
                Stage::WorldTransform => self.place(tree, run, flags),
                // The `COLOR` stage writes the same quads, once the opacity is known.
                Stage::UpdateRenderData if flags.contains(Flags::COLOR) => {}
                Stage::UpdateRenderData | Stage::Color => self.rewrite(tree, run)?,
                Stage::Opacity => self.fade(tree, run, flags),
                // The scene keeps local matrices, so this only has `place` write the turn too.
                Stage::LocalTransform => {}
                // The walk that made the run hands its flags down.
                Stage::Children => {}
                Stage::BreakFlow | Stage::Render | Stage::PostRender => {}
            }
        }
        Ok(())
    }

    fn stay_hidden(&self, tree: &Tree, run: &[u32]) -> Result<(), Rebuild> {
        let shown = run.iter().find(|slot| self.nodes.placement(tree, **slot).opacity > 0.0);
        shown.map_or(Ok(()), |slot| Err(blame(tree, *slot)(RebuildReason::Shown)))
    }

    fn place(&mut self, tree: &Tree, run: &[u32], flags: Flags) {
        // Otherwise a later stage writes the whole quads, or there are none.
        let moves_quads = flags.contains(Flags::RENDER) && !flags.intersects(REWRITES);
        let moves_plain = moves_quads && flags.contains(Flags::PLAIN);
        match (flags.contains(Flags::CHILDREN), flags.contains(Flags::LOCAL_TRANSFORM)) {
            (true, turns) => self.place_branches(tree, run, moves_plain, turns),
            (false, true) if moves_plain => self.place_plain_leaves::<true>(tree, run),
            (false, false) if moves_plain => self.place_plain_leaves::<false>(tree, run),
            (false, _) => {}
        }
        if moves_quads && !moves_plain {
            let nodes = &self.nodes;
            for &slot in run.iter().filter(|slot| nodes.drawn[**slot as usize] == Drawn::Quads) {
                self.batcher.store.reposition(
                    (tree, slot),
                    &nodes.placement(tree, slot),
                    nodes.seats[slot as usize].quads,
                );
            }
        }
    }

    fn place_branches(&mut self, tree: &Tree, run: &[u32], has_plain_quad: bool, turns: bool) {
        let (seats, branches, planes) =
            (&self.nodes.seats[..], &mut self.nodes.branches[..], &mut self.nodes.planes);
        let (mut origins, mut bases) = self.batcher.store.placements_mut();
        for &slot in run {
            let Seat { parent, branch, quads } = seats[slot as usize];
            let mut base = branches[parent as usize].placement;
            let own = &mut branches[branch as usize].placement;
            if own.plane != base.plane {
                base = planes.update(own.plane, &{ base }, tree, slot);
            }
            let Placement { linear, origin, .. } = base.then(&tree.local(slot));
            (own.linear, own.origin) = (linear, origin);
            if has_plain_quad {
                origins.set(quads.first, origin);
                turns.then(|| bases.set(quads.first, linear));
            }
        }
    }

    /// The hot loop. Out of line, so that its slices stay in registers.
    #[inline(never)]
    fn place_plain_leaves<const TURNS: bool>(&mut self, tree: &Tree, run: &[u32]) {
        let (seats, branches) = (&self.nodes.seats[..], &self.nodes.branches[..]);
        // Cut to equal lengths, so that one bounds check serves them all.
        let (positions, linears) =
            (&tree.positions()[..seats.len()], &tree.linears()[..seats.len()]);
        let (mut origins, mut bases) = self.batcher.store.placements_mut();
        for slot in run.iter().map(|slot| *slot as usize) {
            let Seat { parent, quads, .. } = seats[slot];
            let parent = branches[parent as usize].placement;
            origins.set(quads.first, parent.locate(positions[slot]));
            if TURNS {
                bases.set(quads.first, parent.linear * linears[slot]);
            }
        }
    }

    fn fade(&mut self, tree: &Tree, run: &[u32], flags: Flags) {
        let (seats, branches) = (&self.nodes.seats, &mut self.nodes.branches);
        for &slot in run.iter().filter(|_| flags.contains(Flags::CHILDREN)) {
            let Seat { parent, branch, .. } = seats[slot as usize];
            let opacity = branches[parent as usize].placement.opacity * tree.opacity(slot);
            branches[branch as usize].placement.opacity = opacity;
        }
    }

    fn rewrite(&mut self, tree: &Tree, run: &[u32]) -> Result<(), Rebuild> {
        for &slot in run {
            let (seat, drawn) = (self.nodes.seats[slot as usize], self.nodes.drawn[slot as usize]);
            let placement = self.nodes.placement(tree, slot);
            if !drawn.still_fits(tree, slot, placement.opacity) {
                return Err(blame(tree, slot)(RebuildReason::Role));
            }
            if drawn == Drawn::Quads {
                let clip = self.batcher.masks.clip(self.nodes.branches[seat.parent as usize].mask);
                self.batcher
                    .store
                    .rewrite((tree, slot), (&placement, clip), seat.quads)
                    .map_err(blame(tree, slot))?;
                self.flags[slot as usize]
                    .set(Flags::PLAIN, QuadStore::is_plain(tree, slot) && seat.quads.room > 0);
            }
        }
        Ok(())
    }
}
