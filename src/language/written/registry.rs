//! What the statements of one file define, in the order that they are read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::check::Checker;
use super::definition::{Defined, any_parameters, blank};
use super::mistakes::division_in_comment;
use super::parser::Parser;
use super::pattern::Patterns;
use super::scope::{Entry, Scope, Stranger, is_reserved, is_spelling_of, key_of, unknown_name};
use super::settings::ShownValues;
use super::tree::{Definition, Name, Purpose};
use super::url::UrlForm;
use super::uses::Trail;
use super::vary::{StatedVariation, Variation};
use super::{Keyword, Loader, kind_named_by};
use crate::language::rules::Rule;
use crate::language::syntax::grammar::{self, first_word};
use crate::language::syntax::lexeme::lexemes;
use crate::language::syntax::opening::written_opening;
use crate::language::syntax::pieces::pieces;
use crate::model::{Declaration, Sites, Target};
use crate::text::bounds::{MAX_DIAGNOSTICS, MAX_LAYERS, MAX_UNKNOWNS};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Source, Span, Window, quoted};

/// A `require`, or a clue that a `use` brings.
#[derive(Clone, Debug)]
pub struct StatedClue {
    pub rule: Rule,
    pub target: Target,
    pub numbers: Vec<i64>,
    pub ways: Vec<u8>,
    /// From 1, with ranges spelled out.
    pub cells: Vec<(i64, i64)>,
    pub span: Span,
    pub is_used: bool,
}

impl StatedClue {
    pub(super) fn new(rule: Rule, span: Span) -> Self {
        Self {
            rule,
            target: Target::Small(0),
            numbers: Vec::new(),
            ways: Vec::new(),
            cells: Vec::new(),
            span,
            is_used: false,
        }
    }
}

#[derive(Clone, Debug)]
pub enum StatedValues {
    Listed(Vec<i64>),
    /// A list that is worked out on each board.
    Fitted(Arc<Definition>),
}

/// A `needs` outside a rule.
#[derive(Clone, Debug)]
pub struct StatedNeed {
    pub definition: Arc<Definition>,
    /// The statement, or the `use` that brings it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Setting<T> {
    pub value: T,
    /// The statement, or the `use` that brings it.
    pub span: Span,
    pub is_own: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Registry {
    pub(super) scope: Scope,
    /// The file that is read, unless it is the puzzle's.
    pub(super) file: Option<Source>,
    /// The names of the files that it uses, however indirectly.
    pub(super) files: Vec<Arc<str>>,
    /// Those of them that are not the library's, each after the ones that it uses.
    pub own_files: Vec<Source>,
    pub(super) declarations: Vec<Arc<Declaration>>,
    /// One for each `find`, in order.
    pub(super) findings: Vec<Setting<Arc<Declaration>>>,
    pub(super) values: Option<Setting<StatedValues>>,
    pub(super) needs: Vec<StatedNeed>,
    /// Where it says `needs latin`, or uses a file that does.
    pub(super) latin_need: Option<Span>,
    /// The keys of the definitions that other statements use.
    pub(super) mentioned: BTreeSet<String>,
    pub(super) symbols: Option<Setting<ShownValues>>,
    /// Its own `url`, or that of a file which it uses directly.
    pub(super) url: Option<Setting<Arc<UrlForm>>>,
    /// The kind that the puzzle's format implies, with no `use` to name it.
    implied_use: Option<Arc<str>>,
    pub(super) stated_variations: Vec<Arc<StatedVariation>>,
    pub(super) clues: Vec<StatedClue>,
    /// The definitions whose types are yet to be checked, each with its statement in this file.
    pub(super) unchecked: Vec<(Arc<Definition>, Span)>,
    pub(super) strangers: Vec<Stranger>,
    /// The built-in names that it relies on.
    pub(super) built_ins: Vec<&'static str>,
    pub(super) patterns: Patterns,
    /// A `use` failed, so any unknown name may be one that it would have brought.
    pub(super) is_incomplete: bool,
    has_errors: bool,
    statements: Vec<Span>,
    loader: Option<Loader>,
}

impl Registry {
    /// Takes one statement.
    pub fn read(&mut self, window: &Window, source: &Source, loader: &Loader) -> Vec<Problem> {
        self.loader.get_or_insert_with(|| loader.clone());
        self.read_along(window, &mut Trail::new(loader, source.name.clone()))
    }

