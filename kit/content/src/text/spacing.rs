//! Which cells letter spacing may part, after CSS Text 3.

use super::breaking::Cell;

/// Gives the cells of each letter, and of each word of a joined script, one group. `starts` are the
/// bytes at which letters begin, with their marks.
pub(super) fn group_letters<G>(
    text: &str,
    cells: &mut [Cell<G>],
    starts: impl Iterator<Item = usize>,
) {
    let mut starts = starts.peekable();
    let mut group = 0;
    let mut was_joined = false;
    for cluster in cells.chunk_by_mut(|a, b| a.offset == b.offset) {
        let offset = cluster[0].offset;
        while starts.next_if(|start| *start < offset).is_some() {}
        if starts.peek() == Some(&offset) && cluster.iter().any(|cell| cell.advance != 0.0) {
            let is_joined = text[offset..].starts_with(is_joining);
            group += u32::from(!(was_joined && is_joined));
            was_joined = is_joined;
        }
        cluster.iter_mut().for_each(|cell| cell.group = group);
    }
}

/// Whether it is a letter of a script whose letters join.
pub(super) fn is_joining(letter: char) -> bool {
    let is_in_block = matches!(
        u32::from(letter),
        0x0600..=0x077f // Arabic and Syriac
            | 0x07c0..=0x07ff // N'Ko
            | 0x0840..=0x08ff // Mandaic, and more Syriac and Arabic
            | 0x1800..=0x18af // Mongolian
            | 0xa840..=0xa87f // Phags-pa
            | 0xfb50..=0xfdff | 0xfe70..=0xfeff // Arabic presentation forms
            | 0x10ac0..=0x10aff // Manichaean
            | 0x10b80..=0x10baf // Psalter Pahlavi
            | 0x10d00..=0x10d3f // Hanifi Rohingya
            | 0x10f30..=0x10fdf // Sogdian, Old Uyghur and Chorasmian
            | 0x1e900..=0x1e95f // Adlam
    );
    is_in_block && letter.is_alphabetic()
}
