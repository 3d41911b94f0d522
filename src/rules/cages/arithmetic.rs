//! The operators `= + - * / ?` and `mod`.

use num_bigint::BigInt;
use num_traits::Zero;

use super::CAGE;
use crate::model::{Var, set};
use crate::puzzle::Target;
use crate::rules::{Builder, Effort, Rule};

pub static EQUAL: Rule = Rule {
    keyword: "=",
    cells: 1..=1,
    example: "4 r1c1",
    sentence: "the cell holds {n}",
    holds: |clue, _, grid| clue.target.small() == Some(grid[clue.cells[0]]),
    distinct: |_, _| Vec::new(),
    post: |clue, builder| builder.allow(&clue.cells, clue.target.small().map_or(0, |it| builder.values.set_of(it))),
    ..CAGE
};

pub static SUM: Rule = Rule {
    keyword: "+",
    example: "7+ r1c1 r1c2",
    sentence: "the cells add up to {n}",
    holds: |clue, _, grid| is_sum(&clue.values(grid), &clue.target),
    post: |clue, builder| post_sum(&clue.cells, &clue.target, builder),
    ..CAGE
};

pub static PRODUCT: Rule = Rule {
    keyword: "*",
    example: "12* r1c1 r1c2",
    sentence: "the cells multiply to {n}",
    holds: |clue, _, grid| is_product(&clue.values(grid), &clue.target),
    post: |clue, builder| builder.product(&clue.cells, &clue.target),
    ..CAGE
};

pub static DIFFERENCE: Rule = Rule {
    keyword: "-",
    example: "2- r1c1 r1c2",
    sentence: "one cell minus the others is {n}",
    holds: |clue, _, grid| is_difference(&clue.values(grid), &clue.target),
    post: |clue, builder| post_difference(&clue.cells, &clue.target, builder),
    ..CAGE
};

pub static QUOTIENT: Rule = Rule {
    keyword: "/",
    example: "2/ r1c1 r1c2",
    sentence: "one cell divided by the others is exactly {n}",
    holds: |clue, _, grid| is_quotient(&clue.values(grid), &clue.target),
    post: |clue, builder| post_quotient(&clue.cells, &clue.target, builder),
    ..CAGE
};

pub static HIDDEN: Rule = Rule {
    keyword: "?",
    example: "6? r1c1 r1c2",
    sentence: "one of + - * / gives {n}",
    holds: |clue, _, grid| is_any(&clue.values(grid), &clue.target),
    post: |clue, builder| {
        if !builder.try_table_of(&clue.cells, max_assignments(builder), |values| is_any(values, &clue.target)) {
            let posts: [fn(&[Var], &Target, &mut Builder); 4] =
                [post_sum, post_difference, |cells, target, builder| builder.product(cells, target), post_quotient];
            builder.any_of(&clue.cells, posts, |post, builder| post(&clue.cells, &clue.target, builder));
        }
    },
    ..CAGE
};

pub static MODULO: Rule = Rule {
    keyword: "mod",
    cells: 2..=2,
    example: "1 mod r1c1 r1c2",
    sentence: "one cell divided by the other leaves {n}",
    holds: |clue, _, grid| is_remainder(grid[clue.cells[0]], grid[clue.cells[1]], &clue.target),
    post: |clue, builder| builder.relate_steps(&clue.cells, |a, b| is_remainder(a, b, &clue.target)),
    ..CAGE
};

fn is_sum(values: &[i64], target: &Target) -> bool {
    target.small() == Some(values.iter().sum())
}

fn is_product(values: &[i64], target: &Target) -> bool {
    small_product(values.iter().copied())
        .map_or_else(|| product(values) == target.big(), |it| target.small() == Some(it))
}

fn is_difference(values: &[i64], target: &Target) -> bool {
    let sum: i64 = values.iter().sum();
    values.iter().any(|first| target.small() == Some(first - (sum - first)))
}

fn is_quotient(values: &[i64], target: &Target) -> bool {
    let Some(target) = target.small() else { return false };
    let largest = values.iter().map(|value| value.abs()).max().unwrap_or(0);
    (0..values.len()).filter(|&first| can_be_divided(values, first, largest)).any(|first| {
        let mut others = values[..first].iter().chain(&values[first + 1..]).copied();
        small_product([target].into_iter().chain(others.clone())) == Some(values[first]) && others.all(|it| it != 0)
    })
}

/// Only a zero or a largest value is a multiple of the rest, and equal values give equal quotients.
fn can_be_divided(values: &[i64], first: usize, largest: i64) -> bool {
    [0, largest].contains(&values[first].abs()) && !values[..first].contains(&values[first])
}

fn is_any(values: &[i64], target: &Target) -> bool {
    [is_sum, is_difference, is_product, is_quotient].iter().any(|test| test(values, target))
}

