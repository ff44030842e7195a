//! Keys that take several values.

use toml::de::DeValue;

use super::field::Field;
use super::reader::{Reader, Scalar, Toml, Value};
use crate::base::diagnostic::reading::INVALID_VALUE;
use crate::base::source::At;
use crate::compile::parse::keys::{Form, ValueType};

/// What may part the words of a list that is written as one string.
pub const WORD_SEPARATORS: [char; 3] = [',', '/', ';'];

/// A list. One value without brackets is a list of one.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub items: Vec<At<T>>,
    /// False if an item could not be read, so that the list's length means nothing.
    pub complete: bool,
}

impl<T: Value> Value for List<T> {
    const FORM: Form = Form::List;
    const TYPE: ValueType = T::TYPE;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<List<T>> {
        let tomls = elements(toml, reader);
        let read = |toml: &Toml<'_>| {
            Some(At {
                value: T::read(toml, reader)?,
                span: reader.span(toml.span()),
            })
        };
        // Records are large, so no room is left over for more.
        let mut items = Vec::with_capacity(tomls.len());
        items.extend(tomls.iter().filter_map(read));
        Some(List {
            complete: items.len() == tomls.len(),
            items,
        })
    }

    fn mark_incomplete(&mut self) {
        self.complete = false;
    }
}

/// The items of a list. A record outside any list is reported, and read all the same.
pub fn elements<'a, 'i>(toml: &'a Toml<'i>, reader: &mut Reader<'_>) -> &'a [Toml<'i>] {
    match toml.get_ref() {
        DeValue::Array(items) => return items,
        DeValue::Table(_) if is_single(toml, reader.text) => {
            let (span, typed) = (reader.span(toml.span()), &reader.text[toml.span()]);
            let (message, help) = if typed.starts_with('[') {
                (
                    "this header needs double brackets",
                    format!("There can be several, so write [{typed}]."),
                )
            } else {
                (
                    "this needs to be in a list",
                    "Put brackets around it: [{ … }].".into(),
                )
            };
            reader.report(
                INVALID_VALUE
                    .at(span, message, help)
                    .fix(span, format!("[{typed}]")),
            );
        }
        DeValue::Table(_) => {
            let help = format!(
                "Start each one with a header that ends in `{}]]`, above any of its parts.",
                reader.key
            );
            let message = format!("there is no `{}` that this belongs to", reader.key);
            reader.report(INVALID_VALUE.at(reader.span(toml.span()), message, help));
            return &[];
        }
        _ => {}
    }
    std::slice::from_ref(toml)
}

/// A table with a header or braces of its own, not one that a dotted key implies.
fn is_single(toml: &Toml<'_>, text: &str) -> bool {
    text[toml.span()].starts_with(['[', '{'])
}

/// A list of keywords or short words, which may also be one string: `"G, B"` or `"Solo/ Group"`.
#[derive(Clone, Debug)]
pub struct Words<T>(pub List<T>);

impl<T: Scalar> Value for Words<T> {
    const FORM: Form = Form::Words;
    const TYPE: ValueType = <T as Scalar>::TYPE;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Words<T>> {
        let mut list = List {
            items: Vec::new(),
            complete: true,
        };
        let is_list = toml.get_ref().is_array();
        let tomls = toml
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(toml), |items| items);
        for toml in tomls {
            if toml.get_ref().is_integer() {
                // Read alone, it gets the help that lists the valid words.
                let number = T::read(toml, reader);
                list.complete &= number.is_some();
                list.items.extend(number.map(|value| At {
                    value,
                    span: reader.span(toml.span()),
                }));
                continue;
            }
            let Some(string) = reader.string(toml, "words in quotes, such as [\"one\", \"two\"]")
            else {
                list.complete = false;
                continue;
            };
            // In a list, "Hunting/Trapping" is one Proficiency.
            let is_whole = is_list && T::parse(&string.text).is_ok();
            let mut start = 0;
            for part in string
                .text
                .split(|c| !is_whole && WORD_SEPARATORS.contains(&c))
            {
                let word = start + part.len() - part.trim_start().len();
                let span = string.origin.span(word..word + part.trim().len());
                start += part.len() + 1;
                match T::parse(part) {
                    _ if part.trim().is_empty() => {}
                    Ok(value) => list.items.push(At { value, span }),
                    Err(problem) => {
                        list.complete = false;
                        reader.problem(span, problem, T::EXPECTED);
                    }
                }
            }
        }
        Some(Words(list))
    }

    fn mark_incomplete(&mut self) {
        self.0.complete = false;
    }
}

/// A table whose keys the author chooses.
#[derive(Debug)]
pub struct Named<T>(pub Vec<(At<String>, Option<T>)>);

impl<T: Value> Value for Named<T> {
    const FORM: Form = Form::Map;
    const TYPE: ValueType = T::TYPE;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Named<T>> {
        let DeValue::Table(table) = toml.get_ref() else {
            let expected = match T::TYPE {
                ValueType::Number { .. } => "names with numbers, such as { Might = 1 }".into(),
                _ => format!("a section of its own, under [{}]", reader.key),
            };
            return reader.wrong_type(toml, &expected);
        };

        let mut values = Vec::new();
        for (key, value) in table {
            let name = At {
                value: key.get_ref().to_string(),
                span: reader.span(key.span()),
            };
            values.push((name, T::read(value, reader)));
        }
        Some(Named(values))
    }
}

impl<T> Field<List<T>> {
    pub fn items(&self) -> &[At<T>] {
        self.get().map_or(&[], |list| &list.items)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.items().iter().map(|item| &item.value)
    }

    /// The number of items, unless a fault makes it uncertain.
    pub fn count(&self) -> Option<usize> {
        if self.is_broken() || self.get().is_some_and(|list| !list.complete) {
            return None;
        }
        Some(self.items().len())
    }
}

impl<T> Field<Words<T>> {
    pub fn items(&self) -> &[At<T>] {
        self.get().map_or(&[], |words| &words.0.items)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.items().iter().map(|item| &item.value)
    }

    /// The number of items, unless a fault makes it uncertain.
    pub fn count(&self) -> Option<usize> {
        if self.is_broken() || self.get().is_some_and(|words| !words.0.complete) {
            return None;
        }
        Some(self.items().len())
    }
}
