//! Lays JSON out for people: what fits on a line takes one, and long lists of numbers wrap.

use super::scan::token_length;

const WIDTH: usize = 100;

/// Compact JSON, with line breaks and indentation.
pub fn arrange(json: &[u8]) -> Page {
    let mut page = Page { text: Vec::with_capacity(json.len() * 3 / 2), ..Page::default() };
    let mut rest = json;
    let mut previous = b' ';
    while let Some(&first) = rest.first() {
        let (token, after) = split_token(rest);
        let is_closing = matches!(first, b'}' | b']');
        page.depth -= usize::from(is_closing);
        let is_number = first == b'-' || first.is_ascii_digit();
        match previous {
            b',' if is_number && page.column() + token.len() + 2 <= WIDTH => page.text.push(b' '),
            b'{' | b'[' | b',' => page.new_line(),
            b':' => page.text.push(b' '),
            _ if is_closing => page.new_line(),
            _ => {}
        }
        if matches!(first, b'{' | b'[') {
            if let Some(after) = page.put_on_one_line(rest) {
                rest = after;
                previous = b'}';
                continue;
            }
            page.depth += 1;
            page.deepest = page.deepest.max(page.depth);
        }
        page.text.extend_from_slice(token);
        rest = after;
        previous = first;
    }
    page.text.push(b'\n');
    page
}

#[derive(Default)]
pub struct Page {
    text: Vec<u8>,
    line_start: usize,
    depth: usize,
    deepest: usize,
}

impl Page {
    pub fn into_text(self) -> String {
        String::from_utf8(self.text).expect("JSON is cut only between tokens")
    }

    /// No value is nested deeper than this.
    pub fn depth_bound(&self) -> usize {
        self.deepest + WIDTH / 2
    }

    fn column(&self) -> usize {
        self.text.len() - self.line_start
    }

    fn new_line(&mut self) {
        self.text.push(b'\n');
        self.line_start = self.text.len();
        self.text.resize(self.line_start + 2 * self.depth, b' ');
    }

    /// Writes the object or list that `json` begins with, and returns what follows, if it and a
    /// comma fit on the line. The outermost never does.
    fn put_on_one_line<'a>(&mut self, mut json: &'a [u8]) -> Option<&'a [u8]> {
        let start = self.text.len();
        let end = start + WIDTH.saturating_sub(self.column()).max(WIDTH / 4);
        let mut open = 0;
        while self.depth > 0 && self.text.len() < end {
            let mut rest = &json[1..];
            match json {
                [b'{', b'}', ..] => {
                    self.text.extend_from_slice(b"{}");
                    rest = &json[2..];
                }
                [b'{', ..] => {
                    open += 1;
                    self.text.extend_from_slice(b"{ ");
                }
                [b'[', ..] => {
                    open += 1;
                    self.text.push(b'[');
                }
                [b'}', ..] => {
                    open -= 1;
                    self.text.extend_from_slice(b" }");
                }
                [b']', ..] => {
                    open -= 1;
                    self.text.push(b']');
                }
                [mark @ (b',' | b':'), ..] => self.text.extend_from_slice(&[*mark, b' ']),
                _ => {
                    let token;
                    (token, rest) = split_token(json);
                    self.text.extend_from_slice(token);
                }
            }
            json = rest;
            if open == 0 && self.text.len() < end {
                return Some(json);
            }
        }
        self.text.truncate(start);
        None
    }
}

/// The first token as it is written out, and what follows it.
#[inline]
fn split_token(json: &[u8]) -> (&[u8], &[u8]) {
    let (token, rest) = json.split_at(token_length(json));
    (token.strip_suffix(b".0").unwrap_or(token), rest)
}
