use bmfont_rs::{Char, Font, LoadSettings};
use glam::Vec2;
use twinpipe_content::BitmapGlyph;
use twinpipe_gfx::Rect;

use super::descriptor::{CharRow, Descriptor, LineError, check_counts, code_page};

pub(super) fn parse(bytes: &[u8]) -> Result<Descriptor, LineError> {
    check_counts(count_rows(bytes)?)?;
    let settings = LoadSettings::default().ignore_counts().allow_string_control_characters();
    let Font { info, common, pages, chars, kernings } =
        bmfont_rs::binary::from_bytes_ext(bytes, &settings).map_err(LineError::new)?;
    let kernings = kernings.iter().map(|pair| ([pair.first, pair.second], pair.amount.into()));
    Ok(Descriptor {
        size: info.size.into(),
        encoding: code_page(&info.charset.to_string()).filter(|_| !info.unicode),
        name: info.face,
        line_height: common.line_height.into(),
        baseline: common.base.into(),
        is_packed: common.packed,
        channels: [common.red_chnl, common.green_chnl, common.blue_chnl, common.alpha_chnl],
        field: None,
        pages: pages.into_iter().enumerate().collect(),
        chars: chars.iter().map(char_row).collect(),
        kernings: kernings.collect(),
    })
}

/// The pages, glyphs and kerning pairs, told from the blocks' headers before any is stored.
fn count_rows(bytes: &[u8]) -> Result<[usize; 3], LineError> {
    let mut counts = [0; 3];
    let mut rest = bytes.get(4..).unwrap_or_default();
    while let Some((&[kind, length @ ..], after)) = rest.split_first_chunk::<5>() {
        let split = after.split_at_checked(u32::from_le_bytes(length) as usize);
        let (block, after) =
            split.ok_or_else(|| LineError::new("it is cut short inside a block"))?;
        match kind {
            3 => counts[0] += block.iter().filter(|byte| **byte == 0).count(),
            4 => counts[1] += block.len() / 20,
            5 => counts[2] += block.len() / 10,
            _ => {}
        }
        rest = after;
    }
    Ok(counts)
}

fn char_row(row: &Char) -> CharRow {
    let glyph = BitmapGlyph {
        page: row.page.into(),
        rect: Rect::from([row.x, row.y, row.width, row.height].map(f32::from)),
        offset: Vec2::new(row.xoffset.into(), row.yoffset.into()),
        advance: row.xadvance.into(),
    };
    CharRow { id: row.id, glyph, channels: u8::from(row.chnl).into() }
}
