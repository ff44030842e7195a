//! Pages that show the work as it will be printed, whatever faults it still has.

use std::slice;

use super::messages::{Place, Preview, Previewed};
use super::workspace::{Refusable, Workspace};
use crate::base::files::MANIFEST;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::pack::Chapter;
use crate::publish::render::html;
use crate::publish::view::anchors::{anchor, chapter_anchor};
use crate::publish::view::book::BookView;

/// The page's own search and contents need scripts, which a preview never runs.
const WHOLE_BOOK: &str = include_str!("../../templates/studio/book.css");
const EXCERPT: &str = include_str!("../../templates/studio/excerpt.css");

pub fn of(workspace: &Workspace, previewed: &Previewed) -> Refusable<Preview> {
    let book = &workspace.analysis()?.book;
    let html = match previewed {
        Previewed::Book { at } => {
            return Ok(Preview {
                html: page(book, WHOLE_BOOK, |book| BookView::new(book))?,
                anchor: at
                    .as_ref()
                    .and_then(|place| anchor_of(workspace, book, place)),
            });
        }
        Previewed::Part { place } if place.file == MANIFEST => page(book, WHOLE_BOOK, |book| {
            BookView::excerpt(book, book.labels(), &[], &[])
        })?,
        Previewed::Part { place } => match chapter_at(book, place) {
            Some(at) => excerpt(book, slice::from_ref(&book.data().chapters[at]), &[])?,
            None => excerpt(book, &[], workspace.entry(place).as_slice())?,
        },
        Previewed::Borrowed { id } => excerpt(book, &[], book.get(id).as_slice())?,
    };
    Ok(Preview { html, anchor: None })
}

fn chapter_at(book: &Book, place: &Place) -> Option<usize> {
    let chapters = &book.data().chapters;
    chapters
        .iter()
        .position(|chapter| chapter.path == place.file)
}

fn anchor_of(workspace: &Workspace, book: &Book, place: &Place) -> Option<String> {
    match chapter_at(book, place) {
        Some(at) => Some(chapter_anchor(at + 1)),
        None => Some(anchor(workspace.entry(place)?.id(), book)),
    }
}

pub fn excerpt(book: &Book, chapters: &[Chapter], entries: &[Entry<'_>]) -> Refusable<String> {
    // A cover may weigh megabytes, and is not shown.
    let mut bare = book.clone();
    (bare.assets.cover, bare.assets.logo, bare.assets.license) = (None, None, None);
    page(&bare, EXCERPT, |book| {
        let mut view = BookView::excerpt(book, book.labels(), chapters, entries);
        view.sections.retain(|section| !section.is_srd_text());
        view
    })
}

/// With a theme that fails, which is among the faults, the page has the built-in one.
fn page(book: &Book, style: &str, view: impl Fn(&Book) -> BookView<'_>) -> Refusable<String> {
    let page = html::page(&view(book).typeset()).or_else(|_| {
        let mut plain = book.clone();
        plain.assets.theme.templates.clear();
        html::page(&view(&plain).typeset())
    });
    match page {
        Ok(page) => Ok(format!("{page}<style>\n{style}</style>\n")),
        Err(fault) => Err(format!(
            "There is no preview: {}. {}",
            fault.message, fault.help
        )),
    }
}
