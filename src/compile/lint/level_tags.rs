use super::{Linter, one_row};
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::table::Mention;
use crate::game::prose::MarkKind;
use crate::game::value::level_tag::Flaw;
use crate::game::value::range::Levels;

pub static LEVEL_RANGE: Rule = Rule {
    code: "level-range",
    level: DefaultLevel::Error,
    rule: "Levels run from 1 to 10.",
    why: "That holds for adversaries and for PCs. For a tougher fight, raise the Class or the number.",
    examples: Some(Examples {
        bad: one_row!("Old Margery (L12-C) glowers."),
        good: one_row!("Old Margery (L10-C) glowers."),
    }),
};

pub static LEVEL_TAG_FORMAT: Rule = Rule {
    code: "level-tag-format",
    level: DefaultLevel::Error,
    rule: "A level tag looks like (L2-C), or with a count (3xL4-B).",
    why: "A tag gives the count, the Level, and G, B or C for the Class. One that is written otherwise cannot \
          be checked or rolled.",
    examples: Some(Examples {
        bad: one_row!("A [[Bandit]] (L4B) waits."),
        good: one_row!("A [[Bandit]] (L4-B) waits."),
    }),
};

pub static LEVEL_TAG_MISMATCH: Rule = Rule {
    code: "level-tag-mismatch",
    level: DefaultLevel::Error,
    rule: "A level tag keeps to the Levels and Classes of its adversary's stat block.",
    why: "A GM looks up Courage by Level and Class. For an unusual specimen, make a variant with `extends`.",
    examples: Some(Examples {
        bad: one_row!("A [[Dragon]] (L2-C) naps."),
        good: one_row!("A [[Dragon]] (L5-C) naps."),
    }),
};

pub static LEVEL_TAG_DOUBTFUL: Rule = Rule {
    code: "level-tag-doubtful",
    level: DefaultLevel::Warn,
    rule: "A level tag keeps to the Levels and Classes of the adversary that the words before it name.",
    why: "Without a [[link]] the adversary is a guess: a palace guard need not be the SRD's Guard. So this only warns.",
    examples: Some(Examples {
        bad: one_row!("Gremlins (6xL1-B) riot."),
        good: one_row!("Gremlins (6xL1-G) riot."),
    }),
};

pub fn check(notes: &Notes<'_>, linter: &mut Linter<'_>) {
    for prose in &notes.prose {
        for mark in &prose.marks {
            if let MarkKind::LevelTag(Err(flaw)) = &mark.kind {
                report_flaw(
                    flaw,
                    &prose.words[mark.range.clone()],
                    prose.span(mark.range.clone()),
                    linter,
                );
            }
        }
    }
    for tag in &notes.level_tags {
        check_mention(&tag.value, tag.span, linter);
    }
}

fn report_flaw(flaw: &Flaw, typed: &str, span: Span, linter: &mut Linter<'_>) {
    let fault = |help: &str| {
        LEVEL_TAG_FORMAT.at(
            span,
            format!("{} is not quite a level tag", quoted(typed)),
            help,
        )
    };
    linter.report(match flaw {
        Flaw::Punctuation(tag) => fault(&format!("Write {tag}.")).fix(span, tag.to_string()),
        Flaw::Crowded => {
            fault("A tag has one Level and one Class. Put anything else outside its parentheses.")
        }
        Flaw::Class => {
            fault("After the dash comes the Class: G for Goon, B for Bruiser or C for Champion.")
        }
        Flaw::Count => fault("Before the x comes how many there are: a number from 1 up, or dice."),
        Flaw::TooLarge(limit) => {
            INPUT_LIMIT.at(span, format!("{} is too large", quoted(typed)), limit)
        }
    });
}

fn check_mention(mention: &Mention, span: Span, linter: &mut Linter<'_>) {
    let Mention { level, class, .. } = *mention;
    let adversary = mention.id.as_ref().and_then(|id| linter.book.adversary(id));
    if !Levels::ALL.contains(level) {
        check_range(
            Levels {
                min: level,
                max: level,
            },
            span,
            linter,
        );
    } else if let Some(adversary) = adversary.filter(|adversary| !adversary.fits(level, class)) {
        let name = &adversary.head.name;
        let can_be = format!("{name} comes at {}.", adversary.range_in_words());
        let message = format!("{name} cannot be a Level {level} {class}");
        linter.report(if mention.inferred {
            let help = format!(
                "{can_be} If {} means someone else, add allow = [\"level-tag-doubtful\"].",
                quoted(&mention.label)
            );
            LEVEL_TAG_DOUBTFUL.at(span, message, help)
        } else {
            LEVEL_TAG_MISMATCH.at(span, message, can_be)
        });
    }
}

pub fn check_range(levels: Levels, span: Span, linter: &mut Linter<'_>) {
    let outside: Vec<i32> = [levels.min, levels.max]
        .into_iter()
        .filter(|level| !Levels::ALL.contains(*level))
        .collect();
    let message = match outside.as_slice() {
        [] => return,
        [low, high] if low != high => format!("there is no Level {low}, and no Level {high}"),
        [level, ..] => format!("there is no Level {level}"),
    };
    linter.report(LEVEL_RANGE.at(span, message, "Keep within Levels 1 to 10."));
}
