//! Saved JSON is serde_json's pretty form, but for lists, which stay on their line as a position
//! should, and whole numbers, which have no `.0`.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

#[derive(Default)]
pub struct Formatted {
    pub json: String,
    /// How many objects and lists deep it goes.
    pub depth: usize,
    /// NaN and infinity come out as `null` too.
    pub has_null: bool,
}

pub fn format(value: &impl Serialize) -> Formatted {
    let mut formatted = Formatted::default();
    let mut text = Vec::new();
    let layout = Layout { objects: PrettyFormatter::new(), depth: 0, formatted: &mut formatted };
    let mut json = serde_json::Serializer::with_formatter(&mut text, layout);
    value.serialize(&mut json).expect("keys are plain data");
    text.push(b'\n');
    Formatted { json: String::from_utf8(text).expect("JSON is UTF-8"), ..formatted }
}

struct Layout<'a> {
    objects: PrettyFormatter<'static>,
    depth: usize,
    formatted: &'a mut Formatted,
}

impl Layout<'_> {
    fn descend(&mut self) {
        self.depth += 1;
        self.formatted.depth = self.formatted.depth.max(self.depth);
    }
}

/// The number, if it is whole and small enough to be exact.
fn whole(number: f64) -> Option<i64> {
    let whole = f64::from(number as i32);
    (whole.to_bits() == number.to_bits()).then_some(whole as i64)
}

impl Formatter for Layout<'_> {
    fn write_null<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.formatted.has_null = true;
        CompactFormatter.write_null(out)
    }

    fn write_f32<W: ?Sized + Write>(&mut self, out: &mut W, number: f32) -> Result<()> {
        match whole(number.into()) {
            Some(whole) => self.write_i64(out, whole),
            None => CompactFormatter.write_f32(out, number),
        }
    }

    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, number: f64) -> Result<()> {
        match whole(number) {
            Some(whole) => self.write_i64(out, whole),
            None => CompactFormatter.write_f64(out, number),
        }
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.descend();
        CompactFormatter.begin_array(out)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        if is_first { Ok(()) } else { out.write_all(b", ") }
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.depth -= 1;
        CompactFormatter.end_array(out)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.descend();
        self.objects.begin_object(out)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.objects.begin_object_key(out, is_first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.objects.begin_object_value(out)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.objects.end_object_value(out)
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.depth -= 1;
        self.objects.end_object(out)
    }
}
