//! Makes each link and picture of a draft stand by itself, so that its text can move to any file.

use std::collections::HashMap;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Parser, Tag};
use regex::{Captures, Regex};

use super::art::{Art, can_be_printed};
use super::outline::OPTIONS;
use super::{Beside, comment};
use crate::author::import::notes::Notes;
use crate::base::words::shortened;
use crate::game::prose::markdown::escape;

pub struct Gatherer<'a> {
    pub art: &'a mut Art,
    pub beside: Beside<'a>,
    pub notes: &'a mut Notes,
}

type Edit = (Range<usize>, String);

impl Gatherer<'_> {
    /// The text with every address spelt out where it is used, and every picture in `art`.
    pub fn settled(&mut self, text: &str) -> String {
        let parser = Parser::new_ext(text, OPTIONS).into_offset_iter();
        let definitions = parser.reference_definitions().iter();
        let mut spans: HashMap<String, Range<usize>> = definitions
            .map(|(label, definition)| (label.to_lowercase(), definition.span.clone()))
            .collect();

        let (mut edits, mut code): (Vec<Edit>, Vec<Range<usize>>) = Default::default();
        for (event, range) in parser {
            let is_picture = matches!(event, Event::Start(Tag::Image { .. }));
            match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => code.push(range),
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)
                    if text[range.clone()].trim_start().starts_with("<!--") =>
                {
                    code.push(range)
                }
                Event::Start(
                    Tag::Link {
                        link_type,
                        dest_url,
                        title,
                        id,
                    }
                    | Tag::Image {
                        link_type,
                        dest_url,
                        title,
                        id,
                    },
                ) => {
                    let is_inline = link_type == LinkType::Inline;
                    // "[sodden]: Drips." is a trait with its effect.
                    let is_address =
                        dest_url.contains([':', '/', '#']) || can_be_printed(&dest_url);
                    let Some(end) = ending(text, range.clone(), link_type) else {
                        continue;
                    };
                    if !is_picture && (is_inline || !is_address) {
                        continue;
                    }
                    edits.extend(
                        spans
                            .remove(&id.to_lowercase())
                            .map(|span| (span, String::new())),
                    );
                    match is_picture {
                        true => edits.extend(self.picture(range.start, end, &dest_url, &title)),
                        false => edits.push((end, destination(&dest_url, &title))),
                    }
                }
                _ => {}
            }
        }

        for found in other_pictures().captures_iter(text) {
            let range = found.get_match().range();
            let before = code.partition_point(|span| span.start <= range.start);
            if code[..before]
                .last()
                .is_none_or(|span| span.end <= range.start)
            {
                edits.extend(self.other_picture(&found).map(|written| (range, written)));
            }
        }
        edited(text, edits)
    }

    /// The same as a picture of Markdown's. Nothing for the embed of an entry.
    fn other_picture(&mut self, found: &Captures<'_>) -> Option<String> {
        let described = pattern!(r#"(?i)\salt=(?:"([^"]*)"|'([^']*)')"#).captures(&found[0]);
        let alt = found
            .get(2)
            .or_else(|| described.and_then(|alt| alt.get(1).or(alt.get(2))));
        // After Obsidian's bar may come a width in pixels instead.
        let alt = alt
            .map(|alt| alt.as_str())
            .filter(|alt| alt.contains(|c: char| c.is_alphabetic() && c != 'x'));
        let url = match found.get(1) {
            Some(name) => Some(name.as_str().trim()).filter(|name| can_be_printed(name))?,
            None => &found[3],
        };
        Some(match self.gather(url) {
            Some(address) => format!("![{}]({address})", escape(alt.unwrap_or_default())),
            None => comment(&found[0]),
        })
    }

    /// A picture that cannot be shown leaves its description, and one on the web a link to it.
    fn picture(&mut self, start: usize, end: Range<usize>, url: &str, title: &str) -> Vec<Edit> {
        if pattern!("(?i)^https?://").is_match(url) {
            let message = "a picture on the web is now a link. Save it in art/ to print it";
            self.notes.doubt(0, message, url);
            let label = if end.start == start + 3 {
                escape(url)
            } else {
                String::new()
            };
            return vec![
                (start..start + 2, format!("[{label}")),
                (end, destination(url, title)),
            ];
        }
        match self.gather(url) {
            Some(address) => vec![(end, destination(&address, title))],
            None => {
                let kept = comment(format!("{url} {title}").trim());
                vec![
                    (start..start + 2, String::new()),
                    (end.start - 1..end.end, format!(" {kept}")),
                ]
            }
        }
    }

    /// Puts a picture in `art`, and returns its address, if a book can show it.
    fn gather(&mut self, url: &str) -> Option<String> {
        let address = match self.art.holds(url) {
            true => Some(url.into()),
            false => self.find(url),
        };
        match address {
            Some(address) if can_be_printed(&address) => return Some(address),
            Some(address) => {
                let message = "a book cannot show this sort of picture. Save it as PNG, and add it";
                self.notes
                    .doubt(0, message, address.trim_start_matches("../"));
            }
            None => {
                let message = "this picture was not found in the draft's folder. Add it yourself";
                self.notes.doubt(0, message, &shortened(url, 200));
            }
        }
        None
    }

    fn find(&mut self, url: &str) -> Option<String> {
        if self.art.is_full() {
            return None;
        }
        if let Some(found) = pattern!("(?i)^data:image/([a-z]+)[^,]{0,80},").captures(url) {
            let data = &url[found[0].len()..];
            let bytes = match found[0].ends_with(";base64,") {
                true => BASE64_STANDARD_NO_PAD
                    .decode(data.trim_end_matches('='))
                    .ok()?,
                false => percent_decode_str(data).collect(),
            };
            let source = format!("{data}/picture.{}", found[1].to_lowercase());
            return Some(self.art.add(&source, &bytes));
        }

        let path = percent_decode_str(url)
            .decode_utf8_lossy()
            .replace('\\', "/");
        if let Some(address) = self.art.address_of(&path) {
            return Some(address);
        }
        // Obsidian finds a picture by its name, most often in one of these folders.
        let folders = ["", "attachments/", "Attachments/", "assets/", "images/"];
        let bytes = folders
            .iter()
            .find_map(|folder| (self.beside)(&format!("{folder}{path}")))?;
        Some(self.art.add(&path, &bytes))
    }
}

