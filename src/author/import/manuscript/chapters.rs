//! Cuts a draft at its highest headings, and mends what then leads from one chapter to another.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;
use regex::Captures;

use super::entries::Extract;
use super::file_stem;
use super::outline::{Block, Outline, Sort};
use crate::game::prose::markdown::escape;
use crate::game::value::id::slug;

/// `](#the-mill)`, or `[[#The Mill|words]]`.
fn jumps() -> &'static regex::Regex {
    pattern!(r"\]\(#([^()\s]+)\)|\[\[#([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")
}

fn target(jump: &Captures<'_>) -> String {
    let typed = jump
        .get(1)
        .or(jump.get(2))
        .map_or("", |typed| typed.as_str());
    slug(&percent_decode_str(typed).decode_utf8_lossy())
}

pub struct Plan<'a> {
    outline: &'a Outline<'a>,
    /// Headings of this level or a higher one start chapters.
    level: usize,
    /// The slugs that the draft links to.
    linked: HashSet<String>,
}

#[derive(Default)]
struct Chapter {
    title: String,
    /// Absent for what stands above the first heading.
    heading: Option<String>,
    body: String,
    is_printed: bool,
    /// The slugs and ids of its headings.
    fragments: Vec<String>,
}

impl<'a> Plan<'a> {
    /// A heading that is alone at the top is the book's, and those below it are the chapters'.
    pub fn new(outline: &'a Outline<'a>, text: &str) -> Plan<'a> {
        let mut levels: Vec<usize> = outline.blocks.iter().filter_map(level_of).collect();
        levels.sort_unstable();
        Plan {
            outline,
            level: levels.get(1).or(levels.first()).copied().unwrap_or(1),
            linked: jumps()
                .captures_iter(text)
                .map(|jump| target(&jump))
                .collect(),
        }
    }

    /// The heading that stands above all the others.
    pub fn title(&self) -> Option<String> {
        let mut headings = self
            .outline
            .blocks
            .iter()
            .filter(|block| level_of(block).is_some());
        let (first, second) = (headings.next()?, headings.next());
        let is_alone = level_of(first) < Some(self.level) || second.is_none();
        is_alone.then(|| self.outline.words(first).0)
    }

    pub fn is_needed(&self, heading: &Block) -> bool {
        level_of(heading).is_some_and(|level| level <= self.level)
            || self
                .fragments(heading)
                .iter()
                .any(|fragment| self.linked.contains(fragment))
    }

    fn fragments(&self, heading: &Block) -> Vec<String> {
        let (words, id) = self.outline.words(heading);
        [words].iter().chain(&id).map(|text| slug(text)).collect()
    }

    /// Each with its path. `title` is the book's.
    pub fn files(&self, extracts: &[Extract], title: &str) -> Vec<(String, String)> {
        let chapters = without_empty_opening(self.cut(extracts), title);
        let digits = chapters.len().to_string().len().max(2);
        let name_of = |(chapter, number): (&Chapter, usize)| {
            format!(
                "{number:0digits$}-{}.md",
                file_stem(&chapter.title, "chapter")
            )
        };
        let names: Vec<String> = chapters.iter().zip(1..).map(name_of).collect();

        let mut homes: HashMap<&str, &str> = HashMap::new();
        for (chapter, name) in chapters.iter().zip(&names) {
            for fragment in &chapter.fragments {
                homes.entry(fragment).or_insert(name);
            }
        }

        let footnotes = self.footnotes();
        let mut files = Vec::new();
        for (chapter, name) in chapters.iter().zip(&names) {
            let heading = chapter.heading.clone().unwrap_or_else(|| escape(title));
            let text = format!("# {heading}\n\n{}", chapter.body.trim_matches('\n'));
            let text = with_footnotes(text.trim_end().into(), &footnotes);
            let own: HashSet<&String> = chapter.fragments.iter().collect();
            let text = jumps().replace_all(&text, |jump: &Captures| {
                let fragment = target(jump);
                let home = homes
                    .get(fragment.as_str())
                    .filter(|_| !own.contains(&fragment));
                match (home, jump.get(1), jump.get(3).or(jump.get(2))) {
                    (Some(home), Some(typed), _) => format!("]({home}#{})", typed.as_str()),
                    (Some(home), _, Some(words)) => {
                        format!("[{}]({home}#{fragment})", words.as_str())
                    }
                    _ => jump[0].into(),
                }
            });
            files.push((format!("chapters/{name}"), format!("{text}\n")));
        }
        files
    }

    fn cut(&self, extracts: &[Extract]) -> Vec<Chapter> {
        let Outline { lines, blocks } = self.outline;
        let cited: HashSet<String> = lines.iter().flat_map(|line| citations(line)).collect();
        let (mut chapters, mut chapter) = (Vec::new(), Chapter::default());
        let (mut extracts, mut at) = (extracts.iter().peekable(), 0);
        while at < lines.len() {
            if let Some(extract) = extracts.next_if(|extract| extract.lines.start <= at) {
                chapter.add_block(&extract.markdown());
                at = extract.lines.end.max(at);
                continue;
            }
            let block = blocks.get(self.outline.block_at(at));
            let block = block.filter(|block| block.lines.start == at);
            match block.map(|block| (block, &block.sort)) {
                Some((block, Sort::Heading(level))) => {
                    let text = self.outline.text(block);
                    if *level <= self.level {
                        chapters.push(std::mem::take(&mut chapter));
                        (chapter.title, chapter.heading) =
                            (self.outline.words(block).0, Some(text));
                    } else {
                        chapter
                            .add_block(&format!("{} {text}", "#".repeat(level - self.level + 1)));
                    }
                    chapter.fragments.extend(self.fragments(block));
                    at = block.lines.end;
                }
                Some((block, Sort::Footnote(label))) if cited.contains(label) => {
                    at = block.lines.end
                }
                _ => {
                    let is_comment = lines[at].starts_with("<!--");
                    chapter.is_printed |= block.is_some() && !is_comment;
                    if !(lines[at].trim().is_empty() && chapter.body.ends_with("\n\n")) {
                        chapter.body.extend([lines[at], "\n"]);
                    }
                    at += 1;
                }
            }
        }
        chapters.push(chapter);
        chapters
    }

    fn footnotes(&self) -> HashMap<&str, String> {
        let mut footnotes = HashMap::new();
        for block in &self.outline.blocks {
            if let Sort::Footnote(label) = &block.sort {
                let text = self.outline.lines[block.lines.clone()].join("\n");
                let all: &mut String = footnotes.entry(label.as_str()).or_default();
                all.extend(["\n\n", &text]);
            }
        }
        footnotes
    }
}

