use twinpipe_gfx::Texture2D;

use crate::tree::{Changes, Tree};
use crate::{Assembler, Mask};

/// Notices textures that change their size, which changes their users with no edit to the nodes.
#[derive(Clone, Default)]
pub(super) struct ResizeWatch {
    /// [`Texture2D::resize_count`] at the last frame.
    count: Option<u64>,
}

impl ResizeWatch {
    /// Resizes are rare, so nothing lists a texture's users, and they are searched for.
    pub fn mark_users(&mut self, tree: &mut Tree) {
        let now = Texture2D::resize_count();
        let Some(before) = self.count.replace(now).filter(|before| *before != now) else { return };
        let is_resized = |texture: &Texture2D| texture.was_resized_after(before);
        for slot in tree.slots() {
            let mut is_user = tree.mask(slot).and_then(Mask::texture).is_some_and(is_resized);
            let drawable = tree.drawable(slot);
            drawable
                .each_paint(tree.bounds(slot), &mut |paint| is_user |= is_resized(paint.texture));
            if is_user {
                tree.mark_edited(slot);
                tree.note_edit(slot);
                tree.journal.mark(slot, Changes::CONTENT);
            }
        }
    }
}
