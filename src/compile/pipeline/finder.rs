//! Finds the file that a typed path means, alike on every disk.
//!
//! Names differ in ways that nobody sees or types: macOS stores accents apart from their letters,
//! and puts a narrow space in a screenshot's name. Some disks also ignore letter case.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::PATH_CASE;
use crate::base::diagnostic::spelling::nearest;
use crate::base::files::Files;
use crate::base::source::{Sources, Span};
use crate::base::words::quoted;
use crate::game::prose::one_line;

/// A guess looks at a whole folder, and a terminal shows no more faults than this.
const MOST_GUESSES: usize = 100;

/// Lists each folder once.
pub struct Finder<'a> {
    files: &'a dyn Files,
    /// Links are checked on several threads.
    folders: Mutex<HashMap<PathBuf, Arc<Names>>>,
    guesses: usize,
}

/// The files and folders in one folder.
struct Names {
    exact: BTreeSet<String>,
    by_likeness: HashMap<String, Vec<String>>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a dyn Files) -> Finder<'a> {
        Finder {
            files,
            folders: Mutex::default(),
            guesses: 0,
        }
    }

    /// `typed` as the disk spells it, as far as it exists. What it shares with `base` is sound.
    pub fn on_disk(&self, base: &Path, typed: &Path) -> PathBuf {
        let shared = base.ancestors().find(|up| typed.starts_with(up));
        let Some(shared) = shared else {
            return typed.into();
        };

        let mut found = shared.to_owned();
        let mut parts = typed.components().skip(shared.components().count());
        for part in parts.by_ref() {
            let name = part.as_os_str().to_string_lossy();
            let names = self.names_in(&found);
            let Some(meant) = names.meant_by(&name) else {
                found.push(part);
                break;
            };
            found.push(meant);
        }
        found.extend(parts);
        found
    }

    /// The name beside a missing file that is most like its own.
    pub fn guess(&mut self, missing: &Path) -> Option<String> {
        self.guesses += 1;
        if self.guesses > MOST_GUESSES {
            return None;
        }
        let names = self.names_in(missing.parent()?);
        let typed = missing.file_name()?.to_string_lossy();
        let meant = nearest(&typed, names.exact.iter().map(String::as_str));
        meant.filter(|name| *name != typed).map(String::from)
    }

    fn names_in(&self, folder: &Path) -> Arc<Names> {
        let mut folders = self.folders.lock().expect("nothing panics under this lock");
        folders
            .entry(folder.into())
            .or_insert_with(|| Arc::new(Names::list(folder, self.files)))
            .clone()
    }
}

impl Names {
    /// A folder that cannot be listed has no names to offer, and its files are taken as typed.
    fn list(folder: &Path, files: &dyn Files) -> Names {
        let exact = RefCell::new(BTreeSet::new());
        let add = |path: &Path| {
            if let Some(name) = path.file_name().and_then(|name| name.to_str()) {
                exact.borrow_mut().insert(name.to_owned());
            }
        };
        let add_without_entering = |subfolder: &Path| {
            add(subfolder);
            false
        };
        for file in files
            .list(folder, &add_without_entering)
            .unwrap_or_default()
        {
            add(&file.path);
        }

        let exact = exact.into_inner();
        let mut by_likeness: HashMap<String, Vec<String>> = HashMap::new();
        for name in &exact {
            let alike = by_likeness.entry(likeness(name)).or_default();
            alike.push(name.clone());
        }
        Names { exact, by_likeness }
    }

    /// Nothing is meant by a name that fits several equally well.
    fn meant_by(&self, typed: &str) -> Option<&str> {
        if let Some(name) = self.exact.get(typed) {
            return Some(name);
        }
        let alike = self.by_likeness.get(&likeness(typed))?;
        let same_case: Vec<&String> = alike
            .iter()
            .filter(|name| one_line(name) == one_line(typed))
            .collect();
        match (same_case.as_slice(), alike.as_slice()) {
            ([only], _) => Some(only),
            (_, [only]) => Some(only),
            _ => None,
        }
    }
}

fn likeness(name: &str) -> String {
    one_line(name).to_lowercase()
}

/// The warning for a path at `span` whose letter case is not the disk's.
pub fn miscased(typed: &Path, found: &Path, span: Span, sources: &Sources) -> Option<Diagnostic> {
    let names = |path: &Path| -> Vec<String> {
        let names = path.iter().map(|name| one_line(&name.to_string_lossy()));
        names.collect()
    };
    let (typed, found) = (names(typed), names(found));
    let first = typed.iter().zip(&found).position(|(a, b)| a != b)?;
    let (typed, found) = (typed[first..].join("/"), found[first..].join("/"));

    let fault = PATH_CASE.at(
        span,
        format!("its name is {}, not {}", quoted(&found), quoted(&typed)),
        "Letter case matters on Linux and on the web. Make the path and the name agree.",
    );
    // The two differ only in letters, so the new one needs no escape that the old one lacks.
    let Some(offset) = sources.text(span).rfind(&typed) else {
        return Some(fault);
    };
    let start = span.start as usize + offset;
    Some(fault.fix(Span::new(span.file, start..start + typed.len()), found))
}
