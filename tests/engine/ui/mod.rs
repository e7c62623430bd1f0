//! Layout, events, focus and widgets.

mod events;
mod files;
mod focus;
mod layout;
mod looks;
mod scrolling;
mod text_field;
mod widgets;

use twinpipe::prelude::*;
use twinpipe::{DrawableType, TouchPhase, UiEvent, UiEventKind};

use crate::support::*;

const VIEW: [u32; 2] = [400, 300];

/// Keeps the last update's events, and whether the UI took the pointer and the keys.
#[derive(Default)]
struct Witness {
    events: Vec<UiEvent>,
    took: [bool; 2],
}

impl Logic for Witness {
    fn update(&mut self, cx: &mut Context) -> Result {
        self.events = cx.ui.events().into();
        self.took = [cx.ui.took_pointer(), cx.ui.took_keys()];
        Ok(())
    }
}

type Play = GameLoop<Witness>;

/// A column that fills the view, and these nodes in it.
fn column_of<const N: usize>(nodes: [Node; N]) -> (Scene, NodeId, [NodeId; N]) {
    let mut scene = Scene::new(VIEW);
    let column =
        scene.spawn(Node::new().layout(Layout::column().fill_view().padding(20.0).gap(10.0)));
    let ids = nodes.map(|node| scene.add(column, node).unwrap());
    (scene, column, ids)
}

fn start(scene: Scene) -> Play {
    let mut play = Game::new(scene).start(Witness::default()).unwrap();
    play.step().unwrap();
    play
}

fn play_with<const N: usize>(nodes: [Node; N]) -> (Play, [NodeId; N]) {
    let (scene, _, ids) = column_of(nodes);
    (start(scene), ids)
}

fn widget<T: DrawableType>(play: &Play, id: NodeId) -> &T {
    play.cx.scene.node(id).unwrap().get().unwrap()
}

/// What reached a node in the last update.
fn heard(play: &Play, id: NodeId) -> Vec<UiEventKind> {
    play.logic
        .events
        .iter()
        .filter(|event| event.reaches(id))
        .map(|event| event.kind.clone())
        .collect()
}

/// A node's box on the screen, in pixels from the top left: x, y, width and height.
fn pixels(scene: &Scene, id: NodeId) -> [f32; 4] {
    let area = scene.rect_to_screen(id, scene.node(id).unwrap().bounds()).unwrap();
    area.to_array().map(|length| (length * 100.0).round() / 100.0)
}

fn touch(play: &mut Play, phase: TouchPhase, position: impl Into<Vec2>) -> Result {
    play.send(InputEvent::Touch { id: 1, phase, position: position.into() }).step()
}

fn keys(play: &mut Play, keys: &[Key]) -> Result {
    keys.iter().try_for_each(|key| play.tap(*key).step())
}

fn button(text: &str) -> Node {
    Node::with(Button::new(text))
}
