use twinpipe_gfx::{Material, Texture2D};

use super::context::{PrepareContext, ViewChange};
use crate::slot::NodeSlot;
use crate::tree::{Changes, Tree};
use crate::view::View;
use crate::{Assembler, Error, Mask};

/// Refuses a frame in which a camera would show the texture that it draws into.
#[derive(Clone, Default)]
pub(super) struct FeedbackCheck {
    /// [`Material::target_count`] at the last check.
    target_count: u64,
    suspects: Vec<NodeSlot>,
}

impl FeedbackCheck {
    pub fn check(&mut self, context: &mut PrepareContext) -> Result<(), Error> {
        let PrepareContext { tree, views, view_change, lists, worlds } = context;
        if views.iter().all(|view| view.setup.texture.is_none()) {
            return Ok(());
        }
        let target_count = Material::target_count();
        let has_new_targets =
            std::mem::replace(&mut self.target_count, target_count) != target_count;
        self.suspects.clear();
        if has_new_targets || *view_change == ViewChange::Replaced {
            self.suspects.extend(lists.may_feed_back.iter());
        } else {
            let drawn = Changes::ADDED | Changes::CONTENT | Changes::ANIMATED_QUADS;
            let shown = Changes::VISIBILITY | Changes::LAYERS | Changes::PARENT;
            lists.may_feed_back.find_affected(tree, drawn | shown, |_| true, &mut self.suspects);
        }
        // Whether a mask is drawn depends on all its descendants.
        self.suspects.extend(lists.masked_by_target.iter());
        for view in *views {
            let Some(target) = &view.setup.texture else { continue };
            for &slot in &self.suspects {
                if reads(tree, slot, view, target) && worlds.of(tree, slot).is_shown() {
                    let node = tree.path(slot);
                    return Err(Error::TextureFeedback {
                        node,
                        texture: target.name(),
                        camera: view.camera,
                    });
                }
            }
        }
        Ok(())
    }
}

/// Whether drawing a node in a view would sample a texture.
fn reads(tree: &Tree, slot: NodeSlot, view: &View, texture: &Texture2D) -> bool {
    let mut found = tree.mask(slot).and_then(Mask::texture) == Some(texture)
        && tree.subtree(slot).any(|below| view.sees(tree.layers(below)));
    if view.sees(tree.layers(slot)) {
        tree.drawable(slot).each_paint(tree.bounds(slot), &mut |paint| {
            found |= paint.texture == texture || paint.material.is_some_and(|m| m.samples(texture));
        });
    }
    found
}
