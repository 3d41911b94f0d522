//! A puzzle as a link to another program.

mod figures;
mod forms;
mod fpuzzles;
mod iss;
mod meaning;
mod places;
mod scl;
mod sketch;

pub use forms::{Converted, Form, convert};

use crate::diagnostic::{Code, Problem, plural};
use crate::engine::Budget;
use crate::formats::lz;
use crate::puzzle::{Clue, Puzzle, Solution};
use crate::rules::words::{self, each_once};
use crate::solve::{Solver, Verdict};
use crate::source::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    FPuzzles,
    SudokuPad,
    Iss,
}

pub struct Link {
    pub address: String,
    pub warnings: Vec<Problem>,
}

/// `budget` bounds the search for the solution, which the link holds only if it is unique.
pub fn link(puzzle: &Puzzle, site: Site, budget: &mut Budget) -> Result<Link, Problem> {
    let (prefix, is_scl) = match (site, fpuzzles::misfit(puzzle)) {
        (Site::Iss, _) => return iss::link(puzzle, budget),
        (Site::FPuzzles, None) => ("https://f-puzzles.com/?load=", false),
        (Site::SudokuPad, None) => ("https://sudokupad.app/fpuz", false),
        (Site::SudokuPad, Some(_)) => ("https://sudokupad.app/scl", true),
        (Site::FPuzzles, Some(reason)) => {
            let problem = Problem::new(Code::DoesNotFit, format!("this puzzle does not fit f-puzzles: {reason}"));
            return Err(problem.at(puzzle.origin.start, "this puzzle").help("`--to sudokupad` can show any puzzle"));
        }
    };
    let mut warnings = Vec::new();
    let solution = unique_solution(puzzle, is_scl, budget).map_err(|problem| warnings.push(problem)).ok();
    let write = if is_scl { scl::write } else { fpuzzles::write };
    let (json, shortfall) = write(puzzle, solution.as_deref());
    warnings.extend(shortfall.warnings(puzzle, if site == Site::FPuzzles { "f-puzzles" } else { "SudokuPad" }));
    // Left bare, a `+` is taken for a space in a query, and a `//` is collapsed in a path.
    let payload = lz::compress(&json.to_string()).replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    Ok(Link { address: format!("{prefix}{payload}"), warnings })
}

/// The value at each place, or a warning that says why the link goes without.
fn unique_solution(puzzle: &Puzzle, needs_digits: bool, budget: &mut Budget) -> Result<Vec<i64>, Problem> {
    let is_digit = |solution: &Solution, cell| (0..=9).contains(&solution.value(cell));
    let (reason, help) = match Solver::new(puzzle).verdict(budget) {
        Ok(Verdict::Unique(solution)) if needs_digits && !puzzle.layout.cells().all(|it| is_digit(&solution, it)) => {
            ("SudokuPad stores one character for each cell", "the puzzle is unique, but has values outside 0 to 9")
        }
        Ok(Verdict::Unique(solution)) => return Ok(puzzle.layout.places().map(|it| solution.value(it)).collect()),
        Ok(Verdict::None) => ("the puzzle has none", "`gridwit check` says why"),
        Ok(_) => ("the puzzle has several", "`gridwit check` shows where they differ"),
        Err(_) => ("time ran out", "give a longer `--timeout`"),
    };
    let problem = Problem::new(Code::NotExported, format!("the link holds no solution, since {reason}"));
    Err(problem.at(puzzle.origin.start, "this puzzle").help(help))
}

/// The keyword of a rule of ours, or nothing for a file's own rule, whatever that is called.
fn standard_keyword(clue: &Clue) -> &str {
    clue.form().keyword
}

/// The clues that a link does not hold as constraints.
#[derive(Default)]
struct Shortfall<'a> {
    unenforced: Vec<&'a Clue>,
    /// Those whose cells no mark makes plain.
    unmarked: Vec<&'a Clue>,
}

impl Shortfall<'_> {
    fn rules_text(&self, puzzle: &Puzzle) -> String {
        let placed = self.unmarked.iter().filter(|it| !it.cells.is_empty()).map(|it| words::with_cells(it, puzzle));
        let mut paragraphs = words::rules_in_words(puzzle);
        let additions: Vec<String> = each_once(placed).into_iter().filter(|it| !paragraphs.contains(it)).collect();
        paragraphs.extend(additions.into_iter().chain(how_to_type(puzzle)));
        paragraphs.join("\n")
    }

    /// One for each rule.
    fn warnings(&self, puzzle: &Puzzle, site: &str) -> Vec<Problem> {
        let names: Vec<String> = self.unenforced.iter().map(|clue| rule_name(clue)).collect();
        let warning = |name: String| {
            let mut clues = self.unenforced.iter().zip(&names).filter(|it| *it.1 == name).map(|it| it.0);
            let (first, count) = (clues.next()?, 1 + clues.count());
            let form = if first.cells.is_empty() { "in words" } else { "as drawing and words" };
            let message = format!("{site} will not check {name}, which goes {form}");
            let label = if count == 1 { "this clue".into() } else { format!("the first of {}", plural(count, "clue")) };
            let span = if first.span.line == 0 { puzzle.origin.start } else { first.span };
            let help = "a player can follow it, but a solver that reads the link will miss it";
            Some(Problem::new(Code::DrawnOnly, message).at(span, label).help(help))
        };
        each_once(names.iter().cloned()).into_iter().filter_map(warning).collect()
    }
}

fn rule_name(clue: &Clue) -> String {
    if clue.rule.is_cage() { format!("a {} cage", quoted(clue.keyword())) } else { quoted(clue.keyword()) }
}

/// A player can type only numbers, whatever the rules call them.
fn how_to_type(puzzle: &Puzzle) -> Option<String> {
    let keys = puzzle.values.iter().zip(puzzle.shown_as.as_ref()?).filter(|it| it.0.to_string() != *it.1);
    let keys = keys.map(|(value, symbol)| match symbol.as_str() {
        "." => format!("{value} for an empty cell"),
        symbol => format!("{value} for {symbol}"),
    });
    let keys: Vec<String> = keys.collect();
    (!keys.is_empty()).then(|| format!("Enter {}.", crate::diagnostic::listed(keys, "and")))
}
