//! Each key of an ability's `fight` has an effect.

use super::{Linter, creature};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::{or_list, quoted};
use crate::compile::parse::kinds::fight as source;
use crate::compile::parse::read::{Field, Record};
use crate::game::model::adversary::Adversary;
use crate::game::model::fight::Occasion::{
    Action, Always, Attack, Attacked, Counterattack, Defeated, Hit, Never, Round, Start,
};
use crate::game::model::fight::{Occasion, Reinforcements};
use crate::game::value::keyword::Keyword;

pub static FIGHT_KEYS: Rule = Rule {
    code: "fight-keys",
    level: DefaultLevel::Error,
    rule: "The keys of an ability's `fight` suit its `when`, and each other.",
    why: "`eemc fight` would report the ability as modelled, and yet pass over a part of it.",
    examples: Some(Examples {
        bad: creature!(
            "attack = 1\nparley = 1\n\n[[adversary.ability]]\nname = \"Spit\"\n\
             text = \"A ranged Attack.\"\nfight = { when = \"hit\", ranged = true }"
        ),
        good: creature!(
            "attack = 1\nparley = 1\n\n[[adversary.ability]]\nname = \"Spit\"\n\
             text = \"A ranged Attack.\"\nfight = { when = \"attack\", ranged = true }"
        ),
    }),
};

