//! Works out each written clue on its board, until only terms about variables are left.

mod arguments;
mod board;
mod expressions;
mod fault;
mod folds;
mod groups;
mod lists;
mod meaning;
mod membership;
mod needs;
mod networks;
mod open_places;
mod openings;
mod operators;
mod places;
mod plain;
mod propagated;
mod recall;
mod shapes;
mod templates;
mod traits;
mod value;
mod workings;

use std::sync::Arc;

pub use fault::Fault;
use fault::{Outcome, Slip};
pub use meaning::{Unrolled, as_terms, broken_scopes, fill_in_numbers, fits, meaning_of, misfit, unroll, unroll_anew};
use membership::Indexes;
pub use needs::{default_number, fitted_values, unmet_need};
pub use open_places::OpenPlaces;
pub use openings::expect_again;
use propagated::Propagated;
use rustc_hash::FxHashMap;
pub use shapes::{group_of, is_like_a_cell, total_of};
use value::Value;
pub use workings::{Equated, Workings};

use super::Function;
use super::tree::{Definition, Expression, Form, Name, Purpose, Sort, Step};
use crate::language::puzzle::{CheckedPuzzle, Clue, SOME_NUMBER};
use crate::model::terms::{FALSE, Number, Terms, Truth};
use crate::model::{Sites, Var, set};
use crate::text::bounds::{MAX_NUMBER, MAX_UNROLL_DEPTH, MAX_UNROLL_WORK};

/// The most that a clue's meaning has been seen to rest on, besides its numbers and the puzzle's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reliance {
    /// Only which of its cells are the same.
    Nothing,
    /// The board's rows, columns and holes.
    Outline,
    Layout,
    OtherClues,
}

/// How a definition comes to be worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occasion {
    /// Only then are its `needs` asked.
    Statement,
    Call,
    /// A function of a rule's own, which uses that rule's slots.
    LocalCall,
}

struct Unroller<'a> {
    puzzle: &'a CheckedPuzzle,
    terms: Terms,
    /// The slots of the statements being worked out. Those of the innermost start at `frame`.
    slots: Vec<Value>,
    frame: usize,
    /// The innermost statement.
    statement: *const Definition,
    depth: usize,
    /// The values of the definitions with no parameters, by address.
    defined: FxHashMap<usize, Value>,
    calls: FxHashMap<recall::Call, Value>,
    board_lists: FxHashMap<Function, Value>,
    /// The cells of each map, by its place among the puzzle's.
    map_lists: FxHashMap<Option<usize>, Value>,
    walls: Option<std::rc::Rc<rustc_hash::FxHashSet<[Var; 2]>>>,
    region_lists: FxHashMap<Option<usize>, Value>,
    indexes: Indexes,
    networks: networks::KnownNetworks,
    spreads: groups::Spreads,
    /// The cells of the clues of each rule, by its address.
    clue_lists: FxHashMap<usize, Value>,
    reliance: Reliance,
    /// It only seeks a plain meaning, so it notes what has a propagator, and gives up at a layer or a map.
    propagated: Option<Vec<Propagated>>,
    /// The value of each variable, if it works on one filling. Then every term comes to a fixed one.
    filling: Option<Vec<i64>>,
    /// The last number that a `?` was equated with.
    equated: Option<Number>,
}

impl<'a> Unroller<'a> {
    fn new(puzzle: &'a CheckedPuzzle, terms: Terms) -> Self {
        let (slots, defined, board_lists, map_lists, indexes, networks, spreads, clue_lists) = Default::default();
        Self {
            puzzle,
            terms,
            slots,
            frame: 0,
            statement: std::ptr::null(),
            depth: 0,
            defined,
            board_lists,
            map_lists,
            calls: FxHashMap::default(),
            walls: None,
            region_lists: FxHashMap::default(),
            indexes,
            networks,
            spreads,
            clue_lists,
            reliance: Reliance::Nothing,
            propagated: None,
            filling: None,
            equated: None,
        }
    }

    fn clue(&mut self, clue: &Clue, rule: &Arc<Definition>) -> Outcome<Truth> {
        (self.frame, self.depth) = (0, 0);
        self.slots.clear();
        // A keyword takes numbers of 18 digits. Those that no sum of cells can come near all mean the same to it.
        let most = if rule.is_in_keywords() { MAX_NUMBER / 10 } else { i64::MAX };
        let capped = |&number: &i64| if number == SOME_NUMBER { number } else { number.clamp(-most, most) };
        let numbers: smallvec::SmallVec<[i64; 2]> = clue.numbers.iter().map(capped).collect();
        numbers.iter().filter(|&&it| it != SOME_NUMBER).for_each(|&number| _ = self.terms.fixed(number.into()));
        self.check_limits()?;
        self.stated(clue, rule, &numbers)
    }

    /// The value of a definition of the file. One with no parameters is worked out once.
    fn defined(&mut self, definition: &Arc<Definition>, arguments: Arguments) -> Outcome<Value> {
        let address = Arc::as_ptr(definition).addr();
        if self.propagated.is_some() && definition.purpose == Purpose::Function && definition.is_in_keywords() {
            return self.call_noting_propagator(definition, arguments);
        } else if !arguments.is_empty() {
            return self.recall(definition, arguments);
        } else if let Some(value) = self.defined.get(&address) {
            return Ok(value.clone());
        }
        let value = self.enter(definition, arguments, Occasion::Call)?;
        self.defined.insert(address, value.clone());
        Ok(value)
    }

