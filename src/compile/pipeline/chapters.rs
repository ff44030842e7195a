//! Reads the chapters that a manifest lists, and notices those that it forgets.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::content::{Folder, exclusions};
use super::named::Wanted;
use crate::base::diagnostic::reading::INVALID_VALUE;
use crate::base::files::{has_extension, is_hidden, relative};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::lint::pack::UNLISTED_CHAPTER;
use crate::compile::parse::kinds::manifest::Manifest;
use crate::compile::resolve::chapter::SourceChapter;
use crate::game::prose::{Prose, one_line};

/// Words in the names of the files that a project keeps about itself.
const NO_CHAPTERS: [&str; 6] = [
    "readme",
    "license",
    "licence",
    "copying",
    "changelog",
    "contributing",
];

impl Folder<'_> {
    pub fn read_chapters(&mut self, manifest: &Manifest) -> io::Result<Vec<SourceChapter>> {
        let Some(pack) = manifest.pack.get() else {
            return Ok(Vec::new());
        };
        let mut chapters = Vec::new();
        let mut first_listed = BTreeMap::new();
        for listing in pack.chapters.values() {
            let Some((typed, span)) = listing.path.at() else {
                continue;
            };
            let Some(path) = self.locate(&typed.0, span, Wanted::Prose) else {
                continue;
            };
            let first = *first_listed.entry(path.clone()).or_insert(span);
            if first != span {
                let message = "this chapter is listed twice";
                let fault = INVALID_VALUE.at(span, message, "Remove one of the two.");
                self.faults.push(fault.related(first, "first listed here"));
            } else if has_extension(&path, "toml") {
                self.faults.push(INVALID_VALUE.at(
                    span,
                    "a TOML file cannot be a chapter",
                    "Entries are found without being listed. \
                     A chapter is a Markdown file, such as \"intro.md\".",
                ));
            } else if let Some(prose) = self.read_prose(&path, Prose::parse)? {
                chapters.push(SourceChapter {
                    path: relative(&path, self.root),
                    prose,
                    gm_only: listing.gm_only.copied().unwrap_or(false),
                });
            }
        }

        // A listing that is at fault may be meant for the very file that seems to have none.
        if let Some(span) = pack.chapters.key()
            && pack.chapters.count() == Some(chapters.len())
        {
            self.report_unlisted(manifest, &first_listed, span)?;
        }
        Ok(chapters)
    }

    fn report_unlisted(
        &mut self,
        manifest: &Manifest,
        listed: &BTreeMap<PathBuf, Span>,
        span: Span,
    ) -> io::Result<()> {
        let excluded = exclusions(manifest);
        let license = manifest.release.get().and_then(|it| it.license_file.get());
        let license = license.map(|typed| self.name_of(&typed.0));
        let folders: BTreeSet<&Path> = listed.keys().filter_map(|path| path.parent()).collect();
        for folder in folders {
            for file in self.gate.list(folder, &|_| false)? {
                let name = relative(&file.path, self.root);
                if may_be_chapter(&file.path)
                    && !listed.contains_key(&file.path)
                    && !excluded.is_match(one_line(&name))
                    && license.as_ref() != Some(&name)
                {
                    self.faults.push(UNLISTED_CHAPTER.at(
                        span,
                        format!("{} is not listed, so it is not in the book", quoted(&name)),
                        "Add it to `chapters`. If it is no chapter, name it under `exclude`.",
                    ));
                }
            }
        }
        Ok(())
    }
}

fn may_be_chapter(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    has_extension(path, "md") && !is_hidden(path) && !words.any(|word| NO_CHAPTERS.contains(&word))
}
