//! One puzzle as it was written, in any format, with a span on everything.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use smallvec::SmallVec;

use super::block::Block;
use super::grammar::is_comment;
use super::{Field, Sides};
use crate::language::puzzle::{CheckedPuzzle, Given, Imported, Kind, Notation};
use crate::language::rules::Rule;
use crate::language::written::{Definition, Registry};
use crate::model::Target;
use crate::text::bounds::{MAX_CLUES, MAX_DIAGNOSTICS, MAX_PUZZLE_BYTES};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Grid,
    Regions,
    Map,
    /// The last `map NAME`.
    Numbers,
    Marks,
}

impl BlockKind {
    /// Those that a puzzle has at most one of.
    pub const ALL: [Self; 3] = [Self::Grid, Self::Regions, Self::Map];

    pub fn keyword(self) -> &'static str {
        ["grid", "regions", "cages", "map", "marks"][self as usize]
    }
}

/// A cell's numbers as typed: `r1c2` counts from 1, and the pair `(0,1)` from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenCell {
    pub row: i32,
    pub column: i32,
    pub is_pair: bool,
    /// It ends a range that starts at the cell before.
    pub ends_range: bool,
    pub span: Span,
}

impl WrittenCell {
    /// The cell at a place in reading order.
    pub fn at(cell: usize, size: usize, span: Span) -> Self {
        Self {
            row: (cell / size + 1) as i32,
            column: (cell % size + 1) as i32,
            is_pair: false,
            ends_range: false,
            span,
        }
    }
}

/// `row 2` or `column 3 reversed`, in the place of a clue's cells.
#[derive(Clone, Copy, Debug)]
pub struct WrittenLine {
    pub is_column: bool,
    /// From 1.
    pub number: i64,
    /// It runs from the right, or from the bottom.
    pub is_reversed: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct WrittenClue {
    /// `None` after a mistake in the head.
    pub rule: Option<Rule>,
    pub has_operator: bool,
    pub target: Target,
    pub numbers: SmallVec<[i64; 1]>,
    pub ways: SmallVec<[u8; 2]>,
    pub which_corner: Option<u8>,
    /// Its part of `Draft::cells`.
    pub cells: Range<usize>,
    pub whole_line: Option<WrittenLine>,
    pub span: Span,
    pub head: Span,
    /// A mistake in it is already reported, so it is excused from the checks that would repeat that.
    pub is_damaged: bool,
    pub notation: Option<Arc<dyn Notation>>,
}

impl WrittenClue {
    /// How many numbers and how many cells its rule takes.
    pub fn takes(&self) -> Option<[RangeInclusive<usize>; 2]> {
        self.rule.as_ref().map(|rule| [rule.numbers(), rule.cells()])
    }
}

/// `A: 16*`: a clue whose cells are on the map.
pub struct LabelClue {
    pub label: Span,
    pub clue: WrittenClue,
}

/// A link's puzzle in the language, and what else the link holds.
pub struct TranslatedLink {
    pub text: String,
    pub warnings: Vec<Problem>,
    pub imported: Imported,
}

/// Something that a puzzle states, and where.
#[derive(Clone, Copy)]
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct StatedHeader {
    pub kind: Kind,
    pub span: Span,
    /// It is the name of a kind of the library.
    pub is_from_library: bool,
}

impl StatedHeader {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, is_from_library: false }
    }
}

/// The text around a puzzle, which sets nothing.
#[derive(Default)]
pub struct Surroundings {
    pub caption: Option<String>,
    /// Text that may name a variant: prose, and the other fields of a record.
    pub asides: Vec<Span>,
    /// Such prose above an earlier puzzle of the same list.
    pub heading: Option<Span>,
    /// The keys and columns of its record whose names bear on the rules.
    pub fields: Vec<Field>,
    /// Words that were taken for prose, but may turn out to name a rule below them.
    pub skipped_words: Vec<Span>,
}

/// What only a format other than the language gives.
#[derive(Default)]
pub struct Foreign {
    /// It is one record of a format that was recognised beyond doubt.
    pub is_record: bool,
    /// The kind that the format implies, where no header says.
    pub implied_kind: Option<Kind>,
    /// Each cell's region, where they come from no block.
    pub region_labels: Option<Located<Vec<usize>>>,
    /// Givens that come from no grid.
    pub givens: Vec<Given>,
    /// Whether each place is a hole, where no grid says. It may be empty.
    pub holes: Vec<bool>,
    /// The moves of a saved game follow its grid.
    pub has_moves: bool,
    pub game_id: Option<Span>,
    /// It is a link, and this is its puzzle.
    pub link: Option<Box<TranslatedLink>>,
}

