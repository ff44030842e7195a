//! The entries of a content file.

use schemars::{Schema, json_schema};
use toml::de::{DeTable, DeValue};

use super::lists::{Words, elements};
use super::reader::{Reader, Toml, Value};
use super::record::{Field, Record, Shape};
use super::values::{LintCode, Name, Slug};
use super::{Content, adversary, character, item, table, travel};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INVALID_VALUE, UNKNOWN_KEY};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::source::Span;
use crate::base::words::{or_list, quoted};
use crate::game::prose::Prose;
use crate::game::value::id::{Kind, slug};

/// Declares the record of a kind of entry, with the keys that all entries have.
macro_rules! entry {
    ($(#[doc = $doc:literal])* $name:ident, $noun:literal { $($keys:tt)* }) => {
        $crate::compile::parse::record::record! {
            $(#[doc = $doc])* $name, $noun {
                /// Its name, as plain text.
                name: $crate::compile::parse::values::Name = required,
                /// A lasting id, such as "bog-eel", so that a new name breaks no link. By default it is made from the name.
                id: $crate::compile::parse::values::Slug,
                /// What it is, in Markdown.
                description: $crate::game::prose::Prose,
                $($keys)*
                /// Rules that this entry breaks on purpose, such as ["stat-outlier"].
                allow: $crate::compile::parse::lists::Words<$crate::compile::parse::values::LintCode>,
            }
        }
    };
}
pub(crate) use entry;

/// The keys that all entries have.
pub struct SourceHead<'a> {
    pub header: Span,
    pub name: &'a Field<Name>,
    pub id: &'a Field<Slug>,
    pub description: &'a Field<Prose>,
    pub allow: &'a Field<Words<LintCode>>,
}

macro_rules! source_kinds {
    ($($kind:ident($record:ty),)+) => {
        #[derive(Debug)]
        pub enum Body {
            $($kind(Box<$record>),)+
        }

        impl Body {
            fn read(kind: Kind, toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Body> {
                match kind {
                    $(Kind::$kind => <$record>::read(toml, reader).map(Box::new).map(Body::$kind),)+
                }
            }

            pub fn head(&self) -> SourceHead<'_> {
                match self {
                    $(Body::$kind(entry) => SourceHead {
                        header: entry.header,
                        name: &entry.name,
                        id: &entry.id,
                        description: &entry.description,
                        allow: &entry.allow,
                    },)+
                }
            }
        }

        pub fn shape_of(kind: Kind) -> &'static Shape {
            match kind {
                $(Kind::$kind => <$record>::SHAPE,)+
            }
        }
    };
}

source_kinds! {
    Adversary(adversary::Adversary),
    EncounterTable(table::EncounterTable),
    Table(table::Table),
    TraitTable(table::TraitTable),
    Item(item::Item),
    Condition(item::Condition),
    Folk(character::Folk),
    Homeland(character::Homeland),
    Class(character::Class),
    Region(travel::Region),
    Travel(travel::Procedure),
}

#[derive(Debug)]
pub struct SourceEntry {
    pub kind: Kind,
    pub body: Body,
    /// Empty for an entry without a usable name or id.
    pub slug: String,
    /// The faults met while reading it, to which its `allow` still applies.
    pub faults: Vec<Diagnostic>,
}

impl SourceEntry {
    pub fn head(&self) -> SourceHead<'_> {
        self.body.head()
    }

    pub fn name(&self) -> &str {
        self.head().name.text().unwrap_or("This entry")
    }

    pub fn name_span(&self) -> Span {
        self.head().name.span().unwrap_or(self.head().header)
    }

    pub fn allows(&self, code: &str) -> bool {
        self.head()
            .allow
            .values()
            .any(|allowed| allowed.0.eq_ignore_ascii_case(code))
    }
}

pub fn schema() -> Schema {
    let list = |kind: Kind| {
        let shape = shape_of(kind);
        let items = super::record::schema(shape);
        (
            kind.key().to_owned(),
            serde_json::json!({ "description": shape.doc.trim(), "type": "array", "items": items }),
        )
    };
    json_schema!({
        "title": "eemc source file",
        "description": "Entries of a Land of Eem supplement.",
        "type": "object",
        "properties": Kind::all().map(list).collect::<serde_json::Map<_, _>>(),
        "additionalProperties": false
    })
}

