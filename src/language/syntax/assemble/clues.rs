//! Checks each clue against its rule, and the cages against each other.

use super::cells::{Grid, Places, pair_base};
use super::{cage_map, slips, stray_cell};
use crate::language::puzzle::{CheckedPuzzle, Clue, Given, Kind};
use crate::language::rules::{MANY, Rule, Shape};
use crate::language::syntax::draft::{Draft, WrittenCell, WrittenClue};
use crate::language::written::Demand;
use crate::model::{Target, Vars};
use crate::text::bounds::{MAX_CLUE_CELLS, MAX_CLUES, MAX_DIAGNOSTICS};
use crate::text::diagnostic::{Code, Problem, listed, plural};
use crate::text::{Source, Span, quoted};

pub fn read(draft: &mut Draft, puzzle: &mut CheckedPuzzle) {
    puzzle.origin.pair_base = pair_base(draft, &puzzle.layout);
    if !draft.has_clues() && puzzle.kind != Kind::KenKen && draft.map.is_none() && draft.stated_givens.is_empty() {
        return;
    }
    let mut written = std::mem::take(&mut draft.clues);
    let grid =
        Grid { layout: puzzle.layout.clone(), pair_base: puzzle.origin.pair_base.unwrap_or(0), source: &draft.source };
    let mut problems = Vec::new();
    let mapped = cage_map::read(draft, puzzle, &mut problems);
    draft.stated_givens.iter().for_each(|given| add_stated_given(given, &draft.cells, &grid, puzzle, &mut problems));
    puzzle.clues.reserve(written.len() + mapped.len());
    let uses = vec![Use::default(); puzzle.layout.places().len()];
    let mut checker = Checker { puzzle, source: &draft.source, problems, warnings: Vec::new(), uses, serial: 0 };
    mapped.into_iter().for_each(|(mut clue, places)| checker.add(&mut clue, &places));
    let (mut cell_count, mut faulty_cage, mut places) = (0, None, Places::with_capacity(16));
    for (index, clue) in written.iter_mut().enumerate() {
        let before = checker.problems.len();
        let is_cage = clue.rule.as_ref().is_some_and(Rule::is_cage);
        let at_corner = if is_cage { None } else { super::marks::corner_of(clue, &draft.cells, &grid) };
        let cells = &draft.cells[clue.cells.clone()];
        match (clue.whole_line, at_corner) {
            (Some(line), _) => {
                places = grid.places_of_line(line, cells).map_err(|it| checker.problems.push(it)).unwrap_or_default();
            }
            (None, Some(corner)) => places = corner,
            (None, None) => grid.find_places(cells, &mut places, &mut checker.problems),
        }
        clue.is_damaged |= checker.problems.len() > before;
        cell_count += places.len();
        if cell_count > MAX_CLUE_CELLS || index >= MAX_CLUES {
            let message =
                format!("this puzzle passes the limit of {MAX_CLUES} clues, or {MAX_CLUE_CELLS} cells in them");
            checker.problems.push(Problem::new(Code::Limit, message).at(clue.head, "reading stopped here"));
            break;
        } else if checker.problems.len() > MAX_DIAGNOSTICS {
            break;
        }
        if !clue.is_damaged
            && let Some(slip) = slips::in_clue(clue, cells, &grid, checker.puzzle)
        {
            checker.problems.push(slip);
        }
        checker.add(clue, &places);
        if is_cage && checker.problems.len() > before {
            faulty_cage = Some(places.clone());
        }
    }
    if let (Some(places), 1) = (faulty_cage, checker.problems.len()) {
        let cage_spans: Vec<Option<Span>> = checker.uses.iter().map(|cell| cell.cage).collect();
        let problem = checker.problems.remove(0);
        checker.problems.push(stray_cell::with_edit(problem, &places, &cage_spans, checker.puzzle, &draft.source));
    }
    if draft.registry.is_some() {
        // A keyword means what it does where it stands, so the clues of a cage map take their places too.
        checker.puzzle.clues.sort_by_key(|clue| clue.span.line);
    }
    if checker.problems.is_empty() && !draft.has_errors() {
        checker.warn_of_uncaged_cells(draft.start);
    }
    let Checker { problems, warnings, .. } = checker;
    problems.into_iter().for_each(|problem| draft.report(problem));
    warnings.into_iter().for_each(|problem| draft.report(problem));
}

