//! The check of types.

use super::Definition;
use crate::diagnostic::Problem;

pub struct Checker;

impl Checker {
    pub fn new(_maps: Option<&[String]>) -> Self {
        Self
    }
    pub fn check(&mut self, _definition: &Definition) -> Vec<Problem> {
        Vec::new()
    }
}
