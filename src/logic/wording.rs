//! The phrases that steps are told in.

use std::collections::BTreeSet;

use super::Sheet;
use crate::compile::unrepeated;
use crate::diagnostic::listed;
use crate::model::{Set, Var, set};
use crate::puzzle::Clue;

/// Like `listed`, but leaves nothing out: a step must be shown in full.
pub fn all_of(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

impl Sheet<'_> {
    pub(super) fn cell(&self, cell: Var) -> String {
        self.puzzle.var_name(cell)
    }

    pub(super) fn cells(&self, cells: impl IntoIterator<Item = Var>, last_word: &str) -> String {
        all_of(cells.into_iter().map(|cell| self.cell(cell)), last_word)
    }

    /// Some values of `var`.
    pub(super) fn values_in(&self, var: Var, values: Set, last_word: &str) -> String {
        all_of(set::members(values).map(|value| self.puzzle.symbol_of(var, value)), last_word)
    }

    pub(super) fn house(&self, index: usize) -> String {
        let (house, puzzle) = (self.board.house(index), self.puzzle);
        if puzzle.layout.has_houses && index < puzzle.size() * (2 + usize::from(puzzle.layout.region(0).is_some())) {
            return puzzle.house_name(index);
        }
        let layout = &puzzle.layout;
        let is_on_grid = house.iter().all(|&var| puzzle.declared_at(var).is_none());
        let position = |var: &Var| layout.position(*var);
        let (row, column) = position(&house[0]);
        if is_on_grid && house.len() == layout.columns && house.iter().map(position).all(|it| it.0 == row) {
            return format!("row {}", row + 1);
        } else if is_on_grid && house.len() == layout.rows && house.iter().map(position).all(|it| it.1 == column) {
            return format!("column {}", column + 1);
        }
        let is_house = |group: &Vec<Var>| group.len() == house.len() && group.iter().all(|var| house.contains(var));
        let makes_it = |clue: &&Clue| clue.groups(puzzle).iter().any(is_house);
        let keyword = unrepeated(&puzzle.clues).find(makes_it).map_or_else(String::new, Clue::head_text);
        self.group(&keyword, house)
    }

    /// Some cells as a range, if they are a row's or a column's, one after another.
    pub(super) fn range(&self, cells: &[Var]) -> Option<String> {
        let (layout, &first, &last) = (&self.puzzle.layout, cells.first()?, cells.last()?);
        let steps_by = |step: usize| cells.windows(2).all(|pair| pair[0] + step == pair[1]);
        let is_line = self.puzzle.declared_at(last).is_none()
            && (steps_by(layout.columns) || steps_by(1) && layout.position(first).0 == layout.position(last).0);
        is_line.then(|| format!("{}..{}", self.cell(first), self.cell(last)))
    }

    pub(super) fn area(&self, cells: &[Var]) -> String {
        self.range(cells).unwrap_or_else(|| format!("the area at {}", self.cells(cells.first().copied(), "")))
    }

    pub(super) fn group(&self, keyword: &str, cells: &[Var]) -> String {
        format!("the `{keyword}` group from {} to {}", self.cell(cells[0]), self.cell(cells[cells.len() - 1]))
    }

    pub(super) fn clue(&self, clue: &Clue) -> String {
        if clue.is_requirement() {
            return format!("{} on line {}", clue.description(), clue.span.line);
        }
        let place = clue.cells.first().map(|&cell| format!(" at {}", self.cell(cell))).unwrap_or_default();
        format!("{}{place}", clue.description())
    }

    /// "r1c1 and r1c2 are not 3, and r2c1 can only be 4", saying what is left where that is shorter.
    pub(super) fn losses(&self, removals: &[(Var, Set)]) -> String {
        let claim = |&(cell, values): &(Var, Set)| {
            let left = self.store.get(cell) & !values;
            if set::count(left) < set::count(values) || self.puzzle.values_of(cell).len() == 2 {
                self.values_in(cell, left, "or")
            } else {
                format!("not {}", self.values_in(cell, values, "or"))
            }
        };
        let mut claims: Vec<(String, Vec<Var>)> = Vec::new();
        for removal in removals {
            let text = claim(removal);
            match claims.iter_mut().find(|known| known.0 == text) {
                Some(known) => known.1.push(removal.0),
                None => claims.push((text, vec![removal.0])),
            }
        }
        let clause = |(text, cells): &(String, Vec<Var>)| {
            let verb = match (text.starts_with("not"), cells.len()) {
                (true, 1) => "is",
                (true, _) => "are",
                (false, 1) => "can only be",
                (false, _) => "can each only be",
            };
            format!("{} {verb} {text}", self.cells(cells.iter().copied(), "and"))
        };
        claims.iter().map(clause).collect::<Vec<_>>().join("; ")
    }

    /// What a clue asks: for a small cage, the sets of values that still fit it.
    pub(super) fn demand(&self, clue: &Clue) -> String {
        const MAX_ASSIGNMENTS: usize = 100_000;
        const MAX_SHOWN: usize = 4;
        let assignments =
            clue.cells.iter().fold(1usize, |all, &cell| all.saturating_mul(set::count(self.store.get(cell))));
        let mut fitting = BTreeSet::new();
        if clue.rule.is_cage() && !clue.rule.tries_every_order() && assignments <= MAX_ASSIGNMENTS {
            self.fill(clue, &mut Vec::new(), &mut vec![0; self.board.vars], &mut fitting);
        }
        let combination = |values: &Vec<usize>| {
            let symbols = values.iter().map(|&it| self.puzzle.symbol(it));
            match clue.rule.sign() {
                Some(sign) if self.puzzle.values.least() >= 0 => symbols.collect::<Vec<_>>().join(sign),
                _ => all_of(symbols, "and"),
            }
        };
        match fitting.len() {
            0 => format!("{} means that {}", self.clue(clue), clue.meaning(self.puzzle)),
            1..=MAX_SHOWN => format!(
                "{} needs {}",
                self.clue(clue),
                fitting.iter().map(combination).collect::<Vec<_>>().join(if clue.rule.sign().is_some() {
                    " or "
                } else {
                    ", or "
                })
            ),
            count => {
                let used: BTreeSet<usize> = fitting.into_iter().flatten().collect();
                let used = listed(used.into_iter().map(|value| self.puzzle.symbol(value)), "and");
                format!("{} has {count} combinations left, made from {used}", self.clue(clue))
            }
        }
    }

    fn fill(&self, clue: &Clue, chosen: &mut Vec<usize>, grid: &mut [i64], fitting: &mut BTreeSet<Vec<usize>>) {
        let Some(&cell) = clue.cells.get(chosen.len()) else {
            if (clue.rule.holds)(clue, self.puzzle, grid) {
                let mut combination = chosen.clone();
                combination.sort_unstable();
                fitting.insert(combination);
            }
            return;
        };
        for value in set::members(self.store.get(cell)) {
            if !chosen
                .iter()
                .zip(&clue.cells)
                .any(|(&earlier, &other)| earlier == value && self.board.differ(cell, other))
            {
                grid[cell] = self.puzzle.values[value];
                chosen.push(value);
                self.fill(clue, chosen, grid, fitting);
                chosen.pop();
            }
        }
    }
}
