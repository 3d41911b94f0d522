//! Whether the total of a house or two is odd, set against sum and difference cages.

use super::account::{Account, INNIE, OUTIE};
use super::first_from;
use super::ledger::Measure;
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var};

const MAX_CELLS: usize = 4;

/// All the innies and outies but one are known to be odd or even, which settles that one.
pub fn house_parity(sheet: &mut Sheet) -> Option<Deduction> {
    first_from(
        sheet,
        Measure::Parity,
        MAX_CELLS,
        |_| true,
        |sheet, ledger, equation| {
            let odd = sheet.puzzle.values.matching(|value| value % 2 != 0);
            let may_be_either = |cell: &&Var| sheet.marks(**cell) & odd != 0 && sheet.marks(**cell) & !odd != 0;
            let mut unsettled = equation.cells.iter().filter(may_be_either);
            let &cell = unsettled.next().filter(|_| unsettled.next().is_none())?;
            let others = equation.cells.iter().filter(|&&other| other != cell);
            let others: Vec<(Var, bool)> = others.map(|&other| (other, sheet.marks(other) & odd != 0)).collect();
            let account = Account::new(sheet, ledger, equation);
            let is_odd = others.iter().fold(account.balance(sheet) % 2 != 0, |is_odd, other| is_odd != other.1);
            sheet.ruling_out([(cell, if is_odd { !odd } else { odd })], || Parity {
                account,
                odd,
                others,
                cell,
                is_odd,
            })
        },
    )
}

struct Parity {
    account: Account,
    odd: Set,
    /// The other open cells, each with whether it is odd.
    others: Vec<(Var, bool)>,
    cell: Var,
    is_odd: bool,
}

fn word(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}

impl Reason for Parity {
    fn premises(&self, _: &Sheet) -> Removals {
        let written = self.account.written.iter().flatten().map(|it| (it.0, !0));
        written
            .chain(self.others.iter().map(|&(cell, is_odd)| (cell, if is_odd { !self.odd } else { self.odd })))
            .collect()
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        self.account.grounds(sheet)
    }

    fn tell(&self, sheet: &mut Sheet, _: &[(Var, Set)]) -> String {
        let mut totals = self.account.totals(sheet).map(|total| (total.to_string(), total % 2 != 0));
        totals[1].0 = format!("an {} number, like their targets", word(totals[1].1));
        let mut parts = vec![self.account.facts(sheet, ["totals", "total"], totals.map(|it| it.0))];
        parts.extend(self.others.iter().map(|&(cell, is_odd)| format!("{} is {}", sheet.cell(cell), word(is_odd))));
        let side = if self.account.equation.sides().0.contains(&self.cell) { INNIE } else { OUTIE };
        format!("{}; that leaves the {side} {} {}", parts.join("; "), sheet.cell(self.cell), word(self.is_odd))
    }
}
