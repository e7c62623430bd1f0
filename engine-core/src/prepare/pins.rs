//! Keeps pinned nodes at their points of the view, and has those with parallax lag behind it.

use glam::{Mat4, Vec2};

use super::context::{PrepareContext, ViewChange};
use crate::Pin;
use crate::tree::{Changes, KeySort, Lagging};
use crate::view::View;

pub(super) fn place(
    PrepareContext { tree, views, view_change, lists, worlds }: &mut PrepareContext,
) {
    let mut pinned = Vec::new();
    if *view_change == ViewChange::None {
        let moves = Changes::POSITION | Changes::BASIS | Changes::PARENT;
        let changes = moves | Changes::LAYERS | Changes::CONTENT | Changes::ADDED;
        lists.pinned.find_affected(tree, changes, |_| true, &mut pinned);
    } else {
        pinned.extend(lists.pinned.iter());
    }
    // A pinned parent must be in place before its pinned descendants are.
    KeySort::default().sort(&mut pinned, |slot| tree.lineage(slot).count() as u32);
    worlds.clear();
    for slot in pinned {
        let parent = worlds.parent_of(tree, slot).matrix;
        let pin = tree.extra(slot).and_then(|extra| extra.pin);
        let seeing = || views.iter().filter(|view| view.sees(tree.layers(slot)));
        let deciding = seeing().min_by_key(|view| view.setup.texture.is_some());
        let on_screen = seeing().rfind(|view| view.setup.texture.is_none());
        if let Some((&lagging, parallax)) = tree.lagging(slot).zip(tree.parallax(slot)) {
            let lag_in = |view: &View| parallax.shift(view.center_in(&parent));
            let lag = deciding.filter(|_| pin.is_none()).map_or(Vec2::ZERO, lag_in);
            tree.set_lagging(slot, Lagging { lag, ..lagging });
        }
        if let Some(place) = pin.and_then(|pin| place_of(pin, on_screen?, &parent)) {
            tree.set_position(slot, tree.position_for(slot, place));
        }
    }
}

fn place_of(pin: Pin, view: &View, parent: &Mat4) -> Option<Vec2> {
    let down = Vec2::new(1.0, -1.0);
    let pixel = view.pixels().at(Vec2::Y + pin.at * down) + pin.offset * down * view.scale;
    view.point_at(parent, pixel)
}
