//! Level tags, such as `(3xL4-B)`.

use std::fmt;

use super::dice::Dice;
use super::keyword::{AdversaryClass, Keyword};
use super::range::Levels;
use super::{Problem, squeezed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelTag {
    pub count: Option<Dice>,
    pub level: i32,
    pub class: AdversaryClass,
}

/// What is wrong with text that is nearly a level tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Only the punctuation: this is what was meant.
    Punctuation(LevelTag),
    Class,
    Count,
    TooLarge(String),
}

impl LevelTag {
    /// Reads what stands between the parentheses. `None` is for text that was never meant as a tag.
    pub fn parse(text: &str) -> Option<Result<LevelTag, Flaw>> {
        let text = squeezed(text);
        let (before, after) = text.split_once('l')?;
        let (level, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        let class_text = after.trim_start_matches(['-', ',', '/', ':', '_']);
        let count_text = before.trim_end_matches(['x', '×', '*']);
        let count = (!before.is_empty()).then(|| Dice::parse(count_text));
        let class = AdversaryClass::parse(class_text);
        let dashed = after.starts_with('-') && after.len() == class_text.len() + 1;
        let has_times = before.ends_with(['x', '×']) && before[count_text.len()..].chars().count() == 1;
        let looks_like_count = count_text.chars().all(|c| c.is_ascii_digit() || "d+-".contains(c));
        let looks_like_class = class_text.chars().all(|c| c.is_ascii_alphabetic())
            && (class.is_some() || dashed || class_text.len() == 1 || (class_text.is_empty() && has_times));
        if level.is_empty() || !looks_like_count || !looks_like_class {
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
            let tag = LevelTag { count, level, class: class.ok_or(Flaw::Class)? };
            let well_formed = dashed && class_text.len() == 1 && (before.is_empty() || has_times);
            if well_formed { Ok(tag) } else { Err(Flaw::Punctuation(tag)) }
        };
        Some(read())
    }
}

impl fmt::Display for LevelTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count.as_ref().map(|count| format!("{count}x")).unwrap_or_default();
        write!(f, "({count}L{}-{})", self.level, self.class.letter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_tags_from_near_misses_and_other_text() {
        assert_eq!(LevelTag::parse(" 1d4+1 × l1 – g").unwrap().unwrap().to_string(), "(1d4+1xL1-G)");
        for typed in ["L4B", "L4 B", "L4-Bruiser", "3L4-B"] {
            assert!(matches!(LevelTag::parse(typed), Some(Err(Flaw::Punctuation(_)))), "{typed}");
        }
        assert_eq!(LevelTag::parse("L4-X"), Some(Err(Flaw::Class)));
        assert_eq!(LevelTag::parse("0xL4-B"), Some(Err(Flaw::Count)));
        for typed in ["L4", "Level 4", "L2 cache", "all 3", "roll 1d6", "L1-4", "1"] {
            assert_eq!(LevelTag::parse(typed), None, "{typed}");
        }
    }
}
