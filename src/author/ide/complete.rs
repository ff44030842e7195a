//! What could be typed at the cursor.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Cursor;
use super::keys::Forms;
use crate::base::quoting;
use crate::base::words::{capitalized, shortened};
use crate::compile::parse::recovery::outline::{Piece, Role, keys_beside};
use crate::compile::resolve::scope::{ANY_KIND, Lookup, Referent};
use crate::game::model::pack::{DESCRIPTORS, SKILLS};
use crate::game::model::table::EncounterType;
use crate::game::prose::is_trait_name;
use crate::game::value::id::{Kind, slug};
use crate::game::value::keyword::Keyword;
use crate::publish::view::links::pack_title;
use crate::publish::view::stat_line;

pub struct Completion {
    pub label: String,
    pub sort: Sort,
    pub detail: String,
    /// Replaces the range that comes with it.
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Sort {
    Key,
    Keyword,
    Entry,
}

type Offer = (Range<usize>, Vec<Completion>);

fn word(label: &str, sort: Sort, detail: &str) -> Completion {
    Completion {
        label: label.into(),
        sort,
        detail: detail.into(),
        text: label.into(),
    }
}

/// Whether a name can stand between `[[` and `]]` and be read back as it is.
pub(super) fn is_linkable(name: &str) -> bool {
    !name.contains(['[', ']', '|', '/', '\\', '*', '_', '`', '<', '&'])
}

impl Cursor<'_> {
    pub fn completions(&self) -> Option<Offer> {
        if let Some(line) = self.prose_line() {
            let (range, choices) = self.in_prose(line)?;
            return Some((range, self.within_quotes(choices)));
        }
        let piece = self.piece.as_ref()?;
        let range = piece.inner.clone().unwrap_or(self.offset..self.offset);
        match piece.role {
            _ if !self.touches(self.span(range.clone())) => None,
            Role::Header => Some((self.header_range(piece), self.headers())),
            Role::Key if piece.path.is_empty() => Some((range, self.headers())),
            Role::Key => Some((range, self.keys(piece))),
            Role::Value => self.values(piece, range),
            Role::Comment => None,
        }
    }

    fn within_quotes(&self, mut choices: Vec<Completion>) -> Vec<Completion> {
        let quotes = self.piece.as_ref().map_or("", |piece| piece.quotes);
        for choice in &mut choices {
            choice.text = quoting::between(&choice.text, quotes);
        }
        choices
    }

    /// The whole header, with any closing brackets that the editor has added.
    fn header_range(&self, piece: &Piece) -> Range<usize> {
        let rest = &self.text()[self.offset..];
        let after = rest
            .trim_start_matches(|c: char| c.is_alphanumeric() || "_.".contains(c))
            .trim_start_matches(']');
        piece.table..self.text().len() - after.len()
    }

    fn headers(&self) -> Vec<Completion> {
        let root = Forms::at(self.source(), &[]);
        let header = |name: String, forms: &Forms| {
            let text = match forms.only_type()? {
                "array" if forms.keys().next().is_some() => format!("[[{name}]]"),
                "object" if !name.contains('.') => format!("[{name}]"),
                _ => return None,
            };
            Some(Completion {
                text,
                ..word(&name, Sort::Key, forms.description().unwrap_or_default())
            })
        };
        let mut headers = Vec::new();
        for key in root.keys() {
            let forms = root.child(key);
            headers.extend(header(key.into(), &forms));
            headers.extend(
                forms
                    .keys()
                    .filter_map(|part| header(format!("{key}.{part}"), &forms.child(part))),
            );
        }
        headers
    }

    fn keys(&self, piece: &Piece) -> Vec<Completion> {
        let forms = Forms::at(self.source(), &piece.path);
        let is_dotted = piece.path.len() > piece.table_depth;
        // After `rows.` comes a roll, and not a key of a row.
        if is_dotted && forms.may_be_list() {
            return Vec::new();
        }
        let given = if is_dotted {
            Vec::new()
        } else {
            keys_beside(self.text(), piece)
        };
        let after = self.text()[piece.range.end.max(self.offset)..].trim_start_matches([' ', '\t']);
        let sign = if after.starts_with(['=', '.']) || !piece.quotes.is_empty() {
            ""
        } else {
            " = "
        };
        let key = |key: &str| Completion {
            text: [key, sign].concat(),
            ..word(
                key,
                Sort::Key,
                forms.child(key).description().unwrap_or_default(),
            )
        };
        forms
            .keys()
            .filter(|key| !given.iter().any(|given| given == key))
            .map(key)
            .collect()
    }

