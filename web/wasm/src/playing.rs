//! What a player is shown and told of their entries.

use gridwit::{Diagnostic, Limits, Marking, Picture, Puzzle, Solution, Standing, Step, Variable, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::entries::{
    Entries, Key, attempt, is_layer, key_of, key_of_cell, keys_of, played_fields, printed_entries, variable_of,
};
use crate::notes::{Note, note, places_of};
use crate::questions::unlimited;
use crate::words::sentence;
use crate::{Chosen, Reply};

const MAX_NOTES: usize = 4;
/// To find every wrong entry takes the solution, which must not keep a player waiting.
const MAX_GUESSES_FOR_THE_SOLUTION: u64 = 200_000;

#[derive(Deserialize, TS)]
pub struct Progress {
    #[serde(flatten)]
    chosen: Chosen,
    entries: Entries,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Sitting {
    #[serde(flatten)]
    progress: Progress,
    is_dark: bool,
}

pub fn svg_of(picture: &Picture, is_dark: bool) -> String {
    if is_dark { picture.dark_svg() } else { picture.svg().into() }
}

pub fn picture(Sitting { progress: Progress { chosen, entries }, is_dark }: Sitting) -> Reply<String> {
    let puzzle = chosen.draft()?;
    let picture = match entries.is_empty() {
        true => unlimited(|limits| puzzle.picture(limits))?,
        false => unlimited(|limits| puzzle.picture_of(&attempt(&puzzle, &entries), limits))?,
    };
    Ok(svg_of(&picture, is_dark))
}

/// The entries with a blank wherever there is none, if that leaves nothing open. A layer that the player has not
/// touched is only an aid.
fn finished(puzzle: &Puzzle, entries: &Entries) -> Option<Entries> {
    let (printed, fields) = (printed_entries(puzzle), played_fields(puzzle));
    if entries.is_empty() && fields.iter().flat_map(keys_of).any(|key| !printed.contains_key(&key)) {
        return None;
    }
    let mut whole = Entries::new();
    for field in &fields {
        let keys = keys_of(field);
        if is_layer(field) && !keys.iter().any(|key| entries.contains_key(key)) {
            continue;
        }
        for key in keys {
            let value = printed.get(&key).or(entries.get(&key)).copied().or(field.blank())?;
            whole.insert(key, value);
        }
    }
    Some(whole)
}

pub fn is_solved(Progress { chosen, entries }: &Progress) -> Reply<bool> {
    let puzzle = chosen.puzzle()?;
    let Some(whole) = finished(&puzzle, entries) else { return Ok(false) };
    Ok(unlimited(|limits| puzzle.mark(&attempt(&puzzle, &whole), limits))?.standing() == Standing::Correct)
}

#[derive(Default, Serialize, TS)]
pub struct Faults {
    notes: Vec<Note>,
    /// Every entry that breaks a rule, or that the one solution does not have.
    entries: Vec<Key>,
}

impl Faults {
    fn new(puzzle: &Puzzle, entries: &Entries, marking: &Marking) -> Self {
        let keys = |culprits: &Vec<Variable>| culprits.iter().filter_map(key_of).collect::<Vec<Key>>();
        let mistake = |(report, culprits): (&Diagnostic, &Vec<Variable>)| {
            let places = [places_of(report, puzzle), keys(culprits)].concat();
            let Note { message, help, .. } = note(report, None, "");
            // A rule on the whole grid is named by its sentence.
            let is_repeated = |help: &String| {
                help.split_once(" means that ").is_some_and(|(_, it)| message.contains(it.trim_end_matches('.')))
            };
            Note { is_error: true, help: help.filter(|it| !is_repeated(it)), message, places, ..Note::default() }
        };
        let notes: Vec<Note> = marking.mistakes().iter().zip(marking.culprits()).take(MAX_NOTES).map(mistake).collect();
        let mut wrong: Vec<Key> = marking.culprits().iter().flat_map(keys).collect();
        if !notes.is_empty()
            && let Ok(Verdict::Unique(solution)) = puzzle.check(Limits::default().guesses(MAX_GUESSES_FOR_THE_SOLUTION))
        {
            let right = |key: &Key| solution.of_variable(&variable_of(key)?);
            wrong.extend(entries.iter().filter(|&(key, &value)| right(key) != Some(value)).map(|(key, _)| key.clone()));
        }
        Self { notes, entries: wrong }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Marks {
    is_solved: bool,
    faults: Faults,
}

pub fn mark(progress: Progress) -> Reply<Marks> {
    if is_solved(&progress)? {
        return Ok(Marks { is_solved: true, faults: Faults::default() });
    }
    let puzzle = progress.chosen.puzzle()?;
    let marking = unlimited(|limits| puzzle.mark(&attempt(&puzzle, &progress.entries), limits))?;
    Ok(Marks { is_solved: false, faults: Faults::new(&puzzle, &progress.entries, &marking) })
}

/// A value at a place.
type Candidate = (Key, i64);

#[derive(Serialize, TS)]
struct Chainlink {
    from: Candidate,
    to: Candidate,
    strong: bool,
}

#[derive(Serialize, TS)]
struct ShownStep {
    technique: String,
    text: String,
    /// The houses and clues that it rests on.
    area: Vec<Key>,
    grounds: Vec<Candidate>,
    removed: Vec<Candidate>,
    settled: Vec<Candidate>,
    links: Vec<Chainlink>,
}

impl ShownStep {
    fn of(step: &Step) -> Self {
        let keyed =
            |all: &[(Variable, i64)]| all.iter().filter_map(|(it, value)| Some((key_of(it)?, *value))).collect();
        let areas = step.houses().iter().chain(step.clues()).flat_map(|area| area.cells());
        let end = |(cell, value)| (key_of_cell(cell), value);
        Self {
            technique: step.technique().into(),
            text: sentence(&step.to_string()),
            area: areas.chain(step.cells()).copied().map(key_of_cell).collect(),
            grounds: keyed(step.grounds()),
            removed: keyed(step.removed()),
            settled: keyed(step.settled()),
            links: step
                .links()
                .iter()
                .map(|&(from, to, strong)| Chainlink { from: end(from), to: end(to), strong })
                .collect(),
        }
    }
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    steps: Vec<ShownStep>,
    nudge: Option<Note>,
    is_stuck: bool,
    faults: Faults,
}

pub fn hint(progress: Progress) -> Reply<Hint> {
    if is_solved(&progress)? {
        return Ok(Hint::default());
    }
    let puzzle = progress.chosen.puzzle()?;
    let attempt = attempt(&puzzle, &progress.entries);
    let hint = puzzle.hint(Some(&attempt), Limits::default()).map_err(|_| "Hints have a limit of 64 values.")?;
    let faults = match hint.mistakes() {
        [] => Faults::default(),
        _ => Faults::new(&puzzle, &progress.entries, &unlimited(|limits| puzzle.mark(&attempt, limits))?),
    };
    let steps: Vec<ShownStep> = hint.steps().iter().map(ShownStep::of).collect();
    let nudge = hint.nudge().map(|(text, cells)| {
        let goals = steps.iter().take(usize::from(cells.is_empty())).flat_map(|step| &step.settled);
        let places = cells.iter().copied().map(key_of_cell).chain(goals.map(|(key, _)| key.clone())).collect();
        Note { message: text.into(), places, ..Note::default() }
    });
    Ok(Hint { steps, nudge, is_stuck: hint.is_stuck(), faults })
}

/// Blanks are left out, as they are in print.
pub fn entries_of(solution: &Solution, puzzle: &Puzzle) -> Entries {
    let fields = played_fields(puzzle);
    let values = fields.iter().flat_map(|field| {
        let entry = |variable| Some((key_of(&variable)?, solution.of_variable(&variable)?));
        field.variables().filter_map(entry).filter(|&(_, value)| Some(value) != field.blank())
    });
    values.collect()
}

pub fn solution(chosen: Chosen) -> Reply<Entries> {
    let puzzle = chosen.puzzle()?;
    if puzzle.is_from_link() && matches!(unlimited(|limits| puzzle.check(limits))?, Verdict::Multiple(..)) {
        return Err("This link has several solutions, so a rule that was given only in words may be missing.".into());
    }
    let solution = unlimited(|limits| puzzle.lowest(limits))?.ok_or("This puzzle has no solution.")?;
    Ok(entries_of(&solution, &puzzle))
}
