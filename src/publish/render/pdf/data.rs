//! The JSON that the typst templates read: the common variables, and what only print needs.

use std::collections::{HashMap, HashSet};

use minijinja::{Value, context};

use super::markup::TypstMarkup;
use crate::base::source::{At, Span};
use crate::compile::pipeline::Analysis;
use crate::game::model::theme::Paper;
use crate::game::prose::rich::Rich;
use crate::game::value::id::Id;
use crate::publish::render::variables::{Additions, Rendered, Variables};
use crate::publish::view::book::{BookView, ChapterView, Section};
use crate::publish::view::{Block, BlockBody, EntryView};

#[derive(Clone, Copy, PartialEq)]
pub enum PdfSort {
    Book,
    Cards,
}

pub struct Data {
    pub json: String,
    /// What a fault is reported against, by the `owner` numbers in the JSON. The first is the
    /// manifest.
    pub owners: Vec<At<String>>,
}

impl Data {
    /// `must_flow` holds the owners that may not be kept whole.
    pub fn new(
        layout: PdfSort,
        view: &BookView<'_>,
        analysis: &Analysis,
        must_flow: &HashSet<usize>,
    ) -> Data {
        let markup = TypstMarkup::new(view, layout == PdfSort::Book);
        let variables = Variables::new(view, &markup);
        let targets = analysis.scope.targets().iter();
        let mut print = Print {
            view,
            variables: &variables,
            analysis,
            must_flow,
            names: targets
                .filter_map(|target| Some((&target.id, target.span?)))
                .collect(),
            owners: vec![At {
                value: "the book's title, credits or licence".into(),
                span: Span::start_of(0),
            }],
        };

        let all = match layout {
            PdfSort::Book => variables.page(&mut print).expect("no template is run"),
            PdfSort::Cards => context! { cards => print.cards(), ..variables.common.clone() },
        };
        Data {
            json: serde_json::to_string(&all).expect("every key is a string"),
            owners: print.owners,
        }
    }
}

struct Print<'a> {
    view: &'a BookView<'a>,
    variables: &'a Variables<'a>,
    analysis: &'a Analysis,
    must_flow: &'a HashSet<usize>,
    names: HashMap<&'a Id, Span>,
    owners: Vec<At<String>>,
}

impl Additions for Print<'_> {
    fn chapter(&mut self, chapter: &ChapterView, variables: Value) -> Value {
        let mut sources = self.analysis.sources.iter();
        let file = sources.position(|file| file.path.ends_with(&chapter.path));
        let span = Span::start_of(file.unwrap_or(0) as u32);
        let owner = self.owner(format!("the chapter {}", chapter.title), span);
        context! { owner, ..variables }
    }

    fn section(&mut self, section: &Section, variables: Value) -> Value {
        let columns: f64 = section
            .entries
            .iter()
            .map(|entry| self.column_share(entry))
            .sum();
        context! { columns, ..variables }
    }

    /// Among prose, a tall block that is kept whole would leave a large hole.
    fn embedded_entry(&mut self, entry: &EntryView) -> Rendered<Value> {
        Ok(self.entry(entry, 0.5))
    }

    fn entries(&mut self, entries: &[EntryView]) -> Rendered<Vec<Value>> {
        Ok(entries
            .iter()
            .map(|entry| self.entry(entry, 0.92))
            .collect())
    }
}

impl Print<'_> {
    fn cards(&mut self) -> Vec<Value> {
        let mut cards = Vec::new();
        for entry in self.view.book.own.entries().iter() {
            if entry.kind().has_card() {
                cards.push(self.entry(&self.view.lone_entry(entry), 0.0));
            }
        }
        cards
    }

    /// It is kept whole if it fills no more than `whole_up_to` of a column.
    fn entry(&mut self, entry: &EntryView, whole_up_to: f64) -> Value {
        let embed = || {
            let mut references = self.analysis.references.iter();
            Some(references.find(|it| it.value == entry.id)?.span)
        };
        let span = self.names.get(&entry.id).copied().or_else(embed);
        let owner = self.owner(entry.name.clone(), span.unwrap_or_default());
        context! {
            owner,
            whole => self.column_share(entry) <= whole_up_to && !self.must_flow.contains(&owner),
            blocks => self.variables.blocks(entry),
            ..self.variables.entry_head(entry)
        }
    }

    fn owner(&mut self, name: String, span: Span) -> usize {
        self.owners.push(At { value: name, span });
        self.owners.len() - 1
    }

    /// Roughly how much of a column an entry fills. Having typst measure each one is four times
    /// slower.
    fn column_share(&self, entry: &EntryView) -> f64 {
        let (line_chars, column_lines) = match self.view.book.assets.theme.paper {
            Paper::Letter => (53.0, 62.0),
            Paper::A4 => (51.0, 66.0),
            Paper::A5 => (44.0, 58.0),
        };
        let lines = |text: &Rich, share: f64| {
            (text.to_plain().chars().count() as f64 / (line_chars * share)).ceil()
                + 0.25 * text.blocks().len() as f64
        };
        let block_lines = |block: &Block| match &block.body {
            BlockBody::Prose(text) => lines(text, 1.0),
            BlockBody::Field(field) => lines(&field.run_in(), 1.0),
            BlockBody::Heading(_) => 1.5,
            BlockBody::Stats(_) => 2.3,
            BlockBody::List(items) => items.iter().map(|item| lines(item, 0.9)).sum(),
            BlockBody::Table(table) if table.is_grid => 1.5 + table.rows.len() as f64,
            BlockBody::Table(table) => {
                1.8 + table
                    .rows
                    .iter()
                    .map(|row| {
                        row.cells
                            .iter()
                            .map(|cell| lines(cell, 0.82))
                            .fold(0.0, f64::max)
                    })
                    .sum::<f64>()
            }
        };
        let picture = if entry.image.is_some() { 0.18 } else { 0.0 };
        (4.5 + entry.blocks.iter().map(block_lines).sum::<f64>()) / column_lines + picture
    }
}
