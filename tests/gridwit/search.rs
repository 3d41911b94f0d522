//! `solve --search`, its trace and its events.

use std::io::{BufRead, BufReader};

use gridwit::{Limits, Method, SearchEvent};

use crate::common::{KENKEN, SUDOKU, command, run};

const METHODS: [Method; 3] = [Method::Plain, Method::Forward, Method::Fewest];

#[test]
fn the_counts_are_those_of_a_students_program() {
    for (method, placements) in [("plain", 27_421), ("forward", 2607), ("fewest", 73)] {
        let outcome = run(&format!("solve --format json --search {method}"), SUDOKU).objects().remove(0);
        assert_eq!(outcome["placements"], placements);
        assert_eq!(outcome["solutions"], run("solve --format json", SUDOKU).objects()[0]["solutions"]);
    }
    assert_eq!(run("solve --search plain --format line", "latin 2").stdout, "1221 # placements: 4\n");
}

#[test]
fn each_method_finds_every_solution_once() {
    let puzzles = [
        KENKEN,
        "sudoku 4\nanti-knight\ngiven 1 r1c1",
        "latin 4\nnon-consecutive",
        "sudoku 4\nthermo r1c1..r1c3\n5+ r4c1 r4c2\ndiagonals",
        "slitherlink 2\nsides 2 r1c1",
        "board 2x3\nfind rooms",
        "board 1x2\nvalues 0..1\nhidden layer spare 0..2\nrequire spare(r1c1) >= r1c2",
        "board 1x2\nvalues 1..100\nrequire r1c1 + 30 = r1c2",
        "latin 3\ngiven 1 r1c1\ngiven 1 r1c3",
    ];
    for (text, method) in puzzles.into_iter().flat_map(|text| METHODS.map(|method| (text, method))) {
        let puzzle = gridwit::parse(text).unwrap();
        let solved = |event| if let Ok(SearchEvent::Solved(solution)) = event { Some(solution) } else { None };
        let found: Vec<_> = puzzle.backtrack(method, Limits::default()).filter_map(solved).collect();
        let expected: Vec<_> = puzzle.solutions(Limits::default()).map(Result::unwrap).collect();
        assert!(found.len() == expected.len() && expected.iter().all(|it| found.contains(it)), "{method:?} on {text}");
    }
}

#[test]
fn the_trace_has_each_event() {
    let text = "latin 2\ngreater r1c1 r1c2";
    let lines =
        "     1 place r1c1 = 1\n     1 dead end: nothing fits r1c2\n     1 take back r1c1 = 1\n     2 place r1c1 = 2\n";
    assert!(run("solve --trace", text).stdout.starts_with(lines));
    let objects = run("solve --trace --format json", text).objects();
    let events: Vec<&str> = objects.iter().filter_map(|it| it["event"].as_str()).collect();
    assert_eq!(events, ["place", "dead_end", "retreat", "place", "place", "place", "place"]);
    assert_eq!(objects[7]["placements"], 5);
}

#[test]
fn a_long_search_can_be_ended() {
    const ENDLESS: &str = "slitherlink 20";
    let stopped = run("solve --search plain --timeout 0.05 --format json", ENDLESS);
    assert_eq!((stopped.code, stopped.objects()[0]["status"].as_str()), (4, Some("stopped")));

    let mut child = command("solve --trace puzzles/kinds/nurikabe.puzzle").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!((first.as_str(), child.wait().unwrap().code()), ("     1 place r1c1 = unshaded", Some(0)));
}

#[test]
fn watching_needs_a_terminal() {
    let refused = run("solve --watch", KENKEN);
    assert!(refused.code == 2 && refused.stderr.contains("--trace"));
}
