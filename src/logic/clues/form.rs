//! What a unit means, in the terms that a person would argue in.

use std::sync::Arc;

use smallvec::SmallVec;

use super::bounds::Equation;
use super::quota::Quota;
use super::rows::Rows;
use crate::engine::Board;
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::logic::Sheet;
use crate::logic::networks::Junction;
use crate::model::ir::{Ir, Operation, Pairs};
use crate::model::terms::{Fact, Formula, Number, Terms, Truth};
use crate::model::{Set, Var, Vars, set};

/// The work on an equation grows with the square of its cells.
const MAX_ADDED_CELLS: usize = 128;

#[derive(Clone)]
pub enum UnitForm {
    /// It is about each cell by itself.
    Allow,
    Pairs(SmallVec<[[Var; 2]; 1]>, Arc<Pairs>),
    /// Only which values the cells hold matters, and not their order.
    Cage(CageRule),
    Equations(Vec<Equation>),
    Counts(Vec<Quota>),
    Between,
    Sandwich(i64),
    Skyline(usize),
    Written(Truth),
    Junction(Junction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CageRule {
    Sum(i64),
    Product(i64),
    Run,
    Other,
}

impl UnitForm {
    /// That of a plain clue.
    pub fn of(clue: &Clue, puzzle: &CheckedPuzzle, board: &Board) -> Self {
        let irs = clue.plain_ir(puzzle).unwrap_or_default();
        match irs.first() {
            _ if clue.cells.len() == 1 => Self::Allow,
            Some(Ir::Cage { operation: Operation::Sum, vars: cells, target }) => {
                target.small().map_or(Self::Allow, |total| Self::of_total(cells, total, clue, puzzle, board))
            }
            Some(Ir::Cage { operation: Operation::Product, target, .. }) => {
                Self::Cage(target.small().map_or(CageRule::Other, CageRule::Product))
            }
            _ if clue.rule.is_cage() => Self::Cage(CageRule::Other),
            Some(Ir::Relation { links, pairs }) => Self::Pairs(links.clone(), Arc::clone(pairs)),
            Some(Ir::OneOfSets { .. }) => Self::Cage(CageRule::Run),
            Some(Ir::Balance { added, subtracted: taken, difference: total }) => {
                Self::Equations(vec![Equation::exact([added, taken], *total, board)])
            }
            Some(Ir::EqualTotals { groups }) => {
                const LINKS: usize = 4;
                let later = |at: usize| groups[at + 1..].iter().take(LINKS).map(move |it| [&groups[at][..], it]);
                Self::Equations((0..groups.len()).flat_map(later).map(|it| Equation::exact(it, 0, board)).collect())
            }
            Some(Ir::AtLeast { .. }) => Self::Counts(irs.iter().filter_map(Quota::at_least).collect()),
            Some(Ir::Between { .. }) => Self::Between,
            Some(Ir::Sandwich { total, .. }) => Self::Sandwich(*total),
            Some(Ir::Skyline { seen, .. }) => Self::Skyline(*seen),
            _ => Self::Allow,
        }
    }

    fn of_total(cells: &[Var], total: i64, clue: &Clue, puzzle: &CheckedPuzzle, board: &Board) -> Self {
        match *cells {
            _ if clue.rule.is_cage() => Self::Cage(CageRule::Sum(total)),
            [a, b] => match Ir::relate([[a, b]], &puzzle.values, |a, b| a + b == total) {
                Ir::Relation { links, pairs } => Self::Pairs(links, pairs),
                _ => Self::Allow,
            },
            _ if board.all_differ(cells) => Self::Cage(CageRule::Sum(total)),
            _ => Self::Equations(vec![Equation::exact([cells, &[]], total, board)]),
        }
    }

    /// The part of a rule for the whole grid that is about these cells.
    pub fn on(&self, cells: &[Var]) -> Self {
        match (self, cells) {
            (Self::Pairs(_, pairs), &[a, b]) => Self::Pairs([[a, b]].into(), Arc::clone(pairs)),
            _ => self.clone(),
        }
    }

    /// That of one condition of a written clue, with its `rows` if it has some.
    pub fn of_condition(
        condition: Truth,
        cells: &[Var],
        rows: Option<&Rows>,
        clue: &Clue,
        puzzle: &CheckedPuzzle,
        board: &Board,
    ) -> Self {
        let Some(terms) = puzzle.terms.as_deref().filter(|_| cells.len() > 1) else { return Self::Allow };
        // A total that is only worked out from the rule's numbers would mean nothing to a person.
        let is_stated = |total: i64| {
            total == 0 || clue.numbers.contains(&total) || clue.rule.definition().is_some_and(|it| it.mentions(total))
        };
        // Nobody adds up shading or lines.
        let has_numbers = puzzle.values.len() > 2;
        let may_be_a_sum = cells.len() > 2 || has_numbers || !clue.cells.is_empty();
        let sum = may_be_a_sum.then(|| Weighted::of(terms, condition)).flatten();
        let form =
            sum.and_then(|sum| sum.count().or_else(|| sum.equation(is_stated, puzzle, board).filter(|_| has_numbers)));
        let form = match form {
            Some(form @ Self::Cage(_)) => return form,
            Some(form @ Self::Counts(_)) if !clue.cells.is_empty() => return form,
            form => form,
        };
        if let [a, b] = *cells {
            let pairs = || {
                let [rows, columns] = [a, b].map(|var| puzzle.values_of(var).len());
                let holds = |x, y| terms.evaluator(|var| if var as Var == a { x } else { y }).truth(condition);
                Arc::new(Pairs::new((0..rows).map(|x| set::positions(0..columns, |y| holds(x, y))).collect(), columns))
            };
            return Self::Pairs([[a, b]].into(), rows.map_or_else(pairs, |rows| rows.shared_pairs(pairs)));
        }
        form.unwrap_or(Self::Written(condition))
    }
}

/// One for each value of a variable.
type Weights = SmallVec<[i128; 3]>;

/// Each variable adds the weight of its value, and the total lies within bounds.
struct Weighted {
    weights: Vec<(Var, Weights)>,
    low: i128,
    high: i128,
}

impl Weighted {
    fn of(terms: &Terms, condition: Truth) -> Option<Self> {
        const UNBOUNDED: i128 = 1 << 100;
        let Truth::Fact(id, is_asserted) = condition else { return None };
        let (number, low, high) = match (terms.fact(id), is_asserted) {
            (&Fact::Equals(number, total), true) => (number, total.into(), total.into()),
            (&Fact::AtMost(number, most), true) => (number, -UNBOUNDED, most.into()),
            (&Fact::AtMost(number, most), false) => (number, i128::from(most) + 1, UNBOUNDED),
            _ => return None,
        };
        let Some(Formula::Sum(constant, parts)) = terms.formula(number) else { return None };
        let mut weights: Vec<(Var, Weights)> = Vec::with_capacity(parts.len());
        for &(part, times) in parts.iter() {
            let &[var] = terms.extent(part).scope.vars()? else { return None };
            let (values, mut table) = (terms.values(var), Weights::new());
            for index in 0..values.len() {
                let number = match (part, terms.formula(part)) {
                    (Number::Var(_), _) => values[index],
                    (_, Some(Formula::Indicator(Truth::In(_, counted)))) => (counted >> index & 1 == 1).into(),
                    _ => terms.evaluator(|_| index).number(part),
                };
                table.push(i128::from(times) * i128::from(number));
            }
            weights.push((var as Var, table));
        }
        weights.sort_by_key(|&(var, _)| var);
        weights.dedup_by(|(var, more), (same, table)| {
            table.iter_mut().zip(more.iter()).filter(|_| var == same).for_each(|(weight, more)| *weight += more);
            var == same
        });
        let constant = i128::from(*constant);
        Some(Self { weights, low: low - constant, high: high - constant })
    }

    /// As a count, if the same values weigh more by the same amount in every variable.
    fn count(&self) -> Option<UnitForm> {
        let table = &self.weights.first()?.1;
        let (&light, &heavy) = (table.iter().min()?, table.iter().max()?);
        let is_count = light < heavy
            && table.iter().all(|it| [light, heavy].contains(it))
            && self.weights.iter().all(|it| it.1 == *table);
        let (cells, gap) = (self.weights.len() as i128, Some(heavy - light).filter(|_| is_count)?);
        let least = (self.low - light * cells + gap - 1).div_euclid(gap).clamp(0, cells + 1) as usize;
        let most = (self.high - light * cells).div_euclid(gap).clamp(0, cells) as usize;
        let (values, all) = (set::positions(table, |&it| it == heavy), set::first(table.len()));
        let cells: Vars = self.weights.iter().map(|it| it.0).collect();
        // People count the rarer kind.
        let is_turned = set::count(values) > set::count(all & !values) && least <= most;
        Some(UnitForm::Counts(vec![match is_turned {
            true => Quota { values: all & !values, least: cells.len() - most, most: cells.len() - least, cells },
            false => Quota { values, least, most, cells },
        }]))
    }

    /// As an equation, if each variable is like a cell, and is added or taken away.
    fn equation(&self, is_stated: impl Fn(i64) -> bool, puzzle: &CheckedPuzzle, board: &Board) -> Option<UnitForm> {
        let mut sides = [Vec::new(), Vec::new()];
        for (var, table) in &self.weights {
            let has = |sign: &i128| table.iter().copied().eq(puzzle.values.iter().map(|&it| sign * i128::from(it)));
            sides[[1, -1].iter().position(has).filter(|_| *puzzle.values_of(*var) == puzzle.values)?].push(*var);
        }
        let (mut low, mut high) = (self.low, self.high);
        if sides[0].is_empty() {
            sides.swap(0, 1);
            (low, high) = (-high, -low);
        }
        let bounds = [low, high, low - 1, high + 1, -low, -high].map(i64::try_from);
        let is_known = bounds.into_iter().take(if low == high { 2 } else { 6 }).flatten().any(is_stated);
        match i64::try_from(low) {
            _ if self.weights.len() > MAX_ADDED_CELLS || !is_known => None,
            Ok(total) if low == high && sides[1].is_empty() && board.all_differ(&sides[0]) => {
                Some(UnitForm::Cage(CageRule::Sum(total)))
            }
            _ => Some(UnitForm::Equations(vec![Equation::new([&sides[0], &sides[1]], low, high, board)])),
        }
    }
}

/// A unit, with all that is needed to reason about it on any domains.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub sheet: &'a Sheet<'a>,
    pub clue: &'a Clue,
    pub cells: &'a [Var],
    pub form: &'a UnitForm,
    is_lone: bool,
}

impl<'a> View<'a> {
    pub fn of(sheet: &'a Sheet<'a>, index: usize) -> Self {
        let unit = &sheet.clues.units[index];
        let (clue, form) = (&sheet.puzzle.clues[unit.owner], &sheet.clues.forms[index]);
        Self { sheet, clue, cells: &unit.cells, form, is_lone: unit.is_lone }
    }

