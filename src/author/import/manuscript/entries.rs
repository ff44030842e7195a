//! Reads a draft's passages as entries, and proves that each holds all of its passage's words.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use regex::Captures;

use super::outline::{Block, Outline, Sort, part_remarks};
use super::passages::{Holds, Passage, list_number};
use crate::author::import::draft::{Draft, DraftEntry, write_comments};
use crate::author::import::notes::{Note, Notes, Weight};
use crate::author::import::recognise::{self, survey};
use crate::author::scaffold;
use crate::base::limits;
use crate::base::quoting;
use crate::base::words::{joined, shortened};
use crate::compile::parse::keys::Need;
use crate::game::prose::one_line;
use crate::game::value::id::{Kind, slug};

/// A passage, and what takes its place.
pub struct Extract {
    pub lines: Range<usize>,
    pub entries: Vec<DraftEntry>,
    pub notes: Vec<Note>,
    /// The lines that no entry holds. They stay in the chapter.
    pub left_over: String,
    /// The file of its entries, in the pack.
    pub path: String,
}

impl Extract {
    pub fn toml(&self) -> String {
        let mut toml: String = self.entries.iter().map(DraftEntry::toml).collect();
        write_comments(&self.notes, &mut toml);
        toml.trim_start().into()
    }

    pub fn markdown(&self) -> String {
        let embed = |entry: &DraftEntry| match entry
            .name
            .contains(['[', ']', '|', '#', '/', '\\', '*', '`', '<'])
        {
            true => format!("![[{}]]", slug(&entry.name)),
            false => format!("![[{}]]", entry.name),
        };
        let embeds = joined(self.entries.iter().map(embed), "\n\n");
        format!("{embeds}\n\n{}", self.left_over).trim_end().into()
    }
}

pub struct Extractor<'a> {
    outline: &'a Outline<'a>,
    title: &'a str,
    headings: Vec<&'a Block>,
    /// The text of each footnote, by its label.
    footnotes: HashMap<&'a str, String>,
    /// How many entries have wanted each id.
    taken: HashMap<String, usize>,
    /// What footnotes may still add to the entries, in bytes.
    room: usize,
}

