//! What to show for the text under the cursor, as Markdown.

use super::Cursor;
use super::keys::Forms;
use super::subject::Subject;
use crate::base::diagnostic::Rule;
use crate::base::source::At;
use crate::base::words::joined;
use crate::compile::lint::rule;
use crate::compile::parse::recovery::outline::Role;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::table::Mention;
use crate::game::prose::markdown::{self, escape};
use crate::game::prose::rich::Rich;
use crate::game::value::range::Levels;
use crate::publish::view::{Block, EntryView};

/// A d100 table fits, and no editor shows much more.
const MOST_ROWS: usize = 100;

impl Cursor<'_> {
    /// What the text names, and then the rules that it breaks.
    pub fn hover(&self) -> Option<At<String>> {
        let mut faults: Vec<_> = self
            .analysis
            .diagnostics
            .iter()
            .filter(|fault| self.touches(fault.span))
            .collect();
        faults.sort_by_key(|fault| fault.rule.code);
        faults.dedup_by_key(|fault| fault.rule.code);
        let broken = faults.iter().map(|fault| At {
            value: rule_text(fault.rule),
            span: fault.span,
        });
        let parts: Vec<At<String>> = self
            .subject_text()
            .or_else(|| self.key_text())
            .into_iter()
            .chain(broken)
            .collect();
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
                entry_text(&EntryView::new(
                    specimen.as_ref().map_or(entry, Entry::Adversary),
                    book,
                ))
            }
            Subject::Trait(name) => trait_text(&name, book)?,
        };
        Some(At { value, span })
    }

    fn key_text(&self) -> Option<At<String>> {
        let piece = self.piece.as_ref()?;
        let word = piece.word(self.text())?;
        let value = match (piece.role, piece.path.last().map(String::as_str)) {
            (Role::Value, Some("allow")) | (Role::Key, Some("lints")) => rule_text(rule(word)?),
            (Role::Value | Role::Comment, _) => return None,
            (Role::Key | Role::Header, _) => {
                let forms = Forms::at(self.source(), &piece.path).child(&word.to_lowercase());
                format!("**{}**\n\n{}", escape(word), escape(forms.description()?))
            }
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

impl markdown::Links for Unlinked {
    fn entry(&self, _: &str) -> Option<String> {
        None
    }

    fn image(&self, _: &str) -> Option<String> {
        None
    }
}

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
    let cell = |text: &Rich| markdown::write_cell(text, &Unlinked);
    match block {
        Block::Prose(text) => markdown::write(text, &Unlinked),
        Block::Field(field) => markdown::write(&field.run_in(), &Unlinked),
        Block::Heading(title) => format!("#### {}", escape(title)),
        // A line, unlike a table, reads well in the editors that show Markdown as it is typed.
        Block::Stats(stats) => joined(
            stats
                .iter()
                .map(|(label, value)| format!("**{}** {}", escape(label), escape(value))),
            " · ",
        ),
        Block::List(items) => joined(items.iter().map(|item| format!("- {}", cell(item))), "\n"),
        Block::Table(table) => {
            let titles = joined(table.columns.iter().map(|(title, _)| escape(title)), " | ");
            let rule = joined(table.columns.iter().map(|_| "---"), " | ");
            let rows = table
                .rows
                .iter()
                .take(MOST_ROWS)
                .map(|row| joined(row.cells.iter().map(cell), " | "));
            let lines = joined(
                [titles, rule]
                    .into_iter()
                    .chain(rows)
                    .map(|line| format!("| {line} |")),
                "\n",
            );
            match table.rows.len().saturating_sub(MOST_ROWS) {
                0 => lines,
                rest => format!("{lines}\n\n… and {rest} more."),
            }
        }
    }
}
