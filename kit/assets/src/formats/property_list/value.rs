//! A property list's values, read within limits.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// The most bytes that a property list's values may take in memory. A binary one can refer to one
/// value many times, so its file's size is no bound.
pub const MAX_PLIST_BYTES: usize = 64 << 20;
/// The most arrays and dictionaries that may nest in a property list.
pub const MAX_PLIST_DEPTH: usize = 32;

/// What a value counts for beside its text or data: itself, a key, and the allocator's share of both.
const BYTES_PER_VALUE: usize = 128;

/// Booleans are the numbers 0 and 1, and dates are text.
pub(crate) enum Value {
    Number(f64),
    Text(String),
    Data(Vec<u8>),
    Array(Vec<Value>),
    /// In file order.
    Dictionary(Vec<(String, Value)>),
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Reader { bytes_left: &Cell::new(MAX_PLIST_BYTES), depth: 0 }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes_left: &'a Cell<usize>,
    depth: usize,
}

impl Reader<'_> {
    fn spend<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        let left = self.bytes_left.get().checked_sub(bytes).ok_or_else(|| {
            E::custom(format!("its values are past the limit of {MAX_PLIST_BYTES} bytes"))
        })?;
        self.bytes_left.set(left);
        Ok(())
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_PLIST_DEPTH {
            return Err(E::custom(format!(
                "it is past the limit of {MAX_PLIST_DEPTH} nested values"
            )));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(BYTES_PER_VALUE)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a property list value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Number(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(text.len()).map(|()| Value::Text(text.into()))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Value, E> {
        self.spend(bytes.len()).map(|()| Value::Data(bytes.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = array.next_element_seed(inner)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut dictionary: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Vec::new());
        while let Some(key) = dictionary.next_key::<String>()? {
            self.spend(key.len())?;
            entries.push((key, dictionary.next_value_seed(inner)?));
        }
        entries.shrink_to_fit();
        Ok(Value::Dictionary(entries))
    }
}
