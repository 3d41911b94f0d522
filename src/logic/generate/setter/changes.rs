//! Small changes to a sketch, near where it is in trouble.

use super::partition::{division_of, regions_of};
use super::{Addition, Frame, Recipe, Setter, Sketch};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::language::written::{Subject, Variation};
use crate::logic::generate::symmetry::Axes;
use crate::model::{Layout, Set, Site, Var, Vars};

/// How many places a change may be made at after 0, 1 and 2 trials with no gain. From then on it is one.
const MOST_FOCI: [usize; 3] = [12, 6, 2];
/// The fewest rows, or columns, between two of them.
const FOCUS_GAP: usize = 3;

#[derive(Clone, Copy)]
enum Change {
    /// Only clues, by taking another of their places.
    Clues,
    /// The solution, so many cells round each focus.
    Solution(usize),
    /// The frame, by the variation with this index.
    Frame(usize),
}

/// How well a sort of change has done. Those that do best are tried most.
pub struct Record {
    change: Change,
    tries: usize,
    pub gains: usize,
}

pub fn of(recipe: &Recipe) -> Vec<Record> {
    // Where no clue is read off the solution, another solution is the same puzzle.
    let reaches = if recipe.has_additions() { 2..4 } else { 0..0 };
    let mut changes: Vec<Change> = reaches.map(Change::Solution).collect();
    for (source, variation) in recipe.variations.iter().enumerate() {
        match variation.subject {
            Subject::Regions | Subject::Rectangles | Subject::Map(_) => changes.push(Change::Frame(source)),
            Subject::Clues(_) if variation.scattered.is_some() => changes.push(Change::Frame(source)),
            _ if variation.within.is_some() || recipe.draft.is_some() => changes.push(Change::Clues),
            _ => {}
        }
    }
    changes.into_iter().map(|change| Record { change, tries: 0, gains: 0 }).collect()
}

