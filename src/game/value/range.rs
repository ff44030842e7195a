//! Ranges of Levels, and the rolls that lead to a row.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Problem, parse_number, squeezed};
use crate::base::limits;

/// The Levels that an adversary can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Levels {
    /// The lowest Level.
    pub min: i32,
    /// The highest Level.
    pub max: i32,
}

impl Levels {
    /// What the game allows.
    pub const ALL: Levels = Levels { min: 1, max: 10 };

    pub fn parse(text: &str) -> Result<Levels, Problem> {
        let (min, max) = parse_ends(&squeezed(text), parse_number)?;
        Ok(Levels { min, max })
    }

    pub fn only(level: i32) -> Levels {
        Levels {
            min: level,
            max: level,
        }
    }

    /// The part of the range for which Courage is worked out.
    pub fn within_limit(self) -> Levels {
        let bounded = |level: i32| level.clamp(-limits::LEVEL, limits::LEVEL);
        Levels {
            min: bounded(self.min),
            max: bounded(self.max),
        }
    }

    pub fn contains(self, level: i32) -> bool {
        (self.min..=self.max).contains(&level)
    }
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Roll::closed(self.min, self.max).fmt(f)
    }
}

/// `7`, `3-5`, `12+` or `5-`. With an open end, `min` and `max` are both the number typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub min: i32,
    pub max: i32,
    pub open_min: bool,
    pub open_max: bool,
}

impl Roll {
    pub const fn closed(min: i32, max: i32) -> Roll {
        Roll {
            min,
            max,
            open_min: false,
            open_max: false,
        }
    }

    /// The lowest and highest totals that it takes.
    pub fn reach(self) -> (i32, i32) {
        (
            if self.open_min { i32::MIN } else { self.min },
            if self.open_max { i32::MAX } else { self.max },
        )
    }

    pub fn parse(text: &str) -> Result<Roll, Problem> {
        let text = squeezed(text);
        let number = |text: &str| {
            if text == "00" {
                Ok(100)
            } else {
                parse_number(text)
            }
        };
        let single = |text: &str| number(text).map(|number| Roll::closed(number, number));
        if let Some(from) = text.strip_suffix('+') {
            Ok(Roll {
                open_max: true,
                ..single(from)?
            })
        } else if let Some(up_to) = text.strip_suffix('-') {
            Ok(Roll {
                open_min: true,
                ..single(up_to)?
            })
        } else {
            parse_ends(&text, number).map(|(min, max)| Roll::closed(min, max))
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Roll {
                open_max: true,
                min,
                ..
            } => write!(f, "{min}+"),
            Roll {
                open_min: true,
                max,
                ..
            } => write!(f, "{max}-"),
            Roll { min, max, .. } if min == max => write!(f, "{min}"),
            Roll { min, max, .. } if min < 0 => write!(f, "{min} to {max}"),
            Roll { min, max, .. } => write!(f, "{min}–{max}"),
        }
    }
}

fn parse_ends(
    text: &str,
    number: impl Fn(&str) -> Result<i32, Problem>,
) -> Result<(i32, i32), Problem> {
    // A dash in first place is a minus sign.
    let dash = text
        .char_indices()
        .skip(1)
        .find(|(_, c)| *c == '-')
        .map(|(at, _)| at);
    let ends = text
        .split_once("to")
        .or(dash.map(|at| (&text[..at], &text[at + 1..])));
    let (first, second) = ends.unwrap_or((text, text));
    let (min, max) = (number(first)?, number(second)?);
    if min > max {
        let reason = "A range goes from the lower number to the higher.".into();
        return Err(Problem::Senseless {
            reason,
            instead: Some(format!("{max}-{min}")),
        });
    }
    Ok((min, max))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rolls_as_people_type_them() {
        let cases = [
            ("3 to 8", "3–8"),
            ("3—8", "3–8"),
            ("96-00", "96–100"),
            ("-1", "-1"),
            ("5–", "5-"),
        ];
        for (typed, clean) in cases
            .into_iter()
            .chain([("-3--1", "-3 to -1"), ("12 +", "12+")])
        {
            assert_eq!(Roll::parse(typed).unwrap().to_string(), clean);
        }
        assert!(matches!(Roll::parse("8-3"), Err(Problem::Senseless { .. })));
        assert!(matches!(
            Roll::parse("99999999999999999999"),
            Err(Problem::TooLarge(_))
        ));
    }
}
