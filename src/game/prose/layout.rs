//! What an author can say about how a block is set.

use crate::game::value::is_digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callout {
    Read,
    Secret,
    Handout,
    Sidebar,
}

impl Callout {
    /// What stands in `[!secret]`. A word that it does not know is also a sidebar's.
    pub fn parse(word: &str) -> Option<Callout> {
        let all = [
            Callout::Read,
            Callout::Secret,
            Callout::Handout,
            Callout::Sidebar,
        ];
        if word
            .replace(['-', '_', ' '], "")
            .eq_ignore_ascii_case("readaloud")
        {
            return Some(Callout::Read);
        }
        all.into_iter().find(|sort| {
            sort.marker().eq_ignore_ascii_case(word) || sort.word().eq_ignore_ascii_case(word)
        })
    }

    pub fn marker(self) -> &'static str {
        match self {
            Callout::Sidebar => "note",
            other => other.word(),
        }
    }

    /// As templates know it.
    pub fn word(self) -> &'static str {
        match self {
            Callout::Read => "read",
            Callout::Secret => "secret",
            Callout::Handout => "handout",
            Callout::Sidebar => "sidebar",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    Page,
    Column,
}

impl Break {
    /// Also takes Homebrewery's and LaTeX's longer names.
    pub fn parse(line: &str) -> Option<Break> {
        match line.strip_prefix('\\')?.to_ascii_lowercase().as_str() {
            "page" | "pagebreak" | "newpage" => Some(Break::Page),
            "column" | "columnbreak" => Some(Break::Column),
            _ => None,
        }
    }

    pub fn command(self) -> &'static str {
        match self {
            Break::Page => "\\page",
            Break::Column => "\\column",
        }
    }

    /// As templates know it.
    pub fn word(self) -> &'static str {
        &self.command()[1..]
    }
}

/// How much room a picture or an entry is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    #[default]
    Column,
    /// Across all the columns.
    Wide,
    /// On a page of its own.
    Page,
}

impl Placement {
    /// As templates know it.
    pub fn word(self) -> &'static str {
        match self {
            Placement::Column => "column",
            Placement::Wide => "wide",
            Placement::Page => "page",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    /// In percent of the room that it is given, from 1 to 100.
    pub width: Option<u8>,
    pub placement: Placement,
}

impl Figure {
    /// Reads what stands in `{width=50% .wide}`.
    pub fn parse(attributes: &str) -> Option<Figure> {
        let attributes = attributes.to_ascii_lowercase().replace(':', "=");
        let attributes = attributes.replace(" =", "=").replace("= ", "=");
        let attributes = attributes.replace(" %", "%");
        let mut figure = Figure::default();
        for word in attributes.split([' ', ',']).filter(|word| !word.is_empty()) {
            match word.trim_start_matches('.') {
                "wide" => figure.placement = Placement::Wide,
                "page" => figure.placement = Placement::Page,
                other => figure.width = Some(percent(other.strip_prefix("width=")?)?),
            }
        }
        (figure != Figure::default()).then_some(figure)
    }
}

fn percent(text: &str) -> Option<u8> {
    let number = text.trim_matches(['"', '\'']).strip_suffix('%')?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let width = whole.parse().ok().filter(|_| is_digits(fraction))?;
    (1..=100).contains(&width).then_some(width)
}
