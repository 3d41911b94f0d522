//! Holds written rules, and the search that learns, to slower ways of getting the same answer.

use std::sync::Arc;

use crate::Limits;
use crate::language::puzzle::CheckedPuzzle;
use crate::language::rules::Rule;
use crate::language::written::as_terms;
use crate::model::Values;
use crate::model::random::Random;
use crate::model::{Declaration, Declarations, Sites};
use crate::testing::oracles;
use crate::testing::{self, brute_force};

/// The same puzzle with a hidden unknown, which changes no answer but calls for the search that learns.
fn learning(mut puzzle: CheckedPuzzle) -> CheckedPuzzle {
    let values = Values::one_to(2);
    let spare = Declaration { name: "spare".into(), sites: Sites::Nowhere, values, is_hidden: true, words: Vec::new() };
    puzzle.declared = Declarations::new(vec![Arc::new(spare)], &puzzle.layout);
    puzzle
}

fn count(text: &str) -> u64 {
    crate::testing::parse(text).unwrap().public().count(Limits::default()).unwrap()
}

#[test]
fn the_search_that_learns_agrees_with_brute_force() {
    let random = &mut Random::new(21, 0);
    for _ in 0..600 {
        let plain = testing::puzzle(random);
        let (expected, puzzle) = (brute_force(&plain), learning(plain));
        testing::assert_solutions(&puzzle, &expected);
    }
}

#[test]
fn both_searches_count_alike_through_many_conflicts() {
    let clues = "12? r1c1 r1c2 r2c1\n13+ r5c1 r5c2 r6c2 r6c3\narrow r3c3 r4c4 r5c5\n\
                 sandwich 7 r4c1..r4c6\nskyscraper 3 r1c6..r6c6\nrenban r6c4 r6c5\nbetween r3c2..r3c5";
    let puzzle = crate::testing::parse(&format!("sudoku 6\n{clues}")).unwrap();
    let expected = puzzle.public().count(Limits::default()).unwrap();
    assert!(expected > 50);
    assert_eq!(learning(puzzle).public().count(Limits::default()), Ok(expected));
}

#[test]
fn each_keyword_means_what_its_definition_says() {
    let random = &mut Random::new(22, 0);
    for keyword in oracles::KEYWORDS {
        let (rule, mut tried) = (Rule::of_library(keyword), 0);
        for round in 0..60 {
            let puzzle = testing::blank([4, 6, 9][round % 3], random);
            let Some(clue) = testing::clue(&rule, &puzzle, 4, random) else { continue };
            let grid = testing::some_solution(&puzzle, random).grid();
            let (terms, truth) = as_terms(&clue, &puzzle).unwrap();
            let by_terms = terms.evaluator(|var| puzzle.values.index_of(grid[var as usize]).unwrap()).truth(truth);
            let expected = oracles::holds(&clue, &puzzle, &grid);
            assert_eq!(
                [by_terms, clue.holds(&puzzle, &grid)],
                [expected; 2],
                "{} in {grid:?}",
                clue.text(&puzzle.layout)
            );
            tried += 1;
        }
        assert!(tried > 0, "{keyword}");
    }
}

