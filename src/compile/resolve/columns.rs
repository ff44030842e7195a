//! A table's columns, and the cells that each row has for them.

use super::resolver::Resolver;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::words::{and_list, counted, joined, quoted};
use crate::compile::parse::kinds::table::{self as source, ColumnKeys};
use crate::game::prose::rich::Rich;

macro_rules! inns {
    ($last_row:literal) => {
        concat!(
            "[[table]]\nname = \"Inns\"\ndie = \"d4\"\ncolumns = [\"Sign\", \"Keeper\"]\n",
            "rows.1-2 = [\"The Eel\", \"Aunt Bo\"]\nrows.3-4 = ",
            $last_row
        )
    };
}

pub static TABLE_COLUMNS: Rule = Rule {
    code: "table-columns",
    level: DefaultLevel::Error,
    rule: "In a table with `columns`, each row is a list with one cell for each column.",
    why: "With a cell too few or too many, the others may stand under the wrong title. Write \"\" \
          for a cell that is empty.",
    examples: Some(Examples {
        bad: inns!("[\"The Boot\"]"),
        good: inns!("[\"The Boot\", \"Old Wick\"]"),
    }),
};

/// The titles of the columns, and whether each is rolled apart.
pub fn titles(keys: ColumnKeys<'_>, resolver: &mut Resolver<'_>) -> (Vec<String>, bool) {
    let mut titles: Vec<String> = keys.columns.values().map(|name| name.0.clone()).collect();
    if let Some(surplus) = keys.columns.items().get(limits::COLUMNS) {
        let message = format!("this table has {} columns", titles.len());
        let help = format!("A table has at most {}. Split it in two.", limits::COLUMNS);
        resolver.report(INPUT_LIMIT.at(surplus.span, message, help));
        titles.truncate(limits::COLUMNS);
    }

    let roll_each = keys.roll_each.copied() == Some(true);
    if let Some(span) = keys.roll_each.key()
        && roll_each
        && keys.columns.count() == Some(0)
    {
        let help = "Name them, as in columns = [\"Sign\", \"Keeper\"], or remove `roll_each`.";
        resolver.report(TABLE_COLUMNS.at(span, "this table has no columns to roll apart", help));
    }
    let roll_each = roll_each && !titles.is_empty();
    (titles, roll_each)
}

/// What a row says in each column. A row that is only text is one cell.
pub fn cells<'a>(row: &'a source::Row, resolver: &mut Resolver<'a>) -> Vec<Rich> {
    let listed = row.cells.values().map(|cell| &cell.0);
    let mut cells = Vec::new();
    for prose in listed.chain(row.text.get()) {
        let first_tag = resolver.notes.level_tags.len();
        let cell = resolver.prose(prose, false);
        for tag in &mut resolver.notes.level_tags[first_tag..] {
            tag.value.mention.column = Some(cells.len());
        }
        cells.push(cell);
    }
    cells
}

/// Reports the rows that do not fit the columns.
pub fn check<'a>(
    keys: ColumnKeys<'_>,
    rows: impl Iterator<Item = &'a source::Row>,
    resolver: &mut Resolver<'_>,
) {
    let Some(wanted) = keys
        .columns
        .count()
        .filter(|count| *count <= limits::COLUMNS)
    else {
        return;
    };
    for row in rows {
        let Some(listed) = row.cells.count().filter(|_| !row.text.is_broken()) else {
            continue;
        };
        let span = row.cells.span().unwrap_or(row.header);
        if wanted == 0 && listed > 0 {
            // One forgotten line is one fault.
            return report_untitled(listed, span, resolver);
        }
        if wanted == 0 {
            continue;
        }

        if let Some(text) = row.text.key().filter(|_| listed > 0) {
            let help = "Move the text into one of the cells, or add a column for it.";
            resolver.report(TABLE_COLUMNS.at(text, "this row has both `text` and `cells`", help));
            continue;
        }
        let count = listed + usize::from(row.text.get().is_some());
        if count != wanted {
            report_count(count, keys, span, resolver);
        }
    }
}

fn report_untitled(count: usize, span: Span, resolver: &mut Resolver<'_>) {
    let message = "this row is a list of cells, but its table has no `columns`";
    let help = format!(
        "Give each column a title above the rows: columns = [{}].",
        joined(vec!["\"…\""; count.min(limits::COLUMNS)], ", ")
    );
    resolver.report(TABLE_COLUMNS.at(span, message, help));
}

fn report_count(count: usize, keys: ColumnKeys<'_>, span: Span, resolver: &mut Resolver<'_>) {
    let titles: Vec<String> = keys.columns.values().map(|name| quoted(&name.0)).collect();
    let message = format!(
        "this row has {}, but the table has {}",
        counted(count, "cell"),
        counted(titles.len(), "column")
    );
    let help = if count < titles.len() {
        format!(
            "A row is a list with a cell for {}. Write \"\" for one that is empty.",
            and_list(titles)
        )
    } else {
        "Join two of its cells, or add a column.".into()
    };
    let mut fault = TABLE_COLUMNS.at(span, message, help);
    if let Some(columns) = keys.columns.span() {
        fault = fault.related(columns, "the columns");
    }
    resolver.report(fault);
}
