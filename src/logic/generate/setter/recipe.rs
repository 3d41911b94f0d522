//! What may vary in a new puzzle: by its kind's `vary` statements, or by the rules that a setter names.

use std::sync::{Arc, OnceLock};

use super::catalogue::Catalogue;
use super::partition::{Region, division_of};
use super::{Addition, Frame, LazySampler, assembled};
use crate::language::puzzle::{CheckedPuzzle, Clue, Kind};
use crate::language::rules::Rule;
use crate::language::written::tree::Form;
use crate::language::written::{Definition, Keeping, OpenPlaces, Registry, Subject, Variation, Workings};
use crate::model::{Division, Layout, Sites, Values, set};
use crate::solve::setting::Sampler;

#[derive(Clone)]
pub struct Recipe {
    pub(super) variations: Vec<Variation>,
    /// A setter's own puzzle, to which only clues are added.
    pub(super) draft: Option<Arc<CheckedPuzzle>>,
    registry: Arc<Registry>,
    /// With no holes and no regions, unless it is a draft's.
    pub(super) outline: Layout,
    /// The draft has no solution until its self-readers have company.
    pub(super) sets_self_readers_aside: bool,
    /// That of every frame, if they all have the same solutions.
    shared_sampler: Option<LazySampler>,
    catalogue: Arc<OnceLock<Option<Catalogue>>>,
    /// For each variation, its `on` list.
    open_places: Arc<OnceLock<Vec<Option<OpenPlaces>>>>,
}

impl Recipe {
    /// An error says why the kind has no puzzle of this size.
    pub fn of_kind(registry: Arc<Registry>, rows: usize, columns: usize) -> Result<Self, String> {
        let outline = Layout { rows, columns, holes: Vec::new(), division: Division::None, has_houses: false };
        let variations = registry.variations();
        let bears_on_solutions = |it: &Variation| {
            matches!(it.subject, Subject::Holes | Subject::Regions | Subject::Rectangles)
                || it.scattered.is_some()
                || it.condition.as_ref().is_some_and(|condition| condition.uses_a_map())
        };
        let shared_sampler = (!variations.iter().any(bears_on_solutions)).then(LazySampler::default);
        let recipe = Self {
            variations,
            draft: None,
            registry,
            outline,
            sets_self_readers_aside: false,
            shared_sampler,
            catalogue: Arc::default(),
            open_places: Arc::default(),
        };
        if recipe.variations.is_empty() {
            return Err("its file has no `vary` line, to say what a new puzzle may have".into());
        } else if recipe.lacks_rooms() {
            return Err("it varies its rooms, but has no `find rooms`".into());
        } else if recipe.registry.latin_need().is_some() && rows != columns {
            return Err("it is played on a square".into());
        }
        // Values that follow from the regions are known only later.
        let Some(base) = recipe.base(recipe.outline.clone()) else {
            let has_regions = recipe.variations.iter().any(|it| it.subject == Subject::Regions);
            return if let Some(fault) = recipe.fault().filter(|_| !has_regions) {
                Err(fault)
            } else if has_regions {
                Ok(recipe)
            } else {
                Err(format!("it would have no values, or over {}", set::MAX_VALUES))
            };
        };
        let (mut workings, is_of_size) =
            (Workings::new(&base, None), |condition: &&Arc<Definition>| condition.is_about_size());
        let fits = recipe.conditions().filter(is_of_size).all(|condition| workings.is_possible(condition));
        if fits {
            Ok(recipe)
        } else {
            Err(recipe.fault().unwrap_or("its `vary solution where` line rules that size out".into()))
        }
    }

