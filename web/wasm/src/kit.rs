//! The keys and tools that the page offers for a puzzle's clues.

use gridwit::{ClueForm, Kind, Puzzle, Siting};
use serde::Serialize;
use ts_rs::TS;

/// The commonest rules of variant Sudoku, by what their tools do.
const SUDOKU_TOOLS: [(&str, &str); 14] = [
    ("thermo", "draws a thermometer"),
    ("arrow", "draws an arrow"),
    ("whisper", "draws a whisper line"),
    ("renban", "draws a renban line"),
    ("palindrome", "draws a palindrome"),
    ("between", "draws a between line"),
    ("region-sum", "draws a region sum line"),
    ("zipper", "draws a zipper line"),
    ("white-dot", "puts a white dot"),
    ("black-dot", "puts a black dot"),
    ("xv 10", "puts an X"),
    ("xv 5", "puts a V"),
    ("odd", "marks cells odd"),
    ("even", "marks cells even"),
];

/// What a person would call a puzzle, which decides what a bare number means.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum GridKind {
    Kenken,
    Futoshiki,
    Killer,
    Sudoku,
    Board,
}

pub fn kind_of(puzzle: &Puzzle, text: &str) -> GridKind {
    let is_named_killer = text.lines().nth(puzzle.line() - 1).is_some_and(|header| header.starts_with("killer"));
    match puzzle.kind() {
        Kind::KenKen => GridKind::Kenken,
        Kind::Latin if puzzle.clue_forms().iter().all(ClueForm::is_keyword) => GridKind::Futoshiki,
        Kind::Sudoku if is_named_killer || puzzle.clues().any(|clue| clue.target().is_some()) => GridKind::Killer,
        Kind::Sudoku => GridKind::Sudoku,
        _ => GridKind::Board,
    }
}

/// Something that a drag enters.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Tool {
    head: String,
    label: String,
    takes_one_cell: bool,
}

/// What the page offers for entering this puzzle's clues.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Kit {
    kind: GridKind,
    tools: Vec<Tool>,
    /// The signs that tokens are made of, and the keywords of marks that have none.
    signs: Vec<String>,
    /// Those that make a whole token, or end one.
    closing_signs: Vec<String>,
    has_tokens: bool,
    has_corner_clues: bool,
    has_outside_clues: bool,
    /// A token stands at two cells, which may lie far apart.
    has_pairs: bool,
    /// A token may have several numbers.
    has_lists: bool,
    /// The keywords that a number needs, where several rules could take it.
    numbered_keywords: Vec<String>,
}

pub fn kit(puzzle: &Puzzle, text: &str) -> Kit {
    let (forms, kind) = (puzzle.clue_forms(), kind_of(puzzle, text));
    let is_bare = |form: &&ClueForm| form.numbers().contains(&0) && form.token().is_none_or(|it| !it.contains('>'));
    let own =
        forms.iter().filter(is_bare).map(|form| (form.keyword().to_owned(), format!("puts “{}”", form.keyword())));
    let common =
        SUDOKU_TOOLS.iter().filter(|_| kind != GridKind::Board).map(|&(head, label)| (head.into(), label.into()));
    let mut tools: Vec<Tool> = Vec::new();
    for (head, label) in common.chain(own) {
        let takes_one_cell =
            form_of(&head, puzzle).is_some_and(|form| form.cells().contains(&1) && form.siting() != Siting::Wandering);
        tools.extend(tools.iter().all(|tool| tool.head != head).then_some(Tool { head, label, takes_one_cell }));
    }
    let tokens: Vec<String> = forms.iter().filter_map(ClueForm::token).collect();
    let signs_of =
        |token: &str| token.replace('>', "^v<>").replace('2', "?").chars().map(String::from).collect::<Vec<_>>();
    let wordless = forms.iter().filter(is_bare).filter(|form| form.token().is_none() && kind == GridKind::Board);
    let keywords: Vec<String> = wordless.map(|form| form.keyword().into()).collect();
    let has = |siting: Siting| forms.iter().any(|form| form.siting() == siting);
    let mut signs: Vec<String> = Vec::new();
    for sign in tokens.iter().flat_map(|token| signs_of(token)).chain(keywords.clone()) {
        signs.extend((!signs.contains(&sign)).then_some(sign));
    }
    let endings = tokens.iter().filter_map(|token| token.chars().last().filter(|&it| it != '2'));
    // `?` may still be the start of a longer token.
    let closing_signs =
        endings.flat_map(|it| signs_of(&it.to_string())).filter(|it| it != "?").chain(keywords).collect();
    let numbered =
        forms.iter().filter(|form| kind == GridKind::Board && form.token().is_none() && *form.numbers().start() > 0);
    let numbered: Vec<String> = numbered.map(|form| form.keyword().into()).collect();
    Kit {
        has_pairs: forms.iter().any(is_pair),
        has_lists: forms.iter().any(|form| form.token().is_some() && *form.numbers().end() > 1),
        numbered_keywords: if numbered.len() > 1 { numbered } else { Vec::new() },
        kind,
        tools,
        signs,
        closing_signs,
        has_tokens: !tokens.is_empty(),
        has_corner_clues: has(Siting::Corner),
        has_outside_clues: has(Siting::Outside) && kind == GridKind::Board,
    }
}

pub fn is_pair(form: &ClueForm) -> bool {
    form.token().is_some() && form.cells() == (2..=2)
}

pub fn form_of(head: &str, puzzle: &Puzzle) -> Option<ClueForm> {
    puzzle.clue_form(head.split(' ').next()?)
}
