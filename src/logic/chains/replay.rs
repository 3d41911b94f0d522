//! Goes through a finished chain again: to see whether it still holds, to shorten it, or to tell it.

use super::follow::work_of;
use super::link::{Chain, ChainLink, Inference, ValueHome};
use crate::logic::Sheet;
use crate::logic::networks::{self, Finding};
use crate::model::{Set, Var, set};

/// The work of shortening a chain grows with the square of its links.
const MAX_SHORTENED_LINKS: usize = 40;

/// A sheet on which links are taken, until this is dropped. A cell may be left with no candidate.
pub struct Replay<'s, 'a> {
    pub sheet: &'s mut Sheet<'a>,
    /// Each cell that changed, with the domain that it had.
    changes: Vec<(Var, Set)>,
    needs: Vec<(Var, Set)>,
    work: u64,
}

impl Drop for Replay<'_, '_> {
    fn drop(&mut self) {
        self.undo(0);
    }
}

impl<'s, 'a> Replay<'s, 'a> {
    pub fn new(sheet: &'s mut Sheet<'a>) -> Self {
        Self { sheet, changes: Vec::new(), needs: Vec::new(), work: 0 }
    }

    fn undo(&mut self, count: usize) {
        self.changes.drain(count..).rev().for_each(|(cell, domain)| self.sheet.store.suppose(cell, domain));
    }

    pub fn has_narrowed(&self, cell: Var) -> bool {
        self.changes.iter().any(|change| change.0 == cell)
    }

    fn remove(&mut self, cell: Var, values: Set) {
        let domain = self.sheet.store.get(cell);
        if domain & values != 0 {
            self.changes.push((cell, domain));
            self.sheet.store.suppose(cell, domain & !values);
        }
    }

    pub fn take(&mut self, link: &ChainLink) {
        let Some((cell, value)) = link.inference.placement() else {
            return link.removals.iter().for_each(|&(cell, values)| self.remove(cell, values));
        };
        self.remove(cell, !set::only(value));
        for position in 0..self.sheet.board.peers(cell).len() {
            self.remove(self.sheet.board.peers(cell)[position].into(), set::only(value));
        }
    }

    /// Whether each link follows from those before it. It is false of links that cannot be checked.
    pub fn holds(&mut self, chain: &Chain) -> bool {
        let count = self.changes.len();
        let contradiction = chain.target.is_none().then(|| chain.links.len() - 1);
        let holds = chain.links.iter().enumerate().all(|(index, link)| {
            let follows = self.follows(link, Some(index) == contradiction);
            self.take(link);
            follows
        }) && chain.target.is_none_or(|(cell, value)| self.sheet.store.get(cell) & set::only(value) == 0);
        self.undo(count);
        holds
    }

    fn follows_from_networks(&mut self, link: &ChainLink, is_contradiction: bool) -> bool {
        let sheet = &*self.sheet;
        if self.changes.iter().any(|&(cell, _)| sheet.store.get(cell) == 0) {
            return false;
        }
        self.work += sheet.networks.work();
        let Inference::Network(own) = &link.inference else { return false };
        // Its words must still be true, so it has to be the same finding.
        let is_same = |found: &Finding| {
            let gives = |&(cell, lost): &(Var, Set)| {
                found.removals.iter().any(|it| it.0 == cell && lost & sheet.store.get(cell) & !it.1 == 0)
            };
            found.is_like(own) && found.removals.is_empty() == is_contradiction && link.removals.iter().all(gives)
        };
        networks::within_chains(sheet).iter().any(is_same)
    }

    fn follows(&mut self, link: &ChainLink, is_contradiction: bool) -> bool {
        self.work += 8;
        if let Inference::Network(_) = link.inference {
            return self.follows_from_networks(link, is_contradiction);
        }
        let Sheet { clues, scratch, store, .. } = &mut *self.sheet;
        let unit = match &link.inference {
            &(Inference::Clue(unit) | Inference::MustHave(unit, _)) => &mut clues.units[unit],
            &Inference::Sum(index) => &mut scratch.forcing.sums.units.units[index],
            Inference::Combination(_) => return true,
            Inference::Nested(chain) => return self.holds(chain),
            Inference::Patch(_) | Inference::Tally(_) => return false,
            Inference::Hidden(.., ValueHome::Group(_)) | Inference::NoPlace(_, ValueHome::Group(_)) => return false,
            inference => {
                self.needs.clear();
                inference.add_needs(self.sheet, &mut self.needs);
                return self.needs.iter().all(|&(cell, values)| self.sheet.store.get(cell) & values == 0);
            }
        };
        if unit.cells.iter().any(|&cell| store.get(cell) == 0) {
            return false;
        }
        self.work += work_of(unit, store);
        match unit.consider(store, false) {
            Ok((inside, outside)) => {
                let lost = |cell: Var| inside.iter().chain(&outside).find(|it| it.0 == cell).map_or(0, |it| it.1);
                !is_contradiction && link.removals.iter().all(|&(cell, it)| it & store.get(cell) & !lost(cell) == 0)
            }
            Err(_) => is_contradiction && !unit.failed_outside,
        }
    }
}

impl Chain {
    /// Drops each link and each loss that the rest can do without, and gives the work that this took.
    pub fn shorten(&mut self, sheet: &mut Sheet) -> u64 {
        let mut replay = Replay::new(sheet);
        if self.links.len() > MAX_SHORTENED_LINKS || !replay.holds(self) {
            return replay.work;
        }
        for index in (1..self.links.len() - usize::from(self.target.is_none())).rev() {
            let link = self.links.remove(index);
            if replay.holds(self) {
                continue;
            }
            let losses = if link.inference.placement().is_some() { 0 } else { link.removals.len() };
            self.links.insert(index, link);
            for position in (0..losses).rev().filter(|_| losses > 1) {
                let loss = self.links[index].removals.remove(position);
                if !replay.holds(self) {
                    self.links[index].removals.insert(position, loss);
                }
            }
        }
        replay.work
    }
}
