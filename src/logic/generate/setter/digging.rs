//! Takes away the clues that a finished sketch can do without.

use super::judging::Outlook;
use super::{Addition, Content, SetPuzzle, Setter, Sketch};
use crate::language::puzzle::SOME_NUMBER;
use crate::language::written::{Keeping, expect_again};
use crate::logic::generate::sieve::{Batch, MAX_EXCHANGES, Sieve, Spare, Stock, is_of_givens};
use crate::logic::{Grade, Walkthrough};

/// The most batches that come back, where the steps get stuck without them.
const MAX_RESTORED: usize = 2;

impl Setter<'_> {
    /// `None` if it comes out at another grade. `outlook` is that of the whole stock.
    pub(super) fn finish(
        &mut self,
        sketch: &Sketch,
        stock: &Stock,
        sieve: &mut Sieve,
        outlook: &Outlook,
    ) -> Option<SetPuzzle> {
        let (mut all, wanted): (Vec<usize>, _) = ((0..stock.batches().len()).collect(), self.commission.grade);
        // A draft gets only the clues that it needs.
        let (may_keep_extras, can_dig) = (self.recipe.draft.is_none(), !all.is_empty());
        // A kind's medium puzzle is quicker to make, and nicer, if it needs no supposition.
        sieve.hasten(wanted == Some(Grade::Medium) && may_keep_extras);
        if wanted > Some(Grade::Easy) && may_keep_extras {
            sieve.sheet_with(&[]);
            all.sort_by_cached_key(|&batch| sieve.gives_a_start(batch));
        }
        let mut kept = if can_dig { sieve.needed(&all)? } else { Vec::new() };
        if let Some(wanted) = wanted.filter(|&grade| grade > Grade::Easy && can_dig) {
            kept = self.harden(kept, wanted, stock, sieve)?;
        } else if wanted.is_none() && self.own_solution.is_none() {
            kept = sieve.needed_for_any_solution(kept);
        }
        let is_sure = self.is_worked_out_as_read(sketch)
            && !can_dig
            && wanted == Some(Grade::Easy)
            && matches!(outlook, Outlook::Finished { grade: Grade::Easy, has_supposed: false, .. });
        // A person's order of steps may miss a supposition that the sieve's did not.
        for _ in 0..=if may_keep_extras { MAX_RESTORED } else { 0 } {
            let set = self.set_out(sketch, stock, &kept)?;
            let Some(grade) = wanted.filter(|_| !is_sure) else { return Some(set) };
            match Walkthrough::check_grade(&set.puzzle, &sketch.solution, grade, self.deadline) {
                Ok(()) => return Some(set),
                Err(left) => kept.push(sieve.likeliest_to_help(&kept, &left?)?),
            }
        }
        None
    }

    /// While it is too easy, some clues come back, so that others can go.
    fn harden(&mut self, mut kept: Vec<usize>, wanted: Grade, stock: &Stock, sieve: &mut Sieve) -> Option<Vec<usize>> {
        let mut outlook = self.outlook_with(&kept, stock, sieve, None)?;
        for _ in 0..MAX_EXCHANGES {
            if matches!(outlook, Outlook::Finished { grade, .. } if grade == wanted) {
                return Some(kept);
            }
            sieve.hasten(false);
            let others = sieve.exchanged(&kept, &mut self.random)?;
            let next = self.outlook_with(&others, stock, sieve, None)?;
            if next.is_as_good_as(&outlook) {
                (kept, outlook) = (others, next);
            }
        }
        None
    }

    /// The puzzle with only these of its batches, as its text reads.
    fn set_out(&mut self, sketch: &Sketch, stock: &Stock, kept: &[usize]) -> Option<SetPuzzle> {
        let (spares, mut additions) = (self.as_spares(sketch), Vec::new());
        let gone = (0..stock.batches().len()).filter(|batch| !kept.contains(batch));
        let gone: rustc_hash::FxHashSet<Spare> = gone.flat_map(|batch| stock.batches()[batch].clone()).collect();
        for (addition, spare) in sketch.additions.iter().zip(spares) {
            let mut addition = addition.clone();
            match (spare.filter(|spare| gone.contains(spare)), &mut addition.content) {
                (Some(Spare::Numbers(_)), Content::Clue(clue)) => clue.numbers.fill(SOME_NUMBER),
                (Some(_), _) => continue,
                (None, _) => {}
            }
            additions.push(addition);
        }
        if gone.is_empty() && self.is_worked_out_as_read(sketch) {
            expect_again(&stock.whole);
        }
        match (self.reread)(&super::with_additions(&sketch.frame.base, &additions), &additions) {
            Ok(puzzle) => Some(SetPuzzle { puzzle, additions }),
            Err(fault) => {
                self.fault = Some(fault);
                None
            }
        }
    }

    /// False if its terms may have been made in another order than its text would, which can change a chain.
    fn is_worked_out_as_read(&self, sketch: &Sketch) -> bool {
        self.recipe.catalogue().is_none() && sketch.frame.scattered.is_empty()
    }

    /// What may go of each addition, once they are all in the puzzle.
    fn as_spares(&self, sketch: &Sketch) -> Vec<Option<Spare>> {
        let (base, additions) = (&sketch.frame.base, &sketch.additions);
        let (mut givens, mut clues) = (base.givens.len().., base.clues.len()..);
        let are_due = self.pattern(base).map(|pattern| pattern.are_due(additions));
        let spare = |(position, addition): (usize, &Addition)| {
            let index = if addition.clue().is_some() { clues.next() } else { givens.next() }?;
            match (self.recipe.variations[addition.source].keeping, &addition.content) {
                (Keeping::Always, _) => None,
                (Keeping::Blankable, Content::Clue(_)) => Some(Spare::Numbers(index)),
                _ if are_due.as_ref().is_some_and(|are_due| are_due[position]) => None,
                (_, Content::Given(_)) => Some(Spare::Given(index)),
                (_, Content::Clue(_)) => Some(Spare::Clue(index)),
            }
        };
        additions.iter().enumerate().map(spare).collect()
    }

    /// What may go, in the batches that the symmetry joins. A clue that loses its numbers keeps its mark, and goes alone.
    pub(super) fn batches(&mut self, sketch: &Sketch) -> Vec<Batch> {
        let pattern = self.pattern(&sketch.frame.base);
        let named = |(addition, spare): (&Addition, Option<Spare>)| {
            let pattern = pattern.as_ref().filter(|_| !matches!(spare, Some(Spare::Numbers(_))));
            Some((pattern.and_then(|it| it.orbit_name(addition)), spare?))
        };
        let mut spares: Vec<_> = sketch.additions.iter().zip(self.as_spares(sketch)).filter_map(named).collect();
        spares.sort_by_key(|&(orbit, _)| orbit);
        let orbits = spares.chunk_by(|(orbit, _), (other, _)| orbit.is_some() && orbit == other);
        let mut batches: Vec<Batch> =
            self.random.shuffled(orbits.map(|it| it.iter().map(|&(_, spare)| spare).collect()));
        batches.sort_by_key(is_of_givens);
        batches
    }
}
