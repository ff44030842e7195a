use super::{Linter, one_row};
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule, Severity};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::resolve::count::Doubt;
use crate::compile::resolve::mention::Reading;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::table::Mention;
use crate::game::prose::MarkKind;
use crate::game::value::dice::Dice;
use crate::game::value::level_tag::{Flaw, LevelTag};
use crate::game::value::range::Levels;

pub static LEVEL_RANGE: Rule = Rule {
    code: "level-range",
    level: DefaultLevel::Error,
    rule: "Levels run from 1 to 10.",
    why: "The SRD ends a PC's Levels at 10. It states no limit for adversaries, but none of its \
          own goes higher, so that one is eemc's inference. For a tougher fight, raise the Class \
          or the number.",
    examples: Some(Examples {
        bad: one_row!("Old Margery (L12-C) glowers."),
        good: one_row!("Old Margery (L10-C) glowers."),
    }),
};

pub static LEVEL_TAG_FORMAT: Rule = Rule {
    code: "level-tag-format",
    level: DefaultLevel::Error,
    rule: "A level tag looks like (L2-C), or with a count (3xL4-B).",
    why: "A tag gives the count, the Level, and G, B or C for the Class. One that is written \
          otherwise cannot be checked or rolled.",
    examples: Some(Examples {
        bad: one_row!("A [[Bandit]] (L4B) waits."),
        good: one_row!("A [[Bandit]] (L4-B) waits."),
    }),
};

pub static LEVEL_TAG_MISMATCH: Rule = Rule {
    code: "level-tag-mismatch",
    level: DefaultLevel::Error,
    rule: "A level tag keeps to the Levels and Classes of its adversary's stat block.",
    why: "A GM looks up Courage by Level and Class. For an unusual specimen, make a variant with \
          `extends`.",
    examples: Some(Examples {
        bad: one_row!("A [[Dragon]] (L2-C) naps."),
        good: one_row!("A [[Dragon]] (L5-C) naps."),
    }),
};

pub static LEVEL_TAG_DOUBTFUL: Rule = Rule {
    code: "level-tag-doubtful",
    level: DefaultLevel::Warn,
    rule: "A level tag keeps to the Levels and Classes of the adversary that the words before it \
           name.",
    why: "Without a [[link]] the adversary is a guess: a palace guard need not be the SRD's \
          Guard. So this only warns.",
    examples: Some(Examples {
        bad: one_row!("Gremlins (6xL1-B) riot."),
        good: one_row!("Gremlins (6xL1-G) riot."),
    }),
};

pub static LEVEL_TAG_COUNT: Rule = Rule {
    code: "level-tag-count",
    level: DefaultLevel::Warn,
    rule: "It is clear how many adversaries a row's level tag stands for.",
    why: "Rolls, journeys and the data pack take the count from the tag, or else from the words \
          before the name. A number there may be something else, such as that of a room, and \
          then one adversary is counted.",
    examples: Some(Examples {
        bad: one_row!("In room 12 [[Bandit]]s (L1-G) wait."),
        good: one_row!("In room 12 [[Bandit]]s (3xL1-G) wait."),
    }),
};

pub fn check(notes: &Notes<'_>, linter: &mut Linter<'_>) {
    for prose in &notes.prose {
        for mark in &prose.marks {
            if let MarkKind::LevelTag(Err(flaw)) = &mark.kind {
                let typed = quoted(&prose.words[mark.range.clone()]);
                linter.report(flawed(flaw, &typed, prose.span(mark.range.clone())));
            }
        }
    }
    for tag in &notes.level_tags {
        check_reading(&tag.value, tag.span, linter);
        check_limit(Levels::only(tag.value.mention.level), tag.span, linter);
    }

    // A title is plain text, which prints well whatever its tag says, so its faults only warn.
    let first_in_title = linter.faults.len();
    for tag in &notes.title_tags {
        match &tag.value {
            Ok(reading) => check_reading(reading, tag.span, linter),
            Err(Flaw::TooLarge(_)) => linter.report(flawed(&Flaw::Count, "this", tag.span)),
            Err(flaw) => linter.report(flawed(flaw, "this", tag.span)),
        }
    }
    for fault in &mut linter.faults[first_in_title..] {
        fault.severity = Severity::Warning;
    }
}

