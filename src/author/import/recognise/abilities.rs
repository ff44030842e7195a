//! What follows an adversary's stats: its description, its abilities and their rows, and its guidance.

use super::labels::section;
use super::titles::{Place, Title, beside_page_number, run_in};
use super::{rows, stats};
use crate::author::import::draft::record::{DraftEntry, list};
use crate::author::import::draft::{Draft, Entry, table};
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::table::{Clues, Row};
use crate::author::import::layout::text::{ends_sentence, is_gated_title, is_title, starts_small};
use crate::base::quoting::string as quoted;
use crate::game::model::adversary::Gate;
use crate::game::value::is_digits;

/// An ability, or one of the adversary's own pieces of prose.
#[derive(Default)]
struct Part {
    /// Absent for an ability.
    key: Option<&'static str>,
    title: String,
    text: String,
    /// Whether its name stood alone below an empty line, as a table's would.
    stands_apart: bool,
    table: Option<(Vec<Row>, Clues)>,
}

struct AbilityScanner<'a> {
    lines: &'a [Line],
    /// The first is the description.
    parts: Vec<Part>,
    /// The heading that stands above the current line.
    section: &'static str,
    /// Whether the first ability had its name on the line of its text.
    is_run_in: Option<bool>,
    /// Whether empty lines part the abilities.
    has_gaps: bool,
    /// The line of prose taken last, unless a heading, a name or a table came after it.
    above: Option<&'a Line>,
}

impl<'a> AbilityScanner<'a> {
    fn is_fresh(&self, line: &Line) -> bool {
        self.above.is_none_or(|above| above.ends_before(line))
    }

    fn awaits_text(&self) -> bool {
        self.parts[1..]
            .last()
            .is_some_and(|part| part.text.is_empty() && part.table.is_none())
    }

    /// A heading such as `Vulnerabilities`, with any text on its line.
    fn heading(&self, line: &'a Line) -> Option<(&'static str, &'a str)> {
        if let Some(key) = section(&line.text) {
            // "Combat" may be the last word of a sentence.
            let is_rare =
                matches!(key, "abilities" | "vulnerabilities") && !starts_small(&line.text);
            return (self.is_fresh(line) || is_rare).then_some((key, ""));
        }
        let (name, text) = run_in(line)?;
        let is_marked = line.after_gap
            || self.section == "guidance"
            || line.text[name.len()..].starts_with(':');
        Some((section(name)?, text))
            .filter(|_| is_marked && self.is_fresh(line) && !starts_small(name))
    }

    fn start(&mut self, key: Option<&'static str>, title: &str, text: &str, line: &'a Line) {
        let stands_apart = line.after_gap
            && line.heading.is_none()
            && is_title(title)
            && !is_gated_title(title)
            && text.is_empty();
        self.parts.push(Part {
            key,
            title: title.into(),
            text: text.into(),
            stands_apart,
            table: None,
        });
        self.above = Some(line).filter(|_| !text.is_empty());
    }

    /// Reads what starts at this line, and returns how many lines that takes. Zero ends the adversary.
    fn step(&mut self, at: usize, draft: &mut Draft) -> usize {
        let (line, rest) = (&self.lines[at], &self.lines[at..]);
        let in_ability = self
            .parts
            .last()
            .is_some_and(|part| part.key.is_none() && part.table.is_none());
        if let Some((key, text)) = self.heading(line) {
            if self.section != "guidance" || key == "abilities" {
                self.section = key;
            }
            self.above = None;
            if !matches!(key, "abilities" | "guidance") {
                self.start(Some(key), "", text, line);
            } else if !text.is_empty() {
                let inline = line.with_text(text);
                match run_in(&inline) {
                    Some((name, text)) => self.start(None, name, text, line),
                    None => self.start(None, text, "", line),
                }
                self.is_run_in = Some(self.above.is_some());
            }
            return 1;
        } else if (self.is_fresh(line) || self.above.is_some_and(|above| !above.wraps_to(line)))
            && rows::starts(rest)
        {
            let Some(part) = self.parts.last_mut().filter(|_| in_ability) else {
                return 0;
            };
            if part.stands_apart || part.text.is_empty() {
                draft.notes.doubt(
                    line.number,
                    "read as an ability's results, not as a table of its own",
                    &part.title,
                );
            }
            let (rows, clues, length) = rows::read(rest, draft);
            (part.table, self.above) = (Some((rows, clues)), None);
            return length;
        } else if is_digits(&line.text) || line.text.starts_with("From the SRD: ") && line.after_gap
        {
            draft.notes.not_understood(line.number, &line.text);
            return 1;
        } else if self.is_fresh(line)
            && table::caption(&line.text).is_some()
            && rows::starts(&rest[1..])
        {
            let (rows, clues, length) = rows::read(&rest[1..], draft);
            table::add_table(Some((line.number, &line.text)), "", rows, clues, draft);
            self.above = None;
            return 1 + length;
        }
        let in_guidance = !matches!(self.section, "abilities" | "description");
        let place = Place {
            line,
            above: self.above,
            below: rest.get(1),
            is_first: self.is_run_in.is_none() && self.section == "abilities",
            awaits_text: self.awaits_text(),
            is_run_in: self.is_run_in,
            has_gaps: self.has_gaps,
        };
        let names_table = line.after_gap
            && !self.has_gaps
            && !place.is_first
            && is_title(&line.text)
            && !is_gated_title(&line.text)
            && rows::starts(&rest[1..]);
        let footer = beside_page_number(line).filter(|_| !place.is_first && !line.is_item);
        let starts_paragraph = line.after_gap && place.below.is_some_and(|below| !below.after_gap);
        if footer.is_some_and(|words| words == "Page" || words.contains(' ') && !starts_paragraph)
            && self.is_fresh(line)
        {
            draft.notes.doubt(
                line.number,
                "read as a page's header or footer, so kept as a comment",
                &line.text,
            );
            return 1;
        }
        match place.title() {
            Some(_) if names_table => return 0,
            Some(Title {
                text: "",
                is_sure: true,
                ..
            }) if in_guidance && !place.awaits_text => return 0,
            Some(Title {
                name,
                text,
                is_sure,
            }) if !in_guidance => {
                if footer.is_some() && text.is_empty() {
                    draft.notes.doubt(
                        line.number,
                        "read as the name of a new ability, not as a page's footer",
                        name,
                    );
                } else if !is_sure {
                    draft.notes.doubt(
                        line.number,
                        "read as the name of a new ability, not as more of the text above",
                        name,
                    );
                }
                self.has_gaps |= line.after_gap && self.is_run_in.is_some();
                self.is_run_in
                    .get_or_insert(!text.is_empty() || name != line.text);
                self.section = "abilities";
                self.start(None, name, text, line);
            }
            _ => self.add_prose(line, draft),
        }
        1
    }

