//! Edges, corners and `outside`, and the functions that give them.

use super::Unroller;
use super::fault::{Outcome, Slip};
use super::value::{Landmark, Value};
use crate::language::written::Function;
use crate::model::terms::Number;
use crate::model::{Field, SIDE_STEPS, Site, Sites, Var};
use crate::text::diagnostic::Code;

/// Up, left, right and down, as steps down and right.
const WAYS: [[i64; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

impl Value {
    pub fn landmark(site: Site, sort: Sites) -> Self {
        Self::Place(Landmark { site, sort })
    }

    pub fn way(index: usize) -> Self {
        Self::list(WAYS[index].map(Self::fixed))
    }
}

impl<'a> Unroller<'a> {
    /// The field of a `find`, which the puzzle must have.
    pub(super) fn found(&self, sites: Sites) -> Outcome<Field<'a>> {
        self.puzzle.fields().found(sites).ok_or_else(|| {
            let word = Sites::FOUND.iter().find(|(_, it)| *it == sites).map_or("", |(word, _)| word);
            let help = format!("add `find {word}` to the puzzle");
            Slip::new(Code::UnknownName, format!("this puzzle has no {word} to be found"), "needed here", &help)
        })
    }

    pub(super) fn site(&self, value: &Value) -> Outcome<Site> {
        match value {
            Value::Cell(cell) => Ok(self.puzzle.layout.site_of(cell.place)),
            Value::Place(landmark) => Ok(landmark.site),
            _ => Err(Slip::wrong_type("a cell or another place", value)),
        }
    }

    pub(super) fn place_at(&self, site: Site) -> Value {
        match self.puzzle.layout.cell_on(site) {
            Some(cell) => Value::cell(cell),
            None if site == Site::OUTSIDE => Value::landmark(site, Sites::Nowhere),
            None if !site.is_edge() => Value::landmark(site, Sites::Corners),
            None if self.found(Sites::Fences).is_ok() => Value::landmark(site, Sites::Fences),
            None => Value::landmark(site, Sites::Tracks),
        }
    }

    pub(super) fn value_at(&mut self, landmark: Landmark) -> Outcome<Number> {
        let field = if landmark.sort == Sites::Nowhere { None } else { Some(self.found(landmark.sort)?) };
        let var = field.and_then(|field| field.var_at(Some(landmark.site)));
        var.map(|var| self.number_of(var)).ok_or_else(|| Slip::wrong_type("a number", &Value::Place(landmark)))
    }

    /// The cells at the ends of a track, or the corners at the ends of a fence.
    pub(super) fn ends(&self, Landmark { site, sort }: Landmark) -> Option<[Site; 2]> {
        let layout = &self.puzzle.layout;
        match (sort, &layout.cells_round(site)[..]) {
            (Sites::Tracks, &[a, b]) => Some([a, b].map(|cell| layout.site_of(cell))),
            (Sites::Fences, _) => Some(site.corner_ends()),
            _ => None,
        }
    }

    /// Those of some sites that the board has a place of this sort at.
    fn landmarks(&self, sites: impl Iterator<Item = Site>, sort: Sites) -> Value {
        let on_board = sites.filter(|&site| sort.is_on_board(site, &self.puzzle.layout));
        Value::list(on_board.map(|site| Value::landmark(site, sort)).collect::<smallvec::SmallVec<[Value; 4]>>())
    }

    fn all_landmarks(&mut self, function: Function, sort: Sites) -> Outcome<Value> {
        if let Some(list) = self.board_lists.get(&function) {
            return Ok(list.clone());
        }
        let (rows, columns) = (self.puzzle.layout.rows, self.puzzle.layout.columns);
        self.charge(rows * columns)?;
        let sites = (0..=2 * rows).flat_map(|down| (0..=2 * columns).map(move |across| Site::at(down, across)));
        let is_of_sort = |site: &Site| site.cell().is_none() && site.is_edge() == (sort != Sites::Corners);
        let list = self.landmarks(sites.filter(is_of_sort), sort);
        Ok(self.board_lists.entry(function).or_insert(list).clone())
    }

    fn edge_between(&self, a: Var, b: Var, sort: Sites) -> Outcome<Value> {
        let layout = &self.puzzle.layout;
        if !matches!(layout.distance(a, b), (0, 1) | (1, 0)) {
            let message = format!("{} and {} share no side", layout.name(a), layout.name(b));
            return Err(Slip::new(
                Code::BadRange,
                message,
                "no edge is between them",
                "`edges` lists the cells that do",
            ));
        }
        Ok(Value::landmark(Site::between(layout.site_of(a), layout.site_of(b)), sort))
    }

    pub(super) fn on_places(&mut self, function: Function, arguments: &[Value]) -> Outcome<Value> {
        if self.propagated.is_some() {
            return Err(Slip::not_plain());
        }
        let layout = &self.puzzle.layout;
        let sort = match function {
            Function::Tracks | Function::Track => self.found(Sites::Tracks)?.sites,
            Function::Fences | Function::Fence => self.found(Sites::Fences)?.sites,
            _ => Sites::Corners,
        };
        Ok(match (function, arguments) {
            (Function::Ways, []) => {
                self.board_lists.entry(function).or_insert_with(|| Value::list((0..WAYS.len()).map(Value::way))).clone()
            }
            (Function::Outside, []) => self.place_at(Site::OUTSIDE),
            (Function::Edges, []) => {
                let edges = || Value::list(layout.pairs(&SIDE_STEPS).into_iter().map(Value::cells));
                self.board_lists.entry(function).or_insert_with(edges).clone()
            }
            (Function::Tracks | Function::Fences | Function::Corners, []) => self.all_landmarks(function, sort)?,
            (Function::Fences, [Value::Place(Landmark { site, sort: Sites::Corners })]) => {
                self.landmarks(site.beside(1), sort)
            }
            (Function::Tracks | Function::Fences, [cell]) => {
                self.landmarks(layout.site_of(self.cell(cell)?.place).beside(1), sort)
            }
            (Function::Corners, [cell]) => {
                let site = layout.site_of(self.cell(cell)?.place);
                // A cell's own corners are all on the board.
                let mut corners = site.diagonals().map(|corner| Value::landmark(corner, sort));
                Value::list((0..4).map(|_| corners.next().unwrap_or(Value::NoCell)))
            }
            (Function::Track | Function::Fence, [a, b]) => {
                self.edge_between(self.cell(a)?.place, self.cell(b)?.place, sort)?
            }
            (Function::Around, [Value::Place(landmark)]) => Value::cells(layout.cells_round(landmark.site)),
            _ => return self.on_networks(function, arguments),
        })
    }
}
