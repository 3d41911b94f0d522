//! Different puzzles in a fixed order, made on any number of threads.

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Ungenerated;
use crate::api::puzzle::Puzzle;
use crate::api::reader::Reader;
use crate::engine::{Deadline, Limits, share};
use crate::language::puzzle::CheckedPuzzle;
use crate::logic::generate::setter::{Addition, Commission, Content, SetPuzzle, Unset};
use crate::logic::generate::{Request, Symmetry};
use crate::text::diagnostic::{listed, plural};

/// After this many repeats in a row, a small grid is taken to have no more puzzles.
const MAX_REPEATS: usize = 300;
const PUZZLES_A_THREAD: usize = 32;
const ADVICE: &str = "there may be none, so try another seed, size, difficulty or option";

pub enum Order {
    Variety(Request),
    Commission(Box<Commission>),
}

pub struct Made {
    pub puzzle: Puzzle,
    /// Those that it adds to a draft.
    pub lines: Option<String>,
}

pub struct Series {
    order: Order,
    count: usize,
    limits: Limits,
    seen: HashSet<u64>,
    ready: VecDeque<Result<Made, Ungenerated>>,
    made: u64,
}

impl Series {
    pub fn new(order: Order, count: usize, limits: Limits) -> Self {
        let (seen, ready) = Default::default();
        Self { order, count, limits, seen, ready, made: 0 }
    }

    pub fn next(&mut self) -> Option<Result<Made, Ungenerated>> {
        (self.seen.len() < self.count).then(|| self.next_new())
    }

    fn next_new(&mut self) -> Result<Made, Ungenerated> {
        if let Order::Commission(commission) = &mut self.order {
            let reread = |puzzle: &CheckedPuzzle, additions: &[Addition]| read_back(puzzle, additions, None);
            commission.settle_grade(&reread, self.limits.deadline()).map_err(|_| Ungenerated::Stopped)?;
        }
        for _ in 0..MAX_REPEATS {
            if self.ready.is_empty() {
                self.make_round();
            }
            let made = self.ready.pop_front().unwrap_or(Err(Ungenerated::Stopped))?;
            if self.seen.insert(self.fingerprint(&made.puzzle.checked)) {
                return Ok(made);
            }
        }
        let found = plural(self.seen.len(), "different puzzle");
        Err(Ungenerated::Impossible(match &self.order {
            Order::Commission(commission) if commission.recipe.draft().is_some() => {
                format!("found only {found} from this draft")
            }
            _ => format!("found only {found} of this kind; try a larger size"),
        }))
    }

