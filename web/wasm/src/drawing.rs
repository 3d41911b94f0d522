//! What is drawn, typed and erased on the grid, as clues.

use gridwit::{Clue, ClueForm, Kind, Puzzle, Siting};
use serde::Deserialize;
use ts_rs::TS;

use crate::editing::{Changed, given, in_place, with_lines, without};
use crate::kit::{GridKind, form_of, is_pair, kind_of};
use crate::words::name_of;
use crate::{Cell, Chosen, Reply};

#[derive(Deserialize, TS)]
pub struct Selection {
    #[serde(flatten)]
    pub chosen: Chosen,
    pub cells: Vec<Cell>,
    /// The corner nearest to where the grid was touched, as the cell that has it at its top left.
    pub corner: Option<Cell>,
}

#[derive(Deserialize, TS)]
pub struct Drawn {
    #[serde(flatten)]
    selection: Selection,
    typed: String,
}

/// What some typed text stands for.
enum Meaning {
    Given(Cell, i64),
    /// The part of a clue before its cells.
    Head(String),
}

fn meaning(typed: &str, cells: &[Cell], puzzle: &Puzzle, kind: GridKind) -> Reply<Meaning> {
    let grid = puzzle.fields().next().filter(|field| field.name().is_none());
    let values = grid.map_or(&[][..], |grid| grid.values());
    let named = values.iter().copied().find(|&value| puzzle.shown(value).eq_ignore_ascii_case(typed));
    let spellings = [typed.to_owned(), typed.to_lowercase(), typed.to_uppercase(), typed.replace(' ', "")];
    let (number, token) = (named.or(typed.parse().ok()), spellings.iter().find_map(|it| puzzle.head_of_token(it)));
    let forms = puzzle.clue_forms();
    let tokens: Vec<String> = forms.iter().filter_map(ClueForm::token).collect();
    let is_given = tokens.is_empty() || grid.is_some_and(|grid| grid.is_written());
    let numbers = named.map_or(typed.replace(',', " "), |value| value.to_string());
    let count =
        numbers.split_whitespace().map(|word| word.parse::<i64>().ok()).collect::<Option<Vec<_>>>().map(|it| it.len());
    let takes_them = |form: &ClueForm| {
        count.is_some_and(|count| form.numbers().contains(&count)) && form.cells().contains(&cells.len())
    };
    let takers: Vec<&ClueForm> = forms.iter().filter(|form| kind == GridKind::Board && takes_them(form)).collect();
    Ok(match (number, cells, token, &takers[..]) {
        (Some(value), &[cell], ..) if is_given && kind != GridKind::Kenken && values.contains(&value) => {
            Meaning::Given(cell, value)
        }
        (_, [_], Some(head), _) if form_of(&head, puzzle).is_some_and(|form| is_pair(&form)) => {
            return Err(format!("Drag from one {typed} to the other, and then type it."));
        }
        (.., Some(head), _) => Meaning::Head(head),
        (_, [_, _, ..], _, [form]) => Meaning::Head(format!("{} {numbers}", form.keyword())),
        (_, [_, _, ..], _, [first, _, ..]) => {
            return Err(format!("Start with the rule, as in “{} {numbers}”.", first.keyword()));
        }
        (Some(_), [_], _, [form, ..]) if form.siting() == Siting::Outside => {
            return Err("For a clue outside the grid, drag along its line.".into());
        }
        (Some(_), [_], ..) if !tokens.is_empty() => {
            return Err(format!("“{typed}” is no mark here. A mark looks like {}.", tokens.join(" or ")));
        }
        (Some(value), [_], ..) if kind != GridKind::Kenken => {
            return Err(format!("{value} is not a value of this puzzle."));
        }
        (Some(total), [_, _, ..], ..) if kind == GridKind::Killer => Meaning::Head(format!("{total}+")),
        (Some(_), [_, _, ..], ..) if kind == GridKind::Sudoku => {
            return Err(format!("Choose one cell for a given. For a cage, type {typed}+."));
        }
        (Some(_), [_, _, ..], ..) => return Err(format!("Add the operator, as in {typed}+ or {typed}×.")),
        _ if kind == GridKind::Board && typed.starts_with(|it: char| it.is_ascii_digit()) && !forms.is_empty() => {
            let keywords: Vec<&str> = forms.iter().map(ClueForm::keyword).collect();
            return Err(format!("“{typed}” is no clue here. This puzzle has: {}.", keywords.join(", ")));
        }
        _ if [">", "<"].contains(&typed) => Meaning::Head("greater".into()),
        _ => Meaning::Head(typed.into()),
    })
}

