//! Holds a character against the rules for PCs.

use super::{Linter, adversary, item, level_tags};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::quoting;
use crate::base::words::{and_list, counted, quoted};
use crate::compile::parse::kinds::sheet as source;
use crate::compile::resolve::parts::MOST_GUESSED;
use crate::game::model::Entry;
use crate::game::model::character::Class;
use crate::game::model::pack::OTHER_CHECKS;
use crate::game::model::sheet::Character;
use crate::game::value::id::same_word;
use crate::game::value::range::Levels;

/// A character for the rules' examples, from their Vim on.
macro_rules! nettle {
    ($vim:literal, $lines:literal) => {
        concat!(
            "[[character]]\nname = \"Nettle\"\nclass = \"Ferrier\"\ncourage = 15\n\
             dread = \"1d6\"\nattributes = { vim = ",
            $vim,
            ", vigor = 1, knack = 0, knowhow = -1 }",
            $lines
        )
    };
}

macro_rules! ferrier {
    ($ability:literal) => {
        concat!(
            nettle!(2, "\nabilities = [\""),
            $ability,
            "\"]\n\n[[class]]\nname = \"Ferrier\"\ncourage = 13\ndread = \"1d6\"\n\
             ability = [{ level = 1, name = \"Row\", text = \"…\" }, \
             { level = 2, name = \"Steer\", text = \"…\" }]\nallow = [\"class-abilities\"]"
        )
    };
}

pub static CHARACTER_ATTRIBUTES: Rule = Rule {
    code: "character-attributes",
    level: DefaultLevel::Warn,
    rule: "A character's Attributes are +2, +1, +0 and -1, in any order.",
    why: "The SRD gives every PC those four modifiers.",
    examples: Some(Examples {
        bad: nettle!(3, ""),
        good: nettle!(2, ""),
    }),
};

pub static CHARACTER_SKILL: Rule = Rule {
    code: "character-skill",
    level: DefaultLevel::Warn,
    rule: "A character's Skills lie between -3 and +3.",
    why: "The SRD lets no Skill have a larger bonus or penalty.",
    examples: Some(Examples {
        bad: nettle!(2, "\nskills = { Might = 4 }"),
        good: nettle!(2, "\nskills = { Might = 3 }"),
    }),
};

pub static CHARACTER_ABILITIES: Rule = Rule {
    code: "character-abilities",
    level: DefaultLevel::Warn,
    rule: "A character's Abilities are their Class's, from their own Level or below.",
    why: "The sheet takes each one's text from the Class. For an Ability from elsewhere, give its \
          text: { name = \"Whistle\", text = \"…\" }.",
    examples: Some(Examples {
        bad: ferrier!("Steer"),
        good: ferrier!("Row"),
    }),
};

pub static OVERBURDENED: Rule = Rule {
    code: "overburdened",
    level: DefaultLevel::Warn,
    rule: "A character's equipment fits their Inventory Slots: 20 + Might + Vitality.",
    why: "A PC who carries more is OVERBURDENED. Every five (0) items fill one Slot. For a \
          Magnificent container's extra Slots, set `inventory_slots`.",
    examples: Some(Examples {
        bad: nettle!(
            2,
            "\nskills = { Might = -3, Vitality = -3 }\nequipment = [\"Anvil (3)\", \"Boat (3)\", \
             \"Churn (3)\", \"Door (3)\", \"Pike (3)\"]"
        ),
        good: nettle!(
            2,
            "\nskills = { Might = -3, Vitality = -3 }\nequipment = [\"Anvil (3)\", \"Boat (3)\", \
             \"Churn (3)\", \"Door (3)\"]"
        ),
    }),
};

