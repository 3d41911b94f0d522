use super::{Mark, Rule};
use crate::model::Var;
use crate::puzzle::{Clue, Division, Layout};

pub static REGION_SUM: Rule = Rule {
    keyword: "region-sum",
    mark: Mark::Line { colour: 0x6cb6f5, name: "Blue line" },
    example: "region-sum r1c1..r1c5",
    sentence: "each pass of the line through a box or region has the same total",
    holds: |clue, puzzle, grid| {
        let total = |pass: &[Var]| pass.iter().map(|&cell| grid[cell]).sum::<i64>();
        passes(clue, &puzzle.layout).windows(2).all(|pair| total(&pair[0]) == total(&pair[1]))
    },
    post: |clue, builder| {
        // Linking each pass to a few others prunes nearly as well as linking all pairs.
        const LINKS: usize = 4;
        let mut passes = passes(clue, &builder.puzzle.layout);
        passes.sort_by_key(Vec::len);
        if !builder.affords_copies(2 * LINKS * passes.len(), &passes[passes.len() / 2]) {
            let lengths: Vec<usize> = passes.iter().map(Vec::len).collect();
            return builder.test_last(&passes.concat(), move |values| {
                let mut rest = values.iter();
                let totals: Vec<i64> = lengths.iter().map(|&length| rest.by_ref().take(length).sum()).collect();
                totals.iter().all(|&total| total == totals[0])
            });
        }
        for (index, pass) in passes.iter().enumerate() {
            passes[..index.min(LINKS)].iter().for_each(|shorter| builder.balance(pass, shorter, 0));
        }
    },
    misfit: |_, puzzle| (puzzle.layout.division == Division::None).then(|| "it needs boxes or regions".into()),
    ..Rule::LINE
};

fn passes(clue: &Clue, layout: &Layout) -> Vec<Vec<Var>> {
    let same_region = |a: &Var, b: &Var| layout.region(*a) == layout.region(*b);
    let cells = clue.open_cells();
    let mut passes: Vec<Vec<Var>> = cells.chunk_by(same_region).map(<[Var]>::to_vec).collect();
    let is_loop = cells.len() < clue.cells.len();
    if is_loop && passes.len() > 1 && same_region(&cells[0], &cells[cells.len() - 1]) {
        let last = passes.pop().unwrap_or_default();
        passes[0].extend(last);
    }
    passes
}
