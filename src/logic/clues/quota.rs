//! How many of some cells hold some values.

use super::form::View;
use crate::logic::{Removals, Sheet};
use crate::model::ir::Ir;
use crate::model::{Set, Var, Vars, set};

/// From `least` to `most` of the cells hold one of the values.
#[derive(Clone)]
pub struct Quota {
    pub cells: Vars,
    pub values: Set,
    pub least: usize,
    pub most: usize,
}

impl Quota {
    pub fn at_least(ir: &Ir) -> Option<Self> {
        let Ir::AtLeast { count: least, values, vars: cells } = ir else { return None };
        Some(Self { cells: cells.clone(), values: *values, least: *least, most: cells.len() })
    }

    /// The cells that are sure to count, and those that may.
    pub fn holders<'a>(&'a self, domains: &'a [Set], is_sure: bool) -> impl Iterator<Item = Var> + 'a {
        let counts = move |it: Set| if is_sure { it & !self.values == 0 } else { it & self.values != 0 };
        self.cells.iter().copied().filter(move |&cell| counts(domains[cell]))
    }

    pub fn is_possible(&self, domains: &[Set]) -> bool {
        self.holders(domains, true).count() <= self.most && self.holders(domains, false).count() >= self.least
    }

    fn is_full(&self, domains: &[Set]) -> bool {
        self.holders(domains, true).count() >= self.most
    }

    pub fn rules_out(&self, domains: &[Set]) -> Removals {
        let lost = match self.is_full(domains) {
            true => self.values,
            false if self.holders(domains, false).count() <= self.least => !self.values,
            false => return Removals::new(),
        };
        let open = self.holders(domains, false).filter(|&cell| domains[cell] & !self.values != 0);
        open.map(|cell| (cell, domains[cell] & lost)).collect()
    }

    /// Whether it has its one holder of a value, among cells with many. That value then goes as from a house.
    pub fn is_like_a_house(&self, sheet: &Sheet) -> bool {
        self.most == 1
            && set::is_single(self.values)
            && sheet.puzzle.values_of(self.cells[0]).len() > 2
            && self.cells.iter().all(|&cell| sheet.is_lone(cell))
            && self.is_full(sheet.domains())
    }

    /// Whether its cells have a name of their own, as a row or a region has.
    pub fn is_of_an_area(&self, sheet: &Sheet) -> bool {
        self.cells.len() > 4 || sheet.named_area(&self.cells).is_some_and(|name| name.starts_with("the region"))
    }

    /// Its clue, or else its cells.
    pub fn name(&self, view: View) -> String {
        if view.clue.cells.is_empty() { view.sheet.area(&self.cells) } else { view.name() }
    }

    /// "it" for the cells of a clue, which has just been named.
    fn subject(&self, view: View) -> String {
        match view.clue.cells.len() {
            _ if view.clue.is_familiar() => view.sheet.area(&self.cells),
            0 => view.sheet.area(&self.cells),
            1 => "it".into(),
            _ => view.sheet.rim(&self.cells).unwrap_or_else(|| "it".into()),
        }
    }

    pub fn argument(&self, view: View, domains: &[Set]) -> String {
        let (sheet, subject) = (view.sheet, self.subject(view));
        let counted = |number: usize| sheet.counted(self.cells[0], self.values, number);
        let holders: Vars = self.holders(domains, self.is_full(domains)).collect();
        if !view.printed_alike(&self.cells).is_empty() && self.is_full(domains) && self.most > 0 {
            return sheet.states(&holders.iter().map(|&cell| (cell, domains[cell])).collect::<Removals>());
        }
        match (self.is_full(domains), &holders[..]) {
            (true, []) => format!("{subject} can have {}", counted(0)),
            (true, &[holder]) => format!("{subject} already has {}, at {}", counted(1), sheet.cell(holder)),
            (true, _) => format!("{subject} already has {}", counted(self.most)),
            (false, [_]) => format!("{subject} needs {}, and has only one place for it", counted(1)),
            (false, _) => format!("{subject} needs {}, and has no place to spare", counted(self.least)),
        }
    }

    /// Why it is not possible, to follow "would".
    pub fn objection(&self, view: View, domains: &[Set]) -> String {
        let (sheet, sure) = (view.sheet, self.holders(domains, true).count());
        let place = self.name(view);
        match sure > self.most {
            true => format!("give {place} {}", sheet.counted(self.cells[0], self.values, sure)),
            false => format!("leave {place} no room for {}", sheet.counted(self.cells[0], self.values, self.least)),
        }
    }
}
