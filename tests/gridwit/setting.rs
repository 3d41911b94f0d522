//! `complete`, `generate` for any kind, and the smaller tools for setters.

use gridwit::{Generator, Grade, Limits, Puzzle};

use crate::common::{command, finish, run};

const TIDES: &str = "# Mine.\nsudoku 4\nrule tide(line: line):\n    draw line blue\n    \
    all(b = a + c or b = abs(a - c) for a, b, c in windows(line, 3))  # so far\n";

fn count_to_two(text: &str) -> usize {
    gridwit::parse(text).unwrap().solutions(Limits::default()).take(2).count()
}

fn first(generator: Generator) -> Puzzle {
    generator.seed(1).puzzles(1, Limits::default()).next().unwrap().unwrap_or_else(|failure| panic!("{failure}"))
}

#[test]
fn a_draft_keeps_its_text_and_gains_only_needed_clues() {
    let mosaic = "board 4\nvalues 0..1\nrule near(n: number, c: cell): c + sum(around(c)) = n\n";
    let drafts = [
        (TIDES, "tide,given"),
        (mosaic, "near"),
        ("sudoku 4\n", "thermo,arrow"),
        ("latin 4\n", "skyscraper,given"),
        ("sudoku 4\n", "quad,xv,sum"),
        ("sudoku 4\n", "cage"),
        ("slitherlink 3\n", "sides"),
    ];
    for (draft, rules) in drafts {
        let made = run(&format!("complete --seed 1 --add {rules}"), draft);
        let added: Vec<&str> =
            made.stdout.strip_prefix(draft).unwrap_or_else(|| panic!("{}", made.stderr)).lines().collect();
        assert!(!added.is_empty() && count_to_two(&made.stdout) == 1, "{}", made.stdout);
        for line in added {
            assert_eq!(count_to_two(&made.stdout.replace(&format!("{line}\n"), "")), 2, "{line} in {}", made.stdout);
        }
    }
}

#[test]
fn a_draft_keeps_its_line_ends_and_a_link_is_rewritten() {
    let made = run("complete --seed 1", "sudoku 4\r\nthermo r1c1..r1c3").stdout;
    assert!(made.starts_with("sudoku 4\r\nthermo r1c1..r1c3\r\ngiven ") && made.ends_with("\r\n"), "{made:?}");
    let link = run("convert --to iss", "sudoku 4\nthermo r1c1..r1c3").stdout;
    assert_eq!(count_to_two(&run("complete --seed 1", link).stdout), 1);
}

#[test]
fn a_draft_gets_its_grade_and_its_symmetry_on_any_threads() {
    let made = |threads: usize| {
        run(
            &format!("complete --difficulty medium --symmetry rotate --count 3 --seed 5 --threads {threads}"),
            "sudoku 6\nanti-king",
        )
        .stdout
    };
    assert_eq!(made(1), made(2));
    let puzzles: Vec<Puzzle> = gridwit::Reader::new("made", made(1).as_bytes()).map(Result::unwrap).collect();
    assert_eq!(puzzles.len(), 3);
    for puzzle in puzzles {
        let cells: Vec<(usize, usize)> = puzzle.givens().into_iter().map(|(cell, _)| cell).collect();
        assert!(cells.iter().all(|&(row, column)| cells.contains(&(5 - row, 5 - column))), "{puzzle}");
        assert_eq!(puzzle.explain(Limits::default()).unwrap().grade(), Grade::Medium);
    }
}

#[test]
fn a_draft_that_cannot_be_completed_says_why() {
    let cases = [
        ("", "sudoku 4\nthermo r1c1 r1c2\nthermo r1c2 r1c1", 1, "no solution"),
        ("--add odd", "latin 4", 3, "still differ in r"),
        ("--add never", "latin 3\nrule never(a: cell, b: cell): a + b > 9", 3, "found no such clues"),
        ("--add thermo --symmetry rotate", "sudoku 4", 2, "none is to be added"),
        ("--add odd,given --symmetry rotate", "sudoku 6\nodd r1c1\ngiven 2 r6c6\nodd r5c2", 3, "clue at r6c6"),
        ("--add thremo", "sudoku 4", 2, "did you mean `thermo`"),
        ("--add anti-king", "sudoku 4", 2, "whole grid"),
        ("", "sudoku 4\n\nsudoku 4", 2, "one draft"),
    ];
    for (options, draft, code, words) in cases {
        let refused = run(&format!("complete --seed 1 {options}"), draft);
        let message = refused.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(refused.code == code && refused.stdout.is_empty() && message.contains(words), "{message}");
    }
}

