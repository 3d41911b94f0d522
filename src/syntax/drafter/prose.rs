//! Lines that are no statement: a slip for one is an error, and other text is a caption or draws a warning.

use super::Drafter;
use crate::diagnostic::{Code, Problem};
use crate::puzzle::{NOTE_KEYWORDS, RULES_NOTE};
use crate::rules::{COMMON, KEYWORDS, common_rule};
use crate::source::{Line, Span, Window};
use crate::syntax::draft::Draft;
use crate::syntax::grammar::{Rule, before_comment, parse, span_of};
use crate::syntax::spelling::{
    HEADERS, REQUIRE, REQUIRE_HELP, RULES_HELP, SETTINGS, is_rules_note, kind_of, nearest, rule_named, synonym,
    unknown_keyword,
};
use crate::written::is_bare_condition;

/// A line that is nearly a statement, and which one.
pub enum Slip {
    Header {
        keyword: &'static str,
        size: Option<(i64, Span)>,
        problem: Problem,
    },
    Board(Problem),
    Block {
        keyword: &'static str,
        problem: Problem,
    },
    /// The keyword is right, and what follows it is not.
    Arguments {
        keyword: &'static str,
        span: Span,
    },
    Keyword {
        keyword: &'static str,
        problem: Problem,
    },
}

impl Slip {
    pub fn of(line: &Line, draft: Option<&Draft>) -> Option<Self> {
        let first_word = line.text.split_whitespace().next().unwrap_or("");
        // A sentence may well start with `rules`.
        let mut settings = NOTE_KEYWORDS.into_iter().take(RULES_NOTE).chain(["values", "boxes"]);
        if let Some(keyword) = settings.find(|&it| it == first_word) {
            return Some(Self::Arguments {
                keyword,
                span: line.span_of(line.text.trim()[keyword.len()..].trim_start()),
            });
        }
        let whole_grid_rules = KEYWORDS.iter().filter(|rule| *rule.cells.end() == 0).map(|rule| rule.keyword);
        let registry = draft.and_then(|draft| draft.registry.as_deref());
        let is_lone =
            |keyword: &&str| draft.and_then(|it| it.written_rule(keyword)).is_some_and(|it| *it.cells().end() == 0);
        let lone_keywords: Vec<&str> = registry.into_iter().flat_map(|it| it.keywords()).filter(is_lone).collect();
        let code = before_comment(&line.text).trim();
        if !nearest(first_word, [REQUIRE]).is_empty() && code.strip_prefix(first_word).is_some_and(is_bare_condition) {
            let problem = unknown_keyword(first_word, line.span_of(first_word), &[REQUIRE]);
            return Some(Self::Keyword { keyword: REQUIRE, problem });
        }
        let takes_numbers = code.split_whitespace().skip(1).all(|word| word.parse::<i64>().is_ok());
        if let guesses @ [_, ..] = &nearest(first_word, lone_keywords)[..]
            && takes_numbers
            && first_word.starts_with(char::is_lowercase)
        {
            let problem = unknown_keyword(first_word, line.span_of(first_word), guesses);
            return Some(Self::Keyword { keyword: "", problem });
        }
        if let [first, second] = code.split_whitespace().take(3).collect::<Vec<_>>()[..]
            && let [keyword, ..] = nearest(&format!("{first}-{second}"), whole_grid_rules.clone())[..]
            && keyword.contains('-')
        {
            let keyword = common_rule(&format!("{first}-{second}")).map_or(keyword, |rule| rule.keyword);
            return Some(Self::Keyword { keyword, problem: unknown_keyword(code, line.span_of(code), &[keyword]) });
        }
        let window = Window::of(line);
        let mut nodes = parse(Rule::setting_like, &window.text)?;
        let (word, arguments) = nodes.next().zip(nodes.next())?;
        let (span, argument_span) = (span_of(&word, &window), span_of(&arguments, &window));
        let arguments = before_comment(arguments.as_str()).trim();
        let mut guesses = nearest(word.as_str(), HEADERS.into_iter().chain(SETTINGS).chain(whole_grid_rules));
        guesses.extend(
            (word.as_str().eq_ignore_ascii_case("box") && arguments.contains(['x', 'X', '×'])).then_some("boxes"),
        );
        let is_size = arguments.split(['x', '×']).filter(|side| side.parse::<u8>().is_ok()).count() == 2;
        if is_size && first_word.starts_with(char::is_lowercase) && !nearest(first_word, ["board"]).is_empty() {
            return (first_word != "board").then(|| Self::Board(unknown_keyword(word.as_str(), span, &["board"])));
        }
        let (keyword, problem) = (*guesses.first()?, unknown_keyword(word.as_str(), span, &guesses));
        let is_exact = keyword.eq_ignore_ascii_case(word.as_str());
        let size = arguments.parse::<i64>().ok().map(|size| (size, argument_span));
        match keyword {
            _ if HEADERS.contains(&keyword) && !is_exact && (size.is_some() || arguments.is_empty()) => {
                Some(Self::Header { keyword, size, problem })
            }
            "grid" | "regions" | "cages" if arguments.is_empty() => Some(Self::Block { keyword, problem }),
            "title" | "author" | "source" | "values" | "boxes"
                if !arguments.is_empty() && !arguments.starts_with(':') =>
            {
                Some(if is_exact {
                    Self::Arguments { keyword, span: argument_span }
                } else {
                    Self::Keyword { keyword, problem }
                })
            }
            _ => (rule_named(keyword).is_some() && arguments.is_empty()).then_some(Self::Keyword { keyword, problem }),
        }
    }
}

