//! Loads the packs that a manifest names, each once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::{Version, VersionReq};

use super::content::Folder;
use super::{Input, compile_with};
use crate::base::diagnostic::reading::{DEPENDENCY, INPUT_LIMIT, REFERENCE_CYCLE};
use crate::base::diagnostic::{Diagnostic, Rule};
use crate::base::files::{Files, MANIFEST, normalized, relative};
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::base::words::{counted, quoted};
use crate::compile::parse::data_pack;
use crate::compile::parse::kinds::manifest::{Dependency, Manifest};
use crate::game::model::book::{BasePacks, IndexedPack};
use crate::game::model::pack::About;
use crate::game::value::id::SRD;

pub struct Loader<'a> {
    pub files: &'a dyn Files,
    /// Absent while the built-in SRD itself is compiled.
    pub builtin: Option<Arc<IndexedPack>>,
    /// The SRD for packs that name none: the built-in one, or the outermost pack's own.
    srd: Option<Arc<IndexedPack>>,
    /// The ids and folders of the packs being compiled, from the outermost in.
    chain: Vec<(String, PathBuf)>,
    by_path: HashMap<PathBuf, Result<Arc<IndexedPack>, Failure>>,
    /// In order of loading, each with the chain that led to it.
    loaded: Vec<(Arc<IndexedPack>, String)>,
    inputs: Vec<PathBuf>,
}

#[derive(Clone)]
struct Failure {
    rule: &'static Rule,
    message: String,
    help: String,
}