    /// `subjects` are givens and clues. The draft's `vary` lines say where those may stand, and in what solutions.
    pub fn of_draft(draft: &CheckedPuzzle, subjects: Vec<Subject>) -> Self {
        let registry = draft.origin.registry.clone().unwrap_or_default();
        let stated = registry.variations();
        let variation = |subject: Subject| {
            let own =
                stated.iter().rfind(|it| it.subject == subject).cloned().unwrap_or_else(|| Variation::of(subject));
            let covers_the_grid = draft.kind == Kind::KenKen && own.rule().is_some_and(Rule::is_cage);
            Variation { keeping: if covers_the_grid { Keeping::Always } else { Keeping::IfNeeded }, ..own }
        };
        let has_kinds_clues = stated.iter().any(|it| it.rule().is_some() && subjects.contains(&it.subject));
        let tastes = stated
            .iter()
            .filter(|it| has_kinds_clues && matches!(it.subject, Subject::Solution | Subject::Rooms(_)))
            .cloned();
        let variations = subjects.into_iter().map(variation).chain(tastes).collect();
        Self {
            variations,
            draft: Some(Arc::new(draft.clone())),
            registry,
            outline: draft.layout.clone(),
            sets_self_readers_aside: false,
            shared_sampler: None,
            catalogue: Arc::default(),
            open_places: Arc::default(),
        }
    }

    fn lacks_rooms(&self) -> bool {
        self.variations.iter().any(|it| matches!(it.subject, Subject::Rooms(_)))
            && self.registry.declarations().iter().all(|it| it.sites != Sites::Borders)
    }

    pub fn draft(&self) -> Option<&CheckedPuzzle> {
        self.draft.as_deref()
    }

    pub fn outline(&self) -> &Layout {
        &self.outline
    }

    pub(super) fn all<'a>(&'a self, subject: &'a Subject) -> impl Iterator<Item = &'a Variation> {
        self.variations.iter().filter(move |variation| variation.subject == *subject)
    }

    /// Whether givens could be added, and are not.
    pub fn lacks_givens(&self) -> bool {
        self.draft().is_some_and(|draft| draft.has_values) && self.all(&Subject::Givens).next().is_none()
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        self.variations.iter().filter_map(|variation| variation.condition.as_ref())
    }

    fn of_additions(&self) -> impl Iterator<Item = &Variation> {
        let is_added =
            |it: &&Variation| it.subject == Subject::Givens || it.rule().is_some_and(|rule| *rule.cells().end() > 0);
        self.variations.iter().filter(is_added)
    }

    pub(super) fn has_additions(&self) -> bool {
        self.of_additions().next().is_some()
    }

    /// Whether a puzzle can be made harder by taking something away.
    pub(super) fn has_spare_clues(&self) -> bool {
        self.of_additions().any(|it| it.keeping != Keeping::Always)
    }

    pub(super) fn leaning(&self, base: &CheckedPuzzle) -> Vec<i64> {
        let stated = self.all(&Subject::Solution).find_map(|variation| variation.with.as_ref());
        stated.and_then(|numbers| Workings::new(base, None).numbers(numbers)).unwrap_or_default()
    }

    /// The kind's puzzle on a layout, with its values and its clues on the whole grid.
    pub(super) fn base(&self, layout: Layout) -> Option<CheckedPuzzle> {
        let mut base = self.registry.bare_puzzle(layout)?;
        for variation in &self.variations {
            let numbers = |base: &CheckedPuzzle| {
                variation.with.as_ref().map_or(Some(Vec::new()), |it| Workings::new(base, None).numbers(it))
            };
            match &variation.subject {
                Subject::Values => (base.values, base.has_values) = (Values::new(numbers(&base)?), true),
                Subject::Clues(rule) if *rule.cells().end() == 0 => {
                    let numbers = Some(numbers(&base)?).filter(|it| rule.numbers().contains(&it.len()))?;
                    base.clues.push(Clue::new(rule.clone(), &numbers, &[]));
                }
                _ => {}
            }
        }
        Some(base).filter(|base| base.values.len() <= set::MAX_VALUES)
    }

    pub(super) fn catalogue(&self) -> Option<&Catalogue> {
        self.catalogue.get_or_init(|| Catalogue::of(self)).as_ref()
    }

    /// The `on` list of a variation, if it can be worked out once for all frames. `base` is that of any.
    pub(super) fn open_places(&self, source: usize, base: &CheckedPuzzle) -> Option<&OpenPlaces> {
        (self.shared_sampler.is_some() && base.maps.is_empty()).then_some(())?;
        let of_variation = |variation: &Variation| OpenPlaces::of(variation.on.as_ref()?, base);
        self.open_places.get_or_init(|| self.variations.iter().map(of_variation).collect())[source].as_ref()
    }

