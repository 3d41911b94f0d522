//! Figures as the pages of a PDF, in the fonts that every viewer has.

use encoding_rs::WINDOWS_1252;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::glyphs;
use super::picture::figure::{Colour, DASH, Figure, Pen, Point, Shape, Text, channels};

/// In points.
pub const A4: Point = (595.28, 841.89);
pub const LETTER: Point = (612.0, 792.0);
const MARGIN: f32 = 36.0;
const GAP: f32 = 16.0;
const MAX_CELL: f32 = 60.0;
const FONTS: [(Name, Name); 2] = [(Name(b"Regular"), Name(b"Helvetica")), (Name(b"Bold"), Name(b"Helvetica-Bold"))];
const SHAPES: Name = Name(b"Shapes");

/// The puzzles, and then the answers on pages of their own.
pub fn document(puzzles: &[Figure], answers: &[Figure], paper: Point) -> Vec<u8> {
    let mut pages = Vec::new();
    for (mut rest, are_answers) in [(puzzles, false), (answers, true)] {
        while !rest.is_empty() {
            // A page takes figures for as long as its largest leaves room for them all.
            let slots = |count: usize| if puzzles.len() == 1 { (1, 1) } else { slots_for(&rest[..count], are_answers) };
            let fits = |&count: &usize| count <= slots(count).0 * slots(count).1;
            let count = (1..=rest.len()).take_while(fits).count();
            pages.push(page(&rest[..count], slots(count), paper));
            rest = &rest[count..];
        }
    }
    let mut ids = (1..).map(Ref::new);
    let [catalog, tree, regular, bold] = std::array::from_fn(|_| ids.next().unwrap_or(Ref::new(1)));
    let (mut pdf, mut kids) = (Pdf::new(), Vec::new());
    let has_shape =
        |it: &Shape| matches!(it, Shape::Text(it) if it.text.chars().any(|it| glyphs::index_of(it).is_some()));
    let shapes = puzzles.iter().chain(answers).flat_map(|it| &it.shapes).any(has_shape).then(|| ids.next()).flatten();
    shapes.into_iter().for_each(|id| write_shapes(id, &mut ids, &mut pdf));
    for (content, (id, stream)) in pages.into_iter().zip(std::iter::from_fn(|| ids.next().zip(ids.next()))) {
        let mut page = pdf.page(id);
        page.media_box(Rect::new(0.0, 0.0, paper.0, paper.1)).parent(tree).contents(stream);
        page.resources().fonts().pair(FONTS[0].0, regular).pair(FONTS[1].0, bold).pairs(shapes.map(|id| (SHAPES, id)));
        page.finish();
        pdf.stream(stream, &content.finish());
        kids.push(id);
    }
    for (id, (_, font)) in [regular, bold].into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}

/// The columns and rows of a page that shows all of `figures` large enough.
fn slots_for(figures: &[Figure], are_answers: bool) -> (usize, usize) {
    let (for_puzzles, for_answers) = match figures.iter().map(|figure| figure.size.0).fold(0.0, f32::max) {
        ..7.0 => ((2, 3), (3, 4)),
        ..11.0 => ((2, 2), (3, 3)),
        _ => ((1, 1), (2, 2)),
    };
    if are_answers { for_answers } else { for_puzzles }
}

fn page(figures: &[Figure], (columns, rows): (usize, usize), paper: Point) -> Content {
    let slot = ((paper.0 - 2.0 * MARGIN + GAP) / columns as f32, (paper.1 - 2.0 * MARGIN + GAP) / rows as f32);
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for (index, figure) in figures.iter().enumerate() {
        let scale = ((slot.0 - GAP) / figure.size.0).min((slot.1 - GAP) / figure.size.1).min(MAX_CELL);
        let left = MARGIN + (index % columns) as f32 * slot.0 + (slot.0 - GAP - scale * figure.size.0) / 2.0;
        let top = paper.1 - MARGIN - (index / columns) as f32 * slot.1;
        content.save_state().transform([
            scale,
            0.0,
            0.0,
            -scale,
            left - scale * figure.corner.0,
            top + scale * figure.corner.1,
        ]);
        figure.shapes.iter().for_each(|shape| draw(shape, &mut content));
        content.restore_state();
    }
    content
}

fn use_fill(colour: Colour, content: &mut Content) {
    let [red, green, blue] = channels(colour);
    content.set_fill_rgb(red, green, blue);
}

fn use_pen(pen: Pen, content: &mut Content) {
    let [red, green, blue] = channels(pen.colour);
    content.set_stroke_rgb(red, green, blue).set_line_width(pen.width);
    content.set_dash_pattern(DASH.into_iter().filter(|_| pen.is_dashed), 0.0);
}

