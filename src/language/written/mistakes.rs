//! Says what is wrong with a piece that the grammar does not take.

use std::ops::Range;

use pest::error::{ErrorVariant, InputLocation};

use crate::language::syntax::brackets::Flaw;
use crate::language::syntax::grammar::{Failure, Rule, is_letter};
use crate::language::syntax::lexeme::{Lexeme, code_of, lexemes};
use crate::language::syntax::opening::{is_clue_like, is_written};
use crate::text::bounds::MAX_NESTING;
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Line, Span, Window, quoted};

pub const ONE_LINE_HELP: &str =
    "a line ends an expression, unless a bracket is open: put `(` and `)` around the whole of it";

pub fn too_deep(span: Span) -> Problem {
    let problem = Problem::new(Code::Limit, format!("this expression passes the limit of {MAX_NESTING} levels"));
    problem.at(span, "nested too deeply").help("name a part of it with `let`")
}

/// `lexemes` are those of the piece, in `window`.
pub fn of_brackets(flaw: Flaw, lexemes: &[Lexeme], window: &Window) -> Problem {
    let (text, end) = (&window.text, lexemes.last().map_or(0, Lexeme::end));
    let unclosed_text = lexemes.iter().find(|lexeme| lexeme.kind == Rule::unclosed_text);
    match (flaw, unclosed_text) {
        (Flaw::TooDeep(bytes), _) => too_deep(window.span(bytes)),
        (_, Some(unclosed)) => never_closed(window.span(unclosed.bytes())),
        (Flaw::Unopened(at), _) => {
            let span = window.span(at..at + 1);
            let problem = Problem::new(Code::BadExpression, format!("this `{}` closes nothing", &text[at..=at]));
            let problem = problem.at(span, "no bracket is open");
            problem.help("remove it, or add the bracket that it should close").offer(span, "")
        }
        (Flaw::Unclosed { at, misfit }, _) => {
            let closer = if text[at..].starts_with('(') { ")" } else { "]" };
            let problem = Problem::new(Code::BadExpression, format!("this `{}` is never closed", &text[at..=at]));
            let problem = problem.at(window.span(at..at + 1), "opened here");
            let problem = problem.help(format!("add the `{closer}` that ends it"));
            let Some(misfit) = misfit else {
                let is_end_likely = !text[at..end].contains(['\n', ':']);
                return if is_end_likely { problem.offer(window.span(end..end), closer) } else { problem };
            };
            let count = |brackets: [&str; 2]| lexemes.iter().filter(|it| brackets.contains(&it.text)).count();
            let replaced = usize::from(count(["(", "["]) <= count([")", "]"]));
            problem
                .at(window.span(misfit..misfit + 1), format!("expected `{closer}`"))
                .offer(window.span(misfit..misfit + replaced), closer)
        }
    }
}

fn never_closed(span: Span) -> Problem {
    let problem = Problem::new(Code::BadExpression, "this text is never closed").at(span, "no `\"` ends it");
    problem.help("a text starts and ends with `\"`, on one line")
}

