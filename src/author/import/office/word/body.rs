//! Reads paragraphs and tables. An element that is not known is read for what is in it, so that no
//! word is lost with it.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use roxmltree::Node;

use super::Part;
use super::blocks::{self, Block, Cell, Content, Marker, Paragraph, Role, Run};
use super::styles::{Look, Numbering, Styles};
use crate::author::import::manuscript::Art;
use crate::author::import::notes::Notes;
use crate::author::import::office::archive::{Archive, attribute, child, descendants, name, value};

/// Word's own limit.
const MOST_COLUMNS: usize = 63;

pub struct Reader<'a> {
    archive: &'a Archive<'a>,
    styles: Styles,
    numbering: Numbering,
    art: Art,
    /// A drop cap, which Word keeps as a paragraph before its own.
    initial: Vec<Run>,
    /// The labels of the notes and comments that the text refers to.
    cited: HashSet<String>,
    /// The parts of diagrams whose words have been read.
    diagrams: HashSet<String>,
    /// What to tell the author, each with the first words that it is about.
    remarks: BTreeMap<&'static str, String>,
}

/// A paragraph as it is being read.
#[derive(Default)]
struct Line {
    runs: Vec<Run>,
    /// Text boxes, which follow it.
    after: Vec<Block>,
    hidden: String,
    /// The instruction of each field that is open, such as `HYPERLINK "…"`.
    fields: Vec<String>,
    /// Where the field that is being shown leads.
    field_link: Option<Rc<str>>,
}

/// What holds for the runs within an element.
#[derive(Clone, Default)]
struct Setting {
    look: Look,
    link: Option<Rc<str>>,
}

