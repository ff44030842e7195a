//! What a form's change does to the files.

mod columns;
mod draft;
mod entries;
mod lists;
mod map;
mod pack;
mod values;

use super::messages::{Change, Changed};
use super::workspace::{Refusable, Workspace};
use columns::Rearrangement;
use draft::Draft;
pub use pack::empty_pack;

pub fn apply(workspace: &Workspace, change: Change) -> Refusable<Changed> {
    let mut draft = Draft::new(workspace);
    let rearrangement = Rearrangement::by(&change, &draft)?;
    let select = match change {
        Change::Set { place, value } => {
            match entries::part_renaming(workspace, &place, &value) {
                Some(edits) => draft.patch(edits)?,
                None => values::set(&mut draft, &place, value)?,
            }
            None
        }
        Change::Rename { entry, name } => {
            entries::rename(&mut draft, &entry, &name)?;
            None
        }
        Change::Add {
            kind,
            name,
            extends,
        } => Some(entries::add(&mut draft, &kind, name, extends)?),
        Change::Insert {
            list,
            index,
            values,
        } => Some(lists::insert(&mut draft, &list, index, values)?),
        Change::PasteRows { list, index, text } => {
            Some(lists::paste_rows(&mut draft, &list, index, &text)?)
        }
        Change::Renumber { list } => {
            lists::renumber(&mut draft, &list)?;
            None
        }
        Change::Duplicate { place } => Some(entries::duplicate(&mut draft, &place)?),
        Change::Remove { place } => {
            pack::remove_listed_file(&mut draft, &place)?;
            lists::remove(&mut draft, &place)?;
            None
        }
        Change::Move { place, to } => Some(lists::move_to(&mut draft, &place, &to)?),
        Change::Paint { map, hexes, brush } => {
            map::paint(&mut draft, &map, &hexes, &brush)?;
            None
        }
        Change::Resize { map, columns, rows } => {
            map::resize(&mut draft, &map, columns, rows)?;
            None
        }
        Change::KeyHex { map, at } => Some(map::key_hex(&mut draft, &map, &at)?),
        Change::AddChapter { title } => Some(pack::add_chapter(&mut draft, &title)?),
        Change::AddTemplate { name } => Some(pack::add_template(&mut draft, &name)?),
        Change::AddImported { toml } => pack::add_imported(&mut draft, toml)?,
        Change::AddDependency { json } => Some(pack::add_dependency(&mut draft, json)?),
        Change::Fix { fault, fix } => {
            pack::fix(&mut draft, &fault, fix)?;
            None
        }
    };
    if let Some(rearrangement) = rearrangement {
        rearrangement.move_cells(&mut draft)?;
    }
    Ok(draft.finish(select))
}
