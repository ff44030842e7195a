//! Quick fixes, and `--fix` for one file.

use serde_json::{Value, json};

use super::requests::{Answer, Question};
use crate::author::fix::{Change, settle};
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::Span;
use crate::compile::pipeline::locate::Selection;

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.eemc";

pub fn code_actions(question: &Question<'_>) -> Answer {
    let Question {
        analysis, params, ..
    } = *question;
    let (start, end) = (
        question.offset(&params["range"]["start"])?,
        question.offset(&params["range"]["end"])?,
    );
    let only = params["context"]["only"].as_array();
    let is_wanted = |kind: &str| {
        only.is_none_or(|only| {
            only.iter()
                .filter_map(Value::as_str)
                .any(|wanted| kind.starts_with(wanted))
        })
    };
    let faults: Vec<&Diagnostic> = analysis
        .diagnostics
        .iter()
        .filter(|fault| fault.span.file == question.file)
        .collect();
    let within = |start: usize, end: usize| -> Vec<&Diagnostic> {
        faults
            .iter()
            .copied()
            .filter(|fault| fault.span.start as usize <= end && start <= fault.span.end as usize)
            .collect()
    };
    let mut near = within(start, end);
    if near.is_empty() {
        // The cursor need only be on the fault's line.
        let file = analysis.sources.get(question.file);
        let line = file.line_range(file.position(start).line);
        near = within(line.start, line.end);
    }
    let mut actions: Vec<Value> = Vec::new();
    if is_wanted(QUICK_FIX) {
        actions.extend(
            near.into_iter()
                .flat_map(|fault| quick_fixes(question, fault)),
        );
    }
    // Editors also ask at each move of the cursor, which is too often to compile for.
    let is_asked = only.is_some() || params["context"]["triggerKind"] != 2;
    if is_wanted(FIX_ALL) && is_asked && faults.iter().any(|fault| fault.safe_fix().is_some()) {
        actions.push(fix_all(question)?);
    }
    Ok(actions.into())
}

fn quick_fixes(question: &Question<'_>, fault: &Diagnostic) -> impl Iterator<Item = Value> {
    let (documents, sources) = (&question.workspace.documents, &question.analysis.sources);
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

fn fix_all(question: &Question<'_>) -> Answer {
    let (documents, sources) = (&question.workspace.documents, &question.analysis.sources);
    let selection = Selection {
        input: question.input.clone(),
        paths: vec![sources.get(question.file).path.clone()],
    };
    let mended = settle(&[selection], &documents.files()).map_err(|error| error.to_string())?;
    let lines = mended.changes.iter().flat_map(Change::replacements);
    let edits: Vec<Edit> = lines
        .map(|(range, text)| Edit {
            span: Span::new(question.file, range),
            text,
        })
        .collect();
    Ok(json!({
        "title": "Mend every slip in this file that has one right answer",
        "kind": FIX_ALL,
        "edit": documents.workspace_edit(sources, &edits),
    }))
}
