//! The variables that templates see. Their names are a promise to theme authors.

use minijinja::{Value, context};
use rayon::prelude::*;

use super::templates::Templates;
use crate::base::diagnostic::Diagnostic;
use crate::game::prose::rich::{Align, Rich};
use crate::game::value::keyword::Keyword;
use crate::publish::view::book::{BookView, ChapterView, Part, Section};
use crate::publish::view::{Block, EntryView, TableView};

/// How one format writes formatted text.
pub trait Markup: Sync {
    /// Ends the names of its templates.
    const EXTENSION: &'static str;
    fn escape(text: &str) -> String;
    fn blocks(&self, text: &Rich) -> String;
    /// For a heading, a cell or an item of a list.
    fn line(&self, text: &Rich) -> String;
    fn image_url(&self, path: &str) -> String;
}

type Rendered<T> = Result<T, Box<Diagnostic>>;

/// Fills the format's page template. `extra` holds the variables that only this format has.
pub fn page<M: Markup>(view: &BookView<'_>, markup: &M, extra: Value) -> Rendered<String> {
    let theme = &view.book.assets.theme;
    let pieces = |entry: &EntryView| entry.blocks.len() + entry.texts().count();
    let entry_pieces = view.entries().map(pieces).max().unwrap_or(0);
    let entries = Templates::new(theme, M::EXTENSION, M::escape, entry_pieces)?;
    let variables = Variables {
        view,
        markup,
        templates: &entries,
        book: book(view, markup),
    };
    let chapters: Vec<Value> = view
        .chapters
        .iter()
        .map(|chapter| variables.chapter(chapter))
        .collect::<Rendered<_>>()?;
    let sections: Vec<Value> = view
        .sections
        .iter()
        .map(|section| variables.section(section))
        .collect::<Rendered<_>>()?;
    let parts: usize = view
        .chapters
        .iter()
        .map(|chapter| 1 + chapter.parts.len())
        .sum();
    let names: usize = view.elsewhere.iter().map(|group| group.names.len()).sum();
    let pages = Templates::new(
        theme,
        M::EXTENSION,
        M::escape,
        view.entries().map(pieces).sum::<usize>() + parts + names,
    )?;
    let all = context! { book => variables.book.clone(), chapters, sections, elsewhere => variables.elsewhere(), kinds => variables.kinds(), ..extra };
    pages.render(&format!("page{}", M::EXTENSION), all)
}

fn safe(text: String) -> Value {
    Value::from_safe_string(text)
}

fn book(view: &BookView<'_>, markup: &impl Markup) -> Value {
    let (about, assets) = (&view.book.data().pack, &view.book.assets);
    let image = |path: &Option<String>| path.as_deref().map(|path| safe(markup.image_url(path)));
    let paragraphs = |text: &str| {
        text.split('\n')
            .filter(|line| !line.is_empty())
            .map(Value::from)
            .collect::<Value>()
    };
    let theme = &assets.theme;
    context! {
        id => about.id.as_str(),
        title => about.name.as_str(),
        version => about.version.as_str(),
        authors => about.authors.clone(),
        byline => crate::base::words::and_list(&about.authors),
        description => about.description.as_deref(),
        language => about.language.as_str(),
        credit => about.credit.as_str(),
        notice => paragraphs(about.notice.as_deref().unwrap_or_default()),
        license => assets.license.as_ref().map(|text| safe(markup.blocks(&crate::publish::view::demoted(text)))),
        cover => image(&assets.cover),
        logo => image(&assets.logo),
        theme => context! {
            accent => theme.accent.as_str(),
            background => theme.background.as_str(),
            text => theme.text.as_str(),
            paper => theme.paper.word().to_lowercase(),
        },
    }
}

struct Variables<'a, M> {
    view: &'a BookView<'a>,
    markup: &'a M,
    templates: &'a Templates<'a>,
    book: Value,
}

