//! Descriptors, Skills, traits and Conditions that the book does not know.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::words::Word;
use super::{Linter, creature, one_row};
use crate::base::diagnostic::spelling::{Speller, did_you_mean};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::{At, Span};
use crate::base::words::{and_list, quoted};
use crate::game::model::book::{Book, IndexedPack};
use crate::game::model::labels::LabelSection;
use crate::game::model::pack::OTHER_CHECKS;
use crate::game::prose::rich::Callout;
use crate::game::prose::{MarkKind, Prose};
use crate::game::value::id::{Id, Kind, slug};

pub static UNKNOWN_DESCRIPTOR: Rule = Rule {
    code: "unknown-descriptor",
    level: DefaultLevel::Warn,
    rule: "A descriptor is one of the SRD's, or is listed in a pack's [vocabulary].",
    why: "Readers and tools look adversaries up by these words, so a misspelt one hides its \
          adversary.",
    examples: Some(Examples {
        bad: creature!("attack = 1\nparley = 1\ndescriptors = [\"Aquatik\"]"),
        good: creature!("attack = 1\nparley = 1\ndescriptors = [\"Aquatic\"]"),
    }),
};

pub static UNKNOWN_SKILL: Rule = Rule {
    code: "unknown-skill",
    level: DefaultLevel::Warn,
    rule: "A Skill is one of the SRD's sixteen, or is listed in a pack's [vocabulary].",
    why: "A player would not find it on their sheet. In prose, the word before \"Check\" is \
          reported only when it nearly spells a Skill or is another game's.",
    examples: Some(Examples {
        bad: one_row!("Make a Stealth Check."),
        good: one_row!("Make a Sneak Check."),
    }),
};

pub static UNKNOWN_TRAIT: Rule = Rule {
    code: "unknown-trait",
    level: DefaultLevel::Warn,
    rule: "Words in square brackets name a trait that some trait table defines.",
    why: "A reader would look for its effect in vain. For brackets that mean something else, put \
          a backslash before the first.",
    examples: Some(Examples {
        bad: one_row!("An axe with [cleve]."),
        good: one_row!("An axe with [cleave]."),
    }),
};

pub static UNKNOWN_CONDITION: Rule = Rule {
    code: "unknown-condition",
    level: DefaultLevel::Warn,
    rule: "A Condition is spelt as it is defined.",
    why: "Words in capitals become links to their Condition. Only a near miss is reported, so \
          shouting is safe.",
    examples: Some(Examples {
        bad: one_row!("The leader is STUNED."),
        good: one_row!("The leader is STUNNED."),
    }),
};

/// Other games' skills and abilities, with the Skill that comes nearest.
const FOREIGN_SKILLS: &[(&str, &str)] = &[
    ("Strength", "Might"),
    ("STR", "Might"),
    ("Dexterity", "Nimbleness"),
    ("DEX", "Nimbleness"),
    ("Constitution", "Vitality"),
    ("CON", "Vitality"),
    ("Intelligence", "Lore"),
    ("INT", "Lore"),
    ("Wisdom", "Perception"),
    ("WIS", "Perception"),
    ("Charisma", "Charm"),
    ("CHA", "Charm"),
    ("Stealth", "Sneak"),
    ("Acrobatics", "Nimbleness"),
    ("Agility", "Nimbleness"),
    ("Reflex", "Nimbleness"),
    ("Arcana", "Lore"),
    ("History", "Lore"),
    ("Religion", "Lore"),
    ("Insight", "Perception"),
    ("Investigation", "Search"),
    ("Persuasion", "Charm"),
    ("Diplomacy", "Charm"),
    ("Performance", "Charm"),
    ("Deception", "Trickery"),
    ("Bluff", "Trickery"),
    ("Intimidation", "Intimidate"),
    ("Survival", "Wilderness"),
    ("Nature", "Wilderness"),
    ("Medicine", "Wilderness"),
    ("Fortitude", "Vitality"),
    ("Willpower", "Mettle"),
];

/// Real words that are one or two letters from one of the SRD's Skills or Conditions.
const LOOK_ALIKES: &[&str] = &[
    "chart", "charms", "chasm", "lure", "love", "lord", "lose", "lone", "snack", "speak", "steak",
    "starch", "thinker", "mighty", "athletic", "inspired", "phone", "prune", "probe", "prose",
    "prove", "prong", "tried", "timed", "tiled", "tiered", "tied", "tires", "showed", "stowed",
    "snowed", "slewed", "sloped", "sowed", "stunted", "blinked", "blended", "bleeping", "blending",
    "breeding", "burping", "burying", "wakened", "prisoned", "enraged",
];

