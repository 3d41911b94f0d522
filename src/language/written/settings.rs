//! Reads the statements that hold no expression.

use std::ops::Range;

use super::parser::Parser;
use crate::language::syntax::grammar::{Nodes, Rule, unquoted};
use crate::language::syntax::{nearest, value_list};
use crate::model::{Declaration, Sites, Values};
use crate::text::bounds::{MAX_CELL_VALUES, MAX_SIZE};
use crate::text::diagnostic::{Code, Problem, plural};
use crate::text::{Span, quoted};

/// What `symbols` says of each value, from the least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownValues {
    pub symbols: Vec<String>,
    pub words: Vec<String>,
}

impl Parser<'_> {
    pub fn declaration(&mut self, bytes: Range<usize>) -> Option<Declaration> {
        let nodes = self.parse(Rule::declaration, bytes)?;
        let find = |rule: Rule| nodes.clone().find(|node| node.as_rule() == rule);
        let sites = if find(Rule::layer_word).is_some() { Sites::Cells } else { Sites::Nowhere };
        let is_hidden = find(Rule::hidden_word).is_some();
        let name = find(Rule::compound)?;
        self.new_key(&name);
        let values = Values::new(self.value_list(nodes, MAX_SIZE)?);
        Some(Declaration { name: name.as_str().into(), sites, values, is_hidden, words: Vec::new() })
    }

    pub fn finding(&mut self, bytes: Range<usize>) -> Option<Declaration> {
        let nodes = self.parse(Rule::finding, bytes)?;
        let find = |rule: Rule| nodes.clone().find(|node| node.as_rule() == rule);
        let (word, range, is_hidden) =
            (find(Rule::compound)?, find(Rule::value_range), find(Rule::hidden_word).is_some());
        let Some(&(name, sites)) = Sites::FOUND.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.as_str()))
        else {
            let (span, message) = (self.span_of(&word), format!("`find` does not take {}", quoted(word.as_str())));
            let problem = Problem::new(Code::BadSetting, message).at(span, "unknown word");
            let problem = problem.help("write `find tracks`, `find fences`, `find rooms` or `find corners`");
            self.report(match nearest(word.as_str(), Sites::FOUND.map(|(name, _)| name))[..] {
                [guess] => problem.respell(span, word.as_str(), guess),
                _ => problem,
            });
            return None;
        };
        if let Some(range) = range.as_ref().filter(|_| sites == Sites::Borders) {
            let problem = Problem::new(Code::BadSetting, "rooms have no values").at(self.span_of(range), "not needed");
            self.report(problem.help("write `find rooms`, and say how many there are as in `require len(rooms) = 4`"));
            return None;
        }
        let list = if range.is_some() { self.value_list(nodes.clone(), MAX_SIZE)? } else { vec![0, 1] };
        let (words, values) = (self.value_words(nodes, list.len())?, Values::new(list));
        Some(Declaration { name: name.into(), sites, values, is_hidden, words })
    }

    pub fn values(&mut self, bytes: Range<usize>) -> Option<Vec<i64>> {
        let nodes = self.parse(Rule::only_values, bytes)?;
        self.value_list(nodes, MAX_CELL_VALUES)
    }

    fn value_list(&mut self, nodes: Nodes, most: usize) -> Option<Vec<i64>> {
        let values =
            value_list(nodes, most, |bytes| self.window.span(self.offset + bytes.start..self.offset + bytes.end));
        let help = || format!("list up to {most} distinct values, as in `0..7` or `1 3 5`");
        values.map_err(|problem| self.report(problem.help(help()))).ok()
    }

    pub fn symbols(&mut self, bytes: Range<usize>) -> Option<ShownValues> {
        let nodes = self.parse(Rule::symbols, bytes)?;
        let symbols = nodes.clone().filter(|node| node.as_rule() != Rule::value_words);
        let symbols: Vec<String> = symbols.map(|node| unquoted(node.as_str())).collect();
        Some(ShownValues { words: self.value_words(nodes, symbols.len())?, symbols })
    }

    /// What follows `called`, if anything does.
    fn value_words(&mut self, mut nodes: Nodes, most: usize) -> Option<Vec<String>> {
        let Some(node) = nodes.find(|node| node.as_rule() == Rule::value_words) else { return Some(Vec::new()) };
        let texts = node.clone().into_inner().filter(|part| part.as_rule() == Rule::text);
        let words: Vec<String> = texts.map(|text| unquoted(text.as_str())).collect();
        if words.len() > most || words.iter().any(|word| word.trim().is_empty()) {
            let problem = Problem::new(Code::BadSetting, format!("`called` takes up to {} here", plural(most, "name")));
            let help = "name the values from the least, as in `called \"empty\" \"a star\"`";
            self.report(problem.at(self.span_of(&node), "too many, or one is blank").help(help));
            return None;
        }
        Some(words)
    }

    /// What a `use` names, as it is written.
    pub fn used(&mut self, bytes: Range<usize>) -> Option<(String, Span)> {
        let node = self.parse(Rule::use_line, bytes)?.next()?;
        Some((node.as_str().into(), self.span_of(&node)))
    }
}
