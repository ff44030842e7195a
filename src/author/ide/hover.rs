//! What to show for the text under the cursor, as Markdown.

use super::subject::Subject;
use super::{Cursor, keys};
use crate::base::diagnostic::Rule;
use crate::base::source::At;
use crate::base::words::joined;
use crate::compile::lint::rule;
use crate::compile::parse::keys::{ValueType, WordList};
use crate::compile::parse::recovery::outline::Role;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::table::Mention;
use crate::game::prose::markdown::{self, escape};
use crate::game::prose::rich::Rich;
use crate::game::value::range::Levels;
use crate::publish::view::{Block, BlockBody, EntryView};

/// A d100 table fits, and no editor shows much more.
const MOST_ROWS: usize = 100;

impl Cursor<'_> {
    /// What the text names, and then the rules that it breaks.
    pub fn hover(&self) -> Option<At<String>> {
        let mut parts = Vec::from_iter(self.subject_text().or_else(|| self.key_text()));

        let faults = self.analysis.diagnostics.iter();
        let mut faults: Vec<_> = faults.filter(|fault| self.touches(fault.span)).collect();
        faults.sort_by_key(|fault| fault.rule.code);
        faults.dedup_by_key(|fault| fault.rule.code);
        for fault in faults {
            parts.push(At {
                value: rule_text(fault.rule),
                span: fault.span,
            });
        }

        Some(At {
            span: parts.first()?.span,
            value: joined(parts.iter().map(|part| &part.value), "\n\n---\n\n"),
        })
    }

    fn subject_text(&self) -> Option<At<String>> {
        let (At { value, span }, book) = (self.subject()?, &self.analysis.book);
        let value = match value {
            Subject::Entry(id) => {
                let entry = book.get(id.as_str())?;
                let tag = self.tag().filter(|tag| tag.span == span);
                let specimen = tag.zip(entry.as_adversary()).and_then(|(tag, adversary)| {
                    let Mention { level, class, .. } = tag.value.mention;
                    let fits = Levels::ALL.contains(level) && adversary.fits(level, class);
                    fits.then(|| adversary.at(level, class))
                });
                let entry = specimen.as_ref().map_or(entry, Entry::Adversary);
                entry_text(&EntryView::new(entry, book).narrowed_to(&id, book))
            }
            Subject::Trait(name) => trait_text(&name, book)?,
        };
        Some(At { value, span })
    }

    fn key_text(&self) -> Option<At<String>> {
        let piece = self.piece.as_ref()?;
        let word = piece.word(self.text())?;
        let (file, path) = (self.source(), &piece.path);
        let value = match piece.role {
            Role::Key if keys::takes_lint_codes(file, path) => rule_text(rule(word)?),
            Role::Key | Role::Header => {
                let help = keys::help(file, path, &word.to_lowercase())?;
                format!("**{}**\n\n{}", escape(word), escape(help))
            }
            Role::Value => match keys::key(file, path)?.value {
                ValueType::Word(WordList::LintCodes) => rule_text(rule(word)?),
                _ => return None,
            },
            Role::Comment => return None,
        };
        Some(At {
            value,
            span: self.span(piece.range.clone()),
        })
    }
}

fn rule_text(rule: &Rule) -> String {
    let text = format!("**{}**: {}\n\n{}", rule.code, rule.rule, rule.why);
    text.replace("[[", "\\[\\[")
}

/// A hover has nowhere to link to.
struct Unlinked;

impl markdown::Dialect for Unlinked {}

fn trait_text(name: &str, book: &Book) -> Option<String> {
    let (table, row) = book.find_trait(name)?;
    let (name, effect) = (
        escape(row.r#trait.as_deref()?),
        markdown::write(&row.text, &Unlinked),
    );
    Some(format!(
        "**[{name}]** {effect}\n\n*Trait of {}*",
        escape(&table.head.name)
    ))
}

fn entry_text(entry: &EntryView) -> String {
    let italic = |text: &String| format!("*{}*", escape(text));
    let head = [
        format!("### {}", escape(&entry.name)),
        italic(&entry.subtitle),
    ];
    let parts = head
        .into_iter()
        .chain(entry.blocks.iter().map(block_text))
        .chain(entry.note.as_ref().map(italic));
    joined(parts, "\n\n")
}

fn block_text(block: &Block) -> String {
    let written = |nodes| markdown::write(&Rich::new(nodes), &Unlinked);
    match &block.body {
        // A line, unlike a table, reads well in the editors that show Markdown as it is typed.
        BlockBody::Stats(stats) => {
            let stats = stats
                .iter()
                .map(|it| format!("**{}** {}", escape(&it.label), escape(&it.value)));
            joined(stats, " · ")
        }
        BlockBody::Table(table) if table.rows.len() > MOST_ROWS => {
            let (first, rest) = (
                written(vec![table.node(MOST_ROWS)]),
                table.rows.len() - MOST_ROWS,
            );
            format!("{first}\n\n… and {rest} more.")
        }
        _ => written(block.nodes(4)),
    }
}
