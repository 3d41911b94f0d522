//! The shortest names for some variables: a run of cells, a straight line, or some sides of one cell.

use super::Sheet;
use super::wording::all_of;
use crate::model::{Site, Sites, Var};

/// Fewer cells in a row read better one by one.
const MIN_RUN: usize = 3;
const SIDES: [&str; 4] = ["top", "left", "right", "bottom"];

/// They are to be joined by `last_word`. Only those that all take part, by "and", are run together.
pub fn names(sheet: &Sheet, mut vars: Vec<Var>, last_word: &str) -> Vec<String> {
    let (puzzle, mut names) = (sheet.puzzle, Vec::new());
    while let Some(&first) = vars.first() {
        let (name, named) = match puzzle.field_of(first).sites {
            Sites::Fences => sides(sheet, first, &vars, last_word),
            Sites::Tracks | Sites::Borders => edges(sheet, first, if last_word == "and" { &vars } else { &[] }),
            Sites::Cells if last_word == "and" && sheet.is_lone(first) && puzzle.is_on_grid(first) => {
                run(sheet, first, &vars)
            }
            _ => (puzzle.var_name(first), vec![first]),
        };
        names.push(name);
        vars.remove(0);
        vars.retain(|var| *var == first || !named.contains(var));
    }
    names
}

/// The variables among `vars` that follow `first` in its field, by steps of the lattice.
fn onward(sheet: &Sheet, first: Var, (down, across): (i16, i16), vars: &[Var]) -> Vec<Var> {
    let field = sheet.puzzle.field_of(first);
    let next = |&var: &Var| field.var_at(field.site_of(var)?.moved(down, across)).filter(|next| vars.contains(next));
    std::iter::successors(Some(first), next).collect()
}

fn run(sheet: &Sheet, first: Var, vars: &[Var]) -> (String, Vec<Var>) {
    let runs = [(2, 0), (0, 2)].map(|step| onward(sheet, first, step, vars));
    match runs.into_iter().max_by_key(Vec::len).filter(|run| run.len() >= MIN_RUN) {
        Some(run) => {
            (format!("{}..{}", sheet.puzzle.cell_name(first), sheet.puzzle.cell_name(run[run.len() - 1])), run)
        }
        None => (sheet.puzzle.cell_name(first), vec![first]),
    }
}

/// "r1c1–r1c2", or "r1c1–r1c4" for tracks in a straight line.
fn edges(sheet: &Sheet, first: Var, vars: &[Var]) -> (String, Vec<Var>) {
    let (puzzle, field) = (sheet.puzzle, sheet.puzzle.field_of(first));
    let ends = |var: Var| field.site_of(var).map(|site| puzzle.layout.cells_round(site)).unwrap_or_default();
    let is_across = field.site_of(first).is_some_and(|site| site.down % 2 == 1);
    let vars = if field.sites == Sites::Tracks { vars } else { &[] };
    let line = onward(sheet, first, if is_across { (0, 2) } else { (2, 0) }, vars);
    let cells = [ends(first).first().copied(), ends(line[line.len() - 1]).last().copied()];
    let sign = if field.sites == Sites::Tracks { "–" } else { "|" };
    (cells.into_iter().flatten().map(|cell| puzzle.cell_name(cell)).collect::<Vec<_>>().join(sign), line)
}

/// "r1c1's top and left", for the cell beside `first` that has the most of `vars`.
fn sides(sheet: &Sheet, first: Var, vars: &[Var], last_word: &str) -> (String, Vec<Var>) {
    let (puzzle, field) = (sheet.puzzle, sheet.puzzle.field_of(first));
    let own_sides = |cell: Var| -> Vec<(&str, Var)> {
        let fence =
            |(name, site): (&'static str, Site)| Some((name, field.var_at(Some(site)).filter(|it| vars.contains(it))?));
        SIDES.into_iter().zip(puzzle.layout.site_of(cell).beside(1)).filter_map(fence).collect()
    };
    let cells = field.site_of(first).map(|site| puzzle.layout.cells_round(site)).unwrap_or_default();
    let Some(cell) = cells.into_iter().max_by_key(|&cell| own_sides(cell).len()) else {
        return (puzzle.var_name(first), vec![first]);
    };
    let (names, named): (Vec<&str>, Vec<Var>) = own_sides(cell).into_iter().unzip();
    (format!("{}'s {}", puzzle.cell_name(cell), all_of(names.into_iter().map(String::from), last_word)), named)
}
