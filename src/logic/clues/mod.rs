//! Steps from one clue. What a unit rules out follows from its meaning, and its grade from the size of the argument.

mod bounds;
mod cages;
mod classes;
mod form;
mod holding;
mod objections;
mod overlaps;
mod pairs;
mod premises;
mod quota;
mod rows;
mod searches;
mod spacing;
mod spread;
mod stretches;
mod support;
mod telling;
mod units;
mod weight;
mod written;

pub use classes::{ClassLines, Split, crowding, spread, withholds_class_links};
pub use holding::{confined_value, must_have};
pub use overlaps::overlapping_counts;
pub use rows::Rows;
pub use spacing::spacing;
pub use spread::at_first_sight;
pub use telling::{breach, citation};
pub use units::{Progress, Unit, Units};
pub use written::Partial;

use self::bounds::Equation;
use self::form::{CageRule, UnitForm, View};
use self::objections::Objector;
use self::pairs::Slope;
use self::support::UnitSearch;
use super::Grade::{self, Easy, Medium};
use super::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::engine::Conflict;
use crate::model::terms::{Fact, Number, Truth};
use crate::model::{Set, Var, set};

/// A written condition with more parts takes some working out, even with one value supposed.
const MAX_PLAIN_TERMS: u32 = 80;
/// The most parts of a condition, times its candidates, that are worked out.
const MAX_SUPPOSED_TERMS: usize = 2_000_000;

const MAX_SETTLED_AT_ONCE: usize = 8;

/// Each variable once, and none with no value.
pub fn merged(candidates: impl IntoIterator<Item = (Var, Set)>) -> Removals {
    let mut all = Removals::new();
    for (var, values) in candidates.into_iter().filter(|it| it.1 != 0) {
        match all.iter_mut().find(|known| known.0 == var) {
            Some(known) => known.1 |= values,
            None => all.push((var, values)),
        }
    }
    all
}

/// Those of `candidates` that are among `others` too.
fn common(candidates: &[(Var, Set)], others: &[(Var, Set)]) -> Removals {
    let among = |var: Var| others.iter().filter(|it| it.0 == var).fold(0, |all, it| all | it.1);
    merged(candidates.iter().map(|&(var, values)| (var, values & among(var))))
}

/// What was ruled out on some domains, by a search too long to repeat for each premise.
pub struct KeptFinding {
    pub domains: Removals,
    pub removals: Removals,
}

impl KeptFinding {
    pub fn premises(&self) -> Removals {
        self.domains.iter().map(|&(var, values)| (var, !values)).collect()
    }

    pub fn rework(&self, sheet: &Sheet) -> Option<Removals> {
        self.domains.iter().all(|&(var, values)| sheet.store.get(var) & !values == 0).then(|| self.removals.clone())
    }
}

enum UnitArgument {
    /// A bound, a count, two cells or one supposition, for these candidates.
    Direct(Removals),
    /// Every way to meet the unit, for these values.
    Ways(Set),
    Search(KeptFinding),
}

struct FromClue {
    unit: usize,
    grade: Grade,
    argument: UnitArgument,
    is_at_a_glance: bool,
}

/// A step from one unit. Where no step is told, it makes the quick ones itself as it meets them, and then gives a step
/// with nothing left to do.
pub fn by_itself(sheet: &mut Sheet, grade: Grade) -> Option<Deduction> {
    let bit = searches::by_itself(grade);
    let mut start = 0;
    let mut has_moved = false;
    while let Some(unit) = sheet.clues.next_unsearched(start, bit) {
        start = unit + 1;
        let own = &sheet.clues.units[unit];
        if own.is_exact && own.is_lone && own.is_idle(sheet.store.domains()) {
            sheet.clues.searched[unit] |= searches::BY_ITSELF_AT_ANY_GRADE;
            continue;
        }
        let is_quick = grade == Easy && (own.is_lone || matches!(sheet.clues.forms[unit], UnitForm::Pairs(..)));
        if has_moved && !is_quick {
            break;
        }
        sheet.deadline.check().ok()?;
        sheet.clues.searched[unit] |= bit;
        match step(sheet, unit, grade).map_err(|Conflict| sheet.is_broken = true).ok()? {
            Some(deduction) if is_quick && !sheet.is_for_a_person() && !sheet.counts_every_step && !sheet.is_broken => {
                sheet.apply(&deduction);
                has_moved = true;
            }
            Some(deduction) => return Some(deduction),
            None => {}
        }
    }
    has_moved.then(|| Deduction::bare(None, Removals::new()))
}

