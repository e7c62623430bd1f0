//! How a node lays out its children, and how it is laid out among its siblings.

use glam::Vec2;
use twinpipe_core::Error;

/// The most that any number of a [`Layout`] may be.
pub const MAX_LAYOUT_LENGTH: f32 = 1_000_000.0;
/// The most columns that a grid may be given.
pub const MAX_GRID_COLUMNS: usize = 1000;
/// The most children that a grid or a table may lay out. A [`List`](crate::List) has no such limit.
pub const MAX_GRID_CELLS: usize = 10_000;

/// A width or a height. A number converts into `Units`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// What the content needs.
    #[default]
    Auto,
    /// In the node's units.
    Units(f32),
    /// Of the room inside the parent, from 0 to 100.
    Percent(f32),
    /// For a [table](Flow::Table)'s column: a share of what the others leave. Elsewhere it is `Auto`.
    Share(f32),
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// The order in which children take their places.
#[derive(Clone, Debug, PartialEq)]
pub enum Flow {
    /// From left to right.
    Row,
    /// From the top down.
    Column,
    /// In rows of this many equal columns.
    Grid(u16),
    /// In rows of as many equal columns as fit, each at least this wide.
    GridFit(f32),
    /// In rows, with columns of these widths.
    Table(Vec<Length>),
    /// All in the same place.
    Stack,
}

/// Where something goes in the room that it has: from the left, or from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Align {
    Start,
    Center,
    End,
    Stretch,
}

/// Where the spare room of a row or a column goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justify {
    /// After the children.
    Start,
    /// Half before them, and half after.
    Center,
    /// Before them.
    End,
    /// Between them.
    Between,
    /// Between them and at both ends.
    Evenly,
}

/// A node's part in a layout, after CSS's flexbox and grid. Each field has a builder of its name.
///
/// A field that is `None` is as the node's widget has it, or else as it says here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// How its children are laid out. With none, they keep their own positions.
    pub flow: Option<Flow>,
    /// Whether a row or a column that is full goes on in another.
    pub wrap: bool,
    /// Between its children, across and down.
    pub gap: Option<Vec2>,
    /// Round its children: left, top, right and bottom.
    pub padding: Option<[f32; 4]>,
    /// Where its children go across a row or a column, or up and down in a grid's cells. A row
    /// centres them, and the rest stretch them.
    pub align: Option<Align>,
    /// Where its children go along a row or a column, or from side to side in a grid's cells.
    pub justify: Option<Justify>,
    /// The seconds that its children take to reach new places.
    pub glide: f32,
    /// It gives way where there is less room, which a size given to the node does not.
    pub width: Length,
    /// As `width`.
    pub height: Length,
    /// The least width.
    pub min_width: Length,
    /// The least height.
    pub min_height: Length,
    /// The most width.
    pub max_width: Length,
    /// The most height.
    pub max_height: Length,
    /// Its width divided by its height.
    pub aspect: Option<f32>,
    /// Its share of the room in its parent's row or column.
    pub grow: f32,
    /// Round itself: left, top, right and bottom.
    pub margin: [f32; 4],
    /// In place of its parent's `align`.
    pub align_self: Option<Align>,
    /// Where it goes from side to side in a grid's cell or a stack.
    pub justify_self: Option<Align>,
    /// How many of a grid's columns it takes, if more than one.
    pub span: u16,
    /// Whether it keeps its own position, whatever its parent's flow.
    pub free: bool,
    /// Whether it covers all that its camera shows.
    pub fill_view: bool,
}

macro_rules! flags {
    ($($flag:ident)*) => {$(
        #[doc = concat!("Turns [`", stringify!($flag), "`](field@Self::", stringify!($flag), ") on.")]
        #[must_use]
        pub fn $flag(self) -> Self {
            Self { $flag: true, ..self }
        }
    )*};
}

impl Layout {
    /// One with no flow of its own: for a widget, a label or a picture.
    pub fn item() -> Self {
        Self::default()
    }

    /// Children from left to right.
    pub fn row() -> Self {
        Self::item().flow(Flow::Row)
    }

    /// Children from the top down.
    pub fn column() -> Self {
        Self::item().flow(Flow::Column)
    }

    /// Children in this many equal columns.
    pub fn grid(columns: u16) -> Self {
        Self::item().flow(Flow::Grid(columns))
    }

