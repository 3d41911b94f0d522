//! What the statements of one puzzle define, in the order that they are read.

use std::sync::Arc;

use super::{Declaration, Definition, Loader};
use crate::diagnostic::Problem;
use crate::puzzle::Target;
use crate::rules::Rule;
use crate::source::{Line, Source, Span, Window};

/// A `require`, or a clue that a `use` brings.
#[derive(Clone, Debug)]
pub struct StatedClue {
    pub rule: &'static Rule,
    pub definition: Option<Arc<Definition>>,
    pub target: Target,
    pub numbers: Vec<i64>,
    /// From 1, with ranges spelled out.
    pub cells: Vec<(i64, i64)>,
    pub span: Span,
    pub is_used: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Registry {}

impl Registry {
    pub fn read(&mut self, _window: &Window, _source: &Source, _loader: &Loader) -> Vec<Problem> {
        Vec::new()
    }
    pub fn rule(&self, _word: &str) -> Option<Arc<Definition>> {
        None
    }
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }
    pub fn check(&mut self, _maps: &[String], _source: &Source) -> Vec<Problem> {
        Vec::new()
    }
    pub fn is_sound(&self) -> bool {
        true
    }
    pub fn declarations(&self) -> Vec<Arc<Declaration>> {
        Vec::new()
    }
    pub fn values(&self) -> Option<Vec<i64>> {
        None
    }
    pub fn symbols(&self) -> Option<(Vec<String>, Span)> {
        None
    }
    pub fn clues(&self) -> &[StatedClue] {
        &[]
    }
    pub fn statements(&self) -> &[Span] {
        &[]
    }
}

pub fn starts_statement(_line: &Line) -> bool {
    false
}
/// `below(0)` is the line after `first`.
pub fn extent(_first: &Line, _below: impl FnMut(usize) -> Option<Line>) -> usize {
    0
}
/// Its lines have a newline between each two.
pub fn tidy(window: &Window) -> String {
    window.text.clone()
}
pub fn definition_of(_text: &'static str) -> Arc<Definition> {
    unimplemented!()
}
