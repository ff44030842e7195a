//! The rules as `explain` and the docs print them.

use crate::base::diagnostic::{DefaultLevel, Rule};
use crate::compile::lint::RULES;
use crate::publish::render::terminal::Style;

fn level(rule: &Rule) -> &'static str {
    match rule.level {
        DefaultLevel::Always => "always an error",
        DefaultLevel::Error => "error",
        DefaultLevel::Warn => "warning",
    }
}

pub fn list(style: Style) -> String {
    let line = |rule: &&Rule| {
        style.wrapped(
            &format!("{:<24}{:<9}", rule.code, rule.severity().word()),
            rule.rule,
        )
    };
    RULES.iter().map(line).collect::<String>() + "\n`eemc explain CODE` tells more about one.\n"
}

pub fn explanation(rule: &Rule, style: Style) -> String {
    let mut out = format!(
        "{} ({})\n\n{}\n{}",
        style.title(rule.code),
        level(rule),
        style.wrapped("", rule.rule),
        style.wrapped("", rule.why)
    );
    for (title, example) in rule.examples.iter().flat_map(|examples| {
        [
            ("This is reported:", examples.bad),
            ("This is not:", examples.good),
        ]
    }) {
        out += &format!(
            "\n{}\n\n{}\n",
            style.bold(title),
            textwrap::indent(example, "    ")
        );
    }
    if rule.level != DefaultLevel::Always {
        let code = rule.code;
        let advice = format!(
            "To break this rule on purpose, add allow = [\"{code}\"] to the entry, \
             or {code} = \"allow\" under [lints] in eem.toml."
        );
        out += &format!("\n{}", style.wrapped("", &advice));
    }
    out
}

/// The page `docs/reference/lints.md`.
pub fn markdown() -> String {
    let mut out = String::from(
        "# Lints\n\n\
         <!-- Made by `eemc explain --markdown`. Edit the rules in src/, not this page. -->\n\n\
         `eemc explain CODE` prints any of these. Unless a code is always an error, \
         `allow = [\"code\"]` turns it off for one entry, and `[lints]` in `eem.toml` sets it to \
         `allow`, `warn` or `deny` for the pack.\n\n\
         | Code | Default | Rule |\n| --- | --- | --- |\n",
    );
    let escaped = |text: &str| text.replace("[[", "\\[\\[");
    for rule in RULES {
        out += &format!(
            "| [`{0}`](#{0}) | {1} | {2} |\n",
            rule.code,
            level(rule),
            escaped(rule.rule)
        );
    }
    for rule in RULES {
        out += &format!(
            "\n## {}\n\n{} {}\n",
            rule.code,
            escaped(rule.rule),
            escaped(rule.why)
        );
        if let Some(examples) = &rule.examples {
            out += &format!(
                "\nReported:\n\n```toml\n{}\n```\n\nNot reported:\n\n```toml\n{}\n```\n",
                examples.bad, examples.good
            );
        }
    }
    out
}
