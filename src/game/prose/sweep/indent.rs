//! Tells indented code from the indented lines of a list or a footnote.

use super::signs::without_markers;

/// Is shown each line in turn. In doubt a line is no code, so that its comments stay private.
#[derive(Default)]
pub struct Indents {
    in_paragraph: bool,
    in_list: bool,
}

impl Indents {
    pub fn is_code(&mut self, line: &str) -> bool {
        if line.trim().is_empty() {
            self.in_paragraph = false;
            return false;
        }
        if line.starts_with("    ") || line.starts_with('\t') {
            if !self.in_paragraph && !self.in_list {
                return true;
            }
        } else {
            let content = without_markers(line);
            let has_marker = content.len() < line.trim_start_matches([' ', '\t', '>']).len();
            let first_word = content
                .split(char::is_whitespace)
                .next()
                .unwrap_or_default();
            let is_bare_marker = without_markers(&format!("{first_word} ")).is_empty();
            let goes_on = self.in_list && (self.in_paragraph || line.starts_with(' '));
            self.in_list = has_marker || is_bare_marker || content.starts_with("[^") || goes_on;
        }
        self.in_paragraph = true;
        false
    }
}
