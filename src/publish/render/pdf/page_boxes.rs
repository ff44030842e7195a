//! Gives each page of a finished PDF the BleedBox that printers look for, and typst does not write.
//!
//! It relies on how typst writes a file: a plain dictionary for each page, and one table of the
//! objects' places at the end.

use std::fmt::Write;

const PAGE: &str = "<</Type/Page/";

/// None if the file is not as typst writes it.
pub fn added(pdf: &[u8]) -> Option<Vec<u8>> {
    let last_lines = String::from_utf8_lossy(&pdf[pdf.len().checked_sub(40)?..]);
    let (_, last_lines) = last_lines.split_once("startxref")?;
    let table_start: usize = last_lines.split_whitespace().next()?.parse().ok()?;
    let (table, _) = str::from_utf8(&pdf[table_start..])
        .ok()?
        .split_once("startxref")?;

    // A line of the table for an object in use is its place, its generation and `n`.
    let place_in = |line: &str| line.strip_suffix(" 00000 n\r\n")?.parse::<usize>().ok();
    let mut places: Vec<usize> = table.split_inclusive('\n').filter_map(place_in).collect();
    places.sort_unstable();
    places.push(table_start);

    let mut written = pdf[..places[0]].to_vec();
    let mut new_places = Vec::new();
    for pair in places.windows(2) {
        new_places.push(written.len());
        let object = &pdf[pair[0]..pair[1]];
        match str::from_utf8(object).ok().and_then(page_with_boxes) {
            Some(page) => written.extend(page.as_bytes()),
            None => written.extend(object),
        }
    }

    let mut end = String::new();
    for line in table.split_inclusive('\n') {
        match place_in(line) {
            Some(place) => {
                let place = new_places[places.binary_search(&place).ok()?];
                write!(end, "{place:010} 00000 n\r\n").ok()?;
            }
            None => end.push_str(line),
        }
    }
    write!(end, "startxref\n{}\n%%EOF", written.len()).ok()?;
    written.extend(end.as_bytes());
    Some(written)
}

/// The bleed is the whole sheet. So is the trim, where there is no bleed.
fn page_with_boxes(object: &str) -> Option<String> {
    let (head, dictionary) = object.split_once('\n')?;
    let keys = dictionary.strip_prefix(PAGE)?;
    let (_, sheet) = keys.split_once("MediaBox[")?;
    let (sheet, _) = sheet.split_once(']')?;
    let mut boxes = format!("BleedBox[{sheet}]/");
    if !keys.contains("TrimBox") {
        boxes += &format!("TrimBox[{sheet}]/");
    }
    Some(format!("{head}\n{PAGE}{boxes}{keys}"))
}