impl Drafter {
    /// Reports a slip, and carries on as if the line were right.
    pub(super) fn add_slip(&mut self, slip: Slip, line: &Line) {
        match slip {
            Slip::Header { keyword, size, problem } => {
                let draft = self.begin_below_notes(line);
                draft.header = Some((kind_of(keyword), line.span()));
                draft.report(problem);
                size.into_iter().for_each(|(size, span)| draft.set_size(size, span));
            }
            Slip::Board(problem) => self.refuse_board(problem, line),
            Slip::Block { keyword, problem } => {
                self.open_keyword_block(keyword, line.span(), line);
                self.join(line).report(problem);
            }
            Slip::Arguments { keyword, span } => self.join_statement(line).report_bad_setting(keyword, span),
            Slip::Keyword { keyword, problem } => {
                let draft = self.join_statement(line);
                draft.report(problem);
                draft.has_bad_setting |= ["values", "boxes"].contains(&keyword);
            }
        }
    }

    pub(super) fn add_prose(&mut self, line: &Line) {
        let text = before_comment(&line.text).trim();
        let is_attached = !self.follows_gap && self.draft.as_ref().is_some_and(|draft| !draft.is_sealed);
        let is_under_header = self.draft.as_ref().is_some_and(|draft| draft.header.is_some());
        // Straight below a puzzle, such a line is more likely its rule than the next one's title.
        if is_attached && (is_keyword_like(text) || (is_under_header && text.starts_with(char::is_lowercase))) {
            let draft = self.join(line);
            draft.warn(skipped(line.span_of(text), text, 1));
            draft.skipped_words.extend(lone_word(line));
        } else {
            self.loose.add_prose(line);
        }
        (self.open_block, self.follows_gap) = (None, true);
    }
}

/// The word of a line that would be a clue, if a rule had that name.
pub fn lone_word(line: &Line) -> Option<Span> {
    let mut words = before_comment(&line.text).split_whitespace();
    let word = words.next()?;
    words.all(|word| word.parse::<i64>().is_ok()).then(|| line.span_of(word))
}

/// Whether a line is one small word with a hyphen in it, as in `anti-queen`, or another name for a rule.
pub fn is_keyword_like(text: &str) -> bool {
    let mut words = before_comment(text).split_whitespace();
    let word = words.next().unwrap_or("");
    let is_spelt_so = word.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
    is_spelt_so
        && (word.trim_matches(['-', '_']).contains(['-', '_']) || synonym(word).is_some_and(|_| word != "killer"))
        && words.all(|word| word.parse::<i64>().is_ok())
}

/// The warning for `count` lines of prose, of which `text` is the first.
pub fn skipped(span: Span, text: &str, count: usize) -> Problem {
    let message = match count {
        1 => "skipped a line that is no part of a puzzle".into(),
        count => format!("skipped {count} lines that are no part of a puzzle"),
    };
    let problem = Problem::new(Code::SkippedText, message).at(span, "read as prose");
    if is_bare_condition(text) {
        return problem.help(REQUIRE_HELP).offer(span.before(), "require ");
    }
    if let Some(help) = help_with_common_keyword(text) {
        return problem.help(help).offer(span.before(), "# ");
    }
    let help = match synonym(text.split_whitespace().next().unwrap_or("")) {
        Some(synonym) if is_keyword_like(text) => synonym.advice,
        _ if is_rules_note(text) && text.contains(['"', '“']) => RULES_HELP,
        _ if is_keyword_like(text) => "no rule has this name; start it with `#` if it is a comment",
        _ => "start it with `#` if it is a comment",
    };
    problem.help(help).offer(span.before(), "# ")
}

/// A slip for a common keyword is only ever a warning, since the line may be an older file's caption.
fn help_with_common_keyword(text: &str) -> Option<String> {
    let words: Vec<&str> = before_comment(text).split_whitespace().filter(|it| it.parse::<i64>().is_err()).collect();
    let name = words.join("-");
    let near = || nearest(&name, COMMON.iter().filter(|rule| *rule.cells.end() == 0).map(|rule| rule.keyword));
    let rule = common_rule(&name).or_else(|| common_rule(near().first()?))?;
    Some(format!("for the rule, write it as `{}`; start the line with `#` if it is a comment", rule.example))
}
