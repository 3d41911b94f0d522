//! Sums that are only known to equal one another, said by which values each holds.
//!
//! Such a puzzle turns on what each stretch holds, and not on its order. With a truth for each stretch and value, one
//! lesson covers every order.

use rustc_hash::FxHashMap;

use super::Formulation;
use crate::language::puzzle::CheckedPuzzle;
use crate::model::ir::{Ir, Linear, levels_of};
use crate::model::{ClauseList, Literal, Values, Var, set};

/// With fewer of its cells in such stretches, a puzzle is quicker in the plain search.
const MIN_PERCENT_OF_CELLS: usize = 45;
const MAX_VALUES: usize = 10;

/// A variable, and the number that each of its values stands for.
#[derive(Clone)]
struct Amount {
    var: Var,
    numbers: Values,
}

/// Stretches of distinct cells that all have one total.
fn equal_stretches<'a>(ir: &'a Ir, formulation: &Formulation) -> Option<Vec<&'a [Var]>> {
    let stretches: Vec<&[Var]> = match ir {
        Ir::EqualTotals { groups } => groups.iter().map(Vec::as_slice).collect(),
        Ir::Balance { added, subtracted, difference: 0 } => vec![added, subtracted],
        _ => return None,
    };
    let is_distinct = |cells: &&[Var]| !cells.is_empty() && formulation.board.all_differ(cells);
    stretches.iter().all(is_distinct).then_some(stretches)
}

/// Whether such sums are most of what the puzzle says.
pub fn may_pay(formulation: &Formulation, puzzle: &CheckedPuzzle) -> bool {
    let values = &puzzle.values;
    if !puzzle.layout.has_houses || values.len() > MAX_VALUES || !values.is_consecutive() {
        return false;
    }
    let mut is_covered = vec![false; formulation.board.vars];
    for stretches in formulation.constraints.iter().filter_map(|ir| equal_stretches(ir, formulation)) {
        if stretches.iter().filter(|cells| cells.len() > 1).count() > 1 {
            stretches.concat().into_iter().for_each(|cell| is_covered[cell] = true);
        }
    }
    100 * is_covered.iter().filter(|&&it| it).count() >= MIN_PERCENT_OF_CELLS * puzzle.layout.places().len()
}

pub fn restate(formulation: &mut Formulation, values: &Values) {
    let mut totals = FxHashMap::<Vec<Var>, Amount>::default();
    for ir in std::mem::take(&mut formulation.constraints) {
        let Some(stretches) = equal_stretches(&ir, formulation) else {
            formulation.constraints.push(ir);
            continue;
        };
        let mut total_of = |cells: &[Var]| {
            let mut cells = cells.to_vec();
            cells.sort_unstable();
            totals.entry(cells).or_insert_with_key(|cells| add_total(cells, values, formulation)).clone()
        };
        let amounts: Vec<Amount> = stretches.into_iter().map(&mut total_of).collect();
        for other in &amounts[1..] {
            equate(&amounts[0], other, formulation);
            equate(other, &amounts[0], formulation);
        }
    }
    formulation.learns = true;
}

/// Each number of `own` calls for the same of `other`.
fn equate(own: &Amount, other: &Amount, formulation: &mut Formulation) {
    let mut clauses = ClauseList::default();
    for (index, &number) in own.numbers.iter().enumerate().filter(|_| own.var != other.var) {
        let (is_not, is_same) = (!set::only(index), other.numbers.set_of(number));
        clauses.push([Literal { var: own.var, values: is_not }, Literal { var: other.var, values: is_same }]);
    }
    formulation.constraints.push(Ir::Clauses(clauses));
}

fn add_total(cells: &[Var], values: &Values, formulation: &mut Formulation) -> Amount {
    if let [only] = *cells {
        return Amount { var: only, numbers: values.clone() };
    }
    let (least, most) = (values.iter().take(cells.len()).sum(), values.iter().rev().take(cells.len()).sum::<i64>());
    let total = Amount { var: formulation.domains.len(), numbers: Values::new((least..=most).collect()) };
    formulation.domains.push(set::first(total.numbers.len()));
    let holds: Vec<Var> = (0..values.len()).map(|value| add_holding(cells, value, formulation)).collect();
    let (count, ones) = (cells.len() as i64, holds.iter().map(|&var| (var, levels_of([0, 1]))).collect());
    let mut weights: Vec<_> = holds.iter().zip(values.iter()).map(|(&var, &it)| (var, levels_of([0, it]))).collect();
    weights.push((total.var, levels_of(total.numbers.iter().map(|number| -number))));
    formulation.constraints.push(Ir::Linear(Linear { terms: ones, low: count, high: count, is_denied: false }));
    formulation.constraints.push(Ir::Linear(Linear { terms: weights, low: 0, high: 0, is_denied: false }));
    total
}

/// A new variable that is 1 exactly where one of the cells has the value.
fn add_holding(cells: &[Var], value: usize, formulation: &mut Formulation) -> Var {
    let Formulation { domains, constraints, board, .. } = formulation;
    let (holds, has) = (Literal { var: domains.len(), values: 0b10 }, |var| Literal { var, values: set::only(value) });
    domains.push(0b11);
    let mut clauses = ClauseList::default();
    clauses.push(cells.iter().map(|&cell| has(cell)).chain([!holds]));
    cells.iter().for_each(|&cell| clauses.push([!has(cell), holds]));
    let peers = board.peers(cells[0]).iter().map(|&peer| Var::from(peer));
    let common = peers.filter(|&peer| cells.iter().all(|&cell| board.differ(cell, peer)));
    common.for_each(|peer| clauses.push([!has(peer), !holds]));
    constraints.push(Ir::Clauses(clauses));
    holds.var
}
