//! The clues of `marks` blocks, and what clues with corners, ways and `?` must keep to.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cells::{Grid, Places};
use super::shape::{cells_of, check_block};
use crate::language::puzzle::{CheckedPuzzle, Clue, SOME_NUMBER};
use crate::language::rules::Rule;
use crate::language::syntax::block::Block;
use crate::language::syntax::draft::{Draft, WrittenCell, WrittenClue};
use crate::language::syntax::mending::Marked;
use crate::language::written::{Definition, Demand, Registry, Sort, TokenReading};
use crate::model::{Layout, Site};
use crate::text::diagnostic::{Code, Problem, listed, plural};
use crate::text::{Span, quoted};

impl Registry {
    /// The rules that a token stands for, with what it gives each. One that is just this text comes alone.
    pub fn readings_of(&self, token: &str) -> Vec<(Arc<Definition>, TokenReading)> {
        let rules = self.token_rules();
        let mut readings: Vec<_> =
            rules.filter_map(|(rule, _)| Some((Arc::clone(rule), rule.token.as_ref()?.read(token)?))).collect();
        if readings.iter().any(|(rule, _)| rule.token.as_ref().is_some_and(|it| it.is(token))) {
            readings.retain(|(_, reading)| *reading == TokenReading::default());
        }
        readings
    }
}

impl Draft {
    pub fn readings_of(&self, token: &str) -> Vec<(Arc<Definition>, TokenReading)> {
        self.registry.as_ref().map(|registry| registry.readings_of(token)).unwrap_or_default()
    }

    /// Whether a word of a `marks` block is a token, a blank or a hole.
    pub fn is_mark(&self, word: &str) -> bool {
        is_empty(word) || is_hole(word) || !self.readings_of(word).is_empty()
    }
}

fn is_empty(word: &str) -> bool {
    matches!(word, "." | "-" | "_" | "·")
}

fn is_hole(word: &str) -> bool {
    matches!(word, "x" | "X")
}

/// A block's own rows and columns.
fn layout_of(block: &Block, layout: &Layout) -> Layout {
    let more = usize::from(block.is_at_corners);
    Layout { rows: layout.rows + more, columns: layout.columns + more, has_houses: false, ..layout.clone() }
}

/// Checks the shape of each block, and on a board takes `x` for a hole unless it is a token.
pub fn read_holes(draft: &mut Draft, puzzle: &mut CheckedPuzzle) {
    let mut blocks: Vec<Block> =
        std::mem::take(&mut draft.earlier_marks).into_iter().chain(draft.marks.take()).collect();
    let layout = &mut puzzle.layout;
    for block in &mut blocks {
        check_block(block, &layout_of(block, layout), draft);
        for (place, span) in cells_of(block, layout).filter(|_| !block.is_at_corners) {
            let word = draft.source.text(span);
            if is_hole(word) && !layout.has_houses && draft.readings_of(word).is_empty() {
                layout.holes.resize(layout.places().len(), false);
                layout.holes[place] = true;
            }
        }
    }
    draft.earlier_marks = blocks;
}

pub fn read(draft: &mut Draft, puzzle: &CheckedPuzzle) {
    if draft.registry.as_ref().is_some_and(|registry| !registry.is_sound()) {
        return;
    }
    for block in std::mem::take(&mut draft.earlier_marks) {
        let layout = layout_of(&block, &puzzle.layout);
        // Equal tokens make one clue of a rule with several cells.
        let (mut clues, mut shared) =
            (Vec::<(WrittenClue, Vec<WrittenCell>)>::new(), FxHashMap::<String, usize>::default());
        for (place, span) in cells_of(&block, &layout) {
            let (word, cell) = (draft.source.text(span).to_owned(), WrittenCell::at(place, layout.columns, span));
            if let Some(&index) = shared.get(&word) {
                clues[index].1.push(cell);
                continue;
            }
            let is_hole = is_hole(&word) && !block.is_at_corners && !puzzle.layout.is_cell(place);
            match &draft.readings_of(&word)[..] {
                [] if is_empty(&word) || is_hole => {}
                [(rule, reading)]
                    if fits(rule, &block, span, draft).map_err(|problem| draft.report(problem)).is_ok() =>
                {
                    if *rule.cells().end() > 1 {
                        shared.insert(word, clues.len());
                    }
                    let (numbers, ways) = (reading.numbers[..].into(), reading.ways[..].into());
                    clues.push((
                        WrittenClue { numbers, ways, ..draft.clue_at(Some(Rule::Written(Arc::clone(rule))), span) },
                        vec![cell],
                    ));
                }
                [_] => {}
                readings => draft.report(unreadable(&word, span, readings, draft)),
            }
        }
        for (clue, cells) in clues {
            let notation = Some(Arc::new(Marked(cells.iter().map(|cell| cell.span).collect())) as _);
            let start = draft.cells.len();
            draft.cells.extend(cells);
            draft.clues.push(WrittenClue { cells: start..draft.cells.len(), notation, ..clue });
        }
    }
}

