//! The one pipeline: files in, an [`Analysis`] out. Only a failure to read a file stops it.

mod assets;
mod chapters;
mod content;
mod dependencies;
mod finder;
#[cfg(test)]
mod key_tests;
pub mod labels;
pub mod locate;
mod manifest;
mod named;
mod parsed;
pub mod srd;
mod tags;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::diagnostic::{DefaultLevel, Diagnostic};
use crate::base::files::Files;
use crate::base::limits;
use crate::base::source::{At, Sources, Span};
use crate::base::threads;
use crate::compile::lint::levels::{LintLevels, apply_allow};
use crate::compile::lint::markdown::{LinkChecker, misplaced_embeds};
use crate::compile::lint::pack::{BuiltinWording, check_art, check_empty, check_release};
use crate::compile::lint::print::MISSING_GLYPH;
use crate::compile::lint::secrets::LeakChecker;
use crate::compile::lint::{Linter, colours, drawings, traits, vocabulary::Vocabulary, withheld};
use crate::compile::parse::Content;
use crate::compile::parse::entry::SourceEntry;
use crate::compile::parse::kinds::Body;
use crate::compile::parse::kinds::manifest::Manifest;
use crate::compile::resolve::repeats::Repeats;
use crate::compile::resolve::resolver::{Context, Notes};
use crate::compile::resolve::scope::Scope;
use crate::compile::resolve::shelf::Shelf;
use crate::compile::resolve::{self, Resolved};
use crate::game::model::book::{Book, Edition, IndexedPack};
use crate::game::value::id::{Id, Kind};
pub use assets::media_type;
use content::Folder;
use dependencies::Loader;
pub use parsed::Parsed;
pub use tags::Tag;

/// What to compile. Paths are absolute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A folder with a manifest.
    Pack(PathBuf),
    /// Files without one, which form the pack `local`.
    Loose {
        folder: PathBuf,
        /// The user's choice, so each is read wherever it leads.
        files: Vec<PathBuf>,
        /// Links, pipes and devices that were found beside them, and may not be read.
        skipped: Vec<PathBuf>,
    },
}

impl Input {
    pub fn folder(&self) -> &PathBuf {
        let (Input::Pack(folder) | Input::Loose { folder, .. }) = self;
        folder
    }
}

pub struct Analysis {
    /// With errors it is incomplete, and fit only for an editor's questions.
    pub book: Book,
    /// By file, then by position.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    pub scope: Scope,
    /// Every resolved reference, with the span of its text.
    pub references: Vec<At<Id>>,
    pub tags: Vec<Tag>,
    /// Where each entry starts, by file and then by position.
    pub entry_headers: Vec<At<Kind>>,
    pub levels: LintLevels,
    pub repeats: Repeats,
    /// What was read besides `sources`: images, fonts, and dependencies' files.
    pub other_inputs: Vec<PathBuf>,
}

impl Analysis {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Adds faults that were found later, in laying out pages.
    pub fn add(&mut self, mut faults: Vec<Diagnostic>) {
        // The pages know better than what was foreseen of them.
        let is_of_a_glyph = |fault: &Diagnostic| fault.rule.code == MISSING_GLYPH.code;
        if faults.iter().any(is_of_a_glyph) {
            self.diagnostics.retain(|fault| !is_of_a_glyph(fault));
        }
        self.levels.apply(&mut faults);
        self.diagnostics.extend(faults);
        let key = |fault: &Diagnostic| (&self.sources.get(fault.span.file).path, fault.span.start);
        self.diagnostics.sort_by(|a, b| key(a).cmp(&key(b)));
        self.diagnostics
            .dedup_by(|a, b| a.span == b.span && a.message == b.message);
    }
}

pub fn compile(input: &Input, files: &dyn Files) -> io::Result<Analysis> {
    recompile(input, files, None)
}