/// Obsidian's `![[map.png|words]]`, and HTML's `<img src="map.png">`.
fn other_pictures() -> &'static Regex {
    pattern!(
        r"!\[\[([^\[\]|\\\n]+)(?:\\?\|([^\[\]\n]*))?\]\]",
        r#"|(?i)<img\s(?:[^<>]*?\s)?src=["']([^"'<>]+)["'][^<>]*>"#
    )
}

/// What follows the words of a link: its address, its label, or nothing.
fn ending(text: &str, link: Range<usize>, sort: LinkType) -> Option<Range<usize>> {
    let typed = &text[link.clone()];
    Some(match sort {
        LinkType::Inline => link.start + typed.rfind("](")? + 1..link.end,
        LinkType::Reference => link.start + typed.rfind('[')?..link.end,
        LinkType::Collapsed if typed.ends_with("][]") => link.end - 2..link.end,
        LinkType::Collapsed if text[link.end..].starts_with("[]") => link.end..link.end + 2,
        LinkType::Shortcut => link.end..link.end,
        _ => return None,
    })
}

fn destination(url: &str, title: &str) -> String {
    let url = url
        .replace(' ', "%20")
        .replace('(', "%28")
        .replace(')', "%29");
    match title {
        "" => format!("({url})"),
        title => format!(
            "({url} \"{}\")",
            title.replace('\\', "\\\\").replace('"', "\\\"")
        ),
    }
}

fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut out, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            out.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    out + &text[done..]
}