pub fn flawed(flaw: &Flaw, subject: &str, span: Span) -> Diagnostic {
    let message = format!("{subject} is not quite a level tag");
    let fault = |help: &str| LEVEL_TAG_FORMAT.at(span, message, help);
    match flaw {
        Flaw::Punctuation(tag) => fault(&format!("Write {tag}.")).fix(span, tag.to_string()),
        Flaw::Crowded => {
            fault("A tag has one Level and one Class. Put anything else outside its parentheses.")
        }
        Flaw::Class => {
            fault("After the dash comes the Class: G for Goon, B for Bruiser or C for Champion.")
        }
        Flaw::Count => fault("Before the x comes how many there are: a number from 1 up, or dice."),
        Flaw::TooLarge(limit) => INPUT_LIMIT.at(span, format!("{subject} is too large"), limit),
    }
}

fn check_reading(reading: &Reading, span: Span, linter: &mut Linter<'_>) {
    check_fit(&reading.mention, span, linter);
    if let Some(doubt) = &reading.doubt
        && reading.is_rolled
    {
        linter.report(doubtful_count(doubt, &reading.mention, span));
    }
}

fn doubtful_count(doubt: &Doubt, mention: &Mention, span: Span) -> Diagnostic {
    let tag_for = |count: Dice| {
        let Mention { level, class, .. } = *mention;
        LevelTag {
            count: Some(count),
            level,
            class,
            whom: None,
            respelt: None,
        }
        .to_string()
    };
    let message = format!(
        "this counts as one adversary, though {} stands before it",
        quoted(&doubt.words)
    );
    let example = tag_for(doubt.dice.clone().unwrap_or(Dice::new(1, 6)));
    let just_one = tag_for(Dice::flat(1));
    let help = format!("Put their number in the tag, as in {example}, or {just_one} for just one.");
    LEVEL_TAG_COUNT
        .at(span, message, help)
        .guess(doubt.dice.clone().map(tag_for))
        .guess(Some(just_one))
}

pub fn check_fit(mention: &Mention, span: Span, linter: &mut Linter<'_>) {
    let Mention { level, class, .. } = *mention;
    if !Levels::ALL.contains(level) {
        return check_range(Levels::only(level), span, linter);
    }
    let Some(adversary) = mention.id.as_ref().and_then(|id| linter.book.adversary(id)) else {
        return;
    };
    if adversary.fits(level, class) {
        return;
    }

    let name = &adversary.head.name;
    let can_be = format!("{name} comes at {}.", adversary.range_in_words());
    let message = format!("{name} cannot be a Level {level} {class}");
    if mention.inferred {
        let help = format!(
            "{can_be} If {} means someone else, add allow = [\"level-tag-doubtful\"].",
            quoted(&mention.label)
        );
        linter.report(LEVEL_TAG_DOUBTFUL.at(span, message, help));
    } else {
        linter.report(LEVEL_TAG_MISMATCH.at(span, message, can_be));
    }
}

pub fn check_range(levels: Levels, span: Span, linter: &mut Linter<'_>) {
    let outside: Vec<i32> = [levels.min, levels.max]
        .into_iter()
        .filter(|level| !Levels::ALL.contains(*level))
        .collect();
    let message = match outside.as_slice() {
        [] => return,
        [low, high] if low != high => format!("Levels {low} and {high} are not in the SRD"),
        [level @ ..1, ..] => format!("there is no Level {level}"),
        [level, ..] => format!("Level {level} is higher than any in the SRD"),
    };
    let mut help = "Keep within Levels 1 to 10.".to_owned();
    if levels.max > Levels::ALL.max {
        help += " The SRD ends a PC's Levels there. For adversaries eemc infers it, as no stat \
                 block goes higher; to go past it, allow `level-range`.";
    }
    linter.report(LEVEL_RANGE.at(span, message, help));
}

/// A pack may allow `level-range`, but only so far. This shows only where that is no error.
pub fn check_limit(levels: Levels, span: Span, linter: &mut Linter<'_>) {
    if levels != levels.within_limit() {
        let help = format!(
            "Even where `level-range` is allowed, no Level goes past {}.",
            limits::LEVEL
        );
        linter.report(INPUT_LIMIT.at(span, "this Level is too large", help));
    }
}
