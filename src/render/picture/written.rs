//! The marks that `draw` asks for, and the sentences that explain them.

use super::Canvas;
use super::figure::{BLACK, Colour, Pen, Point, SHEER, Shape, Text, WHITE, brightness};
use super::marks::{ARROW, FINE, GREY, SHADE, chevron, disc, midpoint};
use crate::model::Var;
use crate::puzzle::Clue;
use crate::render::plan::drawing_of;
use crate::rules::Mark;
use crate::rules::words::label;
use crate::written::{Definition, Drawing, Sort, Style};

/// A colour that black text can be read on.
fn pale(colour: Colour) -> Colour {
    if brightness(colour) < 0.7 { colour | SHEER } else { colour }
}

fn square(centre: Point, radius: f32, fill: Colour, pen: Option<Pen>) -> Vec<Shape> {
    let (x, y, side) = (centre.0 - radius, centre.1 - radius, 2.0 * radius);
    let points = vec![(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)];
    let outline = pen.map(|pen| Shape::Line { points, pen });
    [Shape::Rectangle { corner: (x, y), size: (side, side), fill }].into_iter().chain(outline).collect()
}

/// "Purple line".
fn name_of(drawing: &Drawing) -> String {
    let mut name = drawing.name();
    name[..1].make_ascii_uppercase();
    name
}

