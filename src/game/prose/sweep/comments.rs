//! Drops comments, both HTML's and Obsidian's.

use super::Sweeper;
use crate::game::prose::marks::Slip;

impl Sweeper<'_> {
    /// A line that held only a comment goes with it, so that a table or a quote stays whole.
    pub(super) fn drop_leading_comment(&mut self) -> bool {
        let content = self.source[self.at..].trim_start_matches([' ', '\t']);
        let start = self.source.len() - content.len();
        let Some(end) = self.comment_end(start, true) else {
            return false;
        };
        let after = self.source[end..].trim_start_matches([' ', '\t']);
        let end = self.source.len() - after.len();
        if !after.starts_with('\n') {
            self.replace(start..end, "");
            return true;
        }

        // As on GitHub, it parts two paragraphs.
        let next = self.rest_of_line(end + 1);
        let parts = next.starts_with(char::is_alphabetic) && !next.contains('|');
        self.replace(self.at..end + usize::from(!parts), "");
        true
    }

    /// One that is never closed hides all the rest, which may be private. But within a line, a
    /// lone `%%` is printed.
    pub(super) fn comment_end(&mut self, start: usize, starts_line: bool) -> Option<usize> {
        let rest = &self.source[start..];
        let (opener, closer) = [("<!--", "-->"), ("%%", "%%")]
            .into_iter()
            .find(|(opener, _)| rest.starts_with(opener))?;
        // "A 50%% chance" would hide all up to the next one.
        let follows_number = self.source[..start].ends_with(|c: char| c.is_ascii_digit());
        if opener == "%%" && follows_number && !rest[2..].starts_with(char::is_alphanumeric) {
            return None;
        }
        if let Some(len) = rest[2..].find(closer) {
            return Some(start + 2 + len + closer.len());
        }
        if opener == "%%" && !starts_line {
            self.slip(Slip::HalfComment, start..start + opener.len());
            return None;
        }
        self.slip(Slip::UnclosedComment(closer), start..start + opener.len());
        Some(self.source.len())
    }
}
