//! Recognises a clue that says one familiar thing, for which the solver and the steps have their own ways.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::propagated::Propagated;
use super::shapes::group_of;
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::rules::Shape;
use crate::model::ir::{Ir, Irs, Pairs};
use crate::model::terms::{FALSE, Fact, Number, Terms, Truth};
use crate::model::{Set, Var, Vars, set};

/// The IR for `truth`, which is what `clue` comes to. Its order follows the clue's cells, wherever those lie.
pub fn recognise(
    terms: &Terms,
    truth: Truth,
    propagated: Vec<Propagated>,
    clue: &Clue,
    puzzle: &CheckedPuzzle,
) -> Option<Irs> {
    let reader = Reader { terms, clue, puzzle };
    let is_own =
        |var: &Var| if clue.cells.is_empty() { *var < puzzle.layout.places().end } else { clue.cells.contains(var) };
    if truth == FALSE {
        return Some(Ir::Impossible.alone());
    } else if let Some(mut whole) = propagated.into_iter().find(|it| it.truth == truth) {
        let mut are_own = true;
        whole.irs[0].each_var(|var| are_own &= is_own(var));
        return (are_own && reader.suits(&whole.irs[0])).then_some(whole.irs);
    } else if !terms.vars_under(&[truth]).iter().all(is_own) {
        return None;
    }
    let (mut groups, mut others) = (Vec::new(), Vec::new());
    for &condition in terms.conjuncts(&truth) {
        match group_of(terms, condition, puzzle) {
            Some(group) => groups.push(reader.in_order(group)),
            None => others.push(condition),
        }
    }
    let mut irs = reader.allowed(&others).or_else(|| reader.equation(&others)).or_else(|| reader.relation(&others))?;
    irs.extend(groups.into_iter().map(|vars| Ir::Distinct { vars }));
    Some(irs)
}

struct Reader<'a> {
    terms: &'a Terms,
    clue: &'a Clue,
    puzzle: &'a CheckedPuzzle,
}

