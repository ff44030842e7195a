//! What `fight` and `balance` share: the options that describe a party.

use std::io;

use super::{pack, refusal};
use crate::compile::pipeline::Analysis;
use crate::game::model::Entry;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::play::MOST_PCS;
use crate::play::fight::party::{
    Member, Party, Pc, read_block, read_courage, read_dread, read_modifier, read_pcs,
};

#[derive(clap::Args)]
#[command(next_help_heading = "The party")]
pub struct PartyOptions {
    /// How many PCs there are, all alike
    #[arg(long, value_name = "N", default_value = "4", value_parser = read_pcs)]
    #[arg(allow_negative_numbers = true)]
    pub pcs: usize,
    /// Each PC's Courage
    #[arg(long, value_name = "N", default_value = "13", value_parser = read_courage)]
    #[arg(allow_negative_numbers = true)]
    courage: i32,
    /// Each PC's Attack
    #[arg(long, value_name = "N", default_value = "0", value_parser = read_modifier)]
    #[arg(allow_negative_numbers = true)]
    attack: i32,
    /// Each PC's Defense. Lower is harder to Hit
    #[arg(long, value_name = "N", default_value = "0", value_parser = read_modifier)]
    #[arg(allow_negative_numbers = true)]
    defense: i32,
    /// Each PC's Block
    #[arg(long, value_name = "N", default_value = "0", value_parser = read_block)]
    #[arg(allow_negative_numbers = true)]
    block: i32,
    /// Each PC's Dread
    #[arg(long, value_name = "DICE", default_value = "1d6", value_parser = read_dread)]
    dread: Dice,
}

impl PartyOptions {
    pub fn pc(&self) -> Pc {
        Pc {
            attack: self.attack,
            defense: self.defense,
            block: self.block,
            dread: self.dread.clone(),
            courage: self.courage,
        }
    }

    pub fn party(&self) -> Party {
        Party::alike(self.pcs, &self.pc())
    }
}

/// The characters that are named, with commas between them.
pub fn named(typed: &str, analysis: &Analysis) -> io::Result<Party> {
    let find = |name: &str| pack::find(analysis, name.trim(), &[Kind::Character], "character");
    let pieces: Vec<&str> = typed.split(',').collect();
    let mut members = Vec::new();

    let mut rest = pieces.as_slice();
    while let [first, others @ ..] = rest {
        if first.trim().is_empty() {
            rest = others;
            continue;
        }
        if members.len() == MOST_PCS {
            return Err(refusal(format!("a party has at most {MOST_PCS} PCs")));
        }
        // A name may hold a comma of its own: "Nettle, the Younger".
        let longer = others.first().filter(|next| !next.trim().is_empty());
        let longer = longer.and_then(|next| find(&format!("{first},{next}")).ok());
        let (entry, taken) = match longer {
            Some(entry) => (entry, 2),
            None => (find(first)?, 1),
        };
        rest = &rest[taken..];
        if let Entry::Character(character) = entry {
            members.push(Member::of(character, &analysis.book));
        }
    }

    if members.is_empty() {
        return Err(refusal(
            "--party names nobody. Give characters of the pack, as in --party \"Nettle, Bram\".",
        ));
    }
    Ok(Party {
        members,
        is_named: true,
    })
}
