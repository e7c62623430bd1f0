//! What taffy has asked about an item, and what it was told.
//!
//! These serve as a cache. They also tell how far an edit reaches: if an edited item would give the
//! same answers again, nothing above it can have changed.

use taffy::{AvailableSpace, LayoutInput, RequestedAxis, RunMode, Size};

/// Past this, the oldest are forgotten.
const MOST: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub question: LayoutInput,
    pub size: Size<f32>,
}

impl Answer {
    /// Whether a size is the same, along the axes that were asked about.
    pub fn agrees_with(&self, size: Size<f32>) -> bool {
        match self.question.axis {
            RequestedAxis::Horizontal => self.size.width == size.width,
            RequestedAxis::Vertical => self.size.height == size.height,
            RequestedAxis::Both => self.size == size,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Answers {
    /// To questions of size alone, oldest first.
    pub sizes: Vec<Answer>,
    /// To the question that last placed its children.
    pub placing: Option<Answer>,
    /// Whether its parent may rely on one that is forgotten.
    pub has_gaps: bool,
}

impl Answers {
    pub fn get(&self, question: &LayoutInput) -> Option<Size<f32>> {
        let mut answers = self.sizes.iter().chain(&self.placing);
        answers.rfind(|answer| answer.question == *question).map(|answer| answer.size)
    }

    pub fn add(&mut self, answer: Answer) {
        if answer.question.run_mode == RunMode::PerformLayout {
            self.placing = Some(answer);
            return;
        }
        if self.sizes.len() == MOST {
            self.sizes.remove(0);
            self.has_gaps = true;
        }
        self.sizes.push(answer);
    }
}

/// Without what cannot matter to the answer, so that more questions are alike.
pub(super) fn simplified(mut question: LayoutInput, has_percentages: bool) -> LayoutInput {
    let Size { width, height } = question.known_dimensions;
    let space = &mut question.available_space;
    space.width = width.map_or(space.width, AvailableSpace::Definite);
    space.height = height.map_or(space.height, AvailableSpace::Definite);
    if !has_percentages {
        question.parent_size = Size::NONE;
    }
    question
}
