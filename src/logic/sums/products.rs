//! Innies and outies of the known product of a house or two.

use super::account::{Account, INNIE, OUTIE, named};
use super::first_from;
use super::ledger::Measure;
use crate::logic::wording::all_of;
use crate::logic::{Deduction, Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

const MAX_CELLS: usize = 2;

pub fn house_product(sheet: &mut Sheet) -> Option<Deduction> {
    if sheet.puzzle.values.least() < 1 {
        return None;
    }
    first_from(
        sheet,
        Measure::Product,
        MAX_CELLS,
        |it| !it.is_mixed() && it.cells.len() <= MAX_CELLS,
        |sheet, ledger, equation| {
            let quotient = Quotient::new(sheet, Account::new(sheet, ledger, equation))?;
            let removals = quotient.unused(sheet);
            sheet.is_broken |= removals.iter().any(|&(cell, values)| values == sheet.marks(cell));
            sheet.ruling_out(removals, || quotient).filter(|_| !sheet.is_broken)
        },
    )
}

struct Quotient {
    account: Account,
    /// Those of the area, the cages, the written innies and the written outies.
    products: [i64; 4],
    /// That of the open cells.
    target: i64,
}

impl Quotient {
    /// `None` if the numbers are too large, or do not divide.
    fn new(sheet: &Sheet, account: Account) -> Option<Self> {
        let product = |items: &[(usize, i64)]| items.iter().map(|it| it.1).try_fold(1, i64::checked_mul);
        let house = sheet.puzzle.values.iter().copied().try_fold(1, i64::checked_mul)?;
        let whole = house.checked_pow(account.equation.area.count() as u32)?;
        let [caged, inside, outside] =
            [product(&account.cages)?, product(&account.written[0])?, product(&account.written[1])?];
        let (all, taken) = (whole.checked_mul(outside)?, caged.checked_mul(inside)?);
        let (dividend, divisor) = if account.equation.innie_count == 0 { (taken, all) } else { (all, taken) };
        let target = (divisor > 0 && dividend % divisor == 0).then(|| dividend / divisor)?;
        Some(Self { account, products: [whole, caged, inside, outside], target })
    }

    /// What the other cell would be with `value` in one, if that is a value that it may have by the rules alone.
    fn partner(&self, sheet: &Sheet, value: usize) -> Set {
        let (values, cells) = (&sheet.puzzle.values, &self.account.equation.cells);
        let partner = if self.target % values[value] == 0 { values.set_of(self.target / values[value]) } else { 0 };
        if sheet.board.all_differ(cells) { partner & !set::only(value) } else { partner }
    }

    fn unused(&self, sheet: &Sheet) -> Removals {
        let against = |cell: Var, other: Var| {
            let fails = |value: usize| self.partner(sheet, value) & sheet.store.get(other) == 0;
            (cell, sheet.store.get(cell) & set::positions(0..sheet.board.size, fails))
        };
        match self.account.equation.cells[..] {
            [first, second] => [against(first, second), against(second, first)].into_iter().collect(),
            ref cells => {
                cells.iter().map(|&it| (it, sheet.store.get(it) & !sheet.puzzle.values.set_of(self.target))).collect()
            }
        }
    }

    /// The pairs that make the product, and why those with a value of `removals` fail.
    fn pairs(&self, sheet: &Sheet, [first, second]: [Var; 2], removals: &[(Var, Set)]) -> String {
        let symbol = |values: Set| sheet.values_in(first, values, "or");
        let pairs = (0..sheet.board.size).map(|it| (set::only(it), self.partner(sheet, it))).filter(|it| it.0 <= it.1);
        let mut text = all_of(pairs.map(|(low, high)| format!("{}×{}", symbol(low), symbol(high))), "or");
        for &(cell, values) in removals {
            let partners = set::members(values).fold(0, |all, value| all | self.partner(sheet, value));
            if partners != 0 {
                let other = if cell == first { second } else { first };
                text += &format!("; {} cannot be {}", sheet.cell(other), symbol(partners));
            }
        }
        text
    }
}

impl Reason for Quotient {
    fn premises(&self, _: &Sheet) -> Removals {
        self.account.premises()
    }

    fn rework(&self, sheet: &mut Sheet) -> Option<Removals> {
        Some(self.unused(sheet))
    }

    fn grounds(&self, sheet: &Sheet) -> Grounds {
        self.account.grounds(sheet)
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        let ([whole, caged, inside, outside], equation) = (self.products, &self.account.equation);
        let facts = self.account.facts(sheet, ["multiplies to", "multiply to"], self.products.map(|it| it.to_string()));
        let (dividend, divisor, side) = match equation.innie_count {
            0 => ([caged, inside], [whole, outside], OUTIE),
            _ => ([whole, outside], [caged, inside], INNIE),
        };
        let times = if dividend[1] == 1 { String::new() } else { format!(" × {}", dividend[1]) };
        let over = if divisor[1] == 1 { String::new() } else { format!(" ÷ {}", divisor[1]) };
        let (working, cells) =
            (format!("{}{times} ÷ {}{over}", dividend[0], divisor[0]), named(sheet, side, &equation.cells, " × "));
        let text = format!("{facts}; that leaves {working} = {} for {cells}", self.target);
        match equation.cells[..] {
            [first, second] => format!("{text}; that is {}", self.pairs(sheet, [first, second], removals)),
            _ => text,
        }
    }
}
