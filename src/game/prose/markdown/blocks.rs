//! Paragraphs, lists, tables and the other blocks.

use super::dialect::{Dialect, Setting};
use super::inline::{self, longest_backticks};
use crate::game::prose::plainly;
use crate::game::prose::rich::{Align, Callout, Group, Node, is_tight, on_one_line, titled};

/// Markdown reads no more digits as an item's number.
const HIGHEST_NUMBER: u64 = 999_999_999;

pub fn write(blocks: &[Node], dialect: &dyn Dialect) -> String {
    each(blocks, None, dialect).join("\n\n")
}

/// The text of each block that has any. `taken` is a marker that a list at the start must avoid.
fn each(blocks: &[Node], mut taken: Option<char>, dialect: &dyn Dialect) -> Vec<String> {
    let mut texts = Vec::with_capacity(blocks.len());
    for node in blocks {
        if let Node::Group(Group::List(start), items) = node {
            // Two lists of one sort in a row stay two only if their markers differ.
            let [usual, other] = if start.is_some() {
                ['.', ')']
            } else {
                ['-', '+']
            };
            let marker = if taken == Some(usual) { other } else { usual };
            texts.push(list(*start, marker, items, dialect));
            taken = Some(marker);
            continue;
        }

        let text = block(node, dialect);
        if !text.is_empty() {
            texts.push(text);
            taken = None;
        }
    }
    texts
}

fn block(node: &Node, dialect: &dyn Dialect) -> String {
    if let Some(own) = dialect.block(node) {
        return own;
    }
    if let Some(plain) = plainly::block(node) {
        return write(&plain, dialect);
    }
    match node {
        Node::Rule => "***".into(),
        Node::CodeBlock(code) => dialect.code_block(code).unwrap_or_else(|| fenced(code)),
        Node::Group(Group::Heading(level), words) => {
            let signs = "#".repeat(usize::from(*level));
            format!(
                "{signs} {}",
                inline::write(words, Setting::Heading, dialect)
            )
        }
        Node::Group(Group::Quote, blocks) => prefixed(&write(blocks, dialect), "> ", "> "),
        Node::Group(Group::Table(aligns), rows) => {
            let cell =
                |cell: &Node| inline::write(&on_one_line(cell.children()), Setting::Cell, dialect);
            table(
                aligns,
                rows.iter()
                    .map(|row| row.children().iter().map(cell).collect()),
            )
        }
        other => inline::write(std::slice::from_ref(other), Setting::Paragraph, dialect),
    }
}

/// As Obsidian and eemc read it.
pub fn callout(sort: Callout, children: &[Node], dialect: &dyn Dialect) -> String {
    let (title, blocks) = titled(children);
    let title = inline::write(title.unwrap_or_default(), Setting::Heading, dialect);
    let head = format!("[!{}] {title}", sort.marker());
    let text = format!("{}\n\n{}", head.trim_end(), write(blocks, dialect));
    prefixed(text.trim_end(), "> ", "> ")
}

fn fenced(code: &str) -> String {
    let fence = "`".repeat(longest_backticks(code).max(2) + 1);
    let code = code.strip_suffix('\n').unwrap_or(code);
    format!("{fence}\n{code}\n{fence}")
}

fn list(start: Option<u64>, marker: char, items: &[Node], dialect: &dyn Dialect) -> String {
    let gap = if is_tight(items) { "\n" } else { "\n\n" };
    let mut texts = Vec::with_capacity(items.len());
    for (item, place) in items.iter().zip(0..) {
        let first = match start {
            Some(start) => format!("{}{marker} ", HIGHEST_NUMBER.min(start + place)),
            None => format!("{marker} "),
        };
        // Three lists that each start the one before would be `- - -`, which is a rule.
        let taken = start.is_none().then_some(marker);
        let content = each(item.children(), taken, dialect).join(gap);
        texts.push(prefixed(&content, &first, &" ".repeat(first.len())));
    }
    texts.join(gap)
}

/// The first row is the header. Each cell is Markdown, as `write_cell` gives it.
pub fn table(aligns: &[Align], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule = |align: &Align| match align {
        Align::Left => "---".to_owned(),
        Align::Center => ":-:".to_owned(),
        Align::Right => "--:".to_owned(),
    };
    let line = |cells: Vec<String>| ["| ", &cells.join(" | "), " |"].concat();
    let mut lines: Vec<String> = rows.into_iter().map(line).collect();
    lines.insert(lines.len().min(1), line(aligns.iter().map(rule).collect()));
    lines.join("\n")
}

fn prefixed(text: &str, first: &str, others: &str) -> String {
    let mut out = String::with_capacity(text.len() + first.len());
    for (at, line) in text.split('\n').enumerate() {
        let (start, prefix) = if at == 0 { ("", first) } else { ("\n", others) };
        let prefix = if line.is_empty() {
            prefix.trim_end()
        } else {
            prefix
        };
        out.extend([start, prefix, line]);
    }
    out
}
