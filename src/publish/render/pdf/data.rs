//! The JSON that the typst templates read: the common variables, and what only print needs.

use std::collections::{HashMap, HashSet};

use minijinja::{Value, context};

use super::estimate::Ruler;
use super::index;
use super::markup::TypstMarkup;
use super::plan::Plan;
use super::references::Gathered;
use super::world::image_path;
use crate::base::source::{At, Span};
use crate::compile::pipeline::Analysis;
use crate::game::model::Entry;
use crate::game::model::theme::MARGINS;
use crate::game::prose::rich::{Group, Node};
use crate::game::value::id::{Id, Kind};
use crate::publish::render::variables::{Additions, Markup, Rendered, Variables};
use crate::publish::view::book::{BookView, ChapterView, Section};
use crate::publish::view::{BlockBody, EntryView};

/// What is to be set.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    Book,
    /// The book, for a printer.
    Interior,
    /// Its spine is in points.
    Cover {
        spine: f64,
    },
    Cards,
    Pictures(&'a [Entry<'a>]),
}

impl Job<'_> {
    pub fn is_book(self) -> bool {
        matches!(self, Job::Book | Job::Interior)
    }

    /// As the templates know it.
    fn key(self) -> &'static str {
        match self {
            Job::Book => "book",
            Job::Interior => "interior",
            Job::Cover { .. } => "cover",
            Job::Cards => "cards",
            Job::Pictures(_) => "pictures",
        }
    }
}

pub struct Data {
    pub json: String,
    /// What a fault is reported against, by the `owner` numbers in the JSON. The first is the
    /// manifest.
    pub owners: Vec<At<String>>,
    /// The owners that are kept in one column.
    pub whole: HashSet<usize>,
    pub links: Gathered,
}

impl Data {
    pub fn new(job: Job<'_>, view: &BookView<'_>, analysis: &Analysis, plan: &Plan) -> Data {
        let markup = TypstMarkup::new(view, job.is_book().then_some(&plan.references));
        let variables = Variables::new(view, &markup);
        let targets = analysis.scope.targets().iter();
        let mut print = Print {
            view,
            markup: &markup,
            variables: &variables,
            analysis,
            must_flow: &plan.must_flow,
            ruler: Ruler::new(&view.book.assets.theme),
            names: targets
                .filter_map(|target| Some((&target.id, target.span?)))
                .collect(),
            owners: vec![At {
                value: "the book's title, credits or licence".into(),
                span: Span::start_of(0),
            }],
            whole: HashSet::new(),
        };

        let common = variables.common.clone();
        let content = match job {
            Job::Book | Job::Interior => context! {
                alphabetical => index::alphabetical(view),
                ..variables.page(&mut print).expect("no template is run")
            },
            Job::Cover { spine } => context! { spine, ..common },
            Job::Cards => {
                // What the book prints from other packs is as much needed at the table.
                let borrowed = view.entries().filter(|it| !view.book.is_own(&it.id));
                let borrowed = borrowed.filter_map(|it| view.book.get(it.id.as_str()));
                let entries = view.book.own.entries().iter().chain(borrowed);
                let cards = print.lone_entries(entries.filter(|it| it.kind().has_card()));
                context! { cards, ..common }
            }
            Job::Pictures(entries) => {
                context! { entries => print.lone_entries(entries.iter().copied()), ..common }
            }
        };
        let all = context! { setting => setting(job, view, &markup), ..content };
        Data {
            json: serde_json::to_string(&all).expect("every key is a string"),
            owners: print.owners,
            whole: print.whole,
            links: markup.take_links(),
        }
    }
}

/// What `templates/page.typ` reads.
fn setting(job: Job<'_>, view: &BookView<'_>, markup: &TypstMarkup<'_>) -> Value {
    let print = &view.book.assets.print;
    let images = view.images.values().enumerate();
    // The longer side is the same however a photograph is turned.
    let pixels = images.filter_map(|(at, image)| {
        let size = imagesize::blob_size(&image.bytes).ok()?;
        Some((image_path(at, image), size.width.max(size.height)))
    });
    context! {
        job => job.key(),
        margins => context! {
            top => MARGINS.top,
            bottom => MARGINS.bottom,
            inside => MARGINS.inside,
            outside => MARGINS.outside,
        },
        bleed => print.bleed,
        blurb => print.blurb.as_deref().map(|blurb| view.set(blurb)),
        back_cover => print.back_cover.as_deref().map(|path| markup.picture(path)),
        pixels => Value::from_pairs(pixels),
    }
}

