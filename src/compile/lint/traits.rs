use std::collections::{BTreeSet, HashMap};

use super::Linter;
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::compile::parse::kinds::table::TraitTable;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::book::Book;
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

pub static REDEFINED_TRAIT: Rule = Rule {
    code: "redefined-trait",
    level: DefaultLevel::Warn,
    rule: "A trait that has the name of one of the SRD's has its effect too.",
    why: "Players know what [cleave] does, and every item of yours that has it would get the new \
          effect. The same effect in your own words passes if it has the same numbers and, unless \
          the work is for sale, a telling word in common.",
    examples: Some(Examples {
        bad: fen_traits!("[cleave] Hits two targets."),
        good: fen_traits!("[sweeping] Hits two targets."),
    }),
};

/// A work for sale has to word the SRD's traits anew, so only their numbers are compared.
pub fn check_redefined(table: &TraitTable, book: &Book, is_for_sale: bool) -> Vec<Diagnostic> {
    let (mut faults, rows) = (
        Vec::new(),
        table.rows.get().into_iter().flat_map(|rows| &rows.rows),
    );
    for text in rows.filter_map(|row| row.content.as_ref()?.text.get()) {
        let (Some(name), Some(srd)) = (&text.name, &book.base_packs.srd) else {
            continue;
        };
        let own = text.effect.rich.to_plain();
        let known: Vec<String> = srd
            .trait_rows(&slug(&name.value))
            .map(|(_, row)| row.text.to_plain())
            .collect();
        let is_restated = |known: &String| {
            let words = telling_words(known);
            numbers(known) == numbers(&own)
                && (is_for_sale || words.is_empty() || !words.is_disjoint(&telling_words(&own)))
        };
        if let Some(first) = known.first()
            && !own.is_empty()
            && !known.iter().any(is_restated)
        {
            let message = format!(
                "[{}] is a trait of the SRD, with another effect",
                name.value
            );
            let help = format!(
                "In short, the SRD's is: {first} Give yours a name of its own. If it means the \
                 same, add allow = [\"redefined-trait\"] to the table."
            );
            faults.push(REDEFINED_TRAIT.at(name.span, message, help));
        }
    }
    faults
}

fn numbers(effect: &str) -> BTreeSet<&str> {
    let runs = effect.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).collect()
}

/// The first letters of its longer words, but for those that most traits have.
fn telling_words(effect: &str) -> BTreeSet<String> {
    const COMMON: [&str; 7] = ["ever", "comb", "sess", "drea", "deal", "chec", "give"];
    let words = effect
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 4);
    let starts = words.map(|word| word.to_lowercase().chars().take(4).collect::<String>());
    starts
        .filter(|start| !COMMON.contains(&start.as_str()))
        .collect()
}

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
