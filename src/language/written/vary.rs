//! The `vary` statement: what a new puzzle may have, and where.

use std::sync::Arc;

use super::definition::blank;
use super::parser::Parser;
use super::scope::key_of;
use super::tree::{Definition, Purpose, Step};
use super::{Keyword, Registry};
use crate::language::rules::Rule;
use crate::language::syntax::grammar::{self, Node};
use crate::language::syntax::lexeme::lexemes;
use crate::language::syntax::pieces::{Piece, pieces};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Source, Window, quoted};

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Givens,
    Clues(Rule),
    Regions,
    /// Regions that are all rectangles.
    Rectangles,
    /// Those of the solution.
    Rooms(RoomShape),
    Holes,
    Values,
    Solution,
    Map(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomShape {
    Rectangular,
    /// Under a half turn.
    Symmetric,
}

/// What becomes of a clue that the puzzle can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    IfNeeded,
    Always,
    /// It stays, with `?` for its number.
    Blankable,
}

#[derive(Clone, Debug)]
pub struct Variation {
    pub subject: Subject,
    pub keeping: Keeping,
    /// A list of places. Each is a cell, or a list of them.
    pub on: Option<Arc<Definition>>,
    /// The same, for clues that stand on any one cell of their place.
    pub within: Option<Arc<Definition>>,
    /// A list of numbers.
    pub with: Option<Arc<Definition>>,
    /// How many there are, placed before the solution is chosen.
    pub scattered: Option<Arc<Definition>>,
    pub condition: Option<Arc<Definition>>,
}

impl Variation {
    pub fn of(subject: Subject) -> Self {
        let (on, within, with, scattered, condition) = Default::default();
        Self { subject, keeping: Keeping::IfNeeded, on, within, with, scattered, condition }
    }

    pub fn rule(&self) -> Option<&Rule> {
        if let Subject::Clues(rule) = &self.subject { Some(rule) } else { None }
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        [&self.on, &self.within, &self.with, &self.scattered, &self.condition].into_iter().flatten()
    }
}

/// It is kept as text, since few runs need it.
#[derive(Debug)]
pub struct StatedVariation {
    pub window: Window,
    pub file: Option<Source>,
}

impl Registry {
    pub fn variations(&self) -> Vec<Variation> {
        let read = |stated: &Arc<StatedVariation>| {
            let lexemes = lexemes(&stated.window.text);
            let mut parser = Parser::new(&stated.window, &lexemes, &self.scope, stated.file.as_ref());
            parser.variation(&pieces(&stated.window, &lexemes)).filter(|_| parser.problems.is_empty())
        };
        self.stated_variations.iter().filter_map(read).collect()
    }
}

impl Parser<'_> {
    pub fn variation(&mut self, pieces: &[Piece]) -> Option<Variation> {
        let bytes = self.sole_piece(pieces)?;
        let nodes = self.parse(grammar::Rule::variation, bytes)?;
        let find = |rule: grammar::Rule| nodes.clone().find(|node| node.as_rule() == rule);
        let name = find(grammar::Rule::compound)?;
        let mut variation = Variation::of(self.subject(&name, find(grammar::Rule::map_word).is_some())?);
        if let Some(word) = find(grammar::Rule::keeping) {
            variation.keeping = if word.as_str() == "always" { Keeping::Always } else { Keeping::Blankable };
        }
        for clause in nodes.clone().filter(|node| node.as_rule() == grammar::Rule::vary_clause) {
            let mut parts = clause.into_inner();
            let (word, expression) = (parts.next()?, parts.next()?);
            let purpose = if word.as_str() == "where" { Purpose::Requirement } else { Purpose::Value };
            let mut definition = blank(purpose, "vary".into(), self.span);
            definition.steps.push(Step::Give(self.expression(expression)));
            let (takes, slot) = match (word.as_str(), &variation.subject) {
                ("on", subject) => {
                    (matches!(subject, Subject::Givens | Subject::Clues(_) | Subject::Holes), &mut variation.on)
                }
                ("within", subject) => (matches!(subject, Subject::Givens | Subject::Clues(_)), &mut variation.within),
                ("with", subject) => (!matches!(subject, Subject::Givens | Subject::Holes), &mut variation.with),
                ("scattered", subject) => {
                    (matches!(subject, Subject::Clues(_) | Subject::Holes | Subject::Regions), &mut variation.scattered)
                }
                (_, subject) => (*subject == Subject::Solution, &mut variation.condition),
            };
            if slot.replace(Arc::new(self.finish(definition, self.span, false).definition)).is_some() || !takes {
                let message = format!("{} cannot stand here", quoted(word.as_str()));
                let problem =
                    Problem::new(Code::BadSetting, message).at(self.span_of(&word), "repeated, or not for this");
                self.report(problem.help("`gridwit rules vary` lists what each `vary` takes"));
            }
        }
        let lack = match variation.subject {
            Subject::Regions if variation.scattered.is_some() => None,
            Subject::Regions | Subject::Rectangles | Subject::Rooms(_) => {
                variation.with.is_none().then_some("the sizes to draw from")
            }
            Subject::Values | Subject::Map(_) => variation.with.is_none().then_some("the numbers"),
            _ => None,
        };
        if let Some(lack) = lack {
            let problem = Problem::new(Code::BadSetting, format!("this `vary` lacks {lack}"));
            self.report(problem.at(self.span_of(&name), "needs `with`").help("add a list, as in `with [3, 4, 5]`"));
        }
        Some(variation)
    }

    fn subject(&mut self, name: &Node, is_map: bool) -> Option<Subject> {
        let key = key_of(name.as_str());
        let own = self.scope.entries.get(&*key).and_then(|entry| entry.rule()).cloned().map(Rule::Written);
        Some(match (&*key, own.or_else(|| Keyword::named(&key).map(Keyword::rule))) {
            _ if is_map => Subject::Map(key),
            (_, Some(rule)) => Subject::Clues(rule),
            ("given", _) => Subject::Givens,
            ("regions", _) => Subject::Regions,
            ("rectangles", _) => Subject::Rectangles,
            ("rectangular_rooms", _) => Subject::Rooms(RoomShape::Rectangular),
            ("symmetric_rooms", _) => Subject::Rooms(RoomShape::Symmetric),
            ("holes", _) => Subject::Holes,
            ("values", _) => Subject::Values,
            ("solution", _) => Subject::Solution,
            _ => {
                let problem = Problem::new(Code::BadSetting, format!("`vary` does not know {}", quoted(name.as_str())));
                let help = "name a rule that is defined above, or `given`, `regions`, `rectangles`, `rectangular-rooms`, \
                            `symmetric-rooms`, `holes`, `values`, `solution` or `map NAME`";
                self.report(problem.at(self.span_of(name), "unknown").help(help));
                return None;
            }
        })
    }
}
