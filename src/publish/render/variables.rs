//! The variables that all templates see, Jinja's and typst's alike. Their names are a promise to
//! theme authors.

use std::collections::BTreeSet;

use minijinja::{Value, context};

use crate::base::diagnostic::Diagnostic;
use crate::base::source::At;
use crate::game::model::table::Rolls;
use crate::game::model::theme::Theme;
use crate::game::prose::rich::{Align, Rich};
use crate::game::value::id::{Kind, slug};
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::language::{self, Plural};
use crate::publish::view::anchors::anchor;
use crate::publish::view::book::{BookView, ChapterView, Part, Section};
use crate::publish::view::{
    Block, BlockBody, EntryView, PartView, Stat, TableView, class_letters, demoted,
};

pub const BUILTIN_FAMILY: &str = "Libertinus Serif";

pub type Rendered<T> = Result<T, Box<Diagnostic>>;

/// How one format's templates are given text and pictures.
pub trait Markup: Sync {
    fn blocks(&self, text: &Rich) -> Value;
    /// For an item of a list.
    fn line(&self, text: &Rich) -> Value;
    fn heading(&self, text: &Rich) -> Value {
        self.line(text)
    }
    fn cell(&self, text: &Rich) -> Value {
        self.line(text)
    }
    fn picture(&self, path: &str) -> Value;
    /// Plain text in which there may be dice to roll.
    fn with_dice(&self, text: &str) -> Value {
        Value::from(text)
    }
    /// What a script rolls a table by.
    fn rolls(&self, _rolls: &Rolls) -> Option<Value> {
        None
    }
    fn row(&self, anchor: Option<&str>, cells: Value) -> Value {
        context! { anchor => anchor.map(safe), cells }
    }
    fn language<'a>(&self, tag: &'a str) -> &'a str {
        tag
    }
}

/// What one format adds to the parts of the book. It is shown them in reading order.
pub trait Additions {
    fn chapter(&mut self, _chapter: &ChapterView, variables: Value) -> Value {
        variables
    }
    fn section(&mut self, _section: &Section, variables: Value) -> Value {
        variables
    }
    fn embedded_entry(&mut self, entry: &EntryView) -> Rendered<Value>;
    fn entries(&mut self, entries: &[EntryView]) -> Rendered<Vec<Value>>;
}

pub struct Variables<'a> {
    view: &'a BookView<'a>,
    markup: &'a dyn Markup,
    /// What every template gets: `book` and `labels`.
    pub common: Value,
}

