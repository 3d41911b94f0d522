//! The conditions of the clues, each with its constraints.

use std::sync::Arc;

use super::form::UnitForm;
use super::rows::Rows;
use crate::engine::propagators::{Alternative, as_constraint};
use crate::engine::{Board, Conflict, Constraint, Deadline, Stopped, Store};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::meaning_of;
use crate::logic::Removals;
use crate::logic::chains::Footprint;
use crate::logic::networks::Networks;
use crate::model::terms::{Fact, Terms, Truth};
use crate::model::{Set, Var, Vars};
use crate::solve::compile::{Builder, Effort, first_domains, repeat_filter};

/// Constraints that a person would consider at one go: a clue's, or those of one of its separate conditions.
pub struct Unit {
    /// The index of its clue, or of its leftover.
    pub owner: usize,
    pub cells: Vars,
    /// The variables from this one on are helpers, of which a person knows nothing.
    first_helper: Var,
    allowed: Vec<(Var, Set)>,
    constraints: Vec<Box<dyn Constraint>>,
    /// In place of both of those. Chains ask it so often that it pays to know its type.
    rows: Option<Rows>,
    /// Its cells need differ from no other, as with shading or lines.
    pub(super) is_lone: bool,
    /// Its constraints rule out all that its meaning does.
    pub(super) is_exact: bool,
    has_helpers: bool,
    /// One call of its constraint is all that it takes.
    is_settled_at_once: bool,
    pub footprint: Footprint,
    /// What it has ruled out beyond its own cells.
    pub(super) outside: Removals,
    /// Ways to fill its cells that were found before, and may still fit.
    pub(super) ways: std::collections::VecDeque<super::support::Way>,
    /// Its last failure came from emptying a cell that is not its own.
    pub failed_outside: bool,
}

impl Unit {
    /// About how much work it is to apply.
    pub fn cost(&self) -> u64 {
        1 + self.constraints.len().max(self.rows.iter().len()) as u64
    }

    /// What it rules out in its own cells. It remembers the rest, which a table that shrinks will not find again.
    pub(super) fn look(&mut self, store: &mut Store, will_act: bool) -> Result<Removals, Conflict> {
        let (inside, outside) = self.consider(store, will_act)?;
        self.outside.retain(|&mut (cell, values)| store.get(cell) & values != 0);
        self.outside.extend(outside);
        Ok(inside)
    }

    /// Removes all that it rules out.
    #[inline]
    pub fn enforce(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if let Some(rows) = &self.rows {
            return rows.propagate(store);
        }
        self.allowed.iter().try_for_each(|&(cell, values)| store.keep(cell, values))?;
        loop {
            let changes = store.trail().len();
            self.constraints.iter_mut().try_for_each(|constraint| constraint.propagate(store))?;
            if self.is_settled_at_once || store.trail().len() == changes {
                return Ok(());
            }
        }
    }

    /// True only if to `enforce` it would do nothing.
    #[inline]
    pub fn is_idle(&self, domains: &[Set]) -> bool {
        if let Some(rows) = &self.rows {
            return rows.is_idle(domains);
        }
        self.allowed.iter().all(|&(cell, values)| domains[cell] & !values == 0)
            && self.constraints.iter().all(|it| it.is_idle(domains))
    }

    /// Whether to `enforce` it changes only its own cells.
    pub fn keeps_to_itself(&self) -> bool {
        self.is_lone && !self.has_helpers
    }