/// For a pack that is compiled again and again, with `parsed` kept in between.
pub fn recompile(
    input: &Input,
    files: &dyn Files,
    parsed: Option<&Parsed>,
) -> io::Result<Analysis> {
    // TOML that is nested past our limit is still parsed and dropped by recursion.
    threads::with_deep_stack(|| {
        let (written, builtin) = rayon::join(|| Written::read(input, files, parsed), srd::compiled);
        analyze(input, written?, &mut Loader::new(files, Some(builtin)))
    })
}

/// All that can be read of a pack without knowing any other.
struct Written<'a> {
    folder: Folder<'a>,
    manifest: Manifest,
    /// Of each file.
    content: Vec<Arc<Content>>,
}

impl<'a> Written<'a> {
    fn read(
        input: &'a Input,
        files: &'a dyn Files,
        parsed: Option<&Parsed>,
    ) -> io::Result<Written<'a>> {
        let mut folder = Folder::new(input.folder(), files);
        let manifest = match input {
            Input::Pack(_) => folder.read_manifest()?,
            Input::Loose { .. } => Manifest::default(),
        };
        folder.read_labels(&manifest)?;
        let content = folder.read_content(input, &manifest, parsed)?;
        Ok(Written {
            folder,
            manifest,
            content,
        })
    }
}

fn compile_with(input: &Input, loader: &mut Loader<'_>) -> io::Result<Analysis> {
    analyze(input, Written::read(input, loader.files, None)?, loader)
}

fn analyze(input: &Input, written: Written<'_>, loader: &mut Loader<'_>) -> io::Result<Analysis> {
    let Written {
        mut folder,
        manifest,
        content,
    } = written;
    let mut data = manifest::data_pack(&manifest);
    let mut base_packs = loader.base_packs(&manifest, &data.pack, &mut folder);
    let labels = folder.labels.clone();
    base_packs.srd = base_packs.srd.map(|srd| srd.renamed(&labels));
    let chapters = folder.read_chapters(&manifest)?;
    let sources: Vec<&SourceEntry> = content.iter().flat_map(|file| &file.entries).collect();
    let entry_headers = sources.iter().map(|entry| entry.header()).collect();
    let mut scope = Scope::new(&data.pack.id, &sources, &base_packs, &mut folder.faults);
    scope.excuse(content.iter().flat_map(|file| &file.lost_names));

    let mut shelf = Shelf::new(input.folder(), folder.files);
    for chapter in &chapters {
        shelf.add_chapter(chapter);
    }
    let context = Context {
        scope: &scope,
        shelf: &shelf,
        labels: &labels,
        sources: &folder.sources,
        root: input.folder(),
    };
    let mut repeats = Repeats::default();
    let (entries, resolved) = resolve::entries(&sources, context, &base_packs, &mut repeats);
    let built = chapters
        .iter()
        .map(|chapter| resolve::chapter::build(chapter, context));
    let chapter_notes: Vec<Notes<'_>>;
    (data.entries, (data.chapters, chapter_notes)) = (entries, built.unzip());
    let mut book = Book {
        own: Arc::new(IndexedPack::new(data)),
        base_packs,
        edition: Edition::Full,
        assets: Default::default(),
    };
    book.assets.theme.labels = labels.clone();

    for entry in &resolved {
        let model = book.own.entries().get(entry.source.kind, entry.at);
        repeats.add_quoted(model, &book, entry.source.name_span());
    }
    repeats.add_embeds(chapter_notes.iter().flat_map(|notes| &notes.embeds), &book);
    folder
        .faults
        .extend(repeats.fault(limits::REPEATED_BYTES, "the book"));

    let for_sale = manifest
        .release
        .get()
        .is_some_and(|release| release.sale.copied() == Some(true));
    let wording = match &loader.builtin {
        Some(builtin) if for_sale => Some(BuiltinWording::new(builtin)),
        _ => None,
    };
    let is_in_pack = |path: &str| folder.holds(path);
    let links = LinkChecker::new(&book.data().chapters, &is_in_pack);
    let mut faults = lint(&book, &resolved, &chapter_notes, wording.as_ref(), &links);
    for (chapter, notes) in chapters.iter().zip(&chapter_notes) {
        faults.extend(misplaced_embeds(&chapter.prose, &notes.addresses));
    }
    let all_notes = || {
        resolved
            .iter()
            .map(|entry| &entry.notes)
            .chain(&chapter_notes)
    };
    let (tags, (references, images)): (_, (_, Vec<At<String>>)) = rayon::join(
        || all_notes().flat_map(tags::bound).collect(),
        || {
            (
                all_notes()
                    .flat_map(|notes| notes.references.iter().cloned())
                    .collect(),
                all_notes()
                    .flat_map(|notes| notes.images.iter().cloned())
                    .collect(),
            )
        },
    );
    let all_prose = all_notes().flat_map(|notes| &notes.prose);
    let pasted: Vec<_> = all_prose.flat_map(|prose| prose.pasted.clone()).collect();
    resolved.into_par_iter().for_each(drop);
    drop(chapter_notes);
    // Freeing the source records takes a tenth of a large pack's time, and nothing waits for it.
    threads::drop_later(content);

    book.assets = folder.read_assets(&manifest, &images, pasted)?;
    faults.append(&mut folder.faults);
    faults.extend(drawings::check_size(&book, &scope));
    faults.extend(withheld::in_manifest(&manifest));
    if let Some(release) = manifest.release.get() {
        faults.extend(check_release(release, &book));
    }
    if let Some((wording, span)) = wording.zip(manifest.srd_text()) {
        faults.extend(wording.check_srd_text(span, &book));
    }
    if let Some(theme) = manifest.theme.get() {
        faults.extend(colours::check(theme, &book.assets.theme));
    }
    // What could not be read may be just what the pack seems to lack.
    let is_unreadable = |fault: &Diagnostic| fault.rule.level == DefaultLevel::Always;
    if !faults.iter().any(is_unreadable) {
        let header = manifest.pack.get().map(|pack| pack.header);
        faults.extend(check_empty(&book, header.unwrap_or(Span::start_of(0))));
    }

    let levels = LintLevels::new(&manifest, &mut faults);
    let Folder {
        sources,
        other_inputs,
        ..
    } = folder;
    let mut analysis = Analysis {
        book,
        diagnostics: Vec::new(),
        sources,
        scope,
        references,
        tags,
        entry_headers,
        levels,
        repeats,
        other_inputs,
    };
    analysis.add(faults);
    Ok(analysis)
}

