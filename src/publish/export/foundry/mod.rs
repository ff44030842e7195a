//! A module for Foundry VTT 13: a journal entry for each page, a RollTable for each table, and a
//! scene for each hex map.

mod archive;
mod html;
mod journal;
mod module;
mod scenes;
mod tables;

use serde_json::{Value, json};

use super::losses::Losses;
use super::names::Names;
use super::output::{Export, json_file};
use crate::game::model::book::Edition;
use crate::game::value::id::slug;
use crate::publish::render::Output;
use crate::publish::render::html::escape;
use crate::publish::view::book::BookView;
use module::{Compendium, Module};

pub fn export(view: &BookView<'_>) -> Export {
    let (book, title) = (view.book, &view.book.data().pack.name);
    let module = Module::new(view);
    let mut losses = Losses::default();
    let (scenes, backdrops) = scenes::documents(&module, &mut losses);
    let mut compendiums = vec![
        Compendium {
            name: "journal",
            label: view.labels.journal_compendium(title),
            document_type: "JournalEntry",
            documents: journal::documents(&module, &mut losses),
        },
        Compendium {
            name: "tables",
            label: view.labels.tables_compendium(title),
            document_type: "RollTable",
            documents: tables::documents(&module, &mut losses),
        },
        Compendium {
            name: "scenes",
            label: view.labels.scenes_compendium(title),
            document_type: "Scene",
            documents: scenes,
        },
    ];
    compendiums.retain(|compendium| !compendium.documents.is_empty());
    if !book.own.entries().adversaries.is_empty() {
        let loss = "an Actor needs a game system, so journal entries stand in for the";
        losses.add(loss, "Adversaries");
    }

    let mut files = vec![json_file("module.json", &manifest(&module, &compendiums))];
    files.extend(module.images.files("images"));
    files.extend(backdrops);
    let zip = archive::module_zip(&module.id, &files, &compendiums);
    let zip_name = Names::default().claim(&module.id, '-');
    files.push(Output::new(format!("{zip_name}.zip"), zip));

    let own_prefix = format!("{}/", book.own.id());
    for compendium in &compendiums {
        let mut names = Names::default();
        for (key, document) in &compendium.documents {
            let name = names.claim(&slug(key.strip_prefix(&own_prefix).unwrap_or(key)), '-');
            files.push(json_file(
                format!("src/{}/{name}.json", compendium.name),
                document,
            ));
        }
    }
    Export {
        target: "foundry",
        files,
        losses,
    }
}

fn manifest(module: &Module<'_>, compendiums: &[Compendium]) -> Value {
    let about = &module.view.book.data().pack;
    let lines = about
        .description
        .iter()
        .chain(&about.notice)
        .map(String::as_str)
        .chain([module.view.labels.credit()]);
    let players = match module.view.book.edition {
        Edition::Full => "NONE",
        Edition::Players => "OBSERVER",
    };
    let pack = |compendium: &Compendium| {
        json!({
            "name": compendium.name,
            "label": compendium.label,
            "path": format!("packs/{}", compendium.name),
            "type": compendium.document_type,
            // Unless it is told otherwise, Foundry lets players read a compendium.
            "ownership": {"PLAYER": players, "TRUSTED": players, "ASSISTANT": "OWNER"},
        })
    };
    json!({
        "id": module.id,
        "title": about.name,
        "description": lines.map(|line| format!("<p>{}</p>", escape(line))).collect::<String>(),
        "version": about.version,
        "authors": about.authors.iter().map(|name| json!({"name": name})).collect::<Value>(),
        "compatibility": {"minimum": "13"},
        "packs": compendiums.iter().map(pack).collect::<Value>(),
    })
}
