use glam::Vec2;
use twinpipe_gfx::{Color, Composite, Effect};

use super::*;

macro_rules! effect_keys {
    ($($(#[doc = $doc:literal])* $key:ident => $variant:ident,)*) => {
        object! {
            /// A change to a picture. One key says which. Lengths are in the node's units.
            #[derive(Default)]
            EffectKeys as "Effect" {
                optional {
                    $($(#[doc = $doc])* $key: f32,)*
                    /// Paints its alpha beneath it.
                    drop_shadow: DropShadowKeys,
                    /// Rows for red, green, blue and alpha: a factor for each of those, and a number to add.
                    color_matrix: Box<[Numbers<5>; 4]>,
                    /// Paints a band round it.
                    outline: EffectOutlineKeys,
                    /// Paints a halo beneath it.
                    glow: GlowKeys,
                    /// Has its bright parts spill light.
                    bloom: BloomKeys,
                    /// Shades it with a material.
                    shader: Box<ShaderKeys>,
                }
            }
        }

        impl EffectKeys {
            fn check_one_kind(&self) -> Outcome {
                exactly_one(presence!(self => $($key,)* drop_shadow, color_matrix, outline, glow, bloom, shader))
            }

            fn of_one_number(&self) -> Option<Effect> {
                None$(.or(self.$key.0.map(Effect::$variant)))*
            }

            fn set_one_number(&mut self, effect: &Effect) {
                $(if let Effect::$variant(number) = *effect { self.$key = Key::of(number) })*
            }
        }
    };
}

effect_keys! {
    /// A Gaussian with this standard deviation.
    blur => Blur,
    /// As in CSS, where 1 is 100%.
    brightness => Brightness,
    /// As in CSS, where 1 is 100%.
    contrast => Contrast,
    /// As in CSS, where 1 is 100%.
    saturate => Saturate,
    /// As in CSS, where 1 is 100%.
    grayscale => Grayscale,
    /// As in CSS, where 1 is 100%.
    sepia => Sepia,
    /// As in CSS, where 1 is 100%.
    invert => Invert,
    /// In degrees.
    hue_rotate => HueRotate,
    /// Fades the picture as a whole.
    opacity => Opacity,
    /// Averages it over squares with this side.
    pixelate => Pixelate,
    /// Blurs what is behind it, with this standard deviation.
    backdrop_blur => BackdropBlur,
}

object! {
    /// A picture's alpha, moved, blurred and painted beneath it.
    DropShadowKeys as "DropShadow" {
        optional {
            /// Y points up.
            offset: Numbers<2>,
            /// The standard deviation.
            blur: f32,
            /// Black, unless it is given.
            color: Hex,
        }
    }
}

object! {
    /// A band round a picture.
    EffectOutlineKeys as "EffectOutline" {
        required {
            /// How far it reaches.
            width: f32,
        }
        optional {
            /// Black, unless it is given.
            color: Hex,
        }
    }
}

object! {
    /// A halo beneath a picture.
    GlowKeys as "Glow" {
        required {
            /// The standard deviation.
            blur: f32,
        }
        optional {
            /// White, unless it is given.
            color: Hex,
            /// Multiplies its alpha.
            strength: f32,
        }
    }
}

object! {
    /// Light that spills from a picture's bright parts.
    BloomKeys as "Bloom" {
        required {
            /// The standard deviation.
            blur: f32,
        }
        optional {
            /// Colours with no channel above this, from 0 to 1, spill none.
            threshold: f32,
            /// Multiplies the light.
            strength: f32,
        }
    }
}

object! {
    /// A material whose `sample_texture` reads the picture.
    ShaderKeys as "ShaderEffect" {
        required {
            /// A name in `materials`, or a material's keys.
            material: Named<MaterialKeys>,
        }
        optional {
            /// How far past the picture's edge it may draw, and how far from a pixel it may read.
            reach: f32,
        }
    }
}

words!(CompositeKey as "Composite" for Composite {
    Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
    Difference, Exclusion, Hue, Saturation, Color, Luminosity
});

impl EffectKeys {
    fn effect(&self, loader: &mut Loader) -> Outcome<Effect> {
        self.check_one_kind()?;
        Ok(if let Some(DropShadowKeys { offset, blur, color }) = &self.drop_shadow.0 {
            Effect::drop_shadow(offset.or(Vec2::ZERO), blur.or(0.0), color.or(Color::BLACK))
        } else if let Some(rows) = &self.color_matrix.0 {
            Effect::ColorMatrix(rows.map(|row| row.0))
        } else if let Some(EffectOutlineKeys { width, color }) = &self.outline.0 {
            Effect::outline(*width, color.or(Color::BLACK))
        } else if let Some(GlowKeys { blur, color, strength }) = &self.glow.0 {
            Effect::Glow {
                blur: *blur,
                color: color.or(Color::WHITE),
                strength: strength.or(Effect::GLOW_STRENGTH),
            }
        } else if let Some(BloomKeys { blur, threshold, strength }) = &self.bloom.0 {
            Effect::Bloom {
                blur: *blur,
                threshold: threshold.or(Effect::BLOOM_THRESHOLD),
                strength: strength.or(1.0),
            }
        } else if let Some(keys) = &self.shader.0 {
            let material = keys.material.load(loader).at("material").at("shader")?;
            Effect::Shader { material, reach: keys.reach.or(0.0) }
        } else {
            self.of_one_number().expect("it has exactly one key")
        })
    }
}

impl Keys for EffectKeys {
    type Value = Effect;

    fn load(&self, loader: &mut Loader) -> Outcome<Effect> {
        let effect = self.effect(loader)?;
        effect.check()?;
        Ok(effect)
    }

    fn save(effect: &Effect, saver: &mut Saver) -> Outcome<Self> {
        effect.check()?;
        let mut keys = Self::default();
        match *effect {
            Effect::DropShadow { offset, blur, color } => {
                keys.drop_shadow = Key::of(DropShadowKeys {
                    offset: Key::unless(offset, Vec2::ZERO),
                    blur: Key::unless(blur, 0.0),
                    color: Key::unless(color, Color::BLACK),
                });
            }
            Effect::ColorMatrix(rows) => keys.color_matrix = Key::of(Box::new(rows.map(Numbers))),
            Effect::Outline { width, color } => {
                keys.outline =
                    Key::of(EffectOutlineKeys { width, color: Key::unless(color, Color::BLACK) });
            }
            Effect::Glow { blur, color, strength } => {
                let strength = Key::unless(strength, Effect::GLOW_STRENGTH);
                keys.glow =
                    Key::of(GlowKeys { blur, color: Key::unless(color, Color::WHITE), strength });
            }
            Effect::Bloom { blur, threshold, strength } => {
                let threshold = Key::unless(threshold, Effect::BLOOM_THRESHOLD);
                keys.bloom =
                    Key::of(BloomKeys { blur, threshold, strength: Key::unless(strength, 1.0) });
            }
            Effect::Shader { ref material, reach } => {
                let material = Named::save(material, saver)?;
                keys.shader =
                    Key::of(Box::new(ShaderKeys { material, reach: Key::unless(reach, 0.0) }));
            }
            _ => keys.set_one_number(effect),
        }
        Ok(keys)
    }
}