/// The cells of each clue that a selection stands for.
fn arranged(form: Option<&ClueForm>, mut cells: Vec<Cell>, corner: Option<Cell>, puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let Some(form) = form else {
        cells.sort_unstable();
        return vec![cells];
    };
    match (form.siting(), &cells[..]) {
        (Siting::Corner, &[first, ..]) => vec![vec![corner.unwrap_or(first)]],
        (Siting::Cell, _) if *form.cells().end() == 1 => cells.iter().map(|&cell| vec![cell]).collect(),
        (Siting::Edge, &[first, _, .., last]) if form.token().is_some() && *form.cells().end() == 2 => {
            vec![vec![first, last]]
        }
        (Siting::Outside, &[first, second, ..]) if puzzle.kind() == Kind::Board => {
            let run = whole_run(first, second, puzzle).unwrap_or(cells);
            let backwards: Vec<Cell> = run.iter().rev().copied().collect();
            let usual = puzzle.usual_places(form).unwrap_or_default();
            vec![if usual.contains(&backwards) && !usual.contains(&run) { backwards } else { run }]
        }
        (Siting::Edge | Siting::Block, [_, _, _, _]) => arranged(None, cells, corner, puzzle),
        _ => vec![cells],
    }
}

/// The row or column through two cells side by side, as far as the rim or a hole, and in their order.
fn whole_run(first: Cell, second: Cell, puzzle: &Puzzle) -> Option<Vec<Cell>> {
    let (down, across) = (second.0.wrapping_sub(first.0), second.1.wrapping_sub(first.1));
    (first.0.abs_diff(second.0) + first.1.abs_diff(second.1) == 1).then_some(())?;
    let is_cell = |&(row, column): &Cell| puzzle.is_cell(row, column);
    let onwards = |&(row, column): &Cell| Some((row.wrapping_add(down), column.wrapping_add(across))).filter(is_cell);
    let back = |&(row, column): &Cell| Some((row.wrapping_sub(down), column.wrapping_sub(across))).filter(is_cell);
    Some(std::iter::successors(std::iter::successors(Some(first), back).last(), onwards).collect())
}

/// Whether a new clue is one that is there, drawn again; or would lie on top of it.
fn replaces(form: Option<&ClueForm>, cells: &[Cell], old: &Clue) -> bool {
    let (old_form, old_cells) = (old.form(), old.cells());
    let shared = old_cells.iter().filter(|cell| cells.contains(cell)).count();
    let Some(form) = form else { return old.target().is_some() && shared > 0 };
    match form.siting() {
        Siting::Corner => old.corner().as_ref() == cells.first(),
        _ if old.corner().is_some() || shared == 0 => false,
        _ if form.token().is_some() && old_form.token().is_some() => true,
        Siting::Edge | Siting::Block => {
            old_form.siting() == form.siting() && shared == cells.len().max(old_cells.len())
        }
        Siting::Outside | Siting::Diagonal => old_form == *form && old_cells.iter().take(2).eq(cells.iter().take(2)),
        Siting::Wandering => old_form == *form && shared == cells.len().min(old_cells.len()),
        Siting::Cell => old_form == *form || [form, &old_form].iter().all(|it| is_bare_mark(it)),
        _ => old_form == *form && shared == old_cells.len(),
    }
}

fn is_bare_mark(form: &ClueForm) -> bool {
    form.siting() == Siting::Cell && *form.numbers().end() == 0
}

/// A drag back from the end of a line, which stops short of its start, leaves the part that it did not pass.
fn shortened(head: &str, dragged: &[Cell], puzzle: &Puzzle) -> Option<Vec<Cell>> {
    let backwards: Vec<Cell> = dragged.iter().rev().copied().collect();
    let lines = puzzle.clues().filter(|clue| clue.head() == head && clue.form().siting() == Siting::Wandering);
    let line =
        lines.map(|clue| clue.cells()).find(|cells| cells.len() > dragged.len() && cells.ends_with(&backwards))?;
    Some(line[..=line.len() - dragged.len()].into())
}

