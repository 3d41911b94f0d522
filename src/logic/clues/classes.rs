//! Lines on which two classes of values alternate or agree, such as high and low on a whisper.

use rustc_hash::FxHashMap;

use super::form::UnitForm;
use super::{merged, pairs};
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, Vars, set};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Height,
    Parity,
    /// Two classes that only some rule makes.
    Other,
}

/// The lines that one split of the values makes.
pub struct ClassLines {
    split: Split,
    classes: [Set; 2],
    all: Vec<ClassLine>,
}

/// Cells that pair rules join, so that the class of any one fixes those of all.
#[derive(Clone)]
struct ClassLine {
    /// Each with its colour. Cells of one colour are of one class, and the rest are of the other.
    cells: Vec<(Var, usize)>,
    clues: Vec<usize>,
}

/// Two cells, the clue between them, and for each value of the first those of the second that go with it.
type ClassLink = ([Var; 2], usize, Vec<Set>);

/// 1 if the classes alternate across a link, and 0 if they agree.
fn turn(partners: &[Set], classes: [Set; 2]) -> Option<usize> {
    let allowed = |value: usize, turn: usize| {
        classes.iter().position(|it| it >> value & 1 == 1).map_or(0, |it| classes[it ^ turn])
    };
    [1, 0].into_iter().find(|&turn| partners.iter().enumerate().all(|(value, it)| it & !allowed(value, turn) == 0))
}

/// The two classes that a link makes of the values by itself, if there is just one such split.
fn own_classes(partners: &[Set]) -> Option<[Set; 2]> {
    let beside = |values: Set| {
        set::members(values).fold(set::positions(partners, |it| it & values != 0), |all, it| all | partners[it])
    };
    let closure = |mut values: Set, step: &dyn Fn(Set) -> Set| {
        while step(values) & !values != 0 {
            values |= step(values);
        }
        values
    };
    let live = beside(set::first(partners.len()));
    let alike = closure(set::lowest_bit(live), &|it| beside(beside(it)));
    let rest = closure(set::lowest_bit(live & !alike), &|it| beside(beside(it)));
    (rest != 0 && alike | rest == live).then_some([alike, rest])
}

/// Whether a unit may have a part in the lines.
fn links_classes(sheet: &Sheet, form: &UnitForm) -> bool {
    let UnitForm::Pairs(links, allowed) = form else { return false };
    sheet.puzzle.values.len() > 2 && pairs::Slope::of(links, allowed, sheet).is_none()
}

pub fn withholds_class_links(sheet: &Sheet) -> bool {
    sheet.clues.withheld_forms().any(|form| links_classes(sheet, form))
}

fn lines(sheet: &Sheet) -> Vec<ClassLines> {
    let (values, mut links) = (&sheet.puzzle.values, Vec::<ClassLink>::new());
    let units = sheet.clues.units.iter().zip(&sheet.clues.forms);
    for (unit, form) in units.filter(|(_, form)| links_classes(sheet, form)) {
        let UnitForm::Pairs(own, allowed) = form else { continue };
        for &link in own.iter().filter(|link| link.iter().all(|&it| sheet.puzzle.is_on_grid(it))) {
            let partners = (0..values.len()).map(|it| pairs::partners(allowed, link, 0, it, &sheet.board));
            links.push((link, unit.owner, partners.collect()));
        }
    }
    if links.is_empty() {
        return Vec::new();
    }
    let (all, half, odd) = (set::first(values.len()), values.len() / 2, values.matching(|it| it % 2 != 0));
    let mut splits = vec![
        (Split::Height, [set::first(half), all & !set::first(values.len() - half)]),
        (Split::Parity, [odd, all & !odd]),
    ];
    for (_, _, partners) in &links {
        if !splits.iter().any(|it| turn(partners, it.1).is_some()) {
            splits.extend(own_classes(partners).map(|it| (Split::Other, it)));
        }
    }
    let of_split = |(split, classes): (Split, [Set; 2])| ClassLines { split, classes, all: joined(&links, classes) };
    splits.into_iter().map(of_split).filter(|it| !it.all.is_empty() && !it.classes.contains(&0)).collect()
}

fn joined(links: &[ClassLink], classes: [Set; 2]) -> Vec<ClassLine> {
    let mut beside: FxHashMap<Var, Vec<(Var, usize, usize)>> = FxHashMap::default();
    for ([a, b], clue, partners) in links {
        for (from, to, turn) in turn(partners, classes).into_iter().flat_map(|it| [(a, b, it), (b, a, it)]) {
            beside.entry(*from).or_default().push((*to, turn, *clue));
        }
    }
    let mut lines = Vec::new();
    for start in links.iter().map(|link| link.0[0]) {
        let (mut line, mut frontier) = (ClassLine { cells: Vec::new(), clues: Vec::new() }, vec![(start, 0)]);
        while let Some((cell, colour)) = frontier.pop() {
            let Some(others) = beside.remove(&cell) else { continue };
            line.cells.push((cell, colour));
            for (other, turn, clue) in others {
                frontier.push((other, colour ^ turn));
                if !line.clues.contains(&clue) {
                    line.clues.push(clue);
                }
            }
        }
        if line.cells.len() > 1 {
            lines.push(line);
        }
    }
    lines
}

