//! Reads `rule`, `require` and `let`.

use std::ops::Range;
use std::sync::Arc;

use super::expression::height_of;
use super::mistakes::ONE_LINE_HELP;
use super::parser::{Local, Parser};
use super::scope::{is_reserved, key_of};
use super::tree::{Definition, Demand, Expression, Form, Name, Parameter, Purpose, Sort, Step};
use super::{Drawing, MarkToken};
use crate::language::syntax::grammar::{Node, Rule, is_letter, is_name, parse, unquoted};
use crate::language::syntax::lexeme::within;
use crate::language::syntax::nearest;
use crate::language::syntax::pieces::{Piece, is_joined};
use crate::text::bounds::{MAX_CLUE_CELLS, MAX_DEPTH};
use crate::text::diagnostic::{Code, Problem, listed};
use crate::text::{Span, quoted};

/// Each with the fewest members that it takes, if it is a list.
const SORTS: [(&str, Sort, Demand, usize); 13] = [
    ("way", Sort::Way, Demand::Nothing, 0),
    ("corner", Sort::Corner, Demand::Nothing, 0),
    ("number", Sort::Number, Demand::Nothing, 0),
    ("numbers", Sort::Numbers, Demand::Nothing, 0),
    ("values", Sort::Numbers, Demand::Values, 1),
    ("cell", Sort::Cell, Demand::Nothing, 0),
    ("neighbour", Sort::Cell, Demand::Neighbour, 0),
    ("cells", Sort::Cells, Demand::Nothing, 0),
    ("set", Sort::Cells, Demand::NoRepeat, 1),
    ("line", Sort::Line, Demand::Nothing, 0),
    ("path", Sort::Line, Demand::NoRepeat, 2),
    ("trail", Sort::Line, Demand::NoPause, 2),
    ("whole-line", Sort::Line, Demand::WholeLine, 1),
];
const SORT_HELP: &str = "a parameter is a `number`, `numbers`, a `cell`, `cells` or a `line`, as in `cs: cells`";

pub struct Defined {
    pub definition: Definition,
    pub name_span: Span,
    /// Its head has a mistake.
    pub is_damaged: bool,
    pub height: usize,
}

/// The parameters of a rule that takes any clue.
pub fn any_parameters() -> Vec<Parameter> {
    [Sort::Numbers, Sort::Cells]
        .into_iter()
        .zip(0..)
        .map(|(sort, slot)| Parameter::new(String::new(), sort, slot))
        .collect()
}

pub fn blank(purpose: Purpose, name: String, span: Span) -> Definition {
    let (parameters, needs, steps, slots, sentence, example, called, drawing, token, file) = Default::default();
    Definition { purpose, name, parameters, needs, steps, slots, sentence, example, called, drawing, token, span, file }
}

impl<'a> Parser<'a> {
    /// The name that a piece defines, which is known even if the rest is a mistake.
    pub fn name_in(&self, bytes: &Range<usize>) -> (&'a str, Span) {
        let text = &self.window.text[bytes.clone()];
        let name = parse(Rule::leading_names, text).and_then(|mut names| names.next_back());
        let (start, word) = name.map_or((bytes.end, ""), |name| (bytes.start + name.as_span().start(), name.as_str()));
        (word, self.window.span(start..start + word.len()))
    }

    pub fn finish(&mut self, mut definition: Definition, name_span: Span, is_damaged: bool) -> Defined {
        let steps = definition.steps.iter().map(|(Step::Let(_, it) | Step::Give(it))| height_of(it));
        let mut height =
            steps.chain(definition.needs.iter().map(|need| height_of(&need.cases))).max().unwrap_or(0) + self.reach;
        if height > MAX_DEPTH {
            let problem = Problem::new(
                Code::Limit,
                format!("this passes the limit of {MAX_DEPTH} levels, with the definitions that it uses"),
            );
            self.report(
                problem
                    .at(name_span, "nested too deeply")
                    .help("use a loop in the place of a long chain of definitions"),
            );
            definition.needs.clear();
            (definition.steps, height, self.reach) =
                (vec![Step::Give(Expression { span: name_span, form: Form::Mistake })], 0, 0);
        }
        (definition.slots, definition.file) = (self.slots, self.file.cloned());
        Defined { definition, name_span, is_damaged, height }
    }

