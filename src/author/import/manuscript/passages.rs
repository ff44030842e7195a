//! Where a draft's stat blocks and dice tables start and end. What is in doubt is left as prose.

use std::ops::Range;

use super::outline::{Block, Outline, Sort, part_remarks};
use crate::author::import::layout::captions::{
    asked_die, dice_in, is_caption, is_instruction, words_and_die,
};
use crate::author::import::layout::cells::between_pipes;
use crate::author::import::layout::markdown::plain;
use crate::author::import::layout::rolls;
use crate::author::import::layout::text::{could_be_name, is_title};
use crate::author::import::recognise::survey::{self, Piece, StatLines};
use crate::game::prose::one_line;
use crate::game::value::dice::Dice;

/// How many paragraphs may part a heading from its stats or rows, or a stat block from its advice.
const MOST_BETWEEN: usize = 2;

/// Lines that seem to be entries.
pub struct Passage {
    pub lines: Range<usize>,
    /// The lines above this one are a title, which `title` says again.
    pub read_from: usize,
    /// A heading to read above them, where they do not start with their own.
    pub title: Option<String>,
    /// Whether it is a list that counts on from an earlier one, though it has a die's faces.
    pub is_counted_on: bool,
    pub holds: Holds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    StatBlock,
    /// Rows whose die is named, or that have ranges.
    Rolls,
    /// Any other table, which may have an adversary in each row.
    Grid,
}

pub fn list_number() -> &'static regex::Regex {
    pattern!(r"^[0-9]+[.)] ")
}

pub struct Finder<'a> {
    pub outline: &'a Outline<'a>,
    /// Whether a heading must stay, as it starts a chapter or is linked to.
    pub is_needed: &'a dyn Fn(&Block) -> bool,
}

