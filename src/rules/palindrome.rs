use super::{Mark, Rule};

pub static PALINDROME: Rule = Rule {
    keyword: "palindrome",
    may_cross: true,
    mark: Mark::Line { colour: 0xb5b5b5, name: "Grey line" },
    example: "palindrome r1c2 r2c3 r3c4",
    sentence: "the line reads the same both ways",
    holds: |clue, _, grid| clue.values(grid).iter().eq(clue.values(grid).iter().rev()),
    post: |clue, builder| {
        let mirrored = clue.cells.iter().zip(clue.cells.iter().rev()).take(clue.cells.len() / 2);
        if mirrored.clone().any(|(&a, &b)| builder.board.differ(a, b)) {
            builder.impossible();
        }
        builder.relate(mirrored.map(|(&a, &b)| [a, b]), |a, b| a == b);
    },
    ..Rule::LINE
};
