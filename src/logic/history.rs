//! Which move took each candidate away.

use super::Sheet;
use super::trim::{Candidate, each};
use super::walk::Move;
use crate::model::set;

const NEVER: u32 = u32::MAX;

pub struct History {
    /// For each candidate, the move that rules it out, and the first value written in that clears it.
    moves: Vec<[u32; 2]>,
    values: usize,
}

impl History {
    /// `sheet` is as it was before the moves.
    pub fn of(moves: &[Move], sheet: &Sheet) -> Self {
        let values = 1 + set::highest(sheet.domains().iter().fold(0, |all, domain| all | domain));
        let mut history = Self { moves: vec![[NEVER; 2]; values * sheet.board.vars], values };
        for (index, Move { deduction, .. }) in moves.iter().enumerate().rev() {
            let mut note =
                |(var, value): Candidate, way: usize| history.moves[var * values + value][way] = index as u32;
            each(&deduction.removals).for_each(|candidate| note(candidate, 0));
            let Some((cell, value)) = deduction.placement else { continue };
            let others = set::members(sheet.store.get(cell) & !set::only(value)).map(|other| (cell, other));
            let peers = sheet.board.peers(cell).iter().map(|&peer| (peer.into(), value));
            others.chain(peers).for_each(|candidate| note(candidate, 1));
        }
        history
    }

    fn before(&self, (var, value): Candidate, way: usize, index: usize) -> Option<usize> {
        Some(self.moves.get(var * self.values + value)?[way] as usize).filter(|&when| when < index)
    }

    /// The move before `index` that rules it out.
    pub fn ruled_out(&self, candidate: Candidate, index: usize) -> Option<usize> {
        self.before(candidate, 0, index)
    }

    /// The move before `index` whose value clears it, as anyone can see in the grid.
    pub fn cleared(&self, candidate: Candidate, index: usize) -> Option<usize> {
        self.before(candidate, 1, index)
    }
}
