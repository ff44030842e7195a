use std::collections::HashMap;

use super::Linter;
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::compile::parse::kinds::table::TraitTable;
use crate::compile::resolve::resolver::Notes;
use crate::game::value::id::slug;

macro_rules! fen_traits {
    ($second:literal) => {
        concat!(
            "[[trait_table]]\nname = \"Fen Traits\"\ndie = \"d2\"\n\
             rows = [\"[sodden] Never burns.\", \"",
            $second,
            "\"]"
        )
    };
}

pub static TRAIT_FORMAT: Rule = Rule {
    code: "trait-format",
    level: DefaultLevel::Error,
    rule: "A trait row is a name in brackets and then its effect, or the name of a trait that \
           another table defines.",
    why: "Items carry a trait by its name, so the name is in words: letters, spaces, hyphens and \
          apostrophes.",
    examples: Some(Examples {
        bad: fen_traits!("mossy: Grows moss."),
        good: fen_traits!("[mossy] Grows moss."),
    }),
};

pub static DUPLICATE_TRAIT: Rule = Rule {
    code: "duplicate-trait",
    level: DefaultLevel::Error,
    rule: "A trait stands once in a table.",
    why: "To make a trait more likely, give its row a range of rolls.",
    examples: Some(Examples {
        bad: fen_traits!("[sodden] Drips."),
        good: fen_traits!("[dripping] Drips."),
    }),
};

pub fn check(table: &TraitTable, notes: &Notes<'_>, linter: &mut Linter<'_>) {
    let rows = table.rows.get().into_iter().flat_map(|rows| &rows.rows);
    let mut first_with = HashMap::new();
    for (text, span) in rows.filter_map(|row| row.content.as_ref()?.text.at()) {
        let Some(name) = &text.name else {
            let (message, help) = match text.effect.words.trim_start().strip_prefix('[') {
                None => (
                    "this row does not start with a trait's name",
                    "Write it as \"[name] What it does.\"",
                ),
                Some(rest) if rest.contains(']') => (
                    "a trait's name is in words",
                    "Use only letters, spaces, hyphens and apostrophes, and put numbers in the \
                     effect.",
                ),
                Some(_) => (
                    "this trait's name has no closing bracket",
                    "Write it as \"[name] What it does.\"",
                ),
            };
            linter.report(TRAIT_FORMAT.at(span, message, help));
            continue;
        };
        let first = *first_with.entry(slug(&name.value)).or_insert(name.span);
        if first != name.span {
            let help = "Rename one of them, or join the two into one row with a range.";
            let fault = DUPLICATE_TRAIT.at(
                name.span,
                format!("[{}] is already in this table", name.value),
                help,
            );
            linter.report(fault.label("the second").related(first, "the first"));
        }
    }
    for bare in notes
        .bare_traits
        .iter()
        .filter(|bare| !bare.is_defined && !linter.book.base_packs.has_gap)
    {
        let meant = linter
            .vocabulary
            .nearest_trait(&bare.name.value)
            .map(|name| format!("[{name}]"));
        let help = did_you_mean(
            meant.as_deref(),
            "A new trait needs its effect after the bracket.",
        );
        let message = format!(
            "[{}] has no effect here, and no other table defines it",
            bare.name.value
        );
        linter.report(TRAIT_FORMAT.at(bare.name.span, message, help).guess(meant));
    }
}
