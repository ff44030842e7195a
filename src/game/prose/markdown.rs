//! Writes [`Rich`] text as CommonMark, escaped so that any Markdown reader sees the same text.

use super::rich::{Align, Group, Node, Rich};

/// Where one Markdown output sends its links.
pub trait Dialect {
    /// Without a target, the label is printed alone.
    fn entry(&self, _id: &str) -> Option<String> {
        None
    }
    /// Without a target, the image's description is printed.
    fn image(&self, _path: &str) -> Option<String> {
        None
    }
    /// For a dialect with marks of its own: how to write a punctuation mark or line end that `rest` follows.
    fn escaped(&self, _c: char, _rest: &str) -> Option<String> {
        None
    }
    /// Lets a dialect write a leaf or a link in its own way. Returns whether it did.
    fn special(&self, _out: &mut String, _node: &Node, _one_line: bool) -> bool {
        false
    }
}

pub struct DataPackLinks;

impl Dialect for DataPackLinks {
    fn entry(&self, id: &str) -> Option<String> {
        Some(format!("eem:{id}"))
    }
}

pub fn write(rich: &Rich, links: &dyn Dialect) -> String {
    Writer {
        links,
        one_line: false,
    }
    .blocks(rich.blocks())
}

/// The text on one line, fit for a table's cell.
pub fn write_cell(rich: &Rich, links: &dyn Dialect) -> String {
    Writer {
        links,
        one_line: true,
    }
    .flattened(rich.blocks())
}

/// Plain text, fit for any place within a line.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    Writer {
        links: &DataPackLinks,
        one_line: true,
    }
    .text(&mut out, text);
    out
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    links: &'a dyn Dialect,
    /// In headings and cells, where a line break or a pipe would end the element.
    one_line: bool,
}

