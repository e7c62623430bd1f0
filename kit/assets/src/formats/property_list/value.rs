//! A property list's values, read within limits.

use std::cell::RefCell;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::MAX_VALUE_NESTING;
use crate::budget::{Budget, Price};

/// A binary list can refer to one value many times, so its file's size is no bound.
const VALUE_BYTE: Price = Price { what: "values", bytes: 32 };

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

/// It is always the first file of its load, so the budget begins with it.
pub(crate) struct PropertyList {
    pub root: Value,
    pub budget: Budget,
}

impl<'de> Deserialize<'de> for PropertyList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let budget = RefCell::default();
        let root = Reader { budget: &budget, depth: 0 }.deserialize(deserializer)?;
        Ok(Self { root, budget: budget.into_inner() })
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    budget: &'a RefCell<Budget>,
    depth: usize,
}

impl Reader<'_> {
    fn charge<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.budget.borrow_mut().charge(VALUE_BYTE, bytes as u64).map_err(E::custom)
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_VALUE_NESTING {
            return Err(E::custom(format!(
                "it is nested past the limit of {MAX_VALUE_NESTING} levels"
            )));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.charge(BYTES_PER_VALUE)?;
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
        self.charge(text.len()).map(|()| Value::Text(text.into()))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Value, E> {
        self.charge(bytes.len()).map(|()| Value::Data(bytes.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = array.next_element_seed(inner)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut dictionary: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut entries = Vec::new();
        while let Some(key) = dictionary.next_key::<String>()? {
            self.charge(key.len())?;
            entries.push((key, dictionary.next_value_seed(inner)?));
        }
        entries.shrink_to_fit();
        Ok(Value::Dictionary(entries))
    }
}
