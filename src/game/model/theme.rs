//! What shapes a book's pages, and has no place in its data pack.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::labels::Labels;
use crate::base::source::{FileId, Span};
use crate::game::prose::rich::Rich;
use crate::game::value::colour::{Palette, Rgb};
use crate::game::value::keyword::keywords;

keywords! {
    /// A size of paper.
    Paper, "paper size" { Letter, A4, A5 }
}

impl Paper {
    /// Its width and height.
    pub fn points(self) -> (f64, f64) {
        match self {
            Paper::Letter => (612.0, 792.0),
            Paper::A4 => (595.28, 841.89),
            Paper::A5 => (419.53, 595.28),
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "pdf"),
    expect(dead_code, reason = "only a PDF uses fonts")
)]
pub struct Theme {
    pub paper: Paper,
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
            paper: Paper::Letter,
            accent: Palette::LIGHT.accent.to_string(),
            background: Palette::LIGHT.background.to_string(),
            text: Palette::LIGHT.text.to_string(),
            has_colours: false,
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
}

#[derive(Clone, Debug)]
pub struct Template {
    pub text: String,
    pub file: FileId,
}

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "pdf"),
    expect(dead_code, reason = "only a PDF uses fonts")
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
    pub cover: Option<String>,
    pub logo: Option<String>,
    pub license: Option<Rich>,
    /// Whether the summaries of what it mentions from the SRD are printed.
    pub srd_text: bool,
    pub images: BTreeMap<String, Image>,
}
