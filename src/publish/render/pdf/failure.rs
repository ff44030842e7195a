//! Says why typst could make no pages at all.

use typst::WorldExt;
use typst::diag::SourceDiagnostic;
use typst::text::Font;
use typst_layout::PagedDocument;

use super::world::{BookWorld, image_path};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE, TEMPLATE};
use crate::base::source::Span;
use crate::base::threads::Excess;
use crate::base::words::{capitalized, printable, quoted};
use crate::game::model::theme::Assets;
use crate::publish::view::book::BookView;

/// The start of the pack's first typst template.
pub fn own_template(assets: &Assets) -> Option<Span> {
    let mut templates = assets.theme.templates.iter();
    let (_, template) = templates.find(|(name, _)| name.ends_with(".typ"))?;
    Some(Span::start_of(template.file))
}

pub fn past_budget(excess: Excess, assets: &Assets) -> Diagnostic {
    let (message, help) = match excess {
        Excess::Work => (
            "this template does more work than any book needs",
            "Look for a loop that is far too long in the theme's .typ files.",
        ),
        Excess::Memory => (
            "this template takes more memory than any book needs",
            "Look for a text, a list or a range that is far too long in the theme's .typ files.",
        ),
    };
    INPUT_LIMIT.at(own_template(assets).unwrap_or_default(), message, help)
}

pub fn explained(
    errors: &[SourceDiagnostic],
    world: Option<&BookWorld>,
    view: &BookView<'_>,
    fonts: &[Font],
) -> Vec<Diagnostic> {
    let broken_images = broken_images(view, fonts);
    if !broken_images.is_empty() {
        return broken_images;
    }
    let explain = |error| in_template(error, world, &view.book.assets);
    errors.iter().map(explain).collect()
}

/// typst reports a bad image at the template's line, so each is tried alone.
fn broken_images(view: &BookView<'_>, fonts: &[Font]) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for (at, (path, image)) in view.images.iter().enumerate() {
        let main = format!("#image(\"{}\")", image_path(at, image));
        let world = BookWorld::new(&main, [], view, fonts);
        let document = typst::compile::<PagedDocument>(&world).output;
        let pdf = document.and_then(|document| typst_pdf::pdf(&document, &Default::default()));
        if pdf.is_err() {
            faults.push(INVALID_VALUE.at(
                image.span,
                format!("the picture {} is damaged", quoted(path)),
                "Open it in a picture editor and save it again. \
                 An SVG may not link to other files.",
            ));
        }
    }
    faults
}

fn in_template(error: &SourceDiagnostic, world: Option<&BookWorld>, assets: &Assets) -> Diagnostic {
    let calls = error.trace.iter().map(|call| call.span.into());
    let in_theme = [error.span].into_iter().chain(calls).find_map(|place| {
        let name = place.id()?;
        let template = assets
            .theme
            .templates
            .get(name.vpath().get_without_slash())?;
        Some(Span::new(template.file, world?.range(place)?))
    });
    let help = match error.hints.first() {
        Some(hint) => capitalized(&printable(&hint.v)) + ".",
        None => {
            "Compare the theme's .typ files with the built-in ones, which `eemc template` copies."
                .into()
        }
    };
    TEMPLATE.at(
        in_theme.or(own_template(assets)).unwrap_or_default(),
        format!("the pages cannot be set: {}", printable(&error.message)),
        help,
    )
}
