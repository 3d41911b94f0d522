//! `--symmetry`, for kinds of the library and for drafts.

use std::collections::BTreeSet;

use crate::common::run;

/// The rows and columns of the cells that a line names, added up.
fn total_of_cells(line: &str) -> (usize, usize) {
    let cells = line.split(' ').filter_map(|word| word.strip_prefix('r')?.split_once('c'));
    cells.fold((0, 0), |(down, across), (row, column)| {
        (down + row.parse::<usize>().unwrap(), across + column.parse::<usize>().unwrap())
    })
}

fn places_of(keywords: &[&str], text: &str) -> BTreeSet<(usize, usize)> {
    text.lines().filter(|line| keywords.contains(&line.split(' ').next().unwrap())).map(total_of_cells).collect()
}

fn givens_of(text: &str) -> BTreeSet<(usize, usize)> {
    gridwit::parse(text).unwrap().givens().into_iter().map(|((row, column), _)| (row + 1, column + 1)).collect()
}

/// The two coordinates of a place and of its image under a half turn each add up to `total`.
fn assert_alike(places: &BTreeSet<(usize, usize)>, symmetry: &str, total: usize, text: &str) {
    let image = |&(down, across): &(usize, usize)| match symmetry {
        "rotate" => (total - down, total - across),
        "quarter" => (across, total - down),
        "mirror" => (down, total - across),
        _ => (across, down),
    };
    assert!(places.len() > 1, "{text}");
    assert_eq!(&places.iter().map(image).collect::<BTreeSet<_>>(), places, "{symmetry}: {text}");
    assert_eq!(run("check", text).code, 0, "{text}");
}

#[test]
fn a_kinds_marks_are_alike_under_each_symmetry() {
    for symmetry in ["rotate", "quarter", "mirror", "diagonal"] {
        let made = |kind: &str| run(&format!("generate {kind} --size 5 --seed 1 --symmetry {symmetry}"), "").stdout;
        let kinds: [(&str, &[&str], usize); 5] = [
            ("akari", &["black"], 6),
            ("yajilin", &["points"], 6),
            ("masyu", &["white", "black"], 6),
            ("kurodoko", &["sees"], 6),
            ("slant", &["meets"], 7),
        ];
        for (kind, keywords, total) in kinds {
            let text = made(kind);
            assert_alike(&places_of(keywords, &text), symmetry, total, &text);
        }
        let hidato = made("hidato");
        assert_alike(&givens_of(&hidato), symmetry, 6, &hidato);
    }
}

#[test]
fn holes_are_alike_about_the_middle_of_the_cells() {
    for symmetry in ["mirror", "diagonal"] {
        let text =
            run(&format!("generate kakuro --size 6 --difficulty easy --seed 1 --symmetry {symmetry}"), "").stdout;
        let runs = text.lines().filter(|line| line.starts_with("run "));
        let cells = runs.flat_map(|line| line.split(' ').skip(2)).map(total_of_cells).collect();
        assert_alike(&cells, symmetry, 8, &text);
    }
}

#[test]
fn a_drafts_own_marks_get_their_images() {
    let completed =
        |options: &str, draft: &str| run(&format!("complete --seed 1 --symmetry rotate {options}"), draft).stdout;
    for draft in ["sudoku 6\ngiven 1 r1c1\ngiven 2 r2c4\n", "latin 2\ngiven 1 r1c1\n"] {
        let text = completed("", draft);
        assert_alike(&givens_of(&text), "rotate", if draft.starts_with("latin") { 3 } else { 7 }, &text);
    }
    let akari = completed("", "akari 5\nblack 2 r2c2\n");
    assert_alike(&places_of(&["black"], &akari), "rotate", 6, &akari);
    let dots = completed("--add white-dot,black-dot,given", "sudoku 6\nwhite-dot r1c1 r1c2\n");
    assert_alike(&places_of(&["white-dot", "black-dot"], &dots), "rotate", 14, &dots);
    let paired = completed("--add white-dot,given", "sudoku 6\nwhite-dot r1c1 r1c2\nblack-dot r6c5 r6c6\n");
    assert_alike(&places_of(&["white-dot", "black-dot"], &paired), "rotate", 14, &paired);
}