impl<'a> Reader<'a> {
    pub fn new(archive: &'a Archive<'a>, styles: Styles, numbering: Numbering) -> Reader<'a> {
        Reader {
            archive,
            styles,
            numbering,
            art: Art::default(),
            initial: Vec::new(),
            cited: HashSet::new(),
            diagrams: HashSet::new(),
            remarks: BTreeMap::new(),
        }
    }

    pub fn finish(self, notes: &mut Notes) -> Art {
        for (message, kept) in self.remarks {
            notes.doubt(0, message, &kept);
        }
        self.art
    }

    fn remark(&mut self, message: &'static str, kept: &str) {
        self.remarks.entry(message).or_insert_with(|| kept.into());
    }

    pub fn blocks(&mut self, parent: Node<'_, '_>, part: &Part<'_>) -> Vec<Block> {
        let mut blocks = Vec::new();
        for node in contents(parent) {
            match name(node) {
                "p" => self.paragraph(node, part, &mut blocks),
                "tbl" => blocks.push(Block::Table(self.rows(node, part))),
                "del" | "moveFrom" => self.remark(TRACKED, ""),
                "altChunk" => self.remark(INSERTED_FILE, ""),
                _ => blocks.extend(self.blocks(node, part)),
            }
        }
        blocks
    }

    /// The footnotes, endnotes or comments of a part that the text refers to.
    pub fn cited_notes(&mut self, part: &Part<'_>) -> Vec<Block> {
        let mut notes = Vec::new();
        for node in contents(part.root()) {
            let label = label(name(node), node);
            if !self.cited.remove(&label) {
                continue;
            }
            let blocks = self.blocks(node, part);
            if name(node) == "comment" {
                self.remark(COMMENTS, "");
                let author = attribute(node, "author").unwrap_or_default();
                let text = format!("{author}: {}", blocks::words(&blocks));
                notes.push(Block::Note(label, vec![Block::Unprinted(text)]));
            } else {
                notes.push(Block::Note(label, blocks));
            }
        }
        notes
    }

    fn paragraph(&mut self, node: Node<'_, '_>, part: &Part<'_>, blocks: &mut Vec<Block>) {
        let mut line = Line {
            runs: std::mem::take(&mut self.initial),
            ..Line::default()
        };
        let look = self.styles.look(value(node, &["pPr", "pStyle"]));
        self.inline(node, &Setting { look, link: None }, part, &mut line);

        let frame = child(node, "pPr").and_then(|settings| child(settings, "framePr"));
        let is_initial = frame
            .and_then(|frame| attribute(frame, "dropCap"))
            .is_some_and(|sort| sort != "none");
        if is_initial
            && node
                .next_sibling_element()
                .is_some_and(|next| name(next) == "p")
        {
            self.initial = std::mem::take(&mut line.runs);
        }

        let mut paragraph = Paragraph {
            role: self.styles.role(node),
            runs: line.runs,
        };
        if !paragraph.text().trim().is_empty() || !paragraph.is_only_words() {
            self.mark(&mut paragraph, node);
            blocks.push(match paragraph.role {
                Role::Contents if paragraph.is_only_words() => {
                    self.remark(CONTENTS, "");
                    Block::Unprinted(paragraph.text())
                }
                _ => Block::Paragraph(paragraph),
            });
        }
        if !line.hidden.trim().is_empty() {
            blocks.push(Block::Unprinted(line.hidden));
        }
        blocks.extend(line.after);
    }

    /// Gives it the number, bullet or box that stands in front of it, be that Word's or typed.
    fn mark(&mut self, paragraph: &mut Paragraph, node: Node<'_, '_>) {
        let place = self.styles.list(node);
        let counted = place.as_ref().and_then(|place| self.numbering.next(place));
        if let Role::Heading(_) | Role::Title = paragraph.role {
            if let Some((Marker::Number(_), printed)) = counted {
                paragraph
                    .runs
                    .insert(0, Run::plain(Content::Text(printed + " ")));
            }
            return;
        }

        let mut marker = counted.map(|(marker, _)| marker);
        let text = paragraph.text();
        let typed = pattern!(r"^\s*(?:[-*•◦▪●○]\s+)?(?:([☐□]|\[ ?\]\s)|([☑☒]|\[[xX]\]\s))?\s*");
        if let Some(found) = typed.captures(&text)
            && !found[0].trim().is_empty()
            && found[0].len() < text.len()
        {
            paragraph.drop_start(found[0].len());
            marker = match (found.get(1), found.get(2)) {
                (None, None) => marker.or(Some(Marker::Bullet)),
                (_, tick) => Some(Marker::Task(tick.is_some())),
            };
        }
        if let Some(marker) = marker {
            let depth = place.map_or(0, |place| place.depth);
            paragraph.role = Role::Item { depth, marker };
        }
    }

    fn inline(
        &mut self,
        parent: Node<'_, '_>,
        setting: &Setting,
        part: &Part<'_>,
        line: &mut Line,
    ) {
        for node in contents(parent) {
            let text = |text: &str| Some(Content::Text(text.into()));
            let content = match name(node) {
                "t" => text(node.text().unwrap_or_default()),
                "tab" | "ptab" => text("\t"),
                "noBreakHyphen" => text("-"),
                "sym" => text(&symbol(attribute(node, "char").unwrap_or_default())),
                "br" if attribute(node, "type").is_some_and(|sort| sort != "textWrapping") => {
                    text(" ")
                }
                "br" | "cr" => Some(Content::Break),
                "footnoteReference" | "endnoteReference" | "commentReference" => {
                    let label = label(name(node), node);
                    self.cited.insert(label.clone());
                    Some(Content::Citation(label))
                }
                "blip" | "imagedata" => self.picture(node, part),
                _ => {
                    self.structure(node, setting, part, line);
                    None
                }
            };
            match content {
                Some(Content::Text(text)) if setting.look.hidden == Some(true) => {
                    self.remark(HIDDEN, &text);
                    line.hidden += &text;
                }
                Some(content) => {
                    if let (Content::Text(text), Some(true)) = (&content, setting.look.struck) {
                        self.remark(STRUCK, text);
                    }
                    line.runs.push(Run {
                        content,
                        is_bold: setting.look.bold == Some(true),
                        is_italic: setting.look.italic == Some(true),
                        size: setting.look.size.unwrap_or(0),
                        link: setting.link.clone().or(line.field_link.clone()),
                    });
                }
                None => {}
            }
        }
    }

    /// An element that prints nothing by itself.
    fn structure(&mut self, node: Node<'_, '_>, outer: &Setting, part: &Part<'_>, line: &mut Line) {
        let mut setting = outer.clone();
        match name(node) {
            "del" | "moveFrom" => return self.remark(TRACKED, ""),
            "ins" | "moveTo" => self.remark(TRACKED, ""),
            "txbxContent" => return line.after.push(Block::Box(self.blocks(node, part))),
            "relIds" => return line.after.extend(self.diagram(node, part)),
            "chart" => return self.remark(CHART, ""),
            "instrText" => {
                let instruction = line.fields.last_mut();
                return instruction
                    .into_iter()
                    .for_each(|all| all.extend(node.text()));
            }
            "fldChar" => match attribute(node, "fldCharType") {
                Some("begin") => line.fields.push(String::new()),
                Some("separate") => {
                    let link = line
                        .fields
                        .last_mut()
                        .and_then(|all| field_link(&std::mem::take(all)));
                    line.field_link = link.or(line.field_link.take());
                }
                _ => (_, line.field_link) = (line.fields.pop(), None),
            },
            "fldSimple" => setting.link = attribute(node, "instr").and_then(field_link),
            "hyperlink" => {
                let relation = attribute(node, "id").and_then(|id| part.relations.get(id));
                let fragment =
                    attribute(node, "anchor").map_or(String::new(), |at| format!("#{at}"));
                setting.link =
                    relation.and_then(|to| web_address(&(to.target.clone() + &fragment)));
            }
            "r" => {
                let of_style = self.styles.look(value(node, &["rPr", "rStyle"]));
                setting.look = Look::of(node).or(of_style).or(outer.look);
            }
            _ => {}
        }
        self.inline(node, &setting, part, line);
    }

    fn picture(&mut self, node: Node<'_, '_>, part: &Part<'_>) -> Option<Content> {
        let id = ["embed", "id", "link"]
            .iter()
            .find_map(|key| attribute(node, key))?;
        let relation = part.relations.get(id)?;
        let Some(bytes) = self
            .archive
            .bytes(&relation.target)
            .filter(|_| !relation.is_external)
        else {
            self.remark(LINKED_PICTURE, &relation.target);
            return None;
        };
        let frame = node
            .ancestors()
            .find(|up| matches!(name(*up), "inline" | "anchor" | "shape"));
        let alt = frame.and_then(|frame| match child(frame, "docPr") {
            Some(about) => attribute(about, "descr").or(attribute(about, "title")),
            None => attribute(frame, "alt"),
        });
        Some(Content::Picture {
            path: self.art.add(&relation.target, bytes),
            alt: alt.unwrap_or_default().into(),
        })
    }

    /// The words of SmartArt, as a list in a box.
    fn diagram(&mut self, node: Node<'_, '_>, part: &Part<'_>) -> Option<Block> {
        let target = &part.relations.get(attribute(node, "dm")?)?.target;
        self.remark(DIAGRAM, "");
        self.diagrams.insert(target.clone()).then_some(())?;
        let data = self.archive.xml(target).ok()??;
        let mut items = Vec::new();
        for paragraph in descendants(data.root(), "p") {
            let text: String = descendants(paragraph, "t")
                .filter_map(|t| t.text())
                .collect();
            if !text.trim().is_empty() {
                let (depth, marker) = (0, Marker::Bullet);
                items.push(Block::Paragraph(Paragraph {
                    role: Role::Item { depth, marker },
                    runs: vec![Run::plain(Content::Text(text))],
                }));
            }
        }
        Some(Block::Box(items))
    }

    /// A cell that is merged with the one above says the same, unless it is in the first column.
    fn rows(&mut self, table: Node<'_, '_>, part: &Part<'_>) -> Vec<Vec<Cell>> {
        let number = |text: Option<&str>| text.and_then(|text| text.parse::<usize>().ok());
        let mut above: BTreeMap<usize, Rc<Vec<Block>>> = BTreeMap::new();
        let mut rows = Vec::new();
        for row in within(table, "tr") {
            let mut column = number(value(row, &["trPr", "gridBefore"]))
                .unwrap_or(0)
                .min(MOST_COLUMNS);
            let mut cells = vec![
                Cell {
                    blocks: Rc::default(),
                    width: 1
                };
                column
            ];
            for cell in within(row, "tc") {
                let merge = child(cell, "tcPr").and_then(|settings| child(settings, "vMerge"));
                let goes_on = merge.is_some_and(|merge| attribute(merge, "val") != Some("restart"));
                let mut blocks = Rc::new(self.blocks(cell, part));
                if goes_on && blocks.is_empty() && column > 0 {
                    blocks = above.get(&column).cloned().unwrap_or_default();
                }
                above.insert(column, blocks.clone());

                let width = number(value(cell, &["tcPr", "gridSpan"]))
                    .unwrap_or(1)
                    .clamp(1, MOST_COLUMNS);
                cells.push(Cell { blocks, width });
                column += width;
            }
            if cells.iter().any(|cell| !cell.blocks.is_empty()) {
                rows.push(cells);
            }
        }
        rows
    }
}