impl Reader<'_> {
    /// A cell's position in the clue, or in the grid if the clue names no cells.
    fn rank(&self, cell: Var) -> usize {
        self.clue.cells.iter().position(|&other| other == cell).unwrap_or(cell)
    }

    fn in_order(&self, mut cells: Vars) -> Vars {
        cells.sort_unstable_by_key(|&cell| self.rank(cell));
        cells
    }

    /// Whether the clue is what the propagator, and the steps that go with it, take it for.
    fn suits(&self, ir: &Ir) -> bool {
        let cells = &self.clue.cells;
        match ir {
            Ir::Sandwich { line, .. } | Ir::Skyline { line, .. } => {
                line == cells && self.clue.rule.shape() == Shape::WholeLine
            }
            Ir::Between { line } => line == cells,
            Ir::OneOfSets { vars: run, .. } => !cells.is_empty() && cells.iter().all(|cell| run.contains(cell)),
            _ => !cells.is_empty(),
        }
    }

    /// Each condition is about one cell.
    fn allowed(&self, conditions: &[Truth]) -> Option<Irs> {
        let mut cells_by_values = BTreeMap::<Set, Vars>::new();
        for &condition in conditions {
            let Truth::In(var, values) = condition else { return None };
            cells_by_values.entry(values).or_default().push(var as Var);
        }
        let irs = cells_by_values.into_iter().map(|(values, cells)| Ir::Allow { vars: self.in_order(cells), values });
        (conditions.is_empty() || !self.clue.cells.is_empty()).then(|| irs.collect())
    }

    /// The one condition adds up all the cells, or balances some against others.
    fn equation(&self, conditions: &[Truth]) -> Option<Irs> {
        let &[Truth::Fact(id, true)] = conditions else { return None };
        let &Fact::Equals(number, total) = self.terms.fact(id) else { return None };
        let (mut added, mut subtracted) = (Vars::new(), Vars::new());
        for &(part, times) in self.terms.multiples(number).iter() {
            match (part, times) {
                (Number::Var(var), 1) => added.push(var as Var),
                (Number::Var(var), -1) => subtracted.push(var as Var),
                _ => return None,
            }
        }
        let (added, subtracted) = (self.in_order(added), self.in_order(subtracted));
        if subtracted.is_empty() {
            return (added == self.clue.cells).then(|| Ir::total(&added, total).alone());
        } else if self.clue.cells.is_empty() || added.len() + subtracted.len() == 2 {
            return None;
        }
        // As on an arrow, the later cells make up the first.
        let is_turned = self.rank(added[0]) < self.rank(subtracted[0]);
        Some(
            if is_turned {
                Ir::Balance { added: subtracted, subtracted: added, difference: -total }
            } else {
                Ir::Balance { added, subtracted, difference: total }
            }
            .alone(),
        )
    }

    /// Each condition is about two cells, and all the pairs are held to one table.
    fn relation(&self, conditions: &[Truth]) -> Option<Irs> {
        let mut by_ranks = BTreeMap::<[usize; 2], ([Var; 2], Vec<Truth>)>::new();
        for &condition in conditions {
            let &[a, b] = self.terms.truth_extent(condition).scope.vars()? else { return None };
            let mut link = [a as Var, b as Var];
            link.sort_unstable_by_key(|&cell| self.rank(cell));
            by_ranks.entry(link.map(|cell| self.rank(cell))).or_insert((link, Vec::new())).1.push(condition);
        }
        let is_step = |[a, b]: [Var; 2]| self.clue.cells.windows(2).any(|step| *step == [a, b] || *step == [b, a]);
        if let Some((link, conditions)) = by_ranks.values().find(|(link, _)| !is_step(*link))
            && !self.clue.cells.is_empty()
        {
            // Off the line, only equality will do. Most tables are told from that by their first row.
            (self.row(*link, conditions, 0) == 1).then_some(())?;
        }
        let (mut table, mut links) = (None::<Pairs>, smallvec::SmallVec::new());
        let (mut shape, mut last_shape, mut is_turned) = (Vec::new(), Vec::new(), false);
        for (link @ [a, b], conditions) in by_ranks.into_values() {
            shape.clear();
            conditions.iter().try_for_each(|&condition| self.terms.spell(condition, &link, &mut shape))?;
            if shape != last_shape {
                let rows = self.rows(link, &conditions);
                let table = table.get_or_insert_with(|| Pairs::new(rows.clone(), rows.len()));
                is_turned = table.allowed.iter().position(|allowed| *allowed == rows)? == 1;
                last_shape.clone_from(&shape);
            }
            links.push(if is_turned { [b, a] } else { link });
        }
        let table = table.filter(|table| self.clue.cells.is_empty() || self.is_along_the_line(&links, table))?;
        let chain = ordered_chain(&links, &table);
        Some(
            [Ir::Relation { links, pairs: Arc::new(table) }]
                .into_iter()
                .chain(chain.map(|vars| Ir::Distinct { vars }))
                .collect(),
        )
    }

    /// Whether the links are the steps of the clue's line, or say that cells are equal. Any other web of links is
    /// better told one condition at a time.
    fn is_along_the_line(&self, links: &[[Var; 2]], table: &Pairs) -> bool {
        let is_step = |a: Var, b: Var| self.clue.cells.windows(2).any(|step| *step == [a, b]);
        let is_symmetric = table.allowed[0] == table.allowed[1];
        table.allowed[0].iter().enumerate().all(|(value, &row)| row == set::only(value))
            || links.iter().all(|&[a, b]| is_step(a, b) || (is_symmetric && is_step(b, a)))
    }

    /// For each value of the first cell, those of the second that meet the conditions.
    fn rows(&self, link: [Var; 2], conditions: &[Truth]) -> Vec<Set> {
        (0..self.puzzle.values.len()).map(|value| self.row(link, conditions, value)).collect()
    }

    fn row(&self, [first, _]: [Var; 2], conditions: &[Truth], own: usize) -> Set {
        set::positions(0..self.puzzle.values.len(), |other| {
            let mut evaluator = self.terms.evaluator(|var| if var as Var == first { own } else { other });
            conditions.iter().all(|&condition| evaluator.truth(condition))
        })
    }
}

/// The cells of links that join end to end, and only rise or only fall. They all differ.
fn ordered_chain(links: &[[Var; 2]], table: &Pairs) -> Option<Vars> {
    let rises = |rows: &Vec<Set>| rows.iter().enumerate().all(|(value, row)| row & set::first(value + 1) == 0);
    let is_chain = links.windows(2).all(|pair| pair[0][1] == pair[1][0]);
    let cells: Vars = [links[0][0]].into_iter().chain(links.iter().map(|link| link[1])).collect();
    (is_chain && table.allowed.iter().any(rises) && !cells[1..].contains(&cells[0])).then_some(cells)
}
