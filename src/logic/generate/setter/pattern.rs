//! Keeps a puzzle's givens and small clues alike under the symmetry that was asked for.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Addition, Content, Recipe, Setter};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::rules::Rule;
use crate::language::syntax::GIVEN;
use crate::language::written::{Keeping, Subject, Variation};
use crate::logic::generate::symmetry::{Axes, Symmetry};
use crate::model::{Layout, Site};
use crate::solve::setting::Siting;
use crate::text::quoted;

/// A given's image is a given, and a clue's is a clue of any rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    is_of_a_clue: bool,
    site: Site,
}

pub struct Pattern<'a> {
    recipe: &'a Recipe,
    layout: &'a Layout,
    axes: Axes,
    /// All those of the draft.
    drafted: Vec<Mark>,
    /// Those of them that want images: its givens if givens are added, and its clues of the rules that are.
    to_match: Vec<Mark>,
}

impl<'a> Setter<'a> {
    /// That of a puzzle on this base, if a symmetry was asked for.
    pub(super) fn pattern<'b>(&self, base: &'b CheckedPuzzle) -> Option<Pattern<'b>>
    where
        'a: 'b,
    {
        let (recipe, layout, symmetry) = (self.recipe, &base.layout, self.commission.symmetry);
        (symmetry != Symmetry::None).then_some(())?;
        let (mut drafted, mut to_match) = (Vec::new(), Vec::new());
        let mut note = |rule: Option<&Rule>, site: Site| {
            let mark = Mark { is_of_a_clue: rule.is_some(), site };
            drafted.push(mark);
            to_match.extend(recipe.patterned().any(|variation| variation.rule() == rule).then_some(mark));
        };
        base.givens.iter().for_each(|given| note(None, layout.site_of(given.cell)));
        for clue in base.clues.iter().filter(|clue| has_small_clues(&clue.rule)) {
            match Siting::of(&clue.rule) {
                Siting::Cell => clue.cells.iter().for_each(|&cell| note(Some(&clue.rule), layout.site_of(cell))),
                _ => note(Some(&clue.rule), middle_of(clue, layout)),
            }
        }
        Some(Pattern { recipe, layout, axes: Axes::of(layout, symmetry), drafted, to_match })
    }
}

impl Pattern<'_> {
    fn mark_of(&self, addition: &Addition) -> Option<Mark> {
        self.recipe.variations[addition.source].is_patterned().then(|| match &addition.content {
            Content::Given(given) => Mark { is_of_a_clue: false, site: self.layout.site_of(given.cell) },
            Content::Clue(clue) => Mark { is_of_a_clue: true, site: middle_of(clue, self.layout) },
        })
    }

    /// A mark and its images, without those that a hole leaves no room for.
    fn orbit(&self, mark: Mark) -> SmallVec<[Mark; 4]> {
        let has_room = |site: &Site| self.layout.cells_round(*site).len() == self.layout.cells_round(mark.site).len();
        self.axes.orbit(mark.site).into_iter().filter(has_room).map(|site| Mark { site, ..mark }).collect()
    }

    /// The same for an addition and its images. `None` if it is no part of the pattern.
    pub fn orbit_name(&self, addition: &Addition) -> Option<Mark> {
        self.orbit(self.mark_of(addition)?).into_iter().min()
    }

    /// The marks that cannot go, and their images.
    fn due(&self, additions: &[Addition]) -> FxHashSet<Mark> {
        let staying = additions.iter().filter(|it| self.recipe.variations[it.source].keeping != Keeping::IfNeeded);
        let marks = staying.filter_map(|it| self.mark_of(it)).chain(self.to_match.iter().copied());
        marks.flat_map(|mark| self.orbit(mark)).collect()
    }

    /// For each addition, whether the pattern keeps it.
    pub fn are_due(&self, additions: &[Addition]) -> Vec<bool> {
        let due = self.due(additions);
        additions.iter().map(|it| self.mark_of(it).is_some_and(|mark| due.contains(&mark))).collect()
    }

    fn present(&self, additions: &[Addition]) -> FxHashSet<Mark> {
        additions.iter().filter_map(|it| self.mark_of(it)).chain(self.drafted.iter().copied()).collect()
    }

    /// Drops the additions that lack an image.
    pub fn drop_strays(&self, additions: &mut Vec<Addition>) {
        let present = self.present(additions);
        let is_whole = |mark: Mark| self.orbit(mark).iter().all(|it| present.contains(it));
        additions.retain(|addition| self.mark_of(addition).is_none_or(is_whole));
    }

    /// The places that lack a mark which is due.
    pub fn gaps(&self, additions: &[Addition]) -> Vec<Site> {
        self.due(additions).difference(&self.present(additions)).map(|mark| mark.site).collect()
    }

    /// Those of the `blanks` that are images of the draft's marks.
    pub fn images_of_the_draft<'b>(&self, blanks: &'b [Addition]) -> impl Iterator<Item = &'b Addition> {
        let due = self.due(&[]);
        blanks.iter().filter(move |blank| self.mark_of(blank).is_some_and(|mark| due.contains(&mark)))
    }

    /// One of the `blanks` for an addition and for each of its images, if they all have one.
    pub fn with_images<'b>(&self, addition: &'b Addition, blanks: &'b [Addition]) -> Option<Vec<&'b Addition>> {
        let Some(mark) = self.mark_of(addition) else { return Some(vec![addition]) };
        let lacking = self.orbit(mark).into_iter().filter(|it| !self.drafted.contains(it));
        lacking.map(|mark| blanks.iter().find(|blank| self.mark_of(blank) == Some(mark))).collect()
    }
}

