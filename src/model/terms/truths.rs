//! Builds truths.

use std::sync::Arc;

use num_integer::Integer;
use smallvec::SmallVec;

use super::{Excess, FALSE, Fact, Formula, Number, Place, TRUE, Terms, Truth};
use crate::model::ir::Automaton;
use crate::model::{Set, set};

type Truths = SmallVec<[Truth; 12]>;

impl Terms {
    #[inline]
    pub fn within(&self, var: u32, values: Set) -> Truth {
        let all = self.all_values(var);
        match values & all {
            0 => FALSE,
            values if values == all => TRUE,
            values => Truth::In(var, values),
        }
    }

    #[inline]
    pub fn not(&self, truth: Truth) -> Truth {
        match truth {
            Truth::Fixed(holds) => Truth::Fixed(!holds),
            Truth::In(var, values) => Truth::In(var, self.all_values(var) & !values),
            Truth::Fact(id, is_asserted) => Truth::Fact(id, !is_asserted),
        }
    }

    #[inline]
    pub fn and(&mut self, a: Truth, b: Truth) -> Truth {
        match (a, b) {
            (TRUE, other) | (other, TRUE) => other,
            (FALSE, _) | (_, FALSE) => FALSE,
            (Truth::In(var, _), Truth::In(other, _)) if var != other => {
                self.work += 2;
                self.store_fact(Fact::All([a.min(b), a.max(b)].into()))
            }
            _ => self.all(&[a, b]),
        }
    }

    #[inline]
    pub fn or(&mut self, a: Truth, b: Truth) -> Truth {
        let neither = self.and(self.not(a), self.not(b));
        self.not(neither)
    }

    #[inline]
    pub fn implies(&mut self, a: Truth, b: Truth) -> Truth {
        self.or(self.not(a), b)
    }

    pub fn either(&mut self, condition: Truth, yes: Truth, no: Truth) -> Truth {
        if yes == no {
            return yes;
        }
        let (yes, no) = (self.implies(condition, yes), self.or(condition, no));
        self.and(yes, no)
    }

    pub fn any(&mut self, truths: &[Truth]) -> Truth {
        if let [only] = *truths {
            return only;
        }
        let negations: Truths = truths.iter().map(|&truth| self.not(truth)).collect();
        let none = self.all(&negations);
        self.not(none)
    }

    pub fn all(&mut self, truths: &[Truth]) -> Truth {
        if truths.iter().all(|truth| matches!(truth, Truth::Fixed(_))) {
            return Truth::Fixed(!truths.contains(&FALSE));
        }
        let mut parts = Truths::new();
        for truth in truths {
            match *self.conjuncts(truth) {
                [] => {}
                [only] => parts.push(only),
                ref several => parts.extend_from_slice(several),
            }
        }
        self.work += parts.len();
        parts.sort_unstable();
        let mut is_false = parts.first() == Some(&FALSE);
        parts.dedup_by(|later, earlier| match (*later, earlier) {
            (Truth::In(var, values), Truth::In(other, shared)) if var == *other => {
                *shared &= values;
                is_false |= *shared == 0;
                true
            }
            (Truth::Fact(id, is_asserted), Truth::Fact(other, was_asserted)) if id == *other => {
                is_false |= is_asserted != *was_asserted;
                true
            }
            _ => false,
        });
        match parts[..] {
            _ if is_false => FALSE,
            [] => TRUE,
            [only] => only,
            _ => self.store_fact(Fact::All(parts[..].into())),
        }
    }

    /// The truths that must all hold for this one to.
    #[inline]
    pub fn conjuncts<'a>(&'a self, truth: &'a Truth) -> &'a [Truth] {
        if let Truth::Fact(id, true) = *truth
            && let Fact::All(parts) = self.fact(id)
        {
            return parts;
        }
        if *truth == TRUE { &[] } else { std::slice::from_ref(truth) }
    }

    pub fn equal(&mut self, a: Number, b: Number) -> Truth {
        match (a, b) {
            (Number::Fixed(a), Number::Fixed(b)) => Truth::Fixed(a == b),
            (Number::Var(var), Number::Fixed(value)) | (Number::Fixed(value), Number::Var(var)) => {
                self.within(var, self.values(var).set_of(value))
            }
            (Number::Var(a), Number::Var(b))
                if a != b && self.values(a).len() > 1 && self.values(a) == self.values(b) =>
            {
                self.equal_vars([a.min(b), a.max(b)])
            }
            _ => self.compare(&[(a, 1), (b, -1)], 0, true),
        }
    }

