//! Builds numbers.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{FALSE, Formula, Number, TRUE, Terms, Truth};
use crate::model::narrow::to_i64;

/// The compiler spells a product or a quotient out case by case, which is charged in advance.
const WORK_OF_A_PRODUCT: usize = 200;

pub type Parts = SmallVec<[(Number, i64); 10]>;

impl Terms {
    #[inline]
    pub fn var(&self, var: u32) -> Number {
        if let [only] = self.values(var)[..] { Number::Fixed(only) } else { Number::Var(var) }
    }

    pub fn fixed(&mut self, value: i128) -> Number {
        Number::Fixed(if self.admits(value.abs()) { to_i64(value) } else { 0 })
    }

    pub fn lookup(&mut self, var: u32, table: Arc<[i64]>) -> Number {
        if table[..] == self.values(var)[..] {
            return self.var(var);
        }
        let bounds =
            table.iter().fold((i128::MAX, i128::MIN), |(low, high), &it| (low.min(it.into()), high.max(it.into())));
        self.store_formula(Formula::Lookup(var, table), bounds)
    }

    /// 1 or 0.
    pub fn indicator(&mut self, truth: Truth) -> Number {
        match truth {
            Truth::Fixed(holds) => Number::Fixed(holds.into()),
            _ => self.store_formula(Formula::Indicator(truth), (0, 1)),
        }
    }

    /// Some multiples as a constant and multiples of numbers that are no sums, each once and in order.
    pub fn merged(&mut self, multiples: &[(Number, i64)]) -> (i64, Parts) {
        let (mut constant, mut parts, mut reach) = (0, Parts::new(), 0i128);
        for &(number, times) in multiples {
            let (own, inner) = match (number, self.formula(number)) {
                (Number::Fixed(value), _) => (value, &[][..]),
                (_, Some(Formula::Sum(own, inner))) => (*own, &inner[..]),
                _ => (0, &[(number, 1)][..]),
            };
            constant += i128::from(own) * i128::from(times);
            for &(number, multiple) in inner {
                let ((low, high), multiple) = (self.bounds(number), multiple.saturating_mul(times));
                reach = reach.saturating_add(i128::from(low.abs().max(high.abs())) * i128::from(multiple).abs());
                parts.push((number, multiple));
            }
            if constant.abs() > i64::MAX.into() {
                break;
            }
        }
        self.work += parts.len();
        if !self.admits(reach.saturating_add(constant.abs())) {
            return (0, Parts::new());
        }
        parts.sort_unstable();
        parts.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        parts.retain(|part| part.1 != 0);
        (to_i64(constant), parts)
    }

    pub fn sum(&mut self, multiples: &[(Number, i64)]) -> Number {
        if let [(number, 1)] = *multiples {
            return number;
        }
        let (constant, parts) = self.merged(multiples);
        self.sum_of_merged(constant, &parts)
    }

    pub(super) fn sum_of_merged(&mut self, constant: i64, parts: &[(Number, i64)]) -> Number {
        match parts {
            [] => Number::Fixed(constant),
            [(number, 1)] if constant == 0 => *number,
            _ => {
                let (low, high) = self.bounds_of_merged(parts);
                self.store_formula(
                    Formula::Sum(constant, parts.into()),
                    ((constant + low).into(), (constant + high).into()),
                )
            }
        }
    }

    pub(super) fn bounds_of_merged(&self, parts: &[(Number, i64)]) -> (i64, i64) {
        parts.iter().fold((0, 0), |(least, most), &(number, times)| {
            let (low, high) = self.bounds(number);
            (least + (low * times).min(high * times), most + (low * times).max(high * times))
        })
    }

    /// The parts of a sum, without its constant. Any other number is its own one part.
    pub fn multiples(&self, number: Number) -> Parts {
        match self.formula(number) {
            Some(Formula::Sum(_, parts)) => parts[..].into(),
            _ => [(number, 1)][..].into(),
        }
    }

    pub fn negative(&mut self, number: Number) -> Number {
        if let Number::Fixed(value) = number { self.fixed(-i128::from(value)) } else { self.sum(&[(number, -1)]) }
    }

    pub fn product(&mut self, a: Number, b: Number) -> Number {
        if let (Number::Fixed(times), other) | (other, Number::Fixed(times)) = (a, b) {
            return self.sum(&[(other, times)]);
        }
        let product = self.store_formula(Formula::Product(a.min(b), a.max(b)), self.corners(a, b, |a, b| a * b));
        self.work += WORK_OF_A_PRODUCT * usize::from(matches!(self.formula(product), Some(Formula::Product(..))));
        product
    }

