//! The shape of a term, by which what is made of it can be remembered.

use super::{Fact, Formula, Number, Part, Terms, Truth};
use crate::model::Var;

/// A larger term has no shape that is worth looking up.
pub const MAX_SHAPE_SIZE: u32 = 4000;

impl Terms {
    /// Adds to `key` what tells this truth from any other, whatever `vars` are. `None` if it is too large.
    pub fn spell(&self, truth: Truth, vars: &[Var], key: &mut Vec<i64>) -> Option<()> {
        (self.truth_extent(truth).size <= MAX_SHAPE_SIZE).then(|| spell(self, Part::Truth(truth), vars, key))
    }

    /// The parts of a total that a truth compares, in an order that owes nothing to when each was made. Those that
    /// share a variable come together, the smaller first.
    pub fn parts_in_order(&self, truth: Truth) -> Option<Vec<(Number, i64)>> {
        let Truth::Fact(id, _) = truth else { return None };
        let (&Fact::Equals(number, _) | &Fact::AtMost(number, _)) = self.fact(id) else { return None };
        let Formula::Sum(0, parts) = self.formula(number)? else { return None };
        let mut parts: Vec<_> = parts.iter().map(|&part| (self.vars_of_numbers([part.0].into_iter()), part)).collect();
        parts.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let first_akin = |vars: &[Var]| parts.iter().position(|(others, _)| others.iter().any(|it| vars.contains(it)));
        let mut ranked: Vec<_> = parts.iter().map(|(vars, part)| (first_akin(vars), *part)).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut families: Vec<_> = ranked.chunk_by(|(a, _), (b, _)| a == b).collect();
        families.sort_by_key(|family| family.len());
        Some(families.concat().into_iter().map(|(_, part)| part).collect())
    }

    /// As `spell`, for a comparison with the parts of its total in some order.
    pub fn spell_comparison(&self, truth: Truth, parts: &[(Number, i64)], vars: &[Var], key: &mut Vec<i64>) {
        let Truth::Fact(id, is_asserted) = truth else { return };
        let (&Fact::Equals(_, bound) | &Fact::AtMost(_, bound)) = self.fact(id) else { return };
        let is_equation = matches!(self.fact(id), Fact::Equals(..));
        key.extend([-16, is_asserted.into(), is_equation.into(), bound, parts.len() as i64]);
        for &(part, times) in parts {
            key.push(times);
            spell(self, Part::Number(part), vars, key);
        }
    }
}

/// Writes a term out in full, with each variable as its position.
fn spell(terms: &Terms, part: Part, vars: &[Var], key: &mut Vec<i64>) {
    let position = |var: u32| vars.iter().position(|&it| it == var as Var).unwrap_or(0) as i64;
    match part {
        Part::Truth(Truth::Fixed(holds)) => key.extend([-1, holds.into()]),
        Part::Truth(Truth::In(var, values)) => key.extend([-2, position(var), values.cast_signed()]),
        Part::Number(Number::Fixed(value)) => key.extend([-3, value]),
        Part::Number(Number::Var(var)) => key.extend([-4, position(var)]),
        Part::Network(_) | Part::Weights(_) => unreachable!("a network is too large to have a shape"),
        Part::Truth(Truth::Fact(id, is_asserted)) => {
            key.push(-5 - i64::from(is_asserted));
            match terms.fact(id) {
                // A mirror image has these the other way round.
                Fact::All(parts) if parts.iter().all(|part| matches!(part, Truth::In(..))) => {
                    key.extend([0, parts.len() as i64]);
                    let start = key.len();
                    parts.iter().for_each(|&part| spell(terms, Part::Truth(part), vars, key));
                    return key[start..].as_chunks_mut::<3>().0.sort_unstable();
                }
                Fact::All(parts) => key.extend([0, parts.len() as i64]),
                Fact::Equals(_, value) => key.extend([1, *value]),
                Fact::AtMost(_, value) => key.extend([2, *value]),
                Fact::DistinctAmong(members) => key.extend([6, members.len() as i64]),
                Fact::Distinct(parts) => key.extend([3, parts.len() as i64]),
                Fact::Accepts(automaton, state, inputs) => {
                    let automaton = terms.automaton(*automaton);
                    key.extend(
                        [4, inputs.len(), *state as usize, automaton.symbols, automaton.accepts.len()]
                            .map(|it| it as i64),
                    );
                    key.extend(
                        automaton
                            .next
                            .iter()
                            .map(|&it| i64::from(it))
                            .chain(automaton.accepts.iter().map(|&it| it.into())),
                    );
                }
                Fact::Network(_) => unreachable!("a network is too large to have a shape"),
                Fact::Connected(members) => {
                    key.extend([5, members.len() as i64]);
                    key.extend(members.iter().flat_map(|&((row, column), _)| [row, column].map(i64::from)));
                }
            }
            terms.fact(id).each_part(&mut |part| spell(terms, part, vars, key));
        }
        Part::Number(number) => {
            let Some(formula) = terms.formula(number) else { return };
            match formula {
                Formula::Lookup(_, table) => key.extend([-7, table.len() as i64].iter().chain(table.iter())),
                Formula::Sum(constant, parts) => {
                    key.extend([-8, *constant, parts.len() as i64].into_iter().chain(parts.iter().map(|it| it.1)))
                }
                Formula::Indicator(_) => key.push(-9),
                Formula::Total(..) => key.push(-15),
                Formula::Product(..) => key.push(-10),
                Formula::Quotient(..) => key.push(-11),
                Formula::Remainder(..) => key.push(-14),
                Formula::Pick(cases) => key.extend([-12, cases.len() as i64]),
                Formula::Greatest(parts) => key.extend([-13, parts.len() as i64]),
            }
            formula.each_part(&mut |part| spell(terms, part, vars, key));
        }
    }
}
