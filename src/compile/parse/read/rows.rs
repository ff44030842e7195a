//! The rows of a table: a list, or lines such as `rows.1-5 = "…"`.

use toml::de::DeValue;

use super::reader::{Reader, Toml, Value};
use crate::base::diagnostic::reading::INVALID_VALUE;
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::parse::keys::{Form, ValueType};
use crate::game::value::Problem;
use crate::game::value::range::Roll;

#[derive(Debug)]
pub struct Rows<R> {
    /// In the order of the file.
    pub rows: Vec<SourceRow<R>>,
    /// False if a roll could not be read, so that a gap may not be one.
    pub complete: bool,
}

#[derive(Debug)]
pub struct SourceRow<R> {
    /// Absent in a list, and where the key is not a roll.
    pub roll: Option<Roll>,
    /// The roll, or in a list the row.
    pub span: Span,
    pub content: Option<R>,
}

impl<R: Value> Value for Rows<R> {
    const FORM: Form = Form::Rows;
    const TYPE: ValueType = R::TYPE;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Rows<R>> {
        let mut rows = Vec::new();
        let mut complete = true;
        match toml.get_ref() {
            DeValue::Array(items) => {
                rows.reserve_exact(items.len());
                for item in items {
                    rows.push(SourceRow {
                        roll: None,
                        span: reader.span(item.span()),
                        content: read_content(item, reader),
                    });
                }
            }
            DeValue::Table(table) => {
                for (key, value) in table {
                    let span = reader.span(key.span());
                    let roll = read_roll(key.get_ref(), span, reader);
                    complete &= roll.is_some();
                    rows.push(SourceRow {
                        roll,
                        span,
                        content: read_content(value, reader),
                    });
                }
                rows.sort_by_key(|row| row.span);
            }
            _ => {
                let expected = "a list of results, or lines such as rows.1-5 = \"…\"";
                return reader.wrong_type(toml, expected);
            }
        }
        Some(Rows { rows, complete })
    }

    fn mark_incomplete(&mut self) {
        self.complete = false;
    }
}

fn read_content<R: Value>(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<R> {
    let takes_cells = matches!(R::TYPE, ValueType::Record(row) if row.list_shorthand().is_some());
    if matches!(toml.get_ref(), DeValue::Table(_) | DeValue::String(_))
        || (takes_cells && toml.get_ref().is_array())
    {
        return R::read(toml, reader);
    }
    let help = "Put what happens in quotes, even if it is only a number.";
    reader.report(INVALID_VALUE.at(reader.span(toml.span()), "this row is not text", help));
    None
}

fn read_roll(typed: &str, span: Span, reader: &mut Reader<'_>) -> Option<Roll> {
    match Roll::parse(typed) {
        Ok(roll) => return Some(roll),
        Err(Problem::Unreadable) => {
            let raw = reader.text[span.range()].trim_matches('"');
            let help = "Write one number (rows.7), a range (rows.3-5), \
                        or an open end (rows.\"12+\" or rows.5-).";
            reader.report(INVALID_VALUE.at(span, format!("{} is not a roll", quoted(raw)), help));
        }
        Err(problem) => reader.problem(span, problem, ""),
    }
    None
}
