//! Changes to the pack as a whole: its files, chapters and dependencies, and fixes.

use serde_json::json;

use super::draft::Draft;
use super::lists;
use crate::author::edit;
use crate::author::scaffold;
use crate::base::files::MANIFEST;
use crate::base::limits;
use crate::base::words::{quoted, shortened};
use crate::compile::parse::data_pack;
use crate::compile::pipeline::locate::THEME_FOLDER;
use crate::game::prose::one_line;
use crate::game::value::id::slug;
use crate::publish::render::templates;
use crate::studio::messages::{PackFile, Place};
use crate::studio::report::{self, chapter_list, fault_id};
use crate::studio::workspace::{Refusable, refusal};

pub fn empty_pack(name: &str, srd_text: bool) -> Refusable<Vec<PackFile>> {
    let id = scaffold::pack_id(name);
    let mut name = shortened(&one_line(name), limits::NAME_CHARS);
    if name.is_empty() {
        name = scaffold::pack_title(&id);
    }

    let mut about = json!({ "id": id, "name": name, "version": "0.1.0" });
    if srd_text {
        about["srd_text"] = true.into();
    }
    let text = edit::set("", &["pack".into()], &about);
    let text = text.map_err(|error| refusal(MANIFEST, &error))?;
    Ok(vec![PackFile::Text {
        path: MANIFEST.into(),
        text,
    }])
}

pub fn add_chapter(draft: &mut Draft<'_>, title: &str) -> Refusable<Place> {
    let title = one_line(title);
    let stem = slug(&title);
    if stem.is_empty() {
        return Err("A chapter's title needs a letter or a digit.".into());
    }

    let file = draft.workspace.free_name(&format!("chapters/{stem}"), "md");
    draft.write(&file, scaffold::chapter(&title));
    lists::insert(draft, &chapter_list(), None, vec![file.as_str().into()])?;
    Ok(Place::new(&file, &[]))
}

pub fn add_template(draft: &mut Draft<'_>, name: &str) -> Refusable<Place> {
    let language = &draft.workspace.analysis()?.book.data().pack.language;
    let Some(text) = templates::first_copy(name, language) else {
        return Err(format!("There is no template called {}.", quoted(name)));
    };

    let file = format!("{THEME_FOLDER}/{name}");
    let mut names = draft.workspace.names();
    if let Some(existing) = names.find(|other| other.eq_ignore_ascii_case(&file)) {
        return Ok(Place::new(&existing, &[]));
    }
    draft.write(&file, text);
    Ok(Place::new(&file, &[]))
}

/// A chapter goes with its listing.
pub fn remove_listed_file(draft: &mut Draft<'_>, place: &Place) -> Refusable<()> {
    if place.parent() != chapter_list() {
        return Ok(());
    }
    for chapter in report::chapters(draft.workspace, draft.workspace.analysis()?) {
        if chapter.listed == *place {
            draft.remove_file(chapter.file);
        }
    }
    Ok(())
}

/// Returns the first of the new entries.
pub fn add_imported(draft: &mut Draft<'_>, toml: String) -> Refusable<Option<Place>> {
    let file = draft.workspace.free_name("imported", "toml");
    let kinds = edit::read(&toml).map_err(|error| refusal(&file, &error))?;
    draft.write(&file, toml);

    let first = kinds.as_object().and_then(|kinds| kinds.keys().next());
    Ok(first.map(|kind| Place::new(&file, &[kind.as_str().into(), 0.into()])))
}

pub fn add_dependency(draft: &mut Draft<'_>, json: String) -> Refusable<Place> {
    let data = data_pack::read(json.as_bytes()).map_err(|why| format!("This file {why}."))?;
    let about = data.pack;
    if about.id == draft.workspace.analysis()?.book.own.id() {
        return Err(
            "This is the data pack of this very pack, which cannot build on itself.".into(),
        );
    }

    // An earlier version stays in the pack under its own name: nothing is overwritten.
    let stem = format!("dependencies/{}-{}", slug(&about.id), slug(&about.version));
    let file = draft.workspace.free_name(&stem, "json");
    draft.write(&file, json);

    let place = Place::new(MANIFEST, &["dependencies".into(), about.id.as_str().into()]);
    draft.set(
        &place,
        json!({ "path": file, "version": format!("^{}", about.version) }),
    )?;
    Ok(place)
}

pub fn fix(draft: &mut Draft<'_>, id: &str, index: usize) -> Refusable<()> {
    let analysis = draft.workspace.analysis()?;
    let mut faults = analysis.diagnostics.iter();
    let fault = faults.find(|fault| fault_id(analysis, fault) == id);
    let Some(fix) = fault.and_then(|fault| fault.fixes.get(index)) else {
        return Err("The text has changed since this fix was offered. Try it again.".into());
    };

    let mut edits = fix.edits.clone();
    crate::author::fix::quoting::fit(edits.iter_mut(), &analysis.sources);
    draft.patch(edits)
}
