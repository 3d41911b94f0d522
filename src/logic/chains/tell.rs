//! The words for a chain: one short clause for each link.

use super::link::{CageCase, Chain, ChainLink, Inference, ValueHome};
use super::proof::{Over, Proof};
use super::replay::Replay;
use super::ways::{self, Assignment};
use crate::logic::trim::add;
use crate::logic::wording::all_of;
use crate::logic::{Removals, Sheet, combinations};
use crate::model::{Var, set};

const MAX_LISTED_WAYS: usize = 3;
const MAX_LISTED_CELLS: usize = 5;

pub fn proof(proof: &Proof, sheet: &mut Sheet) -> String {
    let mut quoted = Vec::new();
    let Some(over) = proof.over else { return chain(&proof.cases[0], sheet, &mut quoted) };
    let choice = match over {
        Over::Cell(cell) => {
            let values = proof.supposed().fold(0, |all, it| all | set::only(it.1));
            format!("{} is {}", sheet.cell(cell), sheet.values_in(cell, values, "or"))
        }
        Over::Region(house, value) => {
            let value = sheet.puzzle.word_of(sheet.board.house(house)[0], value);
            format!("in {}, {value} goes in {}", sheet.house(house), sheet.cells(proof.supposed().map(|it| it.0), "or"))
        }
        Over::Cage(unit) => {
            let held = proof.cases.iter().filter_map(|chain| match &chain.links[0].inference {
                Inference::Combination(combination) => Some(held(combination, sheet)),
                _ => None,
            });
            format!("{} holds {}", sheet.clue(&sheet.puzzle.clues[sheet.clues.units[unit].owner]), all_of(held, "or"))
        }
    };
    let case = |(index, case): (usize, &Chain)| format!("({}) {}", index + 1, chain(case, sheet, &mut quoted));
    let cases = proof.cases.iter().enumerate().map(case).collect::<Vec<_>>().join("; ");
    let (cell, value) = (sheet.cell(proof.target.0), sheet.puzzle.word_of(proof.target.0, proof.target.1));
    let proviso = if proof.cases.iter().any(|chain| chain.target.is_none()) { " fails or" } else { "" };
    format!("{choice}: {cases}; each case{proviso} rules out {value} in {cell}")
}

fn held(combination: &CageCase, sheet: &Sheet) -> String {
    let cell = sheet.clues.units[combination.unit].cells[0];
    let symbols: Vec<String> = combination.values.iter().map(|&value| sheet.puzzle.word_of(cell, value)).collect();
    format!("{{{}}}", symbols.join(", "))
}

/// `quoted` keeps the clues whose sentence has been given, since once is enough.
fn chain(chain: &Chain, sheet: &mut Sheet, quoted: &mut Vec<usize>) -> String {
    if let Some(told) = super::tell_lone::chain(chain, sheet) {
        return told;
    }
    let runs: Vec<&[ChainLink]> = chain.links.chunk_by(|before, link| link.continues(before, sheet)).collect();
    let mut teller = Teller { replay: Replay::new(sheet), quoted, placed: Vec::new() };
    let clause = |run: &[ChainLink]| {
        let clause = teller.clause(run);
        run.iter().for_each(|link| teller.replay.take(link));
        teller.placed.extend(run.iter().filter_map(|link| Some(link.inference.placement()?.0)));
        clause
    };
    runs.into_iter().map(clause).collect::<Vec<_>>().join("; then ")
}

struct Teller<'s, 'a, 'q> {
    replay: Replay<'s, 'a>,
    quoted: &'q mut Vec<usize>,
    /// The cells whose values have been told.
    placed: Vec<Var>,
}

