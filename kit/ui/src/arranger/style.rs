//! Works out an item's style from its layout, its node and its parent.

use glam::Vec2;
use taffy::{AlignContent, AlignItems, JustifyContent, Overflow, Point};
use twinpipe_core::{Assembler, NodeRef};

use super::items::Item;
use super::taffy_style::Style;
use crate::{Align, Flow, Justify, Length, MAX_LAYOUT_LENGTH};

pub(super) fn style_of(item: &Item, parent: Option<&Item>, node: NodeRef) -> Style {
    let layout = &item.layout;
    let or_auto = |length| if let Length::Share(_) = length { Length::Auto } else { length };
    let mut style = Style {
        size: [layout.width, layout.height].map(or_auto),
        min_size: [layout.min_width, layout.min_height],
        max_size: [layout.max_width, layout.max_height],
        aspect: layout.aspect,
        margin: layout.margin,
        grow: layout.grow,
        align_self: layout.align_self.map(alignment),
        justify_self: layout.justify_self.map(alignment),
        ..Style::PLAIN
    };
    if let Some((axes, gutter)) = item.scrolling {
        let overflow = |scrolls| if scrolls { Overflow::Scroll } else { Overflow::Hidden };
        style.overflow = Point { x: overflow(axes.x), y: overflow(axes.y) };
        style.gutter = if item.children.is_empty() { 0.0 } else { gutter };
    }
    match node.given_size() {
        Some(size) => fix_size(&mut style, size),
        None if item.children.is_empty() => keep_shape(&mut style, item, node),
        None => {}
    }
    if !item.children.is_empty() {
        lay_out_children(&mut style, item);
    }
    if let Some(parent) = parent {
        join_flow(&mut style, item, parent);
    }
    style
}

/// Within what can be laid out, whatever a drawable or a game has made of it.
pub(super) fn sane(size: Vec2) -> Vec2 {
    Vec2::select(size.is_nan_mask(), Vec2::ZERO, size.abs()).min(Vec2::splat(MAX_LAYOUT_LENGTH))
}

/// What overflows is kept from the left and the top, where it could not be scrolled to.
fn alignment(align: Align) -> AlignItems {
    match align {
        Align::Start => AlignItems::START,
        Align::Center => AlignItems::SAFE_CENTER,
        Align::End => AlignItems::SAFE_END,
        Align::Stretch => AlignItems::STRETCH,
    }
}

/// Along each axis for which the layout gives no length.
fn fix_size(style: &mut Style, size: Vec2) {
    for (length, fixed) in style.size.iter_mut().zip(sane(size).to_array()) {
        if *length == Length::Auto {
            *length = Length::Units(fixed);
            style.shrinks = false;
        }
    }
}

/// A picture is not stretched out of shape, unless it asks to be.
fn keep_shape(style: &mut Style, item: &Item, node: NodeRef) {
    let layout = &item.layout;
    let stretches = [layout.align_self, layout.justify_self].contains(&Some(Align::Stretch));
    if stretches || layout.grow > 0.0 || node.drawable().size_within(f32::INFINITY).is_some() {
        return;
    }
    let natural = sane(node.drawable().natural_size());
    match style.size.map(|length| length == Length::Auto) {
        _ if natural.min_element() == 0.0 => {}
        [true, true] if layout.aspect.is_none() => fix_size(style, natural),
        [false, false] => {}
        _ => style.aspect = layout.aspect.or(Some(natural.x / natural.y)),
    }
}

fn lay_out_children(style: &mut Style, item: &Item) {
    let layout = &item.layout;
    let usual = if layout.flow == Some(Flow::Row) { Align::Center } else { Align::Stretch };
    style.flow = layout.flow.clone();
    style.wrap = layout.wrap;
    style.padding = layout.padding.unwrap_or_default();
    style.gap = layout.gap.unwrap_or_default();
    style.align_items = alignment(layout.align.unwrap_or(usual));
    if layout.wrap || item.scrolling.is_some() {
        style.align_content = match layout.align {
            Some(Align::Center) => AlignContent::SAFE_CENTER,
            Some(Align::End) => AlignContent::SAFE_END,
            _ => AlignContent::START,
        };
    }
    let (in_line, in_cell) = match layout.justify {
        None => (JustifyContent::START, Align::Stretch),
        Some(Justify::Start) => (JustifyContent::START, Align::Start),
        Some(Justify::Center) => (JustifyContent::SAFE_CENTER, Align::Center),
        Some(Justify::End) => (JustifyContent::SAFE_END, Align::End),
        Some(Justify::Between) => (JustifyContent::SPACE_BETWEEN, Align::Center),
        Some(Justify::Evenly) => (JustifyContent::SPACE_EVENLY, Align::Center),
    };
    style.justify_content = in_line;
    style.justify_items = alignment(in_cell);
}

fn join_flow(style: &mut Style, item: &Item, parent: &Item) {
    let scrolls = parent.scrolling.map(|(axes, _)| axes).unwrap_or_default();
    let layout = &item.layout;
    if let (Length::Units(_), Length::Auto, false) = (layout.width, layout.max_width, scrolls.x) {
        style.max_size[0] = Length::Percent(100.0);
    }
    let axis = match parent.layout.flow {
        Some(Flow::Row) => 0,
        Some(Flow::Column) => 1,
        ref flow => {
            style.span = (*flow != Some(Flow::Stack)).then_some(layout.span.max(1));
            return;
        }
    };
    if scrolls.test(axis) {
        style.shrinks = false;
    } else if layout.grow > 0.0 && style.size[axis] == Length::Auto && !parent.layout.wrap {
        // Shares are of all the room, so that equal ones are equally long.
        style.basis = Length::Percent(0.0);
    }
}
