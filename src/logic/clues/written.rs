//! What a written condition comes to while its variables are still open, and what it would need.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::logic::Sheet;
use crate::logic::wording::grouped;
use crate::model::{Set, Var, set};
use crate::terms::{Fact, Formula, Number, Place, Terms, Truth};

pub struct Partial<'a> {
    sheet: &'a Sheet<'a>,
    terms: &'a Terms,
    domains: &'a [Set],
}

/// Multiples of variables, and a constant.
#[derive(Default)]
struct Linear {
    parts: SmallVec<[(Var, i128); 8]>,
    constant: i128,
}

/// One way in which a false truth could have held.
#[derive(PartialEq)]
enum Need {
    Values(Var, Set),
    Other(String),
}

impl<'a> Partial<'a> {
    pub fn new(sheet: &'a Sheet<'a>, domains: &'a [Set]) -> Option<Self> {
        Some(Self { sheet, terms: sheet.puzzle.terms.as_deref()?, domains })
    }

    /// Whether one value of this cell could be enough to make the condition false.
    pub fn hinges_on(&self, condition: Truth) -> impl Fn(Var) -> bool + use<> {
        let mut scopes = Vec::new();
        if let Truth::Fact(id, false) = condition
            && let Fact::All(parts) = self.terms.fact(id)
        {
            scopes.extend(
                parts.iter().filter(|&&it| self.truth(it).is_none()).map(|&it| self.terms.truth_extent(it).scope),
            );
        }
        let is_met = self.truth(condition) == Some(true);
        move |cell| !is_met && scopes.iter().all(|it| it.vars().is_none_or(|vars| vars.contains(&(cell as u32))))
    }

    /// `None` if it may go either way.
    pub fn truth(&self, truth: Truth) -> Option<bool> {
        match truth {
            Truth::Fixed(holds) => Some(holds),
            Truth::In(var, values) => decided(self.domains[var as Var], values),
            Truth::Fact(id, is_asserted) => self.fact(id).map(|holds| holds == is_asserted),
        }
    }

    fn fact(&self, id: u32) -> Option<bool> {
        match self.terms.fact(id) {
            Fact::All(parts) => {
                let mut parts = parts.iter().map(|&it| self.truth(it));
                parts
                    .try_fold(Some(true), |all, it| if it == Some(false) { None } else { Some(all.and(it)) })
                    .unwrap_or(Some(false))
            }
            &Fact::Equals(number, total) => match self.range(number) {
                (low, high) if !(low..=high).contains(&total.into()) => Some(false),
                (low, high) if low == high => Some(true),
                _ => self.solved(number, total).and_then(|(var, values)| decided(self.domains[var], values)),
            },
            &Fact::AtMost(number, most) => {
                let (low, high) = self.range(number);
                (low > most.into() || high <= most.into()).then_some(high <= most.into())
            }
            Fact::Distinct(numbers) => self.crowd(numbers).map(|_| false),
            Fact::Accepts(automaton, state, inputs) => self.dead_end(*automaton, *state, inputs).map(|_| false),
            Fact::Connected(members) => self.gap(members).map(|_| false),
        }
    }

