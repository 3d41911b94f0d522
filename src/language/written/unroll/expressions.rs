//! Names, calls, loops and choices.

use super::fault::{Outcome, Slip};
use super::value::{Amount, Cell, List, Member, Value};
use super::{Arguments, Occasion, Reliance, Unroller};
use crate::language::written::Function;
use crate::language::written::tree::{Expression, Form, LoopClause, Name};
use crate::model::terms::{FALSE, Number, Patch, TRUE, Truth};
use crate::model::{Declaration, Sites};
use crate::text::diagnostic::Code;

impl Unroller<'_> {
    #[inline]
    pub(super) fn work_out(&mut self, expression: &Expression) -> Outcome<Value> {
        match &expression.form {
            Form::Number(value) => Ok(Value::Amount(self.terms.fixed((*value).into()).into())),
            Form::Truth(holds) => Ok(Value::Truth(Truth::Fixed(*holds))),
            Form::Cell(row, column) => {
                self.rely_on(Reliance::Layout);
                self.cell_at(*row, *column)
            }
            Form::Name(Name::Local(slot)) => Ok(self.slots[self.frame + slot].clone()),
            Form::Name(name) => self.call(name, &[]),
            Form::Call(name, arguments) => self.call(name, arguments),
            Form::Clues(rule) => Ok(self.clues(rule.as_ref())),
            Form::Matches(cells, automaton) => self.value(cells).and_then(|cells| self.matches(&cells, automaton)),
            Form::List(members) => {
                members.iter().map(|it| self.value(it).map(Member::from)).collect::<Outcome<_>>().map(Value::List)
            }
            Form::Loop(body, clauses) => self.looped(body, clauses, false),
            Form::Picture(cells) => Ok(Value::Shape(Patch::Listed(cells.iter().map(|&site| (site, TRUE)).collect()))),
            Form::If(parts) => self.choice(parts),
            Form::Not(operand) => self.truth_of(operand).map(|truth| Value::Truth(self.terms.not(truth))),
            Form::Negative(operand) => {
                let amount = self.value(operand).and_then(|value| self.amount(&value))?;
                Ok(Value::Amount(Amount { number: self.terms.negative(amount.number), ..amount }))
            }
            Form::Chain(first, links) => self.chain(first, links),
            Form::Comparisons(first, links) => self.comparisons(first, links).map(Value::Truth),
            Form::Index(parts) => self.index(&parts[0], &parts[1]),
            Form::Mistake => {
                Err(Slip::new(Code::BadExpression, "this has a mistake", "here", "mend the other errors first"))
            }
        }
    }

    #[inline(never)]
    fn call(&mut self, name: &Name, arguments: &[Expression]) -> Outcome<Value> {
        let mut values = Arguments::new();
        for argument in arguments {
            values.push(match (name, &argument.form) {
                // To these, a group that comes once for each of its cells is as good as one that comes once.
                (Name::Function(Function::All | Function::Any), Form::Loop(body, clauses)) => {
                    self.looped(body, clauses, true).map_err(|slip| slip.at(argument.span))?
                }
                _ => self.value(argument)?,
            });
        }
        match (name, &values[..]) {
            (Name::Local(slot), _) => Ok(self.slots[self.frame + slot].clone()),
            (Name::LocalFunction(definition), _) => self.enter(definition, values, Occasion::LocalCall),
            (Name::Defined(definition), _) => self.defined(definition, values),
            (Name::Declared(_) | Name::Map(_), _) if self.propagated.is_some() => Err(Slip::not_plain()),
            (Name::Function(function), _) => self.function(*function, &values),
            (Name::Declared(declaration), []) if declaration.sites == Sites::Nowhere => {
                Ok(Value::Amount(self.number_of(self.first_var(declaration)).into()))
            }
            (Name::Declared(declaration), [cells]) if declaration.sites == Sites::Cells => {
                self.on_layer(self.first_var(declaration), cells)
            }
            (Name::Declared(declaration), _) => {
                Err(Slip::arguments(&declaration.name, (declaration.sites == Sites::Cells).into()))
            }
            (Name::Map(name), _) => self.map(name, &values),
        }
    }

    fn first_var(&self, declaration: &Declaration) -> usize {
        let is_it = |it: &std::sync::Arc<Declaration>| std::ptr::eq(&**it, declaration);
        self.puzzle.fields().all().find(|field| field.declaration.is_some_and(is_it)).map_or(0, |field| field.first)
    }

    fn on_layer(&mut self, first: usize, value: &Value) -> Outcome<Value> {
        if let Value::NoCell = value {
            return Ok(Value::NoCell);
        } else if !value.is_list() {
            return self.cell(value).map(|Cell { place, .. }| Value::Cell(Cell { place, var: first + place }));
        }
        let list = self.list(value)?;
        let moved = |member: &Member| Ok(Member { value: self.on_layer(first, &member.value)?, ..*member });
        list.iter().map(moved).collect::<Outcome<_>>().map(Value::List)
    }

    fn map(&mut self, name: &str, arguments: &[Value]) -> Outcome<Value> {
        self.rely_on(Reliance::OtherClues);
        let index = self.puzzle.maps.iter().position(|map| map.name == name);
        let numbers = index.map_or(&[][..], |index| &self.puzzle.maps[index].numbers);
        let number_at = |place: usize| numbers.get(place).copied().flatten();
        match arguments {
            [] => {
                let cells = self.puzzle.layout.cells().filter(|&cell| number_at(cell).is_some());
                Ok(self.map_lists.entry(index).or_insert_with(|| Value::cells(cells)).clone())
            }
            [Value::NoCell] => Ok(Value::NoCell),
            [cell] => {
                let number = number_at(self.cell(cell)?.place);
                let exists = Truth::Fixed(number.is_some());
                Ok(Value::Amount(Amount { number: self.terms.fixed(number.unwrap_or(0).into()), exists }))
            }
            _ => Err(Slip::arguments(name, 1)),
        }
    }

    fn looped(&mut self, body: &Expression, clauses: &[LoopClause], may_repeat: bool) -> Outcome<Value> {
        let mut members = Vec::new();
        if let [LoopClause::For(_, source), ..] = clauses {
            let first = self.value(source)?;
            // On one filling, a group is quicker to go through than all that it might have had.
            if let (Value::Cluster(cluster), None) = (&first, &self.filling)
                && let Some(value) = self.loop_over_cluster(body, clauses, cluster)?
            {
                return Ok(value);
            }
            self.run_over(&first, body, clauses, TRUE, may_repeat, &mut members)?;
        }
        Ok(Value::List(List::new(members)))
    }

    /// `list` is what the first of the `clauses` goes over.
    fn run_over(
        &mut self,
        list: &Value,
        body: &Expression,
        clauses: &[LoopClause],
        is_present: Truth,
        may_repeat: bool,
        members: &mut Vec<Member>,
    ) -> Outcome<()> {
        let [LoopClause::For(slots, source), rest @ ..] = clauses else { return Ok(()) };
        let list =
            if let &Value::Groups(network) = list { self.each_group(network, may_repeat) } else { self.list(list) };
        let list = list.map_err(|slip| slip.at(source.span))?;
        members.reserve(list.len());
        self.depth += 1;
        for member in list.iter() {
            self.bind(slots, &member.value).map_err(|slip| slip.at(source.span))?;
            let is_present = self.terms.and(is_present, member.is_present);
            self.run_loop(body, rest, is_present, may_repeat, members)?;
        }
        self.depth -= 1;
        Ok(())
    }

    pub(super) fn run_loop(
        &mut self,
        body: &Expression,
        clauses: &[LoopClause],
        is_present: Truth,
        may_repeat: bool,
        members: &mut Vec<Member>,
    ) -> Outcome<()> {
        match clauses {
            _ if is_present == FALSE => {}
            [] => members.push(Member { is_present, value: self.value(body)? }),
            _ if self.depth > crate::text::bounds::MAX_UNROLL_DEPTH => return Err(Slip::too_deep()),
            [LoopClause::If(condition), rest @ ..] => {
                let condition = self.truth_of(condition)?;
                let is_present = self.terms.and(is_present, condition);
                self.depth += 1;
                self.run_loop(body, rest, is_present, may_repeat, members)?;
                self.depth -= 1;
            }
            [LoopClause::For(_, source), ..] => {
                let list = self.value(source)?;
                self.run_over(&list, body, clauses, is_present, may_repeat, members)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn bind(&mut self, slots: &[usize], value: &Value) -> Outcome<()> {
        if let [slot] = slots {
            self.slots[self.frame + slot] = value.clone();
            return Ok(());
        }
        let ends = if let &Value::Place(edge) = value { self.ends(edge) } else { None };
        let parts = match ends {
            Some(ends) => ends.into_iter().map(|end| self.place_at(end).into()).collect(),
            None => self.closed(value)?,
        };
        if parts.len() != slots.len() {
            let message = format!("a list of {} cannot be unpacked into {} names", parts.len(), slots.len());
            return Err(Slip::new(
                Code::WrongType,
                message,
                "a member of this",
                "give as many names as each member has parts",
            ));
        }
        slots.iter().zip(parts.iter()).for_each(|(slot, part)| self.slots[self.frame + slot] = part.value.clone());
        Ok(())
    }

    #[inline(never)]
    fn choice(&mut self, [condition, yes, no]: &[Expression; 3]) -> Outcome<Value> {
        let condition = self.truth_of(condition)?;
        if let Truth::Fixed(holds) = condition {
            return self.value(if holds { yes } else { no });
        }
        let sides = (self.value(yes)?, self.value(no)?);
        if let (Value::Truth(yes), Value::Truth(no)) = sides {
            return Ok(Value::Truth(self.terms.either(condition, yes, no)));
        }
        let (yes, no) = (self.picked_amount(&sides.0)?, self.picked_amount(&sides.1)?);
        let number = self.terms.choose(condition, yes.number, no.number);
        Ok(Value::Amount(Amount { number, exists: self.terms.either(condition, yes.exists, no.exists) }))
    }

    fn picked_amount(&mut self, value: &Value) -> Outcome<Amount> {
        self.amount(value).map_err(|_| {
            let message = "a choice that depends on the solution must be among numbers, cells or truths";
            Slip::new(
                Code::WrongType,
                message,
                format!("this may give {}", value.description()),
                "compare inside each case",
            )
        })
    }

    /// The member whose truth holds. No two hold at once.
    pub(super) fn picked(&mut self, cases: &[(Truth, &Value)]) -> Outcome<Value> {
        let mut truths = Vec::with_capacity(cases.len());
        if !cases.is_empty() && cases.iter().all(|case| matches!(case.1, Value::Truth(_))) {
            for &(is_picked, value) in cases {
                truths.push(self.truth(value).map(|truth| self.terms.and(is_picked, truth))?);
            }
            return Ok(Value::Truth(self.terms.any(&truths)));
        }
        let mut numbers: Vec<(Truth, Number)> = Vec::with_capacity(cases.len());
        for &(is_picked, value) in cases {
            let amount = self.picked_amount(value)?;
            truths.push(self.terms.and(is_picked, amount.exists));
            numbers.push((is_picked, amount.number));
        }
        Ok(Value::Amount(Amount { number: self.terms.pick(&numbers), exists: self.terms.any(&truths) }))
    }
}
