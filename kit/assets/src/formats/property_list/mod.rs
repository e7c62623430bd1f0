//! Property lists, which hold both Cocos atlases and emitters.

mod value;

use std::path::Path;

use crate::error::{Cause, reworded};
use crate::{Assets, Error, Result};

pub(super) use value::{PropertyList, Value};

/// Reads an XML or binary property list.
pub(super) fn read(assets: &mut Assets, path: &Path) -> Result<PropertyList> {
    let bytes = assets.read(path)?;
    if bytes.starts_with(b"bplist") {
        return plist::from_bytes(&bytes).map_err(|error| file_error(error, path, ""));
    }
    drop(bytes);
    // Numbers are read as strings, because the parser would refuse the `<real></real>` and
    // `<integer>1.0</integer>` that editors write.
    let mut text = assets.read_text(path)?;
    for tag in ["real", "integer"] {
        for (open, close) in [("<", ">"), ("</", ">"), ("<", "/>")] {
            text = text.replace(&[open, tag, close].concat(), &[open, "string", close].concat());
        }
    }
    plist::from_reader_xml(text.as_bytes()).map_err(|error| file_error(error, path, &text))
}

/// The parser gives its errors only as text: `SomeKind (offset 12)`, and ours as `Serde("words")`.
fn file_error(error: plist::Error, path: &Path, text: &str) -> Error {
    let message = error.to_string();
    if let Some(own) = message.strip_prefix("Serde(\"") {
        return Error::file(path, reworded(own.trim_end_matches("\")"), error));
    }
    let (kind, offset) = message.split_once(" (offset ").unwrap_or((&message, ""));
    let before = offset.trim_end_matches(')').parse().ok().and_then(|end: usize| text.get(..end));
    let line = before.map(|before| before.matches('\n').count() + 1);
    let words = match kind.contains("Eof") || kind.contains("UnexpectedEnd") {
        true => "the property list ends too soon".into(),
        false => format!("it is not a valid property list: {kind}"),
    };
    Error::file_at(path, line, None, reworded(words, error))
}

/// A dictionary that knows where it is, for messages. A blank value counts as none.
pub(super) struct Dictionary<'a> {
    file: &'a Path,
    /// The keys that lead to it, each followed by a dot.
    keys: String,
    entries: &'a [(String, Value)],
}

impl<'a> Dictionary<'a> {
    pub fn root(file: &'a Path, value: &'a Value) -> Result<Self> {
        match value {
            Value::Dictionary(entries) => Ok(Self { file, keys: String::new(), entries }),
            _ => Err(Error::file(file, "it does not hold a dictionary")),
        }
    }

    pub fn error(&self, key: &str, cause: impl Into<Cause>) -> Error {
        Error::file_at(self.file, None, Some(format!("{}{key}", self.keys)), cause)
    }

    pub fn get(&self, key: &str) -> Option<&'a Value> {
        let (_, value) = self.entries.iter().rfind(|(name, _)| name == key)?;
        (!matches!(value, Value::Text(text) if text.trim().is_empty())).then_some(value)
    }

    /// What `read` finds at a key that must be there.
    pub fn required<T>(&self, key: &str, read: fn(&Self, &str) -> Result<Option<T>>) -> Result<T> {
        read(self, key)?.ok_or_else(|| self.error(key, "it is missing"))
    }

    fn nested(&self, key: &str, value: &'a Value) -> Result<Self> {
        match value {
            Value::Dictionary(entries) => {
                Ok(Self { file: self.file, keys: format!("{}{key}.", self.keys), entries })
            }
            _ => Err(self.error(key, "it must be a dictionary")),
        }
    }

    /// An empty one where there is none.
    pub fn dictionary(&self, key: &str) -> Result<Self> {
        static EMPTY: Value = Value::Dictionary(Vec::new());
        self.nested(key, self.get(key).unwrap_or(&EMPTY))
    }

    /// All its keys, and the dictionary that each must hold.
    pub fn dictionaries(&self) -> impl Iterator<Item = Result<(&'a str, Self)>> {
        self.entries.iter().map(|(key, value)| Ok((key.as_str(), self.nested(key, value)?)))
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        self.get(key).map(|value| self.text_in(key, value)).transpose()
    }

    pub fn texts(&self, key: &str) -> Result<Vec<&'a str>> {
        match self.get(key) {
            None => Ok(Vec::new()),
            Some(Value::Array(items)) => items.iter().map(|item| self.text_in(key, item)).collect(),
            Some(_) => Err(self.error(key, "it must be an array of strings")),
        }
    }

    fn text_in(&self, key: &str, value: &'a Value) -> Result<&'a str> {
        if let Value::Text(text) = value {
            Ok(text)
        } else {
            Err(self.error(key, "it must be a string"))
        }
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>> {
        match self.get(key) {
            None => Ok(None),
            Some(Value::Number(number)) => self.finite(key, &number.to_string()).map(Some),
            Some(Value::Text(text)) => self.finite(key, text).map(Some),
            Some(_) => Err(self.error(key, "it must be a number")),
        }
    }

    /// The numbers of a string such as `{{0, 0}, {32, 16}}`.
    pub fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        let parts =
            text.split(',').take(N + 1).map(|part| self.finite(key, &part.replace(['{', '}'], "")));
        let numbers = parts.collect::<Result<Vec<_>>>()?.try_into();
        numbers
            .map(Some)
            .map_err(|_| self.error(key, format!("it must hold {N} numbers in braces")))
    }

    /// The numbers of a string such as `0 0 32 16`, taken `N` at a time.
    pub fn groups<const N: usize>(&self, key: &str) -> Result<Vec<[f32; N]>> {
        let words = self.text(key)?.unwrap_or_default().split_whitespace();
        let numbers = words.map(|word| self.finite(key, word)).collect::<Result<Vec<_>>>()?;
        match numbers.as_chunks() {
            (groups, []) => Ok(groups.into()),
            _ => {
                Err(self
                    .error(key, format!("it holds {} numbers, not groups of {N}", numbers.len())))
            }
        }
    }

    fn finite(&self, key: &str, text: &str) -> Result<f32> {
        let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        number
            .ok_or_else(|| self.error(key, format!("`{:.40}` is not a finite number", text.trim())))
    }

    /// False where there is none.
    pub fn flag(&self, key: &str) -> Result<bool> {
        let Some(Value::Text(text)) = self.get(key) else {
            return Ok(self.number(key)?.is_some_and(|number| number != 0.0));
        };
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            number => Ok(self.finite(key, number)? != 0.0),
        }
    }
}
