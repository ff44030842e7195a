//! The notes of a vault, and the writing of text that links them.

use std::sync::LazyLock;

use regex::Regex;

use super::dialect::{FirstReader, Obsidian};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Node, Rich};
use crate::publish::export::chains::Chains;
use crate::publish::export::losses::Losses;
use crate::publish::export::names::{Images, Names};
use crate::publish::export::pages::Pages;
use crate::publish::view::book::BookView;

/// Obsidian takes the end of `[[Map.png]]` for the type of a file, and Dice Roller decodes `&copy`
/// as it would in HTML.
static TRAPS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\.(\w)|(&)([A-Za-z]{2})").expect("the pattern is fixed"));

pub struct Vault<'a> {
    pub view: &'a BookView<'a>,
    pub pages: Pages<'a>,
    /// The name of each page's note. No two are alike, so a link needs no folder.
    pub notes: Vec<String>,
    pub images: Images<'a>,
    pub chains: Chains<'a>,
}

impl<'a> Vault<'a> {
    pub fn new(view: &'a BookView<'a>) -> Vault<'a> {
        let (pages, mut names) = (Pages::new(view), Names::default());
        let titles = pages.all.iter().map(|page| page.title);
        let notes = titles.map(|title| names.claim(&TRAPS.replace_all(title, "$2 $1$3"), ' '));
        Vault {
            view,
            notes: notes.collect(),
            pages,
            images: Images::new(view.book, &view.images),
            chains: Chains::new(view.book),
        }
    }

    pub fn markdown(&self, text: &[Node], losses: &mut Losses) -> String {
        self.markdown_for(FirstReader::Obsidian, text, losses)
    }

    pub fn markdown_for(&self, reader: FirstReader, text: &[Node], losses: &mut Losses) -> String {
        markdown::write(&self.linked(reader, text, losses), &self.dialect(reader))
    }

    /// For a cell of a table that Dice Roller rolls.
    pub fn cell(&self, text: &Rich, losses: &mut Losses) -> String {
        let reader = FirstReader::DiceRoller;
        markdown::write_cell(
            &self.linked(reader, text.blocks(), losses),
            &self.dialect(reader),
        )
    }

    pub fn dialect(&self, reader: FirstReader) -> Obsidian<'_> {
        Obsidian {
            pages: &self.pages,
            notes: &self.notes,
            images: &self.images,
            reader,
        }
    }

    fn linked(&self, reader: FirstReader, text: &[Node], losses: &mut Losses) -> Rich {
        let dialect = self.dialect(reader);
        Rich::new(self.pages.linked(text, losses)).edited(&mut |node| dialect.disarm(node))
    }
}