impl Setter<'_> {
    /// `None` if the change that it tried leaves no solution, or changes nothing. The climb has gained nothing in the
    /// last `idle` trials.
    pub(super) fn change(&mut self, index: usize, sketch: &Sketch, trouble: &[Var], idle: usize) -> Option<Sketch> {
        let (base, variations) = (&sketch.frame.base, &self.recipe.variations);
        let layout = &base.layout;
        let change = self.changes[index].change;
        let moves_the_frame =
            matches!(change, Change::Frame(source) if !matches!(variations[source].subject, Subject::Map(_)));
        // Bold changes pay while most changes do. Several to a frame would seldom leave it a solution.
        let most = if moves_the_frame { 1 } else { MOST_FOCI.get(idle).copied().unwrap_or(1) };
        let mut foci = self.foci(trouble, base, most);
        if moves_the_frame && let Some(&focus) = foci.first() {
            foci = Axes::of(layout, self.commission.symmetry).orbit_of_cell(focus, layout);
        }
        let (mut earlier, mut frame) = (sketch.additions.clone(), sketch.frame.clone());
        if matches!(change, Change::Frame(_)) {
            frame.sampler = Default::default();
        }
        let round = |reach: usize| Some(Part { solution: &sketch.solution, foci: &foci, reach });
        let solution = match change {
            Change::Clues => {
                for &focus in &foci {
                    let remoteness = |it: &Addition| {
                        it.cells().iter().map(|&cell| layout.distance(cell, focus)).map(|it| it.0 + it.1).min()
                    };
                    earlier.sort_by_cached_key(|it| remoteness(it).map(|distance| 2 * distance + self.random.below(4)));
                    earlier.drain(..earlier.len().min(1 + self.random.below(2)));
                }
                sketch.solution.clone()
            }
            Change::Solution(reach) => {
                self.draw_solution(&frame, round(reach)).ok()?.filter(|solution| *solution != sketch.solution)?
            }
            Change::Frame(source) if matches!(variations[source].subject, Subject::Map(_)) => {
                foci.iter().filter_map(|&focus| self.change_map(&mut frame.base, &sketch.solution, focus)).last()?;
                sketch.solution.clone()
            }
            Change::Frame(source) => {
                self.change_frame(source, &mut frame, *foci.first()?)?;
                // Where the solution can stay, the change is aimed only at its rivals.
                match self.random.percent(if variations[source].rule().is_some() { 0 } else { 85 }) {
                    true => sketch.solution.clone(),
                    false => [2, 3].into_iter().find_map(|reach| self.draw_solution(&frame, round(reach)).ok()?)?,
                }
            }
        };
        let additions = self.pool(&frame, &solution, &earlier)?;
        // Another solution of the same puzzle is no change.
        let is_same = !matches!(change, Change::Frame(_)) && additions == sketch.additions;
        (!is_same).then_some(Sketch { frame, solution, additions })
    }

    /// Some cells beside the trouble, so far apart that a change at one has little to do with the others.
    fn foci(&mut self, trouble: &[Var], base: &CheckedPuzzle, most: usize) -> Vars {
        let (layout, mut foci) = (&base.layout, Vars::new());
        for var in self.random.shuffled(trouble.iter().copied()) {
            let cells = base.field_of(var).site_of(var).map(|site| layout.cells_round(site)).unwrap_or_default();
            let is_apart = |&cell: &Var| {
                foci.iter().all(|&focus| layout.site_of(cell).moves_to(layout.site_of(focus)) >= 2 * FOCUS_GAP)
            };
            if let Some(cell) = self.random.pick(&cells).filter(is_apart) {
                foci.push(cell);
            }
            if foci.len() == most {
                break;
            }
        }
        if foci.is_empty() {
            foci.extend(self.random.pick(&layout.cells().collect::<Vec<_>>()));
        }
        foci
    }

    pub(super) fn choose_change(&mut self) -> Option<usize> {
        let index = self.random.weighted(self.changes.iter().map(|it| 1 + 1000 * (1 + it.gains) / (4 + it.tries)))?;
        self.changes[index].tries += 1;
        Some(index)
    }

    fn change_frame(&mut self, source: usize, frame: &mut Frame, focus: Var) -> Option<()> {
        let variation = &self.recipe.variations[source];
        if variation.rule().is_none() {
            return self.redivide(variation, frame, focus);
        }
        let (blanks, counts) = (self.blank_clues(source, &frame.base)?, self.counts(variation, &frame.base.layout)?);
        let (present, usual) = (frame.scattered.len(), counts[0]);
        let exchanges = [
            [1, 1],
            [2, 2],
            [1, 1],
            if 4 * present < 5 * usual { [0, 1] } else { [1, 0] },
            if present > usual { [2, 1] } else { [1, 2] },
        ];
        let exchange = self.random.pick(&exchanges)?;
        *frame = self.rescattered(frame, &blanks, focus, exchange);
        Some(())
    }

    /// A cell passes to the region beside it; or some rectangles are cut afresh.
    fn redivide(&mut self, variation: &Variation, frame: &mut Frame, focus: Var) -> Option<()> {
        let layout = &frame.base.layout;
        let (mut regions, sizes) = (regions_of(layout), self.counts(variation, layout)?);
        let beside: Vec<Var> =
            layout.neighbours(focus).filter(|&it| layout.region(it) != layout.region(focus)).collect();
        let other = self.random.pick(&beside)?;
        if variation.subject == Subject::Rectangles {
            regions.retain(|region| !region.contains(&focus) && !region.contains(&other));
            while self.add_region(variation, &mut regions, &sizes, layout) {}
        } else {
            let (moved, host) = if self.random.percent(75) { (focus, other) } else { (other, focus) };
            let least = if variation.scattered.is_some() { 2 } else { *sizes.iter().min()? };
            let left = regions.iter_mut().find(|region| region.contains(&moved))?;
            left.retain(|&cell| cell != moved);
            (left.len() >= least && layout.detached(left).is_none()).then_some(())?;
            regions.iter_mut().find(|region| region.contains(&host))?.push(moved);
        }
        let base = self.recipe.base(Layout { division: division_of(&regions, layout), ..layout.clone() })?;
        (base.values == frame.base.values).then(|| frame.base.layout = base.layout)
    }
}

/// What lies less than so many cells from some focus, in a solution.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub solution: &'a Solution,
    foci: &'a [Var],
    reach: usize,
}

impl Part<'_> {
    pub fn has(self, site: Site, layout: &Layout) -> bool {
        self.foci.iter().any(|&focus| site.moves_to(layout.site_of(focus)) < 2 * self.reach)
    }

    /// The values of the variables outside it.
    pub fn kept(self, base: &CheckedPuzzle) -> Vec<(Var, Set)> {
        let is_far = |&var: &Var| !base.field_of(var).site_of(var).is_some_and(|site| self.has(site, &base.layout));
        let vars = (0..base.var_count()).filter(|&var| !base.is_label(var));
        vars.filter(is_far).map(|var| (var, self.solution.domain(var))).collect()
    }
}
