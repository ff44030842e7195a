//! Quick fixes, and `--fix` for one file.

use std::ops::Range;

use serde_json::{Value, json};

use super::messages::Reply;
use super::question::Question;
use crate::author::fix::{Change, settle};
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::Span;
use crate::compile::pipeline::locate::Selection;

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.eemc";

pub fn code_actions(question: &Question<'_>) -> Reply {
    let (range, context) = (&question.params["range"], &question.params["context"]);
    let selected = question.offset(&range["start"])?..question.offset(&range["end"])?;
    let only = context["only"].as_array();
    let is_wanted = |kind: &str| {
        let Some(only) = only else { return true };
        let mut wanted = only.iter().filter_map(Value::as_str);
        wanted.any(|wanted| kind.starts_with(wanted))
    };

    let mut actions = Vec::new();
    if is_wanted(QUICK_FIX) {
        for fault in faults_near(question, selected) {
            actions.extend(quick_fixes(question, fault));
        }
    }

    // Editors also ask at each move of the cursor, which is too often to compile for.
    let is_asked = only.is_some() || context["triggerKind"] != 2;
    let can_mend = question.faults().any(|fault| fault.safe_fix().is_some());
    if is_wanted(FIX_ALL) && is_asked && can_mend {
        actions.push(fix_all(question)?);
    }
    Ok(actions.into())
}

/// The cursor need only be on a fault's line.
fn faults_near<'a>(question: &Question<'a>, selected: Range<usize>) -> Vec<&'a Diagnostic> {
    let touching = |range: Range<usize>| -> Vec<&Diagnostic> {
        let touches = |span: Range<usize>| span.start <= range.end && range.start <= span.end;
        let faults = question.faults();
        faults.filter(|fault| touches(fault.span.range())).collect()
    };

    let file = question.source();
    let line = file.line_range(file.position(selected.start).line);
    let near = touching(selected);
    if near.is_empty() {
        touching(line)
    } else {
        near
    }
}

fn quick_fixes(question: &Question<'_>, fault: &Diagnostic) -> impl Iterator<Item = Value> {
    let (documents, sources) = (question.documents, &question.analysis.sources);
    fault.fixes.iter().map(move |fix| {
        json!({
            "title": fix.title,
            "kind": QUICK_FIX,
            "isPreferred": fix.safe,
            "diagnostics": [documents.diagnostic(sources, fault)],
            "edit": documents.workspace_edit(sources, &fix.edits),
        })
    })
}

fn fix_all(question: &Question<'_>) -> Reply {
    let selection = Selection {
        input: question.input.clone(),
        paths: vec![question.source().path.clone()],
    };
    let files = question.documents.over(question.saved);
    let mended = settle(&[selection], &files).map_err(|error| error.to_string())?;

    let mut edits = Vec::new();
    for (range, text) in mended.changes.iter().flat_map(Change::replacements) {
        let span = Span::new(question.file, range);
        edits.push(Edit { span, text });
    }
    Ok(json!({
        "title": "Mend every slip in this file that has one right answer",
        "kind": FIX_ALL,
        "edit": question.documents.workspace_edit(&question.analysis.sources, &edits),
    }))
}
