//! Formats a file: keys in the declared order, rows in order of roll, values in their plain
//! spelling. Prose, comments and the order of entries stay as they are.

mod gaps;
mod order;
mod plain;
mod printer;

use std::path::Path;

use crate::author::edit::EditError;
use crate::author::edit::layout::{Layout, line_end, line_start};
use crate::base::diagnostic::reading::{FILE_ENCODING, INPUT_LIMIT, SKIPPED_FILE, TOML_SYNTAX};
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::files::{MANIFEST, has_extension};
use crate::base::source::{FileId, Span};
use crate::compile::pipeline::Analysis;
use crate::game::value::id::Kind;

/// Why a file is left as it is.
pub enum Unformatted<'a> {
    /// It is a chapter, or TOML that is meant for another program.
    Foreign,
    /// These faults kept some of it from being read.
    Unreadable(Vec<&'a Diagnostic>),
    /// It is past a limit, as a number of thirty digits is.
    NotToml(EditError),
}

/// The formatted text of one of a pack's files.
pub fn file(analysis: &Analysis, id: FileId) -> Result<String, Unformatted<'_>> {
    let source = analysis.sources.get(id);
    if !has_extension(&source.path, "toml") {
        return Err(Unformatted::Foreign);
    }

    // What could not be decoded is missing from the text, which may well be TOML all the same.
    let is_unread = |fault: &&Diagnostic| match fault.rule.code {
        code if code == INPUT_LIMIT.code => source.text.is_empty(),
        code => [TOML_SYNTAX.code, FILE_ENCODING.code, SKIPPED_FILE.code].contains(&code),
    };
    let faults: Vec<&Diagnostic> = faults_in(analysis, id).iter().filter(is_unread).collect();
    if !faults.is_empty() {
        return Err(Unformatted::Unreadable(faults));
    }

    let layout = Layout::read(&source.text).map_err(Unformatted::NotToml)?;
    if is_foreign(&source.path, &layout) {
        return Err(Unformatted::Foreign);
    }
    Ok(printer::print(&layout))
}

fn faults_in(analysis: &Analysis, id: FileId) -> &[Diagnostic] {
    let path_of = |id: FileId| &analysis.sources.get(id).path;
    let all = &analysis.diagnostics;
    let rest = &all[all.partition_point(|fault| path_of(fault.span.file) < path_of(id))..];
    &rest[..rest.partition_point(|fault| fault.span.file == id)]
}

fn is_foreign(path: &Path, layout: &Layout) -> bool {
    let mut keys = layout.statements.iter().filter_map(|at| at.path[0].key());
    let is_ours = path.ends_with(MANIFEST) || keys.any(|key| Kind::parse(key).is_some());
    !is_ours && !layout.statements.is_empty()
}

/// The one run of lines that must be replaced, if any.
pub fn difference(file: FileId, old: &str, new: &str) -> Option<Edit> {
    if old == new {
        return None;
    }
    let is_same = |(old, new): &(char, char)| old == new;
    let length = |(same, _): (char, char)| same.len_utf8();

    let same = old.chars().zip(new.chars()).take_while(is_same);
    let start = line_start(old, same.map(length).sum());
    let from_end = old[start..].chars().rev().zip(new[start..].chars().rev());
    let kept: usize = from_end.take_while(is_same).map(length).sum();
    let end = line_end(old, old.len() - kept);
    Some(Edit {
        span: Span::new(file, start..end),
        text: new[start..new.len() - (old.len() - end)].into(),
    })
}
