use std::collections::HashSet;

use super::{Linter, adversary, item, level_tags};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::words::{and_list, counted, for_count, quoted};
use crate::compile::parse::kinds::character::{Class, Folk, Homeland};
use crate::game::model::pack::OTHER_CHECKS;
use crate::game::value::range::Levels;

/// A Homeland for the rules' examples, from its last Proficiency and its last item.
macro_rules! homeland {
    ($proficiency:literal, $item:literal) => {
        concat!(
            "[[homeland]]\nname = \"Reed Beds\"\n\
             proficiencies = [\"Boating\", \"Fishing\", \"Hiding\", \"Weaving\"",
            $proficiency,
            "]\nequipment = [\"Net (1)\", \"Oar (2)\", \"Hat (1)\", \"Pot (1)\", \"Cup (0)\", \
             \"Knife (1)\", \"Bait (0)\"",
            $item,
            "]"
        )
    };
}
pub(super) use homeland;
pub const SOUND_HOMELAND: &str = homeland!(", \"Swimming\"", ", \"Lantern (1)\"");

pub static HOMELAND_PROFICIENCIES: Rule = Rule {
    code: "homeland-proficiencies",
    level: DefaultLevel::Error,
    rule: "A Homeland offers 5 or 6 different Proficiencies.",
    why: "Players choose among them, and the SRD gives every Homeland a choice of that size.",
    examples: Some(Examples {
        bad: homeland!("", ", \"Lantern (1)\""),
        good: SOUND_HOMELAND,
    }),
};

pub static HOMELAND_EQUIPMENT: Rule = Rule {
    code: "homeland-equipment",
    level: DefaultLevel::Error,
    rule: "A Homeland comes with 8 items.",
    why: "They are a new PC's belongings, and the SRD gives every Homeland the same number.",
    examples: Some(Examples {
        bad: homeland!(", \"Swimming\"", ""),
        good: SOUND_HOMELAND,
    }),
};

macro_rules! folk {
    ($quirk:literal) => {
        concat!(
            homeland!(", \"Swimming\"", ", \"Lantern (1)\""),
            "\n\n[[folk]]\nname = \"Reedling\"\nsize = \"Small\"\nbonuses = [\"Sneak\"]\n\
             penalties = [\"Might\"]\n",
            "homelands = [\"Reed Beds\"]\n\
             perk = [{ name = \"Bendy\", type = \"ancestry\", text = \"Fits any gap.\" },\n",
            "        { name = \"Piper\", type = \"culture\", text = \"Plays any reed.\" }]",
            $quirk
        )
    };
}

pub static FOLK_OPTIONS: Rule = Rule {
    code: "folk-options",
    level: DefaultLevel::Error,
    rule: "A Folk offers two or more Perks, and at least one Quirk, Skill bonus, Skill penalty \
           and Homeland.",
    why: "A player picks a bonus, a penalty and a Homeland, and then either one Perk, or two \
          Perks and a Quirk.",
    examples: Some(Examples {
        bad: folk!(""),
        good: folk!(
            "\nquirk = [{ name = \"Rustles\", type = \"ancestry\", text = \"Is heard in any \
             wind.\" }]"
        ),
    }),
};

pub static FOLK_SKILL: Rule = Rule {
    code: "folk-skill",
    level: DefaultLevel::Warn,
    rule: "A Folk's bonuses and penalties are to Skills.",
    why: "A player picks one Skill from each list. Attack is a Stat, and \"Any\" names no Skill.",
    examples: Some(Examples {
        bad: "[[folk]]\nname = \"Eelkin\"\nsize = \"small\"\nbonuses = [\"Attack\"]\n\
              allow = [\"folk-options\"]",
        good: "[[folk]]\nname = \"Eelkin\"\nsize = \"small\"\nbonuses = [\"Might\"]\n\
               allow = [\"folk-options\"]",
    }),
};

macro_rules! class {
    ($($level:literal)*) => {
        concat!(
            "[[class]]\nname = \"Ferrier\"\ncourage = 13\ndread = \"1d6\"\nability = [\n",
            $("  { level = ", $level, ", name = \"Row ", $level, "\", text = \"…\" }, ",
              "{ level = ", $level, ", name = \"Steer ", $level, "\", text = \"…\" },\n",)*
            "]"
        )
    };
}

pub static CLASS_ABILITIES: Rule = Rule {
    code: "class-abilities",
    level: DefaultLevel::Warn,
    rule: "A Class has two Abilities at each Level from 1 to 10.",
    why: "A PC has the use of both Abilities of their Level, and masters one as they move on. \
          This only warns, so that an unfinished Class can be playtested.",
    examples: Some(Examples {
        bad: class!(1 2),
        good: class!(1 2 3 4 5 6 7 8 9 10),
    }),
};

