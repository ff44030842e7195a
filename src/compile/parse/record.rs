//! TOML tables with fixed keys. One declaration gives the type, its reader and its schema.

use std::ops::Range;

use schemars::{Schema, json_schema};
use toml::de::{DeTable, DeValue};

use super::reader::{Reader, Toml, Value};
use super::unknown_keys::places::{can_join, mend_everywhere};
use super::unknown_keys::{meant_key, stray_from, stray_key, unknown_key};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::MISSING_KEY;
use crate::base::source::Span;
use crate::base::words::with_article;
use crate::game::value::range::Roll;

/// One key of a record.
#[derive(Clone, Debug, Default)]
pub enum Field<T> {
    #[default]
    Absent,
    /// The author wrote it, and its fault has been reported.
    Broken,
    Given {
        key: Span,
        span: Span,
        value: T,
    },
}

impl<T> Field<T> {
    pub fn get(&self) -> Option<&T> {
        self.at().map(|(value, _)| value)
    }

    pub fn at(&self) -> Option<(&T, Span)> {
        if let Field::Given { value, span, .. } = self {
            Some((value, *span))
        } else {
            None
        }
    }

    pub fn copied(&self) -> Option<T>
    where
        T: Copy,
    {
        self.get().copied()
    }

    pub fn span(&self) -> Option<Span> {
        self.at().map(|(_, span)| span)
    }

    pub fn key(&self) -> Option<Span> {
        if let Field::Given { key, .. } = self {
            Some(*key)
        } else {
            None
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Field::Absent)
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Field::Broken)
    }
}

#[derive(Debug)]
pub struct Shape {
    /// What a message calls the record.
    pub noun: &'static str,
    pub doc: &'static str,
    pub keys: &'static [Key],
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    pub required: bool,
    pub schema: fn() -> Schema,
}

/// What the author wrote for one key.
#[derive(Clone, Copy, Default)]
pub struct Slot<'a, 'i> {
    given: Option<(Span, &'a Toml<'i>)>,
    /// A fault has been reported that may be why the key is absent, or why its value is incomplete.
    excused: bool,
}