    /// The least and the most that a number may be.
    fn range(&self, number: Number) -> (i128, i128) {
        let hull = |ranges: &mut dyn Iterator<Item = (i128, i128)>| {
            ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0))
        };
        let point = |it: i128| (it, it);
        let widest = || (self.terms.bounds(number).0.into(), self.terms.bounds(number).1.into());
        match (number, self.terms.formula(number)) {
            (Number::Var(var), _) => {
                let (values, domain) = (self.terms.values(var), self.domains[var as Var]);
                (values[set::lowest(domain)].into(), values[set::highest(domain)].into())
            }
            (_, None) => widest(),
            (_, Some(Formula::Lookup(var, table))) => {
                hull(&mut set::members(self.domains[*var as Var]).map(|it| point(table[it].into())))
            }
            (_, Some(Formula::Sum(constant, parts))) => {
                parts.iter().fold(point((*constant).into()), |sum, &(part, times)| {
                    let (low, high) = self.range(part);
                    let [a, b] = [low, high].map(|it| it * i128::from(times));
                    (sum.0 + a.min(b), sum.1 + a.max(b))
                })
            }
            (_, Some(Formula::Indicator(truth))) => self.truth(*truth).map_or((0, 1), |it| point(it.into())),
            (_, Some(Formula::Product(a, b))) => {
                let ((a, b), (c, d)) = (self.range(*a), self.range(*b));
                hull(&mut [a * c, a * d, b * c, b * d].into_iter().map(point))
            }
            (_, Some(formula @ (Formula::Quotient(a, b) | Formula::Remainder(a, b)))) => {
                match (self.range(*a), self.range(*b)) {
                    ((a, b), (c, d)) if c == d && c > 0 && matches!(formula, Formula::Quotient(..)) => {
                        (a.div_euclid(c), b.div_euclid(c))
                    }
                    ((a, b), (c, d)) if c == d && c > 0 && a == b => point(a.rem_euclid(c)),
                    _ => widest(),
                }
            }
            (_, Some(Formula::Pick(cases))) => match cases.iter().find(|it| self.truth(it.0) == Some(true)) {
                Some(case) => self.range(case.1),
                None => hull(
                    &mut cases
                        .iter()
                        .filter(|it| self.truth(it.0).is_none())
                        .map(|it| self.range(it.1))
                        .chain([(0, 0)]),
                ),
            },
            (_, Some(Formula::Greatest(numbers))) => {
                numbers.iter().map(|&it| self.range(it)).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or((0, 0))
            }
        }
    }

    /// Adds a multiple of a number to `sum`, if what is known makes it a plain sum of variables.
    fn add(&self, number: Number, times: i128, sum: &mut Linear) -> Option<()> {
        let known = |number: Number| Some(self.range(number)).filter(|it| it.0 == it.1).map(|it| it.0);
        match (number, self.terms.formula(number)) {
            _ if times == 0 => {}
            (Number::Var(var), _) => sum.parts.push((var as Var, times)),
            (_, Some(Formula::Sum(constant, parts))) => {
                sum.constant += times * i128::from(*constant);
                parts.iter().try_for_each(|&(part, more)| self.add(part, times * i128::from(more), sum))?;
            }
            (_, Some(Formula::Pick(cases))) if cases.iter().all(|it| self.truth(it.0).is_some()) => {
                cases
                    .iter()
                    .filter(|it| self.truth(it.0) == Some(true))
                    .try_for_each(|it| self.add(it.1, times, sum))?;
            }
            (_, Some(&Formula::Product(a, b))) => {
                let (factor, other) = known(a).map(|it| (it, b)).or_else(|| Some((known(b)?, a)))?;
                self.add(other, times * factor, sum)?;
            }
            _ => sum.constant += times * known(number)?,
        }
        Some(())
    }

    fn linear(&self, number: Number) -> Option<Linear> {
        let mut sum = Linear::default();
        self.add(number, 1, &mut sum).map(|()| sum)
    }

    /// The one open variable of an equation, and the value that would meet it, if there is one.
    fn solved(&self, number: Number, total: i64) -> Option<(Var, Set)> {
        let (Linear { parts, constant }, mut open) = (self.linear(number)?, None);
        let mut rest = i128::from(total) - constant;
        for (var, times) in parts {
            if set::is_single(self.domains[var]) {
                rest -= times * self.range(Number::Var(var as u32)).0;
            } else if open.replace((var, times)).is_some() {
                return None;
            }
        }
        let (var, times) = open?;
        let value = i64::try_from(rest / times).ok().filter(|_| rest % times == 0);
        Some((var, value.map_or(0, |it| self.terms.values(var as u32).set_of(it))))
    }

    /// Some variables that must differ, and have too few values between them.
    fn crowd(&self, numbers: &[Number]) -> Option<(Vec<Var>, Set)> {
        let plain = |it: &Number| if let Number::Var(var) = *it { Some(var as Var) } else { None };
        let vars =
            numbers.iter().filter_map(plain).filter(|&it| *self.terms.values(it as u32) == self.sheet.puzzle.values);
        let all = vars.clone().fold(0, |all, it| all | self.domains[it]);
        let within = |values: Set| vars.clone().filter(move |&it| self.domains[it] & !values == 0);
        let values =
            vars.clone().map(|it| self.domains[it]).chain([all]).find(|&it| within(it).count() > set::count(it))?;
        Some((within(values).collect(), values))
    }

    /// The input at which an automaton can go no further, or their number if it only fails to finish.
    fn dead_end(&self, automaton: usize, start: u32, inputs: &[Number]) -> Option<usize> {
        let (automaton, mut states) = (self.terms.automaton(automaton), vec![start]);
        for (at, &input) in inputs.iter().enumerate() {
            let (low, high) = self.range(input);
            let has = |&symbol: &i64| match input {
                Number::Var(var) => self.terms.values(var).set_of(symbol) & self.domains[var as Var] != 0,
                _ => (low..=high).contains(&symbol.into()),
            };
            let symbols = (0..automaton.symbols as i64).filter(has);
            states =
                symbols.flat_map(|symbol| states.iter().filter_map(move |&it| automaton.after(it, symbol))).collect();
            states.sort_unstable();
            states.dedup();
            if states.is_empty() {
                return Some(at);
            }
        }
        (!states.iter().any(|&it| automaton.accepts[it as usize])).then_some(inputs.len())
    }

    /// Two places that must be in a group, and that nothing can join.
    fn gap(&self, members: &[(Place, Truth)]) -> Option<[Place; 2]> {
        let mut left: FxHashMap<Place, bool> = FxHashMap::default();
        for (place, state) in members.iter().map(|it| (it.0, self.truth(it.1))).filter(|it| it.1 != Some(false)) {
            *left.entry(place).or_default() |= state.is_some();
        }
        let sure = |left: &FxHashMap<Place, bool>| members.iter().map(|it| it.0).find(|it| left.get(it) == Some(&true));
        let first = sure(&left)?;
        let mut frontier = vec![first];
        while let Some((row, column)) = frontier.pop() {
            if left.remove(&(row, column)).is_some() {
                frontier.extend([
                    (row.wrapping_sub(1), column),
                    (row + 1, column),
                    (row, column.wrapping_sub(1)),
                    (row, column + 1),
                ]);
            }
        }
        Some([first, sure(&left)?])
    }

    /// What a false condition would need, to follow "would".
    pub fn objection(&self, condition: Truth, supposed: Option<Var>) -> String {
        let mut needs = Vec::new();
        self.needs(condition, supposed, &mut needs);
        let (mut values, mut others) = (Vec::new(), Vec::new());
        for need in needs {
            match need {
                Need::Values(var, set) => values.push((var, set)),
                Need::Other(text) => others.push(text),
            }
        }
        let to_be = |(var, values): (Var, Set)| {
            let rest = self.terms.all_values(var as u32) & !values;
            match set::count(rest) < set::count(values) {
                true => (format!("not to be {}", self.sheet.values_in(var, rest, "or")), var),
                false => (format!("to be {}", self.sheet.values_in(var, values, "or")), var),
            }
        };
        let values = grouped(super::merged(values).into_iter().map(to_be));
        let told = values.into_iter().map(|(text, vars)| format!("{} {text}", self.sheet.cells(vars, "or")));
        match told.chain(others).collect::<Vec<_>>() {
            needs if needs.is_empty() => "break it, whatever the open cells hold".into(),
            needs => format!("need {}", needs.join(", or ")),
        }
    }

    /// Adds the ways in which a false truth could have held, but for those that the supposed value itself shuts out.
    fn needs(&self, truth: Truth, supposed: Option<Var>, needs: &mut Vec<Need>) {
        let scope = self.terms.truth_extent(truth).scope;
        let others = scope
            .vars()
            .map(|vars| vars.iter().map(|&it| it as Var).filter(|&it| Some(it) != supposed).collect::<Vec<_>>());
        let need = match (others.as_deref(), truth) {
            (Some([]), _) => return,
            (Some(&[var]), _) => {
                let index =
                    |it: u32, value: usize| if it as Var == var { value } else { set::lowest(self.domains[it as Var]) };
                let holds = |value: usize| self.terms.evaluator(|it| index(it, value)).truth(truth);
                Need::Values(var, set::positions(0..self.terms.values(var as u32).len(), holds))
            }
            (_, Truth::Fact(id, is_asserted)) => match (self.terms.fact(id), is_asserted) {
                (Fact::All(parts), true) => {
                    let of = |&part: &Truth| {
                        let mut own = Vec::new();
                        self.needs(part, supposed, &mut own);
                        own
                    };
                    let fewest = parts.iter().filter(|&&it| self.truth(it) == Some(false)).map(of).min_by_key(Vec::len);
                    return fewest
                        .into_iter()
                        .flatten()
                        .for_each(|it| needs.extend((!needs.contains(&it)).then_some(it)));
                }
                (Fact::All(parts), false) => {
                    return parts.iter().for_each(|&it| self.needs(self.terms.not(it), supposed, needs));
                }
                (fact, _) => self.need(fact, truth, is_asserted),
            },
            _ => return,
        };
        needs.extend((!needs.contains(&need)).then_some(need));
    }

    fn need(&self, fact: &Fact, truth: Truth, is_asserted: bool) -> Need {
        let sheet = self.sheet;
        let cells = || sheet.span(&self.terms.vars_under(&[truth]), "and");
        Need::Other(match *fact {
            Fact::Equals(number, total) | Fact::AtMost(number, total) => {
                let is_equation = matches!(fact, Fact::Equals(..));
                if let Some((var, values)) =
                    self.solved(number, total).filter(|it| is_equation && is_asserted && it.1 != 0)
                {
                    return Need::Values(var, values);
                }
                let sum = self.linear(number).filter(|it| !it.parts.is_empty());
                let sign = if sum.as_ref().is_some_and(|it| it.parts.iter().all(|part| part.1 < 0)) { -1 } else { 1 };
                let shown = |it: i128| sign * (it - sum.as_ref().map_or(0, |it| it.constant));
                let name = sum
                    .as_ref()
                    .map_or_else(|| format!("the rule's figure for {}", cells()), |it| self.written(it, sign));
                let [at_least, at_most] = if sign > 0 { ["at least", "at most"] } else { ["at most", "at least"] };
                let ((low, high), total) = (self.range(number), i128::from(total));
                let wanted = match (is_equation, is_asserted) {
                    (true, true) => format!("to be {}", shown(total)),
                    (true, false) => return Need::Other(format!("{name} not to be {}", shown(total))),
                    (false, true) => format!("to be {at_most} {}", shown(total)),
                    (false, false) => format!("to be {at_least} {}", shown(total + 1)),
                };
                match () {
                    () if low == high => format!("{name} {wanted} (it is {})", shown(low)),
                    () if low > total => format!("{name} {wanted} (it is {at_least} {})", shown(low)),
                    () if high <= total => format!("{name} {wanted} (it is {at_most} {})", shown(high)),
                    () => format!("{name} {wanted} (no value makes it so)"),
                }
            }
            Fact::Distinct(ref numbers) => {
                let (vars, values) = self.crowd(numbers).unwrap_or_default();
                let values = sheet.values_in(0, values, "and");
                format!("{} to differ with only {values} between them", sheet.cells(vars, "and"))
            }
            Fact::Accepts(automaton, state, ref inputs) => {
                let input = self.dead_end(automaton, state, inputs).and_then(|at| inputs.get(at));
                match input.and_then(|&it| self.terms.extent(it).scope.vars()?.first().copied()) {
                    Some(var) => {
                        format!("another value in {}, as no start of the line fits that one", sheet.cell(var as Var))
                    }
                    None => "a longer line to finish the pattern".into(),
                }
            }
            Fact::Connected(ref members) => {
                let places = self.gap(members).into_iter().flatten();
                let cells = places.filter_map(|(row, column)| sheet.puzzle.layout.cell_at(row.into(), column.into()));
                format!("a path between {} where none is left", sheet.cells(cells, "and"))
            }
            Fact::All(_) => cells(),
        })
    }

    /// "r1c1 + 2×r1c2 - r1c3".
    fn written(&self, sum: &Linear, sign: i128) -> String {
        let mut parts = sum.parts.clone();
        parts.sort_by_key(|it| sign * it.1 < 0);
        let part = |&(var, times): &(Var, i128)| {
            let factor = if times.abs() == 1 { String::new() } else { format!("{}×", times.abs()) };
            format!("{}{factor}{}", if sign * times < 0 { '-' } else { '+' }, self.sheet.cell(var))
        };
        parts.iter().map(part).collect::<String>().trim_start_matches('+').into()
    }
}

/// Whether a domain lies within some values, or outside them.
fn decided(domain: Set, values: Set) -> Option<bool> {
    (domain & values == 0 || domain & !values == 0).then_some(domain & values != 0)
}
