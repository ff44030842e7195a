use super::{Block, EntryView, RowView, TableView, demoted, entry_links, links, with_stop};
use crate::base::words::{and_list, percent};
use crate::game::model::book::Book;
use crate::game::model::table::{Rolls, Row, Table};
use crate::game::prose::rich::{Align, Group, Node, Rich};
use crate::game::value::id::{Id, Kind};

pub fn fill(view: &mut EntryView, table: &Table, book: &Book) {
    let sort = match table.r#type {
        Some(sort) => sort.title(),
        None if view.kind == Kind::TraitTable => "Magnificent Traits",
        None => &view.subtitle,
    };
    let times = if table.rolls.picks > 1 {
        format!(" {} times", table.rolls.picks)
    } else {
        String::new()
    };
    view.subtitle = format!("{sort} · Roll {}{times}", what_to_roll(&table.rolls, book));
    let borrowed = table
        .rolls
        .rows
        .iter()
        .filter(|row| row.from_srd)
        .filter_map(|row| row.r#trait.as_ref());
    let borrowed: Vec<String> = borrowed.map(|name| format!("[{name}]")).collect();
    view.note = (!borrowed.is_empty()).then(|| format!("From the SRD: {}.", and_list(borrowed)));
    view.blocks.push(Block::Table(rolls(
        &table.rolls,
        Some(&table.head.id),
        book,
    )));
}

fn skill(rolls: &Rolls, book: &Book) -> Option<String> {
    rolls.check.as_deref().map(|skill| {
        if skill == "any" {
            "Skill".into()
        } else {
            book.spelling(skill)
        }
    })
}

fn what_to_roll(rolls: &Rolls, book: &Book) -> String {
    skill(rolls, book).map_or(rolls.die.short(), |skill| {
        format!("{} + {skill}", rolls.die.short())
    })
}

/// `table` is absent for an ability's table.
pub fn rolls(rolls: &Rolls, table: Option<&Id>, book: &Book) -> TableView {
    let is_traits = rolls.rows.iter().any(|row| row.r#trait.is_some());
    let result = match skill(rolls, book) {
        _ if is_traits => "Trait".into(),
        Some(skill) if skill == "Attack" => skill,
        Some(skill) => format!("{skill} Check"),
        None => "Result".into(),
    };
    let mut columns = vec![(rolls.die.short(), Align::Center), (result, Align::Left)];
    columns.extend((!rolls.is_flat()).then(|| ("Odds".into(), Align::Right)));
    let row = |row: &Row| {
        let mut cells = vec![Rich::plain(rolls.label(row)), row_text(row, book)];
        cells.extend((!rolls.is_flat()).then(|| Rich::plain(percent(rolls.chance(row)))));
        let anchor = table
            .zip(row.r#trait.as_ref())
            .map(|(table, name)| links::trait_anchor(table, name, book));
        RowView { anchor, cells }
    };
    TableView {
        is_grid: false,
        columns,
        rows: rolls.rows.iter().map(row).collect(),
    }
}

/// All that a row says: its title or trait, its text, and what to roll next.
pub fn row_text(row: &Row, book: &Book) -> Rich {
    let title = row.r#trait.as_ref().map(|name| format!("[{name}]"));
    let title = title.or(row.name.as_deref().map(|name| {
        if row.text.is_empty() {
            name.into()
        } else {
            with_stop(name)
        }
    }));
    let mut text = demoted(&row.text);
    if let Some(title) = title {
        text = text.after(vec![Node::strong(title)]);
    }
    if !row.then.is_empty() {
        let (tables, times) = match row.then.as_slice() {
            [first, second] if first == second => (&row.then[..1], "twice "),
            all => (all, ""),
        };
        let sentence = [
            vec![Node::text(format!("Then roll {times}on "))],
            entry_links(tables, ", then on ", book),
            vec![Node::text(".")],
        ];
        text = text.before(vec![Node::Group(Group::Emphasis, sentence.concat())]);
    }
    text
}
