//! The tables as chat commands for Roll20's TableExport script, which takes weighted lists.

use std::fmt::Write;

use super::names::{Images, Names};
use super::{Export, Losses, nodes};
use crate::base::words::joined;
use crate::game::model::book::Book;
use crate::game::prose::one_line;
use crate::game::prose::rich::{Group, Node, plain_text};
use crate::publish::render::Output;
use crate::publish::view::book::BookView;

pub fn export(view: &BookView<'_>) -> Export {
    let book = view.book;
    let (mut commands, mut names, mut losses) =
        (String::new(), Names::default(), Losses::default());
    let mut guide = format!(
        "{}\n\n{}",
        book.data().pack.name,
        plain(&nodes::title_page(book))
    );
    for table in super::tables(book) {
        let (name, title) = (
            names.claim(&table_name(&table.head.name), '-'),
            &table.head.name,
        );
        let _ = writeln!(commands, "!import-table --{name} --hide");
        for row in &table.rolls.rows {
            if row.weight == 0 {
                losses.add("rows that the bare die cannot give were left out of", title);
                continue;
            }
            if row.then.iter().any(|next| book.is_own(next)) {
                losses.add(
                    "a result names the next table but does not roll it, in",
                    title,
                );
            }
            let text = escaped(&nodes::lone_row(row, book).to_plain());
            let _ = writeln!(
                commands,
                "!import-table-item --{name} --{text} --{} --",
                row.weight
            );
        }
        losses.add_table(table, book);
        if table.rolls.check.is_some() {
            losses.add(
                "a weighted list takes no modifier, so the odds are those of +0 in",
                title,
            );
        }
        let description = table
            .head
            .description
            .as_ref()
            .map(|text| plain(text.blocks()))
            .unwrap_or_default();
        let _ = write!(
            guide,
            "{title}\n/roll {}t[{name}]\n\n{description}",
            table.rolls.picks
        );
    }
    let others = book
        .own
        .entries()
        .iter()
        .filter(|entry| entry.as_table().is_none());
    let chapters = (!view.chapters.is_empty()).then_some("Chapters");
    for section in others
        .map(|entry| entry.kind().section_title())
        .chain(chapters)
    {
        losses.add("only tables can be imported, which leaves out the", section);
    }
    for (title, text) in [
        (nodes::ELSEWHERE, nodes::elsewhere(view)),
        (nodes::CREDITS, nodes::credits(book)),
    ] {
        if !text.is_empty() {
            let _ = write!(guide, "{title}\n\n{}", plain(&text));
        }
    }
    let texts = [
        Output::new("tables.txt", commands),
        Output::new("README.txt", format!("{}\n", guide.trim_end())),
    ];
    Export {
        target: "roll20",
        files: texts.into_iter().chain(logo(book)).collect(),
        losses,
    }
}

fn logo(book: &Book) -> Option<Output> {
    let path = book.assets.logo.as_ref()?;
    Some(Output::new(
        Images::new(book).name(path)?,
        &*book.assets.images.get(path)?.bytes,
    ))
}

/// A paragraph for each block and each item of a list, without pictures.
fn plain(blocks: &[Node]) -> String {
    let paragraph = |block: &Node| match block {
        Node::Group(Group::List(_), items) => plain(items),
        _ if matches!(block.children(), [Node::Image { .. }]) => String::new(),
        _ => plain_text(std::slice::from_ref(block)) + "\n\n",
    };
    blocks.iter().map(paragraph).collect()
}

/// A table's name is never unescaped, so it keeps to letters, digits and single hyphens.
fn table_name(title: &str) -> String {
    let title: String = title.chars().filter(|c| !matches!(c, '\'' | '’')).collect();
    joined(
        title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty()),
        "-",
    )
}

fn escaped(text: &str) -> String {
    // TableExport has no escape for the chat's own marks (`?{`, `#macro`, HTML), so an unseen character parts them.
    const JOINER: &str = "\u{2060}";
    let parted = one_line(text)
        .replace('{', &format!("{JOINER}{{"))
        .replace('<', &format!("<{JOINER}"));
    let parted = parted.replace('#', &format!("#{JOINER}"));
    parted
        .replace('[', "<%%91%%>")
        .replace(']', "<%%93%%>")
        .replace("--", "<%%-%%>")
}
