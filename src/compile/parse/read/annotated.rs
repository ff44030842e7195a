//! A name that may end in parentheses, as "Rope (1)" and "Troll (L3-B)" do.

use std::ops::Range;

use super::reader::{Reader, Scalar, Toml, Value};
use super::values::Name;
use crate::base::source::At;
use crate::compile::parse::keys::ValueType;
use crate::game::prose::one_line;

/// No span includes the quotes.
#[derive(Debug)]
pub struct Annotated {
    pub whole: At<String>,
    /// What stands before the parentheses, without the brackets of a `[[link]]`.
    pub name: At<String>,
    /// What stands between the parentheses. Its span includes them.
    pub note: Option<At<String>>,
}

impl Value for Annotated {
    const TYPE: ValueType = ValueType::Reference(&[]);

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Annotated> {
        let expected = <Name as Scalar>::EXPECTED;
        let string = reader.string(toml, expected)?;
        if let Err(problem) = Name::parse(&string.text) {
            reader.problem(reader.span(toml.span()), problem, expected);
            return None;
        }

        let text = string.text.trim_end();
        let part = |range: Range<usize>| At {
            value: one_line(&text[range.clone()]),
            span: string.origin.span(range),
        };
        let open = text.rfind('(').filter(|_| text.ends_with(')'));
        let before = text[..open.unwrap_or(text.len())].trim_end();
        let start = text.len() - text.trim_start().len();
        let name = match before.trim_start().strip_prefix("[[") {
            Some(rest) if rest.ends_with("]]") => start + 2..before.len() - 2,
            _ => start.min(before.len())..before.len(),
        };
        Some(Annotated {
            whole: part(start..text.len()),
            name: part(name),
            note: open.map(|open| At {
                value: one_line(&text[open + 1..text.len() - 1]),
                span: string.origin.span(open..text.len()),
            }),
        })
    }
}
