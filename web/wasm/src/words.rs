//! The library's messages, as sentences for someone who has only the page.

use crate::Cell;

const COMMANDS: [&str; 7] = ["gridwit", "convert", "check", "solve", "hint", "fmt", "iconv"];

pub fn sentence(text: &str) -> String {
    let text = without_commands(text);
    let mut characters = text.trim_end_matches('.').chars();
    // A cell's name keeps its small letter.
    let is_word = !text.split(' ').next().unwrap_or_default().contains(|it: char| it.is_ascii_digit());
    let first = characters.next().map(|it| if is_word { it.to_ascii_uppercase() } else { it });
    first.into_iter().chain(characters).chain((!text.ends_with('?')).then_some('.')).collect()
}

/// Leaves out each piece of advice that quotes a command or an option. A message's first words always stay.
pub fn without_commands(text: &str) -> String {
    let mut clauses = text.split_inclusive([';', '\n']);
    let first = clauses.next().unwrap_or_default();
    let kept: String = [first].into_iter().chain(clauses.filter(|clause| !names_a_command(clause))).collect();
    kept.trim_end_matches([';', '\n', ' ']).into()
}

pub fn names_a_command(text: &str) -> bool {
    let mut quoted = text.split('`').skip(1).step_by(2);
    quoted.any(|words| {
        words.starts_with("--")
            || words.starts_with("use \"")
            || words.split(' ').next().is_some_and(|it| COMMANDS.contains(&it))
    })
}

pub fn name_of((row, column): Cell) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

/// Each cell that a text names as in `r1c2`.
pub fn cells_named_in(text: &str) -> Vec<Cell> {
    let cell = |word: &str| {
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        Some((row.parse::<usize>().ok()?.checked_sub(1)?, column.parse::<usize>().ok()?.checked_sub(1)?))
    };
    text.split(|it: char| !it.is_ascii_alphanumeric()).filter_map(cell).collect()
}
