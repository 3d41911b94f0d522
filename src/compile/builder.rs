//! Collects a model's constraints: for each piece of IR, the ones that suit it.

use std::rc::Rc;
use std::sync::Arc;

use super::lower::Lowering;
use crate::constraints::{
    Alternative, AnyOf, AtLeast, Between, Bounds, Conditional, Connected, FewSets, OneOfSets, Paths, Predicate,
    Relation, Sandwich, SetFamily, SetsBySum, Skyline, Sum, Tabulation, TightGroup, WeightedSum, tabulate,
};
use crate::engine::Deadline;
use crate::ir::{Ir, Linear, Pairs, levels_of};
use crate::model::{Board, Clause, Constraint, Literal, Model, Set, Var, Vars, as_constraint, set};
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
    /// The model is for a search that learns, which likes constraints that can explain themselves.
    pub learns: bool,
    /// Once this passes, constraints may be left out, for `finish` will fail.
    pub deadline: Deadline,
    pub domains: Vec<Set>,
    /// Cells whose sum or product is known, from which more can be implied.
    pub totals: Vec<(Vec<Var>, i64)>,
    pub has_totals: bool,
    pub products: Vec<(Vec<Var>, Target)>,
    constraints: Vec<Box<dyn Constraint>>,
    clauses: Vec<Clause>,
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
            domains: super::first_domains(puzzle),
            learns: false,
            clauses: Vec::new(),
            totals: Vec::new(),
            has_totals: false,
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

    pub fn post(&mut self, ir: Ir) {
        match ir {
            Ir::Impossible => self.impossible(),
            Ir::Allow(cells, values) => self.allow(&cells, values),
            Ir::Relation(vars, pairs) => vars.into_iter().for_each(|vars| self.relate(vars, &pairs)),
            Ir::AtLeast(count, values, cells) => self.at_least(count, values, &cells),
            Ir::Distinct(vars) => {
                let values = vars.iter().fold(0, |values, &var| values | self.domains[var]);
                if vars.len() < self.board.size && set::count(values) <= vars.len() + 1 {
                    self.add(TightGroup(vars));
                }
            }
            Ir::OneOfSets(_, sets) if sets.is_empty() => self.impossible(),
            Ir::OneOfSets(cells, sets) => self.one_of_sets(&cells, sets),
            Ir::Balance(added, subtracted, target) => self.balance(&added, &subtracted, target),
            Ir::EqualTotals(groups) => self.equal_totals(groups),
            Ir::Cage(operation, cells, target) => super::cages::post(operation, &cells, &target, self),
            Ir::Between(line) => self.add(Between(line.to_vec())),
            Ir::Sandwich(line, total) => self.add(Sandwich::new(&line, self.values, total)),
            Ir::Skyline(line, seen) => self.add(Skyline::new(&line, seen)),
            Ir::Clause(clause) => self.clause(clause),
            Ir::Linear(linear) => self.add(Bounds::new(linear)),
            Ir::Diagram(_, diagram) if diagram.size() == 0 => self.impossible(),
            Ir::Diagram(vars, diagram) => self.add(Paths::new(vars, diagram)),
            Ir::Connected(is_asserted, places) => self.add(Connected::new(is_asserted, places)),
            Ir::If(condition, ir) => self.post_if(condition, *ir),
        }
    }

    /// Only sums, diagrams and connected groups come under a condition. They add constraints, or prove impossible.
    fn post_if(&mut self, condition: Literal, ir: Ir) {
        if condition.is_false(&self.domains) {
            return;
        }
        let (first, first_domain) = (self.constraints.len(), self.domains[0]);
        let was_alternative = std::mem::replace(&mut self.is_alternative, true);
        self.post(ir);
        self.is_alternative = was_alternative;
        if std::mem::replace(&mut self.domains[0], first_domain) == 0 {
            self.domains[condition.var] &= !condition.values;
        }
        let posted = self.constraints.split_off(first);
        posted.into_iter().for_each(|inner| self.add(Conditional::new(condition, inner)));
    }

    fn clause(&mut self, mut clause: Clause) {
        if !clause.iter().any(|literal| literal.is_true(&self.domains)) {
            clause.retain(|literal| !literal.is_false(&self.domains));
            match clause[..] {
                [] => self.impossible(),
                [only] => self.domains[only.var] &= only.values,
                _ => self.clauses.push(clause),
            }
        }
    }

    /// The constraints of each condition of a clue, apart from all others, with the variables that it is about.
    pub fn post_apart(&mut self, clue: &Clue) -> Result<Vec<(Vars, Alternative)>, Stopped> {
        let (puzzle, board, mut parts) = (self.puzzle, Arc::clone(&self.board), Vec::new());
        if let Some((terms, truth)) = crate::written::meaning_of(clue, puzzle) {
            let mut lowering = Lowering::new(puzzle, terms, &board, self.effort, self.deadline);
            lowering.skip_vars_before(self.domains.len());
            for &condition in terms.conjuncts(&truth) {
                let first = self.domains.len();
                lowering.forget_helpers();
                lowering.post(condition, &clue.cells);
                self.domains.extend(lowering.helper_domains(first));
                let scope = Vars::from(terms.vars_under(&[condition]));
                let part = self.post_alone(lowering.output.drain(..), &scope);
                parts.extend((!part.allowed.is_empty() || !part.constraints.is_empty()).then_some((scope, part)));
            }
        } else if clue.cells.is_empty() {
            let alone = |it: Box<dyn Constraint>| {
                (it.scope().into(), Alternative { allowed: Vec::new(), constraints: vec![it] })
            };
            parts.extend(self.post_alone((clue.rule.ir)(clue, puzzle), &[]).constraints.into_iter().map(alone));
        } else {
            parts.push((clue.cells.clone(), self.post_alone((clue.rule.ir)(clue, puzzle), &clue.cells)));
        }
        self.deadline.check().map(|()| parts)
    }

    /// Leaves the domains of `scope` as they were. Helpers keep what they have lost.
    pub fn post_alone(&mut self, irs: impl IntoIterator<Item = Ir>, scope: &[Var]) -> Alternative {
        // `impossible` empties the first variable, whatever the clue.
        let before: Vec<(Var, Set)> = scope.iter().chain(&[0]).map(|&var| (var, self.domains[var])).collect();
        irs.into_iter().for_each(|ir| self.post(ir));
        let mut allowed = Vec::new();
        for (var, domain) in before {
            let left = std::mem::replace(&mut self.domains[var], domain);
            allowed.extend((left != domain).then_some((var, left)));
        }
        for domain in self.domains[self.board.vars..].iter_mut().filter(|domain| **domain == 0) {
            *domain = 1;
            allowed.push((0, 0));
        }
        let clauses = self.clauses.drain(..).map(as_constraint);
        Alternative { allowed, constraints: clauses.chain(self.constraints.drain(..)).collect() }
    }

    pub fn finish(self) -> Result<Model, Stopped> {
        self.deadline.check()?;
        Ok(Model {
            essential: self.essential.unwrap_or(self.constraints.len()),
            answer_count: self.puzzle.answer_count(),
            learns: self.learns,
            is_final: false,
            clauses: self.clauses,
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

    fn relate(&mut self, vars @ [a, b]: [Var; 2], pairs: &Arc<Pairs>) {
        let rows = pairs.allowed[0].iter().enumerate();
        if a == b {
            self.allow(&vars, set::positions(rows, |(value, row)| row >> value & 1 == 1));
        } else if rows.clone().all(|(value, row)| row & !set::only(value) == 0)
            && a.max(b) < self.board.vars
            && self.board.differ(a, b)
        {
            self.impossible();
        } else if self.learns && pairs.has_separate_blocks() {
            for block in pairs.blocks() {
                self.clause([Literal { var: a, values: !block[0] }, Literal { var: b, values: !block[1] }][..].into());
            }
        } else {
            self.add(Relation { vars, pairs: Arc::clone(pairs) });
        }
    }

    fn equal_totals(&mut self, mut groups: Vec<Vec<Var>>) {
        // Linking each group to a few others prunes nearly as well as linking all pairs.
        const LINKS: usize = 4;
        groups.sort_by_key(Vec::len);
        if !self.affords_copies(2 * LINKS * groups.len(), &groups[groups.len() / 2]) {
            let lengths: Vec<usize> = groups.iter().map(Vec::len).collect();
            return self.test_last(&groups.concat(), move |values| {
                let mut rest = values.iter();
                let totals: Vec<i64> = lengths.iter().map(|&length| rest.by_ref().take(length).sum()).collect();
                totals.iter().all(|&total| total == totals[0])
            });
        }
        for (index, group) in groups.iter().enumerate() {
            groups[..index.min(LINKS)].iter().for_each(|shorter| self.balance(group, shorter, 0));
        }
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
        self.has_totals |= !self.is_alternative;
        if self.implies() {
            self.totals.push((cells.to_vec(), target));
        }
        let values = self.values;
        // Arithmetic is quicker than a table where the cells all differ, and much smaller for a large cage.
        let table_cells = match self.effort {
            Effort::Exact => 6,
            _ if self.puzzle.kind == Kind::Sudoku || self.learns => 0,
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
        if self.learns && terms.len() > 2 && !(subtracted.is_empty() && self.board.all_differ(added)) {
            let weights = |&(var, times): &(Var, i64)| (var, levels_of(self.values.iter().map(|value| value * times)));
            self.add(Bounds::new(Linear {
                terms: terms.iter().map(weights).collect(),
                low: target,
                high: target,
                is_denied: false,
            }));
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
        self.add(AnyOf::new(cells, alternatives, self.learns));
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
