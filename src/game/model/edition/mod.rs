//! The players' edition: a book without what only the GM may know.
//!
//! This is the one place where anything is left out. The outputs are given a whole book, and cannot
//! show what it does not hold.

mod entries;
mod places;
mod scissors;
mod secrets;
mod text;

use std::sync::Arc;

use super::book::{BasePacks, Book, Edition, IndexedPack};
use super::pack::{Chapter, DataPack};
use super::theme::{Assets, Print};
use super::{Entries, Entry};
use crate::game::prose::rich::Rich;
use scissors::Cut;
pub use scissors::Scissors;

pub fn for_players(book: &Book) -> Book {
    let Book {
        own,
        base_packs,
        assets,
        edition: _,
    } = book;
    let scissors = &mut Scissors::new(book);
    let own = cut_pack(own, scissors);
    // Another pack's pictures are not in this book, so only its own count as shown.
    let assets = cut_assets(assets, scissors);

    let BasePacks {
        dependencies,
        srd,
        indirect,
        has_gap,
    } = base_packs;
    let mut cut = |pack: &Arc<IndexedPack>| cut_pack(pack, scissors);
    let base_packs = BasePacks {
        dependencies: dependencies.iter().map(&mut cut).collect(),
        srd: srd.as_ref().map(&mut cut),
        indirect: indirect.iter().map(&mut cut).collect(),
        has_gap: *has_gap,
    };
    Book {
        own,
        base_packs,
        assets,
        edition: Edition::Players,
    }
}

/// The texts of the book's own entries that players get, as they are before they are cut.
pub fn players_texts(book: &Book) -> Vec<Rich> {
    let mut scissors = Scissors::new(book);
    cut_entries(book.own.entries(), &mut scissors);
    scissors.texts
}

fn cut_pack(pack: &IndexedPack, scissors: &mut Scissors<'_>) -> Arc<IndexedPack> {
    let DataPack {
        format,
        pack: about,
        vocabulary,
        dependencies,
        entries,
        chapters,
    } = &pack.data;
    let public = chapters.iter().filter(|chapter| !chapter.gm_only);
    let chapters = public.map(|chapter| scissors.copy(chapter)).collect();
    Arc::new(pack.with_data(DataPack {
        format: *format,
        pack: about.clone(),
        vocabulary: vocabulary.clone(),
        dependencies: dependencies.clone(),
        entries: cut_entries(entries, scissors),
        chapters,
    }))
}

fn cut_entries(entries: &Entries, scissors: &mut Scissors<'_>) -> Entries {
    use super::OwnedEntry as Owned;

    let mut kept = Entries::default();
    for entry in entries.iter() {
        if scissors.leaves_out(entry.id().as_str()) {
            continue;
        }
        kept.push(match entry {
            Entry::Adversary(it) => Owned::Adversary(scissors.copy(it)),
            Entry::EncounterTable(it) => Owned::EncounterTable(scissors.copy(it)),
            Entry::Table(it) => Owned::Table(scissors.copy(it)),
            Entry::TraitTable(it) => Owned::TraitTable(scissors.copy(it)),
            Entry::Item(it) => Owned::Item(scissors.copy(it)),
            Entry::Condition(it) => Owned::Condition(scissors.copy(it)),
            Entry::Folk(it) => Owned::Folk(scissors.copy(it)),
            Entry::Homeland(it) => Owned::Homeland(scissors.copy(it)),
            Entry::Class(it) => Owned::Class(scissors.copy(it)),
            Entry::Region(it) => Owned::Region(scissors.copy(it)),
            Entry::Travel(it) => Owned::Travel(scissors.copy(it)),
            Entry::HexMap(it) => Owned::HexMap(scissors.copy(it)),
            Entry::Location(it) => Owned::Location(scissors.copy(it)),
            Entry::Npc(it) => Owned::Npc(scissors.copy(it)),
            Entry::Shop(it) => Owned::Shop(scissors.copy(it)),
            Entry::Character(it) => Owned::Character(scissors.copy(it)),
        });
    }
    kept
}

/// Keeps only the pictures that the scissors have seen used.
fn cut_assets(assets: &Assets, scissors: &mut Scissors<'_>) -> Assets {
    let mut assets = assets.clone();
    let Assets {
        theme: _,
        print:
            Print {
                back_cover,
                bleed: _,
                spine: _,
                page_multiple: _,
                blurb: _,
            },
        cover,
        logo,
        license,
        srd_text: _,
        images,
    } = &mut assets;
    scissors.show(cover);
    scissors.show(back_cover);
    scissors.show(logo);
    license.cut(scissors);
    images.retain(|path, _| scissors.pictures.contains(path));
    assets
}

impl Cut for Chapter {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Chapter {
            title: _,
            text,
            gm_only: _,
            path: _,
            heading,
        } = self;
        text.cut(scissors);
        heading.cut(scissors);
    }
}
