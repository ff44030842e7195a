use serde_json::{Value, json};

use super::{Finding, Location};
use crate::base::diagnostic::{Edit, Fix};
use crate::base::source::Span;

pub fn json(findings: &[Finding<'_>]) -> String {
    let lines: Vec<String> = findings
        .iter()
        .map(|finding| format!("\n  {}", diagnostic(*finding)))
        .collect();
    format!(
        "{{\"diagnostics\": [{}{}]}}\n",
        lines.join(","),
        if lines.is_empty() { "" } else { "\n" }
    )
}

fn diagnostic(finding: Finding<'_>) -> Value {
    let placed = |mut fields: Value, span: Span| {
        let Location {
            path, start, end, ..
        } = finding.place(span);
        fields["file"] = path.into();
        for (key, number) in [
            ("line", start.line),
            ("column", start.column),
            ("end_line", end.line),
            ("end_column", end.column),
        ] {
            fields[key] = number.into();
        }
        fields
    };
    let edit = |edit: &Edit| placed(json!({ "text": edit.text }), edit.span);
    let fix = |fix: &Fix| {
        let edits: Value = fix.edits.iter().map(edit).collect();
        json!({ "title": fix.title, "safe": fix.safe, "edits": edits })
    };

    let fault = finding.fault;
    let head = json!({
        "code": fault.rule.code,
        "severity": fault.severity.word(),
        "message": fault.message,
        "help": fault.help,
    });
    let mut fields = placed(head, fault.span);
    fields["rule"] = fault.rule.rule.into();
    fields["related"] = fault
        .related
        .iter()
        .map(|(span, label)| placed(json!({ "message": label }), *span))
        .collect();
    fields["fixes"] = fault.fixes.iter().map(fix).collect();
    fields
}
