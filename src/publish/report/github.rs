//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use super::{Finding, Location};
use crate::base::words::printable;

pub fn github(findings: &[Finding<'_>]) -> String {
    findings
        .iter()
        .map(|finding| annotation(*finding))
        .collect()
}

fn annotation(finding: Finding<'_>) -> String {
    let (
        fault,
        Location {
            path, start, end, ..
        },
    ) = (finding.fault, finding.place(finding.fault.span));
    let mut place = format!(
        "file={},line={},endLine={}",
        property(&path),
        start.line,
        end.line
    );
    // The runner takes columns only within one line.
    if start.line == end.line {
        place += &format!(",col={},endColumn={}", start.column, end.column);
    }
    // The log shows nothing but the message, so that names the place again.
    let mut message = format!(
        "{path}:{}:{}: {}\nhelp: {}",
        start.line, start.column, fault.message, fault.help
    );
    for (span, label) in &fault.related {
        let Location { path, start, .. } = finding.place(*span);
        message += &format!("\n{path}:{}:{}: {label}", start.line, start.column);
    }
    format!(
        "::{} {place},title={}::{}\n",
        fault.severity.word(),
        fault.rule.code,
        escaped(&message)
    )
}

fn escaped(text: &str) -> String {
    printable(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
}

fn property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}
