//! What a search has ruled out, kept so that a restart repeats none of it.

use crate::model::{Change, Conflict, Pruned, Set, Store, Var};

/// The guess that `var` is the one value in `value`.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub var: Var,
    pub value: Set,
}

impl Guess {
    #[inline]
    fn holds(self, store: &Store) -> bool {
        store.get(self.var) == self.value
    }
}

/// Sets of guesses that cannot all hold. The first two of each are watched.
#[derive(Default)]
pub struct Nogoods {
    nogoods: Vec<Vec<Guess>>,
    /// For each variable, the watched values and their nogoods.
    watches: Vec<Vec<(Set, usize)>>,
}

impl Nogoods {
    #[inline]
    pub fn watch(&self, var: Var) -> bool {
        self.watches.get(var).is_some_and(|watches| !watches.is_empty())
    }

    /// Adds a nogood while no guess stands.
    pub fn add(&mut self, mut guesses: Vec<Guess>, store: &mut Store) -> Pruned {
        if guesses.iter().any(|guess| store.get(guess.var) & guess.value == 0) {
            return Ok(());
        }
        guesses.retain(|guess| !guess.holds(store));
        match guesses[..] {
            [] => Err(Conflict),
            [only] => store.remove(only.var, only.value),
            [first, second, ..] => {
                self.watches.resize(store.domains().len(), Vec::new());
                [first, second]
                    .iter()
                    .for_each(|guess| self.watches[guess.var].push((guess.value, self.nogoods.len())));
                self.nogoods.push(guesses);
                Ok(())
            }
        }
    }

    pub fn clear(&mut self) {
        self.nogoods.clear();
        self.watches.clear();
    }

    pub fn notice(&mut self, change: &Change, store: &mut Store) -> Pruned {
        let (var, mut position) = (change.var as Var, 0);
        while let Some(&(value, index)) = self.watches[var].get(position).filter(|_| change.after.is_power_of_two()) {
            position += 1;
            let guesses = &mut self.nogoods[index];
            if value != change.after {
                continue;
            } else if guesses[0].var == var {
                guesses.swap(0, 1);
            }
            match guesses[2..].iter().position(|guess| !guess.holds(store)) {
                Some(open) => {
                    guesses.swap(1, open + 2);
                    self.watches[guesses[1].var].push((guesses[1].value, index));
                    position -= 1;
                    self.watches[var].swap_remove(position);
                }
                None => store.remove(guesses[0].var, guesses[0].value)?,
            }
        }
        Ok(())
    }
}
