//! Gives an entry a new name and keeps its id, so that other packs and saved games still find it.

use std::collections::{HashMap, HashSet};

use super::Cursor;
use super::choices::is_linkable;
use super::subject::{Subject, references};
use crate::author::fix::quoting::fit;
use crate::author::scaffold::entry_name;
use crate::base::diagnostic::Edit;
use crate::base::quoting;
use crate::base::source::{At, Span};
use crate::base::words::{plural, plural_ending, quoted, with_article};
use crate::compile::parse::recovery::outline::{keys_beside, piece_at};
use crate::compile::pipeline::Analysis;
use crate::compile::resolve::scope::{Referent, split};
use crate::game::value::id::{Id, Kind, name_key, slug};
use crate::publish::view::links::pack_title;

/// The edits that give an entry a name, and mend what refers to it. They are in order, and apart.
/// An error is a sentence for the author.
pub fn rename_entry(analysis: &Analysis, id: &Id, name: &str) -> Result<Vec<Edit>, String> {
    let renaming = Renaming::new(analysis, id)?;
    let mut edits = renaming.edits(name)?;
    if slug(name) != own_slug(id) {
        edits.extend(renaming.id_line());
    }
    edits.sort_by_key(|edit| edit.span);
    Ok(edits)
}

/// The same for an area whose name is still being typed, so that its id follows the name.
pub fn retype_part(analysis: &Analysis, id: &Id, name: &str) -> Result<Vec<Edit>, String> {
    if !is_linkable(name) {
        return Err("No link could hold this name.".into());
    }
    Renaming::new(analysis, id)?.edits(name)
}

fn own_slug(id: &Id) -> &str {
    id.part().unwrap_or(id.slug())
}

/// An entry of this pack, or a part of one.
pub struct Renaming<'a> {
    analysis: &'a Analysis,
    pub target: &'a Referent,
    /// The value of its `name`.
    name: Span,
}

impl<'a> Cursor<'a> {
    /// The entry that the text under the cursor names.
    pub fn renamed(&self) -> Result<At<Renaming<'a>>, String> {
        let Some(At {
            value: Subject::Entry(id),
            span,
        }) = self.subject()
        else {
            return Err("Put the cursor on an entry's name, or on a link to it.".into());
        };
        let value = Renaming::new(self.analysis, &id)?;
        Ok(At { value, span })
    }
}

