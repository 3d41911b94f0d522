//! An exact count of cells of which no two in a row can both count, as one diagram that knows both things.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Formulation;
use crate::model::ir::{Diagram, Ir, Linear};
use crate::model::{Literal, Var};

/// With one, the spacing adds nothing. With many, the diagram is slow.
const COUNTS: std::ops::RangeInclusive<i64> = 2..=8;
const MIN_CELLS: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    count: i64,
    has_just_counted: bool,
}

pub fn restate(formulation: &mut Formulation) {
    if !formulation.constraints.iter().any(|ir| matches!(ir, Ir::Linear(linear) if is_exact_count(linear))) {
        return;
    }
    let rivals: FxHashSet<[Var; 2]> = formulation.constraints.iter().filter_map(rivals_of).collect();
    let mut known = FxHashMap::<(i64, usize), Option<Arc<Diagram>>>::default();
    for ir in &mut formulation.constraints {
        let Ir::Linear(linear) = ir else { continue };
        if !is_exact_count(linear) {
            continue;
        }
        let vars: Vec<Var> = linear.terms.iter().map(|&(var, _)| var).collect();
        if vars.windows(2).all(|pair| rivals.contains(&[pair[0], pair[1]])) {
            let diagram = known.entry((linear.low, vars.len())).or_insert_with(|| spaced(linear.low, vars.len()));
            if let Some(diagram) = diagram.clone() {
                *ir = Ir::Diagram { vars, diagram };
            }
        }
    }
}

fn is_exact_count(linear: &Linear) -> bool {
    !linear.is_denied
        && linear.low == linear.high
        && COUNTS.contains(&linear.low)
        && linear.terms.len() >= MIN_CELLS
        && linear.terms.iter().all(|(_, levels)| levels[..] == [(0, 0b01), (1, 0b10)])
}

/// Two variables that cannot both have their second value.
fn rivals_of(ir: &Ir) -> Option<[Var; 2]> {
    let is_denial = |literal: &Literal| literal.values & 0b11 == 0b01;
    match ir {
        Ir::Clause(clause) if clause.len() == 2 && clause.iter().all(is_denial) => Some([clause[0].var, clause[1].var]),
        Ir::Relation { links, pairs }
            if links.len() == 1 && pairs.allowed[0].get(1).is_some_and(|row| row & 0b10 == 0) =>
        {
            let [a, b] = links[0];
            Some([a.min(b), a.max(b)])
        }
        _ => None,
    }
}

fn spaced(count: i64, cells: usize) -> Option<Arc<Diagram>> {
    let next = |_, progress: Progress, value: usize| {
        let later = Progress { count: progress.count + i64::from(value == 1), has_just_counted: value == 1 };
        Some(Some(later).filter(|it| it.count <= count && !(it.has_just_counted && progress.has_just_counted)))
    };
    let start = Progress { count: 0, has_just_counted: false };
    Diagram::unfold(start, &vec![2; cells], next, |end| end.count == count).map(Arc::new)
}