    /// It covers all that two puzzles of one series can differ in. Their values follow from their layouts.
    fn fingerprint(&self, puzzle: &CheckedPuzzle) -> u64 {
        let mut hasher = self.seen.hasher().build_hasher();
        (&puzzle.layout, puzzle.given_grid(), &puzzle.maps).hash(&mut hasher);
        for clue in &puzzle.clues {
            (clue.keyword(), clue.arguments()).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The next puzzles in order, up to and including the first failure. One thread gives each as soon as it is made.
    fn make_round(&mut self) {
        let (threads, first_failure) = (self.limits.thread_count(), AtomicUsize::new(usize::MAX));
        let count = (self.count - self.seen.len()).min(if threads == 1 { 1 } else { threads * PUZZLES_A_THREAD });
        let mut slots: Vec<(usize, Option<Result<Made, Ungenerated>>)> = (0..count).map(|it| (it, None)).collect();
        share(threads, &mut slots, |(index, slot)| {
            if *index < first_failure.load(Ordering::Relaxed)
                && slot.insert(self.make(self.made + *index as u64)).is_err()
            {
                first_failure.fetch_min(*index, Ordering::Relaxed);
            }
        });
        self.made += count as u64;
        self.ready.extend(slots.into_iter().map_while(|slot| slot.1));
    }

    fn make(&self, index: u64) -> Result<Made, Ungenerated> {
        match &self.order {
            Order::Variety(request) => of_variety(request, index, self.limits.deadline()),
            Order::Commission(commission) => {
                let draft = commission.recipe.draft();
                let made = |SetPuzzle { puzzle, additions }| Made {
                    lines: draft.map(|_| lines_of(&additions, &puzzle)),
                    puzzle: Puzzle::new(puzzle),
                };
                let reread = |puzzle: &CheckedPuzzle, additions: &[Addition]| read_back(puzzle, additions, draft);
                commission
                    .puzzle(index, &reread, self.limits.deadline())
                    .map(made)
                    .map_err(|it| explained(it, commission))
            }
        }
    }
}

fn of_variety(request: &Request, index: u64, deadline: Deadline) -> Result<Made, Ungenerated> {
    let Request { grade, size, practice, .. } = request;
    request.puzzle(index, deadline).map(|puzzle| Made { puzzle: Puzzle::new(puzzle), lines: None }).ok_or_else(|| {
        let needing = practice.map(|practice| format!(" that needs `{}`", practice.name)).unwrap_or_default();
        let reason = format!("found no {grade} {size}x{size} puzzle of this kind{needing}; {ADVICE}");
        if deadline.has_passed() { Ungenerated::Stopped } else { Ungenerated::Impossible(reason) }
    })
}

fn lines_of(additions: &[Addition], puzzle: &CheckedPuzzle) -> String {
    let line = |addition: &Addition| match &addition.content {
        Content::Given(given) => puzzle.statement_giving(given.cell, puzzle.values[given.value]) + "\n",
        Content::Clue(clue) => clue.text(&puzzle.layout) + "\n",
    };
    additions.iter().map(line).collect()
}

fn read_back(
    puzzle: &CheckedPuzzle,
    additions: &[Addition],
    draft: Option<&CheckedPuzzle>,
) -> Result<CheckedPuzzle, String> {
    let text = draft.map_or_else(|| puzzle.to_string(), |draft| format!("{draft}{}", lines_of(additions, puzzle)));
    let loader = puzzle.origin.registry.as_ref().map(|registry| registry.loader()).unwrap_or_default();
    let name = draft.map_or("puzzle", CheckedPuzzle::file);
    match Reader::new(name, text.as_bytes()).loading(loader).next() {
        Some(Ok(puzzle)) => Ok(puzzle.checked),
        read => Err(read
            .and_then(Result::err)
            .and_then(|it| Some(it.diagnostics().first()?.to_string()))
            .unwrap_or_default()),
    }
}

fn explained(failure: Unset, commission: &Commission) -> Ungenerated {
    let (recipe, grade) = (&commission.recipe, commission.grade.map(|grade| format!("{grade} ")).unwrap_or_default());
    if let Some(fault) = matches!(failure, Unset::NoFit).then(|| recipe.fault()).flatten() {
        return Ungenerated::Impossible(fault);
    }
    let in_symmetry = if commission.symmetry == Symmetry::None { "" } else { " in that symmetry" };
    match (failure, recipe.draft()) {
        (Unset::Stopped, _) => Ungenerated::Stopped,
        (Unset::Malformed(reason), _) => Ungenerated::Impossible(format!("what was made is not well formed: {reason}")),
        (Unset::NoSolution, Some(_)) => Ungenerated::NoSolution,
        (Unset::NoFit, Some(_)) => {
            Ungenerated::Unsettled(format!("found no such clues that go with the draft's rules{in_symmetry}"))
        }
        (Unset::NoImage(site), Some(draft)) => {
            let cells = draft.layout.cells_round(site).into_iter().map(|cell| draft.layout.name(cell));
            Ungenerated::Unsettled(format!(
                "that symmetry wants a clue at {}, as the image of one of the draft's, and none was found to fit",
                listed(cells, "and")
            ))
        }
        (Unset::Ambiguous(vars), Some(draft)) => {
            let mut places: Vec<String> = vars.into_iter().map(|var| draft.var_name(var)).collect();
            places.dedup();
            Ungenerated::Unsettled(format!(
                "those rules did not settle the draft: with every clue that fits{in_symmetry}, its solutions still differ in {}; \
                 it needs clues of another rule{}{}",
                listed(places, "and"),
                if recipe.lacks_givens() { ", such as `given`" } else { "" },
                if in_symmetry.is_empty() { "" } else { ", or another symmetry" }
            ))
        }
        (_, Some(_)) => Ungenerated::Impossible(format!(
            "found no {grade}puzzle from this draft{in_symmetry}; try another difficulty, or other rules"
        )),
        (_, None) => {
            let (rows, columns) = (recipe.outline().rows, recipe.outline().columns);
            Ungenerated::Impossible(format!(
                "found no {grade}{rows}x{columns} puzzle of this kind{in_symmetry}; {ADVICE}"
            ))
        }
    }
}