    fn enter(&mut self, definition: &Definition, arguments: Arguments, occasion: Occasion) -> Outcome<Value> {
        let is_local = occasion == Occasion::LocalCall;
        if arguments.len() != definition.parameters.len() {
            return Err(Slip::arguments(&definition.name, definition.parameters.len()));
        }
        let (outer, end) = ((self.frame, self.statement), self.slots.len());
        if !is_local {
            (self.frame, self.statement) = (end, definition);
            self.slots.resize(end + definition.slots, Value::Truth(FALSE));
        }
        for (parameter, value) in definition.parameters.iter().zip(arguments) {
            let is_alone = matches!(parameter.sort, Sort::Numbers | Sort::Cells | Sort::Line) && !value.is_list();
            self.slots[self.frame + parameter.slot] = if is_alone { Value::list([value]) } else { value };
        }
        let needs = if occasion == Occasion::Statement { &definition.needs[..] } else { &[] };
        let result =
            needs.iter().try_for_each(|need| self.check_need(need, definition)).and_then(|()| self.steps(definition));
        self.slots.truncate(end);
        (self.frame, self.statement) = outer;
        result.map_err(|slip| match is_local {
            true => slip,
            // A keyword's definition is not the user's to mend, so the slip is shown where it is used.
            false if definition.is_in_keywords() => slip.unplaced(),
            false => slip.in_file(definition.file.as_ref()),
        })
    }

    fn steps(&mut self, definition: &Definition) -> Outcome<Value> {
        let mut conditions = smallvec::SmallVec::<[Truth; 4]>::new();
        for step in &definition.steps {
            match step {
                Step::Let(slot, value) => self.slots[self.frame + slot] = self.value(value)?,
                Step::Give(result) if matches!(definition.purpose, Purpose::Value | Purpose::Function) => {
                    return self.value(result);
                }
                // A later condition may count on an earlier one, as the right side of `and` does.
                Step::Give(_) if conditions.last() == Some(&FALSE) => {}
                Step::Give(condition) => conditions.push(self.truth_of(condition)?),
            }
        }
        Ok(Value::Truth(if let [only] = conditions[..] { only } else { self.terms.all(&conditions) }))
    }

    fn clues(&mut self, rule: Option<&Arc<Definition>>) -> Value {
        self.rely_on(Reliance::OtherClues);
        let wanted = rule.map_or(self.statement, Arc::as_ptr);
        if let Some(list) = self.clue_lists.get(&wanted.addr()) {
            return list.clone();
        }
        let is_of_rule = |clue: &&Clue| clue.rule.definition().map(Arc::as_ptr) == Some(wanted);
        let clues = self.puzzle.clues.iter().filter(is_of_rule);
        self.terms.work += self.puzzle.clues.len() / 8 + clues.clone().map(|clue| clue.cells.len()).sum::<usize>();
        let layout = &self.puzzle.layout;
        let places = |clue: &Clue| match clue.corner(layout) {
            Some(corner) => Value::list([Value::landmark(corner, Sites::Corners)]),
            None => Value::cells(clue.cells.iter().copied()),
        };
        self.clue_lists.entry(wanted.addr()).or_insert(Value::list(clues.map(places))).clone()
    }

    #[inline]
    fn number_of(&mut self, var: Var) -> Number {
        match &self.filling {
            Some(filling) => Number::Fixed(filling[var]),
            None => self.puzzle.number_of(var, &mut self.terms),
        }
    }

    /// Whether a variable has the value with this index.
    fn has_value(&self, var: Var, index: usize) -> Truth {
        match &self.filling {
            Some(filling) => Truth::Fixed(self.terms.values(var as u32)[index] == filling[var]),
            None => self.terms.within(var as u32, set::only(index)),
        }
    }

    fn rely_on(&mut self, reliance: Reliance) {
        self.reliance = self.reliance.max(reliance);
    }

    /// Most expressions are a local name or a small number, and take far less than a call. They nest no deeper.
    #[inline(always)]
    fn value(&mut self, expression: &Expression) -> Outcome<Value> {
        let value = match expression.form {
            _ if self.terms.work >= MAX_UNROLL_WORK => return self.checked_value(expression),
            Form::Name(Name::Local(slot)) => self.slots[self.frame + slot].clone(),
            Form::Number(number @ 0..MAX_NUMBER) => Value::fixed(number),
            _ => return self.checked_value(expression),
        };
        self.terms.work += 1;
        Ok(value)
    }

    #[inline(never)]
    fn checked_value(&mut self, expression: &Expression) -> Outcome<Value> {
        (self.depth, self.terms.work) = (self.depth + 1, self.terms.work + 1);
        let value = if self.depth > MAX_UNROLL_DEPTH { Err(Slip::too_deep()) } else { self.work_out(expression) };
        self.depth -= 1;
        value.and_then(|value| self.within_limits(value)).map_err(|slip| slip.at(expression.span))
    }
}

type Arguments = smallvec::SmallVec<[Value; 3]>;
