//! Which node the keys go to, and the ring that shows it.

use twinpipe_core::{Error, Node, NodeId, NodeRef, Scene};

use super::Ui;
use super::nodes::{area_of, is_control, is_shown, is_under, nodes};
use super::scrolling::bring_into_view;
use super::traces::{adopt, hand_over};
use crate::widgets::Gesture;
use crate::{NodeRefUi, Panel, Part, TextField};

/// How far outside a node's box its ring is.
const RING_MARGIN: f32 = 3.0;
/// For how long a caret shows, and then for how long it does not.
const BLINK_SECONDS: f64 = 0.53;

#[derive(Debug)]
pub(super) struct Focus {
    pub node: Option<NodeId>,
    pub ring: Option<NodeId>,
    /// Whether keys or a gamepad were used after the pointer was. Only then does the ring show.
    pub is_keyed: bool,
    /// Such a focus is not pressed by Space or Enter, which a game may well use for something else.
    pub is_from_pointer: bool,
    needs_showing: bool,
    /// When it last moved or a widget was used, from which a caret blinks.
    pub used_at: f64,
}

impl Focus {
    pub fn note_key(&mut self) {
        (self.is_keyed, self.is_from_pointer) = (true, false);
    }
}

impl Default for Focus {
    fn default() -> Self {
        Self {
            node: None,
            ring: None,
            is_keyed: true,
            is_from_pointer: false,
            needs_showing: false,
            used_at: 0.0,
        }
    }
}

impl Ui {
    /// The node that has the focus.
    pub fn focused(&self) -> Option<NodeId> {
        self.focus.node
    }

    /// Gives a node the focus, or takes it away. One that cannot have it loses it after this update.
    pub fn focus(&mut self, id: impl Into<Option<NodeId>>) {
        self.focus.node = id.into();
        self.focus.is_from_pointer = false;
        self.focus.needs_showing = true;
        self.focus.used_at = self.time;
    }

    /// Whether a text field has the focus.
    pub fn is_typing(&self, scene: &Scene) -> bool {
        self.field(scene).is_some()
    }

    /// Whether that field is a [secret](TextField::secret) one.
    pub fn is_typing_a_secret(&self, scene: &Scene) -> bool {
        self.field(scene).is_some_and(|(_, field)| field.secret)
    }

    /// The pixels of that field's caret, for an input method to show its candidates beside.
    pub fn caret_area(&self, scene: &Scene) -> Option<twinpipe_gfx::Rect> {
        let (node, field) = self.field(scene)?;
        scene.rect_to_screen(node.id(), field.caret(node.bounds()))
    }

    pub(super) fn field<'a>(&self, scene: &'a Scene) -> Option<(NodeRef<'a>, &'a TextField)> {
        let node = scene.node(self.focus.node?).ok()?;
        Some((node, node.drawable().get()?))
    }

    /// Whether Tab and the arrows stop at a node.
    pub(super) fn is_stop(&self, scene: &Scene, node: NodeRef) -> bool {
        let is_barred = |above: NodeRef| above.ui_rules().focusable == Some(false);
        is_control(node) && !node.lineage().any(is_barred) && self.may_hold_focus(scene, node.id())
    }

    pub(super) fn may_hold_focus(&self, scene: &Scene, id: NodeId) -> bool {
        let is_in_reach = self.top_modal().is_none_or(|modal| is_under(scene, id, modal));
        is_in_reach && scene.node(id).is_ok_and(|node| is_shown(node) && !node.is_disabled())
    }

    /// A text field is of no use without the focus, so a press gives it that wherever it is.
    pub(super) fn focus_by_pointer(&mut self, scene: &mut Scene, path: &[NodeId]) {
        let takes_it =
            |node: &NodeRef| node.drawable().is::<TextField>() || self.is_stop(scene, *node);
        let id = nodes(scene, path).find(takes_it).map(NodeRef::id);
        self.focus(id);
        (self.focus.is_from_pointer, self.focus.needs_showing) = (true, false);
        self.show_focus(scene);
    }

    fn show_focus(&self, scene: &mut Scene) {
        hand_over(scene, self.focus.node, |it| &mut it.focused, |it| &mut it.is_focused);
    }

    pub(super) fn tell_focus(
        &mut self,
        scene: &mut Scene,
        gesture: Gesture,
    ) -> Result<bool, Error> {
        self.focus.node.map_or(Ok(false), |id| self.tell(scene, id, gesture))
    }

    pub(super) fn follow_focus(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.focus.node = self.focus.node.filter(|id| self.may_hold_focus(scene, *id));
        self.show_focus(scene);
        if let Some(id) = self.focus.node.filter(|_| std::mem::take(&mut self.focus.needs_showing))
        {
            bring_into_view(scene, id)?;
        }
        scene.lay_out()?;
        // A list's row may have gone out of view.
        self.focus.node.take_if(|id| !scene.contains(*id));
        Ok(())
    }

    pub(super) fn blink(&mut self, scene: &mut Scene) -> Option<()> {
        let (node, field) = self.field(scene)?;
        let hides = (self.time - self.focus.used_at) % (2.0 * BLINK_SECONDS) >= BLINK_SECONDS;
        if field.hides_caret != hides {
            scene.node_mut(node.id()).ok()?.get_mut::<TextField>().ok()?.hides_caret = hides;
        }
        Some(())
    }

    /// The ring is a child of the focused node, so it follows that wherever it goes.
    pub(super) fn follow_ring(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let owner = self.focus.node.filter(|_| self.focus.is_keyed && self.menu.is_none());
        let is_astray = |ring: &mut NodeId| !scene.node(*ring).is_ok_and(|it| it.parent() == owner);
        if let Some(ring) = self.focus.ring.take_if(is_astray) {
            _ = scene.remove(ring);
        }
        let Some(owner) = owner.filter(|id| scene.contains(*id)) else { return Ok(()) };
        let ring = match self.focus.ring {
            Some(ring) => ring,
            None => {
                let ring = Node::with(Panel::showing(Part::Ring)).z_index(i32::MAX).pickable(false);
                let ring = scene.add(owner, ring)?;
                *self.focus.ring.insert(adopt(scene, ring)?)
            }
        };
        let node = scene.node(owner)?;
        let area = area_of(node).grown(if node.mask().is_some() { 0.0 } else { RING_MARGIN });
        let wanted = (area.center(), node.layers(), node.global_z());
        let mut ring = scene.node_mut(ring)?;
        ring.set_size(area.size());
        if (ring.read().position(), ring.read().layers(), ring.read().global_z()) != wanted {
            ring.set_position(wanted.0).set_layers(wanted.1).set_global_z(wanted.2);
        }
        Ok(())
    }
}
