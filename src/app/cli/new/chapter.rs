//! `eemc new chapter`: writes a chapter's file, and lists it in the manifest.

use std::fs;
use std::path::Path;

use crate::app::cli::{Outcome, Status, console, refusal};
use crate::app::disk::{self, Disk};
use crate::author::edit::{self, Step};
use crate::author::fix::Change;
use crate::author::scaffold;
use crate::base::files::{MANIFEST, relative};
use crate::base::words::quoted;
use crate::compile::pipeline::locate::Selection;
use crate::compile::pipeline::{Input, compile};
use crate::game::value::id::name_key;

pub fn add(input: Input, title: &str) -> Outcome {
    let (analysis, folder) = (compile(&input, &Disk)?, input.folder().clone());
    let Some(id) = analysis.sources.find(&folder.join(MANIFEST)) else {
        return Err(refusal(
            "a chapter is listed in eem.toml, and there is none here. Start a pack with eemc init.",
        ));
    };
    let chapters = &analysis.book.data().chapters;
    if let Some(taken) = chapters
        .iter()
        .find(|it| name_key(&it.title) == name_key(title))
    {
        let title = quoted(&taken.title);
        return Err(refusal(format!(
            "the pack already has a chapter called {title}"
        )));
    }

    let beside = chapters
        .last()
        .and_then(|last| Path::new(&last.path).parent());
    let path = folder.join(scaffold::chapter_path(beside, title));
    let before = analysis.sources.get(id);
    let Some(listed) = with_listing(&before.text, &relative(&path, &folder)) else {
        return Err(refusal(
            "eem.toml cannot be read, so nothing was written. eemc check says what is wrong.",
        ));
    };

    disk::create_in(&folder, &path, scaffold::chapter(title).as_bytes())?;
    let [before, after] = [before.text.clone(), listed].map(|text| before.with_text(text));
    let paths = Vec::new();
    if let Err(error) = disk::rewrite(&[Selection { input, paths }], &[Change { before, after }]) {
        fs::remove_file(&path)?;
        return Err(error);
    }
    let shown = console::shown(&path);
    console::say(&format!("Wrote {shown}, and listed it in {MANIFEST}"));
    Ok(Status::Success)
}

fn with_listing(manifest: &str, path: &str) -> Option<String> {
    let count = match &edit::read(manifest).ok()?["pack"]["chapters"] {
        serde_json::Value::Null => 0,
        list => list.as_array().map_or(1, Vec::len),
    };
    let place: [Step; 3] = ["pack".into(), "chapters".into(), count.into()];
    edit::insert(manifest, &place, &path.into()).ok()
}
