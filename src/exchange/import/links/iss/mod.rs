//! The constraint strings of the Interactive Sudoku Solver: `.Type~argument~argument.Type…`.

mod arguments;
mod automaton;
mod blocks;
mod clues;
mod condition;
mod extras;
mod frame;
mod grid;
mod outside;
mod pattern;
mod tables;
mod whole_grid;

pub use condition::DEFINITIONS;

use rustc_hash::{FxHashMap, FxHashSet};

use self::blocks::Item;
use self::condition::Condition;
use self::frame::Frame;
use self::grid::Grid;
use super::translation::{Refusal, Translation};

type Outcome<T> = Result<T, Refusal>;

/// Writes the constraints of one string.
struct Writer<'a> {
    grid: &'a Grid,
    frame: &'a Frame,
    out: Translation,
    /// The name that each table, and each rule on a table, has been given.
    names: FxHashMap<[String; 3], String>,
    /// How often each stem of those names has come again.
    stems: FxHashMap<String, usize>,
    /// The keywords and rules that have been looked for among the definitions.
    defined: FxHashSet<String>,
}

/// `text` is percent-decoded, and has no white space or comments.
pub fn translate(text: &str) -> Result<Translation, Refusal> {
    let mut warnings = Vec::new();
    let nodes = blocks::parse(text, &mut warnings)?;
    let grid = Grid::of(&nodes)?;
    let items = blocks::expand(&nodes, &grid)?;
    let frame = Frame::of(&nodes, &items, &grid)?;
    let (names, stems, defined) = Default::default();
    let mut writer = Writer { grid: &grid, frame: &frame, out: frame.start(&grid)?, names, stems, defined };
    warnings.into_iter().for_each(|warning| writer.out.warn(warning));
    writer.out.states_every_rule = true;
    writer.write_frame()?;
    for item in items.iter().filter(|item| !matches!(item, Item::One(one) if one.kind == blocks::GIVEN)) {
        for condition in writer.conditions(item, false)? {
            writer.write(&condition)?;
        }
    }
    Ok(writer.out)
}

impl Writer<'_> {
    /// An optional item is in a branch of an `Or`.
    fn conditions(&mut self, item: &Item, is_optional: bool) -> Outcome<Vec<Condition>> {
        match item {
            Item::One(one) => self.constraint(*one, is_optional),
            Item::Any(branches) => {
                let mut options = Vec::new();
                for branch in branches {
                    let parts = branch.iter().map(|item| self.conditions(item, true)).collect::<Outcome<Vec<_>>>()?;
                    options.push(parts.into_iter().flatten().collect());
                }
                Ok(vec![Condition::Any(options)])
            }
        }
    }
}
