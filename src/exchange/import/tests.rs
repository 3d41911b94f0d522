use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::Limits;
use crate::language::puzzle::CheckedPuzzle;
use crate::language::syntax::{course_form, line_form};
use crate::model::random::Random;
use crate::testing::{self, gallery, sudoku_line};

/// Hands out a few bytes at a time, so that every boundary is tried.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn summary(puzzle: &CheckedPuzzle) -> String {
    let spans: Vec<_> =
        puzzle.givens.iter().map(|it| it.span).chain(puzzle.clues.iter().flat_map(|it| [it.span, it.head])).collect();
    let warnings: Vec<_> = puzzle.warnings().iter().map(|it| (it.to_string(), it.places())).collect();
    format!("{} {} {puzzle} {spans:?} {warnings:?}", puzzle.line(), puzzle.origin.is_one_line)
}

fn read(bytes: &[u8], scans: bool, chunk: usize) -> Vec<String> {
    let stream = Stream::new("test", Trickle(bytes, chunk));
    summaries(if scans { stream } else { stream.without_scanners() })
}

fn summaries(stream: Stream<Trickle>) -> Vec<String> {
    let summaries = |item: Item| match item {
        Item::Puzzle(puzzle) => vec![summary(&puzzle)],
        Item::Plain(lines) => (0..lines.len()).map(|index| summary(&lines.puzzle(index))).collect(),
        Item::Malformed(malformed) => {
            malformed.diagnostics().iter().map(|it| format!("{it} {:?}", it.places())).collect()
        }
        Item::Notice(notice) => vec![notice.to_string()],
    };
    stream.flat_map(summaries).collect()
}

fn mutated(mut bytes: Vec<u8>, random: &mut Random) -> Vec<u8> {
    let pieces: Vec<&str> = "0|9|64|99999999999999999999| |\n|\n\n|\r|\t|,|;|.|..|-|x|+|*|/|(|)|[|]|\"|#|:|r1c1|(0,0)|é|÷|\u{1b}|A|grid\n|cages\n|regions\n|sudoku\n|4\n|values 0..8\n|thermo |board 2x3\n|map m\n|use kakuro\n|rule |require ".split('|').collect();
    for _ in 0..1 + random.below(3) {
        let at = random.below(bytes.len() + 1);
        let end = (at + random.pick(&[0, 0, 1, 1, 2, 12]).unwrap()).min(bytes.len());
        let piece = if random.percent(75) { random.pick(&pieces).unwrap() } else { "" };
        bytes.splice(at..end, piece.bytes());
    }
    bytes
}

