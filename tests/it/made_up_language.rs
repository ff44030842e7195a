//! With every label in another script, no English word is left in any output.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Options, Parser};
use regex::{Captures, Regex};
use serde_json::Value;

use crate::common::Scratch;
use crate::pdf;

/// Spells the English of each label in Cyrillic letters.
fn translated_pack() -> Scratch {
    let letters: Vec<char> = "абцдефгхийклмнопщрстувшжыз".chars().collect();
    let respelt = |found: &Captures<'_>| {
        let [letter] = found[0].as_bytes() else {
            return found[0].to_owned();
        };
        let small = letters[usize::from(letter.to_ascii_lowercase() - b'a')];
        match letter.is_ascii_uppercase() {
            true => small.to_uppercase().collect(),
            false => small.into(),
        }
    };
    let letter = Regex::new(r"\{\w+\}|[A-Za-z]").unwrap();
    let line = |line: &str| match line.split_once(" = ") {
        Some((key, text)) => format!("{key} = {}\n", letter.replace_all(text, respelt)),
        None => format!("{line}\n"),
    };

    let pack = Scratch::copy_of("tests/made-up-language");
    pack.run(&["template", "labels.toml"]).exits(0);
    let english = pack.read("theme/labels.toml");
    pack.write(
        "theme/labels.toml",
        english.lines().map(line).collect::<String>(),
    );
    pack
}

#[track_caller]
fn assert_no_english(text: &str, output: &str) {
    let words = text.split(|c: char| !c.is_ascii_alphabetic());
    let left: BTreeSet<&str> = words.filter(|word| word.len() > 1).collect();
    assert!(left.is_empty(), "{left:?} in {output}: {text}");
}

fn without(pattern: &str, text: &str) -> String {
    Regex::new(pattern).unwrap().replace_all(text, " ").into()
}

/// Its text, and that of the attributes that are shown or spoken.
fn seen_in_html(html: &str) -> String {
    let html = without(r"(?s)<style.*?</style>|<script.*?</script>", html);
    let attribute = Regex::new(r#" (?:alt|title|placeholder|aria-label)="([^"]*)""#).unwrap();
    let attributes: String = attribute
        .captures_iter(&html)
        .map(|it| it[1].to_owned() + " ")
        .collect();
    without(r"<[^>]*>|&[a-z]+;", &format!("{html} {attributes}"))
}

fn seen_in_markdown(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    let seen = events.map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::Html(html) | Event::InlineHtml(html) => seen_in_html(&html),
        _ => " ".into(),
    });
    seen.collect()
}

/// The strings under these keys, at any depth.
fn strings_under(keys: &[&str], value: &Value, is_wanted: bool) -> String {
    match value {
        Value::String(text) if is_wanted => format!("{text} "),
        Value::Array(all) => all
            .iter()
            .map(|it| strings_under(keys, it, is_wanted))
            .collect(),
        Value::Object(fields) => {
            let field = |(key, it): (&String, _)| {
                strings_under(keys, it, is_wanted || keys.contains(&key.as_str()))
            };
            fields.iter().map(field).collect()
        }
        _ => String::new(),
    }
}

/// What the reader of a file sees, if it has one.
fn seen(path: &str, text: &str) -> Option<String> {
    const FOUNDRY_TEXTS: &[&str] = &["name", "title", "label", "description", "content", "text"];
    let json = |text| {
        serde_json::Deserializer::from_str(text)
            .into_iter::<Value>()
            .next()?
            .ok()
    };
    Some(match path.rsplit('.').next()? {
        "html" => {
            let (_, data) = text.split_once("\n})(").unwrap();
            let keys = ["labels", "name", "abilities", "titles", "stats"];
            let handed = strings_under(&keys, &json(data).unwrap(), false);
            seen_in_html(text) + &without(r"\{\w+\}", &handed)
        }
        "svg" => seen_in_html(text),
        "md" => {
            // Obsidian's properties, stat blocks, callouts, block ids and links' targets.
            let syntax = r"(?s)\A---.*?\n---|```statblock.*?```|`dice:.*?`|dice: |\[!\w+\]|!\[\[.*?\]\]|\^[\w-]+";
            seen_in_markdown(&without(syntax, text))
        }
        "txt" if path.starts_with("homebrewery/paste") => {
            seen_in_markdown(&without(r"\{\{[\w,]+|\\page|\\column", text))
        }
        "txt" if path.starts_with("roll20/") => {
            without(r"!import-table(-item)?|--hide|/roll", text)
        }
        "json" if path.starts_with("foundry/src/") => {
            let texts = strings_under(FOUNDRY_TEXTS, &json(text).unwrap(), false);
            seen_in_html(&without(r"@UUID\[.*?\]", &texts))
        }
        _ => return None,
    })
}

#[test]
fn no_english_is_left_in_a_page_or_an_export() {
    let pack = translated_pack();
    let targets = "md,html,foundry,obsidian,homebrewery,roll20";
    pack.run(&["build", "--to", targets]).exits(0);
    pack.run(&["build", "--to", "html", "--edition", "players"])
        .exits(0);

    let (build, mut read) = (pack.path("build"), BTreeSet::new());
    for file in walkdir::WalkDir::new(&build) {
        let file = file.unwrap().into_path();
        let path = file
            .strip_prefix(&build)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        if let Ok(text) = std::fs::read_to_string(&file)
            && let Some(seen) = seen(&path, &text)
        {
            assert_no_english(&seen, &path);
            read.insert(path.split('/').next().unwrap().to_owned());
        }
    }
    for output in [
        "q.md",
        "q.html",
        "foundry",
        "obsidian",
        "homebrewery",
        "roll20",
    ] {
        assert!(read.contains(output), "{output} is not in {read:?}");
    }

    for name in ["Угорь", "Мельница", "Крапива", "Путь"] {
        assert_no_english(&pack.run(&["show", name]).exits(0).stdout, name);
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn no_english_is_left_in_print() {
    let pack = translated_pack();
    pack.run(&["build", "--to", "pdf,cards,print"]).exits(0);
    for file in ["q.pdf", "q-cards.pdf", "q-interior.pdf", "q-cover.pdf"] {
        let text = pdf::text(&pack, file);
        assert!(text.to_lowercase().contains("топь"), "{file}");
        assert_no_english(&text, file);
    }
}
