//! The outline and the faults.

use std::collections::HashMap;

use super::describe::{help, is_extendable};
use super::messages::{BorrowedEntry, Fault, OutlineChapter, OutlineEntry, Place, Report};
use super::paths::{place_at, written};
use super::workspace::{Refusable, Workspace, headers_of, name_of_source};
use crate::base::diagnostic::reading::{FILE_ENCODING, TOML_SYNTAX};
use crate::base::diagnostic::{Diagnostic, Rule};
use crate::base::files::{MANIFEST, has_extension};
use crate::base::source::{FileId, Span};
use crate::base::words::capitalized;
use crate::compile::lint::{character, location, pack, sheet, table, travel};
use crate::compile::parse::entry::NAMELESS;
use crate::compile::pipeline::Analysis;
use crate::game::value::id::Kind;
use crate::publish::view::anchors::anchor;

/// The rules that a new entry breaks until its lists are filled.
const UNFINISHED: &[&Rule] = &[
    &character::CLASS_ABILITIES,
    &character::FOLK_OPTIONS,
    &character::HOMELAND_EQUIPMENT,
    &character::HOMELAND_PROFICIENCIES,
    &location::UNREACHABLE_AREA,
    &pack::EMPTY_PACK,
    &sheet::CHARACTER_ATTRIBUTES,
    &table::TABLE_GAP,
    &travel::REGION_TABLES,
];

pub fn of(workspace: &Workspace) -> Refusable<Report> {
    let analysis = workspace.analysis()?;
    let about = &analysis.book.data().pack;
    Ok(Report {
        id: about.id.clone(),
        name: about.name.clone(),
        chapters: chapters(workspace, analysis),
        entries: entries(analysis),
        faults: faults(workspace, analysis),
    })
}

pub fn borrowed(workspace: &Workspace) -> Refusable<Vec<BorrowedEntry>> {
    let mut entries = Vec::new();
    for pack in workspace.analysis()?.book.base_packs.named() {
        entries.extend(pack.entries().iter().map(|entry| BorrowedEntry {
            id: entry.id().to_string(),
            kind: entry.kind().key().into(),
            name: entry.name().into(),
            pack: pack.data.pack.name.clone(),
            extendable: is_extendable(entry.kind()),
        }));
    }
    Ok(entries)
}

pub fn chapter_list() -> Place {
    Place::new(MANIFEST, &["pack".into(), "chapters".into()])
}

pub fn chapters(workspace: &Workspace, analysis: &Analysis) -> Vec<OutlineChapter> {
    // A listed file that is missing is no chapter, so the two lists need not line up.
    let layout = workspace.layout(MANIFEST);
    let listed = layout
        .as_ref()
        .and_then(|layout| written(layout, &chapter_list().path));
    let listed = listed.and_then(|list| list.as_array());
    let position = |path: &str| {
        let is_path = |typed: &str| typed.replace('\\', "/").trim_start_matches("./") == path;
        listed?.iter().position(|typed| {
            typed
                .get("path")
                .unwrap_or(typed)
                .as_str()
                .is_some_and(is_path)
        })
    };

    let mut chapters = Vec::new();
    for (at, chapter) in analysis.book.data().chapters.iter().enumerate() {
        chapters.push(OutlineChapter {
            file: chapter.path.clone(),
            title: chapter.title.clone(),
            gm_only: chapter.gm_only,
            listed: chapter_list().child(position(&chapter.path).unwrap_or(at)),
        });
    }
    chapters
}

pub fn entries(analysis: &Analysis) -> Vec<OutlineEntry> {
    let mut entries = Vec::new();
    for kind in Kind::all() {
        let mut counts: HashMap<FileId, usize> = HashMap::new();
        for (at, header) in headers_of(analysis, kind).enumerate() {
            let entry = analysis.book.own.entries().get(kind, at);
            let index = counts.entry(header.file).or_default();
            let file = name_of_source(analysis, header.file);
            let name = if entry.name() == NAMELESS {
                ""
            } else {
                entry.name()
            };
            entries.push(OutlineEntry {
                place: Place::new(&file, &[kind.key().into(), (*index).into()]),
                kind: kind.key().into(),
                name: name.into(),
                line: position(analysis, header).0,
                anchor: anchor(entry.id(), &analysis.book),
            });
            *index += 1;
        }
    }
    entries
}

pub fn faults(workspace: &Workspace, analysis: &Analysis) -> Vec<Fault> {
    let fault = |diagnostic| fault(workspace, analysis, diagnostic);
    analysis.diagnostics.iter().map(fault).collect()
}

/// Stays the same for as long as the fault and its place do.
pub fn fault_id(analysis: &Analysis, fault: &Diagnostic) -> String {
    let file = name_of_source(analysis, fault.span.file);
    format!("{file}:{}:{}", fault.span.start, fault.message)
}

pub fn is_syntax(fault: &Diagnostic) -> bool {
    [TOML_SYNTAX.code, FILE_ENCODING.code].contains(&fault.rule.code)
}

/// The line from 1, and the column from 0 in UTF-16 units.
pub fn position(analysis: &Analysis, span: Span) -> (usize, usize) {
    let source = analysis.sources.get(span.file);
    let (line, column) = source.editor_position(span.start as usize);
    (line + 1, column)
}

fn fault(workspace: &Workspace, analysis: &Analysis, diagnostic: &Diagnostic) -> Fault {
    let Diagnostic { span, rule, .. } = diagnostic;
    let file = name_of_source(analysis, span.file);
    let mut place = Place::new(&file, &[]);
    let mut is_blank = false;
    if has_extension(file.as_ref(), "toml")
        && let Some(layout) = workspace.layout(&file)
    {
        place = place_at(&file, &layout, span.start as usize);
        is_blank = matches!(analysis.sources.text(*span), "\"\"" | "[]");
    }

    let (line, column) = position(analysis, *span);
    let mut fault = Fault {
        id: fault_id(analysis, diagnostic),
        code: rule.code.into(),
        is_error: diagnostic.is_error(),
        is_unfinished: is_blank || UNFINISHED.iter().any(|other| other.code == rule.code),
        is_syntax: is_syntax(diagnostic),
        message: capitalized(&diagnostic.message),
        help: diagnostic.help.clone(),
        place,
        line,
        column,
        fixes: diagnostic
            .fixes
            .iter()
            .map(|fix| fix.title.clone())
            .collect(),
    };
    if let Some(lacking) = diagnostic.lacking {
        ask_for(lacking, &mut fault);
    }
    fault
}

/// Moves the fault of a missing key to its field, in a form's words.
fn ask_for(name: &str, fault: &mut Fault) {
    fault.is_unfinished = true;

    // A record without a header of its own starts at its first key.
    let mut record = fault.place.clone();
    while !record.path.is_empty() {
        let is_record = record.index().is_some() || !record.is_rows();
        if is_record && let Some(key) = record.shape().and_then(|shape| shape.key(name)) {
            fault.place = record.child(name);
            fault.message = format!("Still to fill in: {}", key.label);
            fault.help = help(key);
            return;
        }
        record = record.parent();
    }
}
