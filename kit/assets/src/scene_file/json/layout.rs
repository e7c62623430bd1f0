//! A formatter for people: what fits on a line takes one, and long lists of numbers wrap.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

use super::stack;

const WIDTH: usize = 100;

pub struct Formatted {
    pub json: String,
    /// How many objects and lists deep it goes.
    pub depth: usize,
    /// NaN and infinity come out as `null` too.
    pub has_null: bool,
}

pub fn format(value: &impl Serialize) -> Formatted {
    let page = RefCell::new(Page::default());
    let mut json = serde_json::Serializer::with_formatter(Pen(&page), Pen(&page));
    value.serialize(stack::serializer(&mut json)).expect("keys are plain data");
    let Page { mut text, deepest, has_null, .. } = page.into_inner();
    text.push(b'\n');
    let json = String::from_utf8(text).expect("only spaces and line breaks were moved");
    Formatted { json, depth: deepest, has_null }
}

/// Each entry is written on a line of its own, and lines are joined once they are seen to fit.
#[derive(Default)]
struct Page {
    text: Vec<u8>,
    line_start: usize,
    /// Where the line before began.
    earlier_line_start: usize,
    open: Vec<Container>,
    deepest: usize,
    has_null: bool,
}

/// An object or a list.
struct Container {
    start: usize,
    line_start: usize,
    /// How many bytes shorter it would be on one line.
    padding: usize,
}

impl Page {
    fn new_line(&mut self) {
        self.text.push(b'\n');
        self.earlier_line_start = std::mem::replace(&mut self.line_start, self.text.len());
        self.text.resize(self.line_start + self.indent(), b' ');
    }

    fn indent(&self) -> usize {
        2 * self.open.len()
    }

    fn innermost(&mut self) -> &mut Container {
        self.open.last_mut().expect("an entry is inside something")
    }

    fn begin(&mut self, bracket: u8) {
        let start = self.text.len();
        // No space follows `[`.
        let padding = usize::from(bracket == b'[');
        self.open.push(Container { start, line_start: self.line_start, padding });
        self.deepest = self.deepest.max(self.open.len());
        self.text.push(bracket);
    }

    fn begin_entry(&mut self, is_first: bool) {
        if !is_first {
            self.text.push(b',');
        }
        self.new_line();
        self.innermost().padding += self.indent();
    }

    /// Moves a number up to the line before, if that is of its list and has room.
    fn end_item(&mut self) {
        let indent = self.indent();
        let item = &self.text[self.line_start + indent..];
        let line_break = self.line_start - 1;
        let is_number = matches!(item.first(), Some(b'-' | b'0'..=b'9'));
        let fits = || line_break - self.earlier_line_start + item.len() + 2 <= WIDTH;
        if is_number && self.text[line_break - 1] == b',' && fits() {
            self.text[line_break] = b' ';
            self.text.drain(self.line_start..self.line_start + indent);
            self.line_start = self.earlier_line_start;
            self.innermost().padding -= indent;
        }
    }

    /// `closing` is how it ends on one line. The outermost never takes just one.
    fn end(&mut self, closing: &[u8]) {
        let Container { start, line_start, padding } = self.open.pop().expect("it was begun");
        let bracket = closing[closing.len() - 1];
        let room = WIDTH.saturating_sub(start - line_start).max(WIDTH / 4);
        if self.text.len() == start + 1 {
            self.text.push(bracket);
        } else if self.text.len() - start - padding + closing.len() < room && !self.open.is_empty()
        {
            self.join_lines(start);
            self.line_start = line_start;
            self.text.extend_from_slice(closing);
        } else {
            self.new_line();
            self.text.push(bracket);
        }
    }

    /// A string holds no line break, so each one is ours.
    fn join_lines(&mut self, start: usize) {
        let mut read = start + 1;
        let mut written = read;
        while let Some(&byte) = self.text.get(read) {
            read += 1;
            if byte == b'\n' {
                read += self.text[read..].iter().take_while(|byte| **byte == b' ').count();
                if self.text[written - 1] == b'[' {
                    continue;
                }
            }
            self.text[written] = if byte == b'\n' { b' ' } else { byte };
            written += 1;
        }
        self.text.truncate(written);
    }

    fn drop_zero_fraction(&mut self) {
        if self.text.ends_with(b".0") {
            self.text.truncate(self.text.len() - 2);
        }
    }
}

/// Both the writer and the formatter, because a formatter cannot take back what a writer has.
struct Pen<'a>(&'a RefCell<Page>);

impl Pen<'_> {
    #[inline]
    fn edit(&self, edit: impl FnOnce(&mut Page)) -> io::Result<()> {
        edit(&mut self.0.borrow_mut());
        Ok(())
    }
}

impl Write for Pen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.edit(|page| page.text.extend_from_slice(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Formatter for Pen<'_> {
    fn write_null<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        CompactFormatter.write_null(writer)?;
        self.edit(|page| page.has_null = true)
    }

    fn write_f32<W: ?Sized + Write>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        CompactFormatter.write_f32(writer, value)?;
        self.edit(Page::drop_zero_fraction)
    }

    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        CompactFormatter.write_f64(writer, value)?;
        self.edit(Page::drop_zero_fraction)
    }

    fn begin_array<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.edit(|page| page.begin(b'['))
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, _: &mut W, first: bool) -> io::Result<()> {
        self.edit(|page| page.begin_entry(first))
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.edit(Page::end_item)
    }

    fn end_array<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.edit(|page| page.end(b"]"))
    }

    fn begin_object<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.edit(|page| page.begin(b'{'))
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, _: &mut W, first: bool) -> io::Result<()> {
        self.edit(|page| page.begin_entry(first))
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.edit(|page| page.end(b" }"))
    }
}
