//! Works out what was meant by a key that a record does not have.

pub mod places;

use super::record::Shape;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::UNKNOWN_KEY;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::source::Span;
use crate::base::words::{and_list, capitalized, quoted, with_article};
use crate::game::value::range::Roll;

/// The enclosing record that has this key, which TOML gave to the header above it.
pub fn stray_from(
    typed: &str,
    shape: &Shape,
    enclosing: &[&'static Shape],
) -> Option<(&'static Shape, &'static str)> {
    let owner = enclosing.last().filter(|_| {
        !shape
            .keys
            .iter()
            .any(|key| key.name.eq_ignore_ascii_case(typed))
    })?;
    owner
        .keys
        .iter()
        .find(|key| key.name == typed)
        .map(|key| (*owner, key.name))
}

pub fn stray_key(span: Span, key: &str, shape: &Shape, owner: &Shape) -> Diagnostic {
    let (part, whole) = (shape.noun, owner.noun);
    let mut help = format!(
        "A key belongs to the nearest header above it. If `{key}` is meant for the {whole}, move it up, above \
         the first {part}."
    );
    if key == "description" && shape.keys.iter().any(|key| key.name == "text") {
        help += &format!(" The {part}'s own words go in `text`.");
    }
    UNKNOWN_KEY.at(
        span,
        format!("{} has no key `{key}`", with_article(part)),
        help,
    )
}

/// Other games' words and likely slips, with the key that each stands for.
const SYNONYMS: &[(&str, &str)] = &[
    ("damage", "dread"),
    ("dmg", "dread"),
    ("ac", "defense"),
    ("armor", "block"),
    ("armour", "block"),
    ("abilities", "ability"),
    ("class", "classes"),
    ("levels", "level"),
    ("sizes", "size"),
    ("dice", "die"),
    ("roll", "die"),
    ("title", "name"),
    ("desc", "description"),
    ("description", "text"),
    ("text", "description"),
    ("effect", "text"),
    ("entries", "rows"),
    ("results", "rows"),
    ("weaknesses", "vulnerabilities"),
    ("weakness", "vulnerabilities"),
    ("tactics", "combat"),
    ("items", "equipment"),
    ("gear", "equipment"),
    ("price", "cost"),
    ("skill", "check"),
    ("hp", "courage"),
    ("kind", "type"),
    ("tags", "descriptors"),
];

/// The key that was meant, and whether that is certain.
pub fn meant_key(typed: &str, shape: &Shape) -> Option<(&'static str, bool)> {
    let names = || shape.keys.iter().map(|key| key.name);
    let plain = typed.trim().to_lowercase().replace(['-', ' '], "_");
    let american = plain
        .replace("defence", "defense")
        .replace("licence", "license");
    let is_roll = Roll::parse(typed).is_ok();
    let synonym = || {
        names()
            .find(|name| SYNONYMS.contains(&(plain.as_str(), name)) || (is_roll && *name == "rows"))
    };
    let certain = names()
        .find(|name| *name == american)
        .map(|name| (name, true));
    certain.or_else(|| {
        synonym()
            .or_else(|| nearest(&plain, names()))
            .map(|name| (name, false))
    })
}

pub fn unknown_key(span: Span, typed: &str, meant: Option<&str>, shape: &Shape) -> Diagnostic {
    let is_courage =
        ["hp", "courage", "health", "hit_points"].contains(&typed.to_lowercase().as_str());
    if meant == Some("rows") && Roll::parse(typed).is_ok() {
        let help = format!(
            "A row starts with `rows.`, as in {}.",
            quoted(&format!("rows.{typed}"))
        );
        return UNKNOWN_KEY.at(
            span,
            format!("the roll {} stands alone", quoted(typed)),
            help,
        );
    }
    let advice = match meant {
        Some(key) if key.eq_ignore_ascii_case(typed) => "Keys are in lower case.".into(),
        Some(_) => String::new(),
        None if is_courage && shape.noun == "adversary" => {
            "Courage comes from `level` and `classes`, so remove this line. For a tougher adversary, there is \
             `courage_per_level`."
                .into()
        }
        None => {
            let keys = and_list(shape.keys.iter().map(|key| key.name));
            format!("{} has these keys: {keys}.", capitalized(&with_article(shape.noun)))
        }
    };
    let message = format!("{} has no key {}", with_article(shape.noun), quoted(typed));
    UNKNOWN_KEY.at(span, message, did_you_mean(meant, &advice))
}