fn step(sheet: &mut Sheet, unit: usize, grade: Grade) -> Result<Option<Deduction>, Conflict> {
    let (Unit { is_exact, is_lone, .. }, is_for_a_person) = (&sheet.clues.units[unit], sheet.is_for_a_person());
    let (is_exact, is_lone) = (*is_exact, *is_lone);
    // No argument finds more than an exact constraint, which is far quicker to ask.
    let suspects = (is_exact && is_lone).then(|| sheet.clues.units[unit].consider(&mut sheet.store, false));
    let suspects = suspects.and_then(Result::ok).map(|(inside, _)| inside);
    if suspects.as_ref().is_some_and(Removals::is_empty) {
        sheet.clues.searched[unit] |= searches::BY_ITSELF_AT_ANY_GRADE;
        return Ok(None);
    }
    let view = View::of(sheet, unit);
    if suspects.is_some()
        && !is_for_a_person
        && (needs_no_cases(view) || is_read_in_order(view) || weight::within_reach(view, grade) == !0)
    {
        return Ok(suspects.map(|all| Deduction::bare(None, all)));
    }
    if let (UnitForm::Pairs(links, allowed), false) = (view.form, is_for_a_person)
        && let [link] = links[..]
    {
        let removals = pairs::unpartnered(allowed, link, &sheet.board, sheet.domains());
        sheet.clues.searched[unit] |= searches::BY_ITSELF_AT_ANY_GRADE;
        return Ok((!removals.is_empty()).then(|| Deduction::bare(None, removals)));
    }
    let is_small_cage = matches!(view.form, UnitForm::Cage(_)) && weight::by_cells(view) == Some(Easy);
    if !is_small_cage && has_direct_arguments(view, grade) {
        let removals = direct(sheet, unit, grade, Sought::First { suspects: suspects.as_ref() })?;
        if !removals.is_empty() {
            return Ok(
                spread::from_one_cell(sheet, unit, &removals).or_else(|| direct_step(sheet, unit, grade, removals))
            );
        }
    }
    let view = View::of(sheet, unit);
    let is_done = needs_no_cases(view);
    let reach = if is_small_cage {
        !0
    } else if is_done {
        0
    } else {
        weight::within_reach(view, grade)
    };
    if reach == 0 {
        sheet.clues.searched[unit] |= if is_done { searches::BY_ITSELF_AT_ANY_GRADE } else { 0 };
        return Ok(None);
    }
    // A table can shrink once all that it finds is acted on.
    let is_all_taken = is_exact && reach == !0 && !is_for_a_person;
    let all = match is_all_taken {
        true => sheet.clues.units[unit].look(&mut sheet.store, true)?,
        false => UnitSearch::new(sheet, unit).unsupported()?,
    };
    if all.is_empty() {
        sheet.clues.searched[unit] |= searches::BY_ITSELF_AT_ANY_GRADE;
        if is_exact && !is_all_taken {
            sheet.clues.units[unit].look(&mut sheet.store, true)?;
        }
    }
    let removals = merged(all.into_iter().map(|(cell, values)| (cell, values & reach)));
    if !is_for_a_person || removals.is_empty() {
        return Ok((!removals.is_empty()).then(|| Deduction::bare(None, removals)));
    }
    Ok(part_of_the_ways(sheet, unit, grade, removals))
}

/// Whether the direct arguments find all that there is.
fn needs_no_cases(view: View) -> bool {
    match view.form {
        UnitForm::Allow | UnitForm::Junction(_) => true,
        UnitForm::Pairs(links, _) => links.len() == 1,
        UnitForm::Counts(counts) => counts.len() == 1 && view.is_lone(),
        _ => false,
    }
}

/// Whether it is an automaton with a cell of its own for each input. Then to suppose each value finds all that there is.
fn is_read_in_order(view: View) -> bool {
    let (&UnitForm::Written(Truth::Fact(id, true)), Some(terms)) = (view.form, view.sheet.puzzle.terms.as_deref())
    else {
        return false;
    };
    let Fact::Accepts(_, _, inputs) = terms.fact(id) else { return false };
    let is_a_choice =
        |&input: &Number| matches!(terms.extent(input).scope.vars(), Some(&[var]) if terms.values(var).len() == 2);
    inputs.len() == view.cells.len() && inputs.iter().all(is_a_choice) && has_direct_arguments(view, Easy)
}

/// Whether some of a unit's arguments that need no cases are of this grade.
fn has_direct_arguments(view: View, grade: Grade) -> bool {
    match (view.form, view.sheet.puzzle.terms.as_deref()) {
        (UnitForm::Sandwich(_) | UnitForm::Skyline(_), _) => grade == Medium,
        (UnitForm::Pairs(links, _), _) if links.len() > 1 => grade <= Medium,
        (&UnitForm::Written(condition), Some(terms)) => {
            let size = terms.truth_extent(condition).size;
            let candidates: usize = view.cells.iter().map(|&cell| set::count(view.sheet.marks(cell))).sum();
            let fact = if let Truth::Fact(id, _) = condition { Some(terms.fact(id)) } else { None };
            let is_plain =
                size <= MAX_PLAIN_TERMS && !matches!(fact, Some(Fact::Connected(_) | Fact::DistinctAmong(_)));
            let is_plain = if matches!(fact, Some(Fact::Accepts(..))) { view.is_lone() } else { is_plain };
            grade == if is_plain { Easy } else { Medium }
                && candidates.max(1).saturating_mul(size as usize) <= MAX_SUPPOSED_TERMS
        }
        _ => grade == Easy,
    }
}

