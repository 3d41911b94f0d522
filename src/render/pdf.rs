//! Figures as the pages of a PDF, in the fonts that every viewer has.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::booklet::{Page, Placed};
use super::picture::figure::{Colour, DASH, Pen, Point, Shape, Text, channels};
use super::{fonts, glyphs};

/// In points.
pub const A4: Point = (595.28, 841.89);
pub const LETTER: Point = (612.0, 792.0);
const FONTS: [Name; 2] = [Name(b"Regular"), Name(b"Bold")];
const SHAPES: Name = Name(b"Shapes");

pub fn document(pages: &[Page], title: Option<&str>, paper: Point) -> Vec<u8> {
    let mut ids = (1..).map(Ref::new);
    let [catalog, tree, regular, bold] = std::array::from_fn(|_| ids.next().unwrap_or(Ref::new(1)));
    let (mut pdf, mut kids) = (Pdf::new(), Vec::new());
    let has_shape =
        |it: &Shape| matches!(it, Shape::Text(it) if it.text.chars().any(|it| glyphs::index_of(it).is_some()));
    let shapes = pages.iter().flatten().flat_map(|it| &it.figure.shapes).any(has_shape).then(|| ids.next()).flatten();
    shapes.into_iter().for_each(|id| write_shapes(id, &mut ids, &mut pdf));
    if let Some((title, id)) = title.zip(ids.next()) {
        pdf.document_info(id).title(TextStr(title));
    }
    for (content, (id, stream)) in
        pages.iter().map(|it| page(it, paper)).zip(std::iter::from_fn(|| ids.next().zip(ids.next())))
    {
        let mut page = pdf.page(id);
        page.media_box(Rect::new(0.0, 0.0, paper.0, paper.1)).parent(tree).contents(stream);
        page.resources().fonts().pair(FONTS[0], regular).pair(FONTS[1], bold).pairs(shapes.map(|id| (SHAPES, id)));
        page.finish();
        pdf.stream(stream, &content.finish());
        kids.push(id);
    }
    for (id, name) in [regular, bold].into_iter().zip(fonts::NAMES) {
        let mut font = pdf.type1_font(id);
        let mut encoding = font.base_font(Name(name.as_bytes())).encoding_custom();
        let mut differences = encoding.base_encoding(Name(b"WinAnsiEncoding")).differences();
        for (_, code, glyph) in fonts::EXTRA {
            differences.consecutive(code, [Name(glyph.as_bytes())]);
        }
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}

fn page(figures: &[Placed], paper: Point) -> Content {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for &Placed { ref figure, at, scale } in figures {
        let (left, top) = (at.0, paper.1 - at.1);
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

fn trace(points: &[Point], content: &mut Content) {
    for (index, &(x, y)) in points.iter().enumerate() {
        if index == 0 {
            content.move_to(x, y)
        } else {
            content.line_to(x, y)
        };
    }
}

fn trace_circle((x, y): Point, radius: f32, content: &mut Content) {
    // Four cubic curves with handles this long are a circle to within a thousandth.
    const HANDLE: f32 = 0.5523;
    content.move_to(x + radius, y);
    for (u, v) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
        content.cubic_to(x + u - HANDLE * v, y + v + HANDLE * u, x - v + HANDLE * u, y + u + HANDLE * v, x - v, y + u);
    }
}

fn paint(fill: Colour, pen: Option<Pen>, content: &mut Content, outline: impl Fn(&mut Content)) {
    use_fill(fill, content);
    pen.into_iter().for_each(|pen| use_pen(pen, content));
    outline(content);
    if pen.is_some() {
        content.close_fill_nonzero_and_stroke()
    } else {
        content.fill_nonzero()
    };
}

fn draw(shape: &Shape, content: &mut Content) {
    match shape {
        Shape::Line { points, pen } => {
            use_pen(*pen, content);
            trace(points, content);
            content.stroke();
        }
        &Shape::Ring { centre, radius, pen } => {
            use_pen(pen, content);
            trace_circle(centre, radius, content);
            content.stroke();
        }
        &Shape::Circle { centre, radius, fill, pen } => {
            paint(fill, pen, content, |it| trace_circle(centre, radius, it))
        }
        Shape::Polygon { points, fill, pen } => paint(*fill, *pen, content, |it| trace(points, it)),
        &Shape::Rectangle { corner, size, fill } => {
            use_fill(fill, content);
            content.rect(corner.0, corner.1, size.0, size.1).fill_nonzero();
        }
        Shape::Text(text) => write(text, content),
    }
}

/// The font that has a character, and its code there.
fn encoded(character: char, is_bold: bool) -> Option<(Name<'static>, u8)> {
    let in_text_font = fonts::code_of(character).map(|code| (FONTS[usize::from(is_bold)], code));
    in_text_font.or_else(|| Some((SHAPES, glyphs::index_of(character)? as u8)))
}

/// Whether the fonts have every character of `text`.
pub fn can_show(text: &str) -> bool {
    text.chars().all(|character| encoded(character, false).is_some())
}

fn write(text: &Text, content: &mut Content) {
    let is_native = text.text.chars().all(|it| fonts::usual_code_of(it).is_some());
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
