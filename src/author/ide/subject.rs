//! The entry or trait that a piece of text names, where it is defined, and where else it is named.

use std::ops::Range;

use super::{Cursor, is_chapter, is_toml, keys};
use crate::base::source::{At, SourceFile, Span};
use crate::compile::parse::keys::{ValueType, WordList};
use crate::compile::parse::read::WORD_SEPARATORS;
use crate::compile::parse::recovery::outline::{self, Piece};
use crate::compile::pipeline::{Analysis, Tag};
use crate::compile::resolve::scope::Lookup;
use crate::game::prose::is_trait_name;
use crate::game::value::id::{Id, Kind, slug};
use crate::publish::view::links::conditions_in;

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Or a part of one.
    Entry(Id),
    /// By its slug.
    Trait(String),
}

impl Cursor<'_> {
    pub fn subject(&self) -> Option<At<Subject>> {
        let analysis = self.analysis;
        let names = analysis
            .scope
            .targets_and_parts()
            .filter_map(|target| Some((target.id.clone(), target.span?)));
        let mut linked = references(analysis)
            .map(|at| (at.value, at.span))
            .chain(names);
        if let Some((id, span)) = linked.find(|(_, span)| self.touches(*span)) {
            return Some(At {
                value: Subject::Entry(id),
                span,
            });
        }
        if let Some(At { value: tag, span }) = self.tag() {
            return Some(At {
                value: Subject::Entry(tag.mention.id.clone()?),
                span,
            });
        }
        let found = match self.prose_line() {
            Some(line) => named_in_prose(analysis, self.text(), line),
            None => listed_traits(self.source(), self.piece.as_ref()?),
        };
        let mut found = found.into_iter().map(|(range, value)| At {
            value,
            span: self.span(range),
        });
        found.find(|at| self.touches(at.span))
    }

    /// The level tag under the cursor, or after the plain words under it.
    pub(super) fn tag(&self) -> Option<At<&Tag>> {
        self.analysis.tags.iter().find_map(|tag| {
            let span = tag
                .words
                .into_iter()
                .chain([tag.span])
                .find(|span| self.touches(*span))?;
            Some(At { value: tag, span })
        })
    }
}

impl Subject {
    /// The pack that defines it.
    pub fn pack<'a>(&'a self, analysis: &'a Analysis) -> Option<&'a str> {
        match self {
            Subject::Entry(id) => Some(id.pack()),
            Subject::Trait(name) => analysis
                .book
                .find_trait(name)
                .map(|(table, _)| table.head.id.pack()),
        }
    }

    /// An entry's name, or the rows that give a trait its effect, in this pack.
    pub fn definitions(&self, analysis: &Analysis) -> Vec<Span> {
        if let Subject::Entry(id) = self {
            let target = analysis.scope.get(id);
            return target.and_then(|target| target.span).into_iter().collect();
        }
        let mut rows = Vec::new();
        each_string(analysis, |file, text, piece| {
            let is_row = piece
                .path
                .starts_with(&[Kind::TraitTable.key().into(), "rows".into()]);
            if is_row
                && let Some(inner) = &piece.inner
                && let Some((name, subject)) = traits_in(text, inner.clone()).next()
                && subject == *self
                && text[inner.start..name.start - 1].trim().is_empty()
                && !text[name.end + 1..inner.end].trim().is_empty()
            {
                rows.push(Span::new(file, name));
            }
        });
        rows
    }

    /// Where it is named, other than in its definitions.
    pub fn uses(&self, analysis: &Analysis) -> Vec<Span> {
        let links = references(analysis).filter(|at| *self == Subject::Entry(at.value.clone()));
        let mut uses: Vec<Span> = links.map(|at| at.span).collect();
        let is_own =
            |tag: &&Tag| matches!(self, Subject::Entry(id) if tag.mention.id.as_ref() == Some(id));
        uses.extend(
            analysis
                .tags
                .iter()
                .filter(is_own)
                .filter_map(|tag| tag.words),
        );
        let mut taken = [
            self.definitions(analysis),
            analysis.references.iter().map(|at| at.span).collect(),
        ]
        .concat();
        taken.sort();
        let is_free = |span: &Span| {
            let after =
                taken.partition_point(|other| (other.file, other.start) <= (span.file, span.start));
            taken[..after]
                .last()
                .is_none_or(|other| other.file != span.file || other.end <= span.start)
        };
        uses.extend(self.mentions(analysis).into_iter().filter(is_free));
        uses.sort();
        uses.dedup();
        uses
    }