    /// The bytes of a `require` or a `let`, or `None` if it runs on without a bracket.
    pub fn sole_piece(&mut self, pieces: &[Piece]) -> Option<Range<usize>> {
        let Some(second) = pieces.get(1) else { return Some(pieces.first()?.bytes.clone()) };
        self.report_run_on(second);
        None
    }

    fn report_run_on(&mut self, piece: &Piece) {
        let problem = Problem::new(Code::BadExpression, "this line cannot carry on the one above");
        self.report(problem.at(self.window.span(piece.bytes.clone()), "no bracket is open").help(ONE_LINE_HELP));
    }

    pub fn requirement(&mut self, pieces: &[Piece]) -> Defined {
        let mut definition = blank(Purpose::Requirement, "require".into(), self.span);
        for node in self.sole_piece(pieces).and_then(|bytes| self.parse(Rule::requirement, bytes)).into_iter().flatten()
        {
            match node.as_rule() {
                Rule::text => definition.sentence = Some(unquoted(node.as_str())),
                Rule::expression => definition.steps.push(Step::Give(self.expression(node))),
                _ => {}
            }
        }
        self.finish(definition, self.span, false)
    }

    pub fn binding(&mut self, pieces: &[Piece]) -> Defined {
        let (word, name_span) = self.name_in(&pieces[0].bytes);
        let mut definition = blank(Purpose::Value, key_of(word), self.window.span(pieces[0].bytes.clone()));
        let outer = self.locals.len();
        for node in self.sole_piece(pieces).and_then(|bytes| self.parse(Rule::binding, bytes)).into_iter().flatten() {
            match node.as_rule() {
                Rule::compound => definition.name = self.new_key(&node),
                Rule::parameters => {
                    (definition.purpose, definition.parameters) = (Purpose::Function, self.parameters(node, false))
                }
                Rule::expression => definition.steps.push(Step::Give(self.expression(node))),
                _ => {}
            }
        }
        self.locals.truncate(outer);
        let is_damaged = definition.steps.is_empty();
        self.finish(definition, name_span, is_damaged)
    }

    fn parameters(&mut self, node: Node<'a>, is_of_rule: bool) -> Vec<Parameter> {
        let (outer, mut lists, mut parameters) = (self.locals.len(), [None; 2], Vec::new());
        for parameter in node.into_inner().filter(|part| part.as_rule() == Rule::parameter) {
            let mut parts = parameter.into_inner();
            let Some(word) = parts.next() else { continue };
            let (name, span) = (self.new_key(&word), self.span_of(&word));
            let (sort, demand, fewest) = match parts.clone().nth(1) {
                sort if is_of_rule => self.sort_of(&name, span, sort),
                None => (Sort::Any, Demand::Nothing, 0),
                Some(sort) => {
                    let extra = span.after().to(self.span_of(&parts.clone().next_back().unwrap_or(sort)));
                    let problem = Problem::new(Code::BadRule, "a parameter of a `let` has only a name");
                    self.report(problem.at(extra, "not needed").help("it takes any value").fix(extra, ""));
                    (Sort::Any, Demand::Nothing, 0)
                }
            };
            if let Sort::Numbers | Sort::Cells | Sort::Line = sort
                && let Some(first) = lists[usize::from(sort == Sort::Numbers)].replace(span)
            {
                let noun = if sort == Sort::Numbers { "numbers" } else { "cells" };
                let problem = Problem::new(Code::BadRule, format!("a rule can take only one list of {noun}"));
                let help =
                    "a clue could not say where the first ends; take one list and slice it, or use `let` and `require`";
                self.report(problem.at(span, "a second list").at(first, "the first").help(help));
            }
            let stated_fewest = parts.clone().find(|part| part.as_rule() == Rule::fewest);
            // No clue can meet a minimum that is too great to parse.
            let fewest = stated_fewest
                .and_then(|it| it.into_inner().nth(1))
                .map_or(fewest, |digits| digits.as_str().parse().unwrap_or(usize::MAX).min(MAX_CLUE_CELLS + 1));
            // It is read before any parameter has a value.
            let known = self.locals.split_off(outer);
            let default = parts.find(|part| part.as_rule() == Rule::expression).map(|node| self.expression(node));
            self.locals.extend(known);
            let slot = self.add_variable(name.clone(), span, outer);
            parameters.push(Parameter {
                name,
                sort,
                slot,
                demand,
                fewest,
                default,
                is_only_equated: Default::default(),
            });
        }
        let numbers = parameters.iter().filter(|it| matches!(it.sort, Sort::Number | Sort::Numbers)).count();
        for parameter in &mut parameters {
            if let Some(default) = parameter.default.take_if(|_| parameter.sort != Sort::Number || numbers > 1) {
                let problem = Problem::new(Code::BadRule, "only a rule's one number can have a default");
                self.report(problem.at(default.span, "a default").help("a clue could not say which it leaves out"));
            }
        }
        parameters
    }