impl Writer<'_> {
    fn blocks(self, blocks: &[Node]) -> String {
        if let [only] = blocks {
            return self.block(only, false);
        }
        let mut out = String::new();
        let mut other_marker = false;
        for (at, block) in blocks.iter().enumerate() {
            out.push_str(if at == 0 { "" } else { "\n\n" });
            // Two lists of one sort in a row stay two only if their markers differ.
            other_marker =
                at > 0 && is_numbered(block) == is_numbered(&blocks[at - 1]) && !other_marker;
            other_marker &= is_numbered(block).is_some();
            out.push_str(&self.block(block, other_marker));
        }
        out
    }

    fn block(self, block: &Node, other_marker: bool) -> String {
        let single_line = Writer {
            one_line: true,
            ..self
        };
        match block {
            Node::Rule => "***".into(),
            Node::CodeBlock(code) => {
                let mut own = String::new();
                if self.links.special(&mut own, block, false) {
                    return own;
                }
                let fence = "`".repeat(longest_backticks(code).max(2) + 1);
                format!(
                    "{fence}\n{}\n{fence}",
                    code.strip_suffix('\n').unwrap_or(code)
                )
            }
            Node::Group(Group::Paragraph, inline) => self.line(inline),
            Node::Group(Group::Heading(level), inline) => {
                format!(
                    "{} {}",
                    "#".repeat(usize::from(*level)),
                    single_line.line(inline)
                )
            }
            Node::Group(Group::Quote, blocks) => prefixed(&self.blocks(blocks), "> ", "> "),
            Node::Group(Group::List(start), items) => self.list(*start, items, other_marker),
            Node::Group(Group::Table(columns), rows) => {
                let row = |row: &Node| {
                    let cells = row.children().iter().map(|cell| match cell.children() {
                        blocks @ [first, ..] if first.is_block() => single_line.flattened(blocks),
                        inline => single_line.line(inline),
                    });
                    cells.collect()
                };
                table(columns, rows.iter().map(row))
            }
            inline => self.line(std::slice::from_ref(inline)),
        }
    }

    fn list(self, start: Option<u64>, items: &[Node], other_marker: bool) -> String {
        let tight = items.iter().all(|item| item.children().len() <= 1);
        let item = |(at, item): (usize, &Node)| {
            let marker = match start {
                Some(start) => format!(
                    "{}{} ",
                    start + at as u64,
                    if other_marker { ')' } else { '.' }
                ),
                None => if other_marker { "+ " } else { "- " }.into(),
            };
            prefixed(
                &self.blocks(item.children()),
                &marker,
                &" ".repeat(marker.len()),
            )
        };
        items
            .iter()
            .enumerate()
            .map(item)
            .collect::<Vec<_>>()
            .join(if tight { "\n" } else { "\n\n" })
    }

    fn flattened(self, blocks: &[Node]) -> String {
        let flatten = |block: &Node| match block {
            Node::Group(Group::Item, blocks) => format!("• {}", self.flattened(blocks)),
            Node::Group(Group::Quote | Group::List(_) | Group::Table(_), blocks) => {
                self.flattened(blocks)
            }
            Node::Group(Group::Row, cells) => cells
                .iter()
                .map(|cell| self.line(cell.children()))
                .collect::<Vec<_>>()
                .join(" · "),
            Node::Group(_, inline) => self.line(inline),
            other => self.line(std::slice::from_ref(other)),
        };
        match blocks {
            [only] => flatten(only),
            _ => blocks.iter().map(flatten).collect::<Vec<_>>().join("<br>"),
        }
    }

    fn line(self, inline: &[Node]) -> String {
        let mut out = String::new();
        self.inline(&mut out, inline);
        out
    }

    fn inline(self, out: &mut String, nodes: &[Node]) {
        for node in nodes {
            match node {
                _ if self.links.special(out, node, self.one_line) => {}
                Node::Text(text) => self.text(out, text),
                Node::LevelTag(tag) => self.text(out, &tag.to_string()),
                Node::Trait(name) => out.extend(["[", name, "]"]),
                Node::Code(code) | Node::CodeBlock(code) => self.code(out, code),
                Node::LineBreak | Node::Rule => {
                    out.push_str(if self.one_line { " " } else { "\\\n" })
                }
                Node::Entry { target, label } | Node::Embed { target, label } => {
                    link(out, "[", self.links.entry(target), |out| {
                        self.text(out, label)
                    });
                }
                Node::Image { path, alt } => {
                    link(out, "![", self.links.image(path), |out| self.text(out, alt))
                }
                Node::Group(Group::Link(url), label) => {
                    link(out, "[", Some(url.clone()), |out| self.inline(out, label));
                }
                Node::Group(group, inline) => {
                    // `**` around `*` around text would read as one run of three.
                    let marker = match group {
                        Group::Strong => "**",
                        _ if out.ends_with('*') && !out.ends_with("\\*") => "_",
                        _ => "*",
                    };
                    out.push_str(marker);
                    self.inline(out, inline);
                    out.push_str(marker);
                }
            }
        }
    }

    fn code(self, out: &mut String, code: &str) {
        let fence = "`".repeat(longest_backticks(code) + 1);
        let is_padded = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
        let pad = if is_padded || code.starts_with('`') || code.ends_with('`') {
            " "
        } else {
            ""
        };
        let code = if self.one_line {
            code.replace('|', "\\|").replace('\n', " ")
        } else {
            code.into()
        };
        out.extend([&fence, pad, &code, pad, &fence]);
    }

    fn text(self, out: &mut String, text: &str) {
        out.reserve(text.len());
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            if c.is_ascii_alphanumeric() {
                // No dialect escapes these, and most text is made of them.
                let is_plain =
                    |byte: u8| byte.is_ascii_alphanumeric() | (byte == b' ') | (byte == b',');
                let (plain, after) = rest.split_at(
                    rest.bytes()
                        .position(|byte| !is_plain(byte))
                        .unwrap_or(rest.len()),
                );
                out.push_str(plain);
                rest = after;
                continue;
            }
            rest = &rest[c.len_utf8()..];
            if let Some(own) = self.links.escaped(c, rest) {
                out.push_str(&own);
                continue;
            }
            let starts_line = out.is_empty() || out.ends_with('\n');
            let ends_word = || rest.is_empty() || rest.starts_with(char::is_whitespace);
            let escaped = match c {
                '\n' if self.one_line => {
                    out.push(' ');
                    continue;
                }
                ' ' | '\t' | '\n' if starts_line => continue,
                '\\' | '`' | '*' | '<' | '[' | ']' | '~' => true,
                '_' => {
                    !(out.ends_with(char::is_alphanumeric)
                        && rest.starts_with(char::is_alphanumeric))
                }
                '&' => {
                    rest.bytes()
                        .take(40)
                        .find(|b| !b.is_ascii_alphanumeric() && *b != b'#')
                        == Some(b';')
                }
                '(' => out.ends_with(']'),
                ':' => starts_line || out.ends_with(']'),
                '|' | '#' => starts_line || self.one_line,
                '>' | '=' => starts_line,
                '+' | '-' => starts_line && !rest.starts_with(char::is_alphanumeric),
                '.' | ')' => ends_word() && ends_with_list_number(out),
                _ => false,
            };
            if escaped {
                out.push('\\');
            }
            out.push(c);
        }
    }
}