#[derive(Default)]
pub struct Draft {
    pub source: Source,
    pub start: Span,
    pub header: Option<StatedHeader>,
    /// A size of `None` is a bad one that is already reported.
    pub size: Option<Located<Option<usize>>>,
    /// A board's rows; `size` counts its columns.
    pub board_rows: usize,
    pub surroundings: Surroundings,
    pub foreign: Foreign,
    /// In the order of `NOTE_KEYWORDS`.
    pub notes: [Option<Located<String>>; 4],
    pub values: Option<Located<Vec<i64>>>,
    pub boxes: Option<Located<Sides>>,
    pub grid: Option<Block>,
    pub regions: Option<Block>,
    pub map: Option<Block>,
    /// The last `map NAME`, whose keyword is its name, and those above it.
    pub number_map: Option<Block>,
    pub earlier_maps: Vec<Block>,
    /// The last `marks` block, and those above it.
    pub marks: Option<Block>,
    pub earlier_marks: Vec<Block>,
    /// What its written statements define, if it has any.
    pub registry: Option<Box<Registry>>,
    /// It is an answer to this puzzle.
    pub answers: Option<Arc<CheckedPuzzle>>,
    /// It is a `.rules` file, which has no board to be checked on.
    pub is_rules_file: bool,
    /// Each `given`, as a clue of one number and one cell.
    pub stated_givens: Vec<WrittenClue>,
    pub clues: Vec<WrittenClue>,
    pub cells: Vec<WrittenCell>,
    pub label_clues: Vec<LabelClue>,
    pub problems: Vec<Problem>,
    /// A setting is unreadable, so checks that depend on the settings would only add noise.
    pub has_bad_setting: bool,
    /// A line of map clues is unreadable, so a label may only seem to lack its clue.
    pub has_bad_label_clue: bool,
    /// A limit was passed: the rest of the puzzle is skipped, and nothing more is checked.
    pub is_abandoned: bool,
    /// Nothing more may join it.
    pub is_sealed: bool,
    /// The end of its last line.
    pub end: Span,
}

/// The error for a line whose bytes are not all text.
#[inline]
pub fn not_text(line: &Line) -> Option<Problem> {
    line.undecodable_span().map(undecodable)
}

fn undecodable(span: Span) -> Problem {
    let help = "save the file as plain text or CSV in UTF-8; `iconv -f WINDOWS-1252 -t UTF-8` converts one, \
                given the encoding that it has now";
    Problem::new(Code::NotText, "this is not text in UTF-8").at(span, "another encoding, or a binary file").help(help)
}

impl Draft {
    pub fn keep(&mut self, line: &Line) {
        if self.is_abandoned {
            return;
        }
        self.source.push(line.number, &line.text);
        self.end = self.end.max(Span::new(line.number, line.text.len(), line.text.len()));
        if let Some(problem) = not_text(line).filter(|_| !is_comment(&line.text)) {
            return self.abandon(problem);
        }
        let passed = if self.source.all().len() > MAX_PUZZLE_BYTES {
            format!("{} MiB of text", MAX_PUZZLE_BYTES >> 20)
        } else if self.problems.len() > MAX_DIAGNOSTICS {
            return self.is_abandoned = true;
        } else if self.clues.len() + self.label_clues.len() > MAX_CLUES {
            format!("{MAX_CLUES} clues")
        } else {
            return;
        };
        let problem = Problem::new(Code::Limit, format!("this puzzle passes the limit of {passed}"));
        let help = "if the file holds several puzzles, start each with a header such as `kenken 6`";
        self.abandon(problem.at(line.span(), "reading stopped here").help(help));
    }

