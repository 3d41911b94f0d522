//! Lines that are no statement. Under a header each is an error, and so is a slip for a statement anywhere.
//! Other text is a caption, or draws a warning.

use super::Drafter;
use super::trailer::StatementSort;
use crate::language::puzzle::{NOTE_KEYWORDS, RULES_NOTE};
use crate::language::syntax::grammar::{Rule, before_comment, parse, span_of};
use crate::language::syntax::opening::is_bare_condition;
use crate::language::syntax::spelling::{
    HEADERS, REQUIRE, REQUIRE_HELP, RULES_HELP, SETTINGS, is_rules_note, kind_of, nearest, rule_keywords, synonym,
    unknown_keyword,
};
use crate::language::syntax::{Draft, StatedHeader, names_a_variant, without_comment};
use crate::language::written::{Keyword, library};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Span, Window};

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
        let whole_grid_rules = Keyword::all().filter(|keyword| !keyword.has_parameters).map(|keyword| keyword.name);
        let registry = draft.and_then(|draft| draft.registry.as_deref());
        let code = before_comment(&line.text).trim();
        let arguments = code.split_whitespace().skip(1).count();
        let fits = |keyword: &&str| {
            let rule = draft.and_then(|it| it.written_rule(keyword));
            rule.is_some_and(|it| *it.cells().end() == 0 && it.numbers().contains(&arguments))
        };
        let lone_keywords: Vec<&str> = registry.into_iter().flat_map(|it| it.keywords()).filter(fits).collect();
        if !nearest(first_word, [REQUIRE]).is_empty() && code.strip_prefix(first_word).is_some_and(is_bare_condition) {
            let problem = unknown_keyword(first_word, line.span_of(first_word), &[REQUIRE]);
            return Some(Self::Keyword { keyword: REQUIRE, problem });
        }
        let takes_numbers = code.split_whitespace().skip(1).all(|word| word.parse::<i64>().is_ok());
        if let guesses @ [_, ..] = &nearest(first_word, lone_keywords)[..]
            && takes_numbers
        {
            let problem = unknown_keyword(first_word, line.span_of(first_word), guesses);
            return Some(Self::Keyword { keyword: "", problem });
        }
        if let Some(problem) = slip_for_a_kind(code, line) {
            return Some(Self::Board(problem));
        }
        if let [first, second] = code.split_whitespace().take(3).collect::<Vec<_>>()[..]
            && second.contains(char::is_alphabetic)
            && let [keyword, ..] = nearest(&format!("{first}-{second}"), whole_grid_rules.clone())[..]
            && keyword.contains('-')
        {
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
            _ => {
                let is_rule = Keyword::named(keyword).is_some();
                (is_rule && arguments.is_empty()).then_some(Self::Keyword { keyword, problem })
            }
        }
    }
}

/// The error for a line that is nearly the header of a kind, as `Binario 6x6` is.
fn slip_for_a_kind(code: &str, line: &Line) -> Option<Problem> {
    let name = code.trim_end_matches(|it: char| it.is_ascii_digit() || "x× ".contains(it));
    let name = if name.len() + 1 == code.len() && code.ends_with('x') { code } else { name };
    let key = name.replace([' ', '_'], "-");
    let guesses = nearest(&key, library().iter().map(|&(kind, _)| kind));
    let is_slip = guesses.first().is_some_and(|guess| !guess.eq_ignore_ascii_case(&key)) && !names_a_variant(name);
    is_slip.then(|| unknown_keyword(name, line.span_of(name), &guesses))
}

impl Drafter {
    /// Reports a slip, and carries on as if the line were right.
    pub(super) fn add_slip(&mut self, slip: Slip, line: &Line) {
        match slip {
            Slip::Header { keyword, size, problem } => {
                let draft = self.begin_below_notes(line);
                draft.header = Some(StatedHeader::new(kind_of(keyword), line.span()));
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
                self.note_trailer(line.number, StatementSort::WholeGrid);
                let draft = self.join_statement(line);
                draft.report(problem);
                draft.has_bad_setting |= ["values", "boxes"].contains(&keyword);
            }
        }
    }

