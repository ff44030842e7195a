//! What a reader sees of a text in any form: its words, the numbers of its lists, and which letters
//! are bold or italic.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::base::words::printable;
use crate::game::prose::rich::{Group, Node};

/// What outputs put in to part cells, mark items and links, or disarm a sign.
const FURNITURE: &str = "•·|→\u{2060}";

#[derive(Default)]
pub struct Seen {
    /// Each with whether it is bold and whether it is italic.
    letters: Vec<(char, bool, bool)>,
    bold: usize,
    italic: usize,
    /// The next number of each list that is open.
    lists: Vec<Option<u64>>,
}

impl Seen {
    /// `picture` gives the words that stand in for a picture with this description.
    pub fn of_nodes(nodes: &[Node], picture: fn(&str) -> String) -> Seen {
        let mut reading = Seen::default();
        reading.nodes(nodes, picture);
        reading
    }

    pub fn of_plain(text: &str) -> Seen {
        let mut reading = Seen::default();
        reading.text(text);
        reading
    }

    pub fn of_html(html: &str) -> Seen {
        let mut reading = Seen::default();
        reading.html(html);
        reading
    }

    pub fn of_markdown(markdown: &str) -> Seen {
        let mut reading = Seen::default();
        let mut is_in_picture = false;
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
        for event in Parser::new_ext(markdown, options) {
            match event {
                Event::Start(Tag::Image { .. }) => is_in_picture = true,
                Event::End(TagEnd::Image) => is_in_picture = false,
                _ if is_in_picture => {}
                Event::Text(text) | Event::Code(text) => reading.text(&text),
                Event::Html(html) | Event::InlineHtml(html) => reading.html(&html),
                Event::Start(Tag::Strong) => reading.tag("strong"),
                Event::End(TagEnd::Strong) => reading.tag("/strong"),
                Event::Start(Tag::Emphasis) => reading.tag("em"),
                Event::End(TagEnd::Emphasis) => reading.tag("/em"),
                Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {}
                Event::Start(Tag::List(start)) => reading.lists.push(start),
                Event::End(TagEnd::List(_)) => reading.tag("/ul"),
                Event::Start(Tag::Item) => reading.tag("li"),
                _ => reading.text(" "),
            }
        }
        reading
    }

    /// Its words, with a mark wherever the type changes if the output can show that.
    pub fn spelt(&self, with_stress: bool) -> String {
        let (mut spelt, mut stress) = (String::new(), (false, false));
        for &(letter, bold, italic) in &self.letters {
            if with_stress && !letter.is_whitespace() && stress != (bold, italic) {
                stress = (bold, italic);
                spelt += ["⟦⟧", "⟦i⟧", "⟦b⟧", "⟦bi⟧"][2 * usize::from(bold) + usize::from(italic)];
            }
            spelt.push(letter);
        }
        printable(&spelt.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn text(&mut self, text: &str) {
        for letter in text.chars().filter(|letter| !FURNITURE.contains(*letter)) {
            self.letters.push((letter, self.bold > 0, self.italic > 0));
        }
    }

    fn nodes(&mut self, nodes: &[Node], picture: fn(&str) -> String) {
        for node in nodes {
            let gap = if node.is_block() { " " } else { "" };
            self.text(gap);
            match node {
                Node::Text(text) | Node::Code(text) | Node::CodeBlock(text) => self.text(text),
                Node::Entry { label, .. } | Node::Embed { label, .. } => self.text(label),
                Node::Image { alt, .. } => self.text(&picture(alt)),
                Node::Trait(name) => self.text(&format!("[{name}]")),
                Node::LevelTag(tag) => self.text(&tag.to_string()),
                Node::LineBreak | Node::Rule => self.text(" "),
                Node::Break(_) | Node::Checkbox(_) | Node::HeadingId(_) => {}
                Node::Group(group, children) => {
                    let (tag, start) = match group {
                        Group::Strong => ("strong", String::new()),
                        Group::Emphasis => ("em", String::new()),
                        Group::List(Some(start)) => ("ol", format!(" start=\"{start}\"")),
                        Group::List(None) => ("ul", String::new()),
                        Group::Item => ("li", String::new()),
                        _ => ("span", String::new()),
                    };
                    self.tag(&format!("{tag}{start}"));
                    self.nodes(children, picture);
                    self.tag(&format!("/{tag}"));
                }
            }
            self.text(gap);
        }
    }

    fn html(&mut self, html: &str) {
        static PIECE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("<([^<>]*)>|&#([0-9]+);|&([a-z]+);|[^<&]+|.").expect("it is fixed")
        });
        for piece in PIECE.captures_iter(html) {
            let [tag, number, name] = [1, 2, 3].map(|at| piece.get(at).map(|part| part.as_str()));
            let numbered = number.and_then(|number| char::from_u32(number.parse().ok()?));
            match (tag, numbered, name) {
                (Some(tag), ..) => self.tag(tag),
                (_, Some(letter), _) => self.text(&letter.to_string()),
                (.., Some("amp")) => self.text("&"),
                (.., Some("lt")) => self.text("<"),
                (.., Some("gt")) => self.text(">"),
                (.., Some("quot")) => self.text("\""),
                _ => self.text(&piece[0]),
            }
        }
    }

    /// `tag` is what stands between the angle brackets.
    fn tag(&mut self, tag: &str) {
        match tag.split(' ').next().unwrap_or_default() {
            "strong" => self.bold += 1,
            "/strong" => self.bold -= 1,
            "em" => self.italic += 1,
            "/em" => self.italic -= 1,
            "a" | "/a" | "span" | "/span" | "code" | "/code" | "img" => {}
            "ul" => self.lists.push(None),
            "ol" => {
                let start = tag.split('"').nth(1).and_then(|start| start.parse().ok());
                self.lists.push(start.or(Some(1)));
            }
            "/ul" | "/ol" => drop(self.lists.pop()),
            "li" => match self.lists.last_mut() {
                Some(Some(next)) => {
                    let number = std::mem::replace(next, *next + 1);
                    self.text(&format!(" {number}. "));
                }
                _ => self.text(" "),
            },
            _ => self.text(" "),
        }
    }
}
