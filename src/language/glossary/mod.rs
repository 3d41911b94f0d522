//! Every name that a puzzle file can use, with what it means.

mod functions;

pub use functions::summary_of;

use crate::language::rules::{Rule, cages};
use crate::language::written::{self, Keyword};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Operator,
    Keyword,
    Statement,
    Kind,
}

impl Class {
    pub fn word(self) -> &'static str {
        ["operator", "keyword", "statement", "kind"][self as usize]
    }
}

pub struct Entry {
    pub name: String,
    pub class: Class,
    /// The kind that brings a keyword, unless it is built in.
    pub kind: Option<&'static str>,
    /// How it is written.
    pub usage: String,
    pub summary: String,
    /// A kind's opening comment, or the definition of a keyword that is written in the language.
    pub details: Option<String>,
}

/// Each is named by its first word.
const STATEMENTS: &[(&str, &str)] = &[
    ("kenken 6", "A header: a Latin square with cages."),
    ("sudoku 9", "A header: each value is once in every row, column and box."),
    ("latin 5", "A header: each value is once in every row and column."),
    ("board 10x12", "A header: rows by columns, with no rule at all. It needs `values`."),
    ("values 0..8", "The numbers that cells take."),
    ("boxes 2x3", "The height and width of the boxes."),
    ("grid", "The givens, in rows below, with `.` for none and on a board `x` for a hole."),
    ("regions", "A label for each cell's region, in rows below."),
    ("cages", "A label for each cell's cage, in rows below."),
    ("given 5 r1c1", "The cell holds this value."),
    (
        "rules \"Digits rise along a line.\"",
        "A paragraph of the rules in words, for pictures and links. It sets no rule.",
    ),
    ("require r1c1 < r2c2", "A clue that needs no name. A sentence in quotes may come first."),
    ("rule less(a: cell, b: cell): a < b", "Defines a keyword."),
    ("let ends = [r1c1, r1c9]", "Names a value or a function."),
    ("layer shade 0..1", "One more unknown in every cell, as in `shade(r1c1)`."),
    ("unknown total 1..45", "One unknown number."),
    ("hidden layer shade 0..1", "A layer or an unknown that is no part of the answer."),
    ("find tracks 0..1", "The answer also has `tracks`, `fences`, `rooms` or `corners`."),
    (
        "marks",
        "A token for each cell's clue, in rows below, with `.` for none. `marks at corners` has one for each corner.",
    ),
    ("map printed", "Fixed numbers on the board, in rows below, with `.` for none."),
    (
        "needs \"Add `regions`\" len(regions) > 0",
        "What a puzzle must give for its kind to make sense. If it does not, the sentence is the error.",
    ),
    (
        "unread a line through r1c1 r1c2",
        "Something in a link that may be a rule. It is an error until it is replaced or deleted.",
    ),
    ("symbols . *", "How pictures show each value. `called \"empty\" \"a star\"` may follow, for hints."),
    ("url slither: small", "What puzz.link calls a kind, and the fields of its links."),
    (
        "vary given",
        "What `generate` may choose: a rule's clues, `given`, `holes`, `regions`, `rectangles`, `map NAME`, `values` or \
         `solution`. Clues take `always` or `blankable`, and `on`, `within`, `with` and `scattered`; `solution` takes \
         `with` and `where`.",
    ),
    ("use \"mine.rules\"", "Takes the statements of a `.rules` file, or of a kind by its name."),
];

pub fn entries() -> &'static [Entry] {
    static ENTRIES: std::sync::OnceLock<Vec<Entry>> = std::sync::OnceLock::new();
    ENTRIES.get_or_init(gather)
}

fn gather() -> Vec<Entry> {
    let statement = |&(usage, summary): &(&str, &str)| Entry {
        name: usage.split(' ').next().unwrap_or(usage).into(),
        class: Class::Statement,
        kind: None,
        usage: usage.into(),
        summary: summary.into(),
        details: None,
    };
    let mut entries: Vec<Entry> = cages::OPERATORS.iter().map(|&operator| of_rule(&operator.into())).collect();
    entries.extend(Keyword::all().map(|keyword| of_rule(&keyword.rule())));
    entries.extend(STATEMENTS.iter().map(statement));
    for (name, text) in written::library() {
        entries.push(kind(name, text));
        entries.extend(keywords_of(name, text));
    }
    entries
}

fn of_rule(rule: &Rule) -> Entry {
    Entry {
        name: rule.keyword().into(),
        class: if rule.is_cage() { Class::Operator } else { Class::Keyword },
        kind: None,
        usage: rule.example().unwrap_or_default().into(),
        summary: rule.summary(),
        details: rule.definition().and_then(|it| Some(it.file.as_ref()?.text(it.span).into())),
    }
}

fn kind(name: &str, text: &str) -> Entry {
    let comment: Vec<&str> = text.lines().map_while(|line| line.strip_prefix('#')).map(str::trim).collect();
    Entry {
        name: name.into(),
        class: Class::Kind,
        kind: None,
        usage: format!("use {name}"),
        summary: comment.first().copied().unwrap_or_default().into(),
        details: Some(comment.join(" ")),
    }
}

/// The library is tidy, so a rule is a line that starts with `rule` and the indented lines below it.
fn keywords_of(kind: &'static str, text: &str) -> Vec<Entry> {
    let lines: Vec<&str> = text.lines().collect();
    let keyword = |statement: &[&str]| {
        let head = statement[0].strip_prefix("rule ")?;
        let usage = head.split_once(" as \"").map_or(head.strip_suffix(':'), |(usage, _)| Some(usage))?;
        let token = head.split_once(") as ").and_then(|(_, rest)| rest.split_once("\":"));
        let sentence =
            statement.iter().find_map(|line| line.rsplit_once(" as \"").map_or(line.split('"').nth(1), |_| None));
        let name = usage.split('(').next()?;
        let summary = |part: &str| match part.split_once('}') {
            Some((parameter, rest)) => format!("`{parameter}`{rest}"),
            None => part.into(),
        };
        Some(Entry {
            name: name.into(),
            class: Class::Keyword,
            kind: Some(kind),
            usage: token.map_or(usage.into(), |(token, _)| format!("{usage} as {token}\"")),
            summary: sentence.unwrap_or_default().split('{').map(summary).collect(),
            details: Some(statement.join("\n")),
        })
    };
    lines.chunk_by(|_, next| next.starts_with(' ')).filter_map(keyword).collect()
}
