//! The parts of a data pack that come from its manifest.

use crate::compile::parse::kinds::manifest::{self as source, Manifest};
use crate::compile::parse::read::{Field, Name, Words};
use crate::game::model::Entries;
use crate::game::model::pack::{About, CREDIT, DataPack, FORMAT, Requirement, Vocabulary};

const LOOSE_ID: &str = "local";

/// A data pack without entries or chapters.
pub fn data_pack(manifest: &Manifest) -> DataPack {
    let absent = source::About::default();
    let about = manifest.pack.get().unwrap_or(&absent);
    let words = |field: &Field<Words<Name>>| field.values().map(|word| word.0.clone()).collect();
    let vocabulary = |source: &source::Vocabulary| Vocabulary {
        descriptors: words(&source.descriptors),
        skills: words(&source.skills),
    };
    let mut dependencies: Vec<Requirement> = (manifest
        .dependencies
        .get()
        .into_iter()
        .flat_map(|named| &named.0))
    .map(|(id, dependency)| {
        let version = dependency
            .as_ref()
            .and_then(|dependency| dependency.version.get());
        Requirement {
            id: id.value.clone(),
            version: version.map_or("*".into(), ToString::to_string),
        }
    })
    .collect();
    dependencies.sort_by(|a, b| a.id.cmp(&b.id));
    let pack = About {
        id: about.id.get().map_or(LOOSE_ID, |id| &id.0).into(),
        name: about.name.owned().unwrap_or("Homebrew".into()),
        version: about
            .version
            .get()
            .map_or("0.0.0".into(), ToString::to_string),
        authors: about.authors.values().map(|name| name.0.clone()).collect(),
        description: about
            .description
            .get()
            .map(|text| text.0.clone())
            .filter(|text| !text.is_empty()),
        language: about
            .language
            .get()
            .map_or("en", |language| &language.0)
            .into(),
        credit: CREDIT.into(),
        notice: manifest
            .release
            .get()
            .and_then(|release| release.notice.get())
            .map(|notice| notice.0.clone()),
    };
    DataPack {
        format: FORMAT,
        pack,
        vocabulary: manifest
            .vocabulary
            .get()
            .map(vocabulary)
            .unwrap_or_default(),
        dependencies,
        entries: Entries::default(),
        chapters: Vec::new(),
    }
}
