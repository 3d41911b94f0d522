//! The variables of a puzzle, in fields: the main grid, and then each layer, unknown and `find`.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::{Layout, Literal, Pages, Set, Site, Values, Var, set};

/// Where a field has its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sites {
    /// It is one unknown.
    Nowhere,
    /// One at each cell or hole, in reading order.
    Cells,
    /// One between each two cells that share a side, for a line from centre to centre.
    Tracks,
    /// At the same sites, 1 where the two cells are in different rooms.
    Borders,
    /// One on each side of each cell, for a line from corner to corner.
    Fences,
    Corners,
    /// So many at each cell or hole, which hold its value between them. No user sees these.
    Pages(usize),
}

/// Sites in rows and columns, two steps apart.
#[derive(Clone, Copy)]
pub struct Lattice {
    top: usize,
    left: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Lattice {
    pub fn count(self) -> usize {
        self.rows * self.columns
    }

    fn index_of(self, site: Site) -> Option<usize> {
        let (down, across) = site.on_lattice();
        let (down, across) = (down.checked_sub(self.top)?, across.checked_sub(self.left)?);
        let is_on = down % 2 == 0 && across % 2 == 0 && down / 2 < self.rows && across / 2 < self.columns;
        is_on.then(|| down / 2 * self.columns + across / 2)
    }
}

/// What a statement says of a field.
#[derive(Debug, PartialEq, Eq)]
pub struct Declaration {
    /// As it is written.
    pub name: Arc<str>,
    pub sites: Sites,
    pub values: Values,
    pub is_hidden: bool,
    /// What steps call its first few values.
    pub words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(usize);

impl FieldId {
    pub const GRID: Self = Self(0);
}

/// The fields besides the main grid, with the hidden ones last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declarations(Vec<Numbered>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Numbered {
    declaration: Arc<Declaration>,
    vars: Range<Var>,
}

impl Declarations {
    pub fn new(mut declarations: Vec<Arc<Declaration>>, layout: &Layout) -> Self {
        declarations.sort_by_key(|declaration| declaration.is_hidden);
        let mut end = layout.places().end;
        let number = |declaration: Arc<Declaration>| {
            let start = end;
            end += declaration.sites.count(layout);
            Numbered { declaration, vars: start..end }
        };
        Self(declarations.into_iter().map(number).collect())
    }

    /// These, after the pages of the main grid.
    pub fn with_pages(&self, pages: Pages, layout: &Layout) -> Self {
        let (sites, values) = (Sites::Pages(pages.per_cell()), Values::new((0..set::MAX_VALUES as i64).collect()));
        let own =
            Arc::new(Declaration { name: "the pages".into(), sites, values, is_hidden: false, words: Vec::new() });
        Self::new([own].into_iter().chain(self.0.iter().map(|it| Arc::clone(&it.declaration))).collect(), layout)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Sites {
    /// The word after `find`, for each that has one.
    pub const FOUND: [(&str, Self); 4] =
        [("tracks", Self::Tracks), ("fences", Self::Fences), ("rooms", Self::Borders), ("corners", Self::Corners)];

    pub fn is_found(self) -> bool {
        !matches!(self, Self::Nowhere | Self::Cells | Self::Pages(_))
    }

    /// In the order of the variables. For edges, those of lines across come before those of lines down.
    pub fn lattices(self, layout: &Layout) -> SmallVec<[Lattice; 2]> {
        let (rows, columns) = (layout.rows, layout.columns);
        let lattice = |top, left, rows, columns| Lattice { top, left, rows, columns };
        match self {
            Self::Nowhere | Self::Pages(_) => smallvec![],
            Self::Cells => smallvec![lattice(1, 1, rows, columns)],
            Self::Tracks | Self::Borders => {
                smallvec![lattice(1, 2, rows, columns - 1), lattice(2, 1, rows - 1, columns)]
            }
            Self::Fences => smallvec![lattice(0, 1, rows + 1, columns), lattice(1, 0, rows, columns + 1)],
            Self::Corners => smallvec![lattice(0, 0, rows + 1, columns + 1)],
        }
    }

    #[inline]
    fn count(self, layout: &Layout) -> usize {
        match self {
            Self::Nowhere => 1,
            Self::Cells => layout.places().len(),
            Self::Pages(count) => count * layout.places().len(),
            _ => self.lattices(layout).into_iter().map(Lattice::count).sum(),
        }
    }

    /// Whether a site has the cells round it that a variable there needs.
    pub fn is_on_board(self, site: Site, layout: &Layout) -> bool {
        layout.cells_round(site).len() >= if matches!(self, Self::Tracks | Self::Borders) { 2 } else { 1 }
    }
}

/// All the fields of a puzzle.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub layout: &'a Layout,
    pub grid_values: &'a Values,
    pub declared: &'a Declarations,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub id: FieldId,
    /// `None` for the main grid.
    pub declaration: Option<&'a Arc<Declaration>>,
    pub sites: Sites,
    pub values: &'a Values,
    pub is_hidden: bool,
    pub first: Var,
    layout: &'a Layout,
}

impl<'a> Fields<'a> {
    #[inline]
    pub fn get(self, id: FieldId) -> Field<'a> {
        let layout = self.layout;
        let Some(Numbered { declaration, vars }) = id.0.checked_sub(1).map(|index| &self.declared.0[index]) else {
            let values = self.grid_values;
            return Field { id, declaration: None, sites: Sites::Cells, values, is_hidden: false, first: 0, layout };
        };
        let Declaration { sites, ref values, is_hidden, .. } = **declaration;
        Field { id, declaration: Some(declaration), sites, values, is_hidden, first: vars.start, layout }
    }

