//! A line of text, with its links, code and emphasis.
//!
//! The nodes first become tokens, in which neighbours of one sort are joined. How a sign must be
//! written depends on what stands beside it, whichever node that came from.

use super::dialect::{Dialect, Setting, Written};
use super::emphasis::{self, Stress, StressMark};
use super::text;
use crate::game::prose::plainly::in_brackets;
use crate::game::prose::rich::{Group, Node, checkbox};

enum Token {
    Text(String),
    Code(String),
    Markup(String),
    Break,
    Open(Stress),
    Close(Stress),
}

pub fn write(nodes: &[Node], setting: Setting, dialect: &dyn Dialect) -> String {
    let (mut out, mut marks) = (String::new(), Vec::new());
    // Most cells are a number or a few plain words.
    if let [only @ Node::Text(words)] = nodes
        && dialect.inline(only, setting).is_none()
    {
        text::push(&mut out, words.trim_ascii_end(), setting, dialect);
        return out;
    }

    for token in tokens(nodes, setting, dialect) {
        match token {
            Token::Text(words) => text::push(&mut out, &words, setting, dialect),
            Token::Code(code) => push_code(&mut out, &code, setting),
            Token::Markup(markup) => {
                // Together they would start an image.
                if out.ends_with('!') && markup.starts_with('[') {
                    out.insert(out.len() - 1, '\\');
                }
                out.push_str(&markup);
            }
            Token::Break => out.push_str(match setting {
                Setting::Paragraph => "\\\n",
                Setting::Heading => " ",
                Setting::Line | Setting::Cell => dialect.break_in_line(),
            }),
            Token::Open(stress) | Token::Close(stress) => {
                marks.push(StressMark {
                    stress,
                    opens: matches!(token, Token::Open(_)),
                    place: out.len()..out.len() + stress.mark().len(),
                });
                out.push_str(stress.mark());
            }
        }
    }
    emphasis::settled(out, &marks)
}

fn tokens(nodes: &[Node], setting: Setting, dialect: &dyn Dialect) -> Vec<Token> {
    let mut line = Tokenizer {
        dialect,
        setting,
        tokens: Vec::new(),
        gap: Vec::new(),
        stresses: Vec::new(),
        opened: 0,
        is_in_link: false,
    };
    line.nodes(nodes);
    line.end_gap();

    // A break at the end would be read as a backslash.
    let mut tokens = line.tokens;
    while let Some(last) = tokens.last_mut() {
        if let Token::Text(text) = last {
            text.truncate(text.trim_ascii_end().len());
        }
        match last {
            Token::Text(text) if text.is_empty() => tokens.pop(),
            Token::Break => tokens.pop(),
            _ => break,
        };
    }
    tokens
}

struct Tokenizer<'a> {
    dialect: &'a dyn Dialect,
    setting: Setting,
    tokens: Vec<Token>,
    /// Spaces and breaks wait here for the next word, so that they fall outside any emphasis that
    /// ends or starts beside them.
    gap: Vec<Token>,
    /// Those that the current node lies within, from the outermost.
    stresses: Vec<Stress>,
    /// How many of them have been opened. One with no word in it never is.
    opened: usize,
    is_in_link: bool,
}