    fn sort_of(&mut self, name: &str, name_span: Span, word: Option<Node>) -> (Sort, Demand, usize) {
        let named = |word: &str| {
            let &(_, sort, demand, fewest) = SORTS.iter().find(|(name, ..)| key_of(name) == key_of(word))?;
            Some((sort, demand, fewest))
        };
        let problem = match word {
            Some(word) => {
                if let Some(sort) = named(word.as_str()) {
                    return sort;
                }
                let (span, message) =
                    (self.span_of(&word), format!("{} is no sort of parameter", quoted(word.as_str())));
                let problem = Problem::new(Code::BadRule, message).at(span, "unknown sort");
                match nearest(word.as_str(), SORTS.map(|sort| sort.0))[..] {
                    [guess] => problem.respell(span, word.as_str(), guess),
                    _ => problem,
                }
            }
            None => {
                let problem = Problem::new(Code::BadRule, format!("the parameter {} needs a sort", quoted(name)));
                let problem = problem.at(name_span, "expected `:` and a sort after this");
                if named(name).is_some() { problem.fix(name_span.after(), format!(": {name}")) } else { problem }
            }
        };
        self.report(problem.help(SORT_HELP));
        (Sort::Any, Demand::Nothing, 0)
    }

    pub fn rule(&mut self, pieces: &[Piece]) -> Defined {
        let head = pieces[0].bytes.clone();
        let (word, name_span) = self.name_in(&head);
        let mut definition = blank(Purpose::Rule, key_of(word).replace('_', "-"), self.span);
        if is_reserved(&definition.name) || !is_name(&key_of(word)) || !word.starts_with(char::is_alphabetic) {
            let problem = Problem::new(Code::BadName, format!("{} cannot be the name of a rule", quoted(word)));
            self.report(problem.at(name_span, "a clue cannot start so").help("choose another name"));
        }
        self.rule_key = Some(key_of(word));
        let known = self.problems.len();
        let body = self.rule_head(head.clone(), &mut definition);
        let is_damaged = body.is_none()
            || definition.parameters.iter().any(|it| it.sort == Sort::Any)
            || self.problems[known..].iter().any(|it| it.code == Code::BadRule);
        if let Some(start) = body {
            self.rule_body(start..head.end, &pieces[1..], &mut definition, name_span);
        }
        if is_damaged {
            definition.needs.clear();
            (definition.parameters, definition.steps, definition.token, self.slots) =
                (any_parameters(), Vec::new(), None, 2);
        }
        self.finish(definition, name_span, is_damaged)
    }

    /// Where the body starts, unless the head cannot be read.
    fn rule_head(&mut self, bytes: Range<usize>, definition: &mut Definition) -> Option<usize> {
        let mut nodes = self.parse(Rule::rule_head, bytes.clone())?;
        let last = nodes.clone().next_back()?;
        let (end, last_span) = (bytes.start + last.as_span().end(), self.span_of(&last));
        let rest = self.window.text[end..bytes.end].trim_start();
        if last.as_rule() == Rule::compound && !rest.is_empty() {
            let start = bytes.end - rest.len();
            match rest.starts_with('(') {
                true => _ = self.parse(Rule::parameters, start..bytes.end),
                false => {
                    let problem = Problem::new(Code::BadRule, "a rule's name is one word, and then come `(` or `:`");
                    let problem = problem.at(self.window.span(start..bytes.end), "expected `(` or `:`");
                    self.report(problem.help("write it as in `rule even-sum(cs: cells): sum(cs) mod 2 = 0`"));
                }
            }
            return None;
        }
        if let Some(parameters) = nodes.clone().find(|node| node.as_rule() == Rule::parameters) {
            let span = self.span_of(&parameters);
            definition.parameters = self.parameters(parameters, true);
            if definition.count_of_sort(Sort::Corner) > 0 && *definition.cells().end() > 1 {
                let problem = Problem::new(Code::BadRule, "a rule that takes a corner takes no other place");
                self.report(problem.at(span, "these parameters").help("`around(p)` gives the cells at a corner"));
            }
        }
        if let Some(text) = nodes.find(|node| node.as_rule() == Rule::token).and_then(|token| token.into_inner().next())
        {
            match MarkToken::new(&unquoted(text.as_str()), &definition.parameters) {
                Ok(token) => definition.token = Some(token),
                Err(message) => {
                    let problem = Problem::new(Code::BadRule, message).at(self.span_of(&text), "this token");
                    self.report(problem.help("write it as in `rule size(n: number, c: cell) as \"{n}\":`"));
                }
            }
        }
        if last.as_rule() == Rule::colon {
            return Some(end);
        }
        let start = if rest.starts_with('=') { bytes.end - rest.len() + 1 } else { end };
        let problem = Problem::new(Code::BadExpression, "the head of a rule ends in `:`")
            .at(last_span, "expected `:` after this");
        self.report(problem.help("add the `:`").fix(self.window.span(end..start), ":"));
        Some(start)
    }

