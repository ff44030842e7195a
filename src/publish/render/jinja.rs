//! Fills the two templates of a page: the entry's for each entry, and then the page's own.

use std::sync::atomic::{AtomicUsize, Ordering};

use minijinja::{Value, context};
use rayon::prelude::*;

use super::templates::Templates;
use super::variables::{Additions, Markup, Rendered, Variables, safe};
use crate::base::limits;
use crate::publish::view::EntryView;
use crate::publish::view::book::BookView;

/// A format whose templates are Jinja's.
pub trait JinjaFormat: Markup {
    /// Ends the names of its templates.
    const EXTENSION: &'static str;
    fn escape(text: &str) -> String;
}

/// `extra` holds the variables that only this format has.
pub fn page<F: JinjaFormat>(view: &BookView<'_>, format: &F, extra: Value) -> Rendered<String> {
    let theme = &view.book.assets.theme;
    let variables = Variables::new(view, format);
    let most_pieces = view.entries().map(pieces).max().unwrap_or(0);
    let page = variables.page(&mut EntryTemplate {
        name: format!("entry{}", F::EXTENSION),
        templates: Templates::new(theme, F::EXTENSION, F::escape, most_pieces)?,
        variables: &variables,
        total_bytes: AtomicUsize::new(0),
    })?;

    let parts: usize = view
        .chapters
        .iter()
        .map(|chapter| 1 + chapter.parts.len())
        .sum();
    let names: usize = view.elsewhere.iter().map(|group| group.names.len()).sum();
    let all_pieces = view.entries().map(pieces).sum::<usize>() + parts + names;
    let templates = Templates::new(theme, F::EXTENSION, F::escape, all_pieces)?;
    templates.render(
        &format!("page{}", F::EXTENSION),
        context! { ..page, ..extra },
    )
}

fn pieces(entry: &EntryView) -> usize {
    entry.blocks.len() + entry.texts().count()
}

struct EntryTemplate<'a> {
    name: String,
    templates: Templates<'a>,
    variables: &'a Variables<'a>,
    /// Of the entries so far, which are all held until the page is made.
    total_bytes: AtomicUsize,
}

impl EntryTemplate<'_> {
    /// The page gets an entry's head and its rendered text, and only the entry's template its
    /// blocks, which would take far more memory to keep.
    fn rendered(&self, entry: &EntryView) -> Rendered<Value> {
        if self.total_bytes.load(Ordering::Relaxed) > limits::PAGE_BYTES {
            return Err(self.templates.too_long().into());
        }
        let head = self.variables.entry_head(entry);
        let entry = context! { blocks => self.variables.blocks(entry), ..head.clone() };
        let variables = context! { entry, ..self.variables.common.clone() };
        let mut rendered = self.templates.render(&self.name, variables)?;
        rendered.truncate(rendered.trim_end().len());
        self.total_bytes
            .fetch_add(rendered.len(), Ordering::Relaxed);
        Ok(context! { rendered => safe(rendered), ..head })
    }
}

impl Additions for EntryTemplate<'_> {
    fn embedded_entry(&mut self, entry: &EntryView) -> Rendered<Value> {
        self.rendered(entry)
    }

    /// In batches, so that a faulty template stops early and is reported alike on any number of
    /// threads.
    fn entries(&mut self, entries: &[EntryView]) -> Rendered<Vec<Value>> {
        let mut all = Vec::with_capacity(entries.len());
        for batch in entries.chunks(64) {
            let results: Vec<_> = batch.par_iter().map(|entry| self.rendered(entry)).collect();
            for result in results {
                all.push(result?);
            }
        }
        Ok(all)
    }
}
