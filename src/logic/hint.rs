//! The shortest way to one value.

use std::collections::HashSet;

use super::history::History;
use super::reason::Rating;
use super::techniques::{SINGLES, TECHNIQUES, single};
use super::trim::{Shown, Way, trim};
use super::walk::Move;
use super::{Sheet, Step, groups, singles};
use crate::solve::Stopped;

/// Once a value is within reach, the search for a shorter way goes on with techniques up to this rating.
const WORTH_A_LOOK: Rating = 36;
const MAX_FURTHER_MOVES: usize = 150;
const MOVES_WHEN_STUCK: usize = 3;
const MAX_WAYS: usize = 48;

/// How much a person has to do for some steps.
fn effort(steps: &[Shown]) -> usize {
    const FOR_A_STEP: usize = 400;
    const FOR_A_GLANCE: usize = 120;
    steps.iter().map(|it| FOR_A_STEP + usize::from(it.made.rating()).pow(2) + FOR_A_GLANCE * it.glances.len()).sum()
}

impl Sheet<'_> {
    /// The steps to the value of the main grid that is cheapest for a person. If none is in reach, the first few.
    pub fn hint(&mut self) -> Result<Vec<Step>, Stopped> {
        let start = self.checkpoint();
        self.hurry_chains();
        let (moves, ways) = self.explore();
        if ways.is_empty() {
            self.deadline.check()?;
        }
        self.rewind(&start);
        let history = History::of(&moves, self);
        let mut best: Option<Vec<Shown>> = None;
        for way in &ways {
            // Easier steps may be worth a few more, and a last single may join its step.
            let most_steps = best.as_ref().map_or(usize::MAX, |best| best.len() + best.len() / 4 + 1);
            let steps = trim(&moves, Some(way), most_steps, &history, self);
            best = best.into_iter().chain(steps).min_by_key(|steps| effort(steps));
        }
        let first_moves = &moves[..moves.len().min(MOVES_WHEN_STUCK)];
        let best = best.or_else(|| trim(first_moves, None, usize::MAX, &history, self)).unwrap_or_default();
        Ok(self.narrate(&best))
    }

    /// Rules out candidates but writes nothing in the main grid. Gives the moves, and each single on the way.
    fn explore(&mut self) -> (Vec<Move>, Vec<Way>) {
        let (mut moves, mut ways, mut known) = (Vec::<Move>::new(), Vec::new(), HashSet::new());
        let (mut ceiling, mut most_moves) = (Rating::MAX, usize::MAX);
        while !self.is_broken && moves.len() < most_moves {
            let mut found = singles::all(self);
            found.extend(groups::hidden_single(self).map(|deduction| (deduction, false)));
            let mut in_layer = None;
            for (deduction, is_naked) in found {
                let (placement, made) = (deduction.placement, Move { technique: single(is_naked), deduction });
                if placement.is_some_and(|it| self.puzzle.declared_at(it.0).is_some()) {
                    in_layer.get_or_insert(made);
                } else if known.insert((placement, made.rating())) {
                    ways.push(Way { last: made, move_count: moves.len() });
                }
            }
            if ways.len() >= MAX_WAYS || (!ways.is_empty() && moves.is_empty()) {
                break;
            } else if !ways.is_empty() && ceiling == Rating::MAX {
                // Hard steps are slow to find, and more of them seldom make a shorter way.
                let hardest = moves.iter().map(Move::rating).max().unwrap_or(0);
                ceiling = if self.clues.units.is_empty() { hardest.min(WORTH_A_LOOK) } else { WORTH_A_LOOK };
                most_moves = moves.len() + MAX_FURTHER_MOVES;
            }
            let next = in_layer.or_else(|| {
                let (row, deduction) = self.find(|row, technique| row >= SINGLES && technique.rating <= ceiling)?;
                Some(Move { technique: &TECHNIQUES[row], deduction })
            });
            let Some(next) = next else { break };
            self.apply(&next.deduction);
            moves.push(next);
        }
        (moves, ways)
    }
}