    /// What it rules out in its own cells and beyond them. The domains are left as they were.
    ///
    /// If the caller `will_act` on it all, a table need not find the same again, and so can shrink.
    pub fn consider(&mut self, store: &mut Store, will_act: bool) -> Result<(Removals, Removals), Conflict> {
        let mark = store.mark();
        let outcome = self.enforce(store);
        let (mut inside, mut outside) = (Removals::new(), Removals::new());
        let mut has_helped = false;
        for change in &store.trail()[mark.changes..] {
            let (cell, lost) = (change.var as Var, change.before & !change.after);
            if cell >= self.first_helper {
                has_helped = true;
                continue;
            }
            let removals = if self.cells.contains(&cell) { &mut inside } else { &mut outside };
            match removals.iter_mut().find(|removal| removal.0 == cell) {
                Some(removal) => removal.1 |= lost,
                None => removals.push((cell, lost)),
            }
        }
        self.failed_outside = store.emptied.is_some_and(|cell| cell < self.first_helper && !self.cells.contains(&cell));
        if will_act && !has_helped {
            store.undo_domains(mark)
        } else {
            store.undo(mark)
        }
        outcome.map(|()| (inside, outside))
    }
}

type Conditions = smallvec::SmallVec<[Truth; 1]>;

/// Conditions that make one unit.
struct Bundle {
    conditions: Conditions,
    /// All of them as one truth; `None` if each is about one variable.
    meaning: Option<Truth>,
}

impl Bundle {
    /// Those of the conditions of a clue that are about no network. `truth` is all that the clue says.
    fn all(conditions: Vec<Truth>, truth: Truth, clue: &Clue, terms: &Terms) -> Vec<Self> {
        /// A person takes in a clue on so many two-way choices as a whole.
        const MAX_CHOICES: usize = 12;
        // Conjuncts ascend, and facts come last.
        let (narrow, wide) = conditions.split_at(conditions.partition_point(|it| !matches!(it, Truth::Fact(..))));
        if !clue.cells.is_empty() && wide.len() > 1 && conditions.len() == terms.conjuncts(&truth).len() {
            let vars = terms.vars_under(&conditions);
            if vars.len() <= MAX_CHOICES && vars.iter().all(|&var| terms.values(var as u32).len() == 2) {
                return vec![Self { conditions: conditions.into(), meaning: Some(truth) }];
            }
        }
        let each = wide
            .iter()
            .map(|&condition| Self { conditions: with_fellows(condition, wide, terms), meaning: Some(condition) });
        let narrow = (!narrow.is_empty()).then(|| Self { conditions: Conditions::from_slice(narrow), meaning: None });
        narrow.into_iter().chain(each).collect()
    }
}

/// That a few cells are connected is little use without the rest of what their rule asks of just those cells.
fn with_fellows(condition: Truth, all: &[Truth], terms: &Terms) -> Conditions {
    if !is_connection(condition, terms) {
        return [condition].into();
    }
    let vars = terms.vars_under(&[condition]);
    let is_fellow = |&other: &Truth| terms.vars_under(&[other]).iter().all(|var| vars.contains(var));
    all.iter().copied().filter(is_fellow).collect()
}

pub(super) fn is_connection(condition: Truth, terms: &Terms) -> bool {
    matches!(condition, Truth::Fact(id, true) if matches!(terms.fact(id), Fact::Connected(_)))
}

#[derive(Default)]
pub struct Units {
    pub units: Vec<Unit>,
    /// What each unit of a clue means.
    pub(super) forms: Vec<UnitForm>,
    /// For each unit, a bit for each kind of search that has found nothing since one of its cells last changed.
    pub(super) searched: Vec<u8>,
    of_cell: Vec<smallvec::SmallVec<[u32; 8]>>,
    /// The clues that gave some conditions to the networks.
    pub on_networks: Vec<usize>,
    /// For each clue, its units that are not in play.
    withheld: Vec<Vec<(Unit, UnitForm)>>,
}

/// What the units in play have found so far.
pub struct Progress {
    searched: Vec<u8>,
    outside: Vec<(usize, Removals)>,
}

impl Progress {
    pub fn unit_count(&self) -> usize {
        self.searched.len()
    }
}

