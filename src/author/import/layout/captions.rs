//! The dice that titles, headers and instructions name.

use super::text::is_title;
use crate::game::value::dice::Dice;

pub const DIE: &str =
    r"(?-u:\b)([0-9]*[dD](?:[0-9]+(?-u:\b)|%)(?:(?:-| ?\+ ?)(?:[0-9]*[dD])?[0-9]+(?-u:\b))*)";
const ROLL: &str = r"(?i:(?:rolls?:?(?: an?)?|dice:) ?)";

pub fn dice_in(text: &str) -> impl Iterator<Item = Dice> {
    pattern!(DIE)
        .find_iter(text)
        .filter_map(|found| Dice::parse(found.as_str()).ok())
}

/// Splits `1d6 things to find` or `What is in the net? Roll 1d6:` into the words and the die.
pub fn words_and_die(text: &str) -> Option<(&str, Dice)> {
    let before = pattern!(r"^[(\[]?", DIE, r"[)\]]?[ :.–—-]+(.+)$");
    let after = pattern!(
        r"^(.*?)[ :,.–—-]+[(\[]?",
        ROLL,
        "?",
        DIE,
        r"(?i: table)?[)\]]?[:.]?$"
    );
    let (words, die) = match before.captures(text) {
        Some(found) => (found.get(2)?, found.get(1)?),
        None => after
            .captures(text)
            .and_then(|found| found.get(1).zip(found.get(2)))?,
    };
    if is_instruction(text) {
        return None;
    }
    Some((
        words.as_str().trim_end_matches(':'),
        Dice::parse(die.as_str()).ok()?,
    ))
}

/// Whether this is a name and a die: `1d6 Fen Loot` or `Fen Loot (d6)`.
pub fn is_caption(text: &str) -> bool {
    words_and_die(text).is_some_and(|(words, _)| is_title(words))
}

/// Whether this says what to roll, and is no name: `Roll 1d6 each day:`.
pub fn is_instruction(text: &str) -> bool {
    pattern!(r"^[(`*_]*(?:", ROLL, DIE, "|", DIE, r"\W*$)").is_match(text)
}

/// The die that a sentence says to roll, and whether the sentence ends with it.
pub fn asked_die(sentence: &str) -> Option<(Dice, bool)> {
    let asking = pattern!("(?:^|", ROLL, ")[*_`(]*", DIE, r"(\W*$)?");
    let found = asking.captures_iter(sentence).last()?;
    Some((Dice::parse(&found[1]).ok()?, found.get(2).is_some()))
}
