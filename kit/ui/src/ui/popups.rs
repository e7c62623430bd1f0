//! A dropdown's list, and tooltips. They are children of the root, over all else.

use glam::Vec2;
use twinpipe_core::{Error, Node, NodeId, NodeRef, Scene};

use super::event::{Path, path_of};
use super::nodes::{area_in, area_of, is_shown, nodes};
use super::traces::adopt;
use super::{Ui, UiEventKind};
use crate::rules::theme_of;
use crate::widgets::{Gesture, Response};
use crate::{Command, Dropdown, Layout, List, NodeRefUi, NodeUi, Panel, Part};

/// A `global_z`.
pub(super) const OVER_ALL: f32 = 1e30;
/// How long the pointer or the focus rests on a node before its tooltip shows.
const TIP_SECONDS: f64 = 0.5;
/// Between a popup and its owner, and the edge of the view.
const GAP: f32 = 6.0;
const MOST_ROWS: usize = 8;

/// The open list of a dropdown.
#[derive(Debug)]
pub(super) struct Menu {
    pub owner: NodeId,
    pub list: NodeId,
}

#[derive(Debug, Default)]
pub(super) struct Tip {
    /// The node that is rested on, and since when. A press with a mouse puts it off for good.
    owner: Option<NodeId>,
    since: f64,
    /// Its popup, and what that says.
    pub shown: Option<(NodeId, String)>,
}

impl Tip {
    pub fn rest_anew(&mut self, time: f64, is_touch: bool) {
        self.since = if is_touch { time } else { f64::INFINITY };
    }

    /// Whether a finger has been resting to read it, which is no click.
    pub fn was_held_open(&self) -> bool {
        self.shown.is_some() && self.since.is_finite()
    }
}

impl Ui {
    pub(super) fn open_menu(&mut self, scene: &mut Scene, owner: NodeId) -> Result<(), Error> {
        self.close_menu(scene);
        let node = scene.node(owner)?;
        let dropdown = node.get::<Dropdown>()?;
        let mut list = List::new(&dropdown.options).selected(dropdown.selected);
        list.ground = Part::Popup;
        list.show_row(dropdown.selected);
        list.row_height = Some(theme_of(node).ems(2.0));
        let room = scene.view_around(owner).map_or(f32::MAX, |view| view.size().y / 2.0);
        let height = (list.height_of(list.row_count().min(MOST_ROWS)) as f32).min(room.floor());
        let popup = Node::with(list).size([node.size().x, height]);
        self.menu = Some(Menu { owner, list: add_popup(scene, owner, popup)? });
        self.follow_popups(scene)
    }

    pub(super) fn close_menu(&mut self, scene: &mut Scene) {
        if let Some(menu) = self.menu.take() {
            _ = scene.remove(menu.list);
        }
    }

    pub(super) fn obey_in_menu(
        &mut self,
        scene: &mut Scene,
        command: Command,
    ) -> Result<(), Error> {
        let Some(list) = self.menu.as_ref().map(|menu| menu.list) else { return Ok(()) };
        self.focus.note_key();
        let selected = scene.node(list).ok().and_then(|node| node.get::<List>().ok()?.selected);
        match (command, selected) {
            (Command::Confirm | Command::Space, Some(row)) => self.pick_row(scene, list, row)?,
            (Command::Back | Command::Next | Command::Previous, _) => self.close_menu(scene),
            _ => _ = self.tell(scene, list, Gesture::Command(command))?,
        }
        Ok(())
    }

    /// Of a dropdown's list, or of the game's own.
    pub(super) fn pick_row(
        &mut self,
        scene: &mut Scene,
        list: NodeId,
        row: usize,
    ) -> Result<(), Error> {
        let Some(owner) = self.menu.as_ref().filter(|it| it.list == list).map(|it| it.owner) else {
            let response = scene.node_mut(list)?.get_mut::<List>()?.select(row);
            self.emit(UiEventKind::Row(row), &path_of(scene, list));
            return self.act_on(scene, list, response).map(drop);
        };
        self.close_menu(scene);
        let Ok(dropdown) = scene.node_mut(owner).and_then(|node| node.get_mut::<Dropdown>()) else {
            return Ok(());
        };
        let is_other =
            row < dropdown.options.len() && std::mem::replace(&mut dropdown.selected, row) != row;
        self.act_on(scene, owner, Response::changed_if(is_other)).map(drop)
    }

