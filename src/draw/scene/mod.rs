//! Every clue laid out once, as marks in the grid's own coordinates, with the words that explain them.
//!
//! A rule gets what its `draw` line asks. Where that would misstate a clue, or look like another rule, the scene makes
//! up a mark and adds it to a legend. Pictures, the terminal and links only translate the result.

mod board;
mod cages;
mod emblems;
mod filling;
mod found;
mod looks;
mod made_up;
mod motifs;
mod outside;
mod stated;
mod styles;
mod tokens;

use std::collections::{HashMap, HashSet};
use std::ptr;

pub use board::{BoardLook, Ruling, has_free_middles};
pub use emblems::Emblem;
pub use filling::Filling;
pub use found::FoundParts;
pub use made_up::MAX_TAGS;
pub use motifs::{
    CageMotif, Contour, CornerMotif, Joint, JointMotif, MapNumber, Marginal, Motif, SceneMark, TokenMotif,
};

use super::bulk::is_too_wordy;
use super::colours::Colour;
use super::places::{Entrance, Offset};
use super::words::{Gloss, Glosses, clues_by_rule, is_as_asked, is_fill, shown};
use crate::engine::{Deadline, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::{Drawing, Style};
use crate::model::{Layout, Site, Var};

/// The clock is read after so many cells of clues, so a small puzzle is laid out however short the time.
const CELLS_BETWEEN_CHECKS: usize = 512;

pub struct Scene<'a> {
    pub puzzle: &'a CheckedPuzzle,
    pub board: BoardLook,
    /// From the bottom up, among marks of one kind.
    pub marks: Vec<SceneMark<'a>>,
    pub map_numbers: Vec<MapNumber>,
    pub glosses: Glosses<'a>,
}

/// Some of a puzzle's own clues.
#[derive(Clone, Default)]
pub struct ClueSet {
    addresses: HashSet<*const Clue>,
}

impl ClueSet {
    pub fn insert(&mut self, clue: &Clue) {
        self.addresses.insert(ptr::from_ref(clue));
    }

    pub fn contains(&self, clue: &Clue) -> bool {
        self.addresses.contains(&ptr::from_ref(clue))
    }
}

/// What will show the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Page,
    /// It has no room for small letters, so it lists the cells that they would mark.
    Link,
    /// It has no legend, so no mark is made up.
    Terminal,
}

impl<'a> Scene<'a> {
    /// The puzzle must not be too wordy.
    pub fn for_page(puzzle: &'a CheckedPuzzle, deadline: Deadline) -> Result<Self, Stopped> {
        deadline.check()?;
        Composer::new(puzzle, Medium::Page, ClueSet::default(), deadline).compose()
    }

    /// The other program draws the `native` clues itself, so they have words here but no marks.
    /// The puzzle must not be too wordy.
    pub fn for_link(puzzle: &'a CheckedPuzzle, native: ClueSet, deadline: Deadline) -> Result<Self, Stopped> {
        Composer::new(puzzle, Medium::Link, native, deadline).compose()
    }

    /// A puzzle that is too wordy shows only its board.
    pub fn for_terminal(puzzle: &'a CheckedPuzzle) -> Self {
        let composer = || Composer::new(puzzle, Medium::Terminal, ClueSet::default(), Deadline::after(None));
        let whole = if is_too_wordy(puzzle) { None } else { composer().compose().ok() };
        whole.unwrap_or_else(|| composer().finish())
    }

    pub fn motifs(&self) -> impl Iterator<Item = &Motif> {
        self.marks.iter().map(|mark| &mark.motif)
    }

    pub fn marginals(&self) -> impl Iterator<Item = &Marginal> {
        self.motifs().filter_map(|motif| if let Motif::Outside(marginal) = motif { Some(marginal) } else { None })
    }

    pub fn cages(&self) -> impl Iterator<Item = &CageMotif> {
        self.motifs().filter_map(|motif| if let Motif::Cage(cage) = motif { Some(cage) } else { None })
    }

    pub fn fleets(&self) -> impl Iterator<Item = &[usize]> {
        self.motifs().filter_map(|motif| if let Motif::Fleet(lengths) = motif { Some(&lengths[..]) } else { None })
    }

    /// The part of a ship that a cell is, on a board that has ships.
    pub fn ship_part(&self, cell: Var, filling: Filling) -> Option<Emblem> {
        let is_filled = |cell: Var| filling.index(cell).is_some_and(|value| is_fill(&shown(self.puzzle, value)));
        (self.board.has_ships && is_filled(cell)).then(|| Emblem::of_ship(cell, &self.puzzle.layout, is_filled))
    }

    /// Each place's cage, as an index among `cages`, leaving out any cage that overlaps an earlier one.
    pub fn rooms(&self, is_room: impl Fn(&CageMotif) -> bool) -> Vec<Option<usize>> {
        let mut rooms = vec![None; self.puzzle.layout.places().len()];
        for (index, cage) in self.cages().enumerate() {
            if is_room(cage) && cage.cells.iter().all(|&cell| rooms[cell].is_none()) {
                cage.cells.iter().for_each(|&cell| rooms[cell] = Some(index));
            }
        }
        rooms
    }
}

