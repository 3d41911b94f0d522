//! Cuts all that followed from a supposition to the links that one conclusion needs.

use super::follow::{Follower, Moment, NO_LINK};
use super::link::{Chain, ChainLink, Inference};
use crate::logic::Removals;
use crate::logic::trim::add;
use crate::model::{Set, Var, set};

struct ChainCutter<'f, 's, 'a> {
    follower: &'f Follower<'s, 'a>,
    /// The supposition. Links before it belong to an outer chain.
    first: usize,
    /// Where each link from the first stands among those kept.
    positions: Vec<u32>,
    kept: Vec<ChainLink>,
    /// A stack of the needs of the links that are being visited.
    needs: Vec<(Var, Set)>,
}

impl Follower<'_, '_> {
    /// The chain from the supposition made at `start` to the loss of `target`, or else to the contradiction.
    pub fn cut(&mut self, start: Moment, target: Option<(Var, usize)>) -> Chain {
        let (first, count) = (start.links, self.links.len());
        let (positions, kept, needs) = (vec![NO_LINK; count - first], Vec::with_capacity(8), Vec::with_capacity(48));
        let mut cutter = ChainCutter { follower: self, first, positions, kept, needs };
        cutter.keep(first);
        match target {
            Some(candidate) => cutter.keep_cause(candidate, count),
            None => _ = cutter.keep(count - 1),
        }
        let links = cutter.kept;
        self.work += 20 + 8 * links.len() as u64;
        Chain { links, target }
    }
}

impl ChainCutter<'_, '_, '_> {
    /// Keeps a link right after those that it needs, so that one line of thought is told to its end. Gives its position.
    fn keep(&mut self, index: usize) -> usize {
        if self.positions[index - self.first] != NO_LINK {
            return self.positions[index - self.first] as usize;
        }
        let (follower, start) = (self.follower, self.needs.len());
        let inference = &follower.links[index].0;
        inference.add_needs(follower.sheet, &mut self.needs);
        for position in start..self.needs.len() {
            let (cell, values) = self.needs[position];
            // Most cells of a wide clue are as they were.
            if follower.sheet.store.get(cell) == follower.base[cell]
                && follower.placed_by[cell] == NO_LINK
                && !matches!(inference, Inference::NoCandidate(_))
            {
                continue;
            }
            let placer = follower.placed_by[cell] as usize;
            if (self.first..index).contains(&placer) && inference.scope(follower.sheet).is_some() {
                self.keep(placer);
                continue;
            }
            // A cell that has no candidate still shows its last ones.
            let left = if matches!(inference, Inference::NoCandidate(_)) { 0 } else { follower.sheet.store.get(cell) };
            set::members(values & follower.base[cell] & !left).for_each(|value| self.keep_cause((cell, value), index));
        }
        self.needs.truncate(start);
        self.positions[index - self.first] = self.kept.len() as u32;
        self.kept.push(ChainLink { inference: inference.clone(), removals: Removals::new() });
        self.kept.len() - 1
    }

    fn keep_cause(&mut self, (cell, value): (Var, usize), user: usize) {
        let cause = self.follower.causes[cell * self.follower.stride + value] as usize;
        if (self.first..user).contains(&cause) {
            let position = self.keep(cause);
            add(&mut self.kept[position].removals, (cell, value));
        }
    }
}
