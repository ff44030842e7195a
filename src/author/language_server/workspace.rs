//! The packs that the editor has reached, compiled again as their files change.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::documents::Documents;
use super::messages::{Failure, alert, guarded, notification};
use super::uri::path_of;
use crate::author::fix;
use crate::author::ide;
use crate::base::diagnostic::reading::DEPENDENCY;
use crate::base::files::{Files, MANIFEST, has_extension, is_hidden};
use crate::base::gate::real_place;
use crate::base::threads;
use crate::compile::pipeline::locate::enclosing_pack;
use crate::compile::pipeline::{Analysis, Input, Parsed};

#[derive(Default)]
pub struct OpenPacks {
    pub documents: Documents,
    packs: Vec<OpenPack>,
    /// Paths that have changed since the packs were compiled.
    touched: BTreeSet<PathBuf>,
    /// These are told their diagnostics even if they have none.
    opened: BTreeSet<PathBuf>,
    /// What the editor shows.
    published: BTreeMap<PathBuf, Published>,
}

struct OpenPack {
    input: Input,
    /// Or why its files could not be read.
    analysis: Result<Analysis, String>,
    parsed: Parsed,
}

#[derive(PartialEq)]
struct Published {
    uri: String,
    faults: Vec<Value>,
}

impl OpenPacks {
    pub fn touch(&mut self, uri: &Value) {
        self.touched.extend(uri.as_str().and_then(path_of));
    }

