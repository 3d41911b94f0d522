//! What cells hold: values, the numbers of maps and labels; and an answer's layers and unknowns.

use super::Canvas;
use super::figure::{Lettering, Pen, Primitive, Size, Spot, spot};
use super::grid::{CELL, THIN};
use super::shapes::{CROSSING, cross, disc};
use crate::draw::colours::{BLACK, Colour, DARK_GREY, WHITE, legible_on};
use crate::draw::places::Offset;
use crate::draw::scene::{Emblem, Filling, MAX_TAGS, Ruling, TokenMotif};
use crate::draw::words::{arms_of, is_fill, shown};
use crate::language::puzzle::Solution;
use crate::model::{Field, Var};

pub const ANSWER_COLOUR: Colour = 0x1d4fa8;
pub const ANSWER_FILL: Colour = 0x22304a;
const LAYER_SHADE: Colour = 0xc9d8f0;
pub const PALE_ANSWER_FILL: Colour = 0xadbfdf;

/// What one place has to show.
struct CellEntry {
    /// Empty if it has no value.
    symbol: String,
    /// The shape that stands for the symbol.
    emblem: Option<Emblem>,
    is_given: bool,
    /// It is a hole, or a clue has made it black.
    is_inked: bool,
    note: String,
}

impl Canvas<'_> {
    /// Pencil marks at the foot of a cell, and the letters of scattered clues above them.
    pub(super) fn small_print(&mut self) {
        for (&cell, values) in &self.texts.pencil_marks {
            let symbols: Vec<String> = values.iter().map(|&value| self.puzzle.origin.symbols.show(value)).collect();
            let text = symbols.join(if symbols.iter().all(|it| it.len() == 1) { "" } else { " " });
            let (Spot { x, y }, text) = (self.centre(cell), if text.is_empty() { "none" } else { &text });
            self.strata.over.push(Primitive::Text(Lettering::around(spot(x, y + 0.33), 0.22, 0.84, text)));
        }
        for (cell, tags) in std::mem::take(&mut self.texts.tags) {
            let Spot { x, y } = self.corner(cell);
            let foot = y + if self.texts.pencil_marks.contains_key(&cell) { 0.66 } else { 0.88 };
            for (row, tags) in tags.chunks(tags.len().div_ceil(2).max(MAX_TAGS / 2)).enumerate() {
                let text = Lettering::from_left(spot(x + 0.11, foot - 0.24 * row as f32), 0.25, tags.join(" "));
                self.write_small(cell, text.within(0.78));
            }
        }
    }

    fn write_small(&mut self, cell: Var, text: Lettering) {
        if self.texts.ringed.contains(&cell) && !text.is_centred && text.colour != WHITE {
            let corner = text.at.moved(-0.02, -0.82 * text.size);
            let size = Size { width: text.width() + 0.04, height: text.size };
            self.strata.over.push(Primitive::Rectangle { corner, size, fill: WHITE });
        }
        self.strata.over.push(Primitive::Text(text));
    }

    pub(super) fn values(&mut self, filling: Filling) {
        let puzzle = self.puzzle;
        for (place, given) in puzzle.given_grid().into_iter().enumerate() {
            let is_cell = puzzle.layout.is_cell(place);
            let value = given.or(filling.index(place));
            let value = value.filter(|_| is_cell && puzzle.has_values);
            let symbol = value.map(|value| shown(puzzle, value)).unwrap_or_default();
            let ship_part = self.scene.ship_part(place, filling).filter(|_| is_cell);
            let entry = CellEntry {
                emblem: ship_part.or_else(|| Emblem::of_symbol(&symbol)),
                symbol,
                is_given: given.is_some(),
                is_inked: !is_cell || self.texts.dark.contains(&place),
                note: self.texts.notes.remove(&place).unwrap_or_default().join(" "),
            };
            let ink = self.ink_for(&entry);
            let is_clued = self.texts.emblems.contains_key(&place) || self.texts.tokens.contains_key(&place);
            if filling.has_crosses() && entry.symbol == "." && !entry.is_given && !entry.is_inked {
                self.cross_out(place, is_clued, &entry);
            }
            // While a ship is unfinished, a part that a clue shows could come out as another.
            let is_middle_free =
                (filling.has_crosses() && is_clued && entry.emblem.is_some()) || self.value(place, &entry, ink);
            self.labels(place, entry, is_middle_free, ink);
        }
    }

    /// A number that stays unshaded gets a ring. A clue's own cell needs no mark.
    fn cross_out(&mut self, cell: Var, is_clued: bool, entry: &CellEntry) {
        let (centre, tokens) = (self.centre(cell), self.texts.tokens.get(&cell));
        if !entry.note.is_empty() && !is_clued && self.has_free_middles {
            self.strata.beds.push(Primitive::Ring { centre, radius: 0.4, pen: CROSSING });
        } else if !is_clued || tokens.is_some_and(|tokens| tokens.iter().all(|token| token.is_small)) {
            self.strata.beds.extend(cross(centre, 0.12));
        }
    }

    /// A wall would not show on a dark fill.
    fn fill_for(&self, entry: &CellEntry) -> Colour {
        let board = &self.scene.board;
        match (entry.is_given, board.has_own_walls || board.ruling == Ruling::Dotted) {
            (true, false) => BLACK,
            (true, true) => DARK_GREY,
            (false, false) => ANSWER_FILL,
            (false, true) => PALE_ANSWER_FILL,
        }
    }

    /// The colour of a clue's text in this cell.
    fn ink_for(&self, entry: &CellEntry) -> Colour {
        match entry.emblem {
            _ if entry.is_inked => WHITE,
            None if is_fill(&entry.symbol) => legible_on(self.fill_for(entry)),
            _ => BLACK,
        }
    }

    /// Whether the cell's middle is left free.
    fn value(&mut self, place: Var, entry: &CellEntry, ink: Colour) -> bool {
        let CellEntry { ref symbol, emblem, is_given, is_inked, ref note } = *entry;
        let colour = if is_given || ink == WHITE { ink } else { ANSWER_COLOUR };
        let (centre, has_labels) = (self.centre(place), !note.is_empty() || self.texts.tokens.contains_key(&place));
        if let Some(emblem) = emblem {
            if self.texts.emblems.get(&place) == Some(&emblem) {
                return true;
            }
            let is_solid = !matches!(emblem, Emblem::WhiteDisc | Emblem::Slash { .. });
            self.emblem(place, emblem, if is_solid && colour == ANSWER_COLOUR { ANSWER_FILL } else { colour });
            return false;
        }
        match (&symbol[..], arms_of(symbol)) {
            (".", _) if is_given && !has_labels => self.strata.over.push(disc(centre, 0.07, ink, None)),
            ("" | ".", _) => {}
            _ if is_inked && note == symbol => {}
            _ if is_fill(symbol) => self.fill(place, self.fill_for(entry)),
            (_, Some(arms)) => self.path(place, arms, colour),
            _ => {
                let (drop, size) = match (!self.texts.corners.is_empty(), has_labels) {
                    (true, _) => (0.1, 0.52),
                    (false, true) => (0.06, 0.52),
                    (false, false) => (0.0, 0.6),
                };
                let size = if symbol.chars().any(char::is_alphanumeric) { size } else { 1.3 * size };
                let text = Lettering::around(centre.moved(0.0, drop), size, 0.75, symbol);
                self.strata.over.push(Primitive::Text(Lettering { colour, is_bold: is_given, ..text }));
                self.texts.filled_middles.insert(place);
                return false;
            }
        }
        true
    }

    /// A cell's notes and tokens: large if they can have its middle, and otherwise small.
    fn labels(&mut self, place: Var, entry: CellEntry, is_middle_free: bool, ink: Colour) {
        let CellEntry { is_inked, note, .. } = entry;
        let tokens = self.texts.tokens.remove(&place).unwrap_or_default();
        let (small, large): (Vec<&TokenMotif>, Vec<&TokenMotif>) = tokens.into_iter().partition(|it| it.is_small);
        if !small.is_empty() {
            let texts: Vec<&str> = small.iter().map(|token| &token.text[..]).collect();
            self.small_token(place, &texts.join(" "), ink);
        }
        let texts = [&note[..]].into_iter().chain(large.iter().map(|token| &token.text[..]));
        let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            return;
        }
        let centre = self.centre(place);
        if !is_middle_free || !(is_inked || self.has_free_middles) {
            let text = Lettering::from_left(spot(0.0, 0.0), 0.24, text).within(0.8);
            let at = spot(centre.x + 0.42 - text.width(), centre.y - 0.22);
            return self.write_small(place, Lettering { at, colour: ink, ..text });
        }
        self.texts.filled_middles.insert(place);
        if let ([token], "") = (&large[..], &note[..]) {
            return self.large_token(token, ink);
        }
        let text = match self.texts.ringed.contains(&place) {
            true => Lettering::around(centre, 0.54, 0.6, text),
            false => Lettering::around(centre, 0.6, 0.72, text),
        };
        self.write_small(place, Lettering { colour: ink, is_bold: is_inked, ..text });
    }

    fn path(&mut self, cell: Var, arms: &[Offset], colour: Colour) {
        let centre = self.centre(cell);
        for arm in arms {
            let points = vec![centre, centre.moved(0.5 * arm.right as f32, 0.5 * arm.down as f32)];
            self.strata.over.push(Primitive::Line { points, pen: Pen::solid(colour, 0.12) });
        }
    }

    /// The first layer of 0 and 1 shades the grid itself. Any other gets a small grid below.
    /// Gives what is left to words.
    pub(super) fn declared(&mut self, filling: Filling) -> Vec<String> {
        let mut answers = Vec::new();
        let (puzzle, mut has_shading, mut beside) = (self.puzzle, false, None);
        for field in puzzle.fields().shown_besides_grid().filter(|field| !field.sites.is_found()) {
            let (name, first) = (field.name(), field.first);
            match (field.is_layer(), filling) {
                (_, Filling::Blank) => {}
                (true, _) if !has_shading && field.values[..] == [0, 1] => {
                    has_shading = true;
                    self.shading(field, filling);
                    answers.push(format!("Blue cells: {name} = 1."));
                }
                (true, Filling::Solved(solution)) => beside = self.small_grid(field, solution, beside),
                (false, Filling::Solved(solution)) => answers.push(format!("{name} = {}", solution.value(first))),
                (_, Filling::Begun(_)) => {}
            }
        }
        answers
    }

    fn shading(&mut self, layer: Field, filling: Filling) {
        let layout = &self.puzzle.layout;
        let having = |value: usize| layout.cells().filter(move |cell| filling.index(layer.first + cell) == Some(value));
        let wash = |cell| Primitive::Rectangle { corner: self.corner(cell), size: CELL, fill: LAYER_SHADE };
        let washes: Vec<Primitive> = having(1).map(wash).collect();
        self.strata.ground.splice(..0, washes);
        for cell in having(0).filter(|_| filling.has_crosses()) {
            self.strata.beds.extend(cross(self.corner(cell).moved(0.84, 0.84), 0.06));
        }
    }

    /// Two go side by side: this takes the top of one that is still alone, and gives its own if it is.
    fn small_grid(&mut self, layer: Field, solution: &Solution, beside: Option<f32>) -> Option<f32> {
        const SCALE: f32 = 0.47;
        const HEADING: f32 = 0.55;
        let Size { width, height } = self.size();
        let top = beside.unwrap_or(height + self.border.below + HEADING);
        let left = if beside.is_some() { width * (1.0 - SCALE) } else { 0.0 };
        self.border.below = top + SCALE * height + 0.2 - height;
        self.strata.over.push(Primitive::Text(
            Lettering::from_left(spot(left, top - 0.12), 0.3, layer.name()).within(SCALE * width),
        ));
        for cell in self.puzzle.layout.cells() {
            let Spot { x: column, y: row } = self.corner(cell);
            let (x, y) = (left + SCALE * column, top + SCALE * row);
            let points =
                vec![spot(x, y), spot(x + SCALE, y), spot(x + SCALE, y + SCALE), spot(x, y + SCALE), spot(x, y)];
            let value = solution.value(layer.first + cell).to_string();
            let text = Lettering::around(spot(x + SCALE / 2.0, y + SCALE / 2.0), 0.3, 0.38, value);
            self.strata.over.extend([
                Primitive::Line { points, pen: THIN },
                Primitive::Text(Lettering { colour: ANSWER_COLOUR, ..text }),
            ]);
        }
        beside.is_none().then_some(top)
    }
}
