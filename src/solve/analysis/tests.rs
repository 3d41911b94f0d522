use super::parts::{Part, keeping};
use super::*;
use crate::engine::Deadline;
use crate::language::puzzle::Given;
use crate::model::random::Random;
use crate::testing::{self, brute_force};

fn puzzles(
    seed: u64,
    count: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> impl Iterator<Item = (CheckedPuzzle, Vec<Vec<i64>>)> {
    let mut random = Random::new(seed, 0);
    let solved = std::iter::repeat_with(move || testing::puzzle(&mut random)).map(|it| (it.clone(), brute_force(&it)));
    solved.filter(move |(_, solutions)| is_wanted(solutions.len())).take(count)
}

#[test]
fn every_repair_mends_the_text_and_none_is_missed() {
    let mut offered = 0;
    for (puzzle, _) in puzzles(10, 300, |count| count == 0) {
        let (text, diagnosis) = (puzzle.to_string(), puzzle.public().diagnose(Limits::default()).unwrap());
        assert!(!diagnosis.diagnostics().is_empty() && diagnosis.is_complete());
        for repair in diagnosis.repairs() {
            let mut lines: Vec<String> = text.lines().map(String::from).collect();
            let line = &mut lines[repair.line() - 1];
            assert!(line[repair.column() - 1..].starts_with(repair.clue()));
            *line = line.replacen(repair.clue(), repair.replacement(), 1);
            let count = brute_force(&crate::testing::parse(&lines.join("\n")).unwrap()).len();
            assert!(count > 0 && repair.is_unique() == (count == 1), "{text}{repair:?}");
        }
        let all = Part::all(&puzzle);
        let mends =
            |part: &&Part| !brute_force(&keeping(&puzzle, all.iter().copied().filter(|it| it != *part))).is_empty();
        for part in all.iter().filter(mends) {
            let is_killer_cage = matches!(*part, Part::Clue(it) if puzzle.kind == crate::language::puzzle::Kind::Sudoku && puzzle.clues[it].rule.is_cage());
            let line = part.span(&puzzle).line;
            assert!(
                diagnosis.repairs().iter().any(|repair| is_killer_cage || repair.line() == line),
                "{text}line {line}"
            );
        }
        offered += diagnosis.repairs().len();
    }
    assert!(offered > 100);
}

#[test]
fn a_minimal_clash_needs_each_member() {
    for (puzzle, _) in
        puzzles(11, 200, |count| count == 0).filter(|it| it.0.clues.iter().all(|it| !super::readers::is_reader(it)))
    {
        let clash = clash::find(&puzzle, &mut Budget::new(None));
        assert!(clash.is_minimal && brute_force(&keeping(&puzzle, clash.parts.clone())).is_empty(), "{puzzle}");
        for member in &clash.parts {
            assert!(
                !brute_force(&keeping(&puzzle, clash.parts.iter().copied().filter(|it| it != member))).is_empty(),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn an_explanation_out_of_budget_claims_nothing() {
    let puzzle = crate::testing::parse("latin 4\nthermo r1c1..r1c4\nthermo r2c1..r2c4").unwrap();
    assert!(!clash::find(&puzzle, &mut Budget::of_guesses(0, Deadline::after(None))).is_minimal);
    assert!(!explain(&puzzle, Verdict::None, &mut Budget::of_guesses(0, Deadline::after(None))).is_complete());
}

#[test]
fn a_long_clash_cut_short_does_not_say_that_every_clue_takes_part() {
    let thermos: String = (1..=7).map(|row| format!("thermo r{row}c1..r{row}c7\n")).collect();
    let puzzle = crate::testing::parse(&format!("latin 7\n{thermos}")).unwrap();
    let clash = clash::find(&puzzle, &mut Budget::of_guesses(0, Deadline::after(None)));
    let report = format!("{:?}", clash.problem(&puzzle, false));
    assert!(report.contains("none has been ruled out"), "{report}");
}

#[test]
fn candidates_open_cells_and_suggested_givens_equal_brute_force() {
    for (puzzle, solutions) in puzzles(12, 150, |count| count > 1) {
        let (candidates, diagnosis) = (
            puzzle.public().candidates(Limits::default()).unwrap().unwrap(),
            puzzle.public().diagnose(Limits::default()).unwrap(),
        );
        for cell in puzzle.layout.places() {
            let values: std::collections::BTreeSet<i64> = solutions.iter().map(|grid| grid[cell]).collect();
            let (row, column) = puzzle.layout.position(cell);
            assert_eq!(diagnosis.open_cells().contains(&(row, column)), values.len() > 1, "{puzzle}");
            assert_eq!(candidates.get(row, column), Vec::from_iter(values), "{puzzle}");
        }
        let agrees = |grid: &&Vec<i64>| {
            diagnosis
                .suggested_givens()
                .iter()
                .all(|&((row, column), value)| grid[row * puzzle.size() + column] == value)
        };
        assert_eq!(solutions.iter().filter(agrees).count(), 1, "{puzzle}");
    }
}

#[test]
fn redundant_clues_can_really_go() {
    for (puzzle, _) in puzzles(13, 25, |count| count == 1) {
        let solution = puzzle.public().solve(Limits::default()).unwrap().unwrap();
        let (alone, together, is_complete) = redundancy::spare_parts(&puzzle, &solution, &mut Budget::new(None));
        let all = Part::all(&puzzle);
        let stays_unique = |gone: &[Part]| {
            brute_force(&keeping(&puzzle, all.iter().copied().filter(|it| !gone.contains(it)))) == [solution.grid()]
        };
        assert!(is_complete && stays_unique(&together), "{puzzle}");
        assert!(all.iter().all(|part| alone.contains(part) == stays_unique(&[*part])), "{puzzle}");
    }
}

#[test]
fn an_answer_is_wrong_exactly_when_no_solution_extends_it() {
    let random = &mut Random::new(14, 1);
    for (puzzle, solutions) in puzzles(14, 300, |count| count > 0) {
        let mut attempt = keeping(&puzzle, []);
        for cell in random.shuffled(puzzle.layout.places()).into_iter().take(random.below(6)) {
            let right = puzzle.values.index_of(solutions[0][cell]).unwrap();
            attempt.givens.push(Given {
                cell,
                value: if random.percent(80) { right } else { random.below(puzzle.size()) },
                span: Default::default(),
            });
        }
        let extends =
            |grid: &Vec<i64>| attempt.givens.iter().all(|given| grid[given.cell] == puzzle.values[given.value]);
        let marking = puzzle.public().mark(&attempt.public(), Limits::default()).unwrap();
        assert_eq!(marking.standing() == Standing::Wrong, !solutions.iter().any(extends), "{puzzle}{attempt}");
    }
}
