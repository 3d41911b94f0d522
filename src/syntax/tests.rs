use super::*;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solve::Limits;
use crate::testing::{self, gallery, sudoku_line};

/// Hands out a few bytes at a time, so that every boundary is tried.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn summary(puzzle: &Puzzle) -> String {
    let spans: Vec<_> =
        puzzle.givens.iter().map(|it| it.span).chain(puzzle.clues.iter().flat_map(|it| [it.span, it.head])).collect();
    let warnings: Vec<_> = puzzle.warnings().iter().map(|it| (it.to_string(), it.places())).collect();
    format!("{} {} {puzzle} {spans:?} {warnings:?}", puzzle.line(), puzzle.origin.is_one_line)
}

fn read(bytes: &[u8], scans: bool, chunk: usize) -> Vec<String> {
    let mut stream = Stream::new("test", Trickle(bytes, chunk));
    stream.scans = scans;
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
    let pieces: Vec<&str> = "0|9|64|99999999999999999999| |\n|\n\n|\r|\t|,|;|.|..|-|x|+|*|/|(|)|[|]|\"|#|:|r1c1|(0,0)|é|÷|\u{1b}|A|grid\n|cages\n|regions\n|sudoku\n|4\n|values 0..8\n|thermo ".split('|').collect();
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
                        crate::parse(&puzzle.to_string()).map(|it| it.to_string()).ok(),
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
        let reread = crate::parse(&puzzle.to_string()).unwrap();
        assert_eq!((reread.to_string(), &reread.notes), (puzzle.to_string(), &puzzle.notes));
        for text in [course_form(&puzzle), line_form(&puzzle)].into_iter().flatten() {
            let solutions = crate::parse(&text).map(|it| testing::brute_force(&it));
            assert_eq!(solutions.ok(), Some(testing::brute_force(&puzzle)), "{text}");
            short_forms += 1;
        }
    }
    assert!(short_forms > 100);
}