    pub fn add_prose(&mut self, line: &Line) {
        let text = before_comment(&line.text).trim();
        // A puzzle's last line of prose may be the next one's title.
        self.refuse_prose();
        let is_attached = !self.follows_gap && self.is_under_header();
        if is_keyword_like(text) || is_bare_condition(text) || (is_attached && text.starts_with(char::is_lowercase)) {
            self.note_trailer(line.number, StatementSort::WholeGrid);
            let draft = self.join_statement(line);
            draft.report(no_statement(line.span_of(text), draft));
            return draft.surroundings.skipped_words.extend(lone_word(line));
        }
        let is_heading = names_a_variant(without_comment(&line.text));
        self.heading = is_heading.then(|| line.clone());
        self.loose.add_prose(line, is_heading);
        self.loose.is_prose_attached = is_attached;
        (self.open_block, self.follows_gap) = (None, true);
    }

    /// Makes the prose in hand an error, if it is under a header.
    pub(super) fn refuse_prose(&mut self) {
        let is_refused = self.loose.has_prose() && self.is_under_header();
        if let Some(draft) = self.draft.as_mut().filter(|_| is_refused) {
            self.loose.move_into(draft);
            self.heading = None;
        }
    }

    /// Refuses the line that `convert` writes for what it could not read in a link.
    pub fn add_unread(&mut self, line: &Line) {
        let problem = Problem::new(Code::LeftOut, "this stands for a part of a link that was not read");
        let help = "if it is a rule, write it as a clue in the place of this line; if not, delete the line";
        self.join_statement(line).report(problem.at(line.span(), "it may be a rule").help(help));
    }
}

/// The word of a line that would be a clue, if a rule had that name.
pub fn lone_word(line: &Line) -> Option<Span> {
    let mut words = before_comment(&line.text).split_whitespace();
    let word = words.next()?;
    words.all(|word| word.parse::<i64>().is_ok()).then(|| line.span_of(word))
}

/// Whether a line is one small word with a hyphen in it, as in `anti-queen`, or another name for a rule.
fn is_keyword_like(text: &str) -> bool {
    let mut words = before_comment(text).split_whitespace();
    let word = words.next().unwrap_or("");
    let is_spelt_so = word.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
    is_spelt_so
        && (word.trim_matches(['-', '_']).contains(['-', '_']) || synonym(word).is_some_and(|_| word != "killer"))
        && words.all(|word| word.parse::<i64>().is_ok())
}

/// The warning for `count` lines of prose around a puzzle that has no header.
pub fn skipped(first: Span, count: usize) -> Problem {
    let message = match count {
        1 => "skipped a line that is no part of a puzzle".into(),
        count => format!("skipped {count} lines that are no part of a puzzle"),
    };
    let problem = Problem::new(Code::SkippedText, message).at(first, "read as prose");
    problem.help("start it with `#` if it is a comment").offer(first.before(), "# ")
}

/// The error for a line of `draft` that is neither a statement nor a comment, with the edit that is likeliest meant.
pub fn no_statement(span: Span, draft: &Draft) -> Problem {
    let text = before_comment(draft.source.text(span)).trim_end();
    let problem = Problem::new(Code::Unexpected, "this line is neither a statement nor a comment");
    let problem = problem.at(span, "it would set no rule");
    if is_bare_condition(text) {
        return problem.help(REQUIRE_HELP).offer(span.before(), "require ");
    }
    // A keyword may have spaces for its hyphens, and numbers after it.
    let name = text.trim_end_matches(|it: char| it.is_ascii_digit() || it.is_whitespace());
    let own = draft.registry.iter().flat_map(|registry| registry.keywords());
    let guesses = nearest(&name.replace(' ', "-"), own.chain(rule_keywords().map(|keyword| -> &str { keyword })));
    if !guesses.is_empty() || synonym(name).is_some() {
        return unknown_keyword(name, span.part(0..name.len()), &guesses);
    }
    let problem = match text {
        _ if is_keyword_like(text) => unknown_keyword(name, span.part(0..name.len()), &[])
            .help("`gridwit rules` lists the keywords, and `rule` defines another; a comment starts with `#`"),
        _ if is_rules_note(text) => problem.help(RULES_HELP),
        _ => problem.help("if it is a remark, start it with `#`; if it is a rule, write it as a clue"),
    };
    problem.offer(span.before(), "# ")
}