    /// Takes a kind of the library, or a path in quotes, as a `use` at `span` would.
    pub fn imply_use(&mut self, target: &str, span: Span, loader: &Loader) -> Vec<Problem> {
        self.implied_use = Some(target.into());
        self.loader.get_or_insert_with(|| loader.clone());
        let problems = self.read_use(target, span, span, &mut Trail::new(loader, "puzzle".into()));
        self.note(problems)
    }

    pub(super) fn read_along(&mut self, window: &Window, trail: &mut Trail) -> Vec<Problem> {
        let opening = written_opening(&window.lines[0].text);
        if opening == Some(grammar::Rule::opens_variation) {
            self.stated_variations.push(Arc::new(StatedVariation { window: window.clone(), file: self.file.clone() }));
            // A test reads those of the library.
            if self.file.as_ref().is_some_and(|file| file.name.starts_with("<library>")) {
                return Vec::new();
            }
        }
        let lexemes = lexemes(&window.text);
        let pieces = pieces(window, &lexemes);
        let Some(bytes) = pieces.first().map(|piece| piece.bytes.clone()) else { return Vec::new() };
        let mut parser = Parser::new(window, &lexemes, &self.scope, self.file.as_ref());
        parser.patterns = std::mem::take(&mut self.patterns);
        let statement = match opening {
            Some(grammar::Rule::opens_rule) => Statement::Defined(parser.rule(&pieces)),
            Some(grammar::Rule::opens_requirement) => Statement::Defined(parser.requirement(&pieces)),
            Some(grammar::Rule::opens_binding) => Statement::Defined(parser.binding(&pieces)),
            Some(grammar::Rule::opens_declaration) => {
                let (name, span) = parser.name_in(&bytes);
                Statement::Declared(parser.declaration(bytes), name.into(), span)
            }
            Some(grammar::Rule::opens_finding) => Statement::Finding(parser.finding(bytes)),
            Some(grammar::Rule::opens_symbols) => Statement::Symbols(parser.symbols(bytes)),
            Some(grammar::Rule::opens_use) => Statement::Use(parser.used(bytes)),
            Some(grammar::Rule::opens_url) => Statement::Url(parser.url(bytes)),
            Some(grammar::Rule::opens_variation) => Statement::Variation(parser.variation(&pieces)),
            Some(grammar::Rule::latin_need) => Statement::NeedsLatin,
            Some(grammar::Rule::opens_need) => Statement::Need(parser.lone_need(&pieces)),
            Some(grammar::Rule::opens_fitted_values) => Statement::FittedValues(parser.fitted_values(bytes)),
            _ if self.file.is_none() => {
                Statement::Use(kind_named_by(&window.text).map(|kind| (kind.into(), parser.span)))
            }
            _ if first_word(&window.text).eq_ignore_ascii_case("values") => Statement::Values(parser.values(bytes)),
            _ => Statement::Clues,
        };
        let Parser { span, mut problems, strangers, built_ins, mentioned, patterns, .. } = parser;
        self.patterns = patterns;
        if matches!(statement, Statement::Defined(_)) {
            problems.extend(window.lines.iter().filter_map(division_in_comment));
        }
        self.statements.push(span);
        self.strangers.extend(strangers);
        self.mentioned.extend(mentioned);
        self.rely_on(&built_ins);
        match statement {
            Statement::Defined(defined) => problems.extend(self.define(defined, span)),
            Statement::Declared(declaration, name, span) => problems.extend(self.declare(declaration, &name, span)),
            Statement::Finding(finding) => problems.extend(finding.and_then(|finding| self.find(finding, span))),
            Statement::Symbols(symbols) => problems.extend(set(&mut self.symbols, symbols, "symbols", span)),
            Statement::Url(url) => problems.extend(set(&mut self.url, url.map(Arc::new), "url", span)),
            Statement::Values(values) => {
                problems.extend(set(&mut self.values, values.map(StatedValues::Listed), "values", span));
            }
            Statement::FittedValues(defined) => {
                let values = StatedValues::Fitted(self.keep_for_checking(defined.definition, span));
                problems.extend(set(&mut self.values, Some(values), "values", span));
            }
            Statement::Need(defined) => {
                let definition = self.keep_for_checking(defined.definition, span);
                self.needs.push(StatedNeed { definition, span });
            }
            Statement::Variation(variation) => {
                self.unchecked
                    .extend(variation.iter().flat_map(Variation::definitions).map(|it| (Arc::clone(it), span)));
                self.mentioned.extend(variation.iter().filter_map(Variation::rule).map(|rule| key_of(rule.keyword())));
            }
            Statement::NeedsLatin => self.latin_need = Some(span),
            Statement::Clues => problems.extend(self.read_used_clues(window, span)),
            Statement::Use(Some((target, target_span))) => {
                problems.extend(self.read_use(&target, target_span, span, trail))
            }
            Statement::Use(None) => self.is_incomplete = true,
        }
        self.note(problems)
    }

