//! Puts a node's layout in taffy's words.

use glam::Vec2;
use taffy::prelude::*;
use taffy::{Overflow, Point};
use twinpipe_core::{Assembler, NodeRef};

use super::items::Item;
use crate::{Align, Flow, Justify, Length, MAX_LAYOUT_LENGTH};

pub(super) fn style_of(item: &Item, parent: Option<&Item>, node: NodeRef) -> Style {
    let layout = &item.layout;
    let [left, top, right, bottom] = layout.margin.map(length);
    let mut style = Style {
        size: Size { width: resolved(layout.width), height: resolved(layout.height) },
        min_size: Size { width: resolved(layout.min_width), height: resolved(layout.min_height) },
        max_size: Size { width: resolved(layout.max_width), height: resolved(layout.max_height) },
        aspect_ratio: layout.aspect,
        margin: Rect { left, top, right, bottom },
        flex_grow: layout.grow,
        align_self: layout.align_self.map(alignment),
        justify_self: layout.justify_self.map(alignment),
        ..Style::DEFAULT
    };
    if let Some((axes, gutter)) = item.scrolling {
        let overflow = |scrolls| if scrolls { Overflow::Scroll } else { Overflow::Hidden };
        style.overflow = Point { x: overflow(axes.x), y: overflow(axes.y) };
        style.scrollbar_width = if item.children.is_empty() { 0.0 } else { gutter };
    }
    match node.given_size() {
        Some(size) => fix_size(&mut style, size),
        None if item.children.is_empty() => keep_shape(&mut style, item, node),
        None => {}
    }
    if let Some(flow) = layout.flow.as_ref().filter(|_| !item.children.is_empty()) {
        lay_out_children(&mut style, item, flow);
    }
    if let Some(parent) = parent {
        join_flow(&mut style, item, parent);
    }
    style
}

/// Whether its size may depend on its parent's.
pub(super) fn has_percentages(item: &Item) -> bool {
    let crate::Layout { width, height, min_width, min_height, max_width, max_height, .. } = item.layout;
    let lengths = [width, height, min_width, min_height, max_width, max_height];
    let is_percent = |length: &Length| matches!(length, Length::Percent(_));
    matches!(width, Length::Units(_)) || lengths.iter().any(is_percent)
}

/// Within what can be laid out, whatever a drawable or a game has made of it.
pub(super) fn sane(size: Vec2) -> Vec2 {
    Vec2::select(size.is_nan_mask(), Vec2::ZERO, size.abs()).min(Vec2::splat(MAX_LAYOUT_LENGTH))
}

fn resolved<T: TaffyAuto + FromLength + FromPercent>(given: Length) -> T {
    match given {
        Length::Auto | Length::Share(_) => auto(),
        Length::Units(units) => length(units),
        Length::Percent(share) => percent(share / 100.0),
    }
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
    let size = sane(size);
    if style.size.width.is_auto() {
        style.size.width = length(size.x);
        style.flex_shrink = 0.0;
    }
    if style.size.height.is_auto() {
        style.size.height = length(size.y);
        style.flex_shrink = 0.0;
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
    if natural.min_element() == 0.0 {
        return;
    }
    match [style.size.width.is_auto(), style.size.height.is_auto()] {
        [true, true] if layout.aspect.is_none() => fix_size(style, natural),
        [false, false] => {}
        _ => style.aspect_ratio = layout.aspect.or(Some(natural.x / natural.y)),
    }
}

fn lay_out_children(style: &mut Style, item: &Item, flow: &Flow) {
    let layout = &item.layout;
    let [left, top, right, bottom] = layout.padding.unwrap_or_default().map(length);
    let gap = layout.gap.unwrap_or_default();
    let usual = if *flow == Flow::Row { Align::Center } else { Align::Stretch };
    style.padding = Rect { left, top, right, bottom };
    style.gap = Size { width: length(gap.x), height: length(gap.y) };
    style.align_items = alignment(layout.align.unwrap_or(usual));
    if layout.wrap || item.scrolling.is_some() {
        style.align_content = match layout.align {
            Some(Align::Center) => AlignContent::SAFE_CENTER,
            Some(Align::End) => AlignContent::SAFE_END,
            _ => AlignContent::START,
        };
    }
    style.grid_template_columns = match flow {
        Flow::Row | Flow::Column => return lay_out_line(style, item, flow),
        Flow::Grid(columns) => evenly_sized_tracks(*columns),
        Flow::GridFit(least) => {
            vec![repeat(RepetitionCount::AutoFill, vec![minmax(length(*least), fr(1.0_f32))])]
        }
        Flow::Table(columns) => columns.iter().map(column).collect(),
        Flow::Stack => {
            style.grid_template_rows = evenly_sized_tracks(1);
            evenly_sized_tracks(1)
        }
    };
    style.display = Display::Grid;
    style.justify_items = alignment(match layout.justify {
        None => Align::Stretch,
        Some(Justify::Start) => Align::Start,
        Some(Justify::End) => Align::End,
        Some(_) => Align::Center,
    });
}

fn column(width: &Length) -> GridTemplateComponent<String> {
    if let Length::Share(share) = *width { flex(share) } else { resolved(*width) }
}

fn lay_out_line(style: &mut Style, item: &Item, flow: &Flow) {
    style.display = Display::Flex;
    style.flex_direction = if *flow == Flow::Row { FlexDirection::Row } else { FlexDirection::Column };
    style.flex_wrap = if item.layout.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap };
    style.justify_content = match item.layout.justify.unwrap_or(Justify::Start) {
        Justify::Start => JustifyContent::START,
        Justify::Center => JustifyContent::SAFE_CENTER,
        Justify::End => JustifyContent::SAFE_END,
        Justify::Between => JustifyContent::SPACE_BETWEEN,
        Justify::Evenly => JustifyContent::SPACE_EVENLY,
    };
}

fn join_flow(style: &mut Style, item: &Item, parent: &Item) {
    let scrolls = parent.scrolling.map(|(axes, _)| axes).unwrap_or_default();
    let layout = &item.layout;
    if let (Length::Units(_), Length::Auto, false) = (layout.width, layout.max_width, scrolls.x) {
        style.max_size.width = percent(1.0_f32);
    }
    let (along, is_scrolled) = match parent.layout.flow {
        Some(Flow::Row) => (style.size.width, scrolls.x),
        Some(Flow::Column) => (style.size.height, scrolls.y),
        Some(Flow::Stack) => {
            (style.grid_row, style.grid_column) = (line(1), line(1));
            return;
        }
        _ => {
            style.grid_column = span(layout.span.max(1));
            return;
        }
    };
    if is_scrolled {
        style.flex_shrink = 0.0;
    } else if layout.grow > 0.0 && along.is_auto() && !parent.layout.wrap {
        // Shares are of all the room, so that equal ones are equally long.
        style.flex_basis = percent(0.0_f32);
    }
}
