//! Writes [`Rich`] text as CommonMark, escaped so that any Markdown reader sees the same text.

mod blocks;
mod dialect;
mod emphasis;
mod inline;
mod text;

use super::plainly::{footnotes, notes_below};
use super::rich::{Group, LINE_BREAK_ENTITY, Node, Rich, on_one_line};
pub use blocks::{callout, table};
pub use dialect::{Dialect, Setting, Written, entity};

pub fn write(rich: &Rich, dialect: &dyn Dialect) -> String {
    if dialect.has_footnotes() {
        blocks::write(rich.blocks(), dialect)
    } else {
        blocks::write(&notes_below(rich.blocks()), dialect)
    }
}

/// The text on one line, fit for a heading or an item of a list.
pub fn write_line(rich: &Rich, dialect: &dyn Dialect) -> String {
    inline::write(&on_one_line(rich.blocks()), Setting::Line, dialect)
}

/// The text on one line, fit for a table's cell.
pub fn write_cell(rich: &Rich, dialect: &dyn Dialect) -> String {
    inline::write(&on_one_line(rich.blocks()), Setting::Cell, dialect)
}

/// Plain text, fit for any place within a line.
pub fn escape(plain: &str) -> String {
    let mut out = String::with_capacity(plain.len());
    text::push(&mut out, plain, Setting::Cell, &DataPack);
    out
}

/// It keeps what a text says, and not how it is laid out: no pictures, sizes or page breaks.
struct DataPack;

impl Dialect for DataPack {
    fn entry(&self, id: &str) -> Option<String> {
        Some(format!("eem:{id}"))
    }

    fn inline(&self, node: &Node, _: Setting) -> Option<Vec<Written>> {
        let Node::Group(Group::Footnote(number), _) = node else {
            return None;
        };
        Some(vec![Written::Markup(format!("[^{number}]"))])
    }

    fn block(&self, node: &Node) -> Option<String> {
        let Node::Group(Group::Callout(sort), children) = node else {
            return None;
        };
        Some(callout(*sort, children, self))
    }

    fn has_footnotes(&self) -> bool {
        true
    }

    fn break_in_line(&self) -> &str {
        LINE_BREAK_ENTITY
    }
}

impl From<Rich> for String {
    fn from(rich: Rich) -> String {
        let mut text = write(&rich, &DataPack);
        for (number, note) in footnotes(rich.blocks()) {
            let note = inline::write(note, Setting::Line, &DataPack);
            text += &format!("\n\n[^{number}]: {note}");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> String {
        Rich::from(text.to_owned()).into()
    }

    #[test]
    fn the_games_brackets_are_not_links() {
        assert_eq!(
            rewritten("[trusty](1) and [cleave][quick]"),
            "[trusty]\\(1) and [cleave][quick]"
        );
        assert_eq!(rewritten("[trusty]: text"), "[trusty]\\: text");
        assert_eq!(
            rewritten("`[[code]]` \\[\\[no link]]"),
            "`[[code]]` \\[\\[no link\\]\\]"
        );
    }

    #[test]
    fn html_and_unsafe_links_stay_text() {
        assert_eq!(rewritten("<b>*hi*</b>"), "\\<b>*hi*\\</b>");
        assert_eq!(rewritten("[x](JavaScript:go)"), "\\[x\\]\\(JavaScript:go)");
        assert_eq!(
            rewritten("[x](java&#9;script:go)"),
            "\\[x\\]\\(java\\&#9;script:go)"
        );
        assert_eq!(
            rewritten("<https://example.com>"),
            "[https://example.com](https://example.com)"
        );
    }

    #[test]
    fn links_work_in_table_cells() {
        let table = "| Who |\n| --- |\n| [[Bandit|the toll men]] |";
        assert_eq!(
            rewritten(table),
            "| Who |\n| --- |\n| [the toll men](eem:Bandit) |"
        );
    }

    #[test]
    fn blocks_survive_a_round_trip() {
        let text =
            "# Title\n\n> Quote\n\n- one\n- two\n\n3. **three**\n\n```\n[[code]]\n```\n\n+1 Dread";
        assert_eq!(rewritten(text), text);
    }

    #[test]
    fn emphasis_holds_whatever_stands_beside_it() {
        for (typed, written) in [
            ("Two **[[Bandit]]**s", "Two **[Bandit](eem:Bandit)**&#115;"),
            ("**a***b*c", "**a**_b_&#99;"),
            (
                "***both*** and un*believ*able",
                "***both*** and un*believ*able",
            ),
            ("*a *b* c*", "*a b c*"),
            ("**a**__b__", "**ab**"),
            ("a*![](x.png) b*", "a\\* b\\*"),
            ("*![](x.png) b* c", "*b* c"),
            ("&#50;*d6*", "&#50;*d6*"),
        ] {
            assert_eq!(rewritten(typed), written);
        }
    }

    #[test]
    fn a_cell_keeps_its_numbers_and_its_lines() {
        let text = Rich::from("Roll a d2:\n\n7. Eel\n   - raw\n8. Toad\\\nor `a|b`".to_owned());
        assert_eq!(
            write_cell(&text, &DataPack),
            "Roll a d2:&#10;7. Eel&#10;• raw&#10;8. Toad&#10;or `a\\|b`"
        );
        assert_eq!(text.to_plain(), "Roll a d2: 7. Eel • raw 8. Toad or a|b");
    }

    #[test]
    fn only_a_cell_escapes_a_pipe_in_code() {
        assert_eq!(rewritten("# `a|b`"), "# `a|b`");
    }
}
