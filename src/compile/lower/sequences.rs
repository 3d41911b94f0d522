//! Automata and connected groups.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Lowering;
use crate::ir::{Diagram, Ir};
use crate::model::narrow::to_u32;
use crate::model::{Literal, Var};
use crate::terms::{Number, Place, Truth};

impl Lowering<'_> {
    pub(super) fn automaton(&mut self, index: usize, start: u32, inputs: &[Number], is_asserted: bool) -> Ir {
        let automaton = Arc::clone(self.terms.automaton(index));
        let (mut vars, mut symbols) = (Vec::new(), Vec::<SmallVec<[i64; 4]>>::new());
        for &input in inputs {
            let symbol = self.symbol(input, automaton.symbols as i64);
            // A fixed symbol is read at any value of any variable.
            let var = self.terms.extent(symbol).scope.vars().and_then(|vars| vars.first().copied()).unwrap_or(0);
            vars.push(var as Var);
            symbols.push(
                (0..self.terms.values(var).len()).map(|value| self.terms.evaluator(|_| value).number(symbol)).collect(),
            );
        }
        let next = |layer: usize, state: Option<u32>, value: usize| {
            let next = state.and_then(|state| automaton.after(state, symbols[layer][value]));
            Some((next.is_some() || !is_asserted).then_some(next))
        };
        let accepts = |state: Option<u32>| state.is_some_and(|state| automaton.accepts[state as usize]) == is_asserted;
        let widths: Vec<usize> = symbols.iter().map(SmallVec::len).collect();
        let diagram = Diagram::unfold(Some(start), &widths, next, accepts).filter(|diagram| diagram.size() > 0);
        diagram.map_or(Ir::Impossible, |diagram| Ir::Diagram(vars, Arc::new(diagram)))
    }

    /// A number on one variable that equals the input wherever that is a symbol.
    fn symbol(&mut self, input: Number, symbols: i64) -> Number {
        if self.is_plain(input) {
            return input;
        }
        let above = self.terms.greatest(&[input, Number::Fixed(-1)]);
        let within = self.terms.least(&[above, Number::Fixed(symbols)]);
        self.narrow(within)
    }

    pub(super) fn places(&mut self, members: &[(Place, Truth)]) -> Vec<(Literal, SmallVec<[u32; 4]>)> {
        let place = |&((row, column), truth): &(Place, Truth)| {
            let sides =
                [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
            let found =
                sides.into_iter().filter_map(|side| members.binary_search_by_key(&side, |member| member.0).ok());
            (self.exact_literal(truth), found.map(to_u32).collect())
        };
        members.iter().map(place).collect()
    }
}
