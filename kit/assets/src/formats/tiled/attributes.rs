//! Reads an element's attributes as numbers, colours and choices.

use glam::Vec2;
use twinpipe_gfx::Color;

use super::element::Element;
use crate::Result;

/// More attributes than any element of Tiled's has.
pub(super) const MOST_ATTRIBUTES: usize = 256;

/// Whether an attribute holds a number on whichever element it is.
#[rustfmt::skip]
fn is_numeric(name: &str) -> bool {
    matches!(
        name,
        "duration" | "firstgid" | "gid" | "height" | "hexsidelength" | "id" | "infinite" | "margin"
            | "offsetx" | "offsety" | "opacity" | "parallaxoriginx" | "parallaxoriginy"
            | "parallaxx" | "parallaxy" | "pixelsize" | "probability" | "rotation" | "spacing"
            | "tileheight" | "tileid" | "tilewidth" | "width" | "x" | "y"
    )
}

/// Whether it holds a whole number, or a yes or no.
#[rustfmt::skip]
fn is_whole(name: &str) -> bool {
    matches!(
        name,
        "bold" | "italic" | "kerning" | "repeatx" | "repeaty" | "skewx" | "skewy" | "strikeout"
            | "underline" | "visible" | "wrap"
    )
}

impl Element {
    /// Refuses the signs of a damaged file, even in attributes that the engine has no use for.
    pub fn check_attributes(&self) -> Result {
        if self.attributes.len() > MOST_ATTRIBUTES {
            return Err(self.error(format!("it has more than {MOST_ATTRIBUTES} attributes")));
        }
        let mut names = Vec::from_iter(self.attributes.iter().map(|(name, _)| name));
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(self.error(format!("`{}` is given twice", pair[0])));
        }
        for (name, text) in &self.attributes {
            if is_numeric(name) {
                self.parse_number(name, text)?;
            } else if is_whole(name) {
                self.parse_whole::<i32>(name, text)?;
            }
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute that means the same whether it is empty or missing.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn required(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| self.error(format!("`{name}` is missing")))
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.retain(|(key, _)| key != name);
        self.attributes.push((name.into(), value.into()));
    }

    /// Tiled 1.9 says `class` where the versions before and after it say `type`.
    pub fn class(&self) -> &str {
        self.filled("class").or(self.get("type")).unwrap_or_default()
    }

    pub fn number_or(&self, name: &str, default: f32) -> Result<f32> {
        self.get(name).map_or(Ok(default), |text| Ok(self.parse_number(name, text)? as f32))
    }

    /// Two numbers as they are written, so with y down.
    pub fn pair_or(&self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.number_or(x, default)?, self.number_or(y, default)?))
    }

    /// A whole number that must be there, and in the range of `T`.
    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<T> {
        self.parse_whole(name, self.required(name)?)
    }

    pub fn whole_or<T: TryFrom<i64>>(&self, name: &str, default: T) -> Result<T> {
        self.get(name).map_or(Ok(default), |text| self.parse_whole(name, text))
    }

    pub fn flag_or(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.whole_or(name, i32::from(default))? == 1)
    }

    /// What one of some words stands for. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let given = self.get(name).unwrap_or(choices[0].0);
        let chosen = choices.iter().find(|(word, _)| *word == given);
        chosen.map(|(_, meaning)| *meaning).ok_or_else(|| {
            let words = Vec::from_iter(choices.iter().map(|(word, _)| *word)).join(", ");
            self.error(format!("`{name}` cannot be `{given}`; the choices are {words}"))
        })
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        let Some(text) = self.filled(name) else { return Ok(None) };
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) if is_hex => Ok(Some(Color::hex(rgb))),
            (8, Ok(argb)) if is_hex => Ok(Some(Color::hex(argb).with_alpha((argb >> 24) as u8))),
            _ => Err(self.error(format!("`{name}` must be #RRGGBB or #AARRGGBB, not `{text}`"))),
        }
    }

    /// A finite number. JSON has `true` and `false` where XML has 1 and 0.
    pub fn parse_number(&self, name: &str, text: &str) -> Result<f64> {
        let value = match text.trim() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            digits => digits.parse::<f64>().ok().filter(|value| value.abs() <= u32::MAX.into()),
        };
        let refusal = || format!("`{name}` must be a number within ±{}, not `{text}`", u32::MAX);
        // Adding 0 takes the sign off −0.
        value.map(|value| value + 0.0).ok_or_else(|| self.error(refusal()))
    }

    /// `1.0` serves for `1`.
    pub fn parse_whole<T: TryFrom<i64>>(&self, name: &str, text: &str) -> Result<T> {
        let value = self.parse_number(name, text)?;
        let whole = T::try_from(value as i64).ok().filter(|_| value.fract() == 0.0);
        whole.ok_or_else(|| self.error(format!("`{name}` cannot be {value}")))
    }
}
