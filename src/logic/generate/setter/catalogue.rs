//! Every clue that a kind's puzzle could have, worked out once, where the solution leaves its clues no choice.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::pool::takes_no_choice;
use super::{Addition, Content, Recipe, with_additions};
use crate::language::puzzle::{CheckedPuzzle, Clue, SOME_NUMBER, Solution};
use crate::language::rules::Rule;
use crate::language::written::{Sort, Subject, Variation, meaning_of, unroll};
use crate::model::Var;
use crate::model::terms::{FALSE, TRUE};
use crate::solve::analysis::readers;
use crate::solve::setting::{Place, natural_places};

pub struct Catalogue {
    /// Its terms are those of all the clues.
    pub base: CheckedPuzzle,
    /// By the index of a variation, and a place. Each has `?` for any number.
    clues: FxHashMap<(usize, Place), Clue>,
}

impl Catalogue {
    /// `None` unless the recipe adds only such clues, to a board that never changes.
    pub fn of(recipe: &Recipe) -> Option<Self> {
        let is_listed = |variation: &Variation| match &variation.subject {
            Subject::Clues(rule) => {
                (takes_no_choice(rule) || takes_one_number(rule)) && variation.definitions().next().is_none()
            }
            subject => matches!(subject, Subject::Solution | Subject::Rooms(_)),
        };
        (recipe.has_additions() && recipe.draft.is_none() && recipe.variations.iter().all(is_listed)).then_some(())?;
        let base = recipe.base(recipe.outline.clone()).filter(|base| !base.layout.has_houses)?;
        let mut additions = Vec::new();
        for (source, rule) in recipe.variations.iter().enumerate().filter_map(|(index, it)| Some((index, it.rule()?))) {
            let places = natural_places(rule, &base)?.into_iter().filter(|it| rule.cells().contains(&it.cells.len()));
            let blank = |place: Place| Clue {
                numbers: smallvec![SOME_NUMBER; *rule.numbers().start()],
                ..place.bare_clue(rule)
            };
            additions.extend(places.map(|place| Addition { source, content: Content::Clue(blank(place)) }));
        }
        let mut whole = with_additions(&base, &additions);
        (!readers::has_any(&whole) && unroll(&mut whole).is_empty()).then_some(())?;
        let mut listed: Vec<_> = whole.clues.split_off(base.clues.len()).into_iter().zip(additions).collect();
        let truth_of = |clue: &Clue| meaning_of(clue, &whole).map_or(FALSE, |(_, truth)| truth);
        listed.retain(|(clue, _)| truth_of(clue) != FALSE && (truth_of(clue) != TRUE || !clue.numbers.is_empty()));
        listed.iter().all(|(clue, _)| clue.numbers.is_empty() || clue.equated().is_some()).then_some(())?;
        let by_place = |(clue, addition): (Clue, Addition)| ((addition.source, Place::of_clue(&clue)), clue);
        Some(Self { base: whole, clues: listed.into_iter().map(by_place).collect() })
    }

    /// Gives the clue of a variation at a place, if one holds there in a solution. One with a number is not up to
    /// date until `fill_in_numbers`.
    pub fn reader<'a>(&'a self, solution: &'a Solution) -> impl FnMut(&(usize, Place)) -> Option<Clue> + 'a {
        let terms = self.base.terms.as_deref();
        let mut evaluator = terms.map(|terms| terms.evaluator(|var| solution.indices[var as Var].into()));
        move |source_and_place| {
            let (blank, evaluator) = (self.clues.get(source_and_place)?, evaluator.as_mut()?);
            let mut clue = evaluator.truth(meaning_of(blank, &self.base)?.1).then(|| blank.clone())?;
            if let Some(equated) = blank.equated() {
                clue.numbers[0] = evaluator.number(equated);
            }
            Some(clue)
        }
    }
}

/// Whether a clue of it has no way, and one number that it only equates with something.
fn takes_one_number(rule: &Rule) -> bool {
    rule.numbers() == (1..=1)
        && rule.definition().is_some_and(|it| it.count_of_sort(Sort::Way) == 0 && it.only_equates_its_number())
}
