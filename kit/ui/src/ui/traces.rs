//! What a `Ui` does to a scene for the moment, and undoing what it no longer knows of.

use twinpipe_core::arrange::{Placer, with_arranger};
use twinpipe_core::{Error, NodeId, Scene};

use super::Ui;
use super::nodes::{arranger, edit, widget_of};
use super::pointer::Grip;
use crate::arranger::{Traces, UiArranger};
use crate::widgets::State;

pub(super) fn with_traces<R>(scene: &mut Scene, work: impl FnOnce(&mut Traces) -> R) -> Option<R> {
    with_arranger(scene, |arranger: &mut UiArranger, _| work(&mut arranger.traces))
}

/// Makes a new node transient, and has it removed once the `Ui` forgets it.
pub(super) fn adopt(scene: &mut Scene, id: NodeId) -> Result<NodeId, Error> {
    Placer(scene.node_mut(id)?).make_transient();
    scene.lay_out()?;
    with_traces(scene, |traces| traces.added.push(id));
    Ok(id)
}

/// Hides one node in place of the last.
pub(super) fn conceal(scene: &mut Scene, id: Option<NodeId>) {
    let before =
        with_traces(scene, |traces| std::mem::replace(&mut traces.concealed, id)).flatten();
    for (id, is_concealed) in [(before, false), (id, true)] {
        if let Some(node) = id.and_then(|id| scene.node_mut(id).ok()) {
            Placer(node).set_concealed(is_concealed);
        }
    }
}

/// Gives a flag of a widget's state to one node, and takes it from the one that had it.
pub(super) fn hand_over(
    scene: &mut Scene,
    to: Option<NodeId>,
    holder: fn(&mut Traces) -> &mut Option<NodeId>,
    flag: fn(&mut State) -> &mut bool,
) {
    let from = with_traces(scene, |traces| std::mem::replace(holder(traces), to)).flatten();
    for (id, is_on) in [(from.filter(|_| from != to), false), (to, true)] {
        let differs = |id: &NodeId| {
            widget_of(scene, *id).is_some_and(|it| *flag(&mut { it.base().state }) != is_on)
        };
        if let Some(id) = id.filter(differs) {
            edit(scene, id, |widget, _| *flag(&mut widget.base_mut().state) = is_on);
        }
    }
}

impl Ui {
    /// Forgets the nodes that this scene does not know as added, and removes those that only it knows.
    pub(super) fn sweep(&mut self, scene: &mut Scene) {
        let traces = arranger(scene).map(|arranger| arranger.traces.clone()).unwrap_or_default();
        let is_lost = |id: NodeId| !(traces.added.contains(&id) && scene.contains(id));
        self.focus.ring.take_if(|ring| is_lost(*ring));
        self.menu.take_if(|menu| is_lost(menu.list));
        self.tip.shown.take_if(|(popup, _)| is_lost(*popup));
        let copy_of = |grip: &Grip| if let Grip::Carry(carry) = grip { carry.copy } else { None };
        self.hold.take_if(|hold| copy_of(&hold.grip).is_some_and(is_lost));

        let copy = self.hold.as_ref().and_then(|hold| copy_of(&hold.grip));
        let menu = self.menu.as_ref().map(|menu| menu.list);
        let known = [self.focus.ring, menu, self.tip.shown.as_ref().map(|(popup, _)| *popup), copy];
        for id in traces.added.into_iter().filter(|id| !known.contains(&Some(*id))) {
            _ = scene.remove(id);
            with_traces(scene, |traces| traces.added.retain(|added| *added != id));
        }
        if copy.is_none() && traces.concealed.is_some() {
            conceal(scene, None);
        }
    }
}
