//! Refuses JSON that is too deep or too large, before anything is allocated for it.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::stack;
use crate::MAX_NESTING;
use crate::budget::{Budget, Price};
use crate::scene_file::fault::{Fault, Outcome, Segment, too_deep};

/// With its keys, a node takes about this much while it loads.
pub const NODE: Price = Price { what: "nodes", bytes: 1 << 10 };

/// A node takes an object and a list, and its drawable a few levels more.
pub const DEEPEST: usize = 2 * MAX_NESTING + 16;

/// The keys whose entries each cost a node.
const COUNTED: [&str; 8] =
    ["nodes", "children", "overrides", "items", "actions", "sequence", "parallel", "frames"];

/// Whether the budget could pay even if every entry were a node. Any text will do, valid or not.
pub fn is_surely_affordable(json: &str, budget: &Budget) -> bool {
    // Sums that fit in a byte are taken many at a time.
    let starts_entry = |byte: &u8| u8::from((*byte == b',') | (*byte == b'[') | (*byte == b'{'));
    let in_chunk = |chunk: &[u8]| chunk.iter().map(starts_entry).fold(0, u8::wrapping_add);
    let entries: u64 = json.as_bytes().chunks(128).map(|chunk| u64::from(in_chunk(chunk))).sum();
    entries <= budget.room_for(NODE)
}

/// It charges nothing, and passes over any other fault, which reading the keys then finds.
pub fn measure(json: &str, budget: &Budget) -> Outcome {
    let mut tally = Tally { budget: budget.clone(), refusal: None };
    let mut reader = serde_json::Deserializer::from_str(json);
    let root = Value { tally: &mut tally, depth: 0, is_node: false, holds_nodes: false };
    let _ = root.deserialize(stack::deserializer(&mut reader));
    tally.refusal.map_or(Ok(()), Err)
}

struct Tally {
    budget: Budget,
    refusal: Option<Fault>,
}

/// Measures one value.
struct Value<'a> {
    tally: &'a mut Tally,
    depth: usize,
    is_node: bool,
    holds_nodes: bool,
}

impl Value<'_> {
    fn entry(&mut self, holds_nodes: bool) -> Value<'_> {
        Value { tally: self.tally, depth: self.depth + 1, is_node: self.holds_nodes, holds_nodes }
    }

    fn check(&mut self) -> Outcome {
        if self.depth > DEEPEST {
            return Err(too_deep());
        }
        Ok(self.tally.budget.charge(NODE, self.is_node.into())?)
    }

    fn refused_at(&mut self, segment: Segment) {
        self.tally.refusal = self.tally.refusal.take().map(|fault| fault.under([segment]));
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(mut self, json: D) -> Result<(), D::Error> {
        if let Err(refusal) = self.check() {
            self.tally.refusal = Some(refusal);
            return Err(Error::custom("it is past a limit"));
        }
        json.deserialize_any(self)
    }
}

/// It is copied only if it has escapes.
#[derive(Deserialize)]
struct KeyText<'a>(#[serde(borrow)] Cow<'a, str>);

macro_rules! pass_over {
    ($($visit:ident($($value:ty)?))*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    pass_over!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        while let Some(KeyText(key)) = object.next_key()? {
            let measured = object.next_value_seed(self.entry(COUNTED.contains(&&*key)));
            measured.inspect_err(|_| self.refused_at(Segment::Key(key.into())))?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        for index in 0.. {
            let measured = list.next_element_seed(self.entry(false));
            if measured.inspect_err(|_| self.refused_at(Segment::Index(index)))?.is_none() {
                break;
            }
        }
        Ok(())
    }
}
