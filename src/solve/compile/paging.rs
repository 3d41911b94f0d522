//! What makes the pages of a cell one value: exactly one of them holds it.

use crate::model::ir::Ir;
use crate::model::{ClauseList, ELSEWHERE, Layout, Literal, Pages};

pub fn one_value_each(pages: Pages, layout: &Layout) -> Ir {
    let mut clauses = ClauseList::default();
    for cell in layout.cells() {
        let is_elsewhere = |var| Literal { var, values: ELSEWHERE };
        clauses.push(pages.vars_of(cell).map(|page| !is_elsewhere(page)));
        for page in pages.vars_of(cell) {
            for earlier in pages.vars_of(cell).start..page {
                clauses.push([is_elsewhere(earlier), is_elsewhere(page)]);
            }
        }
    }
    Ir::Clauses(clauses)
}
