//! Holds an author's labels against eemc's own: their keys, placeholders and plural forms.

use std::collections::{BTreeSet, HashMap};

use super::english::ENGLISH;
use super::file::keys;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INVALID_VALUE, UNKNOWN_KEY};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::source::At;
use crate::base::words::{and_list, quoted};
use crate::compile::pipeline::srd;
use crate::game::model::labels::{Given, LabelSection, Labels, label_key, letter_key};
use crate::game::model::pack::{OTHER_CHECKS, SKILLS};
use crate::game::value::id::{Kind, name_key};
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::language::Plural;

const COUNT: &str = "{count}";

pub fn faults(labels: &Labels) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    if !LabelSection::ALL.iter().any(|section| labels.has(*section)) {
        return faults;
    }

    let known =
        LabelSection::ALL.map(|section| keys(section).into_iter().map(|(key, _)| key).collect());
    for section in LabelSection::ALL {
        let own: &Vec<String> = &known[section as usize];
        for (key, given) in labels.all_given(section) {
            let Some(place) = own.iter().position(|known| known == key) else {
                faults.push(unknown_key(key, given, section, &known));
                continue;
            };
            let english = match section {
                LabelSection::Words => ENGLISH[place].1,
                _ => &[""],
            };
            faults.extend(wrong_forms(given, english, &labels.language));
            for (form, text) in &given.forms {
                faults.extend(wrong_placeholder(text, *form, english));
            }
        }
    }
    faults.extend(clashes(labels));
    faults
}

/// The words that eemc reads back must each mean one thing.
fn clashes(labels: &Labels) -> Vec<Diagnostic> {
    let keyed = |english: &'static str| (label_key(english), english);
    let letters = AdversaryClass::all().map(|class| (letter_key(class), class.letter()));
    let classes = AdversaryClass::all().map(|class| keyed(class.word()));
    let skills = SKILLS.into_iter().chain(OTHER_CHECKS).map(keyed);
    let mut faults = clashes_among(letters.collect(), LabelSection::Classes, labels);
    faults.extend(clashes_among(
        classes.collect(),
        LabelSection::Classes,
        labels,
    ));
    faults.extend(clashes_among(
        skills.collect(),
        LabelSection::Skills,
        labels,
    ));

    let srd = srd::compiled();
    for kind in [Kind::Condition, Kind::Adversary] {
        let entries = srd.entries().iter().filter(|entry| entry.kind() == kind);
        let names = entries.map(|entry| (label_key(entry.name()), entry.name()));
        faults.extend(clashes_among(
            names.collect(),
            LabelSection::of_names(kind),
            labels,
        ));
    }
    faults
}

/// `words` are keys with their English. A fault lies with a word that the author changed.
fn clashes_among(
    words: Vec<(String, &str)>,
    section: LabelSection,
    labels: &Labels,
) -> Vec<Diagnostic> {
    let (mut owners, mut changed) = (HashMap::new(), Vec::new());
    for (key, english) in &words {
        let Some(given) = labels.given(section, key) else {
            owners.insert(name_key(english), key);
            continue;
        };
        for (_, text) in &given.forms {
            if text.value == *english {
                owners.insert(name_key(english), key);
            } else {
                changed.push((key, text));
            }
        }
    }

    let mut faults = Vec::new();
    for (key, text) in changed {
        let owner = *owners.entry(name_key(&text.value)).or_insert(key);
        if owner != key {
            let (word, owner, key) = (quoted(&text.value), quoted(owner), quoted(key));
            let message = format!("{word} stands for both {owner} and {key}");
            let help = "Neither eemc nor a reader could tell which is meant. Change one of them.";
            faults.push(INVALID_VALUE.at(text.span, message, help));
        }
    }
    faults
}

fn unknown_key(
    key: &str,
    given: &Given,
    section: LabelSection,
    known: &[Vec<String>],
) -> Diagnostic {
    let (typed, span) = (quoted(&given.key.value), given.key.span);
    let has_it = |other: &LabelSection| known[*other as usize].iter().any(|known| known == key);
    if let Some(other) = LabelSection::ALL.into_iter().find(has_it) {
        let message = format!("{typed} does not belong in [{}]", section.key());
        return UNKNOWN_KEY.at(span, message, format!("Move it below [{}].", other.key()));
    }

    let meant = nearest(key, known[section as usize].iter().map(String::as_str));
    let advice = "Keys stay in English, as `eemc template labels.toml` writes them.";
    let message = format!("there is no label called {typed}");
    UNKNOWN_KEY
        .at(span, message, did_you_mean(meant, advice))
        .guess(meant)
}

fn wrong_forms(given: &Given, english: &[&str], language: &str) -> Option<Diagnostic> {
    let (key, span) = (&given.key.value, given.key.span);
    if english.len() == 1 {
        let has_forms = given.forms.iter().any(|(form, _)| *form != Plural::Other);
        let message = format!("{} has no plural forms", quoted(key));
        let help = format!("Give it one text, as in: {key} = \"…\"");
        return has_forms.then(|| INVALID_VALUE.at(span, message, help));
    }

    // `other` stands in for any form.
    let is_lacking = |form| given.form(form).or(given.form(Plural::Other)).is_none();
    let count = (1..Plural::CYCLE_END).find(|count| is_lacking(Plural::of(*count, language)))?;
    let form = Plural::of(count, language).word();
    let message = format!("{} has no text for a count of {count}", quoted(key));
    Some(INVALID_VALUE.at(span, message, format!("Add the form `{form}`.")))
}

fn wrong_placeholder(text: &At<String>, form: Plural, english: &[&str]) -> Option<Diagnostic> {
    let known: BTreeSet<&str> = english.iter().flat_map(|it| placeholders(it)).collect();
    if let Some(unknown) = placeholders(&text.value).find(|name| !known.contains(name)) {
        let advice = match known.len() {
            0 => "This label has none.".into(),
            _ => format!("This label has {}, in any language.", and_list(&known)),
        };
        let help = did_you_mean(nearest(unknown, known), &advice);
        let message = format!("{} is not a placeholder here", quoted(unknown));
        return Some(INVALID_VALUE.at(text.span, message, help));
    }

    // A small number can be said in words: "once", "a pair of".
    let may_lack = |name: &str| name == COUNT && form <= Plural::Two;
    let last = english[english.len() - 1];
    let lacking = placeholders(last).find(|name| !text.value.contains(name) && !may_lack(name))?;
    let message = format!("this text lacks the placeholder {}", quoted(lacking));
    let help =
        format!("Put it where its value should be printed. In English the text is \"{last}\".");
    Some(INVALID_VALUE.at(text.span, message, help))
}

/// Each with its braces.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    let closed = text.split_inclusive('}').filter(|it| it.ends_with('}'));
    closed.filter_map(|piece| Some(&piece[piece.rfind('{')?..]))
}
