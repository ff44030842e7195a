//! Takes the marks off Markdown, so that its lines read like any others. Emphasis in prose stays.

use regex::Captures;

use super::lines::Line;

pub fn is_markdown(text: &str) -> bool {
    pattern!(
        r"(?m)^#{1,6} +[^ \n]|^\*\*[^*\n]+\*\*|^[ |:]*-[- :]*\|[- :|]*$",
        r"|^[0-9]+(?:\\\.|\. \*\*)| \\[-+][0-9]"
    )
    .is_match(text)
}

/// A name without its emphasis, links and escapes.
pub fn plain(text: &str) -> String {
    if !text.contains(['\\', '*', '`', '_', '[', '<', '&']) {
        return text.into();
    }
    let link = pattern!(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|!?\[([^\[\]]*)\]\([^()]*\)");
    let marks = pattern!(
        r"\\([[:punct:]])|([0-9][*_`]+[0-9])|[*`]|(?-u:\b_+|_+\b)",
        r"|</?(?:b|i|u|em|strong|span)(?: [^<>]*)?>"
    );
    // A mark between two digits stays, or they would make one number.
    marks
        .replace_all(&link.replace_all(text, "$1$2"), "$1$2")
        .replace("&amp;", "&")
}

/// Spells out the signs that word processors escape, as in `Attack \+1` and `1&ndash;3`.
pub fn unescaped(text: &str) -> String {
    let escape = pattern!(r"\\\\|\]\\\(|\\!\[|\\([-+.=()!])|(\\$)|&(nbsp|ndash|mdash|minus);");
    let spelt = |found: &Captures| match (found.get(1), found.get(2), found.get(3)) {
        (Some(sign), ..) => sign.as_str().to_owned(),
        (_, Some(_line_break), _) => String::new(),
        (.., Some(entity)) => match entity.as_str() {
            "nbsp" => " ".into(),
            "ndash" => "–".into(),
            "mdash" => "—".into(),
            _ => "−".into(),
        },
        _ => found[0].into(),
    };
    escape.replace_all(text, spelt).into_owned()
}

pub fn unmarked(line: &Line) -> Line {
    let heading = pattern!(r"^(#{1,6}) (.*?)(?: \{#[^{}]*\})?[ #]*$");
    if let Some(found) = heading.captures(&line.text) {
        return Line {
            heading: Some(found[1].len()),
            after_gap: true,
            ..line.with_text(&plain(&found[2]))
        };
    }

    let item = ["- ", "* ", "+ "]
        .iter()
        .find_map(|bullet| line.text.strip_prefix(bullet));
    let text = unescaped(item.unwrap_or(&line.text));
    let mut line = Line {
        after_gap: line.after_gap || item.is_some(),
        is_item: line.is_item || item.is_some(),
        ..line.with_text(&text)
    };

    let starts_bold = pattern!(r"^(?:\*{2,3}([^* ][^*]*)\*{2,3}|__([^_ ][^_]*)__)(.*)$");
    if let Some(found) = starts_bold.captures(&text)
        && let Some(bold) = found.get(1).or(found.get(2))
    {
        line.text = [bold.as_str(), &found[3]].concat().trim_end().into();
        line.bold = bold.as_str().trim_end().len();
    }
    line
}
