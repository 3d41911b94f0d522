//! A bare ISS string in a file: which lines are one, and where the next starts.

use crate::source::{Ahead, Line};
use crate::syntax::is_comment;

/// Editors wrap below this, and few whole puzzles are as short.
const WRAPPED_BYTES: usize = 100;
/// No one splits a puzzle's givens into lines of so many.
const GIVENS_OF_A_PUZZLE: usize = 10;

/// Whether a line starts with a constraint. A row of a grid has no `~`, and no word.
pub fn starts_string(text: &str) -> bool {
    let Some(text) = text.trim().strip_prefix('.') else { return false };
    let (name, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(text.len()));
    let is_word = name.len() >= 5
        && name.as_bytes()[0].is_ascii_uppercase()
        && name.as_bytes()[1..3].iter().all(u8::is_ascii_lowercase);
    rest.starts_with('~') || ((is_word || ["Or", "And"].contains(&name)) && (rest.is_empty() || rest.starts_with('.')))
}

/// Whether a line could be a whole puzzle in a list.
fn is_whole(text: &str) -> bool {
    let constraints = text.split('.').filter(|it| !it.trim().is_empty()).count();
    text.starts_with('.')
        && (constraints > 1 || (text.starts_with(".~") && text.matches('~').count() >= GIVENS_OF_A_PUZZLE))
}

/// Whether a list's line is so short that it may be only a wrapped part of the line above.
pub fn may_be_wrapped(above: &str, line: &str) -> bool {
    above.len().max(line.len()) < WRAPPED_BYTES && !line.starts_with(".Shape")
}

/// The lines below `first` that belong to its string. A blank line ends it, as does a second whole line of a list.
pub fn further_lines(first: &Line, cursor: &mut Ahead) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut is_alone = is_whole(&first.text);
    loop {
        let comments = (0..).take_while(|&index| cursor.peek(index).is_some_and(|it| is_comment(&it.text))).count();
        let belongs = |line: &Line| {
            let text = line.text.trim();
            (starts_string(text) || text.starts_with(".End") || text.starts_with('~'))
                && !(is_alone && is_whole(&line.text))
        };
        if !cursor.peek(comments).is_some_and(belongs) {
            return lines;
        }
        lines.extend((0..=comments).filter_map(|_| cursor.next_line()).last());
        is_alone = false;
    }
}
