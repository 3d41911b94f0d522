//! The functions that make a number or a truth of a list.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Unroller;
use super::fault::Outcome;
use super::value::{Amount, Value};
use crate::language::written::Function;
use crate::model::ir::Automaton;
use crate::model::terms::{FALSE, Number, TRUE, Truth};
use crate::model::{Var, set};

/// Numbers, each with whether it is in its list.
type Members = SmallVec<[(Truth, Number); 12]>;

impl Unroller<'_> {
    pub(super) fn fold(&mut self, function: Function, arguments: &[Value]) -> Outcome<Value> {
        match (function, arguments) {
            (Function::Min | Function::Max, [_, _, ..]) => {
                self.fold(function, &[Value::list(arguments.iter().cloned())])
            }
            (Function::Sum | Function::Product | Function::Min | Function::Max | Function::CountDistinct, [list]) => {
                let (members, mut exists) = self.members(list)?;
                let number = match function {
                    Function::Sum => {
                        let mut parts = SmallVec::<[_; 12]>::new();
                        members.iter().for_each(|&member| parts.push((self.terms.pick(&[member]), 1)));
                        self.terms.sum(&parts)
                    }
                    Function::Product => self.product(&members),
                    Function::CountDistinct => self.count_distinct(&members)?,
                    _ => {
                        let has_any = self.terms.any(&members.iter().map(|it| it.0).collect::<SmallVec<[_; 12]>>());
                        exists = self.terms.and(exists, has_any);
                        self.extreme(&members, function == Function::Max)
                    }
                };
                Ok(Value::Amount(Amount { number, exists }))
            }
            (Function::Count | Function::All | Function::Any, [list]) => {
                let mut truths = SmallVec::<[Truth; 16]>::new();
                for member in self.list(list)?.iter() {
                    let truth = self.truth(&member.value)?;
                    let join = if function == Function::All {
                        crate::model::terms::Terms::implies
                    } else {
                        crate::model::terms::Terms::and
                    };
                    truths.push(join(&mut self.terms, member.is_present, truth));
                }
                Ok(match function {
                    Function::All => Value::Truth(self.terms.all(&truths)),
                    Function::Any => Value::Truth(self.terms.any(&truths)),
                    _ => Value::Amount(self.count(&truths).into()),
                })
            }
            (Function::Distinct, [Value::List(list)]) if list.iter().any(|it| matches!(it.value, Value::Shape(_))) => {
                self.distinct_shapes(list).map(Value::Truth)
            }
            (Function::Distinct, [list]) => {
                let (members, exists) = self.members(list)?;
                self.distinct(&members).map(|distinct| Value::Truth(self.terms.and(exists, distinct)))
            }
            (Function::Abs, [value]) => {
                let amount = self.amount(value)?;
                Ok(Value::Amount(Amount { number: self.terms.absolute(amount.number), ..amount }))
            }
            (Function::Leading, [list]) => {
                let mut truths = self.truths(list)?;
                for index in 1..truths.len() {
                    self.check_limits()?;
                    truths[index] = self.terms.and(truths[index - 1], truths[index]);
                }
                Ok(Value::Amount(self.count(&truths).into()))
            }
            (Function::Runs, [list]) => Ok(Value::Runs(self.truths(list)?.into())),
            (Function::Accepts, [list, moves, ends]) => {
                let automaton = self.automaton(moves, ends)?;
                self.matches(list, &Arc::new(automaton))
            }
            _ => self.on_board(function, arguments),
        }
    }

    /// The numbers of a list, and whether all that are in it exist.
    fn members(&mut self, list: &Value) -> Outcome<(Members, Truth)> {
        let (mut members, mut exist) = (Members::new(), Vec::new());
        for member in self.list(list)?.iter() {
            let amount = self.amount(&member.value)?;
            members.push((member.is_present, amount.number));
            exist.extend((amount.exists != TRUE).then(|| self.terms.implies(member.is_present, amount.exists)));
        }
        Ok((members, self.terms.all(&exist)))
    }

    fn truths(&mut self, list: &Value) -> Outcome<Vec<Truth>> {
        let list = self.closed(list)?;
        let mut truths = Vec::with_capacity(list.len());
        list.iter().try_for_each(|member| self.truth(&member.value).map(|truth| truths.push(truth)))?;
        Ok(truths)
    }

    fn count(&mut self, truths: &[Truth]) -> Number {
        if truths.iter().all(|truth| matches!(truth, Truth::Fixed(_))) {
            return Number::Fixed(truths.iter().filter(|&&truth| truth == TRUE).count() as i64);
        }
        let mut ones = SmallVec::<[_; 16]>::new();
        truths.iter().for_each(|&truth| ones.push((self.terms.indicator(truth), 1)));
        self.terms.sum(&ones)
    }

    fn product(&mut self, members: &[(Truth, Number)]) -> Number {
        match *members {
            [] => Number::Fixed(1),
            [(is_present, number)] => self.terms.choose(is_present, number, Number::Fixed(1)),
            _ => {
                let (left, right) = members.split_at(members.len() / 2);
                let (left, right) = (self.product(left), self.product(right));
                self.terms.product(left, right)
            }
        }
    }

    pub(super) fn extreme(&mut self, members: &[(Truth, Number)], is_greatest: bool) -> Number {
        if members.iter().all(|member| matches!(member, (TRUE, Number::Fixed(_)))) {
            let numbers = members.iter().map(|&(_, number)| number);
            return if is_greatest { numbers.max() } else { numbers.min() }.unwrap_or(Number::Fixed(0));
        }
        let bounds = members.iter().map(|member| self.terms.bounds(member.1));
        let neutral = if is_greatest { bounds.map(|it| it.0).min() } else { bounds.map(|it| it.1).max() };
        let Some(neutral) = neutral.map(Number::Fixed) else { return Number::Fixed(0) };
        let numbers: SmallVec<[_; 12]> =
            members.iter().map(|&(is_in, it)| self.terms.choose(is_in, it, neutral)).collect();
        if is_greatest { self.terms.greatest(&numbers) } else { self.terms.least(&numbers) }
    }

    /// `None` if the members' values are many.
    fn holders(&mut self, members: &[(Truth, Number)]) -> Outcome<Option<Vec<Vec<Truth>>>> {
        for &(_, number) in members {
            let Some(values) = self.terms.possible_values(number) else { return Ok(None) };
            self.charge(values.len())?;
        }
        Ok(Some(self.terms.holders(members)))
    }

    /// Whether each member is there and equals one before it.
    fn repeats(&mut self, members: &[(Truth, Number)]) -> Outcome<Vec<Truth>> {
        self.charge(2 * members.len() * members.len())?;
        let mut repeats = Vec::new();
        for (index, &(is_present, number)) in members.iter().enumerate() {
            let mut is_like = |&(was_present, earlier): &(Truth, Number)| {
                let is_equal = self.terms.equal(number, earlier);
                self.terms.and(was_present, is_equal)
            };
            let likes: Vec<Truth> = members[..index].iter().map(&mut is_like).collect();
            let is_like_any = self.terms.any(&likes);
            repeats.push(self.terms.and(is_present, is_like_any));
            self.check_limits()?;
        }
        Ok(repeats)
    }

    fn count_distinct(&mut self, members: &[(Truth, Number)]) -> Outcome<Number> {
        // Comparing two labels names neither, so a search learns it once. It takes a term for each pair.
        const MAX_COMPARED_LABELS: usize = 12;
        let is_label = |it: &(Truth, Number)| matches!(it.1, Number::Var(var) if self.puzzle.is_label(var as Var));
        let are_few_labels = members.len() <= MAX_COMPARED_LABELS && members.iter().all(is_label);
        let holders = if are_few_labels { None } else { self.holders(members)? };
        let truths: Vec<Truth> = match holders.filter(|it| it.len() <= set::MAX_VALUES) {
            Some(holders) => holders.iter().map(|holders| self.terms.any(holders)).collect(),
            None => {
                let repeats = self.repeats(members)?;
                members.iter().zip(repeats).map(|(it, repeat)| self.terms.and(it.0, self.terms.not(repeat))).collect()
            }
        };
        Ok(self.count(&truths))
    }

    fn distinct(&mut self, members: &[(Truth, Number)]) -> Outcome<Truth> {
        if members.iter().all(|member| member.0 == TRUE) {
            return Ok(self.terms.distinct(&members.iter().map(|member| member.1).collect::<SmallVec<[_; 16]>>()));
        }
        // Saying it value by value lets a search learn more, but takes a term for each member and value.
        const MIN_MEMBERS_OF_ONE_FACT: usize = 64;
        if members.len() >= MIN_MEMBERS_OF_ONE_FACT
            && members.iter().all(|it| matches!(it, (Truth::In(..), Number::Var(_))))
        {
            return Ok(self.terms.distinct_among(members));
        }
        let truths: Vec<Truth> = match self.holders(members)? {
            Some(holders) => holders.iter().map(|holders| self.terms.at_most_one(holders)).collect(),
            None => self.repeats(members)?.into_iter().map(|repeat| self.terms.not(repeat)).collect(),
        };
        Ok(self.terms.all(&truths))
    }

    pub(super) fn has_runs(&mut self, truths: &[Truth], lengths: &Value) -> Outcome<Truth> {
        let lengths = self.closed(lengths)?.iter().map(|it| self.integer(&it.value)).collect::<Outcome<Vec<i64>>>()?;
        let needed = lengths.iter().fold(-1i64, |needed, &length| needed.saturating_add(length.saturating_add(1)));
        if lengths.iter().any(|&length| length <= 0) || needed > truths.len() as i64 {
            return Ok(FALSE);
        } else if truths.iter().all(|truth| matches!(truth, Truth::Fixed(_))) {
            let runs = truths.split(|&truth| truth == FALSE).map(|run| run.len() as i64).filter(|&length| length > 0);
            return Ok(Truth::Fixed(runs.eq(lengths)));
        }
        let inputs: Vec<Number> = truths.iter().map(|&truth| self.terms.indicator(truth)).collect();
        Ok(self.terms.accepts(&Arc::new(Automaton::of_runs(&lengths)), &inputs))
    }

    /// Its states and its symbols count from 1, as lists do. A move to any other number leads nowhere.
    fn automaton(&mut self, moves: &Value, ends: &Value) -> Outcome<Automaton> {
        let rows = self.closed(moves)?.iter().map(|row| self.closed(&row.value)).collect::<Outcome<Vec<_>>>()?;
        let (states, symbols) = (rows.len().max(1), 1 + rows.iter().map(|row| row.len()).max().unwrap_or(0));
        self.charge(states.saturating_mul(symbols) / 4)?;
        let state_of = |number: i64| (1..=states as i64).contains(&number).then(|| number as u32 - 1);
        let (mut next, mut accepts) = (vec![Automaton::DEAD; states * symbols], vec![false; states]);
        for (row, next) in rows.iter().zip(next.chunks_mut(symbols)) {
            for (member, next) in row.iter().zip(&mut next[1..]) {
                *next = state_of(self.integer(&member.value)?).unwrap_or(Automaton::DEAD);
            }
        }
        for end in self.closed(ends)?.iter() {
            state_of(self.integer(&end.value)?).into_iter().for_each(|state| accepts[state as usize] = true);
        }
        Ok(Automaton { symbols, next, accepts })
    }

    pub(super) fn matches(&mut self, list: &Value, automaton: &Arc<Automaton>) -> Outcome<Value> {
        self.closed(list)?;
        let (members, exists) = self.members(list)?;
        let is_accepted = self.terms.accepts(automaton, &members.iter().map(|member| member.1).collect::<Vec<_>>());
        Ok(Value::Truth(self.terms.and(exists, is_accepted)))
    }
}
