//! Where a rule's clues can stand, going by its parameters and its mark.

use rustc_hash::FxHashSet;

use crate::language::puzzle::{CheckedPuzzle, Clue, Kind};
use crate::language::rules::{Rule, Shape};
use crate::language::written::{Sort, Style, Subject};
use crate::model::{Layout, SIDE_STEPS, Site, Var, Vars};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub cells: Vars,
    pub which_corner: Option<u8>,
}

impl Place {
    pub fn of(cells: &[Var]) -> Self {
        Self { cells: cells.into(), which_corner: None }
    }

    /// A clue here, with no numbers yet.
    pub fn bare_clue(&self, rule: &Rule) -> Clue {
        Clue { which_corner: self.which_corner, ..Clue::new(rule.clone(), &[], &self.cells) }
    }

    pub fn of_clue(clue: &Clue) -> Self {
        Self { cells: clue.cells.clone(), which_corner: clue.which_corner }
    }
}

/// The rules with cells that a draft has clues of, or defines.
pub fn own_rules(draft: &CheckedPuzzle) -> Vec<Rule> {
    let defined =
        draft.origin.registry.iter().flat_map(|it| it.unmentioned_rules()).map(|(it, _)| Rule::Written(it.clone()));
    let mut rules: Vec<Rule> = Vec::new();
    for rule in draft.clues.iter().map(|clue| clue.rule.clone()).chain(defined) {
        if *rule.cells().end() > 0 && !rule.is_keyword("allow") && !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    rules
}

pub fn stated_subjects(draft: &CheckedPuzzle) -> Vec<Subject> {
    draft.origin.registry.iter().flat_map(|it| it.variations()).map(|variation| variation.subject).collect()
}

/// The rules that new puzzles of its kind have clues of.
pub fn varied_rules(draft: &CheckedPuzzle) -> Vec<Rule> {
    let placed = |subject: Subject| match subject {
        Subject::Clues(rule) if *rule.cells().end() > 0 => Some(rule),
        _ => None,
    };
    stated_subjects(draft).into_iter().filter_map(placed).collect()
}

/// The same for a board alone, since any other grid is first of all a Latin square.
pub fn kinds_rules(draft: &CheckedPuzzle) -> Vec<Rule> {
    if draft.kind == Kind::Board { varied_rules(draft) } else { Vec::new() }
}

pub(super) fn style_of(rule: &Rule) -> Option<Style> {
    rule.drawing().map(|drawing| drawing.style)
}

/// Where the clues of a rule stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Siting {
    /// They have no cells.
    WholeGrid,
    /// On one cell. A clue that has several marks each by itself.
    Cell,
    /// Between two cells side by side.
    Edge,
    /// On a corner of the board's cells.
    Corner,
    /// Where four cells meet.
    Block,
    /// Before a row or a column.
    Outside,
    /// Before a diagonal.
    Diagonal,
    /// Along a line, or on a patch.
    Wandering,
}

impl Siting {
    pub(crate) fn of(rule: &Rule) -> Self {
        let (counts, style) = (rule.cells(), style_of(rule));
        let is_on_a_cell = matches!(
            style,
            Some(
                Style::Circle | Style::Square | Style::Pencil | Style::Peak | Style::Pit | Style::Shade | Style::Token
            )
        );
        let is_on_an_edge = matches!(style, Some(Style::Dot | Style::Inequality | Style::Numeral));
        match (*counts.start(), *counts.end()) {
            (_, 0) => Self::WholeGrid,
            _ if rule.definition().is_some_and(|it| it.count_of_sort(Sort::Corner) > 0) => Self::Corner,
            _ if rule.shape() == Shape::WholeLine || style == Some(Style::Outside) => Self::Outside,
            _ if style == Some(Style::LittleKiller) => Self::Diagonal,
            (_, 1) => Self::Cell,
            (..=1, _) if is_on_a_cell => Self::Cell,
            (2, 2) => Self::Edge,
            (..=2, _) if is_on_an_edge => Self::Edge,
            (4, 4) if !style.is_some_and(Style::is_line) => Self::Block,
            _ if style == Some(Style::Quad) => Self::Block,
            _ => Self::Wandering,
        }
    }
}

