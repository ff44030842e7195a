//! Which key a label, a heading or the title of a column means.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::printed;
use crate::author::import::draft::values::can_import;
use crate::author::import::notes::Notes;
use crate::compile::parse::keys::{Key, Need, Shape, ValueType};
use crate::compile::parse::kinds::shape_of;
use crate::game::value::id::{Kind, slug};

/// Titles that name a key in a spreadsheet, beside its name, its label and its synonyms.
const SHORT_FORMS: &[(&str, &str)] = &[
    ("adversary", "name"),
    ("adversary-name", "name"),
    ("monster", "name"),
    ("creature", "name"),
    ("item", "name"),
    ("item-name", "name"),
    ("effect", "description"),
    ("level-range", "level"),
    ("lvl", "level"),
    ("atk", "attack"),
    ("def", "defense"),
    ("defence", "defense"),
];

type Spellings = HashMap<String, &'static Key>;

static ADVERSARY: LazyLock<Spellings> = LazyLock::new(|| spellings(shape_of(Kind::Adversary)));
static ITEM: LazyLock<Spellings> = LazyLock::new(|| spellings(shape_of(Kind::Item)));

fn spellings(shape: &'static Shape) -> Spellings {
    let mut spellings = Spellings::new();
    for key in shape.keys.iter().filter(|key| can_import(key)) {
        let short_forms = SHORT_FORMS.iter().filter(|(_, name)| *name == key.name);
        let mut words = vec![key.name, key.label];
        words.extend(short_forms.map(|(word, _)| *word));
        // Another game's Damage or AC is not on this game's scale.
        if !matches!(key.value, ValueType::Number { .. } | ValueType::Dice(_)) {
            words.extend(key.synonyms());
        }
        spellings.extend(words.into_iter().map(|word| (stem(word), key)));
    }
    spellings
}

/// What a word shares with its plural.
fn stem(label: &str) -> String {
    let slug = slug(&label.replace('_', " "));
    match slug.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => slug.strip_suffix('s').unwrap_or(&slug).into(),
    }
}

pub fn adversary_key(label: &str) -> Option<&'static Key> {
    ADVERSARY.get(&stem(label)).copied()
}

pub fn item_key(label: &str) -> Option<&'static Key> {
    ITEM.get(&stem(label)).copied()
}

/// The stat that a label names: one of the keys that a stat block prints with a value.
pub fn stat(label: &str) -> Option<&'static Key> {
    let key = adversary_key(label)?;
    let is_number = matches!(key.value, ValueType::Number { .. } | ValueType::Attempts);
    (key.need == Need::Stat || is_number && !key.label.contains(' ')).then_some(key)
}

/// Courage stands among the stats, though it is no key.
pub fn is_stat_or_courage(label: &str) -> bool {
    stat(label).is_some() || printed::is_courage_label(label)
}

/// Whether this is a Courage and its value. If so, says why it is not imported.
pub fn is_courage(text: &str, line: usize, notes: &mut Notes) -> bool {
    let is_courage =
        pattern!(r"(?i)^courage[ :=]+[0-9](?:[0-9d+ ()/,–-]|\b[gbc]\b)*\.?$").is_match(text);
    if is_courage {
        notes.doubt(
            line,
            "Courage follows from Level and Class, so this is kept as a comment",
            text,
        );
    }
    is_courage
}

/// What stands below a heading in a stat block.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Abilities,
    /// The heading above all of the advice for the GM.
    Guidance,
    /// The text of the key of this name.
    Prose(&'static str),
}

impl Section {
    pub const DESCRIPTION: Section = Section::Prose("description");
    pub const VULNERABILITIES: Section = Section::Prose("vulnerabilities");
}

/// What a heading such as `Abilities` stands for. The SRD itself has `Abilites`.
pub fn section(text: &str) -> Option<Section> {
    static HEADINGS: LazyLock<Vec<(String, Section)>> = LazyLock::new(headings);
    if text.len() > 30 || text.ends_with('.') {
        return None;
    }
    let typed = text.trim_end_matches(':').to_lowercase();
    let typed = typed.strip_prefix("special ").unwrap_or(&typed);
    let is_meant = |heading: &str, section: Section| {
        let is_long = matches!(section, Section::Abilities | Section::VULNERABILITIES);
        typed == heading
            || is_long
                && typed.len().abs_diff(heading.len()) <= 2
                && (strsim::osa_distance(typed, heading) <= 1 || typed == stem(heading))
    };
    let found = HEADINGS
        .iter()
        .find(|(heading, section)| is_meant(heading, *section));
    found.map(|(_, section)| *section)
}

fn headings() -> Vec<(String, Section)> {
    let mut headings = vec![(
        printed::guidance_heading().to_lowercase(),
        Section::Guidance,
    )];
    for key in shape_of(Kind::Adversary).keys {
        if key.is_prose() {
            headings.push((key.label.to_lowercase(), Section::Prose(key.name)));
        } else if key.is_list_of_records() {
            headings.push((key.label.to_lowercase(), Section::Abilities));
        }
    }
    headings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_leads_to_its_key() {
        for (word, name) in SHORT_FORMS {
            assert_eq!(adversary_key(word).map(|key| key.name), Some(*name));
        }
        for (kind, find) in [
            (Kind::Adversary, adversary_key as fn(_) -> _),
            (Kind::Item, item_key),
        ] {
            for key in shape_of(kind).keys.iter().filter(|key| can_import(key)) {
                assert_eq!(find(key.label).map(|found| found.name), Some(key.name));
            }
        }
    }
}