fn add_stated_given(
    given: &WrittenClue,
    cells: &[WrittenCell],
    grid: &Grid,
    puzzle: &mut CheckedPuzzle,
    problems: &mut Vec<Problem>,
) {
    let before = problems.len();
    let mut places = Places::new();
    grid.find_places(&cells[given.cells.clone()], &mut places, problems);
    if given.is_damaged || problems.len() > before {
        return;
    }
    let ([number], [(cell, _)], None) = (&given.numbers[..], &places[..], given.whole_line) else {
        let code = if given.numbers.len() == 1 { Code::CellCount } else { Code::NumberCount };
        let problem = Problem::new(code, "`given` takes one value and one cell").at(given.span, "this one");
        return problems.push(problem.help("write it like `given 7 r1c6`"));
    };
    let head = grid.source.text(given.head);
    let span =
        given.head.part(head.trim_end_matches(|it: char| !it.is_whitespace() && !it.is_alphabetic()).len()..head.len());
    match puzzle.values.index_of(*number) {
        Some(value) => cage_map::add_given(Given { cell: *cell, value, span }, puzzle, problems),
        None => problems
            .push(super::givens::bad_symbol(grid.source.text(span), span, puzzle).help("write the value as a number")),
    }
}

/// Where a cell was last named, and where a cage named it.
#[derive(Clone, Copy, Default)]
struct Use {
    serial: u32,
    last: Span,
    cage: Option<Span>,
}

struct Checker<'a> {
    puzzle: &'a mut CheckedPuzzle,
    source: &'a Source,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    uses: Vec<Use>,
    /// Counts the clues, from 1.
    serial: u32,
}

