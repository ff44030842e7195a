//! What eemc adds to Jinja's own filters.

use std::fmt::Display;

use minijinja::value::Kwargs;
use minijinja::{Error, ErrorKind, Value};

use super::variables::safe;
use crate::game::prose::markdown;
use crate::game::prose::rich::Align;
use crate::game::value::language::Plural;
use crate::publish::labels;

/// `labels.by | fill(authors=book.byline)`. A label with plural forms needs a `count`.
pub fn fill(label: Value, values: Kwargs, language: &str) -> Result<String, Error> {
    let text_of = |form: Plural| Some(label.get_attr(form.word()).ok()?.as_str()?.to_owned());
    let label = match label.as_str() {
        Some(text) => text.to_owned(),
        None => labels::for_count(values.get::<i64>("count")?, language, text_of)
            .ok_or(ErrorKind::UndefinedError)?,
    };

    let mut given = Vec::new();
    for name in values.args() {
        given.push((name, values.get::<Value>(name)?));
    }
    let given = given
        .iter()
        .map(|(name, value)| (*name, value as &dyn Display));
    Ok(labels::fill(&label, &given.collect::<Vec<_>>()))
}

/// `block | markdown_table`, for a table or a row of stats.
pub fn markdown_table(block: Value) -> Result<Value, Error> {
    let stats = block.get_attr("stats")?;
    if !stats.is_undefined() {
        let rows = [cells(&stats, Some("label"))?, cells(&stats, Some("value"))?];
        let aligns = vec![Align::Center; rows[0].len()];
        return Ok(safe(markdown::table(&aligns, rows)));
    }

    let columns = block.get_attr("columns")?;
    let mut aligns = Vec::new();
    for word in cells(&columns, Some("align"))? {
        let named = [Align::Center, Align::Right]
            .into_iter()
            .find(|align| align.word() == word);
        aligns.push(named.unwrap_or(Align::Left));
    }
    let mut rows = vec![cells(&columns, Some("title"))?];
    for row in block.get_attr("rows")?.try_iter()? {
        rows.push(cells(&row.get_attr("cells")?, None)?);
    }
    Ok(safe(markdown::table(&aligns, rows)))
}

/// Each item of a list, or one field of each, as Markdown.
fn cells(list: &Value, field: Option<&str>) -> Result<Vec<String>, Error> {
    let mut cells = Vec::new();
    for mut value in list.try_iter()? {
        if let Some(field) = field {
            value = value.get_attr(field)?;
        }
        cells.push(match value.as_str() {
            Some(text) if value.is_safe() => text.to_owned(),
            Some(text) => markdown::escape(text),
            None => markdown::escape(&value.to_string()),
        });
    }
    Ok(cells)
}
