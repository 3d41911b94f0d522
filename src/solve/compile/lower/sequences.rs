//! Automata and connected groups.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Lowering;
use super::tables::remembered_diagram;
use crate::model::Var;
use crate::model::ir::{Diagram, Ir, Vertex};
use crate::model::narrow::to_u32;
use crate::model::terms::{Number, Place, Truth};

const MAX_REMEMBERED_INPUTS: usize = 15;

/// One variable's share of a symbol. A symbol with more values than a variable has is read a digit at a time.
struct Digit {
    var: Var,
    /// What each of the variable's values adds.
    amounts: SmallVec<[i64; 4]>,
    is_last: bool,
}

/// How far an automaton has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    At { state: u32, read_so_far: i64 },
    Rejected,
}

impl Lowering<'_> {
    /// The result means nothing once the deadline has passed.
    pub(super) fn automaton(&mut self, index: usize, start: u32, inputs: &[Number], is_asserted: bool) -> Ir {
        let automaton = Arc::clone(self.terms.automaton(index));
        let mut digits = Vec::with_capacity(inputs.len());
        for &input in inputs {
            let symbol = self.symbol(input, automaton.symbols as i64);
            self.add_digits(symbol, &mut digits);
        }
        let distances = automaton.least_distances();
        let next = |layer: usize, progress: Progress, value: usize| {
            let Progress::At { state, read_so_far } = progress else { return Some(Some(progress)) };
            let (digit, read_so_far) = (&digits[layer], read_so_far + digits[layer].amounts[value]);
            if !digit.is_last {
                return Some(Some(Progress::At { state, read_so_far }));
            }
            let has_time = |&state: &u32| layer + distances[state as usize] < digits.len();
            let moved = automaton
                .after(state, read_so_far)
                .filter(has_time)
                .map(|state| Progress::At { state, read_so_far: 0 });
            Some(moved.or((!is_asserted).then_some(Progress::Rejected)))
        };
        let accepts = |progress: Progress| {
            matches!(progress, Progress::At { state, .. } if automaton.accepts[state as usize]) == is_asserted
        };
        let widths: Vec<usize> = digits.iter().map(|digit| digit.amounts.len()).collect();
        let first = Progress::At { state: start, read_so_far: 0 };
        let unfold =
            || Diagram::unfold_until(first, &widths, next, accepts, || self.deadline.has_passed()).map(Arc::new);
        // The short lines of a nonogram come again and again.
        let is_short = digits.len() <= MAX_REMEMBERED_INPUTS && automaton.next.len() <= 4 * MAX_REMEMBERED_INPUTS;
        let diagram = match is_short && digits.iter().all(|digit| digit.is_last && digit.amounts[..] == [0, 1]) {
            true => {
                let head = [digits.len(), start as usize, is_asserted.into(), automaton.symbols].map(|it| it as i64);
                let moves =
                    automaton.next.iter().map(|&it| i64::from(it)).chain(automaton.accepts.iter().map(|&it| it.into()));
                remembered_diagram(head.into_iter().chain(moves), unfold)
            }
            false => unfold(),
        };
        let vars = digits.iter().map(|digit| digit.var).collect();
        diagram.filter(|it| it.size() > 0).map_or(Ir::Impossible, |diagram| Ir::Diagram { vars, diagram })
    }

    fn add_digits(&mut self, symbol: Number, digits: &mut Vec<Digit>) {
        let (constant, parts) =
            if self.is_plain(symbol) { (0, [(symbol, 1)][..].into()) } else { self.terms.merged(&[(symbol, 1)]) };
        for (index, &(part, weight)) in parts.iter().enumerate() {
            // A fixed symbol is read at any value of any variable.
            let var = self.terms.extent(part).scope.vars().and_then(|vars| vars.first().copied()).unwrap_or(0);
            let is_last = index + 1 == parts.len();
            let amount = |value: usize| {
                weight * self.terms.evaluator(|_| value).number(part) + if is_last { constant } else { 0 }
            };
            let amounts = (0..self.terms.values(var).len()).map(amount).collect();
            digits.push(Digit { var: var as Var, amounts, is_last });
        }
    }

    /// A narrow number that equals the input wherever that is a symbol.
    fn symbol(&mut self, input: Number, symbols: i64) -> Number {
        if self.is_plain(input) {
            return input;
        }
        let above = self.terms.greatest(&[input, Number::Fixed(-1)]);
        let within = self.terms.least(&[above, Number::Fixed(symbols)]);
        self.narrow(within)
    }

    pub(super) fn places(&mut self, members: &[(Place, Truth)]) -> Vec<Vertex> {
        let place = |&((row, column), truth): &(Place, Truth)| {
            let sides =
                [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
            let found =
                sides.into_iter().filter_map(|side| members.binary_search_by_key(&side, |member| member.0).ok());
            Vertex::member(self.exact_literal(truth), found.map(to_u32).collect())
        };
        members.iter().map(place).collect()
    }
}
