//! The JSON that the typst templates read. Its names are a promise to theme authors.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::Layout;
use super::world::{BUILTIN_FAMILY, image_path};
use crate::base::source::{At, Span};
use crate::base::words::{and_list, joined};
use crate::compile::pipeline::Analysis;
use crate::game::model::theme::Paper;
use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::value::id::{Id, Kind};
use crate::game::value::keyword::Keyword;
use crate::publish::view::book::{BookView, ChapterView, Part};
use crate::publish::view::{Block, EntryView, demoted};

pub struct Data {
    pub json: Value,
    /// What a fault is reported against, by the `owner` numbers in the JSON. The first is the manifest.
    pub owners: Vec<At<String>>,
}

struct Writer<'a> {
    layout: Layout,
    view: &'a BookView<'a>,
    analysis: &'a Analysis,
    must_flow: &'a HashSet<usize>,
    names: HashMap<&'a Id, Span>,
    images: HashMap<&'a str, String>,
    /// Those that a link can lead to.
    anchors: HashSet<&'a str>,
    owners: Vec<At<String>>,
}

impl Data {
    /// `must_flow` holds the owners that may not be kept whole.
    pub fn new(
        layout: Layout,
        view: &BookView<'_>,
        analysis: &Analysis,
        must_flow: &HashSet<usize>,
    ) -> Data {
        let images = view.book.assets.images.iter().enumerate();
        let parts = view.chapters.iter().flat_map(|chapter| &chapter.parts);
        let anchors = parts.filter_map(|part| {
            if let Part::Heading { anchor, .. } = part {
                Some(anchor.as_str())
            } else {
                None
            }
        });
        let mut writer = Writer {
            layout,
            view,
            analysis,
            must_flow,
            names: analysis
                .scope
                .targets()
                .iter()
                .filter_map(|target| Some((&target.id, target.span?)))
                .collect(),
            images: images
                .map(|(at, (path, image))| (path.as_str(), image_path(at, image)))
                .collect(),
            anchors: anchors
                .chain(view.chapters.iter().map(|chapter| chapter.anchor.as_str()))
                .collect(),
            owners: vec![At {
                value: "the book's title, credits or licence".into(),
                span: Span::start_of(0),
            }],
        };
        let mut json = json!({ "book": writer.book() });
        match layout {
            Layout::Book => writer.add_pages(&mut json),
            Layout::Cards => json["cards"] = writer.cards(),
        }
        Data {
            json,
            owners: writer.owners,
        }
    }
}

