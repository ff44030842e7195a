//! The languages that come with eemc, each a `labels.toml` as an author would write it.

use std::sync::OnceLock;

use super::Labels;
use crate::compile::parse::labels::read;
use crate::game::value::language;

const FILES: [(&str, &str); 3] = [
    ("de", include_str!("../../../templates/labels/de.toml")),
    ("es", include_str!("../../../templates/labels/es.toml")),
    ("fr", include_str!("../../../templates/labels/fr.toml")),
];

pub fn shipped(code: &str) -> Option<&'static Labels> {
    static READ: [OnceLock<Labels>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

    let base = language::base(code);
    let at = FILES.iter().position(|(known, _)| *known == base)?;
    Some(READ[at].get_or_init(|| read(0, FILES[at].1, base).0))
}
