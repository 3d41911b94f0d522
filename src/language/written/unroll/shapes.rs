//! Conditions that say a familiar thing about some cells.

use crate::language::puzzle::CheckedPuzzle;
use crate::model::ir::MAX_GROUPED_VARS;
use crate::model::terms::{Fact, Number, Terms, Truth};
use crate::model::{Var, Vars};

/// Whether a number is a variable with the main grid's values, which the board can know of.
pub fn is_like_a_cell(terms: &Terms, number: Number, puzzle: &CheckedPuzzle) -> Option<Var> {
    let Number::Var(var) = number else { return None };
    Some(var as Var).filter(|&it| {
        it < puzzle.layout.places().end
            || (it < puzzle.var_count().min(MAX_GROUPED_VARS) && *terms.values(var) == puzzle.values)
    })
}

/// The variables, if the condition says that they differ.
#[inline]
pub fn group_of(terms: &Terms, condition: Truth, puzzle: &CheckedPuzzle) -> Option<Vars> {
    let Truth::Fact(id, is_asserted) = condition else { return None };
    let var = |number: Number| is_like_a_cell(terms, number, puzzle);
    match (terms.fact(id), is_asserted) {
        (Fact::Distinct(numbers), true) => {
            let mut vars = Vars::with_capacity(numbers.len());
            numbers.iter().try_for_each(|&number| var(number).map(|var| vars.push(var)))?;
            Some(vars)
        }
        (Fact::Equals(number, 0), false) => match *terms.multiples(*number) {
            [(a, 1), (b, -1)] => [a, b].into_iter().map(var).collect(),
            _ => None,
        },
        _ => None,
    }
}

/// The cells and their sum, if that is what the condition says.
pub fn total_of(terms: &Terms, condition: Truth, puzzle: &CheckedPuzzle) -> Option<(Vars, i64)> {
    let Truth::Fact(id, true) = condition else { return None };
    let &Fact::Equals(number, total) = terms.fact(id) else { return None };
    let cell = |&(number, times): &(Number, i64)| {
        is_like_a_cell(terms, number, puzzle).filter(|&var| times == 1 && var < puzzle.layout.places().end)
    };
    Some((terms.multiples(number).iter().map(cell).collect::<Option<_>>()?, total))
}
