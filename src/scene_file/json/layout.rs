//! Lays JSON out for people: what fits on a line takes one, and long lists of numbers wrap.

use super::scan::tokens;

const WIDTH: usize = 100;

/// The same JSON, with line breaks and indentation.
pub fn arrange(json: &str) -> String {
    let mut page = Page::default();
    let mut rest = tokens(json).map(|(_, token)| token.strip_suffix(".0").unwrap_or(token));
    // How many of the open objects and lists are being written on one line.
    let mut inline = 0;
    let mut previous = "";
    while let Some(token) = rest.next() {
        let is_closing = matches!(token, "}" | "]");
        page.depth -= usize::from(is_closing);
        let breaks = match previous {
            _ if inline > 0 => false,
            "," if is_number(token) => page.column() + token.len() + 2 > WIDTH,
            "{" | "[" | "," => true,
            _ => is_closing,
        };
        match breaks {
            true => page.new_line(),
            false => page.text += gap(previous, token),
        }
        if matches!(token, "{" | "[") {
            let room = WIDTH.saturating_sub(page.column()).max(WIDTH / 4);
            inline += usize::from(inline > 0 || page.depth > 0 && fits(token, rest.clone(), room));
            page.depth += 1;
        }
        inline -= usize::from(is_closing && inline > 0);
        page.text += token;
        previous = token;
    }
    page.text + "\n"
}

#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
    depth: usize,
}

impl Page {
    fn column(&self) -> usize {
        self.text.len() - self.line_start
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
        self.text.extend(std::iter::repeat_n("  ", self.depth));
    }
}

fn is_number(token: &str) -> bool {
    token.starts_with(|first: char| first == '-' || first.is_ascii_digit())
}

/// What stands between two tokens on one line.
fn gap(previous: &str, token: &str) -> &'static str {
    match (previous, token) {
        ("{", "}") => "",
        ("{" | "," | ":", _) | (_, "}") => " ",
        _ => "",
    }
}

/// Whether an object or list, and a comma after it, take no more than `room` columns.
fn fits<'a>(opening: &'a str, rest: impl Iterator<Item = &'a str>, room: usize) -> bool {
    let (mut open, mut width, mut previous) = (1, 2, opening);
    for token in rest {
        width += gap(previous, token).len() + token.len();
        open += i32::from(matches!(token, "{" | "[")) - i32::from(matches!(token, "}" | "]"));
        if open == 0 || width > room {
            break;
        }
        previous = token;
    }
    width <= room
}
