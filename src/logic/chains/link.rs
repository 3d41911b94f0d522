//! A chain as data: a supposition, and the inferences that it forces.

use std::sync::Arc;

use smallvec::SmallVec;

use super::patterns::Pattern;
use crate::logic::networks::Finding;
use crate::logic::tallies::Tally;
use crate::logic::{Removals, Sheet};
use crate::model::{Set, Var, set};

/// A variable with more values than this is a step of a path or the like, which loses the same value as its neighbours.
const MAX_PENCILLED_VALUES: usize = 9;

/// Cells that must hold some values.
#[derive(Clone, Copy)]
pub enum ValueHome {
    House(usize),
    Group(usize),
}

impl ValueHome {
    pub fn cells<'a>(self, sheet: &'a Sheet) -> &'a [Var] {
        match self {
            Self::House(index) => sheet.board.house(index),
            Self::Group(index) => &sheet.groups.all[index].cells,
        }
    }
}

/// The values of a cage, in any order.
pub struct CageCase {
    pub unit: usize,
    pub values: SmallVec<[usize; 8]>,
    /// What it leaves no room for, in the cage and around it.
    pub removals: Removals,
}

#[derive(Clone)]
pub enum Inference {
    Supposed(Var, usize),
    Combination(Arc<CageCase>),
    Naked(Var, usize),
    Hidden(Var, usize, ValueHome),
    /// What a unit of a clue allows in its own cells.
    Clue(usize),
    /// A unit, and a value that it must hold.
    MustHave(usize, usize),
    /// Innies and outies.
    Sum(usize),
    Pattern(Arc<Pattern>),
    Patch(usize),
    Tally(Arc<Tally>),
    Network(Arc<Finding>),
    Nested(Arc<Chain>),
    NoCandidate(Var),
    NoPlace(usize, ValueHome),
}

impl Inference {
    pub fn placement(&self) -> Option<(Var, usize)> {
        match *self {
            Self::Supposed(cell, value) | Self::Naked(cell, value) | Self::Hidden(cell, value, _) => {
                Some((cell, value))
            }
            _ => None,
        }
    }

    /// The cells of one that may count on anything that they have lost.
    pub fn scope<'a>(&'a self, sheet: &'a Sheet) -> Option<&'a [Var]> {
        match self {
            &(Self::Clue(unit) | Self::MustHave(unit, _)) => Some(&sheet.clues.units[unit].cells),
            Self::Combination(combination) => Some(&sheet.clues.units[combination.unit].cells),
            &Self::Sum(index) => Some(&sheet.scratch.forcing.sums.units.units[index].cells),
            &Self::Patch(index) => Some(&sheet.scratch.patches.all[index].cells),
            Self::Tally(tally) => Some(&tally.cells),
            Self::Network(finding) => Some(&finding.reads),
            _ => None,
        }
    }

    /// Adds the candidates whose absence it counts on.
    pub fn add_needs(&self, sheet: &Sheet, needs: &mut Vec<(Var, Set)>) {
        match self {
            &Self::Naked(cell, value) => needs.push((cell, !set::only(value))),
            &Self::NoCandidate(cell) => needs.push((cell, !0)),
            &Self::Hidden(cell, value, home) => {
                needs.extend(home.cells(sheet).iter().filter(|&&it| it != cell).map(|&it| (it, set::only(value))))
            }
            &Self::NoPlace(value, home) => needs.extend(home.cells(sheet).iter().map(|&it| (it, set::only(value)))),
            Self::Pattern(pattern) => pattern.add_needs(sheet, needs),
            Self::Nested(chain) => chain.links.iter().for_each(|link| link.inference.add_needs(sheet, needs)),
            _ => needs.extend(self.scope(sheet).into_iter().flatten().map(|&cell| (cell, !0))),
        }
    }
}

#[derive(Clone)]
pub struct ChainLink {
    pub inference: Inference,
    /// What later links use of all that it rules out.
    pub removals: Removals,
}

impl ChainLink {
    /// Whether it is told in one clause with the link before it.
    pub fn continues(&self, before: &Self, sheet: &Sheet) -> bool {
        let narrows = |link: &Self, cell: Var| link.removals.iter().any(|it| it.0 == cell);
        match (&before.inference, &self.inference) {
            (Inference::Clue(_) | Inference::Sum(_), &Inference::Naked(cell, _)) => narrows(before, cell),
            (&Inference::Clue(first), &Inference::Clue(second)) if !self.removals.is_empty() => {
                let [first, second] = [first, second].map(|unit| &sheet.clues.units[unit]);
                if first.owner != second.owner || sheet.puzzle.clues[first.owner].is_familiar() {
                    return false;
                }
                // A written rule may ask the same of a cell and each neighbour, or take one value from cell after cell.
                let is_source = |&cell: &Var| second.cells.contains(&cell) && !narrows(before, cell);
                let shared = before.removals.iter().chain(&self.removals).fold(!0, |shared, it| shared & it.1);
                let has_many = |it: &(Var, Set)| sheet.puzzle.values_of(it.0).len() > MAX_PENCILLED_VALUES;
                (first.cells.len() == 2 && second.cells.len() == 2 && first.cells.iter().any(is_source))
                    || (shared != 0 && self.removals.iter().all(has_many))
            }
            _ => false,
        }
    }
}

/// The first link is the supposition, and each comes after those that it needs.
#[derive(Clone)]
pub struct Chain {
    pub links: Vec<ChainLink>,
    /// The candidate that it rules out; `None` if its last link is a contradiction.
    pub target: Option<(Var, usize)>,
}

impl Chain {
    /// How many things are found true or false along it, which is what Sudoku Explainer counts.
    pub fn nodes(&self) -> usize {
        let nodes = |link: &ChainLink| match &link.inference {
            Inference::Nested(chain) => 1 + chain.nodes(),
            it if it.placement().is_some() => 1 + link.removals.iter().map(|it| set::count(it.1)).sum::<usize>(),
            _ => 1 + link.removals.len(),
        };
        self.links.iter().map(nodes).sum()
    }

    /// How many clauses it takes to tell, after the supposition.
    pub fn length(&self, sheet: &Sheet) -> usize {
        self.links.windows(2).filter(|pair| !pair[1].continues(&pair[0], sheet)).count()
    }

    /// Its length, where a clause that only crosses out lone cells or edges counts for half.
    pub fn weight(&self, sheet: &Sheet) -> usize {
        let is_cross = |&(cell, lost): &(Var, Set)| sheet.is_lone(cell) && lost & 1 == 0;
        let only_crosses = |link: &ChainLink| !link.removals.is_empty() && link.removals.iter().all(is_cross);
        let clauses = self.links.windows(2).filter(|pair| !pair[1].continues(&pair[0], sheet));
        clauses.map(|pair| if only_crosses(&pair[1]) { 1 } else { 2 }).sum::<usize>() / 2
    }

    /// Its inferences, with those of the chains within it.
    pub fn inferences(&self) -> Vec<&Inference> {
        let mut all = Vec::new();
        for link in &self.links {
            match &link.inference {
                Inference::Nested(chain) => all.extend(chain.inferences()),
                inference => all.push(inference),
            }
        }
        all
    }
}
