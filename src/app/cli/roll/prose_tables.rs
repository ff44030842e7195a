//! Finds a Markdown table by the words above it.

use std::io;

use crate::app::cli::refusal;
use crate::base::words::{or_list, quoted};
use crate::game::model::book::Book;
use crate::game::model::dice_table::of_markdown;
use crate::game::model::table::Rolls;
use crate::game::prose::rich::{Group, Node, Rich, plain_text};
use crate::game::value::id::name_key;
use crate::publish::view::EntryView;

struct ProseTable {
    /// Its chapter or entry, the heading above it if there is one, and its first result's header.
    names: Vec<String>,
    rolls: Rolls,
}

/// `typed` is any of a table's names, or several with `/` between. Returns its title too.
pub fn find(book: &Book, typed: &str) -> io::Result<Option<(String, Rolls)>> {
    let mut tables = all(book);
    let (whole, parts) = (name_key(typed), typed.split(['/', '#']).map(name_key));
    let parts: Vec<String> = parts.filter(|part| !part.is_empty()).collect();
    tables.retain(|table| {
        let keys = || table.names.iter().map(|name| name_key(name));
        let mut in_order = keys();
        keys().any(|key| key == whole)
            || (!parts.is_empty() && parts.iter().all(|part| in_order.any(|key| key == *part)))
    });

    if tables.len() > 1 {
        let choices = or_list(tables.iter().map(|table| quoted(&table.names.join("/"))));
        let name = quoted(typed);
        return Err(refusal(format!(
            "{name} fits more than one table. Say which: {choices}."
        )));
    }
    Ok(tables
        .pop()
        .map(|ProseTable { mut names, rolls }| (names.swap_remove(names.len() - 2), rolls)))
}

fn all(book: &Book) -> Vec<ProseTable> {
    let mut tables = Vec::new();
    for chapter in &book.data().chapters {
        gather(&chapter.title, &chapter.text, &mut tables);
    }
    for entry in book.own.entries().iter() {
        for text in EntryView::new(entry, book).texts() {
            gather(entry.name(), text, &mut tables);
        }
    }

    // Tables in a row that have the same names are told apart by a number.
    for alike in tables.chunk_by_mut(|a, b| a.names == b.names) {
        let is_alone = alike.len() == 1;
        for (table, number) in alike.iter_mut().zip(1..).filter(|_| !is_alone) {
            let last = table.names.len() - 1;
            table.names[last] += &format!(" {number}");
        }
    }
    tables
}

fn gather(owner: &str, text: &Rich, tables: &mut Vec<ProseTable>) {
    let mut heading = None;
    text.visit(&mut |node| match node {
        Node::Group(Group::Heading(_), words) => heading = Some(plain_text(words)),
        Node::Group(Group::Table(_), rows) if let Some(rolls) = of_markdown(rows) => {
            let header = plain_text(rows[0].children()[1].children());
            let names = [Some(owner.into()), heading.clone(), Some(header)];
            tables.push(ProseTable {
                names: names.into_iter().flatten().collect(),
                rolls,
            });
        }
        _ => {}
    });
}
