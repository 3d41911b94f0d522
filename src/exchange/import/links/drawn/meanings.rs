//! The rules that a drawing may stand for, and the words that name each.

use std::collections::BTreeMap;

use super::colour::Colour;
use super::group::Form::{self, *};
use super::wording::Wording;

/// Each number that the text gives a meaning costs a trial on every group.
const MAX_NUMBERS: usize = 6;

/// The head of a clue, what its drawings must be, and its [cues](super::wording). A family is tried in this order.
const MEANINGS: &[(&str, Form, &[&str])] = &[
    (
        "whisper #",
        Line,
        &[
            "differ|apart|whisper & least #|# or more|# or greater|# or higher",
            "minimum of #|minimum difference of #|minimum difference #",
        ],
    ),
    ("whisper", Line, &["german"]),
    ("whisper 4", Line, &["dutch"]),
    ("whisper", Line, &["whisper"]),
    ("renban", Figure, &["renban", "consecutive & any order|set|sequence|non repeating|run|some order & !nabner"]),
    (
        "nabner",
        Figure,
        &["nabner", "line & consecutive & no 2|not be consecutive|cannot be consecutive|non consecutive"],
    ),
    (
        "region-sum",
        Stretches,
        &[
            "region sum|equal sum",
            "box|boxes|region & same|equal & sum|total & line|segment",
            "box|boxes|region & divid|split|cut & line",
        ],
    ),
    ("palindrome", Line, &["palindrom", "read & same & backward|direction|both ways|either end"]),
    ("zipper", Line, &["zipper", "equal distance|same distance|equidistant & sum|add|total"]),
    ("entropic", Line, &["entrop", "low & high & middle|medium|mid", "123|1 2 3|1 3 & 456|4 5 6|4 6 & 789|7 8 9|7 9"]),
    ("modular 3", Line, &["modul|mod 3", "147|1 4 7 & 258|2 5 8", "remainder & 3"]),
    ("modular 2", Line, &["parity & line & !same parity", "odd & even & alternat|adjacent|neighbo"]),
    (
        "sum-line #",
        Line,
        &[
            "line & segment|group|string|section|divid & sum to #|sum of #|add to #|add up to #|total #",
            "# line|# sum line & sum",
        ],
    ),
    ("sum #", Line, &["line & sum to #|add to #|add up to # & !segment|group|string|section|divid|adjacent"]),
    ("odd", Line, &["line & only odd|are odd|be odd|all odd & !even"]),
    ("even", Line, &["line & only even|are even|be even|all even & !odd"]),
    ("same-parity", Line, &["line & same parity|all odd or all even|all even or all odd"]),
    ("distinct", Line, &["line & not repeat|cannot repeat & !consecutive|cage|diagonal|segment|row"]),
    (
        "sequence",
        Line,
        &[
            "arithmetic & sequence|progression",
            "line & in order|sequence & constant difference|same difference|same amount",
        ],
    ),
    (
        "same-difference",
        Line,
        &["same difference|constant difference|same amount", "difference between & adjacent|neighbo & line"],
    ),
    ("consecutive-line", Line, &["line & adjacent|neighbo|in order & consecutive & !not|cannot|non|any order"]),
    ("factor-line", Line, &["line & factor|multiple of the other|divisible by the other|integer multiple"]),
    ("multiple-line #", Line, &["line & 3 & sum & multiple of #|divisible by #"]),
    (
        "same-total",
        LineTotals,
        &["line & all|every|each & same sum|same total|same number & !segment|box|boxes|region|circle"],
    ),
    ("thermo", Thermo, &["thermo|bulb & !slow|the same|equal", "increas & line & !the same|equal"]),
    ("slow-thermo", Thermo, &["slow & thermo", "thermo|bulb & the same|equal|not decrease|never decrease"]),
    (
        "two-way-thermo",
        Line,
        &[
            "thermo & bulbless|bulb less|ambiguous|missing|invisible|hidden",
            "line & increas & 1 end|1 direction|either",
        ],
    ),
    ("arrow", Arrow, &["arrow & sum|add|total|standard|normal|usual"]),
    (
        "between",
        Ends,
        &[
            "between line",
            "between & circle|ends & line & !sum",
            "line & circle & greater|larger|higher & less|smaller|lower",
        ],
    ),
    ("double-arrow", Ends, &["double arrow", "sum|total & line & circle & end|both|2 circle|attached circles"]),
    ("split-peas", Ends, &["split pea|concatenat", "sum & line & circle & 2 digit"]),
    ("lockout #", Ends, &["lockout|diamond & least #|# or more"]),
    ("lockout 4", Ends, &["lockout"]),
    ("distinct", Diagonal, &["diagonal & repeat|contain|unique|distinct|differ|once|sudoku|apply"]),
    ("three-digits", DiagonalCells, &["diagonal & 3 distinct|3 different|3 unique", "antidiagonal|anti diagonal"]),
    (
        "white-dot",
        Dot,
        &[
            "white dot|white kropki",
            "kropki & !black",
            "consecutive|differ by 1|difference of 1 & dot|separat|join|connect|between|circle",
        ],
    ),
    (
        "black-dot",
        Dot,
        &[
            "black dot|black kropki",
            "kropki & !white",
            "double|twice|ratio|half & dot|separat|join|connect|between|circle",
        ],
    ),
    ("difference #", Dot, &["differ by #|difference of #|differ by exactly # & dot|separat|join|connect & !or more"]),
    ("ratio #", Dot, &["ratio & 1 #|# 1|1 to #", "# times & dot|separat|join|connect"]),
    ("sum #", Dot, &["sum to #|sum of #|add to #|add up to #|total # & dot|separat|join|connect"]),
    ("whisper #", Dot, &["differ & least #|# or more & dot|separat & !line"]),
    ("modular 2", Dot, &["dot & different parity|opposite parity|1 odd|1 even|1 is odd|1 is even"]),
    ("difference", NumberedDot, &["differ"]),
    ("ratio", NumberedDot, &["ratio"]),
    ("sum", NumberedDot, &["sum|add|total"]),
    ("xv", Letter, &["xv", "x|v & 10|5|sum|add"]),
    ("greater", Sign, &["inequalit|greater than|less than|chevron", "point & smaller|lower|lesser"]),
    ("quad", Quad, &["quad", "circle & surround|4 cell|touch|2x2|around|adjacent"]),
    ("sum", NumberedCorner, &["sum|total & 4|surround|2x2"]),
    ("quad-sum", Corner, &["quad sum", "sum of the other 3"]),
    ("consecutive-set", Corner, &["consecutive & 4|2x2 & surround|around|touch"]),
    ("odd", Circle, &["odd & circle|grey|gray|shaded & !count|number of|how many"]),
    ("even", Circle, &["even & circle & !square|count|number of|how many"]),
    (
        "counting-circles",
        CountedCircles,
        &["counting circle", "circle & how many|number of circle|that many|count|times"],
    ),
    ("even", Square, &["even & square|grey|gray|shaded & !count|number of|how many"]),
    ("odd", Square, &["odd & square|shaded & !circle|count|number of|how many"]),
    ("allow 2 3 5 7", Square, &["prime & shaded|highlight|square|grey|gray & !sum|total"]),
    ("maximum", Square, &["fortress|maximum", "greater|larger|higher|bigger & adjacent|neighbo|orthogonal|surround"]),
    ("minimum", Square, &["minimum & !differ", "less|smaller|lower & adjacent|neighbo|orthogonal|surround"]),
    ("column-indexer", Square, &["index|159", "column & indicat|position|which column"]),
    ("row-indexer", Square, &["index", "row & indicat|position|which row"]),
    (
        "distinct",
        Area,
        &[
            "extra region|windoku",
            "shaded|grey|gray|colour|color|highlight & region|area|cell & repeat|1 to 9|1 9|once",
        ],
    ),
    ("consecutive-set", Area, &["shaded|grey|gray|colour|color & region|area & consecutive"]),
    ("clone", Twins, &["clone", "same|identical & position & region|area|shape|cage"]),
    ("magic-square", Block, &["magic square"]),
    ("sum", NumberedCage, &["killer", "cage & sum|add|total"]),
    (
        "distinct",
        Cage,
        &[
            "killer cage & !may repeat|can repeat",
            "cage & not repeat|cannot repeat|no repeat|without repeat|not contain repeat",
            "cage & not be repeat|cannot be repeat|distinct|unique|once",
        ],
    ),
    ("consecutive-set", Cage, &["cage & renban|consecutive"]),
    ("same-total", CageTotals, &["cage & same sum|same total|same number|same value|equal sum"]),
    ("sum", LittleKiller, &["little killer", "diagonal|outside & sum|add|total"]),
    ("sandwich", Outside, &["sandwich", "between & 1 & 9|6|8 & sum|total"]),
    ("x-sum", Outside, &["x sum|xsum", "first x|first n & sum|total"]),
    ("skyscraper", Outside, &["skyscraper|building"]),
    ("numbered-room", Outside, &["numbered room", "nth|xth"]),
    ("hidden-skyscraper", Outside, &["hidden skyscraper"]),
    ("magic-square", MiddleBox, &["magic square & central|centre|center|middle|box 5"]),
    ("anti-knight", Grid, &["knight|antiknight"]),
    (
        "anti-king",
        Grid,
        &["king|antiking", "diagonal & touch|adjacent|neighbo|meet & same|identical|repeat|equal|different"],
    ),
    ("disjoint-groups", Grid, &["disjoint", "position|place|location & box|boxes|region & same|correspond|relative"]),
    ("windoku", Grid, &["windoku"]),
    ("diagonals", Grid, &["main diagonal|long diagonal|both diagonal|major diagonal|sudoku x"]),
    ("global-entropy", Grid, &["global entropy", "2x2 & low|123|1 2 3|entrop"]),
    ("global-mod", Grid, &["global mod", "2x2 & modul|147|1 4 7|remainder"]),
    ("dutch-flatmates", Grid, &["flatmate|flat mate", "5 & 1 & 9 & above & below"]),
    ("no-three-of-a-parity", Grid, &["3 & odd|parity & even|parity & row & column"]),
    ("least-difference #", Grid, &["adjacent|neighbo & differ & least # & !line"]),
    ("all-dots", Grid, &[ALL_DOTS, NEGATIVE]),
    (
        "non-consecutive",
        Grid,
        &[
            "nonconsecutive|non consecutive",
            "consecutive & adjacent|neighbo|orthogonal|edge|border & not|cannot|no|never",
        ],
    ),
    ("all-white-dots", Grid, &[ALL_DOTS, NEGATIVE, "consecutive & without|unless|not separat"]),
    (
        "all-black-dots",
        Grid,
        &[ALL_DOTS, NEGATIVE, "ratio|double & adjacent|neighbo|orthogonal|edge & not|cannot|no|never"],
    ),
    (
        "all-xv",
        Grid,
        &[ALL_LETTERS, NEGATIVE, "adjacent|neighbo|orthogonal|edge|domino & 5 & 10 & not|cannot|no|never"],
    ),
    (
        "all-x",
        Grid,
        &[
            "all|every & x & given|shown|marked & !not|necessarily",
            "adjacent|neighbo|orthogonal|edge|domino & sum|summing|add & 10 & not|cannot|no|never",
        ],
    ),
    (
        "all-v",
        Grid,
        &[
            "all|every & v & given|shown|marked & !not|necessarily",
            "adjacent|neighbo|orthogonal|edge|domino & sum|summing|add & 5 & not|cannot|no|never",
        ],
    ),
];
const ALL_DOTS: &str = "all|every & dot|kropki & given|shown|marked & !not all|necessarily";
const ALL_LETTERS: &str = "all|every & x|v|xv & given|shown|marked & !not all|necessarily";
const NEGATIVE: &str = "negative constraint & !no|not";

