//! Binds a level tag to the adversary named before it, and to their count.

use std::ops::Range;

use super::count::{self, Count, Doubt};
use super::scope::{Referent, Scope};
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::game::model::table::Mention;
use crate::game::prose::rich::Address;
use crate::game::prose::{BARRIER, one_line};
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::level_tag::{Flaw, LevelTag};

/// A link, and the entry that it leads to.
pub struct Linked<'a> {
    pub range: Range<usize>,
    pub target: Option<&'a Referent>,
    /// The chapter or heading that it leads to instead.
    pub address: Option<Address>,
    pub label: String,
}

/// A level tag, as it was read with the words before it.
#[derive(Debug)]
pub struct Reading {
    pub mention: Mention,
    pub doubt: Option<Doubt>,
    /// Whether it stands in a row, where it is rolled.
    pub is_rolled: bool,
}

/// `before` is all the text up to the tag, and `link` the last link in it.
pub fn read(before: &str, link: Option<&Linked<'_>>, tag: &LevelTag, scope: &Scope) -> Reading {
    let before = before.trim_end();
    let is_right_before = |link: &&Linked<'_>| {
        matches!(
            before.get(link.range.end..),
            Some("" | "'s" | "’s" | "'" | "’")
        )
    };
    let own_link = link.filter(is_right_before);
    let (start, adversary, label) = match own_link {
        Some(link) => {
            let adversary = link.target.filter(|target| target.kind == Kind::Adversary);
            (link.range.start, adversary, link.label.clone())
        }
        None => {
            let after_link = link.map_or(0, |link| link.range.end.min(before.len()));
            let (start, adversary) = named_in_words(&before[after_link..], scope);
            let start = after_link + start;
            (start, adversary, one_line(&before[start..]))
        }
    };

    let is_plural = label.ends_with(['s', 'S'])
        || label.ends_with("men")
        || adversary.is_some_and(|adversary| !adversary.name.eq_ignore_ascii_case(&label));
    let (count, doubt) = match &tag.count {
        Some(count) => (count.clone(), None),
        None => match count::before_name(&before[..start], is_plural) {
            Count::Absent => (Dice::flat(1), None),
            Count::Sure(count) => (count, None),
            Count::Doubtful(doubt) => (Dice::flat(1), Some(doubt)),
        },
    };
    let mention = Mention {
        id: adversary.map(|adversary| adversary.id.clone()),
        label,
        inferred: own_link.is_none() && adversary.is_some(),
        count,
        level: tag.level,
        class: tag.class,
        column: None,
    };
    Reading {
        mention,
        doubt,
        is_rolled: false,
    }
}

/// The level tags of a row's title, which is plain text. `typed` is the title as it stands at
/// `span`.
pub fn in_title(
    title: &str,
    typed: &str,
    span: Span,
    scope: &Scope,
) -> Vec<At<Result<Reading, Flaw>>> {
    let title = title.replace("[[", "").replace("]]", "");
    let (mut tags, mut searched) = (Vec::new(), 0);
    for (at, _) in title.match_indices('(') {
        let Some(len) = title[at..].find(')') else {
            break;
        };
        let Some(tag) = LevelTag::parse(&title[at + 1..at + len]) else {
            continue;
        };

        // Escapes or doubled spaces may keep it from being found as typed.
        let mut place = span;
        if let Some(skipped) = typed[searched..].find(&title[at..=at + len]) {
            let start = span.start as usize + searched + skipped;
            place = Span::new(span.file, start..start + len + 1);
            searched += skipped + len + 1;
        }
        tags.push(At {
            value: tag.map(|tag| read(&title[..at], None, &tag, scope)),
            span: place,
        });
    }
    tags
}

/// Whom a row brings, from the tags of its title and of its text. Those in both count once.
pub fn of_row(title: &mut [At<Result<Reading, Flaw>>], text: &mut [At<Reading>]) -> Vec<Mention> {
    let mut in_text = Vec::new();
    for At { value: reading, .. } in text {
        reading.is_rolled = true;
        in_text.push(reading.mention.clone());
    }

    let mut in_title = Vec::new();
    for reading in title.iter_mut().filter_map(|tag| tag.value.as_mut().ok()) {
        let mention = &reading.mention;
        let is_same = |other: &&mut Mention| {
            (&other.id, other.level, other.class) == (&mention.id, mention.level, mention.class)
                && (mention.id.is_some() || other.label.eq_ignore_ascii_case(&mention.label))
        };
        match in_text.iter_mut().find(is_same) {
            Some(same) if same.count != Dice::flat(1) => continue,
            Some(same) => same.count = mention.count.clone(),
            None => in_title.push(mention.clone()),
        }
        reading.is_rolled = true;
    }
    in_text.splice(0..0, in_title);
    in_text
}

/// Where the name starts that ends `text`, and its adversary if it is one's.
fn named_in_words<'a>(text: &str, scope: &'a Scope) -> (usize, Option<&'a Referent>) {
    let starts = word_starts(text, scope.longest_name().clamp(4, 12));
    for &start in starts.iter().rev() {
        if let Some(adversary) = scope.adversary_called(&text[start..]) {
            return (start, Some(adversary));
        }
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
            && !count::is_count(word)
    };
    let start = starts.iter().take_while(is_title).last().or(starts.first());
    (start.copied().unwrap_or(text.len()), None)
}

/// Where the last few words start, from the last one back. There are none unless a word ends the
/// text.
fn word_starts(text: &str, most: usize) -> Vec<usize> {
    let mut starts = Vec::new();
    if !text.ends_with(|c: char| c.is_alphanumeric() || !c.is_ascii() && !"…—–”".contains(c))
    {
        return starts;
    }

    let parts_words = |c: char| c.is_whitespace() || "(\"“—–/".contains(c);
    let mut chars = text
        .char_indices()
        .rev()
        .take(limits::NAME_CHARS)
        .take_while(|(_, c)| *c != BARRIER)
        .peekable();
    while starts.len() < most
        && let Some((at, c)) = chars.next()
    {
        if !parts_words(c) && chars.peek().is_none_or(|(_, before)| parts_words(*before)) {
            starts.push(at);
        }
    }
    starts
}
