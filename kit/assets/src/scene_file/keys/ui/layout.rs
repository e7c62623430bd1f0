use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use twinpipe_ui::{Align, Flow, Justify, Layout, Length};

use super::*;

object! {
    /// How a node lays out its children, and how it is laid out among its siblings.
    LayoutKeys as "Layout" {
        optional {
            /// The order in which its children take their places.
            flow: FlowKey,
            /// A grid's columns: how many equal ones, or the width of each.
            columns: ColumnsKey,
            /// In place of `columns`: as many equal ones as fit, each at least this wide.
            column_width: f32,
            /// Whether a row or a column that is full goes on in another.
            wrap: bool,
            /// Between its children: one number, or across and down.
            gap: OneOr<2>,
            /// Round its children: one number, or left, top, right and bottom.
            padding: OneOr<4>,
            /// Where its children go across a row or a column, or up and down in a grid's cells.
            align: AlignKey,
            /// Where its children go along a row or a column, or from side to side in a grid's cells.
            justify: JustifyKey,
            /// The seconds that its children take to reach new places.
            glide: f32,
            /// It gives way where there is less room.
            width: LengthKey,
            /// As `width`.
            height: LengthKey,
            /// The least width.
            min_width: LengthKey,
            /// The least height.
            min_height: LengthKey,
            /// The most width.
            max_width: LengthKey,
            /// The most height.
            max_height: LengthKey,
            /// Its width divided by its height.
            aspect: f32,
            /// Its share of the room in its parent's row or column.
            grow: f32,
            /// Round itself, as `padding`.
            margin: OneOr<4>,
            /// In place of its parent's `align`.
            align_self: AlignKey,
            /// Where it goes from side to side in a grid's cell or a stack.
            justify_self: AlignKey,
            /// How many of a grid's columns it takes.
            span: Whole<u16>,
            /// Whether it keeps its own position, whatever its parent's flow.
            free: bool,
            /// Whether it covers all that its camera shows.
            fill_view: bool,
        }
    }
}

words!(AlignKey as "LayoutAlign" for Align { Start, Center, End, Stretch });
words!(JustifyKey as "Justify" for Justify { Start, Center, End, Between, Evenly });

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Flow", rename_all = "snake_case")]
pub enum FlowKey {
    Row,
    Column,
    Grid,
    Stack,
}

impl LayoutKeys {
    fn load_flow(&self) -> Outcome<Option<Flow>> {
        let of_grid = presence!(self => columns, column_width);
        let has_columns = of_grid.iter().any(|(_, is_present)| *is_present);
        let Some(flow) = self.flow.0.or(has_columns.then_some(FlowKey::Grid)) else {
            return Ok(None);
        };
        only_if(flow == FlowKey::Grid, of_grid, "only a `grid` has columns")?;
        Ok(Some(match (flow, &self.columns.0) {
            (FlowKey::Row, _) => Flow::Row,
            (FlowKey::Column, _) => Flow::Column,
            (FlowKey::Stack, _) => Flow::Stack,
            (FlowKey::Grid, columns) => {
                exactly_one(of_grid)?;
                match columns {
                    Some(ColumnsKey::Count(count)) => Flow::Grid(count.0),
                    Some(ColumnsKey::Widths(widths)) => {
                        Flow::Table(widths.iter().map(|it| it.0).collect())
                    }
                    None => Flow::GridFit(self.column_width.or(0.0)),
                }
            }
        }))
    }
}

impl Keys for LayoutKeys {
    type Value = Layout;

    fn load(&self, _: &mut Loader) -> Outcome<Layout> {
        let length = |key: Key<LengthKey>| key.0.map_or(Length::Auto, |it| it.0);
        let layout = Layout {
            flow: self.load_flow()?,
            wrap: self.wrap.or(false),
            gap: self.gap.0.map(|it| it.0.into()),
            padding: self.padding.0.map(|it| it.0),
            align: self.align.get(),
            justify: self.justify.get(),
            glide: self.glide.or(0.0),
            width: length(self.width),
            height: length(self.height),
            min_width: length(self.min_width),
            min_height: length(self.min_height),
            max_width: length(self.max_width),
            max_height: length(self.max_height),
            aspect: self.aspect.get(),
            grow: self.grow.or(0.0),
            margin: self.margin.0.map_or([0.0; 4], |it| it.0),
            align_self: self.align_self.get(),
            justify_self: self.justify_self.get(),
            span: self.span.or(0),
            free: self.free.or(false),
            fill_view: self.fill_view.or(false),
        };
        layout.check()?;
        Ok(layout)
    }

