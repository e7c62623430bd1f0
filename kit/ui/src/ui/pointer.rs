//! Presses, clicks, drags and hovering.

use glam::Vec2;
use twinpipe_content::Label;
use twinpipe_core::{Error, NodeId, Scene};

use super::carrying::Carry;
use super::event::{Path, path_of};
use super::nodes::{arranger, is_control, is_shown, nodes, scroll_of};
use super::scrolling::Swipe;
use super::traces::hand_over;
use super::{Ui, UiEventKind};
use crate::NodeRefUi;
use crate::rules::takes_pointer;
use crate::widgets::Gesture;

/// How far a mouse and a finger move before that is a drag, in logical pixels.
const DRAG_DISTANCES: [f32; 2] = [5.0, 10.0];
/// The most seconds between the presses of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;
/// How often what is under a pointer at rest is looked for again.
const HOVER_SECONDS: f64 = 0.1;
/// Ruling out one widget costs less than searching this many nodes.
const NODES_PER_RESPONDER: usize = 64;

/// A press that has not been released. It keeps the pointer, wherever that goes.
#[derive(Debug)]
pub(super) struct Hold {
    pub path: Path,
    pub start: Vec2,
    pub last: Vec2,
    pub is_touch: bool,
    pub is_drag: bool,
    pub grip: Grip,
    /// Whether it began on the UI.
    is_taken: bool,
    /// Whether it may still end in a click.
    pub may_click: bool,
    selects: bool,
    /// The list and the row that it began on. That may have been made again since.
    row: Option<(NodeId, usize)>,
}

#[derive(Debug)]
pub(super) enum Grip {
    /// A finger that may yet turn out to be scrolling. No widget has heard of it.
    Undecided,
    /// Nothing has taken it.
    Loose,
    Widget(NodeId),
    Swipe(Swipe),
    Carry(Carry),
}

#[derive(Debug)]
pub(super) struct LastPress {
    time: f64,
    pixel: Vec2,
    count: u32,
}

impl Ui {
    /// The topmost node at a pixel and its ancestors, but for the subtree `ignored`.
    pub(super) fn path_at(&self, scene: &Scene, pixel: Vec2, ignored: Option<NodeId>) -> Path {
        let paths = scene.pick_all(pixel).into_iter().map(|id| path_of(scene, id));
        let is_within = |path: &Path, id: Option<NodeId>| id.is_some_and(|id| path.contains(&id));
        let (modal, menu) = (self.top_modal(), self.menu.as_ref().map(|menu| menu.list));
        let is_open =
            |path: &Path| modal.is_none() || is_within(path, modal) || is_within(path, menu);
        let found = paths.filter(is_open).find(|path| !is_within(path, ignored));
        found.or_else(|| Some(path_of(scene, modal?))).unwrap_or_default()
    }

    pub(super) fn hover_path(&self, scene: &Scene) -> &Path {
        let find = |pixel| self.path_at(scene, pixel, self.carried());
        self.hover.get_or_init(|| self.pointer.map(find).unwrap_or_default())
    }

    /// The same, or nothing where no node would respond: a HUD's few widgets are quicker to rule out
    /// than a world is to search.
    pub(super) fn responding_path(&self, scene: &Scene) -> Path {
        let Some((arranger, pixel)) = arranger(scene).zip(self.pointer) else { return Path::new() };
        let is_hud = arranger.responders.len() * NODES_PER_RESPONDER < scene.node_count();
        let may_rule_out = is_hud && self.hover.get().is_none() && self.modals.is_empty();
        if may_rule_out && !scene.may_pick(arranger.responders.iter().copied(), pixel) {
            return Path::new();
        }
        self.hover_path(scene).clone()
    }

