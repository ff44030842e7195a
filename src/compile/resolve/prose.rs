//! Resolves the links in prose, and binds each level tag to the adversary named before it.

use std::ops::Range;

use super::resolver::Resolver;
use super::scope::{ANY_KIND, Lookup, Referent, split};
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::compile::parse::read::Field;
use crate::game::model::table::Mention;
use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::prose::{BARRIER, Mark, MarkKind, Prose, one_line};
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::level_tag::LevelTag;
use crate::game::value::range::Roll;

/// A link, and the entry that it leads to.
struct Linked<'a> {
    range: Range<usize>,
    target: Option<&'a Referent>,
    label: String,
}

impl<'a> Resolver<'a> {
    /// Text that is only blanks counts as absent.
    pub fn optional_prose(&mut self, field: &'a Field<Prose>) -> Option<Rich> {
        field
            .get()
            .map(|prose| self.prose(prose, false))
            .filter(|rich| !rich.is_empty())
    }

    pub fn prose_or_empty(&mut self, field: &'a Field<Prose>) -> Rich {
        self.optional_prose(field).unwrap_or_default()
    }

    /// Outside a chapter, an embed is an ordinary link.
    pub fn prose(&mut self, prose: &'a Prose, is_chapter: bool) -> Rich {
        self.notes.prose.push(prose);
        let mut links = Vec::new();
        let mut images = Vec::new();
        for (at, mark) in prose.marks.iter().enumerate() {
            let span = || prose.span(mark.range.clone());
            match &mark.kind {
                MarkKind::Link { .. } => {
                    links.extend(self.link(prose, mark, prose.marks.get(at + 1)))
                }
                MarkKind::LevelTag(Ok(tag)) => {
                    let value = self.mention(&prose.words[..mark.range.start], links.last(), tag);
                    self.notes.level_tags.push(At {
                        value,
                        span: span(),
                    });
                }
                MarkKind::Image => images.push(span()),
                MarkKind::TooDeep => {
                    let message = format!(
                        "quotes, lists and emphasis are nested more than {} deep",
                        limits::NESTING
                    );
                    self.report(INPUT_LIMIT.at(
                        span(),
                        message,
                        "Look for stray `>`, `-` or `*` signs.",
                    ));
                }
                MarkKind::Trait
                | MarkKind::LevelTag(Err(_))
                | MarkKind::Url(_)
                | MarkKind::SurplusCells => {}
            }
        }
        if links.is_empty() && images.is_empty() {
            return prose.rich.clone();
        }
        let (mut links, mut images) = (links.into_iter(), images.into_iter());
        prose.rich.edited(&mut |node| match node {
            Node::Embed { target, label } if !is_chapter => {
                // The editor goes on to the new child, which takes the link.
                *node = Node::Group(
                    Group::Paragraph,
                    vec![Node::Entry {
                        target: target.clone(),
                        label: label.clone(),
                    }],
                );
            }
            Node::Embed { target, label } => {
                if let Some(Linked {
                    range,
                    target: Some(entry),
                    ..
                }) = links.next()
                {
                    (*target, *label) = (entry.id.to_string(), entry.name.clone());
                    self.notes.embeds.push(At {
                        value: entry.id.clone(),
                        span: prose.span(range),
                    });
                }
            }
            Node::Entry { target, label } => {
                if let Some(Linked {
                    target: Some(entry),
                    label: resolved,
                    ..
                }) = links.next()
                {
                    (*target, *label) = (entry.id.to_string(), resolved);
                }
            }
            Node::Image { path, .. } => {
                if let Some(span) = images.next() {
                    *path = self.prose_image(path, span);
                }
            }
            _ => {}
        })
    }

    fn prose_image(&mut self, typed: &str, span: Span) -> String {
        let file = &self.context.sources.get(span.file).path;
        let typed = percent_encoding::percent_decode_str(typed).decode_utf8_lossy();
        self.image(file.parent().unwrap_or(file), &typed, span)
    }

