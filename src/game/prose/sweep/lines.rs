//! What the start of a line means: code, a break, a callout or one of Homebrewery's blocks.

use std::ops::Range;

use super::signs::{secret_marker_len, without_markers};
use super::{Fence, Sweeper, foreign};
use crate::game::prose::marks::Slip;
use crate::game::prose::nodes::callout_marker;
use crate::game::prose::rich::Break;

/// Of Homebrewery's, one in another. Each makes every line within it longer.
const MOST_BOXES: usize = 3;

impl Sweeper<'_> {
    pub(super) fn line(&mut self) {
        if self.fence.is_none() && (self.skip_indented_code() || self.drop_leading_comment()) {
            return;
        }
        let (start, line) = (self.at, self.rest_of_line(self.at));
        let content = without_markers(line);
        let lead = &line[..line.len() - content.len()];
        let place = start + lead.len()..start + lead.len() + content.trim_end().len();
        if self.callouts > 0 {
            self.replace(start..start, &self.quote_marks());
        }

        if self.is_in_code(lead, place.clone()) {
            self.at = start + line.len() + 1;
            return;
        }
        if let Some(sort) = Break::parse(content.trim_end()) {
            self.page_break(sort, lead, place);
        } else if callout_marker(content).is_some() {
            self.start_callout(lead, place.clone());
            self.at = place.start + 1;
        } else if lead.trim().is_empty() && content.starts_with("{{") {
            self.open_block(place);
        } else if let Some(len) = foreign::line_len(content) {
            self.foreign(Slip::ForeignMarkup, place.start..place.start + len);
        }
        self.inline();
    }

    fn skip_indented_code(&mut self) -> bool {
        // The rest of a line may follow a comment, and is then not searched for its end again.
        if self.at > 0 && !self.source[..self.at].ends_with('\n') {
            return false;
        }
        let line = self.rest_of_line(self.at);
        if !self.indents.is_code(line) || !self.braces.is_empty() {
            return false;
        }
        let content = without_markers(line);
        if let Some(len) = secret_marker_len(content) {
            let start = self.at + line.len() - content.len();
            self.slip(Slip::MisplacedCallout, start..start + len);
        }
        self.at += line.len() + 1;
        true
    }

    /// Opens and closes fences as it meets them.
    fn is_in_code(&mut self, lead: &str, place: Range<usize>) -> bool {
        let (content, quotes) = (&self.source[place.clone()], lead.matches('>').count());
        self.fence.take_if(|fence| quotes < fence.quotes);
        if let Some(fence) = &self.fence {
            let signs = &self.source[fence.signs.clone()];
            if content.starts_with(signs) && content.trim_start_matches(&signs[..1]).is_empty() {
                self.fence = None;
            }
            return true;
        }

        let Some(sign) = ["```", "~~~"].iter().find(|it| content.starts_with(**it)) else {
            return false;
        };
        let after = content.trim_start_matches(&sign[..1]);
        if !after.contains('`') {
            let signs = place.start..place.end - after.len();
            self.fence = Some(Fence { signs, quotes });
        }
        self.fence.is_some()
    }

    /// Blank lines around it end the list or table above.
    fn page_break(&mut self, sort: Break, lead: &str, place: Range<usize>) {
        if self.is_chapter && self.callouts == 0 && lead.trim().is_empty() {
            self.replace(self.at..place.end, &format!("\n{}\n", sort.command()));
        } else {
            self.slip(Slip::MisplacedBreak, place.clone());
            self.replace(place, "");
        }
    }

    /// A callout right below a quote is one of its own. Else a secret would be part of the quote.
    fn start_callout(&mut self, lead: &str, place: Range<usize>) {
        let Some((outer, _)) = lead.rsplit_once('>') else {
            return self.slip(Slip::MisplacedCallout, place);
        };
        if outer.trim_matches([' ', '\t', '>']).is_empty() {
            let parting = format!("{outer}\n{}", self.quote_marks());
            self.replace(self.at..self.at, &parting);
        }
    }

    /// Homebrewery's `{{note` and `{{descriptive`. A heading that starts one is its title.
    fn open_block(&mut self, place: Range<usize>) {
        let inner = &self.source[place.start + 2..place.end];
        let classes = inner.split([' ', '\t', '}']).next().unwrap_or_default();
        let is_callout = |class: &&str| ["note", "descriptive"].contains(class);
        let class = classes.split(',').find(is_callout);
        let Some(class) = class.filter(|_| self.callouts < MOST_BOXES) else {
            return;
        };

        let opener = place.start..place.start + 2 + classes.len();
        let word = if class == "note" { "note" } else { "read" };
        let mut marker = format!("\n{}> [!{word}]", self.quote_marks());
        self.braces.push(Some(opener.clone()));
        self.callouts += 1;

        let below = self.source[opener.end..].trim_start();
        let title = below.trim_start_matches('#');
        let mut end = opener.end;
        if title.len() < below.len() && title.starts_with(' ') {
            end = self.source.len() - title.len();
        } else if opener.end < place.end {
            marker = format!("{marker}\n{}", self.quote_marks());
        }
        self.replace(self.at..end, &marker);
    }

    pub(super) fn close_braces(&mut self) {
        let closer = self.at..self.at + 2;
        self.at = closer.end;
        if let Some(Some(_)) = self.braces.pop() {
            self.callouts -= 1;
            let marks = self.quote_marks();
            self.replace(closer, &format!("\n{marks}\n{marks}"));
        }
    }
}
