//! The edits that change a puzzle's clues, in whatever format it is written.

use super::grammar::before_comment;
use crate::puzzle::{Clue, Notation, Puzzle};
use crate::source::{Source, Span, Splice};

/// The edits that turn the clue at `index` into `new`; `None` if its format cannot say that.
pub fn rewording(puzzle: &Puzzle, index: usize, new: &Clue) -> Option<Vec<Splice>> {
    let (old, source) = (&puzzle.clues[index], &puzzle.origin.source);
    let notation = old.notation.as_deref().unwrap_or(&Language);
    notation.reword(old, new, source).or_else(|| rewritten(puzzle, |clues| clues[index] = new.clone()))
}

pub fn removal(puzzle: &Puzzle, index: usize) -> Option<Vec<Splice>> {
    let (clue, source) = (&puzzle.clues[index], &puzzle.origin.source);
    let notation = clue.notation.as_deref().unwrap_or(&Language);
    notation.remove(clue, source).or_else(|| rewritten(puzzle, |clues| drop(clues.remove(index))))
}

/// The edit that adds lines of the language to a puzzle, if it can take any.
pub fn addition(puzzle: &Puzzle, lines: &str) -> Option<Splice> {
    Some(Splice::new(puzzle.origin.end?, format!("\n{lines}")))
}

/// Puts the language in the place of a game ID that cannot hold a change.
fn rewritten(puzzle: &Puzzle, change: impl FnOnce(&mut Vec<Clue>)) -> Option<Vec<Splice>> {
    let span = puzzle.origin.game_id?;
    let mut mended = Puzzle { notes: Default::default(), ..puzzle.clone() };
    change(&mut mended.clues);
    Some(vec![Splice::new(span, mended.to_string().trim_end())])
}

#[derive(Debug)]
struct Language;

impl Notation for Language {
    fn reword(&self, old: &Clue, new: &Clue, source: &Source) -> Option<Vec<Splice>> {
        let (written, target) = (source.text(old.head), old.target.to_string());
        // An operator keeps the spelling that the file gave it.
        let text = match old.rule.is_cage() && old.rule == new.rule && written.contains(&target) {
            true => written.replacen(&target, &new.target.to_string(), 1),
            false => new.head_text(),
        };
        let is_glued = source.text(old.head.after().to(old.span)).starts_with(char::is_alphanumeric);
        let gap = if is_glued && text.ends_with(char::is_alphanumeric) && !written.ends_with(char::is_alphanumeric) {
            " "
        } else {
            ""
        };
        Some(vec![Splice::new(old.head, text + gap)])
    }

    /// Each line of a wrapped clue keeps its comment. One that held nothing else becomes empty.
    fn remove(&self, clue: &Clue, source: &Source) -> Option<Vec<Splice>> {
        let span = clue.span;
        let on_line = |number: usize| {
            let code = before_comment(source.line(number)?).trim_end();
            let start = if number == span.line { span.start as usize } else { 0 };
            let end = if number == span.end_line() { span.end as usize } else { code.len() };
            let is_spare = |text: &str| text.chars().all(|it| it.is_whitespace() || "\",;".contains(it));
            let after = code.get(end..)?.trim_start_matches([' ', ',', ';']);
            let (start, end) = if is_spare(code.get(..start)?) && is_spare(after) {
                (0, code.len())
            } else {
                (start, code.len() - after.len())
            };
            (start < end).then(|| Splice::new(Span::new(number, start, end), ""))
        };
        Some((span.line..=span.end_line()).filter_map(on_line).collect())
    }
}

/// A `require`, which goes whole or not at all, or a clue that a `use` brings, which cannot be changed.
#[derive(Debug)]
pub struct Stated {
    pub is_used: bool,
}

impl Notation for Stated {
    fn reword(&self, _: &Clue, _: &Clue, _: &Source) -> Option<Vec<Splice>> {
        None
    }

    fn remove(&self, clue: &Clue, _: &Source) -> Option<Vec<Splice>> {
        (!self.is_used).then(|| vec![Splice::new(clue.span, "")])
    }

    fn is_used(&self) -> bool {
        self.is_used
    }
}

/// A clue of a cage map, with the places where the map has its label.
#[derive(Debug)]
pub struct Labelled(pub Vec<Span>);

impl Notation for Labelled {
    fn reword(&self, old: &Clue, new: &Clue, source: &Source) -> Option<Vec<Splice>> {
        Language.reword(old, new, source)
    }

    fn remove(&self, clue: &Clue, source: &Source) -> Option<Vec<Splice>> {
        let mut splices = Language.remove(clue, source)?;
        splices.extend(self.0.iter().map(|&label| Splice::new(label, ".")));
        Some(splices)
    }
}

/// A cell's pencil marks: its digits alone, or each in its place among nine.
#[derive(Debug)]
pub struct PencilMarks {
    pub size: usize,
    pub has_places: bool,
}

impl PencilMarks {
    fn write(&self, span: Span, is_marked: impl Fn(i64) -> bool) -> Option<Vec<Splice>> {
        let symbol = |digit: i64| if is_marked(digit) { digit.to_string() } else { ".".repeat(self.has_places.into()) };
        let text: String = (1..=self.size as i64).map(symbol).collect();
        text.contains(char::is_numeric).then(|| vec![Splice::new(span, text)])
    }
}

impl Notation for PencilMarks {
    fn reword(&self, old: &Clue, new: &Clue, _: &Source) -> Option<Vec<Splice>> {
        self.write(old.span, |digit| new.numbers.contains(&digit))
    }

    fn remove(&self, clue: &Clue, _: &Source) -> Option<Vec<Splice>> {
        self.write(clue.span, |_| true)
    }
}
