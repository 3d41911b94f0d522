//! Collects a model's constraints: for each piece of IR, the ones that suit it.

use std::rc::Rc;
use std::sync::Arc;

use super::NoModel;
use super::lower::Lowering;
use crate::engine::propagators::{
    AllDifferent, Alternative, AnyOf, AtLeast, Between, Conditional, Connected, Cycles, DistinctAmong, Firsts,
    GroupTotals, Judge, LeadingTotal, Paths, Predicate, Reach, Regions, Relation, SameValues, Sandwich, Skyline,
    SpacedCount, Tabulation, TightGroup, as_constraint, overlaps, tabulate,
};
use crate::engine::{Board, Constraint, Deadline, Model, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::model::ir::{Gauge, Ir, Operation, Pairs, Totals};
use crate::model::narrow::to_u32;
use crate::model::terms::{Terms, Truth};
use crate::model::{ClauseList, Literal, Set, Values, Var, Vars, set};

/// How much set-up a model is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Quick,
    /// Larger tables and implied constraints, for a puzzle that has proved hard.
    Thorough,
    /// The same, with sums restated for the search that learns. It pays only where the plain one is lost.
    Stubborn,
    /// As `Thorough`, but sums stay whole, so that a count can tell which parts of a search are alike.
    Counting,
    /// Tables wherever they are affordable, so that each clue rules out all that it can.
    Exact,
}

pub struct Builder<'a> {
    pub puzzle: &'a CheckedPuzzle,
    pub values: &'a Values,
    pub board: Arc<Board>,
    pub effort: Effort,
    /// The model is for a search that learns, which likes constraints that can explain themselves.
    pub learns: bool,
    /// Once this passes, constraints may be left out, for `finish` will fail.
    pub deadline: Deadline,
    pub domains: Vec<Set>,
    constraints: Vec<Box<dyn Constraint>>,
    clauses: ClauseList,
    essential: Option<usize>,
    memos: Vec<u32>,
    /// Something that was posted cannot be met.
    is_impossible: bool,
    /// Enumeration steps left for all tables, which bounds their time and memory.
    pub table_work: usize,
    /// What is left for the rules that post many constraints over the same cells, counted in cells.
    pub room: usize,
    pub(super) tables: super::implicates::KnownTables,
    /// What `post_bundle` works with, which is costly to make.
    lowering: Option<Box<Lowering<'a>>>,
    pub(super) primes: Option<Rc<[i64]>>,
    /// What is posted is only one alternative, so it is too often undone for a table.
    pub(super) is_alternative: bool,
}

