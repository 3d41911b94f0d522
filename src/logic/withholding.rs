//! A sheet on which clues come into play and go again, so that a setter can try many sets of them for the price of one.

use std::collections::VecDeque;
use std::rc::Rc;

use super::chains::Foresight;
use super::clues::{Progress, withholds_class_links};
use super::networks::Networks;
use super::sheet::Checkpoint;
use super::{Grade, Purpose, Sheet};
use crate::engine::{Board, Deadline, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::language::written::meaning_of;
use crate::model::{Set, Var, Vars, set};

/// A moment from which a sheet can go on in another way.
pub struct Bookmark {
    checkpoint: Checkpoint,
    singles: VecDeque<Var>,
    progress: Progress,
    networks: Rc<Networks>,
    uses: Vec<usize>,
    is_broken: bool,
}

impl<'a> Sheet<'a> {
    /// Whether the techniques know of a clue only through its units and its networks.
    pub fn can_withhold(clue: &Clue, puzzle: &CheckedPuzzle) -> bool {
        let is_in_a_line = |group: &Vec<Var>| {
            let positions = || group.iter().map(|&cell| puzzle.layout.position(cell));
            puzzle.layout.has_houses
                && group.iter().all(|&var| puzzle.is_on_grid(var))
                && positions()
                    .take(1)
                    .any(|first| positions().all(|it| it.0 == first.0) || positions().all(|it| it.1 == first.1))
        };
        let has_total = puzzle.layout.has_houses && clue.total(puzzle).is_some();
        !has_total
            && !clue.rule.is_cage()
            && !clue.rule.is_keyword("allow")
            && clue.groups(puzzle).iter().all(is_in_a_line)
    }

    /// One for a puzzle that has this solution. `is_withheld` has an entry for each clue.
    pub fn withholding(
        puzzle: &'a CheckedPuzzle,
        is_withheld: &[bool],
        solution: &Solution,
        purpose: Purpose,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let mut sheet = Self::with_units(puzzle, purpose, deadline, |units, networks, board| {
            if is_withheld.contains(&true) {
                units.withhold(is_withheld);
            }
            if units.on_networks.iter().any(|&owner| is_withheld[owner]) {
                *networks = Networks::default();
                let in_play = units.on_networks.iter().filter(|&&owner| !is_withheld[owner]);
                in_play.for_each(|&owner| take_clue(networks, owner, puzzle, board));
                networks.finish(puzzle);
            }
        })?;
        sheet.scratch.families.retain(|family| !is_withheld[family.owner]);
        sheet.scratch.withholds_class_links = withholds_class_links(&sheet);
        sheet.foresee(solution);
        Ok(sheet)
    }

    /// Spares its chains the values of a solution.
    pub(super) fn foresee(&mut self, solution: &Solution) {
        self.scratch.forcing.foresight = Foresight {
            solution: (0..self.puzzle.answer_count()).map(|var| solution.domain(var)).collect(),
            has_yielded: vec![false; self.puzzle.var_count()],
            is_cursory: false,
        };
    }

    /// Puts a withheld clue in play.
    pub fn reveal(&mut self, clue: usize) {
        let first = self.clues.units.len();
        self.clues.reveal(clue);
        self.forget_units_from(first);
        if self.clues.on_networks.binary_search(&clue).is_ok() {
            take_clue(Rc::make_mut(&mut self.networks), clue, self.puzzle, &self.board);
        }
    }

    /// Whether a withheld clue would at once settle a variable that is not its own cell.
    pub fn would_settle(&mut self, clue: usize) -> bool {
        let (own, store) = (&self.puzzle.clues[clue], &mut self.store);
        let is_own = |cell: Var| own.which_corner.is_none() && own.cells[..] == [cell];
        self.clues.withheld_units(clue).any(|unit| {
            let removals = unit.consider(store, false).unwrap_or_default().0;
            removals.iter().any(|&(cell, lost)| set::is_single(store.get(cell) & !lost) && !is_own(cell))
        })
    }

    /// Whether a puzzle with no clues has another solution, in which a cell's value and some other have changed places
    /// along a Kempe chain. That is far quicker to find than by a search.
    pub fn may_swap_values(&self, cell: Var, solution: &Solution) -> bool {
        let (own, domains) = (solution.domain(cell), self.domains());
        let may_swap = |both: Set| {
            let (mut chain, mut next) = (Vars::from_elem(cell, 1), 0);
            while let Some(&member) = chain.get(next) {
                next += 1;
                let other = both & !solution.domain(member);
                for peer in
                    self.board.peers(member).iter().map(|&it| Var::from(it)).filter(|&it| solution.domain(it) == other)
                {
                    if domains[peer] & both != both {
                        return false;
                    } else if !chain.contains(&peer) {
                        chain.push(peer);
                    }
                }
            }
            true
        };
        self.puzzle.clues.is_empty() && set::members(domains[cell] & !own).any(|other| may_swap(own | set::only(other)))
    }

    pub fn has_medium_moves_on_groups(&self) -> bool {
        self.networks.has_medium_moves()
    }

    /// Makes the easy moves until `is_done`, but supposes only where that has paid before.
    pub fn work_cursorily(&mut self, is_done: impl Fn(&Self) -> bool) -> bool {
        self.scratch.forcing.foresight.is_cursory = true;
        let is_done = self.work_loosely(Grade::Easy, is_done);
        self.scratch.forcing.foresight.is_cursory = false;
        is_done
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            checkpoint: self.checkpoint(),
            singles: self.singles.clone(),
            progress: self.clues.progress(),
            networks: Rc::clone(&self.networks),
            uses: self.uses.clone(),
            is_broken: self.is_broken,
        }
    }

    /// Takes back the moves, the givens and the clues that have come since.
    pub fn return_to(&mut self, bookmark: &Bookmark) {
        self.rewind(&bookmark.checkpoint);
        self.forget_units_from(bookmark.progress.unit_count());
        self.clues.return_to(&bookmark.progress);
        self.singles.clone_from(&bookmark.singles);
        self.uses.clone_from(&bookmark.uses);
        (self.networks, self.is_broken) = (Rc::clone(&bookmark.networks), bookmark.is_broken);
        self.scratch.start_afresh();
    }

    /// Drops what was worked out with those units, or without them.
    fn forget_units_from(&mut self, first: usize) {
        if let changed @ [_, ..] = &self.clues.units[first..] {
            self.scratch.forget_units(changed.iter().flat_map(|unit| unit.cells.iter().copied()));
        }
    }
}

fn take_clue(networks: &mut Networks, owner: usize, puzzle: &CheckedPuzzle, board: &Board) {
    if let Some((terms, truth)) = meaning_of(&puzzle.clues[owner], puzzle) {
        networks.take(terms.conjuncts(&truth), owner, puzzle, board);
    }
}