#[test]
fn each_way_of_lowering_keeps_the_solutions() {
    let reading = "let reading(line) = sum(line[i] * 10 ^ (5 - i) for i in 1..5)\n\
                   let readings = [reading(way) for line in lines for way in [line, reverse(line)]]";
    let base = "latin 5\ngiven 2 r2c2\ngiven 4 r3c3\ngiven 1 r4c5";
    let grids: Vec<_> = crate::testing::parse(base)
        .unwrap()
        .public()
        .solutions(Limits::default())
        .map(|it| it.unwrap().grid())
        .collect();
    for condition in [
        "count(other < reading(rows[1]) for other in readings) = 10",
        "count(other >= reading(columns[2]) for other in readings) <= 7",
        "sum(rows[1][1..r1c1]) = 9 and sum(columns[4][1..r1c4]) >= 9",
        "(product(r1c1..r5c5) * sum(r5c1..r1c5)) mod sum(r1c2..r3c4) = 3",
        "sum(r1c1..r5c5) / r1c2 in [sum(rows[4][1..i]) for i in 1..5]",
        "10 in [sum(flat(rows[1..2])[1..i]) for i in 1..10] and (r1c1 - sum(r5c1..r1c5)) mod r5c5 = 1",
        "reading(rows[1]) div reading(rows[5]) = 2",
        "r1c1 + r1c2 = r2c3 + r5c4 and r2c3 + r5c4 = r4c1 + r3c2 and r4c1 + r3c2 = r5c2",
        "distinct(sum(line[1..2]) for line in rows) and not distinct(r1c1..r5c5)",
        "not connected(c for c in cells if c != 3) or connected(c for c in cells if c > 2)",
        "matches([a + b for a, b in steps(rows[1])], \"[3-6]+7?.\") or runs(c > 2 for c in rows[5]) != [1, 2]",
        "renban(r1c1..r1c3) and all(c >= count(d = c for d in r1c1..r5c5) for c in r1c1..r5c5)",
        "all(c + 1 >= count(d = c for d in flat(blocks(3, 3)[1..1])) for c in rect(r1c1, r3c3))",
        "(if distinct(r1c1..r5c5) then r1c1 + r1c2 + r2c1 else 0) > 0",
        "accepts([20 * a + b for a, b in steps(rows[1][1..3])], [[if v mod 3 = 0 then 0 else 1 for v in 1..90]], [1])",
        "not accepts([20 * a - b for a, b in steps(rows[5])], [[v mod 2 + 1 for v in 1..99], [1 for v in 1..99]], [2])",
        "count(c = 1 for c in r1c1..r5c5) = 1 and count(c != 2 for c in r1c5..r5c1) = 4",
    ] {
        let puzzle = crate::testing::parse(&format!("{base}\n{reading}\nrequire {condition}")).unwrap();
        let mut expected: Vec<_> = grids.iter().filter(|grid| puzzle.clues[0].holds(&puzzle, grid)).cloned().collect();
        assert!(!expected.is_empty() && expected.len() < grids.len(), "{condition}: {}", expected.len());
        expected.sort();
        testing::assert_solutions(&puzzle, &expected);
    }
}

#[test]
fn regions_of_a_known_size_are_all_found() {
    let regions = |hidden: &str, size: &str| {
        count(&format!(
            "board 4x4\nvalues 1..4\n{hidden} layer zone 1..4\nlet members(k) = [c for c in cells if zone(c) = k]\n\
             require all(connected(members(k)) and {size} for k in 1..4)\nrequire all(c = column(c) for c in cells) or {}",
            "all(c = row(c) for c in cells)"
        ))
    };
    // A 4x4 square has 117 tilings by tetrominoes. Each goes with two grids here, and has 24 labellings.
    assert_eq!(regions("", "len(members(k)) = 4"), 2 * 117 * 24);
    let each_once = "all(count(c = v for c in members(k)) = 1 for v in values)";
    assert_eq!((regions("", each_once), regions("hidden", each_once)), (2 * 24, 2));
}

#[test]
fn reasoning_on_neighbours_loses_no_regions() {
    let mut total = 0;
    for seed in 0..6 {
        let mut random = Random::new(seed, 0);
        let [rows, columns] = [(); 2].map(|()| random.shuffled(0..5));
        let places = (0..25).map(|place| (place / 5, place % 5)).filter(|_| random.percent(45));
        let givens: String = places
            .map(|(row, column)| {
                format!("given {} r{}c{}\n", (rows[row] + columns[column]) % 5 + 1, row + 1, column + 1)
            })
            .collect();
        let counted = |each_once: &str| {
            count(&format!(
                "latin 5\n{givens}layer zone 1..5\nlet members(k) = [c for c in cells if zone(c) = k]\n\
                 require all(connected(members(k)) and {each_once} for k in 1..5)\n\
                 require all(zone(rows[k][k]) = k for k in 1..3)"
            ))
        };
        // Only the first wording is known to repeat no value.
        let found = counted("all(count(c = v for c in members(k)) = 1 for v in values)");
        assert_eq!(found, counted("len(members(k)) = 5 and all(v in members(k) for v in values)"), "{seed}");
        total += found;
    }
    assert!(total > 50, "{total}");
}

