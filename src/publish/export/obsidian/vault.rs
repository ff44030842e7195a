//! The notes of a vault, and the writing of text that links them.

use super::dialect::{self, Obsidian};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Node, Rich};
use crate::publish::export::chains::Chains;
use crate::publish::export::losses::Losses;
use crate::publish::export::names::{Images, Names};
use crate::publish::export::pages::Pages;
use crate::publish::view::book::BookView;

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
        // Obsidian takes the end of `[[Map.png]]` for the type of a file.
        let dots = regex::Regex::new(r"\.(\w)").expect("the pattern is fixed");
        let titles = pages.all.iter().map(|page| page.title);
        let notes = titles.map(|title| names.claim(&dots.replace_all(title, " $1"), ' '));
        Vault {
            view,
            notes: notes.collect(),
            pages,
            images: Images::new(view.book),
            chains: Chains::new(view.book),
        }
    }

    pub fn dialect(&self) -> Obsidian<'_> {
        Obsidian {
            pages: &self.pages,
            notes: &self.notes,
            images: &self.images,
        }
    }

    pub fn markdown(&self, text: &[Node], losses: &mut Losses) -> String {
        let linked = Rich::new(self.pages.linked(text, losses));
        markdown::write(&linked.edited(&mut dialect::disarm_code), &self.dialect())
    }
}
