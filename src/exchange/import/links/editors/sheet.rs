//! A grid as a Sudoku editor has it, and the clues that all three editors know.

use std::ops::{Deref, DerefMut, RangeInclusive};

use rustc_hash::FxHashSet;

use super::Field;
use crate::exchange::import::links::drawn::Drawing;
use crate::exchange::import::links::translation::{Refusal, Translation, unsupported};
use crate::language::puzzle::Kind;
use crate::model::{Division, Layout, Var};
use crate::text::diagnostic::plural;
use crate::text::quoted;

/// With more digits, a pill would pass the limit on numbers.
const LONGEST_PILL: usize = 15;

pub struct Frame {
    /// Rows and columns.
    pub shape: [usize; 2],
    pub values: RangeInclusive<i64>,
    /// Whether no value repeats in a row or a column.
    pub has_lines: bool,
    /// A label for each cell, or none at all.
    pub regions: Vec<Option<i64>>,
    /// Whether a clue asks which region a cell is in.
    pub reads_regions: bool,
}

pub struct Sheet {
    translation: Translation,
    kind: Kind,
    pub regions: Vec<Vec<Var>>,
    /// Those that may be clues.
    pub drawings: Vec<Drawing>,
}

impl Deref for Sheet {
    type Target = Translation;

    fn deref(&self) -> &Translation {
        &self.translation
    }
}

impl DerefMut for Sheet {
    fn deref_mut(&mut self) -> &mut Translation {
        &mut self.translation
    }
}

impl Sheet {
    /// Takes the narrowest header that says what `frame` does.
    pub fn new(frame: Frame) -> Result<Self, Refusal> {
        let Frame { shape: [rows, columns], values, has_lines, regions, reads_regions } = frame;
        let count = usize::try_from(values.end() - values.start() + 1).unwrap_or(0);
        let (regions, oversized): (Vec<_>, Vec<_>) = grouped(&regions).into_iter().partition(|it| it.len() <= count);
        let is_latin = has_lines && rows == columns && rows == count;
        let is_tiled = regions.len() == rows && regions.iter().all(|region| region.len() == columns);
        let kind = match is_latin {
            true if is_tiled => Kind::Sudoku,
            true if regions.is_empty() || !reads_regions => Kind::Latin,
            _ => Kind::Board,
        };
        let translation = Translation::new(kind, [rows, columns], values)?;
        let mut sheet = Self { translation, kind, regions, drawings: Vec::new() };
        for region in oversized {
            sheet.leave_out(
                &format!("a region of {} cells, too many for {}", region.len(), plural(count, "value")),
                &region,
            );
        }
        if kind == Kind::Board && has_lines {
            sheet.line("require \"No digit repeats in a row or a column.\" all(distinct(l) for l in lines)".into())?;
        }
        if kind == Kind::Latin {
            sheet.regions.clone().iter().try_for_each(|region| sheet.distinct(region))?;
        } else if !sheet.regions.is_empty() {
            let division = sheet.division();
            sheet.divide(division);
            if kind == Kind::Board {
                sheet.line("require \"No digit repeats in a region.\" all(distinct(r) for r in regions)".into())?;
            }
        }
        Ok(sheet)
    }

    fn division(&self) -> Division {
        let layout = self.layout();
        let first = &self.regions[0];
        let (down, across) = layout.position(first[first.len() - 1]);
        let (height, width) = (down + 1, across + 1);
        let boxed = Layout { division: Division::Boxes { height, width }, ..layout.clone() };
        if boxed.grouped_by(|cell| boxed.region(cell)) == self.regions {
            return boxed.division;
        }
        let mut labels = vec![None; layout.places().len()];
        for (label, region) in (0..).zip(&self.regions) {
            region.iter().for_each(|&cell| labels[cell] = Some(label));
        }
        Division::Regions(labels)
    }

    pub fn finish(self) -> Translation {
        self.translation
    }