    /// Its cells, each once.
    pub fn each(self) -> impl Iterator<Item = Var> + Clone {
        let may_repeat = !self.clue.has_terms() && !self.clue.rule.is_cage();
        let is_new = move |it: &(usize, &Var)| !may_repeat || !self.cells[..it.0].contains(it.1);
        self.cells.iter().enumerate().filter(is_new).map(|it| *it.1)
    }

    /// Its cells that have several candidates.
    pub fn open(self, domains: &[Set]) -> Vars {
        self.each().filter(|&cell| !set::is_single(domains[cell])).collect()
    }

    /// Takes the only value of `cell` from the cells that must differ, and gives one that it leaves empty.
    pub fn clear(self, cell: Var, domains: &mut [Set]) -> Option<Var> {
        let (board, value) = (&self.sheet.board, domains[cell]);
        let cells = if board.peers(cell).is_empty() { &[] } else { self.cells };
        cells.iter().copied().filter(|&other| board.differ(cell, other)).find(|&other| {
            domains[other] &= !value;
            domains[other] == 0
        })
    }

    /// Whether it holds on domains that leave each of its cells one value.
    pub fn holds(self, domains: &[Set]) -> bool {
        let (puzzle, board) = (self.sheet.puzzle, &self.sheet.board);
        let number = |cell: Var| puzzle.values_of(cell)[set::lowest(domains[cell])];
        let repeats = |(at, &a): (usize, &Var)| {
            !board.peers(a).is_empty()
                && self.cells[..at].iter().any(|&b| domains[a] == domains[b] && board.differ(a, b))
        };
        !self.cells.iter().enumerate().any(repeats)
            && match self.form {
                UnitForm::Pairs(links, pairs) => {
                    links.iter().all(|&[a, b]| pairs.partners(0, domains[a]) & domains[b] != 0)
                }
                UnitForm::Cage(CageRule::Sum(total)) => {
                    self.cells.iter().map(|&it| i128::from(number(it))).sum::<i128>() == (*total).into()
                }
                UnitForm::Equations(equations) => equations.iter().all(|it| it.objection(self, domains).is_none()),
                UnitForm::Counts(counts) => counts.iter().all(|it| it.is_possible(domains)),
                UnitForm::Junction(junction) => junction.holds(domains),
                UnitForm::Written(condition) => puzzle
                    .terms
                    .as_deref()
                    .is_some_and(|terms| terms.evaluator(|var| set::lowest(domains[var as Var])).truth(*condition)),
                _ => {
                    let mut grid = vec![0; board.vars];
                    self.cells.iter().for_each(|&cell| grid[cell] = number(cell));
                    self.clue.holds_but_for_repeats(puzzle, &grid)
                }
            }
    }

