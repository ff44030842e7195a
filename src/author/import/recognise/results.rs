//! The rows of a table, from a grid with one roll to a row. Every cell ends up in its row.

use std::collections::{BTreeMap, HashMap};

use super::columns::{Role, role};
use super::printed;
use super::shapes::Grid;
use crate::author::import::draft::{Draft, values};
use crate::author::import::layout::captions::dice_in;
use crate::author::import::layout::cells::{Cells, bare};
use crate::author::import::layout::table::{Caption, Clues, PageTable, Row};
use crate::author::import::layout::text::{could_be_name, ends_sentence};
use crate::author::import::layout::{markdown, rolls};
use crate::author::import::notes::Notes;
use crate::base::limits;
use crate::base::words::{and_list, joined, quoted, shortened};
use crate::game::prose::is_trait_name;

/// The most characters of a column's title that are repeated in each row.
const LABEL_CHARS: usize = 80;

/// What each of a grid's columns is for.
#[derive(Default)]
struct Plan {
    /// One column, or two for the ends of a range.
    rolls: Vec<usize>,
    table: Option<usize>,
    name: Option<usize>,
    r#trait: Option<usize>,
    /// The columns that make the text, each with what is written in front of its cells.
    texts: BTreeMap<usize, String>,
    /// Those that stay columns, each with its title. They take the place of the name and the text.
    kept: BTreeMap<usize, String>,
    /// The column whose title says what the results are.
    main: Option<usize>,
}

/// One table, or one for each name in a Table column.
pub fn read(grid: &Grid, draft: &mut Draft) -> Vec<PageTable> {
    let titles = Cells {
        line: grid.titles.line,
        cells: grid
            .titles
            .cells
            .iter()
            .map(|title| plain(title, draft).replace('\n', " "))
            .collect(),
    };
    let plan = plan(&titles, &grid.rows, draft);
    let mut clues = clues(&plan, &titles, &mut draft.notes);
    let column = std::mem::take(&mut clues.column);
    if draft.is_of_manuscript && plan.kept.is_empty() {
        let is_said = |title: &str| title.eq_ignore_ascii_case("result") || title == column;
        for (at, title) in titles.filled().filter(|(_, title)| !is_said(title)) {
            if !plan.rolls.contains(&at) {
                draft
                    .notes
                    .aside(titles.line, "the title of a column", title);
            }
        }
    }

    let (mut tables, mut places, mut place) = (Vec::<PageTable>::new(), HashMap::new(), 0);
    for record in &grid.rows {
        let name = plan.table.map_or("", |at| record.get(at));
        if !name.is_empty() || tables.is_empty() {
            place = *places.entry(name.to_lowercase()).or_insert(tables.len());
        }
        if place == tables.len() {
            let mut table = PageTable {
                clues: clues.clone(),
                ..PageTable::default()
            };
            if !name.is_empty() {
                table.title = Some(Caption {
                    line: record.line,
                    text: name.into(),
                });
            } else if grid.is_one_of_several && !column.is_empty() {
                table.title = Some(Caption {
                    line: titles.line,
                    text: column.clone(),
                });
            } else {
                table.clues.column = column.clone();
            }
            tables.push(table);
        }
        if let Some(row) = row(&plan, record, draft) {
            tables[place].rows.push(row);
        }
    }
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn plain(cell: &str, draft: &Draft) -> String {
    if draft.is_markdown {
        markdown::plain(cell)
    } else {
        cell.into()
    }
}

fn plan(titles: &Cells, rows: &[Cells], draft: &mut Draft) -> Plan {
    let mut columns: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for (at, cell) in rows.iter().flat_map(Cells::filled) {
        columns.entry(at).or_default().push(cell);
    }
    let roles: Vec<Option<Role>> = titles.cells.iter().map(|title| role(title)).collect();
    let titled = |role: Role| roles.iter().position(|found| *found == Some(role));

    let mut plan = Plan {
        table: titled(Role::Table),
        ..Plan::default()
    };
    let first = columns.keys().next().copied().unwrap_or(0);
    let has_rolls = |at: &usize| {
        let is_roll = |cell: &&str| rolls::roll(&bare(cell, draft.is_markdown)).is_some();
        columns
            .get(at)
            .is_some_and(|cells| cells.iter().any(is_roll))
    };
    plan.rolls = match (
        titled(Role::Roll),
        titled(Role::LowestRoll),
        titled(Role::HighestRoll),
    ) {
        (Some(roll), ..) if has_rolls(&roll) => vec![roll],
        (_, Some(lowest), Some(highest)) => vec![lowest, highest],
        _ => vec![first],
    };
    columns.retain(|at, _| !plan.rolls.contains(at));
    // In `d6, Table`, the results are tables to roll on.
    plan.table = plan
        .table
        .take_if(|at| columns.keys().any(|other| other != at));
    // The odds that eemc prints follow from the die.
    columns.retain(|at, cells| {
        let is_odds =
            printed::is_odds_title(titles.get(*at)) && cells.iter().all(|cell| cell.ends_with('%'));
        !is_odds && plan.table != Some(*at)
    });

    let is_text = |at: &usize| roles.get(*at) == Some(&Some(Role::Text));
    let mut text = columns.keys().copied().rfind(is_text);
    plan.r#trait = titled(Role::Trait).take_if(|at| {
        columns
            .get(at)
            .is_some_and(|cells| are_traits(cells, text.is_some()))
    });
    columns.retain(|at, _| plan.r#trait != Some(*at));
    if columns.len() == 1 || columns.len() == 2 && titles.is_blank() {
        text = columns.keys().next_back().copied();
    }

    if let Some(text) = text
        && plan.r#trait.is_none()
    {
        let before = columns
            .keys()
            .copied()
            .find(|at| *at < text && !is_aside(titles, *at));
        plan.name = titled(Role::Name).or(before).take_if(|at| {
            *at != text
                && columns
                    .get(at)
                    .is_some_and(|cells| cells.iter().all(|cell| is_name(cell, draft)))
        });
    }
    if stay_columns(&plan, &columns, titles, draft) {
        plan.name = None;
        plan.kept = columns
            .keys()
            .map(|at| (*at, title_of(*at, titles, draft)))
            .collect();
        plan.main = text.filter(|_| columns.len() == 1);
        return plan;
    }
    if let (Some(name), Some(text)) = (plan.name, text)
        && titles.is_blank()
        && !columns[&text].iter().any(|cell| ends_sentence(cell))
    {
        let message = format!(
            "column {} is read as each row's name, and column {} as its text",
            name + 1,
            text + 1
        );
        draft.notes.doubt(titles.line, message, "");
    }
    columns.retain(|at, _| plan.name != Some(*at));

    plan.main = plan.r#trait.or(plan.name).or(text);
    for at in columns.into_keys() {
        let title = shortened(titles.get(at).trim_end_matches(':'), LABEL_CHARS);
        let label = if title.is_empty() || Some(at) == text {
            String::new()
        } else {
            format!("{title}: ")
        };
        plan.texts.insert(at, label);
    }
    note_joined(&plan, text, titles, &mut draft.notes);
    plan
}

