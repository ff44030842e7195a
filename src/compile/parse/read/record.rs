//! TOML tables with fixed keys. One declaration gives the type, its reader and its `Shape`.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::field::Field;
use super::reader::{Reader, Toml, Value};
use super::unknown_keys::places::{can_join, mend_everywhere};
use super::unknown_keys::{meant_key, stray_from, stray_key, unknown_key};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::MISSING_KEY;
use crate::base::source::Span;
use crate::base::words::{joined, with_article};
use crate::compile::parse::keys::{Form, Key, Need, Shape, ValueType};
use crate::game::value::range::Roll;

/// Declares a record. A key is `name: Type = "Label" [options],` below its help, which authors
/// read in forms and editors. The options are methods of [`Key`].
macro_rules! record {
    (
        $(#[doc = $help:literal])+
        $name:ident, $noun:literal {$(
            $(#[doc = $key_help:literal])+
            $key:ident: $value:ty = $label:literal $([$($option:ident $(($argument:expr))?),+])?,
        )*}
    ) => {
        #[derive(Debug, Default)]
        pub struct $name {
            /// Its `[[header]]`, or its braces.
            #[allow(dead_code, reason = "not every record is the subject of a fault")]
            pub header: $crate::base::source::Span,
            $(pub $key: $crate::compile::parse::read::Field<$value>,)*
        }

        const _: () = {
            use $crate::base::source::Span;
            use $crate::compile::parse::keys::{Key, Shape, ValueType};
            use $crate::compile::parse::read::{Reader, Record, Slots, Toml, Value};

            impl Record for $name {
                const SHAPE: &'static Shape = &Shape {
                    noun: $noun,
                    help: concat!($($help),+).trim_ascii(),
                    keys: &[$(
                        Key::new(
                            stringify!($key),
                            $label,
                            concat!($($key_help),+),
                            <$value as Value>::FORM,
                            <$value as Value>::TYPE,
                        )
                        $($(.$option($($argument)?))+)?
                    ),*],
                };

                fn from_slots(header: Span, slots: &mut Slots, reader: &mut Reader<'_>) -> Self {
                    let mut record = $name { header, $($key: slots.read_next(reader),)* };

                    // A key that was typed below one of the record's parts has been reported.
                    let mut keys = Self::SHAPE.keys.iter();
                    $(if keys.next().is_some_and(|key| reader.strayed.contains(&key.name)) {
                        record.$key.excuse();
                    })*
                    record
                }

                fn has_broken_key(&self) -> bool {
                    [$(self.$key.is_broken()),*].contains(&true)
                }

                fn absent_keys(&self) -> impl Iterator<Item = &'static Key> {
                    let keys = Self::SHAPE.keys.iter().zip([$(self.$key.is_absent()),*]);
                    keys.filter(|(_, is_absent)| *is_absent).map(|(key, _)| key)
                }
            }

            impl Value for $name {
                const TYPE: ValueType = ValueType::Record(Self::SHAPE);

                fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Self> {
                    Self::from_toml(toml, reader)
                }
            }
        };
    };
}
pub(crate) use record;

pub trait Record: Sized {
    const SHAPE: &'static Shape;

    fn from_slots(header: Span, slots: &mut Slots, reader: &mut Reader<'_>) -> Self;

    /// Whether one of its keys could not be read.
    fn has_broken_key(&self) -> bool;

    /// The keys that the author left out.
    fn absent_keys(&self) -> impl Iterator<Item = &'static Key>;

    fn from_toml(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        match (toml.get_ref(), Self::SHAPE.shorthand()) {
            (DeValue::Table(table), _) => Some(read_keys(table, toml.span(), reader)),
            (DeValue::String(_), Some(key)) => Some(read_shorthand(key, toml, reader)),
            // An area's key may be typed as a number.
            (DeValue::Integer(_), Some(key)) if matches!(key.value, ValueType::Reference(_)) => {
                Some(read_shorthand(key, toml, reader))
            }
            (DeValue::Array(_), _) if let Some(key) = Self::SHAPE.list_shorthand() => {
                Some(read_shorthand(key, toml, reader))
            }
            _ => {
                let keys = Self::SHAPE.keys.iter().take(3);
                let example = joined(keys.map(|key| format!("{} = …", key.name)), ", ");
                let record = with_article(Self::SHAPE.noun);
                reader.wrong_type(toml, &format!("{record} with its keys: {{ {example} }}"))
            }
        }
    }
}

pub fn read_keys<R: Record>(
    table: &DeTable<'_>,
    header: Range<usize>,
    reader: &mut Reader<'_>,
) -> R {
    let mut slots = Slots::new(R::SHAPE);
    let mut unknown = Vec::new();
    for (key, value) in table {
        let given = (reader.span(key.span()), value);
        match slots.named(key.get_ref()) {
            Some(slot) => slot.given = Some(given),
            None => unknown.push((key.get_ref(), given)),
        }
    }

    for (typed, given) in unknown {
        let fault = slots.take_unknown(typed, given, reader);
        reader.report(fault);
    }
    for damaged in reader.damaged_keys(header.start) {
        slots.excuse_damaged(damaged, reader);
    }
    slots.into_record(reader.span(header), reader)
}

fn read_shorthand<R: Record>(key: &Key, toml: &Toml<'_>, reader: &mut Reader<'_>) -> R {
    let span = reader.span(toml.span());
    let mut slots = Slots::new(R::SHAPE);
    if let Some(slot) = slots.named(key.name) {
        slot.given = Some((span, toml));
    }
    slots.into_record(span, reader)
}

pub fn missing_key(header: Span, shape: &Shape, name: &'static str) -> Diagnostic {
    let help = shape.key(name).map_or("", |key| key.help);
    MISSING_KEY
        .at(
            header,
            format!("this {} has no `{name}`", shape.noun),
            format!("Add `{name}`. {help}"),
        )
        .lacking(name)
}

/// What the author wrote for each key of one record, before the values are read.
pub struct Slots<'a, 'i> {
    shape: &'static Shape,
    slots: Vec<Slot<'a, 'i>>,
    next: usize,
    /// Keys of the enclosing record that were typed below this one's header.
    strayed: Vec<&'static str>,
}

#[derive(Clone, Copy, Default)]
struct Slot<'a, 'i> {
    /// The key's place, and its value.
    given: Option<(Span, &'a Toml<'i>)>,
    /// A fault has been reported that may be why the key is absent, or its value incomplete.
    excused: bool,
}

impl<'a, 'i> Slots<'a, 'i> {
    fn new(shape: &'static Shape) -> Self {
        Slots {
            shape,
            slots: vec![Slot::default(); shape.keys.len()],
            next: 0,
            strayed: Vec::new(),
        }
    }