#[derive(Clone, Copy)]
enum Sought<'a> {
    /// What the first argument rules out. It is known to lie among the `suspects`, if there are any.
    First { suspects: Option<&'a Removals> },
    /// What they all do, among some candidates.
    Among(&'a Removals),
}

/// By the arguments that need no cases.
fn direct(sheet: &mut Sheet, unit: usize, grade: Grade, sought: Sought) -> Result<Removals, Conflict> {
    if matches!(sheet.clues.forms[unit], UnitForm::Allow | UnitForm::Junction(_)) {
        return sheet.clues.units[unit].look(&mut sheet.store, false);
    }
    let (view, domains) = (View::of(sheet, unit), sheet.domains());
    let gather = |found: &mut dyn Iterator<Item = Removals>| match sought {
        Sought::Among(_) => merged(found.flatten()),
        Sought::First { .. } => merged(found.filter(|it| !it.is_empty()).take(1).flatten()),
    };
    let (test, candidates) =
        (Objector { view, has_words: false }, || view.open(domains).into_iter().map(|it| (it, domains[it])));
    let removals = match (view.form, sought) {
        (UnitForm::Pairs(links, allowed), _) if grade == Easy => {
            let slope = (links.len() > 1).then(|| Slope::of(links, allowed, sheet)).flatten();
            let pairs = links.iter().map(|&link| pairs::unpartnered(allowed, link, &sheet.board, domains));
            let lonely = (links.len() > 1).then(|| pairs::lonely(allowed, links, &sheet.board, domains));
            gather(&mut slope.map(|it| it.rules_out(domains)).into_iter().chain(lonely).chain(pairs))
        }
        (UnitForm::Cage(CageRule::Sum(total)), _) => {
            Equation::exact([view.cells, &[]], *total, &sheet.board).rules_out(sheet, domains)
        }
        (UnitForm::Cage(CageRule::Product(target)), _) => non_divisors(view, *target),
        (UnitForm::Allow | UnitForm::Cage(_) | UnitForm::Junction(_), _) => Removals::new(),
        (UnitForm::Equations(equations), _) => gather(&mut equations.iter().map(|it| it.rules_out(sheet, domains))),
        (UnitForm::Counts(counts), _) if !counts.iter().all(|it| it.is_possible(domains)) => return Err(Conflict),
        (UnitForm::Counts(counts), _) => gather(&mut counts.iter().map(|it| it.rules_out(domains))),
        (_, Sought::Among(among)) => test.refuted(among.iter().copied()),
        (_, Sought::First { suspects: Some(suspects) }) => test.refuted(common(&merged(candidates()), suspects)),
        (&UnitForm::Written(condition), _) => {
            let hinges_on = Partial::new(sheet, domains).map(|it| it.hinges_on(condition));
            test.refuted(candidates().filter(|it| hinges_on.as_ref().is_some_and(|test| test(it.0))))
        }
        _ => test.refuted(candidates()),
    };
    if removals.iter().any(|&(cell, values)| domains[cell] & !values == 0) { Err(Conflict) } else { Ok(removals) }
}

fn non_divisors(view: View, target: i64) -> Removals {
    let values =
        view.sheet.puzzle.values.matching(|it| target != 0 && target.wrapping_abs().checked_rem(it) != Some(0));
    merged(view.each().map(|cell| (cell, view.sheet.marks(cell) & values)))
}

/// A person takes only as many arguments at once as a short sentence holds.
fn direct_step(sheet: &Sheet, unit: usize, grade: Grade, mut removals: Removals) -> Option<Deduction> {
    let view = View::of(sheet, unit);
    if sheet.is_for_a_person() && removals.len() + set::count(removals[0].1) > 2 {
        // A written rule's sentence takes some of the room.
        let opening = if view.clue.is_familiar() { 0 } else { telling::words(&view.opening()) };
        let mut words = 0;
        let fits = |part: &(String, Removals)| {
            let is_first = words == 0;
            words += telling::words(&part.0);
            is_first || opening + words <= telling::MAX_WORDS
        };
        let parts = telling::direct(view, sheet.domains(), &removals).into_iter().take_while(fits);
        removals = Some(merged(parts.flat_map(|it| it.1))).filter(|it| !it.is_empty()).unwrap_or(removals);
    }
    let is_simple = match view.form {
        UnitForm::Counts(counts) => counts.iter().all(|count| count.is_like_a_house(sheet)),
        _ if view.is_lone() => false,
        UnitForm::Allow | UnitForm::Pairs(..) | UnitForm::Cage(_) | UnitForm::Equations(_) => true,
        _ => false,
    };
    let is_at_a_glance = grade == Easy && is_simple;
    sheet.ruling_out(removals.clone(), || FromClue {
        unit,
        grade,
        argument: UnitArgument::Direct(removals),
        is_at_a_glance,
    })
}

/// As many of `removals` as one argument about the ways to meet a unit accounts for.
fn part_of_the_ways(sheet: &mut Sheet, unit: usize, grade: Grade, removals: Removals) -> Option<Deduction> {
    let has_few_ways = |sheet: &mut Sheet| UnitSearch::new(sheet, unit).all(telling::MAX_SHOWN_WAYS / 2).is_some();
    let view = View::of(sheet, unit);
    let is_pair = view.open(sheet.domains()).len() <= 2;
    let reason = |argument, is_at_a_glance: bool| FromClue {
        unit,
        grade,
        argument,
        is_at_a_glance: is_at_a_glance && grade == Easy,
    };
    let Some(all) = weight::combinations(view, Grade::Hard) else {
        let domains = view.each().map(|cell| (cell, sheet.store.get(cell))).collect();
        let (cell, values) = removals[0];
        let is_lone = view.is_lone();
        let removals = match is_pair || (is_lone && removals.len() <= MAX_SETTLED_AT_ONCE) || has_few_ways(sheet) {
            true => removals,
            false => [(cell, set::members(values).take(2).map(set::only).sum())][..].into(),
        };
        let argument = if is_pair {
            UnitArgument::Ways(!0)
        } else {
            UnitArgument::Search(KeptFinding { domains, removals: removals.clone() })
        };
        return sheet.ruling_out(removals, || reason(argument, false));
    };
    let bearing = |values: Set| all.iter().filter(|it| cages::values_of(it) & values != 0).count();
    let lost = removals.iter().fold(0, |all, it| all | it.1);
    let unused = !all.iter().map(cages::values_of).fold(0, |all, it| all | it);
    let values = match () {
        () if is_pair || all.len() <= 2 => !0,
        () if lost & unused != 0 => unused,
        () => set::members(lost).map(set::only).fold(0, |taken, it| match taken == 0 || bearing(taken | it) <= 2 {
            true => taken | it,
            false => taken,
        }),
    };
    let is_at_a_glance = is_pair || all.len() <= weight::FEW_COMBINATIONS || values == unused;
    let removals = removals.iter().map(|&(cell, lost)| (cell, lost & values));
    sheet.ruling_out(removals, || reason(UnitArgument::Ways(values), is_at_a_glance))
}

/// The grounds of a step that rests on one unit.
fn grounds_of(sheet: &Sheet, unit: usize) -> Grounds {
    let candidates = View::of(sheet, unit).each().map(|cell| (cell, sheet.marks(cell))).collect();
    let owner = match &sheet.clues.forms[unit] {
        UnitForm::Junction(junction) => junction.owner,
        _ => Some(sheet.clues.units[unit].owner),
    };
    Grounds { candidates, clues: owner.into_iter().collect(), ..Grounds::default() }
}

impl Reason for FromClue {
    fn premises(&self, sheet: &Sheet) -> Removals {
        match (&self.argument, &sheet.clues.forms[self.unit]) {
            (UnitArgument::Search(finding), _) => finding.premises(),
            (_, UnitForm::Allow) => Removals::new(),
            _ => View::of(sheet, self.unit).each().map(|cell| (cell, !0)).collect(),
        }
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        match &self.argument {
            UnitArgument::Direct(found) => {
                direct(sheet, self.unit, self.grade, Sought::Among(found)).ok().map(|all| common(&all, found))
            }
            UnitArgument::Ways(values) => {
                let values = Some(values & weight::within_reach(View::of(sheet, self.unit), self.grade))
                    .filter(|&it| it != 0)?;
                let all = UnitSearch::new(sheet, self.unit).unsupported().ok()?;
                Some(merged(all.into_iter().map(|(cell, lost)| (cell, lost & values))))
            }
            UnitArgument::Search(finding) => finding.rework(sheet),
        }
    }

    fn is_at_a_glance(&self, _: &Sheet) -> bool {
        self.is_at_a_glance
    }

    fn goes_without_saying(&self, sheet: &Sheet) -> bool {
        self.is_at_a_glance && matches!(sheet.clues.forms[self.unit], UnitForm::Counts(_))
    }

    fn topic(&self) -> Option<usize> {
        self.is_at_a_glance.then_some(self.unit)
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        grounds_of(sheet, self.unit)
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        telling::tell(sheet, self.unit, removals)
    }
}
