//! Reads `theme/labels.toml`. `publish::labels` checks its keys and placeholders.

use std::collections::HashMap;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::read::Toml;
use super::recovery::complaints::{self, Cause, Complaint};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE, TOML_SYNTAX, UNKNOWN_KEY};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::limits;
use crate::base::source::{At, FileId, Span};
use crate::base::words::{and_list, quoted};
use crate::game::model::labels::{Given, LabelSection, Labels, label_key};
use crate::game::prose::one_line;
use crate::game::prose::origin::{Rewrite, Traced};
use crate::game::value::language::Plural;
use crate::game::value::tag_words::parentheses;

type Key<'a> = Spanned<DeString<'a>>;

pub fn read(file: FileId, text: &str, language: &str) -> (Labels, Vec<Diagnostic>) {
    let (root, complaints) = complaints::parse(text);
    let mut reader = LabelReader {
        file,
        language,
        all: Vec::new(),
        first_places: HashMap::new(),
        faults: Vec::new(),
    };
    // What follows a slip is often misread, so only the first is reported.
    match complaints.first() {
        Some(complaint) => reader.faults.push(not_toml(complaint, file, text)),
        None => reader.root(&root),
    }
    (Labels::new(language, reader.all), reader.faults)
}

fn not_toml(complaint: &Complaint, file: FileId, text: &str) -> Diagnostic {
    let line = text[..complaint.at.start].rsplit('\n').next();
    let rest = text[complaint.at.start..].lines().next();
    let is_curled = line
        .into_iter()
        .chain(rest)
        .any(|part| part.contains(['“', '”', '«', '„']));
    let message = match complaint.cause {
        Cause::Duplicate => "this key is given twice",
        _ if is_curled => "a text must start and end with a straight double quote",
        Cause::UnclosedText(_) => "this text has no closing quote",
        Cause::Escape => "a backslash in a text must be doubled",
        _ => "this line cannot be read",
    };
    let help = "Give each key once, on a line such as: contents = \"Sommaire\"";
    TOML_SYNTAX.at(Span::new(file, complaint.at.clone()), message, help)
}

struct LabelReader<'a> {
    file: FileId,
    language: &'a str,
    all: Vec<(LabelSection, Given)>,
    first_places: HashMap<(&'static str, String), Span>,
    faults: Vec<Diagnostic>,
}

