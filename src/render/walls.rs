//! The `pretty` grid: box drawing with walls round cages and boxes, and clues in the corners.

use std::collections::HashSet;

use super::text::{framed, symbol_width};
use crate::model::Var;
use crate::puzzle::{Clue, Division, Kind, Puzzle};

/// The columns of a standard terminal.
pub const COLUMNS: usize = 80;
const MAX_CORNER: usize = 9;

/// A cage's target and operator as a newspaper prints them.
pub fn corner_text(clue: &Clue, puzzle: &Puzzle) -> String {
    let operator = match clue.rule.keyword {
        "=" => "",
        "+" if puzzle.kind == Kind::Sudoku => "",
        "*" => "×",
        "/" => "÷",
        other => other,
    };
    format!("{}{operator}", clue.target)
}

/// Each cell's cage, leaving out any cage that overlaps an earlier one.
pub fn cage_of_each_cell(puzzle: &Puzzle) -> Vec<Option<usize>> {
    let mut cages = vec![None; puzzle.layout.places().len()];
    for (index, clue) in puzzle.clues.iter().enumerate().filter(|(_, clue)| clue.rule.is_cage()) {
        if clue.cells.iter().all(|&cell| cages[cell].is_none()) {
            clue.cells.iter().for_each(|&cell| cages[cell] = Some(index));
        }
    }
    cages
}

/// Draws the grid with `words` in its cells. Givens are bold, or without colour, in brackets where there is room.
pub fn pretty(puzzle: &Puzzle, words: &[String], has_colour: bool) -> String {
    let givens = puzzle.given_grid();
    let paint = |cell: Var, text: String| match givens[cell] {
        _ if !has_colour => text,
        Some(_) => format!("\x1b[1m{text}\x1b[0m"),
        None => format!("\x1b[36m{text}\x1b[0m"),
    };
    let room = ((COLUMNS - 1) / puzzle.size()).saturating_sub(1);
    let can_narrow = room >= symbol_width(puzzle) + 2;
    let cages = cage_of_each_cell(puzzle);
    let has_cages = cages.iter().any(Option::is_some);
    if !has_cages && matches!(puzzle.layout.division, Division::Boxes { .. }) {
        let fits = || framed(puzzle, words, true, |_, word| word).lines().all(|line| line.chars().count() <= COLUMNS);
        // A plain Sudoku keeps a line to a row at any width, so that it reads back.
        if puzzle.is_plain_sudoku() || !can_narrow || fits() {
            return framed(puzzle, words, true, paint);
        }
    }
    let mut corners = vec![String::new(); words.len()];
    for (cell, cage) in cages.iter().enumerate() {
        if let Some(clue) = cage.map(|cage| &puzzle.clues[cage]).filter(|clue| clue.cells.iter().min() == Some(&cell)) {
            let text = corner_text(clue, puzzle);
            corners[cell] =
                if text.chars().count() > MAX_CORNER { format!("{}…", &text[..MAX_CORNER - 2]) } else { text };
        }
    }
    let word_width = words.iter().map(String::len).max().unwrap_or(0).max(symbol_width(puzzle));
    let width = corners
        .iter()
        .map(|corner| corner.chars().count())
        .max()
        .unwrap_or(0)
        .max(word_width + 2 + 2 * usize::from(has_cages));
    let width = if can_narrow { width.min(room) } else { width };
    let corners: Vec<Vec<String>> = corners.iter().map(|corner| stacked(corner, width)).collect();
    let words: Vec<Vec<String>> = words.iter().map(|word| stacked(word, width - 2)).collect();
    let centred = |cell: Var, line: usize| match (line_of(&words[cell], line), givens[cell]) {
        ("." | "", _) => " ".repeat(width),
        (word, Some(_)) if !has_colour => format!("{:^width$}", format!("[{word}]")),
        (word, _) => paint(cell, format!("{word:^width$}")),
    };
    let inequalities = puzzle.clues.iter().filter(|clue| clue.rule.keyword == "greater");
    let signs = inequalities.flat_map(|clue| clue.cells.windows(2).map(|pair| (pair[0], pair[1]))).collect();
    let walls = Walls { puzzle, cages: &cages, has_cages, signs };
    let mut text = walls.across(0, width);
    for row in 0..puzzle.size() {
        let height = |stacks: &[Vec<String>]| {
            stacks[row * puzzle.size()..][..puzzle.size()].iter().map(Vec::len).max().unwrap_or(0)
        };
        for line in 0..height(&corners).max(has_cages.into()) {
            text += &walls.through(row, false, |cell| format!("{:<width$}", line_of(&corners[cell], line)));
        }
        for line in 0..height(&words) {
            text += &walls.through(row, line == 0, |cell| centred(cell, line));
        }
        text += &walls.across(row + 1, width);
    }
    text
}

