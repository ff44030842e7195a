//! Estimates heights in CSS pixels on a Letter page of the 5ePHB theme. Every figure errs on the
//! large side.

use crate::game::prose::rich::{Group, Node, plain_text};

/// Of about 939.
pub const COLUMN: usize = 910;
/// For one piece, so that headings and a frame fit around it.
pub const TALLEST: usize = 640;
/// Of about 319, so that it also holds inside a frame.
const WIDTH: usize = 305;
const LINE: usize = 17;
const GAP: usize = 12;
const INDENT: usize = 24;
const CELL_PADDING: usize = 8;
const SPACE: usize = 4;
/// No table with more fits a column, however it is cut.
const MOST_COLUMNS: usize = 20;

pub fn height(block: &Node) -> usize {
    height_in(block, WIDTH)
}

pub fn total(blocks: &[Node]) -> usize {
    blocks.iter().map(height).sum()
}

fn height_in(block: &Node, width: usize) -> usize {
    let indented = width.saturating_sub(INDENT).max(INDENT);
    match block {
        Node::Rule => LINE,
        Node::CodeBlock(code) => {
            let per_line = (width / 9).max(1);
            3 * GAP
                + LINE
                    * code
                        .lines()
                        .map(|line| line.chars().count().div_ceil(per_line).max(1))
                        .sum::<usize>()
        }
        Node::Group(Group::Heading(level), inline) => {
            let size = [34, 29, 22, 18]
                .get(usize::from(*level).saturating_sub(1))
                .copied()
                .unwrap_or(16);
            let width = if *level == 1 { 2 * width } else { width };
            GAP + lines(inline, width * 12 / size) * (size + 4)
        }
        Node::Group(Group::Table(_), rows) => GAP + table_height(rows, width),
        Node::Group(Group::List(_) | Group::Quote | Group::Callout(_), children) => {
            GAP + children
                .iter()
                .map(|child| height_in(child, indented))
                .sum::<usize>()
        }
        Node::Group(Group::Item, blocks) => blocks
            .iter()
            .map(|block| height_in(block, width))
            .sum::<usize>()
            .max(LINE),
        Node::Group(Group::Paragraph, inline) => GAP / 2 + LINE * lines(inline, width),
        inline => LINE * lines(std::slice::from_ref(inline), width),
    }
}

/// The widths of the words of each run of text that starts a line.
fn runs(nodes: &[Node]) -> Vec<Vec<usize>> {
    fn gather(nodes: &[Node], text: &mut String) {
        for node in nodes {
            if (node.is_block() && !text.is_empty() && !text.ends_with('\n'))
                || *node == Node::LineBreak
            {
                text.push('\n');
            }
            match node {
                Node::Group(_, children) => gather(children, text),
                Node::Text(words) => text.push_str(&words.replace('\n', " ")),
                leaf => text.push_str(&plain_text(std::slice::from_ref(leaf))),
            }
        }
    }
    let mut text = String::new();
    gather(nodes, &mut text);
    let word_width = |word: &str| word.chars().map(letter_width).sum();
    text.split('\n')
        .map(|run| run.split_ascii_whitespace().map(word_width).collect())
        .collect()
}

fn letter_width(letter: char) -> usize {
    match letter {
        'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' => 4,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | 'I' => 5,
        'a' | 'c' | 'e' | 's' | 'z' => 6,
        'm' | 'w' => 11,
        'M' | 'W' | '@' | '%' | '—' | '…' | '\u{2100}'.. => 13,
        _ if letter.is_uppercase() => 10,
        '\u{250}'..='\u{1fff}' => 8,
        _ => 7,
    }
}

fn wrapped(runs: &[Vec<usize>], width: usize, indent: usize) -> usize {
    let width = width.max(1);
    let run_lines = |words: &Vec<usize>| {
        let (mut lines, mut used) = (1, indent);
        for word in words {
            if used > 0 && used + word > width {
                (lines, used) = (lines + 1, 0);
            }
            let extra_lines = word.saturating_sub(1) / width;
            lines += extra_lines;
            used += word - extra_lines * width + SPACE;
        }
        lines
    };
    runs.iter().map(run_lines).sum()
}

fn lines(inline: &[Node], width: usize) -> usize {
    wrapped(&runs(inline), width, GAP)
}

