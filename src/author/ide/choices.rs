//! The words and names that a pack offers, wherever they are typed.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::base::words::{capitalized, shortened};
use crate::compile::parse::keys::{Key, Shape, ValueType, WordList};
use crate::compile::pipeline::Analysis;
use crate::compile::resolve::scope::{ANY_KIND, Lookup, Referent};
use crate::compile::schema::adjustable_rules;
use crate::game::model::Entry;
use crate::game::model::pack::{DESCRIPTORS, SKILLS};
use crate::game::value::id::{Id, Kind};
use crate::publish::view::links::pack_title;
use crate::publish::view::stat_line;

pub struct Completion {
    pub label: String,
    pub sort: Sort,
    pub detail: String,
    /// Replaces the range that comes with it.
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Sort {
    Key,
    Keyword,
    Entry,
}

/// The bytes to replace, and what could stand there.
pub type Offer = (Range<usize>, Vec<Completion>);

impl Completion {
    pub fn word(label: &str, sort: Sort, detail: &str) -> Completion {
        Completion {
            label: label.into(),
            sort,
            detail: detail.into(),
            text: label.into(),
        }
    }
}

/// The values of a key, without quotes. `owner` is the entry that has it.
pub fn values(analysis: &Analysis, key: &Key, owner: Option<Entry<'_>>) -> Vec<Completion> {
    let book = &analysis.book;
    let key = key.shape().and_then(Shape::shorthand).unwrap_or(key);
    let mut words: Vec<&str> = key.value.suggestions();
    match key.value {
        ValueType::Reference(kinds) => {
            let mut choices = parts(analysis, kinds, owner.map(Entry::id));
            choices.extend(entries(analysis, kinds));
            return choices;
        }
        ValueType::Word(WordList::Features) => {
            if let Some(Entry::Character(character)) = owner {
                let sources = [&character.class, &character.folk].map(|it| book.named(it));
                let offers = sources.into_iter().flatten().flat_map(Entry::offers);
                words.extend(offers.map(|offer| offer.name));
            }
        }
        ValueType::Word(WordList::Traits) => return traits(analysis),
        ValueType::Word(WordList::LintCodes) => return lint_codes(Sort::Keyword),
        ValueType::Word(WordList::Skills | WordList::Checks) => {
            words.extend(book.skills().skip(SKILLS.len()));
        }
        ValueType::Word(WordList::Descriptors) => {
            words.extend(book.descriptors().skip(DESCRIPTORS.len()));
        }
        ValueType::Flag => words = vec!["true", "false"],
        _ => {}
    }
    let keyword = |word| Completion::word(word, Sort::Keyword, "");
    words.into_iter().map(keyword).collect()
}

pub fn skills(analysis: &Analysis) -> Vec<Completion> {
    let skills = analysis.book.skills();
    skills
        .map(|skill| Completion::word(skill, Sort::Key, "Skill"))
        .collect()
}

pub fn lint_codes(sort: Sort) -> Vec<Completion> {
    adjustable_rules()
        .map(|rule| Completion::word(rule.code, sort, rule.rule))
        .collect()
}

pub fn traits(analysis: &Analysis) -> Vec<Completion> {
    let book = &analysis.book;
    let mut choices = Vec::new();
    for name in BTreeSet::from_iter(book.trait_names()) {
        let effect = book.find_trait(name).map(|(_, row)| row.text.to_plain());
        let effect = shortened(&effect.unwrap_or_default(), 100);
        choices.push(Completion::word(name, Sort::Entry, &effect));
    }
    choices
}

/// Each entry of these kinds by its name, or by its id where the name would not lead to it.
pub fn entries(analysis: &Analysis, kinds: &[Kind]) -> Vec<Completion> {
    let targets = analysis.scope.targets().iter();
    targets
        .filter(|target| kinds.is_empty() || kinds.contains(&target.kind))
        .map(|target| entry(analysis, target, kinds))
        .collect()
}

/// Each entry as it must be typed between `[[` and `]]`.
pub fn links(analysis: &Analysis) -> Vec<Completion> {
    let mut choices = Vec::new();
    for target in analysis.scope.targets() {
        let mut choice = entry(analysis, target, ANY_KIND);
        if !is_linkable(&target.name) {
            choice.text = target.id.to_string();
        }
        choices.push(choice);
    }
    choices.extend(parts(analysis, ANY_KIND, None));
    choices
}

/// The areas and hexes of entries of these kinds. Those of `owner` go by their own names.
fn parts(analysis: &Analysis, kinds: &[Kind], owner: Option<&Id>) -> Vec<Completion> {
    let scope = &analysis.scope;
    let mut choices = Vec::new();
    for whole in scope.targets() {
        let parts = scope.parts().of(&whole.id);
        if parts.is_empty() || !(kinds.is_empty() || kinds.contains(&whole.kind)) {
            continue;
        }
        let (lead, typed_lead) = if owner == Some(&whole.id) {
            Default::default()
        } else if is_linkable(&whole.name) {
            let typed = entry(analysis, whole, &[whole.kind]).text;
            (format!("{}#", whole.name), format!("{typed}#"))
        } else {
            (format!("{}#", whole.name), format!("{}#", whole.id))
        };

        for part in parts {
            let (name, key) = (part.name_or_key(), part.key.as_deref().unwrap_or_default());
            let is_clear = matches!(scope.parts().find(&whole.id, name), Lookup::Found(_));
            let typed = if is_clear && is_linkable(name) {
                name
            } else {
                key
            };
            choices.push(Completion {
                label: format!("{lead}{name}"),
                sort: Sort::Entry,
                detail: format!("{} {key}", capitalized(part.noun())),
                text: format!("{typed_lead}{typed}"),
            });
        }
    }
    choices
}

/// Whether a name can stand between `[[` and `]]` and be read back as it is.
pub fn is_linkable(name: &str) -> bool {
    !name.contains(['[', ']', '|', '/', '\\', '*', '_', '`', '<', '&'])
}

fn entry(analysis: &Analysis, target: &Referent, kinds: &[Kind]) -> Completion {
    let (Referent { id, name, .. }, book) = (target, &analysis.book);
    let mut detail = match book.adversary(id) {
        Some(adversary) => stat_line(adversary),
        None => capitalized(target.kind.noun()),
    };
    if !book.is_own(id) {
        detail += &format!(", from {}", pack_title(id.pack(), book));
    }

    let mut choice = Completion::word(name, Sort::Entry, &detail);
    if !matches!(analysis.scope.find(name, kinds), Lookup::Found(found) if found.id == *id) {
        choice.text = id.to_string();
    }
    choice
}