    pub fn name(self) -> String {
        self.sheet.clue(self.clue)
    }

    /// The clue that an argument is under, with its sentence unless the argument shows what it asks.
    pub fn opening(self) -> String {
        let is_plain =
            matches!(self.form, UnitForm::Cage(_) | UnitForm::Equations(_) | UnitForm::Counts(_) | UnitForm::Pairs(..));
        match self.clue.is_familiar() {
            true if is_plain && !self.clue.cells.is_empty() => format!("by {},", self.name()),
            true => format!("by {},", self.sheet.clue_with_rule(self.clue)),
            false => format!("{}:{}", self.sheet.rule_of(self.clue), self.printed_alike(self.cells)),
        }
    }

    /// The one number in all of these cells, if the rule reads a map that has it so.
    pub fn shared_number(self, cells: &[Var]) -> Option<i64> {
        let number = |cell: &Var| *self.sheet.puzzle.maps.first()?.numbers.get(*cell)?;
        let shared = cells.first().and_then(number).filter(|&first| cells.iter().all(|it| number(it) == Some(first)));
        shared.filter(|_| cells.len() > 1 && self.clue.rule.definition().is_some_and(|it| it.uses_a_map()))
    }

    /// " r1c1 and r1c4 both show 5;", if they share a number.
    pub fn printed_alike(self, cells: &[Var]) -> String {
        match self.shared_number(cells) {
            Some(number) => {
                let (names, all) =
                    (self.sheet.cells(cells.iter().copied(), "and"), if cells.len() == 2 { "both" } else { "all" });
                format!(" {names} {all} show {number};")
            }
            None => String::new(),
        }
    }

    /// Whether its cells need differ from no other, as with shading or lines.
    pub fn is_lone(self) -> bool {
        self.is_lone
    }
}
