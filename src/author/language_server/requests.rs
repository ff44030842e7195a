//! Each request, from the protocol's terms to `ide`'s and back.

use gen_lsp_types::{CompletionItemKind, ErrorCodes, SymbolKind};
use serde::Deserialize;
use serde_json::{Value, json};

use super::actions;
use super::messages::{Failure, Reply};
use super::question::{Packs, Question};
use crate::author::fmt;
use crate::author::ide::choices::Sort;
use crate::author::ide::rename::rename_entry;
use crate::author::ide::subject::Subject;
use crate::author::ide::symbols;
use crate::base::files::MANIFEST;
use crate::base::source::Span;
use crate::compile::pipeline::{Analysis, Input, compile};
use crate::game::value::id::slug;

pub fn answer(packs: &Packs<'_>, method: &str, params: &Value) -> Reply {
    let handler: fn(&Question<'_>) -> Reply = match method {
        "workspace/symbol" => return workspace_symbols(packs, params),
        "textDocument/codeAction" => actions::code_actions,
        "textDocument/completion" => completion,
        "textDocument/definition" => definition,
        "textDocument/diagnostic" => diagnostic,
        "textDocument/documentSymbol" => document_symbols,
        "textDocument/formatting" => formatting,
        "textDocument/hover" => hover,
        "textDocument/prepareRename" => prepare_rename,
        "textDocument/references" => references,
        "textDocument/rename" => rename,
        _ => {
            let message = format!("eemc does not answer {method}");
            return Err(Failure::new(ErrorCodes::MethodNotFound, message));
        }
    };

    let uri = <&str>::deserialize(&params["textDocument"]["uri"])?;
    match packs.question(uri, params) {
        Some(question) => handler(&question),
        None if method == "textDocument/diagnostic" => Ok(report(Vec::new())),
        None => Ok(Value::Null),
    }
}

fn diagnostic(question: &Question<'_>) -> Reply {
    let (documents, sources) = (question.documents, &question.analysis.sources);
    let faults = question.faults();
    let faults = faults.map(|fault| documents.diagnostic(sources, fault));
    Ok(report(faults.collect()))
}

fn report(faults: Vec<Value>) -> Value {
    json!({ "kind": "full", "items": faults })
}

fn completion(question: &Question<'_>) -> Reply {
    let (bytes, choices) = question.cursor()?.completions().unwrap_or_default();
    let is_header = question.source().text[bytes.clone()].starts_with('[');
    let range = question.range(Span::new(question.file, bytes));

    let mut items = Vec::new();
    for (at, choice) in choices.iter().enumerate() {
        let kind = match choice.sort {
            Sort::Key => CompletionItemKind::Property,
            Sort::Keyword => CompletionItemKind::EnumMember,
            Sort::Entry => CompletionItemKind::Reference,
        };
        items.push(json!({
            "label": choice.label,
            "kind": kind,
            "detail": choice.detail,
            "sortText": format!("{at:06}"),
            // Editors match this against all that it would replace, a header's brackets included.
            "filterText": if is_header { &choice.text } else { &choice.label },
            "textEdit": { "range": range, "newText": choice.text },
        }));
    }

    // With nothing to offer yet, the editor must ask again at the next letter.
    let mut list = json!({ "isIncomplete": items.is_empty() });
    list["items"] = items.into();
    Ok(list)
}

fn hover(question: &Question<'_>) -> Reply {
    let Some(found) = question.cursor()?.hover() else {
        return Ok(Value::Null);
    };
    Ok(json!({
        "contents": { "kind": "markdown", "value": found.value },
        "range": question.range(found.span),
    }))
}

fn definition(question: &Question<'_>) -> Reply {
    let Some(found) = question.cursor()?.subject() else {
        return Ok(Value::Null);
    };
    let (subject, analysis) = (found.value, question.analysis);
    let own = subject.definitions(analysis);
    match subject.pack(analysis) {
        Some(pack) if own.is_empty() && pack != analysis.book.own.id() => {
            Ok(definition_in(pack, &subject, question))
        }
        _ => Ok(question.locations(own)),
    }
}

/// A dependency keeps no places, so its folder is compiled again.
fn definition_in(pack: &str, subject: &Subject, question: &Question<'_>) -> Value {
    let documents = question.documents;
    let files = documents.over(question.saved);
    let read = question.analysis.other_inputs.iter();
    let manifests = read.filter(|path| path.ends_with(MANIFEST));
    let mut others =
        manifests.filter_map(|path| compile(&Input::Pack(path.parent()?.into()), &files).ok());
    let Some(other) = others.find(|other| other.book.own.id() == pack) else {
        return Value::Null;
    };

    let location = |span: Span| {
        let path = documents.as_opened(&other.sources.get(span.file).path, question.saved);
        json!({ "uri": documents.uri(path), "range": documents.range(&other.sources, span) })
    };
    let spans = subject.definitions(&other);
    spans.into_iter().map(location).collect()
}

fn references(question: &Question<'_>) -> Reply {
    let Some(found) = question.cursor()?.subject() else {
        return Ok(Value::Null);
    };
    let mut spans = Vec::new();
    if question.params["context"]["includeDeclaration"] == true {
        spans.extend(found.value.definitions(question.analysis));
    }
    spans.extend(found.value.uses(question.analysis));
    Ok(question.locations(spans))
}

fn prepare_rename(question: &Question<'_>) -> Reply {
    let found = question.cursor()?.renamed()?;
    Ok(json!({ "range": question.range(found.span), "placeholder": found.value.target.name }))
}

fn rename(question: &Question<'_>) -> Reply {
    let name = <&str>::deserialize(&question.params["newName"])?;
    let target = question.cursor()?.renamed()?.value.target;
    let edits = rename_entry(question.analysis, &target.id, name)?;
    let sources = &question.analysis.sources;
    Ok(question.documents.workspace_edit(sources, &edits))
}

/// A refusal is no failure: editors format at each save, and already show the syntax error.
fn formatting(question: &Question<'_>) -> Reply {
    let Ok(text) = fmt::file(question.analysis, question.file) else {
        return Ok(Value::Null);
    };
    let edit = fmt::difference(question.file, &question.source().text, &text);
    let sources = &question.analysis.sources;
    let edit = edit.map(|edit| question.documents.text_edit(sources, &edit));
    Ok(json!(edit.as_slice()))
}

fn document_symbols(question: &Question<'_>) -> Reply {
    let mut found = Vec::new();
    for symbol in symbols::in_file(question.analysis, question.file) {
        found.push(json!({
            "name": symbol.name,
            "detail": symbol.noun.unwrap_or_default(),
            "kind": if symbol.noun.is_some() { SymbolKind::Object } else { SymbolKind::String },
            "range": question.range(symbol.whole),
            "selectionRange": question.range(symbol.name_span),
        }));
    }
    Ok(found.into())
}

fn workspace_symbols(packs: &Packs<'_>, params: &Value) -> Reply {
    let query = slug(<&str>::deserialize(&params["query"])?);
    let mut found = Vec::new();
    for (_, Analysis { scope, sources, .. }) in &packs.analyses {
        for target in scope.targets_and_parts() {
            if let Some(span) = target.span
                && slug(&target.name).contains(&query)
            {
                found.push(json!({
                    "name": target.name_or_key(),
                    "kind": SymbolKind::Object,
                    "containerName": target.noun(),
                    "location": packs.documents.location(sources, span),
                }));
            }
        }
    }
    Ok(found.into())
}
