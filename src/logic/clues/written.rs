//! What a written condition comes to while its variables are still open.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::logic::Sheet;
use crate::logic::networks::Outlook;
use crate::model::terms::{Fact, Formula, Number, Place, Terms, Truth};
use crate::model::{Set, Var, set};

pub struct Partial<'a> {
    pub sheet: &'a Sheet<'a>,
    pub terms: &'a Terms,
    pub domains: &'a [Set],
    /// Without it, nothing is known of any network.
    pub outlook: Option<&'a Outlook<'a>>,
}

/// Multiples of variables, and a constant.
#[derive(Default)]
struct LinearSum {
    parts: SmallVec<[(Var, i128); 8]>,
    constant: i128,
}

impl<'a> Partial<'a> {
    pub fn new(sheet: &'a Sheet<'a>, domains: &'a [Set]) -> Option<Self> {
        Some(Self { sheet, terms: sheet.puzzle.terms.as_deref()?, domains, outlook: None })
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
    #[inline]
    pub fn truth(&self, truth: Truth) -> Option<bool> {
        match truth {
            Truth::Fixed(holds) => Some(holds),
            Truth::In(var, values) => decided(self.domains[var as Var], values),
            Truth::Fact(id, is_asserted) => self.fact(id).map(|holds| holds == is_asserted),
        }
    }

    #[inline(never)]
    fn fact(&self, id: u32) -> Option<bool> {
        match self.terms.fact(id) {
            Fact::All(parts) => {
                let mut parts = parts.iter().map(|&it| self.truth(it));
                parts
                    .try_fold(Some(true), |all, it| if it == Some(false) { None } else { Some(all.and(it)) })
                    .unwrap_or(Some(false))
            }
            &Fact::Equals(number, total) => self.equals(number, total),
            &Fact::AtMost(number, most) => {
                let (low, high) = self.range(number);
                (low > most.into() || high <= most.into()).then_some(high <= most.into())
            }
            Fact::Distinct(numbers) => self.crowd(numbers).map(|_| false),
            Fact::DistinctAmong(_) => None,
            Fact::Network(fact) => self.outlook?.fact(id, fact),
            Fact::Accepts(automaton, state, inputs) => self.dead_end(*automaton, *state, inputs).map(|_| false),
            Fact::Connected(members) => self.gap(members).map(|_| false),
        }
    }

    /// The least and the most that a number may be.
    pub fn range(&self, number: Number) -> (i128, i128) {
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
            (Number::Fixed(value), _) => point(value.into()),
            (_, None) => widest(),
            (_, Some(&Formula::Total(group, weights))) => self
                .outlook
                .and_then(|outlook| outlook.total(group, weights))
                .map(|(a, b)| (a.into(), b.into()))
                .unwrap_or_else(widest),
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

    fn equals(&self, number: Number, total: i64) -> Option<bool> {
        match self.range(number) {
            (low, high) if !(low..=high).contains(&total.into()) => Some(false),
            (low, high) if low == high => Some(true),
            _ => self.solved(number, total).and_then(|(var, values)| decided(self.domains[var], values)),
        }
    }

    /// Adds a multiple of a number to `sum`, if what is known makes it a plain sum of variables.
    fn add(&self, number: Number, times: i128, sum: &mut LinearSum) -> Option<()> {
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

    fn linear(&self, number: Number) -> Option<LinearSum> {
        let mut sum = LinearSum::default();
        self.add(number, 1, &mut sum).map(|()| sum)
    }

    /// The one open variable of an equation, and the value that would meet it, if there is one.
    fn solved(&self, number: Number, total: i64) -> Option<(Var, Set)> {
        let (LinearSum { parts, constant }, mut open) = (self.linear(number)?, None);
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
        let (automaton, mut states) = (self.terms.automaton(automaton), SmallVec::<[u32; 32]>::from_elem(start, 1));
        for (at, &input) in inputs.iter().enumerate() {
            let (low, high) = self.range(input);
            let has = |&symbol: &i64| match input {
                Number::Var(var) => self.terms.values(var).set_of(symbol) & self.domains[var as Var] != 0,
                _ => (low..=high).contains(&symbol.into()),
            };
            let earlier = std::mem::take(&mut states);
            for symbol in (0..automaton.symbols as i64).filter(has) {
                earlier.iter().filter_map(|&state| automaton.after(state, symbol)).for_each(|state| states.push(state));
            }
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
}

/// Whether a domain lies within some values, or outside them.
fn decided(domain: Set, values: Set) -> Option<bool> {
    (domain & values == 0 || domain & !values == 0).then_some(domain & values != 0)
}
