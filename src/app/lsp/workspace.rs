//! The packs that the editor has reached, compiled again as their files change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_server::Notification;
use lsp_types::TextDocumentContentChangeEvent;
use serde_json::{Value, from_value, json};

use super::documents::{Documents, path_of};
use super::{Failure, guarded};
use crate::author::fix;
use crate::author::ide;
use crate::base::diagnostic::reading::DEPENDENCY;
use crate::base::files::{Files, MANIFEST, has_extension};
use crate::base::source::FileId;
use crate::compile::pipeline::locate::enclosing_pack;
use crate::compile::pipeline::{Analysis, Input, Parsed};

pub struct OpenPack {
    pub input: Input,
    /// Or why its files could not be read.
    analysis: Result<Analysis, String>,
    parsed: Parsed,
}

#[derive(Default)]
pub struct Workspace {
    pub documents: Documents,
    packs: Vec<OpenPack>,
    /// Paths that have changed since the packs were compiled.
    touched: BTreeSet<PathBuf>,
    /// These are told their diagnostics even if they have none.
    opened: BTreeSet<PathBuf>,
    /// What the editor shows, and under which URI.
    published: BTreeMap<PathBuf, (String, Vec<Value>)>,
}

impl Workspace {
    pub fn touch(&mut self, uri: &str) {
        self.touched.extend(path_of(uri));
    }

    pub fn note(&mut self, method: &str, mut params: Value) -> Result<(), Failure> {
        if method == "workspace/didChangeWatchedFiles" {
            let changes = params["changes"].as_array().into_iter().flatten();
            changes
                .filter_map(|change| change["uri"].as_str())
                .for_each(|uri| self.touch(uri));
        }
        let Some(event) = method.strip_prefix("textDocument/") else {
            return Ok(());
        };
        let mut take = |pointer: &str| {
            params
                .pointer_mut(pointer)
                .map(Value::take)
                .unwrap_or_default()
        };
        let uri: String = from_value(take("/textDocument/uri"))?;
        let Some(path) = path_of(&uri) else {
            return Ok(());
        };
        match event {
            "didOpen" => {
                self.documents
                    .open(&path, &uri, from_value(take("/textDocument/text"))?);
                self.opened.insert(path.clone());
            }
            "didChange" => {
                let changes: Vec<TextDocumentContentChangeEvent> =
                    from_value(take("/contentChanges"))?;
                changes
                    .into_iter()
                    .for_each(|change| self.documents.change(&path, change));
            }
            "didClose" => self.documents.close(&path),
            _ => {}
        }
        self.touched.insert(path);
        Ok(())
    }

    pub fn analyses(&self) -> impl Iterator<Item = (&Input, &Analysis)> {
        self.packs
            .iter()
            .filter_map(|pack| Some((&pack.input, pack.analysis.as_ref().ok()?)))
    }

    /// The pack whose content or chapter a file is.
    pub fn find(&self, uri: &str) -> Option<(&Input, &Analysis, FileId)> {
        let path = path_of(uri)?;
        self.analyses()
            .find_map(|(input, analysis)| Some((input, analysis, analysis.sources.find(&path)?)))
    }

    /// Outside any pack, an open file of entries is a pack by itself, as it is for `check`.
    fn input_of(&self, path: &Path) -> Option<Input> {
        if let Some(folder) = enclosing_pack(path, &self.documents.files()) {
            return Some(Input::Pack(folder.into()));
        }
        let is_content = has_extension(path, "toml") && ide::is_content(self.documents.text(path)?);
        Some(Input::Loose {
            folder: path.parent()?.into(),
            files: vec![path.into()],
            skipped: Vec::new(),
        })
        .filter(|_| is_content)
    }