/// A word in lines of about `width`. One that lists values between slashes breaks only there.
fn stacked(word: &str, width: usize) -> Vec<String> {
    let has_slashes = word.contains('/');
    let mut lines: Vec<String> = Vec::new();
    for piece in word.split_inclusive(|it| it == '/' || !has_slashes) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + piece.chars().count() <= width => *line += piece,
            _ => lines.push(piece.into()),
        }
    }
    lines
}

fn line_of(stack: &[String], line: usize) -> &str {
    stack.get(line).map_or("", String::as_str)
}

/// No line, a light one, or a heavy one.
type Weight = usize;

struct Walls<'a> {
    puzzle: &'a Puzzle,
    cages: &'a [Option<usize>],
    has_cages: bool,
    /// Each cell that is greater than another, and that other.
    signs: HashSet<(Var, Var)>,
}

impl Walls<'_> {
    /// Rows and columns count from 1 here, so that 0 lies outside the grid.
    fn cell(&self, row: usize, column: usize) -> Option<Var> {
        let size = self.puzzle.size();
        ((1..=size).contains(&row) && (1..=size).contains(&column)).then(|| (row - 1) * size + column - 1)
    }

    fn between(&self, a: Option<Var>, b: Option<Var>) -> Weight {
        let (Some(a), Some(b)) = (a, b) else { return if a.or(b).is_some() { 2 } else { 0 } };
        let (layout, is_killer) = (&self.puzzle.layout, self.has_cages && self.puzzle.kind == Kind::Sudoku);
        let (same_cage, same_region) = (self.cages[a] == self.cages[b], layout.region(a) == layout.region(b));
        match (same_cage, same_region) {
            // In a killer a cage is an open room, even across a box's wall.
            (true, _) if is_killer && self.cages[a].is_some() => 0,
            (_, false) => 2,
            (false, true) if !is_killer => 2,
            _ => 1,
        }
    }

    /// The first of `marks` if `a` is said to be greater than `b`, and the second if less.
    fn sign(&self, a: Option<Var>, b: Option<Var>, marks: [char; 2]) -> Option<char> {
        [(a?, b?), (b?, a?)].iter().position(|pair| self.signs.contains(pair)).map(|index| marks[index])
    }

    fn through(&self, row: usize, has_signs: bool, content: impl Fn(Var) -> String) -> String {
        let piece = |column: usize| {
            let right = self.cell(row + 1, column + 1);
            let left = self.cell(row + 1, column);
            let sign = self.sign(left, right, ['>', '<']).filter(|_| has_signs);
            let wall = sign.unwrap_or([' ', '│', '┃'][self.between(left, right)]);
            format!("{wall}{}", right.map_or_else(|| "\n".into(), &content))
        };
        (0..=self.puzzle.size()).map(piece).collect()
    }

    /// The line below `row` rows.
    fn across(&self, row: usize, width: usize) -> String {
        // Indexed by the weights of the arms up, right, down and left, in base 3.
        const JOINTS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
        let mut text = String::new();
        for column in 0..=self.puzzle.size() {
            let [nw, ne, sw, se] =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| self.cell(row + down, column + right));
            let arms = [(nw, ne), (ne, se), (sw, se), (nw, sw)].map(|(a, b)| self.between(a, b));
            text.extend(JOINTS.chars().nth(arms.iter().fold(0, |index, arm| 3 * index + arm)));
            if column < self.puzzle.size() {
                let (line, sign) = ([' ', '─', '━'][arms[1]], self.sign(ne, se, ['∨', '∧']));
                text.extend((0..width).map(|at| sign.filter(|_| at == (width - 1) / 2).unwrap_or(line)));
            }
        }
        text + "\n"
    }
}
