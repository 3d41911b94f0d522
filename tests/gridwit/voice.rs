//! Steps and reports speak of the puzzle as it is printed.

use gridwit::{Grade, Limits};

use crate::common::{command, finish, run};

fn steps(text: &str) -> Vec<String> {
    let walkthrough = gridwit::parse(text).unwrap().explain(Limits::default()).unwrap();
    walkthrough.steps().iter().map(|step| format!("[{}] {step}", step.technique())).collect()
}

fn gallery(kind: &str) -> String {
    std::fs::read_to_string(format!("{}/puzzles/kinds/{kind}.puzzle", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_kind_has_its_words_and_its_moves() {
    let phrases = [
        ("hitori", "both show"),
        ("star-battle", "is a star"),
        ("end-view", "is A"),
        ("kakuro", "so far, and"),
        ("slitherlink", "must go on"),
        ("masyu", "close a loop too soon"),
        ("nurikabe", "is full"),
        ("nurikabe", "one way out"),
        ("nurikabe", "no clue can reach"),
        ("shikaku", "its room is r"),
        ("yin-yang", "cannot cross"),
        ("lits", "every way to fill the region"),
    ];
    for (kind, phrase) in phrases {
        let steps = steps(&gallery(kind));
        assert!(steps.iter().any(|step| step.contains(phrase)), "{kind} lacks {phrase:?}: {steps:#?}");
    }
}

#[test]
fn what_is_plain_at_a_glance_is_no_step() {
    assert_eq!(steps("hidato 2x3\n1 2 3\n6 . 4").len(), 1);
}

#[test]
fn a_files_own_words_are_used() {
    let text = "board 1x2\nvalues 0..1\nsymbols . * called \"sand\" \"a shell\"\n\
        rule heap(n: number, cs: cells):\n    \"It counts shells.\"\n    called \"heap\"\n    sum(cs) = n\n\
        heap 1 r1c1 r1c2\ngiven 1 r1c1";
    assert_eq!(
        steps(text),
        ["[clue] the heap 1 at r1c1 (it counts shells): it already has one shell, at r1c1, so r1c2 is sand"]
    );
}

#[test]
fn a_count_that_must_keep_apart_is_a_step() {
    let text =
        "board 1x5\nvalues 0..1\nrequire sum(cells) = 3\nrequire \"None touch.\" all(a + b < 2 for a, b in edges)";
    assert!(steps(text)[0].starts_with("[spacing] none touch:"), "{:?}", steps(text));
    assert_eq!(gridwit::parse(text).unwrap().explain(Limits::default()).unwrap().grade(), Grade::Easy);
}

#[test]
fn several_solutions_have_no_grade() {
    for command in ["grade", "explain"] {
        let outcome = run(&format!("{command} --format json"), "latin 3").objects().remove(0);
        assert_eq!(
            (outcome["status"].as_str(), outcome.get("grade")),
            (Some("multiple"), Some(&serde_json::Value::Null))
        );
    }
}

#[test]
fn steps_are_given_although_the_verdict_is_not_reached() {
    let puzzle = gridwit::parse("latin 4\ngiven 1 r1c1\ngiven 2 r1c2\ngiven 3 r1c3").unwrap();
    let outcome = puzzle.ask(&gridwit::Question::explain(), Limits::default().guesses(1)).remove(0);
    assert_eq!(outcome.finding.unwrap().status, gridwit::json::Status::Stopped);
    assert!(outcome.grade.is_none() && outcome.steps.unwrap()[0].text.starts_with("r1c4 is 4"));
}

#[test]
fn a_broken_rule_on_the_whole_grid_marks_the_stray_cells() {
    let marked = |puzzle: &str, answer: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, answer).unwrap();
        let outcome =
            finish(command("check --format json --answer").arg(file.path()), puzzle.as_bytes()).objects().remove(0);
        let labels = outcome["diagnostics"][0]["labels"].as_array().unwrap().clone();
        let in_answer = labels.iter().filter(|label| label.get("file").is_some());
        in_answer.map(|label| (label["line"].as_u64().unwrap(), label["column"].as_u64().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(marked("board 3\nuse shading\nrequire connected(shaded)", "1 1 0\n1 0 0\n0 0 1"), [(3, 5)]);
    let two_loops = "+-+-+.+-+\n|...|.|.|\n+-+-+.+-+";
    assert_eq!(marked("slitherlink 1x4\nsides 4 r1c4", two_loops), [(1, 8), (3, 8), (2, 7), (2, 9)]);
}

#[test]
fn one_rectangle_asked_for_often_does_not_make_every_room_one() {
    let mut text = String::from("board 3x4\nfind rooms\nlet own = [r1c1, r2c3, r3c4]\n");
    text += "require all(count(d is in own for d in r) = 1 for r in rooms) and all(len(room(c)) = 4 for c in own)\n";
    text.extend((0..12).map(|index| format!("require \"Rule {index}.\" rectangle(room(r3c4))\n")));
    let puzzle = gridwit::parse(&text).unwrap();
    let candidates = puzzle.candidates(Limits::default()).unwrap().unwrap();
    let walkthrough = puzzle.explain(Limits::default()).unwrap();
    let removed: Vec<_> = walkthrough.steps().iter().flat_map(|step| step.removed()).collect();
    assert!(
        !removed.is_empty()
            && removed.iter().all(|(variable, value)| !candidates.of_variable(variable).contains(value))
    );
}
