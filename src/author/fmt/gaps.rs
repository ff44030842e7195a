//! What stands between two members: blanks, a comma, and comments.

/// A line that holds no member: a comment, or nothing.
pub type GapLine<'a> = &'a str;

#[derive(Default)]
pub struct Gap<'a> {
    /// The comment at the end of the line on which the gap starts, and the blanks before it.
    pub beside: Option<(usize, &'a str)>,
    /// The whole lines in it, without their indent. Two blank lines count as one.
    pub lines: Vec<GapLine<'a>>,
    pub has_break: bool,
}

impl<'a> Gap<'a> {
    pub fn read(text: &'a str) -> Gap<'a> {
        let Some((first, rest)) = text.split_once('\n') else {
            return Gap::default();
        };
        Gap {
            beside: first.find('#').map(|at| {
                let blanks = at - first[..at].trim_end().len();
                (blanks, comment(first))
            }),
            lines: whole_lines(rest),
            has_break: true,
        }
    }
}

/// `text` starts a line. What follows its last line break is a member's indent.
pub fn whole_lines(text: &str) -> Vec<GapLine<'_>> {
    let ended = text
        .split_inclusive('\n')
        .filter(|line| line.ends_with('\n'));
    let mut lines: Vec<GapLine<'_>> = ended.map(comment).collect();
    lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
    lines
}

fn comment(line: &str) -> &str {
    let start = line.find('#').unwrap_or(line.len());
    line[start..].trim_end_matches(['\r', '\n'])
}

pub fn without_leading_blank<'a, 'b>(lines: &'b [GapLine<'a>]) -> &'b [GapLine<'a>] {
    lines.strip_prefix(&[""]).unwrap_or(lines)
}

pub fn without_trailing_blank<'a, 'b>(lines: &'b [GapLine<'a>]) -> &'b [GapLine<'a>] {
    lines.strip_suffix(&[""]).unwrap_or(lines)
}
