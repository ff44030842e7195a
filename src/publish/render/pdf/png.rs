//! Each entry as a picture.

use rayon::prelude::*;
use typst_layout::Page;
use typst_render::RenderOptions;

use super::Typesetter;
use super::data::{Job, span_of};
use crate::base::diagnostic::reading::{INPUT_LIMIT, TEMPLATE};
use crate::base::limits;
use crate::game::model::Entry;
use crate::game::value::measure::INCH;
use crate::publish::render::Output;

const PIXELS_PER_POINT: f64 = 300.0 / INCH;
/// A very long entry is drawn more coarsely, down to this.
const FEWEST_PIXELS_PER_POINT: f64 = 100.0 / INCH;

impl Typesetter<'_> {
    /// `names` are those of the files, without `.png`.
    pub fn pictures(&mut self, entries: &[Entry<'_>], names: Vec<String>) -> Vec<Output> {
        let main = "#import \"/entry.typ\": pictures\n#pictures()";
        if entries.is_empty() {
            return Vec::new();
        }
        let Some(document) = self.set(Job::Pictures(entries), main) else {
            return Vec::new();
        };
        if document.pages().len() != entries.len() {
            self.faults.push(TEMPLATE.at(
                super::failure::own_template(&self.view.book.assets).unwrap_or_default(),
                "this theme does not give each entry's picture one page",
                "Compare `pictures` in entry.typ with the built-in one.",
            ));
            return Vec::new();
        }

        let drawn: Vec<Option<Vec<u8>>> = document.pages().par_iter().map(draw).collect();
        let mut outputs = Vec::new();
        for ((entry, name), png) in entries.iter().zip(names).zip(drawn) {
            match png {
                Some(png) => outputs.push(Output::new(format!("{name}.png"), png)),
                None => self.faults.push(INPUT_LIMIT.at(
                    span_of(entry.id(), self.analysis),
                    format!("{} is too long for one picture", entry.name()),
                    "Split it into several entries.",
                )),
            }
        }
        outputs
    }
}

fn draw(page: &Page) -> Option<Vec<u8>> {
    let area = page.frame.width().to_pt() * page.frame.height().to_pt();
    let scale = PIXELS_PER_POINT.min((limits::PNG_PIXELS as f64 / area).sqrt());
    if scale < FEWEST_PIXELS_PER_POINT {
        return None;
    }
    let options = RenderOptions {
        pixel_per_pt: scale.into(),
        render_bleed: false,
    };
    typst_render::render(page, &options).encode_png().ok()
}