fn lint(
    book: &Book,
    entries: &[Resolved<'_>],
    chapters: &[Notes<'_>],
    wording: Option<&BuiltinWording>,
    links: &LinkChecker<'_>,
) -> Vec<Diagnostic> {
    let vocabulary = Vocabulary::new(book);
    let leaks = LeakChecker::new(book);
    let of_entry = |resolved: &Resolved<'_>| {
        let entry = book.own.entries().get(resolved.source.kind, resolved.at);
        let mut faults = [resolved.source.faults.as_slice(), &resolved.notes.faults].concat();
        faults.extend(Linter::new(book, &vocabulary).entry(resolved));
        if let Some(wording) = wording {
            faults.extend(wording.check(Some(entry), &resolved.notes, book));
            faults.extend(check_art(entry, resolved.source.header().span));
        }
        if let Body::TraitTable(table) = &resolved.source.body {
            faults.extend(traits::check_redefined(table, book, wording.is_some()));
        }
        faults.extend(links.check(&resolved.notes.addresses));
        if let Some(leaks) = &leaks {
            faults.extend(leaks.entry(&resolved.notes));
        }
        apply_allow(resolved.source, &mut faults);
        faults
    };
    let mut faults: Vec<Diagnostic> = entries.par_iter().flat_map_iter(of_entry).collect();
    for (notes, chapter) in chapters.iter().zip(&book.data().chapters) {
        if let Some(leaks) = leaks.as_ref().filter(|_| !chapter.gm_only) {
            faults.extend(leaks.chapter(notes));
        }
        faults.extend_from_slice(&notes.faults);
        faults.extend(Linter::new(book, &vocabulary).notes(notes));
        faults.extend(links.check(&notes.addresses));
        if let Some(wording) = wording {
            faults.extend(wording.check(None, notes, book));
        }
    }
    faults
}