#[test]
fn every_kind_of_the_library_is_generated() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/kinds")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let kind = path.file_stem().unwrap().to_str().unwrap();
        let size = match kind {
            "samurai" => 21,
            "binairo" | "kakuro" => 6,
            _ => 5,
        };
        let grade = if ["lits", "numberlink"].contains(&kind) { Grade::Medium } else { Grade::Easy };
        let generator = Generator::of_kind(kind).size(size).grade(grade).seed(1);
        let puzzle =
            generator.puzzles(1, Limits::default()).next().unwrap().unwrap_or_else(|it| panic!("{kind}: {it}"));
        assert_eq!(count_to_two(&puzzle.to_string()), 1, "{puzzle}");
        assert_eq!(puzzle.explain(Limits::default()).unwrap().grade(), grade, "{puzzle}");
    }
}

#[test]
fn each_vary_line_of_the_library_is_well_formed() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/library")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        if text.contains("\nvary ") {
            // As a file of the user's, it is read in full.
            let open = move |_: &str, name: &str| Ok((name.to_owned(), text.clone()));
            let read =
                gridwit::Reader::new("test", &b"latin 4\nuse \"own.rules\""[..]).with_rules(open).next().unwrap();
            let places =
                read.err().into_iter().flat_map(|it| it.diagnostics().to_vec()).flat_map(|it| it.places().to_vec());
            let lines: Vec<String> = std::fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
            let at_fault: Vec<_> =
                places.filter(|it| it.file().is_some() && lines[it.line() - 1].starts_with("vary")).collect();
            assert_eq!(at_fault, [], "{}", path.display());
        }
    }
}

#[test]
fn a_users_own_kind_is_generated() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "values 0..1\nrule near(n: number, c: cell): c + sum(around(c)) = n\nvary near\nvary solution where sum(cells) = 9\n";
    std::fs::write(folder.path().join("mosaic.rules"), rules).unwrap();
    let made = finish(command("generate mosaic.rules --size 4x5 --seed 1").current_dir(&folder), b"").stdout;
    assert!(made.starts_with("board 4x5\nuse \"mosaic.rules\"\nnear "), "{made}");
    let checked = finish(command("check --format json").current_dir(&folder), made.as_bytes()).objects().remove(0);
    assert!(checked["status"] == "unique" && checked["solutions"].to_string().matches('1').count() == 9, "{checked}");
}

#[test]
fn a_bad_wish_or_a_bad_vary_line_is_refused() {
    for (arguments, words) in [
        ("masyo", "`masyu`"),
        ("binairo --size 7", "rules that size out; try `--size 6x6` or `--size 8x8`"),
        ("binairo --size 20x5", "; try `--size 20x4` or `--size 20x6`"),
        ("samurai --size 7", "; try `--size 21x21`"),
        ("star-battle --size 7x9", "; try `--size 7x7`"),
        ("hashi --symmetry rotate", "no say in where each `island` stands"),
        ("nonogram --symmetry mirror", "this kind has none"),
        ("masyu --size 99", "3 to 30"),
        ("hidato --size 9", "over 64"),
    ] {
        let refused = run(&format!("generate {arguments}"), "");
        let message = refused.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(refused.code == 2 && message.contains(words), "{message}");
    }
    for line in ["vary nothing", "vary given where true", "vary thermo on"] {
        assert!(gridwit::parse(&format!("sudoku 4\n{line}")).is_err(), "{line}");
    }
    assert_eq!(count_to_two("latin 2\nrule vary(a: cell, b: cell): a < b\nvary r1c1 r1c2"), 1);
}

#[test]
fn a_small_puzzle_is_easy_unless_its_kind_hardly_ever_is() {
    for (kind, grade) in [("masyu", Grade::Easy), ("numberlink", Grade::Medium)] {
        assert_eq!(first(Generator::of_kind(kind).size(4)).explain(Limits::default()).unwrap().grade(), grade);
    }
}

