//! Loads the packs that a manifest names, each once.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::{Version, VersionReq};

use super::content::Folder;
use super::finder::miscased;
use super::named::joined;
use super::{Analysis, Input};
use crate::base::diagnostic::reading::{DEPENDENCY, INPUT_LIMIT, REFERENCE_CYCLE};
use crate::base::diagnostic::{Diagnostic, Rule};
use crate::base::files::{Files, MANIFEST, relative};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::words;
use crate::base::words::{counted, quoted};
use crate::compile::parse::data_pack;
use crate::compile::parse::kinds::manifest::{Dependency, Manifest};
use crate::game::model::book::{BasePacks, IndexedPack};
use crate::game::model::pack::{About, DataPack, Requirement};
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
    /// The first failure of the chain that the pack last compiled has met.
    broken_chain: Option<Failure>,
}

#[derive(Clone)]
struct Failure {
    rule: &'static Rule,
    message: String,
    help: String,
    /// It lies in how the packs are put together, and in none of them alone. So it is told as it
    /// is to the outermost, whose author can mend it.
    is_of_the_chain: bool,
}

impl Failure {
    fn new(message: String, help: impl Into<String>) -> Failure {
        Failure {
            rule: &DEPENDENCY,
            message,
            help: help.into(),
            is_of_the_chain: false,
        }
    }

    fn of_the_chain(rule: &'static Rule, message: String, help: &str) -> Failure {
        Failure {
            rule,
            is_of_the_chain: true,
            ..Failure::new(message, help)
        }
    }

    fn unreadable(id: &str, error: impl Into<io::Error>) -> Failure {
        Failure::new(
            format!("{id} cannot be read: {}", error.into()),
            "Check the path, and that you may read it.",
        )
    }
}

/// A dependency as its manifest names it.
struct Named<'a> {
    id: &'a str,
    path: &'a str,
    path_span: Span,
    version: Option<&'a VersionReq>,
}