    fn rule_body(&mut self, first: Range<usize>, below: &[Piece], definition: &mut Definition, name_span: Span) {
        let (window, known) = (self.window, self.problems.len());
        if let Some(piece) = below.first().filter(|piece| !piece.is_indented) {
            let problem = Problem::new(Code::BadRule, "the body of a rule is indented");
            let problem = problem
                .at(window.span(piece.bytes.clone()), "level with its `rule`")
                .help("start each of its lines with spaces");
            let lines =
                below.iter().filter(|piece| !piece.is_indented).map(|piece| window.span(piece.bytes.clone()).before());
            self.report(lines.fold(problem, |problem, line| problem.offer(line, "    ")));
        }
        let first = Piece { bytes: first, lines: 0..1, is_indented: true };
        let (all_lexemes, text) = (self.lexemes, |piece: &Piece| &window.text[piece.bytes.clone()]);
        let lexemes = |piece: &Piece| within(all_lexemes, &piece.bytes);
        let pieces: Vec<Piece> =
            [&first].into_iter().chain(below).filter(|it| !lexemes(it).is_empty()).cloned().collect();
        for run in pieces.chunk_by(|above, piece| is_joined(lexemes(above), text(piece), lexemes(piece))) {
            self.body_piece(run, definition);
        }
        if self.problems.len() == known && !definition.steps.iter().any(|step| matches!(step, Step::Give(_))) {
            let problem = Problem::new(Code::BadRule, "this rule has no condition").at(name_span, "it asks nothing");
            self.report(problem.help("write what must hold after the `:`, or indented on the lines below"));
        }
    }

    /// Reads the first of `run`. Any others seem meant to carry it on.
    fn body_piece(&mut self, run: &[Piece], definition: &mut Definition) {
        let bytes = run[0].bytes.clone();
        let opening = parse(Rule::body_opening, &self.window.text[bytes.clone()]).and_then(|mut nodes| nodes.next());
        // A name of the rule's own hides these words.
        let opening = opening.filter(|word| self.local(&key_of(word.as_str().trim_end())).is_none());
        let (rule, length) = opening.map_or((Rule::empty, 0), |word| (word.as_rule(), word.as_span().end()));
        match rule {
            Rule::opens_local_binding => self.local_binding(run, definition),
            _ if run.len() > 1 => self.report_run_on(&run[1]),
            Rule::inner_require if !self.scope.has("require") => {
                self.report_inner_require(bytes.start..bytes.start + length);
            }
            Rule::opens_local_need => self.add_need(bytes, definition),
            Rule::opens_example => {
                let text = self.parse(Rule::example, bytes).and_then(|mut nodes| nodes.next());
                definition.example = text.map(|text| unquoted(text.as_str()));
            }
            Rule::opens_name => {
                let text = self.parse(Rule::clue_name, bytes).and_then(|mut nodes| nodes.next());
                definition.called = text.map(|text| unquoted(text.as_str()));
            }
            Rule::opens_drawing => self.drawing(bytes, definition),
            _ => self.condition(bytes, definition),
        }
    }