    /// What `compare` gives for two variables with the same values. Rules ask this most, and mostly from both sides.
    fn equal_vars(&mut self, vars @ [a, b]: [u32; 2]) -> Truth {
        self.work += 2;
        if let Some(&known) = self.equalities.get(&vars) {
            return known;
        }
        let difference = self.sum_of_merged(0, &[(Number::Var(a), 1), (Number::Var(b), -1)]);
        let truth = self.store_fact(Fact::Equals(difference, 0));
        if self.excess.is_none() {
            self.equalities.insert(vars, truth);
        }
        truth
    }

    /// Whether `a + gap <= b`.
    pub fn at_most(&mut self, a: Number, gap: i64, b: Number) -> Truth {
        match (a, b) {
            (Number::Fixed(a), Number::Fixed(b)) => Truth::Fixed(a + gap <= b),
            (Number::Var(var), Number::Fixed(b)) => self.within(var, self.values(var).between(i64::MIN, b - gap)),
            (Number::Fixed(a), Number::Var(var)) => self.within(var, self.values(var).between(a + gap, i64::MAX)),
            _ => self.compare(&[(a, 1), (b, -1)], -gap, false),
        }
    }

    /// Whether some multiples total `bound`, or, unless `is_exact`, less.
    pub fn compare(&mut self, multiples: &[(Number, i64)], bound: i64, is_exact: bool) -> Truth {
        let (constant, mut parts) = self.merged(multiples);
        let ((low, high), bound) = (self.bounds_of_merged(&parts), bound - constant);
        let factor = parts.iter().fold(0, |factor: i64, part| if factor == 1 { 1 } else { factor.gcd(&part.1) });
        if bound < low || (is_exact && (bound > high || bound % factor.max(1) != 0)) {
            return FALSE;
        } else if high <= bound && (!is_exact || low == high) {
            return TRUE;
        } else if let Some(truth) = self.compare_ladder(&parts, Number::Fixed(0), bound, is_exact) {
            return truth;
        }
        if bound == low || bound == high {
            let settled = |&(part, times): &(Number, i64)| match self.formula(part) {
                Some(&Formula::Indicator(truth)) => {
                    Some(if (times > 0) == (bound == high) { truth } else { self.not(truth) })
                }
                _ => None,
            };
            if let Some(truths) = parts.iter().map(settled).collect::<Option<Truths>>() {
                return self.all(&truths);
            }
        }
        // One spelling for each comparison: no common factor, and the first multiple positive.
        let is_turned = parts[0].1 < 0;
        parts.iter_mut().for_each(|part| part.1 /= if is_turned { -factor } else { factor });
        let bound = bound.div_euclid(factor);
        let number = self.sum_of_merged(0, &parts);
        let bound = if is_turned { -bound - i64::from(!is_exact) } else { bound };
        let truth = self.store_fact(if is_exact { Fact::Equals(number, bound) } else { Fact::AtMost(number, bound) });
        if is_turned && !is_exact { self.not(truth) } else { truth }
    }

    pub fn distinct(&mut self, numbers: &[Number]) -> Truth {
        let mut numbers: SmallVec<[Number; 16]> = numbers.into();
        numbers.sort_unstable();
        let (fixed, open) = numbers.split_at(numbers.partition_point(|it| matches!(it, Number::Fixed(_))));
        if numbers.windows(2).any(|pair| pair[0] == pair[1]) {
            return FALSE;
        }
        let is_narrow = |&number: &Number| self.possible_values(number).is_some();
        // The compiler may have to compare every two, or each with every value.
        self.work += open.len()
            * if open.iter().all(|it| matches!(it, Number::Var(_)) || is_narrow(it)) { 8 } else { 8 * open.len() };
        let mut truths = Truths::new();
        let fixed_pairs = fixed.iter().flat_map(|&a| open.iter().map(move |&b| (a, b)));
        for (a, b) in fixed_pairs.chain((open.len() == 2).then(|| (open[0], open[1]))) {
            if self.work > crate::text::bounds::MAX_UNROLL_WORK && self.max_depth != u16::MAX {
                break;
            }
            let equal = self.equal(a, b);
            self.work += 1;
            truths.push(self.not(equal));
        }
        if open.len() > 2 {
            truths.push(self.store_fact(Fact::Distinct(open.into())));
        }
        self.all(&truths)
    }

    pub fn distinct_among(&mut self, members: &[(Truth, Number)]) -> Truth {
        self.store_fact(Fact::DistinctAmong(members.iter().copied().filter(|it| it.0 != FALSE).collect()))
    }

