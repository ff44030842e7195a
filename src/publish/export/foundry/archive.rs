//! The module as Foundry installs it: a zip in which each compendium is a LevelDB folder.

use std::error::Error;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use rusty_leveldb::{DB, Options};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

use super::module::Compendium;
use crate::publish::render::Output;

type Fallible<T> = Result<T, Box<dyn Error>>;

pub fn module_zip(id: &str, files: &[Output], compendiums: &[Compendium]) -> Vec<u8> {
    let write = || -> Fallible<Vec<u8>> {
        let databases = compendiums
            .iter()
            .map(database)
            .collect::<Fallible<Vec<_>>>()?;
        // A fixed date and system, for the same bytes everywhere.
        let options = SimpleFileOptions::DEFAULT
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new())).set_auto_large_file();
        for file in files.iter().chain(databases.iter().flatten()) {
            zip.start_file(format!("{id}/{}", file.path), options)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("only memory is written to, under names that differ")
}

/// Every record stays in the database's log, which LevelDB sorts into tables when it first opens
/// the folder.
fn database(compendium: &Compendium) -> Fallible<Vec<Output>> {
    let options = Options {
        write_buffer_size: usize::MAX,
        ..rusty_leveldb::in_memory()
    };
    // LevelDB follows the name if the real disk has such a folder, so it is one that no disk takes.
    let (memory, folder) = (options.env.clone(), Path::new("\0"));
    let mut database = DB::open(folder, options)?;
    for (_, document) in &compendium.documents {
        put(&mut database, document.clone())?;
    }
    database.close()?;
    let mut names = memory.children(folder)?;
    names.retain(|name| !name.ends_with("LOCK") && !name.ends_with("LOG"));
    names.sort();
    let file = |name: &std::path::PathBuf| {
        let mut bytes = Vec::new();
        memory
            .open_sequential_file(&folder.join(name))?
            .read_to_end(&mut bytes)?;
        Ok(Output::new(
            format!("packs/{}/{}", compendium.name, name.display()),
            bytes,
        ))
    };
    names.iter().map(file).collect()
}

/// An embedded document is a record of its own, and its parent keeps only its id.
fn put(database: &mut DB, mut document: Value) -> Fallible<()> {
    for field in ["results", "pages", "notes"] {
        for child in document
            .get_mut(field)
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
        {
            let id = child["_id"].clone();
            put(database, std::mem::replace(child, id))?;
        }
    }
    let key = document
        .as_object_mut()
        .and_then(|fields| fields.shift_remove("_key"));
    let key = key
        .as_ref()
        .and_then(Value::as_str)
        .ok_or("a document has no key")?;
    Ok(database.put(key.as_bytes(), &serde_json::to_vec(&document)?)?)
}
