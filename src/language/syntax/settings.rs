//! Reads headers and settings into a draft.

use std::ops::Range;

use super::draft::{Draft, Located, StatedHeader};
use super::grammar::{Node, Nodes, Rule, bytes_of, number, span_of, unquoted};
use crate::language::puzzle::{Kind, NOTE_KEYWORDS, RULES_NOTE};
use crate::text::bounds::{MAX_BOARD_SIDE, MAX_CELL_VALUES, MAX_SIZE, MAX_VALUE};
use crate::text::diagnostic::{Code, Problem};
use crate::text::{Span, Window, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sides {
    pub rows: usize,
    pub columns: usize,
}

pub struct Note {
    /// Its place in `NOTE_KEYWORDS`.
    pub index: usize,
    pub text: String,
    pub span: Span,
}

impl Note {
    pub fn new(note: Node, window: &Window) -> Option<Self> {
        let span = span_of(&note, window);
        let mut parts = note.into_inner();
        let (keyword, text) = (parts.next()?, unquoted(parts.next()?.as_str()));
        let index = NOTE_KEYWORDS.iter().position(|it| it.eq_ignore_ascii_case(keyword.as_str()))?;
        Some(Self { index, text, span })
    }
}

impl Draft {
    /// Takes the size from its one number, or from the two of `9x9`.
    pub fn read_size<'a>(&mut self, mut numbers: impl Iterator<Item = Node<'a>>, window: &Window) {
        let Some(first) = numbers.next() else { return };
        let (size, span) = (number(first.as_str()), span_of(&first, window));
        match numbers.next().filter(|second| number(second.as_str()) != size) {
            None => self.set_size(size, span),
            Some(second) => {
                let span = span.to(span_of(&second, window));
                let problem = Problem::new(Code::BadSize, "a grid must be square").at(span, "these two differ");
                self.report(problem.help("give the number of rows alone; the shape of a box goes in `boxes 2x3`"));
                self.size = Some(Located { value: None, span });
            }
        }
    }

    /// Takes the rows and columns of a board from its header, unless its `block` gives them. One number makes a square.
    pub fn read_board(&mut self, keyword: &str, header: Node, block: Option<Sides>, window: &Window) {
        let span = span_of(&header, window);
        self.header = Some(StatedHeader::new(Kind::Board, span));
        let numbers = header.into_inner().filter(|part| part.as_rule() == Rule::integer);
        let sides: Vec<Located<i64>> = match block {
            Some(Sides { rows, columns }) => [rows, columns].map(|side| Located { value: side as i64, span }).into(),
            None => numbers.map(|it| Located { value: number(it.as_str()), span: span_of(&it, window) }).collect(),
        };
        let problem = match (&sides[..], sides.iter().find(|side| !(1..=MAX_BOARD_SIDE as i64).contains(&side.value))) {
            ([], _) => Problem::new(Code::BadSize, format!("`{keyword}` needs a size"))
                .at(span, "expected rows x columns after this"),
            (_, Some(side)) => {
                let text = if block.is_some() { &side.value.to_string() } else { self.source.text(side.span) };
                Problem::new(Code::BadSize, format!("{} is no size: the limit is 1 to {MAX_BOARD_SIDE}", quoted(text)))
                    .at(side.span, "the size")
            }
            ([rows, .., columns] | [rows @ columns], None) => {
                self.board_rows = rows.value as usize;
                self.size = Some(Located { value: Some(columns.value as usize), span: rows.span.to(columns.span) });
                return;
            }
        };
        self.abandon(problem.help(format!("give the rows and then the columns, as in `{keyword} 10x12`")));
    }

    /// Makes it a board of a kind of the library, for a format that has no header.
    pub fn imply_kind(&mut self, kind: &'static str, sides: Sides, span: Span) {
        self.header = Some(StatedHeader { kind: Kind::Board, span, is_from_library: true });
        (self.board_rows, self.size) = (sides.rows, Some(Located { value: Some(sides.columns), span }));
        for problem in self.registry.get_or_insert_default().imply_use(kind, span, &Default::default()) {
            self.report(problem);
        }
    }

    pub fn set_size(&mut self, size: i64, span: Span) {
        let size = usize::try_from(size).ok().filter(|size| (1..=MAX_SIZE).contains(size));
        if size.is_none() {
            let message = format!("{} is no size: the limit is 1 to {MAX_SIZE}", quoted(self.source.text(span)));
            let problem = Problem::new(Code::BadSize, message).at(span, "the size");
            self.report(problem.help("the size is the number of rows, as in `kenken 6`"));
        }
        self.size = Some(Located { value: size, span });
    }

    pub fn set_note(&mut self, Note { index, text, span }: Note) {
        if let (RULES_NOTE, Some(paragraphs)) = (index, &mut self.notes[index]) {
            paragraphs.value.extend(["\n", &text]);
            paragraphs.span = span;
        } else if let Some(first) = self.notes[index].replace(Located { value: text, span }) {
            self.report_repeat(NOTE_KEYWORDS[index], first.span, span);
        }
    }

    pub fn read_values(&mut self, setting: Node, window: &Window) {
        let span = span_of(&setting, window);
        let values = match value_list(setting.into_inner(), MAX_CELL_VALUES, |bytes| window.span(bytes)) {
            Ok(values) => values,
            Err(problem) => {
                self.has_bad_setting = true;
                return self.report(problem.help(match self.is_board() {
                    true => "list each value that a cell may take, as in `values 0..1`",
                    false => "list as many distinct values as the grid has rows, as in `values 0..7`",
                }));
            }
        };
        if let Some(first) = self.values.replace(Located { value: values, span }) {
            self.report_repeat("values", first.span, span);
        }
    }

    pub fn read_boxes(&mut self, setting: Node, window: &Window) {
        let span = span_of(&setting, window);
        let mut sides = setting.into_inner().map(|side| number(side.as_str()).min(9999) as usize);
        let value = Sides { rows: sides.next().unwrap_or(0), columns: sides.next().unwrap_or(0) };
        if let Some(first) = self.boxes.replace(Located { value, span }) {
            self.report_repeat("boxes", first.span, span);
        }
    }

    pub fn report_repeat(&mut self, keyword: &str, first: Span, second: Span) {
        let problem = Problem::new(Code::RepeatedSetting, format!("this puzzle has `{keyword}` twice"));
        let help = "remove one, or start a new puzzle with a header such as `sudoku 9`";
        self.report(problem.at(second, "again here").at(first, "first here").help(help));
    }

    /// Explains a line that starts with a setting's keyword, but is not that setting.
    pub fn report_bad_setting(&mut self, keyword: &str, arguments: Span) {
        let text = self.source.text(arguments);
        let (message, label, example) = match keyword {
            "values" => ("`values` takes a range or a list of whole numbers", "expected numbers", "values 0..7"),
            "boxes" => ("`boxes` takes the rows and columns of one box", "expected rows x columns", "boxes 2x3"),
            _ if !text.starts_with(['"', '“']) => ("this text needs double quotes", "expected `\"`", ""),
            _ if text.matches(['"', '”']).count() < 2 => ("this text is never closed", "no `\"` ends it", ""),
            _ => ("this text holds a bare `\"` or `\\`", "inside it, write `\\\"` and `\\\\`", ""),
        };
        self.has_bad_setting |= !example.is_empty();
        let example = if example.is_empty() { format!("{keyword} \"Some text\"") } else { example.into() };
        let problem = Problem::new(Code::BadSetting, message).at(arguments, label);
        let problem = problem.help(format!("write it as `{example}`"));
        // With a comment mark or a quote inside, it is unclear where the text ends.
        let bare = text.strip_prefix(['"', '“']).or(text.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')));
        let bare = Some(bare.unwrap_or(text)).filter(|it| !it.contains(['"', '”', '\\', '#']) && !it.contains("//"));
        self.report(match bare.filter(|it| NOTE_KEYWORDS.contains(&keyword) && !it.is_empty()) {
            Some(bare) => problem.fix(arguments, format!("\"{bare}\"")),
            None => problem,
        });
    }
}

/// The values of each `value_range` among `nodes`. `span` says where some bytes of their text lie.
pub fn value_list(nodes: Nodes, most: usize, span: impl Fn(Range<usize>) -> Span) -> Result<Vec<i64>, Problem> {
    let mut values: Vec<i64> = Vec::new();
    for range in nodes.flatten().filter(|node| node.as_rule() == Rule::value_range) {
        let at = span(bytes_of(&range));
        let ends = range.into_inner().map(|end| number(end.as_str()));
        let (low, high) = (ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0));
        if low < -MAX_VALUE || high > MAX_VALUE {
            let problem = Problem::new(Code::Limit, format!("a value passes the limit of ±{MAX_VALUE}"));
            return Err(problem.at(at, "too large"));
        } else if values.len() as i64 + high - low >= most as i64 {
            let problem = Problem::new(Code::Limit, format!("the values pass the limit of {most}"));
            return Err(problem.at(at, "too many"));
        } else if let Some(repeat) = values.iter().find(|value| (low..=high).contains(value)) {
            let problem = Problem::new(Code::BadValues, format!("the value {repeat} is listed twice"));
            return Err(problem.at(at, "listed again here"));
        }
        values.extend(low..=high);
    }
    Ok(values)
}
