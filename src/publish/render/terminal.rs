//! Entries as plain text, for a terminal.

use crate::base::words::{joined, printable};
use crate::game::model::hex_map::{Ground, HexMap};
use crate::game::prose::plainly;
use crate::game::prose::rich::{Align, Group, Node, Rich, plain_text};
use crate::game::value::keyword::Keyword;
use crate::publish::view::{BlockBody, EntryView, Stat, TableView};

#[derive(Clone, Copy)]
pub struct Style {
    pub colour: bool,
    pub width: usize,
}

impl Style {
    fn painted(self, code: &str, text: &str) -> String {
        if self.colour {
            format!("\x1b[{code}m{text}\x1b[0m")
        } else {
            text.into()
        }
    }

    pub fn bold(self, text: &str) -> String {
        self.painted("1", text)
    }

    pub fn dim(self, text: &str) -> String {
        self.painted("2", text)
    }

    pub fn title(self, text: &str) -> String {
        self.painted("1;33", text)
    }

    /// Wraps an author's text. `first` starts the first line, and the others are indented as far.
    pub fn wrapped(self, first: &str, text: &str) -> String {
        let indent = " ".repeat(textwrap::core::display_width(first));
        let options = textwrap::Options::new(self.width)
            .initial_indent(first)
            .subsequent_indent(&indent);
        let options = options
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        textwrap::fill(&printable(text), options)
            .trim_end()
            .to_owned()
            + "\n"
    }
}

pub fn entry(entry: &EntryView, style: Style) -> String {
    let mut out = format!(
        "{}\n{}\n",
        style.title(&printable(&entry.name)),
        style.dim(&printable(&entry.subtitle))
    );
    let mut last_was_heading = false;
    for block in &entry.blocks {
        if !last_was_heading {
            out.push('\n');
        }
        last_was_heading = matches!(block.body, BlockBody::Heading(_));
        out += &match &block.body {
            BlockBody::Prose(text) => prose(text.blocks(), "", style),
            BlockBody::Heading(title) => style.title(title) + "\n",
            BlockBody::Stats(stats) => {
                joined(
                    stats.iter().map(|Stat { label, value, .. }| {
                        format!("{} {}", style.bold(label), printable(value))
                    }),
                    "   ",
                ) + "\n"
            }
            BlockBody::Field(field) => {
                let label = printable(&field.label);
                prose(field.run_in().blocks(), "", style).replacen(&label, &style.bold(&label), 1)
            }
            BlockBody::List(items) => items
                .iter()
                .map(|item| style.wrapped("• ", &item.to_plain()))
                .collect(),
            BlockBody::Table(view) => table(view, style),
        };
    }
    if let Some(note) = &entry.note {
        out += &format!("\n{}\n", style.dim(&printable(note)));
    }
    out
}

/// A map's letters under their columns' numbers, and what each stands for.
pub fn grid(map: &HexMap, style: Style) -> String {
    let width = map.columns.max(map.rows).max(10).to_string().len();
    let numbers = joined((1..=map.columns).map(|it| format!("{it:0width$}")), " ");
    let mut out = format!("\n{}\n", style.dim(&format!("{:width$} {numbers}", "")));
    for (row, letters) in (1..).zip(&map.grid) {
        let letters = joined(letters.chars().map(|it| format!("{it:>width$}")), " ");
        let number = style.dim(&format!("{row:0width$}"));
        out += &format!("{number} {}\n", printable(&letters));
    }

    let meaning = |(letter, ground): (&String, &Ground)| {
        let name = ground.name.as_deref();
        format!("{letter} = {}", name.unwrap_or(ground.terrain.word()))
    };
    out + "\n" + &style.wrapped("", &joined(map.legend.iter().map(meaning), ", "))
}

fn prose(blocks: &[Node], indent: &str, style: Style) -> String {
    let block = |block: &Node| match block {
        Node::Group(Group::Quote, blocks) => prose(blocks, &format!("{indent}  "), style),
        Node::Group(Group::List(start), items) => {
            let marker = |at: u64| {
                start.map_or(format!("{indent}• "), |start| {
                    format!("{indent}{}. ", start + at)
                })
            };
            (0..)
                .zip(items)
                .map(|(at, item)| style.wrapped(&marker(at), &plain_text(item.children())))
                .collect()
        }
        Node::Group(Group::Table(_), rows) => {
            let line = |row: &Node| {
                joined(
                    row.children()
                        .iter()
                        .map(|cell| plain_text(cell.children())),
                    " | ",
                )
            };
            rows.iter()
                .map(|row| style.wrapped(indent, &line(row)))
                .collect()
        }
        other => match plainly::block(other) {
            Some(plain) => prose(&plain, indent, style),
            None => style.wrapped(indent, &plain_text(std::slice::from_ref(other))),
        },
    };
    joined(blocks.iter().map(block), "\n")
}

/// A column of text comes last and wraps, unless the table is a grid.
fn table(table: &TableView, style: Style) -> String {
    let titles = table
        .columns
        .iter()
        .map(|(title, _)| printable(title))
        .collect();
    let cells = |cells: &[Rich]| {
        cells
            .iter()
            .map(|cell| printable(&cell.to_plain()))
            .collect::<Vec<_>>()
    };
    let rows: Vec<Vec<String>> = [titles]
        .into_iter()
        .chain(table.rows.iter().map(|row| cells(&row.cells)))
        .collect();
    let is_text = |(_, align): &(String, Align)| *align == Align::Left && !table.is_grid;
    let wrapping = table.columns.iter().rposition(is_text);
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|at| {
            rows.iter()
                .map(|row| row[at].chars().count())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let texts = table.columns.iter().filter(|column| is_text(column));
    if texts.count() > 1 && widths.iter().map(|width| width + 2).sum::<usize>() > style.width {
        return stacked(&rows, widths[0], style);
    }
    let line = |(number, row): (usize, &Vec<String>)| {
        let narrow =
            (0..row.len())
                .filter(|at| Some(*at) != wrapping)
                .map(|at| match table.columns[at].1 {
                    Align::Left => format!("{:<1$}  ", row[at], widths[at]),
                    _ => format!("{:>1$}  ", row[at], widths[at]),
                });
        let first = format!("  {}", narrow.collect::<String>());
        let line = wrapping.map_or_else(
            || first.trim_end().to_owned() + "\n",
            |at| style.wrapped(&first, &row[at]),
        );
        if number == 0 {
            style.bold(line.trim_end()) + "\n"
        } else {
            line
        }
    };
    rows.iter().enumerate().map(line).collect()
}

/// For columns that do not fit side by side: each cell on a line of its own, after its title.
fn stacked(rows: &[Vec<String>], roll_width: usize, style: Style) -> String {
    let mut out = String::new();
    for row in &rows[1..] {
        let mut roll = row[0].as_str();
        for (title, cell) in rows[0].iter().zip(row).skip(1) {
            if !cell.is_empty() {
                let margin = format!("  {:>roll_width$}  ", std::mem::take(&mut roll));
                out += &style.wrapped(&margin, &format!("{title}: {cell}"));
            }
        }
    }
    out
}
