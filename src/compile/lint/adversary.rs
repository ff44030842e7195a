use std::collections::HashMap;

use super::{Linter, creature, fight, level_tags, variant, vocabulary};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::{or_list, quoted};
use crate::compile::parse::kinds::adversary as source;
use crate::compile::parse::read::Field;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::adversary::{ACTIONS, ATTEMPTS, Adversary, AdversaryType, Attempts, Gate};
use crate::game::value::dice::Dice;
use crate::game::value::id::name_key;

pub static PARLEY_RANGE: Rule = Rule {
    code: "parley-range",
    level: DefaultLevel::Error,
    rule: "Parley and Wrangle run from 0 to 2.",
    why: "The number is how many times the PCs may try in one Conflict. To make an adversary \
          harder to win over, lower it or add \"(D)\" for Disadvantage.",
    examples: Some(Examples {
        bad: creature!("attack = 1\nparley = 3"),
        good: creature!("attack = 1\nparley = 2"),
    }),
};

pub static PARLEY_TYPE: Rule = Rule {
    code: "parley-type",
    level: DefaultLevel::Error,
    rule: "Creatures have Parley, critters have Wrangle, and creepers have neither.",
    why: "A creature can be reasoned with. A critter is an animal, to be handled with Wilderness. \
          A creeper is more hazard than beast.",
    examples: Some(Examples {
        bad: creature!("attack = 1\ntype = \"critter\"\nparley = 1"),
        good: creature!("attack = 1\ntype = \"critter\"\nwrangle = 1"),
    }),
};

pub static ACTIONS_RANGE: Rule = Rule {
    code: "actions-range",
    level: DefaultLevel::Error,
    rule: "An adversary has 1 to 4 Actions.",
    why: "The game stops at 4 Actions a round, which only the SRD's Dragon and Kraken have. \
          The least, 1, is inferred from its stat blocks. So is all of this for a creeper, as our \
          copy of the SRD lacks their special rules.",
    examples: Some(Examples {
        bad: creature!("attack = 1\nparley = 1\nactions = 5"),
        good: creature!("attack = 1\nparley = 1\nactions = 2"),
    }),
};

pub static ABILITY_GATE: Rule = Rule {
    code: "ability-gate",
    level: DefaultLevel::Error,
    rule: "An ability is limited only to Classes and sizes that its adversary can have.",
    why: "An ability for Champions would never be used by an adversary that is always a Goon or \
          Bruiser.",
    examples: Some(Examples {
        bad: creature!(
            "attack = 1\nparley = 1\n\
             ability = [{ name = \"Bellow (C)\", text = \"Wakes the fen.\" }]"
        ),
        good: creature!(
            "attack = 1\nparley = 1\n\
             ability = [{ name = \"Bellow (B)\", text = \"Wakes the fen.\" }]"
        ),
    }),
};

pub static DUPLICATE_ABILITY: Rule = Rule {
    code: "duplicate-ability",
    level: DefaultLevel::Error,
    rule: "The abilities of one entry have different names.",
    why: "Players and variants call on an ability by its name. Two alike are usually a copy that \
          was not finished.",
    examples: Some(Examples {
        bad: creature!(
            "attack = 1\nparley = 1\nability = [{ name = \"Hop\", text = \"Far.\" }, { name = \
             \"Hop\", text = \"High.\" }]"
        ),
        good: creature!(
            "attack = 1\nparley = 1\nability = [{ name = \"Hop\", text = \"Far.\" }, { name = \
             \"Leap\", text = \"High.\" }]"
        ),
    }),
};

pub static STAT_OUTLIER: Rule = Rule {
    code: "stat-outlier",
    level: DefaultLevel::Warn,
    rule: "No SRD adversary has Attack or Defense beyond ±3, Block over 3, or Dread over 1d12.",
    why: "A Check's modifiers never add up to more than ±3, so a larger stat is mostly wasted, \
          and is often a number from another game. Give a mighty adversary more Actions or an \
          ability.",
    examples: Some(Examples {
        bad: creature!("parley = 1\nattack = 7"),
        good: creature!("parley = 1\nattack = 3"),
    }),
};

/// An adversary's stats, each with the place at which a fault in it is reported.
struct Stats<'a> {
    attack: Option<(i32, Span)>,
    defense: Option<(i32, Span)>,
    block: Option<(i32, Span)>,
    dread: Option<(&'a Dice, Span)>,
    actions: Option<(i32, Span)>,
}

/// Where an inherited value is reported: at `extends`, unless the parent has been told already.
struct Places<'a, 'n>(&'a Notes<'n>);

impl Places<'_, '_> {
    fn of<T>(&self, field: &Field<T>, rule: &Rule) -> Option<Span> {
        let Places(notes) = self;
        if field.is_absent() && notes.parent.is_none_or(|parent| parent.allows(rule.code)) {
            return notes.extends.as_ref().map(|extends| extends.span);
        }
        field.span()
    }
}

