//! Random conditions, held to a plain evaluator.

use crate::common::count;

/// A random expression over a board of 2x2, as text and as a plain function of the four values.
struct Random<T>(String, Evaluator<T>);
type Evaluator<T> = Box<dyn Fn(&[i64]) -> T>;

const CELLS: [&str; 4] = ["r1c1", "r1c2", "r2c1", "r2c2"];
const VALUES: [i64; 4] = [-1, 0, 2, 3];

fn random_number(rng: &mut fastrand::Rng, depth: u32) -> Random<Option<i64>> {
    let (constant, cell) = (rng.i64(-2..5), rng.usize(..4));
    let choice = if depth == 0 { rng.u32(..3) } else { rng.u32(..12) };
    if choice < 3 {
        return if choice == 0 {
            Random(format!("({constant})"), Box::new(move |_| Some(constant)))
        } else {
            Random(CELLS[cell].into(), Box::new(move |grid| Some(grid[cell])))
        };
    }
    let (Random(a, left), Random(b, right)) = (random_number(rng, depth - 1), random_number(rng, depth - 1));
    type Operation = fn(i64, i64) -> Option<i64>;
    let operations: [(&str, Operation); 8] = [
        ("(A + B)", |a, b| Some(a + b)),
        ("(A - B)", |a, b| Some(a - b)),
        ("(A * B)", |a, b| Some(a * b)),
        ("(A / B)", |a, b| (b != 0 && a % b == 0).then(|| a / b)),
        ("(A div B)", |a, b| (b > 0).then(|| a.div_euclid(b))),
        ("(A mod B)", |a, b| (b > 0).then(|| a.rem_euclid(b))),
        ("max(A, B)", |a, b| Some(a.max(b))),
        ("abs(A ^ 2 - B)", |a, b| Some((a * a - b).abs())),
    ];
    match choice {
        3 => {
            let Random(condition, holds) = random_truth(rng, depth - 1);
            Random(
                format!("(if {condition} then {a} else {b})"),
                Box::new(move |grid| if holds(grid) { left(grid) } else { right(grid) }),
            )
        }
        4 => Random(
            format!("cells[{}]", CELLS[cell]),
            Box::new(move |grid| grid.get(usize::try_from(grid[cell] - 1).ok()?).copied()),
        ),
        5 | 6 => {
            let kept = move |grid: &[i64]| {
                grid.iter().copied().filter(|&it| left(grid).is_some_and(|a| it > a)).collect::<Vec<_>>()
            };
            type Summary = fn(Vec<i64>) -> Option<i64>;
            let summaries: [(&str, Summary); 4] = [
                ("sum(L)", |it| Some(it.iter().sum())),
                ("min(L)", |it| it.into_iter().min()),
                ("len(L)", |it| Some(it.len() as i64)),
                ("count_distinct(L)", |it| Some(VALUES.iter().filter(|value| it.contains(value)).count() as i64)),
            ];
            let ((form, summary), name) = (summaries[rng.usize(..4)], format!("c{depth}"));
            Random(
                form.replace('L', &format!("[{name} for {name} in cells if {name} > {a}]")),
                Box::new(move |grid| summary(kept(grid))),
            )
        }
        _ => {
            let (form, operation) = operations[rng.usize(..8)];
            Random(form.replace('A', &a).replace('B', &b), Box::new(move |grid| operation(left(grid)?, right(grid)?)))
        }
    }
}

fn random_truth(rng: &mut fastrand::Rng, depth: u32) -> Random<bool> {
    if depth > 0 && rng.bool() {
        let (Random(a, left), Random(b, right)) = (random_truth(rng, depth - 1), random_truth(rng, depth - 1));
        type Connective = fn(bool, bool) -> bool;
        let connectives: [(&str, Connective); 5] = [
            ("(A and B)", |a, b| a && b),
            ("(A or B)", |a, b| a || b),
            ("(A implies B)", |a, b| !a || b),
            ("(not A and not B)", |a, b| !a && !b),
            ("(count([A, B]) = 1)", |a, b| a != b),
        ];
        let (form, connective) = connectives[rng.usize(..5)];
        return Random(
            form.replace('A', &a).replace('B', &b),
            Box::new(move |grid| connective(left(grid), right(grid))),
        );
    }
    let (Random(a, left), Random(b, right)) = (random_number(rng, depth), random_number(rng, depth));
    type Test = fn(i64, i64) -> bool;
    let tests: [(&str, Test); 6] = [
        ("(A = B)", |a, b| a == b),
        ("(A != B)", |a, b| a != b),
        ("(A < B)", |a, b| a < b),
        ("(A >= B >= 0)", |a, b| a >= b && b >= 0),
        ("(A + B not in [0, 2])", |a, b| ![0, 2].contains(&(a + b))),
        ("distinct([A, B, 2])", |a, b| a != b && a != 2 && b != 2),
    ];
    let (form, test) = tests[rng.usize(..6)];
    Random(
        form.replace('A', &a).replace('B', &b),
        Box::new(move |grid| left(grid).zip(right(grid)).is_some_and(|(a, b)| test(a, b))),
    )
}

#[test]
fn random_conditions_have_the_solutions_of_a_plain_evaluator() {
    let grids: Vec<[i64; 4]> = (0..256).map(|code| [0, 2, 4, 6].map(|shift| VALUES[code >> shift & 3])).collect();
    for seed in 0..400 {
        let Random(condition, holds) = random_truth(&mut fastrand::Rng::with_seed(seed), 1 + seed as u32 % 3);
        let expected = grids.iter().filter(|grid| holds(&grid[..])).count();
        let text = format!("board 2x2\nvalues -1 0 2 3\nrequire {condition}");
        assert_eq!(count(&text), expected, "seed {seed}: {condition}");
    }
}
