//! Calls that have been worked out before. Neighbouring cells mostly ask a function the same things.

use std::sync::Arc;

use super::fault::Outcome;
use super::value::Value;
use super::{Arguments, Occasion, Unroller};
use crate::language::written::Definition;
use crate::model::{Site, Sites};

const MAX_ARGUMENTS: usize = 4;
const MAX_REMEMBERED_CALLS: usize = 1 << 16;
/// A call that takes no more than this is as quick to work out again.
const MIN_REMEMBERED_WORK: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Argument {
    Absent,
    Fixed(i64),
    Cell(usize),
    Corner(Site),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Call {
    definition: usize,
    arguments: [Argument; MAX_ARGUMENTS],
}

impl Call {
    /// `None` unless it has a few plain arguments.
    fn of(definition: &Arc<Definition>, values: &[Value]) -> Option<Self> {
        let mut arguments = [Argument::Absent; MAX_ARGUMENTS];
        for (index, value) in values.iter().enumerate() {
            *arguments.get_mut(index)? = match value {
                Value::Cell(cell) => Argument::Cell(cell.var),
                Value::Place(place) if place.sort == Sites::Corners => Argument::Corner(place.site),
                _ => Argument::Fixed(value.as_fixed()?),
            };
        }
        Some(Self { definition: Arc::as_ptr(definition).addr(), arguments })
    }
}

impl Unroller<'_> {
    pub(super) fn recall(&mut self, definition: &Arc<Definition>, arguments: Arguments) -> Outcome<Value> {
        let call = Call::of(definition, &arguments);
        if let Some(value) = call.as_ref().and_then(|call| self.calls.get(call)) {
            return Ok(value.clone());
        }
        let work = self.terms.work;
        let value = self.enter(definition, arguments, Occasion::Call)?;
        let is_worth_it = self.terms.work > work + MIN_REMEMBERED_WORK && self.calls.len() < MAX_REMEMBERED_CALLS;
        if let Some(call) = call.filter(|_| is_worth_it) {
            self.calls.insert(call, value.clone());
        }
        Ok(value)
    }
}
