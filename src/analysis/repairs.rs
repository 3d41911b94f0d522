//! Changes to one clue that give a puzzle a solution.
//!
//! Take a clue away and solve the rest: each solution shows what that clue could have said.

use super::parts::{Part, keeping, probe};
use super::rewordings::{Distance, rewordings};
use super::vicinity::{self, Settled};
use super::{clash, readers, written_rewordings};
use crate::diagnostic::{Code, Problem, listed};
use crate::engine::Budget;
use crate::model::Var;
use crate::puzzle::{Clue, Kind, Puzzle, Solution};
use crate::rules;
use crate::solve::{Stopped, Verdict};
use crate::source::{Edit, Span, Splice, quoted};
use crate::{syntax, written};

const SAMPLED_SOLUTIONS: usize = 48;
const TRIED_CHANGES: usize = 8;
const TRIED_WRITTEN_CHANGES: usize = 32;
const SHOWN_REPAIRS: usize = 4;

/// A change to one clue that gives a puzzle a solution.
#[derive(Clone, Debug)]
pub struct Repair {
    line: usize,
    column: usize,
    clue: String,
    replacement: String,
    edits: Vec<Edit>,
    splices: Vec<Splice>,
    is_unique: bool,
    /// One slip of a key would have made the mistake.
    is_slip: bool,
    /// The few characters that change, and a sentence on them.
    span: Span,
    new_text: String,
    summary: String,
}

impl Repair {
    /// The line of the clue, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column where [`clue`](Self::clue) starts, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The clue as the file has it. For a given, this is its whole row.
    pub fn clue(&self) -> &str {
        &self.clue
    }

    /// What to write in its place. It is empty where the clue has to go.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }

    /// The edits that make the change, in the file's own format.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Whether the mended puzzle is known to have exactly one solution.
    pub fn is_unique(&self) -> bool {
        self.is_unique
    }
}

#[derive(Clone, Debug)]
enum Change {
    Value(usize),
    Clue(Clue),
    Removal,
}

pub struct Found {
    pub repairs: Vec<Repair>,
    pub is_complete: bool,
}

/// A change that mends the puzzle, whether it leaves one solution, and how unlikely it is.
type Mend = (Change, bool, Distance);

pub fn find(puzzle: &Puzzle, budget: &mut Budget) -> Found {
    let (mut parts, mut settled) = (Part::own(puzzle), Settled::default());
    // A board may have hundreds of clues, of which a few lie near the mistake.
    if puzzle.kind == Kind::Board {
        let is_large = parts.len() > vicinity::FEW_PARTS;
        match is_large.then(|| vicinity::clash(puzzle, budget)).flatten() {
            Some(clash) => parts.retain(|part| clash.binary_search(part).is_ok()),
            None => parts = clash::suspects(puzzle, &parts, budget),
        }
        settled = is_large.then(|| vicinity::settled(puzzle, &parts, budget)).flatten().unwrap_or_default();
    }
    let settled = &settled;
    let mut found = rank(puzzle, &parts, budget, |part, budget| best_changes(puzzle, part, settled, false, budget));
    let has_written_numbers = puzzle.clues.iter().any(|clue| clue.definition.is_some() && !clue.numbers.is_empty());
    let is_likely = |repair: &Repair| repair.is_unique && repair.is_slip;
    if has_written_numbers && found.is_complete && !found.repairs.iter().any(is_likely) {
        let wider = rank(puzzle, &parts, budget, |part, budget| best_changes(puzzle, part, settled, true, budget));
        let is_better = wider.is_complete || wider.repairs.iter().any(is_likely);
        found = if is_better { wider } else { Found { is_complete: false, ..found } };
    }
    if !found.repairs.is_empty() || puzzle.kind != Kind::Sudoku {
        return found;
    }
    // A killer cage may be on the wrong cells, but that is only worth saying if no number is at fault.
    let is_cage = |part: &Part| matches!(*part, Part::Clue(index) if puzzle.clues[index].rule.is_cage());
    let cages: Vec<Part> = parts.into_iter().filter(is_cage).collect();
    let removals =
        rank(puzzle, &cages, budget, |part, budget| likeliest_mends(puzzle, part, settled, Vec::new(), budget));
    Found { is_complete: found.is_complete && removals.is_complete, ..removals }
}

