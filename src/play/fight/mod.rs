//! Fights between a party and adversaries, played many times over. The rulings are in
//! `docs/reference/rulings.md`.
//!
//! A `Roster` is all that stays the same from one fight to the next, `combat` plays one fight, and
//! a `Forecast` sums up many. What a seed gives is a promise: change neither the generator nor the
//! order of the rolls.

mod afflictions;
mod attack;
mod combat;
mod event;
pub mod forecast;
pub mod log;
pub mod page;
pub mod party;
mod powers;
pub mod rating;
pub mod roster;
pub mod scenes;
pub mod setting;
mod stream;
pub mod telling;

pub const MOST_FIGHTS: u32 = 1_000_000;
/// Over all of a report's rows, areas or cells.
pub const MOST_FIGHTS_IN_ALL: u32 = 10_000_000;
/// Of one adversary, which may allow `actions-range`.
pub const MOST_ACTIONS: i32 = 20;
/// The abilities with a `fight` that one adversary has.
pub const MOST_POWERS: usize = 16;
/// Who may join one fight after its start. Later calls go unanswered.
pub const MOST_REINFORCEMENTS: usize = 500;
/// The dice that a command may throw for all of its fights, and on average for one.
pub const WORK: u64 = 1_000_000_000;
pub const WORK_PER_FIGHT: u64 = 200_000;

/// Why a fight cannot be played.
#[derive(Debug, PartialEq)]
pub enum Unplayable {
    /// The reason, in a sentence.
    Because(String),
    /// It takes more dice than it was allowed.
    TooMuch,
}
