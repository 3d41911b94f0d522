//! A puzzle that has been read and found well formed.

mod clue;
mod notation;
mod solution;
mod variables;
mod words;

pub use clue::{Clue, Given, SOME_NUMBER, number_text};
pub use notation::Notation;
pub use solution::Solution;

use crate::language::written::{Registry, Setting, UrlForm};
use crate::model::{Declarations, Division, Layout, Symbols, Values, Var, Variable};
use crate::text::diagnostic::Diagnostic;
use crate::text::{Source, Span};

/// What a puzzle's header asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Each value once in a row and a column, with cages all over.
    KenKen,
    /// Each value once in a row, a column and a box or region.
    Sudoku,
    /// Each value once in a row and a column.
    Latin,
    /// No rule but those that the puzzle states.
    Board,
}

impl Kind {
    /// The word of its header.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::KenKen => "kenken",
            Self::Sudoku => "sudoku",
            Self::Latin => "latin",
            Self::Board => "board",
        }
    }
}

pub const NOTE_KEYWORDS: [&str; 4] = ["title", "author", "source", "rules"];
/// The one note that may be repeated. Its paragraphs are joined by `\n`.
pub const RULES_NOTE: usize = 3;

/// What reading gives, and every later layer works on. Its `Display` is the canonical form.
#[derive(Clone, Debug)]
pub struct CheckedPuzzle {
    pub(crate) kind: Kind,
    pub(crate) layout: Layout,
    pub(crate) values: Values,
    /// False for a board with only something to `find`. Its cells then have one value, which means nothing.
    pub(crate) has_values: bool,
    /// The texts for `NOTE_KEYWORDS`.
    pub(crate) notes: [Option<String>; 4],
    pub(crate) givens: Vec<Given>,
    pub(crate) clues: Vec<Clue>,
    pub(crate) declared: Declarations,
    pub(crate) maps: Vec<Map>,
    /// What `symbols` says that pictures show for each value.
    pub(crate) shown_as: Option<Vec<String>>,
    /// What steps call the first few values.
    pub(crate) value_words: Vec<String>,
    /// What the written clues come to.
    pub(crate) terms: Option<std::sync::Arc<crate::model::terms::Terms>>,
    pub(crate) origin: Origin,
}

/// Fixed numbers on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    /// In lower case.
    pub name: String,
    /// One for each place.
    pub numbers: Vec<Option<i64>>,
}

/// Where a puzzle came from, and how it was written there.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub source: Source,
    /// The puzzle's first line.
    pub start: Span,
    pub symbols: Symbols,
    /// What `(row,column)` pairs count from, if the file names its cells so.
    pub pair_base: Option<usize>,
    pub is_one_line: bool,
    /// The givens that are written as numbers, whatever the grid's symbols.
    pub numbered_givens: Vec<Span>,
    /// All of a game ID, which the language can replace where the ID cannot say a change.
    pub game_id: Option<Span>,
    /// Where a further line of the language would join the puzzle.
    pub end: Option<Span>,
    pub warnings: Vec<Diagnostic>,
    /// The written statements, but for each `require`, which is a clue.
    pub statements: Vec<Span>,
    /// The user's files of rules, each after those that it uses.
    pub used_files: Vec<Source>,
    /// The values that a `use` brings.
    pub used_values: Option<Values>,
    /// The kind that its format implies, with no `use` to name it.
    pub implied_use: Option<std::sync::Arc<str>>,
    /// What its statements define.
    pub registry: Option<std::sync::Arc<Registry>>,
    pub url: Option<Setting<std::sync::Arc<UrlForm>>>,
    pub imported: Option<Box<Imported>>,
    /// It is an answer, and this is what it has for the fields besides the main grid.
    pub answered: Vec<Answered>,
}

/// What an answer has for one variable.
#[derive(Clone, Debug)]
pub struct Answered {
    pub variable: Variable,
    /// Its value, or its pencil marks. A blank has none.
    pub values: Vec<i64>,
    /// No line is drawn here. That is 0 in a finished answer, and a blank in any other.
    pub is_undrawn: bool,
    pub span: Span,
}

/// What a link holds besides its puzzle.
#[derive(Clone, Debug)]
pub struct Imported {
    /// A number or a blank for each place, if it stores a solution.
    pub solution: Vec<Option<i64>>,
    /// What may be a rule and is not carried over, in a phrase.
    pub left_out: Option<String>,
    /// The same as `unread` lines.
    pub unread: String,
    /// It is an ISS string or gridwit's own export, in which no rule is left to words.
    pub states_every_rule: bool,
    /// The stored solution, once it is proved to be the only one.
    pub only: Option<Solution>,
}