fn link(out: &mut String, opener: &str, url: Option<String>, label: impl FnOnce(&mut String)) {
    let Some(url) = url else { return label(out) };
    if out.ends_with('!') {
        out.insert(out.len() - 1, '\\');
    }
    out.push_str(opener);
    label(out);
    out.push_str("](");
    for c in url.chars() {
        match c {
            ' ' | '(' | ')' | '<' | '>' | '\\' | '|' | '`' | '[' | ']' => {
                out.push_str(&format!("%{:02X}", c as u32))
            }
            // Otherwise a reader would decode `javascript&colon;` a second time.
            '&' if url.contains(';') => out.push_str("&amp;"),
            _ => out.push(c),
        }
    }
    out.push(')');
}

fn ends_with_list_number(out: &str) -> bool {
    let before = out.trim_end_matches(|c: char| c.is_ascii_digit());
    before.len() < out.len() && (before.is_empty() || before.ends_with('\n'))
}

/// The first row is the header. Each cell is Markdown, as [`write_cell`] gives it.
pub fn table(aligns: &[Align], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule = |align: &Align| match align {
        Align::Left => "---".to_owned(),
        Align::Center => ":-:".to_owned(),
        Align::Right => "--:".to_owned(),
    };
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines: Vec<String> = rows.into_iter().map(line).collect();
    lines.insert(lines.len().min(1), line(aligns.iter().map(rule).collect()));
    lines.join("\n")
}

/// Absent for what is not a list.
fn is_numbered(node: &Node) -> Option<bool> {
    if let Node::Group(Group::List(start), _) = node {
        Some(start.is_some())
    } else {
        None
    }
}

fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn prefixed(text: &str, first: &str, others: &str) -> String {
    let line = |(at, line): (usize, &str)| {
        let prefix = if at == 0 { first } else { others };
        if line.is_empty() {
            prefix.trim_end().to_owned()
        } else {
            format!("{prefix}{line}")
        }
    };
    text.split('\n')
        .enumerate()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> String {
        Rich::from(text.to_owned()).into()
    }

    #[test]
    fn the_games_brackets_are_not_links() {
        assert_eq!(
            rewritten("[trusty](1) and [cleave][quick]"),
            "[trusty]\\(1) and [cleave][quick]"
        );
        assert_eq!(rewritten("[trusty]: text"), "[trusty]\\: text");
        assert_eq!(
            rewritten("`[[code]]` \\[\\[no link]]"),
            "`[[code]]` \\[\\[no link\\]\\]"
        );
    }

    #[test]
    fn html_and_unsafe_links_stay_text() {
        assert_eq!(rewritten("<b>*hi*</b>"), "\\<b>*hi*\\</b>");
        assert_eq!(rewritten("[x](JavaScript:go)"), "\\[x\\]\\(JavaScript:go)");
        assert_eq!(
            rewritten("[x](java&#9;script:go)"),
            "\\[x\\]\\(java\\&#9;script:go)"
        );
        assert_eq!(
            rewritten("<https://example.com>"),
            "[https://example.com](https://example.com)"
        );
    }

    #[test]
    fn links_work_in_table_cells() {
        let table = "| Who |\n| --- |\n| [[Bandit|the toll men]] |";
        assert_eq!(
            rewritten(table),
            "| Who |\n| --- |\n| [the toll men](eem:Bandit) |"
        );
    }

    #[test]
    fn blocks_survive_a_round_trip() {
        let text =
            "# Title\n\n> Quote\n\n- one\n- two\n\n3. **three**\n\n```\n[[code]]\n```\n\n+1 Dread";
        assert_eq!(rewritten(text), text);
    }
}