/// What `mend` finds for each of `parts`, likeliest first.
fn rank(
    puzzle: &Puzzle,
    parts: &[Part],
    budget: &mut Budget,
    mend: impl Fn(Part, &mut Budget) -> Result<Vec<Mend>, Stopped>,
) -> Found {
    let mut is_complete = true;
    let mut ranked = Vec::new();
    for &part in parts {
        let mends = mend(part, budget);
        is_complete &= mends.is_ok();
        for mend @ (_, is_unique, (is_far, distance)) in &mends.unwrap_or_default() {
            let rank = (!is_unique || *is_far, !is_unique, *is_far, *distance);
            ranked.extend(describe(puzzle, part, mend).map(|repair| (rank, repair)));
        }
        if budget.is_spent() {
            is_complete = false;
            break;
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    Found { repairs: ranked.into_iter().map(|(_, repair)| repair).collect(), is_complete }
}

/// With `tries_unseen`, each slip in a written clue is tried by a search of its own, if the sample may have missed it.
fn best_changes(
    puzzle: &Puzzle,
    part: Part,
    settled: &Settled,
    tries_unseen: bool,
    budget: &mut Budget,
) -> Result<Vec<Mend>, Stopped> {
    let mut solutions: Vec<Solution> = Vec::new();
    let sampled = probe(&loosened(puzzle, part, settled), budget, |solver, budget| {
        while solutions.len() < SAMPLED_SOLUTIONS
            && let Some(solution) = solver.next(budget)?
        {
            solutions.push(solution);
        }
        Ok(())
    });
    if solutions.is_empty() {
        return sampled.map(|()| Vec::new());
    }
    let grids: Vec<Vec<i64>> = solutions.iter().map(Solution::grid).collect();
    let mut changes: Vec<(Change, Distance)> = match part {
        Part::Given(index) => {
            let given = puzzle.givens[index];
            let occurs = |&value: &usize| solutions.iter().any(|solution| solution.index(given.cell) == value);
            let change = |value: usize| (Change::Value(value), (false, value.abs_diff(given.value) as u64));
            (0..puzzle.values.len()).filter(occurs).map(change).collect()
        }
        Part::Clue(index) if puzzle.clues[index].definition.is_some() => {
            // A grid shows only one of the ways that its hidden variables can be.
            let are_all =
                sampled.is_ok() && grids.len() < SAMPLED_SOLUTIONS && puzzle.answer_count() == puzzle.var_count();
            let found =
                written_rewordings::rewordings(&puzzle.clues[index], puzzle, &grids, tries_unseen && !are_all, budget);
            let changes = found.into_iter().map(|(clue, distance)| (Change::Clue(clue), distance));
            let mut changes: Vec<_> = changes
                .filter(|(change, _)| splices(puzzle, part, change).is_some())
                .take(TRIED_WRITTEN_CHANGES)
                .collect();
            changes.sort_by_key(|&(_, distance)| distance);
            return likeliest_mends(puzzle, part, settled, changes, budget);
        }
        Part::Clue(index) => rewordings(&puzzle.clues[index], puzzle, &grids)
            .into_iter()
            .map(|(clue, distance)| (Change::Clue(clue), distance))
            .collect(),
    };
    changes.retain(|(change, _)| splices(puzzle, part, change).is_some());
    changes.sort_by_key(|&(_, distance)| distance);
    changes.truncate(TRIED_CHANGES);
    likeliest_mends(puzzle, part, settled, changes, budget)
}

/// The nearest of `changes` that leave one solution, else the first that leaves any, else the part's removal.
fn likeliest_mends(
    puzzle: &Puzzle,
    part: Part,
    settled: &Settled,
    changes: Vec<(Change, Distance)>,
    budget: &mut Budget,
) -> Result<Vec<Mend>, Stopped> {
    let mut best: Vec<Mend> = Vec::new();
    for (change, distance) in changes.into_iter().chain([(Change::Removal, (true, u64::MAX))]) {
        let is_beaten = |&(_, is_unique, nearest): &Mend| {
            matches!(change, Change::Removal) || (is_unique && (nearest < distance || distance.0))
        };
        if best.first().is_some_and(is_beaten) {
            break;
        }
        let Some(mended) = changed(puzzle, part, settled, &change) else { continue };
        match probe(&mended, budget, |solver, budget| solver.verdict(budget)) {
            Ok(Verdict::Unique(_)) => {
                best.retain(|&(_, is_unique, _)| is_unique);
                best.push((change, true, distance));
            }
            Ok(Verdict::Multiple(..)) if best.is_empty() => best.push((change, false, distance)),
            Ok(_) => {}
            Err(Stopped) if best.is_empty() => return Err(Stopped),
            Err(Stopped) => break,
        }
    }
    Ok(best)
}

/// The puzzle with a part asking nothing that a new number or operator could change.
fn loosened(puzzle: &Puzzle, part: Part, settled: &Settled) -> Puzzle {
    let mut loose = without(puzzle, part, settled);
    if let Part::Clue(index) = part {
        let clue = &puzzle.clues[index];
        if clue.rule.is_cage() || (clue.definition.is_some() && !clue.numbers.is_empty()) {
            let groups = clue.groups(puzzle);
            let is_on_grid = |group: &&Vec<Var>| group.iter().all(|&var| puzzle.declared_at(var).is_none());
            let groups = groups.iter().filter(|group| group.len() <= puzzle.values.len()).filter(is_on_grid);
            loose.clues.extend(groups.map(|cells| Clue::new(&rules::DISTINCT, &[], cells)));
        }
        if clue.form().shape == rules::Shape::SideBySide {
            // Without its mark the pair would fall under these, which a changed mark would not.
            loose.clues.retain(|other| !other.form().is_about_unmarked());
        }
    }
    loose
}

fn without(puzzle: &Puzzle, part: Part, settled: &Settled) -> Puzzle {
    let is_kept = |other: &Part| *other != part && settled.met.binary_search(other).is_err();
    let mut copy = keeping(puzzle, Part::all(puzzle).into_iter().filter(is_kept));
    copy.givens.extend(&settled.givens);
    copy
}

/// `None` if a written clue would then have a fault.
fn changed(puzzle: &Puzzle, part: Part, settled: &Settled, change: &Change) -> Option<Puzzle> {
    let mut copy = without(puzzle, part, settled);
    match (part, change) {
        (Part::Given(index), &Change::Value(value)) => {
            copy.givens.push(crate::puzzle::Given { value, ..puzzle.givens[index] })
        }
        (Part::Clue(index), Change::Clue(clue)) if clue.definition.is_some() => {
            // A rule may ask for clues in the order that they are written.
            let index = index - settled.met.partition_point(|&met| met < part);
            copy.clues.insert(index, clue.clone());
            written::unroll_anew(&mut copy, index).then_some(())?;
        }
        (_, Change::Clue(clue)) => copy.clues.push(clue.clone()),
        _ => {}
    }
    readers::refresh(&mut copy).then_some(copy)
}

/// The edits that make a change; `None` if the puzzle's format cannot hold it.
fn splices(puzzle: &Puzzle, part: Part, change: &Change) -> Option<Vec<Splice>> {
    match (part, change) {
        (Part::Given(index), &Change::Value(value)) => {
            let span = puzzle.givens[index].span;
            let is_numbered = puzzle.origin.numbered_givens.contains(&span);
            Some(vec![Splice::new(
                span,
                if is_numbered { puzzle.values[value].to_string() } else { puzzle.symbol(value) },
            )])
        }
        (Part::Clue(index), Change::Clue(clue)) => syntax::rewording(puzzle, index, clue),
        (Part::Clue(index), Change::Removal) => syntax::removal(puzzle, index),
        // Whatever solution is left without a given has some value there.
        _ => None,
    }
}

fn describe(puzzle: &Puzzle, part: Part, (change, is_unique, (is_far, _)): &Mend) -> Option<Repair> {
    let (source, splices) = (&puzzle.origin.source, splices(puzzle, part, change)?);
    let (whole, head) = match (part, change) {
        (Part::Given(index), _) => (source.whole_line(puzzle.givens[index].span.line), puzzle.givens[index].span),
        (Part::Clue(index), Change::Removal) => (puzzle.clues[index].span, puzzle.clues[index].span),
        (Part::Clue(index), _) => (source.first_line_of(puzzle.clues[index].span), puzzle.clues[index].head),
    };
    let in_place = splices.iter().find(|splice| splice.span == head).map(|splice| splice.text.clone());
    let (summary, new_text) = match (change, part) {
        (Change::Clue(new), Part::Clue(index)) => {
            let old = &puzzle.clues[index];
            let is_legible = old.notation.is_none() || !old.rule.is_cage();
            let (old, new) = match in_place.clone().filter(|_| is_legible) {
                Some(new) => (source.text(head).into(), new),
                None => (old.head_text(), new.head_text()),
            };
            (format!("{} should perhaps be {}", quoted(&old), quoted(new.trim_end())), new)
        }
        (&Change::Value(value), _) => {
            (format!("{} should perhaps be {}", part.description(puzzle), puzzle.symbol(value)), puzzle.symbol(value))
        }
        _ => (format!("{} should perhaps go", part.description(puzzle)), String::new()),
    };
    let (before, after) = (source.text(whole.before().to(head.before())), source.text(head.after().to(whole)));
    let (file, place) = source.in_file(whole);
    Some(Repair {
        line: place.line,
        column: file.column(place),
        clue: source.text(whole).into(),
        replacement: format!("{before}{}{after}", in_place.unwrap_or_else(|| new_text.clone())),
        edits: splices.iter().filter(|_| source.link().is_none()).map(|splice| splice.locate(source)).collect(),
        is_unique: *is_unique,
        is_slip: !is_far,
        span: head,
        splices,
        new_text,
        summary,
    })
}

impl Found {
    pub fn problem(&self) -> Option<Problem> {
        let first = self.repairs.first()?;
        let outcome = |repair: &Repair| if repair.is_unique { "one solution" } else { "several solutions" };
        // The changes to one clue share a label.
        let action = |repair: &Repair| {
            let choices = self.repairs.iter().filter(|it| it.span == repair.span).map(|it| quoted(&it.new_text));
            if repair.new_text.is_empty() {
                "without this".into()
            } else {
                format!("with {} here", listed(choices, "or"))
            }
        };
        let places: Vec<&[Repair]> = self.repairs.chunk_by(|a, b| a.span == b.span).collect();
        let mut problem = Problem::new(Code::Repair, format!("no solution: {}", first.summary));
        let verb = if first.is_unique { "is" } else { "are" };
        problem = problem.at(first.span, format!("{}, there {verb} {}", action(first), outcome(first)));
        for repair in places.iter().take(SHOWN_REPAIRS).skip(1).map(|changes| &changes[0]) {
            problem = problem.at(repair.span, format!("or {}: {}", action(repair), outcome(repair)));
        }
        let help = match (places.len(), self.is_complete) {
            (1, true) => "no change to any other clue mends the puzzle".into(),
            (count, true) => format!("{count} clues can each mend it alone; compare them with the original"),
            (count, false) => {
                format!("the search for repairs was cut short after finding {count}, so there may be more")
            }
        };
        let add = if self.is_beyond_doubt() { Problem::fix } else { Problem::offer };
        Some(first.splices.iter().fold(problem.help(help), |problem, it| add(problem, it.span, it.text.clone())))
    }

    /// Whether the first repair leaves one solution, and no other is as likely.
    fn is_beyond_doubt(&self) -> bool {
        let class = |repair: &Repair| (repair.is_unique, repair.is_slip);
        let is_alone = |first: &Repair| self.repairs[1..].iter().all(|other| class(other) < class(first));
        self.is_complete && self.repairs.first().is_some_and(|first| first.is_unique && is_alone(first))
    }
}
