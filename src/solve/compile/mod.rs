//! Turns a puzzle into a model: terms to IR, then the IR that this implies, and then propagators for both.

mod bands;
mod board;
mod builder;
mod cages;
mod combined;
mod formulation;
mod implicates;
mod implied;
mod lower;
mod paging;
mod parity;
mod product;
mod rooms;
mod routing;
mod spaced_counts;
mod sums;
mod value_sets;

pub use board::board_with;
pub use builder::{Builder, Effort};
use formulation::Formulation;
pub use parity::is_refuted_by_parity;
pub use routing::Routing;

use crate::engine::{Deadline, Model, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue, Given};
use crate::model::{ELSEWHERE, Set, Var, set};

/// Why compiling gave no model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoModel {
    /// It is already plain that there is no solution.
    Impossible,
    Stopped,
}

impl From<Stopped> for NoModel {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

pub fn compile(puzzle: &CheckedPuzzle, effort: Effort, deadline: Deadline) -> Result<Model, NoModel> {
    compile_parts(puzzle, puzzle.givens.iter(), puzzle.clues.iter(), effort, deadline)
}

/// The model of some of a puzzle's givens and clues.
pub fn compile_parts<'a>(
    puzzle: &CheckedPuzzle,
    givens: impl Iterator<Item = &'a Given>,
    clues: impl Iterator<Item = &'a Clue>,
    effort: Effort,
    deadline: Deadline,
) -> Result<Model, NoModel> {
    deadline.check()?;
    let mut formulation = Formulation::of(puzzle, givens, clues, effort, deadline)?;
    let is_thorough = matches!(effort, Effort::Thorough | Effort::Stubborn | Effort::Counting);
    let is_final = if is_thorough {
        effort != Effort::Thorough || !value_sets::may_pay(&formulation, puzzle)
    } else {
        let may_imply = puzzle.layout.has_houses && implied::has_totals(&formulation);
        formulation.learns && !formulation.has_held_back && !may_imply
    };
    if effort == Effort::Stubborn {
        value_sets::restate(&mut formulation, &puzzle.values);
    }
    if formulation.learns && effort != Effort::Counting {
        spaced_counts::add_implied(&mut formulation);
        bands::add_implied(&mut formulation, &puzzle.layout);
    }
    let implied = if is_thorough { implied::by(&formulation, puzzle, deadline) } else { Vec::new() };
    let Formulation { domains, constraints, board, learns, .. } = formulation;
    let mut builder = Builder::on(domains, puzzle, board, effort, deadline);
    builder.learns = learns;
    for ir in constraints {
        builder.post(ir);
        deadline.check()?;
    }
    builder.start_implied();
    implied.into_iter().for_each(|ir| builder.post(ir));
    if is_thorough && !learns {
        builder.strengthen_houses();
    }
    Ok(Model { is_final, ..builder.finish()? })
}

/// Every value of each of the puzzle's variables. A hole has only the first.
pub fn first_domains(puzzle: &CheckedPuzzle) -> Vec<Set> {
    let mut domains = Vec::with_capacity(puzzle.var_count());
    puzzle.fields().all().for_each(|field| domains.resize(field.vars().end, set::first(field.values.len())));
    if let Some(pages) = puzzle.fields().pages() {
        domains[puzzle.layout.places()].fill(1);
        let all_values = puzzle.layout.cells().flat_map(|cell| pages.allowing(cell, |_| true));
        all_values.for_each(|page| domains[page.var] = page.values);
    }
    if !puzzle.layout.holes.is_empty() {
        domains.iter_mut().enumerate().filter(|it| puzzle.is_hole(it.0)).for_each(|it| *it.1 = 1);
    }
    domains
}

/// Narrows a variable to its given.
#[inline]
pub fn give(given: &Given, puzzle: &CheckedPuzzle, domains: &mut [Set]) {
    let literal = puzzle.fields().literal(given.cell, given.value);
    domains[literal.var] &= literal.values;
    if let Some(pages) = puzzle.fields().pages().filter(|_| puzzle.is_on_grid(given.cell)) {
        pages.vars_of(given.cell).filter(|&page| page != literal.var).for_each(|page| domains[page] &= ELSEWHERE);
    }
}

/// The clues, with each rule on the whole grid only once. The limit on named cells bounds the cost of other repeats.
pub fn unrepeated<'a>(clues: impl IntoIterator<Item = &'a Clue>) -> impl Iterator<Item = &'a Clue> {
    let mut is_new = repeat_filter();
    clues.into_iter().filter(move |clue| is_new(clue))
}

/// The test behind `unrepeated`, to be called on each clue in turn.
pub fn repeat_filter<'a>() -> impl FnMut(&'a Clue) -> bool {
    let mut seen: Vec<&Clue> = Vec::new();
    move |clue| {
        if !clue.cells.is_empty() || clue.is_requirement() {
            return true;
        }
        let is_new = !seen.iter().any(|earlier| {
            earlier.rule == clue.rule && (&earlier.numbers, &earlier.ways) == (&clue.numbers, &clue.ways)
        });
        seen.extend(is_new.then_some(clue));
        is_new
    }
}

/// The groups of cells that some clues keep from repeating a value.
pub fn distinct_groups<'a>(puzzle: &CheckedPuzzle, clues: impl IntoIterator<Item = &'a Clue>) -> Vec<Vec<Var>> {
    unrepeated(clues).flat_map(|clue| clue.groups(puzzle)).collect()
}

#[cfg(test)]
mod test_networks;
#[cfg(test)]
mod test_rules;
#[cfg(test)]
mod tests;