    /// What the pointer is on, from the first node up that is not disabled. Returns also whether
    /// that is all of it.
    pub(super) fn enabled_path(&mut self, scene: &Scene) -> (Path, bool) {
        self.hover.take();
        let path = self.hover_path(scene).clone();
        self.took_pointer |= nodes(scene, &path).any(takes_pointer);
        let is_disabled = |id: &NodeId| scene.node(*id).is_ok_and(|it| it.ui_rules().disabled);
        let start = path.iter().rposition(is_disabled).map_or(0, |at| at + 1);
        (path[start..].into(), start == 0)
    }

    pub(super) fn press(
        &mut self,
        scene: &mut Scene,
        is_touch: bool,
        selects: bool,
    ) -> Result<(), Error> {
        self.cancel(scene);
        let Some(pixel) = self.pointer else { return Ok(()) };
        self.focus.is_keyed = false;
        self.tip.rest_anew(self.time, is_touch);
        let (path, is_whole) = self.enabled_path(scene);
        let mut is_taken = nodes(scene, self.hover_path(scene)).any(takes_pointer);
        let closes_menu = self.menu.as_ref().is_some_and(|menu| !path.contains(&menu.list));
        if closes_menu {
            self.close_menu(scene);
            is_taken = true;
        }
        let path = if closes_menu { Path::new() } else { path };
        let has_stopped = self.stop_coasting(&path);
        let may_scroll =
            path.iter().any(|id| scroll_of(scene, *id).is_some_and(|it| it.overflows()));
        if is_whole {
            self.emit(UiEventKind::Press, &path);
        }
        self.took_pointer |= is_taken;
        let may_click = is_whole && !has_stopped;
        let (start, last, is_drag, grip) = (pixel, pixel, false, Grip::Undecided);
        let row = row_in(scene, &path);
        let mut hold =
            Hold { path, start, last, is_touch, is_drag, grip, is_taken, may_click, selects, row };
        if !(is_touch && may_scroll) {
            self.deliver_press(scene, &mut hold)?;
        }
        self.hold = Some(hold);
        Ok(())
    }

    /// Moves the focus, and lets a widget take hold of the pointer.
    fn deliver_press(&mut self, scene: &mut Scene, hold: &mut Hold) -> Result<(), Error> {
        if !matches!(hold.grip, Grip::Undecided) {
            return Ok(());
        }
        hold.grip = Grip::Loose;
        if self.menu.is_none() && !hold.path.is_empty() || !hold.is_taken {
            self.focus_by_pointer(scene, &hold.path);
        }
        let near = drag_distance(scene, hold.is_touch);
        let is_recent = |last: &LastPress| {
            self.time - last.time < DOUBLE_CLICK_SECONDS && last.pixel.distance(hold.start) < near
        };
        let count = self.last_press.take().filter(is_recent).map_or(1, |last| last.count % 3 + 1);
        self.last_press = Some(LastPress { time: self.time, pixel: hold.start, count });
        let controls = nodes(scene, &hold.path).filter(|node| is_control(*node));
        for id in controls.map(|node| node.id()).collect::<Vec<_>>() {
            let Some(point) = scene.screen_to_node(id, hold.start) else { continue };
            if self.tell(scene, id, Gesture::Press { point, count, selects: hold.selects })? {
                hold.grip = Grip::Widget(id);
                hold.may_click &= scroll_of(scene, id).is_none();
                break;
            }
        }
        Ok(())
    }