impl<'a> Builder<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle, board: Arc<Board>, effort: Effort, deadline: Deadline) -> Self {
        Self::on(super::first_domains(puzzle), puzzle, board, effort, deadline)
    }

    pub fn on(
        domains: Vec<Set>,
        puzzle: &'a CheckedPuzzle,
        board: Arc<Board>,
        effort: Effort,
        deadline: Deadline,
    ) -> Self {
        Self {
            puzzle,
            values: &puzzle.values,
            effort,
            deadline,
            domains,
            learns: false,
            clauses: ClauseList::default(),
            is_impossible: false,
            constraints: Vec::with_capacity(puzzle.clues.len()),
            memos: Vec::with_capacity(puzzle.clues.len()),
            essential: None,
            table_work: 1 << 20,
            room: 1 << 20,
            tables: Default::default(),
            lowering: None,
            primes: None,
            is_alternative: false,
            board,
        }
    }

    pub fn post(&mut self, ir: Ir) {
        match ir {
            _ if self.learns && self.post_as_clauses(&ir, Literal::TRUE) => {}
            Ir::Impossible => self.impossible(),
            Ir::Allow { vars: cells, values } => self.allow(&cells, values),
            Ir::Relation { links: vars, pairs } => vars.into_iter().for_each(|vars| self.relate(vars, &pairs)),
            Ir::AtLeast { count, values, vars: cells } => self.at_least(count, values, &cells),
            // The board sees to these.
            Ir::Houses | Ir::Distinct { .. } => {}
            Ir::Weighed { added, subtracted, weights, difference } => {
                self.weigh(&added, &subtracted, &weights, difference)
            }
            Ir::SameValues { some, others } => self.add(SameValues::new(&some, &others)),
            Ir::Crowded { vars } => {
                let values = vars.iter().fold(0, |values, &var| values | self.domains[var]);
                if vars.len() < self.board.size && set::count(values) <= vars.len() + 1 {
                    self.add(TightGroup(vars));
                }
            }
            Ir::OneOfSets { sets, .. } if sets.is_empty() => self.impossible(),
            Ir::OneOfSets { vars: cells, sets } => self.one_of_sets(&cells, sets),
            Ir::Balance { added, subtracted, difference: target } => self.balance(&added, &subtracted, target),
            Ir::EqualTotals { groups } => self.equal_totals(groups),
            Ir::Cage { operation, vars: cells, target } => super::cages::post(operation, &cells, &target, self),
            Ir::Between { line } => self.add(Between(line.to_vec())),
            Ir::Sandwich { line, total } => self.add(Sandwich::new(&line, self.values, total)),
            Ir::Skyline { line, seen } => self.add(Skyline::new(&line, seen)),
            Ir::Clauses(clauses) => self.add_clauses(|own| own.append(clauses)),
            Ir::Linear(linear) => self.linear(linear),
            Ir::LeadingTotal { lists, total } => self.add(LeadingTotal::new(lists, total)),
            Ir::Diagram { diagram, .. } if diagram.size() == 0 => self.impossible(),
            Ir::Diagram { vars, diagram } => self.add(Paths::new(vars, diagram)),
            Ir::Connected { is_asserted, places } => self.add(Connected::new(is_asserted, places)),
            Ir::SpacedCount { vars, slot_size, count } => self.add(SpacedCount { vars, slot_size, count }),
            Ir::Reach { most: size, places } => self.add(Reach::new(size, places)),
            Ir::Acyclic(graph) => self.add(Cycles::none(graph)),
            Ir::Rooms(graph) => self.add(Cycles::all_closed(graph)),
            Ir::Firsts { graph, firsts } => self.add(Firsts::new(graph, firsts)),
            Ir::Totals(totals) => self.group_totals(*totals),
            Ir::Evaluated(evaluated) => self.add(Judge::new(evaluated)),
            Ir::DistinctAmong { members, needed } => self.add(DistinctAmong::new(members, needed)),
            Ir::Regions { size, borders: pairs } => self.add(Regions::new(size, pairs)),
            Ir::If { condition, then: ir } => self.post_if(condition, *ir),
        }
    }

    fn group_totals(&mut self, mut totals: Totals) {
        let is_idle =
            |gauge: &Gauge| matches!(gauge, Gauge::Bounds { condition, .. } if condition.is_false(&self.domains));
        totals.gauges.retain(|(_, gauge)| !is_idle(gauge));
        if !totals.gauges.is_empty() {
            self.add(GroupTotals::new(totals));
        }
    }

    /// Only sums, diagrams and graphs come under a condition. They add constraints, or prove impossible.
    fn post_if(&mut self, condition: Literal, ir: Ir) {
        if condition.is_false(&self.domains) || self.post_as_clauses(&ir, condition) {
            return;
        }
        let (first, was_impossible) = (self.constraints.len(), std::mem::take(&mut self.is_impossible));
        let was_alternative = std::mem::replace(&mut self.is_alternative, true);
        self.post(ir);
        self.is_alternative = was_alternative;
        if std::mem::replace(&mut self.is_impossible, was_impossible) {
            self.domains[condition.var] &= !condition.values;
        }
        let posted = self.constraints.split_off(first);
        posted.into_iter().for_each(|inner| self.add(Conditional::new(condition, inner)));
    }

    pub(super) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.add_clauses(|clauses| clauses.push(literals));
    }

    fn add_clauses(&mut self, add: impl FnOnce(&mut ClauseList)) {
        let first = self.clauses.len();
        add(&mut self.clauses);
        self.clauses.simplify(first, &mut self.domains, |unit, domains| match unit {
            Literal::FALSE => self.is_impossible = true,
            _ => domains[unit.var] &= unit.values,
        });
    }

    /// The constraints of some of a clue's conditions, apart from all others. `scope` has the variables under them.
    pub fn post_bundle(
        &mut self,
        conditions: &[Truth],
        clue: &Clue,
        scope: &[Var],
        terms: &Terms,
    ) -> Result<Alternative, Stopped> {
        let new = || Box::new(Lowering::new(self.puzzle, terms, Arc::clone(&self.board), self.effort, self.deadline));
        let (mut lowering, first) = (self.lowering.take().unwrap_or_else(new), self.domains.len());
        lowering.skip_vars_before(first);
        lowering.forget_helpers();
        lowering.post_together(conditions, &clue.cells);
        lowering.finish_networks();
        lowering.check()?;
        self.domains.extend(lowering.helper_domains(first));
        let part = self.post_alone(lowering.take_output(), scope);
        self.lowering = Some(lowering);
        Ok(part)
    }

    /// The variables and the constraints of a clue with plain IR. That of a rule for the whole grid comes constraint by constraint.
    pub fn post_plain(&mut self, clue: &Clue) -> Result<Vec<(Vars, Alternative)>, Stopped> {
        let whole = self.post_alone(clue.plain_ir(self.puzzle).unwrap_or_default().into_owned(), &clue.cells);
        self.deadline.check()?;
        if !clue.cells.is_empty() {
            return Ok(vec![(clue.cells.clone(), whole)]);
        }
        let alone =
            |it: Box<dyn Constraint>| (it.scope().into(), Alternative { allowed: Vec::new(), constraints: vec![it] });
        Ok(whole.constraints.into_iter().map(alone).collect())
    }

    /// Leaves the domains of `scope` as they were. Helpers keep what they have lost.
    pub fn post_alone(&mut self, irs: impl IntoIterator<Item = Ir>, scope: &[Var]) -> Alternative {
        let before: Vec<(Var, Set)> = scope.iter().map(|&var| (var, self.domains[var])).collect();
        irs.into_iter().for_each(|ir| self.post(ir));
        let mut allowed = Vec::new();
        for (var, domain) in before {
            let left = std::mem::replace(&mut self.domains[var], domain);
            allowed.extend((left != domain).then_some((var, left)));
        }
        for domain in self.domains[self.board.vars..].iter_mut().filter(|domain| **domain == 0) {
            (*domain, self.is_impossible) = (1, true);
        }
        if std::mem::take(&mut self.is_impossible) {
            allowed.push((scope.first().copied().unwrap_or(0), 0));
        }
        let clauses = std::mem::take(&mut self.clauses);
        let clauses = clauses.iter().map(|clause| as_constraint(clause.into()));
        Alternative { allowed, constraints: clauses.chain(self.constraints.drain(..)).collect() }
    }

    /// Adds locked candidates and full all-different, which the search that learns does without.
    pub fn strengthen_houses(&mut self) {
        // Overlaps are sought between every two houses.
        const MAX_OVERLAPPING_HOUSES: usize = 320;
        let board = Arc::clone(&self.board);
        let is_left_out: Vec<bool> = self.domains.iter().map(|&it| board.is_large() && set::is_single(it)).collect();
        if board.house_count() <= MAX_OVERLAPPING_HOUSES {
            self.constraints.extend(overlaps(&board, |var| is_left_out[var]));
        }
        for house in board.houses() {
            let open: Vec<Var> = house.iter().copied().filter(|&var| !is_left_out[var]).collect();
            self.add(AllDifferent::new(&open));
        }
    }

    /// The starting values of the memos of what was posted apart.
    pub fn into_memos(self) -> Result<Vec<u32>, Stopped> {
        self.deadline.check().map(|()| self.memos)
    }

    pub fn finish(self) -> Result<Model, NoModel> {
        self.deadline.check()?;
        if self.is_impossible || self.domains.contains(&0) {
            return Err(NoModel::Impossible);
        }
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
    pub fn test_last(&mut self, cells: &[Var], test: impl Fn(&[i64]) -> bool + Send + Sync + 'static) {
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
        self.is_impossible = true;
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
                self.clause([Literal { var: a, values: !block[0] }, Literal { var: b, values: !block[1] }]);
            }
        } else {
            self.add(Relation { vars, pairs: Arc::clone(pairs) });
        }
    }

    pub fn at_least(&mut self, count: usize, values: Set, cells: &[Var]) {
        self.add(AtLeast { board: Arc::clone(&self.board), vars: cells.into(), values, count });
    }

    /// Adds a table if it is small enough. `options` is as for `tabulate`, and `cage` says which it lists, if one.
    pub fn try_table(
        &mut self,
        cells: &[Var],
        cage: Option<(Operation, i64)>,
        options: impl Fn(&[usize]) -> Set,
    ) -> bool {
        let limit = self.table_work.min(if self.effort == Effort::Quick { 1500 } else { 60_000 });
        if self.is_alternative {
            return false;
        }
        let (board, domains, cage) = (&self.board, &self.domains, cage.filter(|_| self.values.is_default()));
        let mut job = Tabulation { board, domains, vars: cells, work: limit, memo: self.memos.len(), cage };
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
        let assignments = values.len().saturating_pow(to_u32(cells.len()));
        if cells.len() > MAX_CELLS || assignments > max_assignments.min(self.table_work * values.len()) {
            return false;
        }
        self.try_table(cells, None, |chosen| {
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

    /// At least one of `cases` holds. `post` may constrain only `cells`.
    pub fn any_of<T>(&mut self, cells: &[Var], cases: impl IntoIterator<Item = T>, post: impl Fn(T, &mut Self)) {
        let outer_constraints = std::mem::take(&mut self.constraints);
        let (outer_domains, was_impossible) = (self.domains.clone(), std::mem::take(&mut self.is_impossible));
        let was_alternative = std::mem::replace(&mut self.is_alternative, true);
        let mut alternatives = Vec::new();
        for case in cases {
            post(case, self);
            let constraints = std::mem::take(&mut self.constraints);
            if !std::mem::take(&mut self.is_impossible) && !self.domains.contains(&0) {
                let narrowed = cells.iter().filter(|&&cell| self.domains[cell] != outer_domains[cell]);
                let allowed = narrowed.map(|&cell| (cell, self.domains[cell])).collect();
                alternatives.push(Alternative { allowed, constraints });
            }
            self.domains.copy_from_slice(&outer_domains);
        }
        (self.constraints, self.is_alternative, self.is_impossible) =
            (outer_constraints, was_alternative, was_impossible);
        self.add(AnyOf::new(cells, alternatives, self.learns));
    }
}