    pub fn all(self) -> impl Iterator<Item = Field<'a>> + Clone {
        (0..=self.declared.0.len()).map(move |index| self.get(FieldId(index)))
    }

    pub fn besides_grid(self) -> impl Iterator<Item = Field<'a>> + Clone {
        self.all().skip(1)
    }

    /// Those besides the main grid that are part of the answer.
    pub fn shown_besides_grid(self) -> impl Iterator<Item = Field<'a>> + Clone {
        self.besides_grid().filter(|field| !field.is_hidden && !matches!(field.sites, Sites::Pages(_)))
    }

    /// `None` unless the main grid has more values than a set can hold.
    #[inline]
    pub fn pages(self) -> Option<Pages> {
        Pages::of(self.layout.places().len(), self.grid_values.len())
    }

    /// The cell of a page; any other variable is itself.
    pub fn unpaged(self, var: Var) -> Var {
        self.pages().and_then(|pages| pages.cell_of(var)).unwrap_or(var)
    }

    /// The indexes of the values that some domains leave to a variable, ascending.
    pub fn indexes_left(self, var: Var, domain_of: impl Fn(Var) -> Set) -> Vec<usize> {
        match self.pages().filter(|_| self.of(var).is_grid()) {
            Some(pages) => pages.indexes_left(var, domain_of).collect(),
            None => set::members(domain_of(var)).collect(),
        }
    }

    /// That a variable has the value with this index.
    #[inline]
    pub fn literal(self, var: Var, index: usize) -> Literal {
        match self.pages().filter(|_| self.of(var).is_grid()) {
            Some(pages) => pages.literal(var, index),
            None => Literal { var, values: set::only(index) },
        }
    }

    /// The field of a `find`.
    pub fn found(self, sites: Sites) -> Option<Field<'a>> {
        self.besides_grid().find(|field| field.sites == sites)
    }

    /// A variable that the compiler has added is in no field, and passes for one of the main grid's.
    #[inline]
    pub fn of(self, var: Var) -> Field<'a> {
        let declared = &self.declared.0;
        let index = declared.partition_point(|numbered| numbered.vars.end <= var);
        let is_declared = declared.get(index).is_some_and(|numbered| numbered.vars.start <= var);
        self.get(if is_declared { FieldId(index + 1) } else { FieldId::GRID })
    }

    #[inline]
    pub fn var_count(self) -> usize {
        self.declared.0.last().map_or(self.layout.places().end, |last| last.vars.end)
    }

    /// How many of the variables, from the first, make up the answer.
    #[inline]
    pub fn answer_count(self) -> usize {
        let hidden = self.declared.0.iter().find(|numbered| numbered.declaration.is_hidden);
        hidden.map_or(self.var_count(), |numbered| numbered.vars.start)
    }

    pub fn variable(self, var: Var) -> Variable {
        let field = self.of(var);
        Variable { field: field.declaration.map(|it| Arc::clone(&it.name)), site: field.site_of(var) }
    }

    /// `None` unless it is part of the answer.
    pub fn find(self, variable: &Variable) -> Option<Var> {
        let is_it =
            |field: &Field| !field.is_hidden && field.name().eq_ignore_ascii_case(variable.field().unwrap_or(""));
        self.all().filter(is_it).find_map(|field| field.var_at(variable.site))
    }
}