pub fn check(source: &source::Character, character: &Character, linter: &mut Linter<'_>) {
    if let Some(span) = source.level.span() {
        level_tags::check_range(Levels::only(character.level), span, linter);
    }
    check_attributes(source, character, linter);
    check_skills(source, linter);
    for list in [&source.abilities, &source.perks, &source.quirks] {
        let names = list
            .values()
            .filter_map(|it| it.name.text().zip(it.name.span()));
        adversary::check_distinct(names, linter);
    }
    if let Some(Entry::Class(class)) = linter.book.named(&character.class) {
        check_abilities(source, character, class, linter);
    }

    item::check_wares(&source.equipment, &character.equipment, linter);
    let (used, slots) = (character.slots_used, character.inventory_slots);
    if let Some(key) = source.equipment.key().filter(|_| used > slots) {
        let name = &character.head.name;
        let message = format!("{name} fills {used} Inventory Slots, but has only {slots}");
        let surplus = counted(used.abs_diff(slots) as usize, "Slot");
        let help = format!("Leave {surplus} behind, or they start out OVERBURDENED.");
        linter.report(OVERBURDENED.at(key, message, help));
    }
}

fn check_attributes(source: &source::Character, character: &Character, linter: &mut Linter<'_>) {
    let is_unread = |it: &source::Attributes| {
        let fields = [&it.vim, &it.vigor, &it.knack, &it.knowhow];
        fields.iter().any(|field| field.is_broken())
    };
    let mut modifiers = character.attributes.modifiers();
    modifiers.sort_by(|a, b| b.cmp(a));
    if modifiers == [2, 1, 0, -1]
        || source.attributes.is_broken()
        || source.attributes.get().is_some_and(is_unread)
    {
        return;
    }

    let name = &character.head.name;
    let given = and_list(modifiers.map(|modifier| format!("{modifier:+}")));
    let help = "Give Vim, Vigor, Knack and Knowhow one each of +2, +1, +0 and -1";
    linter.report(match source.attributes.key() {
        Some(key) => {
            let message = format!("the Attributes of {name} are {given}");
            CHARACTER_ATTRIBUTES.at(key, message, format!("{help}."))
        }
        None => {
            let example = "attributes = { vim = 2, vigor = 1, knack = 0, knowhow = -1 }";
            let message = format!("{name} has no Attributes");
            let fault =
                CHARACTER_ATTRIBUTES.at(source.header, message, format!("{help}: {example}."));
            fault.lacking("attributes")
        }
    });
}

fn check_skills(source: &source::Character, linter: &mut Linter<'_>) {
    for (name, modifier) in source.skills.get().into_iter().flat_map(|map| &map.0) {
        let skill = quoted(&name.value);
        if OTHER_CHECKS.iter().any(|word| same_word(word, &name.value)) {
            let help = "Remove it. A character's Attack has a key of its own, `attack`.";
            linter.report(CHARACTER_SKILL.at(name.span, format!("{skill} is not a Skill"), help));
        } else if let Some(modifier) = modifier.filter(|modifier| modifier.abs() > 3) {
            let message = format!("{skill} is {modifier:+}");
            linter.report(CHARACTER_SKILL.at(name.span, message, "Keep it between -3 and +3."));
        }
    }
}

fn check_abilities(
    source: &source::Character,
    character: &Character,
    class: &Class,
    linter: &mut Linter<'_>,
) {
    let (who, level) = (&character.head.name, character.level);
    for feature in source.abilities.values() {
        let Some((name, span)) = feature.name.text().zip(feature.name.span()) else {
            continue;
        };
        match linter.book.offer(&character.class, name) {
            Some(ability) if ability.level > level && !source.level.is_broken() => {
                let (name, needed) = (ability.name, ability.level);
                let message = format!("{name} comes at Level {needed}, but {who} is Level {level}");
                let help = "Choose an earlier Ability, or raise the character's Level.";
                linter.report(CHARACTER_ABILITIES.at(span, message, help));
            }
            None if feature.text.is_absent() => {
                let known = class.abilities.iter().take(MOST_GUESSED);
                let meant = nearest(name, known.map(|it| it.name.as_str()));
                let message = format!("{} has no Ability called {}", class.head.name, quoted(name));
                let advice = "For one from elsewhere, give its `text` as well as its `name`.";
                let fault = CHARACTER_ABILITIES.at(span, message, did_you_mean(meant, advice));
                linter.report(fault.guess(meant.map(quoting::string)));
            }
            _ => {}
        }
    }
}
