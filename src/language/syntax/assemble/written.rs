//! Gives a puzzle what its written statements declare, and works out its written clues.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::language::puzzle::{CheckedPuzzle, Clue, Kind};
use crate::language::rules::Rule;
use crate::language::syntax::draft::{Draft, WrittenCell, WrittenClue};
use crate::language::syntax::mending::Stated;
use crate::language::written::{Definition, Fault, Registry, Setting, misfit, unmet_need};
use crate::model::Declarations;
use crate::text::bounds::MAX_VARIABLES;
use crate::text::diagnostic::{Code, Problem, plural};
use crate::text::{Span, quoted};

pub fn read(draft: &mut Draft, puzzle: &mut CheckedPuzzle) {
    let Some(mut registry) = draft.registry.take() else { return };
    let maps: Vec<String> = puzzle.maps.iter().map(|map| map.name.clone()).collect();
    for problem in registry.check(&maps, &draft.source) {
        draft.report(problem);
    }
    puzzle.declared = Declarations::new(registry.declarations(), &puzzle.layout);
    check_variables(&registry, draft, puzzle);
    report_early_clues(&registry, draft);
    for clue in &mut draft.clues {
        if let Some(Rule::Written(definition)) = &mut clue.rule {
            *definition = registry.settled(definition);
        }
    }
    add_stated_clues(&registry, draft);
    let own_clues = registry.clues().iter().filter(|clue| !clue.is_used);
    let requirements: Vec<usize> = own_clues.map(|clue| clue.span.line).collect();
    let statements = registry.statements().iter().filter(|span| requirements.binary_search(&span.line).is_err());
    puzzle.origin.used_files.clone_from(&registry.own_files);
    (puzzle.origin.implied_use, puzzle.origin.url) = (registry.implied_use(), registry.url().cloned());
    puzzle.origin.statements = statements.copied().collect();
    draft.registry = Some(registry);
}

fn check_variables(registry: &Registry, draft: &mut Draft, puzzle: &CheckedPuzzle) {
    if puzzle.var_count() <= MAX_VARIABLES {
        return;
    }
    let span = registry.place_of(puzzle.field_of(MAX_VARIABLES).name()).unwrap_or(draft.start);
    let problem = Problem::new(Code::Limit, format!("this puzzle passes the limit of {MAX_VARIABLES} variables"));
    let help = format!(
        "it has {}: one for each cell of the grid and of each layer, each unknown, and each site of a `find`",
        puzzle.var_count()
    );
    draft.report(problem.at(span, "this passes it").help(help));
}

/// Reports each clue that stands above its rule, in the place of what was said of it when the rule was unknown.
fn report_early_clues(registry: &Registry, draft: &mut Draft) {
    // A keyword above the file's own rule of that name may well be meant for that rule, if it could be.
    let is_unknown = |clue: &&WrittenClue| {
        let Some(rule) = &clue.rule else { return true };
        let own = rule.library_keyword().and_then(|keyword| registry.rule(keyword));
        let has_range = draft.cells[clue.cells.clone()].iter().any(|cell| cell.ends_range);
        own.is_some_and(|own| {
            own.numbers().contains(&clue.numbers.len()) && (has_range || own.cells().contains(&clue.cells.len()))
        })
    };
    let heads = draft.clues.iter().filter(is_unknown).map(|clue| clue.head);
    let spans: Vec<Span> =
        draft.surroundings.skipped_words.iter().copied().filter(|&it| it > draft.start).chain(heads).collect();
    for span in spans {
        let word = draft.source.text(span).split_whitespace().next().unwrap_or("");
        let is_rule_below = |place: &Span| place.line > span.line && registry.rule(word).is_some();
        let Some(place) = registry.place_of(word).filter(is_rule_below) else { continue };
        let problem = Problem::new(Code::UnknownKeyword, format!("the rule {} is defined below", quoted(word)));
        let problem = problem.at(span.part(0..word.len()), "not yet a keyword");
        draft.problems.retain(|it| it.position().map(Span::before) != Some(span.before()));
        draft.report(problem.at(place, "defined here").help("a rule is known only below its definition: move that up"));
    }
}

pub fn read_symbols(draft: &mut Draft, puzzle: &mut CheckedPuzzle) {
    let setting = draft.registry.as_ref().and_then(|registry| registry.symbols()).cloned();
    let Some(Setting { value, span, is_own }) = setting.filter(|_| !draft.has_bad_setting) else { return };
    let (symbols, wanted) = (value.symbols, puzzle.values.len());
    puzzle.value_words = value.words;
    // A used file cannot know how many values the puzzle has. Those that it has no symbol for show as numbers.
    if !is_own || symbols.len() == wanted {
        let numbers = puzzle.values.iter().skip(symbols.len()).map(i64::to_string);
        puzzle.shown_as = Some(symbols.into_iter().chain(numbers).take(wanted).collect());
    } else {
        let problem = Problem::new(Code::BadSetting, format!("this puzzle takes {}", plural(wanted, "symbol")));
        let problem = problem.at(span, format!("this gives {}", symbols.len()));
        draft.report(problem.help("list one for each value, from the least to the greatest"));
    }
}

