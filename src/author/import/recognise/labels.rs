//! Which key a label, a heading or the title of a column means.

use crate::author::import::draft::Draft;
use crate::game::value::id::slug;

pub const STATS: [&str; 9] = [
    "level", "classes", "parley", "wrangle", "attack", "defense", "block", "dread", "actions",
];

pub const GUIDANCE: [&str; 5] = ["vulnerabilities", "social", "combat", "defeat", "victory"];

/// Each key, then the other labels and headers that mean it, as slugs.
const LABELS: &[&str] = &[
    "name adversary monster creature item item-name adversary-name title",
    "level levels level-range lvl",
    "classes class",
    "size sizes",
    "number numbers",
    "descriptors descriptor tags",
    "attack atk",
    "defense defence def",
    "actions action",
    "abilities",
    "vulnerabilities vulnerability weakness weaknesses",
    "description desc",
    "slots slot item-slots",
    "cost price",
    "traits trait",
    "usage usage-die",
    "text result results effect encounter outcome event",
    "roll die dice d no range",
    "min from low",
    "max to high",
    "parley",
    "wrangle",
    "block",
    "dread",
    "type",
    "plural",
    "social",
    "combat",
    "defeat",
    "victory",
    "charges",
    "curse",
    "table",
    "courage_per_level courage-per-level",
];

pub fn key(label: &str) -> Option<&'static str> {
    let label = slug(label);
    if let Some(found) =
        pattern!(r"^ability-?[0-9]*(?:-name|-(text|desc|description|effect))?-?[0-9]*$")
            .captures(&label)
    {
        return Some(if found.get(1).is_some() {
            "ability_text"
        } else {
            "abilities"
        });
    }
    LABELS
        .iter()
        .find(|labels| labels.split(' ').any(|found| found == label))?
        .split(' ')
        .next()
}

/// The stat that a label names. Courage is among them, though it is no key.
pub fn stat(label: &str) -> Option<&'static str> {
    key(label)
        .filter(|key| STATS.contains(key))
        .or((slug(label) == "courage").then_some("courage"))
}

/// Whether this is a Courage and its value. If so, says why it is not imported.
pub fn is_courage(text: &str, line: usize, draft: &mut Draft) -> bool {
    let is_courage =
        pattern!(r"(?i)^courage[ :=]+[0-9](?:[0-9d+ ()/,–-]|\b[gbc]\b)*\.?$").is_match(text);
    if is_courage {
        draft.notes.doubt(
            line,
            "Courage follows from Level and Class, so this is kept as a comment",
            text,
        );
    }
    is_courage
}

/// The key that a heading such as `Abilities` stands for. The SRD itself has `Abilites`.
pub fn section(text: &str) -> Option<&'static str> {
    if text.len() > 20 {
        return None;
    }
    let word = text.trim_end_matches(':').to_lowercase();
    let is_near = |key: &&str| {
        word.len() > 6 && !word.ends_with('.') && strsim::osa_distance(&word, key) <= 1
    };
    match word.as_str() {
        "at the table" => Some("guidance"),
        "ability" | "special abilities" => Some("abilities"),
        "vulnerability" => Some("vulnerabilities"),
        _ => ["abilities", "vulnerabilities"]
            .into_iter()
            .find(is_near)
            .or(GUIDANCE
                .into_iter()
                .chain(["description"])
                .find(|key| *key == word)),
    }
}
