//! Whether a value fits: it repeats nothing in a house, and meets each clue that it completes.

use crate::engine::{Budget, Stopped};
use crate::language::puzzle::{CheckedPuzzle, Clue};
use crate::language::written::meaning_of;
use crate::model::ir::Ir;
use crate::model::narrow::to_u8;
use crate::model::terms::{Terms, Truth};
use crate::model::{Field, Sites, Var, set};
use crate::solve::compile::unrepeated;

/// Once the checks list so many variables between them, any more on terms wait for a full grid.
const MAX_LISTED_VARS: usize = 4_000_000;

/// A clue with cells is one check. A rule on the whole grid has one for each of its conditions.
enum Check<'a> {
    Clue(&'a Clue),
    Plain(Ir),
    Conditions(&'a Terms, Vec<Truth>),
    /// No border stands inside a room.
    Rooms(Field<'a>),
}

pub struct Checks<'a> {
    puzzle: &'a CheckedPuzzle,
    houses: Vec<Vec<Var>>,
    houses_of: Vec<Vec<usize>>,
    checks: Vec<Check<'a>>,
    checks_of: Vec<Vec<usize>>,
    /// How many open variables each check has.
    open_counts: Vec<usize>,
    held: Vec<Option<usize>>,
    /// The same values as a solution stores them, and as numbers.
    pub indices: Vec<u8>,
    numbers: Vec<i64>,
}

impl<'a> Checks<'a> {
    pub fn new(puzzle: &'a CheckedPuzzle) -> Self {
        let count = puzzle.var_count();
        Self {
            puzzle,
            houses: puzzle.layout.houses(),
            houses_of: vec![Vec::new(); count],
            checks: Vec::new(),
            checks_of: vec![Vec::new(); count],
            open_counts: Vec::new(),
            held: (0..count).map(|var| puzzle.is_idle(var).then_some(0)).collect(),
            indices: vec![0; count],
            numbers: (0..count).map(|var| puzzle.values_of(var).least()).collect(),
        }
    }

    /// Lists the checks, and writes the givens in. False if those break a rule.
    pub fn start(&mut self, budget: &mut Budget) -> Result<bool, Stopped> {
        self.list(budget)?;
        for (index, house) in self.houses.iter().enumerate() {
            house.iter().for_each(|&var| self.houses_of[var].push(index));
        }
        if !self.checks.iter().zip(&self.open_counts).all(|(check, &open)| open > 0 || self.is_met(check)) {
            return Ok(false);
        }
        for given in &self.puzzle.givens {
            match self.held(given.cell) {
                None if self.fits(given.cell, given.value) => self.place(given.cell, given.value),
                Some(held) if held == given.value => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn list(&mut self, budget: &mut Budget) -> Result<(), Stopped> {
        let (puzzle, mut listed, mut last) = (self.puzzle, 0, Vec::new());
        for clue in unrepeated(&puzzle.clues) {
            let is_house = |group: &Vec<Var>| clue.cells.is_empty() || group.len() == puzzle.values.len();
            self.houses.extend(clue.groups(puzzle).into_iter().filter(is_house));
            let Some((terms, truth)) = meaning_of(clue, puzzle) else {
                self.add_plain(clue);
                continue;
            };
            for &condition in if clue.cells.is_empty() { terms.conjuncts(&truth) } else { std::slice::from_ref(&truth) }
            {
                budget.deadline.check()?;
                if listed > MAX_LISTED_VARS {
                    last.push(condition);
                    continue;
                }
                let vars = terms.vars_under(&[condition]);
                listed += vars.len();
                self.add(Check::Conditions(terms, vec![condition]), vars);
            }
        }
        if let Some(terms) = puzzle.terms.as_deref().filter(|_| !last.is_empty()) {
            self.add(Check::Conditions(terms, last), (0..puzzle.var_count()).collect());
        }
        if let Some(borders) = puzzle.fields().found(Sites::Borders) {
            self.add(Check::Rooms(borders), borders.vars().collect());
        }
        Ok(())
    }

    fn add_plain(&mut self, clue: &'a Clue) {
        if !clue.cells.is_empty() {
            let mut vars = clue.cells.to_vec();
            // A rule may read cells that its clue does not name.
            let irs = clue.plain_ir(self.puzzle).filter(|_| !clue.rule.is_cage()).unwrap_or_default();
            irs.into_owned().iter_mut().for_each(|ir| ir.each_var(|var| vars.push(*var)));
            return self.add(Check::Clue(clue), vars);
        }
        for ir in clue.plain_ir(self.puzzle).unwrap_or_default().iter() {
            let conditions: Vec<Ir> = match ir {
                Ir::Distinct { .. } => Vec::new(),
                Ir::Relation { links, pairs } => {
                    links.iter().map(|&link| Ir::Relation { links: [link].into(), pairs: pairs.clone() }).collect()
                }
                Ir::Allow { vars, values } => {
                    vars.iter().map(|&var| Ir::Allow { vars: [var][..].into(), values: *values }).collect()
                }
                _ => vec![ir.clone()],
            };
            for mut condition in conditions {
                let mut vars = Vec::new();
                condition.each_var(|var| vars.push(*var));
                self.add(Check::Plain(condition), vars);
            }
        }
    }

    fn add(&mut self, check: Check<'a>, mut vars: Vec<Var>) {
        vars.iter_mut().for_each(|var| *var = self.puzzle.fields().unpaged(*var));
        vars.retain(|&var| self.held[var].is_none());
        vars.sort_unstable();
        vars.dedup();
        vars.iter().for_each(|&var| self.checks_of[var].push(self.checks.len()));
        self.open_counts.push(vars.len());
        self.checks.push(check);
    }

    #[inline]
    pub fn held(&self, var: Var) -> Option<usize> {
        self.held[var]
    }

    /// The values that fit an open variable, descending.
    pub fn fitting(&mut self, var: Var, budget: &mut Budget) -> Result<Vec<usize>, Stopped> {
        let mut values = Vec::new();
        for value in (0..self.puzzle.values_of(var).len()).rev() {
            if budget.tick_is_late() {
                return Err(Stopped);
            }
            values.extend(self.fits(var, value).then_some(value));
        }
        self.write(var, 0);
        Ok(values)
    }

    fn fits(&mut self, var: Var, value: usize) -> bool {
        let has_it = |&house: &usize| self.houses[house].iter().any(|&other| self.held[other] == Some(value));
        if self.houses_of[var].iter().any(has_it) {
            return false;
        }
        self.write(var, value);
        self.checks_of[var].iter().all(|&check| self.open_counts[check] > 1 || self.is_met(&self.checks[check]))
    }

    fn is_met(&self, check: &Check) -> bool {
        match check {
            Check::Clue(clue) => clue.holds(self.puzzle, &self.numbers),
            Check::Plain(ir) => ir.holds(&self.puzzle.values, &self.numbers),
            Check::Conditions(terms, conditions) => {
                let mut evaluator = terms.evaluator(|var| self.indices[var as Var].into());
                conditions.iter().all(|&condition| evaluator.truth(condition))
            }
            Check::Rooms(borders) => {
                let (layout, rooms) = (&self.puzzle.layout, borders.rooms(|var| self.indices[var] == 1));
                let walls = borders.vars().filter(|&var| self.indices[var] == 1).filter_map(|var| borders.site_of(var));
                walls.map(|site| layout.cells_round(site)).all(|cells| rooms[cells[0]] != rooms[cells[1]])
            }
        }
    }

    fn write(&mut self, var: Var, value: usize) {
        let fields = self.puzzle.fields();
        if let Some(pages) = fields.pages().filter(|_| self.puzzle.is_on_grid(var)) {
            self.indices[pages.vars_of(var)].fill(0);
        }
        let literal = fields.literal(var, value);
        self.indices[literal.var] = to_u8(set::lowest(literal.values));
        self.numbers[var] = fields.of(var).values[value];
    }

    pub fn place(&mut self, var: Var, value: usize) {
        self.write(var, value);
        self.held[var] = Some(value);
        self.checks_of[var].iter().for_each(|&check| self.open_counts[check] -= 1);
    }

    pub fn clear(&mut self, var: Var) {
        self.write(var, 0);
        self.held[var] = None;
        self.checks_of[var].iter().for_each(|&check| self.open_counts[check] += 1);
    }
}
