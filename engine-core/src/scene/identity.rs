//! What a kit follows a scene by, if it keeps a world of its own beside it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Scene;
use crate::NodeId;

pub(super) struct Identity(u64);

impl Default for Identity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    /// A copy of a scene is another scene.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scene {
    /// A number above 0 that no other scene has, its clones included.
    pub fn identity(&self) -> u64 {
        self.identity.0
    }

    /// The nodes with attachments that were added, removed or given others since the last call, and
    /// those that took any to another parent. Some may be stale, or come twice. `None` says to look
    /// at all nodes, as on the first call.
    #[doc(hidden)]
    pub fn take_attachment_changes(&mut self) -> Option<Vec<NodeId>> {
        self.tree.take_attachment_log()
    }
}
