//! Finds the exact counts of cells of which no two in a row can both count, which then need more room.
//! Two such lines that exclude each other side by side share that room.

use rustc_hash::FxHashSet;

use super::Formulation;
use crate::model::ir::{Ir, Linear};
use crate::model::{Literal, Var, set};

/// Each is compared with those before it.
const MAX_LINES: usize = 512;

struct Line {
    vars: Vec<Var>,
    count: usize,
}

pub fn add_implied(formulation: &mut Formulation) {
    let counts = formulation.constraints.iter().filter_map(|ir| if let Ir::Linear(it) = ir { Some(it) } else { None });
    let counts: Vec<&Linear> = counts.filter(|linear| is_exact_count(linear)).collect();
    if counts.is_empty() {
        return;
    }
    let rivals = rivals_in(&formulation.constraints);
    let are_rivals = |a: Var, b: Var| rivals.contains(&[a.min(b), a.max(b)]);
    let line = |linear: &Linear| {
        let vars: Vec<Var> = linear.terms.iter().map(|&(var, _)| var).collect();
        vars.windows(2).all(|pair| are_rivals(pair[0], pair[1])).then_some(())?;
        Some(Line { vars, count: linear.low.try_into().ok()? })
    };
    let lines: Vec<Line> = counts.into_iter().filter_map(line).take(MAX_LINES).collect();
    let mut implied = Vec::new();
    for (index, Line { vars, count }) in lines.iter().enumerate() {
        implied.push(Ir::SpacedCount { vars: vars.clone(), slot_size: 1, count: *count });
        for other in lines[..index].iter().filter(|other| other.vars.len() == vars.len()) {
            let near = |at: usize| other.vars.iter().take(at + 2).skip(at.saturating_sub(1));
            if vars.iter().enumerate().all(|(at, &var)| near(at).all(|&beside| are_rivals(var, beside))) {
                let vars = vars.iter().zip(&other.vars).flat_map(|(&a, &b)| [a, b]).collect();
                implied.push(Ir::SpacedCount { vars, slot_size: 2, count: count + other.count });
            }
        }
    }
    formulation.constraints.extend(implied);
}

fn is_exact_count(linear: &Linear) -> bool {
    !linear.is_denied
        && linear.low == linear.high
        && linear.low > 1
        && linear.terms.len() <= set::MAX_VALUES
        && linear.terms.iter().all(|(_, levels)| levels[..] == [(0, 0b01), (1, 0b10)])
}

/// The pairs of variables that cannot both have their second value.
fn rivals_in(constraints: &[Ir]) -> FxHashSet<[Var; 2]> {
    let is_denial = |literal: &Literal| literal.values & 0b11 == 0b01;
    let mut rivals = FxHashSet::default();
    for ir in constraints {
        match ir {
            Ir::Clauses(clauses) => {
                let denials = clauses.iter().filter(|clause| clause.len() == 2 && clause.iter().all(is_denial));
                rivals.extend(denials.map(|clause| [clause[0].var, clause[1].var]));
            }
            Ir::Relation { links, pairs }
                if links.len() == 1 && pairs.allowed[0].get(1).is_some_and(|row| row & 0b10 == 0) =>
            {
                let [a, b] = links[0];
                rivals.insert([a.min(b), a.max(b)]);
            }
            _ => {}
        }
    }
    rivals
}
