//! What the signs within a line mean.

use super::signs::{
    block_id_len, escaped_secret_len, line_break_len, literal_len, secret_marker_len,
};
use super::{Sweeper, foreign, pasted};
use crate::game::prose::marks::{Pasted, Slip};
use crate::game::prose::rich::LINE_BREAK_ENTITY;

impl Sweeper<'_> {
    /// Reads to the end of the line, or of the line on which its last comment ends.
    pub(super) fn inline(&mut self) {
        let is_sign = |byte: u8| b"\n\\`<%^{}~=$[]".contains(&byte);
        while let Some(plain) = self.source[self.at..].bytes().position(is_sign) {
            self.at += plain;
            if self.source[self.at..].starts_with('\n') {
                self.at += 1;
                return;
            }
            self.sign();
        }
        self.at = self.source.len();
    }

    fn sign(&mut self) {
        let (at, rest) = (self.at, &self.source[self.at..]);
        let before = &self.source[self.copied_to..at];
        let blanks = before.len() - before.trim_end_matches([' ', '\t']).len();
        let starts_word = blanks > 0 || at == 0 || self.source[..at].ends_with('\n');

        if let Some(end) = self.comment_end(at, false) {
            let joins_words = self.source[end..].starts_with(char::is_alphanumeric);
            self.replace(at - if joins_words { 0 } else { blanks }..end, "");
        } else if let Some(len) = line_break_len(rest) {
            self.replace(at..at + len, LINE_BREAK_ENTITY);
        } else if let Some(len) = block_id_len(rest).filter(|_| starts_word) {
            self.replace(at - blanks..at + len, "");
        } else if let Some(address) = pasted::address(rest) {
            let place = at + address.start..at + address.end;
            let span = self
                .origin
                .span(place.start..place.start + "data:image".len());
            let picture = pasted::read(&self.source[place.clone()], span);
            self.replace(place, &format!("{}{}", Pasted::SCHEME, picture.path));
            self.pasted.push(picture);
        } else if let Some(len) = secret_marker_len(rest) {
            self.slip(Slip::MisplacedCallout, at..at + len);
            self.at += 1;
        } else if let Some(len) = escaped_secret_len(rest) {
            self.slip(Slip::EscapedSecret, at..at + len);
            self.at += len;
        } else if rest.starts_with("}}") {
            self.close_braces();
        } else if let Some((slip, len)) = foreign::markup(rest, starts_word) {
            self.foreign(slip, at..at + len);
            if rest.starts_with("{{") {
                self.braces.push(None);
                self.at += 1;
            }
            self.at += 1;
        } else {
            self.at += literal_len(rest);
        }
    }
}