/// Shares out the width as a browser does: each column's longest word, and the rest by how much
/// more it could use.
fn table_height(rows: &[Node], width: usize) -> usize {
    let cells: Vec<Vec<_>> = rows
        .iter()
        .map(|row| {
            row.children()
                .iter()
                .map(|cell| runs(cell.children()))
                .collect()
        })
        .collect();
    let mut columns = vec![(0, 0); cells.iter().map(Vec::len).max().unwrap_or(0)];
    for (at, runs) in cells.iter().flat_map(|row| row.iter().enumerate()) {
        let (least, most): &mut (usize, usize) = &mut columns[at];
        for words in runs {
            *least = words.iter().copied().fold(*least, usize::max);
            *most = words
                .iter()
                .map(|word| word + SPACE)
                .sum::<usize>()
                .max(*most);
        }
    }
    let needed: usize = columns.iter().map(|(least, _)| least + CELL_PADDING).sum();
    let wanted: usize = columns.iter().map(|(least, most)| most - least).sum();
    let spare = width.saturating_sub(needed);
    let widths: Vec<usize> = columns
        .iter()
        .map(|(least, most)| (least + spare * (most - least) / wanted.max(1)).min(width))
        .collect();
    let row_lines = |row: &Vec<_>| {
        row.iter()
            .zip(&widths)
            .map(|(runs, width): (&Vec<_>, _)| wrapped(runs, *width, 0))
            .max()
    };
    cells
        .iter()
        .map(|row| 2 + LINE * row_lines(row).unwrap_or(1))
        .sum()
}

/// A block, cut in half until each piece is short enough or cannot be cut.
pub fn pieces(block: Node) -> Vec<Node> {
    if height(&block) > TALLEST
        && let Some(halves) = halves(&block)
    {
        return halves.into_iter().flat_map(pieces).collect();
    }
    vec![block]
}

fn halves(node: &Node) -> Option<[Node; 2]> {
    match node {
        Node::Text(text) => text_halves(text, ' ').map(|halves| halves.map(Node::Text)),
        Node::CodeBlock(code) => text_halves(code, '\n').map(|halves| halves.map(Node::CodeBlock)),
        // Each half repeats the header.
        Node::Group(table @ Group::Table(_), rows) => {
            let (header, body) = rows.split_at_checked(1)?;
            if header[0].children().len() > MOST_COLUMNS
                || table_height(header, WIDTH) > TALLEST / 4
            {
                return None;
            }
            Some(
                list_halves(body)?.map(|half| Node::Group(table.clone(), [header, &half].concat())),
            )
        }
        // The longest cell goes on in a second row.
        Node::Group(Group::Row, cells) => {
            let longest = (0..cells.len()).max_by_key(|at| height(&cells[*at]))?;
            let mut rows = [
                cells.clone(),
                vec![Node::Group(Group::Cell, Vec::new()); cells.len()],
            ];
            [rows[0][longest], rows[1][longest]] = halves(&cells[longest])?;
            Some(rows.map(|cells| Node::Group(Group::Row, cells)))
        }
        Node::Group(group, children) => {
            let [first, second] = list_halves(children)?;
            let continued = match group {
                Group::List(Some(start)) => Group::List(Some(start + children.len() as u64 / 2)),
                other => other.clone(),
            };
            Some([
                Node::Group(group.clone(), first),
                Node::Group(continued, second),
            ])
        }
        _ => None,
    }
}

fn list_halves(nodes: &[Node]) -> Option<[Vec<Node>; 2]> {
    match nodes {
        [] => None,
        [only] => halves(only).map(|halves| halves.map(|half| vec![half])),
        _ => Some([
            nodes[..nodes.len() / 2].into(),
            nodes[nodes.len() / 2..].into(),
        ]),
    }
}

/// Cuts at the last `gap` before the middle, or else in the middle itself.
fn text_halves(text: &str, gap: char) -> Option<[String; 2]> {
    let middle = text.floor_char_boundary(text.len() / 2);
    let (first, second) = match text[..middle].rfind(gap).filter(|at| *at > middle / 2) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => text.split_at(middle),
    };
    (!first.is_empty()).then(|| [first.into(), second.into()])
}
