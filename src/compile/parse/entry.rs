//! The entries of a content file.

use toml::de::{DeTable, DeValue};

use super::kinds::{Body, MANIFEST, SourceHead};
use super::read::{Reader, Toml, elements};
use super::recovery::meant_part;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INVALID_VALUE, UNKNOWN_KEY};
use crate::base::source::{At, Span};
use crate::base::words::{or_list, quoted};
use crate::game::value::id::{Kind, slug};

/// What one content file holds.
#[derive(Default)]
pub struct Content {
    pub entries: Vec<SourceEntry>,
    /// The faults that belong to no entry.
    pub faults: Vec<Diagnostic>,
    /// Slugs of names on lines that could not be read. References to them stay quiet.
    pub lost_names: Vec<String>,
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

/// What messages call an entry that has no name.
pub const NAMELESS: &str = "This entry";

impl SourceEntry {
    pub fn header(&self) -> At<Kind> {
        At {
            value: self.kind,
            span: self.head().header,
        }
    }

    pub fn head(&self) -> SourceHead<'_> {
        self.body.head()
    }

    pub fn name(&self) -> &str {
        self.head().name.text().unwrap_or(NAMELESS)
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

pub(super) fn read_all(root: &DeTable<'_>, reader: &mut Reader<'_>, content: &mut Content) {
    let mut has_loose_key = false;
    for (key, value) in root {
        let typed = key.get_ref();
        // One forgotten header leaves many keys above any entry.
        let is_loose = !reader.text[value.span()].starts_with("[[") && !value.get_ref().is_table();
        if Kind::from_key(typed).is_none() && !(is_loose && has_loose_key) {
            has_loose_key |= is_loose;
            report_unknown_kind(typed, reader.span(key.span()), value, reader);
        }
        let Some(kind) = Kind::parse(typed) else {
            content.lost_names.extend(names_under(typed, value));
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

/// The slugs of the names and ids that stand under a key which is not a kind.
fn names_under(key: &str, value: &Toml<'_>) -> Vec<String> {
    let mut names = Vec::new();
    if key == "name" {
        names.push(value);
    }
    let records = value
        .get_ref()
        .as_array()
        .map_or(std::slice::from_ref(value), |items| items);
    for record in records {
        names.extend(record.get_ref().get("name"));
        names.extend(record.get_ref().get("id"));
    }
    names
        .iter()
        .filter_map(|name| name.get_ref().as_str())
        .map(slug)
        .collect()
}

fn entry_slug(head: &SourceHead<'_>, reader: &mut Reader<'_>) -> String {
    let slug = head.id.get().map_or_else(
        || slug(head.name.text().unwrap_or_default()),
        |id| id.0.clone(),
    );
    if let Some(span) = head.name.span()
        && slug.is_empty()
        && head.id.is_absent()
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

/// A header that nearly names a kind never gets here, as it has been read as that kind.
fn report_unknown_kind(typed: &str, key: Span, value: &Toml<'_>, reader: &mut Reader<'_>) {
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
    let help = if MANIFEST.key(typed).is_some() {
        format!("[{typed}] belongs in eem.toml.")
    } else if let Some((kind, part)) =
        Kind::all().find_map(|kind| Some((kind, meant_part(typed, kind)?)))
    {
        format!(
            "Put it below the entry that it is part of, under [[{}.{part}]].",
            kind.key()
        )
    } else {
        format!(
            "An entry starts with {kinds}. If this file is not content, name it under `exclude` in \
             eem.toml."
        )
    };
    for span in headers {
        let message = format!("{} is not a kind of entry", quoted(typed));
        reader.report(UNKNOWN_KEY.at(span, message, &help));
    }
}
