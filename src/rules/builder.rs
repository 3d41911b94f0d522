//! Collects a model's constraints. Rules speak to it in values; it picks the constraint that suits.

use std::rc::Rc;
use std::sync::Arc;

use crate::constraints::{
    Alternative, AnyOf, AtLeast, FewSets, OneOfSets, Pairs, Predicate, Relation, SetFamily, SetsBySum, Sum, Tabulation,
    WeightedSum, tabulate,
};
use crate::engine::Deadline;
use crate::model::{Board, Constraint, Model, Set, Var, set};
use crate::puzzle::{Clue, Kind, Puzzle, Target, Values};
use crate::solve::Stopped;

/// How much set-up a model is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Larger tables and implied constraints, for a puzzle that has proved hard.
    Thorough,
    /// Tables wherever they are affordable, so that each clue rules out all that it can.
    Exact,
}

pub struct Builder<'a> {
    pub puzzle: &'a Puzzle,
    pub values: &'a Values,
    pub board: Arc<Board>,
    pub effort: Effort,
    /// Once this passes, constraints may be left out, for `finish` will fail.
    pub deadline: Deadline,
    pub domains: Vec<Set>,
    /// Cells whose sum or product is known, from which more can be implied.
    pub totals: Vec<(Vec<Var>, i64)>,
    pub products: Vec<(Vec<Var>, Target)>,
    constraints: Vec<Box<dyn Constraint>>,
    essential: Option<usize>,
    memos: Vec<u32>,
    /// Enumeration steps left for all tables, which bounds their time and memory.
    pub(super) table_work: usize,
    /// What is left for the rules that post many constraints over the same cells, counted in cells.
    pub(super) room: usize,
    pub(super) primes: Option<Rc<[i64]>>,
    /// What is posted is only one alternative, so it implies nothing, and is too often undone for a table.
    is_alternative: bool,
}

impl<'a> Builder<'a> {
    pub fn new(puzzle: &'a Puzzle, board: Arc<Board>, effort: Effort, deadline: Deadline) -> Self {
        Self {
            puzzle,
            values: &puzzle.values,
            effort,
            deadline,
            domains: vec![board.all_values(); board.vars],
            totals: Vec::new(),
            products: Vec::new(),
            constraints: Vec::with_capacity(puzzle.clues.len()),
            memos: Vec::with_capacity(puzzle.clues.len()),
            essential: None,
            table_work: 1 << 20,
            room: 1 << 20,
            primes: None,
            is_alternative: false,
            board,
        }
    }

    pub fn post(&mut self, clue: &Clue) -> Result<(), Stopped> {
        (clue.rule.post)(clue, self);
        self.deadline.check()
    }

    pub fn finish(self) -> Result<Model, Stopped> {
        self.deadline.check()?;
        Ok(Model {
            essential: self.essential.unwrap_or(self.constraints.len()),
            board: self.board,
            domains: self.domains,
            constraints: self.constraints,
            memos: self.memos,
        })
    }

    /// Takes room for constraints over so many cells in all, if it is there. This bounds a model's memory.
    pub fn affords(&mut self, cells: usize) -> bool {
        self.room.checked_sub(cells).map(|left| self.room = left).is_some()
    }

    /// As `affords`, for `count` constraints over the same cells.
    pub fn affords_copies(&mut self, count: usize, cells: &[Var]) -> bool {
        const OVERHEAD_IN_CELLS: usize = 6;
        self.affords(count * (cells.len() + OVERHEAD_IN_CELLS))
    }

    /// Holds the cells to `test` once all but one are filled. It prunes little, but takes next to no room.
    pub fn test_last(&mut self, cells: &[Var], test: impl Fn(&[i64]) -> bool + Send + 'static) {
        let values = self.values.clone();
        self.add(Predicate::new(cells, values.len(), move |chosen| {
            test(&chosen.iter().map(|&index| values[index]).collect::<Vec<_>>())
        }));
    }

    /// Whatever is added from now on only restates what is already there.
    pub fn start_implied(&mut self) {
        self.essential = Some(self.constraints.len());
    }