/// A key that the author gave, and where.
type Given = Option<(&'static str, Span)>;

pub fn check(fight: &source::Fight, linter: &mut Linter<'_>) {
    let Some((&when, when_span)) = fight.when.at() else {
        return;
    };
    let faults_before = linter.faults.len();

    let mut does_something = false;
    for (given, suits, is_effect) in uses(fight) {
        let Some((key, span)) = given else { continue };
        does_something |= is_effect;
        if !suits.contains(&when) {
            let message = format!("`{key}` does nothing with when = {}", typed(when));
            let choices = or_list(suits.iter().copied().map(typed));
            let help = format!("Remove it, or change `when` to {choices}.");
            let fault = FIGHT_KEYS.at(span, message, help);
            linter.report(fault.related(when_span, "when it is used"));
        }
    }
    if linter.faults.len() > faults_before {
        return;
    }

    check_pairs(fight, when, linter);
    // What could not be read may have been the ability's effect.
    let is_whole = !fight.has_broken_key() && linter.faults.len() == faults_before;
    if is_whole && !does_something && when != Never {
        linter.report(FIGHT_KEYS.at(
            when_span,
            "this `fight` says when the ability is used, but not what it does",
            "Add a key such as `dread` or `conditions`. If the ability changes nothing in a \
             fight, write when = \"never\".",
        ));
    }
}

/// Each key, the occasions that it suits, and whether it has an effect by itself.
fn uses(fight: &source::Fight) -> [(Given, &'static [Occasion], bool); 22] {
    const LIMITED: &[Occasion] = &[
        Attack,
        Counterattack,
        Hit,
        Action,
        Round,
        Attacked,
        Defeated,
    ];
    const AIMED: &[Occasion] = &[Attack, Action, Start, Round, Defeated];
    const HITS: &[Occasion] = &[Attack, Counterattack, Hit];
    const DREADFUL: &[Occasion] = &[Attack, Counterattack, Action, Start, Round, Defeated];
    const HARMFUL: &[Occasion] = &[Attack, Counterattack, Hit, Action, Start, Round, Defeated];
    const HINDERING: &[Occasion] = &[
        Attack,
        Counterattack,
        Hit,
        Action,
        Start,
        Round,
        Attacked,
        Defeated,
    ];
    const CALLS: &[Occasion] = &[Action, Start, Round, Defeated];
    const ANY: &[Occasion] = &[
        Always,
        Attack,
        Counterattack,
        Hit,
        Action,
        Start,
        Round,
        Attacked,
        Defeated,
    ];

    let (is_attack, calls) = (fight.when.copied() == Some(Attack), &fight.reinforcements);
    [
        (given("every", &fight.every), LIMITED, false),
        (set("once", &fight.once), LIMITED, false),
        (given("targets", &fight.targets), AIMED, is_attack),
        (set("everyone", &fight.everyone), AIMED, is_attack),
        (given("dread", &fight.dread), DREADFUL, true),
        (
            set("advantage", &fight.advantage),
            &[Attack, Counterattack, Always],
            true,
        ),
        (set("ranged", &fight.ranged), &[Attack], true),
        (set("hit_and_run", &fight.hit_and_run), &[Attack], true),
        (given("on", &fight.on), HITS, false),
        (given("extra_dread", &fight.extra_dread), HITS, true),
        (given("conditions", &fight.conditions), HARMFUL, true),
        (given("rounds", &fight.rounds), HARMFUL, false),
        (set("disadvantage", &fight.disadvantage), HINDERING, true),
        (given("check", &fight.check), HARMFUL, false),
        (given("resist", &fight.resist), HARMFUL, false),
        (given("results", &fight.results), HARMFUL, true),
        (set("half_dread", &fight.half_dread), &[Attacked], true),
        (given("reinforcements", calls), CALLS, true),
        (set("first", &fight.first), ANY, true),
        (set("ignores_block", &fight.ignores_block), ANY, true),
        (set("half_from_blades", &fight.half_from_blades), ANY, true),
        (set("last_attack", &fight.last_attack), ANY, true),
    ]
}

/// Keys that need another, or rule it out.
fn check_pairs(fight: &source::Fight, when: Occasion, linter: &mut Linter<'_>) {
    let is_hit = matches!(when, Attack | Counterattack | Hit);
    let harm = given("conditions", &fight.conditions)
        .or(given("extra_dread", &fight.extra_dread))
        .or(set("disadvantage", &fight.disadvantage))
        .or(given("dread", &fight.dread).filter(|_| !is_hit));
    let results = given("results", &fight.results);
    let is_harmless = harm.or(results).is_none() && !fight.has_broken_key();
    let targets = given("targets", &fight.targets);
    let everyone = set("everyone", &fight.everyone);

    let mut needs = |key: Given, is_lacking: bool, other: &str| {
        if let Some((key, span)) = key.filter(|_| is_lacking) {
            let message = format!("`{key}` does nothing without {other}");
            linter.report(FIGHT_KEYS.at(span, message, format!("Add that, or remove `{key}`.")));
        }
    };
    let some_harm = "`conditions`, `disadvantage`, `results` or some Dread of the ability's own";
    let resist = given("resist", &fight.resist);
    needs(resist.or(results), fight.check.is_absent(), "`check`");
    needs(given("check", &fight.check), is_harmless, some_harm);
    needs(given("on", &fight.on), is_harmless, some_harm);
    needs(targets.or(everyone), is_harmless && !is_hit, some_harm);
    needs(
        given("rounds", &fight.rounds),
        fight.conditions.is_absent(),
        "`conditions`",
    );
    for result in fight.results.values() {
        needs(
            given("rounds", &result.rounds),
            result.conditions.is_absent(),
            "`conditions`",
        );
    }

    let rivals = [
        (given("every", &fight.every), set("once", &fight.once)),
        (targets, everyone),
        (harm.or(resist), results),
    ];
    for rivals in rivals {
        if let (Some((one, span)), Some((other, other_span))) = rivals {
            let message = format!("`{one}` and `{other}` contradict each other");
            let fault = FIGHT_KEYS.at(span, message, "Remove one of them.");
            linter.report(fault.related(other_span, "the other"));
        }
    }
}

/// Those who are called can have the Level and Class that the call gives them.
pub fn check_call(
    source: &source::Reinforcements,
    call: &Reinforcements,
    caller: &Adversary,
    linter: &mut Linter<'_>,
) {
    let called = match &call.adversary {
        Some(id) => linter.book.adversary(id),
        None => Some(caller),
    };
    let Some(called) = called else { return };

    let levels = called.level.zip(call.level);
    let is_off_level = levels.is_some_and(|(levels, level)| !levels.contains(level.into()));
    let is_off_class = !called.classes.is_empty()
        && call
            .class
            .is_some_and(|class| !called.classes.contains(&class));
    let wrong = [
        ("Level", source.level.span().filter(|_| is_off_level)),
        ("Class", source.class.span().filter(|_| is_off_class)),
    ];
    for (word, span) in wrong {
        let Some(span) = span else { continue };
        let message = format!("{} cannot have this {word}", quoted(&called.head.name));
        let help = format!("It comes at {}.", called.range_in_words());
        linter.report(FIGHT_KEYS.at(span, message, help));
    }
}

fn given<T>(key: &'static str, field: &Field<T>) -> Given {
    Some((key, field.key()?))
}

fn set(key: &'static str, flag: &Field<bool>) -> Given {
    given(key, flag).filter(|_| flag.copied() == Some(true))
}

fn typed(occasion: Occasion) -> String {
    format!("\"{}\"", occasion.word().to_lowercase())
}
