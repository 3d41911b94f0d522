//! The phrases that steps are told in.

use super::Sheet;
use crate::language::puzzle::Clue;
use crate::model::{Set, Var, set};
use crate::solve::compile::unrepeated;

/// Nobody reads a longer list of what different cells lose. The step's data has it all.
const MAX_TOLD_CLAIMS: usize = 5;

/// Like `listed`, but leaves nothing out: a step must be shown in full.
pub fn all_of(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The items of each key, in order of first appearance.
pub fn grouped<K: PartialEq, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in items {
        match groups.iter_mut().find(|known| known.0 == key) {
            Some(known) => known.1.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}

/// "star" of "a star".
fn noun_of(word: &str) -> Option<&str> {
    word.strip_prefix("a ").or_else(|| word.strip_prefix("an "))
}

impl Sheet<'_> {
    pub(super) fn cell(&self, cell: Var) -> String {
        self.cells([cell], "")
    }

    pub(super) fn cells(&self, cells: impl IntoIterator<Item = Var>, last_word: &str) -> String {
        all_of(super::naming::names(self, cells.into_iter().collect(), last_word), last_word)
    }

    /// Some values of `var`.
    pub(super) fn values_in(&self, var: Var, values: Set, last_word: &str) -> String {
        all_of(set::members(values).map(|value| self.puzzle.word_of(var, value)), last_word)
    }

    pub(super) fn house(&self, index: usize) -> String {
        let (house, puzzle) = (self.board.house(index), self.puzzle);
        if puzzle.layout.has_houses && index < puzzle.size() * (2 + usize::from(puzzle.layout.region(0).is_some())) {
            return puzzle.house_name(index);
        }
        let layout = &puzzle.layout;
        let is_on_grid = house.iter().all(|&var| puzzle.is_on_grid(var));
        let position = |var: &Var| layout.position(*var);
        let (row, column) = position(&house[0]);
        if is_on_grid && house.len() == layout.columns && house.iter().map(position).all(|it| it.0 == row) {
            return format!("row {}", row + 1);
        } else if is_on_grid && house.len() == layout.rows && house.iter().map(position).all(|it| it.1 == column) {
            return format!("column {}", column + 1);
        }
        if let Some(area) = self.named_area(house).filter(|_| !layout.has_houses) {
            return area;
        }
        let is_house = |group: &Vec<Var>| group.len() == house.len() && group.iter().all(|var| house.contains(var));
        let makes_it = |clue: &&Clue| clue.groups(puzzle).iter().any(is_house);
        let keyword = unrepeated(&puzzle.clues).find(makes_it).map_or_else(String::new, Clue::head_text);
        self.group(&keyword, house)
    }

    /// Some cells as a range, if they are a row's or a column's, one after another.
    pub(super) fn range(&self, cells: &[Var]) -> Option<String> {
        let (layout, &first, &last) = (&self.puzzle.layout, cells.first()?, cells.last()?);
        let steps_by = |step: usize| cells.windows(2).all(|pair| pair[0] + step == pair[1]);
        let is_line = self.puzzle.is_on_grid(last)
            && (steps_by(layout.columns) || steps_by(1) && layout.position(first).0 == layout.position(last).0);
        is_line.then(|| format!("{}..{}", self.cell(first), self.cell(last)))
    }

    /// The name of some cells that make a row, a column, a region, a rectangle or the whole grid.
    pub(super) fn named_area(&self, cells: &[Var]) -> Option<String> {
        let (layout, mut cells) = (&self.puzzle.layout, cells.to_vec());
        cells.sort_unstable();
        let (&first, &last) = (cells.first()?, cells.last().filter(|&&last| self.puzzle.is_on_grid(last))?);
        let ((top, left), (bottom, right)) = (layout.position(first), layout.position(last));
        let are_all = |test: &dyn Fn(Var) -> bool| layout.cells().filter(|&cell| test(cell)).eq(cells.iter().copied());
        let is_inside = |cell: Var| {
            (top..=bottom).contains(&layout.position(cell).0) && (left..=right).contains(&layout.position(cell).1)
        };
        Some(match self.range(&cells) {
            _ if cells.len() == layout.cell_count() => "the grid".into(),
            _ if top == bottom && are_all(&|cell| layout.position(cell).0 == top) => format!("row {}", top + 1),
            _ if left == right && are_all(&|cell| layout.position(cell).1 == left) => format!("column {}", left + 1),
            _ if layout.region(first).is_some() && are_all(&|cell| layout.region(cell) == layout.region(first)) => {
                format!("the region at {}", self.cell(first))
            }
            Some(range) => range,
            None if are_all(&is_inside) => format!("the box from {} to {}", self.cell(first), self.cell(last)),
            None => return None,
        })
    }

    /// The cell or the region that each of some edges has at just one side.
    pub(super) fn rim(&self, edges: &[Var]) -> Option<String> {
        let layout = &self.puzzle.layout;
        let sides =
            |&edge: &Var| Some(layout.cells_round(self.puzzle.field_of(edge).site_of(edge).filter(|it| it.is_edge())?));
        let sides: Vec<_> = edges.iter().map(sides).collect::<Option<_>>().filter(|_| edges.len() > 1)?;
        let is_beside_all = |is_inside: &dyn Fn(Var) -> bool| {
            sides.iter().all(|it| it.iter().filter(|&&it| is_inside(it)).count() == 1)
        };
        let mut firsts = sides[0].iter().copied();
        if let Some(cell) = firsts.clone().find(|&cell| is_beside_all(&|other| other == cell)) {
            return Some(self.puzzle.cell_name(cell));
        }
        let cell = firsts.find(|&cell| is_beside_all(&|other| layout.region(other) == layout.region(cell)))?;
        Some(format!("the border of the region at {}", self.puzzle.cell_name(cell)))
    }

    /// Some cells as one thing, in the singular.
    pub(super) fn area(&self, cells: &[Var]) -> String {
        self.named_area(cells).or_else(|| self.rim(cells)).unwrap_or_else(|| match cells {
            [first, _, _, _, _, ..] => format!("the area at {}", self.cell(*first)),
            _ => format!("the set of {}", self.cells(cells.iter().copied(), "and")),
        })
    }

    pub(super) fn group(&self, keyword: &str, cells: &[Var]) -> String {
        if let Some(area) = self.named_area(cells).filter(|_| !self.puzzle.layout.has_houses) {
            return area;
        }
        format!("the `{keyword}` group from {} to {}", self.cell(cells[0]), self.cell(cells[cells.len() - 1]))
    }

    pub(super) fn clue_with_rule(&self, clue: &Clue) -> String {
        if clue.is_known_by_sentence() {
            return self.clue(clue);
        }
        format!("{} ({})", self.clue(clue), clue.meaning(self.puzzle))
    }

    /// The same, to stand before a colon.
    pub(super) fn rule_of(&self, clue: &Clue) -> String {
        if clue.is_known_by_sentence() { clue.last_sentence(self.puzzle) } else { self.clue_with_rule(clue) }
    }

    pub(super) fn clue(&self, clue: &Clue) -> String {
        clue.printed_name(self.puzzle)
    }

    /// "no star", "a star", "two shaded cells" or "three 0s": so many variables like `var`, with one of some values.
    pub(super) fn counted(&self, var: Var, values: Set, count: usize) -> String {
        const NUMBERS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let (word, ending) = (self.values_in(var, values, "or"), if count > 1 { "s" } else { "" });
        let number = NUMBERS.get(count).map_or_else(|| count.to_string(), |&number| number.into());
        match noun_of(&word) {
            _ if !set::is_single(values) => format!("{number} cell{ending} with {word}"),
            Some(noun) => format!("{number} {noun}{ending}"),
            None if !word.starts_with(char::is_lowercase) => format!("{number} {word}{ending}"),
            None => {
                format!("{number} {word} {}{ending}", if self.puzzle.place_of(var).is_some() { "cell" } else { "edge" })
            }
        }
    }

    /// "r1c1 and r1c2 are shaded, and r2c1 is not 4": each variable keeps to its values.
    pub(super) fn states(&self, states: &[(Var, Set)]) -> String {
        let claim = |&(cell, left): &(Var, Set)| {
            let gone = self.blank.get(cell).copied().unwrap_or(set::first(self.puzzle.values_of(cell).len())) & !left;
            let is_denial = gone != 0 && set::count(gone) < set::count(left);
            (
                (if is_denial { "not " } else { "" }, self.values_in(cell, if is_denial { gone } else { left }, "or")),
                cell,
            )
        };
        let mut states = states.to_vec();
        states.sort_unstable();
        let clause = |((not, word), cells): ((&str, String), Vec<Var>)| match (noun_of(&word), cells.len()) {
            (_, 1) => format!("{} is {not}{word}", self.cells(cells, "and")),
            (Some(noun), _) if !word.contains(" or ") => format!("{} are {not}{noun}s", self.cells(cells, "and")),
            (Some(_), _) => format!("{} are each {not}{word}", self.cells(cells, "and")),
            (None, _) => format!("{} are {not}{word}", self.cells(cells, "and")),
        };
        let mut clauses: Vec<String> = grouped(states.iter().map(claim)).into_iter().map(clause).collect();
        if let [_, .., last] = &mut clauses[..] {
            last.insert_str(0, "and ");
        }
        clauses.join(", ")
    }

    /// "r1c1 and r1c2 are not 3, and r2c1 can only be 4", saying what is left where that is shorter.
    pub(super) fn losses(&self, removals: &[(Var, Set)]) -> String {
        let left = |&(cell, values): &(Var, Set)| (cell, self.store.get(cell) & !values);
        if removals.iter().all(|removal| {
            self.is_lone(removal.0) && (1..=set::count(removal.1)).contains(&set::count(left(removal).1))
        }) {
            return self.states(&removals.iter().map(left).collect::<Vec<_>>());
        }
        let claim = |&(cell, values): &(Var, Set)| {
            let left = self.store.get(cell) & !values;
            if set::count(left) < set::count(values) || self.puzzle.values_of(cell).len() == 2 {
                self.values_in(cell, left, "or")
            } else {
                format!("not {}", self.values_in(cell, values, "or"))
            }
        };
        let mut removals = removals.to_vec();
        removals.sort_unstable();
        let claims = grouped(removals.iter().map(|removal| (claim(removal), removal.0)));
        if self.has_written_rules && claims.len() > MAX_TOLD_CLAIMS {
            let named: Vec<Var> = removals.iter().map(|&(cell, _)| cell).take(MAX_TOLD_CLAIMS - 1).collect();
            let others = format!("{} other cells", removals.len() - named.len());
            return format!(
                "{} lose candidates",
                all_of(named.into_iter().map(|it| self.cell(it)).chain([others]), "and")
            );
        }
        let clause = |(text, cells): &(String, Vec<Var>)| {
            let verb = match (text.starts_with("not"), cells.len()) {
                (true, 1) => "is",
                (true, _) => "are",
                (false, 1) => "can only be",
                (false, _) => "can each only be",
            };
            format!("{} {verb} {text}", self.cells(cells.iter().copied(), "and"))
        };
        claims.iter().map(clause).collect::<Vec<_>>().join("; ")
    }

    /// What a clue asks.
    pub(super) fn demand(&self, clue: &Clue) -> String {
        if clue.is_known_by_sentence() {
            return clue.last_sentence(self.puzzle);
        }
        format!("{} means that {}", self.clue(clue), clue.meaning(self.puzzle))
    }

    /// "3 or 4 in r1c1 or r1c2, or 5 in r2c1".
    pub(super) fn candidates(&self, candidates: &[(Var, Set)]) -> String {
        let named = candidates.iter().map(|&(cell, values)| (self.values_in(cell, values, "or"), cell));
        let part = |(values, cells): (String, Vec<Var>)| format!("{values} in {}", self.cells(cells, "or"));
        grouped(named).into_iter().map(part).collect::<Vec<_>>().join(", or ")
    }

    /// Some cells as a range where that is shorter, and else one by one.
    pub(super) fn span(&self, cells: &[Var], last_word: &str) -> String {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        let range = self.range(&sorted).filter(|_| cells.len() > 3);
        range.unwrap_or_else(|| self.cells(cells.iter().copied(), last_word))
    }

    /// "r1c1 and r1c2 can only read (1 2) or (2 1)": all the `ways` to fill some cells.
    pub(super) fn readings(&self, cells: &[Var], ways: &[Vec<Set>]) -> String {
        let is_shown = |&at: &usize| self.marks(cells[at]) != 0 && !cells[..at].contains(&cells[at]);
        let shown: Vec<usize> = (0..cells.len()).filter(is_shown).collect();
        let reading = |way: &Vec<Set>| {
            let values = shown.iter().map(|&at| self.values_in(cells[at], way[at], ""));
            format!("({})", values.collect::<Vec<_>>().join(" "))
        };
        let cells: Vec<Var> = shown.iter().map(|&at| cells[at]).collect();
        let names = self.range(&cells).filter(|_| cells.len() > 3).unwrap_or_else(|| self.cells(cells, "and"));
        format!("{names} can only read {}", all_of(ways.iter().map(reading), "or"))
    }
}
