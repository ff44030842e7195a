//! Diagnostics in each format.

mod github;
mod human;
pub mod inert;
mod json;
pub mod keys;
pub mod rules;
mod sarif;

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::files::relative;
use crate::base::source::{Position, SourceFile, Sources, Span};
use crate::base::words::{and_list, counted, printable};
use crate::compile::pipeline::Analysis;

pub use github::github;
pub use human::human;
pub use json::json;
pub use sarif::sarif;

/// A diagnostic, with what it takes to name its places.
#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub fault: &'a Diagnostic,
    pub sources: &'a Sources,
    /// The folder from which paths are given.
    pub base: &'a Path,
}

pub struct Location<'a> {
    pub file: &'a SourceFile,
    pub path: String,
    pub start: Position,
    pub end: Position,
}

impl<'a> Finding<'a> {
    pub fn place(self, span: Span) -> Location<'a> {
        let file = self.sources.get(span.file);
        let (start, end) = (
            file.position(span.start as usize),
            file.position(span.end as usize),
        );
        Location {
            file,
            path: relative(&file.path, self.base),
            start,
            end,
        }
    }
}

pub fn findings<'a>(analysis: &'a Analysis, base: &'a Path) -> Vec<Finding<'a>> {
    analysis
        .diagnostics
        .iter()
        .map(|fault| Finding {
            fault,
            sources: &analysis.sources,
            base,
        })
        .collect()
}

/// One line for each fault.
pub fn short(findings: &[Finding<'_>]) -> String {
    let line = |finding: &Finding<'_>| {
        let (fault, Location { path, start, .. }) =
            (finding.fault, finding.place(finding.fault.span));
        // The path stays one that an editor can open, and starts no workflow command.
        let here = if path.trim_start().starts_with("::") {
            "./"
        } else {
            ""
        };
        let line = format!(
            "{here}{path}:{}:{}: {}[{}]: {}",
            start.line,
            start.column,
            fault.severity.word(),
            fault.rule.code,
            fault.message
        );
        printable(&line) + "\n"
    };
    findings.iter().map(line).collect()
}

/// "2 errors and 1 warning", or nothing.
pub fn tally(findings: &[Finding<'_>]) -> String {
    let mut counts = Vec::new();
    for severity in [Severity::Error, Severity::Warning] {
        let has_it = |finding: &&Finding<'_>| finding.fault.severity == severity;
        let count = findings.iter().filter(has_it).count();
        if count > 0 {
            counts.push(counted(count, severity.word()));
        }
    }
    and_list(counts)
}