impl CheckedPuzzle {
    pub(crate) fn blank(kind: Kind, size: usize) -> Self {
        let division = if kind == Kind::Sudoku { Division::default_boxes(size) } else { Division::None };
        let (notes, givens, clues, declared, maps, shown_as, terms, origin) = Default::default();
        let layout = Layout { has_houses: kind != Kind::Board, ..Layout::square(size, division) };
        Self {
            kind,
            layout,
            values: Values::one_to(size),
            has_values: true,
            notes,
            givens,
            clues,
            declared,
            maps,
            shown_as,
            value_words: Vec::new(),
            terms,
            origin,
        }
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.layout.rows
    }

    /// The number of columns. Only a `board` can have more or fewer than rows.
    pub fn columns(&self) -> usize {
        self.layout.columns
    }

    /// The text of `title`, or the caption above the puzzle.
    pub fn title(&self) -> Option<&str> {
        self.notes[0].as_deref()
    }

    /// The line of its file where the puzzle starts, counted from 1.
    pub fn line(&self) -> usize {
        self.origin.source.in_file(self.origin.start).1.line.max(1)
    }

    /// The name of the user's file, even where the puzzle is a link's translation.
    pub(crate) fn file(&self) -> &str {
        &self.origin.source.in_file(self.origin.start).0.name
    }

    /// What looked odd in the text, though it could be read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.origin.warnings
    }

    /// How pictures show a value: by `symbols`, or as the file writes it.
    pub fn shown(&self, value: i64) -> String {
        let symbol = self.shown_as.as_ref().zip(self.values.index_of(value)).and_then(|(symbols, it)| symbols.get(it));
        symbol.cloned().unwrap_or_else(|| self.origin.symbols.show(value))
    }

    /// The text of `author`.
    pub fn author(&self) -> Option<&str> {
        self.notes[1].as_deref()
    }

    /// The text of `rules`, with a line for each paragraph.
    pub fn rules(&self) -> Option<&str> {
        self.notes[RULES_NOTE].as_deref()
    }

    /// A cell, spelled as the file spells them.
    pub(crate) fn cell_name(&self, cell: Var) -> String {
        let (row, column) = self.layout.position(cell);
        let pair = |base: usize| format!("({},{})", row + base, column + base);
        self.origin.pair_base.map_or_else(|| self.layout.name(cell), pair)
    }

    /// Where the file counts cells from 0, a house goes by an ordinal, which reads the same in both ways of counting.
    pub(crate) fn house_name(&self, index: usize) -> String {
        let (kind, number) = (self.layout.house_kind(index), index % self.size() + 1);
        if self.origin.pair_base != Some(0) {
            return format!("{kind} {number}");
        }
        let ending = ["th", "st", "nd", "rd"].get(number % 10).filter(|_| number / 10 != 1).unwrap_or(&"th");
        format!("the {number}{ending} {kind}")
    }

    /// The value with this index, in the file's symbols.
    pub(crate) fn symbol(&self, value: usize) -> String {
        self.origin.symbols.show(self.values[value])
    }

    /// Each cell's given, as an index into the values.
    pub(crate) fn given_grid(&self) -> Vec<Option<usize>> {
        let mut grid = vec![None; self.layout.places().len()];
        self.givens.iter().for_each(|given| grid[given.cell] = Some(given.value));
        grid
    }

    /// Whether this is a Sudoku of default boxes and nothing but givens.
    pub(crate) fn is_plain_sudoku(&self) -> bool {
        self.clues.is_empty()
            && self.declared.is_empty()
            && self.layout.has_houses
            && self.layout.division == Division::default_boxes(self.size())
    }
}

/// Puzzles are equal if their canonical forms are, and so are the files that define their rules. Layout, comments and
/// format make no difference; notes and the order of clues do.
impl PartialEq for CheckedPuzzle {
    fn eq(&self, other: &Self) -> bool {
        // The canonical form leaves out what a `use` brings.
        let brought = |puzzle: &Self, clue: &Clue| {
            let file = clue.rule.definition().and_then(|definition| definition.file.as_ref());
            (clue.text(&puzzle.layout), file.map(|file| file.all().to_owned()))
        };
        let clues = |puzzle: &Self| puzzle.clues.iter().map(|clue| brought(puzzle, clue)).collect::<Vec<_>>();
        self.to_string() == other.to_string()
            && (&self.values, &self.declared) == (&other.values, &other.declared)
            && clues(self) == clues(other)
    }
}

impl Eq for CheckedPuzzle {}
