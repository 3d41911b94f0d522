//! Any text as a flat list of words and signs. Unlike a tree, it is there for text that is wrong or half typed.

use std::ops::Range;

use super::grammar::{Rule, is_letter, parse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme<'a> {
    pub kind: Rule,
    pub start: usize,
    pub text: &'a str,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// With its comments. `rule` is `lexemes`, `brackets`, or `clue_lexemes` where `-` joins words.
pub fn all_lexemes(rule: Rule, text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let nodes = parse(rule, text).into_iter().flatten().flat_map(|list| list.into_inner());
    nodes.map(|node| Lexeme { kind: node.as_rule(), start: node.as_span().start(), text: node.as_str() })
}

/// Those of a written statement, without its comments.
pub fn lexemes(text: &str) -> Vec<Lexeme<'_>> {
    scanned(text).unwrap_or_else(|| parsed(text))
}

fn parsed(text: &str) -> Vec<Lexeme<'_>> {
    all_lexemes(Rule::lexemes, text).filter(|lexeme| lexeme.kind != Rule::comment).collect()
}

/// The same for plainly written text, without the grammar. Each run reads the rules that it uses, and would spend
/// longer on this than on a small puzzle.
fn scanned(text: &str) -> Option<Vec<Lexeme<'_>>> {
    let (bytes, mut lexemes, mut start) = (text.as_bytes(), Vec::<Lexeme>::with_capacity(32), 0);
    let past = |from: usize, test: fn(u8) -> bool| from + bytes[from..].iter().take_while(|&&byte| test(byte)).count();
    while let Some(&first) = bytes.get(start) {
        let is_name_of_rule =
            || matches!(lexemes[..], [only] if only.text.eq_ignore_ascii_case("rule")) && !text[..start].contains('\n');
        let (kind, end) = match first {
            b' ' | b'\n' => (None, start + 1),
            b'#' => (None, past(start, |byte| byte != b'\n')),
            b'/' if bytes.get(start + 1) == Some(&b'/') => (None, past(start, |byte| byte != b'\n')),
            b'"' => {
                let end = past(start + 1, |byte| !matches!(byte, b'"' | b'\\' | b'\n'));
                (bytes.get(end) == Some(&b'"')).then_some((Some(Rule::text), end + 1))?
            }
            b'('..=b'.' | b':'..=b'>' => (Some(Rule::punctuation), start + 1),
            b'0'..=b'9' => (Some(Rule::natural), past(start, |byte| byte.is_ascii_digit())),
            _ if is_letter(first.into()) && is_name_of_rule() => {
                (Some(Rule::loose_name), past(start, |byte| is_letter(byte.into()) || byte == b'-'))
            }
            _ if is_letter(first.into()) => {
                let end = past(start, |byte| is_letter(byte.into()));
                (Some(if is_named_cell(&text[start..end]) { Rule::named_cell } else { Rule::identifier }), end)
            }
            b'!'..=b'~' => (Some(Rule::mark), start + 1),
            _ => return None,
        };
        if let Some(kind) = kind {
            lexemes.push(Lexeme { kind, start, text: &text[start..end] });
        }
        start = end;
    }
    Some(lexemes)
}

fn is_named_cell(word: &str) -> bool {
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let numbers = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    numbers.is_some_and(|(row, column)| is_number(row) && is_number(column))
}

/// Those that start in `bytes`.
pub fn within<'l, 'a>(lexemes: &'l [Lexeme<'a>], bytes: &Range<usize>) -> &'l [Lexeme<'a>] {
    let index_of = |byte: usize| lexemes.partition_point(|lexeme| lexeme.start < byte);
    &lexemes[index_of(bytes.start)..index_of(bytes.end)]
}

/// From the first of them to the last.
pub fn bytes_across(lexemes: &[Lexeme]) -> Option<Range<usize>> {
    Some(lexemes.first()?.start..lexemes.last()?.end())
}

/// A text up to the end of its last word or sign.
pub fn code_of(text: &str) -> &str {
    &text[..lexemes(text).last().map_or(0, Lexeme::end)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    #[test]
    fn the_scanner_finds_the_lexemes_that_the_grammar_does() {
        let pieces: Vec<&str> =
            r#"rule|Rule| | | |r1c2|R10C2|r|c|7|x_1|-|(|)|[|:|=|..|/|#|"|"a b"|"é"|\|!|^|é|“"#.split('|').collect();
        let (random, mut taken) = (&mut Random::new(31, 0), 0);
        for _ in 0..20_000 {
            let piece = |_| if random.percent(8) { random.pick(&["\n", "\n", "\t"]) } else { random.pick(&pieces) };
            let text: String = (0..6).filter_map(piece).collect();
            if let Some(lexemes) = scanned(&text) {
                assert_eq!(lexemes, parsed(&text), "{text:?}");
                taken += 1;
            }
        }
        assert!(taken > 8000);
    }
}