#[test]
fn a_series_has_one_grade() {
    let made = run("generate lits --size 4 --seed 1 --count 6", "").stdout;
    let grades = run("grade --format line", made).stdout;
    assert!(["easy\n".repeat(6), "medium\n".repeat(6)].contains(&grades), "{grades}");
}

#[test]
fn a_loop_covers_most_of_its_board() {
    let puzzle = first(Generator::of_kind("masyu").size(6).grade(Grade::Easy));
    let tracks = run("solve", puzzle.to_string()).stdout;
    assert!(tracks.matches(['-', '|']).count() >= 27, "{tracks}");
}

#[test]
fn a_shakashaka_has_triangles() {
    let made = run("generate shakashaka --difficulty easy --seed 3", "").stdout;
    let solution = run("solve", &made).stdout;
    assert!(solution.matches(['1', '2', '3', '4']).count() >= 13, "{made}{solution}");
}

#[test]
fn a_seed_picks_a_solution() {
    let solved = |seed: u64| run(&format!("solve --seed {seed}"), "sudoku 6").stdout;
    assert!(solved(1) == solved(1) && solved(1) != solved(2));
    assert_eq!(run("check", solved(3)).code, 0);
}

#[test]
fn check_suggests_a_clue_of_the_drafts_own_rules() {
    let draft = "latin 3\ngiven 1 r1c1\ngreater r1c2 r1c3\n";
    let outcome = run("check --why --format json", draft).objects().remove(0);
    let clue = outcome["suggested_clue"].as_str().unwrap();
    assert!(clue.starts_with("greater ") && count_to_two(&format!("{draft}{clue}")) == 1, "{clue}");
}

#[test]
fn a_draft_with_one_solution_keeps_it() {
    let draft = "sudoku 6\nall-xv\nxv 5 r1c2 r1c3\nxv 5 r3c5 r4c5\nxv 5 r5c1 r6c1\nxv 10 r5c4 r4c4\ngiven 3 r2c3\n";
    assert_eq!(run("complete --add xv --seed 1", draft).stdout, draft);
    let easier = run("complete --add xv,given --difficulty easy --seed 1", draft).stdout;
    assert_eq!(run("solve", &easier).stdout, run("solve", draft).stdout);
}

#[test]
fn a_clue_that_waits_for_others_is_not_blamed() {
    let clash =
        run("complete --add white-dot,black-dot", "sudoku 6\nall-dots\nthermo r1c1 r1c2 r1c3\nthermo r1c3 r1c2\n");
    assert!(clash.stderr.contains("thermo") && !clash.stderr.contains("`all-dots`"), "{}", clash.stderr);
    let lonely = run("complete --add maximum,given --seed 1", "sudoku 6\nmaximum r2c2\ngiven 3 r2c2\ngiven 6 r2c3\n");
    assert!(!lonely.stderr.contains("no solution"), "{}", lonely.stderr);
}

#[test]
fn a_kind_is_completed_with_its_own_clues() {
    let drafts = [("nurikabe 5\nisland 3 r1c1\n", "island"), ("akari 5\nblack 2 r2c2\n", "black")];
    for (draft, keyword) in drafts {
        let made = run("complete --seed 1", draft);
        assert!(made.stdout.lines().skip(1).all(|line| line.starts_with(keyword)), "{}", made.stdout);
        assert_eq!(count_to_two(&made.stdout), 1, "{}", made.stderr);
    }
    let runs = "kakuro 2\nrun 3 row 1\nrun 3 row 2\nrun 3 column 1\nrun 3 column 2\n";
    assert!(run("complete", runs).stdout.strip_prefix(runs).unwrap().starts_with("given "));
    let caged = run("complete --add cage --seed 1", "kenken 4\n").stdout;
    assert!(count_to_two(&caged) == 1 && gridwit::parse(&caged).unwrap().warnings().is_empty(), "{caged}");
}

