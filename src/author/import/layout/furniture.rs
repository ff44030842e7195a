//! Lines that lay a page out and say nothing: rules, underlines, and what editors add to Markdown.

use super::lines::Line;
use super::text::could_be_name;
use crate::author::import::notes::Notes;

const HIDDEN: &str = "not printed, so kept as a comment";
/// How many lines front matter or a comment may take.
const MOST_HIDDEN_LINES: usize = 60;

/// Takes them out. Those with words in them are kept as comments.
pub fn removed(mut lines: Vec<Line>, is_markdown: bool, notes: &mut Notes) -> Vec<Line> {
    if is_markdown {
        for line in &mut lines {
            line.text = line.text.trim_start_matches(['>', ' ']).into();
            if let Some(id) = pattern!(r" \^[A-Za-z0-9-]+$").find(&line.text) {
                notes.aside(line.number, HIDDEN, id.as_str().trim());
                line.text.truncate(id.start());
            }
        }
    }

    let (mut kept, mut at, mut after_gap) = (Vec::<Line>::new(), 0, false);
    while let Some(line) = lines.get(at) {
        let hidden = if is_markdown {
            hidden_length(&lines[at..])
        } else {
            0
        };
        if hidden > 0 {
            for line in lines[at..at + hidden]
                .iter()
                .filter(|line| !is_rule(&line.text))
            {
                notes.aside(line.number, HIDDEN, &line.text);
            }
        } else if is_rule(&line.text) {
            if !after_gap && let Some(above) = kept.last_mut() {
                underline(above, line);
            }
        } else {
            kept.push(Line {
                after_gap: line.after_gap || after_gap,
                ..line.clone()
            });
        }
        after_gap = hidden > 0 || is_rule(&line.text);
        at += hidden.max(1);
    }
    kept
}

fn is_rule(text: &str) -> bool {
    pattern!(r#"^(?:[-*_=~─═ ]{3,}|```[a-z]*|~~~[a-z]+|<a id="[^"]*"></a>|)$"#).is_match(text)
}

/// Makes a heading of a name that has a rule right below it.
fn underline(name: &mut Line, rule: &Line) {
    let is_plain = name.spaced.is_none() && !name.text.starts_with(['#', '|', '*', '-']);
    let has_number = name.text.split(' ').any(|word| word.parse::<i32>().is_ok());
    if !rule.after_gap && name.after_gap && is_plain && !has_number && could_be_name(&name.text) {
        name.heading = ['=', '-']
            .iter()
            .position(|c| rule.text.starts_with(*c))
            .map(|at| at + 1);
    }
}

/// How many lines, from the first, a reader of the Markdown would not see as text.
fn hidden_length(lines: &[Line]) -> usize {
    let marker = pattern!(
        // Obsidian's block ids, tags and buttons.
        r"^(?:\^[A-Za-z0-9-]+|(?:#[A-Za-z][^ ]* ?)+|`dice: ?\[[^`]*`",
        // Homebrewery's, kramdown's and HTML's layout.
        r"|\\(?:page|column)|:+|\{\{[^ ]*|\}\}|\{:[^}]*\}|(?:</?(?:div|br|hr|center)[^>]*>)+",
        "|&nbsp;)$"
    );
    let text = lines[0].text.as_str();
    let has_fields = lines
        .get(1)
        .is_some_and(|next| pattern!(r"^[\w-]+:").is_match(&next.text));

    let (closer, skipped) = if marker.is_match(text) {
        return 1;
    } else if lines[0].number == 1 && text == "---" && has_fields {
        ("---", 1)
    } else if text.starts_with("<!--") {
        ("-->", 0)
    } else if text.starts_with("%%") {
        ("%%", usize::from(text.matches("%%").count() == 1))
    } else {
        return 0;
    };
    let mut near = lines
        .iter()
        .enumerate()
        .take(MOST_HIDDEN_LINES)
        .skip(skipped);
    match near.find(|(_, line)| line.text.contains(closer)) {
        Some((at, line)) if line.text.ends_with(closer) => at + 1,
        _ => 0,
    }
}