pub fn check(
    source: &source::Adversary,
    adversary: &Adversary,
    notes: &Notes<'_>,
    linter: &mut Linter<'_>,
) {
    let places = Places(notes);
    if let Some((levels, span)) = adversary
        .level
        .zip(places.of(&source.level, &level_tags::LEVEL_RANGE))
    {
        level_tags::check_range(levels, span, linter);
    }
    if let Some((levels, span)) = source.level.at() {
        level_tags::check_limit(*levels, span, linter);
    }
    check_talk(source, adversary, &places, linter);
    let stats = Stats {
        attack: adversary
            .attack
            .zip(places.of(&source.attack, &STAT_OUTLIER)),
        defense: adversary
            .defense
            .zip(places.of(&source.defense, &STAT_OUTLIER)),
        block: Some(adversary.block).zip(places.of(&source.block, &STAT_OUTLIER)),
        dread: adversary
            .dread
            .as_ref()
            .zip(places.of(&source.dread, &STAT_OUTLIER)),
        actions: Some(adversary.actions).zip(places.of(&source.actions, &ACTIONS_RANGE)),
    };
    check_stats(adversary, &stats, linter);
    variant::check(source, adversary, notes, linter);
    check_fights(source, adversary, linter);
    for set in source
        .ability
        .values()
        .filter_map(|ability| ability.set.get())
    {
        let stats = Stats {
            attack: set.attack.copied().zip(set.attack.span()),
            defense: set.defense.copied().zip(set.defense.span()),
            block: set.block.number().zip(set.block.span()),
            dread: set.dread.at(),
            actions: set.actions.copied().zip(set.actions.span()),
        };
        check_stats(adversary, &stats, linter);
    }

    for word in source.descriptors.items() {
        vocabulary::check_descriptor(&word.value.0, word.span, linter);
    }
    if source.extends.is_absent() || adversary.extends.is_some() {
        for ability in source.ability.values() {
            check_gates(ability, source, adversary, linter);
        }
    }
    let names = source
        .ability
        .values()
        .filter_map(|ability| ability.name.at());
    check_distinct(
        names.map(|(name, span)| (Gate::split_from(&name.0).0, span)),
        linter,
    );
}

fn check_talk(
    source: &source::Adversary,
    adversary: &Adversary,
    places: &Places<'_, '_>,
    linter: &mut Linter<'_>,
) {
    let name = &adversary.head.name;
    let keys = [
        (
            "Parley",
            &source.parley,
            adversary.parley,
            AdversaryType::Creature,
        ),
        (
            "Wrangle",
            &source.wrangle,
            adversary.wrangle,
            AdversaryType::Critter,
        ),
    ];
    for (word, field, value, owner) in keys {
        let Some(value) = value else { continue };
        if !ATTEMPTS.contains(&value.attempts)
            && let Some(span) = places.of(field, &PARLEY_RANGE)
        {
            let help =
                "Use 0, 1 or 2. For a stubborn adversary, \"1 (D)\" gives the PCs Disadvantage.";
            let fault =
                PARLEY_RANGE.at(span, format!("{name} has {word} {}", value.attempts), help);
            linter.report(if field.is_absent() {
                fault.label("inherited from here")
            } else {
                let nearest = Attempts {
                    attempts: value.attempts.clamp(0, 2),
                    ..value
                };
                fault.guess(Some(if value.disadvantage {
                    format!("\"{nearest}\"")
                } else {
                    nearest.to_string()
                }))
            });
        }

        if adversary.r#type == owner || source.r#type.is_broken() {
            continue;
        }
        let Some(span) = field.key().or(places.of(field, &PARLEY_TYPE)) else {
            continue;
        };
        let other = if owner == AdversaryType::Creature {
            "wrangle"
        } else {
            "parley"
        };
        let has_both = adversary.parley.is_some() && adversary.wrangle.is_some();
        let can_swap =
            adversary.r#type != AdversaryType::Creeper && !has_both && !field.is_absent();
        let advice = if can_swap {
            format!("Write `{other}` instead")
        } else {
            "Remove this line".into()
        };
        let owner = owner.to_string().to_lowercase();
        let help = format!("{advice}, or make it a {owner} with type = \"{owner}\".");
        let message = format!(
            "{name} is a {}, but has {word}",
            adversary.r#type.to_string().to_lowercase()
        );
        let fault = PARLEY_TYPE
            .at(span, message, help)
            .guess(can_swap.then_some(other));
        linter.report(
            source
                .r#type
                .span()
                .into_iter()
                .fold(fault, |fault, span| fault.related(span, "its type")),
        );
    }
}

