//! Reads the file that a `use` names, and adds what it defines.
//!
//! A used file sees the names above its `use`. Most make nothing of that, and are read once, alone, for all puzzles.

use std::sync::Arc;

use super::loader::{File, Loader, library_file, library_files};
use super::registry::{Registry, Setting, StatedClue, StatedNeed};
use super::scope::{Entry, Stranger, key_of};
use super::url::UrlForm;
use crate::language::syntax::grammar::unquoted;
use crate::language::syntax::nearest;
use crate::language::syntax::pieces::{extent, is_blank};
use crate::text::bounds::{MAX_CLUE_CELLS, MAX_CLUES, MAX_DIAGNOSTICS, MAX_USE_DEPTH, MAX_USED_FILES};
use crate::text::diagnostic::{Code, Problem, listed};
use crate::text::{Span, Window, quoted};

include!(concat!(env!("OUT_DIR"), "/urls.rs"));

/// The way from a puzzle to the file that is being read.
pub struct Trail<'a> {
    loader: &'a Loader,
    puzzle: Arc<str>,
    files: Vec<Arc<str>>,
    reads: usize,
}

impl<'a> Trail<'a> {
    pub fn new(loader: &'a Loader, puzzle: Arc<str>) -> Self {
        Self { loader, puzzle, files: Vec::new(), reads: 0 }
    }

    fn find(&self, target: &str, span: Span) -> Result<Arc<File>, Problem> {
        let path = unquoted(target);
        let failure = |message: String, label: &str| Problem::new(Code::BadUse, message).at(span, label);
        if path != target && path.ends_with(".rules") {
            let opened = self.loader.open(self.files.last().unwrap_or(&self.puzzle), &path);
            let help = "a path starts from the folder of the file that says `use`";
            return opened
                .map_err(|reason| failure(format!("cannot read {}: {reason}", quoted(&path)), "this file").help(help));
        }
        let bare = path.trim_matches('\'');
        let name = key_of(bare).replace('_', "-");
        match library_file(&name) {
            Some(file) if bare == target => Ok(file),
            Some(_) => {
                let problem = failure("a name from the library has no quotes".into(), "taken for a path");
                Err(problem.help(format!("write `use {name}`")).fix(span, name))
            }
            None if bare.ends_with(".rules") => {
                let problem = failure("a path needs double quotes".into(), "expected `\"`");
                Err(problem.help(format!("write `use \"{bare}\"`")).fix(span, format!("\"{bare}\"")))
            }
            None if path != target => {
                let problem =
                    failure(format!("{} is not a file of rules", quoted(&path)), "expected `.rules` at the end");
                Err(problem.help("`use` opens only files whose names end in `.rules`"))
            }
            None => {
                let (problem, names) = (
                    failure(format!("the library has no {}", quoted(bare)), "unknown name"),
                    library_files().map(|it| it.0),
                );
                Err(match nearest(&name, names.clone())[..] {
                    [guess] => problem.help(format!("did you mean `{guess}`?")).respell(span, &name, guess),
                    _ => problem.help(format!(
                        "it has {}\na file of your own goes in quotes; a comment starts with `#`",
                        listed(names, "and")
                    )),
                })
            }
        }
    }

    /// Reads a file into `registry`. Its problems are not yet marked as its own.
    pub(super) fn read(&mut self, file: &File, registry: &mut Registry) -> Vec<Problem> {
        let (mut problems, mut rest) = (Vec::new(), &file.lines[..]);
        registry.file = Some(file.source.clone());
        self.files.push(file.source.name.clone());
        self.reads += 1;
        while let Some((first, below)) = rest.split_first().filter(|_| problems.len() <= MAX_DIAGNOSTICS) {
            let taken = extent(first, |index| below.get(index).cloned());
            if !is_blank(&first.text) {
                let mut window = Window::of(first);
                below[..taken].iter().for_each(|line| window.push(line.clone()));
                problems.extend(registry.read_along(&window, self));
            }
            rest = &below[taken..];
        }
        self.files.pop();
        problems
    }

    /// What a file defines with no puzzle around it, if it has no problem that way.
    fn alone<'f>(&mut self, file: &'f File) -> Option<&'f Registry> {
        // No lock is held while reading, since two threads may meet the files of a cycle in opposite orders.
        if file.alone.get().is_none() {
            let mut registry = Registry::default();
            let is_clean =
                self.read(file, &mut registry).is_empty() && registry.check_types(None, &file.source).is_empty();
            file.alone.get_or_init(|| is_clean.then_some(registry));
        }
        file.alone.get()?.as_ref()
    }
}

/// The kind of the library that puzz.link has this name for, and its `url`.
pub fn library_url(name: &str) -> Option<(&'static str, Arc<UrlForm>)> {
    let &(_, kind) = URL_NAMES.iter().find(|&&(known, _)| known == name)?;
    let (file, loader) = (library_file(kind)?, Loader::default());
    let url = Trail::new(&loader, kind.into()).alone(&file)?.url()?;
    Some((kind, Arc::clone(&url.value)))
}

