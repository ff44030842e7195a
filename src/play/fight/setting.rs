//! What a fight's roster and its powers are both made from.

use super::party::{Party, Rulings};
use crate::base::limits;
use crate::game::model::book::Book;

/// All about a fight but its adversaries.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub book: &'a Book,
    pub party: &'a Party,
    pub rulings: Rulings,
}

/// Another program's data pack can hold any number, and a fight adds them up.
pub fn bounded(number: i32) -> i32 {
    number.clamp(-limits::NUMBER, limits::NUMBER)
}