pub fn check_homeland(homeland: &Homeland, linter: &mut Linter<'_>) {
    let name = homeland.name.text().unwrap_or("this Homeland");
    if let Some((key, listed)) = homeland
        .proficiencies
        .key()
        .zip(homeland.proficiencies.count())
    {
        let mut seen = HashSet::new();
        let repeats: Vec<_> = homeland
            .proficiencies
            .items()
            .iter()
            .filter(|item| !seen.insert(item.value.0.to_lowercase()))
            .collect();
        if !(5..=6).contains(&listed) || !repeats.is_empty() {
            let help = match (repeats.first(), seen.len()) {
                (Some(repeat), _) => {
                    format!(
                        "{} is listed twice. List 5 or 6, each once.",
                        quoted(&repeat.value.0)
                    )
                }
                (None, few @ ..5) => format!("Add {} or {} more.", 5 - few, 6 - few),
                (None, many) => format!("Remove {} or {} of them.", many - 6, many - 5),
            };
            let message = match repeats.len() {
                0 => format!("{name} has {}", counted(listed, "Proficiency")),
                _ => format!("{name} repeats a Proficiency"),
            };
            let fault = HOMELAND_PROFICIENCIES.at(key, message, help);
            linter.report(repeats.first().into_iter().fold(fault, |fault, repeat| {
                fault.related(repeat.span, "the repeat")
            }));
        }
    }
    if let Some((key, count)) = homeland
        .equipment
        .key()
        .zip(homeland.equipment.count())
        .filter(|(_, count)| *count != 8)
    {
        let help = if count == 1 {
            "List eight, each in its own quotes: [\"Rope (1)\", \"Lantern (1)\", …].".into()
        } else if count < 8 {
            format!("Add {} more.", 8 - count)
        } else {
            format!("Remove {} of them.", count - 8)
        };
        linter.report(HOMELAND_EQUIPMENT.at(
            key,
            format!("{name} has {}", counted(count, "item")),
            help,
        ));
    }
    for piece in homeland.equipment.items() {
        item::check_equipment(piece, linter);
    }
}

pub fn check_folk(folk: &Folk, name: &str, linter: &mut Linter<'_>) {
    for skill in folk.bonuses.items().iter().chain(folk.penalties.items()) {
        let mut others = OTHER_CHECKS.iter();
        if let Some(word) = others.find(|word| word.eq_ignore_ascii_case(&skill.value.0)) {
            let help =
                "List the Skills that a player may pick from. A Perk or a Quirk can do the rest.";
            linter.report(FOLK_SKILL.at(
                skill.span,
                format!("{} is not a Skill", quoted(word)),
                help,
            ));
        }
    }

    let options = [
        (
            folk.perk.count(),
            2,
            if folk.perk.count() == Some(1) {
                "a second Perk"
            } else {
                "Perks"
            },
            "`perk`",
        ),
        (folk.quirk.count(), 1, "a Quirk", "`quirk`"),
        (folk.bonuses.count(), 1, "a Skill bonus", "`bonuses`"),
        (folk.penalties.count(), 1, "a Skill penalty", "`penalties`"),
        (folk.homelands.count(), 1, "a Homeland", "`homelands`"),
    ];
    let lacking = options
        .into_iter()
        .filter(|(count, least, ..)| count.is_some_and(|count| count < *least));
    let (what, keys): (Vec<_>, Vec<_>) = lacking.map(|(_, _, what, key)| (what, key)).unzip();
    if !what.is_empty() {
        linter.report(FOLK_OPTIONS.at(
            folk.header,
            format!("{name} lacks {}", and_list(what)),
            format!("Add to {}.", and_list(keys)),
        ));
    }
}

pub fn check_class(class: &Class, name: &str, linter: &mut Linter<'_>) {
    let levels: Vec<_> = class
        .ability
        .values()
        .filter_map(|ability| ability.level.at())
        .collect();
    for (level, span) in &levels {
        level_tags::check_range(Levels::only(**level), *span, linter);
    }
    adversary::check_distinct(
        class
            .ability
            .values()
            .filter_map(|ability| Some((ability.name.text()?, ability.name.span()?))),
        linter,
    );
    let count_at = |level: i32| levels.iter().filter(|(found, _)| **found == level).count();
    let uneven: Vec<(i32, usize)> = (1..=10)
        .map(|level| (level, count_at(level)))
        .filter(|(_, count)| *count != 2)
        .collect();
    if !uneven.is_empty() && class.ability.count() == Some(levels.len()) {
        let runs = uneven
            .chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1)
            .map(|run| {
                let levels = Levels {
                    min: run[0].0,
                    max: run[run.len() - 1].0,
                };
                format!("{} at {} {levels}", run[0].1, for_count(run.len(), "Level"))
            });
        let help = format!("It has {}. Give each Level two.", and_list(runs));
        linter.report(CLASS_ABILITIES.at(
            class.header,
            format!("{name} does not have two Abilities at every Level"),
            help,
        ));
    }
}