fn find(sheet: &mut Sheet, split: Split, step: fn(&Sheet, &ClassLines) -> Option<Deduction>) -> Option<Deduction> {
    if sheet.scratch.lines.is_none() {
        sheet.scratch.lines = Some(lines(sheet));
    }
    sheet.scratch.lines.iter().flatten().filter(|it| it.split == split).find_map(|it| step(sheet, it))
}

/// The words for the two classes of a split.
#[derive(Clone, Copy)]
struct Classes(Split, [Set; 2]);

impl Classes {
    fn name(self, sheet: &Sheet, class: usize) -> String {
        match self.0 {
            Split::Height => ["low", "high"][class].into(),
            Split::Parity => ["odd", "even"][class].into(),
            Split::Other => format!(
                "in {{{}}}",
                set::members(self.1[class]).map(|it| sheet.puzzle.symbol(it)).collect::<Vec<_>>().join(",")
            ),
        }
    }

    /// "by the clue, as odd or even, r1c1 and r1c3 are alike, and unlike r1c2": for each line, its cells by colour.
    fn pattern(self, sheet: &Sheet, shares: &[(&ClassLine, [Vars; 2])]) -> String {
        let clues = match shares.iter().flat_map(|it| &it.0.clues).collect::<Vec<_>>()[..] {
            [&clue] => sheet.clue(&sheet.puzzle.clues[clue]),
            _ => "the clues that join them".into(),
        };
        let class = |class: usize| {
            let [low, high] = [set::lowest, set::highest].map(|end| sheet.puzzle.symbol(end(self.1[class])));
            self.name(sheet, class)
                + &if self.0 == Split::Height { format!(" ({low} to {high})") } else { String::new() }
        };
        let told = |(_, sides): &(&ClassLine, [Vars; 2])| {
            let more = usize::from(sides[1].len() > sides[0].len());
            let [first, second] = [more, 1 - more].map(|it| sheet.cells(sides[it].iter().copied(), "and"));
            match (sides[more].len(), second.is_empty()) {
                (_, true) => format!("{first} are alike"),
                (1, false) => format!("{first} is unlike {second}"),
                _ => format!("{first} are alike, and unlike {second}"),
            }
        };
        format!(
            "by {clues}, as {} or {}, {}",
            class(0),
            class(1),
            shares.iter().map(told).collect::<Vec<_>>().join("; ")
        )
    }
}

/// One cell's class is known, and so then are those of the whole line.
pub fn spread(sheet: &mut Sheet, split: Split) -> Option<Deduction> {
    // These are the moves of a Sudoku's lines. On other boards, people argue from the pairs.
    sheet.puzzle.layout.has_houses.then_some(())?;
    find(sheet, split, |sheet, lines| {
        lines.all.iter().filter(|line| line.cells.len() > 2).find_map(|line| {
            let lacks = |&(cell, colour): &(Var, usize)| {
                Some((cell, colour, lines.classes.iter().position(|it| sheet.store.get(cell) & it == 0)? ^ 1))
            };
            let (source, colour, class) =
                line.cells.iter().filter_map(lacks).min_by_key(|it| !sheet.is_placed(it.0))?;
            let wrong = |&(cell, own): &(Var, usize)| (cell, !lines.classes[class ^ own ^ colour]);
            let is_open = |it: &&(Var, usize)| lines.classes.iter().all(|class| sheet.store.get(it.0) & class != 0);
            // A single neighbour is a matter for its own clue.
            line.cells.iter().filter(is_open).nth(1)?;
            let removals: Removals = line.cells.iter().filter(is_open).map(wrong).collect();
            let classes = Classes(lines.split, lines.classes);
            sheet.ruling_out(removals.clone(), || Spread { classes, line: line.clone(), source, class, removals })
        })
    })
}

struct Spread {
    classes: Classes,
    line: ClassLine,
    source: Var,
    class: usize,
    removals: Removals,
}

impl Reason for Spread {
    fn premises(&self, _: &Sheet) -> Removals {
        [(self.source, self.classes.1[self.class ^ 1])][..].into()
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        let removals = || merged(self.removals.iter().map(|&(cell, values)| (cell, values & sheet.store.get(cell))));
        (sheet.store.get(self.source) & self.classes.1[self.class ^ 1] == 0).then(removals)
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let candidates =
            self.line.cells.iter().map(|it| (it.0, if it.0 == self.source { sheet.store.get(it.0) } else { 0 }));
        Grounds { candidates: candidates.collect(), clues: self.line.clues.clone(), ..Grounds::default() }
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        let is_named = |it: &(Var, usize)| it.0 == self.source || removals.iter().any(|removal| removal.0 == it.0);
        let pattern = self.classes.pattern(sheet, &[(&self.line, self.line.share(is_named))]);
        let class = self.classes.name(sheet, self.class ^ 1);
        format!("{}; {} cannot be {class}", pattern, sheet.cell(self.source))
    }
}

