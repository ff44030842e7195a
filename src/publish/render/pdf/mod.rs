//! Books and cards for print, set by typst. Entries reach it as JSON, never as markup.

mod data;
mod inspect;
mod jumps;
mod markup;
mod sheets;
mod world;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use typst::WorldExt;
use typst::diag::{SourceDiagnostic, SourceResult};
use typst_layout::PagedDocument;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE, TEMPLATE};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::threads;
use crate::base::words::{printable, quoted};
use crate::compile::pipeline::Analysis;
use crate::game::model::theme::Assets;
use crate::publish::view::book::BookView;
use data::Data;
pub use data::PdfSort;
use world::BookWorld;

/// The PDF, and the faults found in making it. With an error the bytes are not to be used.
pub fn typeset(
    layout: PdfSort,
    view: &BookView<'_>,
    analysis: &Analysis,
) -> (Vec<u8>, Vec<Diagnostic>) {
    let assets = &Assets {
        images: view.images.clone(),
        ..view.book.assets.clone()
    };
    let (fonts, mut faults) = world::fonts(&assets.theme);
    let main = if layout == PdfSort::Book {
        "#include \"/book.typ\""
    } else {
        "#include \"/cards.typ\""
    };
    let mut must_flow = HashSet::new();
    loop {
        let data = Data::new(layout, view, analysis, &must_flow);
        let book_world = Arc::new(BookWorld::new(main, data.json, assets, &fonts));
        let Some(compiled) = compile_in_time(&book_world, assets, data.owners.len()) else {
            let help = "Look for a loop that is far too long in the theme's .typ files.";
            let span = own_templates(assets).next().unwrap_or_default();
            return (
                Vec::new(),
                vec![INPUT_LIMIT.at(
                    span,
                    "this template does more work than any book needs",
                    help,
                )],
            );
        };
        let pdf = compiled.and_then(|document| {
            let flaws = inspect::flaws(&document);
            // An entry that was judged short enough to stay whole, and is not, gets another try.
            if layout == PdfSort::Book && must_flow.is_empty() && !flaws.too_tall.is_empty() {
                must_flow.extend(flaws.too_tall.keys().copied());
                return Ok(None);
            }
            // What typst remembers of the layout is most of its memory, and is needed no longer.
            typst::comemo::evict(0);
            faults.extend(flaws.diagnostics(&data.owners, &analysis.sources));
            let document = if layout == PdfSort::Cards {
                sheets::impose(document, assets.theme.paper)
            } else {
                jumps::resolved(document)
            };
            typst_pdf::pdf(&document, &Default::default()).map(Some)
        });
        match pdf {
            Ok(None) => {}
            Ok(Some(bytes)) => return (bytes, faults),
            Err(errors) => {
                let broken_images = broken_images(assets, &fonts);
                faults.extend(if broken_images.is_empty() {
                    errors
                        .iter()
                        .map(|error| failure(error, &book_world, assets))
                        .collect()
                } else {
                    broken_images
                });
                return (Vec::new(), faults);
            }
        }
    }
}

fn own_templates(assets: &Assets) -> impl Iterator<Item = Span> {
    let templates = assets
        .theme
        .templates
        .iter()
        .filter(|(name, _)| name.ends_with(".typ"));
    templates.map(|(_, template)| Span::start_of(template.file))
}

/// typst cannot count its steps or be interrupted, so a pack's own templates get a deadline
/// instead.
fn compile_in_time(
    book_world: &Arc<BookWorld>,
    assets: &Assets,
    pieces: usize,
) -> Option<SourceResult<PagedDocument>> {
    let unoptimised = if cfg!(debug_assertions) { 10 } else { 1 };
    let millis = limits::TYPST_MILLIS + limits::TYPST_MILLIS_PER_PIECE * pieces as u64;
    let mut deadline = None;
    if own_templates(assets).next().is_some() {
        deadline = Some(Duration::from_millis(millis) * unoptimised);
    }

    let book_world = book_world.clone();
    threads::within(deadline, move || typst::compile(book_world.as_ref()).output)
}

/// typst reports a bad image at the template's line, so each is tried alone.
fn broken_images(assets: &Assets, fonts: &[typst::text::Font]) -> Vec<Diagnostic> {
    let broken = assets.images.iter().enumerate().filter(|(at, (_, image))| {
        let main = format!("#image(\"{}\")", world::image_path(*at, image));
        let document =
            typst::compile::<PagedDocument>(&BookWorld::new(&main, String::new(), assets, fonts))
                .output;
        document
            .and_then(|document| typst_pdf::pdf(&document, &Default::default()))
            .is_err()
    });
    let help = "Open it in a picture editor and save it again. An SVG may not link to other files.";
    broken
        .map(|(_, (path, image))| {
            INVALID_VALUE.at(
                image.span,
                format!("the picture {} is damaged", quoted(path)),
                help,
            )
        })
        .collect()
}

fn failure(error: &SourceDiagnostic, book_world: &BookWorld, assets: &Assets) -> Diagnostic {
    let places = [error.span]
        .into_iter()
        .chain(error.trace.iter().map(|call| call.span.into()));
    let mut in_theme = places.filter_map(|place| {
        let template = assets
            .theme
            .templates
            .get(place.id()?.vpath().get_without_slash())?;
        Some(Span::new(template.file, book_world.range(place)?))
    });
    let span = in_theme
        .next()
        .or(own_templates(assets).next())
        .unwrap_or_default();
    let hint = error
        .hints
        .first()
        .map(|hint| crate::base::words::capitalized(&printable(&hint.v)) + ".");
    let help = hint.unwrap_or(
        "Compare the theme's .typ files with the built-in ones, which `eemc template` copies."
            .into(),
    );
    TEMPLATE.at(
        span,
        format!("the pages cannot be set: {}", printable(&error.message)),
        help,
    )
}
