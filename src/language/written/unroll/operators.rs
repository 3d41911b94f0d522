//! Logic, arithmetic and comparisons.

use smallvec::SmallVec;

use super::Unroller;
use super::fault::{Outcome, Slip};
use super::value::{Amount, Value};
use crate::language::written::tree::{Comparison, Expression, Operator};
use crate::model::terms::{FALSE, Number, TRUE, Truth};
use crate::text::diagnostic::Code;

impl Unroller<'_> {
    #[inline(never)]
    pub(super) fn chain(&mut self, first: &Expression, links: &[(Operator, Expression)]) -> Outcome<Value> {
        let operands = || [first].into_iter().chain(links.iter().map(|link| &link.1));
        match links.first().map(|link| link.0) {
            Some(operator @ (Operator::And | Operator::Or | Operator::Implies)) => {
                // Each is built as the conjunction that it is, or denies.
                let mut parts = SmallVec::<[Truth; 8]>::new();
                for operand in operands() {
                    let is_denied =
                        operator == Operator::Or || (operator == Operator::Implies && parts.len() == links.len());
                    let truth = self.truth_of(operand)?;
                    parts.push(if is_denied { self.terms.not(truth) } else { truth });
                    if parts.last() == Some(&FALSE) {
                        break;
                    }
                }
                let all = self.terms.all(&parts);
                Ok(Value::Truth(if operator == Operator::And { all } else { self.terms.not(all) }))
            }
            Some(Operator::Plus | Operator::Minus) => {
                let signs =
                    [1].into_iter().chain(links.iter().map(|link| if link.0 == Operator::Minus { -1 } else { 1 }));
                let (mut multiples, mut exists) = (SmallVec::<[(Number, i64); 8]>::new(), TRUE);
                for (operand, sign) in operands().zip(signs) {
                    let amount = self.amount_of(operand)?;
                    multiples.push((amount.number, sign));
                    exists = self.terms.and(exists, amount.exists);
                }
                let number = match multiples[..] {
                    [(Number::Fixed(a), 1), (Number::Fixed(b), sign)] => self.terms.fixed((a + sign * b).into()),
                    _ => self.terms.sum(&multiples),
                };
                Ok(Value::Amount(Amount { number, exists }))
            }
            _ => links.iter().try_fold(self.value(first)?, |left, (operator, right)| {
                let right = self.value(right)?;
                self.check_limits()?;
                if *operator == Operator::Range {
                    self.range(&left, &right, None)
                } else {
                    self.arithmetic(&left, *operator, &right)
                }
            }),
        }
    }

    #[inline]
    fn amount_of(&mut self, expression: &Expression) -> Outcome<Amount> {
        self.value(expression).and_then(|value| self.amount(&value)).map_err(|slip| slip.at(expression.span))
    }

    fn arithmetic(&mut self, left: &Value, operator: Operator, right: &Value) -> Outcome<Value> {
        let (left, other) = (self.amount(left)?, self.amount(right)?);
        let (a, b) = (left.number, other.number);
        let (number, condition) = match operator {
            Operator::Power => (self.integer(right).and_then(|exponent| self.power(a, exponent))?, TRUE),
            Operator::Div => (self.terms.quotient(a, b), self.terms.at_most(Number::Fixed(0), 1, b)),
            Operator::Mod => (self.terms.remainder(a, b), self.terms.at_most(Number::Fixed(0), 1, b)),
            Operator::ExactlyOver => {
                let (is_negative, negative) = (self.terms.at_most(b, 1, Number::Fixed(0)), self.terms.negative(a));
                let (top, bottom) = (self.terms.choose(is_negative, negative, a), self.terms.absolute(b));
                let remainder = self.terms.remainder(top, bottom);
                let conditions =
                    [self.terms.equal(remainder, Number::Fixed(0)), self.terms.at_most(Number::Fixed(0), 1, bottom)];
                (self.terms.quotient(top, bottom), self.terms.all(&conditions))
            }
            _ => (self.terms.product(a, b), TRUE),
        };
        Ok(Value::Amount(Amount { number, exists: self.terms.all(&[left.exists, other.exists, condition]) }))
    }

    fn power(&mut self, base: Number, exponent: i64) -> Outcome<Number> {
        if exponent < 0 {
            let label = format!("the exponent is {exponent}");
            return Err(Slip::new(Code::WrongType, "an exponent may not be negative", label, "divide instead"));
        }
        // Only -1, 0 and 1 have higher powers within the limit.
        let exponent = exponent.min(64 + exponent % 2);
        Ok((0..exponent).fold(Number::Fixed(1), |power, _| self.terms.product(power, base)))
    }

    #[inline(never)]
    pub(super) fn comparisons(&mut self, first: &Expression, links: &[(Comparison, Expression)]) -> Outcome<Truth> {
        let (mut left, mut all) = (self.value(first)?, TRUE);
        for (comparison, right) in links {
            let right = self.value(right)?;
            let holds = self.compare(&left, *comparison, &right)?;
            (left, all) = (right, self.terms.and(all, holds));
        }
        Ok(all)
    }

    fn compare(&mut self, left: &Value, comparison: Comparison, right: &Value) -> Outcome<Truth> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, In, Is, IsIn, IsNot, IsNotIn, Less, NotIn, Unequal};
        let (found, exists) = match (comparison, left, right) {
            (Is | IsNot | IsIn | IsNotIn, Value::NoCell, _) | (Is | IsNot, _, Value::NoCell) => (FALSE, TRUE),
            (Is | IsNot, ..) => (Truth::Fixed(self.site(left)? == self.site(right)?), TRUE),
            (IsIn | IsNotIn, ..) => (self.is_in(self.site(left)?, right)?, TRUE),
            (Equal, Value::SomeNumber, other) | (Equal, other, Value::SomeNumber) => {
                self.rely_on(super::Reliance::Layout);
                let (Amount { number, exists }, most) =
                    (self.amount(other)?, Number::Fixed(self.greatest_open_number()));
                self.equated = Some(number);
                let ends = [self.terms.at_most(Number::Fixed(0), 0, number), self.terms.at_most(number, 0, most)];
                (self.terms.all(&ends), exists)
            }
            (Equal | Unequal, Value::Shape(_), _) => (self.same_shape(left, right)?, TRUE),
            (In | NotIn, Value::Shape(_), _) => {
                let mut cases = Vec::new();
                for member in self.list(right)?.iter() {
                    cases.push(self.same_shape(left, &member.value).map(|it| self.terms.and(member.is_present, it))?);
                }
                (self.terms.any(&cases), TRUE)
            }
            (In | NotIn, ..) => {
                let (sought, mut cases) = (self.amount(left)?, SmallVec::<[Truth; 12]>::new());
                let fixed = left.as_fixed();
                for member in self.list(right)?.iter() {
                    if fixed.zip(member.value.as_fixed()).is_some_and(|(sought, own)| sought != own) {
                        continue;
                    }
                    let amount = self.amount(&member.value)?;
                    let (is_equal, is_there) = (
                        self.terms.equal(sought.number, amount.number),
                        self.terms.and(member.is_present, amount.exists),
                    );
                    cases.push(self.terms.and(is_there, is_equal));
                }
                (self.terms.any(&cases), sought.exists)
            }
            (Equal | Unequal, Value::Runs(truths), lengths) | (Equal | Unequal, lengths, Value::Runs(truths)) => {
                (self.has_runs(truths, lengths)?, TRUE)
            }
            (Equal | Unequal, ..) if left.is_list() => {
                let (left, right) = (self.closed(left)?, self.closed(right)?);
                let mut parts = vec![Truth::Fixed(left.len() == right.len())];
                for (a, b) in left.iter().zip(right.iter()).filter(|_| left.len() == right.len()) {
                    parts.push(self.compare(&a.value, Equal, &b.value)?);
                }
                (self.terms.all(&parts), TRUE)
            }
            _ => {
                let (a, b) = (self.amount(left)?, self.amount(right)?);
                let holds = match comparison {
                    Less | AtMost => self.terms.at_most(a.number, (comparison == Less).into(), b.number),
                    Greater | AtLeast => self.terms.at_most(b.number, (comparison == Greater).into(), a.number),
                    _ => self.terms.equal(a.number, b.number),
                };
                (holds, self.terms.and(a.exists, b.exists))
            }
        };
        let is_denied = matches!(comparison, Unequal | NotIn | IsNot | IsNotIn);
        Ok(self.terms.and(exists, if is_denied { self.terms.not(found) } else { found }))
    }
}
