//! Which nodes' attachments have come, gone or changed, for a kit that acts on them.

use super::Tree;
use crate::NodeId;
use crate::slot::NodeSlot;

impl Tree {
    /// Logs a node if it has attachments.
    #[inline]
    pub(crate) fn log_if_attached(&mut self, slot: NodeSlot) {
        if self.extra(slot).is_some_and(|extra| !extra.attachments.is_empty()) {
            self.log_attachments(slot);
        }
    }

    pub(crate) fn log_attachments(&mut self, slot: NodeSlot) {
        let (id, limit) = (self.id(slot), 1024 + 2 * self.slot_count());
        // Its reader may have gone for good.
        self.attachment_log.take_if(|log| log.len() >= limit);
        if let Some(log) = &mut self.attachment_log {
            log.push(id);
        }
    }

    pub(crate) fn take_attachment_log(&mut self) -> Option<Vec<NodeId>> {
        self.attachment_log.replace(Vec::new())
    }
}