    pub(super) fn move_pointer(
        &mut self,
        scene: &mut Scene,
        pixel: Option<Vec2>,
    ) -> Result<(), Error> {
        (self.pointer, self.pointer_moved_at) = (pixel, self.time);
        let Some((pixel, mut hold)) = pixel.and_then(|it| Some((it, self.hold.take()?))) else {
            return Ok(());
        };
        if !hold.is_drag && pixel.distance(hold.start) > drag_distance(scene, hold.is_touch) {
            self.begin_drag(scene, &mut hold, pixel)?;
        }
        match &mut hold.grip {
            Grip::Widget(id) if pixel != hold.last => {
                if let Some(point) = scene.screen_to_node(*id, pixel) {
                    self.tell(scene, *id, Gesture::Drag(point))?;
                }
            }
            Grip::Swipe(swipe) => swipe.go(scene, hold.last, pixel),
            Grip::Carry(carry) => _ = carry.go(scene, pixel),
            _ => {}
        }
        if hold.is_drag {
            let from = std::mem::replace(&mut hold.last, pixel);
            let moved = hold.path.first().and_then(|id| world_step(scene, *id, from, pixel));
            self.emit(UiEventKind::Drag(moved.unwrap_or_default()), &hold.path);
        }
        self.hold = Some(hold);
        Ok(())
    }

    fn begin_drag(&mut self, scene: &mut Scene, hold: &mut Hold, pixel: Vec2) -> Result<(), Error> {
        hold.is_drag = true;
        let swipe = Swipe::begin(scene, &hold.path, hold.start, pixel, self.time);
        if !(matches!(hold.grip, Grip::Undecided) && swipe.is_some()) {
            self.deliver_press(scene, hold)?;
        }
        let carried =
            nodes(scene, &hold.path).find(|node| node.ui_rules().draggable).map(|it| it.id());
        match (&hold.grip, carried, swipe) {
            (Grip::Widget(_), ..) => return Ok(()),
            (Grip::Loose, Some(id), _) => {
                hold.grip = Carry::begin(scene, id, hold.start)?.map_or(Grip::Loose, Grip::Carry);
            }
            (_, _, Some(swipe)) => hold.grip = Grip::Swipe(swipe),
            // A button is still clicked by a hand that slips.
            _ if nodes(scene, &hold.path).any(is_control) => return Ok(()),
            _ => {}
        }
        hold.may_click = false;
        Ok(())
    }

