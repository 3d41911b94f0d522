//! Every given and clue that a recipe could add to a solution.

use rustc_hash::FxHashMap;

use super::{Addition, Content, Frame, Setter};
use crate::language::puzzle::{CheckedPuzzle, Clue, Given, Solution};
use crate::language::rules::{Rule, cages};
use crate::language::written::{Keeping, Sort, Subject, Variation, Workings};
use crate::model::{Target, Var, Vars};
use crate::solve::setting::{Fitter, Occupancy, Place, Stroke, drawn_clues, is_label, natural_places};

impl Setter<'_> {
    /// Those of `earlier` that still hold are kept. `None` if a clue that must stand somewhere cannot.
    pub(super) fn pool(&mut self, frame: &Frame, solution: &Solution, earlier: &[Addition]) -> Option<Vec<Addition>> {
        let (base, variations) = (&frame.base, &self.recipe.variations);
        let (layout, mut fitter) = (&base.layout, Fitter::new(base, solution, self.deadline, usize::MAX));
        let mut wanted: Vec<(usize, Place)> = Vec::new();
        for (source, variation) in variations.iter().enumerate() {
            let places = match variation.scattered {
                Some(_) => frame
                    .scattered
                    .iter()
                    .filter(|it| it.source == source)
                    .filter_map(Addition::clue)
                    .map(Place::of_clue)
                    .collect(),
                None => self.places(source, base, solution, &mut fitter.workings, earlier)?,
            };
            wanted.extend(places.into_iter().map(|place| (source, place)));
        }
        let known: FxHashMap<(usize, Place), &Clue> =
            earlier.iter().filter_map(|it| Some(((it.source, Place::of_clue(it.clue()?)), it.clue()?))).collect();
        // Where several could stand on one spot, any that must comes first, and then any that stood there.
        wanted = self.random.shuffled(wanted);
        wanted.sort_by_cached_key(|key| (variations[key.0].keeping == Keeping::IfNeeded, !known.contains_key(key)));
        let (mut occupancy, mut is_given) = (Occupancy::of(&base.clues, layout), base.given_grid());
        let mut additions = Vec::with_capacity(wanted.len());
        let mut listed_clue = self.recipe.catalogue().map(|catalogue| catalogue.reader(solution));
        for key @ &(source, ref place) in &wanted {
            let variation = &variations[source];
            let Some(rule) = variation.rule() else {
                for &cell in &place.cells {
                    let (value, span) = (solution.index(cell), Default::default());
                    let is_new = is_given[cell].replace(value).is_none();
                    additions.extend(
                        is_new.then_some(Addition { source, content: Content::Given(Given { cell, value, span }) }),
                    );
                }
                continue;
            };
            let is_due = variation.keeping != Keeping::IfNeeded;
            if !is_due && !occupancy.has_room_for(&place.bare_clue(rule), layout) {
                continue;
            }
            let clue = if let Some(listed_clue) = &mut listed_clue {
                listed_clue(key)
            } else if is_due && variation.on.is_some() && takes_no_choice(rule) {
                // It is checked with the whole sketch.
                Some(place.bare_clue(rule)).filter(|_| rule.cells().contains(&place.cells.len()))
            } else {
                let kept = known.get(key).copied().filter(|clue| fitter.workings.holds(clue)).cloned();
                let numbers = fixed_numbers(variation, &mut fitter.workings);
                kept.or_else(|| fitter.fitted(rule, place, numbers.as_deref(), &mut self.random))
            };
            match clue {
                Some(clue) => {
                    occupancy.take(&clue, layout);
                    additions.push(Addition { source, content: Content::Clue(clue) });
                }
                None if is_due => return None,
                None => {}
            }
        }
        additions.extend(self.wandering(earlier, &mut occupancy, &mut fitter));
        self.deadline.check().ok()?;
        additions.extend(lone_cages(variations, &additions, base, solution));
        if let Some(pattern) = self.pattern(base) {
            let gaps = pattern.gaps(&additions);
            self.lasting_gaps.get_or_insert_with(|| gaps.clone()).retain(|gap| gaps.contains(gap));
            gaps.is_empty().then_some(())?;
            pattern.drop_strays(&mut additions);
        }
        additions.sort_by(Addition::order);
        label(&mut additions, base);
        Some(additions)
    }

    fn places(
        &mut self,
        source: usize,
        base: &CheckedPuzzle,
        solution: &Solution,
        workings: &mut Workings,
        earlier: &[Addition],
    ) -> Option<Vec<Place>> {
        let variation = &self.recipe.variations[source];
        Some(match (&variation.subject, &variation.on, &variation.within) {
            (Subject::Givens | Subject::Clues(_), Some(places), _) => {
                let known = self.recipe.open_places(source, base).map(|open| open.in_solution(solution));
                known.or_else(|| workings.places(places))?.iter().map(|it| Place::of(it)).collect()
            }
            (_, _, Some(places)) => {
                let has_own =
                    |cell| base.clues.iter().any(|it| Some(&it.rule) == variation.rule() && it.cells[..] == [cell]);
                let had_one = |cell| earlier.iter().any(|it| it.source == source && it.cells() == [cell]);
                let places =
                    workings.places(places)?.into_iter().filter(|cells| !cells.iter().any(|&cell| has_own(cell)));
                let one_of =
                    |cells: Vars| cells.iter().copied().find(|&it| had_one(it)).or_else(|| self.random.pick(&cells));
                places.filter_map(one_of).map(|cell| Place::of(&[cell])).collect()
            }
            (Subject::Givens, ..) => {
                base.layout.cells().filter(|_| base.has_values).map(|cell| Place::of(&[cell])).collect()
            }
            (Subject::Clues(rule), ..) => natural_places(rule, base).unwrap_or_default(),
            _ => Vec::new(),
        })
    }

    /// The lines and patches.
    fn wandering(&mut self, earlier: &[Addition], occupancy: &mut Occupancy, fitter: &mut Fitter) -> Vec<Addition> {
        let (variations, base, workings) = (&self.recipe.variations, fitter.puzzle, &mut fitter.workings);
        let wanders = |it: &Variation| {
            it.on.is_none() && it.within.is_none() && it.rule().is_some_and(|rule| natural_places(rule, base).is_none())
        };
        let sources: Vec<usize> = (0..variations.len()).filter(|&source| wanders(&variations[source])).collect();
        let mut kept: Vec<Addition> = earlier.iter().filter(|it| sources.contains(&it.source)).cloned().collect();
        kept.retain(|addition| addition.clue().is_some_and(|clue| workings.holds(clue)));
        kept.iter().filter_map(Addition::clue).for_each(|clue| occupancy.take(clue, &base.layout));
        let stroke = |&source: &usize| {
            Some(Stroke { rule: variations[source].rule()?, numbers: fixed_numbers(&variations[source], workings) })
        };
        let strokes: Vec<Stroke> = sources.iter().filter_map(stroke).collect();
        for clue in drawn_clues(&strokes, fitter, occupancy, &mut self.random) {
            let source = sources.iter().copied().find(|&source| variations[source].rule() == Some(&clue.rule));
            kept.extend(source.map(|source| Addition { source, content: Content::Clue(clue) }));
        }
        kept
    }
}

