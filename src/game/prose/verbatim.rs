//! Plain text, such as a licence, in which no sign is Markdown.

use super::names::one_line;
use super::rich::{Group, Node, Rich};

/// A line this long was wrapped by its editor, and is wrapped anew to fit the page.
const WRAPPED_LINE: usize = 55;

pub fn verbatim(text: &str) -> Rich {
    let lines: Vec<String> = text.lines().map(one_line).collect();
    let paragraph = |lines: &[String]| {
        let runs = lines
            .chunk_by(|line, next| line.chars().count() >= WRAPPED_LINE && !starts_clause(next));
        let nodes = runs.flat_map(|run| [Node::LineBreak, Node::Text(run.join(" "))]);
        Node::Group(Group::Paragraph, nodes.skip(1).collect())
    };
    Rich::new(
        lines
            .split(String::is_empty)
            .filter(|lines| !lines.is_empty())
            .map(paragraph)
            .collect(),
    )
}

/// `2.`, `2.1`, `(a)`, `iv)` or a bullet.
fn starts_clause(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or_default();
    let is_number = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
    let is_letter =
        (word.ends_with(')') && word.len() <= 6) || (word.ends_with('.') && word.len() == 2);
    is_number || is_letter || ["-", "*", "•"].contains(&word)
}
