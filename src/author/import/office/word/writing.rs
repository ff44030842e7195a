//! Writes a document's blocks as Markdown.

use std::collections::HashMap;

use super::blocks::{Block, Cell, Content, Marker, Paragraph, Role, Run};
use crate::author::import::manuscript::comment;
use crate::base::limits;
use crate::base::words::joined;
use crate::game::prose::markdown::{self, Dialect, Setting, Written};
use crate::game::prose::one_line;
use crate::game::prose::rich::{Address, Align, Group, Node, Rich};

/// Nothing if it would be longer than a file may be.
pub fn markdown(blocks: &[Block]) -> Option<String> {
    let mut writer = Writer {
        comments: HashMap::new(),
        due: Vec::new(),
        room: limits::FILE_BYTES,
    };
    for block in blocks {
        if let Block::Note(label, inner) = block
            && let [Block::Unprinted(text)] = &inner[..]
        {
            writer.comments.insert(label, Some(text));
        }
    }
    let text = writer.blocks(blocks, true)?;
    (text.len() <= limits::FILE_BYTES).then(|| text + "\n")
}

struct Writer<'a> {
    /// The document's comments by their labels, until each has been written.
    comments: HashMap<&'a str, Option<&'a str>>,
    /// Unprinted words that wait for the end of a list, table or box.
    due: Vec<String>,
    /// Merged cells and links repeat their text, so the limit is watched on the way.
    room: usize,
}

/// The markers of the lists that are open, from the outermost, each with its width.
type OpenLists = Vec<(bool, usize)>;

