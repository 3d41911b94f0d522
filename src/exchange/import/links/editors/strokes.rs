//! The strokes of a renban or a region sum line join where they share a cell.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Layout, Var};

/// Strokes as a graph of their cells.
pub struct Strokes {
    /// Each cell, as often as it was drawn.
    drawn: Vec<Var>,
    neighbours: BTreeMap<Var, BTreeSet<Var>>,
}

impl Strokes {
    pub fn new(strokes: &[Vec<Var>]) -> Self {
        let mut neighbours = BTreeMap::<Var, BTreeSet<Var>>::new();
        for pair in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
            neighbours.entry(pair[0]).or_default().insert(pair[1]);
            neighbours.entry(pair[1]).or_default().insert(pair[0]);
        }
        Self { drawn: strokes.concat(), neighbours }
    }

    /// For each joined figure, a walk through all its cells, which goes back from the end of a branch.
    ///
    /// A figure is cut between two cells for which `joins` fails.
    pub fn walks(&self, joins: impl Fn(Var, Var) -> bool) -> Vec<Vec<Var>> {
        let (mut seen, mut walks) = (BTreeSet::new(), Vec::new());
        for &start in &self.drawn {
            if !seen.insert(start) {
                continue;
            }
            let (mut walk, mut trail, mut length) = (vec![start], vec![start], 1);
            while let Some(&cell) = trail.last() {
                let mut neighbours = self.neighbours.get(&cell).into_iter().flatten().copied();
                if let Some(next) = neighbours.find(|&next| joins(cell, next) && seen.insert(next)) {
                    trail.push(next);
                    length = walk.len() + 1;
                } else {
                    trail.pop();
                }
                walk.extend(trail.last());
            }
            walk.truncate(length);
            walks.push(walk);
        }
        walks
    }
}

/// The strokes of each joined figure, in the order that they were drawn.
pub fn figures(strokes: Vec<Vec<Var>>) -> Vec<Vec<Vec<Var>>> {
    let walks = Strokes::new(&strokes).walks(|_, _| true);
    let figure_of: BTreeMap<Var, usize> =
        walks.iter().enumerate().flat_map(|(figure, walk)| walk.iter().map(move |&cell| (cell, figure))).collect();
    let mut figures = vec![Vec::new(); walks.len()];
    for stroke in strokes.into_iter().filter(|stroke| !stroke.is_empty()) {
        figures[figure_of[&stroke[0]]].push(stroke);
    }
    figures
}

/// One line through all the cells of a figure.
pub fn as_one_line(figure: &[Vec<Var>]) -> Vec<Var> {
    match figure {
        [only] => only.clone(),
        _ => Strokes::new(figure).walks(|_, _| true).concat(),
    }
}

/// The cells of each part that the regions' borders cut a figure into.
pub fn stretches(figure: &[Vec<Var>], layout: &Layout) -> Vec<Vec<Var>> {
    let mut stretches = Strokes::new(figure).walks(|a, b| layout.region(a) == layout.region(b));
    stretches.retain(|stretch| layout.region(stretch[0]).is_some());
    for stretch in &mut stretches {
        stretch.sort_unstable();
        stretch.dedup();
    }
    stretches
}

/// Whether a stroke meets itself nowhere, unless to close a loop.
pub fn is_simple(stroke: &[Var]) -> bool {
    let open = &stroke[usize::from(stroke.len() > 3 && stroke.first() == stroke.last())..];
    open.iter().collect::<BTreeSet<_>>().len() == open.len()
}
