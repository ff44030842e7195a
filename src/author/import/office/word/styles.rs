//! What a document's styles and lists say about a paragraph.

use std::collections::HashMap;

use roxmltree::Node;

use super::blocks::{Marker, Role};
use crate::author::import::office::archive::{attribute, child, children, value};
use crate::base::limits;

const LEVELS: usize = 9;

#[derive(Default)]
pub struct Styles(HashMap<String, Style>);

#[derive(Default)]
struct Style {
    based_on: Option<String>,
    role: Option<Role>,
    list: Option<ListPlace>,
    look: Look,
}

/// A list's id, and a level of it from 0.
#[derive(Clone)]
pub struct ListPlace {
    pub list: String,
    pub level: usize,
    /// Styles such as List Bullet 2 are indented, though each is the top level of its own list.
    pub depth: usize,
}

/// What is not said is left to the style.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub hidden: Option<bool>,
    pub struck: Option<bool>,
    /// In half points.
    pub size: Option<u32>,
}

impl Look {
    /// Of a run or a style.
    pub fn of(owner: Node<'_, '_>) -> Look {
        let flag = |name: &str| {
            let flag = child(child(owner, "rPr")?, name)?;
            Some(!matches!(
                attribute(flag, "val"),
                Some("0" | "false" | "off")
            ))
        };
        Look {
            bold: flag("b"),
            italic: flag("i"),
            hidden: flag("vanish"),
            struck: flag("strike").or(flag("dstrike")),
            size: value(owner, &["rPr", "sz"]).and_then(|size| size.parse().ok()),
        }
    }

    pub fn or(self, other: Look) -> Look {
        Look {
            bold: self.bold.or(other.bold),
            italic: self.italic.or(other.italic),
            hidden: self.hidden.or(other.hidden),
            struck: self.struck.or(other.struck),
            size: self.size.or(other.size),
        }
    }
}

impl Styles {
    pub fn read(root: Node<'_, '_>) -> Styles {
        let mut styles = HashMap::new();
        for node in children(root, "style") {
            let name = value(node, &["name"]).unwrap_or_default();
            let mut list = list_place(node);
            if let Some(list) = &mut list
                && let Some(found) = pattern!("(?i)^list (?:bullet|number) ([2-9])$").captures(name)
            {
                list.depth = found[1].parse().unwrap_or(1) - 1;
            }
            let style = Style {
                based_on: value(node, &["basedOn"]).map(String::from),
                role: role_named(name).or(outline_role(node)),
                list,
                look: Look::of(node),
            };
            styles.insert(attribute(node, "styleId").unwrap_or_default().into(), style);
        }
        Styles(styles)
    }

    /// A style, and those that it is based on.
    fn lineage(&self, id: Option<&str>) -> impl Iterator<Item = &Style> {
        let first = id.and_then(|id| self.0.get(id));
        let all = std::iter::successors(first, |style| self.0.get(style.based_on.as_ref()?));
        all.take(limits::NESTING)
    }

    pub fn role(&self, paragraph: Node<'_, '_>) -> Role {
        let id = value(paragraph, &["pPr", "pStyle"]);
        let by_style = self.lineage(id).find_map(|style| style.role);
        let role = by_style
            .or(id.and_then(role_named))
            .filter(|role| *role != Role::Body);
        role.or(outline_role(paragraph)).unwrap_or(Role::Body)
    }

    pub fn list(&self, paragraph: Node<'_, '_>) -> Option<ListPlace> {
        let mut lineage = self.lineage(value(paragraph, &["pPr", "pStyle"]));
        list_place(paragraph).or_else(|| lineage.find_map(|style| style.list.clone()))
    }

    pub fn look(&self, id: Option<&str>) -> Look {
        self.lineage(id)
            .fold(Look::default(), |look, style| look.or(style.look))
    }
}

/// Word stores the names of its own styles in English, whatever it shows. Other programs may not.
fn role_named(name: &str) -> Option<Role> {
    let heading = pattern!(
        "(?i)^(?:heading|ü?berschrift|titre|t[ií]?tulo|titolo|kop|rubrik|overskrift|otsikko",
        "|nag(?:łó)?wek|nadpis|заголовок) ?([1-9])$"
    );
    if let Some(found) = heading.captures(name) {
        return found[1].parse().ok().map(Role::Heading);
    }
    Some(match name.to_lowercase().as_str() {
        "title" => Role::Title,
        "quote" | "intense quote" | "block text" | "quotations" | "read aloud" => Role::Quote,
        "toc heading" | "contents heading" => Role::Contents,
        other if pattern!("^(?:toc|contents) [1-9]$").is_match(other) => Role::Contents,
        "subtitle" => Role::Body,
        _ => return None,
    })
}

