//! The interior and the cover for a print-on-demand service.

use std::collections::BTreeMap;

use imagesize::{ImageSize, blob_size};
use typst::foundations::Smart;
use typst::layout::{Abs, Angle, Frame, FrameItem, GroupItem, Point, Size, Transform};
use typst::model::Document;
use typst::visualize::{Image, ImageKind};
use typst_layout::{Page, PagedDocument};
use typst_pdf::PdfOptions;

use super::data::Job;
use super::frames::walk;
use super::{Typesetter, page_boxes};
use crate::base::words::{counted, quoted};
use crate::compile::lint::print::LOW_RESOLUTION;
use crate::game::value::id::Kind;
use crate::game::value::measure::{INCH, MILLIMETRE, rounded};
use crate::publish::draw;
use crate::publish::view::book::BookView;

const WANTED_PPI: f64 = 300.0;
/// Lulu's rule for a paperback: so many pages to an inch, and a little for the cover.
const PAGES_PER_INCH: f64 = 444.0;
const COVER_INCHES: f64 = 0.06;
/// Lulu glues no thinner book.
const FEWEST_GLUED_PAGES: usize = 32;

pub struct Printed {
    pub interior: Vec<u8>,
    pub cover: Vec<u8>,
    /// What was made, in sentences.
    pub report: Vec<String>,
}

impl Typesetter<'_> {
    pub fn print(&mut self) -> Option<Printed> {
        let assets = &self.view.book.assets;
        // A book.typ of the first release has a cover, and neither bleed nor gutter.
        let own = assets.theme.templates.get("book.typ");
        let is_outdated = own.is_some_and(|own| !own.text.contains("/eemc/page.typ"));
        let main = if is_outdated {
            "#include \"/eemc/book.typ\""
        } else {
            "#include \"/book.typ\""
        };
        let interior = self.set(Job::Interior, main)?;

        let (width, height) = assets.theme.paper.points();
        let size = Size::new(Abs::pt(width), Abs::pt(height));
        let mut pages: Vec<Page> = interior
            .pages()
            .iter()
            .map(|it| upright(it, size))
            .collect();
        let printed = pages.len();
        let total = (printed + 1).next_multiple_of(assets.print.page_multiple);
        pages.resize(total, blank(pages.first()?));
        let interior = PagedDocument::new(pages.into(), interior.info().clone());

        let by_rule = (total as f64 / PAGES_PER_INCH + COVER_INCHES) * INCH;
        let spine = assets.print.spine.unwrap_or(by_rule);
        let main = "#import \"/cover.typ\": sheet\n#sheet()";
        let cover = self.set(Job::Cover { spine }, main)?;
        self.check_resolution([&interior, &cover]);

        let mut report = self.report(total, total - printed, spine);
        if is_outdated {
            report.push(
                "Your theme/book.typ has no layout for print, so the built-in one was used. \
                 To change that, copy it again with `eemc template book.typ`."
                    .into(),
            );
        }
        Some(Printed {
            interior: self.pdf_for_press(&interior)?,
            cover: self.pdf_for_press(&cover)?,
            report,
        })
    }

    fn pdf_for_press(&mut self, document: &PagedDocument) -> Option<Vec<u8>> {
        let options = PdfOptions {
            tagged: false,
            ..PdfOptions::default()
        };
        let pdf = self.pdf(document, &options)?;
        Some(page_boxes::added(&pdf).expect("typst writes one table of objects"))
    }

    fn report(&self, pages: usize, blank: usize, spine: f64) -> Vec<String> {
        let assets = &self.view.book.assets;
        let (width, height) = assets.theme.paper.points();
        let bleed = assets.print.bleed;
        let whence = match assets.print.spine {
            Some(_) => "as set under [print]",
            None => "from the page count",
        };
        let mut report = vec![
            format!(
                "Interior: {} ({blank} blank at the end), trimmed to {}, with a bleed of {}.",
                counted(pages, "page"),
                measured(&[width, height]),
                measured(&[bleed]),
            ),
            format!(
                "Cover: {} with its bleed. The spine is {}, {whence}.",
                measured(&[2.0 * (width + bleed) + spine, height + 2.0 * bleed]),
                measured(&[spine]),
            ),
        ];
        if pages < FEWEST_GLUED_PAGES && assets.print.spine.is_none() {
            report.push(format!(
                "A book of fewer than {FEWEST_GLUED_PAGES} pages is usually stapled. \
                 For that, set `spine = 0` under [print]."
            ));
        }
        report
    }

    /// Each picture is judged where it is largest.
    fn check_resolution(&mut self, documents: [&PagedDocument; 2]) {
        let images = &self.view.images;
        let mut worst: BTreeMap<&str, (f64, [usize; 2])> = BTreeMap::new();
        for page in documents.iter().flat_map(|document| document.pages()) {
            walk(&page.frame, Point::zero(), &mut |_, item| {
                if let FrameItem::Image(image, size, _) = item
                    && let Some(path) = authors_picture(image, self.view)
                    && let Ok(ImageSize { width, height }) = blob_size(&images[path].bytes)
                {
                    // The longer side is the same however a photograph is turned.
                    let ppi = width.max(height) as f64 / size.x.max(size.y).to_inches();
                    let (least, _) = worst.entry(path).or_insert((ppi, [width, height]));
                    *least = least.min(ppi);
                }
            });
        }

        for (path, (ppi, [width, height])) in worst {
            if ppi.round() >= WANTED_PPI {
                continue;
            }
            let needed = |pixels: usize| rounded(pixels as f64 * WANTED_PPI / ppi).ceil();
            let assets = &self.view.book.assets;
            let covers = [&assets.cover, &assets.print.back_cover];
            let advice = match covers.iter().any(|cover| cover.as_deref() == Some(path)) {
                true => "It is printed on the cover, so use a larger original.",
                false => "Use a larger original, or print it smaller, as in `![…](…){width=50%}`.",
            };
            self.faults.push(LOW_RESOLUTION.at(
                images[path].span,
                format!(
                    "{} prints at {ppi:.0} ppi, and needs {} × {} pixels",
                    quoted(path),
                    needed(width),
                    needed(height)
                ),
                format!("It has {width} × {height}. {advice}"),
            ));
        }
    }
}