    /// A clue on a set of cells, which says nothing if there are none.
    pub fn mark(&mut self, head: &str, cells: &[Var]) -> Result<(), Refusal> {
        if cells.is_empty() { Ok(()) } else { self.clue(head, &once(cells)) }
    }

    pub fn distinct(&mut self, cells: &[Var]) -> Result<(), Refusal> {
        let cells = once(cells);
        if cells.len() < 2 { Ok(()) } else { self.clue("distinct", &cells) }
    }

    /// A clue that lists values before its cells, and says nothing if there are none.
    pub fn listing(&mut self, keyword: &str, numbers: &[i64], cells: &[Var]) -> Result<(), Refusal> {
        let head = numbers.iter().fold(keyword.to_owned(), |head, number| format!("{head} {number}"));
        if numbers.is_empty() { Ok(()) } else { self.mark(&head, cells) }
    }

    /// The number of a clue. Anything else that is written there is left out.
    pub fn figure(&mut self, value: Field, clue: &str, cells: &[Var]) -> Result<Option<i64>, Refusal> {
        if value.is_label() {
            self.leave_out(&format!("the text {} of a {clue}", quoted(&value.text()?)), cells);
            return Ok(None);
        }
        value.optional_number()
    }

    /// A killer cage. The editors write a total of 0 for none.
    pub fn cage(&mut self, total: Option<i64>, cells: &[Var]) -> Result<(), Refusal> {
        let Some(total) = total.filter(|&total| total != 0) else { return self.distinct(cells) };
        // The cages of a `latin` must not overlap, and should cover the grid.
        self.mark(&if self.kind == Kind::Latin { format!("sum {total}") } else { format!("{total}+") }, cells)?;
        if self.kind == Kind::Sudoku { Ok(()) } else { self.distinct(cells) }
    }

    /// A clue along a line. One too short to say anything is skipped.
    pub fn path(&mut self, head: &str, cells: &[Var]) -> Result<(), Refusal> {
        let mut cells = cells.to_vec();
        cells.dedup();
        if cells.len() < if head == "between" { 3 } else { 2 } {
            return Ok(());
        }
        let Some((head, definition)) = crossing(head, &cells) else { return self.clue(head, &cells) };
        self.define(&definition)?;
        self.clue(&head, &cells)
    }

    /// `line` starts in the bulb.
    pub fn arrow(&mut self, bulb: &[Var], line: &[Var]) -> Result<(), Refusal> {
        let shaft = line.get(1..).unwrap_or_default();
        match bulb.len() {
            _ if shaft.is_empty() => Ok(()),
            1 => self.path("arrow", &[bulb, shaft].concat()),
            digits @ 2..=LONGEST_PILL => self.clue(&format!("pill-arrow {digits}"), &[bulb, shaft].concat()),
            digits => Err(unsupported(format!("an arrow's bulb has {digits} cells, not 1 to {LONGEST_PILL}"))),
        }
    }

    pub fn lockout(&mut self, cells: &[Var]) -> Result<(), Refusal> {
        let gap = self.values().len() / 2;
        self.path(&format!("lockout {gap}"), cells)
    }

    /// Whether there are regions for `what` to read. If not, it is left out.
    pub fn has_regions_for(&mut self, what: &str, cells: &[Var]) -> bool {
        if self.regions.is_empty() {
            self.leave_out(&format!("{what} on a grid with no regions"), cells);
        }
        !self.regions.is_empty()
    }

    /// Cells in no region are in no total.
    pub fn region_sum(&mut self, cells: &[Var]) -> Result<(), Refusal> {
        let inside: Vec<Var> = cells.iter().copied().filter(|&cell| self.layout().region(cell).is_some()).collect();
        if self.has_regions_for("a region sum line", cells) { self.path("region-sum", &inside) } else { Ok(()) }
    }

