//! Cuts a solution's rooms at random, where their shapes are too rare for a search to come upon.

use super::Setter;
use super::changes::Part;
use super::partition::{Region, division_of};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::language::written::{RoomShape, Subject, Variation};
use crate::model::{Field, Layout, Set, Site, Sites, Var, set};

const MAX_SETBACKS: usize = 60;

impl Setter<'_> {
    /// The value of each border; `None` if a room keeps coming out too small. Some rooms of an `earlier` solution
    /// stay: those with a clue of the base's, and those that lie wholly outside a `part`.
    pub(super) fn draw_walls(
        &mut self,
        variation: &Variation,
        base: &CheckedPuzzle,
        earlier: Option<&Solution>,
        part: Option<Part>,
    ) -> Option<Vec<(Var, Set)>> {
        let (layout, borders) = (&base.layout, base.fields().found(Sites::Borders)?);
        let sizes = self.counts(variation, layout)?;
        let least = sizes.iter().copied().min().filter(|&least| least > 0)?;
        let mut rooms = earlier.map(|solution| rooms_of(solution, borders, layout)).unwrap_or_default();
        let has_a_clue = |room: &Region| base.clues.iter().flat_map(|clue| &clue.cells).any(|it| room.contains(it));
        let is_outside = |room: &Region, part: Part| !room.iter().any(|&cell| part.has(layout.site_of(cell), layout));
        rooms.retain(|room| has_a_clue(room) || part.is_some_and(|part| is_outside(room, part)));
        let (kept_count, mut setbacks) = (rooms.len(), 0);
        while self.add_region(variation, &mut rooms, &sizes, layout) {
            // Symmetric rooms always leave some gaps.
            if rooms.last()?.len() < least && variation.subject == Subject::Rooms(RoomShape::Rectangular) {
                setbacks = Some(setbacks + 1).filter(|&count| count < MAX_SETBACKS + layout.cell_count())?;
                rooms.truncate(rooms.len().saturating_sub(2 + self.random.below(1 + setbacks % 4)).max(kept_count));
            }
        }
        let divided = Layout { division: division_of(&rooms, layout), ..layout.clone() };
        let wall = |var: Var| match layout.cells_round(borders.site_of(var)?)[..] {
            [a, b] => Some((var, set::only((divided.region(a) != divided.region(b)).into()))),
            _ => None,
        };
        Some(borders.vars().filter_map(wall).collect())
    }
}

fn rooms_of(solution: &Solution, borders: Field, layout: &Layout) -> Vec<Region> {
    let are_joined = |a: Var, b: Var| {
        let border = borders.var_at(Some(Site::between(layout.site_of(a), layout.site_of(b))));
        border.is_some_and(|var| solution.index(var) == 0)
    };
    let (mut rooms, mut is_met) = (Vec::new(), vec![false; layout.places().len()]);
    for start in layout.cells() {
        let (mut room, mut waiting) = (Region::new(), vec![start]);
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_met[cell], true) {
                room.push(cell);
                waiting.extend(layout.neighbours(cell).filter(|&other| are_joined(cell, other)));
            }
        }
        rooms.extend((!room.is_empty()).then_some(room));
    }
    rooms
}
