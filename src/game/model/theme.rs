//! What shapes a book's pages, and has no place in its data pack.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::labels::Labels;
use crate::base::source::{FileId, Span};
use crate::game::prose::rich::Rich;
use crate::game::value::colour::{Palette, Rgb};
use crate::game::value::measure::{INCH, Paper};

/// In points. The inside has a quarter of an inch more, for the binding.
pub struct Margins {
    pub top: f64,
    /// It holds the page's number.
    pub bottom: f64,
    pub inside: f64,
    pub outside: f64,
}

/// A printer wants all text half an inch within the page.
pub const MARGINS: Margins = Margins {
    top: 0.65 * INCH,
    bottom: 0.9 * INCH,
    inside: 0.8 * INCH,
    outside: 0.55 * INCH,
};

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "pdf"),
    allow(dead_code, reason = "only a PDF uses fonts")
)]
pub struct Theme {
    pub paper: Paper,
    pub columns: u8,
    /// In points.
    pub font_size: f64,
    /// Whether the title is set over the cover's picture.
    pub cover_text: bool,
    pub page_references: bool,
    /// Colours are `#rrggbb`.
    pub accent: String,
    pub background: String,
    pub text: String,
    /// Whether the author gave any of the three.
    pub has_colours: bool,
    pub low_ink: bool,
    /// The files of the pack's `theme` folder, by name.
    pub templates: BTreeMap<String, Template>,
    pub labels: Arc<Labels>,
    pub fonts: Vec<Font>,
    pub body_font: Option<crate::base::source::At<String>>,
    pub heading_font: Option<crate::base::source::At<String>>,
}

impl Default for Theme {
    fn default() -> Theme {
        Theme {
            accent: Palette::LIGHT.accent.to_string(),
            background: Palette::LIGHT.background.to_string(),
            text: Palette::LIGHT.text.to_string(),
            has_colours: false,
            paper: Paper::LETTER,
            columns: 2,
            font_size: 10.0,
            cover_text: true,
            page_references: true,
            low_ink: false,
            templates: BTreeMap::new(),
            labels: Arc::default(),
            fonts: Vec::new(),
            body_font: None,
            heading_font: None,
        }
    }
}

impl Theme {
    pub fn palette(&self) -> Palette {
        let [accent, background, text] =
            [&self.accent, &self.background, &self.text].map(|colour| Rgb::parse(colour));
        Palette::around(accent, background, text)
    }

    /// The width and height of a page within its margins.
    pub fn text_area(&self) -> (f64, f64) {
        let (width, height) = self.paper.points();
        (
            width - MARGINS.inside - MARGINS.outside,
            height - MARGINS.top - MARGINS.bottom,
        )
    }
}

/// For a print-on-demand service. Lengths are in points.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "print is a PDF"))]
pub struct Print {
    pub bleed: f64,
    pub spine: Option<f64>,
    pub page_multiple: usize,
    pub back_cover: Option<String>,
    pub blurb: Option<String>,
}

impl Default for Print {
    fn default() -> Print {
        Print {
            bleed: 0.125 * INCH,
            spine: None,
            page_multiple: 4,
            back_cover: None,
            blurb: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Template {
    pub text: String,
    pub file: FileId,
}

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "pdf"),
    allow(dead_code, reason = "only a PDF uses fonts")
)]
pub struct Font {
    pub path: String,
    pub bytes: Arc<[u8]>,
    /// The manifest's `fonts`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Image {
    pub bytes: Arc<[u8]>,
    pub media_type: &'static str,
    /// Where it is first used.
    pub span: Span,
}

/// The parts of a book that its manifest supplies. Paths start at the pack's folder.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    pub theme: Theme,
    pub print: Print,
    pub cover: Option<String>,
    pub logo: Option<String>,
    pub license: Option<Rich>,
    /// Whether the summaries of what it mentions from the SRD are printed.
    pub srd_text: bool,
    pub images: BTreeMap<String, Image>,
}