    /// Rounded down. A divisor below 1 counts as 1.
    pub fn quotient(&mut self, a: Number, b: Number) -> Number {
        let b = self.greatest(&[b, Number::Fixed(1)]);
        if b == Number::Fixed(1) || self.excess.is_some() {
            return a;
        }
        let quotient = self.store_formula(Formula::Quotient(a, b), self.corners(a, b, i128::div_euclid));
        if matches!(self.formula(quotient), Some(Formula::Quotient(..))) {
            // The compiler needs this product, so it too must keep to the limits.
            self.product(quotient, b);
        }
        quotient
    }

    /// What `quotient` leaves.
    pub fn remainder(&mut self, a: Number, b: Number) -> Number {
        let b = self.greatest(&[b, Number::Fixed(1)]);
        match (self.quotient(a, b), b) {
            (Number::Fixed(quotient), Number::Fixed(_)) | (Number::Fixed(quotient @ 0), _) => {
                self.sum(&[(a, 1), (b, -quotient)])
            }
            _ => self.store_formula(Formula::Remainder(a, b), (0, (self.bounds(b).1 - 1).into())),
        }
    }

    fn corners(&self, a: Number, b: Number, operation: impl Fn(i128, i128) -> i128) -> (i128, i128) {
        let (a, b) = (self.bounds(a), self.bounds(b));
        let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| operation(a.into(), b.into()));
        corners.iter().fold((i128::MAX, i128::MIN), |(low, high), &it| (low.min(it), high.max(it)))
    }

    /// There must be a number.
    pub fn greatest(&mut self, numbers: &[Number]) -> Number {
        let mut all = SmallVec::<[Number; 10]>::new();
        for &number in numbers {
            match self.formula(number) {
                Some(Formula::Greatest(inner)) => all.extend_from_slice(inner),
                _ => all.push(number),
            }
        }
        self.work += all.len();
        let surest = all.iter().copied().max_by_key(|&it| self.bounds(it)).unwrap_or(Number::Fixed(0));
        let low = self.bounds(surest).0;
        all.retain(|&mut number| number == surest || self.bounds(number).1 > low);
        all.sort_unstable();
        all.dedup();
        let high = all.iter().map(|&number| self.bounds(number).1).max().unwrap_or(low);
        if all.len() <= 1 {
            surest
        } else {
            self.store_formula(Formula::Greatest(all[..].into()), (low.into(), high.into()))
        }
    }

    pub fn least(&mut self, numbers: &[Number]) -> Number {
        let negatives: SmallVec<[Number; 10]> = numbers.iter().map(|&number| self.negative(number)).collect();
        let greatest = self.greatest(&negatives);
        self.negative(greatest)
    }

    pub fn absolute(&mut self, number: Number) -> Number {
        if let Number::Fixed(value) = number {
            return self.fixed(i128::from(value).abs());
        }
        let negative = self.negative(number);
        self.greatest(&[number, negative, Number::Fixed(0)])
    }

    /// The number whose truth holds, or 0. No two may hold at once.
    pub fn pick(&mut self, cases: &[(Truth, Number)]) -> Number {
        if let Some(&(_, number)) = cases.iter().find(|case| case.0 == TRUE) {
            return number;
        }
        let counts = |case: &(Truth, Number)| case.0 != FALSE && case.1 != Number::Fixed(0);
        let cases: SmallVec<[(Truth, Number); 4]> = cases.iter().copied().filter(counts).collect();
        if let [(truth, Number::Fixed(value))] = cases[..] {
            let indicator = self.indicator(truth);
            return self.sum(&[(indicator, value)]);
        }
        let mut bounds = cases.iter().map(|case| self.bounds(case.1));
        let is_exhaustive = matches!(cases[..], [(a, _), (b, _)] if a == self.not(b));
        let start = if is_exhaustive { bounds.next().unwrap_or_default() } else { (0, 0) };
        let (low, high) = bounds.fold(start, |(low, high), it| (low.min(it.0), high.max(it.1)));
        self.store_formula(Formula::Pick(cases[..].into()), (low.into(), high.into()))
    }

    pub fn choose(&mut self, condition: Truth, yes: Number, no: Number) -> Number {
        if let Truth::Fixed(holds) = condition {
            return if holds { yes } else { no };
        } else if let (Number::Fixed(yes), Number::Fixed(otherwise)) = (yes, no) {
            let indicator = self.indicator(condition);
            return self.sum(&[(indicator, yes - otherwise), (no, 1)]);
        }
        if yes == no { yes } else { self.pick(&[(condition, yes), (self.not(condition), no)]) }
    }
}