    fn report_inner_require(&mut self, bytes: Range<usize>) {
        let (span, problem) = (self.window.span(bytes), Problem::new(Code::BadRule, "a rule's body has no `require`"));
        let help =
            "leave the word out, since a condition stands alone here; a `require` of its own starts at the margin";
        self.report(problem.at(span, "inside a rule").help(help).offer(span, ""));
    }

    fn local_binding(&mut self, pieces: &[Piece], rule: &mut Definition) {
        let Defined { mut definition, name_span: span, is_damaged, height } = self.binding(pieces);
        let key = definition.name.clone();
        let (name, height) = match definition.steps.pop_if(|_| definition.purpose == Purpose::Value) {
            Some(Step::Give(value)) => {
                let slot = self.new_slot();
                rule.steps.push(Step::Let(slot, value));
                (Name::Local(slot), 0)
            }
            _ => (Name::LocalFunction(Arc::new(definition)), height),
        };
        self.add_local(Local { key, name: (!is_damaged).then_some(name), span, is_variable: false, height });
    }

    fn report_second(&mut self, what: &str, span: Span) {
        let problem = Problem::new(Code::BadRule, format!("a rule has only one {what}"));
        self.report(problem.at(span, "a second one").help("remove one, or make two rules"));
    }

    fn drawing(&mut self, bytes: Range<usize>, definition: &mut Definition) {
        let Some(nodes) = self.parse(Rule::drawing, bytes) else { return };
        let nodes: Vec<Node> = nodes.collect();
        let plain = |node: &Node| match node.as_rule() {
            Rule::text => format!("\"{}\"", self.sentence(node, &definition.parameters)),
            _ => node.as_str().into(),
        };
        let words: Vec<String> = nodes[1..].iter().map(plain).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (index, wanted) = match Drawing::read(&words) {
            Ok(drawing) if definition.drawing.is_none() => return definition.drawing = Some(drawing),
            Ok(_) => return self.report_second("`draw` line", self.span_of(&nodes[0])),
            Err(wrong) => wrong,
        };
        let span = self.span_of(&nodes[(index + 1).min(words.len())]);
        let message = words.get(index).map_or("this `draw` line ends too soon".into(), |word| {
            format!("`draw` does not take {} here", quoted(word))
        });
        let problem = Problem::new(Code::BadRule, message)
            .at(span, if index < words.len() { "unknown word" } else { "expected more" });
        self.report(match words.get(index).map_or(Vec::new(), |word| nearest(word, wanted.iter().copied()))[..] {
            [guess] => problem.help(format!("did you mean `{guess}`?")).respell(span, words[index], guess),
            _ if wanted.is_empty() => problem.help("write it as in `draw line purple`"),
            _ => problem.help(format!("write {}", listed(wanted.iter().map(|it| quoted(it)), "or"))),
        });
    }

    fn condition(&mut self, bytes: Range<usize>, definition: &mut Definition) {
        for node in self.parse(Rule::condition, bytes).into_iter().flatten() {
            match node.as_rule() {
                Rule::text if definition.sentence.is_some() => self.report_second("sentence", self.span_of(&node)),
                Rule::text => definition.sentence = Some(self.sentence(&node, &definition.parameters)),
                Rule::expression => definition.steps.push(Step::Give(self.expression(node))),
                _ => {}
            }
        }
    }

    /// The text of a sentence or a label, with each `{name}` in lower case.
    fn sentence(&mut self, node: &Node, parameters: &[Parameter]) -> String {
        let mut text = node.as_str().to_owned();
        for (at, _) in node.as_str().match_indices('{') {
            let end = text[at + 1..].find(|it| !is_letter(it)).map_or(text.len(), |length| at + 1 + length);
            if !text[end..].starts_with('}') || !is_name(&text[at + 1..end]) {
                continue;
            }
            text[at + 1..end].make_ascii_lowercase();
            let is_extreme = ["least", "greatest"].contains(&&text[at + 1..end]);
            if !is_extreme && parameters.iter().all(|parameter| parameter.name != text[at + 1..end]) {
                let problem = Problem::new(
                    Code::UnknownName,
                    format!("this rule has no parameter {}", quoted(&text[at + 1..end])),
                );
                let problem = problem.at(self.span_of(node).part(at..end + 1), "not a parameter");
                self.report(problem.help("in a sentence, `{n}` quotes the parameter `n`"));
            }
        }
        unquoted(&text)
    }
}
