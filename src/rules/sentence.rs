//! What a clue asks, in words and with its own numbers.

use crate::diagnostic::listed;
use crate::puzzle::{Clue, Puzzle};
use crate::source::quoted;

impl Clue {
    /// The first number after the keyword, or the rule's default.
    pub fn number(&self, puzzle: &Puzzle) -> i64 {
        self.numbers.first().copied().unwrap_or_else(|| (self.rule.default_number)(puzzle))
    }

    /// The rule's sentence, with its holes filled.
    ///
    /// `{n}` is the target or number, `{all}` and `{any}` list the numbers as values, and `{least}` and
    /// `{greatest}` are the puzzle's extreme values.
    pub fn meaning(&self, puzzle: &Puzzle) -> String {
        let number = if self.rule.is_cage() { self.target.to_string() } else { self.number(puzzle).to_string() };
        let shown =
            |&value: &i64| puzzle.values.index_of(value).map_or_else(|| value.to_string(), |it| puzzle.symbol(it));
        let holes = [
            // A target may have thousands of digits, which `quoted` cuts short.
            ("{n}", quoted(&number).replace('`', "")),
            ("{all}", listed(self.numbers.iter().map(shown), "and")),
            ("{any}", listed(self.numbers.iter().map(shown), "or")),
            ("{least}", puzzle.symbol(0)),
            ("{greatest}", puzzle.symbol(puzzle.size() - 1)),
        ];
        holes.iter().fold(self.rule.sentence.into(), |text, (hole, filling)| text.replace(hole, filling))
    }

    /// "`sum 12` means that the cells add up to 12".
    pub fn explanation(&self, puzzle: &Puzzle) -> String {
        format!("{} means that {}", quoted(&self.head_text()), self.meaning(puzzle))
    }
}