#[test]
fn the_scanner_reads_lines_as_the_grammar_does() {
    let random = &mut Random::new(7, 0);
    let lines: Vec<String> = (0..20).map(|_| sudoku_line(30, false, random)).collect();
    let solved = format!(",{}", sudoku_line(81, false, random));
    let tails = [
        "",
        "",
        "",
        "\r",
        " ED=7.2/1.2",
        "\t# note",
        &solved,
        ",",
        " 4.30E+78",
        " r1c1",
        " x",
        " windoku",
        " 111222333111222333111222333444555666444555666444555666777888999777888999777888999",
        "\n#N/A",
        "\n",
        "\n# comment",
        "\nthermo r1c1 r1c2",
    ];
    let mut scanned = 0;
    for round in 0..1500 {
        let line = |_| {
            let cells = lines[random.below(lines.len())].replace('.', random.pick(&[".", "0"]).unwrap());
            format!(
                "{}{cells}{}\n",
                random.pick(&["", "", "", "0ebe2d ", "12,"]).unwrap(),
                random.pick(&tails).unwrap()
            )
        };
        let text: String = (0..5).map(line).collect();
        let bytes = if round % 3 == 0 { text.into_bytes() } else { mutated(text.into_bytes(), random) };
        assert_eq!(
            read(&bytes, true, usize::MAX),
            read(&bytes, false, usize::MAX),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
        scanned += Stream::new("test", &bytes[..]).filter(|item| matches!(item, Item::Plain(_))).count();
    }
    assert!(scanned > 500);
}

/// A board or a Latin square, with blocks and keyword clues of every sort that the scanners take.
fn plain_puzzle(random: &mut Random) -> String {
    let (is_board, rows) = (random.percent(60), 1 + random.below(6));
    let columns = if is_board { 1 + random.below(6) } else { rows };
    let mut text =
        if is_board { format!("board {rows}x{columns}\nvalues -1..12\n") } else { format!("latin {rows}\n") };
    text += "title \"Plain\"\n";
    let blocks: [(&str, &[&str]); 3] = match is_board {
        true => [
            ("grid", &[".", ".", ".", ".", "x", "0", "-1", "12"]),
            ("regions", &["A", "b", "7", "."]),
            ("map m", &[".", "4", "100"]),
        ],
        false => [("grid", &[".", ".", "0", "1"]), ("map a", &[".", "4"]), ("map b2", &["-7", "10"])],
    };
    for (keyword, symbols) in blocks {
        if random.percent(60) {
            let mut row =
                |_| (0..columns).map(|_| format!(" {:>2}", random.pick(symbols).unwrap())).collect::<String>() + "\n";
            text += &format!("{keyword}\n{}", (0..rows).map(&mut row).collect::<String>());
        }
    }
    text += "rule run2(ns: numbers, cs: cells): sum(cs) >= len(ns)\n";
    for _ in 0..random.below(5) {
        let head = random.pick(&["run2", "run2 3 -1", "sum 7", "odd", "allow 1", "given 1"]).unwrap();
        let (row, column) = (1 + random.below(rows), 1 + random.below(columns));
        let end = if head != "given 1" && random.percent(50) { format!("..r{row}c1") } else { String::new() };
        text += &format!("{head} r{row}c{column}{end}\n");
    }
    text
}

#[test]
fn the_scanners_read_clues_and_rows_as_the_grammar_does() {
    let (random, mut sound) = (&mut Random::new(12, 0), 0);
    for round in 0..1500 {
        let whole = (plain_puzzle(random) + &plain_puzzle(random)).into_bytes();
        let bytes = if round % 3 == 0 { whole } else { mutated(whole, random) };
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(read(&bytes, true, usize::MAX), read(&bytes, false, usize::MAX), "{text}");
        for puzzle in crate::Reader::new("test", &bytes[..]).flatten().map(|puzzle| puzzle.to_string()) {
            assert_eq!(canonical(&puzzle), Some(vec![puzzle]), "{text}");
            sound += 1;
        }
        assert_eq!(canonical(&tidied(&text)), canonical(&text), "{text}");
    }
    assert!(sound > 1000);
}

#[test]
fn a_run_of_cages_is_read_as_the_grammar_reads_each() {
    let random = &mut Random::new(33, 0);
    let cages = "3+ r1c1 r1c2\n3* r1c3..r2c3\n6* r2c1 r3c1\n5+ r2c2 r3c2\n2 r3c3\n";
    let parts = ["kenken 3\n", "kenken 3\n", "3\n", cages, cages, "\n", "title \"A\"\n", "diagonals\n", "# note\n"];
    for _ in 0..1000 {
        let rest: String = (0..4).filter_map(|_| random.pick(&parts)).collect();
        let whole = format!("kenken 3\n{cages}{rest}").into_bytes();
        let bytes = if random.percent(50) { whole } else { mutated(whole, random) };
        let expected = read(&bytes, false, usize::MAX);
        for chunk in [usize::MAX, 20 + random.below(40)] {
            assert_eq!(read(&bytes, true, chunk), expected, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn mutated_files_never_panic_and_read_alike_every_way() {
    let (random, files) = (&mut Random::new(8, 0), gallery());
    let reporter = miette::NarratableReportHandler::new();
    for _ in 0..3000 {
        let bytes = mutated(files[random.below(files.len())].clone(), random);
        let text = String::from_utf8_lossy(&bytes);
        if !bytes.contains(&0) {
            assert_eq!(read(&bytes, true, usize::MAX), read(&bytes, false, 1 + random.below(9)), "{text}");
        }
        let results: Vec<_> = crate::Reader::new("test", &bytes[..]).collect();
        assert!(!results.is_empty(), "{text}");
        for result in results {
            match result {
                Ok(puzzle) => {
                    assert_eq!(
                        crate::testing::parse(&puzzle.to_string()).map(|it| it.to_string()).ok(),
                        Some(puzzle.to_string()),
                        "{text}"
                    );
                    let _ = puzzle.solve(Limits::default().timeout(std::time::Duration::from_millis(2)));
                }
                Err(malformed) => {
                    assert!(malformed.diagnostics().iter().any(|it| it.is_error()), "{text}");
                    let mut report = String::new();
                    reporter.render_report(&mut report, &malformed).unwrap();
                    assert!(!report.contains('\u{1b}'), "{text}");
                }
            }
        }
    }
}

#[test]
fn every_written_form_reads_back_with_the_same_solutions() {
    let random = &mut Random::new(9, 0);
    let mut short_forms = 0;
    for round in 0..1500 {
        let mut puzzle = testing::puzzle(random);
        puzzle.notes[round % 3] = Some("a \"quoted\" \\ # title".into());
        puzzle.clues.retain(|clue| round % 2 == 0 || (round % 4 == 1 && clue.rule.is_cage()));
        let reread = crate::testing::parse(&puzzle.to_string()).unwrap();
        assert_eq!((reread.to_string(), &reread.notes), (puzzle.to_string(), &puzzle.notes));
        for text in [course_form(&puzzle), line_form(&puzzle)].into_iter().flatten() {
            let solutions = crate::testing::parse(&text).map(|it| testing::brute_force(&it));
            assert_eq!(solutions.ok(), Some(testing::brute_force(&puzzle)), "{text}");
            short_forms += 1;
        }
    }
    assert!(short_forms > 100);
}

fn canonical(text: &str) -> Option<Vec<String>> {
    crate::Reader::new("test", text.as_bytes()).map(|it| it.ok().map(|it| it.to_string())).collect()
}

fn readable_gallery() -> Vec<String> {
    gallery().into_iter().filter_map(|it| String::from_utf8(it).ok()).filter(|it| canonical(it).is_some()).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..ProptestConfig::default() }
}

/// A gallery file with comments and spaces added at some lines.
fn commented() -> impl Strategy<Value = (String, String)> {
    let changes = prop::collection::vec((any::<prop::sample::Index>(), 0..6), 1..6);
    (prop::sample::select(readable_gallery()), changes).prop_map(|(text, changes)| {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        for (index, change) in changes {
            let line = index.get_mut(&mut lines);
            *line = match change {
                0 => format!("# 1+2, r1c1 < [3]\n{line}"),
                1 => format!("{line}\n  // sudoku 4"),
                2 if !line.is_empty() => format!("{line}  # A: 1+2, r1c1"),
                // An indented line below a rule is part of it.
                3 if !text.contains("rule ") => format!("  {line} "),
                4 if line.contains("r1c") => line.replace(" r", " \t r"),
                _ => line.clone(),
            };
        }
        (text, lines.join("\n"))
    })
}

fn tidied(text: &str) -> String {
    crate::Reader::new("test", text.as_bytes()).tidied().ok().flatten().unwrap_or(text.into())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn comments_and_spacing_change_nothing((text, changed) in commented()) {
        prop_assume!(!text.contains('^') || !text.contains('<'), "the signs of a picture go by their columns");
        // A written statement keeps its comments and its spacing.
        let words = |puzzles: Vec<String>| {
            let lines = puzzles.iter().flat_map(|puzzle| puzzle.lines()).map(crate::language::syntax::grammar::before_comment);
            lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
        };
        prop_assert_eq!(canonical(&changed).map(words), canonical(&text).map(words));
    }

    #[test]
    fn tidying_keeps_the_meaning_and_the_comments_and_is_idempotent((_, text) in commented(), seed in 0..4000u64) {
        let damaged = String::from_utf8_lossy(&mutated(text.clone().into(), &mut Random::new(seed, 0))).into_owned();
        for text in [text, damaged] {
            let once = tidied(&text);
            prop_assert_eq!(canonical(&once), canonical(&text));
            prop_assert_eq!(&tidied(&once), &once);
            for kept in ["#", "//"] {
                prop_assert_eq!(once.matches(kept).count(), text.matches(kept).count());
            }
        }
    }

    #[test]
    fn the_tree_holds_all_of_a_puzzle(seed in 0..100_000u64) {
        use crate::language::syntax::grammar::{Rule, is_space, parse};
        let random = &mut Random::new(seed, 0);
        let body = mutated(testing::puzzle(random).to_string().split_once('\n').unwrap().1.into(), random);
        let text = format!("latin 4\n{}", String::from_utf8_lossy(&body).replace('\r', "\n"));
        let tree = parse(Rule::passage, &text).unwrap().next().unwrap();
        let rest = text[tree.as_span().end()..].trim_start_matches(is_space);
        let is_spent = rest.lines().all(crate::language::syntax::is_trivia);
        let next = rest.lines().find(|line| !crate::language::syntax::is_trivia(line)).unwrap_or("");
        prop_assert!(is_spent || parse(Rule::only_start, next).is_some(), "{rest}");
    }
}

#[test]
fn a_pipe_reads_alike_however_its_bytes_arrive() {
    let (random, files) = (&mut Random::new(11, 0), gallery());
    let line = sudoku_line(30, false, random);
    let extras =
        [format!("{line}\ndiagonals\n{line}\n"), format!("{}\n", ". ".repeat(16)).repeat(15) + &"9 ".repeat(16)];
    for bytes in
        files.iter().map(Vec::as_slice).chain(extras.iter().map(String::as_bytes)).filter(|it| !it.contains(&0))
    {
        let [whole, slow] =
            [usize::MAX, 1].map(|chunk| summaries(Stream::new("test", Trickle(bytes, chunk)).interactive(true)));
        assert_eq!(slow, whole, "{}", String::from_utf8_lossy(bytes));
    }
}
