//! What the known total of some houses leaves for the cells outside their cages.

mod account;
mod areas;
mod arguments;
mod ledger;
mod leftovers;
mod parity;
mod products;
mod ways;

pub use leftovers::{innies_against_outies, one_against_one, one_cell, several_cells, split_cage, two_cells};
pub use parity::house_parity;
pub use products::house_product;

use super::{Deduction, Sheet};
use ledger::{HouseEquation, Ledger, Measure};

/// One for each measure, made when it is first wanted.
#[derive(Default)]
pub struct Ledgers([Option<Box<Ledger>>; 3]);

impl Ledgers {
    /// Drops those that rest on the values that are written in.
    pub fn forget_values(&mut self) {
        self.0.iter_mut().for_each(|ledger| _ = ledger.take_if(|it| !it.cages.is_empty()));
    }
}

/// The first deduction from an equation that `is_wanted`, the simplest first. Only a part of a cage has over
/// `most_cells` open cells.
fn first_from(
    sheet: &mut Sheet,
    measure: Measure,
    most_cells: usize,
    is_wanted: impl Fn(&HouseEquation) -> bool,
    deduce: impl Fn(&mut Sheet, &Ledger, &HouseEquation) -> Option<Deduction>,
) -> Option<Deduction> {
    if sheet.puzzle.clues.is_empty() || !sheet.puzzle.layout.has_houses {
        return None;
    }
    let mut ledger =
        sheet.scratch.ledgers.0[measure as usize].take().unwrap_or_else(|| Box::new(Ledger::new(sheet, measure)));
    ledger.survey(sheet, most_cells);
    let found = (0..ledger.equations.len()).find_map(|index| {
        let equation = &ledger.equations[index];
        let marks = is_wanted(equation).then(|| equation.mark_count(sheet))?;
        if marks == equation.spent_at || sheet.is_broken || sheet.deadline.has_passed() {
            return None;
        }
        let found = deduce(sheet, &ledger, equation);
        if found.is_none() {
            ledger.equations[index].spent_at = marks;
        }
        found
    });
    sheet.scratch.ledgers.0[measure as usize] = Some(ledger);
    found
}
