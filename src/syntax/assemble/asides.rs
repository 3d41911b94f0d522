//! Captions, names and other text beside a puzzle. None sets a rule, so one that names a rule draws a warning.

use crate::diagnostic::{Code, Problem};
use crate::puzzle::{Division, Kind, Puzzle};
use crate::rules::by_keyword;
use crate::syntax::draft::Draft;
use crate::syntax::mending::addition;

/// What a puzzle lacks, if some words about it are true.
#[derive(Clone, Copy)]
enum Lack {
    /// A rule for the whole grid.
    Rule(&'static str),
    NoBoxes,
    Regions,
    Clues,
}

const VARIANTS: [(&[&str], Lack); 9] = [
    (&["sudoku x", "x sudoku", "sudokux", "xsudoku", "diagonal", "diagonals"], Lack::Rule("diagonals")),
    (&["windoku", "hyper", "hypersudoku"], Lack::Rule("windoku")),
    (&["anti knight", "antiknight", "knight", "knights"], Lack::Rule("anti-knight")),
    (&["anti king", "antiking"], Lack::Rule("anti-king")),
    (&["non consecutive", "nonconsecutive"], Lack::Rule("non-consecutive")),
    (&["disjoint"], Lack::Rule("disjoint-groups")),
    (&["latin", "futoshiki", "skyscraper", "skyscrapers"], Lack::NoBoxes),
    (&["jigsaw", "irregular", "squiggly", "nonomino", "regions"], Lack::Regions),
    (
        &[
            "killer",
            "killersudoku",
            "kenken",
            "cages",
            "thermo",
            "thermos",
            "arrow",
            "arrows",
            "kropki",
            "sandwich",
            "renban",
            "whisper",
            "whispers",
            "palindrome",
            "xv",
            "consecutive",
            "odd even",
            "even odd",
            "samurai",
            "greater than",
            "all dots",
            "anti queen",
            "inequalities",
            "constraints",
        ],
        Lack::Clues,
    ),
];

fn variants_in(text: &str) -> Vec<Lack> {
    // The shortest name, `xv`, is too rare to look for among ratings.
    if text.bytes().filter(u8::is_ascii_alphabetic).nth(2).is_none() {
        return Vec::new();
    }
    let words: Vec<&str> = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words = format!(" {} ", words.join(" ").to_lowercase());
    let is_there = |name: &&str| {
        words.match_indices(name).any(|(at, _)| words[..at].ends_with(' ') && words[at + name.len()..].starts_with(' '))
    };
    VARIANTS.iter().filter(|(names, _)| names.iter().any(is_there)).map(|&(_, lack)| lack).collect()
}

pub fn names_a_variant(text: &str) -> bool {
    !variants_in(text).is_empty()
}

pub fn check(draft: &mut Draft, puzzle: &Puzzle) {
    // A written rule may be any variant.
    if draft.asides.is_empty() || draft.registry.is_some() || puzzle.clues.iter().any(|it| it.definition.is_some()) {
        return;
    }
    let is_bare = puzzle.clues.is_empty() && !matches!(puzzle.layout.division, Division::Regions(_));
    let is_lacking = |lack: &Lack| match *lack {
        Lack::Rule(keyword) => {
            !puzzle.clues.iter().any(|it| Some(it.rule) == by_keyword(keyword) || *it.rule == crate::rules::DISTINCT)
        }
        Lack::NoBoxes => puzzle.kind == Kind::Sudoku && draft.header.is_none() && is_bare,
        Lack::Regions => matches!(puzzle.layout.division, Division::Boxes { .. }),
        Lack::Clues => is_bare,
    };
    let lacks = |&span| Some((span, variants_in(draft.source.text(span)).into_iter().find(is_lacking)?));
    let Some((span, lack)) =
        draft.asides.iter().find_map(lacks).filter(|_| draft.header.is_none_or(|it| it.1.line > 0))
    else {
        return;
    };
    let problem = Problem::new(Code::UnusedRule, "this names a rule, but sets none").at(span, "only a name");
    draft.warn(match lack {
        Lack::Rule(keyword) => {
            let problem =
                problem.help(format!("to set the rule, write `{keyword}` on a line of its own below the puzzle"));
            addition(puzzle, keyword)
                .into_iter()
                .fold(problem, |problem, splice| problem.offer(splice.span, splice.text))
        }
        Lack::NoBoxes => problem
            .help(format!("a grid with no header is a Sudoku; for no boxes, put `latin {}` above it", puzzle.size())),
        Lack::Regions => {
            problem.help("add `regions` and a label for each cell; without them, the boxes are the usual ones")
        }
        Lack::Clues => {
            problem.help("this is read as givens alone; write its other clues below it, as in `thermo r1c1..r1c4`")
        }
    });
}
