//! Bonuses and penalties that a Check can never have.

use super::words::Word;
use super::{Linter, one_row};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::Span;
use crate::compile::parse::kinds::travel::{self as source, Modifier};
use crate::compile::parse::read::Field;
use crate::game::model::travel::Procedure;
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;

pub static MODIFIER_RANGE: Rule = Rule {
    code: "modifier-range",
    level: DefaultLevel::Warn,
    rule: "A bonus or a penalty to a Check is at most +3 or -3.",
    why: "The SRD caps all of a Check's modifiers together there, so a larger one does less than \
          it seems to. That Attacks have the same cap is eemc's inference.",
    examples: Some(Examples {
        bad: one_row!("The fog gives +5 to Sneak Checks."),
        good: one_row!("The fog gives Advantage on Sneak Checks."),
    }),
};

const CAP: i32 = 3;
const CHECKS: &[&str] = &["Check", "Checks"];
const ATTACKS: &[&str] = &["Attack", "Attacks"];
/// What may stand between a modifier and the roll that it is for.
const LEADING_TO: &[&str] = &[
    "bonus", "penalty", "modifier", "to", "on", "all", "any", "a", "an", "the", "every", "each",
    "their", "its", "his", "her", "your", "next", "Skill", "Travel", "Social", "Movement",
    "Physical", "Mental", "melee", "ranged",
];
const GIVING: &[&str] = &[
    "has", "have", "get", "gets", "gain", "gains", "suffer", "suffers", "take", "takes", "at",
    "with", "a",
];

pub fn check_prose(prose: &Prose, words: &[Word<'_>], linter: &mut Linter<'_>) {
    for (at, word) in words.iter().enumerate() {
        let Some((sign, value)) = signed(word, at == 0).filter(|(_, value)| value.abs() > CAP)
        else {
            continue;
        };
        let book = linter.book;
        let is_skill = |word: &Word<'_>| {
            let translated = book.labels().english_skill(word.text);
            let english = translated.filter(|_| !word.text.starts_with(char::is_lowercase));
            book.skills()
                .any(|skill| skill == english.unwrap_or(word.text))
        };
        let after = words[at + 1..]
            .iter()
            .take(6)
            .take_while(|next| next.follows());
        let mut rest = after.clone().skip_while(|next| next.is_any(LEADING_TO));
        let (target, beyond) = (rest.next(), rest.next());
        let is_led_to = after
            .clone()
            .next()
            .is_some_and(|next| next.is_any(LEADING_TO));
        let mut before = words[..at].iter().rev().take(3);
        let subject = before.find(|earlier| !earlier.is_any(GIVING)).filter(|_| {
            // Otherwise the number is about what follows it, as in "+4 Dread".
            word.gap.trim().len() == sign && after.count() == 0
        });

        let is_check = |word: &Word<'_>| word.is_any(CHECKS) || is_skill(word);
        // "+4 Attacks a round" counts them, where "+4 to attacks" modifies them.
        let is_attack =
            target.is_some_and(|it| it.text == "Attack" || is_led_to && it.is_any(ATTACKS));
        let is_any_check = is_led_to && beyond.is_some_and(|beyond| beyond.is_any(CHECKS));
        if is_attack
            || is_any_check
            || target.is_some_and(is_check)
            || subject.is_some_and(is_check)
        {
            report(
                value,
                is_attack,
                prose.span(word.start - sign..word.end()),
                linter,
            );
        }
    }
}

/// The length of its sign, and its value. The dash of "3-5" is no sign.
fn signed(word: &Word<'_>, is_first: bool) -> Option<(usize, i32)> {
    let sign = word
        .gap
        .chars()
        .next_back()
        .filter(|sign| "+-−–".contains(*sign))?;
    let before = &word.gap[..word.gap.len() - sign.len_utf8()];
    if before.is_empty() && !is_first {
        return None;
    }
    let value: i32 = word.text.parse().ok()?;
    Some((sign.len_utf8(), if sign == '+' { value } else { -value }))
}

pub fn check_procedure(source: &source::Procedure, model: &Procedure, linter: &mut Linter<'_>) {
    let tired = source.tired.get().map(|tired| &tired.modifier);
    let effects = source.effect.values().map(|effect| &effect.next_check);
    for modifier in tired.into_iter().chain(effects) {
        check_key(modifier, model, linter);
    }
}

/// A procedure that rolls another game's die has no cap.
pub fn check_key(modifier: &Field<Modifier>, procedure: &Procedure, linter: &mut Linter<'_>) {
    let table = linter.book.table(&procedure.check);
    if table.is_some_and(|table| table.rolls.check.is_some() && table.rolls.die == Dice::new(1, 12))
        && let Some((value, span)) = modifier.small::<i32>().zip(modifier.span())
        && value.abs() > CAP
    {
        report(value, false, span, linter);
    }
}

fn report(value: i32, is_attack: bool, span: Span, linter: &mut Linter<'_>) {
    let (cap, instead) = if value > 0 {
        (CAP, "Advantage")
    } else {
        (-CAP, "Disadvantage")
    };
    let (roll, source) = match is_attack {
        true => (
            "an Attack",
            "The SRD caps a Check there, and eemc infers that an Attack is one.",
        ),
        false => (
            "a Check",
            "The SRD caps all of a Check's modifiers together there.",
        ),
    };
    let message = format!("{value:+} is past the {cap:+} that {roll} can have");
    let help = format!("{source} Use {cap:+}, or {instead}.");
    linter.report(MODIFIER_RANGE.at(span, message, help));
}