    fn add_prose(&mut self, line: &'a Line, draft: &mut Draft) {
        let is_nameless = self.section == "abilities" && self.is_run_in.is_none();
        let is_caption = self.is_fresh(line)
            && line.text.starts_with(|c: char| c.is_ascii_digit())
            && table::caption(&line.text).is_some()
            && !self.awaits_text();
        let Some(part) = self.parts.last_mut().filter(|_| !is_nameless) else {
            return draft.notes.doubt(
                line.number,
                "no ability's name stands above this, so it is kept as a comment",
                &line.text,
            );
        };
        match self.above.filter(|_| !is_caption) {
            Some(above) => {
                if is_title(&line.text) && !ends_sentence(&line.text) && !above.wraps_to(line) {
                    draft.notes.doubt(
                        line.number,
                        "read as more of the text above, not as the name of an ability",
                        &line.text,
                    );
                }
                lines::join(&mut part.text, above, line, &mut draft.notes);
            }
            None => {
                if is_caption {
                    draft.notes.doubt(
                        line.number,
                        "this names a table but no rows follow, so it joins the text above",
                        &line.text,
                    );
                } else if part.table.is_some() {
                    draft.notes.doubt(
                        line.number,
                        "this stood below the ability's rows, and now stands above them",
                        &line.text,
                    );
                }
                part.text += if part.text.is_empty() { "" } else { "\n" };
                part.text += &line.text;
            }
        }
        self.above = Some(line).filter(|_| !is_caption);
    }
}

fn ability(part: Part, draft: &mut Draft) -> DraftEntry {
    let mut record = DraftEntry::default();
    let (name, gates) = Gate::split_from(&part.title);
    record.set("name", quoted(&draft.name(name)));
    if !gates.is_empty() {
        record.set("only", list(gates.into_iter().map(Gate::short)));
    }
    // eemc prints `rolls` and `set` after the text.
    let mut text = part.text.as_str();
    if let Some(found) = pattern!(r"[ \n]*\*?Roll ([2-9]|[1-9][0-9]) times\.\*?$")
        .captures(text)
        .filter(|_| part.table.is_some())
    {
        record.set("rolls", found[1].into());
        text = &text[..text.len() - found[0].len()];
    }
    if let Some(found) = pattern!(r"(?:^|[.!?:](\s+))\*?\(([^()]+)\)\*?$").captures(text)
        && found[2].len() < 100
        && let Some(set) = stats::changes(&found[2], draft)
    {
        record.set("set", set);
        text = &text[..found.get(1).map_or(0, |space| space.start())];
    }
    if !text.is_empty() {
        record.set("text", draft.prose(text));
    }
    if let Some((rows, clues)) = part.table {
        table::fill(&mut record, rows, clues, text, draft);
    }
    record
}

/// Reads the lines below the heading `section`, up to the first that belongs to something else, and
/// returns their number. `description` is what stood above the stats.
pub fn read(
    lines: &[Line],
    section: &'static str,
    description: String,
    entry: &mut Entry,
    draft: &mut Draft,
) -> usize {
    let parts = vec![Part {
        key: Some("description"),
        ..Part::default()
    }];
    let mut reader = AbilityScanner {
        lines,
        parts,
        section,
        is_run_in: None,
        has_gaps: false,
        above: None,
    };
    let mut at = 0;
    while at < lines.len() {
        match reader.step(at, draft) {
            0 => break,
            length => at += length,
        }
    }
    let mut prose = std::collections::BTreeMap::from([("description", description)]);
    for part in reader.parts {
        match part.key {
            None => entry.abilities.push(ability(part, draft)),
            Some(_) if part.text.is_empty() => {}
            Some(key) => *prose.entry(key).or_default() += &format!("\n{}", part.text),
        }
    }
    for (key, text) in prose.into_iter().filter(|(_, text)| !text.is_empty()) {
        entry.record.set(key, draft.prose(text.trim_start()));
    }
    at
}