impl Units {
    /// The units of `clues`, and the starting domains and memos that their constraints need. Conditions on networks go
    /// to `networks`.
    pub fn of_clues(
        puzzle: &CheckedPuzzle,
        clues: &[Clue],
        board: &Arc<Board>,
        networks: &mut Networks,
        deadline: Deadline,
    ) -> Result<(Self, Vec<Set>, Vec<u32>), Stopped> {
        let mut units = Self::default();
        if clues.is_empty() {
            return Ok((units, first_domains(puzzle), Vec::new()));
        }
        let conditions = |clue: &Clue| meaning_of(clue, puzzle).map_or(1, |(terms, it)| terms.conjuncts(&it).len());
        let expected = clues.iter().map(conditions).sum::<usize>().min(4 * board.vars) + board.vars / 2;
        (units.units, units.forms) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
        let mut builder = Builder::new(puzzle, Arc::clone(board), Effort::Exact, deadline);
        let mut is_new = repeat_filter();
        for (index, clue) in clues.iter().enumerate().filter(|&(_, clue)| is_new(clue)) {
            let Some((terms, truth)) = meaning_of(clue, puzzle) else {
                let whole = UnitForm::of(clue, puzzle, board);
                for (cells, part) in builder.post_plain(clue)? {
                    units.forms.push(if clue.cells.is_empty() { whole.on(&cells) } else { whole.clone() });
                    units.add(index, cells, part.allowed, part.constraints, board);
                }
                continue;
            };
            let local = networks.take(terms.conjuncts(&truth), index, puzzle, board);
            units.on_networks.extend((local.len() < terms.conjuncts(&truth).len()).then_some(index));
            for Bundle { conditions, meaning } in Bundle::all(local, truth, clue, terms) {
                let cells = Vars::from_slice(&terms.vars_under(&conditions));
                let is_lone = meaning.is_some() && cells.iter().all(|&cell| board.peers(cell).is_empty());
                let form = |rows: Option<&Rows>| {
                    meaning.map_or(UnitForm::Allow, |it| UnitForm::of_condition(it, &cells, rows, clue, puzzle, board))
                };
                if let Some(rows) = is_lone.then(|| Rows::of_conditions(&conditions, &cells, terms)).flatten() {
                    if !rows.asks_nothing() {
                        units.forms.push(form(Some(&rows).filter(|_| conditions.len() == 1)));
                        units.add_rows(index, cells, rows, board);
                    }
                    continue;
                }
                let Alternative { allowed, constraints } = builder.post_bundle(&conditions, clue, &cells, terms)?;
                if !allowed.is_empty() || !constraints.is_empty() {
                    units.forms.push(form(None));
                    units.add(index, cells, allowed, constraints, board);
                }
            }
            deadline.check()?;
        }
        for junction in networks.finish(puzzle) {
            let (owner, cells) = (junction.owner.unwrap_or(0), junction.vars());
            match junction.rows(&cells, puzzle).filter(|_| cells.iter().all(|&cell| board.peers(cell).is_empty())) {
                Some(rows) => units.add_rows(owner, cells, rows, board),
                None => units.add(
                    owner,
                    cells,
                    Vec::new(),
                    junction.clauses().into_iter().map(as_constraint).collect(),
                    board,
                ),
            }
            units.forms.push(UnitForm::Junction(junction));
        }
        let mut domains = first_domains(puzzle);
        domains.extend(&builder.domains[board.vars..]);
        Ok((units, domains, builder.into_memos()?))
    }

    pub fn add(
        &mut self,
        owner: usize,
        cells: Vars,
        allowed: Vec<(Var, Set)>,
        constraints: Vec<Box<dyn Constraint>>,
        board: &Board,
    ) {
        self.of_cell.resize(board.vars, Default::default());
        let is_lone = cells.iter().all(|&cell| board.peers(cell).is_empty());
        let only = constraints.first().filter(|_| constraints.len() == 1);
        self.push(Unit {
            is_lone,
            is_exact: only.is_some_and(|it| if is_lone { it.is_exact_alone() } else { it.is_exact() }),
            has_helpers: constraints.iter().flat_map(|it| it.scope()).any(|&var| var >= board.vars),
            is_settled_at_once: only.is_some_and(|it| it.is_idempotent()),
            footprint: Footprint::of(cells.iter().copied(), board.vars),
            owner,
            cells,
            first_helper: board.vars,
            allowed,
            constraints,
            rows: None,
            ways: Default::default(),
            outside: Removals::new(),
            failed_outside: false,
        });
    }

