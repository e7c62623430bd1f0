use bmfont_rs::{Char, Font, LoadSettings};
use glam::Vec2;
use twinpipe_content::BitmapGlyph;
use twinpipe_gfx::Rect;

use super::descriptor::{CharRow, Descriptor, LineError, check_counts, code_page};

/// `BMF` and the version.
const HEADER: usize = 4;
/// The bytes of the first block that come before the face's name.
const INFO_NUMBERS: usize = 14;

/// The kinds of block.
const INFO: u8 = 1;
const PAGES: u8 = 3;
const CHARS: u8 = 4;
const KERNINGS: u8 = 5;

pub(super) fn parse(bytes: &[u8]) -> Result<Descriptor, LineError> {
    check_counts(count_rows(bytes)?)?;
    let bytes = with_utf8_names(bytes)?;
    let settings = LoadSettings::default().ignore_counts().allow_string_control_characters();
    let Font { info, common, pages, chars, kernings } =
        bmfont_rs::binary::from_bytes_ext(&bytes, &settings).map_err(LineError::new)?;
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

/// Calls `visit` with the kind and the bytes of each block.
fn each_block(bytes: &[u8], mut visit: impl FnMut(u8, &[u8])) -> Result<(), LineError> {
    let mut rest = bytes.get(HEADER..).unwrap_or_default();
    let cut_short = || LineError::new("it is cut short inside a block");
    while !rest.is_empty() {
        let (&[kind, length @ ..], after) = rest.split_first_chunk::<5>().ok_or_else(cut_short)?;
        let split = after.split_at_checked(u32::from_le_bytes(length) as usize);
        let (block, after) = split.ok_or_else(cut_short)?;
        visit(kind, block);
        rest = after;
    }
    Ok(())
}

/// The pages, glyphs and kerning pairs, told from the blocks' headers before any is stored.
fn count_rows(bytes: &[u8]) -> Result<[usize; 3], LineError> {
    let mut counts = [0; 3];
    each_block(bytes, |kind, block| match kind {
        PAGES => counts[0] += block.iter().filter(|byte| **byte == 0).count(),
        CHARS => counts[1] += block.len() / 20,
        KERNINGS => counts[2] += block.len() / 10,
        _ => {}
    })?;
    Ok(counts)
}

/// The same file as bmfont_rs takes it, which refuses a name in any other encoding.
fn with_utf8_names(bytes: &[u8]) -> Result<Vec<u8>, LineError> {
    let mut file = Vec::from_iter(bytes.iter().take(HEADER).copied());
    each_block(bytes, |kind, block| {
        let (numbers, names) = block.split_at(match kind {
            INFO => INFO_NUMBERS.min(block.len()),
            PAGES => 0,
            _ => block.len(),
        });
        let names = String::from_utf8_lossy(names);
        let length = (numbers.len() + names.len()) as u32;
        file.extend([&[kind], &length.to_le_bytes()[..], numbers, names.as_bytes()].concat());
    })?;
    Ok(file)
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
