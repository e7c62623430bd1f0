//! An item's style as taffy reads it. Taffy's own holds pointers, which would keep a scene on one
//! thread.

use glam::Vec2;
use taffy::prelude::*;
use taffy::{CoreStyle, FlexboxContainerStyle, FlexboxItemStyle, GridItemStyle, Overflow, Point};

use crate::{Flow, Length};

#[derive(Clone, PartialEq)]
pub(super) struct Style {
    pub size: [Length; 2],
    pub min_size: [Length; 2],
    pub max_size: [Length; 2],
    pub aspect: Option<f32>,
    pub margin: [f32; 4],
    pub basis: Length,
    pub grow: f32,
    pub shrinks: bool,
    pub align_self: Option<AlignSelf>,
    pub justify_self: Option<AlignSelf>,
    /// How many of a grid's columns it takes. `None` puts it in the first cell, as in a stack.
    pub span: Option<u16>,
    pub overflow: Point<Overflow>,
    pub gutter: f32,
    /// `None` if it has no children to lay out.
    pub flow: Option<Flow>,
    pub wrap: bool,
    pub padding: [f32; 4],
    pub gap: Vec2,
    pub align_items: AlignItems,
    pub justify_items: AlignItems,
    pub align_content: AlignContent,
    pub justify_content: JustifyContent,
}

impl Style {
    pub const PLAIN: Self = Self {
        size: [Length::Auto; 2],
        min_size: [Length::Auto; 2],
        max_size: [Length::Auto; 2],
        aspect: None,
        margin: [0.0; 4],
        basis: Length::Auto,
        grow: 0.0,
        shrinks: true,
        align_self: None,
        justify_self: None,
        span: Some(1),
        overflow: Point { x: Overflow::Visible, y: Overflow::Visible },
        gutter: 0.0,
        flow: None,
        wrap: false,
        padding: [0.0; 4],
        gap: Vec2::ZERO,
        align_items: AlignItems::STRETCH,
        justify_items: AlignItems::STRETCH,
        align_content: AlignContent::NORMAL,
        justify_content: JustifyContent::NORMAL,
    };

    /// Whether its size may depend on its parent's.
    pub fn has_percentages(&self) -> bool {
        let lengths = [self.size, self.min_size, self.max_size];
        lengths.as_flattened().iter().any(|length| matches!(length, Length::Percent(_)))
    }

    /// What it says as a grid.
    pub fn grid(&self) -> taffy::Style {
        let column = |width: &Length| match *width {
            Length::Share(share) => flex(share),
            _ => resolved(*width),
        };
        let is_stack = self.flow == Some(Flow::Stack);
        taffy::Style {
            display: Display::Grid,
            size: self.size(),
            min_size: self.min_size(),
            max_size: self.max_size(),
            aspect_ratio: self.aspect,
            margin: self.margin(),
            padding: self.padding(),
            overflow: self.overflow,
            scrollbar_width: self.gutter,
            gap: self.gap(),
            align_items: self.align_items,
            justify_items: self.justify_items,
            align_content: self.align_content,
            grid_template_rows: if is_stack { evenly_sized_tracks(1) } else { Vec::new() },
            grid_template_columns: match &self.flow {
                Some(Flow::Grid(columns)) => evenly_sized_tracks(*columns),
                Some(Flow::GridFit(least)) => {
                    let track = minmax(length(*least), fr(1.0_f32));
                    vec![repeat(RepetitionCount::AutoFill, vec![track])]
                }
                Some(Flow::Table(columns)) => columns.iter().map(column).collect(),
                _ => evenly_sized_tracks(1),
            },
            ..taffy::Style::DEFAULT
        }
    }
}

fn resolved<T: TaffyAuto + FromLength + FromPercent>(given: Length) -> T {
    match given {
        Length::Auto | Length::Share(_) => auto(),
        Length::Units(units) => length(units),
        Length::Percent(share) => percent(share / 100.0),
    }
}

fn size_of<T: TaffyAuto + FromLength + FromPercent>([width, height]: [Length; 2]) -> Size<T> {
    Size { width: resolved(width), height: resolved(height) }
}

fn sides<T: FromLength>(lengths: [f32; 4]) -> Rect<T> {
    let [left, top, right, bottom] = lengths.map(length);
    Rect { left, top, right, bottom }
}

macro_rules! getters {
    ($style:ident: $($name:ident -> $type:ty = $value:expr;)*) => {$(
        #[inline]
        fn $name(&self) -> $type {
            let $style = self;
            $value
        }
    )*};
}

impl CoreStyle for Style {
    type CustomIdent = String;

    getters! { it:
        size -> Size<Dimension> = size_of(it.size);
        min_size -> Size<LengthPercentageAuto> = size_of(it.min_size);
        max_size -> Size<LengthPercentageAuto> = size_of(it.max_size);
        aspect_ratio -> Option<f32> = it.aspect;
        margin -> Rect<LengthPercentageAuto> = sides(it.margin);
        padding -> Rect<LengthPercentage> = sides(it.padding);
        overflow -> Point<Overflow> = it.overflow;
        scrollbar_width -> f32 = it.gutter;
    }
}

impl FlexboxContainerStyle for Style {
    getters! { it:
        flex_direction -> FlexDirection = match it.flow {
            Some(Flow::Row) => FlexDirection::Row,
            _ => FlexDirection::Column,
        };
        flex_wrap -> FlexWrap = if it.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap };
        gap -> Size<LengthPercentage> = Size { width: length(it.gap.x), height: length(it.gap.y) };
        align_items -> AlignItems = it.align_items;
        align_content -> AlignContent = it.align_content;
        justify_content -> JustifyContent = it.justify_content;
    }
}

impl FlexboxItemStyle for Style {
    getters! { it:
        flex_basis -> Dimension = resolved(it.basis);
        flex_grow -> f32 = it.grow;
        flex_shrink -> f32 = it.shrinks.into();
        align_self -> Option<AlignSelf> = it.align_self;
    }
}

impl GridItemStyle for Style {
    getters! { it:
        grid_row -> Line<GridPlacement> = it.span.map_or(line(1), |_| auto());
        grid_column -> Line<GridPlacement> = it.span.map_or(line(1), span);
        align_self -> Option<AlignSelf> = it.align_self;
        justify_self -> Option<AlignSelf> = it.justify_self;
    }
}