impl<'a> Named<'a> {
    /// Nothing, if the manifest has been faulted for it.
    fn new(id: &'a str, dependency: Option<&'a Dependency>) -> Option<Named<'a>> {
        let dependency = dependency?;
        let (path, path_span) = dependency.path.at()?;
        Some(Named {
            id,
            path: &path.0,
            path_span,
            version: dependency.version.get(),
        })
    }
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files, builtin: Option<Arc<IndexedPack>>) -> Loader<'a> {
        Loader {
            files,
            srd: builtin.clone(),
            builtin,
            chain: Vec::new(),
            by_path: HashMap::new(),
            loaded: Vec::new(),
            inputs: Vec::new(),
            broken_chain: None,
        }
    }

    pub fn base_packs(
        &mut self,
        manifest: &Manifest,
        about: &About,
        folder: &mut Folder<'_>,
    ) -> BasePacks {
        let mut base_packs = BasePacks::default();
        if about.id != SRD {
            base_packs.srd = self.srd.clone();
        }

        self.chain
            .push((about.id.clone(), folder.gate.real_root().into()));
        let (found, is_whole) = self.load_all(manifest, folder);
        self.chain.pop();
        if self.chain.is_empty() {
            folder.other_inputs.append(&mut self.inputs);
        }

        for (pack, span) in found {
            if is_whole {
                for needed in &pack.data.dependencies {
                    folder.faults.extend(self.unmet(&pack, needed, span));
                }
            }
            if pack.id() == SRD {
                base_packs.srd = Some(pack)
            } else {
                base_packs.dependencies.push(pack)
            }
        }
        base_packs.indirect = self.loaded.iter().map(|(pack, _)| pack.clone()).collect();
        base_packs.has_gap = !is_whole;
        base_packs
    }

    /// The packs that could be loaded, each with the span of its key, and whether that is all.
    fn load_all(
        &mut self,
        manifest: &Manifest,
        folder: &mut Folder<'_>,
    ) -> (Vec<(Arc<IndexedPack>, Span)>, bool) {
        let mut listed = match manifest.dependencies.get() {
            Some(dependencies) => dependencies.0.iter().collect(),
            None => Vec::new(),
        };
        // The SRD comes first, as the others build on it.
        listed.sort_by_key(|(id, _)| (id.value != SRD, &id.value));

        let mut found = Vec::new();
        let mut broken_chain = None;
        for (id, dependency) in &listed {
            let Some(named) = Named::new(&id.value, dependency.as_ref()) else {
                continue;
            };
            match self.load(&named, folder) {
                Ok(pack) => {
                    if named.id == SRD && self.chain.len() == 1 {
                        self.srd = Some(pack.clone());
                    }
                    found.push((pack, id.span));
                }
                Err(failure) => {
                    let fault = failure.rule.at(id.span, &failure.message, &failure.help);
                    folder.faults.push(fault);
                    if failure.is_of_the_chain {
                        broken_chain.get_or_insert(failure);
                    }
                }
            }
        }
        self.broken_chain = broken_chain;

        let is_whole = found.len() == listed.len() && !manifest.dependencies.is_broken();
        (found, is_whole)
    }

    fn load(
        &mut self,
        named: &Named<'_>,
        folder: &mut Folder<'_>,
    ) -> Result<Arc<IndexedPack>, Failure> {
        let path = self.find(named, folder)?;
        self.check_chain(named.id, &path)?;
        let pack = match self.by_path.get(&path) {
            Some(known) => known.clone(),
            None => {
                let read = self.read(&path, named);
                self.by_path.entry(path).or_insert(read).clone()
            }
        }?;
        check_identity(&pack, named)?;
        self.register(pack)
    }

    /// A dependency's path is its author's choice, so it may lead anywhere.
    fn find(&self, named: &Named<'_>, folder: &mut Folder<'_>) -> Result<PathBuf, Failure> {
        let root = folder.gate.real_root();
        let typed = joined(root, named.path);
        let mut path = folder.finder.on_disk(root, &typed);
        let warning = miscased(&typed, &path, named.path_span, &folder.sources);
        if path.ends_with(MANIFEST) {
            path.pop();
        }

        let Ok(real_path) = self.files.real_path(&path) else {
            return Err(Failure::new(
                format!("there is nothing at {}", quoted(named.path)),
                "Give the path from this pack's folder to the other's folder, \
                 or to its built .json file.",
            ));
        };
        folder.faults.extend(warning);
        Ok(real_path)
    }

    fn check_chain(&self, id: &str, path: &Path) -> Result<(), Failure> {
        for (other, folder) in &self.chain {
            if folder == path || other == id {
                let chain = self.chain_to(other);
                return Err(Failure::of_the_chain(
                    &REFERENCE_CYCLE,
                    format!("these packs depend on each other in a loop: {chain}"),
                    "Move what they share into a pack of its own.",
                ));
            }
        }
        let most = limits::DEPENDENCY_DEPTH;
        if self.chain.len() > most {
            return Err(Failure::of_the_chain(
                &INPUT_LIMIT,
                format!("dependencies are nested more than {most} deep"),
                "Join some of the packs.",
            ));
        }
        Ok(())
    }

    fn chain_to(&self, id: &str) -> String {
        let outer = self.chain.iter().map(|(id, _)| id.as_str());
        words::joined(outer.chain([id]), " → ")
    }

    /// A second copy of one version is the first again.
    fn register(&mut self, pack: Arc<IndexedPack>) -> Result<Arc<IndexedPack>, Failure> {
        let (id, version) = (pack.id(), &pack.data.pack.version);
        let chain = self.chain_to(id);
        let mut loaded = self.loaded.iter();
        let Some((first, first_chain)) = loaded.find(|(other, _)| other.id() == id) else {
            self.loaded.push((pack.clone(), chain));
            return Ok(pack);
        };

        let first_version = &first.data.pack.version;
        if first_version == version {
            return Ok(first.clone());
        }
        Err(Failure::of_the_chain(
            &DEPENDENCY,
            format!(
                "two versions of {id} are in use: \
                 {first_version} ({first_chain}) and {version} ({chain})"
            ),
            "Point both at the same copy.",
        ))
    }

    fn read(&mut self, path: &Path, named: &Named<'_>) -> Result<Arc<IndexedPack>, Failure> {
        let data = if self.files.is_file(&path.join(MANIFEST)) {
            self.read_folder(path, named)?
        } else if self.files.is_file(path) {
            self.read_data_pack(path, named)?
        } else {
            return Err(Failure::new(
                format!("there is no {MANIFEST} in {}", quoted(named.path)),
                "Give the folder that holds the pack's manifest.",
            ));
        };
        Ok(Arc::new(IndexedPack::new(data)))
    }

    /// A folder is taken by way of its data pack, so that both forms give the same result.
    fn read_folder(&mut self, path: &Path, named: &Named<'_>) -> Result<DataPack, Failure> {
        let analysis = super::compile_with(&Input::Pack(path.into()), self)
            .map_err(|error| Failure::unreadable(named.id, error))?;
        self.inputs
            .extend(analysis.sources.iter().map(|file| file.path.clone()));
        if let Some(failure) = self.broken_chain.take() {
            return Err(failure);
        }
        check_sound(&analysis, path, named)?;

        serde_json::to_vec(analysis.book.data())
            .and_then(|json| serde_json::from_slice(&json))
            .map_err(|error| Failure::unreadable(named.id, error))
    }

    fn read_data_pack(&mut self, path: &Path, named: &Named<'_>) -> Result<DataPack, Failure> {
        self.inputs.push(path.into());
        let bytes = self
            .files
            .read(path, limits::DATA_PACK_BYTES)
            .map_err(|error| Failure::unreadable(named.id, error))?;
        data_pack::read(&bytes).map_err(|problem| {
            Failure::new(
                format!("{} {problem}", quoted(named.path)),
                "Build it again with `eemc build --to json`, or depend on its folder.",
            )
        })
    }

    /// A data pack names its dependencies, but not where they are.
    fn unmet(&self, pack: &IndexedPack, needed: &Requirement, span: Span) -> Option<Diagnostic> {
        let Requirement { id, version } = needed;
        let needs = format!("{} needs {} {version}", pack.id(), quoted(id));
        let mut at_hand = self.loaded.iter().map(|(pack, _)| pack).chain(&self.srd);
        let Some(found) = at_hand.find(|other| other.id() == id) else {
            let help = format!("Add it under [dependencies]: {id} = {{ path = \"…\" }}.");
            return Some(DEPENDENCY.at(span, needs, help));
        };

        if VersionReq::parse(version).is_ok_and(|wanted| fits(found, &wanted)) {
            return None;
        }
        Some(DEPENDENCY.at(
            span,
            format!("{needs}, not {}", found.data.pack.version),
            "Get versions of the two that fit each other.",
        ))
    }
}

