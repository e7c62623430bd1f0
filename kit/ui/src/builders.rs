/// Gives a type a builder for each of some fields.
macro_rules! builders {
    ($($field:ident: $given:ty => $stored:expr,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $field: $given) -> Self {
            Self { $field: $stored, ..self }
        }
    )*};
}

pub(crate) use builders;