impl Registry {
    pub(super) fn read_use(&mut self, target: &str, target_span: Span, span: Span, trail: &mut Trail) -> Vec<Problem> {
        let limit = |what: String| {
            Problem::new(Code::Limit, format!("this `use` passes the limit of {what}")).at(target_span, "this file")
        };
        let file = trail.find(target, target_span).and_then(|file| match &file.source.name {
            name if trail.files.contains(name) => {
                let problem = Problem::new(Code::BadUse, format!("{} uses itself", quoted(&unquoted(target))));
                Err(problem.at(target_span, "this closes a cycle").help("remove one `use` of the cycle"))
            }
            _ if trail.files.len() >= MAX_USE_DEPTH => Err(limit(format!("{MAX_USE_DEPTH} files, one inside another"))),
            _ if self.files.len() >= MAX_USED_FILES || trail.reads >= MAX_USED_FILES * MAX_USE_DEPTH => {
                Err(limit(format!("{MAX_USED_FILES} files")))
            }
            _ => Ok(file),
        });
        let file = match file {
            Ok(file) if self.files.contains(&file.source.name) => return Vec::new(),
            Ok(file) => file,
            Err(problem) => {
                self.is_incomplete = true;
                return vec![problem];
            }
        };
        self.files.push(file.source.name.clone());
        let mut problems = Vec::new();
        // Patterns count towards one limit, so a file that follows any must know of them.
        let alone = if self.patterns.is_empty() { trail.alone(&file) } else { None };
        if let Some(alone) = alone.filter(|alone| !self.bears_on(alone)) {
            problems.extend(self.take_from(alone, span));
        } else {
            let mut used = Self::default();
            (used.scope, used.files, used.patterns) = (self.scope.clone(), self.files.clone(), self.patterns.clone());
            used.scope.entries.values_mut().for_each(|entry| entry.is_own = false);
            let found = trail.read(&file, &mut used).into_iter();
            problems.extend(found.map(|problem| problem.inside(&file.source).at(span, "used from here")));
            problems.extend(self.take_from(&used, span));
        }
        if !file.source.name.starts_with("<library>") {
            self.own_files.push(file.source.clone());
        }
        if self.clues.len() > MAX_CLUES
            || self.clues.iter().map(|clue| clue.cells.len()).sum::<usize>() > MAX_CLUE_CELLS
        {
            self.clues.clear();
            problems.push(limit(format!("{MAX_CLUES} clues or {MAX_CLUE_CELLS} cells in them")));
        }
        problems
    }

    /// Whether a file would read differently here than it does alone.
    fn bears_on(&self, alone: &Self) -> bool {
        let has_names = !self.scope.entries.is_empty() || !self.scope.maps.is_empty();
        alone.files.iter().any(|name| self.files.contains(name))
            || has_names && alone.built_ins.iter().any(|name| self.scope.has(&key_of(name)))
            || alone.strangers.iter().any(|stranger| self.scope.entries.contains_key(&stranger.key))
    }

    /// Adds what a used file holds, as if the `use` at `span` said it all.
    fn take_from(&mut self, used: &Self, span: Span) -> Option<Problem> {
        for (key, entry) in &used.scope.entries {
            if self.scope.entries.get(key).is_none_or(|own| !own.is_own) {
                self.scope.entries.insert(key.clone(), Entry { span, is_own: false, ..entry.clone() });
            }
        }
        let files: Vec<_> = used.files.iter().filter(|name| !self.files.contains(name)).cloned().collect();
        self.own_files.extend(used.own_files.iter().filter(|file| files.contains(&file.name)).cloned());
        self.files.extend(files);
        inherit(&mut self.values, &used.values, span);
        for finding in &used.findings {
            match self.findings.iter_mut().find(|own| own.value.sites == finding.value.sites) {
                // A used file's own `find` replaces that of a file that both use.
                Some(own) if !own.is_own && finding.is_own => own.value = Arc::clone(&finding.value),
                Some(_) => {}
                None => self.findings.push(Setting { value: Arc::clone(&finding.value), span, is_own: false }),
            }
        }
        inherit(&mut self.symbols, &used.symbols, span);
        // A file that adds rules to a kind is another kind, which that one's links do not mean.
        inherit(&mut self.url, &used.url.clone().filter(|url| url.is_own), span);
        self.clues.extend(used.clues.iter().map(|clue| StatedClue { span, is_used: true, ..clue.clone() }));
        self.stated_variations.extend(used.stated_variations.iter().cloned());
        self.needs.extend(used.needs.iter().map(|need| StatedNeed { span, ..need.clone() }));
        self.latin_need = self.latin_need.or(used.latin_need.and(Some(span)));
        self.mentioned.extend(used.mentioned.iter().cloned());
        self.unchecked.extend(used.unchecked.iter().map(|(definition, _)| (definition.clone(), span)));
        self.strangers.extend(used.strangers.iter().map(|it| Stranger { statement: span, ..it.clone() }));
        self.rely_on(&used.built_ins);
        self.patterns.clone_from(&used.patterns);
        self.is_incomplete |= used.is_incomplete;
        used.declarations.iter().find_map(|declaration| self.add_declaration(declaration.clone(), span))
    }
}

/// The first file to give a setting keeps it, unless the user of that file gives its own.
fn inherit<T: Clone>(own: &mut Option<Setting<T>>, used: &Option<Setting<T>>, span: Span) {
    if let (None, Some(used)) = (&own, used) {
        *own = Some(Setting { value: used.value.clone(), span, is_own: false });
    }
}
