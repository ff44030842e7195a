//! Rows of cells under a row of headers: adversaries, items, or the results of tables.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::columns::{Columns, die_in, key};
use super::{abilities, labels};
use crate::author::import::draft::{Draft, table, values};
use crate::author::import::layout::cells::Cells;
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::markdown;
use crate::author::import::layout::table::{Clues, Row};
use crate::base::words::joined;
use crate::game::value::id::Kind;
use crate::game::value::range::Roll;

/// A value without what a spreadsheet adds to keep it text, or to show it as a number.
fn bare(cell: &str, draft: &Draft) -> String {
    let cell = if draft.is_markdown {
        markdown::plain(cell)
    } else {
        cell.into()
    };
    let cell: String = cell.trim_end_matches('.').nfkc().collect();
    pattern!(r#"^(?:'(.*)|="(.*)"|([-+−]?[0-9]+)[.,]0{1,2})$"#)
        .replace(&cell, "$1$2$3")
        .into_owned()
}

/// `title` is the line and the text of a heading above the records.
pub fn read(records: &[Cells], mut title: Option<(usize, String)>, draft: &mut Draft) {
    let records: Vec<&Cells> = records
        .iter()
        .filter(|record| record.filled().next().is_some())
        .collect();
    let headers: Vec<(usize, Columns)> = records
        .iter()
        .enumerate()
        .filter_map(|(at, record)| Some((at, Columns::of(record)?)))
        .collect();
    let is_title = |record: &&Cells| record.filled().count() == 1;
    if headers.is_empty() {
        let first = records
            .iter()
            .position(|record| record.cells.len() > 1 && Roll::parse(&record.cells[0]).is_ok());
        // Levels look like rolls, so a sheet of adversaries that lacks its Name column must not pass for a table.
        let has_labels =
            |record: &&Cells| record.filled().filter_map(|(_, title)| key(title)).count() > 1;
        let first = first.filter(|first| !records[..*first].iter().any(has_labels));
        let (above, rows) = records.split_at(first.unwrap_or(records.len()));
        if let Some(first) = above
            .iter()
            .find(|record| !is_title(record))
            .or(above.first())
            .filter(|_| rows.is_empty())
        {
            let message = "found no headers. Adversaries need Name and Level, items need Name and Slots, and a table needs Roll and Result";
            draft.notes.doubt(first.line, message, "");
        }
        let columns = Columns {
            kind: Kind::Table,
            keys: vec![Some("roll"), Some("text")],
            titles: &[],
            is_folded: false,
        };
        return sheet(title, above, &columns, rows, draft);
    }
    let mut start = 0;
    for (number, (at, columns)) in headers.iter().enumerate() {
        // A lone cell right above the next header is that one's title.
        let end = headers.get(number + 1).map_or(records.len(), |(next, _)| {
            next - usize::from(next - 1 > *at && is_title(&records[next - 1]))
        });
        for (_, unknown) in records[*at]
            .filled()
            .filter(|(at, _)| *at < columns.titles.len() && columns.key(*at).is_none())
        {
            draft.notes.doubt(
                records[*at].line,
                "this column was not understood, so its cells are kept as comments",
                unknown,
            );
        }
        if end == at + 1 {
            draft.notes.doubt(
                records[*at].line,
                "no rows stand below these headers",
                &records[*at].text(),
            );
        }
        sheet(
            title.take(),
            &records[start..*at],
            columns,
            &records[at + 1..end],
            draft,
        );
        start = end;
    }
}

fn sheet(
    mut title: Option<(usize, String)>,
    above: &[&Cells],
    columns: &Columns,
    rows: &[&Cells],
    draft: &mut Draft,
) {
    for record in above {
        if title.is_none()
            && record.filled().count() == 1
            && record.text().starts_with(char::is_alphanumeric)
        {
            title = Some((record.line, record.text()));
        } else {
            draft.notes.not_understood(record.line, &record.text());
        }
    }
    if columns.is_folded && !rows.is_empty() {
        let parts = rows.iter().flat_map(|row| {
            row.cells.chunks(columns.titles.len()).map(|cells| Cells {
                line: row.line,
                cells: cells.to_vec(),
            })
        });
        let parts: Vec<Cells> = parts
            .filter(|part| part.filled().next().is_some())
            .collect();
        return tables(title, columns, &parts.iter().collect::<Vec<_>>(), draft);
    } else if columns.kind == Kind::Table && !rows.is_empty() {
        return tables(title, columns, rows, draft);
    } else if let Some((line, title)) = title {
        draft
            .notes
            .doubt(line, "a title, kept as a comment", &title);
    }
    let texts = columns.ability_texts();
    rows.iter()
        .for_each(|record| entry(columns, &texts, record, draft));
}

/// `texts` gives the column of an ability's text by the column of its name.
fn entry(columns: &Columns, texts: &HashMap<usize, usize>, record: &Cells, draft: &mut Draft) {
    let name = columns.cell(record, "name");
    let is_sum = pattern!(r"(?i)^(?:(?:grand |sub)?totals?|sum|average):?$").is_match(name);
    if record
        .filled()
        .filter(|(at, _)| columns.key(*at).is_some())
        .count()
        < 2
        || is_sum
    {
        return draft.notes.not_understood(record.line, &record.text());
    } else if name.is_empty() {
        return draft.notes.doubt(
            record.line,
            "this row has no name, so it is kept as a comment",
            &record.text(),
        );
    }
    let mut entry = draft.entry(columns.kind, record.line, Some(name));
    let has_value = |cell: &str| !pattern!(r"(?i)^(?:[-–—]|n/a|)$").is_match(cell);
    let filled = || record.filled().filter(|(_, cell)| has_value(cell));
    let named: HashSet<usize> = filled()
        .filter_map(|(at, _)| texts.get(&at).copied())
        .collect();
    for (at, cell) in filled() {
        match columns.key(at) {
            None | Some("name") => {}
            Some("ability_text") if named.contains(&at) => {}
            Some("ability_text") => {
                draft.notes.doubt(
                    record.line,
                    "this ability has no name, so it is kept as a comment",
                    cell,
                );
            }
            Some("abilities") => {
                let text = texts
                    .get(&at)
                    .and_then(|at| record.cells.get(*at))
                    .filter(|text| has_value(text));
                let cell = &text.map_or(cell.into(), |text| {
                    format!("{}\n{text}", cell.replace('\n', " "))
                });
                // A cell is wrapped only on screen, so none of its lines is full.
                let typed = lines::split(cell, record.line, draft.is_markdown, &mut draft.notes)
                    .into_iter()
                    .map(|line| Line {
                        page_width: usize::MAX / 8,
                        ..line
                    });
                let mut lines: Vec<Line> = typed
                    .map(|line| {
                        if draft.is_markdown {
                            markdown::unmarked(&line)
                        } else {
                            line
                        }
                    })
                    .collect();
                if let Some(name) = lines.first_mut().filter(|_| text.is_some()) {
                    name.heading = Some(1);
                }
                let taken = abilities::read(&lines, "abilities", String::new(), &mut entry, draft);
                lines[taken..]
                    .iter()
                    .for_each(|line| draft.notes.not_understood(line.number, &line.text));
            }
            Some(key)
                if labels::GUIDANCE.contains(&key) || matches!(key, "description" | "curse") =>
            {
                values::set(&mut entry, key, cell, record.line, draft);
            }
            Some(key) => values::set(&mut entry, key, &bare(cell, draft), record.line, draft),
        }
    }
    columns.keep_unknown(record, draft);
    values::note_missing(&entry, draft);
    draft.entries.push(entry);
}

fn row(columns: &Columns, record: &Cells, draft: &mut Draft) -> Option<Row> {
    let ends = ["min", "max"].map(|key| bare(columns.cell(record, key), draft));
    let typed = match bare(columns.cell(record, "roll"), draft) {
        roll if roll.is_empty() => joined(ends.iter().filter(|end| !end.is_empty()), "-"),
        roll => roll,
    };
    let is_spoiled = values::is_spoiled("roll", &typed, true, record.line, draft);
    let Some(roll) = Roll::parse(&typed).ok().filter(|_| !is_spoiled) else {
        draft.notes.doubt(
            record.line,
            "this row has no roll such as 3 or 3-5, so it is kept as a comment",
            &record.text(),
        );
        return None;
    };
    columns.keep_unknown(record, draft);
    let text = match (columns.cell(record, "traits"), columns.cell(record, "text")) {
        ("", text) => text.into(),
        (name, text) if name.starts_with('[') => format!("{name} {text}"),
        (name, text) => format!("[{name}] {text}"),
    };
    values::is_spoiled("result", &text, false, record.line, draft);
    Some(Row {
        line: record.line,
        roll,
        name: columns.cell(record, "name").into(),
        text: text.trim_end().into(),
    })
}

/// One table, or one for each name in a Table column.
fn tables(
    mut title: Option<(usize, String)>,
    columns: &Columns,
    records: &[&Cells],
    draft: &mut Draft,
) {
    let mut tables: Vec<(usize, &str, Vec<Row>)> = Vec::new();
    let mut places = HashMap::new();
    let mut above = None;
    for record in records {
        let name = columns.cell(record, "table");
        let place = above
            .filter(|_| name.is_empty())
            .unwrap_or_else(|| *places.entry(name.to_lowercase()).or_insert(tables.len()));
        above = Some(place);
        tables.extend((place == tables.len()).then(|| (record.line, name, Vec::new())));
        tables[place].2.extend(row(columns, record, draft));
    }
    if columns.is_folded {
        tables
            .iter_mut()
            .for_each(|(_, _, rows)| rows.sort_by_key(|row| row.roll.min));
    }
    let (die, column) = (
        die_in(&markdown::plain(columns.title("roll"))),
        columns.title("text"),
    );
    let column = if key(column).is_some() { "" } else { column };
    for (line, name, rows) in tables.into_iter().filter(|(_, _, rows)| !rows.is_empty()) {
        let clues = Clues {
            die: die.clone(),
            column: if name.is_empty() {
                column.into()
            } else {
                String::new()
            },
            ..Clues::default()
        };
        let own = if name.is_empty() {
            title.take()
        } else {
            Some((line, name.to_string()))
        };
        table::add_table(
            own.as_ref().map(|(line, name)| (*line, name.as_str())),
            "",
            rows,
            clues,
            draft,
        );
    }
    if let Some((line, title)) = title {
        draft
            .notes
            .doubt(line, "a title, kept as a comment", &title);
    }
}
