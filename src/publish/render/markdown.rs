//! One Markdown file, with its images in a folder beside it.

use minijinja::{Value, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Output;
use super::jinja::{self, JinjaFormat};
use super::variables::{Markup, safe};
use crate::base::diagnostic::Diagnostic;
use crate::game::model::book::Book;
use crate::game::prose::is_trait_name;
use crate::game::prose::markdown::{self, Setting, Written};
use crate::game::prose::rich::{Node, Rich};
use crate::publish::view::book::BookView;

pub fn page(view: &BookView<'_>) -> Result<String, Box<Diagnostic>> {
    jinja::page(view, &Page(view), context! {})
}

pub fn images(view: &BookView<'_>) -> impl Iterator<Item = Output> {
    let book = view.book;
    view.images
        .iter()
        .map(|(path, image)| Output::new(image_path(book, path), &*image.bytes))
}

fn image_path(book: &Book, path: &str) -> String {
    format!("{}-images/{path}", book.stem())
}

struct Page<'a>(&'a BookView<'a>);

impl markdown::Dialect for Page<'_> {
    fn entry(&self, id: &str) -> Option<String> {
        self.0
            .links
            .entry(id)
            .map(|target| format!("#{}", target.anchor))
    }

    fn image(&self, path: &str) -> Option<String> {
        Some(self.image_url(path))
    }

    /// A trait's name at the head of its row needs no escapes, and reads better in the file without
    /// them.
    fn inline(&self, node: &Node, _: Setting) -> Option<Vec<Written>> {
        let Node::Text(text) = node else { return None };
        let name = text.strip_prefix('[')?.strip_suffix(']')?;
        let is_bare = is_trait_name(name) && !name.contains('\n');
        is_bare.then(|| vec![Written::Node(Node::Trait(name.into()))])
    }
}

impl JinjaFormat for Page<'_> {
    const EXTENSION: &'static str = ".md";

    fn escape(text: &str) -> String {
        markdown::escape(text)
    }
}

impl Markup for Page<'_> {
    fn blocks(&self, text: &Rich) -> Value {
        safe(markdown::write(text, self))
    }

    fn line(&self, text: &Rich) -> Value {
        safe(markdown::write_line(text, self))
    }

    fn cell(&self, text: &Rich) -> Value {
        safe(markdown::write_cell(text, self))
    }

    fn picture(&self, path: &str) -> Value {
        safe(self.image_url(path))
    }
}

impl Page<'_> {
    fn image_url(&self, path: &str) -> String {
        const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
            .remove(b'/')
            .remove(b'.')
            .remove(b'-')
            .remove(b'_');
        utf8_percent_encode(&image_path(self.0.book, path), RESERVED).to_string()
    }
}