fn check_sound(analysis: &Analysis, folder: &Path, named: &Named<'_>) -> Result<(), Failure> {
    let mut errors = analysis.diagnostics.iter().filter(|fault| fault.is_error());
    let Some(first) = errors.next() else {
        return Ok(());
    };
    let file = analysis.sources.get(first.span.file);
    Err(Failure::new(
        format!("{} has {}", named.id, counted(1 + errors.count(), "error")),
        format!(
            "The first is at {}:{}: {}. Run `eemc check {}` to see them.",
            relative(&file.path, folder),
            file.position(first.span.start as usize).line,
            first.message,
            named.path
        ),
    ))
}

/// The pack is the one that was asked for, in a version that fits.
fn check_identity(pack: &IndexedPack, named: &Named<'_>) -> Result<(), Failure> {
    if pack.id() != named.id {
        let [path, found, wanted] = [named.path, pack.id(), named.id].map(quoted);
        return Err(Failure::new(
            format!("the pack at {path} is {found}, not {wanted}"),
            "A dependency's key is the `id` of its pack. Change the key or the path.",
        ));
    }
    if let Some(wanted) = named.version
        && !fits(pack, wanted)
    {
        let (id, found) = (named.id, &pack.data.pack.version);
        return Err(Failure::new(
            format!("{id} is at version {found}, and {wanted} is wanted"),
            format!(
                "Get a version that fits, or if this one will do, write version = \"^{found}\"."
            ),
        ));
    }
    Ok(())
}

fn fits(pack: &IndexedPack, wanted: &VersionReq) -> bool {
    *wanted == VersionReq::STAR
        || Version::parse(&pack.data.pack.version).is_ok_and(|version| wanted.matches(&version))
}