    fn values(&self, piece: &Piece, mut range: Range<usize>) -> Option<Offer> {
        let (forms, book) = (Forms::at(self.source(), &piece.path), &self.analysis.book);
        if forms.is_flag() {
            return Some((
                range,
                vec![
                    word("true", Sort::Keyword, ""),
                    word("false", Sort::Keyword, ""),
                ],
            ));
        }
        let mut words = forms.keywords();
        if words.contains(&SKILLS[0]) {
            words.extend(book.skills().skip(SKILLS.len()));
        } else if words.contains(&DESCRIPTORS[0]) {
            words.extend(book.descriptors().skip(DESCRIPTORS.len()));
        }
        let mut choices: Vec<Completion> = words
            .iter()
            .map(|text| word(text, Sort::Keyword, ""))
            .collect();
        let key = piece.path.last()?;
        match referred_kinds(key) {
            _ if !choices.is_empty() => {}
            _ if key == "traits" => choices = self.traits(),
            Some(kinds) => choices = self.entries(&kinds, |_| true),
            None => return None,
        }
        if piece.quotes.is_empty() {
            choices
                .iter_mut()
                .for_each(|choice| choice.text = quoting::string(&choice.text));
            return Some((range, choices));
        }
        let raw = &self.text()[piece.range.clone()];
        if range.end + piece.quotes.len() > piece.range.end && !raw.is_empty() {
            // With no closing quote yet, the string runs over whatever follows the cursor.
            range.end = self.offset;
        } else if !words.is_empty() {
            let typed = &self.text()[range.start..self.offset];
            range.start = self.offset - typed.rsplit([',', '/']).next()?.trim_start().len();
            range.end = self.text()[self.offset..range.end]
                .find([',', '/'])
                .map_or(range.end, |at| self.offset + at);
        }
        Some((range, self.within_quotes(choices)))
    }

    fn in_prose(&self, line: Range<usize>) -> Option<Offer> {
        let (before, after) = (
            &self.text()[line.start..self.offset],
            &self.text()[self.offset..line.end],
        );
        let bracketed = before
            .rsplit_once('[')
            .filter(|(_, typed)| !typed.contains([']', '|']));
        let (typed, closer, mut choices) = match bracketed {
            Some((lead, typed)) if lead.ends_with('[') => {
                (typed, "]]", self.entries(ANY_KIND, is_linkable))
            }
            Some((_, typed)) if typed.is_empty() || is_trait_name(typed) => {
                (typed, "]", self.traits())
            }
            _ => return self.conditions(before),
        };
        let rest = after
            .find(['[', ']', '|'])
            .filter(|at| !after[*at..].starts_with('['));
        if rest.is_none() {
            choices.iter_mut().for_each(|choice| choice.text += closer);
        }
        Some((
            self.offset - typed.len()..self.offset + rest.unwrap_or(0),
            choices,
        ))
    }

    fn conditions(&self, before: &str) -> Option<Offer> {
        let typed = before.rsplit(|c: char| !c.is_alphanumeric()).next()?;
        if typed.is_empty() && !before.ends_with(' ') {
            return None;
        }
        let book = &self.analysis.book;
        let names: BTreeSet<String> = book.condition_names().map(str::to_uppercase).collect();
        let fitting = names.iter().filter(|name| name.starts_with(typed));
        Some((
            self.offset - typed.len()..self.offset,
            fitting
                .map(|name| word(name, Sort::Entry, "Condition"))
                .collect(),
        ))
    }

    fn traits(&self) -> Vec<Completion> {
        let book = &self.analysis.book;
        let effect = |name| {
            book.find_trait(name)
                .map(|(_, row)| shortened(&row.text.to_plain(), 100))
        };
        let names: BTreeSet<&str> = book.trait_names().collect();
        names
            .into_iter()
            .map(|name| word(name, Sort::Entry, &effect(name).unwrap_or_default()))
            .collect()
    }

    /// Each entry by its name, or by its id where the name would not lead to it.
    fn entries(&self, kinds: &[Kind], is_usable: fn(&str) -> bool) -> Vec<Completion> {
        let (scope, book) = (&self.analysis.scope, &self.analysis.book);
        let choice = |target: &Referent| {
            let Referent { id, name, .. } = target;
            let is_clear =
                matches!(scope.find(name, kinds), Lookup::Found(found) if found.id == *id);
            let mut detail = book
                .adversary(id)
                .map_or_else(|| capitalized(target.kind.noun()), stat_line);
            if !book.is_own(id) {
                detail += &format!(", from {}", pack_title(id.pack(), book));
            }
            let text = if is_clear && is_usable(name) {
                name.clone()
            } else {
                id.to_string()
            };
            Completion {
                text,
                ..word(name, Sort::Entry, &detail)
            }
        };
        scope
            .targets()
            .iter()
            .filter(|target| kinds.is_empty() || kinds.contains(&target.kind))
            .map(choice)
            .collect()
    }
}

/// The kinds of entry that a key names. `homelands` and its like say so themselves.
fn referred_kinds(key: &str) -> Option<Vec<Kind>> {
    match key {
        "extends" => Some(vec![Kind::Adversary]),
        "from" => Some(vec![Kind::TraitTable]),
        "procedure" => referred_kinds("travel"),
        "then" | "check" => Some(Kind::TABLES.into()),
        // A region has a table for each type of encounter.
        _ if EncounterType::parse(key).is_some() => Some(Kind::TABLES.into()),
        _ => {
            let is_named =
                |kind: &Kind| kind.key() == key || slug(kind.section_title()) == slug(key);
            Kind::all().find(is_named).map(|kind| vec![kind])
        }
    }
}