#[test]
fn a_remainder_is_known_to_be_small() {
    let square = "let rest = (r1c1 ^ 20 * r1c2 ^ 9 + r1c3) mod 1000003";
    assert_eq!(count(&format!("latin 3\n{square}\nrequire rest * rest = 515 ^ 2")), 2);
}

#[test]
fn an_index_that_rests_on_a_cell_with_one_value_is_not_fixed() {
    assert_eq!(count("board 1x2\nvalues 2\nrequire not cells[r1c1 + 1] = 2"), 1);
}

#[test]
fn lists_nested_by_calls_meet_a_limit() {
    let doublings: String = (1..20).map(|it| format!("let f{it}(x) = f{0}(f{0}(x))\n", it - 1)).collect();
    let refusal =
        crate::testing::parse(&format!("latin 2\nlet f0(x) = [x]\n{doublings}require len(f19(1)) = 1")).unwrap_err();
    assert!(refusal.diagnostics()[0].to_string().contains("limit"));
}

#[test]
fn one_fact_for_a_found_region_means_what_it_says_value_by_value() {
    let grid =
        testing::some_solution(&CheckedPuzzle::blank(crate::language::puzzle::Kind::Latin, 8), &mut Random::new(23, 0));
    let grid = grid.to_string().replace(['1', '2'], ".");
    let counted = |rule: &str| {
        count(&format!(
            "latin 8\ngrid\n{grid}\nlayer zone 0..1\nlet members = [c for c in cells if zone(c) = 1]\n\
             require all(zone(c) = 0 for row in rows[4..8] for c in row) and zone(r2c2) = 1\n\
             require connected(members)\nrequire len(members) = 8\nrequire {rule}"
        ))
    };
    let expected = counted("all(count(c = v for c in members) = 1 for v in values)");
    assert!(expected > 0);
    assert_eq!(counted("distinct(members)"), expected);
    assert_eq!(counted("distinct(members) or zone(r2c2) + zone(r1c1) + r1c1 = 1"), expected);
}

#[test]
fn parity_refutes_only_puzzles_with_no_solution() {
    let random = &mut Random::new(24, 0);
    let refuted: Vec<CheckedPuzzle> =
        (0..1500).map(|_| testing::puzzle(random)).filter(super::is_refuted_by_parity).collect();
    assert!(refuted.len() > 3, "{}", refuted.len());
    refuted.iter().for_each(|puzzle| assert_eq!(brute_force(puzzle).len(), 0, "{puzzle}"));
}

#[test]
fn a_count_of_nested_truths_compares_like_any_number() {
    // Labels are kept out of diagrams, which would settle so small a rule whole.
    let head = "board 2x4\nvalues 1..2\nhidden layer zone 1..2\nunknown n 0..5\n\
                require all(zone(c) = c for c in cells)\n\
                let run = count(all(zone(rows[1][j]) = zone(rows[2][j]) for j in 1..i) for i in 1..4)";
    let grids_with_run = [128, 64, 32, 16, 16];
    type Holds = fn(i64, i64) -> bool;
    let cases: [(&str, Holds); 9] = [
        ("run = 2", |run, _| run == 2),
        ("run >= 3", |run, _| run >= 3),
        ("3 * run < 7", |run, _| 3 * run < 7),
        ("4 - run = 4", |run, _| run == 0),
        ("run != n", |run, n| run != n),
        ("n = 1 + run", |run, n| n == 1 + run),
        ("2 * run + n = 5", |run, n| 2 * run + n == 5),
        ("n - 2 * run < 1", |run, n| n - 2 * run < 1),
        ("(run <= n) = (run = 1)", |run, n| (run <= n) == (run == 1)),
    ];
    for (condition, holds) in cases {
        let ways = |run: i64| (0..=5).filter(|&n| holds(run, n)).count() as u64;
        let expected: u64 = (0..).zip(grids_with_run).map(|(run, grids)| grids * ways(run)).sum();
        assert_eq!(count(&format!("{head}\nrequire {condition}")), expected, "{condition}");
    }
}

