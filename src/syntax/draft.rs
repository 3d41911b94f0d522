//! One puzzle as it was written: the syntax tree, with a span on everything.

use std::ops::Range;

use smallvec::SmallVec;

use super::block::Block;
use crate::bounds::{MAX_CLUES, MAX_DIAGNOSTICS, MAX_PUZZLE_BYTES};
use crate::diagnostic::{Code, Problem};
use crate::puzzle::{Given, Kind, Target};
use crate::rules::Rule;
use crate::source::{Line, Source, Span, trimmed_span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Grid,
    Regions,
    Map,
}

impl BlockKind {
    pub fn keyword(self) -> &'static str {
        ["grid", "regions", "cages"][self as usize]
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

#[derive(Clone, Debug, PartialEq)]
pub struct WrittenClue {
    /// `None` after a mistake in the head.
    pub rule: Option<&'static Rule>,
    pub has_operator: bool,
    pub target: Target,
    pub numbers: SmallVec<[i64; 1]>,
    /// Its part of `Draft::cells`.
    pub cells: Range<usize>,
    pub span: Span,
    pub head: Span,
    /// A mistake in it is already reported, so it is excused from the checks that would repeat that.
    pub is_damaged: bool,
}

/// `A: 16*`: a clue whose cells are on the map.
pub struct LabelClue {
    pub label: Span,
    pub clue: WrittenClue,
}

#[derive(Default)]
pub struct Draft {
    pub source: Source,
    pub start: Span,
    pub header: Option<(Kind, Span)>,
    /// A size of `None` is a bad one that is already reported.
    pub size: Option<(Option<usize>, Span)>,
    pub caption: Option<String>,
    pub notes: [Option<(String, Span)>; 3],
    pub values: Option<(Vec<i64>, Span)>,
    pub boxes: Option<([usize; 2], Span)>,
    pub blocks: [Option<Block>; 3],
    /// Givens that come from no grid.
    pub givens: Vec<Given>,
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
}

impl Draft {
    pub fn keep(&mut self, line: &Line) {
        if self.is_abandoned {
            return;
        }
        self.source.push(line.number, &line.text);
        let passed = if self.source.bytes() > MAX_PUZZLE_BYTES {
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
        self.abandon(problem.at(trimmed_span(line.number, &line.text), "reading stopped here").help(help));
    }

    pub fn report(&mut self, problem: Problem) {
        if self.problems.len() <= MAX_DIAGNOSTICS {
            self.problems.push(problem);
        }
    }

    /// Warnings leave room for errors, and never make a puzzle too long to read.
    pub fn warn(&mut self, problem: Problem) {
        if self.problems.len() < MAX_DIAGNOSTICS / 4 {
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

    pub fn known_size(&self) -> Option<usize> {
        self.size?.0
    }

    pub fn block(&self, kind: BlockKind) -> Option<&Block> {
        self.blocks[kind as usize].as_ref()
    }

    pub fn has_only_settings(&self) -> bool {
        !self.has_clues() && self.blocks.iter().all(Option::is_none)
    }

    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty() || !self.label_clues.is_empty()
    }

    /// Whether it holds nothing but notes, which may stand above their header.
    pub fn has_only_notes(&self) -> bool {
        let has_shape = self.header.is_some() || self.size.is_some() || self.blocks.iter().any(Option::is_some);
        !has_shape && !self.has_clues() && !self.is_sealed && !self.is_abandoned
    }
}