impl Tokenizer<'_> {
    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            let Some(own) = self.dialect.inline(node, self.setting) else {
                self.node(node);
                continue;
            };
            for piece in own {
                match piece {
                    Written::Markup(markup) => self.push(Token::Markup(markup)),
                    Written::Node(node) => self.nodes(&[node]),
                }
            }
        }
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Text(text) => self.text(text),
            Node::LevelTag(tag) => self.text(&tag.to_string()),
            // With the link's own brackets, its would make a `[[link]]`.
            Node::Trait(name) if self.is_in_link => self.text(&format!("[{name}]")),
            Node::Trait(name) => self.push(Token::Markup(format!("[{name}]"))),
            Node::Code(code) | Node::CodeBlock(code) if code.is_empty() => {}
            Node::Code(code) | Node::CodeBlock(code) => self.push(Token::Code(code.clone())),
            Node::LineBreak | Node::Rule => self.gap.push(Token::Break),
            Node::Break(_) | Node::HeadingId(_) => {}
            Node::Checkbox(is_ticked) if self.setting == Setting::Paragraph => {
                self.push(Token::Markup(if *is_ticked { "[x]" } else { "[ ]" }.into()))
            }
            Node::Checkbox(is_ticked) => self.text(checkbox(*is_ticked)),
            Node::Group(Group::Footnote(_), note) => self.nodes(&in_brackets(note)),
            Node::Entry { target, label } | Node::Embed { target, label, .. } => {
                match self.dialect.entry(target) {
                    Some(url) if !self.is_in_link => self.link("[", &[Node::text(label)], &url),
                    _ => self.text(label),
                }
            }
            Node::Image { path, alt } => match self.dialect.image(path) {
                Some(url) => self.link("![", &[Node::text(alt)], &url),
                None => self.text(alt),
            },
            Node::Group(Group::Link(address), label) if !self.is_in_link => {
                self.link("[", label, &address.url)
            }
            Node::Group(Group::Emphasis, inner) => self.stressed(Stress::Italic, inner),
            Node::Group(Group::Strong, inner) => self.stressed(Stress::Bold, inner),
            Node::Group(_, inner) => self.nodes(inner),
        }
    }

    fn text(&mut self, text: &str) {
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (words, after) = rest.split_at(rest.trim_end().len());
        if !before.is_empty() {
            self.gap.push(Token::Text(before.into()));
        }
        if !words.is_empty() {
            self.push(Token::Text(words.into()));
        }
        if !after.is_empty() {
            self.gap.push(Token::Text(after.into()));
        }
    }

    fn link(&mut self, opener: &str, label: &[Node], url: &str) {
        let was_in_link = std::mem::replace(&mut self.is_in_link, true);
        self.push(Token::Markup(opener.into()));
        for node in label {
            match node {
                Node::Text(text) => self.text(text),
                other => self.nodes(std::slice::from_ref(other)),
            }
        }
        self.push(Token::Markup(format!("]({})", destination(url))));
        self.is_in_link = was_in_link;
    }

    fn stressed(&mut self, stress: Stress, inner: &[Node]) {
        if self.stresses.contains(&stress) {
            return self.nodes(inner);
        }
        self.stresses.push(stress);
        self.nodes(inner);
        self.stresses.pop();
        if self.opened > self.stresses.len() {
            self.opened -= 1;
            self.tokens.push(Token::Close(stress));
        }
    }

    /// Adds something that can be seen, after the spaces and the marks that wait for it.
    fn push(&mut self, token: Token) {
        self.end_gap();
        for &stress in &self.stresses[self.opened..] {
            if matches!(self.tokens.last(), Some(Token::Close(last)) if *last == stress) {
                self.tokens.pop();
            } else {
                self.tokens.push(Token::Open(stress));
            }
        }
        self.opened = self.stresses.len();
        self.join(token);
    }

    fn end_gap(&mut self) {
        for token in std::mem::take(&mut self.gap) {
            self.join(token);
        }
    }

    fn join(&mut self, token: Token) {
        match (self.tokens.last_mut(), token) {
            (Some(Token::Text(last)), Token::Text(more))
            | (Some(Token::Code(last)), Token::Code(more)) => last.push_str(&more),
            (_, token) => self.tokens.push(token),
        }
    }
}

fn push_code(out: &mut String, code: &str, setting: Setting) {
    let mut code = code.replace('\n', " ");
    if setting == Setting::Cell {
        code = code.replace('|', "\\|");
    }
    let fence = "`".repeat(longest_backticks(&code) + 1);
    let is_padded = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let needs_padding = is_padded || code.starts_with('`') || code.ends_with('`');
    let pad = if needs_padding { " " } else { "" };
    out.extend([&fence, pad, &code, pad, &fence]);
}

pub fn longest_backticks(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn destination(url: &str) -> String {
    // eemc would read `[words](1)` as a trait and its Item Slots.
    let is_number = url.bytes().all(|byte| byte.is_ascii_digit());
    let has_semicolon = url.contains(';');
    let mut out = String::with_capacity(url.len());
    for c in url.chars() {
        if is_number || " ()<>\\|`[]".contains(c) {
            out.push_str(&format!("%{:02X}", u32::from(c)));
        } else if c == '&' && has_semicolon {
            // Otherwise a reader would decode `javascript&colon;` a second time.
            out.push_str("&amp;");
        } else {
            out.push(c);
        }
    }
    out
}
