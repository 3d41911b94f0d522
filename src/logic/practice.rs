//! A technique that a new puzzle is to need.

use super::reason::Rating;
use super::techniques::Technique;
use super::{Grade, Purpose, Sheet, TECHNIQUES, Walkthrough};

/// How much harder than it any other technique of the puzzle may be.
const MARGIN: Rating = 5;

/// No Sudoku or Latin square has these.
const OF_OTHER_KINDS: [&str; 6] = ["loop", "group", "reach", "shared cells", "spacing", "supposition"];

#[derive(Clone, Copy, Debug)]
pub struct Practice {
    pub name: &'static str,
}

impl Practice {
    /// Each technique once, the easiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let is_first =
            |&(row, it): &(usize, &Technique)| TECHNIQUES[..row].iter().all(|earlier| earlier.name != it.name);
        TECHNIQUES
            .iter()
            .enumerate()
            .filter(is_first)
            .filter(|(_, technique)| !OF_OTHER_KINDS.contains(&technique.name))
            .map(|(_, technique)| Self { name: technique.name })
    }

    /// Case, spaces and hyphens make no difference.
    pub fn named(text: &str) -> Option<Self> {
        let letters = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
        Self::all().find(|practice| letters(practice.name) == letters(text))
    }

    fn rows(self) -> impl Iterator<Item = &'static Technique> {
        TECHNIQUES.iter().filter(move |technique| technique.name == self.name)
    }

    /// The least grade of a puzzle that needs it.
    pub fn grade(self) -> Grade {
        self.rows().next().map_or(Grade::Easy, |technique| technique.grade)
    }

    pub fn is_of_a_clue(self) -> bool {
        self.rows().all(|technique| technique.is_of_a_clue)
    }

    /// The highest rating of a technique in a puzzle of `grade`. Any will do in a grade above its own.
    fn ceiling(self, grade: Grade) -> Rating {
        let Some(row) = TECHNIQUES.iter().rposition(|it| it.name == self.name && it.grade == grade) else {
            return Rating::MAX;
        };
        TECHNIQUES[..row].iter().map(|it| it.rating).fold(TECHNIQUES[row].rating + MARGIN, Rating::max)
    }

    /// Keeps a sheet from the techniques that would put this one in the shade.
    pub(super) fn purpose(self, grade: Grade) -> Purpose {
        Purpose::Practice { grade, most_rating: self.ceiling(grade) }
    }

    pub fn is_used_on(self, sheet: &Sheet) -> bool {
        sheet.techniques_used().any(|technique| technique.name == self.name)
    }

    /// Whether the steps show it, and none that is much harder.
    pub fn is_shown_in(self, walkthrough: &Walkthrough) -> bool {
        let ratings = walkthrough.steps().iter().filter(|step| step.technique() == self.name).map(|step| step.rating());
        let ceiling = f64::from(self.ceiling(walkthrough.grade())) / 10.0;
        ratings.reduce(f64::max).is_some_and(|own| walkthrough.rating() <= ceiling.max(own + f64::from(MARGIN) / 10.0))
    }
}
