//! Why a unit plainly cannot be met, once something is supposed. The words follow "would".

use super::bounds::Equation;
use super::form::{Cage, Form, View};
use super::pairs;
use super::written::Partial;
use crate::logic::Removals;
use crate::logic::wording::all_of;
use crate::model::{Set, Var, Vars, set};

/// Most objections are only tested for, so their words are optional.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub view: View<'a>,
    pub has_words: bool,
}

impl Test<'_> {
    fn words(self, words: impl FnOnce() -> String) -> Option<String> {
        Some(if self.has_words { words() } else { String::new() })
    }

    /// The objection to one candidate. The domains are left as they were.
    pub fn against(self, cell: Var, value: usize, domains: &mut [Set]) -> Option<String> {
        let before: smallvec::SmallVec<[Set; 16]> = self.view.cells.iter().map(|&it| domains[it]).collect();
        domains[cell] = set::only(value);
        let objection = match self.view.clear(cell, domains) {
            Some(emptied) => self.words(|| format!("leave {} no candidate", self.view.sheet.cell(emptied))),
            None => self.objection(domains, Some(cell)),
        };
        self.view.cells.iter().zip(before).for_each(|(&it, values)| domains[it] = values);
        objection
    }

    /// Those of some candidates that meet an objection.
    pub fn refuted(self, candidates: impl IntoIterator<Item = (Var, Set)>) -> Removals {
        let mut domains = self.view.sheet.domains().to_vec();
        let lost = |(cell, values): (Var, Set)| {
            let refuted = set::members(values).filter(|&it| self.against(cell, it, &mut domains).is_some());
            (cell, refuted.map(set::only).sum())
        };
        let candidates = candidates.into_iter().take_while(|_| !self.view.sheet.deadline.has_passed());
        candidates.map(lost).filter(|it| it.1 != 0).collect()
    }

    pub fn objection(self, domains: &[Set], supposed: Option<Var>) -> Option<String> {
        let (view, sheet) = (self.view, self.view.sheet);
        let unmet = |equation: &Equation| equation.objection(view, domains).and_then(|words| self.words(words));
        match view.form {
            Form::Cage(Cage::Sum(total)) => unmet(&Equation::exact([view.cells, &[]], *total, &sheet.board)),
            Form::Allow | Form::Cage(_) => None,
            Form::Pairs(links, allowed) => links.iter().find_map(|&link| {
                let side = usize::from(set::count(domains[link[1]]) < set::count(domains[link[0]]));
                let partners =
                    set::members(domains[link[side]]).map(|it| pairs::partners(allowed, link, side, it, &sheet.board));
                let (needed, other) = (partners.fold(0, |all, it| all | it), link[1 - side]);
                (needed & domains[other] == 0).then_some(())?;
                self.words(|| match needed {
                    0 => format!("leave no value that fits {}", sheet.cell(other)),
                    _ => format!("need {} to be {}", sheet.cell(other), sheet.values_in(other, needed, "or")),
                })
            }),
            Form::Equations(equations) => equations.iter().find_map(unmet),
            Form::Counts(counts) => counts
                .iter()
                .find(|it| !it.is_possible(domains))
                .and_then(|it| self.words(|| it.objection(sheet, domains))),
            Form::Between => self.between(domains),
            Form::Sandwich(total) => self.sandwich(*total, domains),
            Form::Skyline(seen) => self.skyline(*seen, domains),
            Form::Written(condition) => {
                let partial = Partial::new(sheet, domains)?;
                (partial.truth(*condition) == Some(false)).then_some(())?;
                self.words(|| partial.objection(*condition, supposed))
            }
        }
    }

    fn between(self, domains: &[Set]) -> Option<String> {
        let (sheet, [first, inner @ .., last]) = (self.view.sheet, self.view.cells) else { return None };
        let mut failures = Vec::new();
        for (bottom, top) in [(*first, *last), (*last, *first)] {
            let (low, high) = (set::lowest(domains[bottom]), set::highest(domains[top]));
            if low >= high {
                continue;
            }
            let (room, symbol) = (set::first(high) & !set::first(low + 1), |it: usize| sheet.puzzle.symbol(it));
            let ends = || {
                format!("between {} in {} and {} in {}", symbol(low), sheet.cell(bottom), symbol(high), sheet.cell(top))
            };
            failures.extend(match inner.iter().find(|&&cell| domains[cell] & room == 0) {
                Some(&cell) if set::is_single(domains[cell]) => self.words(|| {
                    let value = set::lowest(domains[cell]);
                    let (end, side) = if value >= high { (top, "above") } else { (bottom, "below") };
                    format!("need {} {side} {}", sheet.cell(end), symbol(value))
                }),
                Some(&cell) => self.words(|| format!("leave {} nothing {}", sheet.cell(cell), ends())),
                None => {
                    let pool = |group: &[Var]| group.iter().fold(0, |pool, &it| pool | domains[it]) & room;
                    let group =
                        sheet.board.distinct_groups(inner).into_iter().find(|it| set::count(pool(it)) < it.len())?;
                    let values = || sheet.values_in(top, pool(&group), "and");
                    self.words(|| format!("leave {} cells that differ only {} {}", group.len(), values(), ends()))
                }
            });
        }
        self.words(|| if failures.is_empty() { "make the ends equal".into() } else { failures.join(", or ") })
    }

    fn sandwich(self, total: i64, domains: &[Set]) -> Option<String> {
        let (sheet, cells) = (self.view.sheet, self.view.cells);
        let (values, top) = (&sheet.puzzle.values, cells.len() - 1);
        let crusts = set::only(0) | set::only(top);
        let places = |value: usize| set::members(set::positions(cells, |&it| domains[it] >> value & 1 == 1));
        if let Some(value) = [0, top].into_iter().find(|&it| places(it).next().is_none()) {
            return self.words(|| format!("leave no place for {}", sheet.puzzle.symbol(value)));
        }
        // The nearest misses from below and above, each with its crusts, and the lone cells that lack their value.
        let (mut under, mut over, mut lacking) = (None, None, Vec::new());
        for (a, b) in places(0).flat_map(|a| places(top).map(move |b| (a.min(b), a.max(b)))).filter(|it| it.0 < it.1) {
            let filling = &cells[a + 1..b];
            let (fixed, open): (Vars, Vars) = filling.iter().copied().partition(|&it| set::is_single(domains[it]));
            let pool: smallvec::SmallVec<[i64; 16]> =
                set::members(open.iter().fold(0, |pool, &it| pool | domains[it]) & !crusts)
                    .map(|it| values[it])
                    .collect();
            if pool.len() < open.len() || filling.iter().any(|&it| domains[it] & !crusts == 0) {
                continue;
            }
            let sum = |cells: &[Var], end: fn(Set) -> usize| {
                cells.iter().map(|&it| values[end(domains[it] & !crusts)]).sum::<i64>()
            };
            let known = sum(&fixed, set::lowest);
            let low = known + sum(&open, set::lowest).max(pool[..open.len()].iter().sum());
            let high = known + sum(&open, set::highest).min(pool[pool.len() - open.len()..].iter().sum());
            match open[..] {
                _ if high < total => under = under.max(Some((high, a, b))),
                _ if low > total => over = Some(over.unwrap_or((low, a, b)).min((low, a, b))),
                [cell] if !pool.contains(&(total - known)) => lacking.push((total - known, cell)),
                _ => return None,
            }
        }
        self.words(|| {
            let miss = |bound: &str, (sum, a, b): (i64, usize, usize)| {
                format!("{bound} {sum} (between {})", sheet.cells([cells[a], cells[b]], "and"))
            };
            let misses = all_of(
                under.map(|it| miss("at most", it)).into_iter().chain(over.map(|it| miss("at least", it))),
                "or",
            );
            lacking.sort_unstable();
            lacking.dedup();
            let lacking = all_of(lacking.iter().map(|&(value, cell)| format!("{value} in {}", sheet.cell(cell))), "or");
            match (misses.is_empty(), lacking.is_empty()) {
                (true, true) => format!("leave {} one place for both", sheet.values_in(cells[0], crusts, "and")),
                (true, false) => format!("need {lacking}"),
                (false, true) => format!("make that total {misses}"),
                (false, false) => format!("need {lacking}, or else make that total {misses}"),
            }
        })
    }

    fn skyline(self, seen: usize, domains: &[Set]) -> Option<String> {
        let (sheet, cells) = (self.view.sheet, self.view.cells);
        // For each greatest value so far, the fewest and the most values that can have been seen.
        let mut best: Vec<Option<[Set; 2]>> = vec![None; cells.len()];
        let join = |slot: &mut Option<[Set; 2]>, [few, many]: [Set; 2]| {
            let [fewest, most] = slot.get_or_insert([few, many]);
            *fewest = if set::count(few) < set::count(*fewest) { few } else { *fewest };
            *most = if set::count(many) > set::count(*most) { many } else { *most };
        };
        for (at, &cell) in cells.iter().enumerate() {
            let mut lower = (at == 0).then_some([0; 2]);
            for (value, slot) in best.iter_mut().enumerate() {
                let before = *slot;
                // So many different values cannot all be smaller.
                *slot = before.filter(|_| value >= at && domains[cell] & set::first(value) != 0);
                if let Some(lower) = lower.filter(|_| value >= at && domains[cell] >> value & 1 == 1) {
                    join(slot, lower.map(|it| it | set::only(value)));
                }
                before.into_iter().for_each(|it| join(&mut lower, it));
            }
        }
        let shown = |bound: &str, values: Set| {
            format!(
                "make them number {bound} {} (as with {})",
                set::count(values),
                sheet.values_in(cells[0], values, "and")
            )
        };
        match *best.last()? {
            None => self.words(|| "leave too few smaller values for the cells that are hidden".into()),
            Some([_, most]) if set::count(most) < seen => self.words(|| shown("at most", most)),
            Some([fewest, _]) if set::count(fewest) > seen => self.words(|| shown("at least", fewest)),
            _ => None,
        }
    }
}
