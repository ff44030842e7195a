//! The tables as chat commands for Roll20's TableExport script, which takes weighted lists.

use std::fmt::Write;
use std::sync::LazyLock;

use regex::Regex;

use super::dice::{columns_apart, own_tables};
use super::losses::Losses;
use super::names::{Images, Names};
use super::nodes;
use super::output::Export;
use crate::base::words::joined;
use crate::game::model::book::Book;
use crate::game::model::table::{Rolls, Table};
use crate::game::prose::one_line;
use crate::game::prose::rich::{Callout, Node, lines, plain_text};
use crate::publish::render::Output;
use crate::publish::view::book::BookView;

pub fn export(view: &BookView<'_>) -> Export {
    let book = view.book;
    let mut losses = Losses::default();
    let mut names = Names::default();
    let mut commands = String::new();
    let title_page = plain(&nodes::title_page(view));
    let mut guide = format!("{}\n\n{title_page}", book.data().pack.name);

    for table in own_tables(book) {
        let (title, picks) = (&table.head.name, table.rolls.picks);
        let mut lists = columns_apart(table);
        if lists.is_empty() {
            lists.push(("", table.rolls.clone()));
        }
        let _ = match table.head.gm_only {
            Some(true) => writeln!(guide, "{title} · {}", view.labels.gm_only()),
            _ => writeln!(guide, "{title}"),
        };
        for (column, rolls) in lists {
            let name = names.claim(&table_name(&format!("{title} {column}")), '-');
            commands += &table_commands(table, &rolls, &name, view, &mut losses);
            let _ = writeln!(guide, "/roll {picks}t[{name}]");
        }
        guide.push('\n');
        if let Some(description) = &table.head.description {
            guide += &plain(description.blocks());
        }
        if let Some(secret) = &table.head.secret {
            let label = vec![Node::text(view.labels.secret())];
            guide += &plain(&[Node::callout(
                Callout::Secret,
                label,
                secret.blocks().into(),
            )]);
        }
    }
    for (title, text) in nodes::back_pages(view) {
        let _ = write!(guide, "{title}\n\n{}", plain(&text));
    }

    const LEFT_OUT: &str = "only tables can be imported, which leaves out the";
    for entry in book.own.entries().iter() {
        if entry.as_table().is_none() {
            losses.add(LEFT_OUT, entry.kind().section_title());
        }
    }
    if !view.chapters.is_empty() {
        losses.add(LEFT_OUT, "Chapters");
    }

    let mut files = vec![
        Output::new("tables.txt", commands),
        Output::new("README.txt", format!("{}\n", guide.trim_end())),
    ];
    files.extend(logo(book));
    Export {
        target: "roll20",
        files,
        losses,
    }
}

fn table_commands(
    table: &Table,
    rolls: &Rolls,
    name: &str,
    view: &BookView<'_>,
    losses: &mut Losses,
) -> String {
    let title = &table.head.name;
    losses.add_table(table, view.book);
    if table.rolls.check.is_some() {
        losses.add(
            "a weighted list takes no modifier, so the odds are those of +0 in",
            title,
        );
    }

    let mut commands = format!("!import-table --{name} --hide\n");
    for row in &rolls.rows {
        if row.weight == 0 {
            losses.add("rows that the bare die cannot give were left out of", title);
            continue;
        }
        if row.then.iter().any(|next| view.book.is_own(next)) {
            losses.add(
                "a result names the next table but does not roll it, in",
                title,
            );
        }
        let (text, weight) = (escaped(&nodes::lone_row(row, view).to_plain()), row.weight);
        let _ = writeln!(
            commands,
            "!import-table-item --{name} --{text} --{weight} --"
        );
    }
    commands
}

fn logo(book: &Book) -> Option<Output> {
    let path = book.assets.logo.as_ref()?;
    Some(Output::new(
        Images::new(book, &book.assets.images).name(path)?,
        &*book.assets.images.get(path)?.bytes,
    ))
}

/// A paragraph for each line, without pictures or bullets.
fn plain(blocks: &[Node]) -> String {
    let mut text = String::new();
    for line in lines(blocks) {
        if !matches!(line[..], [Node::Image { .. }]) {
            text.extend([plain_text(&line).trim_start_matches("• "), "\n\n"]);
        }
    }
    text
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
    // TableExport has no escape for the chat's own marks (`?{`, `#macro`, HTML), so an unseen
    // character parts them.
    const JOINER: &str = "\u{2060}";
    static ENTITY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("&([A-Za-z]{2})").expect("the pattern is fixed"));

    let parted = one_line(text)
        .replace('{', &format!("{JOINER}{{"))
        .replace('<', &format!("<{JOINER}"));
    let parted = parted.replace('#', &format!("#{JOINER}"));
    let parted = ENTITY.replace_all(&parted, format!("&{JOINER}$1"));
    parted
        .replace('[', "<%%91%%>")
        .replace(']', "<%%93%%>")
        .replace("--", "<%%-%%>")
}