fn draw(shape: &Shape, content: &mut Content) {
    match shape {
        Shape::Line { points, pen } => {
            use_pen(*pen, content);
            for (index, &(x, y)) in points.iter().enumerate() {
                if index == 0 {
                    content.move_to(x, y)
                } else {
                    content.line_to(x, y)
                };
            }
            content.stroke();
        }
        &Shape::Circle { centre: (x, y), radius, fill, pen } => {
            // Four cubic curves with handles this long are a circle to within a thousandth.
            const HANDLE: f32 = 0.5523;
            use_fill(fill, content);
            pen.into_iter().for_each(|pen| use_pen(pen, content));
            content.move_to(x + radius, y);
            for (u, v) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
                content.cubic_to(
                    x + u - HANDLE * v,
                    y + v + HANDLE * u,
                    x - v + HANDLE * u,
                    y + u + HANDLE * v,
                    x - v,
                    y + u,
                );
            }
            if pen.is_some() {
                content.fill_nonzero_and_stroke()
            } else {
                content.fill_nonzero()
            };
        }
        &Shape::Rectangle { corner, size, fill } => {
            use_fill(fill, content);
            content.rect(corner.0, corner.1, size.0, size.1).fill_nonzero();
        }
        Shape::Text(text) => write(text, content),
    }
}

/// The font that has a character, and its code there.
fn encoded(character: char, is_bold: bool) -> Option<(Name<'static>, u8)> {
    let text = if character == '−' { '–' } else { character }.to_string();
    match (WINDOWS_1252.encode(&text), glyphs::index_of(character)) {
        ((bytes, _, false), _) => Some((FONTS[usize::from(is_bold)].0, bytes[0])),
        (_, index) => Some((SHAPES, index? as u8)),
    }
}

/// Whether the fonts have every character of `text`.
pub fn can_show(text: &str) -> bool {
    text.chars().all(|character| encoded(character, false).is_some())
}

fn write(text: &Text, content: &mut Content) {
    let is_native = !WINDOWS_1252.encode(&text.text).2;
    if !is_native {
        // Copying and searching still get the real characters.
        content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(&text.text));
    }
    let stand_in = text.stand_in.clone().filter(|_| !can_show(&text.text));
    let text = &Text { text: stand_in.unwrap_or_else(|| text.text.clone()), ..text.clone() };
    let codes = text.text.chars().filter_map(|it| encoded(it, text.is_bold).or_else(|| encoded('?', text.is_bold)));
    use_fill(text.colour, content);
    let left = text.at.0 - if text.is_centred { text.width() / 2.0 } else { 0.0 };
    content.begin_text().set_text_matrix([text.size, 0.0, 0.0, -text.size, left, text.at.1]);
    for run in codes.collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
        content.set_font(run[0].0, 1.0).show(Str(&run.iter().map(|&(_, code)| code).collect::<Vec<_>>()));
    }
    content.end_text();
    if !is_native {
        content.end_marked_content();
    }
}

/// A font of the symbols that the others lack, each drawn as its outlines.
fn write_shapes(id: Ref, ids: impl Iterator<Item = Ref>, pdf: &mut Pdf) {
    const UNITS: f32 = 1000.0;
    let advance = glyphs::ADVANCE * UNITS;
    let mut drawn = Vec::new();
    for (index, (outlines, id)) in glyphs::all().zip(ids).enumerate() {
        let mut content = Content::new();
        content.start_shape_glyph(advance, -UNITS, -UNITS, UNITS, UNITS);
        for outline in outlines {
            let mut points = outline.into_iter().map(|(x, y)| ((x * UNITS).round(), (y * UNITS).round()));
            points.next().map(|(x, y)| content.move_to(x, y));
            points.fold(&mut content, |content, (x, y)| content.line_to(x, y)).close_path();
        }
        content.fill_even_odd();
        pdf.stream(id, &content.finish());
        drawn.push((format!("shape{index}"), id));
    }
    let names = || drawn.iter().map(|(name, _)| Name(name.as_bytes()));
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(-UNITS, -UNITS, UNITS, UNITS)).matrix([1.0 / UNITS, 0.0, 0.0, 1.0 / UNITS, 0.0, 0.0]);
    font.first_char(0).last_char(drawn.len() as u8 - 1).widths(drawn.iter().map(|_| advance));
    font.encoding_custom().differences().consecutive(0, names());
    font.char_procs().pairs(names().zip(drawn.iter().map(|&(_, id)| id)));
}
