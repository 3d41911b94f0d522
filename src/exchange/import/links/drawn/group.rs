//! Drawings of one look, and the ways in which they may stand for clues.

use super::colour::Colour;
use crate::model::{Layout, Var};
use crate::text::diagnostic::plural;

/// What a meaning needs its drawings to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Line,
    /// Lines in which the order of the cells does not matter, so they may branch.
    Figure,
    /// Lines that the borders of regions cut.
    Stretches,
    /// Each line beside the next.
    LineTotals,
    /// From a bulb to each tip.
    Thermo,
    /// From a circle or a pill to each tip.
    Arrow,
    /// From one marked cell to the next.
    Ends,
    /// From corner to corner through the cells.
    Diagonal,
    /// The same, where a long diagonal has no keyword of its own.
    DiagonalCells,
    Dot,
    NumberedDot,
    /// An X or a V.
    Letter,
    /// An inequality sign.
    Sign,
    Quad,
    Corner,
    NumberedCorner,
    Circle,
    /// Circles that count themselves, even those that are also the ends of lines.
    CountedCircles,
    Square,
    /// Patches of shaded cells.
    Area,
    Cage,
    NumberedCage,
    /// Each cage beside the next.
    CageTotals,
    /// Patches or cages of one shape.
    Twins,
    /// Patches or cages of 3x3 cells.
    Block,
    /// A number beside a row or a column.
    Outside,
    LittleKiller,
    /// No drawing at all.
    Grid,
    MiddleBox,
}

/// Where one clue stands, and what its drawing adds to the meaning.
#[derive(Clone, Default)]
pub struct Site {
    pub cells: Vec<Var>,
    pub numbers: Vec<i64>,
    /// In the place of the meaning's, as for an arrow with a pill.
    pub keyword: Option<&'static str>,
}

impl Site {
    pub fn on(cells: Vec<Var>) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn numbered(number: i64, cells: Vec<Var>) -> Self {
        Self { numbers: vec![number], ..Self::on(cells) }
    }

    /// One for each part and the next, with the size of the first.
    pub fn in_pairs(parts: &[Vec<Var>]) -> impl Iterator<Item = Self> {
        parts.windows(2).map(|pair| Self::numbered(pair[0].len() as i64, pair.concat()))
    }
}

/// One way to make clues of a whole group.
pub struct Way {
    pub form: Form,
    pub sites: Vec<Site>,
    /// The index of each drawing that it accounts for: the group's, and then any bulbs or labels.
    pub drawings: Vec<usize>,
}

pub struct Group {
    /// Such as "3 green lines".
    pub name: String,
    pub colour: Option<Colour>,
    /// The likeliest of each form comes first.
    pub ways: Vec<Way>,
}

impl Group {
    pub fn new(count: usize, colour: Option<Colour>, noun: &str) -> Self {
        let noun = colour.map_or(noun.into(), |colour| format!("{} {noun}", colour.name()));
        Self { name: plural(count, &noun), colour, ways: Vec::new() }
    }

    pub fn whole_grid(layout: &Layout) -> Self {
        let mut group = Self { name: "words of the rules text".into(), colour: None, ways: Vec::new() };
        group.add(Form::Grid, [Site::default()], &[]);
        if [layout.rows, layout.columns] == [9; 2] {
            let middle = (3..6).flat_map(|row| (3..6).filter_map(move |column| layout.cell_at(row, column)));
            group.add(Form::MiddleBox, [Site::on(middle.collect())], &[]);
        }
        group
    }

    /// Adds a way, unless it has no clue, or the very clues of an earlier one.
    pub fn add(&mut self, form: Form, sites: impl IntoIterator<Item = Site>, drawings: &[usize]) {
        let sites: Vec<Site> = sites.into_iter().collect();
        let is_same = |way: &Way| way.sites.iter().map(|it| &it.cells).eq(sites.iter().map(|it| &it.cells));
        if !sites.is_empty() && !self.ways.iter().any(|way| way.form == form && is_same(way)) {
            self.ways.push(Way { form, sites, drawings: drawings.to_vec() });
        }
    }
}

/// The indices and the items that share each key, in the order that the keys first appear.
pub fn by_look<K: PartialEq, T>(items: impl Iterator<Item = (K, usize, T)>) -> Vec<(K, Vec<usize>, Vec<T>)> {
    let mut groups: Vec<(K, Vec<usize>, Vec<T>)> = Vec::new();
    for (key, index, item) in items {
        match groups.iter_mut().find(|group| group.0 == key) {
            Some((_, indices, items)) => {
                indices.push(index);
                items.push(item);
            }
            None => groups.push((key, vec![index], vec![item])),
        }
    }
    groups
}