impl Chapter {
    fn add_block(&mut self, text: &str) {
        self.body.truncate(self.body.trim_end_matches('\n').len());
        self.body.extend(["\n\n", text, "\n\n"]);
        self.is_printed = true;
    }
}

fn level_of(block: &Block) -> Option<usize> {
    match block.sort {
        Sort::Heading(level) => Some(level),
        _ => None,
    }
}

/// What stands above the first chapter is one too, unless it is only comments or the book's title.
fn without_empty_opening(chapters: Vec<Chapter>, title: &str) -> Vec<Chapter> {
    let (mut kept, mut comments) = (Vec::new(), String::new());
    let count = chapters.len();
    for (mut chapter, number) in chapters.into_iter().zip(1..) {
        let is_title = chapter
            .heading
            .as_ref()
            .is_none_or(|heading| chapter.title == title && !heading.contains(['[', '<', '%']));
        if kept.is_empty() && is_title && !chapter.is_printed && number < count {
            comments += &chapter.body;
            continue;
        }
        if chapter.heading.is_none() {
            chapter.title = title.into();
        }
        chapter.body = format!(
            "{}\n\n{}",
            std::mem::take(&mut comments).trim(),
            chapter.body.trim_start_matches('\n')
        );
        kept.push(chapter);
    }
    kept
}

/// The labels of the footnotes that a line cites. A footnote's own label is no citation.
fn citations(line: &str) -> impl Iterator<Item = String> {
    let marks = pattern!(r"(?m)^ {0,3}\[\^[^\]\s]+\]:|\[\^([^\]\s]+)\]").captures_iter(line);
    marks.filter_map(|mark| Some(mark.get(1)?.as_str().to_lowercase()))
}

/// With those that it cites, and that they cite.
fn with_footnotes(mut text: String, footnotes: &HashMap<&str, String>) -> String {
    let (mut added, mut searched) = (HashSet::new(), 0);
    while searched < text.len() {
        let cited: Vec<String> = citations(&text[searched..]).collect();
        searched = text.len();
        for label in cited {
            if let Some(note) = footnotes
                .get(label.as_str())
                .filter(|_| added.insert(label.clone()))
            {
                text += note;
            }
        }
    }
    text
}