/// `None` for a rule whose clues wander, as lines and cages do.
pub fn natural_places(rule: &Rule, puzzle: &CheckedPuzzle) -> Option<Vec<Place>> {
    let layout = &puzzle.layout;
    let both_ways = |lines: Vec<Vars>| -> Vec<Place> {
        let reversed: Vec<Vars> = lines.iter().map(|line| line.iter().rev().copied().collect()).collect();
        lines.iter().chain(&reversed).map(|line| Place::of(line)).collect()
    };
    Some(match Siting::of(rule) {
        Siting::WholeGrid => Vec::new(),
        Siting::Cell => layout.cells().map(|cell| Place::of(&[cell])).collect(),
        Siting::Edge => both_ways(layout.pairs(&SIDE_STEPS).iter().map(|pair| pair[..].into()).collect()),
        Siting::Corner => corners(layout),
        Siting::Block => blocks(layout),
        Siting::Outside => both_ways(crossings(layout, &SIDE_STEPS)),
        Siting::Diagonal => both_ways(crossings(layout, &[(1, 1), (1, -1)])),
        Siting::Wandering => return None,
    })
}

/// The straight lines of two cells or more that go as far as they can.
fn crossings(layout: &Layout, steps: &[(isize, isize)]) -> Vec<Vars> {
    let lines = steps.iter().flat_map(|&(down, across)| {
        let starts = layout.cells().filter(move |&cell| layout.step(cell, (-down, -across)).is_none());
        starts.map(move |start| std::iter::successors(Some(start), |&cell| layout.step(cell, (down, across))).collect())
    });
    lines.filter(|line: &Vars| line.len() > 1).collect()
}

fn blocks(layout: &Layout) -> Vec<Place> {
    let block = |cell: Var| [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| layout.step(cell, step)).collect();
    layout.cells().filter_map(block).map(|cells| Place { cells, which_corner: None }).collect()
}

fn corners(layout: &Layout) -> Vec<Place> {
    let of_cell = |cell: Var| {
        let own = (0..)
            .zip(layout.site_of(cell).diagonals())
            .filter(move |&(_, it)| layout.cells_round(it).last() == Some(&cell));
        own.map(move |(which, _)| Place { cells: [cell][..].into(), which_corner: Some(which) })
    };
    layout.cells().flat_map(of_cell).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    /// A cell's middle, an edge or a corner.
    At(Site),
    /// Before the first cell of a line, on the way to its second.
    Outside([Var; 2]),
}

/// The room that marks take, so that none lies on another.
#[derive(Clone, Default)]
pub struct Occupancy(FxHashSet<Spot>);

impl Occupancy {
    pub fn of<'a>(clues: impl IntoIterator<Item = &'a Clue>, layout: &Layout) -> Self {
        Self(clues.into_iter().flat_map(|clue| spots(clue, layout)).collect())
    }

    pub fn has_room_in(&self, cell: Var, layout: &Layout) -> bool {
        !self.0.contains(&Spot::At(layout.site_of(cell)))
    }

    pub fn has_room_for(&self, clue: &Clue, layout: &Layout) -> bool {
        spots(clue, layout).iter().all(|spot| !self.0.contains(spot))
    }

    pub fn take(&mut self, clue: &Clue, layout: &Layout) {
        self.0.extend(spots(clue, layout));
    }
}

fn spots(clue: &Clue, layout: &Layout) -> Vec<Spot> {
    let (style, site) = (style_of(&clue.rule), |cell: &Var| layout.site_of(*cell));
    let between = |a: &Var, b: &Var| Spot::At(Site::between(site(a), site(b)));
    let is_outside =
        clue.rule.shape() == Shape::WholeLine || matches!(style, Some(Style::Outside | Style::LittleKiller));
    let is_in_the_midst =
        matches!(style, Some(Style::Dot | Style::Inequality | Style::Numeral | Style::Quad | Style::Circle));
    match (&clue.cells[..], clue.corner(layout)) {
        (_, Some(corner)) => vec![Spot::At(corner)],
        (&[first, second, ..], _) if is_outside => vec![Spot::Outside([first, second])],
        ([a, b], _) if is_in_the_midst || clue.rule.shape() == Shape::SideBySide => vec![between(a, b)],
        ([a, _, _, d], _) if is_in_the_midst && layout.distance(*a, *d) == (1, 1) => vec![between(a, d)],
        (cells, _) => {
            // Two lines that pass one corner would cross there.
            let steps =
                cells.windows(2).filter(|pair| layout.distance(pair[0], pair[1]) == (1, 1) && !clue.rule.is_cage());
            cells.iter().map(|cell| Spot::At(site(cell))).chain(steps.map(|pair| between(&pair[0], &pair[1]))).collect()
        }
    }
}
