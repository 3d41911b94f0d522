//! Puzzles that only ask for lines between pairs of cells, and the taut solutions of those.
//!
//! Where lines may wander through empty cells, a proof that there is no other solution has to go down every detour. But
//! two moves within a 2x2 keep all such conditions: cutting a U-turn short, and pushing a bend down into an empty cell.
//! They lead from any solution to a *taut* one, which allows neither. So if no taut solution has *slack*, which is room
//! to undo a move, the taut solutions are all that there are.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Builder, Effort, NoModel, board_with, first_domains};
use crate::engine::{Deadline, Model};
use crate::language::puzzle::CheckedPuzzle;
use crate::language::written::meaning_of;
use crate::model::narrow::to_u32;
use crate::model::terms::{Fact, NetworkFact, NetworkId, TRUE, Terms, Truth};
use crate::model::{Field, Literal, Set, Site, Sites, Var, set};

/// The label of a cell that no line visits. Each pair has one of the others.
const EMPTY: Set = 1;
const DRAWN: Set = 0b10;

/// A track, as one of its cells sees it.
#[derive(Clone, Copy)]
struct Arm {
    track: Var,
    to: Var,
}

/// A 2x2: its cells clockwise from the top left, and the track from each to the next.
struct Face {
    cells: [Var; 4],
    tracks: [Var; 4],
}

pub struct Routing {
    /// Those of each cell or hole.
    arms: Vec<SmallVec<[Arm; 4]>>,
    faces: Vec<Face>,
    pairs: Vec<[Var; 2]>,
    /// For a cell where a line ends, the index of its pair.
    pair_at: Vec<Option<usize>>,
}

/// What the conditions ask of the lines.
struct Demands {
    /// For each cell, whether it may have each subset of its arms.
    patterns: Vec<Vec<bool>>,
    together: Vec<[Var; 2]>,
    apart: Vec<[Var; 2]>,
    is_acyclic: bool,
}

fn drawn(track: Var) -> Literal {
    Literal { var: track, values: DRAWN }
}

impl Routing {
    /// `None` unless each cell ends one line or may let one through, and all else that is asked is which ends are joined.
    pub fn of(puzzle: &CheckedPuzzle) -> Option<Self> {
        let tracks = puzzle.fields().found(Sites::Tracks).filter(|it| !it.is_hidden && it.values[..] == [0, 1])?;
        (!puzzle.has_values && puzzle.fields().besides_grid().count() == 1).then_some(())?;
        let mut routing = Self::of_board(tracks, puzzle);
        let demands = routing.demands(tracks, puzzle).filter(|demands| demands.is_acyclic)?;
        for (index, &end) in demands.together.iter().flatten().enumerate() {
            routing.pair_at[end].replace(index / 2).is_none().then_some(())?;
        }
        let are_apart = |&[a, b]: &[Var; 2]| routing.pair_at[a].zip(routing.pair_at[b]).is_some_and(|(a, b)| a != b);
        let is_plain = |cell: Var| {
            let degrees: &[u32] = if routing.pair_at[cell].is_some() { &[1] } else { &[0, 2] };
            (0u32..).zip(&demands.patterns[cell]).all(|(arms, &may)| may == degrees.contains(&arms.count_ones()))
        };
        let is_routing = demands.apart.iter().all(are_apart) && puzzle.layout.cells().all(is_plain);
        routing.pairs = demands.together;
        (is_routing && routing.pairs.len() < set::MAX_VALUES).then_some(routing)
    }

    fn of_board(tracks: Field, puzzle: &CheckedPuzzle) -> Self {
        let layout = &puzzle.layout;
        let track = |a: Var, b: Var| tracks.var_at(Some(Site::between(layout.site_of(a), layout.site_of(b))));
        let arms_of =
            |cell: Var| layout.neighbours(cell).filter_map(|to| Some(Arm { track: track(cell, to)?, to })).collect();
        let face_at = |a: Var| {
            let (b, c, d) = (layout.step(a, (0, 1))?, layout.step(a, (1, 1))?, layout.step(a, (1, 0))?);
            Some(Face { cells: [a, b, c, d], tracks: [track(a, b)?, track(b, c)?, track(c, d)?, track(d, a)?] })
        };
        Self {
            arms: layout.places().map(arms_of).collect(),
            faces: layout.cells().filter_map(face_at).collect(),
            pairs: Vec::new(),
            pair_at: vec![None; layout.places().len()],
        }
    }

