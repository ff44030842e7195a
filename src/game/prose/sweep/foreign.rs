//! Knows other programs' markup when it sees it, which a book prints as it was typed.

use crate::base::limits;
use crate::game::prose::marks::Slip;
use crate::game::prose::rich::Break;

/// Any other word in angle brackets is a blank to fill in, such as `<name>`.
const TAGS: &str = "a abbr aside audio b big blockquote body br caption center cite code dd del \
    details div dl dt em embed figcaption figure font footer h1 h2 h3 h4 h5 h6 head header hr html \
    i iframe img ins kbd li link mark meta nav object ol p picture pre q s script section small \
    span strike strong style sub summary sup svg table tbody td th thead tr tt u ul video wbr";

/// The markup that starts `text`, and its length.
pub fn markup(text: &str, starts_word: bool) -> Option<(Slip, usize)> {
    let near = &text[..text.floor_char_boundary(limits::NAME_CHARS)];
    let line = near.split('\n').next().unwrap_or_default();
    let len = match line.as_bytes() {
        [b'<', ..] => return Some((Slip::Html, tag_len(line)?)),
        [b'{', b'{', ..] => line.find("}}").map_or(line.trim_end().len(), |at| at + 2),
        [b'\\', ..] => {
            let after = line[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
            let len = line.len() - after.len();
            if Break::parse(&line[..len]).is_some() {
                return Some((Slip::BreakWithinLine, len));
            }
            (len > 2 && after.starts_with('{')).then_some(len)?
        }
        [b'^', b'[', ..] => line.find(']')? + 1,
        [sign @ (b'~' | b'=' | b'$'), second, next, ..]
            if starts_word && sign == second && next != sign && *next != b' ' =>
        {
            line[2..].find(&line[..2])? + 4
        }
        _ => return None,
    };
    Some((Slip::ForeignMarkup, len))
}

/// For markup that is a whole line: `::: warning`, Homebrewery's colons, and `\newline`.
pub fn line_len(line: &str) -> Option<usize> {
    let line = line.trim_end();
    let is_command = line
        .strip_prefix('\\')
        .is_some_and(|name| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let is_colons = !line.is_empty() && line.bytes().all(|byte| byte == b':');
    (is_command || is_colons || line.starts_with(":::") || line == "$$").then_some(line.len())
}

fn tag_len(line: &str) -> Option<usize> {
    let tag = line[1..].strip_prefix('/').unwrap_or(&line[1..]);
    let after = tag.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let name = &tag[..tag.len() - after.len()];
    if !name.starts_with(char::is_alphabetic) || !after.starts_with([' ', '/', '>']) {
        return None;
    }

    let inside = after.split('>').next().unwrap_or_default();
    let is_known = TAGS.split(' ').any(|tag| tag.eq_ignore_ascii_case(name));
    let is_tag = match inside.trim_matches([' ', '/']) {
        "" => after.contains('>') && (is_known || line.starts_with("</")),
        attributes => attributes.contains("=\"") || (is_known && attributes.contains('=')),
    };
    is_tag.then(|| line.find('>').map_or(line.len(), |at| at + 1))
}