/// Its path, or that of the picture on which eemc has drawn keys.
fn authors_picture<'a>(image: &Image, view: &'a BookView<'_>) -> Option<&'a str> {
    let bytes: &[u8] = match image.kind() {
        ImageKind::Raster(raster) => raster.data(),
        ImageKind::Svg(svg) => svg.data(),
        ImageKind::Pdf(_) => return None,
    };
    let (path, _) = view.images.iter().find(|(_, it)| *it.bytes == *bytes)?;
    if !view.drawings.contains_key(path) {
        return Some(path);
    }
    let mut entries = view.book.own.entries().iter();
    let drawn = entries.find(|it| draw::path(*it, view.book).as_ref() == Some(path))?;
    let under = drawn.head().image.as_deref()?;
    (drawn.kind() == Kind::Location && view.images.contains_key(under)).then_some(under)
}

/// As in "6 × 9 in (152.4 × 228.6 mm)".
fn measured(points: &[f64]) -> String {
    let inches = points.iter().map(|it| rounded(it / INCH).to_string());
    let millimetres = points.iter().map(|it| format!("{:.1}", it / MILLIMETRE));
    let (inches, millimetres): (Vec<_>, Vec<_>) = inches.zip(millimetres).unzip();
    format!("{} in ({} mm)", inches.join(" × "), millimetres.join(" × "))
}

/// All the pages of a bound book have one size, so a sideways one is turned.
fn upright(page: &Page, size: Size) -> Page {
    let mut page = page.clone();
    if (page.frame.width() - size.x).abs() < Abs::pt(1.0) {
        return page;
    }
    let mut turned = GroupItem::new(std::mem::replace(&mut page.frame, Frame::hard(size)));
    turned.transform = Transform::rotate(Angle::deg(-90.0));
    page.frame
        .push(Point::with_y(size.y), FrameItem::Group(turned));
    page
}

/// It stays white, as printers put their own marks on the last.
fn blank(like: &Page) -> Page {
    Page {
        frame: Frame::hard(like.frame.size()),
        fill: Smart::Auto,
        numbering: None,
        ..like.clone()
    }
}
