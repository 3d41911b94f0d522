//! Finds the shortest argument that a unit rules some candidates out.

use super::bounds::Equation;
use super::cages::OpenCage;
use super::form::{CageRule, UnitForm, View};
use super::objections::Objector;
use super::pairs::{self, Slope};
use super::support::UnitSearch;
use super::{common, merged};
use crate::logic::wording::{all_of, grouped};
use crate::logic::{Removals, Sheet};
use crate::model::{Set, Var, set};

/// An argument is split into several steps where it would take more words than this.
pub const MAX_WORDS: usize = 34;
pub const MAX_SHOWN_WAYS: usize = 8;
const MAX_COUNTED_WAYS: usize = 200;
/// How many cells deep an argument by cases may go, and how many cases it may try in all.
const MAX_DEPTH: usize = 4;
const MAX_CASES: usize = 400;

pub fn words(text: &str) -> usize {
    text.split(' ').count()
}

pub fn tell(sheet: &mut Sheet, unit: usize, removals: &[(Var, Set)]) -> String {
    let view = View::of(sheet, unit);
    if matches!(view.form, UnitForm::Allow) || removals.is_empty() {
        return allowance(view, removals);
    } else if let UnitForm::Junction(junction) = view.form {
        return junction.argument(sheet);
    } else if let Some(told) = last_of_a_total(view) {
        return told;
    } else if goes_by_premises(view, removals) {
        return super::premises::told(sheet, unit, removals);
    }
    let told = argument(view, removals);
    if told.as_ref().is_some_and(|it| words(it) <= MAX_WORDS + words(&view.opening())) {
        return told.unwrap_or_default();
    }
    let ways = UnitSearch::new(sheet, unit).all(MAX_COUNTED_WAYS).unwrap_or_default();
    let view = View::of(sheet, unit);
    // With no other argument, more ways are worth a list.
    let most = if told.is_some() { 0 } else { 2 * MAX_WORDS / view.open(sheet.domains()).len().max(1) };
    let listed = (1..=most.max(MAX_SHOWN_WAYS))
        .contains(&ways.len())
        .then(|| format!("{} {}", view.opening(), sheet.readings(view.cells, &ways)));
    told.into_iter().chain(listed).min_by_key(|it| words(it)).unwrap_or_else(|| {
        let ways = if ways.is_empty() { "ways".into() } else { format!("{} ways", ways.len()) };
        let cells = sheet.span(&view.open(sheet.domains()), "and");
        format!("{} none of the {ways} to fill {cells} has {}", view.opening(), sheet.candidates(removals))
    })
}

fn allowance(view: View, removals: &[(Var, Set)]) -> String {
    if view.clue.rule.is_cage() && view.cells.len() == 1 {
        return format!("{} has one cell", view.name());
    }
    match view.clue.rule.is_own() && !view.clue.cells.is_empty() {
        true => format!("{} allows nothing else", view.sheet.rule_of(view.clue)),
        false => super::premises::fixed_by_the_board(view, removals),
    }
}

/// A written condition has no argument of its own, unless it is about stretches.
fn goes_by_premises(view: View, removals: &[(Var, Set)]) -> bool {
    match view.form {
        UnitForm::Written(_) => {
            let covered = merged(direct(view, view.sheet.domains(), removals).into_iter().flat_map(|it| it.1));
            common(removals, &covered)[..] != *removals
        }
        UnitForm::Pairs(..) => !view.clue.is_familiar() && view.is_lone(),
        _ => false,
    }
}

/// "16 − 9 = 7", where one cell of a written total is left.
fn last_of_a_total(view: View) -> Option<String> {
    let (sheet, &UnitForm::Cage(CageRule::Sum(total))) = (view.sheet, view.form) else { return None };
    (!view.clue.is_familiar() && view.open(sheet.domains()).len() == 1).then_some(())?;
    let fixed = view.each().map(|cell| sheet.store.get(cell)).filter(|&values| set::is_single(values));
    let so_far: i128 = fixed.map(|value| i128::from(sheet.puzzle.values[set::lowest(value)])).sum();
    Some(format!("{} has {so_far} so far, and {total} − {so_far} = {}", view.name(), i128::from(total) - so_far))
}

