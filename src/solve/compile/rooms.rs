//! What makes borders a division into rooms: none stands inside a room. So each division has one set of borders.

use std::sync::Arc;

use crate::model::ir::Ir;
use crate::model::narrow::to_u32;
use crate::model::{ClauseList, Field, Graph, Join, Layout, Literal, SIDE_STEPS, Site, Var};

pub fn division_by(borders: Field, layout: &Layout) -> Vec<Ir> {
    let is_open = |site: Site| borders.var_at(Some(site)).map(|var| Literal { var, values: 0b01 });
    let join = |[a, b]: [Var; 2]| {
        Some(Join { ends: [a, b].map(to_u32), holds: is_open(Site::between(layout.site_of(a), layout.site_of(b)))? })
    };
    let joins = layout.pairs(&SIDE_STEPS).into_iter().filter_map(join).collect();
    let graph = Graph::new(vec![Literal::TRUE; layout.places().len()], joins);
    // The commonest case is quicker as clauses: a border never ends at a corner of four cells.
    let mut clauses = ClauseList::default();
    for corner in layout.cells().filter_map(|cell| layout.site_of(cell).moved(1, 1)) {
        let sides: Vec<Literal> = corner.beside(1).filter_map(is_open).collect();
        for &lone in sides.iter().filter(|_| sides.len() == 4) {
            clauses.push(sides.iter().map(|&side| if side == lone { side } else { !side }));
        }
    }
    vec![Ir::Rooms(Arc::new(graph)), Ir::Clauses(clauses)]
}
