//! Rows of cells under a row of headers: adversaries, items, or the results of tables.

use super::die::{self, Clues};
use super::draft::Draft;
use super::lines::Line;
use super::rows::Row;
use super::{Weight, abilities, fields, lines, markdown};
use crate::value::dice::Dice;
use crate::value::id::Kind;
use crate::value::range::Roll;
use crate::words::{joined, quoted};

pub struct Cells {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Cells {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    fn text(&self) -> String {
        joined(self.filled().map(|(_, cell)| cell), " | ")
    }
}

/// What each column holds.
struct Columns<'a> {
    kind: Kind,
    keys: Vec<Option<&'static str>>,
    titles: &'a [String],
}

fn die_in(title: &str) -> Option<Dice> {
    let found = pattern!(r"(?i)^(?:roll )?\(?([0-9]*d(?:[0-9]+|%)(?:[-+][0-9]+)?)\)?(?: roll)?$").captures(title.trim())?;
    Dice::parse(&found[1]).ok()
}

/// The title of a column of rolls, as a line of text would give it.
pub fn die_of(title: &str) -> String {
    die_in(title).map_or("Roll".into(), |die| die.short())
}

fn key(title: &str) -> Option<&'static str> {
    let title = markdown::plain(title);
    if title.trim() == "#" || die_in(&title).is_some() { Some("roll") } else { fields::key(&title) }
}

/// A die also stands in the rows of adversaries and items, so it is not enough.
fn is_table_header(header: &Cells, keys: &[Option<&str>]) -> bool {
    let has = |key: &str| keys.contains(&Some(key));
    let starts_with_roll = header.filled().next().is_some_and(|(at, _)| keys[at] == Some("roll"));
    let names_results = ["text", "name", "table", "traits"].into_iter().any(has);
    (starts_with_roll || has("roll") && names_results || has("min") && has("max"))
        && header.filled().count() > 1
        && header.filled().all(|(_, cell)| Roll::parse(cell).is_err())
}

impl Columns<'_> {
    fn of(header: &Cells) -> Option<Columns<'_>> {
        let mut keys: Vec<_> = header.cells.iter().map(|title| key(title)).collect();
        let has = |key: &str| keys.contains(&Some(key));
        let (kind, own) = if has("name") && fields::STATS.iter().any(|stat| *stat != "block" && has(stat)) && !has("slots") {
            let own = "name plural type description level classes size number descriptors parley wrangle attack defense \
                block dread actions courage_per_level abilities vulnerabilities social combat defeat victory";
            (Kind::Adversary, own)
        } else if has("name") && ["slots", "cost", "usage", "charges"].into_iter().any(has) {
            (Kind::Item, "name type description slots cost traits usage block charges curse")
        } else if is_table_header(header, &keys) {
            (Kind::Table, "roll min max table name traits text")
        } else {
            return None;
        };
        let (same, other) = if kind == Kind::Table { ("text", "description") } else { ("description", "text") };
        let mut seen = Vec::new();
        for key in &mut keys {
            *key = key.map(|key| if key == other { same } else { key });
            *key = key.filter(|key| own.split(' ').any(|own| own == *key) && !seen.contains(key));
            seen.extend(key.filter(|key| *key != "abilities"));
        }
        if kind == Kind::Table && !seen.contains(&"text") && !seen.contains(&"traits") {
            let unknown = header.filled().map(|(at, _)| at).find(|at| keys[*at].is_none());
            let results = keys.iter().position(|key| *key == Some("name")).filter(|_| unknown.is_none()).or(unknown)?;
            keys[results] = Some("text");
        }
        Some(Columns { kind, keys, titles: &header.cells })
    }

    fn key(&self, at: usize) -> Option<&'static str> {
        self.keys.get(at).copied().flatten()
    }

    fn cell<'a>(&self, record: &'a Cells, key: &str) -> &'a str {
        record.filled().find(|(at, _)| self.key(*at) == Some(key)).map_or("", |(_, cell)| cell)
    }

    fn title(&self, key: &str) -> &str {
        self.keys.iter().position(|found| *found == Some(key)).and_then(|at| self.titles.get(at)).map_or("", String::as_str)
    }

    fn keep_unknown(&self, record: &Cells, draft: &mut Draft) {
        for (at, cell) in record.filled().filter(|(at, _)| self.key(*at).is_none()) {
            match self.titles.get(at).filter(|title| !title.is_empty()) {
                Some(title) => draft.note(Weight::Aside, record.line, quoted(title), cell),
                None => draft.doubt(record.line, format!("column {} has no header, so its cell is kept as a comment", at + 1), cell),
            }
        }
    }
}