impl Finder<'_> {
    /// In the order of the text, and apart.
    pub fn passages(&self, text: &str) -> Vec<Passage> {
        let heads = survey::stat_blocks(text);
        let mut passages: Vec<Passage> = Vec::new();
        let mut done = 0;
        for (at, head) in heads.iter().enumerate() {
            let next = heads
                .get(at + 1)
                .map_or(self.outline.lines.len(), StatLines::start);
            if head.start() >= done
                && let Some(found) = self.stat_block(head, next)
            {
                passages.extend(self.tables(done..found.lines.start));
                done = found.lines.end;
                passages.push(found);
            }
        }
        passages.extend(self.tables(done..self.outline.lines.len()));
        passages
    }

    /// `limit` is where the next one starts.
    fn stat_block(&self, head: &StatLines, limit: usize) -> Option<Passage> {
        let Outline { blocks, lines } = self.outline;
        let [named, first, last] =
            [head.start(), head.first, head.last].map(|line| self.outline.block_at(line));
        let mut passage = Passage {
            lines: head.start()..blocks.get(last)?.lines.end,
            read_from: 0,
            title: None,
            is_counted_on: false,
            holds: Holds::StatBlock,
        };
        let stats = &blocks[first..=last];
        if stats
            .iter()
            .any(|block| matches!(block.sort, Sort::Fixed | Sort::Footnote(_)))
        {
            return None;
        }

        let opening = &blocks[named];
        if named == last && matches!(opening.sort, Sort::Enclosure | Sort::List) {
            // It has a box of its own, or else is part of something that would fall apart.
            passage.lines.start = opening.lines.start;
            return (head.start() <= opening.lines.start + MOST_BETWEEN).then_some(passage);
        }

        let between = blocks.get(named + 1..first).unwrap_or_default();
        let is_near = between.len() <= MOST_BETWEEN + 1
            && between
                .iter()
                .all(|block| matches!(block.sort, Sort::Paragraph | Sort::Fixed));
        let level = match opening.sort {
            Sort::Heading(level) => Some(level),
            _ => None,
        };
        if head.name.is_none() {
            passage.lines.start = if opening.sort == Sort::Paragraph {
                head.first
            } else {
                opening.lines.start
            };
        } else if named < first
            && (!is_near
                || !matches!(opening.sort, Sort::Paragraph | Sort::Heading(_))
                || level.is_some() && (self.is_needed)(opening))
        {
            let name = match level {
                Some(_) => self.outline.words(opening).0,
                None => {
                    let line = lines[head.start()].trim_start_matches(['>', '-', ' ']);
                    plain(&part_remarks(line).0)
                }
            };
            passage.title = Some(format!("{} {name}", "#".repeat(level.unwrap_or(2))));
            passage.lines.start = blocks[if is_near { named + 1 } else { first }].lines.start;
        }
        passage.lines.end = self
            .end_of_stat_block(last, level, limit)
            .min(limit.max(head.last + 1));
        Some(passage)
    }

    /// Takes the blocks below the stats for as long as they look like abilities and advice.
    fn end_of_stat_block(&self, last: usize, own_level: Option<usize>, limit: usize) -> usize {
        let Outline { blocks, lines } = self.outline;
        let mut end = blocks[last].lines.end;
        let (mut awaits_text, mut in_abilities, mut strays) = (false, false, 0);
        for pair in blocks[last..]
            .windows(2)
            .take_while(|pair| pair[1].lines.start < limit)
        {
            let (above, block) = (&pair[0], &pair[1]);
            let is_announced =
                strays == 0 && (awaits_text || self.outline.words(above).0.ends_with(':'));
            let piece = survey::piece(lines[block.lines.start]);
            let is_alone = block.lines.len() == 1 || matches!(block.sort, Sort::Heading(_));
            let belongs = match (&block.sort, piece) {
                (Sort::Heading(_), _) if (self.is_needed)(block) => break,
                (Sort::Heading(level), _) if own_level.is_some_and(|own| *level <= own) => {
                    piece == Piece::AbilitiesHeading && strays == 0
                }
                (
                    Sort::Heading(_) | Sort::Paragraph,
                    Piece::AbilitiesHeading | Piece::AdviceHeading,
                ) => true,
                (Sort::Heading(_), _) => {
                    strays == 0
                        && (piece == Piece::GatedName || in_abilities && own_level.is_some())
                }
                (Sort::Fixed, _) if lines[block.lines.start].starts_with("<!--") => continue,
                (Sort::Paragraph, Piece::Prose) if !awaits_text && strays < MOST_BETWEEN => {
                    strays += 1;
                    continue;
                }
                (Sort::Paragraph, Piece::Prose) => awaits_text,
                (Sort::Paragraph, Piece::Name)
                    if is_alone && is_caption(&self.outline.words(block).0) =>
                {
                    false
                }
                (Sort::Paragraph, Piece::Row) => {
                    strays == 0
                        && (is_announced
                            || self.outline.is_row(above.lines.start)
                            || above.sort == Sort::Paragraph
                                && self.outline.is_row(above.lines.end - 1))
                }
                (Sort::Paragraph, _) => strays == 0,
                (Sort::List, _) => {
                    is_announced || strays == 0 && matches!(piece, Piece::RunIn | Piece::Stat)
                }
                (Sort::Table, Piece::Stat) => strays == 0,
                (Sort::Table, _) => {
                    let is_below_ability = strays == 0
                        && !awaits_text
                        && end > blocks[last].lines.end
                        && above.sort == Sort::Paragraph;
                    is_below_ability
                        && (is_announced || lines[block.lines.start].contains(" Check"))
                }
                _ => false,
            };
            if !belongs {
                break;
            }

            strays = 0;
            in_abilities =
                piece == Piece::AbilitiesHeading || in_abilities && piece != Piece::AdviceHeading;
            let is_name = !matches!(
                piece,
                Piece::Prose | Piece::RunIn | Piece::Row | Piece::Stat
            );
            awaits_text = matches!(block.sort, Sort::Heading(_))
                || block.sort == Sort::Paragraph && is_alone && is_name;
            if !awaits_text {
                end = block.lines.end;
            }
        }
        end
    }

    /// The tables that lie wholly within these lines.
    fn tables(&self, within: Range<usize>) -> Vec<Passage> {
        let all = &self.outline.blocks;
        let first = all.partition_point(|block| block.lines.start < within.start);
        let after = all.partition_point(|block| block.lines.end <= within.end);
        let (mut passages, mut floor, mut at) = (Vec::new(), first, first);
        while at < after {
            let is_row = |block: &&Block| {
                block.sort == Sort::Paragraph && self.outline.is_row(block.lines.start)
            };
            let length = match all[at].sort {
                Sort::Table | Sort::List => 1,
                _ => all[at..after].iter().take_while(is_row).count(),
            };
            if length > 0
                && let Some(found) = self.table(floor..at, at..at + length)
            {
                passages.push(found);
                floor = at + length;
            }
            at += length.max(1);
        }
        passages
    }

    /// `above` are the blocks that may name it, and `rows` its own.
    fn table(&self, above: Range<usize>, rows: Range<usize>) -> Option<Passage> {
        let all = &self.outline.blocks;
        let words = |block: &Block| self.outline.words(block).0;
        let mut lines = all[rows.start].lines.start..all[rows.end - 1].lines.end;

        // Upwards: a sentence that leads into the rows, and then a name.
        let mut above = &all[above];
        let mut die = None;
        if let [higher @ .., last] = above
            && last.sort == Sort::Paragraph
            && !self.is_caption(last)
        {
            let sentence = words(last);
            die = asked_die(sentence.rsplit(". ").next().unwrap_or_default()).map(|(die, _)| die);
            if sentence.ends_with(':')
                || survey::is_subtitle(&sentence)
                || is_instruction(&sentence) && sentence.len() < 16
            {
                (lines.start, above) = (last.lines.start, higher);
            }
        }
        let is_name =
            |block: &Block| matches!(block.sort, Sort::Heading(_)) || self.is_caption(block);
        let prose = above.iter().rev().take(MOST_BETWEEN);
        let prose = prose
            .take_while(|block| block.sort == Sort::Paragraph && !is_name(block))
            .count();
        let named = above[..above.len() - prose]
            .last()
            .filter(|block| is_name(block));
        let mut name = named.map(words).unwrap_or_default();
        if let Some((rest, own)) = words_and_die(&name) {
            (name, die) = (rest.to_owned(), Some(own));
        }

        let holds = self.holds(&all[rows.start], &all[rows.clone()], die.as_ref())?;
        let title = match (name.as_str(), &die) {
            ("", None) => None,
            ("", Some(die)) => Some(format!("Roll {}", die.short())),
            (name, None) => Some(format!("## {name}")),
            (name, Some(die)) => Some(format!("## {name} ({})", die.short())),
        };
        let read_from = lines.start;
        if let Some(named) = named
            && prose == 0
            && holds == Holds::Rolls
            && self.names_only(named, all.get(rows.end))
        {
            lines.start = named.lines.start;
        }
        let numbers = self.outline.lines[all[rows.start].lines.clone()].iter();
        let count = numbers.filter(|line| list_number().is_match(line)).count();
        let is_counted_on =
            all[rows.start].sort == Sort::List && die == Some(Dice::new(1, count as u32));
        Some(Passage {
            lines,
            read_from,
            title,
            is_counted_on,
            holds,
        })
    }

    fn is_caption(&self, block: &Block) -> bool {
        if block.sort != Sort::Paragraph || block.lines.len() > 1 {
            return false;
        }
        let (typed, (words, _)) = (self.outline.text(block), self.outline.words(block));
        let words = words.trim_end_matches(':');
        let is_bold = typed.starts_with("**") && typed.trim_end_matches(':').ends_with("**");
        !is_instruction(words)
            && !survey::is_subtitle(words)
            && (is_caption(words) || is_title(words) || is_bold && could_be_name(words))
    }

    /// Whether a caption or heading is the table's alone, and so can go with it.
    fn names_only(&self, name: &Block, next: Option<&Block>) -> bool {
        if self.outline.text(name).contains(['[', '{', '<']) {
            return false;
        }
        let Sort::Heading(own) = name.sort else {
            return true;
        };
        let ends_section = next.is_none_or(|next| match next.sort {
            Sort::Heading(level) => level <= own,
            _ => matches!(next.sort, Sort::Footnote(_)),
        });
        ends_section && !(self.is_needed)(name)
    }

    /// A numbered list is more often the steps of something, so rows need a die or a range.
    fn holds(&self, first: &Block, rows: &[Block], die: Option<&Dice>) -> Option<Holds> {
        let lines = &self.outline.lines[first.lines.start..rows[rows.len() - 1].lines.end];
        let roll_of = |line: &&str| match first.sort {
            Sort::Table => rolls::roll(&plain(between_pipes(0, line.trim()).get(0))),
            _ => rolls::split(&one_line(&plain(line))).map(|(roll, _)| roll),
        };
        let rolls: Vec<_> = lines.iter().filter_map(roll_of).collect();
        let is_whole = matches!(rolls[..], [first, .., last] if rolls::is_complete(first, last));
        let has_ranges = is_whole && rolls.iter().any(|roll| roll.min < roll.max);
        if first.sort != Sort::Table {
            let faces = lines
                .iter()
                .filter(|line| line.starts_with(['-', '*', '+']))
                .count();
            let has_rows = rolls.len() > 1 || die == Some(&Dice::new(1, faces as u32));
            return (has_ranges || die.is_some() && has_rows).then_some(Holds::Rolls);
        }

        let corner = plain(between_pipes(0, lines[0].trim()).get(0)).to_lowercase();
        let is_rolled = dice_in(&corner).next().is_some()
            || pattern!("^(?:rolls?|die|dice)(?: |$)").is_match(&corner);
        let is_untitled = corner.is_empty() || corner == "#" || rolls::roll(&corner).is_some();
        Some(
            match is_rolled || die.is_some() && rolls.len() > 1 || has_ranges && is_untitled {
                true => Holds::Rolls,
                false => Holds::Grid,
            },
        )
    }
}