    fn save(layout: &Layout, _: &mut Saver) -> Outcome<Self> {
        layout.check()?;
        let length = |length| Key::unless(LengthKey(length), LengthKey(Length::Auto));
        let grid = |columns| (Some(FlowKey::Grid), Some(columns), None);
        let (flow, columns, column_width) = match &layout.flow {
            None => (None, None, None),
            Some(Flow::Row) => (Some(FlowKey::Row), None, None),
            Some(Flow::Column) => (Some(FlowKey::Column), None, None),
            Some(Flow::Stack) => (Some(FlowKey::Stack), None, None),
            Some(Flow::Grid(count)) => grid(ColumnsKey::Count(Whole(*count))),
            Some(Flow::Table(widths)) => {
                grid(ColumnsKey::Widths(widths.iter().copied().map(LengthKey).collect()))
            }
            Some(Flow::GridFit(width)) => (Some(FlowKey::Grid), None, Some(*width)),
        };
        Ok(Self {
            flow: Key(flow),
            columns: Key(columns),
            column_width: Key(column_width),
            wrap: Key::unless(layout.wrap, false),
            gap: Key(layout.gap.map(|gap| OneOr(gap.into()))),
            padding: Key(layout.padding.map(OneOr)),
            align: Key::maybe(layout.align),
            justify: Key::maybe(layout.justify),
            glide: Key::unless(layout.glide, 0.0),
            width: length(layout.width),
            height: length(layout.height),
            min_width: length(layout.min_width),
            min_height: length(layout.min_height),
            max_width: length(layout.max_width),
            max_height: length(layout.max_height),
            aspect: Key(layout.aspect),
            grow: Key::unless(layout.grow, 0.0),
            margin: Key::unless(OneOr(layout.margin), OneOr([0.0; 4])),
            align_self: Key::maybe(layout.align_self),
            justify_self: Key::maybe(layout.justify_self),
            span: Key::unless(layout.span, 0),
            free: Key::unless(layout.free, false),
            fill_view: Key::unless(layout.fill_view, false),
        })
    }

    fn weight(&self) -> usize {
        match &self.columns.0 {
            Some(ColumnsKey::Widths(widths)) => 1 + widths.len() / SMALL_THINGS_PER_NODE,
            _ => 1,
        }
    }
}

/// Units, or a text such as `50%`, `2fr` or `auto`.
#[derive(Clone, Copy, PartialEq)]
pub struct LengthKey(Length);

impl<'de> Deserialize<'de> for LengthKey {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(json)?;
        let text = value.as_str().unwrap_or_default().trim();
        let before = |unit| text.strip_suffix(unit)?.trim().parse().ok();
        let length = (value.as_f64().map(|units| Length::Units(units as f32)))
            .or(before("%").map(Length::Percent))
            .or(before("fr").map(Length::Share))
            .or((text == "auto").then_some(Length::Auto));
        let refusal = || format!(r#"{value} is not a length; write 120, "50%", "1fr" or "auto""#);
        length.map(Self).ok_or_else(|| D::Error::custom(refusal()))
    }
}

impl Serialize for LengthKey {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Length::Auto => json.serialize_str("auto"),
            Length::Units(units) => json.serialize_f32(units),
            Length::Percent(share) => json.collect_str(&format_args!("{share}%")),
            Length::Share(share) => json.collect_str(&format_args!("{share}fr")),
        }
    }
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
pub enum ColumnsKey {
    Count(Whole<u16>),
    Widths(Vec<LengthKey>),
}

// An untagged enum would not say what is wrong.
impl<'de> Deserialize<'de> for ColumnsKey {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        match Value::deserialize(json)? {
            list @ Value::Array(_) => Vec::deserialize(list).map(Self::Widths),
            count => Whole::deserialize(count).map(Self::Count),
        }
        .map_err(D::Error::custom)
    }
}

/// `N` numbers, or one for them all.
#[derive(Clone, Copy, PartialEq)]
pub struct OneOr<const N: usize>([f32; N]);

impl<'de, const N: usize> Deserialize<'de> for OneOr<N> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(json)?;
        let one = value.as_f64().map(|number| [number as f32; N]);
        let all = one.or_else(|| Some(Numbers::deserialize(&value).ok()?.0));
        let refusal = || format!("{value} is neither a number nor a list of {N} numbers");
        all.map(Self).ok_or_else(|| D::Error::custom(refusal()))
    }
}

impl<const N: usize> Serialize for OneOr<N> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self.0 == [self.0[0]; N] {
            true => json.serialize_f32(self.0[0]),
            false => Numbers(self.0).serialize(json),
        }
    }
}
