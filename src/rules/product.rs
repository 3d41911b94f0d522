//! Products: by table where that is small, else by counting each prime, which cannot overflow.

use num_bigint::{BigInt, Sign};
use num_traits::{One, Signed, Zero};

use super::Builder;
use crate::constraints::Predicate;
use crate::model::{Var, set};
use crate::puzzle::{Target, Values};

impl Builder<'_> {
    /// The cells multiply to `target`.
    pub fn product(&mut self, cells: &[Var], target: &Target) {
        if target.small() == Some(0) {
            return self.at_least(1, self.values.set_of(0), cells);
        }
        if self.implies() {
            self.products.push((cells.to_vec(), target.clone()));
        }
        if !target.small().is_some_and(|target| self.try_product_table(cells, target)) {
            self.count_primes(cells, &target.big());
        }
    }

    fn try_product_table(&mut self, cells: &[Var], target: i64) -> bool {
        let values = self.values;
        let largest = values.least().unsigned_abs().max(values.greatest().unsigned_abs());
        let divisors = values.matching(|value| target.checked_rem(value) == Some(0));
        target != i64::MIN
            && self.try_table(cells, |chosen| {
                let rest = target / chosen.iter().map(|&index| values[index]).product::<i64>();
                let later = (cells.len() - chosen.len() - 1) as u32;
                if later == 0 {
                    return values.set_of(rest);
                }
                let reach = largest.saturating_pow(later);
                let fits = |value: i64| rest % value == 0 && (rest / value).unsigned_abs() <= reach;
                set::members(divisors).fold(0, |options, index| options | u64::from(fits(values[index])) << index)
            })
    }

    fn count_primes(&mut self, cells: &[Var], target: &BigInt) {
        let values = self.values;
        self.allow(cells, values.matching(|value| value != 0 && (target % value).is_zero()));
        let mut rest = target.abs();
        for prime in primes_of(values) {
            let exponent = take_out(&mut rest, prime);
            if exponent > 0 {
                self.weigh(cells, &[], &exponents(values, prime), exponent);
            }
        }
        let (negatives, is_negative) = (values.between(i64::MIN, -1), target.sign() == Sign::Minus);
        if !rest.is_one() || (is_negative && negatives == 0) {
            self.impossible();
        } else if negatives != 0 {
            self.add(Predicate::new(cells, values.len(), move |chosen| {
                chosen.iter().fold(false, |odd, &index| odd ^ (negatives & set::only(index) != 0)) == is_negative
            }));
        }
    }
}

/// The primes that divide any of the values.
pub fn primes_of(values: &Values) -> Vec<i64> {
    let mut primes = Vec::new();
    for value in values.iter() {
        let (mut rest, mut divisor) = (value.abs(), 2);
        while rest > 1 {
            if divisor * divisor > rest {
                divisor = rest;
            }
            if rest % divisor == 0 {
                primes.push(divisor);
                rest /= divisor;
            } else {
                divisor += 1;
            }
        }
    }
    primes.sort_unstable();
    primes.dedup();
    primes
}

/// How often `prime` divides each value; 0 for the value 0.
pub fn exponents(values: &Values, prime: i64) -> Vec<i64> {
    values.iter().map(|&value| exponent_of(&Target::Small(value), prime)).collect()
}

pub fn exponent_of(number: &Target, prime: i64) -> i64 {
    take_out(&mut number.big(), prime)
}

fn take_out(number: &mut BigInt, prime: i64) -> i64 {
    let mut exponent = 0;
    while !number.is_zero() && (&*number % prime).is_zero() {
        *number /= prime;
        exponent += 1;
    }
    exponent
}