/// The book's words, prepared once for all its entries.
pub struct Vocabulary<'a> {
    book: &'a Book,
    /// In lower case.
    checks: HashSet<String>,
    descriptors: HashSet<String>,
    /// For help that lists them.
    skill_list: OnceLock<String>,
    descriptor_list: OnceLock<String>,
    skill_speller: OnceLock<Speller<&'a str>>,
    descriptor_speller: OnceLock<Speller<&'a str>>,
    trait_speller: OnceLock<Speller<&'a str>>,
    condition_speller: OnceLock<Speller<&'a str>>,
}

fn speller<'a>(words: impl Iterator<Item = &'a str>) -> Speller<&'a str> {
    let mut seen = HashSet::new();
    Speller::new(
        words
            .filter(|word| seen.insert(*word))
            .map(|word| (word, word)),
    )
}

impl<'a> Vocabulary<'a> {
    pub fn new(book: &'a Book) -> Vocabulary<'a> {
        let translated = book.labels().all_given(LabelSection::Skills);
        Vocabulary {
            book,
            checks: book
                .skills()
                .chain(OTHER_CHECKS)
                .chain(translated.map(|(_, given)| given.text()))
                .map(str::to_lowercase)
                .collect(),
            descriptors: book.descriptors().map(str::to_lowercase).collect(),
            skill_list: OnceLock::new(),
            descriptor_list: OnceLock::new(),
            skill_speller: OnceLock::new(),
            descriptor_speller: OnceLock::new(),
            trait_speller: OnceLock::new(),
            condition_speller: OnceLock::new(),
        }
    }

    pub fn nearest_trait(&self, typed: &str) -> Option<&'a str> {
        let defined = |name: &&str| {
            self.book
                .find_trait(name)
                .is_some_and(|(_, row)| !row.text.is_empty())
        };
        let speller = self
            .trait_speller
            .get_or_init(|| speller(self.book.trait_names().filter(defined)));
        speller.nearest(typed).copied()
    }

    fn skills(&self) -> &Speller<&'a str> {
        self.skill_speller
            .get_or_init(|| speller(self.book.skills()))
    }
}

fn foreign_skill(typed: &str) -> Option<&'static str> {
    FOREIGN_SKILLS
        .iter()
        .find(|(foreign, _)| foreign.eq_ignore_ascii_case(typed))
        .map(|(_, skill)| *skill)
}

/// In prose a false warning costs more than a missed one, so a near miss must start alike and be no
/// real word.
fn near_miss<'a>(typed: &str, speller: &Speller<&'a str>) -> Option<&'a str> {
    let lower = typed.to_lowercase();
    if typed.len() < 4 || LOOK_ALIKES.contains(&lower.as_str()) {
        return None;
    }
    let is_fair = |known: &&str| {
        let known = known.to_lowercase();
        let stem = known
            .strip_suffix("ed")
            .or(known.strip_suffix("ing"))
            .unwrap_or(&known);
        let is_inflection = lower
            .strip_prefix(stem)
            .is_some_and(|ending| ["", "e", "s", "es", "ed", "er", "ing"].contains(&ending));
        known.chars().next() == lower.chars().next() && !is_inflection
    };
    let most_edits = if typed.len() >= 10 { 2 } else { 1 };
    speller.within(typed, most_edits, is_fair).copied()
}

pub fn check_descriptor(typed: &str, span: Span, linter: &mut Linter<'_>) {
    let vocabulary = linter.vocabulary;
    if !linter.book.base_packs.has_gap && !vocabulary.descriptors.contains(&typed.to_lowercase()) {
        let meant = vocabulary
            .descriptor_speller
            .get_or_init(|| speller(linter.book.descriptors()))
            .nearest(typed)
            .copied();
        let known = vocabulary
            .descriptor_list
            .get_or_init(|| and_list(linter.book.descriptors()));
        let advice = format!(
            "The descriptors are {known}. List a new one under [vocabulary] `descriptors` in \
             eem.toml."
        );
        let fault = UNKNOWN_DESCRIPTOR.at(
            span,
            format!("{} is not a known descriptor", quoted(typed)),
            did_you_mean(meant, &advice),
        );
        linter.report(fault.guess(meant));
    }
}

pub fn check_skill(skill: &At<&str>, linter: &mut Linter<'_>) {
    if !linter.book.base_packs.has_gap
        && !linter
            .vocabulary
            .checks
            .contains(&skill.value.to_lowercase())
    {
        let word = skill
            .value
            .trim_end_matches(" Check")
            .trim_end_matches(" check");
        let meant = foreign_skill(word).or(linter.vocabulary.skills().nearest(word).copied());
        report_skill(skill.value, skill.span, meant, linter);
    }
}

