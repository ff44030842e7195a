//! SARIF 2.1.0, for GitHub's code scanning and other viewers.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Finding, Location};
use crate::base::diagnostic::Rule;
use crate::base::source::Span;
use crate::compile::lint::RULES;

pub fn sarif(findings: &[Finding<'_>]) -> String {
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "columnKind": "utf16CodeUnits",
            "tool": { "driver": {
                "name": "eemc",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": RULES.iter().copied().map(rule).collect::<Value>(),
            } },
            "results": findings.iter().copied().map(result).collect::<Value>(),
        }],
    });
    format!("{log:#}\n")
}

/// In SARIF, a single brace starts a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.code,
        "shortDescription": message(rule.rule),
        "fullDescription": message(&format!("{} {}", rule.rule, rule.why)),
        "help": message(&format!("{} `eemc explain {}` tells more.", rule.why, rule.code)),
        "defaultConfiguration": { "level": rule.severity().word() },
    })
}

fn result(finding: Finding<'_>) -> Value {
    let fault = finding.fault;
    let mut text = without_links(&format!("{}\n{}", fault.message, fault.help));
    let mut related = Vec::new();
    for ((span, label), id) in fault.related.iter().zip(1..) {
        // GitHub shows a related location only where the message links to it.
        text += &format!("\n[{}]({id})", link_text(label));
        related.push(json!({
            "id": id,
            "message": message(&without_links(label)),
            "physicalLocation": location(finding, *span),
        }));
    }
    json!({
        "ruleId": fault.rule.code,
        "level": fault.severity.word(),
        "message": message(&text),
        "locations": [{ "physicalLocation": location(finding, fault.span) }],
        "relatedLocations": related,
    })
}

/// An author's `[text](target)` would be a link of the message's own.
fn without_links(text: &str) -> String {
    if text.contains("](") {
        link_text(text)
    } else {
        text.into()
    }
}

fn link_text(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
}

fn location(finding: Finding<'_>, span: Span) -> Value {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_');
    let Location {
        file,
        path,
        start,
        end,
    } = finding.place(span);
    let column =
        |line: usize, offset: u32| file.utf16_len(file.line_range(line).start..offset as usize) + 1;
    json!({
        "artifactLocation": { "uri": utf8_percent_encode(&path, RESERVED).to_string() },
        "region": {
            "startLine": start.line,
            "startColumn": column(start.line, span.start),
            "endLine": end.line,
            "endColumn": column(end.line, span.end),
        },
    })
}
