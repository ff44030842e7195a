use super::anchors::trait_anchor;
use super::blocks::{BlockBody, BlockRole, RowView, TableView, demoted, with_stop};
use super::tags;
use super::writer::{EntryWriter, entry_links};
use crate::base::words::percent;
use crate::game::model::book::Book;
use crate::game::model::table::{Rolls, Row, Table};
use crate::game::prose::rich::{Align, Group, Node, Rich};
use crate::game::value::id::{Id, Kind};
use crate::publish::labels::Labels;

/// The values of `check` that are not Skills, as the data pack holds them.
const ANY_SKILL: &str = "any";
const ATTACK: &str = "attack";

pub(super) fn write(writer: &mut EntryWriter<'_>, table: &Table) {
    let (book, labels) = (writer.book, writer.labels);
    let sort = match table.r#type {
        Some(sort) => labels.encounters(sort),
        None if writer.view.kind == Kind::TraitTable => labels.section(Kind::TraitTable),
        None => &writer.view.subtitle,
    };
    let mut dice = table.rolls.die.short();
    if let Some(check) = &table.rolls.check {
        dice += &format!(" + {}", skill(check, book, labels));
    }
    let mut roll = labels.roll_dice(table.rolls.picks.max(1), dice);
    if table.rolls.roll_each {
        roll = labels.for_each_column(roll);
    }
    writer.view.subtitle = format!("{sort} · {roll}");

    let mut borrowed = Vec::new();
    for row in &table.rolls.rows {
        if let Some(name) = &row.r#trait
            && row.from_srd
        {
            borrowed.push(format!("[{name}]"));
        }
    }
    if !borrowed.is_empty() {
        writer.view.note = Some(labels.parts_from_srd(labels.all_of(borrowed)));
    }

    writer.role = BlockRole::Rolls;
    let view = rolls(&table.rolls, Some(&table.head.id), book, labels);
    writer.add(BlockBody::Table(view));
}

fn skill(check: &str, book: &Book, labels: &Labels) -> String {
    if check == ANY_SKILL {
        return labels.any_skill().into();
    }
    labels.vocabulary(check, book)
}

/// `table` is absent for an ability's table.
pub(super) fn rolls(rolls: &Rolls, table: Option<&Id>, book: &Book, labels: &Labels) -> TableView {
    let is_traits = rolls.rows.iter().any(|row| row.r#trait.is_some());
    let result = match rolls.check.as_deref() {
        _ if is_traits => labels.magnificent_trait().into(),
        Some(ATTACK) => labels.attack().into(),
        Some(check) => labels.skill_check(skill(check, book, labels)),
        None => labels.result().into(),
    };
    let has_odds = !rolls.is_flat();
    let mut columns = vec![(rolls.die.short(), Align::Center)];
    match &rolls.columns[..] {
        [] => columns.push((result, Align::Left)),
        titles => columns.extend(titles.iter().map(|title| (title.clone(), Align::Left))),
    }
    if has_odds {
        columns.push((labels.odds().into(), Align::Right));
    }

    let mut rows = Vec::with_capacity(rolls.rows.len());
    for row in &rolls.rows {
        let mut cells = vec![Rich::plain(rolls.label(row))];
        cells.extend(row_cells(row, rolls, book, labels));
        if has_odds {
            cells.push(Rich::plain(percent(rolls.chance(row))));
        }
        let anchor = table
            .zip(row.r#trait.as_ref())
            .map(|(table, name)| trait_anchor(table, name, book));
        rows.push(RowView { anchor, cells });
    }
    TableView {
        is_grid: false,
        rolls: Some(rolls.clone()),
        columns,
        rows,
    }
}

/// What a row says in each column. Its title opens the first, and what to roll next closes the last
/// of those that one roll gives.
fn row_cells(row: &Row, rolls: &Rolls, book: &Book, labels: &Labels) -> Vec<Rich> {
    if rolls.columns.is_empty() {
        return vec![row_text(row, book, labels)];
    }
    let mut cells: Vec<Rich> = row.cells.iter().map(demoted).collect();
    let last = if rolls.roll_each { 0 } else { cells.len() - 1 };
    cells[0] = with_title(row, &cells[0]);
    for (at, cell) in cells.iter_mut().enumerate() {
        let mut met = row.adversaries.clone();
        met.retain(|mention| mention.column.unwrap_or(0) == at);
        *cell = tags::bound(cell.clone(), &met);
    }
    cells[last] = with_next_tables(row, &cells[last], book, labels);
    cells
}

/// All that a row says: its title or trait, its text, and what to roll next.
pub fn row_text(row: &Row, book: &Book, labels: &Labels) -> Rich {
    let text = tags::bound(with_title(row, &demoted(&row.text)), &row.adversaries);
    with_next_tables(row, &text, book, labels)
}

fn with_title(row: &Row, text: &Rich) -> Rich {
    let title = match (&row.r#trait, &row.name) {
        (Some(name), _) => format!("[{name}]"),
        (None, Some(name)) if text.is_empty() => name.clone(),
        (None, Some(name)) => with_stop(name),
        (None, None) => return text.clone(),
    };
    text.after(vec![Node::Group(Group::Strong, tags::in_title(&title))])
}

fn with_next_tables(row: &Row, text: &Rich, book: &Book, labels: &Labels) -> Rich {
    let links = |tables| entry_links(tables, labels.between_tables(), book);
    let sentence = match &row.then[..] {
        [] => return text.clone(),
        [first, second] if first == second => labels.then_roll_twice(&links(&row.then[..1])),
        all => labels.then_roll(&links(all)),
    };
    text.before(vec![Node::Group(Group::Emphasis, sentence)])
}
