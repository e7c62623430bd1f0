//! Keeps pinned nodes at their points of the view.

use glam::Vec2;

use super::context::{PrepareContext, ViewChange};
use crate::tree::{Changes, KeySort};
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
        let on_screen = |view: &&View| view.setup.texture.is_none() && view.sees(tree.layers(slot));
        let Some(view) = views.iter().rfind(on_screen) else { continue };
        let Some(pin) = tree.extra(slot).and_then(|extra| extra.pin) else { continue };
        let down = Vec2::new(1.0, -1.0);
        let pixel = view.pixels().at(Vec2::Y + pin.at * down) + pin.offset * down * view.scale;
        if let Some(place) = view.point_at(&worlds.parent_of(tree, slot).matrix, pixel) {
            tree.set_position(slot, place);
        }
    }
}
