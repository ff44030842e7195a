//! Each request, from the protocol's terms to `ide`'s and back.

use lsp_server::ErrorCode;
use lsp_types::{CompletionItemKind, SymbolKind};
use serde::Deserialize;
use serde_json::{Value, json};

use super::workspace::Workspace;
use super::{Failure, actions};
use crate::author::ide::complete::{Completion, Sort};
use crate::author::ide::{Cursor, symbols};
use crate::base::files::MANIFEST;
use crate::base::source::{FileId, Span};
use crate::compile::pipeline::{Analysis, Input, compile};
use crate::game::value::id::slug;

/// A request about one file of a pack.
pub struct Question<'a> {
    pub workspace: &'a Workspace,
    pub input: &'a Input,
    pub analysis: &'a Analysis,
    pub file: FileId,
    pub params: &'a Value,
}

pub type Answer = Result<Value, Failure>;

pub fn answer(workspace: &Workspace, method: &str, params: Value) -> Answer {
    let handler: fn(&Question<'_>) -> Answer = match method {
        "workspace/symbol" => {
            return Ok(workspace_symbols(
                workspace,
                <&str>::deserialize(&params["query"])?,
            ));
        }
        "textDocument/codeAction" => actions::code_actions,
        "textDocument/completion" => completion,
        "textDocument/definition" => definition,
        "textDocument/documentSymbol" => document_symbols,
        "textDocument/hover" => hover,
        "textDocument/prepareRename" => prepare_rename,
        "textDocument/references" => references,
        "textDocument/rename" => rename,
        _ => {
            return Err(Failure(
                ErrorCode::MethodNotFound,
                format!("eemc does not answer {method}"),
            ));
        }
    };
    match workspace.find(<&str>::deserialize(&params["textDocument"]["uri"])?) {
        Some((input, analysis, file)) => handler(&Question {
            workspace,
            input,
            analysis,
            file,
            params: &params,
        }),
        None => Ok(Value::Null),
    }
}

impl<'a> Question<'a> {
    pub fn offset(&self, position: &Value) -> Result<usize, Failure> {
        let file = self.analysis.sources.get(self.file);
        Ok(self
            .workspace
            .documents
            .offset(file, Deserialize::deserialize(position)?))
    }

    fn cursor(&self) -> Result<Cursor<'a>, Failure> {
        Ok(Cursor::new(
            self.analysis,
            self.file,
            self.offset(&self.params["position"])?,
        ))
    }

    fn range(&self, span: Span) -> lsp_types::Range {
        self.workspace
            .documents
            .range_of(&self.analysis.sources, span)
    }

    fn locations(&self, analysis: &Analysis, spans: Vec<Span>) -> Value {
        spans
            .into_iter()
            .map(|span| self.workspace.documents.location(&analysis.sources, span))
            .collect()
    }
}

fn completion(question: &Question<'_>) -> Answer {
    let cursor = question.cursor()?;
    let (bytes, choices) = cursor.completions().unwrap_or_default();
    let typed = &question.analysis.sources.get(question.file).text[bytes.clone()];
    let range = question.range(Span::new(question.file, bytes));
    let item = |(
        Completion {
            label,
            sort,
            detail,
            text,
        },
        at,
    ): (&Completion, usize)| {
        let kind = match sort {
            Sort::Key => CompletionItemKind::PROPERTY,
            Sort::Keyword => CompletionItemKind::ENUM_MEMBER,
            Sort::Entry => CompletionItemKind::REFERENCE,
        };
        json!({
            "label": label,
            "kind": kind,
            "detail": detail,
            "sortText": format!("{at:06}"),
            // Editors match this against all that it would replace, a header's brackets included.
            "filterText": if typed.starts_with('[') { text } else { label },
            "textEdit": { "range": range, "newText": text },
        })
    };
    // With nothing to offer yet, the editor must ask again at the next letter.
    Ok(
        json!({ "isIncomplete": choices.is_empty(), "items": choices.iter().zip(0..).map(item).collect::<Value>() }),
    )
}

fn hover(question: &Question<'_>) -> Answer {
    Ok(question.cursor()?.hover().map_or(Value::Null, |found| {
        json!({ "contents": { "kind": "markdown", "value": found.value }, "range": question.range(found.span) })
    }))
}

fn definition(question: &Question<'_>) -> Answer {
    let Some(found) = question.cursor()?.subject() else {
        return Ok(Value::Null);
    };
    let (subject, analysis) = (found.value, question.analysis);
    let own = subject.definitions(analysis);
    let Some(pack) = subject
        .pack(analysis)
        .filter(|pack| own.is_empty() && *pack != analysis.book.own.id())
    else {
        return Ok(question.locations(analysis, own));
    };
    // A dependency keeps no places, so its folder is compiled again.
    let folders = analysis
        .other_inputs
        .iter()
        .filter(|path| path.ends_with(MANIFEST))
        .filter_map(|path| path.parent());
    let files = question.workspace.documents.files();
    let mut others = folders.filter_map(|folder| compile(&Input::Pack(folder.into()), &files).ok());
    let other = others.find(|other| other.book.own.id() == pack);
    Ok(other.map_or(Value::Null, |other| {
        question.locations(&other, subject.definitions(&other))
    }))
}

fn references(question: &Question<'_>) -> Answer {
    let Some(found) = question.cursor()?.subject() else {
        return Ok(Value::Null);
    };
    let mut spans = found.value.uses(question.analysis);
    if question.params["context"]["includeDeclaration"] == true {
        spans.splice(0..0, found.value.definitions(question.analysis));
    }
    Ok(question.locations(question.analysis, spans))
}

fn prepare_rename(question: &Question<'_>) -> Answer {
    let renamed = question.cursor()?.renamed()?;
    Ok(json!({ "range": question.range(renamed.found_at), "placeholder": renamed.target.name }))
}

fn rename(question: &Question<'_>) -> Answer {
    let name = <&str>::deserialize(&question.params["newName"])?;
    let edits = question.cursor()?.renamed()?.edits(name)?;
    Ok(question
        .workspace
        .documents
        .workspace_edit(&question.analysis.sources, &edits))
}

fn document_symbols(question: &Question<'_>) -> Answer {
    let symbols = symbols::in_file(question.analysis, question.file)
        .into_iter()
        .map(|symbol| {
            json!({
                "name": symbol.name,
                "detail": symbol.noun.unwrap_or_default(),
                "kind": if symbol.noun.is_some() { SymbolKind::OBJECT } else { SymbolKind::STRING },
                "range": question.range(symbol.whole),
                "selectionRange": question.range(symbol.name_span),
            })
        });
    Ok(symbols.collect())
}

fn workspace_symbols(workspace: &Workspace, query: &str) -> Value {
    let (query, mut found) = (slug(query), Vec::new());
    for (_, Analysis { scope, sources, .. }) in workspace.analyses() {
        let fitting = scope
            .targets()
            .iter()
            .filter(|target| slug(&target.name).contains(&query));
        found.extend(fitting.filter_map(|target| {
            Some(json!({
                "name": target.name,
                "kind": SymbolKind::OBJECT,
                "containerName": target.kind.noun(),
                "location": workspace.documents.location(sources, target.span?),
            }))
        }));
    }
    found.into()
}
