use super::{MANY, Mark, Rule};

pub static QUAD: Rule = Rule {
    keyword: "quad",
    numbers: 1..=MANY,
    mark: Mark::Quad,
    example: "quad 1 3 r1c1 r1c2 r2c1 r2c2",
    sentence: "the cells include {all}",
    holds: |clue, _, grid| {
        let values = clue.values(grid);
        clue.numbers.len() <= values.len()
            && clue.numbers.iter().all(|&number| times(&values, number) >= times(&clue.numbers, number))
    },
    post: |clue, builder| {
        let values = builder.values;
        if clue.numbers.len() > clue.cells.len() || clue.numbers.iter().any(|&number| values.set_of(number) == 0) {
            return builder.impossible();
        }
        for &value in values.iter().filter(|value| clue.numbers.contains(value)) {
            builder.at_least(times(&clue.numbers, value), values.set_of(value), &clue.cells);
        }
        builder.at_least(clue.numbers.len(), values.matching(|value| clue.numbers.contains(&value)), &clue.cells);
    },
    ..Rule::PLAIN
};

fn times(values: &[i64], wanted: i64) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}
