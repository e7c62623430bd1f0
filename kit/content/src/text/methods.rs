//! The vocabulary that both kinds of label share.

/// For a type with `text` and `style` fields, `layout()`, and `forget_layout()`.
macro_rules! text_methods {
    () => {
        $crate::text::methods::text_methods! {
            font_size: f32 => font_size,
            align: $crate::TextAlign => align,
            vertical_align: $crate::VerticalAlign => vertical_align,
            wrap: f32 => Some(wrap),
            line_height: f32 => line_height,
            letter_spacing: f32 => letter_spacing,
            color: twinpipe_gfx::Color => color,
            blend: twinpipe_gfx::Blend => blend,
        }

        /// Gives it a shadow, at an offset with y up.
        #[must_use]
        pub fn shadow(mut self, offset: impl Into<glam::Vec2>, color: twinpipe_gfx::Color) -> Self {
            self.style.shadow = Some($crate::TextShadow { offset: offset.into(), color });
            self
        }

        /// What it says.
        pub fn text(&self) -> &str {
            &self.text
        }

        pub(super) fn replace_text(&mut self, text: &str) {
            if self.text != text {
                text.clone_into(&mut self.text);
                self.forget_layout();
            }
        }

        /// Its size, alignment, wrapping and paint.
        pub fn style(&self) -> $crate::TextStyle {
            self.style
        }

        /// Sets its size, alignment, wrapping and paint.
        pub fn set_style(&mut self, style: $crate::TextStyle) {
            if !std::mem::replace(&mut self.style, style).lays_out_like(&style) {
                self.forget_layout();
            }
        }

        /// The width of its widest line and the height of all its lines, in the node's units.
        /// It needs no scene, and leaves out the outline and shadow.
        pub fn measure(&self) -> glam::Vec2 {
            self.layout().size
        }

        /// Its lines, from the top. An empty text has one.
        pub fn lines(&self) -> impl ExactSizeIterator<Item = $crate::TextLine<'_>> {
            self.layout().text_lines(&self.text)
        }

        /// The characters of its text that it has no glyph for, each once and in ascending order.
        pub fn missing_chars(&self) -> &[char] {
            &self.layout().missing
        }
    };
    ($($field:ident: $given:ty => $stored:expr,)+) => {$(
        #[doc = concat!(
            "Sets [`", stringify!($field), "`](crate::TextStyle::", stringify!($field), ")."
        )]
        #[must_use]
        pub fn $field(mut self, $field: $given) -> Self {
            self.set_style($crate::TextStyle { $field: $stored, ..self.style });
            self
        }
    )+};
}

/// For a type with [`text_methods`].
macro_rules! style_as_settings {
    ($label:ty) => {
        impl twinpipe_core::HasSettings for $label {
            type Settings = $crate::TextStyle;

            fn settings(&self) -> &Self::Settings {
                &self.style
            }

            fn edit_settings(
                &mut self,
                change: impl FnOnce(&mut Self::Settings),
            ) -> Result<(), twinpipe_core::Error> {
                let mut style = self.style;
                change(&mut style);
                self.set_style(style);
                Ok(())
            }
        }
    };
}

pub(super) use {style_as_settings, text_methods};