/// What the marks so far have taken.
#[derive(Default)]
struct Taken {
    /// How many dashed outlines pass through each cell.
    outlines: HashMap<Var, usize>,
    /// How many marks are between two cells, or between the first and last of four.
    joints: HashMap<[Var; 2], usize>,
    /// The colours of the lines that step between two cells.
    steps: HashMap<[Var; 2], Vec<Colour>>,
    /// How many clues stand at each entrance.
    entrances: HashMap<Entrance, usize>,
    /// The places in the margin that have any.
    margin: HashSet<Offset>,
    /// How many letters each cell has.
    tags: HashMap<Var, usize>,
    /// The cells of the cages that have walls.
    walled: HashSet<Var>,
    shaded: HashSet<Var>,
    /// The corners that have a clue.
    corners: HashSet<Site>,
    /// The looks that stand for some rule.
    looks: HashSet<String>,
    /// How many letters name scattered clues, and how many rules have clues outside the grid.
    letters: usize,
    frames: usize,
}

/// The clues that were drawn in some way, and those that could not be.
#[derive(Default)]
struct Sorted<'a> {
    marked: Vec<&'a Clue>,
    unmarked: Vec<&'a Clue>,
}

/// A scene in the making.
struct Composer<'a> {
    puzzle: &'a CheckedPuzzle,
    layout: &'a Layout,
    medium: Medium,
    native: ClueSet,
    deadline: Deadline,
    cells_since_check: usize,
    /// How many rules stand outside the grid by their bare numbers.
    bare_outside_rules: usize,
    taken: Taken,
    marks: Vec<SceneMark<'a>>,
    glosses: Glosses<'a>,
}

impl<'a> Composer<'a> {
    fn new(puzzle: &'a CheckedPuzzle, medium: Medium, native: ClueSet, deadline: Deadline) -> Self {
        Self {
            puzzle,
            layout: &puzzle.layout,
            medium,
            native,
            deadline,
            cells_since_check: 0,
            bare_outside_rules: 0,
            taken: Taken::default(),
            marks: Vec::new(),
            glosses: Glosses::default(),
        }
    }

    fn compose(mut self) -> Result<Scene<'a>, Stopped> {
        let mut rules = clues_by_rule(self.puzzle);
        let drawings = rules.iter().filter_map(|clues| clues[0].rule.drawing());
        self.bare_outside_rules = drawings.filter(|it| it.style == Style::Outside && it.label.is_none()).count();
        // Another program's marks cannot change, and a caption speaks of one look, so those rules choose first.
        rules.sort_by_cached_key(|clues| {
            let rule = &clues[0].rule;
            let has_caption = rule.is_cage() || rule.drawing().is_some_and(|drawing| drawing.caption.is_some());
            (!clues.iter().any(|clue| self.native.contains(clue)), !has_caption)
        });
        if board::has_dashed_cages(self.puzzle) && rules.iter().any(|clues| clues[0].rule.is_cage()) {
            self.reserve_look(Style::Cage);
        }
        let unmarked: Vec<Vec<&Clue>> = rules.iter().map(|clues| self.stated_marks(clues)).collect::<Result<_, _>>()?;
        if self.medium != Medium::Terminal {
            unmarked.iter().try_for_each(|clues| self.made_up_marks(clues))?;
        }
        Ok(self.finish())
    }

    fn finish(mut self) -> Scene<'a> {
        let map_numbers = self.map_numbers();
        let Self { puzzle, marks, glosses, .. } = self;
        Scene { puzzle, board: BoardLook::of(puzzle, &marks), marks, map_numbers, glosses }
    }

    fn map_numbers(&mut self) -> Vec<MapNumber> {
        let (maps, mut numbers) = (&self.puzzle.maps, Vec::new());
        for map in maps {
            let initial = map.name.chars().next().filter(|_| maps.len() > 1);
            let number_at = |place: Var| Some(MapNumber { place, initial, number: map.numbers[place]? });
            numbers.extend(self.layout.places().filter_map(number_at));
            if maps.len() > 1 || !has_free_middles(self.puzzle) {
                let after = initial.map(|initial| format!(" after {initial}")).unwrap_or_default();
                self.add_to_legend(&format!("Small numbers{after}: {}.", map.name));
            }
        }
        numbers
    }

    fn check_time(&mut self, clue: &Clue) -> Result<(), Stopped> {
        self.cells_since_check += if clue.cells.is_empty() { self.layout.places().len() } else { clue.cells.len() };
        if self.cells_since_check < CELLS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.cells_since_check = 0;
        self.deadline.check()
    }

    /// `draw` is false for a clue that it cannot show.
    fn draw_each(
        &mut self,
        clues: &[&'a Clue],
        mut draw: impl FnMut(&mut Self, &'a Clue) -> bool,
    ) -> Result<Sorted<'a>, Stopped> {
        let mut sorted = Sorted::default();
        for &clue in clues {
            self.check_time(clue)?;
            if draw(self, clue) { sorted.marked.push(clue) } else { sorted.unmarked.push(clue) }
        }
        Ok(sorted)
    }

    fn add(&mut self, clue: &'a Clue, motif: Motif) {
        if !self.native.contains(clue) {
            self.marks.push(SceneMark { clue, motif });
        }
    }

    fn add_to_legend(&mut self, sentence: &str) {
        self.glosses.legend.push(Gloss::Fixed(sentence.into()));
    }

    /// A mark that is as its rule asks is part of the rules. Any other needs the legend.
    fn explain(&mut self, name: String, look: &Drawing, clues: Vec<&'a Clue>) {
        let is_rule = clues.first().is_some_and(|clue| is_as_asked(look, clue));
        let glosses = if is_rule { &mut self.glosses.rules } else { &mut self.glosses.legend };
        glosses.push(Gloss::Marked { name, look: look.clone(), clues });
    }

    /// Gives the clue's cells in words. A `rules` note is enough for one that the other program draws.
    fn list(&mut self, clue: &'a Clue) {
        let glosses = if self.native.contains(clue) { &mut self.glosses.rules } else { &mut self.glosses.legend };
        glosses.push(Gloss::Listed(clue));
    }
}