fn middle_of(clue: &Clue, layout: &Layout) -> Site {
    let points = || clue.cells.iter().map(|&cell| layout.site_of(cell).on_lattice());
    let mean = |along: fn((usize, usize)) -> usize| points().map(along).sum::<usize>() / clue.cells.len().max(1);
    clue.corner(layout).unwrap_or_else(|| Site::at(mean(|(down, _)| down), mean(|(_, across)| across)))
}

/// Whether each stands on one cell, edge or corner.
fn has_small_clues(rule: &Rule) -> bool {
    !rule.is_cage() && matches!(Siting::of(rule), Siting::Cell | Siting::Edge | Siting::Corner | Siting::Block)
}

impl Variation {
    /// Clues that are scattered on stated places are part of the board, as Samurai's grids are.
    fn is_patterned(&self) -> bool {
        self.subject == Subject::Givens
            || self.rule().is_some_and(has_small_clues) && !(self.on.is_some() && self.scattered.is_some())
    }

    /// Whether the setter has a say in where its marks stand.
    fn has_free_places(&self) -> bool {
        self.within.is_none() && (self.on.is_none() || self.keeping == Keeping::IfNeeded)
    }
}

impl Recipe {
    fn patterned(&self) -> impl Iterator<Item = &Variation> {
        self.variations.iter().filter(|it| it.is_patterned())
    }

    /// Why its puzzles cannot follow a symmetry, if they cannot.
    pub fn obstacle_to_symmetry(&self) -> Option<String> {
        let can_be_matched = |variation: &Variation| {
            self.patterned().any(|it| it.has_free_places() && it.rule().is_some() == variation.rule().is_some())
        };
        if let Some(fixed) = self.patterned().find(|it| !can_be_matched(it)) {
            let keyword = quoted(fixed.rule().map_or(GIVEN, Rule::keyword));
            return Some(format!(
                "`--symmetry` has no say in where each {keyword} stands, since a `vary` line settles that"
            ));
        }
        let has_holes = self.all(&Subject::Holes).any(|it| it.scattered.is_some());
        let lack = if self.draft.is_some() { "none is to be added" } else { "this kind has none" };
        (!has_holes && self.patterned().next().is_none())
            .then(|| format!("`--symmetry` is for givens, holes and clues on one cell, edge or corner, and {lack}"))
    }
}
