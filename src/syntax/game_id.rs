//! The game IDs of Simon Tatham's Solo and Keen.

use super::draft::{Draft, WrittenCell, WrittenClue};
use super::grammar::{Node, Rule, number, span_of};
use crate::diagnostic::{Code, Problem, plural};
use crate::puzzle::{Given, Kind, Target};
use crate::rules::{DIAGONALS, cages};
use crate::source::{Line, Span};

impl Draft {
    pub fn read_game_id(&mut self, id: Node, line: &Line) {
        let (form, span) = (id.as_rule(), span_of(&id, line));
        let parts: Vec<Node> = id.into_inner().collect();
        let outcome = match form {
            Rule::solo_id => self.read_solo(&parts, span, line),
            Rule::keen_id => self.read_keen(&parts, span, line),
            _ => Err("an ID with `#` is a random seed, and holds no puzzle".into()),
        };
        if let Err(message) = outcome {
            let help = "copy the whole of the game's \"Specific\" ID, the one with a `:`";
            self.abandon(Problem::new(Code::BadGameId, message).at(span, "this game ID").help(help));
        }
        self.is_sealed = true;
    }

    fn read_solo(&mut self, parts: &[Node], span: Span, line: &Line) -> Result<(), String> {
        let [height, width, options, runs @ ..] = parts else { return Ok(()) };
        let [height, width] = [height, width].map(|side| number(side.as_str()).min(9999));
        self.header = Some((Kind::Sudoku, span));
        self.boxes = Some(([height as usize, width as usize], span));
        self.set_size(height * width, span);
        let Some(size) = self.known_size() else { return Ok(()) };
        // A difficulty is `d` and any letter, so the options that matter come before it.
        let options = options.as_str().split('d').next().unwrap_or("");
        if options.contains(['j', 'k']) || runs.iter().any(|run| run.as_rule() == Rule::id_rest) {
            return Err("the IDs of Solo's jigsaw and killer puzzles are not read".into());
        } else if options.contains('x') {
            self.clues.push(self.clue_at(Some(&DIAGONALS), span));
        }
        let mut cell = 0;
        for run in runs {
            if run.as_rule() == Rule::blank_run {
                cell += usize::from(run.as_str().as_bytes()[0] - b'a') + 1;
                continue;
            }
            let value = usize::try_from(number(run.as_str()) - 1).ok().filter(|&value| value < size);
            let value = value.ok_or_else(|| format!("this ID holds a given outside 1 to {size}"))?;
            self.givens.push(Given { cell, value, span: span_of(run, line) });
            cell += 1;
        }
        if cell == size * size { Ok(()) } else { Err(format!("this ID describes {cell} cells, not {}", size * size)) }
    }

    fn read_keen(&mut self, parts: &[Node], span: Span, line: &Line) -> Result<(), String> {
        let [size, _options, rest @ ..] = parts else { return Ok(()) };
        self.header = Some((Kind::KenKen, span));
        self.set_size(number(size.as_str()), span_of(size, line));
        let Some(size) = self.known_size() else { return Ok(()) };
        let (walls, clues) = rest.split_at(rest.partition_point(|part| part.as_rule() == Rule::wall_run));
        let owners = keen_cages(walls, size).ok_or("this ID's walls do not fill its grid")?;
        let firsts: Vec<usize> = (0..size * size).filter(|&cell| owners[cell] == cell).collect();
        if firsts.len() != clues.len() {
            return Err(format!("this ID has {} for {}", plural(clues.len(), "clue"), plural(firsts.len(), "cage")));
        }
        for (first, clue) in firsts.into_iter().zip(clues) {
            let cells: Vec<usize> = (first..size * size).filter(|&cell| owners[cell] == first).collect();
            let (operator, digits) = clue.as_str().split_at(1);
            let rule = match operator {
                _ if cells.len() == 1 => &cages::EQUAL,
                "a" => &cages::SUM,
                "s" => &cages::DIFFERENCE,
                "m" => &cages::PRODUCT,
                _ => &cages::QUOTIENT,
            };
            let target = Target::Small(digits.parse().map_err(|_| "a target in this ID is too large")?);
            let span = span_of(clue, line);
            self.clues.push(WrittenClue { target, has_operator: true, ..self.clue_at(Some(rule), span) });
            for cell in cells {
                let (row, column) = ((cell / size + 1) as i32, (cell % size + 1) as i32);
                self.add_cell(WrittenCell { row, column, is_pair: false, ends_range: false, span });
            }
        }
        Ok(())
    }
}

/// The first cell of each cell's cage.
///
/// The inner edges are taken row by row and then column by column, with one more wall at the end.
/// A run is the number of open edges before the next wall: `_` is none, `a` is one, and `z` is 25 with no wall.
fn keen_cages(runs: &[Node], size: usize) -> Option<Vec<usize>> {
    let (mut owners, mut edge): (Vec<usize>, usize) = ((0..size * size).collect(), 0);
    let edges = 2 * size * (size - 1);
    for run in runs {
        let (letter, repeats) = (run.as_str().as_bytes()[0], &run.as_str()[1..]);
        let open = if letter == b'_' { 0 } else { (letter - b'a' + 1).min(25) };
        for _ in 0..if repeats.is_empty() { 1 } else { number(repeats).min(edges as i64 + 2) } {
            for _ in 0..open {
                let (line, step) = (edge < edges).then(|| (edge / (size - 1), edge % (size - 1)))?;
                let (cell, stride) =
                    if line < size { (line * size + step, 1) } else { (step * size + line - size, size) };
                let (a, b) = (owners[cell], owners[cell + stride]);
                owners.iter_mut().filter(|owner| **owner == a.max(b)).for_each(|owner| *owner = a.min(b));
                edge += 1;
            }
            edge = Some(edge + usize::from(letter != b'z')).filter(|&edge| edge <= edges + 1)?;
        }
    }
    (edge == edges + 1).then_some(owners)
}
