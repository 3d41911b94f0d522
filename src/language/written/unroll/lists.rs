//! Ranges, indexes, and the functions that make lists of lists.

use super::Unroller;
use super::fault::{Outcome, Slip};
use super::value::{Amount, List, Member, Value};
use crate::language::written::Function;
use crate::language::written::tree::{Expression, Form, Name, Operator};
use crate::model::terms::{FALSE, Number, TRUE};
use crate::text::diagnostic::Code;

impl Unroller<'_> {
    pub(super) fn function(&mut self, function: Function, arguments: &[Value]) -> Outcome<Value> {
        if let [Value::Cluster(cluster)] = arguments
            && let Some(value) = self.fold_cluster(function, cluster)?
        {
            return Ok(value);
        }
        match (function, arguments) {
            (Function::Len, [Value::List(list)]) if list.iter().all(|member| member.is_present == TRUE) => {
                self.terms.work += list.len() / 8;
                Ok(Value::fixed(list.len() as i64))
            }
            (Function::Len, [list]) => {
                let ones: Vec<_> = self.list(list)?.iter().map(|it| (self.terms.indicator(it.is_present), 1)).collect();
                Ok(Value::Amount(self.terms.sum(&ones).into()))
            }
            (Function::Reverse, [list]) => Ok(Value::List(self.closed(list)?.iter().rev().cloned().collect())),
            (Function::Flat, [lists]) => {
                let mut members = Vec::new();
                for outer in self.list(lists)?.iter() {
                    for inner in self.list(&outer.value)?.iter() {
                        members.push(Member {
                            is_present: self.terms.and(outer.is_present, inner.is_present),
                            ..inner.clone()
                        });
                    }
                }
                Ok(Value::List(List::new(members)))
            }
            (Function::Zip, [_, ..]) => {
                let lists = arguments.iter().map(|list| self.closed(list)).collect::<Outcome<Vec<_>>>()?;
                let length = lists.iter().map(|list| list.len()).min().unwrap_or(0);
                Ok(Value::list(
                    (0..length).map(|index| Value::List(lists.iter().map(|it| it[index].clone()).collect())),
                ))
            }
            (Function::Steps, [list]) => self.successive_pairs(list),
            (Function::Windows, [list, width]) => self.integer(width).and_then(|width| self.windows(list, width)),
            (Function::Pairs, [list]) => {
                let list = &self.closed(list)?;
                self.charge(2 * list.len() * list.len())?;
                let pairs =
                    (0..list.len()).flat_map(|a| (a + 1..list.len()).map(move |b| [list[a].clone(), list[b].clone()]));
                Ok(Value::list(pairs.map(|pair| Value::List(List::new(pair)))))
            }
            (Function::Without, [list, others]) => {
                let mut unwanted = self
                    .closed(others)?
                    .iter()
                    .map(|it| Ok(self.cell(&it.value)?.place))
                    .collect::<Outcome<Vec<_>>>()?;
                unwanted.sort_unstable();
                let mut kept = Vec::new();
                for member in self.closed(list)?.iter() {
                    kept.extend(
                        unwanted.binary_search(&self.cell(&member.value)?.place).is_err().then(|| member.clone()),
                    );
                }
                Ok(Value::List(List::new(kept)))
            }
            _ => self.fold(function, arguments),
        }
    }

    /// In an open list, a member's next is whichever later one is the first that is there.
    fn successive_pairs(&mut self, list: &Value) -> Outcome<Value> {
        let (list, mut pairs) = (self.list(list)?, Vec::new());
        for (index, first) in list.iter().enumerate() {
            let mut is_waiting = first.is_present;
            for second in &list[index + 1..] {
                self.charge(2)?;
                let value = Value::list([first.value.clone(), second.value.clone()]);
                pairs.push(Member { is_present: self.terms.and(is_waiting, second.is_present), value });
                is_waiting = self.terms.and(is_waiting, self.terms.not(second.is_present));
                if is_waiting == FALSE {
                    break;
                }
            }
        }
        Ok(Value::List(List::new(pairs)))
    }

    fn windows(&mut self, list: &Value, width: i64) -> Outcome<Value> {
        let list = self.closed(list)?;
        let Ok(width @ 1..) = usize::try_from(width) else {
            return Err(Slip::new(
                Code::WrongType,
                "a window is at least 1 wide",
                format!("its width is {width}"),
                "check the number",
            ));
        };
        self.charge(list.windows(width).len() * width)?;
        Ok(Value::list(list.windows(width).map(|window| Value::List(List::new(window)))))
    }

    /// With a `length`, only the numbers that index a list so long.
    pub(super) fn range(&mut self, from: &Value, to: &Value, length: Option<usize>) -> Outcome<Value> {
        if let (Value::Cell(from), Value::Cell(to), None) = (from, to, length) {
            self.rely_on(super::Reliance::Layout);
            return self.straight_run(from.place, to.place);
        }
        let (from, to) = (self.amount(from)?, self.amount(to)?);
        let (low, high) = (self.terms.bounds(from.number).0, self.terms.bounds(to.number).1);
        let (low, high) = length.map_or((low, high), |length| (low.max(1), high.min(length as i64)));
        self.charge((high - low + 1).max(0) as usize)?;
        let exists = self.terms.and(from.exists, to.exists);
        let member = |value: i64| {
            let number = Number::Fixed(value);
            let (is_above, is_below) =
                (self.terms.at_most(from.number, 0, number), self.terms.at_most(number, 0, to.number));
            let is_between = self.terms.and(is_above, is_below);
            Member { is_present: self.terms.and(exists, is_between), value: Value::fixed(value) }
        };
        Ok(Value::List((low..high + 1).map(member).filter(|member| member.is_present != FALSE).collect()))
    }

    /// `None` unless both ends are fixed and the list is closed.
    fn fixed_slice(&mut self, list: &List, from: &Value, to: &Value) -> Outcome<Option<Value>> {
        let (Some(from), Some(to)) = (from.as_fixed(), to.as_fixed()) else { return Ok(None) };
        if list.iter().any(|member| member.is_present != TRUE) {
            return Ok(None);
        }
        let [start, end] = [from - 1, to].map(|index| index.clamp(0, list.len() as i64) as usize);
        self.charge(list.len())?;
        Ok(Some(Value::List(List::new(list.get(start..end).unwrap_or_default()))))
    }

    /// Rules often ask for the first cells of a ray, which may be long. `None` for any other index.
    fn start_of_ray(&mut self, list: &Expression, index: &Expression) -> Outcome<Option<Value>> {
        let (Form::Call(Name::Function(Function::Ray), parts), Form::Chain(from, links)) = (&list.form, &index.form)
        else {
            return Ok(None);
        };
        let (Form::Number(1), [(Operator::Range, to)], 2..=3) = (&from.form, &links[..], parts.len()) else {
            return Ok(None);
        };
        let Some(most) = self.value(to)?.as_fixed() else { return Ok(None) };
        let arguments = parts.iter().map(|part| self.value(part)).collect::<Outcome<super::Arguments>>()?;
        if !matches!(arguments[0], Value::Cell(_)) {
            return Ok(None);
        }
        self.charge(most.clamp(0, 256) as usize)?;
        self.ray(&arguments, most.max(0) as usize).map(Some).map_err(|slip| slip.at(list.span))
    }

    #[inline(never)]
    pub(super) fn index(&mut self, list: &Expression, index: &Expression) -> Outcome<Value> {
        if let Some(start) = self.start_of_ray(list, index)? {
            return Ok(start);
        }
        let (span, whole) = (list.span, self.value(list)?);
        let list = match &whole {
            Value::List(list) => list.clone(),
            _ => self.list(&whole).map_err(|slip| slip.at(span))?,
        };
        let chosen = match &index.form {
            Form::Chain(from, links) if matches!(links[..], [(Operator::Range, _)]) => {
                let (from, to) = (self.value(from)?, self.value(&links[0].1)?);
                if let Some(slice) = self.fixed_slice(&list, &from, &to)? {
                    return Ok(slice);
                }
                self.range(&from, &to, Some(list.len()))?
            }
            _ => self.value(index)?,
        };
        let nth = |number: i64| usize::try_from(number - 1).ok().and_then(|index| list.get(index));
        if let Value::List(indexes) = &chosen {
            self.closed(&whole).map_err(|slip| slip.at(span))?;
            let mut members = Vec::with_capacity(indexes.len());
            for index in indexes.iter() {
                members.extend(nth(self.integer(&index.value)?).map(|it| Member { value: it.value.clone(), ..*index }));
            }
            return Ok(Value::List(List::new(members)));
        }
        let Amount { number, exists } = self.amount(&chosen).map_err(|slip| slip.at(index.span))?;
        self.terms.work += list.len() / 8;
        // A variable with one possible value folds to a number, and what rests on it is still no fixed index.
        let mut fields = self.puzzle.fields().all().skip((!self.puzzle.has_values).into());
        let mut is_excused = || self.filling.is_some() || fields.any(|field| field.values.len() == 1);
        if let (Number::Fixed(number), TRUE) = (number, exists)
            && (nth(number).is_some() || !is_excused())
            && list.iter().all(|member| member.is_present == TRUE)
        {
            return nth(number).map(|member| member.value.clone()).ok_or_else(|| {
                let (message, label) =
                    (format!("index {number} is outside a list of {}", list.len()), format!("this is {number}"));
                Slip::new(Code::BadIndex, message, label, "lists count from 1").at(index.span)
            });
        }
        let (mut position, mut cases) = (Number::Fixed(0), Vec::with_capacity(list.len()));
        for member in list.iter() {
            self.charge(1)?;
            let step = self.terms.indicator(member.is_present);
            position = self.terms.sum(&[(position, 1), (step, 1)]);
            let is_here = self.terms.equal(number, position);
            cases.push((self.terms.all(&[exists, member.is_present, is_here]), &member.value));
        }
        self.picked(&cases)
    }
}