/// Where an entry is named, or for another pack's, where it is first mentioned.
pub fn span_of(id: &Id, analysis: &Analysis) -> Span {
    let mut targets = analysis.scope.targets().iter();
    let name = targets.find(|it| it.id == *id).and_then(|it| it.span);
    let mut references = analysis.references.iter();
    let mention = || Some(references.find(|it| it.value == *id)?.span);
    name.or_else(mention).unwrap_or_default()
}

struct Print<'a> {
    view: &'a BookView<'a>,
    markup: &'a TypstMarkup<'a>,
    variables: &'a Variables<'a>,
    analysis: &'a Analysis,
    must_flow: &'a HashSet<usize>,
    ruler: Ruler,
    names: HashMap<&'a Id, Span>,
    owners: Vec<At<String>>,
    whole: HashSet<usize>,
}

impl Additions for Print<'_> {
    fn chapter(&mut self, chapter: &ChapterView, variables: Value) -> Value {
        let mut sources = self.analysis.sources.iter();
        let file = sources.position(|file| file.path.ends_with(&chapter.path));
        let span = Span::start_of(file.unwrap_or(0) as u32);
        let owner = self.owner(format!("the chapter {}", chapter.title), span);
        self.markup.start_section();
        context! { owner, ..variables }
    }

    fn section(&mut self, section: &Section, variables: Value) -> Value {
        let shares = section.entries.iter().map(|it| self.ruler.column_share(it));
        context! { columns => shares.sum::<f64>(), ..variables }
    }

    fn embedded_entry(&mut self, entry: &EntryView) -> Rendered<Value> {
        Ok(self.entry(entry))
    }

    fn entries(&mut self, entries: &[EntryView]) -> Rendered<Vec<Value>> {
        Ok(entries.iter().map(|entry| self.entry(entry)).collect())
    }
}

impl Print<'_> {
    fn lone_entries<'e>(&mut self, entries: impl Iterator<Item = Entry<'e>>) -> Vec<Value> {
        let lone = |entry| self.entry(&self.view.lone_entry(entry));
        entries.map(lone).collect()
    }

    fn entry(&mut self, entry: &EntryView) -> Value {
        let span = self.names.get(&entry.id).copied();
        let span = span.unwrap_or_else(|| span_of(&entry.id, self.analysis));
        let owner = self.owner(entry.name.clone(), span);
        // A tall block that is kept whole leaves a large hole. A stat block is worth more of one.
        let share = self.ruler.column_share(entry);
        let is_stat_block = matches!(entry.kind, Kind::Adversary | Kind::Npc);
        let whole_up_to = match self.view.book.assets.theme.columns {
            _ if !is_stat_block => 0.33,
            1 => 0.42,
            _ => 0.55,
        };
        let whole = share <= whole_up_to && !self.must_flow.contains(&owner);
        if whole {
            self.whole.insert(owner);
        }
        context! {
            owner,
            whole,
            is_nearly_whole => is_stat_block && share > whole_up_to && share < 1.0,
            may_be_wide => may_be_wide(entry),
            blocks => self.markup.in_own_section(|| self.variables.blocks(entry)),
            ..self.variables.entry_head(entry)
        }
    }

    fn owner(&mut self, name: String, span: Span) -> usize {
        self.owners.push(At { value: name, span });
        self.owners.len() - 1
    }
}

/// Whether it has a table that is worth measuring. Most have a roll, a result and perhaps the odds.
fn may_be_wide(entry: &EntryView) -> bool {
    let mut found = entry.blocks.iter().any(|block| {
        matches!(&block.body, BlockBody::Table(table) if !table.is_grid && table.columns.len() > 3)
    });
    for text in entry.texts() {
        text.visit(&mut |node| found |= matches!(node, Node::Group(Group::Table(_), _)));
    }
    found
}