impl<'a> Renaming<'a> {
    fn new(analysis: &'a Analysis, id: &Id) -> Result<Renaming<'a>, String> {
        let Some(target) = analysis.scope.get(id) else {
            return Err(format!("The pack has no entry {id}."));
        };
        let Some(name) = target.span else {
            let pack = pack_title(id.pack(), &analysis.book);
            return Err(format!(
                "{} belongs to {pack}, so it cannot be renamed here.",
                target.name
            ));
        };
        if target.name.is_empty() || analysis.sources.text(name).starts_with(['[', '{']) {
            let noun = target.key.as_ref().map_or("entry", |_| target.noun());
            return Err(format!("This {noun} has no `name` yet."));
        }
        Ok(Renaming {
            analysis,
            target,
            name,
        })
    }

    fn edits(&self, typed: &str) -> Result<Vec<Edit>, String> {
        let most = crate::base::limits::NAME_CHARS;
        let name = entry_name(typed).ok_or(format!(
            "A name has a letter or digit, and at most {most} characters."
        ))?;
        if let Some(rival) = self.rival(&name) {
            let kind = with_article(rival.noun());
            return Err(format!(
                "{} already stands for {kind}, {}. Choose another name.",
                quoted(&name),
                rival.id
            ));
        }
        let links: HashSet<Span> = references(self.analysis).map(|at| at.span).collect();
        let uses = Subject::Entry(self.target.id.clone()).uses(self.analysis);
        let tagged = self.tagged_words()?;
        let edit = |span: Span| {
            let text = match tagged.get(&span) {
                Some(words) => self.tagged_text(words, &name),
                None if links.contains(&span) => self.link_text(span, &name)?,
                None => name.to_uppercase(),
            };
            Some(Edit { span, text })
        };
        let mut edits: Vec<Edit> = uses.into_iter().filter_map(edit).collect();
        fit(edits.iter_mut(), &self.analysis.sources);
        edits.push(Edit {
            span: self.name,
            text: quoting::string(&name),
        });
        Ok(edits)
    }

    /// An entry that would lose its links to this name, or share them.
    fn rival(&self, name: &str) -> Option<&Referent> {
        if self.target.key.is_some() {
            let named = self
                .analysis
                .scope
                .parts()
                .find(&self.target.id.entry(), name);
            let mut named = named.into_all().into_iter();
            return named.find(|other| other.id != self.target.id);
        }

        let (name, analysis) = (slug(name), self.analysis);
        let answers = |other: &&Referent| other.id.slug() == name || slug(&other.name) == name;
        let is_used = |other: &&Referent| {
            other.span.is_some() || !Subject::Entry(other.id.clone()).uses(analysis).is_empty()
        };
        let is_new = name != slug(&self.target.name);
        analysis
            .scope
            .targets()
            .iter()
            .filter(|other| is_new && other.id != self.target.id)
            .filter(answers)
            .find(is_used)
    }

    /// Returns nothing for a reference by id or key, which stays as it is.
    fn link_text(&self, span: Span, name: &str) -> Option<String> {
        let (typed, id) = (self.analysis.sources.text(span), &self.target.id);
        let is_lower_case = typed == self.target.name.to_lowercase() && typed != self.target.name;
        if let Some(key) = &self.target.key {
            return match name {
                _ if name_key(typed) == name_key(key) => None,
                _ if !is_linkable(name) => Some(own_slug(id).into()),
                _ if is_lower_case => Some(name.to_lowercase()),
                _ => Some(name.into()),
            };
        }
        match split(typed) {
            (_, Some(_), last) => (slug(last) != id.slug()).then(|| id.to_string()),
            _ if typed == id.slug() && typed != self.target.name && !is_lower_case => None,
            _ if !is_linkable(name) => Some(id.to_string()),
            _ if is_lower_case => Some(name.to_lowercase()),
            _ => Some(name.into()),
        }
    }

    /// The plain words that name it before level tags.
    fn tagged_words(&self) -> Result<HashMap<Span, &str>, String> {
        let tags = self
            .analysis
            .tags
            .iter()
            .filter(|tag| tag.mention.id.as_ref() == Some(&self.target.id));
        let words = tags.filter_map(|tag| Some((tag.words?, tag.mention.label.as_str())));
        let whole = |(span, label): (Span, _)| {
            let typed = self.analysis.sources.text(span);
            let has_emphasis = |text: &str| text.contains(['*', '_']);
            if has_emphasis(typed) && !has_emphasis(label) {
                return Err(format!(
                    "In {}, emphasis starts or ends within the name. \
                     Put it around the whole name, then rename.",
                    quoted(typed)
                ));
            }
            Ok((span, label))
        };
        words.map(whole).collect()
    }

    /// Keeps the words plural or in lower case. A name that a tag would not find is linked.
    fn tagged_text(&self, words: &str, name: &str) -> String {
        let Referent { id, name: old, .. } = self.target;
        let is_singular = slug(words) == slug(old) || slug(words) == id.slug();
        let is_lower_case = words == words.to_lowercase() && *old != old.to_lowercase();
        let name = if is_lower_case {
            name.to_lowercase()
        } else {
            name.to_owned()
        };
        let ending = if is_singular {
            ""
        } else {
            plural_ending(&name)
        };
        let is_plain = name.ends_with(char::is_alphanumeric)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || " -'’".contains(c));
        if !is_linkable(&name) {
            format!("[[{id}]]{ending}")
        } else if !is_plain {
            format!("[[{name}]]{ending}")
        } else if is_singular {
            name
        } else {
            plural(&name)
        }
    }

    /// Spells out the id, unless the entry does already.
    fn id_line(&self) -> Option<Edit> {
        // A hex's id is its place on the map.
        if self.target.key.is_some() && self.target.kind != Kind::Location {
            return None;
        }
        let (file, end) = (
            self.analysis.sources.get(self.name.file),
            self.name.end as usize,
        );
        let piece = piece_at(&file.text, end);
        if keys_beside(&file.text, &piece)
            .iter()
            .any(|key| key == "id")
        {
            return None;
        }
        let pair = format!("id = {}", quoting::string(own_slug(&self.target.id)));
        let (at, text) = if piece.bracket.is_some() {
            (end, format!(", {pair}"))
        } else {
            let line_at = |offset: usize| file.line_range(file.position(offset).line);
            let first = &file.text[line_at(self.name.start as usize)];
            let indent = &first[..first.len() - first.trim_start().len()];
            let line_end = if file.text.contains("\r\n") {
                "\r\n"
            } else {
                "\n"
            };
            (line_at(end).end, [line_end, indent, &pair].concat())
        };
        Some(Edit {
            span: Span::new(self.name.file, at..at),
            text,
        })
    }
}
