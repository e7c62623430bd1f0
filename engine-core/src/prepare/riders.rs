//! Keeps riders on their bones.

use twinpipe_gfx::flattened;

use super::context::undrawable;
use super::needs::NeedLists;
use crate::slot::NodeSlot;
use crate::tree::{Changes, Mount, Tree};
use crate::{Assembler, DrawKind, Error};

/// Places all that may have to move, and reports the first whose bone is missing.
pub(super) fn place(
    tree: &mut Tree,
    lists: &NeedLists,
    due: &mut Vec<NodeSlot>,
) -> Result<(), Error> {
    if lists.riders.is_empty() {
        return Ok(());
    }
    lists.riders.find_affected(tree, Changes::CONTENT | Changes::PARENT, |_| true, due);
    due.extend(lists.pending().iter().filter(|slot| lists.riders.contains(**slot)));
    let mut result = Ok(());
    for slot in due.drain(..) {
        let mounted = mount(tree, slot);
        result = result.and_then(|()| mounted.map_err(|error| undrawable(tree, slot, error)));
    }
    result
}

/// Under a parent that has no bones, it is placed as any child is.
fn mount(tree: &mut Tree, slot: NodeSlot) -> Result<(), Error> {
    let parent = tree.parent(slot);
    let Some(rider) = tree.rider(slot).filter(|_| parent != NodeSlot::NONE) else { return Ok(()) };
    let (drawable, mut hint) = (tree.drawable(parent), rider.hint);
    let mount = match drawable.bone(&rider.bone, &mut hint)? {
        Some(bone) if drawable.kind() == DrawKind::Mesh => Mount::Solid(bone),
        Some(bone) => Mount::Flat(flattened(&bone)),
        None => Mount::NONE,
    };
    tree.extra_mut(slot).rider.iter_mut().for_each(|rider| rider.hint = hint);
    tree.set_mount(slot, mount);
    Ok(())
}