/// A house has only so many values of a class, and the lines that cross it take their share either way.
pub fn crowding(sheet: &mut Sheet, split: Split) -> Option<Deduction> {
    find(sheet, split, |sheet, lines| {
        let houses = (0..sheet.board.house_count()).take_while(|_| !sheet.deadline.has_passed());
        houses.flat_map(|house| [(house, 0), (house, 1)]).find_map(|(house, class)| crowded(sheet, lines, house, class))
    })
}

fn crowded(sheet: &Sheet, lines: &ClassLines, house: usize, class: usize) -> Option<Deduction> {
    let (cells, values) = (sheet.board.house(house), lines.classes[class]);
    let known: Vars = cells.iter().copied().filter(|&it| sheet.store.get(it) & !values == 0).collect();
    let is_open = |it: &(Var, usize)| sheet.board.houses_of(it.0).contains(&house) && !known.contains(&it.0);
    let crossing = |line| (line, ClassLine::share(line, is_open));
    let shares: Vec<(&ClassLine, [Vars; 2])> =
        lines.all.iter().map(crossing).filter(|it| it.1[0].len() + it.1[1].len() > 1).collect();
    let least = |share: &[Vars; 2]| share[0].len().min(share[1].len());
    let spare = set::count(values).checked_sub(known.len() + shares.iter().map(|it| least(&it.1)).sum::<usize>())?;
    let reason = |excess: Option<(usize, usize)>| {
        let is_cited = |it: &(usize, &(&ClassLine, [Vars; 2]))| {
            least(&it.1.1) > 0 || excess.is_some_and(|excess| excess.0 == it.0)
        };
        let cited =
            shares.iter().enumerate().filter(is_cited).map(|(_, (line, share))| ((*line).clone(), share.clone()));
        Crowding {
            classes: Classes(lines.split, lines.classes),
            house,
            class,
            known: known.clone(),
            excess: excess.map(|(index, colour)| shares[index].1[colour].clone()),
            shares: cited.collect(),
        }
    };
    let sides = (0..shares.len()).flat_map(|index| [(index, 0), (index, 1)]);
    let mut excesses = sides.filter(|&(index, colour)| shares[index].1[colour].len() > least(&shares[index].1) + spare);
    let found = excesses.find_map(|(index, colour)| {
        sheet.ruling_out(shares[index].1[colour].iter().map(|&cell| (cell, values)), || reason(Some((index, colour))))
    });
    let is_taken = |cell: &Var| {
        known.contains(cell) || shares.iter().any(|it| least(&it.1) > 0 && it.1.iter().any(|side| side.contains(cell)))
    };
    let is_full = spare == 0 && shares.iter().any(|it| least(&it.1) > 0);
    found.or_else(|| {
        sheet
            .ruling_out(cells.iter().filter(|it| is_full && !is_taken(it)).map(|&cell| (cell, values)), || reason(None))
    })
}

impl ClassLine {
    /// Those of its cells that pass a test, by colour.
    fn share(&self, test: impl Fn(&(Var, usize)) -> bool) -> [Vars; 2] {
        [0, 1].map(|colour| self.cells.iter().filter(|it| it.1 == colour && test(it)).map(|it| it.0).collect())
    }
}

struct Crowding {
    classes: Classes,
    house: usize,
    class: usize,
    /// The cells that are of the class for sure.
    known: Vars,
    /// Each line's cells in the house, by colour.
    shares: Vec<(ClassLine, [Vars; 2])>,
    /// Cells of one colour that would be too many; else the lines leave none of the class for other cells.
    excess: Option<Vars>,
}

impl Reason for Crowding {
    fn premises(&self, _: &Sheet) -> Removals {
        self.known.iter().map(|&cell| (cell, !self.classes.1[self.class])).collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        let cells = self.shares.iter().flat_map(|it| it.1.iter().flatten()).chain(&self.known);
        Grounds {
            candidates: cells.map(|&cell| (cell, sheet.store.get(cell) & self.classes.1[self.class])).collect(),
            houses: vec![self.house],
            clues: self.shares.iter().flat_map(|it| it.0.clues.iter().copied()).collect(),
            ..Grounds::default()
        }
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let (class, room) = (self.classes.name(sheet, self.class), set::count(self.classes.1[self.class]));
        let shares: Vec<_> = self.shares.iter().map(|(line, share)| (line, share.clone())).collect();
        let mut parts = vec![self.classes.pattern(sheet, &shares)];
        let verb = if self.known.len() == 1 { "is" } else { "are" };
        parts.extend(
            (!self.known.is_empty())
                .then(|| format!("{} {verb} {class}", sheet.cells(self.known.iter().copied(), "and"))),
        );
        let house = sheet.house(self.house);
        parts.push(match &self.excess {
            Some(cells) => format!(
                "with {} {class} too, {house} would have more than its {room} such values",
                sheet.cells(cells.iter().copied(), "and")
            ),
            None => format!("either way, those cells take all {room} values of {house} that are {class}"),
        });
        parts.join("; ")
    }
}