    fn named(&mut self, name: &str) -> Option<&mut Slot<'a, 'i>> {
        Some(&mut self.slots[self.shape.position(name)?])
    }

    /// The fault for a key that the record lacks. Its value is read if it is clear what was meant.
    fn take_unknown(
        &mut self,
        typed: &str,
        (span, value): (Span, &'a Toml<'i>),
        reader: &Reader<'_>,
    ) -> Diagnostic {
        let shape = self.shape;
        if let Some((owner, key)) = stray_from(typed, shape, &reader.enclosing) {
            self.strayed.push(key);
            return stray_key(span, key, shape, owner);
        }

        let Some(meant) = meant_key(typed, shape) else {
            return unknown_key(span, typed, None, shape);
        };
        let (key, slot) = (&shape.keys[meant.at], &mut self.slots[meant.at]);
        let has_room = slot
            .given
            .is_none_or(|(_, taken)| can_join(taken, value, reader.text));

        // Without its name, an entry would be lost to every link.
        let is_clear = meant.is_certain || (typed.len() > 2 && key.name == "name");
        if is_clear && slot.given.is_none() {
            slot.given = Some((span, value));
        } else {
            slot.excused = true;
        }

        let mut fault = unknown_key(span, typed, Some(key), shape);
        if has_room && meant.is_certain {
            fault = fault.fix(span, key.name);
        } else if key.form == Form::Rows && Roll::parse(typed).is_ok() {
            let start = Span {
                end: span.start,
                ..span
            };
            fault = fault.fix(start, format!("{}.", key.name));
        } else if has_room {
            fault = fault.guess(Some(key.name));
        }
        mend_everywhere(fault, typed, value, reader.text)
    }

    /// Nothing more is said about a key whose line is not TOML.
    fn excuse_damaged(&mut self, typed: &str, reader: &Reader<'_>) {
        if let Some(meant) = meant_key(typed, self.shape) {
            self.slots[meant.at].excused = true;
        } else if let Some((_, key)) = stray_from(typed, self.shape, &reader.enclosing) {
            self.strayed.push(key);
        }
    }

    fn into_record<R: Record>(mut self, header: Span, reader: &mut Reader<'_>) -> R {
        let outer_strays = std::mem::take(&mut reader.strayed);
        reader.enclosing.push(self.shape);
        let record = R::from_slots(header, &mut self, reader);
        reader.enclosing.pop();

        for key in record.absent_keys() {
            if key.need == Need::Required {
                reader.report(missing_key(header, self.shape, key.name));
            }
        }
        reader.strayed = outer_strays;
        reader.strayed.append(&mut self.strayed);
        record
    }

    /// Reads the value of each key in turn.
    pub fn read_next<T: Value>(&mut self, reader: &mut Reader<'_>) -> Field<T> {
        let (key, slot) = (&self.shape.keys[self.next], self.slots[self.next]);
        self.next += 1;

        let (key_span, toml) = match slot.given {
            Some(given) => given,
            None if slot.excused => return Field::Broken,
            None => return Field::Absent,
        };
        let outer = (reader.key, reader.declared);
        (reader.key, reader.declared) = (key.name, key.value);
        let value = T::read(toml, reader);
        (reader.key, reader.declared) = outer;

        let Some(mut value) = value else {
            return Field::Broken;
        };
        if slot.excused {
            value.mark_incomplete();
        }
        Field::Given {
            key: key_span,
            span: reader.span(toml.span()),
            value,
        }
    }
}
