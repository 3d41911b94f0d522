//! A puzzle as IR: its variables, and all that is asked of them.

use std::sync::Arc;

use super::board::board_with;
use super::lower::Lowering;
use super::{Effort, NoModel, first_domains, give, unrepeated};
use crate::engine::{Board, Deadline};
use crate::language::puzzle::{CheckedPuzzle, Clue, Given};
use crate::language::written::meaning_of;
use crate::model::ir::Ir;
use crate::model::terms::Truth;
use crate::model::{Set, Sites, Var};

pub struct Formulation {
    /// Those of the puzzle's variables, and then of the helpers.
    pub domains: Vec<Set>,
    pub constraints: Vec<Ir>,
    /// An index of its `Houses` and `Distinct`: which variables must differ.
    pub board: Arc<Board>,
    /// It calls for the search that learns.
    pub learns: bool,
    /// A greater effort would have lowered some terms differently.
    pub has_held_back: bool,
}

impl Formulation {
    /// That of some of a puzzle's givens and clues.
    pub fn of<'a>(
        puzzle: &CheckedPuzzle,
        givens: impl Iterator<Item = &'a Given>,
        clues: impl Iterator<Item = &'a Clue>,
        effort: Effort,
        deadline: Deadline,
    ) -> Result<Self, NoModel> {
        let mut domains = first_domains(puzzle);
        givens.for_each(|given| give(given, puzzle, &mut domains));
        let (mut constraints, mut with_terms) = (Vec::with_capacity(2 * puzzle.clues.len() + 1), Vec::new());
        if puzzle.layout.has_houses {
            constraints.push(Ir::Houses);
        }
        if let Some(borders) = puzzle.fields().found(Sites::Borders) {
            constraints.extend(super::rooms::division_by(borders, &puzzle.layout));
        }
        if let Some(pages) = puzzle.fields().pages() {
            constraints.push(super::paging::one_value_each(pages, &puzzle.layout));
        }
        for clue in unrepeated(clues) {
            deadline.check()?;
            if let Some((_, truth)) = meaning_of(clue, puzzle) {
                // The lowering of terms counts on knowing these.
                constraints.extend(clue.groups(puzzle).into_iter().map(|vars| Ir::Distinct { vars: vars.into() }));
                with_terms.push((clue, truth));
            } else {
                let irs = clue.plain_ir(puzzle);
                debug_assert!(irs.is_some(), "a clue with terms is worked out again after any change");
                constraints.extend(irs.unwrap_or_default().into_owned());
            }
        }
        let groups =
            constraints.iter().filter_map(|ir| if let Ir::Distinct { vars } = ir { Some(&vars[..]) } else { None });
        if groups.clone().any(|group: &[Var]| group.len() > puzzle.values.len()) {
            return Err(NoModel::Impossible);
        }
        let board = board_with(puzzle, groups);
        let learns = !puzzle.declared.is_empty() || !(puzzle.layout.has_houses || is_dense(&board));
        let mut formulation = Self { domains, constraints, board, learns, has_held_back: false };
        formulation.lower(&with_terms, puzzle, effort, deadline)?;
        Ok(formulation)
    }

    /// Adds the IR for the clues that came to terms.
    fn lower(
        &mut self,
        clues: &[(&Clue, Truth)],
        puzzle: &CheckedPuzzle,
        effort: Effort,
        deadline: Deadline,
    ) -> Result<(), NoModel> {
        let Some(terms) = puzzle.terms.as_deref().filter(|_| !clues.is_empty()) else { return Ok(()) };
        let mut lowering = Lowering::new(puzzle, terms, Arc::clone(&self.board), effort, deadline);
        let conditions: Vec<Truth> = clues.iter().flat_map(|(_, truth)| terms.conjuncts(truth)).copied().collect();
        lowering.take_as_given(&self.domains);
        lowering.survey_networks(&conditions);
        lowering.survey_pages(&conditions, &self.domains);
        lowering.find_sizes(&conditions);
        for (clue, truth) in clues {
            if !self.learns && lowering.post_as_sets(terms.conjuncts(truth), &clue.cells) {
                continue;
            }
            for &condition in terms.conjuncts(truth) {
                lowering.post(condition, &clue.cells);
                lowering.check()?;
            }
        }
        lowering.equate_totals(&conditions);
        lowering.part_two_colours(&conditions);
        lowering.break_symmetry(&conditions);
        lowering.finish_networks();
        lowering.check()?;
        self.domains.extend(lowering.helper_domains(self.board.vars));
        self.has_held_back = lowering.has_held_back;
        let mut lowered = lowering.take_output();
        self.learns |= self.domains.len() > self.board.vars || !lowered.iter().all(suits_plain_search);
        lowered.append(&mut self.constraints);
        self.constraints = lowered;
        Ok(())
    }

    /// The domains, less what the constraints on single variables rule out.
    pub fn narrowed_domains(&self) -> Vec<Set> {
        let mut domains = self.domains.clone();
        for ir in &self.constraints {
            match ir {
                Ir::Allow { vars, values } => vars.iter().for_each(|&var| domains[var] &= values),
                Ir::Clauses(clauses) => {
                    let units = clauses.iter().filter(|clause| clause.len() == 1).flatten();
                    units.for_each(|unit| domains[unit.var] &= unit.values);
                }
                _ => {}
            }
        }
        domains
    }
}

/// Whether it is small, and each cell is in a house. All its cells then bear on one another, and a lesson seldom recurs.
fn is_dense(board: &Board) -> bool {
    const MAX_CELLS: usize = 100;
    board.vars <= MAX_CELLS && (0..board.vars).all(|cell| board.houses().any(|house| house.contains(&cell)))
}

fn suits_plain_search(ir: &Ir) -> bool {
    match ir {
        Ir::Relation { .. }
        | Ir::Crowded { .. }
        | Ir::OneOfSets { .. }
        | Ir::Balance { .. }
        | Ir::Cage { .. }
        | Ir::Diagram { .. } => true,
        Ir::Linear(linear) => !linear.is_denied,
        Ir::Clauses(clauses) => clauses.iter().all(|clause| clause.len() <= 1),
        _ => false,
    }
}
