//! Maps of fixed numbers.

use super::shape::{cells_of, check_block};
use crate::bounds::MAX_VALUE;
use crate::diagnostic::{Code, Problem};
use crate::puzzle::{Map, Puzzle};
use crate::source::{Span, quoted};
use crate::syntax::draft::Draft;

pub fn read(draft: &mut Draft, puzzle: &mut Puzzle) {
    let mut names: Vec<Span> = Vec::new();
    for mut block in std::mem::take(&mut draft.earlier_maps).into_iter().chain(draft.number_map.take()) {
        let span = block.first_span();
        let name = draft.source.text(span).to_lowercase().replace('-', "_");
        if let Some(first) = puzzle.maps.iter().position(|map| map.name == name) {
            draft.report_repeat(&format!("map {name}"), names[first], span);
            continue;
        }
        check_block(&mut block, &puzzle.layout, draft);
        let mut numbers = vec![None; puzzle.layout.places().len()];
        for (place, span) in cells_of(&block, &puzzle.layout) {
            match number_of(draft.source.text(span), span) {
                Ok(number) => numbers[place] = number,
                Err(problem) => draft.report(problem),
            }
        }
        names.push(span);
        puzzle.maps.push(Map { name, numbers });
    }
}

fn number_of(text: &str, span: Span) -> Result<Option<i64>, Problem> {
    if matches!(text, "." | "" | "x" | "X" | "_" | "-") {
        return Ok(None);
    }
    let digits = text.strip_prefix(['-', '−', '–']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let problem = Problem::new(Code::BadSymbol, format!("{} is not a whole number", quoted(text)));
        return Err(problem.at(span, "expected a number or `.`").help("a map holds numbers, with `.` for none"));
    }
    match crate::syntax::grammar::number(text) {
        number if number.abs() <= MAX_VALUE => Ok(Some(number)),
        _ => Err(Problem::new(Code::Limit, format!("a number passes the limit of ±{MAX_VALUE}")).at(span, "too large")),
    }
}
