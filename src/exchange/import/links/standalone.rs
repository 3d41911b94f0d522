//! A puzzle as one text that can be shared: with its own files of rules written in, and with no comments.

use crate::exchange::import::{Item, Stream};
use crate::language::puzzle::CheckedPuzzle;
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::opening::written_opening;

/// `None` if the files that it uses cannot be written into it.
pub fn text_of(puzzle: &CheckedPuzzle) -> Option<String> {
    let text = without_comments(&puzzle.to_string());
    if !text.lines().any(uses_a_file) {
        return Some(text);
    }
    let whole = with_files_written_in(&text, puzzle);
    let is_same = |read: CheckedPuzzle| read.clues.len() == puzzle.clues.len() && read.values == puzzle.values;
    only_puzzle(&whole).is_some_and(is_same).then_some(whole)
}

/// `text` with the statements of the puzzle's files in the place of its lines that use them.
pub fn with_files_written_in(text: &str, puzzle: &CheckedPuzzle) -> String {
    let Some(first_use) = text.lines().position(uses_a_file) else { return text.into() };
    let rules: String = puzzle.origin.used_files.iter().map(|file| without_comments(file.all())).collect();
    let mut lines: Vec<&str> = text.lines().collect();
    // A file's `url` speaks for that file's rules alone.
    lines.splice(
        first_use..first_use,
        rules.lines().filter(|line| !matches!(written_opening(line), Some(Rule::opens_url | Rule::opens_variation))),
    );
    lines.retain(|line| !uses_a_file(line));
    lines.join("\n") + "\n"
}

fn uses_a_file(line: &str) -> bool {
    line.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("use")) && line[3..].trim_start().starts_with(['"', '“'])
}

/// A setter's comments may give the solution away.
fn without_comments(text: &str) -> String {
    text.lines().map(code_of).filter(|code| !code.is_empty()).flat_map(|code| [code, "\n"]).collect()
}

fn code_of(line: &str) -> &str {
    let (mut characters, mut closer) = (line.char_indices(), None);
    while let Some((at, character)) = characters.next() {
        match (character, closer) {
            ('\\', Some(_)) => _ = characters.next(),
            (_, Some(quote)) => closer = Some(quote).filter(|&quote| quote != character),
            ('"', None) => closer = Some('"'),
            ('“', None) => closer = Some('”'),
            _ if character == '#' || line[at..].starts_with("//") => return line[..at].trim_end(),
            _ => {}
        }
    }
    line.trim_end()
}

pub fn only_puzzle(text: &str) -> Option<CheckedPuzzle> {
    let mut items = Stream::new("", text.as_bytes());
    let (Item::Puzzle(puzzle), None) = (items.next()?, items.next()) else { return None };
    Some(*puzzle)
}