/// Puts each `require`, and the clues that each `use` brings, among the draft's own.
fn add_stated_clues(registry: &Registry, draft: &mut Draft) {
    for stated in registry.clues() {
        let (span, start) = (stated.span, draft.cells.len());
        let side = |number: i64| number.clamp(-9999, 9999) as i32;
        let cell = |&(row, column)| WrittenCell {
            row: side(row),
            column: side(column),
            is_pair: false,
            ends_range: false,
            span,
        };
        draft.cells.extend(stated.cells.iter().map(cell));
        draft.clues.push(WrittenClue {
            has_operator: true,
            target: stated.target.clone(),
            numbers: stated.numbers[..].into(),
            ways: stated.ways[..].into(),
            cells: start..draft.cells.len(),
            notation: Some(Arc::new(Stated { is_used: stated.is_used })),
            ..draft.clue_at(Some(stated.rule.clone()), span)
        });
    }
    draft.clues.sort_by_key(|clue| clue.span.line);
}

/// Reports the first thing that the puzzle's kind lacks, or else its `lack_of_values`.
pub fn check_needs(draft: &mut Draft, puzzle: &CheckedPuzzle, lack_of_values: Option<Problem>) {
    let registry = draft.registry.as_ref().filter(|registry| registry.is_sound() && !draft.has_errors());
    let lack_of_houses = registry.and_then(|it| it.latin_need()).filter(|_| puzzle.kind == Kind::Board).map(|span| {
        let problem = Problem::new(Code::UnmetNeed, "this kind is played on a Latin square").at(span, "needed by this");
        problem.help(format!("start the puzzle with `latin {}`, and `use` the kind below that", puzzle.size()))
    });
    let needs = registry.iter().flat_map(|registry| registry.needs());
    let mut unmet = needs.filter_map(|need| Some(labelled(unmet_need(&need.definition, puzzle)?, need.span)));
    let is_past_limit = |problem: &Problem| problem.code == Code::Limit;
    let first = lack_of_values.clone().filter(is_past_limit).or(lack_of_houses).or_else(|| unmet.next());
    if let Some(problem) = first.or(lack_of_values) {
        draft.report(problem);
    }
}

fn warn_of_unused_rules(draft: &mut Draft, puzzle: &CheckedPuzzle) {
    let named: BTreeSet<&str> = puzzle.clues.iter().map(Clue::keyword).collect();
    let rules = draft.registry.iter().flat_map(|registry| registry.unmentioned_rules());
    let warning = |(rule, span): (&Arc<Definition>, Span)| {
        let problem = Problem::new(Code::UnusedRule, format!("no clue names the rule {}", quoted(&rule.name)));
        let problem = problem.at(span, "so it asks nothing");
        match rule.parameters.is_empty() {
            true => problem
                .help(format!("to set it, write `{}` on a line of its own below it", rule.name))
                .offer(draft.end, format!("\n{}", rule.name)),
            false => problem.help("a rule holds only where a clue gives its keyword, and then its numbers and cells"),
        }
    };
    let warnings: Vec<Problem> = rules.filter(|(rule, _)| !named.contains(&*rule.name)).map(warning).collect();
    warnings.into_iter().for_each(|warning| draft.report(warning));
}

/// A rule for the whole grid that does not fit the board is a mistake whatever else is wrong.
fn report_misfits(draft: &mut Draft, puzzle: &CheckedPuzzle) {
    let mut seen = BTreeSet::new();
    let for_whole_grid = puzzle.clues.iter().filter(|clue| clue.cells.is_empty() && !clue.rule.is_own());
    for clue in for_whole_grid.filter(|clue| seen.insert(clue.keyword())) {
        if let Some(fault) = misfit(clue, puzzle).filter(|fault| fault.problem.code == Code::RuleMisfit) {
            draft.report(labelled(fault, clue.head));
        }
    }
}

pub fn unroll(draft: &mut Draft, puzzle: &mut CheckedPuzzle) {
    let is_plain = draft.registry.is_none() && puzzle.clues.iter().all(|clue| clue.rule.is_cage());
    if is_plain || draft.registry.as_ref().is_some_and(|registry| !registry.is_sound()) {
        return;
    } else if draft.has_errors() {
        return report_misfits(draft, puzzle);
    }
    if draft.registry.is_some() {
        warn_of_unused_rules(draft, puzzle);
    }
    for fault in crate::language::written::unroll(puzzle) {
        let clue = &puzzle.clues[fault.clue];
        let clue = if fault.problem.code == Code::RuleMisfit { clue.head } else { clue.span };
        draft.report(labelled(fault, clue));
    }
}

/// The report for a fault in working out the clue or the statement at `clue`.
pub fn labelled(Fault { problem, span, file, label, .. }: Fault, clue: Span) -> Problem {
    match file {
        _ if span == Span::default() || [Code::UnmetNeed, Code::RuleMisfit].contains(&problem.code) => {
            problem.at(clue, label)
        }
        Some(_) => problem.at(clue, "for this clue").at_in(file, span, label),
        None if (clue.line..=clue.end_line()).contains(&span.line) => problem.at(span, label),
        None => problem.at(span, label).at(clue, "for this clue"),
    }
}