fn check_stats(adversary: &Adversary, stats: &Stats<'_>, linter: &mut Linter<'_>) {
    let (name, is_creeper) = (
        &adversary.head.name,
        adversary.r#type == AdversaryType::Creeper,
    );
    if let Some((actions, span)) = stats
        .actions
        .filter(|(actions, _)| !ACTIONS.contains(actions))
    {
        linter.report(ACTIONS_RANGE.at(
            span,
            format!("{name} has {actions} Actions"),
            match is_creeper {
                true => {
                    "Use 1, 2, 3 or 4, or leave `actions` out. eemc's copy of the SRD lacks \
                         the rules for creepers, so it infers this from other adversaries."
                }
                false => "Use 1, 2, 3 or 4.",
            },
        ));
    }
    let mut outlier = |span, stat: String, usual: &str| {
        let help =
            format!("Use {usual}, or if you mean it, add allow = [\"stat-outlier\"] to the entry.");
        linter.report(STAT_OUTLIER.at(span, format!("{name} has {stat}"), help));
    };
    for (word, stat) in [("Attack", stats.attack), ("Defense", stats.defense)] {
        if let Some((value, span)) = stat.filter(|(value, _)| value.abs() > 3) {
            outlier(
                span,
                format!("{word} {value:+}"),
                "a modifier from -3 to +3",
            );
        }
    }
    if let Some((block, span)) = stats.block.filter(|(block, _)| *block > 3) {
        outlier(span, format!("Block {block}"), "0 to 3");
    }
    if let Some((dread, span)) = stats
        .dread
        .filter(|(dread, _)| dread.mean() > Dice::new(1, 12).mean())
    {
        outlier(
            span,
            format!("Dread {dread}, which averages {}", dread.mean()),
            "1d12 (which averages 6.5) or less",
        );
    }
}

fn check_fights(source: &source::Adversary, adversary: &Adversary, linter: &mut Linter<'_>) {
    for ability in source.ability.values() {
        let Some(keys) = ability.fight.get() else {
            continue;
        };
        fight::check(keys, linter);

        if let Some((call_keys, name)) = keys.reinforcements.get().zip(ability.name.text()) {
            let name = Gate::split_from(name).0;
            let built = adversary.abilities.iter().find(|one| one.name == name);
            if let Some(call) = built.and_then(|one| one.fight.as_ref()?.reinforcements.as_ref()) {
                fight::check_call(call_keys, call, adversary, linter);
            }
        }
    }
}

fn check_gates(
    ability: &source::Ability,
    source: &source::Adversary,
    adversary: &Adversary,
    linter: &mut Linter<'_>,
) {
    let in_name = ability.name.at().into_iter().flat_map(|(name, span)| {
        Gate::split_from(&name.0)
            .1
            .into_iter()
            .map(move |gate| (gate, span))
    });
    let gates = in_name.chain(
        ability
            .only
            .items()
            .iter()
            .map(|gate| (gate.value, gate.span)),
    );
    for (gate, span) in gates.filter(|(gate, _)| !adversary.can_be(*gate)) {
        let name = &adversary.head.name;
        let (key, wanted, can_be, key_span) = match gate {
            Gate::Class(_)
                if adversary.classes.is_empty() && adversary.r#type != AdversaryType::Creeper =>
            {
                continue;
            }
            Gate::Size(_) if source.size.count().is_none() => continue,
            Gate::Class(class) => (
                "classes",
                class.to_string(),
                or_list(&adversary.classes),
                source.classes.span(),
            ),
            Gate::Size(size) => (
                "size",
                size.to_string(),
                or_list(&adversary.sizes),
                source.size.span(),
            ),
        };
        let now = if can_be.is_empty() {
            format!("{name} has no `{key}`")
        } else {
            format!("{name} is {can_be}")
        };
        let help =
            format!("{now}. Add {wanted} to `{key}`, or limit the ability to something else.");
        let article = if gate.is_class() { "a " } else { "" };
        let fault = ABILITY_GATE.at(
            span,
            format!("this ability needs {name} to be {article}{wanted}, which it never is"),
            help,
        );
        linter.report(
            key_span
                .into_iter()
                .fold(fault, |fault, span| fault.related(span, "what it can be")),
        );
    }
}

pub fn check_distinct<'a>(names: impl Iterator<Item = (&'a str, Span)>, linter: &mut Linter<'_>) {
    let mut first_with = HashMap::new();
    for (name, span) in names {
        let key = name_key(name);
        let first = *first_with.entry(key).or_insert(span);
        if first != span {
            let message = format!("there is already an ability called {}", quoted(name));
            let fault = DUPLICATE_ABILITY.at(
                span,
                message,
                "Rename one of them, or join the two into one.",
            );
            linter.report(fault.label("the second").related(first, "the first"));
        }
    }
}