impl Canvas<'_> {
    pub(super) fn written(&mut self, index: usize, definition: &Definition) {
        let clue = &self.puzzle.clues[index];
        let label = label(clue, self.puzzle).join(" ");
        let drawing = definition.drawing.as_ref().filter(|drawing| match drawing.style {
            Style::Outside => self.plan.outside.binary_search_by_key(&index, |it| it.clue).is_ok(),
            Style::Boxes => true,
            _ => !clue.cells.is_empty() && self.draw(clue, definition, drawing, &label),
        });
        let sentence = self.sentence(clue, definition);
        let has_holes = definition.sentence.as_ref().is_some_and(|it| it.contains('{'));
        let is_said = clue.numbers.is_empty() || has_holes;
        let caption = match drawing {
            _ if clue.cells.is_empty() && is_said => sentence,
            Some(drawing) if !clue.cells.is_empty() && self.is_plain_to_see(clue, drawing) => {
                if !self.explained.insert(clue.keyword().into()) {
                    return;
                }
                let example = if label.is_empty() { String::new() } else { format!(" {label}, for example") };
                match &definition.sentence {
                    Some(_) if has_holes || drawing.label.is_some() => {
                        format!("{}{example}: {sentence}", name_of(drawing))
                    }
                    Some(_) if drawing.style == Style::Boxes => sentence,
                    _ => format!("{}: {sentence}", name_of(drawing)),
                }
            }
            // The sentence would be the same for each clue, so it is said once.
            _ if !clue.cells.is_empty() && !has_holes && !self.explained.insert(format!("{}:", clue.keyword())) => {
                clue.text(&self.puzzle.layout)
            }
            _ => format!("{}: {sentence}", clue.text(&self.puzzle.layout)),
        };
        if self.captions.last() != Some(&caption) {
            self.captions.push(caption);
        }
    }

    /// The setter's sentence, or else the whole statement, since a printed puzzle must give every rule.
    fn sentence(&self, clue: &Clue, definition: &Definition) -> String {
        let Some(written) = &definition.sentence else {
            let text = definition.file.as_ref().unwrap_or(&self.puzzle.origin.source).text(definition.span);
            return text.split_whitespace().collect::<Vec<_>>().join(" ");
        };
        let mut sentence = clue.meaning(self.puzzle);
        if written.starts_with(char::is_uppercase) {
            sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        }
        if sentence.ends_with(['!', '?']) { sentence } else { sentence + "." }
    }

    /// Whether the mark alone tells which rule the clue is of, and which cells it has.
    fn is_plain_to_see(&self, clue: &Clue, drawing: &Drawing) -> bool {
        let is_scattered = match drawing.style {
            Style::Circle | Style::Square => clue.cells.len() > 1 && self.joint(clue, drawing).is_none(),
            Style::Shade | Style::Cage => self.puzzle.layout.detached(&clue.cells).is_some(),
            _ => false,
        };
        let looks_alike = |other: &Clue| match drawing_of(other) {
            _ if other.has_rule_of(clue) => is_scattered && !std::ptr::eq(other, clue),
            Some(its) if drawing.style == Style::Outside => its.style == drawing.style && its.label == drawing.label,
            Some(its) => its == drawing && other.numbers.is_empty() == clue.numbers.is_empty(),
            None => drawing.style == Style::Outside && other.rule.mark == Mark::Outside,
        };
        !self.puzzle.clues.iter().any(looks_alike)
    }

    /// The edge or the corner that a dot, or a labelled circle or square, stands on.
    fn joint(&self, clue: &Clue, drawing: &Drawing) -> Option<[Var; 2]> {
        let (cells, has_label) = (&clue.cells[..], !clue.numbers.is_empty() || drawing.label.is_some());
        let is_pair = matches!(cells, &[a, b] if matches!(self.puzzle.layout.distance(a, b), (0, 1) | (1, 0)));
        let ends = [*cells.iter().min()?, *cells.iter().max()?];
        let is_block = self.is_block(cells) && self.puzzle.layout.distance(ends[0], ends[1]) == (1, 1);
        ((is_pair || is_block) && (has_label || drawing.style == Style::Dot)).then_some(ends)
    }

    /// False if the style cannot show these cells.
    fn draw(&mut self, clue: &Clue, definition: &Definition, drawing: &Drawing, label: &str) -> bool {
        let (layout, cells) = (&self.puzzle.layout, &clue.cells[..]);
        let colour = drawing.colour.as_ref().map(|&(_, colour)| colour);
        let points: Vec<Point> = cells.iter().map(|&cell| self.centre(cell)).collect();
        let is_joined =
            |cells: &[Var]| cells.windows(2).all(|pair| matches!(layout.distance(pair[0], pair[1]), (..=1, ..=1)));
        match (drawing.style, self.joint(clue, drawing)) {
            (Style::Circle | Style::Square | Style::Dot, Some(ends)) => return self.badge(ends, drawing, label),
            (Style::Cage, _) => {
                self.outline(cells, colour.unwrap_or(BLACK));
                if !label.is_empty() {
                    self.corner_clue(cells, label.into(), true);
                }
                return true;
            }
            (Style::Line, _) if is_joined(cells) && cells.len() > 1 => {
                self.under.push(Shape::Line { points, pen: Pen::solid(colour.map_or(GREY, pale), 0.2) });
            }
            (Style::Arrow, _) if cells.len() > 1 => {
                let sorts = definition.parameters.iter().map(|it| it.sort);
                let before_shaft = sorts.clone().position(|sort| matches!(sort, Sort::Cells | Sort::Line));
                let singles = sorts.take(before_shaft.unwrap_or(0)).filter(|&sort| sort == Sort::Cell).count();
                let (bulb, shaft) = cells.split_at(singles.clamp(1, cells.len() - 1));
                let root = bulb.iter().rfind(|&&cell| is_joined(&[cell, shaft[0]]));
                let Some(&root) = root.filter(|_| is_joined(bulb) && is_joined(shaft)) else { return false };
                let (pill, shaft) = points.split_at(bulb.len());
                let pen = Pen { colour: colour.unwrap_or(ARROW.colour), ..ARROW };
                self.arrow(pill, [&[self.centre(root)], shaft].concat(), pen);
            }
            (Style::Circle, _) => {
                self.under.extend(points.iter().map(|&at| disc(at, 0.4, colour.map_or(WHITE, pale), Some(FINE))));
            }
            (Style::Square, _) => {
                self.under
                    .extend(points.iter().flat_map(|&at| square(at, 0.38, colour.map_or(WHITE, pale), Some(FINE))));
            }
            (Style::Dot, _) if cells.len() == 1 => {
                let (x, y) = points[0];
                self.over.push(disc((x - 0.32, y + 0.32), 0.09, colour.unwrap_or(BLACK), Some(FINE)));
            }
            (Style::Shade, _) => {
                let is_black = colour == Some(BLACK);
                self.dark.extend(cells.iter().filter(|_| is_black));
                cells
                    .iter()
                    .for_each(|&cell| self.fill(cell, if is_black { BLACK } else { colour.map_or(SHADE, pale) }));
            }
            _ => return false,
        }
        self.notes[cells[0]].extend((!label.is_empty()).then(|| label.into()));
        true
    }

    /// False if another mark has the place.
    fn badge(&mut self, ends: [Var; 2], drawing: &Drawing, label: &str) -> bool {
        if !self.claim_edges(&ends) {
            return false;
        }
        let at = midpoint(self.centre(ends[0]), self.centre(ends[1]));
        let plain = if drawing.style == Style::Dot && label.is_empty() { BLACK } else { WHITE };
        let fill = drawing.colour.as_ref().map_or(plain, |&(_, colour)| colour);
        let radius = match drawing.style {
            Style::Dot if label.is_empty() => 0.11,
            Style::Circle if self.puzzle.layout.distance(ends[0], ends[1]) == (1, 1) => 0.28,
            _ => 0.2,
        };
        if drawing.style == Style::Square {
            self.over.extend(square(at, radius, fill, Some(FINE)));
        } else {
            self.over.push(disc(at, radius, fill, Some(FINE)));
        }
        let colour = if brightness(fill) < 0.5 { WHITE } else { BLACK };
        let text = Text { colour, ..Text::around(at, 0.27, 1.6 * radius, label) };
        self.over.extend((!label.is_empty()).then_some(Shape::Text(text)));
        true
    }

    fn arrow(&mut self, pill: &[Point], points: Vec<Point>, pen: Pen) {
        let (last, before) = (points[points.len() - 1], points[points.len() - 2]);
        self.under.extend([Shape::Line { points, pen }, chevron(last, before, 0.18, pen)]);
        if let [centre] = pill[..] {
            return self.under.push(disc(centre, 0.38, WHITE, Some(pen)));
        }
        let pens = [Pen::solid(pen.colour, 0.76 + pen.width), Pen::solid(WHITE, 0.76 - pen.width)];
        self.under.extend(pens.map(|pen| Shape::Line { points: pill.to_vec(), pen }));
    }
}
