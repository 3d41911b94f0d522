//! A bare ISS string in a file: which lines are one, and where the next starts.

use crate::source::{Ahead, Line};
use crate::syntax::is_trivia;

/// Editors wrap below this, and few whole puzzles are as short.
const WRAPPED_BYTES: usize = 100;
/// No one splits a puzzle's givens into lines of so many.
const GIVENS_OF_A_PUZZLE: usize = 10;
const SHAPE: &str = ".Shape";

/// Whether a line starts with a constraint. A row of a grid has no `~`, and no word.
pub fn starts_string(text: &str) -> bool {
    let Some(text) = text.trim().strip_prefix('.') else { return false };
    // An empty constraint may come first.
    let text = text.strip_prefix('.').filter(|rest| rest.contains('~')).unwrap_or(text);
    let (name, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(text.len()));
    let is_word = name.len() >= 5 && name.starts_with(char::is_uppercase) && name[1..].starts_with(char::is_lowercase);
    let is_bare = rest.trim_start().is_empty() || rest.trim_start().starts_with(['.', '#']);
    rest.starts_with('~') || ((is_word || ["Or", "And"].contains(&name)) && is_bare)
}

/// Whether a line could be a whole puzzle in a list.
fn is_whole(text: &str) -> bool {
    let constraints = text.split('.').filter(|it| !it.trim().is_empty()).count();
    let has_givens = text.starts_with(".~") && text.matches('~').count() >= GIVENS_OF_A_PUZZLE;
    text.starts_with('.') && (constraints > 1 || has_givens)
}

/// Whether a list's line is so short that it may be only a wrapped part of the line above.
pub fn may_be_wrapped(above: &str, line: &str) -> bool {
    above.len().max(line.len()) < WRAPPED_BYTES && !line.starts_with(SHAPE)
}

/// The lines below `first` that belong to its string, and the first of them that follows a blank line.
pub fn further_lines(first: &Line, cursor: &mut Ahead) -> (Vec<Line>, Option<Line>) {
    let (mut lines, mut after_gap) = (Vec::new(), None);
    let mut has_shape = first.text.contains(SHAPE);
    loop {
        let is_alone = lines.is_empty() && is_whole(&first.text);
        let mut has_gap = false;
        let is_skipped = |index: &usize| {
            let line = cursor.peek(*index).filter(|line| is_trivia(&line.text));
            has_gap |= line.is_some_and(|line| line.text.trim().is_empty());
            line.is_some() && !(has_gap && is_alone)
        };
        let skipped = (0..).take_while(is_skipped).count();
        let belongs = |line: &Line| {
            let text = line.text.trim();
            let is_next = (is_alone && is_whole(&line.text)) || (text.starts_with(SHAPE) && (has_shape || has_gap));
            (starts_string(text) || text.starts_with(".End") || text.starts_with('~')) && !is_next
        };
        if !cursor.peek(skipped).is_some_and(belongs) {
            return (lines, after_gap);
        }
        lines.extend((0..=skipped).filter_map(|_| cursor.next_line()).last());
        has_shape |= lines.last().is_some_and(|line| line.text.contains(SHAPE));
        after_gap = after_gap.or_else(|| lines.last().filter(|_| has_gap).cloned());
    }
}