/// Cages that must all stay are to cover the grid, so each cell that they miss gets one of its own.
fn lone_cages(
    variations: &[Variation],
    added: &[Addition],
    base: &CheckedPuzzle,
    solution: &Solution,
) -> Vec<Addition> {
    let covers = |it: &Variation| it.keeping == Keeping::Always && it.rule().is_some_and(Rule::is_cage);
    let Some(source) = variations.iter().position(covers) else { return Vec::new() };
    let clues = || base.clues.iter().chain(added.iter().filter_map(Addition::clue));
    let (givens, grid) = (base.given_grid(), solution.grid());
    let is_loose =
        |cell: &Var| givens[*cell].is_none() && !clues().any(|it| it.rule.is_cage() && it.cells.contains(cell));
    let cage = |cell: Var| Content::Clue(Clue::cage(&cages::EQUAL, Target::Small(grid[cell]), &[cell]));
    base.layout.cells().filter(is_loose).map(|cell| Addition { source, content: cage(cell) }).collect()
}

/// Whether a clue of it has no number and no way.
pub fn takes_no_choice(rule: &Rule) -> bool {
    rule.numbers() == (0..=0) && rule.definition().is_some_and(|it| it.count_of_sort(Sort::Way) == 0)
}

fn fixed_numbers(variation: &Variation, workings: &mut Workings) -> Option<Vec<i64>> {
    workings.numbers(variation.with.as_ref()?)
}

/// Numbers that only tell clues apart count up, after any of the base's.
fn label(additions: &mut [Addition], base: &CheckedPuzzle) {
    for run in additions.chunk_by_mut(|a, b| a.source == b.source) {
        let Some(rule) = run[0].clue().map(|clue| clue.rule.clone()).filter(is_label) else { continue };
        let taken = base.clues.iter().filter(|clue| clue.rule == rule).flat_map(|clue| &clue.numbers).max();
        for (addition, number) in run.iter_mut().zip(1..) {
            if let Content::Clue(clue) = &mut addition.content {
                clue.numbers[0] = taken.unwrap_or(&0).saturating_add(number);
            }
        }
    }
}
