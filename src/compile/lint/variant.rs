//! What an adversary inherits that its author may not expect.

use std::collections::HashSet;

use super::Linter;
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::quoting;
use crate::base::source::Span;
use crate::base::words::{or_list, with_article};
use crate::compile::parse::kinds::adversary as source;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::adversary::{Ability, Adversary, StatChanges, ability_key};
use crate::game::value::id::name_key;
use crate::game::value::keyword::{AdversaryClass, Keyword};

pub static STAT_OVERRIDDEN: Rule = Rule {
    code: "stat-overridden",
    level: DefaultLevel::Warn,
    rule: "An inherited ability neither hides nor weakens a stat that a variant gives.",
    why: "An inherited ability may `set` the same stat. If every Class of the variant has that \
          ability, the stat block prints a number that is never used. If the variant's number is \
          the better one, what made the parent stronger makes the variant weaker.",
    examples: Some(Examples {
        bad: "[[adversary]]\nname = \"Bog Chief\"\nextends = \"Bandit\"\nattack = 3",
        good: "[[adversary]]\nname = \"Bog Chief\"\nextends = \"Bandit\"\nattack = 3\n\
               without = [\"Bandit Leader\"]",
    }),
};

pub static INCOMPLETE_ABILITY: Rule = Rule {
    code: "incomplete-ability",
    level: DefaultLevel::Warn,
    rule: "An ability that a book borrows has all that its text refers to.",
    why: "Nine of the SRD's abilities rest on lists that eemc's copy lacks. A reader would be told \
          to roll on a list that is not in your book.",
    examples: Some(Examples {
        bad: "[[adversary]]\nname = \"Bog Drake\"\nextends = \"Drake\"",
        good: "[[adversary]]\nname = \"Bog Drake\"\nextends = \"Drake\"\n\
               without = [\"Drake Type\"]",
    }),
};

/// A stat that an ability can set.
struct Stat {
    word: &'static str,
    span: fn(&source::Adversary) -> Option<Span>,
    /// The higher, the better for the adversary.
    strength: fn(&StatChanges) -> Option<f64>,
}

const STATS: [Stat; 5] = [
    Stat {
        word: "Attack",
        span: |source| source.attack.span(),
        strength: |stats| stats.attack.map(f64::from),
    },
    Stat {
        word: "Defense",
        span: |source| source.defense.span(),
        strength: |stats| stats.defense.map(|defense| -f64::from(defense)),
    },
    Stat {
        word: "Block",
        span: |source| source.block.span(),
        strength: |stats| stats.block.map(f64::from),
    },
    Stat {
        word: "Dread",
        span: |source| source.dread.span(),
        strength: |stats| stats.dread.as_ref().map(|dread| dread.mean()),
    },
    Stat {
        word: "Actions",
        span: |source| source.actions.span(),
        strength: |stats| stats.actions.map(f64::from),
    },
];

pub fn check(
    source: &source::Adversary,
    variant: &Adversary,
    notes: &Notes<'_>,
    linter: &mut Linter<'_>,
) {
    let book = linter.book;
    let Some(parent) = variant.extends.as_ref().and_then(|id| book.adversary(id)) else {
        return;
    };
    let names = source.ability.values().filter_map(|own| own.name.text());
    let own: HashSet<String> = names.map(ability_key).collect();
    let mut inherited: Vec<&Ability> = variant.abilities.iter().collect();
    inherited.retain(|ability| ability.set.is_some() || ability.lacks.is_some());
    inherited.retain(|ability| !own.contains(&name_key(&ability.name)));

    // A parent in this pack has been told already.
    if let (Some(extends), None) = (&notes.extends, notes.parent) {
        for ability in &inherited {
            let help = format!(
                "Write your own ability of that name, or drop it with without = [{}].",
                quoting::string(&ability.name)
            );
            report_lack(ability, extends.span, help, linter);
        }
    }

    if inherited.iter().any(|ability| ability.set.is_some()) {
        for stat in &STATS {
            if let Some(span) = (stat.span)(source) {
                check_stat(stat, span, variant, parent, &inherited, linter);
            }
        }
    }
}

/// An embed prints another pack's adversary as it is.
pub fn check_embeds(notes: &Notes<'_>, linter: &mut Linter<'_>) {
    let book = linter.book;
    for embed in notes.embeds.iter().filter(|id| !book.is_own(&id.value)) {
        let Some(adversary) = book.adversary(&embed.value) else {
            continue;
        };
        for ability in &adversary.abilities {
            let help = "Link to it without the `!`, or embed a variant that `extends` it and has \
                        your own ability of that name.";
            report_lack(ability, embed.span, help.into(), linter);
        }
    }
}

fn report_lack(ability: &Ability, span: Span, help: String, linter: &mut Linter<'_>) {
    if let Some(lack) = &ability.lacks {
        let message = format!("{} would be printed without {lack}", ability.name);
        linter.report(INCOMPLETE_ABILITY.at(span, message, help));
    }
}

fn check_stat(
    stat: &Stat,
    span: Span,
    variant: &Adversary,
    parent: &Adversary,
    inherited: &[&Ability],
    linter: &mut Linter<'_>,
) {
    let strength = stat.strength;
    let (own, parents) = (strength(&variant.stats()), strength(&parent.stats()));

    // Each Class at which an inherited ability has the last word, and what it says.
    let mut overrides: Vec<(AdversaryClass, &str, f64)> = Vec::new();
    for &class in &variant.classes {
        let in_play = variant.at(1, class);
        let sets = |ability: &Ability| ability.set.as_ref().and_then(strength);
        let mut abilities = in_play.abilities.iter();
        let last = abilities.rfind(|one| in_play.is_sure_of(one) && sets(one).is_some());
        let cause = inherited
            .iter()
            .find(|cause| last.is_some_and(|last| last.name == cause.name));
        if let Some(cause) = cause
            && let Some(value) = sets(cause).filter(|value| Some(*value) != own)
        {
            overrides.push((class, &cause.name, value));
        }
    }

    // An ability that weakens the parent too is meant to.
    let is_never_used = overrides.len() == variant.classes.len();
    if !is_never_used {
        overrides.retain(|(.., value)| Some(*value) < own && Some(*value) >= parents);
    }
    let Some(&(_, name, _)) = overrides.last() else {
        return;
    };

    let word = stat.word;
    let message = if is_never_used {
        format!("this is never used, as the inherited {name} sets the {word} too")
    } else {
        let classes = or_list(overrides.iter().map(|(class, ..)| class.word()));
        format!(
            "{} is weaker than this as {}, as the inherited {name} sets the {word} too",
            variant.head.name,
            with_article(&classes)
        )
    };
    let help = format!(
        "Drop it with without = [{}], or replace it with your own ability of that name.",
        quoting::string(name)
    );
    linter.report(STAT_OVERRIDDEN.at(span, message, help));
}
