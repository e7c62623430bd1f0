//! Gives nodes the places that have been worked out, on whole units.

use std::cmp::Reverse;

use glam::Vec2;
use twinpipe_core::arrange::Placer;
use twinpipe_core::{Assembler, NodeId, NodeRef, Scene};
use twinpipe_gfx::Rect;

use super::UiArranger;
use super::items::{ItemIndex, Origin};
use super::solving::SLACK;
use super::style::sane;
use crate::widgets::widget_mut;

/// Takes a step from a corner of taffy's, which counts downwards, to one of a node's.
const FLIP: Vec2 = Vec2::new(1.0, -1.0);
/// The seconds in which a dropped node returns, unless its parent's glide says.
const RETURN_SECONDS: f32 = 0.2;

/// A node's box, and where its anchor goes in its parent.
struct Spot {
    home: Vec2,
    size: Vec2,
    remainder: Vec2,
}

impl UiArranger {
    /// Parents first.
    pub(super) fn place_all(&mut self, scene: &mut Scene) {
        let mut waiting = std::mem::take(&mut self.to_place);
        waiting.sort_by_cached_key(|index| Reverse(self.items.depth(*index)));
        while let Some(index) = waiting.pop() {
            let item = &mut self.items[index];
            if !std::mem::take(&mut item.awaits_placing) || item.is_gone {
                continue;
            }
            let Some(origin) = self.place(scene, index) else { continue };
            if self.items[index].origin.replace(origin) != Some(origin) {
                let start = waiting.len();
                waiting.extend(&self.items[index].children);
                waiting[start..].iter().for_each(|child| self.items[*child].awaits_placing = true);
            }
        }
    }

    fn place(&mut self, scene: &mut Scene, index: ItemIndex) -> Option<Origin> {
        let item = &self.items[index];
        item.answers.placing?;
        let node = scene.node(item.id).ok()?;
        let Spot { home, size, remainder } = match item.parent {
            Some(parent) => spot_in_flow(item.rect, self.items[parent].origin?, node.anchor()),
            None => spot_of_root(item.rect.size(), item.view, node),
        };
        let glide = item.parent.map_or(0.0, |parent| self.items[parent].layout.glide);
        let is_free = item.parent.is_none() && item.view.is_none();
        let mut placer = Placer(scene.node_mut(item.id).ok()?);
        let item = &mut self.items[index];
        match placer.home().filter(|_| glide > 0.0) {
            Some(shown) if item.home != Some(home) => {
                item.lag = (shown - home, glide);
                self.gliding.insert(item.id);
            }
            _ if item.home.is_none() => item.lag.0 = Vec2::ZERO,
            _ => {}
        }
        item.home = Some(home);
        placer.place((!is_free).then_some(home + item.lag.0), size);
        if std::mem::take(&mut item.awaits_fitting) {
            placer.drawable().fit(Some(size));
        }
        self.note_scroller(self.items[index].id);
        let corner = placer.0.read().bounds().at(Vec2::Y);
        let scrolled = self.scroll_offset(&mut placer, index, size).unwrap_or_default();
        Some(Origin { corner: corner - scrolled * FLIP, remainder })
    }

    /// Tells a scroll view how long its content is.
    fn scroll_offset(&self, placer: &mut Placer, index: ItemIndex, size: Vec2) -> Option<Vec2> {
        let item = &self.items[index];
        let (axes, gutter) = item.scrolling.filter(|_| item.layout.flow.is_some())?;
        let end = |margins: [f32; 4]| Vec2::new(margins[2], margins[3]);
        let children = item.children.iter().map(|child| &self.items[*child]);
        let content =
            children.map(|it| it.rect.max + end(it.layout.margin)).fold(Vec2::ZERO, Vec2::max);
        let bars = Vec2::new(axes.y.into(), axes.x.into()) * gutter;
        let content = content + end(item.layout.padding.unwrap_or_default()) + bars;
        let scroll = widget_mut(placer.drawable())?.scroll_mut()?;
        scroll.set_extent(content.as_dvec2(), size);
        Some(scroll.offset().round().as_vec2())
    }

    /// Has a node that is in a flow start from a point of its parent, and glide back to its place.
    pub fn throw(&mut self, scene: &mut Scene, id: NodeId, from: Vec2) -> Option<()> {
        let index = self.items.find(id)?;
        let glide = self.items[self.items[index].parent?].layout.glide;
        let item = &mut self.items[index];
        let lag = item.lag.0 + from - scene.node(id).ok()?.position();
        item.lag = (lag, if glide > 0.0 { glide } else { RETURN_SECONDS });
        self.gliding.insert(id);
        self.glide(scene, 0.0);
        Some(())
    }

    pub(super) fn glide(&mut self, scene: &mut Scene, seconds: f32) {
        /// What is left of the way at the end of a glide, and the distance that is no longer seen.
        const LEFT: f32 = 0.01;
        const NEAR: f32 = 0.25;
        self.gliding.retain(|id| {
            let Some(item) = self.items.find(*id).map(|it| &mut self.items[it]) else {
                return false;
            };
            let (Some(home), Ok(node)) = (item.home, scene.node_mut(*id)) else { return false };
            // One that is hidden, or has left its flow, stays where it has got to.
            if item.parent.is_none() {
                return false;
            }
            let (lag, duration) = &mut item.lag;
            *lag *= LEFT.powf(seconds / *duration);
            let goes_on = lag.length() > NEAR;
            if !goes_on {
                *lag = Vec2::ZERO;
            }
            let size = node.read().size();
            Placer(node).place(Some(home + *lag), size);
            goes_on
        });
    }
}

/// Halves go up, so that a shift by whole units changes no rounding.
fn whole(point: Vec2) -> Vec2 {
    (point + 0.5 + SLACK).floor()
}

fn anchored(top_left: Vec2, size: Vec2, anchor: Vec2) -> Vec2 {
    top_left + size * (anchor - Vec2::Y)
}

fn spot_in_flow(rect: Rect, parent: Origin, anchor: Vec2) -> Spot {
    let exact = rect.moved(parent.remainder);
    let min = whole(exact.min);
    let size = sane(whole(exact.max) - min);
    let home = anchored(parent.corner + min * FLIP, size, anchor);
    Spot { home, size, remainder: exact.min - min }
}

fn spot_of_root(size: Vec2, view: Option<Rect>, node: NodeRef) -> Spot {
    let home = view.map_or(Vec2::ZERO, |view| anchored(view.at(Vec2::Y), size, node.anchor()));
    // Centred on a whole unit, an even size has its corners on whole units too.
    let even = ((size - SLACK) / 2.0).ceil().max(Vec2::ZERO) * 2.0;
    let size = if view.is_some() { size } else { node.given_size().map_or(even, |_| size) };
    Spot { home, size, remainder: Vec2::ZERO }
}