impl<'a> Variables<'a> {
    pub fn new(view: &'a BookView<'a>, markup: &'a dyn Markup) -> Variables<'a> {
        let common = context! { book => book(view, markup), labels => labels(view) };
        Variables {
            view,
            markup,
            common,
        }
    }

    /// All that the template of a whole book gets.
    pub fn page(&self, additions: &mut dyn Additions) -> Rendered<Value> {
        let mut chapters = Vec::new();
        for chapter in &self.view.chapters {
            chapters.push(self.chapter(chapter, additions)?);
        }
        let mut sections = Vec::new();
        for section in &self.view.sections {
            sections.push(self.section(section, additions)?);
        }
        Ok(context! {
            chapters,
            sections,
            elsewhere => self.elsewhere(),
            kinds => self.kinds(),
            classes => self.classes(),
            index => self.index(),
            ..self.common.clone()
        })
    }

    fn chapter(&self, chapter: &ChapterView, additions: &mut dyn Additions) -> Rendered<Value> {
        let title = Value::from(chapter.title.as_str());
        let text = match &chapter.linked_title {
            Some(heading) => self.markup.heading(heading),
            None => title.clone(),
        };
        let head =
            context! { title, text, gm_only => chapter.gm_only, anchor => safe(&chapter.anchor) };
        let head = additions.chapter(chapter, head);
        let mut parts = Vec::new();
        for part in &chapter.parts {
            parts.push(match part {
                Part::Heading {
                    level,
                    text,
                    anchor,
                } => context! {
                    type => "heading",
                    level => *level,
                    anchor => safe(anchor),
                    title => text.to_plain(),
                    text => self.markup.heading(text),
                },
                Part::Prose(text) => context! { type => "prose", text => self.markup.blocks(text) },
                Part::Entry(entry) => {
                    context! { type => "entry", entry => additions.embedded_entry(entry)? }
                }
            });
        }
        Ok(context! { parts, ..head })
    }

    fn section(&self, section: &Section, additions: &mut dyn Additions) -> Rendered<Value> {
        let variables = context! {
            kind => section.kind.key(),
            title => self.told_apart(&section.title),
            anchor => safe(&section.anchor),
            entries => additions.entries(&section.entries)?,
        };
        Ok(additions.section(section, variables))
    }

    /// The contents are not to have a chapter "Tables" and then a section "Tables".
    fn told_apart(&self, title: &str) -> String {
        let is_same = |other: &str| slug(other) == slug(title);
        let is_its_heading = |part: &Part| matches!(part, Part::Heading { level: 2, text, .. } if is_same(&text.to_plain()));
        let mut chapters = self.view.chapters.iter();
        if chapters.any(|it| is_same(&it.title) || it.parts.iter().any(is_its_heading)) {
            return self.view.labels.more_of(title);
        }
        title.into()
    }

    /// All of an entry but its blocks.
    pub fn entry_head(&self, entry: &EntryView) -> Value {
        context! {
            id => entry.id.as_str(),
            kind => entry.kind.key(),
            name => entry.name.as_str(),
            anchor => entry.anchor.as_deref().map(safe),
            home => safe(anchor(&entry.id, self.view.book)),
            subtitle => entry.subtitle.as_str(),
            note => entry.note.as_deref(),
            gm_only => entry.gm_only,
            image => entry.image.as_deref().map(|path| self.markup.picture(path)),
            placement => entry.placement.word(),
            levels => entry.levels.map(|levels| context! { min => levels.min, max => levels.max }),
            classes => entry.classes.iter().copied().map(key).collect::<Value>(),
        }
    }

    pub fn blocks(&self, entry: &EntryView) -> Value {
        entry.blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> Value {
        let (markup, role) = (self.markup, block.role.key());
        match &block.body {
            BlockBody::Prose(text) => {
                context! { type => "prose", role, text => markup.blocks(text) }
            }
            BlockBody::Heading(title) => {
                let anchor = block.part.as_ref().and_then(|part| part.anchor.as_deref());
                let part = block.part.as_ref().map(
                    |PartView {
                         key, name, gm_only, ..
                     }| {
                        context! { key => key.as_str(), name => name.as_str(), gm_only => *gm_only }
                    },
                );
                let (anchor, title) = (anchor.map(safe), title.as_str());
                context! { type => "heading", role, title, anchor, part }
            }
            BlockBody::Stats(stats) => {
                let stat = |Stat { label, value, .. }: &Stat| {
                    let text = markup.with_dice(value);
                    context! { label => label.as_str(), value => value.as_str(), text }
                };
                let stats: Value = stats.iter().map(stat).collect();
                context! { type => "stats", role, stats }
            }
            BlockBody::Field(field) => {
                let text = markup.blocks(&field.run_in());
                context! { type => "field", role, label => field.label.as_str(), text }
            }
            BlockBody::List(items) => {
                let items: Value = items.iter().map(|item| markup.line(item)).collect();
                context! { type => "list", role, items }
            }
            BlockBody::Table(table) => self.table(table, role),
        }
    }

    fn table(&self, table: &TableView, role: &str) -> Value {
        let column = |(title, align): &(String, Align)| {
            context! { title => title.as_str(), align => align.word() }
        };
        let rows = table.rows.iter().map(|row| {
            let cells = row.cells.iter().map(|cell| self.markup.cell(cell));
            self.markup.row(row.anchor.as_deref(), cells.collect())
        });
        context! {
            type => "table",
            role,
            grid => table.is_grid,
            rolls => table.rolls.as_ref().and_then(|rolls| self.markup.rolls(rolls)),
            columns => table.columns.iter().map(column).collect::<Value>(),
            rows => rows.collect::<Value>(),
        }
    }

    fn elsewhere(&self) -> Value {
        let groups = self.view.elsewhere.iter().map(|group| {
            let names = group.names.iter().map(|outsider| {
                context! {
                    anchor => safe(&outsider.anchor),
                    name => outsider.name.as_str(),
                    numbers => outsider.numbers.as_str(),
                    text => self.markup.with_dice(&outsider.numbers),
                }
            });
            context! { title => group.title.as_str(), names => names.collect::<Value>() }
        });
        groups.collect()
    }

    fn kinds(&self) -> Value {
        let kinds: BTreeSet<Kind> = self.view.entries().map(|entry| entry.kind).collect();
        let labels = self.view.labels;
        let kind = |kind: Kind| context! { kind => kind.key(), title => labels.section(kind) };
        kinds.into_iter().map(kind).collect()
    }

    fn classes(&self) -> Value {
        let labels = self.view.labels;
        let class = |class| context! { class => key(class), title => labels.keyword(class) };
        AdversaryClass::all().map(class).collect()
    }

    /// Adversaries by their lowest Level.
    fn index(&self) -> Value {
        let entries = self.view.entries();
        let mut adversaries: Vec<_> = entries.filter(|it| it.kind == Kind::Adversary).collect();
        let lowest = |entry: &EntryView| entry.levels.map_or(i32::MAX, |levels| levels.min);
        adversaries.sort_by_cached_key(|entry| (lowest(entry), slug(&entry.name)));

        let line = |entry: &&EntryView| {
            context! {
                name => entry.name.as_str(),
                anchor => entry.anchor.as_deref().map(safe),
                levels => entry.levels.map(|levels| levels.to_string()),
                classes => class_letters(&entry.classes, self.view.labels),
            }
        };
        let group = |group: &[&EntryView]| {
            context! {
                level => group[0].levels.map(|levels| levels.min),
                adversaries => group.iter().map(line).collect::<Value>(),
            }
        };
        adversaries
            .chunk_by(|a, b| lowest(a) == lowest(b))
            .map(group)
            .collect()
    }
}

/// Text that a template prints without escaping it.
pub fn safe(text: impl Into<String>) -> Value {
    Value::from_safe_string(text.into())
}

fn key(keyword: impl Keyword) -> String {
    keyword.word().to_lowercase()
}

fn book(view: &BookView<'_>, markup: &dyn Markup) -> Value {
    let (about, assets) = (&view.book.data().pack, &view.book.assets);
    let picture = |path: &Option<String>| path.as_deref().map(|path| markup.picture(path));
    let notice = about.notice.as_deref().unwrap_or_default().lines();
    let notice = notice.map(|line| view.set(line));
    let plural_form = |count| Plural::of(count, &about.language).word();
    context! {
        id => about.id.as_str(),
        title => view.set(&about.name),
        version => about.version.as_str(),
        edition => key(view.book.edition),
        authors => about.authors.clone(),
        byline => view.set(&view.labels.all_of(&about.authors)),
        description => about.description.as_deref().map(|text| view.set(text)),
        language => markup.language(&about.language),
        direction => if language::is_right_to_left(&about.language) { "rtl" } else { "ltr" },
        plural_forms => (0..Plural::CYCLE_END).map(plural_form).collect::<Value>(),
        credit => view.set(view.labels.credit()),
        notice => notice.filter(|line| !line.is_empty()).collect::<Value>(),
        license => assets.license.as_ref().map(|text| markup.blocks(&view.set_rich(&demoted(text)))),
        cover => picture(&assets.cover),
        logo => picture(&assets.logo),
        theme => theme(&assets.theme),
    }
}

fn theme(theme: &Theme) -> Value {
    let fonts = |chosen: &[&Option<At<String>>]| -> Value {
        let chosen = chosen
            .iter()
            .copied()
            .flatten()
            .map(|font| font.value.as_str());
        chosen.chain([BUILTIN_FAMILY]).collect()
    };
    let (width, height) = theme.paper.points();
    context! {
        accent => theme.accent.as_str(),
        background => theme.background.as_str(),
        text => theme.text.as_str(),
        paper => theme.paper.css(),
        columns => theme.columns,
        font_size => theme.font_size,
        cover_text => theme.cover_text,
        width,
        height,
        low_ink => theme.low_ink,
        heading_fonts => fonts(&[&theme.heading_font, &theme.body_font]),
        body_fonts => fonts(&[&theme.body_font]),
    }
}

pub fn labels(view: &BookView<'_>) -> Value {
    fn value(label: &serde_json::Value, view: &BookView<'_>) -> Value {
        match label.as_object() {
            Some(all) => {
                Value::from_pairs(all.iter().map(|(key, it)| (key.as_str(), value(it, view))))
            }
            None => view.set(label.as_str().unwrap_or_default()).into(),
        }
    }
    value(&view.labels.to_json(), view)
}
