//! Withdraws each fix that would break the TOML around it, as by giving a key twice.

use std::collections::HashMap;
use std::ops::Range;

use crate::base::diagnostic::{Diagnostic, Fix, edited};
use crate::base::files::has_extension;
use crate::base::source::{FileId, Sources};
use crate::compile::parse::recovery::{complaints, entry_starts};

/// Trying every fix is quadratic in an entry with thousands of faults. Past this many bytes for one
/// file, the rest are offered untried.
const MOST_TRIED: usize = 4 << 20;

pub fn withdraw_harmful<'a>(faults: impl Iterator<Item = &'a mut Diagnostic>, sources: &Sources) {
    let mut trials: HashMap<FileId, Trial<'_>> = HashMap::new();
    for fault in faults {
        let source = sources.get(fault.span.file);
        if fault.fixes.is_empty() || !has_extension(&source.path, "toml") {
            continue;
        }
        let trial = trials
            .entry(fault.span.file)
            .or_insert_with(|| Trial::new(&source.text));
        fault.fixes.retain(|fix| !trial.is_harmful(fix));
    }
}

/// The fixes of one file, each tried on the entries that it touches.
struct Trial<'a> {
    text: &'a str,
    /// Where each entry starts, between the two ends of the file.
    bounds: Vec<usize>,
    is_toml: bool,
    tried: usize,
}

impl<'a> Trial<'a> {
    fn new(text: &'a str) -> Trial<'a> {
        let bounds = [0]
            .into_iter()
            .chain(entry_starts(text))
            .chain([text.len()]);
        Trial {
            text,
            bounds: bounds.collect(),
            is_toml: complaints::is_toml(text),
            tried: 0,
        }
    }

    fn is_harmful(&mut self, fix: &Fix) -> bool {
        let (Some(first), Some(last)) = (fix.edits.first(), fix.edits.last()) else {
            return false;
        };
        if self.tried > MOST_TRIED {
            return false;
        }
        let Range { start, end } = self.reach(first.span.start as usize..last.span.end as usize);
        self.tried += end - start;

        let complaints_about = |text: &str| complaints::parse(text).1.len();
        let before = &self.text[start..end];
        let after = complaints_about(&edited(before, start as u32, &fix.edits));
        after > 0 && after > complaints_about(before)
    }

    /// The part of the file with which edits at this place can clash.
    fn reach(&self, edited: Range<usize>) -> Range<usize> {
        let below = |offset: usize| self.bounds.partition_point(|bound| *bound <= offset);
        let start = self.bounds[below(edited.start) - 1];
        let end = self.bounds.get(below(edited.end)).copied();

        // A header can clash with any other.
        let line = self.text[start..edited.start]
            .rfind('\n')
            .map_or(start, |at| start + at + 1);
        if self.is_toml && self.text[line..].trim_start().starts_with('[') {
            return 0..self.text.len();
        }
        start..end.unwrap_or(self.text.len())
    }
}