    fn demands(&self, tracks: Field, puzzle: &CheckedPuzzle) -> Option<Demands> {
        let patterns = self.arms.iter().map(|arms| vec![true; 1 << arms.len()]).collect();
        let mut demands = Demands { patterns, together: Vec::new(), apart: Vec::new(), is_acyclic: false };
        let mut are_tracks = FxHashMap::default();
        for clue in &puzzle.clues {
            let (terms, truth) = meaning_of(clue, puzzle)?;
            let mut is_of_tracks =
                |id: NetworkId| *are_tracks.entry(id).or_insert_with(|| self.is_network(id, terms, puzzle));
            for &condition in terms.conjuncts(&truth) {
                let fact = if let Truth::Fact(id, is_asserted) = condition {
                    Some((terms.fact(id), is_asserted))
                } else {
                    None
                };
                match fact {
                    Some((&Fact::Network(NetworkFact::Acyclic(id)), true)) if is_of_tracks(id) => {
                        demands.is_acyclic = true
                    }
                    Some((&Fact::Network(NetworkFact::Together(id, ends)), is_asserted)) if is_of_tracks(id) => {
                        let [a, b] = ends.map(|end| puzzle.layout.cell_on(terms.network(id).site(end)));
                        if is_asserted { &mut demands.together } else { &mut demands.apart }.push([a?, b?]);
                    }
                    _ if terms.is_about_networks(condition) => return None,
                    _ => {
                        let cell = self.cell_under(condition, terms, tracks, puzzle)?;
                        let position = |var: u32| self.arms[cell].iter().position(|arm| arm.track == var as Var);
                        for (arms, may) in demands.patterns[cell].iter_mut().enumerate() {
                            *may &=
                                terms.evaluator(|var| position(var).map_or(0, |bit| arms >> bit & 1)).truth(condition);
                        }
                    }
                }
            }
        }
        Some(demands)
    }

    /// Whether a network is the cells, joined by all the tracks that are drawn.
    fn is_network(&self, id: NetworkId, terms: &Terms, puzzle: &CheckedPuzzle) -> bool {
        let (network, layout) = (terms.network(id), &puzzle.layout);
        let has_its_arms = |cell: Var| {
            let Some(node) = network.node_at(layout.site_of(cell)) else { return self.arms[cell].is_empty() };
            let exits = network.graph.exits(node);
            let is_exit = |arm: &Arm| {
                let wanted = (layout.site_of(arm.to), Truth::In(to_u32(arm.track), DRAWN));
                exits.iter().any(|&exit| (network.site(exit.to), network.graph.holds(exit)) == wanted)
            };
            network.graph.node(node) == TRUE
                && exits.len() == self.arms[cell].len()
                && self.arms[cell].iter().all(is_exit)
        };
        network.sites.iter().all(|&site| layout.cell_on(site).is_some()) && layout.cells().all(has_its_arms)
    }

    /// A cell that has all the tracks on which a condition rests.
    fn cell_under(&self, condition: Truth, terms: &Terms, tracks: Field, puzzle: &CheckedPuzzle) -> Option<Var> {
        let scope = terms.truth_extent(condition).scope;
        let vars = scope.vars()?;
        let ends = puzzle.layout.cells_round(tracks.site_of(*vars.first()? as Var)?);
        ends.into_iter().find(|&cell| vars.iter().all(|&var| self.arms[cell].iter().any(|arm| arm.track == var as Var)))
    }

