//! What is filled in for each `find`. A blank puzzle has nothing anywhere.

use super::Filling;
use crate::language::puzzle::CheckedPuzzle;
use crate::model::{Field, Site, Sites};

pub struct FoundParts<'a> {
    fields: Vec<Field<'a>>,
    filling: Filling<'a>,
}

impl<'a> FoundParts<'a> {
    pub fn of(puzzle: &'a CheckedPuzzle, filling: Filling<'a>) -> Self {
        Self { fields: puzzle.shown_findings().collect(), filling }
    }

    fn field(&self, sites: Sites) -> Option<Field<'a>> {
        self.fields.iter().copied().find(|field| field.sites == sites)
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// Whether the answer has such a part.
    pub fn has(&self, sites: Sites) -> bool {
        self.field(sites).is_some()
    }

    /// Whether the answer has tracks, fences or borders.
    pub fn has_lines(&self) -> bool {
        self.fields.iter().any(|field| field.sites != Sites::Corners)
    }

    /// Whether a track may be more than one line, as a bridge may.
    pub fn has_bridges(&self) -> bool {
        self.field(Sites::Tracks).is_some_and(|tracks| tracks.values.greatest() > 1)
    }

    /// Whether each corner is only on or off.
    pub fn has_binary_corners(&self) -> bool {
        self.field(Sites::Corners).is_some_and(|corners| corners.values[..] == [0, 1])
    }

    /// The line at an edge, where 0 is none.
    pub fn line_at(&self, sites: Sites, edge: Site) -> i64 {
        let value = |field: Field| Some(field.values[self.filling.index(field.var_at(Some(edge))?)?]);
        self.field(sites).and_then(value).unwrap_or(0)
    }

    /// Each site of the board that has such a part, with its value if that is filled in.
    pub fn each(&self, sites: Sites) -> impl Iterator<Item = (Site, Option<i64>)> + use<'a> {
        let filling = self.filling;
        self.field(sites).into_iter().flat_map(move |field| {
            let vars = field.vars().filter(move |&var| !field.is_hole(var));
            vars.filter_map(move |var| Some((field.site_of(var)?, filling.index(var).map(|index| field.values[index]))))
        })
    }

    /// Each edge that has a line, with its value.
    pub fn lines(&self, sites: Sites) -> impl Iterator<Item = (Site, i64)> + use<'a> {
        self.each(sites).filter_map(|(edge, value)| Some((edge, value.filter(|&value| value != 0)?)))
    }
}
