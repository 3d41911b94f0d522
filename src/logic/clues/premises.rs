//! The fewest facts about its cells on which a unit rules some candidates out.

use super::form::View;
use super::support::UnitSearch;
use crate::logic::{Removals, Sheet};
use crate::model::{Set, Var, set};
use crate::solve::analysis::readers::is_reader;

/// More than these are a list that nobody reads.
const MAX_TOLD: usize = 8;
/// Each cell takes a try, so a larger unit is not looked into.
const MAX_CELLS: usize = 64;

/// The rule, and then "r1c1 and r1c2 are shaded".
pub fn told(sheet: &mut Sheet, unit: usize, removals: &[(Var, Set)]) -> String {
    let mut premises = fewest(sheet, unit, removals).filter(|premises| premises.len() <= MAX_TOLD);
    let view = View::of(sheet, unit);
    if let Some(premises) = premises.as_mut().filter(|it| it.is_empty() && view.cells.len() == 2) {
        // The other cell was settled at first sight.
        premises.extend(view.each().map(|cell| (cell, sheet.blank[cell])).filter(|it| set::is_single(it.1)));
    }
    match premises {
        Some(premises) if premises.is_empty() => match sheet.named_area(view.cells) {
            _ if !view.clue.cells.is_empty() => format!("{} allows nothing else", sheet.rule_of(view.clue)),
            Some(area) if view.cells.len() > 4 => format!("{} every way to fill {area} agrees", view.opening()),
            _ => fixed_by_the_board(view, removals),
        },
        Some(premises) => format!("{} {}", view.opening(), sheet.states(&premises)),
        None => format!("{} no other way fits the cells as they are", view.opening()),
    }
}

/// What a rule on the whole grid asks of some cells rests on where they lie, and on the clues round them.
pub fn fixed_by_the_board(view: View, removals: &[(Var, Set)]) -> String {
    let (sheet, rule) = (view.sheet, view.sheet.demand(view.clue));
    match removals {
        _ if !view.clue.cells.is_empty() || !is_reader(view.clue) => rule,
        [(cell, _)] => format!("{rule}: the way that the clues lie round {} leaves no choice", sheet.cell(*cell)),
        _ => format!("{rule}: the way that the clues lie leaves no choice"),
    }
}

/// Each premise is a variable and the values that it keeps to.
fn fewest(sheet: &mut Sheet, unit: usize, removals: &[(Var, Set)]) -> Option<Removals> {
    let known: Removals = View::of(sheet, unit).each().map(|cell| (cell, sheet.store.get(cell))).collect();
    let by_constraints = (known.len() <= MAX_CELLS).then(|| follows_by_constraints(sheet, unit, removals))?;
    let may_widen = |sheet: &mut Sheet, cell: Var, wider: Set| {
        let before = sheet.store.get(cell);
        sheet.store.suppose(cell, wider);
        let follows = !sheet.deadline.has_passed()
            && if by_constraints {
                follows_by_constraints(sheet, unit, removals)
            } else {
                follows(sheet, unit, removals)
            };
        if !follows {
            sheet.store.suppose(cell, before);
        }
        follows
    };
    // What is only pencilled goes first, and then what is far along the unit.
    let mut order: Vec<Var> = known.iter().rev().map(|&(cell, _)| cell).collect();
    order.sort_by_key(|&cell| set::is_single(sheet.store.get(cell)));
    order.retain(|&cell| sheet.store.get(cell) != sheet.blank[cell] && !may_widen(sheet, cell, sheet.blank[cell]));
    for &cell in &order {
        let values = if set::is_single(sheet.store.get(cell)) { 0 } else { sheet.blank[cell] & !sheet.store.get(cell) };
        for value in set::members(values) {
            may_widen(sheet, cell, sheet.store.get(cell) | set::only(value));
        }
    }
    let premises = order.into_iter().map(|cell| (cell, sheet.store.get(cell))).collect();
    known.iter().for_each(|&(cell, values)| sheet.store.suppose(cell, values));
    Some(premises)
}

fn follows_by_constraints(sheet: &mut Sheet, unit: usize, removals: &[(Var, Set)]) -> bool {
    let found = sheet.clues.units[unit].consider(&mut sheet.store, false);
    found.is_ok_and(|(inside, _)| super::common(removals, &inside)[..] == *removals)
}

fn follows(sheet: &mut Sheet, unit: usize, removals: &[(Var, Set)]) -> bool {
    removals.iter().all(|&(cell, values)| !UnitSearch::new(sheet, unit).has_way_without(&[(cell, !values)]))
}