    /// Whether so many more bytes of clues are sure to pass no limit.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        self.source.all().len() + bytes <= MAX_PUZZLE_BYTES
            && self.clues.len() + self.label_clues.len() + bytes / 2 <= MAX_CLUES
    }

    /// Warnings leave room for errors, and never make a puzzle too long to read.
    pub fn report(&mut self, problem: Problem) {
        let room = if problem.is_error() { MAX_DIAGNOSTICS + 1 } else { MAX_DIAGNOSTICS / 4 };
        if self.problems.len() < room {
            self.problems.push(problem);
        }
    }

    pub fn abandon(&mut self, problem: Problem) {
        self.report(problem);
        self.is_abandoned = true;
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    pub fn is_board(&self) -> bool {
        self.header.is_some_and(|header| header.kind == Kind::Board)
    }

    /// Its header, or else its first line.
    pub fn header_span(&self) -> Span {
        self.header.map_or(self.start, |header| header.span)
    }

    /// The number of columns.
    pub fn known_size(&self) -> Option<usize> {
        self.size?.value
    }

    pub fn block(&self, kind: BlockKind) -> Option<&Block> {
        match kind {
            BlockKind::Grid => self.grid.as_ref(),
            BlockKind::Regions => self.regions.as_ref(),
            BlockKind::Map => self.map.as_ref(),
            BlockKind::Numbers => self.number_map.as_ref(),
            BlockKind::Marks => self.marks.as_ref(),
        }
    }

    pub fn slot(&mut self, kind: BlockKind) -> &mut Option<Block> {
        match kind {
            BlockKind::Grid => &mut self.grid,
            BlockKind::Regions => &mut self.regions,
            BlockKind::Map => &mut self.map,
            BlockKind::Numbers => &mut self.number_map,
            BlockKind::Marks => &mut self.marks,
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        [&self.grid, &self.regions, &self.map].into_iter().flatten()
    }

    pub fn has_cages(&self) -> bool {
        self.map.is_some() || self.clues.iter().any(|clue| clue.rule.as_ref().is_none_or(Rule::is_cage))
    }

    pub fn clue_at(&self, rule: Option<Rule>, head: Span) -> WrittenClue {
        WrittenClue {
            has_operator: false,
            target: Target::Small(0),
            numbers: SmallVec::new(),
            ways: SmallVec::new(),
            which_corner: None,
            cells: self.cells.len()..self.cells.len(),
            whole_line: None,
            span: head,
            head,
            is_damaged: rule.is_none(),
            rule,
            notation: None,
        }
    }

    /// The file's own rule of this name, which hides a built-in one.
    pub fn written_rule(&self, word: &str) -> Option<Arc<Definition>> {
        self.registry.as_ref()?.rule(word)
    }

    /// The rule that `word` names at this point of the puzzle.
    pub fn rule_named(&self, word: &str) -> Option<Rule> {
        self.written_rule(word).map(Rule::Written).or_else(|| Rule::named(word))
    }

    /// Adds a cell to the last clue.
    pub fn add_cell(&mut self, cell: WrittenCell) {
        if let Some(clue) = self.clues.last_mut() {
            self.cells.push(cell);
            (clue.cells.end, clue.span) = (self.cells.len(), clue.span.to(cell.span));
        }
    }

    /// Adds a clue that another format writes at `span`.
    pub fn add_foreign_clue(
        &mut self,
        (rule, target): (impl Into<Rule>, i64),
        cells: impl IntoIterator<Item = WrittenCell>,
        span: Span,
        notation: impl Notation + 'static,
    ) {
        let (clue, notation) = (self.clue_at(Some(rule.into()), span), Some(Arc::new(notation) as Arc<dyn Notation>));
        self.cells.extend(cells);
        let cells = clue.cells.start..self.cells.len();
        self.clues.push(WrittenClue { target: Target::Small(target), has_operator: true, cells, notation, ..clue });
    }

    pub fn has_only_settings(&self) -> bool {
        !self.has_clues() && self.blocks().next().is_none() && !self.has_statements()
    }

    pub fn has_statements(&self) -> bool {
        self.registry.is_some() || self.number_map.is_some() || self.marks.is_some()
    }

    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty() || !self.label_clues.is_empty()
    }

    /// Whether it holds nothing but notes, which may stand above their header.
    pub fn has_only_notes(&self) -> bool {
        let has_shape = self.header.is_some() || self.size.is_some() || self.blocks().next().is_some();
        !has_shape && !self.has_statements() && !self.has_clues() && !self.is_sealed && !self.is_abandoned
    }
}