fn outline_role(owner: Node<'_, '_>) -> Option<Role> {
    Some(match value(owner, &["pPr", "outlineLvl"])?.parse().ok()? {
        level @ 0..=8u8 => Role::Heading(level + 1),
        _ => Role::Body,
    })
}

fn list_place(owner: Node<'_, '_>) -> Option<ListPlace> {
    let level = value(owner, &["pPr", "numPr", "ilvl"]).and_then(|level| level.parse().ok());
    let level = level.unwrap_or(0).min(LEVELS - 1);
    Some(ListPlace {
        list: value(owner, &["pPr", "numPr", "numId"])?.into(),
        level,
        depth: level,
    })
}

/// The document's lists, and how far each has counted.
#[derive(Default)]
pub struct Numbering {
    /// The levels of each design of list.
    designs: HashMap<String, [Level; LEVELS]>,
    lists: HashMap<String, List>,
    counts: HashMap<String, [Option<u32>; LEVELS]>,
}

#[derive(Clone, Default)]
struct Level {
    format: String,
    /// A bullet, or a pattern such as `%1.%2`.
    text: String,
    start: u32,
}

struct List {
    design: String,
    /// The levels that it starts anew. Without any, it counts on from others of its design.
    starts: [Option<u32>; LEVELS],
}

impl Numbering {
    pub fn read(root: Node<'_, '_>) -> Numbering {
        let number = |text: Option<&str>| text.and_then(|text| text.parse::<u32>().ok());
        let level_of = |node| number(attribute(node, "ilvl")).unwrap_or(0) as usize % LEVELS;
        let mut numbering = Numbering::default();
        for node in children(root, "abstractNum") {
            let mut levels: [Level; LEVELS] = Default::default();
            for level in children(node, "lvl") {
                let text = value(level, &["lvlText"]).unwrap_or_default();
                levels[level_of(level)] = Level {
                    format: value(level, &["numFmt"]).unwrap_or("decimal").into(),
                    text: text.chars().take(limits::NAME_CHARS).collect(),
                    start: number(value(level, &["start"])).unwrap_or(1),
                };
            }
            let id = attribute(node, "abstractNumId").unwrap_or_default();
            numbering.designs.insert(id.into(), levels);
        }
        for node in children(root, "num") {
            let mut starts = [None; LEVELS];
            for level in children(node, "lvlOverride") {
                starts[level_of(level)] = number(value(level, &["startOverride"]));
            }
            let design = value(node, &["abstractNumId"]).unwrap_or_default().into();
            let id = attribute(node, "numId").unwrap_or_default();
            numbering.lists.insert(id.into(), List { design, starts });
        }
        numbering
    }

    /// Counts one more item. Returns its marker, and for a number what Word prints, such as `2.1`.
    pub fn next(&mut self, place: &ListPlace) -> Option<(Marker, String)> {
        let list = self.lists.get(&place.list)?;
        let Some(levels) = self.designs.get(&list.design) else {
            return Some((Marker::Bullet, String::new()));
        };
        let level = &levels[place.level];
        match (level.format.as_str(), level.text.as_str()) {
            ("none", _) => return None,
            // pandoc sets an item's further paragraphs so.
            ("bullet", " ") => return None,
            // The boxes of Unicode and of Wingdings.
            ("bullet", "☐" | "❏" | "❑" | "□" | "\u{f0a8}" | "\u{f06f}" | "\u{f071}") => {
                return Some((Marker::Task(false), String::new()));
            }
            ("bullet", "☑" | "☒" | "\u{f0fe}") => {
                return Some((Marker::Task(true), String::new()));
            }
            ("bullet" | "", _) => return Some((Marker::Bullet, String::new())),
            _ => {}
        }

        let counter = match list.starts.iter().any(Option::is_some) {
            true => format!("list {}", place.list),
            false => list.design.clone(),
        };
        let counts = self.counts.entry(counter).or_default();
        let start = |at: usize| list.starts[at].unwrap_or(levels[at].start);
        let number = counts[place.level].map_or(start(place.level), |last| last.saturating_add(1));
        counts[place.level] = Some(number);
        counts[place.level + 1..].fill(None);

        let mut printed = level.text.clone();
        for (at, count) in counts.iter().enumerate() {
            let numeral = numeral(count.unwrap_or(start(at)), &levels[at].format);
            printed = printed.replace(&format!("%{}", at + 1), &numeral);
        }
        Some((Marker::Number(number), printed))
    }
}

fn numeral(number: u32, format: &str) -> String {
    match (format, number) {
        ("upperLetter", 1..=26) => char::from(b'A' + (number - 1) as u8).into(),
        ("lowerLetter", 1..=26) => char::from(b'a' + (number - 1) as u8).into(),
        _ => number.to_string(),
    }
}