    /// Traits and Conditions are named without a link.
    fn mentions(&self, analysis: &Analysis) -> Vec<Span> {
        let mut spans = Vec::new();
        if matches!(self, Subject::Entry(id) if id.kind() != Some(Kind::Condition)) {
            return spans;
        }
        let mut keep = |file, found: Vec<(Range<usize>, Subject)>| {
            let own = found.into_iter().filter(|(_, subject)| subject == self);
            spans.extend(own.map(|(range, _)| Span::new(file, range)));
        };
        each_string(analysis, |file, text, piece| {
            let source = analysis.sources.get(file);
            match piece.inner.clone() {
                Some(prose) if keys::is_prose(source, piece) => {
                    keep(file, named_in_prose(analysis, text, prose));
                }
                _ => keep(file, listed_traits(source, piece)),
            }
        });
        for (source, file) in analysis
            .sources
            .iter()
            .zip(0..)
            .filter(|(source, _)| is_chapter(analysis, source))
        {
            keep(
                file,
                named_in_prose(analysis, &source.text, 0..source.text.len()),
            );
        }
        spans
    }
}

/// Every reference. One such as `The Mill#Loft` is two: to the entry, and to its part.
pub fn references(analysis: &Analysis) -> impl Iterator<Item = At<Id>> {
    analysis
        .references
        .iter()
        .flat_map(|At { value: id, span }| {
            let at = |value, start, end| At {
                value,
                span: Span {
                    start,
                    end,
                    ..*span
                },
            };
            let Some(sign) = part_sign(analysis, id, analysis.sources.text(*span)) else {
                return [Some(at(id.clone(), span.start, span.end)), None];
            };
            let sign = span.start + sign as u32;
            let entry = (sign > span.start).then(|| at(id.entry(), span.start, sign));
            [Some(at(id.clone(), sign + 1, span.end)), entry]
        })
        .flatten()
}

/// Where the `#` stands between the names of an entry and its part, either of which may hold one.
fn part_sign(analysis: &Analysis, id: &Id, typed: &str) -> Option<usize> {
    let kind = id.part().and(id.kind())?;
    let is_entry = |name: &str| !matches!(analysis.scope.find(name, &[kind]), Lookup::Missing);
    let mut signs = typed.match_indices('#').map(|(at, _)| at);
    signs.find(|at| *at == 0 || is_entry(&typed[..*at]))
}

fn each_string(analysis: &Analysis, mut visit: impl FnMut(u32, &str, &Piece)) {
    for (source, file) in analysis
        .sources
        .iter()
        .zip(0..)
        .filter(|(source, _)| is_toml(source))
    {
        outline::walk(&source.text, |piece| {
            if piece.is_string_value() {
                visit(file, &source.text, piece);
            }
        });
    }
}

fn named_in_prose(
    analysis: &Analysis,
    text: &str,
    prose: Range<usize>,
) -> Vec<(Range<usize>, Subject)> {
    let (mut found, mut start) = (Vec::new(), prose.start);
    // Code spans name nothing.
    for (part, at) in text[prose].split('`').zip(0..) {
        if at % 2 == 0 {
            found.extend(traits_in(text, start..start + part.len()));
            found.extend(
                conditions_in(part, &analysis.book)
                    .into_iter()
                    .map(|(range, entry)| {
                        (
                            start + range.start..start + range.end,
                            Subject::Entry(entry.id().clone()),
                        )
                    }),
            );
        }
        start += part.len() + 1;
    }
    found
}

/// Each range is a name without its brackets.
fn traits_in(text: &str, prose: Range<usize>) -> impl Iterator<Item = (Range<usize>, Subject)> {
    let Range { start, end } = prose;
    text[start..end]
        .match_indices('[')
        .filter_map(move |(at, _)| {
            let (before, rest) = (&text[start..start + at], &text[start + at + 1..end]);
            let (name, after) = rest.split_at(rest.find(['[', ']'])?);
            let is_link = after
                .strip_prefix("](")
                .is_some_and(|target| !target.starts_with(char::is_numeric));
            let is_trait = after.starts_with(']')
                && !is_link
                && !before.ends_with(['[', '\\'])
                && is_trait_name(name);
            is_trait.then(|| {
                (
                    start + at + 1..start + at + 1 + name.len(),
                    Subject::Trait(slug(name)),
                )
            })
        })
}

/// The words of an item's `traits`.
fn listed_traits(file: &SourceFile, piece: &Piece) -> Vec<(Range<usize>, Subject)> {
    let value = keys::key(file, &piece.path).map(|key| key.value);
    let inner = match (value, piece.inner.clone()) {
        (Some(ValueType::Word(WordList::Traits)), Some(inner)) if piece.is_string_value() => inner,
        _ => return Vec::new(),
    };

    let mut next = inner.start;
    let word = |part: &str| {
        let start = next + part.len() - part.trim_start().len();
        next += part.len() + 1;
        (start..start + part.trim().len(), Subject::Trait(slug(part)))
    };
    file.text[inner].split(WORD_SEPARATORS).map(word).collect()
}