pub(super) fn read_all(root: &DeTable<'_>, reader: &mut Reader<'_>, content: &mut Content) {
    let mut has_loose_key = false;
    for (key, value) in root {
        let typed = key.get_ref();
        // One forgotten header leaves many keys above any entry.
        let is_loose = !reader.text[value.span()].starts_with("[[") && !value.get_ref().is_table();
        if Kind::from_key(typed).is_none()
            && !(is_loose && std::mem::replace(&mut has_loose_key, true))
        {
            report_unknown_kind(typed, reader.span(key.span()), value, reader);
        }
        let Some(kind) = Kind::parse(typed) else {
            content.lost_names.extend(
                value
                    .get_ref()
                    .as_str()
                    .filter(|_| typed == "name")
                    .map(slug),
            );
            let tomls = value
                .get_ref()
                .as_array()
                .map_or(std::slice::from_ref(value), |items| items);
            let names = tomls
                .iter()
                .flat_map(|toml| ["name", "id"].map(|key| toml.get_ref().get(key)));
            content.lost_names.extend(
                names
                    .flatten()
                    .filter_map(|name| name.get_ref().as_str())
                    .map(slug),
            );
            continue;
        };
        reader.key = kind.key();
        for toml in elements(value, reader) {
            let first_fault = reader.faults.len();
            if let Some(body) = Body::read(kind, toml, reader) {
                let slug = entry_slug(&body.head(), reader);
                content.entries.push(SourceEntry {
                    kind,
                    body,
                    slug,
                    faults: reader.faults.split_off(first_fault),
                });
            }
        }
    }
    content.entries.sort_by_key(|entry| entry.head().header);
}

fn entry_slug(head: &SourceHead<'_>, reader: &mut Reader<'_>) -> String {
    let slug = head.id.get().map_or_else(
        || slug(head.name.text().unwrap_or_default()),
        |id| id.0.clone(),
    );
    if let Some(span) = head
        .name
        .span()
        .filter(|_| slug.is_empty() && head.id.is_absent())
    {
        let help = "Give the entry an `id` too, such as id = \"mystery\".";
        reader.report(INVALID_VALUE.at(
            span,
            "this name has no letter or digit to make an id from",
            help,
        ));
    }
    slug
}

fn report_unknown_kind(typed: &str, key: Span, value: &Toml<'_>, reader: &mut Reader<'_>) {
    let certain = Kind::parse(typed).map(Kind::key);
    let by_title = Kind::all()
        .find(|kind| slug(kind.section_title()) == slug(typed))
        .map(Kind::key);
    let by_synonym = match typed.to_lowercase().trim_end_matches('s') {
        "monster" | "creature" | "critter" | "creeper" | "enemy" | "npc" => Some("adversary"),
        "ability" | "abilitie" => Some("adversary.ability"),
        "encounter" => Some("encounter_table"),
        "trait" => Some("trait_table"),
        _ => None,
    };
    let meant = certain
        .or(by_title)
        .or(by_synonym)
        .or_else(|| nearest(typed, Kind::all().map(Kind::key)));
    let kinds = or_list(Kind::all().map(|kind| format!("[[{}]]", kind.key())));
    let is_header =
        |toml: &Toml<'_>| toml.get_ref().is_table() && reader.text[toml.span()].starts_with('[');
    let headers: Vec<Span> = match value.get_ref() {
        // The key's span is that of the first header only.
        DeValue::Array(items) if items.iter().all(is_header) && !items.is_empty() => {
            let key_in = |item: &Toml<'_>| {
                let start = item.span().start + reader.text[item.span()].find(typed)?;
                Some(reader.span(start..start + typed.len()))
            };
            items
                .iter()
                .map(|item| key_in(item).unwrap_or(key))
                .collect()
        }
        DeValue::Table(_) => vec![key],
        _ => {
            let help = format!("A key belongs below the header of its entry: {kinds}.");
            return reader.report(UNKNOWN_KEY.at(
                key,
                format!("{} stands above any entry", quoted(typed)),
                help,
            ));
        }
    };
    let advice = match meant {
        Some(_) => String::new(),
        None if [
            "pack",
            "lints",
            "vocabulary",
            "dependencies",
            "release",
            "theme",
        ]
        .contains(&typed) =>
        {
            format!("[{typed}] belongs in eem.toml.")
        }
        None => format!(
            "An entry starts with {kinds}. If this file is not content, name it under `exclude` in eem.toml."
        ),
    };
    for span in headers {
        let fault = UNKNOWN_KEY.at(
            span,
            format!("{} is not a kind of entry", quoted(typed)),
            did_you_mean(meant, &advice),
        );
        reader.report(match certain {
            Some(kind) => fault.fix(span, kind),
            None => fault.guess(meant),
        });
    }
}