/// What a chain says of the unit behind one of its links.
pub fn citation(sheet: &Sheet, unit: usize) -> String {
    let view = View::of(sheet, unit);
    match view.form {
        UnitForm::Junction(junction) => junction.citation(sheet.domains()).into(),
        UnitForm::Counts(counts) if view.clue.cells.is_empty() && counts[0].is_of_an_area(sheet) => {
            format!("the count in {}", sheet.area(&counts[0].cells))
        }
        _ if view.shared_number(view.cells).is_some() => {
            format!("each shows {}", view.shared_number(view.cells).unwrap_or(0))
        }
        _ if view.clue.is_known_by_sentence() => view.clue.last_sentence(sheet.puzzle),
        _ => view.name(),
    }
}

/// How a unit fails at the end of a chain, to follow "would".
pub fn breach(sheet: &Sheet, unit: usize) -> String {
    let (view, domains) = (View::of(sheet, unit), sheet.domains());
    match view.form {
        UnitForm::Junction(junction) => junction.objection(sheet),
        UnitForm::Counts(counts) if !view.clue.cells.is_empty() || counts[0].is_of_an_area(sheet) => {
            counts.iter().find(|it| !it.is_possible(domains)).unwrap_or(&counts[0]).objection(view, domains)
        }
        _ if view.clue.cells.is_empty() && view.cells.len() <= 12 => {
            format!("break {}, at {}", view.name(), sheet.cell(view.cells[0]))
        }
        _ => format!("break {}", view.name()),
    }
}

fn argument(view: View, removals: &[(Var, Set)]) -> Option<String> {
    /// People would rather see the combinations, even at a few more words.
    const COMBINATIONS_BONUS: usize = 12;
    let (domains, repeats) = without_repeats(view, removals);
    let rest = merged(removals.iter().map(|&(cell, values)| (cell, values & domains[cell])));
    if rest.is_empty() || view.cells.iter().any(|&cell| domains[cell] == 0) {
        return repeats;
    }
    let opened = |text: String| format!("{} {text}", view.opening());
    let joined = |parts: Vec<(String, Removals)>| {
        let covered = merged(parts.iter().flat_map(|it| it.1.iter().copied()));
        (common(&rest, &covered) == rest).then(|| parts.into_iter().map(|it| it.0).collect::<Vec<_>>().join("; "))
    };
    let direct = joined(direct(view, &domains, &rest)).map(opened);
    let told = match view.form {
        UnitForm::Cage(cage) => {
            let listed = OpenCage::new(view, *cage, &domains)
                .argument(&rest)
                .map(|it| (words(&it).saturating_sub(COMBINATIONS_BONUS), it));
            let is_short = listed.as_ref().is_some_and(|it| it.0 <= MAX_WORDS / 2);
            let supposed =
                (!is_short).then(|| two_cells(view, &domains, &rest).or_else(|| by_cases(view, &domains, &rest)));
            let others = direct.into_iter().chain(supposed.flatten().map(opened)).map(|it| (words(&it), it));
            listed.into_iter().chain(others).min_by_key(|it| it.0).map(|it| it.1)
        }
        _ => {
            direct.or_else(|| two_cells(view, &domains, &rest).or_else(|| by_cases(view, &domains, &rest)).map(opened))
        }
    };
    told.map(|told| repeats.map_or(told.clone(), |it| format!("{it}; {told}")))
}

/// The domains once each cell with one candidate has cleared it from the others, and words for the `removals` in that.
fn without_repeats(view: View, removals: &[(Var, Set)]) -> (Vec<Set>, Option<String>) {
    let (sheet, mut told) = (view.sheet, Vec::new());
    let mut domains = sheet.domains().to_vec();
    for cell in view.each().filter(|&cell| set::count(sheet.marks(cell)) == 1) {
        let value = domains[cell];
        let losers = removals.iter().filter(|it| it.1 & value & domains[it.0] != 0 && sheet.board.differ(cell, it.0));
        let losers = sheet.cells(losers.map(|it| it.0), "and");
        if !losers.is_empty() {
            told.push(format!(
                "{} can only be {}, which {losers} cannot repeat",
                sheet.cell(cell),
                sheet.values_in(cell, value, "")
            ));
        }
        view.clear(cell, &mut domains);
    }
    (domains, (!told.is_empty()).then(|| told.join("; ")))
}

