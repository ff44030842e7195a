//! The book as Homebrewery V3 text. Homebrewery cuts off what overflows a page, so the breaks
//! are placed here.

mod compose;
mod cut;
mod dialect;
mod lines;
mod measure;
mod pages;
mod piece;

use serde_json::json;

use super::losses::Losses;
use super::output::Export;
use crate::publish::render::Output;
use crate::publish::view::book::BookView;

pub fn export(view: &BookView<'_>) -> Export {
    let mut losses = Losses::default();
    let pieces = compose::pieces(view, &mut losses);
    let text = pages::text(pieces, &mut losses);

    let about = &view.book.data().pack;
    let description = about.description.as_deref().unwrap_or_default();
    // A backtick could close the fence.
    let quoted = |text: &str| json!(text).to_string().replace('`', "\\u0060");
    let (title, description, language) = (
        quoted(&about.name),
        quoted(description),
        quoted(&about.language),
    );
    let metadata = format!(
        "```metadata\ntitle: {title}\ndescription: {description}\nlang: {language}\n\
         renderer: V3\ntheme: 5ePHB\n```\n\n"
    );
    let files = vec![
        Output::new("import.txt", metadata + &text),
        Output::new("paste.txt", text),
    ];
    Export {
        target: "homebrewery",
        files,
        losses,
    }
}
