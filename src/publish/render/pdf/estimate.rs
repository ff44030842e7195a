//! Guesses how much room text takes. Having typst measure each entry is four times slower.

use std::collections::HashMap;

use crate::game::model::theme::Theme;
use crate::game::prose::rich::Rich;
use crate::publish::view::book::{BookView, Part};
use crate::publish::view::{Block, BlockBody, EntryView};

pub struct Ruler {
    /// The height of a line, in points.
    pub line: f64,
    line_chars: f64,
    column_lines: f64,
    columns: f64,
}

impl Ruler {
    pub fn new(theme: &Theme) -> Ruler {
        let (width, height) = theme.text_area();
        // As the templates set an entry.
        let size = f64::max(9.0, 0.94 * theme.font_size);
        let columns = f64::from(theme.columns);
        let line = 1.2 * size;
        Ruler {
            line,
            line_chars: (width / columns - 2.5 * size) / (0.43 * size),
            column_lines: height / line,
            columns,
        }
    }

    /// Roughly how much of a column an entry fills.
    pub fn column_share(&self, entry: &EntryView) -> f64 {
        let lines: f64 = entry.blocks.iter().map(|it| self.block_lines(it)).sum();
        let picture = if entry.image.is_some() { 11.0 } else { 0.0 };
        (4.5 + picture + lines) / self.column_lines
    }

    /// Roughly the page of each anchor.
    pub fn pages(&self, view: &BookView<'_>) -> HashMap<String, usize> {
        let mut pages = HashMap::new();
        // After the cover and the contents.
        let mut filled = 3.0 * self.columns;
        let mut add = |anchor: Option<&String>, share: f64| {
            let page = (filled / self.columns) as usize;
            pages.extend(anchor.map(|anchor| (anchor.clone(), page)));
            filled += share;
        };
        for chapter in &view.chapters {
            add(Some(&chapter.anchor), self.columns / 2.0);
            for part in &chapter.parts {
                match part {
                    Part::Heading { anchor, .. } => add(Some(anchor), 3.0 / self.column_lines),
                    Part::Prose(text) => add(None, self.lines(text, 1.0) / self.column_lines),
                    Part::Entry(entry) => add(entry.anchor.as_ref(), self.column_share(entry)),
                }
            }
        }
        // Entries that stay whole leave a tenth of each column empty.
        for entry in view.sections.iter().flat_map(|section| &section.entries) {
            for part in entry.blocks.iter().filter_map(|block| block.part.as_ref()) {
                add(part.anchor.as_ref(), 0.0);
            }
            add(entry.anchor.as_ref(), 1.1 * self.column_share(entry));
        }
        for name in view.elsewhere.iter().flat_map(|group| &group.names) {
            add(Some(&name.anchor), 0.0);
        }
        pages
    }

    /// `share` is that of the column's width which the text has.
    fn lines(&self, text: &Rich, share: f64) -> f64 {
        let chars = text.to_plain().chars().count() as f64;
        (chars / (self.line_chars * share)).ceil() + 0.25 * text.blocks().len() as f64
    }

    fn block_lines(&self, block: &Block) -> f64 {
        let row_lines = |cells: &[Rich]| {
            let texts = cells.iter().map(|cell| self.lines(cell, 0.82) - 1.25);
            1.4 + texts.sum::<f64>().max(0.0)
        };
        match &block.body {
            BlockBody::Prose(text) => self.lines(text, 1.0),
            BlockBody::Field(field) => self.lines(&field.run_in(), 1.0),
            BlockBody::Heading(_) => 1.5,
            BlockBody::Stats(_) => 2.4,
            BlockBody::List(items) => items.iter().map(|item| self.lines(item, 0.9)).sum(),
            BlockBody::Table(table) if table.is_grid => 1.5 + 1.2 * table.rows.len() as f64,
            BlockBody::Table(table) => {
                let rows = table.rows.iter().map(|row| row_lines(&row.cells));
                1.8 + rows.sum::<f64>()
            }
        }
    }
}