fn is_remainder(a: i64, b: i64, target: &Target) -> bool {
    [(a, b), (b, a)]
        .iter()
        .any(|&(dividend, divisor)| divisor > 0 && target.small() == Some(dividend.rem_euclid(divisor)))
}

fn small_product(mut values: impl Iterator<Item = i64>) -> Option<i64> {
    values.try_fold(1, i64::checked_mul)
}

fn product(values: &[i64]) -> BigInt {
    values.iter().product()
}

fn max_assignments(builder: &Builder) -> usize {
    if builder.effort == Effort::Quick { 7000 } else { 600_000 }
}

fn post_sum(cells: &[Var], target: &Target, builder: &mut Builder) {
    match target.small() {
        Some(target) => builder.total(cells, target),
        None => builder.impossible(),
    }
}

fn post_difference(cells: &[Var], target: &Target, builder: &mut Builder) {
    let Some(target) = target.small().filter(|target| target.unsigned_abs() < 1 << 62) else {
        return builder.impossible();
    };
    let values = builder.values;
    let options = |chosen: &[usize]| {
        let sum: i64 = chosen.iter().map(|&index| values[index]).sum();
        if chosen.len() + 1 < cells.len() {
            return !0;
        }
        let as_first = values.set_of(target + sum);
        chosen.iter().fold(as_first, |options, &first| options | values.set_of(2 * values[first] - sum - target))
    };
    if builder.try_table(cells, options) {
        return;
    }
    if !builder.affords_copies(values.len(), cells) {
        builder.test_last(cells, move |values| is_difference(values, &Target::Small(target)));
    } else {
        // With `first` among the cells, they total `first` and `first - target` more.
        builder.any_of(cells, values.iter().enumerate(), |(index, first), builder| {
            builder.at_least(1, set::only(index), cells);
            builder.total(cells, 2 * first - target);
        });
    }
}

fn post_quotient(cells: &[Var], target: &Target, builder: &mut Builder) {
    let Some(quotient) = target.small() else { return builder.impossible() };
    let values = builder.values;
    if quotient == 0 {
        builder.at_least(1, values.set_of(0), cells);
        return builder.at_least(cells.len() - 1, values.matching(|value| value != 0), cells);
    }
    let options = |chosen: &[usize]| {
        let Some(&first) = chosen.first() else { return values.matching(|value| value != 0) };
        let first = values[first];
        let divisor = first.checked_div(quotient).filter(|&divisor| divisor != 0 && divisor * quotient == first);
        [first.checked_mul(quotient), divisor].into_iter().flatten().fold(0, |all, it| all | values.set_of(it))
    };
    let is_tabled = match cells.len() {
        2 => builder.try_table(cells, options),
        _ => builder.try_table_of(cells, max_assignments(builder), |values| is_quotient(values, target)),
    };
    if is_tabled {
        return;
    }
    let firsts = values.matching(|first| first != 0 && first % quotient == 0);
    if !builder.affords_copies(set::count(firsts), cells) {
        builder.test_last(cells, move |values| is_quotient(values, &Target::Small(quotient)));
    } else {
        // With `first` among the cells, the others multiply to `first / quotient`.
        builder.any_of(cells, set::members(firsts), |index, builder| {
            builder.at_least(1, set::only(index), cells);
            builder.product(cells, &Target::Small(values[index] / quotient * values[index]));
        });
    }
}

pub fn targets_met(rule: &Rule, values: &[i64]) -> Vec<Target> {
    let sum: i64 = values.iter().sum();
    let largest = values.iter().map(|value| value.abs()).max().unwrap_or(0);
    let quotient = |first: usize| {
        let others = product(&values[..first]) * product(&values[first + 1..]);
        (!others.is_zero() && (values[first] % &others).is_zero()).then(|| Target::from(values[first] / others))
    };
    match (rule.keyword, values) {
        ("=", [_]) | ("+", _) => vec![Target::Small(sum)],
        ("*", _) => vec![product(values).into()],
        ("-", _) => {
            let firsts = values.iter().enumerate().filter(|&(index, value)| !values[..index].contains(value));
            firsts.map(|(_, first)| Target::Small(2 * first - sum)).collect()
        }
        ("/", _) => {
            (0..values.len()).filter(|&first| can_be_divided(values, first, largest)).filter_map(quotient).collect()
        }
        ("?", _) => [&SUM, &DIFFERENCE, &PRODUCT, &QUOTIENT].iter().flat_map(|it| targets_met(it, values)).collect(),
        ("mod", &[a, b]) => {
            [(a, b), (b, a)].iter().filter(|it| it.1 > 0).map(|(a, b)| Target::Small(a.rem_euclid(*b))).collect()
        }
        _ => Vec::new(),
    }
}
