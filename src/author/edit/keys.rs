//! Adds, replaces, removes and renames a key, however its table is spelt.

use serde_json::Value;

use super::declared::{is_row, rank};
use super::layout::{Layout, Splice, Syntax};
use super::path::{EditError, Edited, Step, keys_of};
use super::spelling::Phrase;
use super::{members, sections, spelling};
use crate::base::quoting;

/// Adds the last key of `path` to its table, in the declared order.
pub fn add(layout: &Layout, path: &[Step], value: &Value) -> Edited {
    let table = &path[..path.len() - 1];
    if spelling::takes_headers(path, value)
        && let Some(end) = end_of_sections(layout, table)
    {
        let new = spelling::sections(path, value);
        return layout.spliced(vec![sections::insert(layout, end, &new)]);
    }

    let (run, _) = layout.parts(table);
    add_pairs(layout, path, |depth| match run.holder {
        Some(_) => vec![Phrase::plain(spelling::pair(path, depth, value))],
        None => {
            let lines = spelling::statements(path, depth, value);
            lines.into_iter().map(Phrase::plain).collect()
        }
    })
}

/// Where a new header of a table goes, if the table can have any.
pub fn end_of_sections(layout: &Layout, table: &[Step]) -> Option<usize> {
    if table.is_empty() {
        return Some(layout.text.len());
    }
    if layout.member(table)?.syntax != Syntax::Header {
        return None;
    }
    Some(sections::ranges(layout, table).last()?.end)
}

/// `spell` is told how much of `path` the header or the braces above the new pairs say already.
pub fn add_pairs(layout: &Layout, path: &[Step], spell: impl Fn(usize) -> Vec<Phrase>) -> Edited {
    let table = &path[..path.len() - 1];
    let (run, mut siblings) = layout.parts(table);
    siblings.retain(|at| {
        let member = &run.members[*at];
        member.syntax == Syntax::Pair && member.depth <= table.len()
    });

    let depth = siblings
        .first()
        .map_or(table.len(), |at| run.members[*at].depth);
    let own_rank = rank(path);
    let previous = siblings
        .iter()
        .rfind(|at| rank(&run.members[**at].path[..path.len()]) <= own_rank);
    let header = run.members.iter().position(|member| member.path == table);

    let mut splices = Vec::new();
    let mut unplaced = String::new();
    for new in spell(depth) {
        match (previous, siblings.first(), run.holder, header) {
            (Some(at), ..) => splices.extend(members::insert_after(layout, run, *at, &new)),
            (_, Some(at), ..) => splices.extend(members::insert_before(layout, run, *at, &new)),
            (_, _, Some(holder), _) => {
                splices.extend(members::insert_first(layout, holder, &new, false));
            }
            (.., Some(at)) => splices.extend(members::insert_after(layout, run, at, &new)),
            _ => unplaced += &new.lines("", ""),
        }
    }
    if !unplaced.is_empty() {
        splices.push(open_table(layout, table, &unplaced));
    }
    layout.spliced(splices)
}

/// Gives its first keys to the file, or to a table that only the headers of its parts imply.
fn open_table(layout: &Layout, table: &[Step], lines: &str) -> Splice {
    let parts = sections::ranges(layout, table);
    let start = parts.first().map_or(layout.text.len(), |first| first.start);
    if table.is_empty() {
        return sections::insert(layout, start, lines);
    }
    let section = format!("[{}]\n{lines}", spelling::dotted(table));
    sections::insert(layout, start, &section)
}

/// Writes a value in place of another, whose inner comments go with it.
pub fn replace(layout: &Layout, path: &[Step], value: &Value) -> Edited {
    let Some(member) = layout.inline(path) else {
        let Some(Step::Key(_)) = path.last() else {
            return Err(EditError::Unfit(path.to_vec()));
        };
        return replace_spread(layout, path, |rest| add(rest, path, value));
    };

    let is_statement = layout.find(path).0.holder.is_none();
    if is_statement && value.is_object() {
        let lines = spelling::statements(path, member.depth, value);
        if lines.len() > 1 {
            let separator = format!("\n{}", layout.indent(member));
            return layout.spliced(vec![(member.core.clone(), lines.join(&separator))]);
        }
    }

    let mut new = spelling::inline(path, value);
    let had_plus = layout.text[member.value.clone()].starts_with('+');
    if had_plus && new.starts_with(|c: char| c.is_ascii_digit()) {
        new.insert(0, '+');
    }
    layout.spliced(vec![(member.value.clone(), new)])
}

/// Takes out a key that is spelt with dots or headers, for `add` to write it again.
fn replace_spread(layout: &Layout, path: &[Step], add: impl Fn(&Layout) -> Edited) -> Edited {
    let rest = Layout::read(&remove(layout, path)?)?;
    add(&with_table(rest, &path[..path.len() - 1])?)
}

/// A table that only its keys imply goes with the last of them. This brings it back.
pub fn with_table(layout: Layout, table: &[Step]) -> Edited<Layout> {
    if layout.get(table).is_some() {
        return Ok(layout);
    }
    let layout = with_table(layout, &table[..table.len() - 1])?;
    Layout::read(&add(&layout, table, &Value::Object(Default::default()))?)
}

/// An element, a row or a header takes its comments along. Those of a plain key stay.
pub fn remove(layout: &Layout, path: &[Step]) -> Edited {
    let (run, places) = layout.find(path);
    let takes_comments = matches!(path.last(), Some(Step::Index(_))) || is_row(path);
    let remove = if takes_comments {
        members::remove
    } else {
        members::remove_keeping_comments
    };

    // Between brackets, each removal settles the commas for the next.
    if run.holder.is_some() {
        let text = layout.spliced(remove(layout, run, places[0]))?;
        if places.len() == 1 {
            return Ok(text);
        }
        return self::remove(&Layout::read(&text)?, path);
    }

    let mut splices = Vec::new();
    for range in sections::ranges(layout, path) {
        splices.push(sections::remove(layout, range));
    }
    for at in places {
        let member = &run.members[at];
        if member.syntax == Syntax::Pair && member.depth < path.len() {
            splices.extend(remove(layout, run, at));
        }
    }
    layout.spliced(splices)
}

/// Gives keys of one table new names, all at once. `new_name` answers for each old one.
pub fn rename<'a>(
    layout: &Layout,
    table: &[Step],
    new_name: impl Fn(&str) -> Option<&'a str>,
) -> Edited {
    let (run, places) = layout.parts(table);
    let mut splices = Vec::new();
    for member in places.into_iter().map(|at| &run.members[at]) {
        let old = member.path[table.len()].key().unwrap_or_default();
        let Some(new) = new_name(old).filter(|new| *new != old) else {
            continue;
        };
        // Below a header that names the key, it is not typed again.
        if member.depth <= table.len() {
            let part = keys_of(&table[member.depth..]).len();
            splices.push((layout.key_parts(member)[part].clone(), quoting::key(new)));
        }
    }
    layout.spliced(splices)
}
