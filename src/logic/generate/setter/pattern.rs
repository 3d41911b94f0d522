//! Keeps a puzzle's givens and small clues alike under the symmetry that was asked for.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Addition, Content, Recipe, Setter};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::{Keeping, Subject, Variation};
use crate::logic::generate::symmetry::{Axes, Symmetry};
use crate::model::{Layout, Site};
use crate::solve::setting::Siting;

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
    /// Those of the draft, of the sorts that are added.
    drafted: Vec<Mark>,
}

impl<'a> Setter<'a> {
    /// `None` if no symmetry was asked for.
    pub(super) fn pattern<'b>(&self, base: &'b CheckedPuzzle) -> Option<Pattern<'b>>
    where
        'a: 'b,
    {
        let (recipe, layout, symmetry) = (self.recipe, &base.layout, self.commission.symmetry);
        (symmetry != Symmetry::None).then_some(())?;
        let mut drafted = Vec::new();
        for variation in recipe.variations.iter().filter(|it| it.is_patterned()) {
            let Some(rule) = variation.rule() else {
                let sites = base.givens.iter().map(|given| layout.site_of(given.cell));
                drafted.extend(sites.map(|site| Mark { is_of_a_clue: false, site }));
                continue;
            };
            for clue in base.clues.iter().filter(|clue| clue.rule == *rule) {
                let sites = match Siting::of(rule) {
                    Siting::Cell => clue.cells.iter().map(|&cell| layout.site_of(cell)).collect(),
                    _ => vec![middle_of(clue, layout)],
                };
                drafted.extend(sites.into_iter().map(|site| Mark { is_of_a_clue: true, site }));
            }
        }
        Some(Pattern { recipe, layout, axes: Axes::of(layout, symmetry), drafted })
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
        let marks = staying.filter_map(|it| self.mark_of(it)).chain(self.drafted.iter().copied());
        marks.flat_map(|mark| self.orbit(mark)).collect()
    }

    /// For each addition, whether it must stay for its own sake or an image's.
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

    pub fn has_all_that_is_due(&self, additions: &[Addition]) -> bool {
        self.due(additions).is_subset(&self.present(additions))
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

impl Variation {
    /// Whether it adds marks that each stand on one cell, edge or corner. Those that are scattered on stated places
    /// are part of the board, as Samurai's grids are.
    fn is_patterned(&self) -> bool {
        let is_small = |siting| matches!(siting, Siting::Cell | Siting::Edge | Siting::Corner | Siting::Block);
        let has_small_clues = self.rule().is_some_and(|rule| !rule.is_cage() && is_small(Siting::of(rule)));
        self.subject == Subject::Givens || has_small_clues && !(self.on.is_some() && self.scattered.is_some())
    }

    /// Whether the setter has a say in where its marks stand.
    fn has_free_places(&self) -> bool {
        self.within.is_none() && (self.on.is_none() || self.keeping == Keeping::IfNeeded)
    }
}

impl Recipe {
    /// Whether it has marks or holes that can be put where a symmetry wants them.
    pub fn has_a_pattern(&self) -> bool {
        let patterned = || self.variations.iter().filter(|it| it.is_patterned());
        let can_be_matched = |variation: &Variation| {
            patterned().any(|it| it.has_free_places() && it.rule().is_some() == variation.rule().is_some())
        };
        let has_holes = self.all(&Subject::Holes).any(|it| it.scattered.is_some());
        (has_holes || patterned().next().is_some()) && patterned().all(can_be_matched)
    }
}
