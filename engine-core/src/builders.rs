/// Gives a type a builder for each of some fields.
#[doc(hidden)]
#[macro_export]
macro_rules! builders {
    ($($field:ident: $given:ty => $stored:expr,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[inline]
        #[must_use]
        pub fn $field(mut self, $field: $given) -> Self {
            self.$field = $stored;
            self
        }
    )*};
}