    pub(super) fn release(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let Some(mut hold) = self.hold.take() else { return Ok(()) };
        if hold.may_click {
            self.deliver_press(scene, &mut hold)?;
        }
        self.took_pointer |= hold.is_taken;
        self.emit(UiEventKind::Release, &hold.path);
        match hold.grip {
            Grip::Swipe(swipe) => self.coasting = swipe.end(scene, hold.last, self.time),
            Grip::Carry(carry) => {
                let mut under = self.path_at(scene, hold.last, Some(carry.id));
                under.retain(|id| scene.node(*id).is_ok_and(|node| !node.is_disabled()));
                under.extend(under.is_empty().then(|| scene.root()));
                self.emit(UiEventKind::Drop(carry.id), &under);
                carry.end(scene, false);
            }
            _ if hold.may_click && !self.tip.was_held_open() => self.click(scene, &hold)?,
            _ => {}
        }
        if hold.is_touch {
            self.pointer = None;
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, scene: &mut Scene) {
        let Some(hold) = self.hold.take() else { return };
        self.took_pointer |= hold.is_taken;
        if let Grip::Carry(carry) = hold.grip {
            carry.end(scene, true);
        }
    }

    /// On the nearest node that holds both the press and the release.
    fn click(&mut self, scene: &mut Scene, hold: &Hold) -> Result<(), Error> {
        let (under, _) = self.enabled_path(scene);
        let is_remade = hold.row.is_some() && !scene.contains(hold.path[0]);
        let pressed =
            if is_remade && hold.row == row_in(scene, &under) { &under } else { &hold.path };
        let start = pressed.iter().position(|id| under.contains(id)).unwrap_or(pressed.len());
        let (left, path) = pressed.split_at(start);
        let Some(&target) = path.first().filter(|_| !nodes(scene, left).any(is_control)) else {
            return Ok(());
        };
        let link = scene.node(target).ok().and_then(|node| {
            let point = scene.screen_to_node(target, self.pointer?)?;
            Some(node.get::<Label>().ok()?.link_at(node.bounds(), point)?.to_owned())
        });
        link.into_iter().for_each(|link| self.emit(UiEventKind::Link(link), path));
        if left.is_empty() && under.first() == Some(&target) && self.top_modal() == Some(target) {
            self.dismiss(scene);
        }
        self.activate(scene, path)
    }

    /// What a click does, and the keys that stand for one.
    pub(super) fn activate(&mut self, scene: &mut Scene, path: &[NodeId]) -> Result<(), Error> {
        self.emit(UiEventKind::Click, path);
        let control = nodes(scene, path).find(|node| is_control(*node)).map(|node| node.id());
        let row = row_in(scene, path);
        if let Some(id) = control {
            self.tell(scene, id, Gesture::Activate)?;
        }
        row.map_or(Ok(()), |(list, row)| self.pick_row(scene, list, row))
    }

    pub(super) fn right_click(&mut self, scene: &Scene) {
        if let (path, true) = self.enabled_path(scene) {
            self.emit(UiEventKind::RightClick, &path);
        }
    }

    /// Lets go of what is gone or hidden, and notes where a swipe has got to.
    pub(super) fn keep_holding(&mut self, scene: &mut Scene) {
        let Some(hold) = &mut self.hold else { return };
        let held = match &mut hold.grip {
            Grip::Widget(id) => *id,
            Grip::Swipe(swipe) => swipe.note(hold.last, self.time),
            Grip::Carry(carry) => carry.id,
            Grip::Undecided | Grip::Loose => return,
        };
        let is_barred = self.modals.last().is_some_and(|modal| !hold.path.contains(&modal.id));
        let is_barred = is_barred && self.menu.is_none();
        if is_barred || !scene.node(held).is_ok_and(|node| is_shown(node) && !node.is_disabled()) {
            self.cancel(scene);
        }
    }

    /// Forgets what is under a pointer at rest, when that may have moved away.
    pub(super) fn expire_hover(&mut self, scene: &Scene) {
        let has_ui = arranger(scene).is_some();
        if !has_ui || self.coasting.is_some() || self.time - self.hover_since >= HOVER_SECONDS {
            self.hover.take();
            self.hover_since = self.time;
        }
    }

    /// Shows which widget is hovered and which pressed.
    pub(super) fn follow_pointer(&mut self, scene: &mut Scene, under: &[NodeId]) {
        self.took_pointer |= self.hold.as_ref().is_some_and(|hold| hold.is_taken);
        if arranger(scene).is_none() {
            return;
        }
        let control_in =
            |path: &[NodeId]| nodes(scene, path).find(|it| is_control(*it)).map(|it| it.id());
        let (hovered, pressed) = match &self.hold {
            None => (control_in(under), None),
            Some(Hold { grip: Grip::Widget(id), .. }) => (None, Some(*id)),
            Some(hold) => {
                (None, control_in(&hold.path).filter(|id| hold.may_click && under.contains(id)))
            }
        };
        self.took_pointer |= self.hold.is_none() && nodes(scene, under).any(takes_pointer);
        hand_over(scene, hovered, |it| &mut it.hovered, |it| &mut it.is_hovered);
        hand_over(scene, pressed, |it| &mut it.pressed, |it| &mut it.is_pressed);
    }
}

fn row_in(scene: &Scene, path: &[NodeId]) -> Option<(NodeId, usize)> {
    arranger(scene)?.row_in(path)
}

fn drag_distance(scene: &Scene, is_touch: bool) -> f32 {
    DRAG_DISTANCES[usize::from(is_touch)] * scene.scale_factor
}

/// From one pixel to another, on a node's plane.
fn world_step(scene: &Scene, id: NodeId, from: Vec2, to: Vec2) -> Option<Vec2> {
    let node = scene.node(id).ok()?;
    Some(
        node.to_world(scene.screen_to_node(id, to)?)
            - node.to_world(scene.screen_to_node(id, from)?),
    )
}
