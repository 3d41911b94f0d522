//! What the known total of some houses leaves for the cells outside their cages.

use std::sync::Arc;

use super::clues::{Unit, Units};
use super::wording::all_of;
use super::{Deduction, Sheet};
use crate::compile::implied::{self, Leftover};
use crate::compile::{Builder, Effort};
use crate::constraints::Alternative;
use crate::engine::Deadline;
use crate::model::{Board, Conflict, Store, Var, Vars, set};
use crate::puzzle::Puzzle;

/// A person adds up innies and outies only while few are open.
const MAX_OPEN_LEFTOVERS: usize = 4;

pub struct Leftovers {
    pub units: Units,
    /// For each unit: its houses, its cells, and their total.
    sums: Vec<(Vec<usize>, Leftover, i64)>,
}

impl Leftovers {
    fn new(puzzle: &Puzzle, board: &Arc<Board>, deadline: Deadline) -> Self {
        let (mut units, mut sums) = (Units::default(), Vec::new());
        let is_usable = |(cells, total): &(Vec<Var>, i64)| {
            total.unsigned_abs() < 1 << 48 && cells.iter().all(|&var| puzzle.declared_at(var).is_none())
        };
        let (cells, totals): (Vec<Vec<Var>>, Vec<i64>) =
            puzzle.clues.iter().filter_map(|clue| clue.total(puzzle)).filter(is_usable).unzip();
        let cells: Vec<&[Var]> = cells.iter().map(Vec::as_slice).collect();
        let mut builder = Builder::new(puzzle, Arc::clone(board), Effort::Quick, deadline);
        let areas =
            if cells.is_empty() || !puzzle.layout.has_houses { Vec::new() } else { implied::areas(&puzzle.layout) };
        for area in areas.into_iter().take_while(|_| !deadline.has_passed()) {
            for leftover in implied::leftovers(&puzzle.layout, &area, &cells) {
                if (1..puzzle.size()).contains(&(leftover.innies.len() + leftover.outies.len())) {
                    let named: Vars = leftover.innies.iter().chain(&leftover.outies).copied().collect();
                    let whole = area.houses.len() as i64 * puzzle.values.iter().sum::<i64>();
                    let target = whole - leftover.cages.iter().map(|&cage| totals[cage]).sum::<i64>();
                    let sum = crate::ir::Ir::Balance(leftover.innies[..].into(), leftover.outies[..].into(), target);
                    let Alternative { allowed, constraints } = builder.post_alone([sum], &named);
                    units.add(sums.len(), named, allowed, constraints, board);
                    sums.push((area.houses.clone(), leftover, target));
                }
            }
        }
        Self { units, sums }
    }
}

pub fn innies_and_outies(sheet: &mut Sheet) -> Option<Deduction> {
    let leftovers = sheet.leftovers.get_or_insert_with(|| Leftovers::new(sheet.puzzle, &sheet.board, sheet.deadline));
    let is_small = |unit: &Unit, store: &Store| {
        (1..=MAX_OPEN_LEFTOVERS).contains(&unit.cells.iter().filter(|&&cell| !set::is_single(store.get(cell))).count())
    };
    let found = leftovers.units.next_finding(&mut sheet.store, sheet.deadline, is_small);
    let (index, removals) = found.map_err(|Conflict| sheet.is_broken = true).ok()??;
    let (houses, Leftover { innies, outies, cages }, target) = &sheet.leftovers.as_ref()?.sums[index];
    sheet.ruling_out(removals, || {
        let whole = houses.len() as i64 * sheet.puzzle.values.iter().sum::<i64>();
        let sum = |cells: &[Var]| cells.iter().map(|&cell| sheet.cell(cell)).collect::<Vec<_>>().join(" + ");
        let equation = match (innies.is_empty(), outies.is_empty()) {
            (true, _) => format!("{} = {}", sum(outies), -target),
            (_, true) => format!("{} = {target}", sum(innies)),
            _ => format!("{} {} {} = {}", sum(innies), if *target < 0 { '+' } else { '-' }, target.abs(), sum(outies)),
        };
        let (area, count) = (
            all_of(houses.iter().map(|&house| sheet.house(house)), "and"),
            crate::diagnostic::plural(cages.len(), "cage"),
        );
        format!(
            "the total of {area} is {whole}, and that of {count} there is {}, which leaves {equation}",
            whole - target
        )
    })
}
