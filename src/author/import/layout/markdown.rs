//! Takes the layout off Markdown, so that its lines read like any others. Emphasis in prose stays.

use super::cells::Cells;
use super::lines::Line;

pub fn is_markdown(text: &str) -> bool {
    pattern!(r"(?m)^#{1,6} +[^ \n]|^\*\*[^*\n]+\*\*|^[ |:]*-[- :]*\|[- :|]*$").is_match(text)
}

/// A name without its emphasis and escapes.
pub fn plain(text: &str) -> String {
    pattern!(r"\\([[:punct:]])|[*`]|(?-u:\b_+|_+\b)")
        .replace_all(text, "$1")
        .into_owned()
}

pub fn is_table_rule(line: &Line) -> bool {
    line.text.contains('|')
        && line.text.contains('-')
        && line.text.chars().all(|c| "|-: ".contains(c))
}

pub fn unmarked(line: &Line) -> Line {
    if let Some(found) = pattern!(r"^(#{1,6}) (.*?)[ #]*$").captures(&line.text) {
        return Line {
            heading: Some(found[1].len()),
            after_gap: true,
            ..line.with_text(&plain(&found[2]))
        };
    }
    let item = ["- ", "* ", "+ "]
        .iter()
        .find_map(|bullet| line.text.strip_prefix(bullet));
    let text = item.unwrap_or(&line.text);
    let mut line = Line {
        after_gap: line.after_gap || item.is_some(),
        is_item: line.is_item || item.is_some(),
        ..line.with_text(text)
    };
    if let Some(found) =
        pattern!(r"^(?:\*{2,3}([^* ][^*]*)\*{2,3}|__([^_ ][^_]*)__)(.*)$").captures(text)
    {
        let bold = found
            .get(1)
            .or(found.get(2))
            .map_or("", |bold| bold.as_str());
        line.text = [bold, &found[3]].concat().trim_end().into();
        line.bold = bold.trim_end().len();
    }
    line
}

pub fn cells(line: &Line) -> Cells {
    // An escaped pipe, or one inside a link, parts no cells. Tidy text has no control characters.
    let hidden = pattern!(r"\\\||(\[\[[^\[\]|\\]*)\|").replace_all(&line.text, "$1\u{1}");
    let inner = hidden.strip_prefix('|').unwrap_or(&hidden);
    let cells = inner.strip_suffix('|').unwrap_or(inner).split('|');
    let cell = |cell: &str| {
        pattern!(r"(?i) ?<br ?/?> ?")
            .replace_all(cell.trim(), "\n")
            .replace('\u{1}', "|")
    };
    let unbolded = |cell: String| {
        pattern!(r"^\*\*\\?(\[[^\]\\]+)\\?\]\*\*")
            .replace(&cell, "$1]")
            .into_owned()
    };
    Cells {
        line: line.number,
        cells: cells.map(cell).map(unbolded).collect(),
    }
}