/// How many columns of this row are understood, if it is a header.
pub fn known_headers(record: &Cells) -> usize {
    Columns::of(record).map_or(0, |columns| columns.keys.iter().flatten().count())
}

/// Whether it is just rolls and their results, so that it may belong to an ability.
pub fn is_plain_table(records: &[Cells]) -> bool {
    let is_row = |record: &Cells| Roll::parse(&markdown::plain(&record.cells[0])).is_ok() && !record.cells[1].is_empty();
    records.len() > 1 && records.iter().all(|record| record.cells.len() == 2) && records[1..].iter().all(is_row)
        && key(&records[0].cells[1]).is_none_or(|key| !matches!(key, "max" | "traits") || records[1].cells[1].starts_with('['))
}

/// A value without what a spreadsheet adds to keep it text, or to show it as a number.
fn bare(cell: &str, draft: &Draft) -> String {
    let cell = if draft.is_markdown { markdown::plain(cell) } else { cell.into() };
    pattern!(r#"^(?:'(.*)|="(.*)"|([-+−]?[0-9]+)[.,]0{1,2})$"#).replace(&cell, "$1$2$3").into_owned()
}

/// `title` is the line and the text of a heading above the records.
pub fn read(records: &[Cells], mut title: Option<(usize, String)>, draft: &mut Draft) {
    let records: Vec<&Cells> = records.iter().filter(|record| record.filled().next().is_some()).collect();
    let headers: Vec<(usize, Columns)> = records.iter().enumerate().filter_map(|(at, record)| Some((at, Columns::of(record)?))).collect();
    let is_title = |record: &&Cells| record.filled().count() == 1;
    if headers.is_empty() {
        let first = records.iter().position(|record| record.cells.len() > 1 && Roll::parse(&record.cells[0]).is_ok());
        let (above, rows) = records.split_at(first.unwrap_or(records.len()));
        if let Some(first) = above.iter().find(|record| !is_title(record)).or(above.first()).filter(|_| rows.is_empty()) {
            let message = "found no headers. Adversaries need Name and Level, items need Name and Slots, and a table needs Roll and Result";
            draft.doubt(first.line, message, "");
        }
        let columns = Columns { kind: Kind::Table, keys: vec![Some("roll"), Some("text")], titles: &[] };
        return sheet(title, above, &columns, rows, draft);
    }
    let mut start = 0;
    for (number, (at, columns)) in headers.iter().enumerate() {
        // A lone cell right above the next header is that one's title.
        let end = headers.get(number + 1).map_or(records.len(), |(next, _)| next - usize::from(next - 1 > *at && is_title(&records[next - 1])));
        for (_, unknown) in records[*at].filled().filter(|(at, _)| columns.key(*at).is_none()) {
            draft.doubt(records[*at].line, "this column was not understood, so its cells are kept as comments", unknown);
        }
        sheet(title.take(), &records[start..*at], columns, &records[at + 1..end], draft);
        start = end;
    }
}

fn sheet(mut title: Option<(usize, String)>, above: &[&Cells], columns: &Columns, rows: &[&Cells], draft: &mut Draft) {
    for record in above {
        if title.is_none() && record.filled().count() == 1 {
            title = Some((record.line, record.text()));
        } else {
            draft.not_understood(record.line, &record.text());
        }
    }
    if columns.kind == Kind::Table && !rows.is_empty() {
        return tables(title, columns, rows, draft);
    } else if let Some((line, title)) = title {
        draft.doubt(line, "a title, kept as a comment", &title);
    }
    rows.iter().for_each(|record| entry(columns, record, draft));
}

fn entry(columns: &Columns, record: &Cells, draft: &mut Draft) {
    let name = columns.cell(record, "name");
    if record.filled().filter(|(at, _)| columns.key(*at).is_some()).count() < 2 {
        return draft.not_understood(record.line, &record.text());
    } else if name.is_empty() {
        return draft.doubt(record.line, "this row has no name, so it is kept as a comment", &record.text());
    }
    let mut entry = draft.entry(columns.kind, record.line, Some(name));
    for (at, cell) in record.filled().filter(|(_, cell)| !pattern!(r"(?i)^(?:[-–—]|n/a)$").is_match(cell)) {
        match columns.key(at) {
            None | Some("name") => {}
            Some("abilities") => {
                // A cell is wrapped only on screen, so none of its lines is full.
                let typed = lines::split(cell, record.line, draft).into_iter().map(|line| Line { width: 0, ..line });
                let lines: Vec<Line> = typed.map(|line| if draft.is_markdown { markdown::unmarked(&line) } else { line }).collect();
                let taken = abilities::read(&lines, "abilities", String::new(), &mut entry, draft);
                lines[taken..].iter().for_each(|line| draft.not_understood(line.number, &line.text));
            }
            Some(key) if fields::GUIDANCE.contains(&key) || matches!(key, "description" | "curse") => {
                fields::set(&mut entry, key, cell, record.line, draft);
            }
            Some(key) => fields::set(&mut entry, key, &bare(cell, draft), record.line, draft),
        }
    }
    columns.keep_unknown(record, draft);
    fields::note_missing(&entry, draft);
    draft.entries.push(entry);
}

fn row(columns: &Columns, record: &Cells, draft: &mut Draft) -> Option<Row> {
    let ends = ["min", "max"].map(|key| bare(columns.cell(record, key), draft));
    let typed = match bare(columns.cell(record, "roll"), draft) {
        roll if roll.is_empty() => joined(ends.iter().filter(|end| !end.is_empty()), "-"),
        roll => roll,
    };
    let is_spoiled = fields::is_spoiled("roll", &typed, true, record.line, draft);
    let Some(roll) = Roll::parse(&typed).ok().filter(|_| !is_spoiled) else {
        draft.doubt(record.line, "this row has no roll such as 3 or 3-5, so it is kept as a comment", &record.text());
        return None;
    };
    columns.keep_unknown(record, draft);
    let text = match (columns.cell(record, "traits"), columns.cell(record, "text")) {
        ("", text) => text.into(),
        (name, text) if name.starts_with('[') => format!("{name} {text}"),
        (name, text) => format!("[{name}] {text}"),
    };
    fields::is_spoiled("result", &text, false, record.line, draft);
    Some(Row { line: record.line, roll, name: columns.cell(record, "name").into(), text: text.trim_end().into() })
}

/// One table, or one for each name in a Table column.
fn tables(mut title: Option<(usize, String)>, columns: &Columns, records: &[&Cells], draft: &mut Draft) {
    let mut tables: Vec<(usize, &str, Vec<Row>)> = Vec::new();
    let mut places = std::collections::HashMap::new();
    let mut name = "";
    for record in records {
        name = Some(columns.cell(record, "table")).filter(|name| !name.is_empty()).unwrap_or(name);
        let place = *places.entry(name).or_insert(tables.len());
        tables.extend((place == tables.len()).then(|| (record.line, name, Vec::new())));
        tables[place].2.extend(row(columns, record, draft));
    }
    let (die, column) = (die_in(&markdown::plain(columns.title("roll"))), columns.title("text"));
    let column = if key(column).is_some() { "" } else { column };
    for (line, name, rows) in tables.iter().filter(|(_, _, rows)| !rows.is_empty()) {
        let clues = Clues { die: die.clone(), column: if name.is_empty() { column.into() } else { String::new() }, ..Clues::default() };
        let own = if name.is_empty() { title.take() } else { Some((*line, name.to_string())) };
        die::add_table(own.as_ref().map(|(line, name)| (*line, name.as_str())), "", rows, clues, draft);
    }
    if let Some((line, title)) = title {
        draft.doubt(line, "a title, kept as a comment", &title);
    }
}
