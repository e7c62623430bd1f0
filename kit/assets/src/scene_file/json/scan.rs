//! Walks JSON that is known to be valid, with no recursion and nothing kept.

use crate::scene_file::fault::Step;

/// Each string, number, word and mark of a text, after its offset.
fn tokens(json: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = json.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        end = start + token_length(&bytes[start..]);
        Some((start, &json[start..end]))
    })
}

/// The length of the token that some JSON begins with.
#[inline]
pub fn token_length(json: &[u8]) -> usize {
    match json[0] {
        b'{' | b'}' | b'[' | b']' | b',' | b':' => 1,
        b'"' => {
            let mut end = 1;
            while json[end] != b'"' {
                end += 1 + usize::from(json[end] == b'\\');
            }
            end + 1
        }
        _ => {
            let is_end = |byte: &u8| matches!(byte, b',' | b']' | b'}' | ..=b' ');
            json.iter().position(is_end).unwrap_or(json.len())
        }
    }
}

/// At least as many as there are keys and list elements. Any text will do, valid or not.
pub fn entry_bound(json: &str) -> usize {
    // Sums that fit in a byte are taken many at a time.
    let starts_entry = |byte: &u8| u8::from((*byte == b',') | (*byte == b'[') | (*byte == b'{'));
    let in_chunk = |chunk: &[u8]| chunk.iter().map(starts_entry).fold(0, u8::wrapping_add);
    json.as_bytes().chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// Where a walk is within one object or list.
pub enum Place<'a> {
    /// At a key, as written between its quotes; `None` before the next one.
    Key(Option<&'a str>),
    Index(usize),
}

impl<'a> Place<'a> {
    pub fn raw_key(&self) -> Option<&'a str> {
        if let Self::Key(key) = self { *key } else { None }
    }

    fn step(&self) -> Step {
        match self {
            Self::Index(index) => Step::Index(*index),
            Self::Key(key) => {
                let quoted = format!("\"{}\"", key.unwrap_or_default());
                Step::Key(serde_json::from_str(&quoted).unwrap_or(quoted))
            }
        }
    }

    fn is(&self, step: &Step) -> bool {
        match (self, step) {
            (Self::Index(index), Step::Index(other)) => index == other,
            (Self::Key(Some(key)), Step::Key(other)) if !key.contains('\\') => key == other,
            (Self::Key(_), Step::Key(_)) => self.step() == *step,
            _ => false,
        }
    }
}

/// Calls `visit` with the trail to each key and list element, and its offset, until that gives
/// something.
fn walk<T>(json: &str, mut visit: impl FnMut(&[Place], usize) -> Option<T>) -> Option<T> {
    let mut trail = Vec::new();
    tokens(json).find_map(|(offset, token)| {
        let is_entry = match (token, trail.last_mut()) {
            ("}" | "]", _) => trail.pop().is_none(),
            (",", Some(Place::Index(index))) => {
                *index += 1;
                false
            }
            (",", Some(Place::Key(key))) => key.take().is_none(),
            (_, Some(Place::Key(key @ None))) => key.replace(&token[1..token.len() - 1]).is_none(),
            (_, place) => matches!(place, Some(Place::Index(_))),
        };
        let found = if is_entry { visit(&trail, offset) } else { None };
        match token {
            "{" => trail.push(Place::Key(None)),
            "[" => trail.push(Place::Index(0)),
            _ => {}
        }
        found
    })
}

/// The steps to the first entry whose trail passes a test, and its offset.
pub fn find(json: &str, mut test: impl FnMut(&[Place]) -> bool) -> Option<(Vec<Step>, usize)> {
    walk(json, |trail, offset| {
        test(trail).then(|| (trail.iter().map(Place::step).collect(), offset))
    })
}

/// The line of the entry that `steps` lead to, or of the nearest one round it. Of a key that is
/// given twice, the second.
pub fn line_of(json: &str, steps: &[Step]) -> Option<usize> {
    let (mut matched, mut deepest) = (0, None);
    walk(json, |trail, offset| {
        let depth = trail.len() - 1;
        matched = depth.min(matched);
        if matched == depth && steps.get(depth).is_some_and(|step| trail[depth].is(step)) {
            matched += 1;
            deepest = deepest.max(Some((matched, offset)));
        }
        None::<()>
    });
    deepest.map(|(_, offset)| 1 + json[..offset].matches('\n').count())
}