/// The arguments that need no cases, each with those of `removals` that it accounts for.
pub fn direct(view: View, domains: &[Set], removals: &[(Var, Set)]) -> Vec<(String, Removals)> {
    let sheet = view.sheet;
    let mut left: Removals = removals.into();
    let mut parts = Vec::new();
    let mut add = |ruled_out: &[(Var, Set)], tell: &dyn Fn(&Removals) -> Vec<(String, Removals)>| {
        let own = common(&left, ruled_out);
        if !own.is_empty() {
            left.iter_mut().for_each(|it| it.1 &= !own.iter().find(|gone| gone.0 == it.0).map_or(0, |gone| gone.1));
            parts.extend(tell(&own));
        }
    };
    let mut bound = |equation: &Equation, is_stated: bool| {
        add(&equation.rules_out(sheet, domains), &|own| {
            let mut parts = equation.arguments(view, domains, own);
            parts
                .iter_mut()
                .take(usize::from(is_stated))
                .for_each(|it| it.0 = format!("{}, where {}", equation.told(sheet), it.0));
            parts
        })
    };
    match view.form {
        UnitForm::Cage(CageRule::Sum(total)) => {
            bound(&Equation::exact([view.cells, &[]], *total, &sheet.board), view.clue.cells.is_empty())
        }
        UnitForm::Equations(equations) => {
            equations.iter().for_each(|it| bound(it, it.has_two_sides() || !view.clue.is_familiar()))
        }
        UnitForm::Cage(CageRule::Product(target)) => add(&super::non_divisors(view, *target), &|own| {
            let values = own.iter().fold(0, |all, it| all | it.1);
            vec![(format!("{target} is no multiple of {}", sheet.values_in(own[0].0, values, "or")), own.clone())]
        }),
        UnitForm::Counts(counts) => {
            counts.iter().for_each(|count| {
                add(&count.rules_out(domains), &|own| vec![(count.argument(view, domains), own.clone())])
            });
        }
        UnitForm::Pairs(links, allowed) => {
            if let Some(slope) = Slope::of(links, allowed, sheet) {
                add(&slope.rules_out(domains), &|own| {
                    slope.argument(view, domains, own).map(|it| (it, own.clone())).into_iter().collect()
                });
            }
            if links.len() > 1 {
                add(&pairs::lonely(allowed, links, &sheet.board, domains), &|own| {
                    let values = sheet.values_in(own[0].0, own.iter().fold(0, |all, it| all | it.1), "or");
                    vec![(format!("no value goes with {values}"), own.clone())]
                });
            }
            for &link in links {
                let told = |&removal: &(Var, Set)| {
                    let side = usize::from(link[1] == removal.0);
                    let partners = |value: usize| pairs::partners(allowed, link, side, value, &sheet.board);
                    (pairs::argument(sheet, domains, removal, link[1 - side], partners), [removal][..].into())
                };
                add(&pairs::unpartnered(allowed, link, &sheet.board, domains), &|own| own.iter().map(told).collect());
            }
        }
        &UnitForm::Written(condition) => {
            for (argument, ruled_out) in super::stretches::arguments(sheet, condition, domains) {
                add(&ruled_out, &|own| vec![(argument.clone(), own.clone())]);
            }
        }
        _ => {}
    }
    if matches!(view.form, UnitForm::Pairs(..) | UnitForm::Between | UnitForm::Sandwich(_) | UnitForm::Skyline(_)) {
        let (test, mut domains) = (Objector { view, has_words: true }, domains.to_vec());
        parts.extend(suppositions(sheet, &left, |cell, value| test.against(cell, value, &mut domains)));
    }
    parts
}