fn fits(rule: &Definition, block: &Block, span: Span, draft: &Draft) -> Result<(), Problem> {
    let place = draft.registry.as_ref().and_then(|registry| registry.place_of(&rule.name));
    if let Some(place) = place.filter(|place| place.line > span.line) {
        let problem = Problem::new(Code::UnknownKeyword, format!("the rule {} is defined below", quoted(&rule.name)));
        return Err(problem
            .at(span, "its token")
            .at(place, "defined here")
            .help("move the rule, or its `use`, above the marks"));
    }
    let takes_corner = rule.count_of_sort(Sort::Corner) > 0;
    let (place, keyword) = if takes_corner { ("a corner", "marks at corners") } else { ("a cell", "marks") };
    let problem =
        Problem::new(Code::BadSymbol, format!("{} stands on {place}", quoted(&rule.name))).at(span, "its token");
    if takes_corner == block.is_at_corners {
        Ok(())
    } else {
        Err(problem.help(format!("put it in a block that starts `{keyword}`")))
    }
}

fn unreadable(word: &str, span: Span, readings: &[(Arc<Definition>, TokenReading)], draft: &Draft) -> Problem {
    if !readings.is_empty() {
        let rules = listed(readings.iter().map(|(rule, _)| quoted(&rule.name)), "or");
        let problem = Problem::new(Code::Ambiguous, format!("{} could stand for {rules}", quoted(word)));
        return problem.at(span, "this token").help("write the clue on a line of its own, with its keyword");
    }
    let rules = draft.registry.iter().flat_map(|registry| registry.token_rules());
    let tokens: Vec<String> = rules
        .filter_map(|(rule, _)| Some(format!("{} for `{}`", quoted(&rule.token.as_ref()?.example()), rule.name)))
        .collect();
    let help = match tokens.is_empty() {
        true => "no rule has a token: give one, as in `rule size(n: number, c: cell) as \"{n}\":`".into(),
        false => format!("write `.` for nothing, or as in {}", listed(tokens, "and")),
    };
    Problem::new(Code::BadSymbol, format!("{} is no mark of this puzzle", quoted(word)))
        .at(span, "unknown token")
        .help(help)
}

/// For a clue on a corner of the board: a cell that has that corner. The clue learns which of its corners it is.
pub fn corner_of(clue: &mut WrittenClue, cells: &[WrittenCell], grid: &Grid) -> Option<Places> {
    clue.rule.as_ref()?.definition().filter(|rule| rule.count_of_sort(Sort::Corner) > 0)?;
    let [written] = cells[clue.cells.clone()] else { return None };
    let index = |number: i32, count: usize| {
        usize::try_from(number - i32::from(!written.is_pair)).ok().filter(|&it| it <= count)
    };
    let corner = Site::at(2 * index(written.row, grid.layout.rows)?, 2 * index(written.column, grid.layout.columns)?);
    let cell = *grid.layout.cells_round(corner).last()?;
    clue.which_corner = grid.layout.site_of(cell).diagonals().position(|it| it == corner).map(|which| which as u8);
    Some([(cell, written.span)][..].into())
}

pub fn misfit(clue: &Clue, puzzle: &CheckedPuzzle) -> Option<Problem> {
    let Some(rule) = clue.rule.definition() else {
        let problem = || Problem::new(Code::BadValues, "a cage needs cells with values").at(clue.head, "this cage");
        return (!puzzle.has_values).then(|| problem().help("give the board `values`"));
    };
    let ways = rule.count_of_sort(Sort::Way);
    if clue.ways.len() != ways {
        let wanted = if ways == 0 { "no way".into() } else { plural(ways, "way") };
        let problem = Problem::new(Code::NumberCount, format!("{} takes {wanted}", quoted(&rule.name)));
        let help = "a way is `up`, `down`, `left` or `right`, and stands before the cells";
        return Some(problem.at(clue.head, format!("this has {}", clue.ways.len())).help(help));
    }
    let is_fixed = !clue.rule.is_own() || rule.parameters.iter().any(|parameter| parameter.demand == Demand::Values);
    (is_fixed && clue.numbers.contains(&SOME_NUMBER)).then(|| {
        let problem = Problem::new(Code::NumberCount, format!("{} needs a fixed number", quoted(&rule.name)));
        problem
            .at(clue.head, "this has `?`")
            .help("give the number, or declare an `unknown` and use that in a `require`")
    })
}
