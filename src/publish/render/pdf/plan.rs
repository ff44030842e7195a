//! What one pass over a book learns for the next. typst sets again only what has changed.

use std::collections::{BTreeSet, HashSet};

use typst_layout::PagedDocument;

use super::balance::{Spacers, late_floats, lopsided};
use super::data::{Data, Job};
use super::estimate::Ruler;
use super::inspect::Flaws;
use super::references::{Gathered, References};
use super::survey::Survey;
use crate::publish::view::book::BookView;

/// After so many passes, references stay where they are.
const MOST_PASSES: usize = 10;
/// A book of more pages keeps a reference that has turned out needless, to spare a pass.
const LONG_BOOK: usize = 100;
/// A book of more entries gets another pass only where the first has gone wrong, as each costs
/// seconds. So it keeps every needless reference, and its columns are not evened out.
const MOST_POLISHED_ENTRIES: usize = 400;

pub struct Plan {
    /// The owners that may not be kept whole.
    pub must_flow: HashSet<usize>,
    pub references: References,
    spacers: Spacers,
    /// The floats that are to follow their text, on pages of their own.
    late: BTreeSet<String>,
    stage: Stage,
    pub is_polished: bool,
    passes: usize,
    line: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Paging,
    Loosened,
    Balanced,
}

impl Plan {
    pub fn new(view: &BookView<'_>, job: Job<'_>) -> Plan {
        let theme = &view.book.assets.theme;
        let ruler = Ruler::new(theme);
        let is_polished = view.entries().count() <= MOST_POLISHED_ENTRIES;
        let references = if job.is_book() && theme.page_references {
            let mut pages = ruler.pages(view);
            if !is_polished {
                // Room for a digit too many does no harm, and for one too few costs a pass.
                pages.values_mut().for_each(|page| *page += *page / 3 + 1);
            }
            References::Guessed(pages)
        } else {
            References::Never
        };
        Plan {
            must_flow: HashSet::new(),
            references,
            spacers: Spacers::default(),
            stage: Stage::Paging,
            is_polished,
            passes: 0,
            late: BTreeSet::new(),
            line: ruler.line,
        }
    }

    /// What `templates/page.typ` reads.
    pub fn to_json(&self) -> String {
        serde_json::json!({ "spacers": self.spacers.heights, "late": self.late }).to_string()
    }

    /// Returns whether the pages are to be set again.
    pub fn revise(&mut self, document: &PagedDocument, flaws: &Flaws, data: &Data) -> bool {
        self.passes += 1;
        let survey = Survey::new(document);

        // Until this is mended, the pages after it are not where they will be.
        if self.spacers.mend(&survey, self.line) {
            return true;
        }

        // An entry that was judged short enough to stay whole may not be.
        let mut has_changed = self.let_flow(flaws.too_tall.keys().copied(), data);
        for name in late_floats(&survey) {
            has_changed |= self.late.insert(name);
        }
        if self.revise_references(document, &survey, &data.links) || has_changed {
            return true;
        }

        if self.is_polished && self.stage == Stage::Paging {
            self.stage = Stage::Loosened;
            if self.let_flow(lopsided(&survey), data) {
                return true;
            }
        }
        if self.stage == Stage::Loosened {
            self.stage = Stage::Balanced;
            self.spacers = Spacers::new(&survey, self.line);
            return !self.spacers.heights.is_empty();
        }
        false
    }

    fn let_flow(&mut self, owners: impl IntoIterator<Item = usize>, data: &Data) -> bool {
        let before = self.must_flow.len();
        let whole = owners.into_iter().filter(|it| data.whole.contains(it));
        self.must_flow.extend(whole);
        self.must_flow.len() > before
    }

    fn revise_references(
        &mut self,
        document: &PagedDocument,
        survey: &Survey,
        links: &Gathered,
    ) -> bool {
        if matches!(self.references, References::Never) || self.passes >= MOST_PASSES {
            return false;
        }
        let exact_passes = match document.pages().len() {
            _ if !self.is_polished => 0,
            ..=LONG_BOOK => 4,
            _ => 1,
        };
        let wanted = links.wanted(document, survey, self.passes > exact_passes);
        let has_changed = wanted != links.digits;
        self.references = References::Chosen(wanted);
        has_changed
    }
}
