//! What follows an adversary's stats: its description, its abilities and their rows, its guidance.

use super::labels::{Section, section};
use super::parts::{self, Part, Style};
use super::titles::{Place, Title, beside_page_number, is_page_number, run_in};
use super::{printed, rows};
use crate::author::import::draft::{Draft, DraftEntry, table};
use crate::author::import::layout::captions::is_caption;
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::table::Caption;
use crate::author::import::layout::text::{ends_sentence, is_gated_title, is_title, starts_small};
use crate::author::import::notes::Notes;
use crate::game::value::is_digits;

/// Reads the lines below the heading `section`, up to the first that belongs to something else, and
/// returns their number. `description` is what stood above the stats.
pub fn read(
    lines: &[Line],
    section: Section,
    description: String,
    entry: &mut DraftEntry,
    draft: &mut Draft,
) -> usize {
    let mut scanner = AbilityScanner {
        parts: vec![
            Part::new(Section::DESCRIPTION, "", &description),
            Part::new(Section::DESCRIPTION, "", ""),
        ],
        section,
        is_run_in: None,
        has_gaps: false,
        above: None,
        rank: None,
    };
    let mut at = 0;
    while at < lines.len()
        && let Some(length) = scanner.step(&lines[at..], draft)
    {
        at += length;
    }
    parts::fill(entry, scanner.parts, draft);
    at
}

struct AbilityScanner<'a> {
    /// The first two are the description, above the stats and below them.
    parts: Vec<Part>,
    /// The heading that stands above the current line.
    section: Section,
    /// Whether the first ability had its name on the line of its text.
    is_run_in: Option<bool>,
    /// Whether empty lines part the abilities.
    has_gaps: bool,
    /// The line of prose taken last, unless a heading, a name or a table came after it.
    above: Option<&'a Line>,
    /// The level of the Markdown heading above the abilities.
    rank: Option<usize>,
}

impl<'a> AbilityScanner<'a> {
    /// Reads what starts at the first line, and says how many lines that takes, if it belongs here.
    fn step(&mut self, lines: &'a [Line], draft: &mut Draft) -> Option<usize> {
        let line = &lines[0];
        if let Some((section, text)) = self.heading(line) {
            self.enter(section, text, line);
            return Some(1);
        }

        let is_wrapped =
            !self.is_fresh(line) && self.above.is_some_and(|above| above.wraps_to(line));
        if !is_wrapped && rows::starts(lines) {
            return self.add_rows(lines, &mut draft.notes);
        }
        if is_digits(&line.text) || printed::is_credit(&line.text) && line.after_gap {
            draft.notes.not_understood(line.number, &line.text);
            return Some(1);
        }
        if self.is_fresh(line) && is_caption(&line.text) && rows::starts(&lines[1..]) {
            let (mut found, length) = rows::read(&lines[1..], &mut draft.notes);
            found.title = Some(Caption {
                line: line.number,
                text: line.text.clone(),
            });
            table::add(found, "", draft);
            self.above = None;
            return Some(1 + length);
        }
        self.add_words(lines, &mut draft.notes)
    }

    fn is_fresh(&self, line: &Line) -> bool {
        self.above.is_none_or(|above| above.ends_before(line))
    }

    fn awaits_text(&self) -> bool {
        self.parts[2..]
            .last()
            .is_some_and(|part| part.text.is_empty() && part.table.is_none())
    }

    /// A heading such as `Vulnerabilities`, with any text on its line.
    fn heading(&self, line: &'a Line) -> Option<(Section, &'a str)> {
        if let Some(section) = section(&line.text) {
            // "Combat" may be the last word of a sentence.
            let is_rare = matches!(section, Section::Abilities | Section::VULNERABILITIES)
                && !starts_small(&line.text);
            return (self.is_fresh(line) || is_rare).then_some((section, ""));
        }

        let (name, text) = run_in(line)?;
        let is_marked = line.after_gap
            || self.section == Section::Guidance
            || line.text[name.len()..].starts_with(':');
        if !is_marked || !self.is_fresh(line) || starts_small(name) {
            return None;
        }
        Some((section(name)?, text))
    }

    fn enter(&mut self, section: Section, text: &str, line: &'a Line) {
        if self.section != Section::Guidance || section == Section::Abilities {
            self.section = section;
        }
        self.above = None;
        if section == Section::Abilities {
            self.rank = line.heading;
        }

        if let Section::Prose(_) = section {
            self.start(section, "", text, line);
        } else if !text.is_empty() {
            let inline = line.with_text(text);
            let (name, text) = run_in(&inline).unwrap_or((text, ""));
            self.start(Section::Abilities, name, text, line);
            self.is_run_in = Some(!text.is_empty());
        }
    }

    fn start(&mut self, section: Section, title: &str, text: &str, line: &'a Line) {
        self.parts.push(Part {
            line: line.number,
            style: Style::of(line, title, text),
            stands_apart: line.after_gap && !line.is_item && !is_gated_title(title),
            is_announced: self.section == Section::Abilities && self.is_run_in.is_none(),
            ..Part::new(section, title, text)
        });
        self.above = if text.is_empty() { None } else { Some(line) };
    }

