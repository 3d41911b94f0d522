use super::{Mark, Rule, Shape};
use crate::model::{Constraint, Cost, Pruned, Set, Store, Var, set};

pub static SKYSCRAPER: Rule = Rule {
    keyword: "skyscraper",
    numbers: 1..=1,
    shape: Shape::WholeLine,
    mark: Mark::Outside,
    example: "skyscraper 3 r1c1..r1c9",
    sentence: "the cells that exceed all before them number {n}",
    holds: |clue, _, grid| {
        let values = clue.values(grid);
        let seen = (0..values.len()).filter(|&at| values[..at].iter().all(|&before| before < values[at]));
        seen.count() as i64 == clue.numbers[0]
    },
    post: |clue, builder| match usize::try_from(clue.numbers[0]) {
        Ok(seen) if (1..=clue.cells.len()).contains(&seen) => {
            builder.add(Skyline { line: clue.cells.to_vec(), seen, tallest: vec![0; clue.cells.len() * seen] });
        }
        _ => builder.impossible(),
    },
    ..Rule::PLAIN
};

struct Skyline {
    line: Vec<Var>,
    seen: usize,
    /// For each position and each count of buildings seen up to it, what the tallest so far can be.
    tallest: Vec<Set>,
}

fn above_lowest(values: Set) -> Set {
    set::lowest_bit(values).wrapping_neg() << 1
}

fn below_highest(values: Set) -> Set {
    set::first(set::highest(values))
}

impl Constraint for Skyline {
    fn scope(&self) -> &[Var] {
        &self.line
    }

    fn propagate(&mut self, store: &mut Store) -> Pruned {
        let (size, seen, tallest) = (self.line.len(), self.seen, &mut self.tallest);
        tallest[..seen].fill(0);
        tallest[0] = store.get(self.line[0]);
        for position in 1..size {
            let (domain, before) = (store.get(self.line[position]), (position - 1) * seen);
            for count in 0..seen {
                let hidden = tallest[before + count] & above_lowest(domain);
                let visible = if count > 0 { domain & above_lowest(tallest[before + count - 1]) } else { 0 };
                // The values so far all differ, so the tallest of them is at least their number.
                tallest[before + seen + count] = (hidden | visible) & !set::first(position);
            }
        }
        tallest[(size - 1) * seen..size * seen - 1].fill(0);
        for position in (1..size).rev() {
            let (domain, before) = (store.get(self.line[position]), (position - 1) * seen);
            let mut kept = 0;
            for count in 0..seen {
                let earlier = tallest[before + count];
                let hiding = earlier & tallest[before + seen + count] & above_lowest(domain);
                let next = if count + 1 < seen { tallest[before + seen + count + 1] } else { 0 };
                let visible = domain & next & above_lowest(earlier);
                kept |= below_highest(hiding) | visible;
                tallest[before + count] = hiding | earlier & below_highest(visible);
            }
            store.keep(self.line[position], kept)?;
        }
        store.keep(self.line[0], tallest[0])
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
