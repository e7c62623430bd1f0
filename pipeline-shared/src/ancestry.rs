use twinpipe_core::pipeline::{NodeSlot, Tree};

/// Answers one question about the ancestors of many nodes, and asks it of each ancestor once.
#[derive(Default)]
pub struct Ancestry {
    /// By slot: whether the test holds for it or for an ancestor.
    answers: Vec<Option<bool>>,
    answered: Vec<NodeSlot>,
}

impl Ancestry {
    /// Starts on another question.
    pub fn clear(&mut self, tree: &Tree) {
        self.answered.drain(..).for_each(|slot| self.answers[slot] = None);
        tree.fit_column(&mut self.answers, None);
    }

    /// Whether `test` holds for any ancestor of a node.
    #[inline]
    pub fn any(&mut self, tree: &Tree, slot: NodeSlot, test: impl Fn(NodeSlot) -> bool) -> bool {
        let first = self.answered.len();
        let mut above = tree.parent(slot);
        let answer = loop {
            if above == NodeSlot::NONE {
                break false;
            }
            if let Some(answer) = self.answers[above] {
                break answer;
            }
            self.answered.push(above);
            if test(above) {
                break true;
            }
            above = tree.parent(above);
        };
        self.answered[first..].iter().for_each(|slot| self.answers[*slot] = Some(answer));
        answer
    }
}