#[test]
fn distinct_labels_are_counted_alike_whether_hidden_or_not() {
    let puzzle = |layer: &str| format!("latin 3\n{layer} zone 1..3\nrequire all(zone(c) = c for c in cells)");
    let rule = "require r1c1 = count_distinct(zone([r1c1, r2c2, r3c3]))";
    // The diagonal is all one digit in six squares, and all three in the others.
    assert_eq!(count(&format!("{}\n{rule}", puzzle("hidden layer"))), 4);
    assert_eq!(count(&format!("{}\n{rule}", puzzle("layer"))), 4);
}

#[test]
fn regions_may_repeat_a_value_when_it_is_another_layer_that_differs() {
    let columns = |tag: &str| {
        count(&format!(
            "board 8x8\nvalues 1..8\nlayer zone 1..8\nlayer tag 1..8\n\
             require all(zone(c) = column(c) and tag(c) = row(c) and c = column(c) for c in cells)\n\
             require all(connected(c for c in cells if zone(c) = k) for k in 1..8)\n\
             require all(count(zone(c) = k for c in cells) = 8 for k in 1..8)\n\
             require all(distinct({tag} for c in cells if zone(c) = k) for k in 1..8)"
        ))
    };
    assert_eq!([columns("tag(c)"), columns("at(column(c), row(c))"), columns("c")], [1, 1, 0]);
}

#[test]
fn disjoint_groups_go_by_position_in_boxes_that_are_cut_short() {
    for (board, expected) in [
        ("board 2x3\nboxes 2x2", 3 * 2 * 3 * 2 * 3 * 3),
        ("board 3x3\nboxes 2x2\nvalues 1..4", 24 * 12 * 12 * 4),
        ("board 2x4\nboxes 2x2\ngrid\nx . . .\n. . . x", 3 * 6 * 6 * 3),
    ] {
        let values = if board.contains("values") { "" } else { "\nvalues 1..3" };
        let counts =
            ["disjoint-groups", "require disjoint_groups()"].map(|rule| count(&format!("{board}{values}\n{rule}")));
        assert_eq!(counts, [expected; 2], "{board}");
    }
    // Regions that are no boxes go by reading order.
    assert_eq!(
        count("board 2x3\nvalues 1..2\nregions\n1 1 2\n1 2 2\nrequire disjoint_groups()\ngiven 1 r1c2\ngiven 1 r2c3"),
        2
    );
}

/// Holds a puzzle to those of the solutions of `base` that meet its clues.
fn assert_keeps_solutions(base: &str, further: &str) {
    let (loose, puzzle) = (testing::parse(base).unwrap(), testing::parse(&format!("{base}\n{further}")).unwrap());
    let all: Vec<_> = loose.public().solutions(Limits::default()).map(|it| it.unwrap().grid()).collect();
    let meets_clues = |grid: &&Vec<i64>| puzzle.clues.iter().all(|clue| clue.holds(&puzzle, grid));
    let mut expected: Vec<_> = all.iter().filter(meets_clues).cloned().collect();
    assert!(!expected.is_empty() && expected.len() < all.len(), "{further}: {} of {}", expected.len(), all.len());
    expected.sort();
    testing::assert_solutions(&puzzle, &expected);
}

#[test]
fn stretches_with_equal_totals_keep_their_solutions_as_sets() {
    assert_keeps_solutions("sudoku 4", "region-sum r1c1..r1c4\nregion-sum r3c1..r3c4");
    assert_keeps_solutions("sudoku 4", "region-sum r1c2..r4c2\nregion-sum r1c3 r2c3 r3c4 r4c4");
    assert_keeps_solutions("latin 4", "require r1c1 + r1c2 = r2c3 + r2c4 and r3c1 + r4c1 = r3c3 + r3c4 + r3c2");
}

