//! Why a unit plainly cannot be met, once something is supposed. The words follow "would".

use super::bounds::Equation;
use super::form::{CageRule, UnitForm, View};
use super::pairs;
use super::written::Partial;
use crate::logic::Removals;
use crate::logic::wording::all_of;
use crate::model::ir::Pairs;
use crate::model::{Set, Var, Vars, set};

/// Most objections are only tested for, so their words are optional.
#[derive(Clone, Copy)]
pub struct Objector<'a> {
    pub view: View<'a>,
    pub has_words: bool,
}

impl Objector<'_> {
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
            UnitForm::Cage(CageRule::Sum(total)) => unmet(&Equation::exact([view.cells, &[]], *total, &sheet.board)),
            UnitForm::Allow | UnitForm::Cage(_) | UnitForm::Junction(_) => None,
            UnitForm::Pairs(links, allowed) => self.pairs(links, allowed, domains, supposed),
            UnitForm::Equations(equations) => equations.iter().find_map(unmet),
            UnitForm::Counts(counts) => counts
                .iter()
                .find(|it| !it.is_possible(domains))
                .and_then(|it| self.words(|| it.objection(view, domains))),
            UnitForm::Between => self.between(domains),
            UnitForm::Sandwich(total) => self.sandwich(*total, domains),
            UnitForm::Skyline(seen) => self.skyline(*seen, domains),
            UnitForm::Written(condition) => {
                let partial = Partial::new(sheet, domains)?;
                (partial.truth(*condition) == Some(false)).then_some(())?;
                self.words(|| "break it".into())
            }
        }
    }

    /// A cell has no partner left, or two neighbours of the supposed cell, which must differ, have the same one only.
    fn pairs(self, links: &[[Var; 2]], allowed: &Pairs, domains: &[Set], supposed: Option<Var>) -> Option<String> {
        let sheet = self.view.sheet;
        let need = |&link: &[Var; 2]| {
            let side = usize::from(set::count(domains[link[1]]) < set::count(domains[link[0]]));
            let side = link.iter().position(|&it| Some(it) == supposed).unwrap_or(side);
            let partners =
                set::members(domains[link[side]]).map(|it| pairs::partners(allowed, link, side, it, &sheet.board));
            (link[1 - side], partners.fold(0, |all, it| all | it))
        };
        let is_beside = |link: &&[Var; 2]| link.iter().any(|&it| Some(it) == supposed);
        let beside = links.iter().filter(is_beside).map(need);
        if let Some((cell, needed)) = beside.clone().chain(links.iter().map(need)).find(|it| it.1 & domains[it.0] == 0)
        {
            return self.words(|| match needed {
                0 => format!("leave no value that fits {}", sheet.cell(cell)),
                _ => format!("need {} to be {}", sheet.cell(cell), sheet.values_in(cell, needed, "or")),
            });
        }
        let forced = beside.map(|(cell, needed)| (cell, needed & domains[cell])).filter(|it| set::is_single(it.1));
        let (a, b) = forced
            .clone()
            .find_map(|a| Some((a, forced.clone().find(|b| a.1 == b.1 && sheet.board.differ(a.0, b.0))?)))?;
        self.words(|| {
            format!(
                "need both {}, which must differ, to be {}",
                sheet.cells([a.0, b.0], "and"),
                sheet.values_in(a.0, a.1, "")
            )
        })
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
        // For each greatest value so far, the fewest and the most cells that can have been seen.
        let mut best: Vec<Option<(usize, usize)>> = vec![None; self.view.cells.len()];
        let join = |slot: &mut Option<(usize, usize)>, (few, many): (usize, usize)| {
            *slot = Some(slot.map_or((few, many), |it| (it.0.min(few), it.1.max(many))));
        };
        for (at, &cell) in self.view.cells.iter().enumerate() {
            let mut lower = (at == 0).then_some((0, 0));
            for (value, slot) in best.iter_mut().enumerate() {
                let before = *slot;
                // So many different values cannot all be smaller.
                *slot = before.filter(|_| value >= at && domains[cell] & set::first(value) != 0);
                if let Some((few, many)) = lower.filter(|_| value >= at && domains[cell] >> value & 1 == 1) {
                    join(slot, (few + 1, many + 1));
                }
                before.into_iter().for_each(|it| join(&mut lower, it));
            }
        }
        match *best.last()? {
            None => self.words(|| "leave too few smaller values for the cells that are hidden".into()),
            Some((_, most)) if most < seen => self.words(|| format!("let at most {most} be seen")),
            Some((fewest, _)) if fewest > seen => self.words(|| format!("let at least {fewest} be seen")),
            _ => None,
        }
    }
}