impl Writer<'_> {
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.room = self.room.checked_sub(bytes)?;
        Some(())
    }

    /// `is_top` for those of the document itself.
    fn blocks(&mut self, blocks: &[Block], is_top: bool) -> Option<String> {
        let (mut out, mut lists) = (String::new(), OpenLists::new());
        for block in blocks {
            if let Block::Paragraph(paragraph) = block
                && let Role::Item { depth, marker } = paragraph.role
            {
                let text = self.paragraph(&paragraph.runs)?;
                write_item(&text, depth, marker, &mut lists, &mut out);
                continue;
            }
            if let Block::Unprinted(text) = block {
                self.due.push(text.clone());
                continue;
            }

            lists.clear();
            if is_top {
                self.write_due(&mut out);
            }
            let text = self.block(block)?;
            add_block(&text, &mut out);
        }
        if is_top {
            self.write_due(&mut out);
        }
        Some(out)
    }

    fn write_due(&mut self, out: &mut String) {
        if !self.due.is_empty() {
            let lines = self.due.drain(..).map(|line| one_line(&line));
            add_block(&comment(&joined(lines, "\n")), out);
        }
    }

    fn block(&mut self, block: &Block) -> Option<String> {
        Some(match block {
            Block::Paragraph(Paragraph { role, runs }) => match role {
                Role::Title => self.heading(1, runs)?,
                Role::Heading(level) => self.heading(*level, runs)?,
                Role::Quote => quoted(&self.paragraph(&upright(runs))?),
                _ => self.paragraph(runs)?,
            },
            Block::Table(rows) => self.table(rows)?,
            Block::Box(inner) => self.sidebar(inner)?,
            Block::Note(label, _) if self.comments.contains_key(label.as_str()) => String::new(),
            Block::Note(label, inner) => {
                format!("[^{label}]: {}", self.on_one_line(inner)?.join(" "))
            }
            Block::Unprinted(_) => String::new(),
        })
    }

    fn sidebar(&mut self, blocks: &[Block]) -> Option<String> {
        let text = self.blocks(blocks, false)?;
        if text.is_empty() {
            return Some(text);
        }
        Some(quoted(&format!("[!note]\n{text}")))
    }

    fn heading(&mut self, level: u8, runs: &[Run]) -> Option<String> {
        let text = markdown::write_line(&self.rich(&upright(runs), " ")?, &Typed);
        Some(format!("{} {text}", "#".repeat(level.min(6).into())))
    }

    fn paragraph(&mut self, runs: &[Run]) -> Option<String> {
        Some(markdown::write(&self.rich(runs, "")?, &Typed))
    }

    /// `in_place_of_break` is empty where a line may break.
    fn rich(&mut self, runs: &[Run], in_place_of_break: &str) -> Option<Rich> {
        let mut nodes = Vec::new();
        for linked in runs.chunk_by(|one, next| one.link == next.link) {
            let mut inner = Vec::new();
            for run in linked {
                inner.extend(self.node(run, in_place_of_break)?);
            }
            match &linked[0].link {
                Some(url) => {
                    self.spend(url.len())?;
                    nodes.push(Node::Group(Group::Link(Address::new(&**url)), inner));
                }
                None => nodes.extend(inner),
            }
        }
        Some(Rich::paragraph(nodes))
    }

    fn node(&mut self, run: &Run, in_place_of_break: &str) -> Option<Option<Node>> {
        let mut node = match &run.content {
            Content::Text(text) => {
                self.spend(text.len())?;
                Node::text(text.replace(['\n', '\r'], " "))
            }
            Content::Break if in_place_of_break.is_empty() => Node::LineBreak,
            Content::Break => Node::text(in_place_of_break),
            Content::Picture { path, alt } => {
                self.spend(path.len() + alt.len())?;
                let (path, alt) = (path.clone(), one_line(alt).replace(['[', ']'], ""));
                return Some(Some(Node::Image { path, alt }));
            }
            Content::Citation(label) => {
                if let Some(text) = self.comments.get_mut(label.as_str()) {
                    self.due.extend(text.take().map(String::from));
                    return Some(None);
                }
                let is_note = !label.starts_with("comment");
                return Some(is_note.then(|| Node::Code(format!("[^{label}]"))));
            }
        };
        if run.is_italic {
            node = Node::Group(Group::Emphasis, vec![node]);
        }
        if run.is_bold {
            node = Node::Group(Group::Strong, vec![node]);
        }
        Some(Some(node))
    }

    fn table(&mut self, rows: &[Vec<Cell>]) -> Option<String> {
        let cells = || rows.iter().flatten();
        let is_structure = |block: &Block| match block {
            Block::Paragraph(paragraph) => matches!(paragraph.role, Role::Heading(1 | 2)),
            other => matches!(other, Block::Table(_)),
        };
        // Such a table only lays the page out.
        let all = || -> Vec<Block> { cells().flat_map(|cell| cell.blocks.to_vec()).collect() };
        if cells().any(|cell| cell.blocks.iter().any(is_structure)) {
            let mut out = String::new();
            for cell in cells() {
                add_block(&self.blocks(&cell.blocks, false)?, &mut out);
            }
            return Some(out);
        }
        let (Some(first), Some(last)) = (
            rows.iter().position(|row| row.len() > 1),
            rows.iter().rposition(|row| row.len() > 1),
        ) else {
            return self.sidebar(&all());
        };

        // A cell across the whole top or bottom is a title or a remark.
        let mut out = String::new();
        for row in &rows[..first] {
            add_block(&self.blocks(&row[0].blocks, false)?, &mut out);
        }
        add_block(&self.grid(&rows[first..=last])?, &mut out);
        for row in &rows[last + 1..] {
            add_block(&self.blocks(&row[0].blocks, false)?, &mut out);
        }
        Some(out)
    }

    fn grid(&mut self, rows: &[Vec<Cell>]) -> Option<String> {
        let width_of = |row: &Vec<Cell>| row.iter().map(|cell| cell.width).sum();
        let width = rows.iter().map(width_of).max().unwrap_or(0);
        self.spend(rows.len().saturating_mul(width))?;

        let mut lines = Vec::new();
        for row in rows {
            let mut line = Vec::new();
            for cell in row {
                line.push(self.on_one_line(&cell.blocks)?.join("<br>"));
                line.resize(line.len() + cell.width - 1, String::new());
            }
            line.resize(width, String::new());
            lines.push(line);
        }
        Some(markdown::table(&vec![Align::Left; width], lines))
    }

    /// A piece for each paragraph, fit for a cell.
    fn on_one_line(&mut self, blocks: &[Block]) -> Option<Vec<String>> {
        let mut pieces = Vec::new();
        for block in blocks {
            self.spend(1)?;
            match block {
                Block::Paragraph(paragraph) => {
                    let marker = match paragraph.role {
                        Role::Item { marker, .. } => match marker {
                            Marker::Bullet => "• ".into(),
                            Marker::Number(number) => format!("{number}. "),
                            Marker::Task(is_done) => if is_done { "☑ " } else { "☐ " }.into(),
                        },
                        _ => String::new(),
                    };
                    pieces.push(
                        marker + &markdown::write_cell(&self.rich(&paragraph.runs, "")?, &Typed),
                    );
                }
                Block::Table(rows) => {
                    for cell in rows.iter().flatten() {
                        pieces.extend(self.on_one_line(&cell.blocks)?);
                    }
                }
                Block::Box(inner) | Block::Note(_, inner) => {
                    pieces.extend(self.on_one_line(inner)?)
                }
                Block::Unprinted(text) => {
                    self.spend(text.len())?;
                    self.due.push(text.clone());
                }
            }
        }
        Some(pieces)
    }
}

