//! The combinations of a cage, and why one does not fit or keeps a value from a cell.

use smallvec::SmallVec;

use super::form::{CageRule, View};
use crate::engine::ways::Blanks;
use crate::logic::wording::{all_of, grouped};
use crate::model::{Set, Var, Vars, set};

/// How many partial combinations may be tried.
const MAX_WORK: usize = 20_000;
/// More than this are not all shown.
const MAX_SHOWN: usize = 5;
/// The subsets of a combination with more values are not searched for an explanation.
const MAX_SUBSET_VALUES: usize = 12;

/// Values in rising order.
pub type Combination = SmallVec<[usize; 8]>;

pub fn values_of(combination: &Combination) -> Set {
    combination.iter().fold(0, |all, &it| all | set::only(it))
}

/// The open cells of a cage on some domains.
pub struct OpenCage<'a> {
    view: View<'a>,
    cage: CageRule,
    domains: &'a [Set],
    cells: Vars,
    /// The values that any of them has.
    pool: Set,
}

impl<'a> OpenCage<'a> {
    pub fn new(view: View<'a>, cage: CageRule, domains: &'a [Set]) -> Self {
        let cells = view.open(domains);
        Self { view, cage, domains, pool: cells.iter().fold(0, |pool, &it| pool | domains[it]), cells }
    }

    fn fixed(&self) -> impl Iterator<Item = (Var, i64)> {
        let fixed = self.view.each().filter(|&cell| set::is_single(self.domains[cell]));
        fixed.map(|cell| (cell, self.view.sheet.puzzle.values[set::lowest(self.domains[cell])]))
    }

    /// Those that can be made of the values left in it, wherever they stand; `None` if there are more than `most`.
    pub fn combinations(&self, most: usize) -> Option<Vec<Combination>> {
        self.made_of(self.pool, most)
    }

