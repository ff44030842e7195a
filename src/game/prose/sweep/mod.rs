//! Turns Markdown as people write it into Markdown as the parser reads it.
//!
//! What is not for readers is dropped here, so that no later step can print it: front matter,
//! comments and block ids. Homebrewery's blocks become callouts, and `<br>` an entity.

mod foreign;
pub mod front_matter;
mod indent;
mod pasted;

use std::ops::Range;

use super::marks::{Pasted, Slip};
use super::nodes::callout_marker;
use super::origin::{Origin, Rewrite, Traced};
use super::rich::{Break, Callout, LINE_BREAK_ENTITY};
use crate::base::limits;
use crate::base::source::At;
use indent::Indents;

/// Of Homebrewery's, one in another. Each makes every line within it longer.
const MOST_BOXES: usize = 3;

pub struct Swept<'a> {
    pub text: Traced<'a>,
    pub slips: Vec<At<Slip>>,
    pub pasted: Vec<Pasted>,
}

pub fn swept(source: Traced<'_>, is_chapter: bool) -> Swept<'_> {
    if !is_chapter && !has_signs(source.text.as_bytes()) {
        return Swept {
            text: source,
            slips: Vec::new(),
            pasted: Vec::new(),
        };
    }

    let mut sweeper = Sweeper {
        source: &source.text,
        origin: &source.origin,
        is_chapter,
        at: 0,
        copied_to: 0,
        text: String::new(),
        rewrite: Rewrite::default(),
        fence: None,
        indents: Indents::default(),
        braces: Vec::new(),
        callouts: 0,
        foreign_until: 0,
        slips: Vec::new(),
        pasted: Vec::new(),
    };
    sweeper.sweep();
    Swept {
        text: Traced {
            text: sweeper.text.into(),
            origin: source.origin.clone().then(sweeper.rewrite),
        },
        slips: sweeper.slips,
        pasted: sweeper.pasted,
    }
}

/// Most of an entry's prose has none, and is spared the sweep. The fold has no branch, so that it
/// reads many bytes at once.
fn has_signs(text: &[u8]) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&first, &second)| {
        let is_any = |signs: &[u8]| signs.iter().fold(false, |is, sign| is | (first == *sign));
        let is_doubled = (first == second) & is_any(b"%{:~=$");
        found | is_any(b"<^\\/") | is_doubled | ((first == b'[') & (second == b'!'))
    })
}

struct Sweeper<'a> {
    source: &'a str,
    origin: &'a Origin,
    is_chapter: bool,
    /// How far `source` has been read.
    at: usize,
    copied_to: usize,
    text: String,
    rewrite: Rewrite,
    fence: Option<Fence>,
    indents: Indents,
    /// Each `{{` that is open, with its place if it starts a callout.
    braces: Vec<Option<Range<usize>>>,
    /// How many of them do.
    callouts: usize,
    /// The end of the last line with foreign markup. One warning is enough for a line.
    foreign_until: usize,
    slips: Vec<At<Slip>>,
    pasted: Vec<Pasted>,
}

/// The line that opened a block of code.
struct Fence {
    signs: Range<usize>,
    quotes: usize,
}

impl<'a> Sweeper<'a> {
    fn sweep(&mut self) {
        if self.is_chapter {
            let matter = &self.source[..front_matter::len(self.source)];
            if let Some(place) = front_matter::secrecy(matter) {
                self.slip(Slip::SecretFrontMatter, place);
            }
            self.replace(0..matter.len(), "");
        }
        while self.at < self.source.len() {
            self.line();
        }
        self.replace(self.source.len()..self.source.len(), "");

        if let Some(fence) = self.fence.take() {
            self.slip(Slip::UnclosedCode, fence.signs);
        }
        for opener in std::mem::take(&mut self.braces).into_iter().flatten() {
            self.slip(Slip::UnclosedBlock, opener);
        }
        if !self.is_chapter && self.text.trim().is_empty() && self.slips.is_empty() {
            self.slip(Slip::NothingPrinted, 0..self.source.trim_end().len());
        }
    }

    fn line(&mut self) {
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

    fn close_braces(&mut self) {
        let closer = self.at..self.at + 2;
        self.at = closer.end;
        if let Some(Some(_)) = self.braces.pop() {
            self.callouts -= 1;
            let marks = self.quote_marks();
            self.replace(closer, &format!("\n{marks}\n{marks}"));
        }
    }

    /// Reads to the end of the line, or of the line on which its last comment ends.
    fn inline(&mut self) {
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

    /// A line that held only a comment goes with it, so that a table or a quote stays whole.
    fn drop_leading_comment(&mut self) -> bool {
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
    fn comment_end(&mut self, start: usize, starts_line: bool) -> Option<usize> {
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

    fn foreign(&mut self, slip: Slip, place: Range<usize>) {
        let is_closing_tag = self.source[place.clone()].starts_with("</");
        if place.start < self.foreign_until || (is_closing_tag && self.foreign_until > 0) {
            return;
        }
        self.foreign_until = place.start + self.rest_of_line(place.start).len();
        self.slip(slip, place);
    }

    fn slip(&mut self, value: Slip, place: Range<usize>) {
        let span = self.origin.span(place);
        self.slips.push(At { value, span });
    }

    fn replace(&mut self, old: Range<usize>, new: &str) {
        let kept = self.copied_to..old.start;
        self.rewrite
            .push(&mut self.text, &self.source[kept.clone()], kept);
        (self.copied_to, self.at) = (old.end, old.end);

        // A piece of the same length would be traced as a copy, byte by byte.
        let end = if old.len() == new.len() {
            old.start
        } else {
            old.end
        };
        self.rewrite.push(&mut self.text, new, old.start..end);
    }

    fn rest_of_line(&self, start: usize) -> &'a str {
        self.source[start..].split('\n').next().unwrap_or_default()
    }

    fn quote_marks(&self) -> String {
        "> ".repeat(self.callouts)
    }
}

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
fn line_break_len(text: &str) -> Option<usize> {
    len_of_first(text, &["<br>", "<br/>", "<br />", "</br>"])
}

fn escaped_secret_len(text: &str) -> Option<usize> {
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

fn secret_marker_len(text: &str) -> Option<usize> {
    let (word, rest) = callout_marker(text)?;
    (Callout::parse(word) == Some(Callout::Secret)).then_some(text.len() - rest.len())
}

/// Obsidian's `^a1b2c3`, which ends its line. A small number, as in `10 ^2`, is a power.
fn block_id_len(text: &str) -> Option<usize> {
    let id = text.strip_prefix('^')?;
    let after = id.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let line_end = after.trim_start_matches([' ', '\t']);
    let id = &id[..id.len() - after.len()];
    let is_id = id.len() > 3 || id.contains(|c: char| c.is_ascii_alphabetic());
    (is_id && (line_end.is_empty() || line_end.starts_with('\n')))
        .then_some(text.len() - line_end.len())
}

/// The length of what starts `text` and means nothing here: an escape, code, or a lone sign.
fn literal_len(text: &str) -> usize {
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