    pub fn disjoint_groups(&mut self) -> Result<(), Refusal> {
        let size = self.regions.first().map_or(0, Vec::len);
        if size == 0 || self.regions.iter().any(|region| region.len() != size) {
            self.leave_out("disjoint groups without regions of one size", &[]);
            return Ok(());
        }
        if matches!(self.layout().division, Division::Boxes { .. }) {
            return self.clue("disjoint-groups", &[]);
        }
        (0..size).try_for_each(|place| {
            let group: Vec<Var> = self.regions.iter().map(|region| region[place]).collect();
            self.distinct(&group)
        })
    }

    pub fn diagonals(&mut self, rising: bool, falling: bool) -> Result<(), Refusal> {
        match (rising, falling) {
            (false, false) => Ok(()),
            _ if self.layout().rows != self.layout().columns => {
                self.leave_out("a diagonal on a grid that is not square", &[]);
                Ok(())
            }
            (true, true) => self.clue("diagonals", &[]),
            (true, false) => self.clue("rising-diagonal", &[]),
            (false, true) => self.clue("falling-diagonal", &[]),
        }
    }

    /// The cells that a clue just outside the grid sees along the first of `steps` that leads in.
    /// Its row and column count from 1, so 0 is the margin.
    pub fn seen_from(&self, [row, column]: [usize; 2], steps: &[(isize, isize)]) -> Option<Vec<Var>> {
        let layout = self.layout();
        let cell = |(down, right): (isize, isize)| {
            layout.cell_at(row.checked_add_signed(down - 1)?, column.checked_add_signed(right - 1)?)
        };
        let (first, step) = steps.iter().find_map(|&step| Some((cell(step)?, step)))?;
        cell((0, 0)).is_none().then(|| std::iter::successors(Some(first), |&cell| layout.step(cell, step)).collect())
    }

    /// A clue beside a row or a column. `at` is the field that gave `place`.
    pub fn outside(&mut self, keyword: &str, value: Field, at: Field, place: [usize; 2]) -> Result<(), Refusal> {
        let line = self.seen_from(place, &[(0, 1), (0, -1), (1, 0), (-1, 0)]);
        let (clue, cells) = (format!("{keyword} clue"), line.as_deref().unwrap_or_default());
        let Some(number) = self.figure(value, &clue, cells)? else { return Ok(()) };
        self.clue(&format!("{keyword} {number}"), &line.ok_or_else(|| at.wrong("a place beside a row or a column"))?)
    }
}

/// The head and the rule for a line that crosses itself, if its keyword takes a cell that is named twice for a slip.
pub fn crossing(head: &str, cells: &[Var]) -> Option<(String, String)> {
    let (style, sentence) = match head {
        "arrow" => ("arrow", "The digits along an arrow add up to the one in its circle."),
        "thermo" => ("line grey", "Digits rise along a thermometer."),
        "between" => ("line grey", "The digits on a grey line lie strictly between those at its ends."),
        "region-sum" => ("line blue", "Each pass of a blue line through a region has the same total."),
        _ => return None,
    };
    let open = cells.get(usize::from(cells.first() == cells.last())..)?;
    let test = head.replace('-', "_");
    let definition = format!(
        "rule crossing-{head}(line: line):
    \"{sentence} A cell counts each time that it is passed.\"
    draw {style}
    {test}(line)"
    );
    (once(open).len() < open.len()).then(|| (format!("crossing-{head}"), definition))
}

/// The cells of each label, in the order that the labels first appear.
pub fn grouped(labels: &[Option<i64>]) -> Vec<Vec<Var>> {
    let mut groups: Vec<(i64, Vec<Var>)> = Vec::new();
    for (cell, label) in labels.iter().enumerate().filter_map(|(cell, &label)| Some((cell, label?))) {
        match groups.iter_mut().find(|group| group.0 == label) {
            Some(group) => group.1.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups.into_iter().map(|group| group.1).collect()
}

fn once(cells: &[Var]) -> Vec<Var> {
    let mut seen = FxHashSet::default();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
