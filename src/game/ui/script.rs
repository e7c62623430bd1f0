//! What a test does to menus.

use crate::NodeId;
use crate::game::{GameLoop, Key, Logic, MouseButton};

impl<L: Logic> GameLoop<L> {
    /// Moves the pointer to the middle of a node, and clicks there.
    pub fn click_node(&mut self, id: NodeId) -> &mut Self {
        self.point_at_node(id).click()
    }

    /// Presses on the middle of one node, and lets go on that of another.
    pub fn drag_node(&mut self, from: NodeId, to: NodeId) -> &mut Self {
        self.point_at_node(from).press(MouseButton::Left);
        self.point_at_node(to).release(MouseButton::Left)
    }

    /// Holds some keys down in order, and lets go of them, as for a shortcut.
    pub fn chord(&mut self, keys: impl IntoIterator<Item = Key>) -> &mut Self {
        let keys: Vec<Key> = keys.into_iter().collect();
        keys.iter().for_each(|key| _ = self.press(*key));
        keys.iter().rev().for_each(|key| _ = self.release(*key));
        self
    }
}