    fn note(&mut self, mut problems: Vec<Problem>) -> Vec<Problem> {
        self.has_errors |= problems.iter().any(Problem::is_error);
        problems.truncate(MAX_DIAGNOSTICS + 1);
        problems
    }

    pub(super) fn rely_on(&mut self, built_ins: &[&'static str]) {
        self.built_ins.extend(built_ins);
        self.built_ins.sort_unstable();
        self.built_ins.dedup();
    }

    fn keep_for_checking(&mut self, definition: Definition, span: Span) -> Arc<Definition> {
        let definition = Arc::new(definition);
        self.unchecked.push((definition.clone(), span));
        definition
    }

    fn define(
        &mut self,
        Defined { definition, name_span, is_damaged, height }: Defined,
        span: Span,
    ) -> Option<Problem> {
        let definition = self.keep_for_checking(definition, span);
        if definition.purpose == Purpose::Requirement {
            self.clues.push(StatedClue::new(Rule::Written(definition), span));
            return None;
        }
        let key = key_of(&definition.name);
        let shared_token = self.check_token(&definition, name_span);
        self.add(key, Entry { name: Name::Defined(definition), is_damaged, height, span: name_span, is_own: true })
            .or(shared_token)
    }

    fn declare(&mut self, declaration: Option<Declaration>, name: &str, span: Span) -> Option<Problem> {
        let declaration = declaration.map(Arc::new);
        let meaning = declaration.clone().map_or_else(|| Name::Map(name.into()), Name::Declared);
        let entry = Entry { name: meaning, is_damaged: declaration.is_none(), height: 0, span, is_own: true };
        self.add(key_of(name), entry).or_else(|| self.add_declaration(declaration?, span))
    }

    pub(super) fn add_declaration(&mut self, declaration: Arc<Declaration>, span: Span) -> Option<Problem> {
        let (noun, limit) =
            if declaration.sites == Sites::Cells { ("layers", MAX_LAYERS) } else { ("unknowns", MAX_UNKNOWNS) };
        if self.declarations.iter().filter(|it| it.sites == declaration.sites).count() == limit {
            return Some(
                Problem::new(Code::Limit, format!("the {noun} pass the limit of {limit}")).at(span, "one too many"),
            );
        }
        if self.declarations.iter().any(|it| it.name.eq_ignore_ascii_case(&declaration.name)) {
            let problem =
                Problem::new(Code::BadName, format!("{} is declared in two files", quoted(&declaration.name)));
            return Some(problem.at(span, "again here").help("each layer and unknown needs a name of its own"));
        }
        self.declarations.push(declaration);
        None
    }

    /// A file's own `find` replaces one that it uses.
    fn find(&mut self, finding: Declaration, span: Span) -> Option<Problem> {
        let index = self.findings.iter().position(|earlier| earlier.value.sites == finding.sites);
        let (keyword, mut setting) = (format!("find {}", finding.name), index.map(|index| self.findings.remove(index)));
        let repeat = set(&mut setting, Some(Arc::new(finding)), &keyword, span);
        self.findings.insert(index.unwrap_or(self.findings.len()), setting?);
        repeat
    }

    /// The error if another rule has the same token.
    fn check_token(&self, definition: &Definition, span: Span) -> Option<Problem> {
        let token = definition.token.as_ref()?;
        let is_same = |other: &Definition| {
            other.name != definition.name && other.token.as_ref().is_some_and(|it| it.looks_like(token))
        };
        let (other, first) = self.token_rules().find(|(other, _)| is_same(other))?;
        let problem = Problem::new(Code::BadRule, format!("{} has this token already", quoted(&other.name)));
        Some(problem.at(span, "this rule").at(first, "the other").help("give each rule a token of its own"))
    }

    /// The rules that can stand in a `marks` block, each with its place in this file.
    pub fn token_rules(&self) -> impl Iterator<Item = (&Arc<Definition>, Span)> + Clone {
        self.scope
            .entries
            .values()
            .filter_map(|entry| Some((entry.rule().filter(|rule| rule.token.is_some())?, entry.span)))
    }

    fn add(&mut self, key: String, entry: Entry) -> Option<Problem> {
        let (span, message) = (entry.span, || format!("{} is defined twice", quoted(&key)));
        let first = self.scope.entries.insert(key.as_str().into(), entry).filter(|first| first.is_own)?;
        let problem = Problem::new(Code::BadName, message()).at(span, "again here").at(first.span, "first here");
        Some(problem.help("remove one, or give it another name"))
    }

    /// The written rule that a clue's keyword names.
    pub fn rule(&self, word: &str) -> Option<Arc<Definition>> {
        if self.scope.entries.is_empty() && !self.is_incomplete {
            return None;
        }
        let key = key_of(word);
        let may_be_lost = || self.is_incomplete && Keyword::named(&key).is_none() && !is_reserved(&key);
        let stand_in = || Definition {
            parameters: any_parameters(),
            slots: 2,
            ..blank(Purpose::Rule, key.replace('_', "-"), Span::default())
        };
        self.scope
            .entries
            .get(&*key)
            .and_then(Entry::rule)
            .cloned()
            .or_else(|| may_be_lost().then(|| Arc::new(stand_in())))
    }

    /// Where a name is defined, or the `use` that brings it.
    pub fn place_of(&self, word: &str) -> Option<Span> {
        self.scope.entries.get(&*key_of(word)).map(|entry| entry.span)
    }

    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.scope.entries.values().filter_map(Entry::rule).map(|definition| &*definition.name)
    }

