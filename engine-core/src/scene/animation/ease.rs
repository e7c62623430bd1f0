macro_rules! eases {
    ($($variant:ident: $function:ident,)*) => {
        /// How a tween spreads its change over its time. `In` starts gently, `Out` ends gently and
        /// `InOut` does both. `Back` and `Elastic` overshoot.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[allow(missing_docs, reason = "these are the usual names of the curves")]
        pub enum Ease {
            #[default]
            $($variant,)*
        }

        impl Ease {
            /// Every curve.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in snake case, such as `quad_in_out`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($function),)*
                }
            }

            /// The share of the change that is made after a share of the time: exactly 0 at the
            /// start and before it, and exactly 1 at the end and after it.
            #[inline]
            pub fn apply(self, time: f32) -> f32 {
                match self {
                    _ if time <= 0.0 => 0.0,
                    _ if time >= 1.0 => 1.0,
                    $(Self::$variant => simple_easing::$function(time),)*
                }
            }
        }
    };
}

eases! {
    Linear: linear,
    SineIn: sine_in,
    SineOut: sine_out,
    SineInOut: sine_in_out,
    QuadIn: quad_in,
    QuadOut: quad_out,
    QuadInOut: quad_in_out,
    CubicIn: cubic_in,
    CubicOut: cubic_out,
    CubicInOut: cubic_in_out,
    QuartIn: quart_in,
    QuartOut: quart_out,
    QuartInOut: quart_in_out,
    QuintIn: quint_in,
    QuintOut: quint_out,
    QuintInOut: quint_in_out,
    ExpoIn: expo_in,
    ExpoOut: expo_out,
    ExpoInOut: expo_in_out,
    CircIn: circ_in,
    CircOut: circ_out,
    CircInOut: circ_in_out,
    BackIn: back_in,
    BackOut: back_out,
    BackInOut: back_in_out,
    ElasticIn: elastic_in,
    ElasticOut: elastic_out,
    ElasticInOut: elastic_in_out,
    BounceIn: bounce_in,
    BounceOut: bounce_out,
    BounceInOut: bounce_in_out,
}
