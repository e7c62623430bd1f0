use twinpipe_core::pipeline::{NO_SLOT, Tree};

/// Answers one question about the ancestors of many nodes, and asks it of each ancestor once.
#[derive(Default)]
pub struct Ancestry {
    /// By slot: whether the test holds for it or for an ancestor.
    answers: Vec<Option<bool>>,
    answered: Vec<u32>,
}

impl Ancestry {
    /// Starts on another question.
    pub fn clear(&mut self, tree: &Tree) {
        self.answered.drain(..).for_each(|slot| self.answers[slot as usize] = None);
        tree.fit_column(&mut self.answers, None);
    }

    /// Whether `test` holds for any ancestor of a node.
    #[inline]
    pub fn any(&mut self, tree: &Tree, slot: u32, test: impl Fn(u32) -> bool) -> bool {
        let first = self.answered.len();
        let mut above = tree.parent(slot);
        let answer = loop {
            if above == NO_SLOT {
                break false;
            }
            if let Some(answer) = self.answers[above as usize] {
                break answer;
            }
            self.answered.push(above);
            if test(above) {
                break true;
            }
            above = tree.parent(above);
        };
        self.answered[first..].iter().for_each(|slot| self.answers[*slot as usize] = Some(answer));
        answer
    }
}
