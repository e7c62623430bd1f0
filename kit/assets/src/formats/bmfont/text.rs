//! The meaning of the records of the text and XML forms.

use bmfont_rs::Packing;
use glam::Vec2;
use twinpipe_content::BitmapGlyph;
use twinpipe_gfx::Rect;

use super::descriptor::{
    CharRow, Descriptor, DistanceField, LineError, MISSING_CHAR, check_counts, code_page,
};
use super::records::{Record, each_record, is_xml};

pub(super) fn parse(text: &str) -> Result<Descriptor, LineError> {
    // Reading a million records takes seconds, so those that are written the usual way are counted
    // first.
    let opening = if is_xml(text) { '<' } else { '\n' };
    let count = |tag| text.matches(&format!("{opening}{tag} ")).count();
    check_counts([0, count("char"), count("kerning")])?;
    let mut font = Descriptor::default();
    let mut has_common = false;
    each_record(text, |record| {
        has_common |= record.tag == "common";
        font.read(record)?;
        check_counts([font.pages.len(), font.chars.len(), font.kernings.len()])
    })?;
    if !has_common {
        return Err(LineError::new(
            "it is not a BMFont file in text, XML or binary: it has no `common`",
        ));
    }
    Ok(font)
}

impl Descriptor {
    fn read(&mut self, record: &Record) -> Result<(), LineError> {
        match record.tag {
            "info" => {
                self.name = record.string("face").unwrap_or_default().into();
                self.size = record.number_or("size", 0.0)?;
                let is_unicode = record.value("unicode") == Some("1");
                self.encoding = record.value("charset").and_then(code_page).filter(|_| !is_unicode);
            }
            "common" => {
                self.line_height = record.number("lineHeight")?;
                self.baseline = record.number_or("base", self.line_height)?;
                self.is_packed = record.number_or("packed", 0.0)? != 0.0;
                let keys = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"];
                for (channel, key) in self.channels.iter_mut().zip(keys) {
                    let content = record.number_or(key, 0.0)? as u8;
                    *channel = Packing::try_from(content).unwrap_or_default();
                }
            }
            "distanceField" if record.value("fieldType") != Some("none") => {
                let is_multichannel = matches!(record.value("fieldType"), Some("msdf" | "mtsdf"));
                let range = record.number("distanceRange")?;
                self.field = Some(DistanceField { is_multichannel, range });
            }
            "page" => {
                let id = record.whole("id")?.map_or(self.pages.len(), |id| id as usize);
                let file = record.string("file").ok_or_else(|| record.lacks("file"))?;
                if self.pages.insert(id, file.into()).is_some() {
                    return Err(LineError::new(format!("page {id} is listed twice")));
                }
            }
            "char" => self.chars.push(char_row(record)?),
            "kerning" => {
                let pair = [record.char_id("first")?, record.char_id("second")?];
                self.kernings.push((pair, record.number("amount")?));
            }
            _ => {}
        }
        Ok(())
    }
}

fn char_row(record: &Record) -> Result<CharRow, LineError> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| record.number(key));
    let glyph = BitmapGlyph {
        page: record.whole("page")?.unwrap_or(0) as usize,
        rect: Rect::new(x?, y?, width?, height?),
        offset: Vec2::new(record.number_or("xoffset", 0.0)?, record.number_or("yoffset", 0.0)?),
        advance: record.number("xadvance")?,
    };
    Ok(CharRow { id: record.char_id("id")?, glyph, channels: record.whole("chnl")?.unwrap_or(15) })
}

impl Record<'_> {
    fn lacks(&self, key: &str) -> LineError {
        LineError::new(format!("`{}` has no `{key}`", self.tag))
    }

    fn parsed(
        &self,
        key: &str,
        what: &str,
        is_fit: fn(f64) -> bool,
    ) -> Result<Option<f64>, LineError> {
        let parse = |value: &str| {
            let number = value.trim().parse().ok().filter(|number| is_fit(*number));
            number.ok_or_else(|| {
                LineError::new(format!("`{key}` is `{value:.40}`, which is not {what}"))
            })
        };
        self.value(key).map(parse).transpose()
    }

    fn number_or(&self, key: &str, default: f32) -> Result<f32, LineError> {
        Ok(self.parsed(key, "a number", f64::is_finite)?.map_or(default, |number| number as f32))
    }

    fn number(&self, key: &str) -> Result<f32, LineError> {
        self.value(key).ok_or_else(|| self.lacks(key))?;
        self.number_or(key, 0.0)
    }

    fn whole(&self, key: &str) -> Result<Option<u32>, LineError> {
        let number = self.parsed(key, "a whole number from 0", |n| f64::from(n as u32) == n)?;
        Ok(number.map(|number| number as u32))
    }

    fn char_id(&self, key: &str) -> Result<u32, LineError> {
        match self.number(key)? {
            -1.0 => Ok(MISSING_CHAR),
            _ => self.whole(key)?.ok_or_else(|| self.lacks(key)),
        }
    }
}
