//! Values and clues, in the words of the printed puzzle.

use super::{CheckedPuzzle, Clue, number_text};
use crate::language::written::Style;
use crate::model::{Sites, Var};
use crate::text::printable;

impl CheckedPuzzle {
    /// What follows "is": `5`, `B`, `shaded`, `a star` or `a wall`.
    pub(crate) fn word_of(&self, var: Var, value: usize) -> String {
        let field = self.field_of(var);
        let words = field.declaration.map_or(&self.value_words, |declaration| &declaration.words);
        let symbol = self.shown_as.as_ref().filter(|_| field.is_grid()).and_then(|symbols| symbols.get(value));
        match (words.get(value), symbol.map(String::as_str), field.sites, field.values[value]) {
            (Some(word), ..) => printable(word),
            (_, Some("."), ..) | (_, _, Sites::Tracks | Sites::Fences, 0) => "empty".into(),
            (_, Some(symbol), ..) => printable(symbol),
            (_, _, Sites::Tracks | Sites::Fences, 1) => "a line".into(),
            (_, _, Sites::Tracks | Sites::Fences, 2) => "a double line".into(),
            (_, _, Sites::Borders, 0) => "open".into(),
            (_, _, Sites::Borders, _) => "a wall".into(),
            _ => self.symbol_of(var, value),
        }
    }
}

impl Clue {
    /// The sentence that ends its rule's, as a clause. Any before it only say what a solver is to do.
    pub fn last_sentence(&self, puzzle: &CheckedPuzzle) -> String {
        let meaning = self.meaning(puzzle);
        let Some((_, last)) = meaning.rsplit_once(". ") else { return meaning };
        let mut last = last.to_owned();
        if last.chars().nth(1).is_some_and(char::is_lowercase) {
            last.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        }
        last
    }

    /// Whether it has no place, and so goes by its sentence.
    pub fn is_known_by_sentence(&self) -> bool {
        self.cells.is_empty() && !self.is_familiar() && self.rule.definition().is_some_and(|it| it.sentence.is_some())
    }

    /// What a solver would call it, with its place: "the 16 across at r2c2", or "the rule that stars never touch".
    pub fn printed_name(&self, puzzle: &CheckedPuzzle) -> String {
        let Some(&first) = self.cells.first() else {
            return match self.is_requirement() {
                _ if self.is_known_by_sentence() => format!("the rule that {}", self.last_sentence(puzzle)),
                true => format!("the rule on line {}", self.span.line),
                false => self.description(),
            };
        };
        let place = match self.corner(&puzzle.layout) {
            Some(corner) => puzzle.corner_name(corner),
            None => puzzle.cell_name(first),
        };
        let Some(rule) = self.rule.definition().filter(|_| self.rule.is_own()) else {
            return format!("{} at {place}", self.description());
        };
        let is_outside = rule.drawing.as_ref().is_some_and(|drawing| drawing.style == Style::Outside);
        let (numbers, side) = (self.printed_numbers(puzzle), self.side(puzzle).filter(|_| is_outside));
        match &rule.called {
            Some(name) if numbers.is_empty() || numbers == "?" => format!("the {} at {place}", printable(name)),
            Some(name) => format!("the {} {numbers} at {place}", printable(name)),
            None if numbers.is_empty() => format!("{} at {place}", self.description()),
            None if side.is_some() => format!("the {numbers} {}", side.unwrap_or_default()),
            None if rule.token.is_some() => format!("the {numbers} at {place}"),
            None => format!("{} at {place}", self.description()),
        }
    }

    fn printed_numbers(&self, puzzle: &CheckedPuzzle) -> String {
        let has_symbols = self.rule.drawing().is_some_and(|drawing| drawing.has_symbols);
        let shown = |&number: &i64| if has_symbols { printable(&puzzle.shown(number)) } else { number_text(number) };
        self.numbers.iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    /// "left of row 2" for a whole line, and "across at r2c2" for a part of one.
    fn side(&self, puzzle: &CheckedPuzzle) -> Option<String> {
        let (layout, &first, &last) = (&puzzle.layout, self.cells.first()?, self.cells.last()?);
        let ((row, column), (last_row, last_column)) = (layout.position(first), layout.position(last));
        let is_whole = |length: usize| self.cells.len() == length && layout.holes.is_empty();
        Some(if row == last_row && is_whole(layout.columns) {
            format!("{} of row {}", if first <= last { "left" } else { "right" }, row + 1)
        } else if column == last_column && is_whole(layout.rows) {
            format!("{} column {}", if first <= last { "above" } else { "below" }, column + 1)
        } else if row == last_row || column == last_column {
            format!("{} at {}", if row == last_row { "across" } else { "down" }, puzzle.cell_name(first))
        } else {
            return None;
        })
    }
}
