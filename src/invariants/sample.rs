//! The pack that the checks make of one text.

use std::path::Path;

use crate::base::files::{MANIFEST, Memory};
use crate::compile::pipeline::{Analysis, Input, compile};

pub const ROOT: &str = "/fen";

const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg'/>";

/// Its files, by name.
#[derive(Clone)]
pub struct Sample(pub Vec<(&'static str, String)>);

impl Sample {
    /// A form feed parts the content from further lines of the manifest, those from a chapter,
    /// and that from the labels.
    pub fn of(text: &str) -> Sample {
        let mut parts = text.split('\x0c');
        let mut next = || parts.next().unwrap_or_default();
        let mut sample = Sample::new(next(), next(), next());
        if let Some(labels) = parts.next() {
            sample.0.push(("theme/labels.toml", labels.into()));
        }
        sample
    }

    pub fn new(content: &str, manifest: &str, chapter: &str) -> Sample {
        let head = "[pack]\nid = 'fen'\nname = 'Fen'\nversion = '1.0.0'\nchapters = 'one.md'";
        Sample(vec![
            (MANIFEST, format!("{head}\n{manifest}")),
            ("fen.toml", content.into()),
            ("one.md", chapter.into()),
        ])
    }

    pub fn files(&self) -> Memory {
        let texts = self.0.iter().map(|(name, text)| (*name, text.as_str()));
        Memory::of(Path::new(ROOT), texts.chain([("m.svg", PICTURE)]))
    }

    pub fn compiled(&self) -> Analysis {
        compile(&Input::Pack(ROOT.into()), &self.files()).expect("memory can be read")
    }
}
