//! What the techniques keep from one step to the next, so as not to work it out again.

use std::rc::Rc;

use super::chains::Forcing;
use super::clues::ClassLines;
use super::combinations::Patches;
use super::patterns::Survey;
use super::singles::ChangedHouses;
use super::sums::Ledgers;
use super::tallies::{self, Family};
use super::walk::Record;
use crate::language::puzzle::CheckedPuzzle;
use crate::model::Var;

/// How many constraints the combinations and totals of one puzzle may apply in all.
const MAX_WORK: u64 = 200_000_000;

/// Most of it is empty until a technique first wants it.
#[derive(Default)]
pub struct Scratch {
    pub changed_houses: Option<ChangedHouses>,
    /// One for each technique.
    pub records: Vec<Record>,
    pub ledgers: Ledgers,
    pub lines: Option<Vec<ClassLines>>,
    /// Whether a clue that is withheld would change the `lines`.
    pub withholds_class_links: bool,
    pub families: Vec<Family>,
    pub patches: Patches,
    /// What is left of `MAX_WORK`.
    pub work_left: u64,
    /// The links between candidates, as they were when a pattern last wanted them.
    pub survey: Option<Rc<Survey>>,
    pub forcing: Forcing,
    /// Whether a brief search shows that there is one solution.
    pub is_unique: Option<bool>,
    /// Whether a sheet for grading finishes the puzzle within the expert grade.
    pub has_short_way: Option<bool>,
}

impl Scratch {
    pub fn new(puzzle: &CheckedPuzzle) -> Self {
        Self { families: tallies::families(puzzle), work_left: MAX_WORK, ..Self::default() }
    }

    /// Keeps only what holds whatever the candidates are.
    pub fn start_afresh(&mut self) {
        (self.changed_houses, self.patches, self.survey) = Default::default();
        self.ledgers.forget_values();
        self.work_left = MAX_WORK;
        self.forcing.start_afresh();
    }

    /// Units on these cells have come or gone.
    pub fn forget_units(&mut self, cells: impl Iterator<Item = Var> + Clone) {
        self.lines.take_if(|_| self.withholds_class_links);
        self.patches = Patches::default();
        self.forcing.forget_cells(cells);
    }
}