    /// For each value that a member can have, whether each such member is there with it. Each has few values.
    pub fn holders(&mut self, members: &[(Truth, Number)]) -> Vec<Vec<Truth>> {
        let mut cases = Vec::new();
        for (index, &(_, number)) in members.iter().enumerate() {
            cases.extend(self.possible_values(number).into_iter().flatten().map(|value| (value, index)));
        }
        cases.sort_unstable();
        cases.dedup();
        let mut holds = |&(value, index): &(i64, usize)| {
            let is_equal = self.equal(members[index].1, Number::Fixed(value));
            self.and(members[index].0, is_equal)
        };
        cases.chunk_by(|a, b| a.0 == b.0).map(|alike| alike.iter().map(&mut holds).collect()).collect()
    }

    pub fn at_most_one(&mut self, truths: &[Truth]) -> Truth {
        match *truths {
            [_] => TRUE,
            [a, b] => self.implies(a, self.not(b)),
            _ => {
                let ones: SmallVec<[_; 16]> = truths.iter().map(|&truth| (self.indicator(truth), 1)).collect();
                self.compare(&ones, 1, false)
            }
        }
    }

    /// A short list that has every value that the number can take.
    pub fn possible_values(&self, number: Number) -> Option<SmallVec<[i64; 16]>> {
        let (low, high) = self.bounds(number);
        match self.extent(number).scope.vars() {
            Some(&[var]) => {
                Some((0..self.values(var).len()).map(|index| self.evaluator(|_| index).number(number)).collect())
            }
            _ => (high - low < set::MAX_VALUES as i64).then(|| (low..=high).collect()),
        }
    }

    pub fn accepts(&mut self, automaton: &Arc<Automaton>, inputs: &[Number]) -> Truth {
        let index = *self.automaton_ids.entry(Arc::clone(automaton)).or_insert(self.automata.len());
        self.automata.extend((index == self.automata.len()).then(|| Arc::clone(automaton)));
        self.work += automaton.accepts.len() * inputs.len() / 4;
        let known_facts = self.facts.len();
        let truth = self.accepts_from(index, 0, inputs);
        if let (Truth::Fact(id, _), Some(left)) = (truth, self.moves_left)
            && self.facts.len() > known_facts
        {
            // Counting takes as long as unfolding, so it waits until the limit may be near.
            self.uncounted.push(id);
            let symbols = |&input: &Number| match self.extent(input).scope.vars() {
                Some(&[var]) => self.values(var).len(),
                _ => set::MAX_VALUES.max(automaton.symbols + 1),
            };
            self.most_uncounted += automaton.accepts.len() * inputs.iter().map(symbols).sum::<usize>();
            if self.most_uncounted > left {
                self.most_uncounted = 0;
                std::mem::take(&mut self.uncounted).into_iter().for_each(|id| self.charge_moves(id));
            }
        }
        truth
    }

    /// Counts the edges of the diagram that the compiler will unfold, with no memory for them.
    fn charge_moves(&mut self, id: u32) {
        let (Some(mut left), Fact::Accepts(automaton, start, inputs)) = (self.moves_left, self.fact(id).clone()) else {
            return;
        };
        let automaton = Arc::clone(&self.automata[automaton]);
        let (mut states, mut is_met) = (vec![start], vec![false; automaton.accepts.len()]);
        for &input in inputs.iter() {
            let (low, high) = self.bounds(input);
            let any_symbol = || (low.max(0)..=high.min(automaton.symbols as i64)).collect();
            let symbols = self.possible_values(input).unwrap_or_else(any_symbol);
            let Some(rest) = left.checked_sub(states.len().saturating_mul(symbols.len())) else {
                return self.excess = Some(Excess::Moves);
            };
            (left, states) = (rest, automaton.spread(&states, &symbols, &mut is_met));
            if states.is_empty() {
                break;
            }
        }
        self.moves_left = Some(left);
    }

    pub(super) fn accepts_from(&mut self, automaton: usize, mut state: u32, mut inputs: &[Number]) -> Truth {
        while let [Number::Fixed(symbol), rest @ ..] = inputs {
            let Some(next) = self.automata[automaton].after(state, *symbol) else { return FALSE };
            (state, inputs) = (next, rest);
        }
        self.store_fact(Fact::Accepts(automaton, state, inputs.into()))
    }

    pub fn connected(&mut self, members: &[(Place, Truth)]) -> Truth {
        let mut members: Vec<(Place, Truth)> = members.iter().copied().filter(|it| it.1 != FALSE).collect();
        members.sort_unstable();
        members.dedup_by(|later, earlier| {
            earlier.1 = if later.0 == earlier.0 { self.or(earlier.1, later.1) } else { earlier.1 };
            later.0 == earlier.0
        });
        self.store_fact(Fact::Connected(members.into()))
    }
}