/// The marks that `is_gone` picks, each without some cells. A clue of several marks keeps the others.
fn without_marks(chosen: &Chosen, cells: &[Cell], is_gone: impl Fn(&Clue) -> bool) -> Reply<Chosen> {
    let puzzle = chosen.draft()?;
    let remains =
        puzzle.clues().filter(|clue| is_gone(clue) && is_separable(clue) && !cells_outside(clue, cells).is_empty());
    let statements: Vec<String> = remains.map(|clue| statement(&clue.head(), &cells_outside(&clue, cells))).collect();
    match without(chosen, is_gone)? {
        changed if statements.is_empty() => Ok(changed),
        changed => with_statements(&changed, &statements),
    }
}

fn cells_outside(clue: &Clue, cells: &[Cell]) -> Vec<Cell> {
    clue.cells().into_iter().filter(|cell| !cells.contains(cell)).collect()
}

fn is_separable(clue: &Clue) -> bool {
    clue.form().siting() == Siting::Cell
}

fn statement(head: &str, cells: &[Cell]) -> String {
    gridwit::printable(&cells.iter().fold(head.to_owned(), |text, &cell| text + " " + &name_of(cell)))
}

fn with_statements(chosen: &Chosen, statements: &[String]) -> Reply<Chosen> {
    with_lines(chosen, &statements.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn enter(Drawn { selection: Selection { chosen, mut cells, corner }, typed }: Drawn) -> Reply<Changed> {
    let (puzzle, typed) = (chosen.draft()?, typed.trim());
    let head = match meaning(typed, &cells, &puzzle, kind_of(&puzzle, &chosen.text))? {
        Meaning::Given(cell, value) => return in_place(&chosen, |chosen| given(chosen, cell, Some(value))),
        Meaning::Head(head) => head,
    };
    if typed == "<" && head == "greater" {
        cells.reverse();
    }
    let form = form_of(&head, &puzzle);
    if form.is_none() && !head.starts_with(|it: char| it.is_ascii_digit()) {
        return Err(format!("“{typed}” is no clue of this puzzle."));
    }
    let clues = arranged(form.as_ref(), shortened(&head, &cells, &puzzle).unwrap_or(cells), corner, &puzzle);
    let is_replaced = |old: &Clue| clues.iter().any(|cells| replaces(form.as_ref(), cells, old));
    let statements: Vec<String> = clues.iter().map(|cells| statement(&head, cells)).collect();
    in_place(&chosen, |chosen| with_statements(&without_marks(chosen, &clues.concat(), is_replaced)?, &statements))
}

/// Takes out the givens of some cells; or else the marks that lie wholly on them; or else a clue that passes through.
pub fn erase(chosen: &Chosen, cells: &[Cell], corner: Option<Cell>) -> Reply<Changed> {
    let puzzle = chosen.draft()?;
    let givens: Vec<Cell> = puzzle.givens().into_iter().map(|(cell, _)| cell).filter(|it| cells.contains(it)).collect();
    if !givens.is_empty() {
        return in_place(chosen, |chosen| {
            givens.iter().try_fold(chosen.clone(), |chosen, &cell| given(&chosen, cell, None))
        });
    }
    let is_touched = |clue: &Clue| {
        clue.corner().map_or_else(|| cells_outside(clue, cells).len() < clue.cells().len(), |it| Some(it) == corner)
    };
    let is_inside = |clue: &Clue| {
        is_touched(clue) && (clue.corner().is_some() || is_separable(clue) || cells_outside(clue, cells).is_empty())
    };
    let has_inside = puzzle.clues().any(|clue| is_inside(&clue));
    let shortest =
        puzzle.clues().filter(is_touched).min_by_key(|clue| clue.cells().len()).map(|it| (it.head(), it.cells()));
    let is_gone = |clue: &Clue| match cells {
        _ if has_inside => is_inside(clue),
        [_] => shortest == Some((clue.head(), clue.cells())),
        _ => is_touched(clue),
    };
    in_place(chosen, |chosen| without_marks(chosen, cells, is_gone))
}