impl Teller<'_, '_, '_> {
    /// Some links that are told as one, on the sheet as the links before them leave it.
    fn clause(&mut self, run: &[ChainLink]) -> String {
        let mut removals = Removals::new();
        for &(cell, values) in run.iter().filter(|it| it.inference.placement().is_none()).flat_map(|it| &it.removals) {
            set::members(values & self.replay.sheet.store.get(cell)).for_each(|it| add(&mut removals, (cell, it)));
        }
        removals.sort_unstable();
        let sheet = &*self.replay.sheet;
        let losses = (!removals.is_empty()).then(|| sheet.losses(&removals).replace("; ", ", and "));
        let so = |argument: String| match &losses {
            Some(losses) => format!("{argument}, so {losses}"),
            None if run[0].removals.is_empty() => format!("{argument}, which cannot be"),
            None => argument,
        };
        let is = |cell: Var, value: usize| format!("{} is {}", sheet.cell(cell), sheet.puzzle.word_of(cell, value));
        match run[0].inference {
            Inference::Supposed(cell, value) => format!("suppose {}", is(cell, value)),
            Inference::Combination(ref combination) => {
                let so = losses.map(|losses| format!(", so {losses}")).unwrap_or_default();
                format!("suppose it holds {}{so}", held(combination, sheet))
            }
            Inference::Naked(cell, value) => is(cell, value),
            Inference::Hidden(cell, value, home) => {
                format!("{} (its only place in {})", is(cell, value), name(home, sheet))
            }
            Inference::NoCandidate(cell) => format!("{} has no candidate", sheet.cell(cell)),
            Inference::NoPlace(value, home) => {
                format!("{} has no place for {}", name(home, sheet), sheet.puzzle.word_of(home.cells(sheet)[0], value))
            }
            Inference::Pattern(ref pattern) => so(pattern.told(sheet)),
            Inference::Sum(index) => {
                so(sheet.scratch.forcing.sums.equations[index].told(sheet, |cell| term(cell, sheet)))
            }
            Inference::Clue(unit) if run[0].removals.is_empty() => self.unmet(unit),
            Inference::Clue(unit) => {
                let is_alone = run[1..].iter().all(|link| link.inference.placement().is_some());
                self.allowed(unit, is_alone, &removals, losses)
            }
            Inference::MustHave(unit, value) => so(self.must_have(unit, value, &run[0].removals)),
            Inference::Patch(patch) => {
                let (cells, owners) = (combinations::name(sheet, patch), combinations::owners(sheet, patch));
                let clues = all_of(owners.into_iter().map(|owner| self.cite(owner)), "and");
                match losses {
                    Some(losses) => format!("in every way to fill {cells} under {clues}, {losses}"),
                    None if run[0].removals.is_empty() => format!("there is no way to fill {cells} under {clues}"),
                    None => format!("{cells} must meet {clues}"),
                }
            }
            Inference::Tally(ref tally) => {
                let told = tally.told(sheet);
                so(format!("by {}, {told}", self.cite(tally.owner)))
            }
            Inference::Network(ref finding) if finding.removals.is_empty() => {
                format!("that would {}", finding.told(sheet))
            }
            Inference::Network(ref finding) => so(finding.told(sheet)),
            Inference::Nested(ref inner) => so(format!("[{}]", chain(inner, self.replay.sheet, self.quoted))),
        }
    }

    fn cite(&mut self, owner: usize) -> String {
        let sheet = &*self.replay.sheet;
        let clue = &sheet.puzzle.clues[owner];
        let is_alike = |&other: &usize| {
            let other = &sheet.puzzle.clues[other];
            other.rule == clue.rule && other.numbers == clue.numbers
        };
        if clue.rule.is_cage() || self.quoted.iter().any(is_alike) {
            return sheet.clue(clue);
        }
        self.quoted.push(owner);
        sheet.clue_with_rule(clue)
    }

    /// Why a unit rules something out: by the ways left, by what its total lacks, or by the cells that changed.
    fn allowed(&mut self, unit: usize, is_alone: bool, removals: &Removals, losses: Option<String>) -> String {
        let clue = self.cite(self.replay.sheet.clues.units[unit].owner);
        let sheet = &*self.replay.sheet;
        let Some(losses) = losses else { return format!("{clue} applies") };
        let (cells, open) = (&sheet.clues.units[unit].cells, open_cells(unit, sheet));
        let is_few = |ways: &Vec<Assignment>| (1..=MAX_LISTED_WAYS).contains(&ways.len());
        if !is_alone {
            format!("by {clue}, {losses}")
        } else if cells.len() > 2
            && (2..=MAX_LISTED_CELLS).contains(&open.len())
            && let Some(ways) = ways::ways(sheet, unit).filter(is_few)
        {
            let told = |way: &Assignment| {
                let value = |cell: &Var| cells.iter().position(|it| it == cell).map_or(0, |position| way[position]);
                let symbols: Vec<String> = open.iter().map(|cell| sheet.puzzle.word_of(*cell, value(cell))).collect();
                format!("({})", symbols.join(", "))
            };
            let (open, ways) = (sheet.cells(open.iter().copied(), "and"), all_of(ways.iter().map(told), "or"));
            format!("{clue} leaves {open} only {ways}, so {losses}")
        } else if let Some(lack) = lack(unit, sheet).filter(|_| cells.len() > 2) {
            format!("{clue} needs {lack}, so {losses}")
        } else {
            let is_told = |cell: Var| cells.len() == 2 && self.placed.contains(&cell);
            let given = self.state(unit, |cell| !is_told(cell) && removals.iter().all(|it| it.0 != cell));
            format!("by {clue}{}, {losses}", given.map(|given| format!(", with {given}")).unwrap_or_default())
        }
    }

    fn unmet(&mut self, unit: usize) -> String {
        let clue = self.cite(self.replay.sheet.clues.units[unit].owner);
        let owner = &self.replay.sheet.puzzle.clues[self.replay.sheet.clues.units[unit].owner];
        match (lack(unit, self.replay.sheet), self.state(unit, |_| true)) {
            (None, Some(given)) if owner.is_known_by_sentence() => format!("{given} would break {clue}"),
            (None, None) if owner.is_known_by_sentence() => format!("that would break {clue}"),
            (Some(lack), _) => format!("{clue} cannot get {lack}"),
            (None, Some(given)) => format!("{clue} cannot be met with {given}"),
            (None, None) => format!("{clue} cannot be met"),
        }
    }

    /// The candidates of the cells of a small unit, or of those that the chain has changed in a larger one.
    fn state(&self, unit: usize, is_wanted: impl Fn(Var) -> bool) -> Option<String> {
        let sheet = &*self.replay.sheet;
        let cells = &sheet.clues.units[unit].cells;
        let matters =
            |&cell: &Var| is_wanted(cell) && (cells.len() <= MAX_LISTED_CELLS || self.replay.has_narrowed(cell));
        let terms: Vec<String> = cells.iter().copied().filter(matters).map(|cell| term(cell, sheet)).collect();
        (1..=MAX_LISTED_CELLS).contains(&terms.len()).then(|| all_of(terms, "and"))
    }

    fn must_have(&mut self, unit: usize, value: usize, losers: &Removals) -> String {
        let clue = self.cite(self.replay.sheet.clues.units[unit].owner);
        let sheet = &*self.replay.sheet;
        let cells = &sheet.clues.units[unit].cells;
        let holders = |loser: Var| {
            let holds = |&cell: &Var| sheet.store.get(cell) & set::only(value) != 0 && sheet.board.differ(cell, loser);
            format!("in {}", sheet.cells(cells.iter().copied().filter(holds), "or"))
        };
        let mut places: Vec<String> = losers.iter().map(|loser| holders(loser.0)).collect();
        places.sort_unstable();
        places.dedup();
        format!("every way to fill {clue} puts {} {}", sheet.puzzle.word_of(cells[0], value), all_of(places, "and"))
    }
}