    /// Takes out what has been posted on `cells`: the values left to each, and the constraints.
    pub fn take_posted(&mut self, cells: &[Var]) -> Alternative {
        let all = self.board.all_values();
        // `impossible` empties the first cell, whatever the clue.
        let taken = cells.iter().chain(&[0]).map(|&cell| (cell, std::mem::replace(&mut self.domains[cell], all)));
        Alternative {
            allowed: taken.filter(|&(_, values)| values != all).collect(),
            constraints: std::mem::take(&mut self.constraints),
        }
    }

    pub fn add(&mut self, constraint: impl Constraint + 'static) {
        self.add_boxed(Box::new(constraint));
    }

    pub fn add_boxed(&mut self, constraint: Box<dyn Constraint>) {
        self.constraints.push(constraint);
    }

    pub fn allow(&mut self, cells: &[Var], values: Set) {
        cells.iter().for_each(|&cell| self.domains[cell] &= values);
    }

    pub fn impossible(&mut self) {
        self.domains[0] = 0;
    }

    /// Holds each of the pairs to `test`.
    pub fn relate(&mut self, cells: impl IntoIterator<Item = [Var; 2]>, test: impl Fn(i64, i64) -> bool) {
        let pairs = Pairs::new(self.values, &test);
        for vars in cells {
            if vars[0] == vars[1] {
                self.allow(&vars, self.values.matching(|value| test(value, value)));
            } else {
                self.add(Relation { vars, pairs: Arc::clone(&pairs) });
            }
        }
    }

    /// Holds each cell and the next to `test`.
    pub fn relate_steps(&mut self, cells: &[Var], test: impl Fn(i64, i64) -> bool) {
        self.relate(cells.windows(2).map(|pair| [pair[0], pair[1]]), test);
    }

    pub fn at_least(&mut self, count: usize, values: Set, cells: &[Var]) {
        self.add(AtLeast { board: Arc::clone(&self.board), vars: cells.into(), values, count });
    }

    /// Adds a table if it is small enough. `options` is as for `tabulate`.
    pub fn try_table(&mut self, cells: &[Var], options: impl Fn(&[usize]) -> Set) -> bool {
        let limit = self.table_work.min(if self.effort == Effort::Quick { 1500 } else { 60_000 });
        if self.is_alternative {
            return false;
        }
        let (board, domains) = (&self.board, &self.domains);
        let mut job = Tabulation { board, domains, vars: cells, work: limit, memo: self.memos.len() };
        let table = tabulate(&mut job, options);
        self.table_work -= limit - job.work;
        table.is_some_and(|table| {
            self.memos.push(u32::MAX);
            self.add_boxed(table);
            true
        })
    }

    /// Adds a table of the assignments that pass `test`, if at most `max_assignments` need trying.
    pub fn try_table_of(&mut self, cells: &[Var], max_assignments: usize, test: impl Fn(&[i64]) -> bool) -> bool {
        const MAX_CELLS: usize = 8;
        let values = self.values;
        let assignments = values.len().saturating_pow(cells.len() as u32);
        if cells.len() > MAX_CELLS || assignments > max_assignments.min(self.table_work * values.len()) {
            return false;
        }
        self.try_table(cells, |chosen| {
            if chosen.len() + 1 < cells.len() {
                return !0;
            }
            let mut tuple = [0; MAX_CELLS];
            tuple.iter_mut().zip(chosen).for_each(|(slot, &index)| *slot = values[index]);
            set::positions(values.iter(), |&last| {
                tuple[chosen.len()] = last;
                test(&tuple[..cells.len()])
            })
        })
    }

    /// The cells total `target`.
    pub fn total(&mut self, cells: &[Var], target: i64) {
        if self.implies() {
            self.totals.push((cells.to_vec(), target));
        }
        let values = self.values;
        // Arithmetic is quicker than a table where the cells all differ, and much smaller for a large cage.
        let table_cells = match self.effort {
            Effort::Exact => 6,
            _ if self.puzzle.kind == Kind::Sudoku => 0,
            _ => 4,
        };
        let has_arithmetic = values.is_consecutive() && cells.len() > table_cells;
        let options = |chosen: &[usize]| {
            let rest = chosen.iter().fold(target, |rest, &index| rest.saturating_sub(values[index]));
            let later = (cells.len() - chosen.len() - 1) as i64;
            values.between(rest.saturating_sub(later * values.greatest()), rest.saturating_sub(later * values.least()))
        };
        if has_arithmetic || !self.try_table(cells, options) {
            self.balance(cells, &[], target);
        }
    }

