//! Colours, and how well one can be read on another.

use std::fmt;

/// The least contrast that WCAG accepts for running text.
pub const LEGIBLE: f64 = 4.5;
/// What a colour of our choosing has, so that it stays legible on the page's tints.
const AMPLE: f64 = 6.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const BLACK: Rgb = Rgb([0; 3]);
    const WHITE: Rgb = Rgb([0xff; 3]);

    /// Reads `#rrggbb`.
    pub fn parse(text: &str) -> Option<Rgb> {
        let [_, red, green, blue] = u32::from_str_radix(text.strip_prefix('#')?, 16)
            .ok()?
            .to_be_bytes();
        Some(Rgb([red, green, blue]))
    }

    /// WCAG's ratio, from 1 to 21.
    pub fn contrast(self, other: Rgb) -> f64 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    pub fn is_dark(self) -> bool {
        self.contrast(Rgb::WHITE) > self.contrast(Rgb::BLACK)
    }

    /// This colour, made just light or dark enough to be read with ease on `ground`.
    pub fn legible_on(self, ground: Rgb) -> Rgb {
        let end = if ground.is_dark() {
            Rgb::WHITE
        } else {
            Rgb::BLACK
        };
        (0..=50)
            .map(|step| self.mixed(end, f64::from(step) / 50.0))
            .find(|colour| colour.contrast(ground) >= AMPLE)
            .unwrap_or(end)
    }

    fn mixed(self, other: Rgb, share: f64) -> Rgb {
        Rgb(std::array::from_fn(|at| {
            let (from, to) = (f64::from(self.0[at]), f64::from(other.0[at]));
            (from + (to - from) * share).round() as u8
        }))
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            dim if dim <= 0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The three colours of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub accent: Rgb,
    pub background: Rgb,
    pub text: Rgb,
}

impl Palette {
    pub const LIGHT: Palette = Palette {
        accent: Rgb([0x8a, 0x3b, 0x12]),
        background: Rgb([0xfb, 0xf5, 0xe6]),
        text: Rgb([0x2b, 0x21, 0x18]),
    };
    pub const DARK: Palette = Palette {
        accent: Rgb([0xf0, 0xa8, 0x6e]),
        background: Rgb([0x1c, 0x18, 0x15]),
        text: Rgb([0xec, 0xe4, 0xd4]),
    };

    /// Keeps the colours that are given, and picks the others to be legible with them.
    pub fn around(accent: Option<Rgb>, background: Option<Rgb>, text: Option<Rgb>) -> Palette {
        let background = background.unwrap_or(match text {
            Some(text) if text.contrast(Palette::LIGHT.background) < LEGIBLE => {
                Palette::for_ground(text.is_dark())
                    .background
                    .legible_on(text)
            }
            _ => Palette::LIGHT.background,
        });
        let usual = Palette::for_ground(!background.is_dark());
        Palette {
            accent: accent.unwrap_or(usual.accent.legible_on(background)),
            background,
            text: text.unwrap_or(usual.text.legible_on(background)),
        }
    }

    /// A browser prints no background.
    pub fn on_white(self) -> Palette {
        let text = match self.background.is_dark() {
            true => Palette::LIGHT.text,
            false => self.text,
        };
        Palette {
            accent: self.accent.legible_on(Rgb::WHITE),
            background: Rgb::WHITE,
            text: text.legible_on(Rgb::WHITE),
        }
    }

    fn for_ground(is_light: bool) -> Palette {
        if is_light {
            Palette::LIGHT
        } else {
            Palette::DARK
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_is_wcags() {
        let ratio = |one, other| {
            Rgb::parse(one)
                .unwrap()
                .contrast(Rgb::parse(other).unwrap())
        };
        assert_eq!(ratio("#000000", "#ffffff").round(), 21.0);
        assert_eq!(format!("{:.2}", ratio("#767676", "#ffffff")), "4.54");
    }

    #[test]
    fn whatever_is_left_out_is_legible_with_any_page_or_text() {
        assert_eq!(Palette::around(None, None, None), Palette::LIGHT);
        for number in 0..4096_u16 {
            let given = Rgb([8, 4, 0].map(|shift| ((number >> shift) & 15) as u8 * 17));
            let by_page = Palette::around(None, Some(given), None);
            let by_text = Palette::around(None, None, Some(given));
            assert_eq!((by_page.background, by_text.text), (given, given));
            for it in [by_page, by_text, by_page.on_white(), by_text.on_white()] {
                assert!(it.text.contrast(it.background) >= LEGIBLE, "{it:?}");
                assert!(it.accent.contrast(it.background) >= LEGIBLE, "{it:?}");
            }
        }
    }
}
