//! The sheets of an .xlsx or .ods file, as the rows that their CSV would have.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use roxmltree::Node;

use super::archive::{Archive, attribute, damaged, descendants, name};
use crate::author::import::layout::cells::Cells;
use crate::base::limits;

pub struct Sheet {
    pub name: String,
    /// A row's line is its number.
    pub rows: Vec<Cells>,
    /// The rows with a formula whose result was not saved.
    pub uncomputed: Vec<usize>,
}

/// What the sheets so far have used of the limits.
#[derive(Default)]
struct Size {
    cells: usize,
    bytes: usize,
}

impl Size {
    fn add(&mut self, cells: usize, bytes: usize) -> Result<(), String> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells <= limits::SHEET_CELLS && self.bytes <= limits::FILE_BYTES {
            return Ok(());
        }
        Err(format!(
            "this workbook has more than {} cells, or {} MiB of text. Delete what lies far out on \
             its sheets, or split it.",
            limits::SHEET_CELLS,
            limits::FILE_BYTES >> 20
        ))
    }
}

impl Sheet {
    fn new(name: String) -> Sheet {
        Sheet {
            name,
            rows: Vec::new(),
            uncomputed: Vec::new(),
        }
    }

    /// Rows and columns count from 0. The empty cells to its left count towards the limit.
    fn put(
        &mut self,
        (row, column): (usize, usize),
        data: &Data,
        size: &mut Size,
    ) -> Result<(), String> {
        let text = shown(data);
        if text.trim().is_empty() {
            return Ok(());
        }
        let line = row.saturating_add(1);
        let mut last = self
            .rows
            .pop_if(|last| last.line == line)
            .unwrap_or_default();
        let width = last.cells.len().max(column.saturating_add(1));
        size.add(width - last.cells.len(), text.len())?;

        last.cells.resize(width, String::new());
        (last.line, last.cells[column]) = (line, text);
        self.rows.push(last);
        Ok(())
    }
}

fn shown(data: &Data) -> String {
    match data {
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        // A spreadsheet shows fewer digits than it keeps.
        Data::Float(number) if number.abs() < 1e6 => ((number * 1e9).round() / 1e9).to_string(),
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        other => other.to_string(),
    }
}

pub fn excel(archive: &Archive<'_>) -> Result<Vec<Sheet>, String> {
    let mut workbook = Xlsx::new(Cursor::new(archive.packed)).map_err(damaged)?;
    let (mut sheets, mut size) = (Vec::new(), Size::default());
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let mut cells = workbook
            .worksheet_cells_reader(&about.name)
            .map_err(damaged)?;
        let mut sheet = Sheet::new(about.name);
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            let (place, data) = (
                (cell.pos.0 as usize, cell.pos.1 as usize),
                cell.value.into(),
            );
            if data == Data::Empty && cell.formula.is_some_and(|formula| !formula.is_empty()) {
                sheet.uncomputed.push(place.0.saturating_add(1));
            }
            sheet.put(place, &data, &mut size)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

pub fn open_sheets(archive: &Archive<'_>) -> Result<Vec<Sheet>, String> {
    let content = archive
        .xml("content.xml")?
        .ok_or_else(|| damaged("it has no content"))?;
    let mut size = Size::default();
    for table in descendants(content.root(), "table") {
        measure(table, &mut size)?;
    }

    let mut workbook = Ods::new(Cursor::new(archive.packed)).map_err(damaged)?;
    let (mut sheets, mut size) = (Vec::new(), Size::default());
    for (name, range) in workbook.worksheets() {
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Sheet::new(name);
        for (row, column, data) in range.used_cells() {
            sheet.put(
                (top as usize + row, left as usize + column),
                data,
                &mut size,
            )?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// A few bytes can repeat a cell a million times, and calamine makes every copy as it opens a file.
fn measure(table: Node<'_, '_>, size: &mut Size) -> Result<(), String> {
    let count = |node, key| attribute(node, key).map_or(1, |n| n.parse().unwrap_or(usize::MAX));
    let (mut rows, mut height, mut width) = (0usize, 0, 0);
    for row in descendants(table, "table-row") {
        let (copies, mut columns) = (count(row, "number-rows-repeated"), 0usize);
        rows = rows.saturating_add(copies);
        for cell in row.children().filter(Node::is_element) {
            let across = count(cell, "number-columns-repeated");
            columns = columns.saturating_add(across);

            let holds = |key: &str| key.ends_with("value") || key == "formula";
            let values = cell
                .attributes()
                .filter(|attribute| holds(attribute.name()));
            let texts = cell.descendants().map(|below| match name(below) {
                "s" => count(below, "c").min(limits::FILE_BYTES),
                "" => below.text().map_or(0, str::len),
                _ => 0,
            });
            let bytes = (values.map(|value| value.value().len()).chain(texts))
                .fold(0, usize::saturating_add);
            if bytes > 0 || attribute(cell, "value-type").is_some() {
                (height, width) = (rows, columns.max(width));
                size.add(0, bytes.saturating_mul(across).saturating_mul(copies))?;
            }
        }
    }
    size.add(height.saturating_mul(width), 0)
}
