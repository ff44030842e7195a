//! Markdown's tables, among the other lines.

use super::{columns, labels, profile, sheet};
use crate::author::import::draft::Draft;
use crate::author::import::layout::cells::Cells;
use crate::author::import::layout::lines::Line;
use crate::author::import::layout::markdown::{cells, is_table_rule, plain, unmarked};
use crate::author::import::layout::text;
use crate::base::words::joined;

pub fn unwrapped(mut lines: Vec<Line>, draft: &mut Draft) -> Vec<Line> {
    for line in &mut lines {
        line.text = line.text.trim_start_matches(['>', ' ']).into();
    }
    let (mut out, mut rest, mut after_gap) = (Vec::new(), lines.as_slice(), false);
    while let [line, below @ ..] = rest {
        rest = below;
        if line.text.contains('|') && below.first().is_some_and(is_table_rule) {
            let rows = below[1..]
                .iter()
                .take_while(|row| row.text.contains('|') && !row.after_gap)
                .count();
            table(line, &below[1..=rows], &mut out, draft);
            rest = &below[rows + 1..];
        } else if pattern!(r#"^(?:[-*_= ]*|(?:```|~~~)[a-z]*|<a id="[^"]*"></a>)$"#)
            .is_match(&line.text)
        {
            after_gap = true;
        } else {
            let mut line = upright(unmarked(line));
            line.after_gap |= std::mem::take(&mut after_gap);
            out.extend(Some(line).filter(|line| !line.text.is_empty()));
        }
    }
    out
}

/// A table of stats or of results becomes lines. Any other is read as a spreadsheet.
fn table(header: &Line, rows: &[Line], out: &mut Vec<Line>, draft: &mut Draft) {
    let mut records: Vec<Cells> = [header].into_iter().chain(rows).map(cells).collect();
    // The odds that eemc prints follow from the die.
    let ends_with_odds = |record: &Cells| record.cells.len() == 3 && record.cells[2].ends_with('%');
    if records[0].cells.get(2).is_some_and(|title| title == "Odds")
        && records[1..].iter().all(ends_with_odds)
    {
        records
            .iter_mut()
            .for_each(|record| record.cells.truncate(2));
    }
    let titles: Vec<String> = records[0].cells.iter().map(|title| plain(title)).collect();
    let first = titles[0].as_str();
    let is_stat = |title: &String| labels::stat(title).is_some();
    let flat = |record: &Cells| record.cells.join(" ").replace('\n', " ");
    if let ([row], true) = (
        rows,
        titles.iter().all(is_stat) && records.iter().all(|row| row.cells.len() == titles.len()),
    ) {
        let stats = titles
            .iter()
            .zip(&records[1].cells)
            .map(|(title, value)| format!("{title} {value}"));
        out.push(row.with_text(&joined(stats, " ").replace('\n', " ")));
    } else if first == "Courage" {
        let grid = [header]
            .into_iter()
            .chain(rows)
            .zip(&records)
            .map(|(line, cells)| line.with_text(&flat(cells)));
        out.extend(grid.filter(|line| !line.text.is_empty()));
    } else if columns::is_plain_table(&records) {
        out.push(Line {
            is_row: true,
            ..header.with_text(&format!("{} {}", columns::die_of(first), titles[1]))
        });
        for (line, record) in rows.iter().zip(&records[1..]) {
            let text = format!(
                "{}: {}",
                plain(&record.cells[0])
                    .replace(' ', "")
                    .replace("to", " to "),
                record.cells[1].replace('\n', " ")
            );
            out.push(Line {
                is_row: true,
                ..line.with_text(&text)
            });
        }
    } else {
        let title = out.pop_if(|above| above.heading.is_some() || text::is_title(&above.text));
        // One paragraph may stand between the heading and its table.
        let heading = out
            .len()
            .checked_sub(2)
            .filter(|at| out[*at].heading.is_some() && text::ends_sentence(&out[at + 1].text));
        let title = title.or_else(|| heading.map(|at| out.remove(at)));
        sheet::read(
            &records,
            title.as_ref().map(|line| (line.number, line.text.clone())),
            draft,
        );
    }
}

/// Takes the emphasis off the line below a name.
fn upright(mut line: Line) -> Line {
    let subtitle = pattern!(r"^[*_]((?:Creature|Critter|Creeper|[^*_]* · Roll )[^*_]*)[*_]$");
    if let Some(found) = subtitle.captures(&line.text) {
        line.text = found[1].into();
    } else if line.text.starts_with(['*', '_']) && profile::is_profile(&plain(&line.text)) {
        line.text = plain(&line.text);
    }
    line
}