const TRACKED: &str = "the document has tracked changes, and was read as if all were accepted";
const COMMENTS: &str =
    "the document's comments are kept as <!-- comments -->, which no book prints";
const HIDDEN: &str = "hidden text is kept in <!-- comments -->, which no book prints";
const STRUCK: &str = "text that was struck through is kept as plain text";
const CONTENTS: &str = "eemc makes a table of contents, so the document's is kept as a comment";
const CHART: &str = "a chart was left out. Save it as a picture, and add that";
const DIAGRAM: &str = "a diagram's words are kept as a list. Save it as a picture to keep its look";
const LINKED_PICTURE: &str =
    "a picture is only linked to, and not in the document. Add it yourself";
const INSERTED_FILE: &str = "a file that was inserted whole was left out. Save the document in \
                             Word, and import it again";

/// The children that may hold text. Of two forms of one drawing, only the first is read.
fn contents<'a, 'i>(parent: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    let most = if name(parent) == "AlternateContent" {
        1
    } else {
        usize::MAX
    };
    let is_content = |node: &Node<'_, '_>| node.is_element() && !name(*node).ends_with("Pr");
    parent.children().filter(is_content).take(most)
}

/// The rows of a table or the cells of a row, which may be wrapped in other elements.
fn within<'a, 'i>(parent: Node<'a, 'i>, wanted: &str) -> Vec<Node<'a, 'i>> {
    let found = |node| {
        if name(node) == wanted {
            vec![node]
        } else {
            within(node, wanted)
        }
    };
    contents(parent).flat_map(found).collect()
}

