//! A .docx file as Markdown, with its pictures.

mod blocks;
mod body;
mod styles;
mod writing;

use std::collections::HashMap;

use roxmltree::Node;

use super::archive::{Archive, attribute, child, damaged, descendants};
use crate::author::import::manuscript::{Art, Manuscript};
use crate::author::import::notes::Notes;
use crate::base::files::{normalized, relative};
use crate::base::limits;
use blocks::{Block, Role};
use body::Reader;
use styles::{Numbering, Styles};

/// One XML file of the document, with the files and addresses that it refers to.
struct Part<'a> {
    document: roxmltree::Document<'a>,
    relations: HashMap<String, Relation>,
}

struct Relation {
    /// The last word of its type, such as `image`.
    sort: String,
    /// A part's name, or else an address.
    target: String,
    is_external: bool,
}

impl<'a> Part<'a> {
    fn open(archive: &'a Archive<'_>, path: &str) -> Result<Option<Part<'a>>, String> {
        let Some(document) = archive.xml(path)? else {
            return Ok(None);
        };
        let relations = relations(archive, path)?;
        Ok(Some(Part {
            document,
            relations,
        }))
    }

    /// The parts of one sort that it refers to, in the order of their names.
    fn related(&self, archive: &'a Archive<'_>, sort: &str) -> Result<Vec<Part<'a>>, String> {
        let of_sort = self
            .relations
            .values()
            .filter(|relation| relation.sort == sort);
        let mut paths: Vec<&str> = of_sort.map(|relation| relation.target.as_str()).collect();
        paths.sort_unstable();
        paths.dedup();
        let parts = paths.into_iter().map(|path| Part::open(archive, path));
        parts.filter_map(Result::transpose).collect()
    }

    fn root(&self) -> Node<'_, 'a> {
        self.document.root_element()
    }
}

/// By their ids. Those of the empty path lead to the main part.
fn relations(archive: &Archive<'_>, path: &str) -> Result<HashMap<String, Relation>, String> {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let within = |target: &str| {
        let root = std::path::Path::new("/package");
        let path = match target.strip_prefix('/') {
            Some(from_root) => root.join(from_root),
            None => root.join(folder).join(target),
        };
        relative(&normalized(&path), root)
    };

    let mut relations = HashMap::new();
    let Some(list) = archive.xml(&within(&format!("_rels/{file}.rels")))? else {
        return Ok(relations);
    };
    for node in descendants(list.root(), "Relationship") {
        let read = |key| attribute(node, key).unwrap_or_default();
        let is_external = read("TargetMode") == "External";
        let relation = Relation {
            sort: read("Type").rsplit('/').next().unwrap_or_default().into(),
            target: if is_external {
                read("Target").into()
            } else {
                within(read("Target"))
            },
            is_external,
        };
        relations.insert(read("Id").into(), relation);
    }
    Ok(relations)
}

pub fn read(archive: &Archive<'_>, notes: &mut Notes) -> Result<Manuscript, String> {
    let mut starts = relations(archive, "")?.into_values();
    let main = starts.find(|relation| relation.sort == "officeDocument");
    let main = main.map_or("word/document.xml".into(), |relation| relation.target);
    let main = Part::open(archive, &main)?.ok_or_else(|| damaged("it has no text"))?;
    let related = |sort: &str| main.related(archive, sort);

    let styles = related("styles")?
        .first()
        .map(|part| Styles::read(part.root()));
    let numbering = related("numbering")?
        .first()
        .map(|part| Numbering::read(part.root()));
    let mut reader = Reader::new(
        archive,
        styles.unwrap_or_default(),
        numbering.unwrap_or_default(),
    );

    let body = child(main.root(), "body").ok_or_else(|| damaged("it has no text"))?;
    let mut blocks = reader.blocks(body, &main);
    blocks::guess_headings(&mut blocks);
    let title = take_title(&mut blocks);

    for sort in ["footnotes", "endnotes", "comments"] {
        for part in related(sort)? {
            blocks.extend(reader.cited_notes(&part));
        }
    }
    for sort in ["header", "footer"] {
        for part in related(sort)? {
            let words = blocks::words(&reader.blocks(part.root(), &part));
            if words.contains(char::is_alphabetic) {
                blocks.push(Block::Unprinted(format!("The page's {sort}: {words}")));
            }
        }
    }

    let art: Art = reader.finish(notes);
    let text = writing::markdown(&blocks).ok_or_else(|| {
        let limit = limits::FILE_BYTES >> 20;
        format!("this document has more than {limit} MiB of text. Split it, and import each part.")
    })?;
    Ok(Manuscript { title, text, art })
}

/// The words of a paragraph in the style Title, unless a heading comes first.
fn take_title(blocks: &mut Vec<Block>) -> Option<String> {
    let at = blocks.iter().position(|block| {
        matches!(block, Block::Paragraph(one) if matches!(one.role, Role::Title | Role::Heading(_)))
    })?;
    let Block::Paragraph(first) = &blocks[at] else {
        return None;
    };
    let title = blocks::words(&blocks[at..=at]);
    let fits = title.chars().count() <= limits::NAME_CHARS;
    if first.role != Role::Title || !first.is_only_words() || !fits {
        return None;
    }
    blocks.remove(at);
    Some(title)
}
