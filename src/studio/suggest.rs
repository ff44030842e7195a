//! What could be typed: in a field, in prose, and in the text of a file.

use super::messages::{Completions, Place, Suggestion};
use super::workspace::{Refusable, Workspace};
use crate::author::ide::choices::{self, Completion};
use crate::author::ide::prose;
use crate::base::files::has_any_extension;
use crate::base::gate::PICTURES;
use crate::compile::parse::keys::{FileSort, Form, ValueType, WordList};
use crate::compile::schema::adjustable_rules;
use crate::game::model::Entry;

pub fn at(workspace: &Workspace, place: &Place) -> Refusable<Vec<Suggestion>> {
    let analysis = workspace.analysis()?;
    let Some(key) = place.key() else {
        return Ok(Vec::new());
    };

    Ok(match (key.form, key.value) {
        // The manifest's `lints` is the one map of keywords.
        (Form::Map, ValueType::Keyword(_)) => adjustable_rules()
            .map(|rule| plain(rule.code, rule.rule))
            .collect(),
        // A character's `skills` is the one map of numbers.
        (Form::Map, ValueType::Number { .. }) => choices::skills(analysis)
            .into_iter()
            .map(suggestion)
            .collect(),
        (_, ValueType::File(sort)) => files(workspace, sort),
        (_, ValueType::Word(WordList::InheritedAbilities)) => {
            let own = workspace.entry(place).and_then(Entry::as_adversary);
            let parent = own.and_then(|own| analysis.book.adversary(own.extends.as_ref()?));
            let abilities = parent.into_iter().flat_map(|parent| &parent.abilities);
            abilities.map(|ability| plain(&ability.name, "")).collect()
        }
        _ => choices::values(analysis, key, workspace.entry(place))
            .into_iter()
            .map(suggestion)
            .collect(),
    })
}

pub fn in_prose(
    workspace: &Workspace,
    text: &str,
    cursor: usize,
) -> Refusable<Option<Completions>> {
    let units: Vec<u16> = text.encode_utf16().take(cursor).collect();
    let offset = text.floor_char_boundary(String::from_utf16_lossy(&units).len());
    let in_units = |offset: usize| text[..offset].encode_utf16().count();

    let offer = prose::completions(workspace.analysis()?, text, offset);
    Ok(offer.map(|(range, options)| Completions {
        from: in_units(range.start),
        to: in_units(range.end),
        options: options.into_iter().map(suggestion).collect(),
    }))
}

fn files(workspace: &Workspace, sort: FileSort) -> Vec<Suggestion> {
    let extensions: &[&str] = match sort {
        FileSort::Picture => PICTURES,
        FileSort::Markdown => &["md"],
        FileSort::Text => &["md", "txt"],
        FileSort::Pack => &["json"],
        FileSort::Folder => {
            let folder = |name: String| Some(plain(name.rsplit_once('/')?.0, ""));
            let mut folders: Vec<Suggestion> = workspace.names().filter_map(folder).collect();
            folders.dedup();
            return folders;
        }
    };
    let names = workspace.names();
    let fitting = names.filter(|name| has_any_extension(name.as_ref(), extensions));
    fitting.map(|name| plain(&name, "")).collect()
}

fn suggestion(completion: Completion) -> Suggestion {
    Suggestion {
        text: completion.text,
        label: completion.label,
        detail: completion.detail,
    }
}

fn plain(text: &str, detail: &str) -> Suggestion {
    Suggestion {
        text: text.into(),
        label: text.into(),
        detail: detail.into(),
    }
}