/// A meaning that a rules text names.
pub struct Named {
    pub head: String,
    pub form: Form,
    /// Those in the sentences that name it.
    pub colours: Vec<&'static str>,
}

impl Named {
    pub fn suits(&self, colour: Option<Colour>) -> bool {
        colour.is_some_and(|colour| colour.words().iter().any(|word| self.colours.contains(word)))
    }
}

pub fn named_in(wording: &Wording) -> Vec<Named> {
    let mut named = Vec::new();
    for &(head, form, cues) in MEANINGS {
        let mut colours = BTreeMap::<Option<i64>, Vec<&str>>::new();
        for sentence in &wording.0 {
            for numbers in cues.iter().filter_map(|cue| sentence.find(cue)) {
                let numbers = numbers.into_iter().filter(|&number| number > 1).map(Some);
                for number in numbers.chain((!head.contains('#')).then_some(None)) {
                    colours.entry(number).or_default().extend(sentence.colours());
                }
            }
        }
        // The widest gap is first, since a line that keeps it keeps the others too.
        for (number, colours) in colours.into_iter().rev().take(MAX_NUMBERS) {
            named.push(Named { head: head.replace('#', &number.unwrap_or_default().to_string()), form, colours });
        }
    }
    named
}

/// Clues of one family say more or less of the same thing, so a group takes only one.
pub fn family(clue: &str) -> &str {
    match clue.split(' ').next().unwrap_or_default() {
        "slow-thermo" | "two-way-thermo" => "thermo",
        "same-difference" => "sequence",
        "sum-line" => "sum",
        "white-dot" => "difference",
        "black-dot" => "ratio",
        "rising-diagonal" | "falling-diagonal" => "diagonals",
        "non-consecutive" | "all-white-dots" | "all-black-dots" => "all-dots",
        "all-x" | "all-v" => "all-xv",
        keyword => keyword,
    }
}
