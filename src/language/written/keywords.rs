//! The keywords that every puzzle knows. Each is parsed when it is first needed, since most runs need few or none.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use super::parser::Parser;
use super::scope::{Entry, Scope, key_of};
use super::tree::{Definition, Name};
use crate::language::rules::Rule;
use crate::language::syntax::lexeme::lexemes;
use crate::language::syntax::pieces::pieces;
use crate::text::{Line, Source, Window};

/// No file that a puzzle opens has this name, since those end in `.rules`.
const FILE_NAME: &str = "<keywords>";
pub const KEYWORDS_TEXT: &str = include_str!("../../../library/keywords.rules");

/// A `rule` of the file, or a `let` that only the file itself can use.
pub struct Keyword {
    pub name: &'static str,
    is_rule: bool,
    pub has_parameters: bool,
    /// Counted from 1.
    lines: Range<usize>,
    parsed: OnceLock<Parsed>,
}

struct Parsed {
    definition: Arc<Definition>,
    height: usize,
}

static SOURCE: LazyLock<Source> = LazyLock::new(|| Source::of_text(FILE_NAME.into(), KEYWORDS_TEXT));

// The build script lists the statements, so that looking a word up reads none of the file.
include!(concat!(env!("OUT_DIR"), "/keywords.rs"));

impl Keyword {
    const fn new(name: &'static str, is_rule: bool, has_parameters: bool, lines: Range<usize>) -> Self {
        Self { name, is_rule, has_parameters, lines, parsed: OnceLock::new() }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        STATEMENTS.iter().filter(|statement| statement.is_rule)
    }

    /// In any case, and with `_` for `-`.
    pub fn named(word: &str) -> Option<&'static Self> {
        let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        Self::all().find(|keyword| keyword.name.len() == word.len() && word.bytes().map(plain).eq(keyword.name.bytes()))
    }

    pub fn rule(&self) -> Rule {
        Rule::Written(Arc::clone(self.definition()))
    }

    pub fn definition(&self) -> &Arc<Definition> {
        &self.parsed.get_or_init(|| self.parse()).definition
    }

    pub(super) fn entry(&self) -> Entry {
        let Parsed { definition, height } = self.parsed.get_or_init(|| self.parse());
        let name = Name::Defined(Arc::clone(definition));
        Entry { name, is_damaged: false, height: *height, span: definition.span, is_own: false }
    }

    fn parse(&self) -> Parsed {
        let (mut window, mut scope) = (Window::default(), Scope::default());
        for number in self.lines.clone() {
            window.push(Line { number, text: SOURCE.line(number).unwrap_or("").into(), ..Line::default() });
        }
        let lexemes = lexemes(&window.text);
        let is_mentioned = |name: &str| lexemes.iter().any(|lexeme| lexeme.text == name);
        let above = STATEMENTS.iter().take_while(|other| other.lines.start < self.lines.start);
        for helper in above.filter(|other| !other.is_rule && is_mentioned(other.name)) {
            scope.entries.insert(key_of(helper.name).into(), helper.entry());
        }
        let mut parser = Parser::new(&window, &lexemes, &scope, Some(&SOURCE));
        let pieces = pieces(&window, &lexemes);
        let defined = if self.is_rule { parser.rule(&pieces) } else { parser.binding(&pieces) };
        debug_assert!(
            parser.problems.is_empty() && parser.strangers.is_empty(),
            "{}: {:?}",
            self.name,
            parser.problems
        );
        Parsed { definition: Arc::new(defined.definition), height: defined.height }
    }
}

impl Definition {
    /// Whether it is one of those keywords, or a `let` that they use.
    pub fn is_in_keywords(&self) -> bool {
        self.file.as_ref().is_some_and(|file| *file.name == *FILE_NAME)
    }
}