impl LabelReader<'_> {
    /// A key above the first header is one of the words.
    fn root(&mut self, root: &DeTable<'_>) {
        for (key, value) in root {
            let name = label_key(key.get_ref());
            let section = LabelSection::ALL.into_iter().find(|it| it.key() == name);
            match (section, value.get_ref()) {
                (Some(section), DeValue::Table(table)) => {
                    for (key, value) in table {
                        self.label(section, key, value);
                    }
                }
                (None, DeValue::Table(table)) if !table.keys().any(|key| plural(key).is_some()) => {
                    self.unknown_section(key)
                }
                _ => self.label(LabelSection::Words, key, value),
            }
        }
    }

    fn unknown_section(&mut self, key: &Key<'_>) {
        let sections = LabelSection::ALL.map(LabelSection::key);
        let meant = nearest(key.get_ref(), sections);
        let message = format!("there is no section called {}", quoted(key.get_ref()));
        let advice = format!("The sections are {}.", and_list(sections));
        let help = did_you_mean(meant, &advice);
        let fault = UNKNOWN_KEY.at(Span::new(self.file, key.span()), message, help);
        self.faults.push(fault.guess(meant));
    }

    fn label(&mut self, section: LabelSection, key: &Key<'_>, value: &Toml<'_>) {
        let key = At {
            value: key.get_ref().to_string(),
            span: Span::new(self.file, key.span()),
        };
        let place = (section.key(), label_key(&key.value));
        if let Some(first) = self.first_places.insert(place, key.span) {
            let message = format!("{} is given twice", quoted(&key.value));
            let fault = INVALID_VALUE.at(key.span, message, "Remove one of the two.");
            return self.faults.push(fault.related(first, "first given here"));
        }

        let texts: Vec<(Option<Plural>, &Toml<'_>)> = match (section, value.get_ref()) {
            (LabelSection::Words, DeValue::Table(forms)) if !forms.is_empty() => forms
                .iter()
                .map(|(form, text)| (self.form(form), text))
                .collect(),
            (LabelSection::Conditions, DeValue::Array(names)) if !names.is_empty() => {
                let named = names.iter().map(|name| (Some(Plural::Other), name));
                named.collect()
            }
            _ => vec![(Some(Plural::Other), value)],
        };
        let forms: Vec<_> = texts
            .into_iter()
            .map(|(form, text)| form.zip(self.text(section, &key.value, text)))
            .collect();
        if let Some(forms) = forms.into_iter().collect() {
            self.all.push((section, Given { key, forms }));
        }
    }

    /// Any language may have words of its own for a count of one.
    fn form(&mut self, key: &Key<'_>) -> Option<Plural> {
        let forms = Plural::all_of(self.language);
        let form = plural(key).filter(|form| *form == Plural::One || forms.contains(form));
        if form.is_none() {
            let (typed, language) = (quoted(key.get_ref()), quoted(self.language));
            let message = format!("the language {language} has no plural form called {typed}");
            let help = format!(
                "Its forms are {}. The language is set by `language` in eem.toml.",
                and_list(forms.iter().map(|form| quoted(form.word())))
            );
            let span = Span::new(self.file, key.span());
            self.faults.push(UNKNOWN_KEY.at(span, message, help));
        }
        form
    }

    fn text(&mut self, section: LabelSection, key: &str, toml: &Toml<'_>) -> Option<At<String>> {
        let (span, key) = (Span::new(self.file, toml.span()), quoted(key));
        let is_name = section != LabelSection::Words;
        let longest = if is_name {
            limits::NAME_CHARS
        } else {
            limits::LABEL_CHARS
        };
        let fault = match toml.get_ref().as_str() {
            None => INVALID_VALUE.at(
                span,
                format!("{key} takes one text"),
                "Write the words in straight double quotes.",
            ),
            Some(text) if text.chars().nth(longest).is_some() => INPUT_LIMIT.at(
                span,
                format!("{key} is too long"),
                format!("It may have {longest} characters."),
            ),
            Some(text) if text.contains(|c: char| c.is_control() && !c.is_whitespace()) => {
                let message = format!("{key} holds an invisible control character");
                INVALID_VALUE.at(span, message, "Type the text again.")
            }
            Some(text) if is_name && text.trim().is_empty() => INVALID_VALUE.at(
                span,
                format!("{key} is empty"),
                "Write your word for it, or remove the line to keep eemc's.",
            ),
            Some(text) => {
                let value = if is_name {
                    one_line(text)
                } else {
                    text.replace(char::is_control, " ")
                };
                return Some(At { value, span });
            }
        };
        self.faults.push(fault);
        None
    }
}

fn plural(key: &Key<'_>) -> Option<Plural> {
    let is_typed = |form: &Plural| form.word().eq_ignore_ascii_case(key.get_ref());
    Plural::ALL.into_iter().find(is_typed)
}

/// Respells the level tags that are in the author's words, so that all else reads only English ones.
pub fn with_english_tags<'t>(typed: Traced<'t>, labels: &Labels) -> Traced<'t> {
    let Some(words) = &labels.tags else {
        return typed;
    };
    let (mut text, mut rewrite, mut copied) = (String::new(), Rewrite::default(), 0);
    for place in parentheses(&typed.text) {
        if let Some(tag) = words.read(&typed.text[place.start + 1..place.end - 1]) {
            let before = copied..place.start;
            rewrite.push(&mut text, &typed.text[before.clone()], before);
            copied = place.end;
            rewrite.push(&mut text, &tag.to_string(), place);
        }
    }
    if copied == 0 {
        return typed;
    }
    rewrite.push(&mut text, &typed.text[copied..], copied..typed.text.len());
    Traced {
        text: text.into(),
        origin: typed.origin.then(rewrite),
    }
}
