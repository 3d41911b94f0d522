//! What a sheet is worked for, which decides the techniques that it uses and the care that it takes.

use super::Grade;
use super::reason::Rating;
use super::techniques::Technique;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The grade alone. Of the expert techniques it uses only the staples; what it still finishes has the same grade.
    Grading,
    /// Trying a new puzzle of `grade`, with no technique that rates more than `most_rating`.
    Practice { grade: Grade, most_rating: Rating },
    /// The steps to one value, which must come at once.
    Hint,
    /// Every step.
    Walkthrough,
}

impl Purpose {
    /// Whether steps keep their reasons, and are taken in the order of their ratings, not only of their grades.
    pub fn is_for_a_person(self) -> bool {
        match self {
            Self::Grading => false,
            // Only a person's sheet has the techniques that count on there being one solution.
            Self::Practice { grade, .. } => grade >= Grade::Expert,
            Self::Hint | Self::Walkthrough => true,
        }
    }

    pub(super) fn allows(self, technique: &Technique) -> bool {
        match self {
            Self::Grading => technique.grade != Grade::Expert || technique.is_staple,
            Self::Practice { most_rating, .. } => technique.rating <= most_rating,
            Self::Hint | Self::Walkthrough => true,
        }
    }
}
