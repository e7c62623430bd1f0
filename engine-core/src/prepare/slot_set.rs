use crate::slot::NodeSlot;
use crate::tree::{Changes, Tree};

/// Some slots, as a bit for each. Going through them skips 4,096 absent ones at a time.
#[derive(Clone, Default)]
pub(super) struct SlotSet {
    words: Vec<u64>,
    /// A bit for each word that has any.
    used_words: Vec<u64>,
    len: usize,
}

impl SlotSet {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn contains(&self, slot: NodeSlot) -> bool {
        self.words.get(slot.index() / 64).is_some_and(|word| word >> (slot.get() % 64) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, slot: NodeSlot, is_member: bool) {
        if self.contains(slot) == is_member {
            return;
        }
        let index = slot.index() / 64;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
            self.used_words.resize(index / 64 + 1, 0);
        }
        self.words[index] ^= 1 << (slot.get() % 64);
        self.used_words[index / 64] &= !(1 << (index % 64));
        self.used_words[index / 64] |= u64::from(self.words[index] != 0) << (index % 64);
        self.len = if is_member { self.len + 1 } else { self.len - 1 };
    }

    /// In ascending order.
    pub fn iter(&self) -> impl Iterator<Item = NodeSlot> {
        let words = self.used_words.iter().zip(0..).flat_map(|(used, index)| bits(*used, index));
        words.flat_map(|index| bits(self.words[index as usize], index)).map(NodeSlot::new)
    }

    /// Adds to `found` the members at or under a node that has any of these changes and passes
    /// `matters`. Where finding those would cost more than the whole set, it adds the whole set.
    pub fn find_affected(
        &self,
        tree: &Tree,
        changes: Changes,
        mut matters: impl FnMut(NodeSlot) -> bool,
        found: &mut Vec<NodeSlot>,
    ) {
        const STEPS_A_MEMBER: usize = 4;
        if self.len == 0 {
            return;
        }
        let before = found.len();
        let mut steps = 0..STEPS_A_MEMBER * self.len;
        let searched = tree.journal().slots_with(changes).try_for_each(|top| {
            steps.next()?;
            let may_hold_any = self.contains(top) || tree.child_count(top) > 0;
            if may_hold_any && matters(top) {
                for slot in tree.subtree(top) {
                    steps.next()?;
                    found.extend(self.contains(slot).then_some(slot));
                }
            }
            Some(())
        });
        if searched.is_none() {
            found.truncate(before);
            found.extend(self.iter());
        }
    }
}

/// The numbers of the bits that are set in the word with this index.
fn bits(mut word: u64, index: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| index * 64 + word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_was_set_and_not_what_was_cleared() {
        let mut set = SlotSet::default();
        [70_000, 3, 64, 4096, 3]
            .map(NodeSlot::new)
            .into_iter()
            .for_each(|slot| set.set(slot, true));
        [64, 5, 900_000].map(NodeSlot::new).into_iter().for_each(|slot| set.set(slot, false));
        assert_eq!(set.iter().collect::<Vec<_>>(), [3, 4096, 70_000].map(NodeSlot::new));
        assert_eq!(set.len, 3);
    }
}
