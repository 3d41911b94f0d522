//! A person's working: the values written in, and the pencil marks.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::clues::Units;
use super::groups::DistinctGroups;
use super::networks::Networks;
use super::scratch::Scratch;
use super::techniques::{TechniqueSet, Terrain};
use super::{Deduction, Grade, Purpose, TECHNIQUES};
use crate::engine::{Board, Budget, Deadline, Pruned, Stopped, Store, TrailMark};
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{Set, Sites, Var, set};
use crate::solve::analysis::Entries;
use crate::solve::compile::{board_with, distinct_groups, unrepeated};
use crate::solve::{Solver, Verdict};

pub struct Sheet<'a> {
    pub(super) puzzle: &'a CheckedPuzzle,
    pub(super) board: Arc<Board>,
    pub(super) clues: Units,
    pub(super) networks: Rc<Networks>,
    pub(super) groups: DistinctGroups,
    /// The candidates before any given.
    pub(super) blank: Vec<Set>,
    /// No two variables need differ.
    pub(super) is_all_lone: bool,
    pub(super) has_written_rules: bool,
    /// Those that suit its terrain.
    pub(super) techniques: TechniqueSet,
    pub(super) purpose: Purpose,
    /// Once this passes, techniques may find nothing where there is something.
    pub(super) deadline: Deadline,
    /// The puzzle's variables, and then the helpers of its clues, which never change for good.
    pub(super) store: Store,
    ink: Ink,
    answer_count: usize,
    /// Cells that may be down to one candidate, in the order that they got there.
    pub(super) singles: VecDeque<Var>,
    /// The puzzle has shown that it has no solution.
    pub(super) is_broken: bool,
    /// How many steps each row of `TECHNIQUES` has made.
    pub(super) uses: Vec<usize>,
    /// Quick steps are then never made in bulk. A bulk runs ahead of the singles, so no count of it is a true `effort`.
    pub(super) counts_every_step: bool,
    pub(super) scratch: Scratch,
}