impl<M: Markup> Variables<'_, M> {
    fn chapter(&self, chapter: &ChapterView) -> Rendered<Value> {
        let part = |part: &Part| {
            Ok(match part {
                Part::Heading {
                    level,
                    text,
                    anchor,
                } => context! {
                    type => "heading", level => *level, anchor => safe(anchor.clone()), title => text.to_plain(), text => safe(self.markup.line(text)),
                },
                Part::Prose(text) => {
                    context! { type => "prose", text => safe(self.markup.blocks(text)) }
                }
                Part::Entry(entry) => context! { type => "entry", entry => self.entry(entry)? },
            })
        };
        let parts: Vec<Value> = chapter.parts.iter().map(part).collect::<Rendered<_>>()?;
        Ok(
            context! { title => chapter.title.as_str(), anchor => safe(chapter.anchor.clone()), parts },
        )
    }

    fn section(&self, section: &Section) -> Rendered<Value> {
        // In batches, so that a faulty template stops early and is reported alike on any number of threads.
        let mut entries = Vec::with_capacity(section.entries.len());
        for batch in section.entries.chunks(64) {
            let rendered: Vec<Rendered<Value>> =
                batch.par_iter().map(|entry| self.entry(entry)).collect();
            entries.extend(rendered.into_iter().collect::<Rendered<Vec<_>>>()?);
        }
        Ok(
            context! { kind => section.kind.key(), title => section.kind.section_title(), anchor => safe(section.anchor.clone()), entries },
        )
    }

    /// The page gets an entry's head and its rendered text, and only the entry's template its blocks.
    fn entry(&self, entry: &EntryView) -> Rendered<Value> {
        let head = context! {
            id => entry.id.as_str(),
            kind => entry.kind.key(),
            name => entry.name.as_str(),
            anchor => entry.anchor.clone().map(safe),
            subtitle => entry.subtitle.as_str(),
            note => entry.note.as_deref(),
            image => entry.image.as_deref().map(|path| safe(self.markup.image_url(path))),
            levels => entry.levels.map(|levels| context! { min => levels.min, max => levels.max }),
            classes => entry.classes.iter().map(|class| class.word().to_lowercase()).collect::<Value>(),
        };
        let blocks: Value = entry.blocks.iter().map(|block| self.block(block)).collect();
        let variables =
            context! { book => self.book.clone(), entry => context! { blocks, ..head.clone() } };
        let mut rendered = self
            .templates
            .render(&format!("entry{}", M::EXTENSION), variables)?;
        rendered.truncate(rendered.trim_end().len());
        Ok(context! { rendered => safe(rendered), ..head })
    }

    fn block(&self, block: &Block) -> Value {
        let markup = self.markup;
        match block {
            Block::Prose(text) => context! { type => "prose", text => safe(markup.blocks(text)) },
            Block::Heading(title) => context! { type => "heading", title => title.as_str() },
            Block::Stats(stats) => {
                let stats = stats.iter().map(
                    |(label, value)| context! { label => label.as_str(), value => value.as_str() },
                );
                context! { type => "stats", stats => stats.collect::<Value>() }
            }
            Block::Field(field) => {
                context! { type => "field", label => field.label.as_str(), text => safe(markup.blocks(&field.run_in())) }
            }
            Block::List(items) => {
                context! { type => "list", items => items.iter().map(|item| safe(markup.line(item))).collect::<Value>() }
            }
            Block::Table(table) => self.table(table),
        }
    }

    fn table(&self, table: &TableView) -> Value {
        let column = |(title, align): &(String, Align)| context! { title => title.as_str(), align => align.word() };
        let rows = table.rows.iter().map(|row| {
            let cells: Value = row
                .cells
                .iter()
                .map(|cell| safe(self.markup.line(cell)))
                .collect();
            context! { anchor => row.anchor.clone().map(safe), cells }
        });
        context! { type => "table", grid => table.is_grid, columns => table.columns.iter().map(column).collect::<Value>(), rows => rows.collect::<Value>() }
    }

    fn elsewhere(&self) -> Value {
        let groups = self.view.elsewhere.iter().map(|group| {
            let names = group.names.iter().map(|name| {
                context! { anchor => safe(name.anchor.clone()), name => name.name.as_str(), numbers => name.numbers.as_str() }
            });
            context! { title => group.title.as_str(), names => names.collect::<Value>() }
        });
        groups.collect()
    }

    fn kinds(&self) -> Value {
        let kinds: std::collections::BTreeSet<_> =
            self.view.entries().map(|entry| entry.kind).collect();
        kinds
            .into_iter()
            .map(|kind| context! { kind => kind.key(), title => kind.section_title() })
            .collect()
    }
}
