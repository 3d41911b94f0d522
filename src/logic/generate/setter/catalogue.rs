//! Every clue that a kind's puzzle could have, worked out once, where its clues have no numbers to choose.

use rustc_hash::FxHashMap;

use super::pool::takes_no_choice;
use super::{Addition, Content, Recipe, with_additions};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::{Subject, Variation, meaning_of, unroll};
use crate::model::terms::{FALSE, TRUE};
use crate::solve::analysis::readers;
use crate::solve::setting::{Place, natural_places};

pub struct Catalogue {
    /// Its terms are those of all the clues.
    pub base: CheckedPuzzle,
    /// By the index of a variation, and a place.
    clues: FxHashMap<(usize, Place), Clue>,
}

impl Catalogue {
    /// `None` unless the recipe adds only such clues, to a board that never changes.
    pub fn of(recipe: &Recipe) -> Option<Self> {
        let is_listed = |variation: &Variation| match &variation.subject {
            Subject::Clues(rule) => takes_no_choice(rule) && variation.definitions().next().is_none(),
            subject => matches!(subject, Subject::Solution | Subject::Rooms(_)),
        };
        (recipe.has_additions() && recipe.draft.is_none() && recipe.variations.iter().all(is_listed)).then_some(())?;
        let base = recipe.base(recipe.outline.clone()).filter(|base| !base.layout.has_houses)?;
        let mut additions = Vec::new();
        for (source, rule) in recipe.variations.iter().enumerate().filter_map(|(index, it)| Some((index, it.rule()?))) {
            let places = natural_places(rule, &base)?.into_iter().filter(|it| rule.cells().contains(&it.cells.len()));
            additions.extend(places.map(|place| Addition { source, content: Content::Clue(place.bare_clue(rule)) }));
        }
        let mut whole = with_additions(&base, &additions);
        (!readers::has_any(&whole) && unroll(&mut whole).is_empty()).then_some(())?;
        let listed = whole.clues.split_off(base.clues.len()).into_iter().zip(additions);
        let may_go_either_way = |clue: &Clue| meaning_of(clue, &whole).is_some_and(|(_, it)| it != TRUE && it != FALSE);
        let listed = listed.filter(|(clue, _)| may_go_either_way(clue));
        let clues = listed.map(|(clue, addition)| ((addition.source, Place::of_clue(&clue)), clue)).collect();
        Some(Self { base: whole, clues })
    }

    pub fn clue(&self, source_and_place: &(usize, Place)) -> Option<&Clue> {
        self.clues.get(source_and_place)
    }
}
