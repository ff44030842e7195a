//! Says what the parser noticed: markup of other programs, and marks that are out of place.

use super::markdown::MARKDOWN_SLIP;
use super::{Linter, one_row};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::At;
use crate::game::prose::{Prose, Slip};

pub static RAW_MARKUP: Rule = Rule {
    code: "raw-markup",
    level: DefaultLevel::Warn,
    rule: "Text is Markdown, without HTML or another program's markup.",
    why: "A book is also a PDF and a virtual tabletop's module, so such markup is printed just as \
          it is typed. Only <br>, comments, and Homebrewery's notes and page breaks are read.",
    examples: Some(Examples {
        bad: one_row!("The water is <b>very</b> cold."),
        good: one_row!("The water is **very** cold."),
    }),
};

pub fn check(prose: &Prose, linter: &mut Linter<'_>) {
    for At { value, span } in &prose.slips {
        let rule = match value {
            Slip::Html | Slip::ForeignMarkup | Slip::BreakWithinLine | Slip::StrayAttributes => {
                &RAW_MARKUP
            }
            _ => &MARKDOWN_SLIP,
        };
        let (message, help) = wording(*value);
        linter.report(rule.at(*span, message, help));
    }
}

fn wording(slip: Slip) -> (&'static str, &'static str) {
    match slip {
        Slip::Html => (
            "this HTML is printed as it is typed",
            "Write **bold**, *italics*, ![a picture](map.png), or > [!note] for a box. \
             To print the signs, put a backslash before the <.",
        ),
        Slip::ForeignMarkup => (
            "this is another program's markup, and is printed as it is typed",
            "Remove it, or write Markdown: > [!note] makes a box. \
             To print the signs, put a backslash before the first.",
        ),
        Slip::BreakWithinLine => (
            "this break is printed as it is typed",
            "Put it on a line of its own.",
        ),
        Slip::UnclosedComment("%%") => (
            "this comment never ends, so nothing after it is printed",
            "End it with %%.",
        ),
        Slip::UnclosedComment(_) => (
            "this comment never ends, so nothing after it is printed",
            "End it with -->.",
        ),
        Slip::HalfComment => (
            "this comment has only one %%, so it is printed, in every edition",
            "Put %% at both of its ends. To print the signs, put a backslash before the first.",
        ),
        Slip::NothingPrinted => (
            "all of this text is left out, so it prints as nothing",
            "Add words for the reader. A note to yourself can also follow a #, outside the quotes.",
        ),
        Slip::UnclosedCode => (
            "this block of code never ends, so all that follows is printed as it is typed",
            "End it with a line of the same signs.",
        ),
        Slip::UnclosedBlock => (
            "this box never ends, so all that follows is inside it",
            "End it with a line that holds only }}.",
        ),
        Slip::MisplacedBreak => (
            "a page or column cannot be ended here",
            "Put the break in a chapter, outside any list, quote or box.",
        ),
        Slip::MisplacedCallout => (
            "this is printed as ordinary text, in every edition",
            "A callout starts a line that is not indented, and each of its lines starts with >, \
             as in > [!secret].",
        ),
        Slip::AlmostSecret => (
            "this callout is a sidebar, which the players' edition prints",
            "For the GM's eyes only, write [!secret]. For a sidebar, write [!note].",
        ),
        Slip::QuoteAfterSecret => (
            "the empty line above ends the secret, so the players' edition prints this",
            "To keep it in the secret, put a > on that line. If it is to be read aloud, start it \
             with > [!read].",
        ),
        Slip::EscapedSecret => (
            "with its backslashes this is no secret, so the players' edition prints it",
            "Remove the backslashes, which Google Docs adds: > [!secret]. \
             To print the word, write it as `code`.",
        ),
        Slip::SecretFrontMatter => (
            "front matter is not read, so this keeps nothing from the players",
            "In eem.toml, list the chapter as { path = \"…\", gm_only = true }. \
             Then remove this line.",
        ),
        Slip::UncitedFootnote => (
            "this footnote is not printed, as nothing cites it",
            "Put its mark, such as [^1], in the text. Each footnote needs a mark of its own.",
        ),
        Slip::UndefinedFootnote => (
            "this footnote has no text",
            "In the same chapter or value, add a line such as [^1]: He is a goose.",
        ),
        Slip::SecretInFootnote => (
            "this footnote holds a secret, so it is not printed",
            "Move the secret into the text. A footnote that is cited within a secret is one too.",
        ),
        Slip::UnknownAttributes => (
            "this is no size that eemc knows, so it is printed as it is typed",
            "A picture takes a width from 1 to 100 percent, as in {width=50%}. \
             A picture or an entry takes {.wide} or {.page}.",
        ),
        Slip::StrayAttributes => (
            "these braces are printed as they are typed",
            "A size goes right after one of the pack's pictures, or after an ![[Entry]] that has \
             a line to itself.",
        ),
        Slip::MisplacedLayout => (
            "a picture within a line has no caption or size",
            "Put the picture on a line of its own, outside any heading or link.",
        ),
    }
}
