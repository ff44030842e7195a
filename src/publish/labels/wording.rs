//! Which text a label has in a book.

use std::sync::LazyLock;

use serde_json::Value;

use super::english::ENGLISH;
use super::shipped::shipped;
use crate::game::model::labels::{Given, LabelSection, Labels};
use crate::game::value::language::Plural;

impl Labels {
    pub fn english() -> &'static Labels {
        static LABELS: LazyLock<Labels> = LazyLock::new(Labels::default);
        &LABELS
    }

    /// The author's words, then those that eemc has for the language. English is for the rest.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Labels> {
        [self].into_iter().chain(shipped(&self.language))
    }

    fn translated(&self, place: usize) -> Option<&Given> {
        let key = ENGLISH[place].0;
        let mut layers = self.layers();
        layers.find_map(|labels| labels.given(LabelSection::Words, key))
    }

    pub(super) fn text(&self, place: usize) -> &str {
        self.translated(place)
            .map_or(ENGLISH[place].1[0], Given::text)
    }

    pub(super) fn text_for_count(&self, place: usize, count: i64) -> &str {
        let english = ENGLISH[place].1[usize::from(count != 1)];
        let given = self.translated(place);
        let translated =
            given.and_then(|given| for_count(count, &self.language, |it| given.form(it)));
        translated.unwrap_or(english)
    }

    /// The text of each of the language's plural forms. A label that has none has only `other`.
    pub(super) fn forms(&self, place: usize, all: &[Plural]) -> Vec<(Plural, &str)> {
        let &[one, other] = ENGLISH[place].1 else {
            return vec![(Plural::Other, self.text(place))];
        };
        let text = |form| match self.translated(place) {
            Some(given) => with_fallback(form, |it| given.form(it)).unwrap_or(given.text()),
            None if form == Plural::One => one,
            None => other,
        };
        all.iter().map(|form| (*form, text(*form))).collect()
    }

    /// Each key with its text, or with an object of its plural forms, as templates and scripts get
    /// them. Those always include `one` and `other`.
    pub fn to_json(&self) -> Value {
        let mut all = Plural::all_of(&self.language);
        if !all.contains(&Plural::One) {
            all.insert(0, Plural::One);
        }
        let label = |place| match self.forms(place, &all)[..] {
            [(_, text)] => Value::from(text),
            ref forms => forms
                .iter()
                .map(|(form, text)| (form.word(), *text))
                .collect(),
        };
        let keys = ENGLISH.iter().enumerate();
        keys.map(|(place, (key, _))| (*key, label(place))).collect()
    }
}

/// Chooses among a label's plural forms. `templates/labels.typ` does the same.
pub fn for_count<T: AsRef<str>>(
    count: i64,
    language: &str,
    text_of: impl Fn(Plural) -> Option<T>,
) -> Option<T> {
    // "Roll once" is for a count of one alone, though Russian's 21 and French's 0 have that form.
    let is_exact = || text_of(Plural::One).is_some_and(|one| !one.as_ref().contains("{count}"));
    let form = match Plural::of(count.unsigned_abs(), language) {
        _ if count == 1 => Plural::One,
        Plural::One if is_exact() => Plural::Other,
        form => form,
    };
    with_fallback(form, text_of)
}

/// Polish and Russian have `other` only for fractions, so an author may well leave it out.
fn with_fallback<T>(form: Plural, text_of: impl Fn(Plural) -> Option<T>) -> Option<T> {
    [form, Plural::Other, Plural::Many]
        .into_iter()
        .find_map(text_of)
}
