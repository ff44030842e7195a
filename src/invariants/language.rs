//! With labels in another script, no English word is left in a book but its author's.

use std::collections::BTreeSet;
use std::path::Path;

use regex::Regex;
use serde_json::Value;

use super::reading::Seen;
use crate::app::disk::Disk;
use crate::compile::pipeline::{Input, compile};
use crate::game::model::book::Book;
use crate::publish::export::{foundry, homebrewery, obsidian, roll20};
use crate::publish::labels;
use crate::publish::render::{html, markdown};
use crate::publish::view::book::BookView;

/// What the tools read, and their users never see.
const SYNTAX: &str = "monster frame wide stats note descriptive column pageNumber auto page dice table svg item import hide roll";

#[test]
fn a_book_has_no_words_but_its_labels_and_its_authors() {
    let outside_placeholders = Regex::new(r"(\{[a-z_]+\})|[A-Za-z]+").unwrap();
    let reworded = |line: &str| match line.split_once(" = ") {
        Some((key, text)) => format!(
            "{key} = {}\n",
            outside_placeholders.replace_all(text, "${1}ж")
        ),
        None => format!("{line}\n"),
    };
    let file: String = labels::file_for("en").lines().map(reworded).collect();
    let (labels, _) = crate::compile::parse::labels::read(0, &file, "en");
    for pack in ["tests/format-1/source", "content/shadowdark-travel"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(pack);
        let book = compile(&Input::Pack(folder), &Disk).unwrap().book;
        let known = words(&format!("{SYNTAX} {}", authors_text(&book)));
        for (output, text) in shown(&BookView::worded(&book, &labels)) {
            let left: Vec<String> = words(&text).difference(&known).cloned().collect();
            assert!(left.is_empty(), "{left:?} in {output} of {pack}");
        }
    }
}

fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let is_word =
        |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    words.filter(is_word).map(String::from).collect()
}

fn authors_text(book: &Book) -> String {
    let mut text = String::new();
    strings(&serde_json::to_value(book.data()).unwrap(), &mut text);
    for pack in book.packs() {
        text.extend([" ", &pack.data.pack.name]);
        for entry in pack.entries().iter() {
            text.extend([" ", entry.name()]);
            for row in entry.as_table().iter().flat_map(|table| &table.rolls.rows) {
                text.extend([" ", row.name.as_deref().unwrap_or_default()]);
            }
        }
    }
    for name in book.trait_names() {
        text.extend([" ", name]);
    }
    let license = book.assets.license.clone().unwrap_or_default();
    format!("{text} {}", license.to_plain())
}

fn strings(value: &Value, text: &mut String) {
    match value {
        Value::String(string) => text.extend([" ", string]),
        Value::Array(items) => {
            for item in items {
                strings(item, text);
            }
        }
        Value::Object(fields) => {
            for field in fields.values() {
                strings(field, text);
            }
        }
        _ => {}
    }
}

/// Each file's name, with what its reader sees.
fn shown(view: &BookView<'_>) -> Vec<(String, String)> {
    let from_markdown = |text: &str| Seen::of_markdown(text).spelt(false);
    let page = html::page(view).unwrap();
    let (body, script) = page
        .split_once("<body>")
        .unwrap()
        .1
        .split_once("<script>")
        .unwrap();
    assert!(script.contains(r#""none_found":"ж ж ж.""#));
    let attributes = Regex::new(r#" (?:alt|title|placeholder|aria-label)="([^"]*)""#).unwrap();
    let attributes = attributes
        .captures_iter(body)
        .map(|found| found[1].to_owned() + " ");
    // A tip is cut short, perhaps within a word.
    let attributes = attributes.filter(|text| !text.contains('…'));
    let body = format!("{body} {}", attributes.collect::<String>());
    let mut shown = vec![
        ("html".into(), Seen::of_html(&body).spelt(false)),
        ("md".into(), from_markdown(&markdown::page(view).unwrap())),
    ];

    let exports = [
        foundry::export,
        obsidian::export,
        homebrewery::export,
        roll20::export,
    ];
    let hidden =
        Regex::new(r"(?s)\A---.*?\n---|```statblock.*?```|@UUID\[.*?\]|!\[\[.*?\]\]").unwrap();
    for file in exports.iter().flat_map(|export| export(view).files) {
        let text = String::from_utf8_lossy(&file.bytes);
        let text = match file.path.as_str() {
            "README.txt" | "tables.txt" => text.replace('\u{2060}', "").replace('\'', " "),
            path if path == "paste.txt" || path.ends_with(".md") => {
                from_markdown(&hidden.replace_all(&text, "").replace('|', " | "))
            }
            path if path.starts_with("src/journal/") => {
                let document: Value = serde_json::from_str(&text).unwrap();
                let content = document["pages"][0]["text"]["content"]
                    .as_str()
                    .unwrap_or_default();
                let html = format!("{} {}", document["name"], hidden.replace_all(content, ""));
                Seen::of_html(&html).spelt(false)
            }
            _ => continue,
        };
        shown.push((file.path, text));
    }
    shown
}