    pub fn note(&mut self, method: &str, params: &Value) -> Result<(), Failure> {
        if method == "workspace/didChangeWatchedFiles" {
            for change in params["changes"].as_array().into_iter().flatten() {
                self.touch(&change["uri"]);
            }
        }
        let Some(event) = method.strip_prefix("textDocument/") else {
            return Ok(());
        };
        let document = &params["textDocument"];
        let uri = <&str>::deserialize(&document["uri"])?;
        let Some(path) = path_of(uri) else {
            return Ok(());
        };

        match event {
            "didOpen" => {
                let text = <&str>::deserialize(&document["text"])?;
                self.documents.learn_spelling(uri);
                self.documents.open(&path, text);
                self.opened.insert(path.clone());
            }
            "didChange" => {
                for change in Vec::deserialize(&params["contentChanges"])? {
                    self.documents.change(&path, change);
                }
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

    /// Compiles what has changed, and returns what the editor should be told.
    pub fn refresh(&mut self, saved: &dyn Files) -> Vec<Value> {
        let mut touched = take(&mut self.touched);
        if touched.is_empty() {
            return Vec::new();
        }
        let files = self.documents.over(saved);
        let inputs = self.reached(&touched, &files);

        // Dependencies are known by their real paths.
        let real = touched.iter().map(|path| real_place(path, saved));
        touched.extend(Vec::from_iter(real));

        let mut old_packs = take(&mut self.packs);
        let mut messages = Vec::new();
        for input in inputs {
            let known = old_packs.iter().position(|pack| pack.input == input);
            if let Some(at) = known
                && !old_packs[at].depends_on(&touched, saved)
            {
                self.packs.push(old_packs.swap_remove(at));
                continue;
            }

            let parsed = known.map(|at| take(&mut old_packs[at].parsed));
            let pack = OpenPack::compile(input, parsed.unwrap_or_default(), &files);
            let told = known.and_then(|at| old_packs[at].analysis.as_ref().err());
            if let Err(why) = &pack.analysis
                && told != Some(why)
            {
                messages.push(alert(why));
            }
            self.packs.push(pack);
        }

        // Freeing a large book need not keep the author waiting.
        threads::drop_later(old_packs);
        messages.extend(self.changed_diagnostics());
        messages
    }

    /// The packs to keep compiled. One stays when its files close, but not when its manifest goes.
    fn reached(&self, touched: &BTreeSet<PathBuf>, files: &dyn Files) -> Vec<Input> {
        let manifest = |pack: &OpenPack| pack.input.folder().join(MANIFEST);
        let mut paths: Vec<PathBuf> = self.packs.iter().map(manifest).collect();
        paths.extend(self.documents.paths().cloned());
        // The watcher also reports packs that nobody has opened, so a path starts only the first.
        if self.packs.is_empty() {
            paths.extend(touched.iter().filter(|path| files.is_folder(path)).cloned());
        }

        let mut inputs = Vec::new();
        for input in paths.iter().filter_map(|path| self.input_of(path, files)) {
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        inputs
    }

    /// Outside any pack, an open file of entries is a pack by itself, as it is for `check`.
    fn input_of(&self, path: &Path, files: &dyn Files) -> Option<Input> {
        if let Some(folder) = enclosing_pack(path, files) {
            return Some(Input::Pack(folder.into()));
        }
        if !has_extension(path, "toml") || !ide::is_content(self.documents.text(path)?) {
            return None;
        }
        Some(Input::Loose {
            folder: path.parent()?.into(),
            files: vec![path.into()],
            skipped: Vec::new(),
        })
    }

    fn changed_diagnostics(&mut self) -> Vec<Value> {
        let opened = take(&mut self.opened);
        let mut current = self.diagnostics(&opened);

        let mut messages = Vec::new();
        for (path, old) in &self.published {
            if current.get(path).is_none_or(|new| new.uri != old.uri) {
                messages.push(publication(&old.uri, &[]));
            }
        }
        for (path, new) in &current {
            if opened.contains(path) || self.published.get(path) != Some(new) {
                messages.push(publication(&new.uri, &new.faults));
            }
        }

        current.retain(|_, file| !file.faults.is_empty());
        self.published = current;
        messages
    }

    /// Of each file that has faults, or is one of `opened`.
    fn diagnostics(&self, opened: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, Published> {
        let documents = &self.documents;
        let mut files = BTreeMap::new();
        for (_, analysis) in self.analyses() {
            let sources = &analysis.sources;
            for path in opened.iter().filter(|path| sources.find(path).is_some()) {
                files.entry(path.clone()).or_insert_with(|| Published {
                    uri: documents.uri(path),
                    faults: Vec::new(),
                });
            }
            for faults in (analysis.diagnostics).chunk_by(|a, b| a.span.file == b.span.file) {
                let path = &sources.get(faults[0].span.file).path;
                let convert = |fault| documents.diagnostic(sources, fault);
                let file = Published {
                    uri: documents.uri(path),
                    faults: faults.iter().map(convert).collect(),
                };
                files.insert(path.clone(), file);
            }
        }
        files
    }
}

fn publication(uri: &str, faults: &[Value]) -> Value {
    let params = json!({ "uri": uri, "diagnostics": faults });
    notification("textDocument/publishDiagnostics", params)
}

impl OpenPack {
    fn compile(input: Input, parsed: Parsed, files: &dyn Files) -> OpenPack {
        let analysis = guarded(|| {
            let analysis = fix::diagnosed(&input, files, Some(&parsed));
            analysis.map_err(|error| error.to_string().into())
        });
        OpenPack {
            input,
            analysis: analysis.map_err(|failure| failure.message),
            parsed,
        }
    }

    fn depends_on(&self, touched: &BTreeSet<PathBuf>, saved: &dyn Files) -> bool {
        let Ok(analysis) = &self.analysis else {
            return true;
        };
        // A missing dependency may turn up anywhere.
        let mut faults = analysis.diagnostics.iter();
        if faults.any(|fault| fault.rule.code == DEPENDENCY.code) {
            return true;
        }

        let real_folder = real_place(self.input.folder(), saved);
        let mut folders = vec![self.input.folder().as_path(), &real_folder];
        for path in &analysis.other_inputs {
            if touched.contains(path) {
                return true;
            }
            if path.ends_with(MANIFEST) {
                folders.extend(path.parent());
            }
        }
        touched.iter().any(|path| {
            analysis.sources.find(path).is_some()
                || folders.iter().any(|folder| could_join(path, folder))
        })
    }
}

/// A new file counts too, unless it is hidden, as all that git writes is.
fn could_join(path: &Path, folder: &Path) -> bool {
    let within = path.strip_prefix(folder);
    within.is_ok_and(|within| !within.ancestors().any(is_hidden))
}
