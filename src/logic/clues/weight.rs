//! How much a person must hold in mind to try all the ways to meet a unit. It only falls as candidates go.

use super::cages::{Combination, OpenCage, values_of};
use super::form::{UnitForm, View};
use super::units::is_connection;
use crate::language::puzzle::Kind;
use crate::logic::Grade::{self, Easy, Expert, Hard, Medium};
use crate::model::{Set, set};

/// Nobody tries the ways to fill cells that have more candidates in all.
const MAX_CANDIDATES: usize = 400;
/// So few combinations are seen at a glance.
pub const FEW_COMBINATIONS: usize = 3;

/// The grade that the unit's open cells and their candidates make.
pub fn by_cells(view: View) -> Option<Grade> {
    let counts = view.each().map(|cell| set::count(view.sheet.store.get(cell))).filter(|&it| it > 1);
    let (open, candidates, ways) =
        counts.fold((0, 0, 1usize), |all, it| (all.0 + 1, all.1 + it, all.2.saturating_mul(it)));
    let is_cage = matches!(view.form, UnitForm::Cage(_));
    // Working out cages is all there is to a KenKen, and its solvers know the small ones.
    let is_small_cage =
        is_cage && (open <= 3 && ways <= 1000 || view.sheet.puzzle.kind == Kind::KenKen && open <= 6 && ways <= 6561);
    // Those who solve a kind know the patterns of its clues.
    let is_pattern = open <= 8 && candidates == 2 * open && !view.clue.cells.is_empty() && view.is_lone();
    let is_shape = match (view.form, view.sheet.puzzle.terms.as_deref()) {
        (&UnitForm::Written(condition), Some(terms)) => view.is_lone() && is_connection(condition, terms),
        _ => false,
    };
    match () {
        () if open <= 2 || ways <= 16 || is_small_cage || is_pattern || is_shape => Some(Easy),
        () if open <= 3 && ways <= 1000 || ways <= 128 => Some(Medium),
        () if ways <= 6561 => Some(Hard),
        () => (candidates <= MAX_CANDIDATES).then_some(Expert),
    }
}

/// The most combinations with one value that a step of a grade goes through.
fn most_cases(grade: Grade) -> usize {
    match grade {
        Easy => 2,
        Medium => 4,
        _ => 8,
    }
}

/// The combinations of a cage, if they are few enough for a grade.
pub fn combinations(view: View, grade: Grade) -> Option<Vec<Combination>> {
    let UnitForm::Cage(cage) = view.form else { return None };
    OpenCage::new(view, *cage, view.sheet.domains()).combinations(3 * most_cases(grade))
}

/// The values for which a step of `grade` may try every way.
pub fn within_reach(view: View, grade: Grade) -> Set {
    if by_cells(view).is_some_and(|it| it <= grade) {
        return !0;
    }
    let Some(all) = combinations(view, grade) else { return 0 };
    let is_light = |value: usize| all.iter().filter(|it| values_of(it) >> value & 1 == 1).count() <= most_cases(grade);
    if all.len() <= FEW_COMBINATIONS { !0 } else { set::positions(0..view.sheet.puzzle.values.len(), is_light) }
}
