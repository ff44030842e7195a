//! Level tags, such as `(3xL4-B)`.

use std::fmt;

use super::dice::Dice;
use super::id::Id;
use super::keyword::{AdversaryClass, Keyword};
use super::range::Levels;
use super::{Problem, is_digits, squeezed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelTag {
    pub count: Option<Dice>,
    pub level: i32,
    pub class: AdversaryClass,
    /// Known once its text is resolved. A data pack does not keep it.
    pub whom: Option<Box<Whom>>,
    /// How a book prints it whose author has words of their own for tags.
    pub respelt: Option<Box<str>>,
}

/// What the words before a level tag say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whom {
    pub adversary: Option<Id>,
    pub label: String,
    pub count: Dice,
}

/// What is wrong with text that is nearly a level tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Only the punctuation: this is what was meant.
    Punctuation(LevelTag),
    /// Several Levels or Classes, or further words.
    Crowded,
    Class,
    Count,
    TooLarge(String),
}

impl LevelTag {
    /// Reads what stands between the parentheses. `None` is for text that was never meant as a tag.
    pub fn parse(text: &str) -> Option<Result<LevelTag, Flaw>> {
        let text = squeezed(text);
        let (before, after) = text.split_once('l')?;
        let spelt_out = ["evel", "vl", "v"]
            .iter()
            .find_map(|rest| after.strip_prefix(rest));
        let after = spelt_out.unwrap_or(after);
        let (level, after) = after.split_at(
            after
                .find(|c: char| !c.is_ascii_digit())
                .unwrap_or(after.len()),
        );
        let class_text = after.trim_start_matches(['-', ',', '/', ':', '_']);
        let count_text = before.trim_end_matches(['x', '×', '*']);
        let count = (!before.is_empty()).then(|| Dice::parse(count_text));
        let class = AdversaryClass::parse(class_text);
        let dashed = after.starts_with('-') && after.len() == class_text.len() + 1;
        let has_times =
            before.ends_with(['x', '×']) && before[count_text.len()..].chars().count() == 1;
        let looks_like_count = count_text
            .chars()
            .all(|c| c.is_ascii_digit() || "d+-".contains(c));
        let looks_like_class = class_text.chars().all(|c| c.is_ascii_alphabetic())
            && (class.is_some()
                || dashed
                || class_text.len() == 1
                || (class_text.is_empty() && has_times));
        let is_class = |text: &str| AdversaryClass::parse(text).is_some();
        let is_crowded = class_text
            .split_once([',', ';', '/'])
            .is_some_and(|(first, _)| is_class(first))
            || class_text
                .split_once('-')
                .is_some_and(|(level, class)| is_digits(level) && is_class(class));
        if !level.is_empty() && looks_like_count && dashed && is_crowded {
            return Some(Err(Flaw::Crowded));
        }
        let is_plain_english = spelt_out.is_some() && !(dashed && class.is_some());
        if is_plain_english || level.is_empty() || !looks_like_count || !looks_like_class {
            return None;
        }
        let flaw = |problem| match problem {
            Problem::TooLarge(limit) => Flaw::TooLarge(limit),
            _ => Flaw::Count,
        };
        let read = || {
            let level = Levels::parse(level).map_err(flaw)?.min;
            let count = count.transpose().map_err(flaw)?;
            if count.as_ref().is_some_and(|count| count.ends().1 < 1) {
                return Err(Flaw::Count);
            }
            let tag = LevelTag {
                count,
                level,
                class: class.ok_or(Flaw::Class)?,
                whom: None,
                respelt: None,
            };
            let well_formed = spelt_out.is_none()
                && dashed
                && class_text.len() == 1
                && (before.is_empty() || has_times);
            if well_formed {
                Ok(tag)
            } else {
                Err(Flaw::Punctuation(tag))
            }
        };
        Some(read())
    }
}

impl fmt::Display for LevelTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(respelt) = &self.respelt {
            return f.write_str(respelt);
        }
        let count = self
            .count
            .as_ref()
            .map(|count| format!("{count}x"))
            .unwrap_or_default();
        write!(f, "({count}L{}-{})", self.level, self.class.letter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_tags_from_near_misses_and_other_text() {
        assert_eq!(
            LevelTag::parse(" 1d4+1 × l1 – g")
                .unwrap()
                .unwrap()
                .to_string(),
            "(1d4+1xL1-G)"
        );
        for typed in ["L4B", "L4 B", "L4-Bruiser", "3L4-B", "Lv4-B"] {
            assert!(
                matches!(LevelTag::parse(typed), Some(Err(Flaw::Punctuation(_)))),
                "{typed}"
            );
        }
        assert_eq!(LevelTag::parse("L4-X"), Some(Err(Flaw::Class)));
        assert_eq!(LevelTag::parse("0xL4-B"), Some(Err(Flaw::Count)));
        for typed in ["L2-C, L3-B", "L1-3-G", "L2-B/C", "L2-C, angry"] {
            assert_eq!(LevelTag::parse(typed), Some(Err(Flaw::Crowded)), "{typed}");
        }
        for typed in [
            "L4",
            "Level 2 Champion",
            "Level 4",
            "L2 cache",
            "all 3",
            "roll 1d6",
            "L1-4",
            "1",
        ] {
            assert_eq!(LevelTag::parse(typed), None, "{typed}");
        }
    }
}
