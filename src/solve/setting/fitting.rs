//! The numbers and ways with which a clue holds at its place.

use std::sync::LazyLock;

use smallvec::smallvec;

use super::Place;
use crate::engine::Deadline;
use crate::language::puzzle::{CheckedPuzzle, Clue, Solution};
use crate::language::rules::{Rule, cages};
use crate::language::written::tree::{Form, Name};
use crate::language::written::{Definition, Demand, Equated, Sort, Workings};
use crate::model::narrow::to_u32;
use crate::model::random::Random;

/// The most numbers, or lists of them, that are tried at one place.
const MAX_TRIES: usize = 300;
const MAX_LISTED: usize = 4;
const MAX_LISTED_TOTAL: i64 = 8;

type Numbers = smallvec::SmallVec<[i64; MAX_LISTED]>;

/// Whether a rule's one number only tells its clues apart.
pub fn is_label(rule: &Rule) -> bool {
    let is_unused =
        |rule: &Definition, slot| !rule.uses(|form| matches!(form, Form::Name(Name::Local(it)) if *it == slot));
    rule.numbers() == (1..=1)
        && rule
            .definition()
            .is_some_and(|rule| rule.parameters.iter().any(|it| it.sort == Sort::Number && is_unused(rule, it.slot)))
}

/// Finds clues that hold in one solution. Once its time or its work is spent, it finds none.
pub struct Fitter<'a> {
    pub puzzle: &'a CheckedPuzzle,
    pub workings: Workings<'a>,
    deadline: Deadline,
    most_work: usize,
}

impl<'a> Fitter<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle, solution: &Solution, deadline: Deadline, most_work: usize) -> Self {
        Self { puzzle, workings: Workings::new(puzzle, Some(solution)), deadline, most_work }
    }

    pub fn is_spent(&self) -> bool {
        self.workings.work > self.most_work || self.deadline.has_passed()
    }

    /// Its numbers are the `wanted` ones, if there are any.
    pub fn fitted(&mut self, rule: &Rule, place: &Place, wanted: Option<&[i64]>, random: &mut Random) -> Option<Clue> {
        (rule.cells().contains(&place.cells.len()) && !self.is_spent()).then_some(())?;
        let values: Vec<i64> = place.cells.iter().map(|&cell| self.workings.number_at(cell)).collect();
        let definition = match rule {
            Rule::Cage(operator) => {
                let mut targets = cages::targets_met(operator, &values).into_iter();
                let target = targets.find(|it| it.small().is_some_and(|it| it > 0))?;
                return Some(Clue::cage(operator, target, &place.cells)).filter(|cage| self.workings.is_met(cage));
            }
            Rule::Written(definition) => definition,
        };
        let mut clue = place.bare_clue(rule);
        let way_count = definition.count_of_sort(Sort::Way);
        let turns = if way_count == 0 { vec![0] } else { random.shuffled(0..4) };
        if wanted.is_none() && definition.only_equates_its_number() {
            return turns.into_iter().find_map(|way| {
                clue.ways = std::iter::repeat_n(way, way_count).collect();
                self.with_equated_number(&clue, definition)
            });
        }
        let lists =
            wanted.map_or_else(|| numbers_to_try(definition, &values, self.puzzle, random), |it| vec![it.into()]);
        let takes_any_list = wanted.is_none()
            && definition.parameters.iter().any(|it| it.sort == Sort::Numbers && it.demand != Demand::Values);
        let lists = || lists.iter().chain(if takes_any_list { &SHORT_LISTS[..] } else { &[] });
        for (way, numbers) in turns.iter().flat_map(|&way| lists().map(move |numbers| (way, numbers))) {
            (clue.ways, clue.numbers) = (std::iter::repeat_n(way, way_count).collect(), numbers[..].into());
            if self.is_spent() {
                break;
            } else if rule.numbers().contains(&numbers.len()) && self.is_met(&clue) {
                return Some(clue);
            }
        }
        None
    }

    /// To ask nothing is a fault only where another number might have asked something.
    fn is_met(&mut self, clue: &Clue) -> bool {
        let has_one_number = clue.numbers.len() == 1 && clue.rule.numbers() == (1..=1);
        match self.puzzle.layout.has_houses || has_one_number {
            true => self.workings.is_met(clue),
            false => self.workings.holds(clue),
        }
    }

    fn with_equated_number(&mut self, clue: &Clue, rule: &Definition) -> Option<Clue> {
        let with = |number: i64| Clue { numbers: [number].into(), ..clue.clone() };
        match self.workings.equated(clue) {
            Equated::Met(number) if !self.puzzle.layout.has_houses => Some(with(number)),
            Equated::Only(..0) if !may_be_negative(rule, clue.cells.len(), self.puzzle) => None,
            Equated::Met(number) | Equated::Only(number) => Some(with(number)).filter(|it| self.workings.is_met(it)),
            Equated::None => None,
        }
    }
}