fn name(home: ValueHome, sheet: &Sheet) -> String {
    match home {
        ValueHome::House(index) => sheet.house(index),
        ValueHome::Group(index) => {
            sheet.group(&sheet.puzzle.clues[sheet.groups.all[index].owner].head_text(), home.cells(sheet))
        }
    }
}

/// A cell with its candidates: "r1c2 (3/4)".
fn term(cell: Var, sheet: &Sheet) -> String {
    let symbols: Vec<String> = set::members(sheet.store.get(cell)).map(|it| sheet.puzzle.word_of(cell, it)).collect();
    format!("{} ({})", sheet.cell(cell), symbols.join("/"))
}

fn open_cells(unit: usize, sheet: &Sheet) -> Vec<Var> {
    let cells = &sheet.clues.units[unit].cells;
    let is_new =
        |&(index, cell): &(usize, &Var)| !set::is_single(sheet.store.get(*cell)) && !cells[..index].contains(cell);
    cells.iter().enumerate().filter(is_new).map(|it| *it.1).collect()
}

/// What the open cells of a clue with a total must make: "12 from r1c2 (4/5) and r1c3 (7/8)".
fn lack(unit: usize, sheet: &Sheet) -> Option<String> {
    let (unit, puzzle) = (&sheet.clues.units[unit], sheet.puzzle);
    let (cells, total) = puzzle.clues[unit.owner].total(puzzle).filter(|it| it.0[..] == unit.cells[..])?;
    let (open, known): (Vec<Var>, Vec<Var>) = cells.iter().partition(|&&cell| set::count(sheet.store.get(cell)) != 1);
    let sum = |cells: &[Var], pick: fn(u64) -> usize| -> Option<i128> {
        cells.iter().map(|&it| puzzle.values_of(it).get(pick(sheet.store.get(it))).copied().map(i128::from)).sum()
    };
    let rest = i128::from(total) - sum(&known, set::lowest)?;
    match open.len() {
        0 => None,
        1..=MAX_LISTED_CELLS => Some(format!("{rest} from {}", all_of(open.iter().map(|&it| term(it, sheet)), "and"))),
        count => {
            let (least, most) = (sum(&open, set::lowest)?, sum(&open, set::highest)?);
            Some(format!("{rest} from its {count} open cells, whose least candidates make {least} and greatest {most}"))
        }
    }
}
