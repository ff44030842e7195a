//! Applies the safe fixes in memory, again and again, as one may uncover the next.

mod patch;
mod proof;
#[cfg(test)]
mod properties;
pub mod quoting;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, Edit, edited};
use crate::base::files::{Files, Memory};
use crate::base::overlay::Overlay;
use crate::base::source::{FileId, SourceFile, Span};
use crate::compile::pipeline::locate::Selection;
use crate::compile::pipeline::{Analysis, Input, Parsed, recompile};
use crate::publish::build::with_templates_tried;

/// A round mends every line at once, so real packs settle in three or four.
const MOST_ROUNDS: usize = 50;

/// A file before and after its fixes.
pub struct Change {
    pub before: SourceFile,
    pub after: SourceFile,
}

pub struct Mended {
    /// One for each selection, with the faults that remain.
    pub analyses: Vec<Analysis>,
    /// In path order.
    pub changes: Vec<Change>,
    /// The number of faults that were mended.
    pub count: usize,
}

/// Checks a pack, and sees to it that each fix leaves TOML.
pub fn diagnosed(
    input: &Input,
    files: &dyn Files,
    parsed: Option<&Parsed>,
) -> io::Result<Analysis> {
    let mut analysis = with_templates_tried(recompile(input, files, parsed)?);
    // The fixes of broken syntax are TOML already.
    let is_of_sound_toml = |fault: &&mut Diagnostic| fault.rule.code != TOML_SYNTAX.code;

    let faults = analysis.diagnostics.iter_mut().filter(is_of_sound_toml);
    let guesses = faults
        .flat_map(|fault| &mut fault.fixes)
        .filter(|fix| !fix.safe);
    quoting::fit(guesses.flat_map(|fix| &mut fix.edits), &analysis.sources);

    let faults = analysis.diagnostics.iter_mut().filter(is_of_sound_toml);
    proof::withdraw_harmful(faults, &analysis.sources);
    Ok(analysis)
}

/// Checks the whole pack, and keeps the faults of the files that were asked about.
pub fn selected(Selection { input, paths }: &Selection, files: &dyn Files) -> io::Result<Analysis> {
    let mut analysis = diagnosed(input, files, None)?;
    let sources = &analysis.sources;
    let asked: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
    analysis.diagnostics.retain(|fault| {
        sources
            .get(fault.span.file)
            .path
            .ancestors()
            .any(|path| asked.contains(path))
    });
    Ok(analysis)
}

/// The packs are mended together, as one may depend on another.
pub fn settle(selections: &[Selection], files: &dyn Files) -> io::Result<Mended> {
    let (mut buffers, mut count) = (Memory::default(), 0);
    let mut changes: BTreeMap<PathBuf, Change> = BTreeMap::new();
    for _ in 0..MOST_ROUNDS {
        let overlay = Overlay::new(&buffers, files);
        let analyses: Vec<Analysis> = selections
            .iter()
            .map(|selection| selected(selection, &overlay))
            .collect::<io::Result<_>>()?;
        let count_before = count;
        for analysis in &analyses {
            let mut edits = BTreeMap::new();
            count += analysis
                .diagnostics
                .iter()
                .filter(|fault| take_safe_fix(fault, &mut edits))
                .count();
            let edits: Vec<&Edit> = edits.into_values().collect();
            for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
                let file = analysis.sources.get(edits[0].span.file);
                let after = file.with_text(edited(&file.text, 0, edits.iter().copied()));
                buffers.0.insert(file.path.clone(), after.encoded());
                let earlier = changes.remove(&file.path).map(|change| change.before);
                let before = earlier.unwrap_or_else(|| file.with_text(file.text.clone()));
                changes.insert(file.path.clone(), Change { before, after });
            }
        }
        if count == count_before {
            return Ok(Mended {
                analyses,
                changes: changes.into_values().collect(),
                count,
            });
        }
    }
    Err(io::Error::other(format!(
        "the fixes had not settled after {MOST_ROUNDS} rounds, so no file was changed. Run \
         `eemc check` to see the faults."
    )))
}

/// A fix that touches one already taken waits for the next round.
fn take_safe_fix<'a>(fault: &'a Diagnostic, taken: &mut BTreeMap<(FileId, u32), &'a Edit>) -> bool {
    let is_free = |Span { file, start, end }: Span| {
        let nearest = taken.range((file, 0)..=(file, end)).next_back();
        nearest.is_none_or(|(_, other)| other.span.end < start)
    };
    let fix = fault
        .safe_fix()
        .filter(|fix| fix.edits.iter().all(|edit| is_free(edit.span)));
    let edits = fix.into_iter().flat_map(|fix| &fix.edits);
    taken.extend(edits.map(|edit| ((edit.span.file, edit.span.start), edit)));
    fix.is_some()
}