    /// Its solutions are the taut ones, and any that have a closed loop besides. Each cell has a label for its line.
    pub fn taut_model(&self, puzzle: &CheckedPuzzle, deadline: Deadline) -> Result<Model, NoModel> {
        let mut domains = first_domains(puzzle);
        let first_label = domains.len();
        let labels_at = |cell: Var| match self.pair_at[cell] {
            Some(pair) => set::only(1 + pair),
            None => set::first(1 + self.pairs.len()),
        };
        domains.extend(puzzle.layout.places().map(labels_at));
        let mut builder = Builder::on(domains, puzzle, board_with(puzzle, []), Effort::Thorough, deadline);
        builder.learns = true;
        let mut post = |literals: &[Literal]| builder.clause(literals.iter().copied());
        for cell in puzzle.layout.places() {
            self.post_degree(cell, &mut post);
            self.post_labels(cell, first_label, &mut post);
            deadline.check()?;
        }
        self.faces.iter().for_each(|face| self.post_tautness(face, &mut post));
        builder.start_implied();
        Ok(Model { is_final: true, ..builder.finish()? })
    }

    fn post_degree(&self, cell: Var, post: &mut impl FnMut(&[Literal])) {
        let (arms, is_end) = (&self.arms[cell], self.pair_at[cell].is_some());
        let signed = |subset: usize, is_drawn: bool| {
            let chosen = arms.iter().enumerate().filter(move |(bit, _)| subset >> bit & 1 == 1);
            chosen.map(move |(_, arm)| if is_drawn { drawn(arm.track) } else { !drawn(arm.track) })
        };
        for subset in 0..1usize << arms.len() {
            match (subset.count_ones(), is_end) {
                (0, true) | (1, false) => post(&Vec::from_iter(signed(subset, false).chain(signed(!subset, true)))),
                (2, true) | (3, false) => post(&Vec::from_iter(signed(subset, false))),
                _ => {}
            }
        }
    }

    fn post_labels(&self, cell: Var, first_label: Var, post: &mut impl FnMut(&[Literal])) {
        let label = |cell: Var, values: Set| Literal { var: first_label + cell, values };
        post(&Vec::from_iter(self.arms[cell].iter().map(|arm| drawn(arm.track)).chain([label(cell, EMPTY)])));
        for arm in &self.arms[cell] {
            post(&[!drawn(arm.track), !label(cell, EMPTY)]);
            for own in (1..=self.pairs.len()).map(set::only) {
                post(&[!drawn(arm.track), !label(cell, own), label(arm.to, own)]);
            }
        }
    }

    fn post_tautness(&self, face: &Face, post: &mut impl FnMut(&[Literal])) {
        let absent = |side: usize| !drawn(face.tracks[side % 4]);
        (0..4).for_each(|side| post(&[absent(side), absent(side + 1), absent(side + 2)]));
        // The cell inside a bend at the top is not empty, and has no way left but to bend alike.
        for bend in 0..2 {
            let (inner, is_straight) = (face.cells[bend + 2], [absent(bend + 3), absent(bend)]);
            if self.pair_at[inner].is_some() {
                continue;
            }
            let outer: Vec<&Arm> = self.arms[inner].iter().filter(|arm| !face.tracks.contains(&arm.track)).collect();
            if outer.len() < 2 {
                post(&is_straight);
            }
            outer.iter().for_each(|arm| post(&[is_straight[0], is_straight[1], drawn(arm.track)]));
        }
    }

    /// Whether a solution of the taut model has a line that no pair accounts for, and so is none of the puzzle's.
    pub fn has_closed_loop(&self, domains: &[Set]) -> bool {
        let drawn_arms = |cell: Var| self.arms[cell].iter().filter(|arm| domains[arm.track] == DRAWN);
        let length = |&[start, _]: &[Var; 2]| {
            let next = |arm: &&Arm| drawn_arms(arm.to).find(|onward| onward.track != arm.track);
            std::iter::successors(drawn_arms(start).next(), next).count()
        };
        2 * self.pairs.iter().map(length).sum::<usize>() < (0..self.arms.len()).flat_map(drawn_arms).count()
    }

    pub fn has_slack(&self, domains: &[Set]) -> bool {
        let is_empty = |cell: Var| self.arms[cell].iter().all(|arm| domains[arm.track] != DRAWN);
        self.faces.iter().any(|face| {
            let (is_drawn, is_free) =
                (|side: usize| domains[face.tracks[side % 4]] == DRAWN, |at: usize| is_empty(face.cells[at % 4]));
            (0..4).any(|side| is_drawn(side) && is_free(side + 3) && (is_free(side + 2) || is_drawn(side + 1)))
        })
    }
}
