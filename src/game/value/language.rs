//! What follows from a language's code, such as `pt-BR`.

/// The code without its script and region.
pub fn base(code: &str) -> &str {
    code.split('-').next().unwrap_or(code)
}

/// Whether the code names this script or region.
pub fn has_part(code: &str, part: &str) -> bool {
    let mut parts = code.split('-').skip(1);
    parts.any(|own| own.eq_ignore_ascii_case(part))
}

pub fn is_right_to_left(code: &str) -> bool {
    const LANGUAGES: [&str; 14] = [
        "ar", "arc", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi",
    ];
    let has_script = |script| has_part(code, script);
    has_script("Arab")
        || has_script("Hebr")
        || LANGUAGES.contains(&base(code)) && !has_script("Latn")
}

/// A plural form, as Unicode's CLDR names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plural {
    Zero,
    One,
    Two,
    Few,
    Many,
    Other,
}

impl Plural {
    pub const ALL: [Plural; 6] = {
        use Plural::*;
        [Zero, One, Two, Few, Many, Other]
    };

    /// From here on, a count has the form of the one that is a hundred less.
    pub const CYCLE_END: u64 = 200;

    pub fn word(self) -> &'static str {
        ["zero", "one", "two", "few", "many", "other"][self as usize]
    }

    /// Those that a language has. Every language has `other`, if only for fractions.
    pub fn all_of(code: &str) -> Vec<Plural> {
        let is_used = |form: &Plural| {
            *form == Plural::Other || (0..Self::CYCLE_END).any(|n| Plural::of(n, code) == *form)
        };
        Plural::ALL.into_iter().filter(is_used).collect()
    }

    /// CLDR's rules for whole numbers below a million. An unknown language counts as English does.
    pub fn of(count: u64, code: &str) -> Plural {
        use Plural::*;

        let (units, tens) = (count % 10, count % 100);
        let ends_in_one = units == 1 && tens != 11;
        let ends_in_few = matches!(units, 2..=4) && !matches!(tens, 12..=14);
        match base(code) {
            "bo" | "id" | "ig" | "ja" | "jv" | "km" | "ko" | "lo" | "ms" | "my" | "th" | "vi"
            | "yo" | "yue" | "zh" => Other,
            "am" | "bn" | "fa" | "fr" | "gu" | "hi" | "hy" | "kn" | "pa" | "si" | "zu"
                if count == 0 =>
            {
                One
            }
            "pt" if count == 0 && !has_part(code, "PT") => One,
            "be" | "bs" | "hr" | "is" | "lt" | "lv" | "mk" | "ru" | "sr" | "uk" if ends_in_one => {
                One
            }
            "be" | "bs" | "hr" | "pl" | "ru" | "sr" | "uk" if ends_in_few => Few,
            "be" | "pl" | "ru" | "uk" if count != 1 => Many,
            "cs" | "sk" if matches!(count, 2..=4) => Few,
            "lt" if units > 1 && !matches!(tens, 11..=19) => Few,
            "lv" if units == 0 || matches!(tens, 11..=19) => Zero,
            "ro" if count == 0 || count > 1 && matches!(tens, 1..=19) => Few,
            "fil" | "tl" if !matches!(units, 4 | 6 | 9) => One,
            "he" | "iw" | "se" if count == 2 => Two,
            "sl" => match tens {
                1 => One,
                2 => Two,
                3 | 4 => Few,
                _ => Other,
            },
            "ar" => match (count, tens) {
                (0..=2, _) => Plural::ALL[count as usize],
                (_, 3..=10) => Few,
                (_, 11..) => Many,
                _ => Other,
            },
            "cy" => match count {
                0..=3 => Plural::ALL[count as usize],
                6 => Many,
                _ => Other,
            },
            "ga" => match count {
                1 => One,
                2 => Two,
                3..=6 => Few,
                7..=10 => Many,
                _ => Other,
            },
            "gd" => match count {
                1 | 11 => One,
                2 | 12 => Two,
                3..=19 => Few,
                _ => Other,
            },
            _ if count == 1 => One,
            _ => Other,
        }
    }
}