#[test]
fn a_clue_is_a_choice_of_sets_only_if_it_ignores_order() {
    let rule = |condition: &str| {
        format!(
            "rule odd-one(cs: cells):\n    distinct(cs)\n    all({condition} for a, b in pairs(cs) \
             for c in without(cs, [a, b]))\nodd-one r1c1 r1c2 r2c1 r2c3"
        )
    };
    let base = "latin 5\ngiven 2 r2c2\ngiven 4 r3c3\ngiven 1 r4c5";
    for condition in ["a + b + c != 6", "a * b != 2 * c + 4", "a + 3 * b != 4 * c - 6", "a + b + c != r5c5 + 5"] {
        assert_keeps_solutions(base, &rule(condition));
    }
}

#[test]
fn shared_choices_subtotals_and_known_totals_keep_their_solutions() {
    let row = "board 2x5\nvalues 1..4\ngrid\n1 . . . 1\n. . 1 . 2";
    assert_keeps_solutions(
        row,
        "require all(c in rows[1] for c in rows[2]) and all(c + 1 in rows[1] for c in r2c1..r2c3)",
    );
    let shading = "board 4x4\nvalues 0..1\nrequire all(0 in b and 1 in b for b in blocks(2, 2))";
    for count in ["sum(cells) = 5", "sum(cells) >= 11", "sum(cells) <= 5", "sum(cells) != 8 and r1c1 + r2c2 + r3c3 = 0"]
    {
        assert_keeps_solutions(shading, &format!("require {count}"));
    }
    let apart = "board 2x8\nvalues 0..1\nrequire all(a + b < 2 for a, b in steps(rows[1]))\ngiven 0 r1c4\nrequire r2c1 + r2c8 = 0";
    assert_keeps_solutions(apart, "require sum(rows[1]) = 3 and sum(rows[2]) = 2");
    assert_keeps_solutions(&apart.replace("given 0 r1c4\n", ""), "require sum(rows[1]) = 3 and sum(rows[2]) = 2");
    let square = "board 3x3\nvalues 1..9\nrequire distinct(cells)\ngiven 5 r2c2\ngiven 2 r1c1";
    assert_keeps_solutions(square, "require all(sum(a) = sum(b) for a, b in steps(lines)) and sum(rows[1]) = 15");
}

#[test]
fn what_follows_from_two_connected_colours_loses_no_solution() {
    let both = "require all(connected(c for c in cells if c = v) for v in values)";
    for board in ["3x4", "1x5", "2x5", "4x4\ngrid\n....\n.x..\n....\n...x", "3x4\ngrid\n.x..\n....\n...."] {
        assert_keeps_solutions(&format!("board {board}\nvalues 0..1"), both);
    }
    assert_keeps_solutions("board 3x3\nvalues 0..2", both);
}

#[test]
fn innies_and_spacing_of_counts_lose_no_solution() {
    let random = &mut Random::new(41, 0);
    for round in 0..12 {
        let mut text = String::from("board 4\nvalues 0..1\nregions\n");
        for row in 0..4 {
            let label = |column: usize| ["A", "B", "C", "D"][if random.percent(30) { column } else { row }];
            text += &format!("  {}\n", (0..4).map(label).collect::<Vec<_>>().join(" "));
        }
        text += [
            "require all(sum(g) = 2 for g in flat([rows, columns, regions]))",
            "require all(sum(g) = 2 for g in flat([rows, regions])) and all(a + b < 2 for r in rows for a, b in steps(r))",
            "require sum(rows[1]) = 2 and sum(rows[2]) = 2 and all(a + b < 2 for a, b in edges)",
        ][round % 3];
        let puzzle = testing::parse(&text).unwrap();
        let grids = (0..1 << 16).map(|bits: i64| (0..16).rev().map(|at| bits >> at & 1).collect::<Vec<i64>>());
        let expected: Vec<_> = grids.filter(|grid| puzzle.clues.iter().all(|clue| clue.holds(&puzzle, grid))).collect();
        testing::assert_solutions(&puzzle, &expected);
    }
}
