//! The variables of a puzzle, and how its reports name them.

use super::CheckedPuzzle;
use crate::model::terms::{Number, Terms};
use crate::model::{Field, Fields, Site, Sites, Values, Var, set};

impl CheckedPuzzle {
    #[inline]
    pub(crate) fn fields(&self) -> Fields<'_> {
        Fields { layout: &self.layout, grid_values: &self.values, declared: &self.declared }
    }

    #[inline]
    pub(crate) fn field_of(&self, var: Var) -> Field<'_> {
        self.fields().of(var)
    }

    /// Terms over its variables, with none made yet.
    pub(crate) fn blank_terms(&self) -> Terms {
        let mut runs: Vec<_> = self.fields().all().map(|field| (field.vars().end, field.values.clone())).collect();
        if self.fields().pages().is_some() {
            runs[0] = (self.layout.places().end, Values::new(vec![self.values.least()]));
        }
        Terms::new(runs)
    }

    /// The value of a variable, as a term. A page that is `ELSEWHERE` counts as the least value.
    #[inline]
    pub(crate) fn number_of(&self, var: Var, terms: &mut Terms) -> Number {
        let Some(pages) = self.fields().pages().filter(|_| self.is_on_grid(var)) else { return terms.var(var as u32) };
        let on_page = |page: Var| {
            let mut table = vec![self.values.least(); set::MAX_VALUES];
            table[1..].iter_mut().zip(pages.indexes_on(page)).for_each(|(entry, index)| *entry = self.values[index]);
            terms.lookup(page as u32, table.into())
        };
        let numbers: Vec<Number> = pages.vars_of(var).map(on_page).collect();
        terms.greatest(&numbers)
    }

    pub(crate) fn var_count(&self) -> usize {
        self.fields().var_count()
    }

    pub(crate) fn answer_count(&self) -> usize {
        self.fields().answer_count()
    }

    #[inline]
    pub(crate) fn is_on_grid(&self, var: Var) -> bool {
        self.field_of(var).is_grid()
    }

    pub(crate) fn is_hole(&self, var: Var) -> bool {
        self.field_of(var).is_hole(var)
    }

    /// Whether there is nothing to find out about a variable: it is at a hole, or is a cell with no values.
    pub(crate) fn is_idle(&self, var: Var) -> bool {
        self.is_hole(var) || (!self.has_values && self.is_on_grid(var))
    }

    /// The fields of `find` that are part of the answer.
    pub(crate) fn shown_findings(&self) -> impl Iterator<Item = Field<'_>> + Clone {
        self.fields().shown_besides_grid().filter(|field| field.sites.is_found())
    }

    /// A variable's value with this index: in the file's symbols for a cell, and as a number otherwise.
    pub(crate) fn symbol_of(&self, var: Var, value: usize) -> String {
        let field = self.field_of(var);
        if field.is_grid() { self.symbol(value) } else { field.values[value].to_string() }
    }

    /// Whether a variable is in a hidden layer. What is learnt of one of its values would have to be learnt of each.
    pub(crate) fn is_label(&self, var: Var) -> bool {
        let field = self.field_of(var);
        field.is_hidden && field.is_layer()
    }

    pub(crate) fn values_of(&self, var: Var) -> &Values {
        self.field_of(var).values
    }

    /// `None` for an unknown.
    pub(crate) fn place_of(&self, var: Var) -> Option<Var> {
        self.field_of(var).place_of(var)
    }

    /// `r1c2`, `shade(r1c2)` or `total`, with cells spelled as the file spells them.
    pub(crate) fn var_name(&self, var: Var) -> String {
        let var = self.fields().unpaged(var);
        let field = self.field_of(var);
        match field.place_of(var).map(|place| self.cell_name(place)) {
            Some(cell) if field.is_grid() => cell,
            Some(cell) => format!("{}({cell})", field.name()),
            None => field.site_of(var).map_or_else(|| field.name().into(), |site| self.site_name(site, field.sites)),
        }
    }

    /// "the track r2c3–r2c4", "the top of r2c3".
    fn site_name(&self, site: Site, sites: Sites) -> String {
        let cells: Vec<String> = self.layout.cells_round(site).iter().map(|&cell| self.cell_name(cell)).collect();
        let (cell, index) = self.part_of_a_cell(site);
        match sites {
            Sites::Tracks => format!("the track {}", cells.join("–")),
            Sites::Borders => format!("the border {}", cells.join("–")),
            Sites::Fences => format!("the {} of {}", ["top", "left", "right", "bottom"][index], self.cell_name(cell)),
            _ => self.corner_name(site),
        }
    }

    pub(crate) fn corner_name(&self, site: Site) -> String {
        let (cell, index) = self.part_of_a_cell(site);
        let corner = ["top left", "top right", "bottom left", "bottom right"][index];
        format!("the {corner} corner of {}", self.cell_name(cell))
    }

    /// A cell that has this side or corner, and which of its four that is in reading order.
    fn part_of_a_cell(&self, site: Site) -> (Var, usize) {
        let cell = self.layout.cells_round(site).last().copied().unwrap_or(0);
        let middle = self.layout.site_of(cell);
        let index = middle.beside(1).position(|it| it == site).or_else(|| middle.diagonals().position(|it| it == site));
        (cell, index.unwrap_or(0))
    }

    /// The line of the language that gives a variable a value.
    pub(crate) fn statement_giving(&self, var: Var, value: i64) -> String {
        let (field, variable) = (self.field_of(var), self.fields().variable(var));
        let Some(site) = variable.site().filter(|_| field.sites.is_found()) else {
            return match variable.field() {
                Some(_) => format!("require {} = {value}", variable.to_string().replace('-', "_")),
                None => format!("given {value} {variable}"),
            };
        };
        let cells: Vec<String> = self.layout.cells_round(site).iter().map(|&cell| self.layout.name(cell)).collect();
        let (cell, index) = self.part_of_a_cell(site);
        match (field.sites, &cells[..]) {
            (Sites::Tracks, [a, b]) => format!("require track({a}, {b}) = {value}"),
            (Sites::Borders, [a, b]) => {
                format!("require {b} {} room({a})", if value == 0 { "is in" } else { "is not in" })
            }
            _ => format!("require {}({})[{}] = {value}", field.name(), self.layout.name(cell), index + 1),
        }
    }
}