    /// Checks names and types, once every statement is read and the maps are known.
    pub fn check(&mut self, maps: &[String], source: &Source) -> Vec<Problem> {
        if self.statements.is_empty() {
            return Vec::new();
        }
        let maps: Vec<String> = maps.iter().map(|map| key_of(map)).collect();
        if maps.iter().any(|map| self.built_ins.iter().any(|name| is_spelling_of(map, name))) {
            self.read_again(&maps, source);
        }
        let mut unknown: BTreeMap<&str, Vec<&Stranger>> = BTreeMap::new();
        for stranger in
            self.strangers.iter().filter(|it| !self.is_incomplete && maps.iter().all(|map| **map != *it.key))
        {
            unknown.entry(&stranger.key).or_default().push(stranger);
        }
        let mut problems: Vec<Problem> =
            unknown.values().take(MAX_DIAGNOSTICS + 1).map(|uses| unknown_name(uses, &self.scope, &maps)).collect();
        problems.extend(self.check_types(Some(&maps), source));
        self.note(problems)
    }

    /// With no `maps`, every unknown name is taken for one.
    pub(super) fn check_types(&mut self, maps: Option<&[String]>, source: &Source) -> Vec<Problem> {
        let (unchecked, mut checker, mut problems) =
            (std::mem::take(&mut self.unchecked), Checker::new(maps, source), Vec::new());
        for (definition, statement) in &unchecked {
            let found = checker.check(definition).into_iter();
            problems.extend(
                found.map(|it| if definition.file.is_some() { it.at(*statement, "used from here") } else { it }),
            );
        }
        problems
    }

