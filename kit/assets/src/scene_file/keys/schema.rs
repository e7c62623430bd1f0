//! The schemas of the values whose parsing is not derived.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Hex, Key, Named, Numbers, Table, Whole};

macro_rules! schemas {
    ($($(#[$meta:meta])* [$($generics:tt)*] $type:ty: $generator:pat => $schema:expr,)*) => {$(
        $(#[$meta])*
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

schemas! {
    [K: JsonSchema] Key<K>: generator => generator.subschema_for::<K>(),
    [T: JsonSchema] Whole<T>: generator => generator.subschema_for::<T>(),
    [] Hex: _ => json_schema!({
        "type": "string",
        "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$",
    }),
    [const N: usize] Numbers<N>: _ => json_schema!({
        "type": "array", "items": { "type": "number" }, "minItems": N, "maxItems": N,
    }),
    #[cfg(feature = "ui")]
    [] super::ui::LengthKey: _ => json_schema!({
        "anyOf": [{ "type": "number" }, { "type": "string", "pattern": "^(auto|[0-9.]+ ?(%|fr))$" }],
    }),
    #[cfg(feature = "ui")]
    [const N: usize] super::ui::OneOr<N>: generator => json_schema!({
        "anyOf": [{ "type": "number" }, generator.subschema_for::<Numbers<N>>()],
    }),
    [] super::timeline::ValueKey: generator => json_schema!({
        "anyOf": [
            { "type": ["number", "boolean"] },
            { "type": "array", "items": { "type": "number" }, "minItems": 1, "maxItems": 4 },
            generator.subschema_for::<Hex>(),
        ],
    }),
    [T: JsonSchema] Table<T>: generator => json_schema!({
        "type": "object", "additionalProperties": generator.subschema_for::<T>(),
    }),
    [K: JsonSchema] Named<K>: generator => json_schema!({
        "anyOf": [{ "type": "string" }, generator.subschema_for::<K>()],
    }),
}
