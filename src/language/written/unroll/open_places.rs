//! A list of places that depends on the solution, worked out once for any number of solutions.

use super::value::{Member, Value};
use super::{Arguments, Occasion, Unroller};
use crate::language::puzzle::{CheckedPuzzle, Solution};
use crate::language::written::tree::{Form, Name};
use crate::language::written::{Definition, Function};
use crate::model::terms::{TRUE, Terms, Truth};
use crate::model::{Var, Vars};

pub struct OpenPlaces {
    terms: Terms,
    /// Each with whether it is in the list.
    places: Vec<(Truth, Vars)>,
}

impl OpenPlaces {
    /// `None` unless the definition gives a list of places, each of which has the same cells in any solution.
    pub fn of(definition: &Definition, puzzle: &CheckedPuzzle) -> Option<Self> {
        use Function::{Group, Groups, Room, Rooms};
        // Every group that there might be would take far longer than those of one solution.
        let is_of_groups = |form: &Form| matches!(form, Form::Name(name) | Form::Call(name, _) if matches!(name, Name::Function(Group | Groups | Room | Rooms)));
        (!definition.uses(is_of_groups)).then_some(())?;
        let mut unroller = Unroller::new(puzzle, puzzle.blank_terms());
        let Ok(Value::List(list)) = unroller.enter(definition, Arguments::new(), Occasion::Statement) else {
            return None;
        };
        let cell_of = |value: &Value| if let Value::Cell(cell) = value { Some(cell.place) } else { None };
        let cells_of = |place: &Value| match place {
            Value::List(cells) => cells.iter().map(|it| cell_of(&it.value).filter(|_| it.is_present == TRUE)).collect(),
            _ => Some(Vars::from_slice(&[cell_of(place)?])),
        };
        let place_of = |member: &Member| Some((member.is_present, cells_of(&member.value)?));
        Some(Self { places: list.iter().map(place_of).collect::<Option<_>>()?, terms: unroller.terms })
    }

    /// As `Workings::places` gives them.
    pub fn in_solution(&self, solution: &Solution) -> Vec<Vars> {
        let mut evaluator = self.terms.evaluator(|var| solution.indices[var as Var].into());
        let present =
            self.places.iter().filter(|(is_present, cells)| !cells.is_empty() && evaluator.truth(*is_present));
        present.map(|(_, cells)| Vars::from_slice(cells)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Workings;
    use super::*;
    use crate::model::random::Random;
    use crate::testing::{parse, some_solution};

    #[test]
    fn they_are_the_places_that_each_solution_has() {
        let lists = [
            ("[c for c in cells if c > 2]", true),
            ("[e for e in edges if sum(e) = 5]", true),
            ("flat([rows, [[]]])", true),
            ("[[c for c in line if c > 2] for line in rows]", false),
            ("groups(c for c in cells if c > 2)", false),
        ];
        for (list, is_open) in lists {
            let puzzle = parse(&format!("latin 4\nvary given on {list}")).unwrap();
            let definition = puzzle.origin.registry.as_ref().unwrap().variations()[0].on.clone().unwrap();
            let open = OpenPlaces::of(&definition, &puzzle);
            assert_eq!(open.is_some(), is_open, "{list}");
            for (open, seed) in open.iter().flat_map(|open| (0..5).map(move |seed| (open, seed))) {
                let solution = some_solution(&puzzle, &mut Random::new(seed, 0));
                let expected = Workings::new(&puzzle, Some(&solution)).places(&definition);
                assert_eq!(Some(open.in_solution(&solution)), expected, "{list}");
            }
        }
    }
}