fn failure(message: String, help: impl Into<String>) -> Failure {
    Failure {
        rule: &DEPENDENCY,
        message,
        help: help.into(),
    }
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files, builtin: Option<Arc<IndexedPack>>) -> Loader<'a> {
        let srd = builtin.clone();
        Loader {
            files,
            builtin,
            srd,
            chain: Vec::new(),
            by_path: HashMap::new(),
            loaded: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub fn base_packs(
        &mut self,
        manifest: &Manifest,
        about: &About,
        folder: &mut Folder<'_>,
    ) -> BasePacks {
        self.chain
            .push((about.id.clone(), folder.gate.real_root().into()));
        let mut named: Vec<_> = manifest
            .dependencies
            .get()
            .into_iter()
            .flat_map(|named| &named.0)
            .collect();
        // The SRD comes first, as the others build on it.
        named.sort_by_key(|(id, _)| (id.value != SRD, &id.value));
        let mut base_packs = BasePacks {
            srd: self.srd.clone().filter(|_| about.id != SRD),
            ..BasePacks::default()
        };
        let mut is_whole = !manifest.dependencies.is_broken();
        let mut found = Vec::new();
        for (id, dependency) in named {
            let path = dependency
                .as_ref()
                .and_then(|dependency| Some((dependency, dependency.path.get()?.0.as_str())));
            match path.map(|(dependency, path)| self.load(id, dependency, path, folder)) {
                Some(Ok(pack)) => found.push((pack, id.span)),
                Some(Err(Failure {
                    rule,
                    message,
                    help,
                })) => {
                    folder.faults.push(rule.at(id.span, message, help));
                    is_whole = false;
                }
                None => is_whole = false,
            }
            if let [(pack, _)] = found.as_slice()
                && id.value == SRD
                && self.chain.len() == 1
            {
                self.srd = Some(pack.clone());
            }
        }
        for (pack, span) in found {
            folder
                .faults
                .extend(self.unmet_requirements(&pack, span).filter(|_| is_whole));
            if pack.id() == SRD {
                base_packs.srd = Some(pack)
            } else {
                base_packs.dependencies.push(pack)
            }
        }
        base_packs.indirect = self.loaded.iter().map(|(pack, _)| pack.clone()).collect();
        self.chain.pop();
        if self.chain.is_empty() {
            folder.other_inputs.append(&mut self.inputs);
        }
        BasePacks {
            has_gap: !is_whole,
            ..base_packs
        }
    }

    fn chain_to(&self, id: &str) -> String {
        crate::base::words::joined(
            self.chain.iter().map(|(id, _)| id.as_str()).chain([id]),
            " → ",
        )
    }

    fn load(
        &mut self,
        id: &At<String>,
        dependency: &Dependency,
        typed: &str,
        folder: &Folder<'_>,
    ) -> Result<Arc<IndexedPack>, Failure> {
        let (id, path) = (
            id.value.as_str(),
            normalized(&folder.gate.real_root().join(typed.replace('\\', "/"))),
        );
        let path = if path.ends_with(MANIFEST) {
            normalized(&path.join(".."))
        } else {
            path
        };
        let real = self.files.real_path(&path).map_err(|_| {
            failure(
                format!("there is nothing at {}", quoted(typed)),
                "Give the path from this pack's folder to the other's folder, or to its built .json file.",
            )
        })?;
        if let Some((id, _)) = self
            .chain
            .iter()
            .find(|(other, folder)| *folder == real || other == id)
        {
            let message = format!(
                "these packs depend on each other in a loop: {}",
                self.chain_to(id)
            );
            return Err(Failure {
                rule: &REFERENCE_CYCLE,
                message,
                help: "Move what they share into a pack of its own.".into(),
            });
        } else if self.chain.len() > limits::DEPENDENCY_DEPTH {
            let message = format!(
                "dependencies are nested more than {} deep",
                limits::DEPENDENCY_DEPTH
            );
            return Err(Failure {
                rule: &INPUT_LIMIT,
                message,
                help: "Join some of the packs.".into(),
            });
        }
        let pack = match self.by_path.get(&real) {
            Some(known) => known.clone(),
            None => {
                let read = self.read(&real, id, typed);
                self.by_path.entry(real).or_insert(read).clone()
            }
        }?;
        if pack.id() != id {
            let message = format!(
                "the pack at {} is {}, not {}",
                quoted(typed),
                quoted(pack.id()),
                quoted(id)
            );
            return Err(failure(
                message,
                "A dependency's key is the `id` of its pack. Change the key or the path.",
            ));
        }
        if let Some(wanted) = dependency
            .version
            .get()
            .filter(|wanted| !fits(&pack, wanted))
        {
            let found = &pack.data.pack.version;
            let help = format!(
                "Get a version that fits, or if this one will do, write version = \"^{found}\"."
            );
            return Err(failure(
                format!("{id} is at version {found}, and {wanted} is wanted"),
                help,
            ));
        }
        self.register(pack)
    }

    /// A second copy of one version is the first again.
    fn register(&mut self, pack: Arc<IndexedPack>) -> Result<Arc<IndexedPack>, Failure> {
        let (chain, version) = (self.chain_to(pack.id()), &pack.data.pack.version);
        match self
            .loaded
            .iter()
            .find(|(other, _)| other.id() == pack.id())
        {
            Some((first, _)) if first.data.pack.version == *version => Ok(first.clone()),
            Some((first, first_chain)) => {
                let message = format!(
                    "two versions of {} are in use: {} ({first_chain}) and {version} ({chain})",
                    pack.id(),
                    first.data.pack.version
                );
                Err(failure(message, "Point both at the same copy."))
            }
            None => {
                self.loaded.push((pack.clone(), chain));
                Ok(pack)
            }
        }
    }

    /// A folder is taken by way of its data pack, so that both forms give the same result.
    fn read(&mut self, path: &Path, id: &str, typed: &str) -> Result<Arc<IndexedPack>, Failure> {
        let unreadable = |error: std::io::Error| {
            failure(
                format!("{id} cannot be read: {error}"),
                "Check the path, and that you may read it.",
            )
        };
        let data = if self.files.is_file(&path.join(MANIFEST)) {
            let analysis = compile_with(&Input::Pack(path.into()), self).map_err(unreadable)?;
            self.inputs
                .extend(analysis.sources.iter().map(|file| file.path.clone()));
            let errors: Vec<&Diagnostic> = analysis
                .diagnostics
                .iter()
                .filter(|fault| fault.is_error())
                .collect();
            let names_a_chain = |fault: &&&Diagnostic| {
                fault.span.file == 0
                    && (fault.message.contains(" → ") || fault.rule.code == INPUT_LIMIT.code)
            };
            if let Some(Diagnostic {
                rule,
                message,
                help,
                ..
            }) = errors.iter().find(names_a_chain)
            {
                return Err(Failure {
                    rule,
                    message: message.clone(),
                    help: help.clone(),
                });
            } else if let Some(first) = errors.first() {
                let file = analysis.sources.get(first.span.file);
                let place = format!(
                    "{}:{}",
                    relative(&file.path, path),
                    file.position(first.span.start as usize).line
                );
                let message = format!("{id} has {}", counted(errors.len(), "error"));
                return Err(failure(
                    message,
                    format!(
                        "The first is at {place}: {}. Run `eemc check {typed}` to see them.",
                        first.message
                    ),
                ));
            }
            let json = serde_json::to_vec(analysis.book.data())
                .map_err(|error| unreadable(error.into()))?;
            serde_json::from_slice(&json).map_err(|error| unreadable(error.into()))?
        } else if self.files.is_file(path) {
            self.inputs.push(path.into());
            let bytes = self
                .files
                .read(path, limits::DATA_PACK_BYTES)
                .map_err(unreadable)?;
            let help = "Build it again with `eemc build --to json`, or depend on its folder.";
            data_pack::read(&bytes)
                .map_err(|problem| failure(format!("{} {problem}", quoted(typed)), help))?
        } else {
            return Err(failure(
                format!("there is no {MANIFEST} in {}", quoted(typed)),
                "Give the folder that holds the pack's manifest.",
            ));
        };
        Ok(Arc::new(IndexedPack::new(data)))
    }

    /// A data pack names its dependencies, but not where they are.
    fn unmet_requirements(
        &self,
        pack: &IndexedPack,
        span: Span,
    ) -> impl Iterator<Item = Diagnostic> {
        pack.data.dependencies.iter().filter_map(move |needed| {
            let found = self
                .loaded
                .iter()
                .map(|(pack, _)| pack)
                .chain(&self.srd)
                .find(|other| other.id() == needed.id);
            let needs = format!(
                "{} needs {} {}",
                pack.id(),
                quoted(&needed.id),
                needed.version
            );
            match found {
                Some(found)
                    if VersionReq::parse(&needed.version)
                        .is_ok_and(|wanted| fits(found, &wanted)) =>
                {
                    None
                }
                Some(found) => Some(DEPENDENCY.at(
                    span,
                    format!("{needs}, not {}", found.data.pack.version),
                    "Get versions of the two that fit each other.",
                )),
                None => Some(DEPENDENCY.at(
                    span,
                    needs,
                    format!(
                        "Add it under [dependencies]: {} = {{ path = \"…\" }}.",
                        needed.id
                    ),
                )),
            }
        })
    }
}

fn fits(pack: &IndexedPack, wanted: &VersionReq) -> bool {
    *wanted == VersionReq::STAR
        || Version::parse(&pack.data.pack.version).is_ok_and(|version| wanted.matches(&version))
}
