//! Applies `[lints]` and `allow`. No check looks at either.

use std::collections::{HashMap, HashSet};

use super::level_tags::LEVEL_RANGE;
use super::{RULES, creature, rule};
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE, UNKNOWN_KEY};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule, Severity};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::parse::entry::SourceEntry;
use crate::compile::parse::kinds::manifest::{LintLevel, Manifest};

pub static UNUSED_ALLOW: Rule = Rule {
    code: "unused-allow",
    level: DefaultLevel::Warn,
    rule: "An entry allows only rules that it breaks.",
    why: "An `allow` that is left behind would hide the next real slip.",
    examples: Some(Examples {
        bad: creature!("parley = 1\nattack = 3\nallow = [\"stat-outlier\"]"),
        good: creature!("parley = 1\nattack = 5\nallow = [\"stat-outlier\"]"),
    }),
};

/// The manifest's `[lints]`.
#[derive(Clone, Default)]
pub struct LintLevels(HashMap<&'static str, LintLevel>);

impl LintLevels {
    pub fn new(manifest: &Manifest, faults: &mut Vec<Diagnostic>) -> LintLevels {
        let mut levels = HashMap::new();
        for (code, level) in manifest.lints.get().into_iter().flat_map(|lints| &lints.0) {
            match adjustable_rule(&code.value, code.span, &UNKNOWN_KEY) {
                Ok(rule) => levels.extend(level.map(|level| (rule.code, level))),
                Err(fault) => faults.push(*fault),
            }
        }
        LintLevels(levels)
    }

    pub fn apply(&self, faults: &mut Vec<Diagnostic>) {
        faults.retain_mut(|fault| {
            match self.0.get(fault.rule.code) {
                Some(LintLevel::Allow) => return false,
                Some(LintLevel::Warn) => fault.severity = Severity::Warning,
                Some(LintLevel::Deny) => fault.severity = Severity::Error,
                None => {}
            }
            true
        });

        // A Level of 300 breaks the game's rule first, and the limit only once that is relaxed.
        let is_out_of_range =
            |fault: &&Diagnostic| fault.rule.code == LEVEL_RANGE.code && fault.is_error();
        let refused: HashSet<Span> = faults
            .iter()
            .filter(is_out_of_range)
            .map(|fault| fault.span)
            .collect();
        faults
            .retain(|fault| fault.rule.code != INPUT_LIMIT.code || !refused.contains(&fault.span));
    }
}

/// `unknown` is the code under which a misspelt one is reported.
fn adjustable_rule(
    code: &str,
    span: Span,
    unknown: &'static Rule,
) -> Result<&'static Rule, Box<Diagnostic>> {
    match rule(code) {
        Some(rule) if rule.level != DefaultLevel::Always => Ok(rule),
        Some(rule) => {
            let help =
                "No book can be built with such a fault. Remove this, and mend the fault itself.";
            Err(INVALID_VALUE
                .at(span, format!("`{}` is always an error", rule.code), help)
                .into())
        }
        None => {
            let meant = nearest(code, RULES.iter().map(|rule| rule.code));
            let help = did_you_mean(meant, "`eemc explain` lists the codes.");
            Err(unknown
                .at(
                    span,
                    format!("{} is not the code of a rule", quoted(code)),
                    help,
                )
                .guess(meant)
                .into())
        }
    }
}

/// Drops the faults that the entry allows, and reports each code that dropped none.
pub fn apply_allow(entry: &SourceEntry, faults: &mut Vec<Diagnostic>) {
    let allowed = entry.head().allow.items();
    if allowed.is_empty() {
        return;
    }
    let raised: HashSet<&str> = faults.iter().map(|fault| fault.rule.code).collect();
    // In a broken entry, the check that is allowed may not have run.
    let is_broken = faults
        .iter()
        .any(|fault| fault.rule.level == DefaultLevel::Always);
    let mut codes = HashSet::new();
    for code in allowed {
        match adjustable_rule(&code.value.0, code.span, &INVALID_VALUE) {
            Ok(rule) => {
                codes.insert(rule.code);
                if !raised.contains(rule.code) && !is_broken && rule.code != UNUSED_ALLOW.code {
                    let message = format!("{} does not break `{}`", entry.name(), rule.code);
                    faults.push(UNUSED_ALLOW.at(
                        code.span,
                        message,
                        "Remove the code from `allow`.",
                    ));
                }
            }
            Err(fault) => faults.push(*fault),
        }
    }
    faults.retain(|fault| !codes.contains(fault.rule.code));
}