/// A name and its text need no columns, and cells without titles can have none.
fn stay_columns(
    plan: &Plan,
    columns: &BTreeMap<usize, Vec<&str>>,
    titles: &Cells,
    draft: &Draft,
) -> bool {
    let titled: Vec<&str> = columns
        .keys()
        .map(|at| titles.get(*at))
        .filter(|title| !title.is_empty())
        .collect();
    let are_needed = draft.is_of_manuscript && titled.iter().any(|title| role(title).is_none());
    match titled.len() {
        _ if plan.r#trait.is_some() || columns.len() > limits::COLUMNS => false,
        0 => false,
        1 => are_needed && columns.len() == 1 && printed::check_in_title(titled[0], None).is_none(),
        _ => are_needed || columns.len() > 2 || plan.name.is_none(),
    }
}

fn title_of(column: usize, titles: &Cells, draft: &mut Draft) -> String {
    let title = titles.get(column).trim_end_matches(':').trim();
    if title.is_empty() {
        let made_up = format!("Column {}", column + 1);
        let message = format!(
            "a column has no title, so it is called {}",
            quoted(&made_up)
        );
        draft.notes.doubt(titles.line, message, "");
        return made_up;
    }
    if title.chars().count() >= limits::NAME_CHARS {
        draft
            .notes
            .doubt(titles.line, "this column's title was cut short", title);
    }
    shortened(title, limits::NAME_CHARS - 1)
}