/// What is written in, and not only pencilled.
#[derive(Clone)]
struct Ink {
    /// Whether each cell is written in, which clears its value from its peers.
    is_placed: Vec<bool>,
    /// The values written in each house.
    placed_in: Vec<Set>,
    /// How many variables of the answer are not written in.
    open_count: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle, purpose: Purpose, deadline: Deadline) -> Result<Self, Stopped> {
        Self::with_units(puzzle, purpose, deadline, |_, _, _| {})
    }

    /// `arrange` may change the units and the networks before any is used.
    pub(super) fn with_units(
        puzzle: &'a CheckedPuzzle,
        purpose: Purpose,
        deadline: Deadline,
        arrange: impl FnOnce(&mut Units, &mut Networks, &Board),
    ) -> Result<Self, Stopped> {
        // A sheet has one set of candidates for each cell.
        if puzzle.fields().pages().is_some() {
            return Err(Stopped);
        }
        let groups = distinct_groups(puzzle, &puzzle.clues);
        let board = board_with(puzzle, groups.iter().map(Vec::as_slice));
        let is_overfull = groups.iter().any(|it| it.first().is_some_and(|&var| it.len() > puzzle.values_of(var).len()));
        let (stated, mut networks) = (if is_overfull { &[] } else { &puzzle.clues[..] }, Networks::default());
        let (mut clues, mut domains, memos) = Units::of_clues(puzzle, stated, &board, &mut networks, deadline)?;
        let (has_units, has_networks) = (!clues.units.is_empty(), !networks.is_empty());
        arrange(&mut clues, &mut networks, &board);
        let mut in_sight = Vec::new();
        if !puzzle.layout.has_houses {
            let mut store = Store::new(domains, memos.clone());
            super::clues::at_first_sight(&mut clues, &mut store, &board, puzzle);
            in_sight.extend(store.trail().iter().filter(|it| set::is_single(it.after)).map(|it| it.var as Var));
            domains = store.domains().to_vec();
        }
        let blank = if has_units { domains.clone() } else { Vec::new() };
        let mut is_placed = vec![false; board.vars];
        if !puzzle.layout.holes.is_empty() || !puzzle.has_values {
            is_placed.iter_mut().enumerate().for_each(|(var, is_placed)| *is_placed = puzzle.is_idle(var));
        }
        let mut placed_in = vec![0; board.house_count()];
        // The givens are never taken back, so they need no trail.
        for given in &puzzle.givens {
            let value = set::only(given.value);
            (domains[given.cell], is_placed[given.cell]) = (domains[given.cell] & value, true);
            board.peers(given.cell).iter().for_each(|&peer| domains[usize::from(peer)] &= !value);
            board.houses_of(given.cell).iter().for_each(|&house| placed_in[house] |= value);
        }
        let open_count = is_placed[..puzzle.answer_count()].iter().filter(|&&is_placed| !is_placed).count();
        let is_all_lone = !puzzle.layout.has_houses && groups.is_empty();
        let has_written_rules = puzzle.clues.iter().any(|clue| !clue.is_familiar());
        let suits = |terrain: Terrain| match terrain {
            Terrain::Any => true,
            Terrain::Peers => !is_all_lone,
            Terrain::Networks => has_networks,
            Terrain::WrittenRules => has_written_rules,
        };
        let mut sheet = Self {
            puzzle,
            purpose,
            deadline,
            singles: (0..board.vars).filter(|&cell| !is_placed[cell] && set::is_single(domains[cell])).collect(),
            is_broken: is_overfull || domains.contains(&0),
            store: Store::new(domains, memos),
            ink: Ink { is_placed, placed_in, open_count },
            answer_count: puzzle.answer_count(),
            clues,
            networks: Rc::new(networks),
            blank,
            is_all_lone,
            has_written_rules,
            techniques: TECHNIQUES.iter().rfold(0, |rows, it| rows << 1 | TechniqueSet::from(suits(it.terrain))),
            groups: DistinctGroups::new(puzzle, &board),
            uses: vec![0; TECHNIQUES.len()],
            counts_every_step: false,
            scratch: Scratch::new(puzzle),
            board,
        };
        for cell in in_sight {
            let is_a_clue = || puzzle.clues.iter().any(|clue| clue.cells[..] == [cell]);
            if !sheet.is_broken && (sheet.is_lone(cell) || is_a_clue()) {
                sheet.place(cell, set::lowest(sheet.store.get(cell)));
            }
        }
        if !puzzle.clues.is_empty() {
            let mut entries = Entries::of(puzzle);
            // Unless the puzzle is a whole grid of pencil marks, an `allow` is a clue that a step should cite.
            if entries.written.len() + entries.marks.len() < puzzle.layout.cells().count() {
                entries.marks.clear();
            }
            sheet.copy_in(&entries);
        }
        Ok(sheet)
    }

    /// Takes over what a person has written and pencilled.
    pub fn copy_in(&mut self, entries: &Entries) {
        entries.written.iter().for_each(|given| self.place(given.cell, given.value));
        let removals = entries.marks.iter().map(|marks| (marks.cell, !marks.values)).collect();
        self.apply(&Deduction::bare(None, removals));
    }

    pub(super) fn is_for_a_person(&self) -> bool {
        self.purpose.is_for_a_person()
    }

    #[inline]
    pub fn is_placed(&self, cell: Var) -> bool {
        self.ink.is_placed[cell]
    }

    /// Whether it need differ from no other variable. Once it has one candidate, there is nothing more to do for it.
    #[inline]
    pub(super) fn is_lone(&self, cell: Var) -> bool {
        self.board.peers(cell).is_empty()
    }

    /// The values written in a house.
    #[inline]
    pub(super) fn placed_in(&self, house: usize) -> Set {
        self.ink.placed_in[house]
    }

    pub fn open_count(&self) -> usize {
        self.ink.open_count
    }

    pub fn is_full(&self) -> bool {
        self.ink.open_count == 0
    }

    /// Singles can fill the last cells without a look at their clues, so a full grid is checked against them.
    pub fn is_solved(&self) -> bool {
        let (puzzle, domains) = (self.puzzle, self.domains());
        if !self.is_full() || self.is_broken {
            return false;
        } else if !domains.iter().all(|&values| set::is_single(values))
            || puzzle.fields().found(Sites::Borders).is_some()
        {
            // Any way to fill the hidden variables will do, and no clue says that borders make rooms.
            let mut solver = Solver::new(puzzle);
            solver.start_over(domains[..puzzle.answer_count()].iter().copied().enumerate());
            return solver.advance(&mut Budget::of_guesses(u64::MAX, self.deadline)) == Ok(true);
        }
        let grid: Vec<i64> =
            domains.iter().enumerate().map(|(var, &it)| puzzle.values_of(var)[set::lowest(it)]).collect();
        unrepeated(&puzzle.clues).all(|clue| clue.holds(puzzle, &grid))
    }

    pub fn domains(&self) -> &[Set] {
        &self.store.domains()[..self.board.vars]
    }

    /// A cell's pencil marks: none once it is written in.
    #[inline]
    pub(super) fn marks(&self, cell: Var) -> Set {
        if self.ink.is_placed[cell] { 0 } else { self.store.get(cell) }
    }

    /// Writes a value in.
    pub fn place(&mut self, cell: Var, value: usize) {
        if !self.ink.is_placed[cell] {
            let start = self.store.trail().len();
            self.is_broken |= self.write_in(cell, value).is_err();
            self.notice_changes(start);
        }
    }

    pub(super) fn apply(&mut self, deduction: &Deduction) {
        let start = self.store.trail().len();
        let mut outcome = deduction.removals.iter().try_for_each(|&(cell, values)| self.store.remove(cell, values));
        if let Some((cell, value)) = deduction.placement {
            outcome = self.write_in(cell, value);
        }
        self.is_broken |= outcome.is_err();
        self.notice_changes(start);
    }

    #[inline]
    fn write_in(&mut self, cell: Var, value: usize) -> Pruned {
        let value = set::only(value);
        self.ink.is_placed[cell] = true;
        self.ink.open_count -= usize::from(cell < self.answer_count);
        self.board.houses_of(cell).iter().for_each(|&house| self.ink.placed_in[house] |= value);
        self.store.keep(cell, value)?;
        for peers in self.board.peers(cell).chunks(set::MAX_VALUES) {
            // Gathering first avoids a branch for each peer.
            let (domains, index) = (self.store.domains(), set::lowest(value));
            let holders = peers.iter().rfold(0, |all: Set, &peer| all << 1 | domains[usize::from(peer)] >> index & 1);
            set::members(holders).try_for_each(|position| self.store.remove(peers[position].into(), value))?;
        }
        Ok(())
    }

    /// Those on the trail from `start` on.
    #[inline]
    fn notice_changes(&mut self, start: usize) {
        for change in &self.store.trail()[start..] {
            let cell = change.var as Var;
            self.clues.wake(cell);
            if set::is_single(change.after) && !self.ink.is_placed[cell] {
                self.singles.push_back(cell);
            }
        }
    }

    /// False where it is plain, without a search, that techniques may not count on there being one solution.
    pub(super) fn may_be_unique(&self) -> bool {
        self.scratch.is_unique.unwrap_or_else(|| self.is_for_a_person() && self.puzzle.is_plain_sudoku())
    }

    /// Whether techniques may count on there being one solution. Only this ever searches, and only briefly.
    pub(super) fn is_known_unique(&mut self) -> bool {
        const MAX_GUESSES: u64 = 20_000;
        let (puzzle, mut budget) = (self.puzzle, Budget::of_guesses(MAX_GUESSES, self.deadline));
        let is_unique = || matches!(Solver::new(puzzle).verdict(&mut budget), Ok(Verdict::Unique(_)));
        self.may_be_unique() && *self.scratch.is_unique.get_or_insert_with(is_unique)
    }

    /// Whether this is a walkthrough of a puzzle with clues that a sheet for grading finishes within the expert grade.
    pub(super) fn has_short_way(&mut self) -> bool {
        if self.purpose != Purpose::Walkthrough || self.puzzle.clues.is_empty() {
            return false;
        }
        *self.scratch.has_short_way.get_or_insert_with(|| {
            let sheet = Self::new(self.puzzle, Purpose::Grading, self.deadline);
            sheet.is_ok_and(|mut sheet| sheet.work_until(Grade::Expert, Self::is_full))
        })
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { mark: self.store.mark(), ink: self.ink.clone() }
    }

    /// Takes back the moves since `start`, so that those that matter can be told. It is of no use for finding more.
    pub(super) fn rewind(&mut self, start: &Checkpoint) {
        self.store.undo(start.mark);
        self.ink.is_placed.clone_from(&start.ink.is_placed);
        self.ink.placed_in.clone_from(&start.ink.placed_in);
        self.ink.open_count = start.ink.open_count;
    }
}

pub struct Checkpoint {
    mark: TrailMark,
    ink: Ink,
}