    pub(super) fn follow_tip(&mut self, scene: &mut Scene, under: Path) -> Result<(), Error> {
        let is_busy = self.menu.is_some() || self.hold.as_ref().is_some_and(|hold| hold.is_drag);
        let path = match self.focus.node.filter(|_| self.focus.is_keyed && !self.is_typing(scene)) {
            _ if is_busy => Default::default(),
            Some(id) if self.pointer_moved_at <= self.focus.used_at => path_of(scene, id),
            _ => under,
        };
        let owner = nodes(scene, &path).find(|node| !node.ui_rules().tooltip.is_empty());
        let id = owner.map(|node| node.id());
        if std::mem::replace(&mut self.tip.owner, id) != id {
            self.tip.since = self.time;
        }
        let is_due = self.time - self.tip.since >= TIP_SECONDS;
        let text = owner.filter(|_| is_due).map(|node| node.ui_rules().tooltip.clone());
        if let Some((popup, _)) =
            self.tip.shown.take_if(|(_, shown)| Some(&*shown) != text.as_ref())
        {
            _ = scene.remove(popup);
        }
        if let (Some(owner), Some(text), None) = (id, text, &self.tip.shown) {
            self.tip.shown = Some((add_tip(scene, owner, &text)?, text));
        }
        Ok(())
    }

    /// Keeps each beside its owner, for as long as that is there.
    pub(super) fn follow_popups(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let owners =
            [self.menu.as_ref().map(|it| it.owner), self.tip.shown.as_ref().and(self.tip.owner)];
        let is_pinned =
            |id| scene.node(id).is_ok_and(|it| it.lineage().any(|it| it.pin().is_some()));
        // A pin follows the camera only as a frame is prepared.
        if owners.into_iter().flatten().any(is_pinned) {
            scene.prepare(scene.screen_size().as_uvec2().to_array())?;
        }
        if self.menu.as_ref().is_some_and(|it| place_beside(scene, it.list, it.owner).is_none()) {
            self.close_menu(scene);
        }
        if let (Some(owner), Some((popup, _))) = (self.tip.owner, &self.tip.shown)
            && place_beside(scene, *popup, owner).is_none()
        {
            _ = scene.remove(*popup);
            self.tip = Tip::default();
        }
        Ok(())
    }
}

/// It has its owner's theme, layers and size on the screen.
fn add_popup(scene: &mut Scene, owner: NodeId, popup: Node) -> Result<NodeId, Error> {
    let (node, root) = (scene.node(owner)?, scene.node(scene.root())?);
    let scale_of = |node: NodeRef| node.world_matrix().y_axis.length();
    let popup = popup.scale(Vec2::splat(scale_of(node) / scale_of(root))).anchor([0.0, 1.0]);
    let popup =
        popup.layers(node.layers()).global_z(OVER_ALL).theme(theme_of(node)).focusable(false);
    let id = scene.spawn(popup);
    adopt(scene, id)
}

fn add_tip(scene: &mut Scene, owner: NodeId, text: &str) -> Result<NodeId, Error> {
    let (theme, layers) = scene.node(owner).map(|node| (theme_of(node), node.layers()))?;
    let ink = theme.skin_of(Part::Popup).text.unwrap_or(theme.text);
    let label = theme.label(text).font_size(theme.ems(0.85)).color(ink);
    let layout = Layout::item().padding(theme.ems(0.45)).max_width(theme.ems(16.0));
    let tip = add_popup(
        scene,
        owner,
        Node::with(Panel::showing(Part::Popup)).layout(layout).pickable(false),
    )?;
    scene.add(tip, Node::with(label).layers(layers).global_z(OVER_ALL))?;
    Ok(tip)
}

/// Below it if there is room, or else above, and within the view. `None` if either is gone.
fn place_beside(scene: &mut Scene, popup: NodeId, owner: NodeId) -> Option<()> {
    let owner = scene.node(owner).ok().filter(|node| is_shown(*node))?;
    let area = area_in(owner, area_of(owner), scene.node(scene.root()).ok()?)?;
    let node = scene.node(popup).ok()?;
    let (size, gap) = (node.size() * node.scale(), GAP * node.scale().x);
    let view = scene.view_around(popup)?.grown(-gap);
    let below = area.min.y - gap;
    let top = if below - size.y >= view.min.y { below } else { area.max.y + gap + size.y };
    let left = area.min.x - ((size.x - area.size().x) / 2.0).round();
    let corner = Vec2::new(left.min(view.max.x - size.x).max(view.min.x), top.min(view.max.y));
    if node.position() != corner {
        scene.node_mut(popup).ok()?.set_position(corner);
    }
    Some(())
}
