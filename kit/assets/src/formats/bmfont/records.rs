//! Splits the text and XML forms into records: both are a tag followed by `key=value` pairs.
//!
//! Exporters add keys, leave values empty, and write `letter="""` or `char="<"` without escaping
//! them, so bmfont_rs and XML parsers refuse files that games use every day.

use std::borrow::Cow;

use super::descriptor::LineError;

/// Far more than any exporter writes.
const MAX_KEYS: usize = 64;

#[derive(Default)]
pub(super) struct Record<'a> {
    pub tag: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
    is_xml: bool,
}

impl<'a> Record<'a> {
    /// A value as it is written; an empty one counts as absent.
    pub fn value(&self, key: &str) -> Option<&'a str> {
        let pair = self.pairs.iter().find(|(other, _)| other.eq_ignore_ascii_case(key))?;
        Some(pair.1).filter(|value| !value.is_empty())
    }

    /// A value with XML's escapes undone.
    pub fn string(&self, key: &str) -> Option<Cow<'a, str>> {
        self.value(key).map(|value| if self.is_xml { unescape(value).into() } else { value.into() })
    }
}

pub(super) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Calls `visit` with each record, and adds the line to any error.
pub(super) fn each_record<'a>(
    text: &'a str,
    mut visit: impl FnMut(&Record<'a>) -> Result<(), LineError>,
) -> Result<(), LineError> {
    let is_xml = is_xml(text);
    let mut scanner = Scanner { rest: text, is_xml };
    let mut record = Record { is_xml, ..Record::default() };
    let mut is_open = false;
    while scanner.seek_tag() {
        let before = &text[..text.len() - scanner.rest.len()];
        scanner.read(&mut record).and_then(|()| visit(&record)).map_err(|error| {
            let ends = before.matches('\n').count().max(before.matches('\r').count());
            LineError { line: Some(ends + 1), ..error }
        })?;
        is_open = is_xml && (is_open || record.tag == "font") && record.tag != "/font";
    }
    if is_open { Err(LineError::new("it is cut short: `<font>` is never closed")) } else { Ok(()) }
}

struct Scanner<'a> {
    rest: &'a str,
    is_xml: bool,
}

impl<'a> Scanner<'a> {
    fn skip_past(&mut self, end: &str) {
        self.rest = self.rest.split_once(end).map_or("", |(_, after)| after);
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Moves to the next tag's name. Returns whether there is one.
    fn seek_tag(&mut self) -> bool {
        if self.is_xml {
            self.skip_past("<");
            while self.rest.starts_with(['!', '?']) {
                self.skip_past(if self.rest.starts_with("!--") { "-->" } else { ">" });
                self.skip_past("<");
            }
        }
        self.rest = self.rest.trim_start();
        !self.rest.is_empty()
    }

    /// In the text form, a line's end is no blank: it ends the record.
    fn skip_blanks(&mut self) {
        let is_xml = self.is_xml;
        self.take_until(|letter| !letter.is_whitespace() || !is_xml && is_line_end(letter));
    }

    fn word(&mut self, also_ends: Option<char>) -> &'a str {
        let is_xml = self.is_xml;
        self.take_until(|c| c.is_whitespace() || Some(c) == also_ends || is_xml && c == '>')
    }

    fn read(&mut self, record: &mut Record<'a>) -> Result<(), LineError> {
        record.tag = self.word(None);
        record.pairs.clear();
        loop {
            self.skip_blanks();
            if self.rest.is_empty()
                || self.rest.starts_with(|c| is_line_end(c) || self.is_xml && c == '>')
            {
                return Ok(());
            }
            let key = self.word(Some('='));
            self.skip_blanks();
            let Some(after) = self.rest.strip_prefix('=') else { continue };
            self.rest = after;
            if record.pairs.len() == MAX_KEYS {
                return Err(LineError::new(format!(
                    "a record is past the limit of {MAX_KEYS} keys"
                )));
            }
            let unclosed = || LineError::new(format!("the quotes of `{key}` are never closed"));
            record.pairs.push((key, self.value().ok_or_else(unclosed)?));
        }
    }

    fn value(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let is_quote = |letter: &char| *letter == '"' || self.is_xml && *letter == '\'';
        let Some(quote) = self.rest.chars().next().filter(is_quote) else {
            // After `charset= unicode=0`, the next word is a key.
            let before = self.rest;
            let word = self.word(None);
            let is_next_pair = word.contains('=');
            self.rest = if is_next_pair { before } else { self.rest };
            return Some(if is_next_pair { "" } else { word.trim_end_matches('/') });
        };
        let inside = &self.rest[1..];
        let end = inside.find(|letter| letter == quote || is_line_end(letter))?;
        let is_quoted_quote = end == 0 && inside.chars().nth(1) == Some(quote);
        let (value, after) = inside.split_at(end + usize::from(is_quoted_quote));
        self.rest = after.strip_prefix(quote)?;
        Some(value)
    }
}

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n' | '\r')
}

/// An ampersand that starts no known escape stands for itself.
fn unescape(value: &str) -> String {
    let mut parts = value.split('&');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let escape = part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (letter, rest) = escape.unwrap_or(('&', part));
        plain.push(letter);
        plain.push_str(rest);
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    let named = [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];
    let Some(number) = name.strip_prefix('#') else {
        return named.into_iter().find(|(known, _)| *known == name).map(|(_, letter)| letter);
    };
    let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |hex| (hex, 16));
    char::from_u32(u32::from_str_radix(digits, radix).ok()?)
}
