//! Phrases that do not belong in a supplement for this game.

use super::words::Word;
use super::{Linter, one_row};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::words::quoted;
use crate::game::prose::Prose;
use crate::game::value::is_digits;

pub static FOREIGN_TERM: Rule = Rule {
    code: "foreign-term",
    level: DefaultLevel::Warn,
    rule: "Rules text uses Land of Eem's terms, not another game's.",
    why: "Eem has Courage for hit points, Dread for damage, Defense and Block for armor class, \
          and Checks for saving throws and difficulty classes. Everyday uses, such as a damaged \
          boat, are left alone.",
    examples: Some(Examples {
        bad: one_row!("The leader takes 2d6 damage."),
        good: one_row!("The leader suffers 2d6 Dread."),
    }),
};

pub static PAGE_REFERENCE: Rule = Rule {
    code: "page-reference",
    level: DefaultLevel::Warn,
    rule: "A supplement types no page numbers, of the game's books or of its own.",
    why: "The SRD forbids those of the game's books. Name the rule or table instead; for your own \
          book, use a [[link]], as its pages move.",
    examples: Some(Examples {
        bad: one_row!("A witch lays a Curse (p190)."),
        good: one_row!("A witch lays a Curse."),
    }),
};

const USE_A_LINK: &str = "For a place in this book, write a link such as [[The Mill]] or \
    [[#Loft]], and the PDF gives its page. For one in the game's books, name the rule instead.";

const COURAGE: (&str, &str) = ("Eem calls this Courage.", "Courage");
const DREAD: (&str, &str) = ("Eem calls this Dread.", "");
const DEFENSE: (&str, &str) = (
    "Eem has Defense, a modifier to the Attack, and Block, which comes off the Dread.",
    "",
);
const SAVE: (&str, &str) = (
    "Eem calls for a Check, as in \"Vitality Check to resist\".",
    "Check",
);
const DIFFICULTY: (&str, &str) = (
    "Eem's Checks have fixed results. For pass or fail, write \"on a 6+\" or \"on a 9+\".",
    "",
);

const ABILITIES: &[&str] = &[
    "Strength",
    "Dexterity",
    "Constitution",
    "Intelligence",
    "Wisdom",
    "Charisma",
    "STR",
    "DEX",
    "CON",
    "INT",
    "WIS",
    "CHA",
    "Reflex",
    "Fortitude",
];
const DAMAGE_TYPES: &[&str] = &[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
    "extra",
    "more",
];
const BOOKS: &[&str] = &["rulebook", "rulebooks", "bestiary", "core", "Eem", "SRD"];

