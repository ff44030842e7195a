//! Passes over all the words of a view: the language's punctuation, and the author's level tags.

use rayon::prelude::*;

use super::blocks::{BlockBody, EntryView};
use super::book::{BookView, Part};
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::level_tag::LevelTag;
use crate::game::value::tag_words::parentheses;
use crate::publish::labels::Labels;
use crate::publish::punctuation::Punctuation;

impl BookView<'_> {
    /// With quotes and dashes as the book's language has them.
    pub fn typeset(mut self) -> Self {
        let marks = Punctuation::of(&self.labels.language);
        let plain = |text: &mut String| marks.set_plain(text);
        let rich = |text: &mut Rich| marks.set_rich(text);

        self.chapters.par_iter_mut().for_each(|chapter| {
            plain(&mut chapter.title);
            chapter.linked_title.iter_mut().for_each(rich);
            for part in &mut chapter.parts {
                match part {
                    Part::Heading { text, .. } | Part::Prose(text) => rich(text),
                    Part::Entry(entry) => entry.rewrite(&plain, &rich),
                }
            }
        });
        for section in &mut self.sections {
            plain(&mut section.title);
        }
        let entries = self.sections.par_iter_mut().flat_map(|it| &mut it.entries);
        entries.for_each(|entry| entry.rewrite(&plain, &rich));
        for group in &mut self.elsewhere {
            plain(&mut group.title);
            for outsider in &mut group.names {
                plain(&mut outsider.name);
                plain(&mut outsider.numbers);
            }
        }
        self.links.tips_mut().for_each(plain);

        self.punctuation = Some(marks);
        self
    }

    /// Words from outside the view, punctuated as its own are.
    pub fn set(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if let Some(marks) = self.punctuation {
            marks.set_plain(&mut text);
        }
        text
    }

    pub fn set_rich(&self, text: &Rich) -> Rich {
        let mut text = text.clone();
        if let Some(marks) = self.punctuation {
            marks.set_rich(&mut text);
        }
        text
    }

    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "cards are a PDF"))]
    pub fn set_entry(&self, mut entry: EntryView) -> EntryView {
        if let Some(marks) = self.punctuation {
            entry.rewrite(&|text| marks.set_plain(text), &|text| marks.set_rich(text));
        }
        entry
    }
}

impl EntryView {
    /// Shows each of its texts to the function for its sort.
    pub(super) fn rewrite(&mut self, plain: &impl Fn(&mut String), rich: &impl Fn(&mut Rich)) {
        plain(&mut self.name);
        plain(&mut self.subtitle);
        self.note.iter_mut().for_each(plain);
        for block in &mut self.blocks {
            if let Some(part) = &mut block.part {
                plain(&mut part.name);
            }
            match &mut block.body {
                BlockBody::Prose(text) => rich(text),
                BlockBody::Heading(title) => plain(title),
                BlockBody::Stats(stats) => {
                    for stat in stats {
                        plain(&mut stat.label);
                        plain(&mut stat.value);
                    }
                }
                BlockBody::Field(field) => {
                    plain(&mut field.label);
                    rich(&mut field.text);
                }
                BlockBody::List(items) => items.iter_mut().for_each(rich),
                BlockBody::Table(table) => {
                    for (title, _) in &mut table.columns {
                        plain(title);
                    }
                    let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
                    cells.for_each(rich);
                }
            }
        }
    }
}

/// With level tags in the author's own letters, if they have any.
pub fn with_own_tags(text: &Rich, labels: &Labels) -> Rich {
    let Some(words) = &labels.tags else {
        return text.clone();
    };
    text.edited(&mut |node| match node {
        Node::LevelTag(tag) => tag.respelt = Some(words.spelt(tag).into()),
        // A row's title is plain text.
        Node::Text(text) => {
            for place in parentheses(text).into_iter().rev() {
                if let Some(Ok(tag)) = LevelTag::parse(&text[place.start + 1..place.end - 1]) {
                    text.replace_range(place, &words.spelt(&tag));
                }
            }
        }
        _ => {}
    })
}
