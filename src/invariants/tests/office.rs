//! Made-up documents and workbooks, as `office` takes them.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use regex::Regex;

use super::texts::pieces;

pub const FILES: &[&str] = &[
    include_str!("../../../tests/fixtures/office/docx.txt"),
    include_str!("../../../tests/fixtures/office/xlsx.txt"),
    include_str!("../../../tests/fixtures/office/ods.txt"),
];

const VALUES: &str = "|0|1|-1|9|64|255|65536|4294967295|4294967296|18446744073709551615|1e308|NaN\
    |A0|A1|XFD1048576|ZZZZZZZZ1|A99999999999|B2:A1|s|e|d|b|date|true|bullet|Heading1|%1%9|..|/";

/// One of the files, still XML, with a few values changed and a few elements copied or taken out.
pub fn damaged() -> impl Strategy<Value = String> {
    let escaped = |text: String| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        text.replace('"', "&quot;").replace('\u{1}', "")
    };
    let known = select(Vec::from_iter(VALUES.split('|'))).prop_map(String::from);
    let value = prop_oneof![2 => known, 1 => pieces(4).prop_map(escaped)];
    let changes = prop::collection::vec((0..4, any::<[Index; 2]>(), value), 1..6);

    let values = Regex::new(r#"="([^"]*)"|>([^<\n]+)<"#).expect("it is fixed");
    (select(FILES), changes).prop_map(move |(file, changes)| {
        let mut text = file.to_owned();
        for (change, [one, other], value) in changes {
            let found = values.captures_iter(&text);
            let found = found.filter_map(|it| Some(it.get(1).or(it.get(2))?.range()));
            let (values, elements) = (Vec::from_iter(found), elements(&text));
            let (element, before) = (one.get(&elements).clone(), other.get(&elements).start);
            match change {
                0 => text.replace_range(element, ""),
                1 => text.insert_str(before, &text.clone()[element]),
                _ => text.replace_range(one.get(&values).clone(), &value),
            }
        }
        text
    })
}

/// Where each element lies in the text, but for the root of each part.
fn elements(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut elements) = (Vec::new(), Vec::new());
    for (at, _) in text.match_indices('<') {
        let tag = text[at..].split_inclusive('>').next().unwrap_or_default();
        if !tag.starts_with("</") {
            open.push(at);
        }
        if tag.starts_with("</") || tag.ends_with("/>") {
            let start = open.pop().filter(|_| !open.is_empty());
            elements.extend(start.map(|start| start..at + tag.len()));
        }
    }
    elements
}