pub fn check(prose: &Prose, words: &[Word<'_>], linter: &mut Linter<'_>) {
    let mut at = 0;
    while at < words.len() {
        let phrase = |len: usize| words[at].start..words[at + len - 1].end();
        if let Some((len, (help, instead))) = foreign_term(&words[at..]) {
            let message = format!(
                "{} is another game's rule",
                quoted(&prose.words[phrase(len)])
            );
            let is_whole_term = !instead.is_empty()
                && words[at..at + len]
                    .iter()
                    .all(|word| word.text.chars().all(char::is_alphabetic));
            linter.report(
                FOREIGN_TERM
                    .at(prose.span(phrase(len)), message, help)
                    .guess(is_whole_term.then_some(instead)),
            );
            at += len;
        } else if let Some(len) = page_reference(words, at) {
            let message = format!("{} is a page reference", quoted(&prose.words[phrase(len)]));
            let help = if names_a_book(words, at) {
                "Remove it, and name the rule or table instead."
            } else {
                USE_A_LINK
            };
            linter.report(PAGE_REFERENCE.at(prose.span(phrase(len)), message, help));
            at += len;
        } else if let Some(end) = page_to_fill_in(&words[at], &prose.words) {
            let phrase = words[at].start..end;
            let message = format!(
                "{} still lacks its number",
                quoted(&prose.words[phrase.clone()])
            );
            linter.report(PAGE_REFERENCE.at(prose.span(phrase), message, USE_A_LINK));
            at += 1;
        } else {
            at += 1;
        }
    }
}

/// "AC15", or "12hp".
fn is_joined(word: &Word<'_>, term: &str, number_first: bool) -> bool {
    let at = if number_first {
        word.text.len().saturating_sub(term.len())
    } else {
        term.len()
    };
    word.text.split_at_checked(at).is_some_and(|(a, b)| {
        if number_first {
            is_digits(a) && b.eq_ignore_ascii_case(term)
        } else {
            a == term && is_digits(b)
        }
    })
}

/// How many of these words make a foreign term, with its help and replacement.
fn foreign_term(words: &[Word<'_>]) -> Option<(usize, (&'static str, &'static str))> {
    let first = &words[0];
    let next = |at: usize, texts: &[&str]| {
        words
            .get(at)
            .is_some_and(|word| (word.follows() || word.gap == "-") && word.is_any(texts))
    };
    let number_follows = || {
        words
            .get(1)
            .is_some_and(|word| word.is_number() && matches!(word.gap.trim(), "" | ":"))
    };
    Some(match first.text.as_bytes()[0].to_ascii_lowercase() {
        // "The hit points the way" is no rule, but it is far rarer than the rule.
        b'h' if first.is("hit") && next(1, &["point", "points", "dice"]) => (2, COURAGE),
        b'h' if first.is("hitpoints") => (1, COURAGE),
        b'h' if first.text == "HP" => (1 + usize::from(number_follows()), COURAGE),
        b'a' if first.is_any(&["armor", "armour"]) && next(1, &["class"]) => (2, DEFENSE),
        b'a' if first.text == "AC" && number_follows() => (2, DEFENSE),
        b'a' if is_joined(first, "AC", false) => (1, DEFENSE),
        b's' if first.is("saving") && next(1, &["throw", "throws"]) => (2, SAVE),
        b'd' if first.text == "DC" && number_follows() => (2, DIFFICULTY),
        b'd' if is_joined(first, "DC", false) => (1, DIFFICULTY),
        b'0'..=b'9' if is_joined(first, "hp", true) => (1, COURAGE),
        b'0'..=b'9' | b'd' if first.text.ends_with(|c: char| c.is_ascii_digit()) => {
            let mut numbers = first.text.split(['d', 'D']);
            if !numbers.all(|number| number.is_empty() || is_digits(number)) {
                return None;
            }
            if next(1, &["hp"]) {
                (2, COURAGE)
            } else if next(1, &["damage", "dmg"]) {
                (2, DREAD)
            } else if next(1, DAMAGE_TYPES) && next(2, &["damage"]) {
                (3, DREAD)
            } else if next(1, &["point", "points"]) && next(2, &["of"]) && next(3, &["damage"]) {
                (4, DREAD)
            } else {
                return None;
            }
        }
        _ if words
            .get(1)
            .is_some_and(|word| matches!(word.text, "save" | "saves" | "Save"))
            && ABILITIES.contains(&first.text) =>
        {
            (2, (SAVE.0, ""))
        }
        _ => return None,
    })
}

/// Where a "page XX" or "p. ??" ends, if this word starts one.
fn page_to_fill_in(word: &Word<'_>, text: &str) -> Option<usize> {
    if !word.text.starts_with(['p', 'P']) || !word.is_any(&["page", "pages", "p", "pg", "pp"]) {
        return None;
    }
    let rest = &text[word.end()..];
    let rest = rest
        .strip_prefix('.')
        .filter(|_| word.text.len() < 3)
        .unwrap_or(rest);
    let blank = rest.strip_prefix([' ', '\n'])?;
    let after = blank.trim_start_matches(['X', 'x', '?', '#', '$', '@']);
    let is_blank = blank.len() - after.len() > 1 && !after.starts_with(char::is_alphanumeric);
    is_blank.then_some(text.len() - after.len())
}

/// Whether one of the game's books is named in the sentence of the word at `at`.
fn names_a_book(words: &[Word<'_>], at: usize) -> bool {
    let before = words[..=at]
        .windows(2)
        .rev()
        .take(4)
        .take_while(|pair| !pair[1].gap.contains(['.', '\0']))
        .map(|pair| &pair[0]);
    let after = words[at + 1..]
        .iter()
        .skip(1)
        .take(7)
        .take_while(|word| !word.gap.contains(['.', '\0']));
    before.chain(after).any(|word| word.is_any(BOOKS))
}

/// How many words from `at` on make a page reference. "Page 12 of the diary" is none.
fn page_reference(words: &[Word<'_>], at: usize) -> Option<usize> {
    let word = &words[at];
    if !word.text.starts_with(['p', 'P']) {
        return None;
    }
    let number = words.get(at + 1).filter(|next| next.is_number());
    let is_cited = word.gap.ends_with('(')
        || matches!(&words[..at], [.., see] if see.is("see"))
        || matches!(&words[..at], [.., turn, to] if turn.is_any(&["turn", "refer"]) && to.is("to"));
    let is_of_something = words
        .get(at + 2)
        .is_some_and(|word| word.follows() && word.is_any(&["of", "in"]));

    const SHORT: &[&str] = &["p", "pg", "pp"];
    if SHORT.iter().any(|short| is_joined(word, short, false)) {
        return Some(1);
    }
    let number = number?;
    let is_reference = if word.is_any(SHORT) {
        let is_own_word = word.gap.trim_start() != "'" && !word.gap.ends_with('.');
        let is_clear = is_cited || word.text.len() == 2 || names_a_book(words, at);
        is_own_word && (number.gap.trim() == "." || (number.follows() && is_clear))
    } else {
        word.is_any(&["page", "pages"])
            && number.follows()
            && (names_a_book(words, at) || (is_cited && !is_of_something))
    };
    is_reference.then_some(2)
}
