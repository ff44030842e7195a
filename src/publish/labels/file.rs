//! The keys of `labels.toml`, and the copy of it that an author starts from.

use std::collections::HashSet;
use std::fmt::Write;

use super::english::{ENGLISH, GROUPS};
use super::shipped::shipped;
use super::terms::terms;
use crate::base::quoting;
use crate::base::words::capitalized;
use crate::compile::pipeline::srd;
use crate::game::model::Entry;
use crate::game::model::labels::{LEVEL_LETTER, LabelSection, Labels, label_key, letter_key};
use crate::game::model::pack::{OTHER_CHECKS, SKILLS};
use crate::game::model::sheet::ATTRIBUTES;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::language::Plural;

const OPENING: &str = "\
# Every word that eemc adds to this book. Change what stands between the quotes, and keep each
# {placeholder} as it is spelt. A line that you delete goes back to eemc's own words.
";

const MODEL_WRITTEN: &str = "\
# The translations below are model-written: have them read before you publish. The game's own
# terms are left in English, also where they stand inside a sentence.
";

fn advice(section: LabelSection) -> &'static str {
    match section {
        LabelSection::Words => "Headings, captions and sentences.",
        LabelSection::Terms => "Kinds of entry, and the choices of keys such as `size`.",
        LabelSection::Classes => {
            "Level tags may be typed with these, and are printed with them. The letter L also stands\n\
             # in `level_column`, `level_tag`, `courage_at_tag` and `courage_per_level` above."
        }
        LabelSection::Skills => {
            "Attributes and Skills. Keys such as `check` take your word for a Skill."
        }
        LabelSection::Conditions => {
            "In capitals, these link to their Condition. For a word with several endings, list\n\
             # them all, the first being the name: stunned = [\"Sonné\", \"Sonnée\", \"Sonnés\"]"
        }
        LabelSection::Srd => {
            "The SRD's other entries, with their abilities and rows. A link may use either name."
        }
    }
}

/// Each key of a section with its English text, which for a plural is the last form.
pub fn keys(section: LabelSection) -> Vec<(String, String)> {
    let keyed = |english: &str| (label_key(english), capitalized(english));
    let mut keys: Vec<(String, String)> = match section {
        LabelSection::Words => {
            let word =
                |(key, forms): &(&str, &[&str])| (key.to_string(), forms[forms.len() - 1].into());
            ENGLISH.iter().map(word).collect()
        }
        LabelSection::Terms => terms().into_iter().map(keyed).collect(),
        LabelSection::Classes => AdversaryClass::all()
            .flat_map(|class| {
                [
                    keyed(class.word()),
                    (letter_key(class), class.letter().into()),
                ]
            })
            .chain([(LEVEL_LETTER.into(), "L".into())])
            .collect(),
        LabelSection::Skills => {
            let names = ATTRIBUTES.into_iter().chain(SKILLS).chain(OTHER_CHECKS);
            names.map(keyed).collect()
        }
        LabelSection::Conditions | LabelSection::Srd => {
            let srd = srd::compiled();
            let is_listed = |entry: &Entry<'_>| LabelSection::of_names(entry.kind()) == section;
            let entries = srd.entries().iter().filter(is_listed);
            entries.flat_map(names_in).map(keyed).collect()
        }
    };
    let mut seen = HashSet::new();
    keys.retain(|(key, _)| seen.insert(key.clone()));
    keys
}

/// What a book prints of an entry that it only mentions.
fn names_in(entry: Entry<'_>) -> Vec<&str> {
    let abilities = entry
        .as_adversary()
        .into_iter()
        .flat_map(|it| &it.abilities);
    let rows = entry.as_table().into_iter().flat_map(|it| &it.rolls.rows);
    let mut names = vec![entry.name()];
    names.extend(abilities.map(|ability| ability.name.as_str()));
    names.extend(rows.filter_map(|row| row.name.as_deref()));
    names
}

/// With the words that a book in this language has now, and its plural forms.
pub fn file_for(language: &str) -> String {
    let labels = Labels::new(language, Vec::new());
    let plurals = Plural::all_of(language);
    let mut file = OPENING.to_owned();
    if shipped(language).is_some() {
        file += MODEL_WRITTEN;
    }
    if plurals.len() > 1 {
        file += &plural_advice(&plurals, language);
    }

    for section in LabelSection::ALL {
        let _ = write!(file, "\n[{}]\n# {}\n", section.key(), advice(section));
        for (place, (key, english)) in keys(section).into_iter().enumerate() {
            let forms = match section {
                LabelSection::Words => labels.forms(place, &forms_to_give(place, &plurals)),
                LabelSection::Terms => vec![(Plural::Other, labels.term(&english))],
                _ => vec![(Plural::Other, english.as_str())],
            };
            if section == LabelSection::Words
                && let [title] = GROUPS[place]
            {
                let _ = writeln!(file, "\n##{title}");
            }
            if forms.iter().all(|(_, text)| *text != english) {
                let _ = writeln!(file, "# {english}");
            }
            for (form, text) in &forms {
                let _ = match forms.len() {
                    1 => writeln!(file, "{key} = {}", quoting::string(text)),
                    _ => writeln!(file, "{key}.{} = {}", form.word(), quoting::string(text)),
                };
            }
        }
    }
    file
}

/// "Roll once" has words of its own even in a language without plurals.
fn forms_to_give(place: usize, plurals: &[Plural]) -> Vec<Plural> {
    if plurals.contains(&Plural::One) || ENGLISH[place].1[0].contains("{count}") {
        return plurals.into();
    }
    [&[Plural::One], plurals].concat()
}

fn plural_advice(plurals: &[Plural], language: &str) -> String {
    let mut advice =
        String::from("#\n# A text with a {count} has a form for each sort of number:\n");
    for form in plurals {
        let counts = (0..Plural::CYCLE_END).filter(|count| Plural::of(*count, language) == *form);
        let counts: Vec<String> = counts.take(5).map(|count| count.to_string()).collect();
        let counts = match counts.len() {
            0 => "any number that has no form above".into(),
            5 => counts.join(", ") + "…",
            _ => counts.join(", "),
        };
        let _ = writeln!(advice, "#   {:<7}{counts}", form.word());
    }
    advice
}