fn report_skill(typed: &str, span: Span, meant: Option<&str>, linter: &mut Linter<'_>) {
    let known = if meant.is_some() {
        String::new()
    } else {
        let skills = linter
            .vocabulary
            .skill_list
            .get_or_init(|| and_list(linter.book.skills()));
        format!("The Skills are {skills}. ")
    };
    let advice = format!("{known}List a new Skill under [vocabulary] `skills` in eem.toml.");
    let fault = UNKNOWN_SKILL.at(
        span,
        format!("{} is not a Skill", quoted(typed)),
        did_you_mean(meant, &advice),
    );
    linter.report(fault.guess(meant));
}

/// `in_prose` is for a span that includes the brackets.
pub fn check_trait(typed: &str, span: Span, in_prose: bool, linter: &mut Linter<'_>) {
    if !linter.book.base_packs.has_gap && linter.book.find_trait(typed).is_none() {
        let meant = linter.vocabulary.nearest_trait(typed).map(|name| {
            if in_prose {
                format!("[{name}]")
            } else {
                name.into()
            }
        });
        let is_entry = |pack: &IndexedPack| {
            Kind::all().any(|kind| {
                pack.get(Id::new(pack.id(), kind, &slug(typed)).as_str())
                    .is_some()
            })
        };
        let meant = (in_prose && linter.book.packs().any(is_entry))
            .then(|| format!("[[{typed}]]"))
            .or(meant);
        let is_secret = in_prose && Callout::parse(typed) == Some(Callout::Secret);
        let meant = if is_secret {
            Some("[!secret]".into())
        } else {
            meant
        };
        let advice = match (&meant, in_prose) {
            _ if is_secret => "Only a box that starts with > [!secret] is kept from the players.",
            (Some(_), _) => "",
            (None, true) => {
                "Define it in a [[trait_table]]. If it is not a trait, use parentheses, or a \
                 backslash before the bracket."
            }
            (None, false) => "Define it in a [[trait_table]].",
        };
        let message = format!("no trait table defines {}", quoted(&format!("[{typed}]")));
        linter.report(
            UNKNOWN_TRAIT
                .at(span, message, did_you_mean(meant.as_deref(), advice))
                .guess(meant),
        );
    }
}

pub fn check_prose(prose: &Prose, words: &[Word<'_>], linter: &mut Linter<'_>) {
    for mark in prose
        .marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Trait))
    {
        let name = &prose.words[mark.range.start + 1..mark.range.end - 1];
        // A ticked box and an editor's note are not traits.
        if name.chars().nth(1).is_some() && name != "sic" {
            check_trait(name, prose.span(mark.range.clone()), true, linter);
        }
    }
    for pair in words.windows(2).filter(|pair| {
        matches!(
            pair[1].text,
            "Check" | "Checks" | "check" | "checks" | "CHECK"
        ) && pair[1].follows()
    }) {
        let word = &pair[0];
        if word.text.starts_with(char::is_uppercase)
            && !linter.vocabulary.checks.contains(&word.text.to_lowercase())
        {
            let meant = foreign_skill(word.text)
                .or_else(|| near_miss(word.text, linter.vocabulary.skills()));
            if meant.is_some() && !linter.book.base_packs.has_gap {
                report_skill(word.text, prose.span(word.start..word.end()), meant, linter);
            }
        }
    }
    let mut rest = words;
    while let Some(first) = rest.iter().position(Word::is_in_capitals) {
        let goes_on =
            |word: &&Word<'_>| word.is_in_capitals() && (word.follows() || word.gap == "-");
        let (run, after) =
            rest[first..].split_at(1 + rest[first + 1..].iter().take_while(goes_on).count());
        check_capitals(prose, run, linter);
        rest = after;
    }
}

/// Longer runs of capitals are headings or shouts.
fn check_capitals(prose: &Prose, run: &[Word<'_>], linter: &mut Linter<'_>) {
    let range = run[0].start..run[run.len() - 1].end();
    let typed = &prose.words[range.clone()];
    if run.len() > 3 || typed.len() < 4 || linter.book.find_condition(typed).is_some() {
        return;
    }
    let typed = typed.replace('\n', " ");
    let conditions = linter
        .vocabulary
        .condition_speller
        .get_or_init(|| speller(linter.book.condition_names()));
    if let Some(meant) = near_miss(&typed, conditions).map(str::to_uppercase) {
        let help = did_you_mean(Some(&meant), "Define a new Condition with [[condition]].");
        linter.report(
            UNKNOWN_CONDITION
                .at(
                    prose.span(range),
                    format!("{} is not a Condition", quoted(&typed)),
                    help,
                )
                .guess(Some(meant)),
        );
    }
}