impl Writer<'_> {
    fn book(&self) -> Value {
        let (about, assets) = (&self.view.book.data().pack, &self.view.book.assets);
        let theme = &assets.theme;
        let family = |font: &Option<At<String>>| {
            font.iter()
                .map(|font| font.value.clone())
                .collect::<Vec<_>>()
        };
        let body_fonts = [family(&theme.body_font), vec![BUILTIN_FAMILY.into()]].concat();
        let (width, height) = theme.paper.points();
        json!({
            "title": about.name, "version": about.version, "authors": about.authors, "byline": and_list(&about.authors),
            "description": about.description, "language": about.language.split('-').next(), "credit": about.credit,
            "notice": about.notice.iter().flat_map(|notice| notice.lines()).filter(|line| !line.is_empty()).collect::<Value>(),
            "license": assets.license.as_ref().map(|text| self.prose(&demoted(text))),
            "cover": self.image(assets.cover.as_deref()), "logo": self.image(assets.logo.as_deref()),
            "theme": {
                "paper": theme.paper.word().to_lowercase(), "width": width, "height": height, "low_ink": theme.low_ink,
                "accent": theme.accent, "background": theme.background, "text": theme.text,
                "heading_fonts": ([family(&theme.heading_font), body_fonts.clone()].concat()), "body_fonts": body_fonts,
            },
        })
    }

    fn image(&self, path: Option<&str>) -> Value {
        json!(path.and_then(|path| self.images.get(path)))
    }

    fn add_pages(&mut self, json: &mut Value) {
        let view = self.view;
        json["chapters"] = view
            .chapters
            .iter()
            .zip(&view.book.data().chapters)
            .map(|(chapter, source)| self.chapter(chapter, &source.path))
            .collect();
        let sections = view.sections.iter().map(|section| {
            let columns: f64 = section.entries.iter().map(|entry| self.column_share(entry)).sum();
            let entries: Value = section.entries.iter().map(|entry| self.entry(entry, 0.92)).collect();
            json!({ "kind": section.kind.key(), "title": section.kind.section_title(), "anchor": section.anchor, "columns": columns, "entries": entries })
        });
        json["sections"] = sections.collect();
        let elsewhere = view.elsewhere.iter().map(|group| {
            let names = group.names.iter().map(
                |name| json!({ "anchor": name.anchor, "name": name.name, "numbers": name.numbers }),
            );
            json!({ "title": group.title, "names": names.collect::<Value>() })
        });
        json["elsewhere"] = elsewhere.collect();
        json["index"] = self.index();
    }

    /// Adversaries by their lowest Level.
    fn index(&self) -> Value {
        let mut adversaries: Vec<&EntryView> = self
            .view
            .entries()
            .filter(|entry| entry.kind == Kind::Adversary)
            .collect();
        let lowest = |entry: &EntryView| entry.levels.map_or(i32::MAX, |levels| levels.min);
        adversaries
            .sort_by_cached_key(|entry| (lowest(entry), crate::game::value::id::slug(&entry.name)));
        let line = |entry: &&EntryView| {
            let classes = joined(entry.classes.iter().map(|class| class.letter()), ", ");
            json!({ "name": entry.name, "anchor": entry.anchor, "levels": entry.levels.map(|levels| levels.to_string()), "classes": classes })
        };
        let groups = adversaries.chunk_by(|a, b| lowest(a) == lowest(b)).map(|group| {
            json!({ "level": group[0].levels.map(|levels| levels.min), "adversaries": group.iter().map(line).collect::<Value>() })
        });
        groups.collect()
    }

    fn cards(&mut self) -> Value {
        let book = self.view.book;
        let entries = book
            .own
            .entries()
            .iter()
            .filter(|entry| entry.kind().has_card());
        entries
            .map(|entry| self.entry(&EntryView::new(entry, book), 0.0))
            .collect()
    }

    fn owner(&mut self, name: String, span: Span) -> usize {
        self.owners.push(At { value: name, span });
        self.owners.len() - 1
    }

    fn chapter(&mut self, chapter: &ChapterView, path: &str) -> Value {
        let file = self
            .analysis
            .sources
            .iter()
            .position(|file| file.path.ends_with(path));
        let owner = self.owner(
            format!("the chapter {}", chapter.title),
            Span::start_of(file.unwrap_or(0) as u32),
        );
        let parts = chapter.parts.iter().map(|part| match part {
            Part::Heading { level, text, anchor } => {
                json!({ "type": "heading", "level": level, "anchor": anchor, "text": self.line(text) })
            }
            Part::Prose(text) => json!({ "type": "prose", "text": self.prose(text) }),
            // Among prose, a tall block that is kept whole would leave a large hole.
            Part::Entry(entry) => json!({ "type": "entry", "entry": self.entry(entry, 0.5) }),
        });
        json!({ "title": chapter.title, "anchor": chapter.anchor, "owner": owner, "parts": parts.collect::<Value>() })
    }

    /// Roughly how much of a column an entry fills. Having typst measure each one is four times slower.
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
        let block_lines = |block: &Block| match block {
            Block::Prose(text) => lines(text, 1.0),
            Block::Field(field) => lines(&field.run_in(), 1.0),
            Block::Heading(_) => 1.5,
            Block::Stats(_) => 2.3,
            Block::List(items) => items.iter().map(|item| lines(item, 0.9)).sum(),
            Block::Table(table) if table.is_grid => 1.5 + table.rows.len() as f64,
            Block::Table(table) => {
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

    /// It is kept whole if it fills no more than `whole_up_to` of a column.
    fn entry(&mut self, entry: &EntryView, whole_up_to: f64) -> Value {
        let embed = || {
            self.analysis
                .references
                .iter()
                .find(|reference| reference.value == entry.id)
                .map(|reference| reference.span)
        };
        let owner = self.owner(
            entry.name.clone(),
            self.names
                .get(&entry.id)
                .copied()
                .or_else(embed)
                .unwrap_or_default(),
        );
        json!({
            "kind": entry.kind.key(), "name": entry.name, "anchor": entry.anchor, "subtitle": entry.subtitle, "note": entry.note,
            "image": self.image(entry.image.as_deref()), "owner": owner,
            "whole": self.column_share(entry) <= whole_up_to && !self.must_flow.contains(&owner),
            "blocks": entry.blocks.iter().map(|block| self.block(block)).collect::<Value>(),
        })
    }

    fn block(&self, block: &Block) -> Value {
        match block {
            Block::Prose(text) => json!({ "type": "prose", "text": self.prose(text) }),
            Block::Heading(title) => json!({ "type": "heading", "title": title }),
            Block::Stats(stats) => {
                json!({ "type": "stats", "stats": stats.iter().map(|(label, value)| json!({ "label": label, "value": value })).collect::<Value>() })
            }
            Block::Field(field) => {
                json!({ "type": "field", "label": field.label, "text": self.prose(&field.run_in()) })
            }
            Block::List(items) => {
                json!({ "type": "list", "items": items.iter().map(|item| self.line(item)).collect::<Value>() })
            }
            Block::Table(table) => json!({
                "type": "table", "grid": table.is_grid,
                "columns": table.columns.iter().map(|(title, align)| json!({ "title": title, "align": align.word() })).collect::<Value>(),
                "rows": table.rows.iter().map(|row| row.cells.iter().map(|cell| self.line(cell)).collect::<Value>()).collect::<Value>(),
            }),
        }
    }

    fn prose(&self, text: &Rich) -> Value {
        self.nodes(text.blocks())
    }

    fn line(&self, text: &Rich) -> Value {
        self.nodes(text.as_inline().unwrap_or(text.blocks()))
    }

    /// Plain text is a string, and anything else a list of strings and nodes.
    fn nodes(&self, nodes: &[Node]) -> Value {
        match nodes {
            [text @ Node::Text(_)] => self.node(text),
            _ => nodes.iter().map(|node| self.node(node)).collect(),
        }
    }

    fn node(&self, node: &Node) -> Value {
        let tagged = |tag: &str, body: Value| json!({ "type": tag, "body": body });
        let with = |mut node: Value, key: &str, value: Value| {
            node[key] = value;
            node
        };
        let jump = |anchor: Option<&str>, body| {
            with(
                tagged("jump", body),
                "anchor",
                json!(anchor.filter(|_| self.layout == Layout::Book)),
            )
        };
        match node {
            Node::Text(text) => text.replace(['\n', '\t'], " ").into(),
            Node::Trait(name) => format!("[{name}]").into(),
            Node::LevelTag(tag) => tagged("tag", tag.to_string().into()),
            Node::Code(code) => tagged("code", code.replace('\t', " ").into()),
            Node::CodeBlock(code) => {
                tagged("code_block", code.trim_end().replace('\t', "  ").into())
            }
            Node::LineBreak => tagged("break", "".into()),
            Node::Rule => tagged("rule", "".into()),
            Node::Image { path, alt } => with(
                tagged("image", alt.as_str().into()),
                "path",
                self.image(Some(path)),
            ),
            Node::Entry { target, label } | Node::Embed { target, label } => jump(
                self.view
                    .links
                    .entry(target)
                    .map(|target| target.anchor.as_str()),
                label.as_str().into(),
            ),
            Node::Group(Group::Paragraph, children)
                if matches!(children.as_slice(), [Node::Image { .. }]) =>
            {
                self.node(&children[0])
            }
            Node::Group(Group::Table(columns), rows) => {
                let rows = rows.iter().map(|row| {
                    row.children()
                        .iter()
                        .map(|cell| self.nodes(cell.children()))
                        .collect::<Value>()
                });
                with(
                    tagged("table", rows.collect()),
                    "align",
                    columns.iter().map(|align| align.word()).collect(),
                )
            }
            Node::Group(Group::List(start), items) => {
                let item = |item: &Node| self.line(&Rich::new(item.children().to_vec()));
                with(
                    tagged("list", items.iter().map(item).collect()),
                    "start",
                    json!(start),
                )
            }
            Node::Group(group, children) => {
                let body = self.nodes(children);
                match group {
                    Group::Link(url) => match url.strip_prefix('#') {
                        Some(anchor) => jump(self.anchors.get(anchor).copied(), body),
                        None => with(tagged("link", body), "url", url.as_str().into()),
                    },
                    Group::Heading(_) => tagged("heading", body),
                    Group::Quote => tagged("quote", body),
                    Group::Emphasis => tagged("emphasis", body),
                    Group::Strong => tagged("strong", body),
                    _ => tagged("paragraph", body),
                }
            }
        }
    }
}