    fn add_rows(&mut self, lines: &[Line], notes: &mut Notes) -> Option<usize> {
        let part = self.parts.last_mut()?;
        if part.section != Section::Abilities || part.table.is_some() {
            return None;
        }
        let is_headed = part.stands_apart && !part.style.is_run_in && part.style.heading.is_none();
        if is_headed && is_title(&part.title) || part.text.is_empty() {
            let message = "read as an ability's results, not as a table of its own";
            notes.doubt(lines[0].number, message, &part.title);
        }

        let (table, length) = rows::read(lines, notes);
        (part.table, self.above) = (Some(table), None);
        Some(length)
    }

    /// A line that is a footer, the name of an ability or more prose.
    fn add_words(&mut self, lines: &'a [Line], notes: &mut Notes) -> Option<usize> {
        let line = &lines[0];
        let place = Place {
            line,
            above: self.above,
            below: lines.get(1),
            is_first: self.is_run_in.is_none() && self.section == Section::Abilities,
            awaits_text: self.awaits_text(),
            is_run_in: self.is_run_in,
            has_gaps: self.has_gaps,
        };

        let footer = if place.is_first || line.is_item {
            None
        } else {
            beside_page_number(line)
        };
        let starts_paragraph = line.after_gap && place.below.is_some_and(|below| !below.after_gap);
        let is_footer = footer
            .is_some_and(|words| is_page_number(line) || words.contains(' ') && !starts_paragraph);
        if is_footer && self.is_fresh(line) {
            let message = "read as a page's header or footer, so kept as a comment";
            notes.doubt(line.number, message, &line.text);
            return Some(1);
        }

        let in_guidance = !matches!(self.section, Section::Abilities | Section::DESCRIPTION);
        match place.title() {
            Some(_) if !place.is_first && (self.names_table(lines) || self.outranks(line)) => {
                return None;
            }
            Some(title) if in_guidance => {
                if title.is_sure && title.text.is_empty() && !place.awaits_text {
                    return None;
                }
                self.add_prose(line, notes);
            }
            Some(title) => self.add_ability(title, footer.is_some(), line, notes),
            None => self.add_prose(line, notes),
        }
        Some(1)
    }

    fn names_table(&self, lines: &[Line]) -> bool {
        let line = &lines[0];
        let is_name = is_title(&line.text) && !is_gated_title(&line.text);
        line.after_gap && !self.has_gaps && is_name && rows::starts(&lines[1..])
    }

    /// Whether a Markdown heading is too high to be an ability's.
    fn outranks(&self, line: &Line) -> bool {
        let (Some(level), Some(rank)) = (line.heading, self.rank) else {
            return false;
        };
        level <= rank
            && self
                .parts
                .last()
                .is_some_and(|above| above.style.heading != Some(level))
    }

    fn add_ability(
        &mut self,
        title: Title<'_>,
        may_be_footer: bool,
        line: &'a Line,
        notes: &mut Notes,
    ) {
        let Title {
            name,
            text,
            is_sure,
        } = title;
        if may_be_footer && text.is_empty() {
            notes.doubt(
                line.number,
                "read as the name of a new ability, not as a page's footer",
                name,
            );
        } else if !is_sure {
            let message = "read as the name of a new ability, not as more of the text above";
            notes.doubt(line.number, message, name);
        }

        self.has_gaps |= line.after_gap && self.is_run_in.is_some();
        self.start(Section::Abilities, name, text, line);
        self.is_run_in
            .get_or_insert(!text.is_empty() || name != line.text);
        self.section = Section::Abilities;
    }

    fn add_prose(&mut self, line: &'a Line, notes: &mut Notes) {
        if self.section == Section::Abilities && self.is_run_in.is_none() {
            let message = "no ability's name stands above this, so it is kept as a comment";
            return notes.doubt(line.number, message, &line.text);
        }
        let names_table = self.is_fresh(line)
            && line.text.starts_with(|c: char| c.is_ascii_digit())
            && is_caption(&line.text)
            && !self.awaits_text();
        let Some(part) = self.parts.last_mut() else {
            return;
        };

        if !names_table && let Some(above) = self.above {
            if is_title(&line.text) && !ends_sentence(&line.text) && !above.wraps_to(line) {
                let message = "read as more of the text above, not as the name of an ability";
                notes.doubt(line.number, message, &line.text);
            }
            lines::join(&mut part.text, above, line, notes);
            self.above = Some(line);
            return;
        }

        if names_table {
            let message = "this names a table but no rows follow, so it joins the text above";
            notes.doubt(line.number, message, &line.text);
        } else if part.table.is_some() {
            let message = "this stood below the ability's rows, and now stands above them";
            notes.doubt(line.number, message, &line.text);
        }
        if !part.text.is_empty() {
            part.text.push('\n');
        }
        part.text += &line.text;
        self.above = if names_table { None } else { Some(line) };
    }
}
