//! What a clue asks, in words and with its own numbers.

use super::Rule;
use crate::language::puzzle::{CheckedPuzzle, Clue, number_text};
use crate::language::written::{Definition, Demand, Purpose, Sort, WAY_WORDS, default_number};
use crate::text::diagnostic::listed;
use crate::text::{capitalized, quoted};

impl Clue {
    /// The first number after the keyword, or the rule's default.
    pub fn number(&self, puzzle: &CheckedPuzzle) -> i64 {
        let default = || default_number(self.rule.definition()?, puzzle);
        self.numbers.first().copied().or_else(default).unwrap_or(0)
    }

    /// The rule's sentence as a clause, with its holes filled.
    pub fn meaning(&self, puzzle: &CheckedPuzzle) -> String {
        match &self.rule {
            // A target may have thousands of digits, which `quoted` cuts short.
            Rule::Cage(operator) => {
                operator.sentence.replace("{n}", &quoted(&self.target.to_string()).replace('`', ""))
            }
            Rule::Written(definition) => self.written_meaning(definition, puzzle),
        }
    }

    /// A written sentence as a clause, with each `{parameter}` filled. Without one, the rule's own text must do.
    fn written_meaning(&self, definition: &Definition, puzzle: &CheckedPuzzle) -> String {
        let Some(sentence) = &definition.sentence else {
            let text = definition.file.as_ref().unwrap_or(&puzzle.origin.source).text(definition.span);
            let words: Vec<&str> = text.split_whitespace().collect();
            return match definition.purpose {
                Purpose::Requirement => format!("{} holds", quoted(&words.get(1..).unwrap_or_default().join(" "))),
                _ => format!("the rule {} holds", quoted(&definition.name)),
            };
        };
        let filling = |name: &str, conjunction: &str| {
            let mut shares = definition.shares(self.numbers.len(), self.cells.len());
            let Some((parameter, share)) = shares.find(|(parameter, _)| parameter.name.eq_ignore_ascii_case(name))
            else {
                return extreme_value(name, puzzle).map(|value| puzzle.symbol(value));
            };
            let shown =
                |&value: &i64| puzzle.values.index_of(value).map_or_else(|| value.to_string(), |it| puzzle.symbol(it));
            Some(match parameter.sort {
                _ if parameter.default.is_some() => self.number(puzzle).to_string(),
                _ if parameter.demand == Demand::Values => {
                    listed(self.numbers.get(share)?.iter().map(shown), conjunction)
                }
                Sort::Number | Sort::Numbers => {
                    listed(self.numbers.get(share)?.iter().map(|&it| number_text(it)), conjunction)
                }
                Sort::Way => {
                    let earlier = definition.parameters.iter().take_while(|it| it.slot != parameter.slot);
                    WAY_WORDS[usize::from(*self.ways.get(earlier.filter(|it| it.sort == Sort::Way).count())?)].into()
                }
                Sort::Corner => format!("the top left of {}", self.corner(&puzzle.layout)?),
                _ => listed(self.cells.get(share)?.iter().map(|&cell| puzzle.cell_name(cell)), conjunction),
            })
        };
        let filled = |part: &str| {
            let hole = part.rsplit_once('{').and_then(|(text, name)| {
                // "one of {list}" reads best as "1, 2 or 3".
                let (text, conjunction) = text.strip_suffix("one of ").map_or((text, "and"), |text| (text, "or"));
                Some(text.to_owned() + &filling(name.strip_suffix('}')?, conjunction)?)
            });
            hole.unwrap_or_else(|| part.to_owned())
        };
        let mut clause: String = sentence.trim().trim_end_matches('.').split_inclusive('}').map(filled).collect();
        // Only a plain word loses its capital: `N`, `XV` and `I` keep theirs.
        if clause.starts_with("A ") || clause.chars().nth(1).is_some_and(char::is_lowercase) {
            clause.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        }
        clause
    }

    /// "`sum 12` means that the cells add up to 12".
    pub fn explanation(&self, puzzle: &CheckedPuzzle) -> String {
        match self.is_requirement() {
            true => self.meaning(puzzle),
            false => format!("{} means that {}", quoted(&self.head_text()), self.meaning(puzzle)),
        }
    }
}

/// The index of the value that `{least}` or `{greatest}` stands for in a sentence.
pub fn extreme_value(name: &str, puzzle: &CheckedPuzzle) -> Option<usize> {
    match name {
        "least" => Some(0),
        "greatest" => Some(puzzle.values.len() - 1),
        _ => None,
    }
}

impl Rule {
    /// Its sentence with no clue to fill the holes.
    pub fn summary(&self) -> String {
        let mut text = match self {
            Self::Cage(operator) => format!("{}.", capitalized(operator.sentence).replace("{n}", "N")),
            Self::Written(definition) => definition.sentence.clone().unwrap_or_default(),
        };
        for parameter in self.definition().iter().flat_map(|definition| &definition.parameters) {
            let words = match parameter.sort {
                _ if self.is_own() => format!("`{}`", parameter.name),
                Sort::Numbers => "the numbers".into(),
                _ => "N".into(),
            };
            text = text.replace(&format!("{{{}}}", parameter.name), &words);
        }
        text.replace("{least}", "least").replace("{greatest}", "greatest value")
    }
}