pub trait Record: Sized {
    const SHAPE: &'static Shape;
    fn from_slots(header: Span, slots: &[Slot<'_, '_>], reader: &mut Reader<'_>) -> Self;
}

/// Declares a record. Doc comments become the schema's descriptions, which authors read in their editor.
macro_rules! record {
    ($(#[doc = $doc:literal])* $name:ident, $noun:literal {
        $($(#[doc = $key_doc:literal])+ $key:ident: $value:ty $(= $required:ident)?,)*
    }) => {
        #[derive(Debug, Default)]
        pub struct $name {
            /// Its `[[header]]`, or its braces.
            #[allow(dead_code, reason = "not every record is the subject of a fault")]
            pub header: $crate::base::source::Span,
            $(pub $key: $crate::compile::parse::record::Field<$value>,)*
        }

        impl $crate::compile::parse::record::Record for $name {
            const SHAPE: &'static $crate::compile::parse::record::Shape = &$crate::compile::parse::record::Shape {
                noun: $noun,
                doc: concat!($($doc),*),
                keys: &[$($crate::compile::parse::record::Key {
                    name: $crate::compile::parse::record::key_name(stringify!($key)),
                    doc: concat!($($key_doc),+),
                    required: !concat!($(stringify!($required))?).is_empty(),
                    schema: <$value as $crate::compile::parse::reader::Value>::schema,
                }),*],
            };

            fn from_slots(
                header: $crate::base::source::Span,
                slots: &[$crate::compile::parse::record::Slot<'_, '_>],
                reader: &mut $crate::compile::parse::reader::Reader<'_>,
            ) -> Self {
                let mut slots = Self::SHAPE.keys.iter().zip(slots);
                let mut record = $name { header, $($key: $crate::compile::parse::record::field(slots.next(), reader),)* };
                $(if record.$key.is_absent() && reader.strayed.contains(&$crate::compile::parse::record::key_name(stringify!($key))) {
                    record.$key = $crate::compile::parse::record::Field::Broken;
                })*
                record
            }
        }

        impl $crate::compile::parse::reader::Value for $name {
            fn read(toml: &$crate::compile::parse::reader::Toml<'_>, reader: &mut $crate::compile::parse::reader::Reader<'_>) -> Option<Self> {
                $crate::compile::parse::record::read(toml, reader)
            }

            fn schema() -> schemars::Schema {
                $crate::compile::parse::record::schema(<Self as $crate::compile::parse::record::Record>::SHAPE)
            }
        }
    };
}
pub(crate) use record;

pub const fn key_name(identifier: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = identifier.as_bytes() {
        identifier.split_at(2).1
    } else {
        identifier
    }
}

pub fn schema(shape: &Shape) -> Schema {
    let described = |key: &Key| {
        let mut schema = json_schema!({ "description": key.doc.trim() });
        let own = (key.schema)();
        let rest = own
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| *name != "description");
        schema
            .ensure_object()
            .extend(rest.map(|(name, value)| (name.clone(), value.clone())));
        (key.name.to_owned(), schema.to_value())
    };
    let required: Vec<&str> = shape
        .keys
        .iter()
        .filter(|key| key.required)
        .map(|key| key.name)
        .collect();
    json_schema!({
        "description": shape.doc.trim(),
        "type": "object",
        "properties": shape.keys.iter().map(described).collect::<serde_json::Map<_, _>>(),
        "required": required,
        "additionalProperties": false
    })
}

pub fn field<T: Value>(slot: Option<(&Key, &Slot<'_, '_>)>, reader: &mut Reader<'_>) -> Field<T> {
    let Some((key, slot)) = slot else {
        return Field::Absent;
    };
    let Some((key_span, toml)) = slot.given else {
        return if slot.excused {
            Field::Broken
        } else {
            Field::Absent
        };
    };
    let outer = std::mem::replace(&mut reader.key, key.name);
    let value = T::read(toml, reader);
    reader.key = outer;
    value.map_or(Field::Broken, |mut value| {
        if slot.excused {
            value.mark_incomplete();
        }
        Field::Given {
            key: key_span,
            span: reader.span(toml.span()),
            value,
        }
    })
}

pub fn read<R: Record>(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<R> {
    match toml.get_ref() {
        DeValue::Table(table) => Some(read_keys(table, toml.span(), reader)),
        _ => {
            let keys = R::SHAPE
                .keys
                .iter()
                .take(3)
                .map(|key| format!("{} = …", key.name));
            let example = crate::base::words::joined(keys, ", ");
            reader.wrong_type(
                toml,
                &format!(
                    "{} with its keys: {{ {example} }}",
                    with_article(R::SHAPE.noun)
                ),
            )
        }
    }
}

pub fn read_keys<R: Record>(
    table: &DeTable<'_>,
    header: Range<usize>,
    reader: &mut Reader<'_>,
) -> R {
    let shape = R::SHAPE;
    let position = |name: &str| shape.keys.iter().position(|key| key.name == name);
    let mut slots = vec![Slot::default(); shape.keys.len()];
    let mut unknown = Vec::new();
    for (key, value) in table {
        let given = (reader.span(key.span()), value);
        match position(key.get_ref()) {
            Some(at) => slots[at].given = Some(given),
            None => unknown.push((key.get_ref(), given)),
        }
    }
    let mut strayed = Vec::new();
    for (typed, given) in unknown {
        if let Some((owner, key)) = stray_from(typed, shape, &reader.enclosing) {
            strayed.push(key);
            reader.report(stray_key(given.0, key, shape, owner));
            continue;
        }
        let meant = meant_key(typed, shape);
        let slot = meant
            .and_then(|(key, _)| position(key))
            .map(|at| &mut slots[at]);
        let is_free = slot.as_ref().is_some_and(|slot| slot.given.is_none());
        let taken = slot.as_ref().and_then(|slot| slot.given);
        let has_room =
            is_free || taken.is_some_and(|(_, value)| can_join(value, given.1, reader.text));
        let certain = has_room && meant.is_some_and(|(_, certain)| certain);
        match slot {
            Some(slot)
                if is_free
                    && (certain
                        || (typed.len() > 2 && meant.is_some_and(|(key, _)| key == "name"))) =>
            {
                slot.given = Some(given)
            }
            Some(slot) => slot.excused = true,
            None => {}
        }
        let fault = unknown_key(given.0, typed, meant.map(|(key, _)| key), shape);
        let fault = match meant {
            Some((key, _)) if certain => fault.fix(given.0, key),
            Some(("rows", _)) if Roll::parse(typed).is_ok() => fault.fix(
                Span {
                    end: given.0.start,
                    ..given.0
                },
                "rows.",
            ),
            _ => fault.guess(meant.map(|(key, _)| key).filter(|_| has_room)),
        };
        reader.report(mend_everywhere(fault, typed, given.1, reader.text));
    }
    for damaged in reader.damaged_keys(header.start) {
        match meant_key(damaged, shape).and_then(|(key, _)| position(key)) {
            Some(at) => slots[at].excused = true,
            None => {
                strayed.extend(stray_from(damaged, shape, &reader.enclosing).map(|(_, key)| key))
            }
        }
    }
    let header = reader.span(header);
    let outer_strays = std::mem::take(&mut reader.strayed);
    reader.enclosing.push(shape);
    let record = R::from_slots(header, &slots, reader);
    reader.enclosing.pop();
    for (key, slot) in shape.keys.iter().zip(&slots) {
        if key.required
            && slot.given.is_none()
            && !slot.excused
            && !reader.strayed.contains(&key.name)
        {
            reader.report(missing_key(header, shape, key.name));
        }
    }
    reader.strayed = [outer_strays, strayed].concat();
    record
}

pub fn missing_key(header: Span, shape: &Shape, name: &str) -> Diagnostic {
    let doc = shape
        .keys
        .iter()
        .find(|key| key.name == name)
        .map_or("", |key| key.doc.trim());
    MISSING_KEY.at(
        header,
        format!("this {} has no `{name}`", shape.noun),
        format!("Add `{name}`. {doc}"),
    )
}
