//! Puts each picture into an HTML page once, however often it is shown, and needs no script for it.
//!
//! A template is given a short mark in place of each picture's address. In the finished page, a
//! picture that several `<img>`s show becomes one CSS rule. Any other mark becomes a `data:` URL.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::limits;
use crate::base::words::quoted;
use crate::game::model::theme::Image;

/// Stands on either side of a mark. No author's text can hold it.
const EDGE: char = '\0';

pub struct Pictures<'a>(Vec<(&'a str, &'a Image)>);

#[derive(Clone, Copy, Default)]
struct Uses {
    in_img: usize,
    /// Where a theme puts the address, such as in its styles.
    elsewhere: usize,
}

impl Uses {
    fn is_shared(self) -> bool {
        self.in_img > 1
    }
}

impl<'a> Pictures<'a> {
    pub fn new(images: &'a BTreeMap<String, Image>) -> Pictures<'a> {
        Pictures(
            images
                .iter()
                .map(|(path, image)| (path.as_str(), image))
                .collect(),
        )
    }

    pub fn mark(&self, path: &str) -> String {
        let found = self.0.binary_search_by_key(&path, |(path, _)| path);
        found
            .map(|at| format!("{EDGE}{at}{EDGE}"))
            .unwrap_or_default()
    }

    /// The page with its pictures in place of their marks.
    pub fn fill_in(&self, page: String) -> Result<String, Box<Diagnostic>> {
        if !page.contains(EDGE) {
            return Ok(page);
        }
        let mut uses = vec![Uses::default(); self.0.len()];
        for (before, picture) in self.pieces(&page) {
            match picture {
                Some(at) if is_source_of_img(before) => uses[at].in_img += 1,
                Some(at) => uses[at].elsewhere += 1,
                None => {}
            }
        }

        let mut filled = String::with_capacity(self.checked_size(&page, &uses)?);
        let head_end = page.find("</head>").unwrap_or(page.len());
        self.write(&mut filled, &page[..head_end], &uses);
        self.write_rules(&mut filled, &uses);
        self.write(&mut filled, &page[head_end..], &uses);
        Ok(filled)
    }

    /// Each stretch of text, with the picture whose mark follows it.
    fn pieces<'p>(&self, page: &'p str) -> impl Iterator<Item = (&'p str, Option<usize>)> {
        let mut parts = page.split(EDGE);
        std::iter::from_fn(move || {
            let text = parts.next()?;
            let picture = parts.next().and_then(|number| number.parse().ok());
            Some((text, picture.filter(|at| *at < self.0.len())))
        })
    }

    fn checked_size(&self, page: &str, uses: &[Uses]) -> Result<usize, Box<Diagnostic>> {
        let size_of = |at: usize| {
            let Uses { in_img, elsewhere } = uses[at];
            let copy = self.0[at].1.bytes.len().div_ceil(3) * 4 + 256;
            let stand_ins = in_img * stand_in(at).len();
            copy.saturating_mul(in_img.min(1) + elsewhere)
                .saturating_add(stand_ins)
        };
        let size = (0..uses.len())
            .map(size_of)
            .fold(page.len(), usize::saturating_add);
        if size <= limits::PAGE_BYTES {
            return Ok(size);
        }

        let largest = (0..uses.len())
            .max_by_key(|at| size_of(*at))
            .unwrap_or_default();
        let (path, image) = self.0[largest];
        let message = format!(
            "with {} and the other pictures, the HTML would be larger than {} MB",
            quoted(path),
            limits::PAGE_BYTES >> 20
        );
        let help = if uses[largest].elsewhere > 1 {
            "Your theme repeats it outside <img src=\"…\">, where each use is a whole copy."
        } else {
            "Use smaller files. For a screen, 2,000 pixels across is plenty."
        };
        Err(INPUT_LIMIT.at(image.span, message, help).into())
    }

    fn write(&self, out: &mut String, text: &str, uses: &[Uses]) {
        for (before, picture) in self.pieces(text) {
            out.push_str(before);
            match picture {
                Some(at) if uses[at].is_shared() && is_source_of_img(before) => {
                    out.push_str(&stand_in(at));
                }
                Some(at) => self.write_url(out, at),
                None => {}
            }
        }
    }

    fn write_rules(&self, out: &mut String, uses: &[Uses]) {
        for at in (0..uses.len()).filter(|at| uses[*at].is_shared()) {
            out.push_str(&format!(
                "<style>img[src$=\"#picture-{at}\"] {{ content: url("
            ));
            self.write_url(out, at);
            out.push_str("); }</style>\n");
        }
    }

    fn write_url(&self, out: &mut String, at: usize) {
        let image = self.0[at].1;
        out.extend(["data:", image.media_type, ";base64,"]);
        BASE64_STANDARD.encode_string(&image.bytes, out);
    }
}

/// The address of an empty picture, by which a rule finds its `<img>`s.
fn stand_in(at: usize) -> String {
    format!("data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22/%3E#picture-{at}")
}

/// Whether what follows this text is the value of an `<img>`'s `src`.
fn is_source_of_img(before: &str) -> bool {
    let tag = before
        .rsplit_once('<')
        .map_or("", |(_, tag)| tag)
        .to_ascii_lowercase();
    let name = tag
        .trim_end_matches(['"', '\''])
        .trim_end()
        .strip_suffix('=');
    tag.split_whitespace().next() == Some("img")
        && name.is_some_and(|name| name.split_whitespace().next_back() == Some("src"))
}