/// A column headed Trait may as well hold a person's.
fn are_traits(cells: &[&str], has_effects: bool) -> bool {
    let is_name = |cell: &&str| {
        is_trait_name(cell)
            && cell.split(' ').count() <= 3
            && (has_effects || !cell.contains(char::is_uppercase))
    };
    cells.iter().any(|cell| cell.starts_with('[')) || cells.iter().all(is_name)
}

/// Whether a column is about its row, and so cannot name it.
fn is_aside(titles: &Cells, column: usize) -> bool {
    let title = titles.get(column);
    let aside = pattern!(r"(?i)^$|%|\b(?:odds|chance|probability|weight|notes?|page|id)\b");
    !titles.is_blank() && aside.is_match(title)
}

/// A name is plain text, so it can keep no link.
fn is_name(cell: &str, draft: &Draft) -> bool {
    !cell.contains(['[', '\n']) && could_be_name(plain(cell, draft).trim_end_matches(':'))
}

fn note_joined(plan: &Plan, text: Option<usize>, titles: &Cells, notes: &mut Notes) {
    const MOST_NAMED: usize = 8;
    let joined: Vec<usize> = plan
        .texts
        .keys()
        .copied()
        .filter(|at| Some(*at) != text)
        .collect();
    let shown = |at: &usize| match titles.get(*at) {
        "" => format!("column {}", at + 1),
        title => quoted(title),
    };
    let mut names: Vec<String> = joined.iter().take(MOST_NAMED).map(shown).collect();
    if joined.len() > MOST_NAMED {
        names.push(format!("{} more", joined.len() - MOST_NAMED));
    }
    if !names.is_empty() {
        let message = format!(
            "the cells of {} are paragraphs in the row's text",
            and_list(names)
        );
        notes.doubt(titles.line, message, "");
    }
}

fn clues(plan: &Plan, titles: &Cells, notes: &mut Notes) -> Clues {
    let corner = titles.get(plan.rolls[0]);
    let die = dice_in(corner).max_by_key(|die| die.ends().1);
    let is_plain = role(corner).is_some() && dice_in(corner).count() < 2;
    if !is_plain && !corner.is_empty() {
        let rolled = die.as_ref().map_or("the rolls".into(), |die| {
            format!("rolls of {}", die.short())
        });
        notes.doubt(
            titles.line,
            format!("this column is read as {rolled}"),
            corner,
        );
    }

    let title = plan.main.map_or("", |at| titles.get(at));
    let check = printed::check_in_title(title, die.as_ref());
    let lists_names = role(title) == Some(Role::Name) && plan.name.is_none();
    let is_general = check.is_some() || role(title).is_some() && !lists_names;
    Clues {
        column: if is_general {
            String::new()
        } else {
            title.into()
        },
        has_traits: plan.r#trait.is_some(),
        columns: plan.kept.values().cloned().collect(),
        die,
        check,
        ..Clues::default()
    }
}

fn row(plan: &Plan, record: &Cells, draft: &mut Draft) -> Option<Row> {
    let ends = plan
        .rolls
        .iter()
        .map(|at| bare(record.get(*at), draft.is_markdown));
    let typed = joined(ends.filter(|end| !end.is_empty()), "-");
    // A date may be written as a number, of five digits.
    let Some(roll) = rolls::roll(&typed).filter(|roll| roll.min <= 9999) else {
        values::is_spoiled(
            "roll",
            &typed,
            !draft.is_markdown,
            record.line,
            &mut draft.notes,
        );
        let message = "this row has no roll such as 3 or 3-5, so it is kept as a comment";
        draft.notes.doubt(record.line, message, &record.text());
        return None;
    };

    let mut paragraphs = Vec::new();
    for (at, cell) in record.filled() {
        values::is_spoiled("result", cell, false, record.line, &mut draft.notes);
        if let Some(label) = plan.texts.get(&at) {
            paragraphs.push(format!("{label}{cell}"));
        } else if plan.kept.contains_key(&at) {
            paragraphs.push(cell.into());
        }
    }
    let text = paragraphs.join("\n");
    let text = match plan.r#trait.map_or("", |at| record.get(at)) {
        "" => text,
        name if name.starts_with('[') => format!("{name} {text}"),
        name => format!("[{name}] {text}"),
    };
    let name = plan
        .name
        .map_or(String::new(), |at| plain(record.get(at), draft));
    Some(Row {
        line: record.line,
        roll,
        name: name.trim_end_matches(':').into(),
        text: text.trim_end().into(),
        cells: plan.kept.keys().map(|at| record.get(*at).into()).collect(),
    })
}