/// "3 in r1c1 would …", once for all the candidates that meet the same objection.
fn suppositions(
    sheet: &Sheet,
    removals: &[(Var, Set)],
    mut objection: impl FnMut(Var, usize) -> Option<String>,
) -> Vec<(String, Removals)> {
    let candidates = removals.iter().flat_map(|&(cell, values)| set::members(values).map(move |it| (cell, it)));
    let alike =
        grouped(candidates.filter_map(|(cell, value)| Some((objection(cell, value)?, (cell, set::only(value))))));
    // Objections to the values of one cell often differ only in the value that they ask for.
    let split = |(text, candidates): (String, Vec<(Var, Set)>)| match (text.rsplit_once(" to be "), &candidates[..]) {
        (Some((stem, value)), &[(cell, _)]) if !value.contains(' ') => {
            ((format!("{stem} to be "), Some(cell)), (value.into(), candidates))
        }
        _ => ((text, None), (String::new(), candidates)),
    };
    type Case = (String, Vec<(Var, Set)>);
    let told = |((stem, _), cases): ((String, _), Vec<Case>)| {
        let candidates = merged(cases.iter().flat_map(|it| it.1.iter().copied()));
        let ending = if cases.len() > 1 { " in turn" } else { "" };
        (
            format!(
                "{} would {stem}{}{ending}",
                sheet.candidates(&candidates),
                all_of(cases.into_iter().map(|it| it.0), "or")
            ),
            candidates,
        )
    };
    grouped(alike.into_iter().map(split)).into_iter().map(told).collect()
}

/// The cases of the other cell, where only two are open.
fn two_cells(view: View, domains: &[Set], removals: &[(Var, Set)]) -> Option<String> {
    let (sheet, &[a, b]) = (view.sheet, &view.open(domains)[..]) else { return None };
    let told = |&(cell, lost): &(Var, Set)| {
        let (other, mut domains) = (if cell == a { b } else { a }, domains.to_vec());
        let mut row = |value: usize| {
            domains[cell] = set::only(value);
            fitting(view, other, &mut domains)
        };
        let rows: Vec<Set> = (0..sheet.puzzle.values_of(cell).len()).map(&mut row).collect();
        pairs::argument(sheet, sheet.domains(), (cell, lost), other, |value| rows[value])
    };
    let is_settled =
        [a, b].iter().all(|&it| domains[it] == sheet.domains()[it]) && removals.iter().all(|it| [a, b].contains(&it.0));
    is_settled
        .then(|| format!("{}{}", with_fixed(view, domains), removals.iter().map(told).collect::<Vec<_>>().join("; ")))
}

/// "with 3 in r1c1, ", where the cells with one value are few.
fn with_fixed(view: View, domains: &[Set]) -> String {
    let fixed: Vec<Var> = view.each().filter(|&cell| set::is_single(domains[cell])).collect();
    let named = |&cell: &Var| format!("{} in {}", view.sheet.values_in(cell, domains[cell], ""), view.sheet.cell(cell));
    match fixed.len() {
        0 => String::new(),
        1 | 2 => format!("with {}, ", all_of(fixed.iter().map(named), "and")),
        _ => "with the other cells as they are, ".into(),
    }
}

/// The values, candidates or not, that meet the unit in its last open cell.
fn fitting(view: View, cell: Var, domains: &mut [Set]) -> Set {
    let before = domains[cell];
    let fitting = set::positions(0..view.sheet.puzzle.values_of(cell).len(), |value| {
        domains[cell] = set::only(value);
        view.holds(domains)
    });
    domains[cell] = before;
    fitting
}

fn by_cases(view: View, domains: &[Set], removals: &[(Var, Set)]) -> Option<String> {
    let sheet = view.sheet;
    if let [cell] = view.open(domains)[..] {
        let fitting = sheet.values_in(cell, fitting(view, cell, &mut domains.to_vec()), "or");
        return Some(format!("{}only {fitting} fits {}", with_fixed(view, domains), sheet.cell(cell)));
    }
    let mut is_whole = true;
    let parts = suppositions(sheet, removals, |cell, value| {
        let told = is_whole.then(|| CaseFinder::new(view).supposing(domains, cell, value, MAX_DEPTH)).flatten();
        is_whole = told.is_some();
        told
    });
    is_whole.then(|| parts.into_iter().map(|it| it.0).collect::<Vec<_>>().join("; "))
}

/// Looks for a short argument by cases that a unit cannot be met. Its words follow "would".
pub struct CaseFinder<'a> {
    view: View<'a>,
    cases_left: usize,
}

impl<'a> CaseFinder<'a> {
    pub fn new(view: View<'a>) -> Self {
        Self { view, cases_left: MAX_CASES }
    }