    fn blanks(&self) -> Blanks<'_> {
        Blanks { board: &self.view.sheet.board, cells: &self.cells }
    }

    fn made_of(&self, pool: Set, most: usize) -> Option<Vec<Combination>> {
        let (View { sheet, clue, .. }, values) = (self.view, &self.view.sheet.puzzle.values);
        let is_sum = matches!(self.cage, CageRule::Sum(_));
        let join = |so_far: i128, number: i64| {
            if is_sum { so_far + i128::from(number) } else { so_far.saturating_mul(number.into()) }
        };
        let fixed = self.fixed().map(|(_, number)| number).fold(if is_sum { 0 } else { 1 }, join);
        let so_far = |chosen: &[usize]| chosen.iter().fold(fixed, |so_far, &value| join(so_far, values[value]));
        let mut grid = Vec::new();
        if !is_sum {
            grid.resize(sheet.board.vars, 0);
            self.fixed().for_each(|(cell, number)| grid[cell] = number);
        }
        let mut holds = |chosen: &[usize]| match self.cage {
            CageRule::Sum(total) => so_far(chosen) == total.into(),
            _ => {
                self.cells.iter().zip(chosen).for_each(|(&cell, &value)| grid[cell] = values[value]);
                clue.holds_but_for_repeats(sheet.puzzle, &grid)
            }
        };
        let mut found = Vec::new();
        let keep_if_met = |chosen: &[usize]| {
            if holds(chosen) {
                found.push(Combination::from_slice(chosen));
            }
            found.len() <= most
        };
        let options = |chosen: &[usize], rising: Set| self.promising(pool & rising, chosen, so_far(chosen));
        let mut work_left =
            if clue.rule.operator().is_some_and(|it| it.tries_every_order()) { MAX_WORK / 40 } else { MAX_WORK };
        self.blanks().each_combination(&mut work_left, options, keep_if_met).then_some(found)
    }

    /// Those of `values` that may follow `chosen` in a rising list. `so_far` is what the cells with a value make.
    fn promising(&self, values: Set, chosen: &[usize], so_far: i128) -> Set {
        let number = |value: usize| i128::from(self.view.sheet.puzzle.values[value]);
        match (self.cage, chosen.first()) {
            (CageRule::Sum(total), _) => {
                let (rest, later) = (i128::from(total) - so_far, (self.cells.len() - chosen.len() - 1) as i128);
                let least = rest - later * number(set::highest(values));
                let mut promising = 0;
                for value in set::members(values) {
                    if (later + 1) * number(value) > rest {
                        break;
                    } else if number(value) >= least {
                        promising |= set::only(value);
                    }
                }
                promising
            }
            (CageRule::Product(target), _) if target != 0 => {
                let divides =
                    |&value: &usize| i128::from(target).checked_rem(so_far.saturating_mul(number(value))) == Some(0);
                set::members(values).filter(divides).map(set::only).sum()
            }
            (CageRule::Run, Some(&first)) => values & set::first(first + self.view.cells.len()),
            _ => values,
        }
    }

    /// Whether a combination can be placed, perhaps with a value in a given cell. It may be, if the work runs out.
    pub fn can_place(&self, combination: &Combination, given: Option<(Var, usize)>) -> bool {
        let candidates = |cell: Var| match given {
            Some((own, value)) if own == cell => set::only(value),
            _ => self.domains[cell],
        };
        let mut work_left = MAX_WORK;
        self.blanks().can_hold(combination, candidates, &mut work_left).unwrap_or(true)
    }

    fn holders(&self, values: Set) -> Vars {
        self.cells.iter().copied().filter(|&cell| self.domains[cell] & values != 0).collect()
    }

    /// The fewest of a combination's values that pass a test of them, their holders, and how many cells they need.
    fn fewest(&self, combination: &Combination, test: impl Fn(Set, &[Var], usize) -> bool) -> Option<Set> {
        let all = Some(values_of(combination)).filter(|&it| set::count(it) <= MAX_SUBSET_VALUES)?;
        let subsets = std::iter::successors(Some(all), |&it| Some(it.checked_sub(1)? & all)).filter(|&it| it != 0);
        let needed = |values: Set| combination.iter().filter(|&&it| values >> it & 1 == 1).count();
        subsets.filter(|&it| test(it, &self.holders(it), needed(it))).min_by_key(|&it| set::count(it))
    }

    fn only_holders(&self, combination: &Combination, values: Set) -> String {
        let sheet = self.view.sheet;
        let named = combination.iter().filter(|&&it| values >> it & 1 == 1).map(|&it| sheet.puzzle.symbol(it));
        format!("only {} can hold the {}", sheet.cells(self.holders(values), "and"), all_of(named, "and"))
    }

    /// Why a combination cannot be placed.
    fn misfit(&self, combination: &Combination) -> String {
        let (sheet, all) = (self.view.sheet, values_of(combination));
        let left = |cell: Var| self.domains[cell] & all;
        let rivals = self.cells.iter().enumerate().find_map(|(at, &a)| {
            let is_rival = |&&b: &&Var| set::is_single(left(a)) && left(a) == left(b) && sheet.board.differ(a, b);
            Some([*self.cells[..at].iter().find(is_rival)?, a])
        });
        if let Some(&cell) = self.cells.iter().find(|&&cell| left(cell) == 0) {
            format!("{} has none of those", sheet.cell(cell))
        } else if let Some(rivals) = rivals {
            format!("{} would both be {}", sheet.cells(rivals, "and"), sheet.values_in(rivals[0], left(rivals[0]), ""))
        } else if let Some(values) = self.fewest(combination, |_, holders, needed| holders.len() < needed) {
            self.only_holders(combination, values)
        } else {
            "equal values would see each other".into()
        }
    }

    /// Why a combination that can be placed never has `value` in `cell`.
    fn displacement(&self, combination: &Combination, cell: Var, value: usize) -> String {
        let (sheet, bit) = (self.view.sheet, set::only(value));
        let must_be =
            |&&other: &&Var| self.domains[other] & values_of(combination) == bit && sheet.board.differ(cell, other);
        let is_tight = |values: Set, holders: &[Var], needed| {
            values & bit == 0 && holders.len() == needed && holders.contains(&cell)
        };
        let tight = self.fewest(combination, is_tight);
        let repeated = combination.windows(2).filter(|it| it[0] == it[1]).fold(0, |all, it| all | set::only(it[0]));
        let places = |value: usize| {
            let places = self.cells.iter().copied().filter(|&it| self.domains[it] >> value & 1 == 1);
            sheet.cells(places.filter(|&it| self.can_place(combination, Some((it, value)))), "and")
        };
        match (tight, self.cells.iter().find(must_be)) {
            (Some(values), None) => self.only_holders(combination, values),
            (Some(values), _) if set::is_single(values) => self.only_holders(combination, values),
            (_, Some(&other)) => format!("{} must be the {}", sheet.cell(other), sheet.puzzle.symbol(value)),
            _ if repeated == 0 => format!("the {} fits only {}", sheet.puzzle.symbol(value), places(value)),
            _ => {
                let twice = sheet.values_in(cell, repeated, "or");
                format!(
                    "keeping each {twice} from its twin leaves the {} only {}",
                    sheet.puzzle.symbol(value),
                    places(value)
                )
            }
        }
    }

    fn named(&self, combination: &Combination) -> String {
        let puzzle = self.view.sheet.puzzle;
        let symbols: Vec<String> = combination.iter().map(|&it| puzzle.symbol(it)).collect();
        let sign = if matches!(self.cage, CageRule::Sum(_)) {
            Some("+")
        } else {
            self.view.clue.rule.operator().and_then(|it| it.sign())
        };
        match sign.filter(|_| puzzle.values.least() >= 0) {
            Some(sign) => symbols.join(sign),
            None if symbols.len() == 1 => symbols.concat(),
            None => format!("{{{}}}", symbols.join(",")),
        }
    }

    pub fn listed<'b>(&self, combinations: impl IntoIterator<Item = &'b Combination>, last_word: &str) -> String {
        all_of(combinations.into_iter().map(|it| self.named(it)), last_word)
    }

    /// "with 3 in r1c2 and no 9 left": what has cut its combinations down, as far as that bears on `values`.
    pub fn situation(&self, values: Set) -> Option<String> {
        const MAX_COUNTED: usize = 200;
        let (sheet, &first) = (self.view.sheet, self.cells.first()?);
        let sees_all = |&(cell, _): &(Var, i64)| self.cells.iter().all(|&it| sheet.board.differ(cell, it));
        let free = self
            .fixed()
            .filter(sees_all)
            .fold(set::first(sheet.puzzle.values.len()), |all, it| all & !self.domains[it.0]);
        let mut absent = free & !self.pool;
        if let Some(wider) = self.made_of(free, MAX_COUNTED) {
            // A few absent values may account for all the combinations that are gone.
            let mut gone: Vec<Set> =
                wider.iter().map(values_of).filter(|it| it & values != 0 && it & absent != 0).collect();
            let mut named = 0;
            while !gone.is_empty() {
                let best =
                    set::members(absent).max_by_key(|&value| gone.iter().filter(|&it| it >> value & 1 == 1).count());
                named |= set::only(best?);
                gone.retain(|it| it & named == 0);
            }
            absent = named;
        }
        let fixed = all_of(self.fixed().map(|it| sheet.values_in(it.0, self.domains[it.0], "")), "and");
        let mut parts = Vec::new();
        if !fixed.is_empty() {
            parts.push(format!("its {fixed}"));
        }
        if absent != 0 {
            parts.push(format!("no {} left", sheet.values_in(first, absent, "or")));
        }
        (!parts.is_empty()).then(|| format!("with {}", parts.join(" and ")))
    }

    /// "the `7+` cage at r1c1, with no 1 left,".
    pub fn subject(&self, values: Set) -> String {
        let (sheet, clue) = (self.view.sheet, self.view.clue);
        let is_part = !clue.is_familiar() && clue.cells.len() != self.view.cells.len();
        let name = match self.cage {
            CageRule::Sum(total) if is_part => {
                format!("the total of {total} for {}, by {},", sheet.span(self.view.cells, "and"), self.view.name())
            }
            _ => self.view.name(),
        };
        self.situation(values).map_or(name.clone(), |it| format!("{}, {it},", name.trim_end_matches(',')))
    }

    /// " in r1c1 and r1c3", unless they are the whole cage.
    pub fn place(&self) -> String {
        let is_whole = self.fixed().next().is_none();
        if is_whole { String::new() } else { format!(" in {}", self.view.sheet.span(&self.cells, "and")) }
    }

    /// Why each of some combinations cannot be placed.
    pub fn failures<'b>(&self, combinations: impl IntoIterator<Item = &'b Combination>) -> Vec<String> {
        let failure = |(why, failed): (String, Vec<&Combination>)| {
            format!(
                "{} {} as {why}",
                self.listed(failed.iter().copied(), "and"),
                if failed.len() == 1 { "fails" } else { "fail" }
            )
        };
        grouped(combinations.into_iter().map(|it| (self.misfit(it), it))).into_iter().map(failure).collect()
    }

    /// The combinations, and why none of them has any of `removals`.
    pub fn argument(&self, removals: &[(Var, Set)]) -> Option<String> {
        const MAX_LISTED: usize = 400;
        let (all, lost) = (self.combinations(MAX_LISTED)?, removals.iter().fold(0, |all, it| all | it.1));
        let bearing: Vec<&Combination> = all.iter().filter(|it| values_of(it) & lost != 0).collect();
        let (live, dead): (Vec<&Combination>, Vec<_>) = bearing.iter().partition(|it| self.can_place(it, None));
        let (values, place) = (self.view.sheet.values_in(*self.cells.first()?, lost, "or"), self.place());
        let mut parts = vec![match bearing[..] {
            _ if (1..=MAX_SHOWN).contains(&all.len()) => {
                format!("{} needs {}{place}", self.subject(!0), self.listed(&all, "or"))
            }
            [] => format!("{} has {} combinations{place}, none with {values}", self.subject(lost), all.len()),
            _ => format!("{} can use {values} only as {}{place}", self.subject(lost), self.listed(bearing, "or")),
        }];
        parts.extend(self.failures(dead));
        let mut reasons = Vec::new();
        for &combination in &live {
            for &(cell, values) in removals {
                for value in set::members(values & values_of(combination)) {
                    let reason = (self.displacement(combination, cell, value), combination);
                    if !reasons.contains(&reason) {
                        reasons.push(reason);
                    }
                }
            }
        }
        let by_combinations = grouped(grouped(reasons).into_iter().map(|(why, combinations)| (combinations, why)));
        parts.extend(by_combinations.into_iter().map(|(combinations, whys)| match all.len() {
            1 => all_of(whys, "and"),
            _ => format!("in {}, {}", self.listed(combinations, "or"), all_of(whys, "and")),
        }));
        Some(parts.join("; "))
    }

    /// Why no combination can be placed, to follow "would".
    pub fn objection(&self) -> Option<String> {
        let all = self.combinations(MAX_SHOWN).filter(|all| !all.iter().any(|it| self.can_place(it, None)))?;
        let (cells, sheet) = (self.view.sheet.span(&self.cells, "and"), self.view.sheet);
        Some(match &all[..] {
            [] => {
                let pool = sheet.values_in(*self.cells.first()?, self.pool, "and");
                match self.cage {
                    CageRule::Sum(total) => {
                        let rest = i128::from(total) - self.fixed().map(|it| i128::from(it.1)).sum::<i128>();
                        format!("leave {rest} for {cells}, which they cannot make from {pool}")
                    }
                    _ => format!("leave {cells} no combination from {pool}"),
                }
            }
            [only] => format!("need {} in {cells}, but {}", self.named(only), self.misfit(only)),
            _ => format!("need {} in {cells}, but {}", self.listed(&all, "or"), all_of(self.failures(&all), "and")),
        })
    }
}