impl<'a> Field<'a> {
    #[inline]
    pub fn is_grid(self) -> bool {
        self.id == FieldId::GRID
    }

    pub fn is_layer(self) -> bool {
        self.sites == Sites::Cells && !self.is_grid()
    }

    /// The main grid's is empty.
    pub fn name(self) -> &'a str {
        self.declaration.map_or("", |declaration| &declaration.name)
    }

    pub fn vars(self) -> Range<Var> {
        self.first..self.first + self.sites.count(self.layout)
    }

    /// The cell or hole of one of its variables, as a variable of the main grid.
    #[inline]
    pub fn place_of(self, var: Var) -> Option<Var> {
        (self.sites == Sites::Cells).then(|| var - self.first)
    }

    pub fn site_of(self, var: Var) -> Option<Site> {
        let mut index = var - self.first;
        if let Sites::Pages(count) = self.sites {
            return Some(self.layout.site_of(index / count));
        }
        for Lattice { top, left, rows, columns } in self.sites.lattices(self.layout) {
            if index < rows * columns {
                return Some(Site::at(top + 2 * (index / columns), left + 2 * (index % columns)));
            }
            index -= rows * columns;
        }
        None
    }

    /// `None` where it has no variable, or one that stands for nothing.
    pub fn var_at(self, site: Option<Site>) -> Option<Var> {
        let Some(site) = site else { return (self.sites == Sites::Nowhere).then_some(self.first) };
        let mut first = self.first;
        for lattice in self.sites.lattices(self.layout) {
            if let Some(index) = lattice.index_of(site) {
                return Some(first + index).filter(|&var| !self.is_hole(var));
            }
            first += lattice.count();
        }
        None
    }

    /// Whether one of its variables stands for nothing, because of holes.
    #[inline]
    pub fn is_hole(self, var: Var) -> bool {
        !self.layout.holes.is_empty() && self.site_of(var).is_some_and(|it| !self.sites.is_on_board(it, self.layout))
    }

    /// For borders: each cell's room, numbered from 1 as they first appear. A hole has 0.
    pub fn rooms(self, is_border: impl Fn(Var) -> bool) -> Vec<usize> {
        let layout = self.layout;
        layout.pieces(|a, b| {
            let edge = Site::between(layout.site_of(a), layout.site_of(b));
            self.var_at(Some(edge)).is_some_and(|var| !is_border(var))
        })
    }
}

/// Something that takes a value: a site of a field, or an unknown. Its `Display` is `r1c2`, `shade(r1c2)` or `total`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub(crate) field: Option<Arc<str>>,
    pub(crate) site: Option<Site>,
}

impl Variable {
    /// The one that has this [`field`](Self::field) and [`site`](Self::site).
    pub fn new(field: Option<&str>, site: Option<Site>) -> Self {
        Self { field: field.map(Arc::from), site }
    }

    /// The name of its layer or unknown, or the word after `find`; `None` in the main grid.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// `None` for an unknown.
    pub fn site(&self) -> Option<Site> {
        self.site
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.field, self.site) {
            (Some(field), Some(site)) => write!(formatter, "{field}({site})"),
            (None, Some(site)) => site.fmt(formatter),
            (field, None) => formatter.write_str(field.as_deref().unwrap_or("")),
        }
    }
}