/// The same for a note and for a reference to it. Word keeps the rule above the notes as note -1.
fn label(element: &str, node: Node<'_, '_>) -> String {
    let id = attribute(node, "id")
        .unwrap_or_default()
        .replace(|c: char| !c.is_ascii_digit() && c != '-', "");
    match element.trim_end_matches("Reference") {
        "footnote" => id,
        sort => format!("{sort}-{id}"),
    }
}

fn field_link(instruction: &str) -> Option<Rc<str>> {
    web_address(&pattern!(r#"^\s*HYPERLINK\s+"?([^"\s]+)"#).captures(instruction)?[1])
}

/// A link to a bookmark, or to a file on the author's disk, keeps only its words.
fn web_address(target: &str) -> Option<Rc<str>> {
    let is_web = pattern!("(?i)^(?:https?|mailto):").is_match(target);
    (is_web && target.len() < 4000).then(|| target.into())
}

/// Symbol fonts keep their signs at the codes of ASCII's, plus F000.
fn symbol(code: &str) -> String {
    match u32::from_str_radix(code, 16).unwrap_or(0) {
        0xf0a8 | 0xf06f | 0xf071 => "☐".into(),
        0xf0fe | 0xf0fd => "☑".into(),
        0xf0fc => "✓".into(),
        0xf0e0 | 0xf0ae => "→".into(),
        0xf0b4 => "×".into(),
        0xf02d => "−".into(),
        0xf000..=0xf0ff => "•".into(),
        other => char::from_u32(other)
            .filter(|c| !c.is_control())
            .into_iter()
            .collect(),
    }
}
