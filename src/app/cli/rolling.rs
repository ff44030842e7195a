//! What the commands that roll dice share: the seed, and the limits on how often.

use std::hash::{BuildHasher, RandomState};
use std::io;

use super::{Outcome, console, refusal};

pub fn up_to(most: u32) -> impl Fn(&str) -> Result<u32, String> + Clone + Send + Sync {
    move |typed| {
        let number = typed
            .trim()
            .parse()
            .ok()
            .filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| format!("give a whole number from 1 to {most}"))
    }
}

#[derive(clap::Args)]
pub struct Seed {
    /// The same seed gives the same rolls [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// A new seed is short enough to type.
    pub fn choose(&self) -> u64 {
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    pub fn print(&self, seed: u64, result: &str) -> Outcome {
        let outcome = console::print(result);
        if self.seed.is_none() {
            console::say(&format!("To get these rolls again, add --seed {seed}"));
        }
        outcome
    }
}

pub fn too_much(flags: &str) -> io::Error {
    refusal(format!(
        "this takes more rolls than one command may make. Ask for fewer {flags}."
    ))
}