    /// The cells of `added` less those of `subtracted` make `target`. A cell may come more than once.
    pub fn balance(&mut self, added: &[Var], subtracted: &[Var], target: i64) {
        if self.deadline.has_passed() {
            return;
        }
        let terms = merged_terms(added, subtracted);
        let reach =
            (added.len() + subtracted.len()) as u64 * self.values.least().abs().max(self.values.greatest()) as u64;
        if target.unsigned_abs() > reach || (terms.is_empty() && target != 0) {
            return self.impossible();
        }
        if self.values.is_consecutive() && terms.iter().all(|term| term.1.abs() == 1) {
            let side = |sign: i64| terms.iter().filter(|term| term.1 == sign).map(|term| term.0).collect::<Vec<_>>();
            let offset = self.values.least() * terms.iter().map(|term| term.1).sum::<i64>();
            self.sum_of_indices(&side(1), &side(-1), target - offset);
        } else {
            self.add(WeightedSum::new(&self.board, &terms, self.values, target));
        }
    }

    fn sum_of_indices(&mut self, added: &[Var], subtracted: &[Var], target: i64) {
        let (cells, total) = if added.is_empty() { (subtracted, -target) } else { (added, target) };
        let are_distinct = cells.len() == added.len() + subtracted.len()
            && (2..=self.board.size).contains(&cells.len())
            && self.board.all_differ(cells);
        let sets = are_distinct.then(|| SetsBySum::of_size(self.board.size)).flatten();
        match sets.and_then(|sets| sets.family(cells.len(), total)) {
            Some(family) => self.add(FewSets { board: Arc::clone(&self.board), vars: cells.into(), family }),
            None => self.add(Sum::new(&self.board, added, subtracted, target)),
        }
    }

    /// The cells, which all differ, hold one of `sets`.
    pub fn one_of_sets(&mut self, cells: &[Var], sets: Vec<Set>) {
        let (board, vars) = (Arc::clone(&self.board), cells.into());
        match SetFamily::new(&sets) {
            Some(family) => self.add(FewSets { board, vars, family }),
            None => self.add(OneOfSets { board, vars, sets }),
        }
    }

    /// As `balance`, with each value counting for its entry in `weights`.
    pub fn weigh(&mut self, added: &[Var], subtracted: &[Var], weights: &[i64], target: i64) {
        if !self.deadline.has_passed() {
            self.add(WeightedSum::new(&self.board, &merged_terms(added, subtracted), weights, target));
        }
    }

    /// At least one of `cases` holds. `post` may constrain only `cells`.
    pub fn any_of<T>(&mut self, cells: &[Var], cases: impl IntoIterator<Item = T>, post: impl Fn(T, &mut Self)) {
        let outer_constraints = std::mem::take(&mut self.constraints);
        let outer_domains = self.domains.clone();
        let was_alternative = std::mem::replace(&mut self.is_alternative, true);
        let mut alternatives = Vec::new();
        for case in cases {
            post(case, self);
            let constraints = std::mem::take(&mut self.constraints);
            if !self.domains.contains(&0) {
                let narrowed = cells.iter().filter(|&&cell| self.domains[cell] != outer_domains[cell]);
                let allowed = narrowed.map(|&cell| (cell, self.domains[cell])).collect();
                alternatives.push(Alternative { allowed, constraints });
            }
            self.domains.copy_from_slice(&outer_domains);
        }
        (self.constraints, self.is_alternative) = (outer_constraints, was_alternative);
        self.add(AnyOf::new(cells, alternatives));
    }

    /// Whether what is posted now should be noted for implied constraints.
    pub(super) fn implies(&self) -> bool {
        self.effort == Effort::Thorough && !self.is_alternative
    }
}

/// Each cell once, with how often it is added less how often it is subtracted.
fn merged_terms(added: &[Var], subtracted: &[Var]) -> Vec<(Var, i64)> {
    let mut terms: Vec<(Var, i64)> = added.iter().map(|&cell| (cell, 1)).collect();
    terms.extend(subtracted.iter().map(|&cell| (cell, -1)));
    terms.sort_unstable();
    let merged = terms.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|term| term.1).sum()));
    merged.filter(|&(_, coefficient)| coefficient != 0).collect()
}