/// Only a setter's own rule on several cells is likely to want a negative number, or one on a board that has some.
fn may_be_negative(rule: &Definition, cell_count: usize, puzzle: &CheckedPuzzle) -> bool {
    puzzle.values.least() < 0 || cell_count > 1 && !rule.is_in_keywords() && puzzle.layout.has_houses
}

/// The likeliest first, without the `SHORT_LISTS`. `values` are those of the clue's cells.
fn numbers_to_try(rule: &Definition, values: &[i64], puzzle: &CheckedPuzzle, random: &mut Random) -> Vec<Numbers> {
    let list = rule.parameters.iter().find(|parameter| parameter.sort == Sort::Numbers);
    let greatest = puzzle.values.greatest().clamp(1, MAX_TRIES as i64);
    let most =
        (puzzle.layout.cell_count() as i64).max(greatest * greatest.max(values.len() as i64)).min(MAX_TRIES as i64);
    match (list.map(|list| list.demand), *rule.numbers().start()) {
        (Some(Demand::Values), _) => {
            let mut shown = random.shuffled(values.iter().copied());
            shown.extend(random.pick(&puzzle.values));
            shown.truncate(2 + usize::from(values.len() > 2 && random.percent(40)));
            shown.sort_unstable();
            shown.dedup();
            vec![shown.into()]
        }
        (Some(_), _) => {
            let runs: Numbers =
                values.split(|&value| value == 0).map(|run| run.len() as i64).filter(|&it| it > 0).collect();
            [runs, smallvec![0]].into_iter().filter(|it| !it.is_empty()).collect()
        }
        (None, 0) => vec![Numbers::new()],
        (None, 1) => {
            // A total of several cells is tried first. With one, the clue may count anything, and a low number says most.
            let total = (values.len() > 1).then(|| values.iter().sum());
            let product = values.iter().try_fold(1, |product: i64, &value| product.checked_mul(value));
            let lowest = if may_be_negative(rule, values.len(), puzzle) { most } else { 0 };
            let rare = puzzle.values.iter().copied().chain(product).chain((1..=lowest).map(|number| -number));
            total.into_iter().chain(0..=most).chain(rare).map(|number| smallvec![number]).collect()
        }
        (None, count) => {
            let digits = |code: i64| {
                (0..to_u32(count)).map(|at| code / (greatest + 1).saturating_pow(at) % (greatest + 1)).collect()
            };
            (0..MAX_TRIES as i64).map(digits).collect()
        }
    }
}

/// The ascending lists of a few small numbers, the shortest first.
static SHORT_LISTS: LazyLock<Vec<Numbers>> = LazyLock::new(|| {
    let (mut lists, mut next) = (vec![Numbers::new()], 0);
    while let Some(list) = lists.get(next).filter(|list| list.len() < MAX_LISTED).cloned() {
        next += 1;
        let further = list.last().copied().unwrap_or(1)..=MAX_LISTED_TOTAL - list.iter().sum::<i64>();
        lists.extend(further.map(|number| list.iter().copied().chain([number]).collect()));
    }
    lists.split_off(1)
});
