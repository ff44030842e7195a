//! Knows eemc's books by their looks, where no record lists them: version 0.1.0 kept none.
//!
//! The marks are those of that version, so they stay as they are when the templates change.

use std::io;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};
use serde::Deserialize;

use super::folder::{Found, OutputFolder};
use super::record::{Checksums, checksum, stays_inside};
use crate::compile::pipeline::media_type;
use crate::game::model::book::Book;
use crate::publish::render::Output;

const CREDIT: &str = "This is an unofficial work, compatible with Land of Eem. \
    Land of Eem is by Ben Costa and James Parks, who have not endorsed it.";

/// Where the Markdown's pictures are.
pub fn pictures_folder(id: &str) -> String {
    format!("{id}-images/")
}

/// Adds to `recorded` the unlisted files, in the places of `outputs`, that eemc plainly wrote.
pub fn adopt(
    outputs: &[Output],
    book: &Book,
    folder: &dyn OutputFolder,
    recorded: &mut Checksums,
) -> io::Result<()> {
    for Output { path, .. } in outputs {
        if path.contains('/') || recorded.contains_key(path) {
            continue;
        }
        let Found::File { bytes, .. } = folder.look(path)? else {
            continue;
        };
        let text = String::from_utf8_lossy(&bytes);
        if !is_eemcs(path, &text, book) {
            continue;
        }

        recorded.insert(path.clone(), checksum(&bytes));
        if path.ends_with(".md") {
            adopt_pictures(&text, &book.stem(), folder, recorded)?;
        }
    }
    Ok(())
}

fn is_eemcs(path: &str, text: &str, book: &Book) -> bool {
    // An author's own book may carry the credit too. A pack's own page need carry nothing else.
    let is_page = |template: &str, mark: &str| {
        let is_themed = book.assets.theme.templates.contains_key(template);
        text.contains(CREDIT) && (is_themed || text.contains(mark))
    };
    match path.rsplit('.').next() {
        Some("md") => is_page("page.md", "\n*An unofficial supplement for Land of Eem. "),
        Some("html") => is_page("page.html", "<footer id=\"book--credits\">"),
        Some("json") => is_data_pack(text, book.own.id()),
        // typst dates a document unless it is told not to, as eemc tells it.
        Some("pdf") => {
            text.contains("<xmp:CreatorTool>Typst 0.15")
                && text.contains("<dc:title>")
                && !text.contains("<xmp:CreateDate>")
        }
        _ => false,
    }
}

fn is_data_pack(text: &str, id: &str) -> bool {
    #[derive(Deserialize)]
    struct Head {
        pack: About,
    }
    #[derive(Deserialize)]
    struct About {
        id: String,
        credit: String,
    }
    serde_json::from_str(text)
        .is_ok_and(|Head { pack }| pack.id == id && pack.credit.starts_with(CREDIT))
}

/// The pictures that eemc's Markdown shows are the ones that were written with it.
fn adopt_pictures(
    markdown: &str,
    id: &str,
    folder: &dyn OutputFolder,
    recorded: &mut Checksums,
) -> io::Result<()> {
    let pictures = pictures_folder(id);
    for event in Parser::new(markdown) {
        let Event::Start(Tag::Image { dest_url, .. }) = event else {
            continue;
        };
        let path = percent_decode_str(&dest_url).decode_utf8_lossy();
        if path.starts_with(&pictures)
            && stays_inside(&path)
            && !recorded.contains_key(&*path)
            && let Found::File { bytes, .. } = folder.look(&path)?
            && media_type(&bytes).is_some()
        {
            recorded.insert(path.into(), checksum(&bytes));
        }
    }
    Ok(())
}