impl<'a> Extractor<'a> {
    pub fn new(outline: &'a Outline<'a>, title: &'a str) -> Extractor<'a> {
        let mut footnotes = HashMap::new();
        for block in &outline.blocks {
            if let Sort::Footnote(label) = &block.sort {
                let text = outline.text(block);
                let text = text.split_once("]:").map_or("", |(_, text)| text);
                footnotes.insert(label.as_str(), one_line(text).replace('|', "\\|"));
            }
        }
        Extractor {
            outline,
            title,
            headings: outline
                .blocks
                .iter()
                .filter(|block| matches!(block.sort, Sort::Heading(_)))
                .collect(),
            footnotes,
            taken: HashMap::new(),
            room: limits::FILE_BYTES,
        }
    }

    /// Nothing if it is not what it seemed, or is a table that would lose a word.
    pub fn extract(&mut self, passage: &Passage, notes: &mut Notes) -> Option<Extract> {
        let mut lines: Vec<String> = passage
            .lines
            .clone()
            .map(|at| self.line_to_read(at, passage))
            .collect::<Option<_>>()?;
        if passage.is_counted_on {
            let items = lines.iter_mut().filter(|line| list_number().is_match(line));
            for (line, number) in items.zip(1..) {
                *line = list_number()
                    .replace(line, format!("{number}. "))
                    .into_owned();
            }
        }
        let title = passage.title.as_deref().unwrap_or_default();
        let mut draft = Draft::of_manuscript(&self.section_of(passage));
        recognise::read_lines(&format!("{title}\n\n{}", lines.join("\n")), &mut draft);
        let (mut entries, own_notes) = draft.into_parts();
        // A name with nothing below it is no ability, and so its line is left over.
        for entry in &mut entries {
            entry
                .abilities
                .retain(|one| !one.rows.is_empty() || one.get("text").or(one.get("set")).is_some());
        }
        if !is_as_expected(&entries, passage.holds) {
            return None;
        }

        let mut extract = Extract {
            lines: passage.lines.clone(),
            entries,
            notes: own_notes,
            left_over: String::new(),
            path: String::new(),
        };
        let mut held: String = extract.entries.iter().map(DraftEntry::toml).collect();
        for note in extract
            .notes
            .iter()
            .filter(|note| note.weight == Weight::Aside)
        {
            held.extend([" ", &note.kept]);
        }
        let held: HashSet<String> = words(&held).collect();
        let is_held =
            |line: &str| words(line).all(|word| held.contains(&word) || survey::is_label(&word));
        for (at, read) in passage.lines.clone().zip(&lines) {
            let line = self.outline.lines[at];
            if self.is_fixed(at) || line.trim().is_empty() {
                extract.left_over.extend([line, "\n"]);
            } else if !is_held(read) || read.is_empty() && !is_held(line) {
                if passage.holds != Holds::StatBlock {
                    let message =
                        "an entry would lose words of this line, so its table stays in its chapter";
                    notes.doubt(0, message, line);
                    return None;
                }
                extract
                    .left_over
                    .extend([line.trim_start_matches(['>', '|', ' ']), "\n"]);
            } else {
                for remark in part_remarks(line).1 {
                    extract.left_over.extend([remark, "\n"]);
                }
            }
        }
        extract.left_over = pattern!(r"\n{3,}")
            .replace_all(extract.left_over.trim(), "\n\n")
            .into();

        extract.notes.retain(|note| !note.is_unread());
        for entry in &mut extract.entries {
            self.name_uniquely(entry);
        }
        let first = &extract.entries[0];
        let path = scaffold::entry_path(first.kind, &shortened(&first.name, 60));
        let (folder, stem) = (path.parent()?.display(), path.file_stem()?.display());
        extract.path = match self.claim(&format!("{folder}/{stem}")) {
            1 => format!("{folder}/{stem}.toml"),
            count => format!("{folder}/{stem}_{count}.toml"),
        };
        for note in &mut extract.notes {
            (note.line, note.part) = (0, extract.path.clone());
        }
        Some(extract)
    }

    /// The last heading above it, or else the book's title.
    fn section_of(&self, passage: &Passage) -> String {
        let above = self.headings.partition_point(|heading| {
            heading.lines.start < passage.read_from.max(passage.lines.start)
        });
        match self.headings[..above].last() {
            Some(heading) => self.outline.words(heading).0,
            None => self.title.into(),
        }
    }

    fn is_fixed(&self, line: usize) -> bool {
        let block = &self.outline.blocks[self.outline.block_at(line)];
        !block.lines.contains(&line) || matches!(block.sort, Sort::Fixed | Sort::Footnote(_))
    }

    /// An entry has no foot, so a footnote goes into brackets where it is cited.
    fn line_to_read(&mut self, at: usize, passage: &Passage) -> Option<String> {
        let line = self.outline.lines[at];
        if self.is_fixed(at) || at < passage.read_from {
            return Some(String::new());
        }

        let (line, _) = part_remarks(line);
        let line = pattern!(r"^[> ]*> ?\[!\w+\][-+]?").replace(&line, ">");
        let mut is_too_long = false;
        let line = pattern!(r"\[\^([^\]\s]+)\]").replace_all(&line, |found: &Captures| {
            let Some(note) = self.footnotes.get(found[1].to_lowercase().as_str()) else {
                return found[0].to_owned();
            };
            is_too_long |= note.len() > self.room;
            self.room = self.room.saturating_sub(note.len());
            if is_too_long {
                String::new()
            } else {
                format!(" ({note})")
            }
        });
        (!is_too_long).then(|| line.into_owned())
    }

    /// How often this has been asked for, with this time.
    fn claim(&mut self, wanted: &str) -> usize {
        let count = self.taken.entry(wanted.into()).or_default();
        *count += 1;
        *count
    }

    /// An embed goes by the name, so no two entries share one, whatever their kinds.
    fn name_uniquely(&mut self, entry: &mut DraftEntry) {
        let own = entry.name.clone();
        let mut count = self.claim(&slug(&own));
        while count > 1 {
            entry.name = format!("{own} {count}");
            count = match self.claim(&slug(&entry.name)) {
                1 => 1,
                _ => self.claim(&slug(&own)),
            };
        }
        entry.record.set("name", quoting::string(&entry.name));
    }
}

fn is_as_expected(entries: &[DraftEntry], holds: Holds) -> bool {
    let has_stats = |entry: &DraftEntry| {
        let stats = entry
            .record
            .shape
            .keys
            .iter()
            .filter(|key| key.need == Need::Stat);
        stats
            .filter(|key| entry.record.get(key.name).is_some())
            .count()
            >= survey::FEWEST_STATS
    };
    let is_adversary = |entry: &DraftEntry| entry.kind == Kind::Adversary;
    let is_table = |entry: &DraftEntry| entry.record.rows.len() > 1 && !is_adversary(entry);
    !entries.is_empty()
        && match holds {
            Holds::StatBlock => is_adversary(&entries[0]),
            Holds::Rolls => entries.iter().all(is_table),
            Holds::Grid => entries
                .iter()
                .all(|entry| is_adversary(entry) && has_stats(entry)),
        }
}

/// Runs of two or more letters, in lower case.
fn words(text: &str) -> impl Iterator<Item = String> {
    let runs = text.split(|c: char| !c.is_alphabetic());
    runs.filter(|run| run.chars().nth(1).is_some())
        .map(str::to_lowercase)
}
