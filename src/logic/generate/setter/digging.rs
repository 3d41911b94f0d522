//! Takes away the clues that a finished sketch can do without.

use super::judging::Outlook;
use super::{Addition, Content, SetPuzzle, Setter, Sketch, assembled, is_solved_by};
use crate::language::puzzle::{CheckedPuzzle, SOME_NUMBER};
use crate::language::written::{Keeping, meaning_of};
use crate::logic::Walkthrough;
use crate::logic::generate::digging::orbits;
use crate::model::Var;
use crate::solve::analysis::readers;

const MAX_EXCHANGES: usize = 12;

/// The indexes of some additions that stay or go together.
type Group = Vec<usize>;

/// What is left of the additions, by their indexes.
#[derive(Clone)]
struct Remains<'a> {
    sketch: &'a Sketch,
    additions: Vec<Option<Addition>>,
    /// The whole sketch, if a clue can go from it with no change to what the others mean.
    whole: Option<&'a CheckedPuzzle>,
}

impl Remains<'_> {
    /// The variables that some additions bear on. Where other clues may read them, that is all.
    fn vars_of(&self, indexes: impl Iterator<Item = usize>) -> Vec<Var> {
        let Some(whole) = self.whole else { return (0..self.sketch.frame.base.answer_count()).collect() };
        let additions = &self.sketch.additions;
        let vars_of = |index: usize| {
            let earlier = additions[..index].iter().filter_map(Addition::clue).count();
            let clue = additions[index].clue().map(|_| &whole.clues[self.sketch.frame.base.clues.len() + earlier]);
            match clue.map(|clue| meaning_of(clue, whole)) {
                None => additions[index].cells().to_vec(),
                Some(Some((terms, truth))) => terms.vars_under(&[truth]),
                Some(None) => (0..whole.answer_count()).collect(),
            }
        };
        indexes.flat_map(vars_of).collect()
    }

    fn puzzle(&self) -> Option<CheckedPuzzle> {
        let base = &self.sketch.frame.base;
        let Some(mut puzzle) = self.whole.cloned() else {
            return assembled(base, self.additions.iter().flatten())
                .filter(|it| is_solved_by(it, &self.sketch.solution));
        };
        let are_left = |is_clue: bool, first: usize| {
            let own =
                self.sketch.additions.iter().zip(&self.additions).filter(move |(it, _)| it.clue().is_some() == is_clue);
            std::iter::repeat_n(true, first).chain(own.map(|(_, left)| left.is_some()))
        };
        let (mut clues, mut givens) = (are_left(true, base.clues.len()), are_left(false, base.givens.len()));
        puzzle.clues.retain(|_| clues.next() == Some(true));
        puzzle.givens.retain(|_| givens.next() == Some(true));
        Some(puzzle)
    }
}

impl Setter<'_> {
    /// `None` if it comes out at another grade.
    pub(super) fn finish(&mut self, sketch: &Sketch) -> Option<SetPuzzle> {
        let (variations, whole) = (&self.recipe.variations, assembled(&sketch.frame.base, &sketch.additions)?);
        let is_plain = !readers::has_any(&whole) && variations.iter().all(|it| it.keeping != Keeping::Blankable);
        let additions = sketch.additions.iter().cloned().map(Some).collect();
        let full = Remains { sketch, additions, whole: is_plain.then_some(&whole) };
        let (groups, wanted) = (self.spare(sketch), self.commission.grade);
        let (mut best, mut kept, mut outlook) = self.dig(full.clone(), groups.clone())?;
        // Where it is too easy, some clues come back, so that others can go.
        for _ in 0..MAX_EXCHANGES {
            if matches!(outlook, Outlook::Finished { grade, .. } if wanted.is_none_or(|it| it == grade)) {
                let puzzle = best.puzzle()?;
                let is_right = wanted.is_none_or(|grade| Walkthrough::grade_of(&puzzle, self.deadline) == Ok(grade));
                return is_right
                    .then(|| SetPuzzle { puzzle, additions: best.additions.into_iter().flatten().collect() });
            }
            let gone = self.random.shuffled(groups.iter().filter(|group| !kept.contains(group)).cloned());
            let (mut fuller, back) =
                (best.clone(), gone.get(..gone.len().min(2 + kept.len() / 6)).filter(|it| !it.is_empty())?);
            back.iter().flatten().for_each(|&index| fuller.additions[index].clone_from(&full.additions[index]));
            let order = self.random.shuffled(kept.iter().cloned()).into_iter().chain(back.iter().cloned()).collect();
            let dug = self.dig(fuller, order)?;
            if dug.2.is_as_good_as(&outlook) {
                (best, kept, outlook) = dug;
            }
        }
        None
    }

    /// Tries each group in turn. It gives what is left, the groups that had to stay, and how that is finished.
    fn dig<'a>(&mut self, mut remains: Remains<'a>, groups: Vec<Group>) -> Option<(Remains<'a>, Vec<Group>, Outlook)> {
        let mut kept = Vec::new();
        // While most can go, several are tried at once.
        let (mut next, mut at_once) = (0, groups.len().div_ceil(8));
        while next < groups.len() {
            self.deadline.check().ok()?;
            let (batch, mut less) = (&groups[next..groups.len().min(next + at_once)], remains.clone());
            batch.iter().flatten().for_each(|&index| self.take_away(&mut less.additions[index]));
            let vars = remains.vars_of(batch.iter().flatten().copied());
            match (less.puzzle().is_some_and(|puzzle| self.can_do_without(&puzzle, &vars)), batch) {
                (true, _) => (remains, next) = (less, next + batch.len()),
                (false, [group]) => {
                    kept.push(group.clone());
                    next += 1;
                }
                (false, _) => at_once = batch.len().div_ceil(2),
            }
        }
        let outlook = self.outlook(&remains.puzzle()?, None)?;
        Some((remains, kept, outlook))
    }

    fn take_away(&self, slot: &mut Option<Addition>) {
        match slot {
            Some(Addition { source, content: Content::Clue(clue) })
                if self.recipe.variations[*source].keeping == Keeping::Blankable =>
            {
                clue.numbers.fill(SOME_NUMBER);
            }
            _ => *slot = None,
        }
    }

    /// The additions that may go, in the groups that the symmetry joins. Givens are tried first, so that clues do the work.
    fn spare(&mut self, sketch: &Sketch) -> Vec<Group> {
        let (additions, layout) = (&sketch.additions, &sketch.frame.base.layout);
        let mut orbit_of = vec![0; layout.places().len()];
        for (index, orbit) in orbits([layout.rows, layout.columns], self.commission.symmetry).iter().enumerate() {
            orbit.iter().for_each(|&cell| orbit_of[cell] = index);
        }
        let key = |&index: &usize| match (&additions[index], additions[index].cells()) {
            (addition, &[cell]) if addition.clue().is_none_or(|it| it.which_corner.is_none()) => {
                (addition.clue().is_some(), orbit_of[cell])
            }
            _ => (true, orbit_of.len() + index),
        };
        let mut spare: Vec<usize> = (0..additions.len()).collect();
        spare.retain(|&index| self.recipe.variations[additions[index].source].keeping != Keeping::Always);
        spare.sort_by_key(key);
        let mut groups = self.random.shuffled(spare.chunk_by(|a, b| key(a) == key(b)).map(<[usize]>::to_vec));
        groups.sort_by_key(|group| key(&group[0]).0);
        groups
    }
}