    /// Children in as many equal columns as fit, each at least this wide.
    pub fn grid_fit(min_width: f32) -> Self {
        Self::item().flow(Flow::GridFit(min_width))
    }

    /// Children in columns of these widths.
    pub fn table(columns: impl IntoIterator<Item = Length>) -> Self {
        Self::item().flow(Flow::Table(columns.into_iter().collect()))
    }

    /// Children on top of each other.
    pub fn stack() -> Self {
        Self::item().flow(Flow::Stack)
    }

    twinpipe_core::builders! {
        flow: Flow => Some(flow),
        gap: f32 => Some(Vec2::splat(gap)),
        padding: f32 => Some([padding; 4]),
        align: Align => Some(align),
        justify: Justify => Some(justify),
        glide: f32 => glide,
        width: impl Into<Length> => width.into(),
        height: impl Into<Length> => height.into(),
        min_width: impl Into<Length> => min_width.into(),
        min_height: impl Into<Length> => min_height.into(),
        max_width: impl Into<Length> => max_width.into(),
        max_height: impl Into<Length> => max_height.into(),
        aspect: f32 => Some(aspect),
        grow: f32 => grow,
        margin: f32 => [margin; 4],
        align_self: Align => Some(align_self),
        justify_self: Align => Some(justify_self),
        span: u16 => span,
    }

    flags!(wrap free fill_view);

    /// Puts its children in the middle, both ways.
    #[must_use]
    pub fn centered(self) -> Self {
        self.align(Align::Center).justify(Justify::Center)
    }

    /// Puts it at a side or a corner of a stack or of a grid's cell.
    #[must_use]
    pub fn at(self, across: Align, down: Align) -> Self {
        self.justify_self(across).align_self(down)
    }

    /// With what it leaves open taken from a widget's own.
    pub(crate) fn or(self, own: Self) -> Self {
        Self {
            flow: self.flow.or(own.flow),
            gap: self.gap.or(own.gap),
            padding: self.padding.or(own.padding),
            align: self.align.or(own.align),
            justify: self.justify.or(own.justify),
            fill_view: self.fill_view || own.fill_view,
            ..self
        }
    }

    /// Refuses numbers that cannot be laid out.
    pub fn check(&self) -> Result<(), Error> {
        let Self { width, height, min_width, min_height, max_width, max_height, .. } = *self;
        let columns = if let Some(Flow::Table(columns)) = &self.flow { &columns[..] } else { &[] };
        let lengths = [width, height, min_width, min_height, max_width, max_height];
        let number = |length: &Length| match *length {
            Length::Auto => None,
            Length::Units(it) | Length::Percent(it) | Length::Share(it) => Some(it),
        };
        check_all("a length", 0.0, lengths.iter().chain(columns).filter_map(number))?;
        check_all("a gap", -MAX_LAYOUT_LENGTH, self.gap.unwrap_or_default().to_array())?;
        check_all("a margin", -MAX_LAYOUT_LENGTH, self.margin)?;
        check_all("a padding", 0.0, self.padding.unwrap_or_default())?;
        check_all("`grow` and `glide`", 0.0, [self.grow, self.glide])?;
        check_all("an aspect", 1e-6, self.aspect)?;
        let count = match self.flow {
            Some(Flow::GridFit(width)) => {
                check_all("a column's width", 1.0, [width]).map(|()| 1)?
            }
            Some(Flow::Grid(count)) => count.into(),
            Some(Flow::Table(_)) => columns.len(),
            _ => 1,
        };
        match [count, self.span.max(1).into()]
            .into_iter()
            .find(|it| !(1..=MAX_GRID_COLUMNS).contains(it))
        {
            Some(count) => {
                Err(bad(format!("{count} columns must be from 1 to {MAX_GRID_COLUMNS}")))
            }
            None => Ok(()),
        }
    }
}

fn bad(why: String) -> Error {
    Error::Invalid { what: "layout", why }
}

fn check_all(what: &str, least: f32, numbers: impl IntoIterator<Item = f32>) -> Result<(), Error> {
    match numbers.into_iter().find(|it| !(least..=MAX_LAYOUT_LENGTH).contains(it)) {
        Some(it) => {
            Err(bad(format!("{what} must be from {least} to {MAX_LAYOUT_LENGTH}, not {it}")))
        }
        None => Ok(()),
    }
}