    pub(super) fn sampler<'a>(&'a self, frame: &'a Frame) -> Option<&'a Sampler> {
        self.shared_sampler
            .as_ref()
            .unwrap_or(&frame.sampler)
            .get_or_init(|| self.stand_in(frame).map(Sampler::new))
            .as_ref()
    }

    /// What a solution is drawn from. It lacks the rules that read clues or a map that are yet to be chosen.
    pub(super) fn stand_in(&self, frame: &Frame) -> Option<CheckedPuzzle> {
        let to_come = self.variations.iter().filter(|it| it.scattered.is_none());
        let mut base = self.without_readers(&frame.base, to_come, self.sets_self_readers_aside);
        base.clues.extend(self.conditions().map(|condition| Clue::new(Rule::Written(Arc::clone(condition)), &[], &[])));
        let mut scattered = frame.scattered.clone();
        scattered.sort_by(Addition::order);
        assembled(&base, &scattered)
    }

    /// Whether the draft has nothing on its grid, and a rule that reads the clues which are to be added.
    pub(super) fn is_blank_by_default(&self) -> bool {
        self.draft().is_some_and(|draft| {
            let firm = self.without_readers(draft, self.variations.iter(), true);
            draft.givens.is_empty()
                && draft.clues.iter().all(|it| it.cells.is_empty())
                && firm.clues.len() < draft.clues.len()
        })
    }

    /// The part of a draft that means the same whatever is added.
    pub fn firm_part(&self) -> Option<CheckedPuzzle> {
        assembled(&self.without_readers(self.draft()?, self.variations.iter(), true), &[])
    }

    /// A self-reader is a clue that reads the others of its own rule.
    fn without_readers<'a>(
        &self,
        puzzle: &CheckedPuzzle,
        to_come: impl Iterator<Item = &'a Variation>,
        or_self_readers: bool,
    ) -> CheckedPuzzle {
        let to_come: Vec<&Arc<Definition>> = to_come.filter_map(|it| it.rule()?.definition()).collect();
        let is_to_come = |rule: &Arc<Definition>| to_come.iter().any(|it| Arc::ptr_eq(it, rule));
        let has_map = self.variations.iter().any(|it| matches!(it.subject, Subject::Map(_)));
        let waits = |reader: &Arc<Definition>| {
            let reads_it = |form: &Form| match form {
                Form::Clues(Some(rule)) => is_to_come(rule),
                Form::Clues(None) => or_self_readers && is_to_come(reader),
                _ => false,
            };
            reader.uses(reads_it) || has_map && reader.uses_a_map()
        };
        let mut rest = puzzle.clone();
        rest.clues.retain(|clue| !clue.rule.definition().is_some_and(waits));
        rest
    }

    /// What is wrong with a `vary` line, if that shows on a plain board. It explains why nothing could be made.
    pub fn fault(&self) -> Option<String> {
        let rows: Vec<Region> = self.outline.grouped_by(|cell| Some(self.outline.position(cell).0));
        let layout = Layout { division: division_of(&rows, &self.outline), ..self.outline.clone() };
        let bare = || self.registry.bare_puzzle(layout).filter(|bare| bare.values.len() <= set::MAX_VALUES);
        let board = self.draft().cloned().or_else(bare)?;
        let (mut workings, mut has_bad_count) = (Workings::new(&board, None), false);
        for variation in &self.variations {
            variation.on.iter().chain(&variation.within).for_each(|places| _ = workings.places(places));
            variation.condition.iter().for_each(|condition| _ = workings.is_possible(condition));
            let numbers = variation.with.iter().chain(&variation.scattered).filter_map(|it| workings.numbers(it));
            has_bad_count |= numbers.flatten().min().is_none_or(|least| least < 1)
                && matches!(variation.subject, Subject::Regions | Subject::Rectangles | Subject::Rooms(_));
        }
        let fault =
            workings.fault.or(has_bad_count.then(|| "sizes and counts of regions and rooms start at 1".into()))?;
        Some(format!("in a `vary` line, {fault}"))
    }
}

impl Definition {
    /// Whether it has no loop, and so could hardly be about particular cells.
    fn is_about_size(&self) -> bool {
        !self.uses(|form| matches!(form, Form::Loop(..)))
    }
}