pub fn of_grammar(piece: Rule, failure: &Failure, text: &str, span: impl Fn(Range<usize>) -> Span) -> Problem {
    let (InputLocation::Pos(failed) | InputLocation::Span((failed, _))) = failure.location;
    let expects =
        |rule| matches!(&failure.variant, ErrorVariant::ParsingError { positives, .. } if positives.contains(&rule));
    let next = lexemes(&text[failed..]).first().copied();
    let (at, found) = next.map_or((text.len(), ""), |next| (failed + next.start, next.text));
    let (before_at, before) = lexemes(&text[..at]).last().map_or((at, ""), |last| (last.start, last.text));
    let here = if found.is_empty() { span(before_at..before_at + before.len()) } else { span(at..at + found.len()) };
    if next.is_some_and(|next| next.kind == Rule::unclosed_text) {
        return never_closed(here);
    }
    let is_in_expression =
        [Rule::expression, Rule::infix_sign, Rule::natural, Rule::in_word, Rule::name].into_iter().any(expects);
    let wants_operand = expects(Rule::expression) || expects(Rule::natural);
    let (wanted, example) = match piece {
        Rule::declaration => ("a name and its values", "layer shade 0..1"),
        Rule::only_values => ("a range or a list of whole numbers", "values 1..9"),
        Rule::need if !is_in_expression => ("a sentence and a condition", "needs \"Add `regions`\" len(regions) > 0"),
        Rule::symbols => ("a symbol", "symbols . ★"),
        Rule::clue_name => ("one name in quotes", "called \"white circle\""),
        Rule::drawing => ("a word", "draw line purple"),
        Rule::use_line => ("one name, or one path in quotes", "use \"mine.rules\""),
        Rule::variation if !is_in_expression => {
            ("`on`, `within`, `with`, `scattered` or `where`", "vary run always on rows")
        }
        Rule::url_line => ("a field", "url heyawake: regions, numbers in regions"),
        Rule::rule_head | Rule::parameters => ("a parameter", "rule zipper(n: number, cs: line):"),
        Rule::binding if !is_in_expression => ("a name, any parameters, and `=`", "let gap(a, b) = abs(a - b)"),
        _ if wants_operand => ("a value", ""),
        _ if expects(Rule::then_word) => ("`then`", "if a > b then a else b"),
        _ if expects(Rule::else_word) => ("`else`", ""),
        _ if expects(Rule::name) => ("a name", "for a, b in steps(line)"),
        _ if !expects(Rule::infix_sign) => ("`in`", "all(c not in [1, 2] for c in cells)"),
        _ if expects(Rule::next) => ("an operator or a comma", ""),
        _ => ("an operator", ""),
    };
    let (message, label) = match found {
        "" => (format!("expected {wanted} after {}", quoted(before)), "nothing follows this".into()),
        _ => (format!("expected {wanted}, but found {}", quoted(found)), format!("expected {wanted}")),
    };
    let problem = Problem::new(Code::BadExpression, message).at(here, label);
    let is_number = |token: &str| !token.is_empty() && token.bytes().all(|it| it.is_ascii_digit());
    match &*found.to_ascii_lowercase() {
        _ if piece == Rule::condition && (is_clue_like(text) || is_written(text)) => problem
            .help("the indent makes this line part of the rule above; a clue or a statement starts at the margin"),
        "=" if piece == Rule::binding && before == "=" => problem.help("write one `=`").fix(here, ""),
        _ if !example.is_empty() => problem.help(format!("write it as in `{example}`")),
        _ if wanted == "`else`" => {
            problem.help("an `if` needs both `then` and `else`; with no `else`, write `A implies B`")
        }
        "" if wants_operand && !before.eq_ignore_ascii_case("require") && !before.ends_with(['"', '”']) => {
            problem.help(ONE_LINE_HELP)
        }
        "" if wants_operand => problem.help("the condition goes on the same line, as in `require r1c1 < r1c2`"),
        "'" | "‘" => problem.help("a text goes in double quotes"),
        "{" => problem.help("a list goes in square brackets, as in `[1, 2, 3]`"),
        "|" => problem.help("for the size of a difference, write `abs(a - b)`"),
        ":" if expects(Rule::close_list) => problem.help("write a slice as `list[2..4]`").offer(here, ".."),
        ":" | ";" => problem.help("remove it").offer(here, ""),
        "." if is_number(before) => problem.help("numbers are whole, and a range has two dots, as in `1..9`"),
        "if" => problem.help("write a choice as `if A then B else C`, and a filter as `[c for c in cs if c > 1]`"),
        "for" => {
            problem.help("a loop goes in square brackets, or is the only argument of a call: `all(c > 1 for c in cs)`")
        }
        "," => problem.help("a list goes in square brackets, and conditions are joined by `and`"),
        "x" if !wants_operand => problem.help("write `*` to multiply").offer(here, "*"),
        "xor" => problem.help("for one and not the other, write `(A) != (B)`"),
        _ if is_number(before)
            && at == before_at + before.len()
            && found.starts_with(|it| is_letter(it) || it == '(') =>
        {
            problem.help("write `*` to multiply").offer(here.before(), " * ")
        }
        _ if before.eq_ignore_ascii_case("return") => {
            problem.help("a condition stands alone on its line").fix(span(before_at..at), "")
        }
        _ if wants_operand => problem.help("a value is a number, a cell, a name, a call or a list"),
        _ => problem.help("a call has brackets and commas, as in `sum([r1c1, r1c2])`"),
    }
}

/// The error for `n // 2`, which may be a division or only `n`.
pub fn division_in_comment(line: &Line) -> Option<Problem> {
    if !line.text.contains("//") {
        return None;
    }
    let code = code_of(&line.text);
    let comment = line.text[code.len()..].trim();
    comment.strip_prefix("//").filter(|_| !code.is_empty())?.trim_start().parse::<u64>().ok()?;
    let (span, problem) =
        (line.span_of(comment), Problem::new(Code::Ambiguous, "this `//` could divide, or start a comment"));
    let gap = if code.len() == span.start as usize { " " } else { "" };
    let edit = format!("{gap}div {}", comment[2..].trim_start());
    Some(
        problem
            .at(span, "a comment of one number")
            .help("write `div` to divide, or `#` for a comment")
            .offer(span, edit),
    )
}