    fn add_rows(&mut self, owner: usize, cells: Vars, rows: Rows, board: &Board) {
        self.add(owner, cells, Vec::new(), Vec::new(), board);
        if let Some(unit) = self.units.last_mut() {
            (unit.rows, unit.is_exact) = (Some(rows), true);
        }
    }

    fn push(&mut self, unit: Unit) {
        unit.cells.iter().for_each(|&cell| self.of_cell[cell].push(self.units.len() as u32));
        self.units.push(unit);
        self.searched.push(0);
    }

    /// Takes the units of some clues out of play. Call it before any is used.
    pub fn withhold(&mut self, is_withheld: &[bool]) {
        self.withheld = is_withheld.iter().map(|&is_withheld| Vec::with_capacity(is_withheld.into())).collect();
        self.of_cell.iter_mut().for_each(|units| units.clear());
        self.searched.clear();
        let count = self.units.len();
        let units = std::mem::replace(&mut self.units, Vec::with_capacity(count));
        for (unit, form) in units.into_iter().zip(std::mem::replace(&mut self.forms, Vec::with_capacity(count))) {
            let has_no_clue = matches!(&form, UnitForm::Junction(junction) if junction.owner.is_none());
            if !has_no_clue && is_withheld[unit.owner] {
                self.withheld[unit.owner].push((unit, form));
            } else {
                self.push(unit);
                self.forms.push(form);
            }
        }
    }

    /// Puts the units of a withheld clue in play, after all the others.
    pub fn reveal(&mut self, owner: usize) {
        while let Some((unit, form)) = self.withheld[owner].pop() {
            self.push(unit);
            self.forms.push(form);
        }
    }

    pub fn withheld_units(&mut self, owner: usize) -> impl Iterator<Item = &mut Unit> {
        self.withheld[owner].iter_mut().map(|(unit, _)| unit)
    }

    pub(super) fn withheld_forms(&self) -> impl Iterator<Item = &UnitForm> {
        self.withheld.iter().flatten().map(|(_, form)| form)
    }

    pub fn progress(&self) -> Progress {
        let outside = self.units.iter().map(|unit| &unit.outside).enumerate().filter(|(_, it)| !it.is_empty());
        Progress { searched: self.searched.clone(), outside: outside.map(|(unit, it)| (unit, it.clone())).collect() }
    }

    /// Withholds again what has been revealed since.
    pub fn return_to(&mut self, progress: &Progress) {
        self.units.iter_mut().for_each(|unit| unit.outside.clear());
        progress.outside.iter().for_each(|(unit, outside)| self.units[*unit].outside.clone_from(outside));
        let count = progress.searched.len();
        for (unit, form) in self.units.drain(count..).zip(self.forms.drain(count..)).rev() {
            unit.cells.iter().for_each(|&cell| _ = self.of_cell[cell].pop());
            self.withheld[unit.owner].push((unit, form));
        }
        self.searched.clone_from(&progress.searched);
    }

    /// The first unit from `start` on that one kind of search has still to look at.
    #[inline]
    pub(super) fn next_unsearched(&self, start: usize, bit: u8) -> Option<usize> {
        let (words, _) = self.searched[start..].as_chunks::<8>();
        let in_each = u64::from_ne_bytes([bit; 8]);
        let first = start + 8 * words.iter().take_while(|&&word| u64::from_ne_bytes(word) & in_each == in_each).count();
        Some(first + self.searched[first..].iter().position(|searched| searched & bit == 0)?)
    }

    pub fn of_cell(&self, cell: Var) -> &[u32] {
        self.of_cell.get(cell).map_or(&[], |units| units)
    }

    #[inline]
    pub fn wake(&mut self, cell: Var) {
        for &unit in self.of_cell.get(cell).into_iter().flatten() {
            self.searched[unit as usize] = 0;
        }
    }
}
