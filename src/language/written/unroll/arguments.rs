//! What a clue gives the parameters of its rule.

use super::fault::{Outcome, Slip};
use super::value::Value;
use super::{Arguments, Occasion, Reliance, Unroller};
use crate::language::puzzle::{Clue, SOME_NUMBER};
use crate::language::written::tree::{
    Comparison, Definition, Expression, Form, Name, Operator, Parameter, Slot, Sort, Step,
};
use crate::model::terms::Truth;
use crate::model::{Sites, Var};

impl Unroller<'_> {
    /// The truth of a clue with these numbers. Where one is `?`, it holds if it does with some number there.
    pub(super) fn stated(&mut self, clue: &Clue, rule: &Definition, numbers: &[i64]) -> Outcome<Truth> {
        let is_equated = |index: usize| {
            let owner = rule
                .shares(numbers.len(), clue.cells.len())
                .find(|(it, share)| it.sort == Sort::Number && share.start == index);
            owner.is_some_and(|(parameter, _)| is_only_equated(parameter, rule))
        };
        let Some(open) = (0..numbers.len()).find(|&index| numbers[index] == SOME_NUMBER && !is_equated(index)) else {
            let arguments = self.arguments(clue, rule, numbers)?;
            let value = self.enter(rule, arguments, Occasion::Statement)?;
            return self.truth(&value);
        };
        self.rely_on(Reliance::Layout);
        let (mut numbers, mut cases) = (numbers.to_vec(), Vec::new());
        for number in 0..=self.greatest_open_number() {
            numbers[open] = number;
            match self.stated(clue, rule, &numbers) {
                Err(slip) if slip.is_misfit() => (self.frame, self.depth) = (0, 0),
                case => cases.push(case?),
            }
        }
        Ok(self.terms.any(&cases))
    }

    pub(super) fn greatest_open_number(&self) -> i64 {
        self.puzzle.layout.cell_count() as i64
    }

    fn arguments(&mut self, clue: &Clue, rule: &Definition, numbers: &[i64]) -> Outcome<Arguments> {
        if self.propagated.is_some() && (!clue.ways.is_empty() || clue.which_corner.is_some()) {
            return Err(Slip::not_plain());
        }
        let default = if numbers.is_empty() { self.default_number(rule)? } else { None };
        let (mut ways, layout) = (clue.ways.iter(), &self.puzzle.layout);
        let number = |&number: &i64| if number == SOME_NUMBER { Value::SomeNumber } else { Value::fixed(number) };
        let mut arguments = Arguments::new();
        for (parameter, share) in rule.shares(numbers.len(), clue.cells.len()) {
            arguments.extend(match parameter.sort {
                Sort::Number => numbers.get(share.start).or(default.as_ref()).map(number),
                Sort::Numbers => numbers.get(share).map(|numbers| Value::list(numbers.iter().map(number))),
                Sort::Way => ways.next().map(|&way| Value::way(way.into())),
                Sort::Cell | Sort::Any => clue.cells.get(share.start).map(|&cell| Value::cell(cell)),
                Sort::Corner => clue.corner(layout).map(|site| Value::landmark(site, Sites::Corners)),
                Sort::Cells | Sort::Line => {
                    clue.cells.get(share).map(|cells: &[Var]| Value::cells(cells.iter().copied()))
                }
            });
        }
        Ok(arguments)
    }
}

/// Whether a rule uses a parameter just once, as one side of an equation that must hold.
pub(super) fn is_only_equated(parameter: &Parameter, rule: &Definition) -> bool {
    *parameter.is_only_equated.get_or_init(|| only_equates(rule, parameter.slot))
}

fn only_equates(rule: &Definition, slot: Slot) -> bool {
    let is_it = |expression: &Expression| matches!(expression.form, Form::Name(Name::Local(it)) if it == slot);
    let mut pending: Vec<&Expression> = rule.expressions().collect();
    let (mut uses, mut functions) = (0, Vec::new());
    while let Some(expression) = pending.pop() {
        uses += usize::from(is_it(expression));
        if let Form::Call(Name::LocalFunction(function), _) = &expression.form
            && !functions.contains(&std::sync::Arc::as_ptr(function))
        {
            functions.push(std::sync::Arc::as_ptr(function));
            pending.extend(function.expressions());
        }
        pending.extend(expression.parts());
    }
    pending.extend(
        rule.steps.iter().filter_map(|step| if let Step::Give(condition) = step { Some(condition) } else { None }),
    );
    while let Some(condition) = pending.pop() {
        match &condition.form {
            Form::Chain(_, links) if matches!(links[..], [(Operator::And, _), ..]) => pending.extend(condition.parts()),
            Form::Comparisons(_, links)
                if matches!(links[..], [(Comparison::Equal, _)]) && condition.parts().iter().any(|it| is_it(it)) =>
            {
                return uses == 1;
            }
            _ => {}
        }
    }
    false
}