    /// A map hides a built-in name even from the statements above it, so they mean something else than they seemed to.
    fn read_again(&mut self, maps: &[String], source: &Source) {
        let mut again = Self { has_errors: self.has_errors, ..Self::default() };
        again.scope.maps = maps.into();
        for statement in &self.statements {
            let mut window = Window::default();
            for number in statement.line..=statement.end_line() {
                window.push(Line { number, text: source.line(number).unwrap_or("").into(), ..Line::default() });
            }
            again.read(&window, source, &self.loader.clone().unwrap_or_default());
        }
        *self = again;
    }

    /// The rule of a clue as it stands after `check`, given what `rule` said before.
    pub fn settled(&self, definition: &Arc<Definition>) -> Arc<Definition> {
        let again = if self.scope.maps.is_empty() { None } else { self.rule(&definition.name) };
        again.filter(|it| it.span == definition.span).unwrap_or_else(|| definition.clone())
    }

    /// Whether no statement has an error.
    pub fn is_sound(&self) -> bool {
        !self.has_errors
    }

    pub fn declarations(&self) -> Vec<Arc<Declaration>> {
        self.declarations.iter().chain(self.findings.iter().map(|finding| &finding.value)).cloned().collect()
    }

    /// The values that a statement or a used file gives.
    pub fn values(&self) -> Option<&Setting<StatedValues>> {
        self.values.as_ref()
    }

    pub fn symbols(&self) -> Option<&Setting<ShownValues>> {
        self.symbols.as_ref()
    }

    pub fn url(&self) -> Option<&Setting<Arc<UrlForm>>> {
        self.url.as_ref()
    }

    pub fn implied_use(&self) -> Option<Arc<str>> {
        self.implied_use.clone()
    }

    /// What opens the files that its statements use.
    pub fn loader(&self) -> Loader {
        self.loader.clone().unwrap_or_default()
    }

    pub fn needs(&self) -> &[StatedNeed] {
        &self.needs
    }

    pub fn latin_need(&self) -> Option<Span> {
        self.latin_need
    }

    /// The name of the one map that its statements read, if they read just one.
    pub fn sole_map(&self) -> Option<&str> {
        let first = &self.strangers.first()?.key;
        self.strangers.iter().all(|other| other.key == *first).then_some(first)
    }

    /// The file's own rules that no statement uses, each with the span of its name.
    pub fn unmentioned_rules(&self) -> impl Iterator<Item = (&Arc<Definition>, Span)> {
        let own = self.scope.entries.iter().filter(|(key, entry)| entry.is_own && !self.mentioned.contains(&***key));
        own.filter_map(|(_, entry)| Some((entry.rule()?, entry.span)))
    }

    pub fn clues(&self) -> &[StatedClue] {
        &self.clues
    }

    /// The file's own statements, in order.
    pub fn statements(&self) -> &[Span] {
        &self.statements
    }
}

enum Statement {
    Defined(Defined),
    Declared(Option<Declaration>, String, Span),
    Finding(Option<Declaration>),
    Symbols(Option<ShownValues>),
    Url(Option<UrlForm>),
    Values(Option<Vec<i64>>),
    FittedValues(Defined),
    Need(Defined),
    Variation(Option<Variation>),
    NeedsLatin,
    Clues,
    Use(Option<(String, Span)>),
}

fn set<T>(setting: &mut Option<Setting<T>>, value: Option<T>, keyword: &str, span: Span) -> Option<Problem> {
    let first = setting.replace(Setting { value: value?, span, is_own: true }).filter(|first| first.is_own)?.span;
    let problem = Problem::new(Code::RepeatedSetting, format!("this file has `{keyword}` twice"));
    Some(problem.at(span, "again here").at(first, "first here").help("remove one"))
}