fn add_block(text: &str, out: &mut String) {
    if !out.is_empty() && !text.is_empty() {
        *out += "\n\n";
    }
    *out += text;
}

fn write_item(text: &str, depth: usize, marker: Marker, lists: &mut OpenLists, out: &mut String) {
    let (sign, tick) = match marker {
        Marker::Bullet => ("- ".into(), ""),
        Marker::Task(false) => ("- ".into(), "[ ] "),
        Marker::Task(true) => ("- ".into(), "[x] "),
        Marker::Number(number) => (format!("{}. ", number.min(999_999)), ""),
    };
    let is_numbered = matches!(marker, Marker::Number(_));
    let depth = depth.min(lists.len());

    // Only a list that starts with a bullet or a 1 can follow a line of text at once.
    let goes_on = lists
        .get(depth)
        .is_some_and(|(was_numbered, _)| *was_numbered == is_numbered);
    let follows_at_once = goes_on || depth > 0 && (!is_numbered || marker == Marker::Number(1));
    if !out.is_empty() {
        *out += if follows_at_once { "\n" } else { "\n\n" };
    }

    lists.truncate(depth);
    let indent = " ".repeat(lists.iter().map(|(_, width)| width).sum());
    let text = text.replace('\n', &format!("\n{indent}{}", " ".repeat(sign.len())));
    out.extend([&indent, &sign, tick, &text]);
    lists.push((is_numbered, sign.len()));
}

fn quoted(text: &str) -> String {
    joined(
        text.lines()
            .map(|line| format!("> {line}").trim_end().to_owned()),
        "\n",
    )
}

/// Without the emphasis that all of it has, as that is only its style.
fn upright(runs: &[Run]) -> Vec<Run> {
    let is_written =
        |run: &&Run| matches!(&run.content, Content::Text(text) if !text.trim().is_empty());
    let all_bold = runs.iter().filter(is_written).all(|run| run.is_bold);
    let all_italic = runs.iter().filter(is_written).all(|run| run.is_italic);
    let plain = |run: &Run| Run {
        is_bold: run.is_bold && !all_bold,
        is_italic: run.is_italic && !all_italic,
        ..run.clone()
    };
    runs.iter().map(plain).collect()
}

/// As in any imported text, `[traits]`, `[[links]]` and level tags keep their meaning.
struct Typed;

impl Dialect for Typed {
    fn image(&self, path: &str) -> Option<String> {
        Some(path.into())
    }

    fn escaped(&self, written: &str, c: char, rest: &str) -> Option<String> {
        let is_in_brackets = || {
            let start = written.len().saturating_sub(limits::NAME_CHARS);
            let mut before = written.as_bytes()[start..]
                .iter()
                .rev()
                .skip_while(|byte| **byte == b']');
            let opener = before.by_ref().find(|byte| b"[]".contains(byte));
            opener == Some(&b'[') && before.next() != Some(&b'\\')
        };
        match c {
            '[' if pattern!(r"^(?:\[?\p{L}[\p{L}\p{N} '’#|-]{1,200}\])").is_match(rest) => {
                Some(c.into())
            }
            ']' if is_in_brackets() => Some(c.into()),
            // Comments, block ids, Homebrewery's blocks and a heading's id.
            '%' if rest.starts_with('%') || written.ends_with('%') => Some("\\%".into()),
            '^' | '{' | '}' => Some(format!("\\{c}")),
            _ => None,
        }
    }

    /// A document has no code, so code stands for the mark of a note.
    fn inline(&self, node: &Node, _: Setting) -> Option<Vec<Written>> {
        match node {
            Node::Code(mark) => Some(vec![Written::Markup(mark.clone())]),
            _ => None,
        }
    }
}
