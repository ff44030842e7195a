//! Sizes of paper and of type, and lengths on a page. All are held in points.

use std::fmt;

use super::{Problem, squeezed};

pub const INCH: f64 = 72.0;
pub const MILLIMETRE: f64 = INCH / 25.4;

/// A longer spelling stands before its own ending.
const UNITS: [(&str, f64); 10] = [
    ("mm", MILLIMETRE),
    ("cm", 10.0 * MILLIMETRE),
    ("pt", 1.0),
    ("inches", INCH),
    ("inch", INCH),
    ("in", INCH),
    ("\"", INCH),
    ("″", INCH),
    ("”", INCH),
    ("''", INCH),
];

/// A number, and the points in its unit if it has one.
fn number_and_unit(text: &str) -> Result<(f64, Option<f64>), Problem> {
    let with_unit = |(name, unit): &(&str, f64)| Some((text.strip_suffix(name)?, Some(*unit)));
    let (number, unit) = UNITS.iter().find_map(with_unit).unwrap_or((text, None));
    if !number.chars().all(|c| matches!(c, '0'..='9' | '.' | ',')) {
        return Err(Problem::Unreadable);
    }
    let number = number.replace(',', ".").parse();
    Ok((number.map_err(|_| Problem::Unreadable)?, unit))
}

/// The size of a page once it is trimmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    width: f64,
    height: f64,
}

impl Paper {
    pub const LETTER: Paper = Paper::new(612.0, 792.0);

    const NAMED: [(&str, Paper); 4] = [
        ("Letter", Paper::LETTER),
        ("A4", Paper::new(595.28, 841.89)),
        ("A5", Paper::new(419.53, 595.28)),
        ("Digest", Paper::new(396.0, 612.0)),
    ];

    const fn new(width: f64, height: f64) -> Paper {
        Paper { width, height }
    }

    pub fn parse(text: &str) -> Result<Paper, Problem> {
        let text = squeezed(text.trim()).replace(['×', '*'], "x");
        let is_named = |(name, _): &&(&str, Paper)| name.eq_ignore_ascii_case(&text);
        if let Some((_, paper)) = Paper::NAMED.iter().find(is_named) {
            return Ok(*paper);
        }

        let (across, down) = text.split_once('x').ok_or(Problem::Unreadable)?;
        let (width, width_unit) = number_and_unit(across)?;
        let (height, height_unit) = number_and_unit(down)?;
        let unit = height_unit.or(width_unit);
        let paper = Paper::new(
            width * width_unit.or(unit).unwrap_or(INCH),
            height * unit.unwrap_or(INCH),
        );
        if paper.can_hold_a_book() {
            return Ok(paper);
        }

        let in_millimetres = Paper::new(width * MILLIMETRE, height * MILLIMETRE);
        Err(Problem::Senseless {
            reason: "Each side of a page is from 4 to 20 inches (102 to 508 mm). \
                     Numbers without a unit are inches."
                .into(),
            instead: (unit.is_none() && in_millimetres.can_hold_a_book())
                .then(|| format!("{text}mm")),
        })
    }

    fn can_hold_a_book(self) -> bool {
        let sides = 4.0 * INCH..=20.0 * INCH;
        sides.contains(&self.width) && sides.contains(&self.height)
    }

    /// Its width and height.
    pub fn points(self) -> (f64, f64) {
        (self.width, self.height)
    }

    /// Too narrow for two columns to read well.
    pub fn is_small(self) -> bool {
        self.width < 7.25 * INCH
    }

    /// As the `size` of a page in CSS.
    pub fn css(self) -> String {
        match self.to_string().to_lowercase() {
            name if matches!(name.as_str(), "letter" | "a4" | "a5") => name,
            _ => format!("{}pt {}pt", rounded(self.width), rounded(self.height)),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = Paper::NAMED.iter().find(|(_, paper)| paper == self) {
            return f.write_str(name);
        }
        let is_in_eighths = |side: f64| (side / INCH * 8.0).fract() == 0.0;
        let (name, unit) = if is_in_eighths(self.width) && is_in_eighths(self.height) {
            ("in", INCH)
        } else {
            ("mm", MILLIMETRE)
        };
        let (width, height) = (rounded(self.width / unit), rounded(self.height / unit));
        write!(f, "{width} × {height} {name}")
    }
}

/// To three places.
pub fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// A length of at most `MOST` inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length<const MOST: u8>(pub f64);

impl<const MOST: u8> Length<MOST> {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = squeezed(text.trim());
        let points = match number_and_unit(&text)? {
            (number, Some(unit)) => number * unit,
            // Nobody measures a bleed or a spine in parts of a millimetre.
            (number, None) if number < 1.0 => number * INCH,
            (_, None) => {
                return Err(Problem::senseless(format!(
                    "Say whether that is \"{text}mm\" or \"{text}in\"."
                )));
            }
        };
        if points > f64::from(MOST) * INCH {
            return Err(Problem::senseless(format!("It is at most {MOST} in.")));
        }
        Ok(Length(points))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FontSize(pub f64);

impl FontSize {
    pub fn parse(text: &str) -> Result<FontSize, Problem> {
        let (number, unit) = number_and_unit(&squeezed(text.trim()))?;
        let points = number * unit.unwrap_or(1.0);
        if !(9.0..=24.0).contains(&points) {
            return Err(Problem::senseless(
                "The text of a book is from 9 to 24 points.",
            ));
        }
        Ok(FontSize(points))
    }
}