    fn link(&mut self, prose: &Prose, mark: &Mark, next: Option<&Mark>) -> Option<Linked<'a>> {
        let MarkKind::Link {
            target: typed_at,
            label,
            suffix,
        } = &mark.kind
        else {
            return None;
        };
        let typed = one_line(&prose.words[typed_at.clone()]);
        let is_tagged = next.is_some_and(|next| {
            matches!(next.kind, MarkKind::LevelTag(_))
                && prose.words[mark.range.end..next.range.start]
                    .trim()
                    .is_empty()
        });
        let is_adversary = is_tagged
            && !matches!(
                self.context.scope.find(&typed, &[Kind::Adversary]),
                Lookup::Missing
            );
        let kinds = if is_adversary {
            &[Kind::Adversary]
        } else {
            ANY_KIND
        };
        let target = self.reference(&typed, prose.span(typed_at.clone()), kinds);
        // An id is not for readers' eyes, but a name in another letter case is.
        let is_id = |target: &&Referent| {
            split(&typed).1.is_some()
                || (typed == target.id.slug() && typed != target.name.to_lowercase())
        };
        let name = target
            .filter(is_id)
            .map_or(typed.as_str(), |target| &target.name);
        let label = label.clone().unwrap_or_else(|| name.into());
        Some(Linked {
            range: mark.range.clone(),
            target,
            label: label + &prose.words[suffix.clone()],
        })
    }

    /// `before` is all the text up to the tag.
    fn mention(&self, before: &str, link: Option<&Linked<'_>>, tag: &LevelTag) -> Mention {
        let before = before.trim_end();
        let is_right_before = |link: &&Linked<'_>| {
            matches!(
                before.get(link.range.end..),
                Some("" | "'s" | "’s" | "'" | "’")
            )
        };
        let (start, id, label, inferred) = match link.filter(is_right_before) {
            Some(link) => {
                let adversary = link.target.filter(|target| target.kind == Kind::Adversary);
                (
                    link.range.start,
                    adversary.map(|target| target.id.clone()),
                    link.label.clone(),
                    false,
                )
            }
            None => {
                let after_link = link.map_or(0, |link| link.range.end.min(before.len()));
                let (start, target) = self.named_in_words(&before[after_link..]);
                let label = one_line(&before[after_link + start..]);
                (
                    after_link + start,
                    target.map(|target| target.id.clone()),
                    label,
                    target.is_some(),
                )
            }
        };
        let count = tag
            .count
            .clone()
            .or_else(|| count_ending(&before[..start]))
            .unwrap_or(Dice::flat(1));
        Mention {
            id,
            label,
            inferred,
            count,
            level: tag.level,
            class: tag.class,
        }
    }

    /// Where the name starts that ends `text`, and its adversary if it is one's.
    fn named_in_words(&self, text: &str) -> (usize, Option<&'a Referent>) {
        let scope = self.context.scope;
        let starts = word_starts(text, scope.longest_name().clamp(4, 12));
        let named = starts
            .iter()
            .rev()
            .find_map(|start| Some((*start, scope.adversary_called(&text[*start..])?)));
        if let Some((start, target)) = named {
            return (start, Some(target));
        }
        // "Old Margery" is the capitalised words; anything else is its last word.
        let is_title = |start: &&usize| {
            let word = text[**start..]
                .split_whitespace()
                .next()
                .unwrap_or_default();
            word.starts_with(char::is_uppercase)
                && word.ends_with(char::is_alphabetic)
                && !["A", "An", "The"].contains(&word)
                && count_ending(word).is_none()
        };
        (
            starts
                .iter()
                .take_while(is_title)
                .last()
                .or(starts.first())
                .copied()
                .unwrap_or(text.len()),
            None,
        )
    }
}

/// Where the last few words start, from the last one back. There are none unless a word ends the text.
fn word_starts(text: &str, most: usize) -> Vec<usize> {
    let mut starts = Vec::new();
    if !text.ends_with(|c: char| c.is_alphanumeric() || !c.is_ascii() && !"…—–”".contains(c))
    {
        return starts;
    }
    let mut chars = text
        .char_indices()
        .rev()
        .take(limits::NAME_CHARS)
        .take_while(|(_, c)| *c != BARRIER)
        .peekable();
    while let Some((at, c)) = chars.next().filter(|_| starts.len() < most) {
        let parts_words = |c: char| c.is_whitespace() || "(\"“—–/".contains(c);
        if !parts_words(c) && chars.peek().is_none_or(|(_, before)| parts_words(*before)) {
            starts.push(at);
        }
    }
    starts
}

/// The number or dice that end `text`.
fn count_ending(text: &str) -> Option<Dice> {
    const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                           sixteen seventeen eighteen nineteen twenty";
    let text = text.trim_end();
    let text = text
        .strip_suffix(['x', '×'])
        .filter(|rest| rest.trim_end().ends_with(|c: char| c.is_ascii_digit()))
        .map_or(text, str::trim_end);
    let starts = word_starts(text, 3);
    let last = &text[*starts.first()?..];
    let word = |back: usize| {
        starts
            .get(back)
            .and_then(|start| text[*start..].split_whitespace().next())
    };
    let is =
        |back: usize, known: &str| word(back).is_some_and(|word| word.eq_ignore_ascii_case(known));
    // "A Level 3 Bandit" is one, and the 10 of "1d4 x 10" is only part of a count.
    if ["level", "lv", "lvl", "x", "×", "*"]
        .iter()
        .any(|known| is(1, known))
    {
        return None;
    } else if is(1, "a") && is(0, "dozen") {
        return Some(Dice::flat(if is(2, "half") { 6 } else { 12 }));
    }
    let dice = |typed: &str| {
        Dice::parse(&typed.replace(',', ""))
            .ok()
            .filter(|dice| dice.ends().1 > 0)
    };
    // "1d4 + 1" is one count, and a range such as "2 to 4" is none.
    let spaced = starts
        .iter()
        .skip(1)
        .rev()
        .find_map(|start| dice(&text[*start..]).filter(|dice| !dice.is_flat_number()));
    let is_range =
        |start: &usize| Roll::parse(&text[*start..]).is_ok_and(|roll| roll.min < roll.max);
    let plain = || dice(last).filter(|_| !starts.iter().any(is_range));
    let spelled = || {
        NUMBERS
            .split(' ')
            .zip(2..)
            .find(|(word, _)| last.eq_ignore_ascii_case(word))
            .map(|(_, n)| Dice::flat(n))
    };
    spaced
        .filter(|_| !text[starts[starts.len() - 1]..].contains(", "))
        .or_else(plain)
        .or_else(spelled)
}
