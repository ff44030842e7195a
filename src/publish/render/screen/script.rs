//! The page's one script: the modules of `templates/screen/`, and then the theme's `search.js`.

use std::fmt::{Display, Write};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::data::Data;
use super::json;
use crate::publish::labels::{Labels, fill};
use crate::publish::render::{templates, variables};
use crate::publish::view::book::BookView;

macro_rules! modules {
    ($($name:literal)+) => {
        [$(include_str!(concat!("../../../../templates/screen/", $name, ".js"))),+]
    };
}

/// Each after those that it imports. They share one scope, so no two may declare the same name.
static MODULES: LazyLock<String> = LazyLock::new(|| {
    let modules = modules!(
        "data" "dom" "storage" "dice" "dock" "tracker" "adversary" "tables" "roller" "excerpt"
        "peek" "maps" "place" "address" "matching" "results" "batches" "filters" "main"
    );
    let mut joined = String::new();
    for line in modules.iter().flat_map(|module| module.lines()) {
        let line = line.trim();
        // No line of code starts as a comment does.
        if !["import ", "//", "/*", "*"]
            .iter()
            .any(|it| line.starts_with(it))
        {
            joined.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    joined
});

/// The script brings the styles of what it adds, so that these suit any theme's page.
const STYLES: &str = include_str!("../../../../templates/screen/screen.css");

pub fn script(view: &BookView<'_>) -> String {
    static SAID: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let calls = MODULES.split("say(\"").skip(1);
        calls.filter_map(|rest| rest.split('"').next()).collect()
    });

    let all = variables::labels(view);
    let said = SAID
        .iter()
        .filter_map(|key| Some((*key, all.get_attr(key).ok()?)));
    let data = json(&Data::new(view, said.collect()));
    let styles = json(&STYLES.replace("\r\n", "\n"));
    let search = templates::unix_text("search.js", &view.book.assets.theme);
    format!(
        "((HANDED_BOOK, HANDED_STYLES) => {{\n\"use strict\";\n{}}})({data}, {styles});\n{}",
        *MODULES,
        with_labels(&search, view.labels)
    )
}

/// Puts in each label that a string of the script names, as in `{{ labels.key name=${value} }}`.
fn with_labels(script: &str, labels: &Labels) -> String {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\{\{ labels\.([a-z_]+)((?: [a-z_]+=[!-~]+)*) \}\}").expect("it is fixed")
    });

    let labels = labels.to_json();
    let labelled = |mark: &Captures<'_>| {
        let forms = &labels[&mark[1]];
        let Some(text) = forms.as_str().or(forms["other"].as_str()) else {
            return mark[0].to_owned();
        };
        let mut label = String::new();
        for c in text.chars() {
            if c.is_control() || "\\\"'`$<".contains(c) {
                let _ = write!(label, "\\u{:04x}", u32::from(c));
            } else {
                label.push(c);
            }
        }
        let values: Vec<_> = mark[2]
            .split(' ')
            .filter_map(|it| it.split_once('='))
            .collect();
        let values = values
            .iter()
            .map(|(name, code)| (*name, code as &dyn Display));
        fill(&label, &values.collect::<Vec<_>>())
    };
    MARK.replace_all(script, labelled).into_owned()
}
