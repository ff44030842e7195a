//! Works out what was meant by a key that a record does not have.

pub mod places;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::UNKNOWN_KEY;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::source::Span;
use crate::base::words::{and_list, capitalized, quoted, with_article};
use crate::compile::parse::keys::{Form, Key, Shape};
use crate::game::value::range::Roll;

/// The enclosing record that has this key, which TOML gave to the header above it.
pub fn stray_from(
    typed: &str,
    shape: &Shape,
    enclosing: &[&'static Shape],
) -> Option<(&'static Shape, &'static str)> {
    if shape
        .keys
        .iter()
        .any(|key| key.name.eq_ignore_ascii_case(typed))
    {
        return None;
    }
    let owner = enclosing.last()?;
    Some((owner, owner.key(typed)?.name))
}

pub fn stray_key(span: Span, key: &str, shape: &Shape, owner: &Shape) -> Diagnostic {
    let (part, whole) = (shape.noun, owner.noun);
    let mut help = format!(
        "A key belongs to the nearest header above it. If `{key}` is meant for the {whole}, \
         move it up, above the first {part}."
    );
    if key == "description" && shape.key("text").is_some() {
        help += &format!(" The {part}'s own words go in `text`.");
    }
    UNKNOWN_KEY.at(
        span,
        format!("{} has no key `{key}`", with_article(part)),
        help,
    )
}

/// The key that was meant.
pub struct Meant {
    /// Its place among the record's keys.
    pub at: usize,
    pub is_certain: bool,
}

pub fn meant_key(typed: &str, shape: &Shape) -> Option<Meant> {
    let plain = typed.trim().to_lowercase().replace(['-', ' '], "_");
    let american = plain
        .replace("defence", "defense")
        .replace("licence", "license");
    if let Some(at) = shape.position(&american) {
        return Some(Meant {
            at,
            is_certain: true,
        });
    }

    let is_roll = Roll::parse(typed).is_ok();
    let is_meant =
        |key: &Key| key.synonyms().any(|word| word == plain) || (is_roll && key.form == Form::Rows);
    let at = match shape.keys.iter().position(is_meant) {
        Some(at) => at,
        None => shape.position(nearest(&plain, shape.keys.iter().map(|key| key.name))?)?,
    };
    Some(Meant {
        at,
        is_certain: false,
    })
}

pub fn unknown_key(span: Span, typed: &str, meant: Option<&Key>, shape: &Shape) -> Diagnostic {
    let is_courage =
        ["hp", "courage", "health", "hit_points"].contains(&typed.to_lowercase().as_str());
    if meant.is_some_and(|key| key.form == Form::Rows) && Roll::parse(typed).is_ok() {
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

    let is_stat = ["level", "classes", "attack", "defense", "dread", "ability"].contains(&typed);
    let meant = meant.map(|key| key.name);
    let advice = match meant {
        Some(key) if key.eq_ignore_ascii_case(typed) => "Keys are in lower case.".into(),
        Some(_) => String::new(),
        None if (is_courage || is_stat) && shape.key("stats").is_some() => {
            "An NPC takes their numbers from an adversary: stats = \"Bandit (L2-B)\". \
             For numbers of their own, write an [[adversary]] and name it there."
                .into()
        }
        None if is_courage && shape.key("courage_per_level").is_some() => {
            "Courage comes from `level` and `classes`, so remove this line. \
             For a tougher adversary, there is `courage_per_level`."
                .into()
        }
        None => {
            let keys = and_list(shape.keys.iter().map(|key| key.name));
            format!(
                "{} has these keys: {keys}.",
                capitalized(&with_article(shape.noun))
            )
        }
    };
    let message = format!("{} has no key {}", with_article(shape.noun), quoted(typed));
    UNKNOWN_KEY.at(span, message, did_you_mean(meant, &advice))
}
