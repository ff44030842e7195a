//! Measures the marks that start a text.

use crate::base::limits;
use crate::game::prose::nodes::callout_marker;
use crate::game::prose::rich::Callout;

/// A line without its indent and the marks of its quotes and lists.
pub fn without_markers(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches([' ', '\t', '>']);
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let signs: &[char] = if after_number.len() < line.len() {
            &['.', ')']
        } else {
            &['-', '+', '*']
        };
        match after_number.strip_prefix(signs) {
            Some(rest) if rest.starts_with(' ') => line = rest,
            _ => return line,
        }
    }
}

/// `<br>`, `<br/>` or `<br />`.
pub fn line_break_len(text: &str) -> Option<usize> {
    len_of_first(text, &["<br>", "<br/>", "<br />", "</br>"])
}

pub fn escaped_secret_len(text: &str) -> Option<usize> {
    len_of_first(text, &[r"\[!secret\]", r"\[\!secret\]", r"[\!secret]"])
}

/// The length of the one of `marks` that starts `text`, in any letter case.
fn len_of_first(text: &str, marks: &[&str]) -> Option<usize> {
    let starts = |mark: &&&str| {
        text.get(..mark.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(mark))
    };
    marks.iter().find(starts).map(|mark| mark.len())
}

pub fn secret_marker_len(text: &str) -> Option<usize> {
    let (word, rest) = callout_marker(text)?;
    (Callout::parse(word) == Some(Callout::Secret)).then_some(text.len() - rest.len())
}

/// Obsidian's `^a1b2c3`, which ends its line. A small number, as in `10 ^2`, is a power.
pub fn block_id_len(text: &str) -> Option<usize> {
    let id = text.strip_prefix('^')?;
    let after = id.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let line_end = after.trim_start_matches([' ', '\t']);
    let id = &id[..id.len() - after.len()];
    let is_id = id.len() > 3 || id.contains(|c: char| c.is_ascii_alphabetic());
    (is_id && (line_end.is_empty() || line_end.starts_with('\n')))
        .then_some(text.len() - line_end.len())
}

/// The length of what starts `text` and means nothing here: an escape, code, or a lone sign.
pub fn literal_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    if matches!(bytes, [b'\\', next, ..] if next.is_ascii_punctuation()) {
        return 2;
    }
    let ticks = bytes.iter().take_while(|byte| **byte == b'`').count();
    if ticks == 0 {
        return 1;
    }

    let mut len = ticks;
    let near = &bytes[ticks..bytes.len().min(ticks + limits::PATH_CHARS)];
    for run in near
        .chunk_by(|a, b| a == b)
        .take_while(|run| run[0] != b'\n')
    {
        len += run.len();
        if run == &bytes[..ticks] {
            return len;
        }
    }
    ticks
}