    fn supposing(&mut self, domains: &[Set], cell: Var, value: usize, depth: usize) -> Option<String> {
        self.cases_left = self.cases_left.checked_sub(1)?;
        let mut domains = domains.to_vec();
        domains[cell] = set::only(value);
        match self.view.clear(cell, &mut domains) {
            Some(emptied) => Some(format!("leave {} no candidate", self.view.sheet.cell(emptied))),
            None => self.within(&domains, Some(cell), depth),
        }
    }

    pub fn refutation(mut self, domains: &[Set]) -> Option<String> {
        match self.view.each().find(|&cell| domains[cell] == 0) {
            Some(cell) => Some(format!("leave {} no candidate", self.view.sheet.cell(cell))),
            None => self.within(domains, None, MAX_DEPTH),
        }
    }

    fn within(&mut self, domains: &[Set], supposed: Option<Var>, depth: usize) -> Option<String> {
        let (view, sheet) = (self.view, self.view.sheet);
        let open = view.open(domains);
        let is_new = |&cell: &Var| Some(cell) != supposed && sheet.marks(cell) != 0 && set::is_single(domains[cell]);
        let clash = view
            .each()
            .filter(is_new)
            .find_map(|a| Some([a, view.each().find(|&b| domains[a] == domains[b] && sheet.board.differ(a, b))?]));
        if let Some(cells) = clash {
            return Some(format!(
                "put {1} in both {0}",
                sheet.cells(cells, "and"),
                sheet.values_in(cells[0], domains[cells[0]], "")
            ));
        } else if let Some(objection) = (Objector { view, has_words: true }).objection(domains, supposed) {
            return Some(objection);
        } else if open.len() <= 1 {
            let is_unmet = |&cell: &Var| open.is_empty() && sheet.marks(cell) != 0 && Some(cell) != supposed;
            let Some(cell) = open.first().copied().or_else(|| view.each().find(is_unmet)) else {
                return (!view.holds(domains)).then(|| "not meet it".into());
            };
            return match fitting(view, cell, &mut domains.to_vec()) {
                0 => Some(format!("leave no value that fits {}", sheet.cell(cell))),
                values => (values & domains[cell] == 0)
                    .then(|| format!("need {} to be {}", sheet.cell(cell), sheet.values_in(cell, values, "or"))),
            };
        } else if let UnitForm::Cage(cage) = view.form
            && let Some(objection) = OpenCage::new(view, *cage, domains).objection()
        {
            return Some(objection);
        }
        let depth = depth.checked_sub(1).filter(|_| !sheet.deadline.has_passed())?;
        // The cell with the fewest values that no objection shuts out makes the fewest cases.
        let (test, mut scratch) = (Objector { view, has_words: false }, domains.to_vec());
        let mut live = |cell: Var| {
            set::members(domains[cell])
                .filter(|&it| test.against(cell, it, &mut scratch).is_none())
                .map(set::only)
                .sum::<Set>()
        };
        let mut choices: Vec<(Var, Set)> = open.iter().take(MAX_CASES / 10).map(|&cell| (cell, live(cell))).collect();
        choices.sort_by_key(|&(cell, live)| (set::count(live), set::count(domains[cell])));
        choices.into_iter().take(2).filter(|it| set::count(it.1) <= 3).find_map(|(cell, live)| {
            let (name, values) = (sheet.cell(cell), if live == 0 { domains[cell] } else { live });
            let case = |value: usize| Some((self.supposing(domains, cell, value, depth)?, set::only(value)));
            let cases = grouped(set::members(values).map(case).collect::<Option<Vec<_>>>()?);
            let text = match &cases[..] {
                [(objection, _)] if live == 0 => format!("{objection}, whatever {name} holds"),
                [(objection, _)] => {
                    format!("force {name} to be {}, which would {objection}", sheet.values_in(cell, values, "or"))
                }
                _ => {
                    let case = |(objection, values): &(String, Vec<Set>)| {
                        format!("{} would {objection}", sheet.values_in(cell, values.iter().sum(), "or"))
                    };
                    let left = if live == 0 {
                        "no value".into()
                    } else {
                        format!("only {}", sheet.values_in(cell, values, "or"))
                    };
                    format!("leave {name} {left} ({})", cases.iter().map(case).collect::<Vec<_>>().join("; "))
                }
            };
            (words(&text) <= MAX_WORDS + MAX_WORDS / 2).then_some(text)
        })
    }
}