#[test]
fn a_fault_in_a_vary_line_is_named() {
    let cases = [
        ("vary values", "lacks the numbers"),
        ("vary regions", "lacks the sizes"),
        ("vary regions with [-1]", "start at 1"),
        ("vary rectangular-rooms with [2, 3]", "find rooms"),
        ("vary given on 5", "expected a cell"),
        ("vary solution where 5", "but found a number"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rules");
    for (line, message) in cases {
        std::fs::write(&path, format!("values 0..1\n{line}\n")).unwrap();
        let generator = Generator::of_kind(path.to_str().unwrap()).size(3);
        let failure = generator.puzzles(1, Limits::default()).next().unwrap().unwrap_err().to_string();
        assert!(failure.contains(message), "{line}: {failure}");
    }
}

#[test]
fn a_number_may_be_negative() {
    let rules = "rule lead(n: number, a: cell, b: cell): a - b - 9 = n\n";
    let made = run("complete --add lead,given --seed 1", format!("sudoku 4\n{rules}")).stdout;
    assert!(made.contains("\nlead -") && count_to_two(&made) == 1, "{made}");
}

#[test]
fn a_blank_draft_whose_one_solution_is_empty_gets_clues() {
    for kind in ["hashi", "tents", "numberlink"] {
        let made = run("complete --seed 1", format!("{kind} 5\n")).stdout;
        assert!(made.lines().count() > 2, "{made}");
        assert_eq!(run("check", &made).stdout.lines().next(), Some("unique"), "{made}");
    }
}

#[test]
fn a_draft_with_one_solution_is_not_passed_off_as_another_grade() {
    let easy = run("generate sudoku --size 6 --difficulty easy --seed 1", "").stdout;
    let refused = run("complete --difficulty hard --seed 1", easy);
    assert_eq!((refused.code, refused.stdout.as_str()), (2, ""));
}

#[test]
fn a_room_of_galaxies_has_one_dot() {
    assert_eq!(count_to_two("galaxies 3\ncentre r2c2\n"), 1);
    assert_eq!(count_to_two("galaxies 3\ncentre r2c2\ncentre r2c2\n"), 0);
}

#[test]
fn a_clue_that_changes_the_rules_of_others_stays_only_if_it_is_needed() {
    let draft = "board 6x6\nuse akari\nblack 2 r3c3\n";
    for seed in 1..=8 {
        let made = run(&format!("complete --seed {seed}"), draft).stdout;
        assert_eq!(count_to_two(&made), 1, "{made}");
        for line in made.strip_prefix(draft).unwrap().lines() {
            assert_ne!(count_to_two(&made.replace(&format!("{line}\n"), "")), 1, "{line} in {made}");
        }
    }
}

#[test]
fn a_clue_that_always_stays_says_something() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "values 0..1\nrule roof(c: cell): all(d = 0 for d in ray(c, -1, 0)[1..1])\n\
        vary given\nvary roof always on [c for c in cells if c = 1]\n";
    std::fs::write(folder.path().join("roofs.rules"), rules).unwrap();
    let made = finish(command("generate roofs.rules --size 3 --count 8 --seed 1").current_dir(&folder), b"").stdout;
    assert!(made.contains("roof r2") && !made.contains("roof r1"), "{made}");
}

#[test]
fn a_clue_that_sees_far_takes_no_more_than_easy_steps() {
    let puzzle = first(Generator::of_kind("kurodoko").size(10).grade(Grade::Easy));
    let walkthrough = puzzle.explain(Limits::default()).unwrap();
    assert_eq!((count_to_two(&puzzle.to_string()), walkthrough.grade()), (1, Grade::Easy), "{puzzle}");
}

#[test]
fn a_large_board_gets_more_than_one_dig() {
    let puzzle = first(Generator::of_kind("slant").size(30).grade(Grade::Easy));
    assert_eq!(run("grade --format line", puzzle.to_string()).stdout, "easy\n");
}

#[test]
fn a_kind_with_no_clue_to_spare_climbs_to_a_hard_grade() {
    let generated = run("generate tents --size 7 --difficulty hard --seed 2", "");
    assert_eq!(run("grade --format line", generated.stdout).stdout, "hard\n", "{}", generated.stderr);
}

#[test]
fn a_blank_akari_does_not_trap_the_search_in_an_empty_row() {
    let solved = run("solve --timeout 60 --format json", "akari 14\n").objects().remove(0);
    let lamps = solved["solutions"][0].to_string().matches('1').count();
    assert_eq!(lamps, 14, "{solved}");
}
