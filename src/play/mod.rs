//! Playtesting: rolls, exact odds, balance, fights and journeys.

pub mod balance;
pub mod chain;
pub mod chart;
pub mod fight;
mod frame;
pub mod guide;
pub mod journey;
pub mod odds;
pub mod ranking;
pub mod roller;
pub mod route;
mod standing;
pub mod survey;
mod swing;
pub mod telling;

pub const MOST_TIMES: u32 = 10_000;
pub const MOST_DAYS: u32 = 365;
pub const MOST_RUNS: u32 = 100_000;
/// For `--runs` times `--days`.
pub const MOST_SURVEYED_DAYS: u32 = 1_000_000;
pub const MOST_PCS: usize = 20;
/// For any modifier on the command line.
pub const MOST_MODIFIER: i32 = 1000;
/// The table rolls that one roll may lead to, itself included.
pub const MOST_CHAINED: usize = 500;
/// Of one level tag's adversaries, how many get a Courage of their own.
pub const MOST_COURAGES: usize = 100;
/// The limits above multiply, so a command's work is bounded too: see [`roller::Roller::charge`].
pub const WORK_PRINTED: u64 = 5_000_000;
pub const WORK_COUNTED: u64 = 50_000_000;