    /// Compiles what has changed, and returns what the editor should be told.
    pub fn refresh(&mut self) -> Vec<Notification> {
        let mut touched = std::mem::take(&mut self.touched);
        if touched.is_empty() {
            return Vec::new();
        }
        let files = self.documents.files();
        // A pack stays when its files close, but not when its manifest goes.
        let known = self
            .packs
            .iter()
            .map(|pack| pack.input.folder().join(MANIFEST));
        let reached = known.chain(self.documents.paths().cloned());
        // The watcher also reports packs that nobody has opened, so a path alone starts only the first.
        let first = touched
            .iter()
            .filter(|_| self.packs.is_empty())
            .filter(|path| files.is_folder(path))
            .cloned();
        let mut inputs: Vec<Input> = Vec::new();
        for input in reached.chain(first).filter_map(|path| self.input_of(&path)) {
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        // Dependencies are known by their real paths.
        touched.extend(
            touched
                .clone()
                .iter()
                .filter_map(|path| files.real_path(path).ok()),
        );
        let (mut old, mut notes) = (std::mem::take(&mut self.packs), Vec::new());
        for input in inputs {
            let known = old
                .iter()
                .position(|pack| pack.input == input)
                .map(|at| old.swap_remove(at));
            let (kept, mut stale) = match known {
                Some(pack) if !pack.depends_on(&touched) => (Some(pack), None),
                stale => (None, stale),
            };
            let pack =
                kept.unwrap_or_else(|| {
                    let parsed = stale
                        .as_mut()
                        .map(|pack| std::mem::take(&mut pack.parsed))
                        .unwrap_or_default();
                    let analysis = guarded(|| {
                        Ok(fix::diagnosed(&input, &files, Some(&parsed))
                            .map_err(|error| error.to_string())?)
                    });
                    let analysis = analysis.map_err(|Failure(_, why)| why);
                    let told = stale.as_ref().and_then(|pack| pack.analysis.as_ref().err());
                    notes.extend(analysis.as_ref().err().filter(|why| told != Some(why)).map(
                        |why| {
                            Notification::new(
                                "window/showMessage".into(),
                                json!({ "type": 1, "message": format!("eemc: {why}") }),
                            )
                        },
                    ));
                    OpenPack {
                        input,
                        analysis,
                        parsed,
                    }
                });
            old.extend(stale);
            self.packs.push(pack);
        }
        // Freeing a large book need not keep the author waiting.
        rayon::spawn(move || drop(old));
        notes.extend(self.changed_diagnostics());
        notes
    }

    fn changed_diagnostics(&mut self) -> Vec<Notification> {
        let mut current: BTreeMap<PathBuf, (String, Vec<Value>)> = BTreeMap::new();
        let documents = &self.documents;
        let opened = std::mem::take(&mut self.opened);
        for (
            _,
            Analysis {
                sources,
                diagnostics,
                ..
            },
        ) in self.analyses()
        {
            for path in opened.iter().filter(|path| sources.find(path).is_some()) {
                current
                    .entry(path.clone())
                    .or_insert_with(|| (documents.uri(path), Vec::new()));
            }
            for faults in diagnostics.chunk_by(|a, b| a.span.file == b.span.file) {
                let path = &sources.get(faults[0].span.file).path;
                let faults = faults
                    .iter()
                    .map(|fault| documents.diagnostic(sources, fault))
                    .collect();
                current.insert(path.clone(), (documents.uri(path), faults));
            }
        }
        let publish = |uri: &str, faults: &[Value]| {
            Notification::new(
                "textDocument/publishDiagnostics".into(),
                json!({ "uri": uri, "diagnostics": faults }),
            )
        };
        let gone = self
            .published
            .iter()
            .filter(|(path, (uri, _))| current.get(*path).is_none_or(|now| now.0 != *uri));
        let changed = current
            .iter()
            .filter(|(path, now)| opened.contains(*path) || self.published.get(*path) != Some(now));
        let notes = gone
            .map(|(_, (uri, _))| publish(uri, &[]))
            .chain(changed.map(|(_, (uri, faults))| publish(uri, faults)))
            .collect();
        current.retain(|_, (_, faults)| !faults.is_empty());
        self.published = current;
        notes
    }
}

impl OpenPack {
    fn depends_on(&self, paths: &BTreeSet<PathBuf>) -> bool {
        let Ok(analysis) = &self.analysis else {
            return true;
        };
        let is_read = |path: &PathBuf| analysis.sources.find(path).is_some();
        // A new file counts too, unless it is hidden, as all that git writes is.
        let is_within = |path: &Path, folder: &Path| {
            path.strip_prefix(folder).is_ok_and(|rest| {
                !rest
                    .iter()
                    .any(|part| part.as_encoded_bytes().starts_with(b"."))
            })
        };
        let manifests = analysis
            .other_inputs
            .iter()
            .filter(|path| path.ends_with(MANIFEST));
        let mut folders = manifests
            .filter_map(|path| path.parent())
            .chain([self.input.folder().as_path()]);
        folders.any(|folder| paths.iter().any(|path| is_within(path, folder)))
            || analysis.other_inputs.iter().any(|path| paths.contains(path))
            || paths.iter().any(is_read)
            // A missing dependency may turn up anywhere.
            || analysis.diagnostics.iter().any(|fault| fault.rule.code == DEPENDENCY.code)
    }
}
