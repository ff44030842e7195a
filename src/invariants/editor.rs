//! What holds for the editor's features, in any text and at any place in it.

use std::path::Path;

use serde_json::{Value, json};

use super::sample::{ROOT, Sample};
use crate::author::fmt;
use crate::author::ide::rename::rename_entry;
use crate::author::language_server::answer_alone;
use crate::base::files::has_extension;
use crate::compile::pipeline::{Analysis, Input};

const ABOUT_A_FILE: [&str; 3] = ["diagnostic", "documentSymbol", "formatting"];
const ABOUT_A_PLACE: [&str; 7] = [
    "codeAction",
    "completion",
    "definition",
    "hover",
    "prepareRename",
    "references",
    "rename",
];

/// In each file. The text's length chooses which.
const MOST_PLACES: usize = 12;

const INTERNAL_ERROR: i64 = -32603;

/// Every request is answered with ranges that lie in the text, formatting settles, and neither
/// formatting nor renaming harms a sound pack. The text is parted as for `pipeline`.
pub fn editor(text: &str) {
    let sample = Sample::of(text);
    let analysis = sample.compiled();
    requests_are_answered(&sample, &analysis);
    formatting_settles(&sample, &analysis);
    if !analysis.has_errors() {
        renaming_breaks_no_link(&sample, &analysis, text.len());
    }
}

fn requests_are_answered(sample: &Sample, analysis: &Analysis) {
    let (input, files) = (Input::Pack(ROOT.into()), sample.files());
    for (name, text) in &sample.0 {
        let ask = |request: &str, position: &Value| {
            let params = json!({
                "textDocument": {"uri": uri(name)},
                "position": position,
                "range": {"start": position, "end": position},
                "context": {"includeDeclaration": true, "diagnostics": []},
                "newName": "Old Newt",
            });
            let method = format!("textDocument/{request}");
            let message = json!({"id": 1, "method": method, "params": params});
            let [answer] = &answer_alone(&message, &input, analysis, &files)[..] else {
                panic!("{message} needs one answer");
            };
            assert_ne!(answer["error"]["code"], INTERNAL_ERROR, "{message}");
            ranges_lie_in(text, &answer["result"], sample);
        };

        for request in ABOUT_A_FILE {
            ask(request, &Value::Null);
        }
        // An editor may also name a place past a line's end, or within a character.
        let mut places = Vec::new();
        for (line, words) in lines(text).iter().enumerate() {
            let characters = 0..words.encode_utf16().count() + 2;
            places.extend(characters.map(|character| (line, character)));
        }
        let step = places.len().div_ceil(MOST_PLACES);
        for (line, character) in places.into_iter().skip(text.len() % step).step_by(step) {
            for request in ABOUT_A_PLACE {
                ask(request, &json!({"line": line, "character": character}));
            }
        }
    }
}

fn uri(name: &str) -> String {
    format!("file://{ROOT}/{name}")
}

fn lines(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n");
    text.split(['\n', '\r']).map(String::from).collect()
}

/// A range is in the file that is named beside or above it, or else in `text`.
fn ranges_lie_in(text: &str, answer: &Value, sample: &Sample) {
    let named = |address: &str| {
        let file = sample.0.iter().find(|(name, _)| uri(name) == address);
        file.map(|(_, text)| text.as_str())
    };
    let text = answer["uri"].as_str().and_then(named).unwrap_or(text);
    if answer["start"].is_object() {
        let lines = lines(text);
        let place = |end: &str| {
            let number = |key: &str| answer[end][key].as_u64().expect("it is a number") as usize;
            let (line, character) = (number("line"), number("character"));
            let length = lines.get(line).map(|line| line.encode_utf16().count());
            assert!(length >= Some(character), "{answer} is not in {text:?}");
            (line, character)
        };
        assert!(place("start") <= place("end"), "{answer}");
    }

    for item in answer.as_array().into_iter().flatten() {
        ranges_lie_in(text, item, sample);
    }
    for (key, value) in answer.as_object().into_iter().flatten() {
        ranges_lie_in(named(key).unwrap_or(text), value, sample);
    }
}

fn formatting_settles(sample: &Sample, analysis: &Analysis) {
    let once = formatted(sample, analysis);
    let after = once.compiled();
    assert_eq!(formatted(&once, &after).0, once.0);
    if !analysis.has_errors() {
        assert_eq!(after.book.data().to_json(), analysis.book.data().to_json());
    }
}

fn formatted(sample: &Sample, analysis: &Analysis) -> Sample {
    let mut formatted = sample.clone();
    for (name, text) in &mut formatted.0 {
        let path = Path::new(ROOT).join(name);
        if has_extension(&path, "toml")
            && let Some(file) = analysis.sources.find(&path)
            && let Ok(tidy) = fmt::file(analysis, file)
        {
            *text = tidy;
        }
    }
    formatted
}

fn renaming_breaks_no_link(sample: &Sample, analysis: &Analysis, choice: usize) {
    let own = analysis
        .scope
        .targets_and_parts()
        .filter(|it| it.span.is_some());
    let entries: Vec<_> = own.collect();
    let Some(entry) = entries.get(choice % entries.len().max(1)) else {
        return;
    };
    let Ok(mut edits) = rename_entry(analysis, &entry.id, "Old Newt") else {
        return;
    };

    let mut renamed = sample.clone();
    edits.sort_by_key(|edit| std::cmp::Reverse((edit.span.start, edit.span.end)));
    for (name, text) in &mut renamed.0 {
        let Some(file) = analysis.sources.find(&Path::new(ROOT).join(name)) else {
            continue;
        };
        *text = analysis.sources.get(file).text.to_string();
        for edit in &edits {
            if edit.span.file == file {
                text.replace_range(edit.span.range(), &edit.text);
            }
        }
    }
    let after = renamed.compiled();
    assert!(
        !after.has_errors(),
        "{:?} in {:?}",
        after.diagnostics,
        renamed.0
    );
    assert!(
        after
            .scope
            .targets_and_parts()
            .any(|entry| entry.name == "Old Newt")
    );
}
