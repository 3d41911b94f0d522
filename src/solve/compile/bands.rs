//! Innies and outies of exact counts: the first few lines, less the other counts that lie mostly within them.

use super::Formulation;
use crate::model::ir::{Ir, Levels, Linear};
use crate::model::{Layout, Var, set};

/// A longer leftover seldom prunes. This is in lengths of a line.
const MAX_LEFTOVER: usize = 2;

pub fn add_implied(formulation: &mut Formulation, layout: &Layout) {
    let exact = formulation.constraints.iter().filter_map(|ir| if let Ir::Linear(it) = ir { Some(it) } else { None });
    let is_on_grid = |linear: &&Linear| linear.terms.iter().all(|&(var, _)| var < layout.places().end);
    let mut counts: Vec<&Linear> = exact.filter(|it| it.low == it.high && !it.is_denied).filter(is_on_grid).collect();
    let Some((_, levels)) =
        counts.first().and_then(|first| first.terms.first()).filter(|(_, it)| matches!(it[..], [(0, _), (1, _)]))
    else {
        return;
    };
    counts.retain(|count| !count.terms.is_empty() && count.terms.iter().all(|(_, own)| own == levels));
    if layout.rows.max(layout.columns) > set::MAX_VALUES {
        return;
    }
    let (row_of, column_of) = (|var: Var| layout.position(var).0, |var: Var| layout.position(var).1);
    let is_line = |count: &Linear, line_of: &dyn Fn(Var) -> usize, length: usize| {
        count.terms.len() == length && count.terms.iter().all(|&(var, _)| line_of(var) == line_of(count.terms[0].0))
    };
    let (rows, rest): (Vec<&Linear>, Vec<_>) = counts.into_iter().partition(|it| is_line(it, &row_of, layout.columns));
    let (columns, areas): (Vec<&Linear>, Vec<_>) =
        rest.into_iter().partition(|it| is_line(it, &column_of, layout.rows));
    let mut implied = leftovers(rows, &row_of, &areas, levels, layout);
    implied.extend(leftovers(columns, &column_of, &areas, levels, layout));
    formulation.constraints.extend(implied);
}

fn leftovers(
    mut lines: Vec<&Linear>,
    line_of: &dyn Fn(Var) -> usize,
    areas: &[&Linear],
    levels: &Levels,
    layout: &Layout,
) -> Vec<Ir> {
    lines.sort_by_key(|line| line_of(line.terms[0].0));
    let (mut times, mut total, mut outside) = (vec![0; layout.places().len()], 0, areas.to_vec());
    let mut implied = Vec::new();
    for line in lines.iter().take(lines.len().saturating_sub(1)) {
        let last = line_of(line.terms[0].0);
        let is_within =
            |area: &mut &Linear| 2 * area.terms.iter().filter(|it| line_of(it.0) <= last).count() > area.terms.len();
        for (count, sign) in outside.extract_if(.., is_within).map(|area| (area, -1)).chain([(*line, 1)]) {
            count.terms.iter().for_each(|&(var, _)| times[var] += sign);
            total += sign * count.low;
        }
        let term = |(var, &times): (Var, &i64)| {
            let mut own: Levels = levels.iter().map(|&(weight, values)| (weight * times, values)).collect();
            own.sort_unstable();
            (var, own)
        };
        let terms: Vec<_> = times.iter().enumerate().filter(|(_, times)| **times != 0).map(term).collect();
        if outside.len() < areas.len() && (1..=MAX_LEFTOVER * line.terms.len()).contains(&terms.len()) {
            implied.push(Ir::Linear(Linear { terms, low: total, high: total, is_denied: false }));
        }
    }
    implied
}