impl Checker<'_> {
    /// Takes what it needs out of `written`.
    fn add(&mut self, written: &mut WrittenClue, places: &Places) {
        let Some(rule) = written.rule.take() else { return };
        let before = self.problems.len();
        if let Some((demand, share)) =
            shaped_cells(&rule, places.len()).filter(|(demand, _)| *demand != Demand::Nothing)
        {
            self.check_repeats(&rule, demand, places.get(share).unwrap_or_default());
        }
        if written.is_damaged || self.problems.len() > before {
            return;
        }
        // It is made in its place, since a clue is large and nearly all are sound.
        self.puzzle.clues.push(Clue {
            unrolled: None,
            rule,
            target: std::mem::replace(&mut written.target, Target::Small(0)),
            numbers: std::mem::take(&mut written.numbers),
            ways: std::mem::take(&mut written.ways),
            which_corner: written.which_corner,
            cells: cells_of(places),
            span: written.span,
            head: written.head,
            notation: written.notation.take(),
        });
        let clue = &self.puzzle.clues[self.puzzle.clues.len() - 1];
        if !self.is_plainly_sound(clue) {
            self.check_last(written.has_operator, places);
        }
    }

    /// Whether it is a cage in which `check_last` would find nothing.
    #[inline]
    fn is_plainly_sound(&self, clue: &Clue) -> bool {
        let takes_them = clue.rule.operator().is_some_and(|operator| operator.cells.contains(&clue.cells.len()));
        takes_them
            && clue.numbers.is_empty()
            && self.puzzle.has_values
            && (!self.has_tiling_cages() || self.puzzle.layout.detached(&clue.cells).is_none())
    }

    /// Takes the last clue out again if it has an error.
    fn check_last(&mut self, has_operator: bool, places: &Places) {
        let Some(clue) = self.puzzle.clues.last() else { return };
        let error = wrong_counts(clue, has_operator)
            .or_else(|| super::marks::misfit(clue, self.puzzle))
            .or_else(|| self.misfit(clue));
        if let Some(problem) = error {
            self.problems.push(problem);
            self.puzzle.clues.pop();
        } else if self.warnings.len() < MAX_DIAGNOSTICS
            && let Some(warning) = self.odd_shape(clue, places)
        {
            self.warnings.push(warning);
        }
    }

    fn has_tiling_cages(&self) -> bool {
        matches!(self.puzzle.kind, Kind::KenKen | Kind::Latin)
    }

    /// A cell as this place spells it, unless the place is a range or a label.
    fn name(&self, (cell, span): (usize, Span)) -> String {
        let text = self.source.text(span);
        let is_named = text.eq_ignore_ascii_case(&self.puzzle.layout.name(cell));
        if is_named { text.into() } else { self.puzzle.cell_name(cell) }
    }

    fn check_repeats(&mut self, rule: &Rule, demand: Demand, places: &[(usize, Span)]) {
        self.serial += 1;
        let is_loop = rule.shape() == Shape::Line && places.len() > 2 && places[0].0 == places[places.len() - 1].0;
        let mut is_reported = false;
        for (index, &(cell, span)) in places[..places.len() - usize::from(is_loop)].iter().enumerate() {
            let used = &mut self.uses[cell];
            if used.serial == 0 {
                *used = Use { serial: self.serial, last: span, cage: rule.is_cage().then_some(span) };
                continue;
            }
            let is_crossing = demand == Demand::NoPause && index > 0 && places[index - 1].0 != cell;
            let earlier = self.uses[cell];
            self.uses[cell] =
                Use { serial: self.serial, last: span, cage: earlier.cage.or(rule.is_cage().then_some(span)) };
            let (code, place, first, help) = match earlier.cage {
                _ if earlier.serial == self.serial && !is_crossing => {
                    (Code::RepeatedCell, "in this clue twice", earlier.last, "name each cell once")
                }
                Some(first) if rule.is_cage() && self.has_tiling_cages() => (
                    Code::OverlappingCages,
                    "in two cages",
                    first,
                    "each cell is in one cage; one of these may be a slip for a cell nearby",
                ),
                _ => continue,
            };
            if !std::mem::replace(&mut is_reported, true) {
                let problem = Problem::new(code, format!("{} is {place}", self.name((cell, span))));
                self.problems.push(problem.at(span, "again here").at(first, "first here").help(help));
            }
        }
    }

    fn misfit(&self, clue: &Clue) -> Option<Problem> {
        let (keyword, size) = (clue.keyword(), self.puzzle.columns());
        let (Demand::WholeLine, share) = shaped_cells(&clue.rule, clue.cells.len())? else { return None };
        let line = &clue.cells[share];
        let layout = &self.puzzle.layout;
        let spans = |(down, right): (isize, isize)| {
            let is_last = |cell: Option<&usize>, step| cell.is_some_and(|&cell| layout.step(cell, step).is_none());
            line.windows(2).all(|it| layout.step(it[0], (down, right)) == Some(it[1]))
                && is_last(line.first(), (-down, -right))
                && is_last(line.last(), (down, right))
        };
        (![(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().any(spans)).then(|| {
            let count = if layout.has_houses { plural(size, "cell") } else { "all the cells".into() };
            Problem::new(Code::NotAWholeLine, format!("`{keyword}` needs a whole row or column"))
                .at(clue.span, format!("expected {count} in a straight line"))
                .help(format!("start at the clue's end of the line, as in `r1c1..r1c{size}`"))
        })
    }

    fn odd_shape(&self, clue: &Clue, places: &Places) -> Option<Problem> {
        let layout = &self.puzzle.layout;
        let (fault, corners_touch) = match clue.rule.shape() {
            Shape::Cage if self.has_tiling_cages() => {
                let detached = layout.detached(&clue.cells)?;
                let span = places.iter().find(|place| place.0 == detached)?.1;
                let problem =
                    Problem::new(Code::SplitCage, format!("{} is in more than one piece", clue.description()));
                let problem = problem.at(span, format!("not joined to {}", self.name(places[0])));
                return Some(problem.help("a cage's cells usually touch side by side; check this one for a slip"));
            }
            Shape::Line => ("jumps", true),
            Shape::SideBySide => ("is not between side-by-side cells", false),
            _ => return None,
        };
        self.gap(clue, &places[shaped_cells(&clue.rule, places.len())?.1], fault, corners_touch)
    }

    fn gap(&self, clue: &Clue, places: &[(usize, Span)], fault: &str, corners_touch: bool) -> Option<Problem> {
        let layout = &self.puzzle.layout;
        let touches =
            |(down, across): (usize, usize)| down + across == 1 || (corners_touch && (down, across) == (1, 1));
        let gap = places.windows(2).find(|pair| !touches(layout.distance(pair[0].0, pair[1].0)))?;
        let label = format!("{} does not touch {}", self.name(gap[1]), self.name(gap[0]));
        Some(
            Problem::new(Code::NotTouching, format!("this `{}` {fault}", clue.keyword()))
                .at(gap[1].1, label)
                .help("the rule still holds; check the cells for a slip"),
        )
    }

    fn warn_of_uncaged_cells(&mut self, start: Span) {
        if self.uses.iter().all(|cell| cell.cage.is_some()) {
            return;
        }
        let puzzle = &*self.puzzle;
        let has_cages = puzzle.clues.iter().any(|clue| clue.rule.is_cage());
        // A written clue may do a cage's work.
        let has_written = puzzle.clues.iter().any(|clue| clue.rule.is_own());
        if !has_written && (puzzle.kind == Kind::KenKen || (puzzle.kind == Kind::Latin && has_cages)) {
            let is_loose =
                |&cell: &usize| self.uses[cell].cage.is_none() && !puzzle.givens.iter().any(|it| it.cell == cell);
            let loose: Vec<String> =
                puzzle.layout.places().filter(is_loose).map(|cell| puzzle.cell_name(cell)).collect();
            if !loose.is_empty() {
                let verb = if loose.len() == 1 { "is" } else { "are" };
                let problem = Problem::new(Code::UncagedCells, format!("{} {verb} in no cage", listed(&loose, "and")));
                let caged = puzzle.layout.places().filter(|cell| !is_loose(cell));
                let side = caged.clone().count().isqrt();
                let is_in_corner = |cell: usize| {
                    let (row, column) = puzzle.layout.position(cell);
                    row.max(column) < side
                };
                let help = match side > 1 && caged.into_iter().all(is_in_corner) {
                    true => format!("the cages cover exactly a {side}x{side} grid; should the size be {side}?"),
                    false => "a cage or a cell may have been left out".into(),
                };
                self.warnings.push(problem.at(start, "in this puzzle").help(help));
            }
        }
    }
}

#[inline]
fn cells_of(places: &Places) -> Vars {
    const INLINE: usize = 6;
    if places.len() > INLINE {
        return places.iter().map(|&(cell, _)| cell).collect();
    }
    let mut cells = [0; INLINE];
    cells.iter_mut().zip(places).for_each(|(slot, &(cell, _))| *slot = cell);
    Vars::from_buf_and_len(cells, places.len())
}

/// What a rule asks of how its cells lie, and which of so many cells it asks that of.
fn shaped_cells(rule: &Rule, cells: usize) -> Option<(Demand, std::ops::Range<usize>)> {
    rule.definition().map_or(Some((Demand::NoRepeat, 0..cells)), |definition| definition.shaped_cells(cells))
}

fn wrong_counts(clue: &Clue, has_operator: bool) -> Option<Problem> {
    let (rule, cells) = (&clue.rule, clue.cells.len());
    let (numbers_taken, cells_taken) = (rule.numbers(), rule.cells());
    if numbers_taken.contains(&clue.numbers.len()) && cells_taken.contains(&cells) {
        return None;
    }
    if rule.is_cage() && !has_operator && cells > 1 {
        let target = clue.target.to_string();
        let [sum, hidden] = ["+", "?"].map(|operator| quoted(&(target.clone() + operator)));
        let problem = Problem::new(Code::MissingOperator, format!("this cage has {cells} cells but no operator"));
        let help = match target.strip_prefix('-') {
            Some(digits) => format!(
                "the operator goes last: write {} for a difference, or {sum} for a sum",
                quoted(&format!("{digits}-"))
            ),
            None => format!("write {sum} for a sum, or {hidden} if the operator is hidden"),
        };
        let problem = problem.at(clue.head, "expected an operator after this").help(help);
        return Some(match target.strip_prefix('-') {
            Some(digits) => problem.offer(clue.head, format!("{digits}-")),
            None => problem.offer(clue.head.after(), "+"),
        });
    }
    let (code, noun, wanted, found, span) = match numbers_taken.contains(&clue.numbers.len()) {
        true => (Code::CellCount, "cell", &cells_taken, cells, clue.span),
        false => (Code::NumberCount, "number", &numbers_taken, clue.numbers.len(), clue.head),
    };
    let wanted = match (*wanted.start(), *wanted.end()) {
        (0, 0) => format!("no {noun}s"),
        (least, most) if least == most => plural(least, noun),
        (least, most) if most == MANY || found < least => format!("at least {}", plural(least, noun)),
        (_, most) => format!("at most {}", plural(most, noun)),
    };
    let name = if rule.is_cage() { clue.description() } else { format!("`{}`", clue.keyword()) };
    let problem = Problem::new(code, format!("{name} takes {wanted}")).at(span, format!("this has {found}"));
    if let Some(example) = rule.example() {
        return Some(problem.help(format!("write it like `{example}`")));
    }
    let definition = rule.definition()?;
    let problem = problem.help("a clue gives the numbers of its rule's parameters, and then their cells");
    Some(problem.at_in(definition.file.clone(), definition.span, "the rule"))
}
