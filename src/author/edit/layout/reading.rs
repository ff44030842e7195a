//! Makes the members of a file from its text.

use std::ops::Range;

use serde_json::{Map, Value};
use toml_edit::visit::{self, Visit};
use toml_edit::{Document, InlineTable, Item, Table};

use super::{Member, Syntax, line_end};
use crate::author::edit::path::{EditError, Edited, Step, child};
use crate::base::limits::NESTING;

pub fn parse(text: &str) -> Edited<Document<&str>> {
    let refusal = |span: Option<Range<usize>>, reason: String| {
        let before = text.bytes().take(span.map_or(0, |span| span.start));
        let line = before.filter(|byte| *byte == b'\n').count() + 1;
        EditError::Syntax { line, reason }
    };
    let document = Document::parse(text);
    let document = document.map_err(|error| refusal(error.span(), error.message().into()))?;

    let mut nesting = Nesting::default();
    nesting.visit_table(document.as_table());
    if nesting.too_deep.is_some() {
        let reason = format!("lists and tables are nested more than {NESTING} deep");
        return Err(refusal(nesting.too_deep, reason));
    }
    Ok(document)
}

/// Each member holds its whole path, so depth would cost memory twice over.
#[derive(Default)]
struct Nesting {
    depth: usize,
    too_deep: Option<Range<usize>>,
}

impl<'a> Visit<'a> for Nesting {
    fn visit_item(&mut self, item: &'a Item) {
        if self.depth > NESTING {
            self.too_deep.get_or_insert(item.span().unwrap_or_default());
            return;
        }
        self.depth += 1;
        visit::visit_item(self, item);
        self.depth -= 1;
    }
}

pub fn read_table(table: &Table, path: &[Step], mut depth: usize, run: &mut Vec<Member>) -> Value {
    if !path.is_empty() && !table.is_dotted() && !table.is_implicit() {
        run.push(Member {
            syntax: Syntax::Header,
            path: path.to_vec(),
            value: table.span().unwrap_or_default(),
            ..Member::default()
        });
        depth = path.len();
    }

    let mut keys = Map::new();
    for (key, item) in table {
        let path = child(path, key);
        let value = match item {
            Item::None => continue,
            Item::Value(value) => read_value(value, path, depth, run),
            Item::Table(table) => read_table(table, &path, depth, run),
            Item::ArrayOfTables(tables) => {
                let read = |(at, table)| read_table(table, &child(&path, at), depth, run);
                tables.iter().enumerate().map(read).collect()
            }
        };
        keys.insert(key.into(), value);
    }
    keys.into()
}

fn read_value(
    value: &toml_edit::Value,
    path: Vec<Step>,
    depth: usize,
    run: &mut Vec<Member>,
) -> Value {
    use toml_edit::Value as Toml;

    let mut inner = Vec::new();
    let json = match value {
        Toml::InlineTable(table) if table.is_dotted() => {
            return read_pairs(table, &path, depth, run);
        }
        Toml::InlineTable(table) => read_pairs(table, &path, path.len(), &mut inner),
        Toml::Array(elements) => {
            let read = |(at, value)| read_value(value, child(&path, at), path.len(), &mut inner);
            elements.iter().enumerate().map(read).collect()
        }
        Toml::String(text) => text.value().replace("\r\n", "\n").into(),
        Toml::Integer(number) => Value::from(*number.value()),
        Toml::Float(number) => Value::from(*number.value()),
        Toml::Boolean(flag) => Value::from(*flag.value()),
        Toml::Datetime(date) => date.value().to_string().into(),
    };
    run.push(Member {
        syntax: match path.last() {
            Some(Step::Index(_)) => Syntax::Element,
            _ => Syntax::Pair,
        },
        path,
        depth,
        value: value.span().unwrap_or_default(),
        inner,
        ..Member::default()
    });
    json
}

fn read_pairs(table: &InlineTable, path: &[Step], depth: usize, run: &mut Vec<Member>) -> Value {
    let mut keys = Map::new();
    for (key, value) in table {
        keys.insert(key.into(), read_value(value, child(path, key), depth, run));
    }
    keys.into()
}

/// Puts a run that starts at `from` in the order of the file, and finds what surrounds each value.
pub fn place(members: &mut [Member], text: &str, mut from: usize) {
    members.sort_by_key(|member| member.value.start);
    for member in members {
        let mut start = past_comments(text, from);
        if text[start..].starts_with(',') {
            start = past_comments(text, start + 1);
        }
        let end = member.value.end;
        member.core = start..end;
        member.comma = Some(past_comments(text, end)).filter(|at| text[*at..].starts_with(','));

        let lead = text[from..start].trim_end_matches([' ', '\t']);
        let line = from + lead.len();
        member.starts_line = line == 0 || lead.ends_with('\n');
        member.above = start..start;
        if member.starts_line {
            member.above = comments_above(text, from, line)..line;
        }

        let after = match member.comma {
            Some(comma) if !text[end..comma].contains('\n') => comma + 1,
            _ => end,
        };
        member.beside = after..after;
        if text[after..]
            .trim_start_matches([' ', '\t'])
            .starts_with(['#', '\r', '\n'])
        {
            let next_line = line_end(text, after);
            let rest = text[after..next_line].trim_end_matches(['\r', '\n']);
            member.next_line = Some(next_line);
            // A comment after several members is about them all.
            let is_alone = member.starts_line || !text[from..start].contains(',');
            if is_alone && rest.contains('#') {
                member.beside.end += rest.len();
            }
        }

        place(&mut member.inner, text, member.value.start + 1);
        from = end;
    }
}

fn past_comments(text: &str, from: usize) -> usize {
    let mut rest = text[from..].trim_ascii_start();
    while rest.starts_with('#') {
        rest = rest[line_end(rest, 0)..].trim_ascii_start();
    }
    text.len() - rest.len()
}

/// Where the lines of comment start that end at `line`. `#:schema` is about the whole file.
fn comments_above(text: &str, from: usize, mut line: usize) -> usize {
    while line > from {
        let previous = match text[from..line - 1].rfind('\n') {
            Some(at) => from + at + 1,
            None if from == 0 => 0,
            None => break,
        };
        let comment = text[previous..line].trim_start();
        if !comment.starts_with('#') || comment.starts_with("#:") {
            break;
        }
        line = previous;
    }
    line
}
