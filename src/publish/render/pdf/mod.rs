//! Books, cards and pictures of entries, set by typst. Entries reach it as JSON, never as markup.
//!
//! The templates never ask typst where anything is, since that has whole pages set again. Instead
//! `survey` reads the finished pages, `plan` says what another pass should change, and `finish`
//! writes in the numbers of pages.

mod balance;
mod budget;
mod data;
mod estimate;
mod failure;
mod finish;
mod frames;
mod index;
mod inspect;
mod markup;
mod page_boxes;
mod plan;
mod png;
mod print;
mod references;
mod sheets;
mod survey;
mod world;

use std::sync::Arc;

use typst::model::Document;
use typst::text::Font;
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use crate::base::diagnostic::Diagnostic;
use crate::base::threads;
use crate::compile::pipeline::Analysis;
use crate::publish::view::book::BookView;
use data::{Data, Job};
use plan::Plan;
use world::BookWorld;

/// Sets pages, and gathers their faults. With an error among those, what it makes is only a draft,
/// in which the places are marked.
pub struct Typesetter<'a> {
    view: &'a BookView<'a>,
    analysis: &'a Analysis,
    fonts: Vec<Font>,
    pub faults: Vec<Diagnostic>,
}

impl<'a> Typesetter<'a> {
    pub fn new(view: &'a BookView<'a>, analysis: &'a Analysis) -> Typesetter<'a> {
        let (fonts, faults) = world::fonts(&view.book.assets.theme);
        Typesetter {
            view,
            analysis,
            fonts,
            faults,
        }
    }

    pub fn book(&mut self) -> Option<Vec<u8>> {
        let document = self.set(Job::Book, "#include \"/book.typ\"")?;
        self.pdf(&document, &PdfOptions::default())
    }

    pub fn cards(&mut self) -> Option<Vec<u8>> {
        let cards = self.set(Job::Cards, "#include \"/cards.typ\"")?;
        let sheets = sheets::impose(cards, self.view.book.assets.theme.paper);
        self.pdf(&sheets, &PdfOptions::default())
    }

    /// `main` is the typst code to start from.
    fn set(&mut self, job: Job<'_>, main: &str) -> Option<PagedDocument> {
        let (mut plan, assets) = (Plan::new(self.view, job), &self.view.book.assets);
        loop {
            let mut data = Data::new(job, self.view, self.analysis, &plan);
            let files = [
                ("data.json", std::mem::take(&mut data.json)),
                ("eemc/plan.json", plan.to_json()),
            ];
            let world = BookWorld::new(main, files, self.view, &self.fonts);
            // What typst remembers of a layout is most of its memory, and serves only a later pass.
            let is_one_pass = !plan.is_polished && failure::own_template(assets).is_none();
            let compile = || self.compile(world, data.owners.len());
            let document = if is_one_pass {
                threads::with_chore(|| typst::comemo::evict(1), compile)?
            } else {
                compile()?
            };
            let flaws = inspect::flaws(&document);
            if job.is_book() && plan.revise(&document, &flaws, &data) {
                continue;
            }

            typst::comemo::evict(0);
            let mut faults = flaws.diagnostics(&data.owners, &self.analysis.sources);
            self.analysis.levels.apply(&mut faults);
            let info = document.info().clone();
            let mut pages = finish::pages(document, !matches!(job, Job::Interior));
            if faults.iter().any(Diagnostic::is_error) {
                flaws.mark(&mut pages);
            }
            self.faults.extend(faults);
            return Some(PagedDocument::new(pages.into(), info));
        }
    }

    /// typst cannot count its steps or be interrupted, so a pack's own templates are watched
    /// from outside.
    fn compile(&mut self, world: BookWorld, pieces: usize) -> Option<PagedDocument> {
        let assets = &self.view.book.assets;
        let budget = failure::own_template(assets).map(|_| budget::of(&world, pieces));

        let world = Arc::new(world);
        let shared = world.clone();
        match threads::within(budget, move || typst::compile(shared.as_ref()).output) {
            Ok(Ok(document)) => return Some(document),
            Ok(Err(errors)) => {
                let faults = failure::explained(&errors, Some(&world), self.view, &self.fonts);
                self.faults.extend(faults);
            }
            Err(excess) => self.faults.push(failure::past_budget(excess, assets)),
        }
        None
    }

    fn pdf(&mut self, document: &PagedDocument, options: &PdfOptions) -> Option<Vec<u8>> {
        match typst_pdf::pdf(document, options) {
            Ok(bytes) => Some(bytes),
            Err(errors) => {
                let faults = failure::explained(&errors, None, self.view, &self.fonts);
                self.faults.extend(faults);
                None
            }
        }
    }
}
