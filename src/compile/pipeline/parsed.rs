//! Keeps parsed files between compilations, so that an edit costs the parsing of one file.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::base::source::FileId;
use crate::compile::parse::{self, Content};
use crate::game::model::labels::Labels;

/// By id, not by path: the id is part of every span, and a new file changes the ids after it.
#[derive(Default)]
pub struct Parsed(Mutex<HashMap<FileId, (String, Arc<Content>)>>);

impl Parsed {
    /// `labels` must not change how the text is read.
    pub(super) fn content(&self, id: FileId, text: &str, labels: &Labels) -> Arc<Content> {
        let files = || self.0.lock().expect("nothing panics under this lock");
        let known = files()
            .get(&id)
            .filter(|(old, _)| old == text)
            .map(|(_, content)| content.clone());
        known.unwrap_or_else(|| {
            let content = Arc::new(parse::content(id, text, labels));
            files().insert(id, (text.into(), content.clone()));
            content
        })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::base::files::Memory;
    use crate::compile::pipeline::{Analysis, Input, compile, recompile};

    #[test]
    fn only_the_same_text_in_the_same_place_is_reused() {
        let (parsed, text) = (Parsed::default(), "[[condition]]\nname = \"Damp\"");
        let content = |id, text| parsed.content(id, text, &Labels::default());
        let first = content(1, text);
        assert!(Arc::ptr_eq(&first, &content(1, text)));
        assert!(!Arc::ptr_eq(&first, &content(2, text)));
        assert!(content(1, "").entries.is_empty());
    }

    #[test]
    fn compiling_again_finds_what_a_first_compilation_does() {
        let manifest = (
            "eem.toml",
            "[pack]\nid = \"p\"\nname = \"P\"\nversion = \"1.0.0\"",
        );
        let damp = "[[condition]]\nname = \"Damp\"\ndescription = \"Not [[Dry]].\"\ncolour = 1";
        let dry = "[[condition]]\nname = \"Dry\"\ndescription = \"Not [[Damp]].\"";
        let (root, parsed) = (Path::new("/p"), Parsed::default());
        let faults = |analysis: Analysis| -> Vec<_> {
            analysis
                .diagnostics
                .into_iter()
                .map(|fault| (fault.span, fault.message))
                .collect()
        };
        for (files, count) in [
            (vec![manifest, ("b.toml", damp)], 2),
            (vec![manifest, ("b.toml", damp), ("c.toml", dry)], 1),
            (vec![manifest, ("a.toml", dry), ("b.toml", damp)], 1),
            (
                vec![manifest, ("a.toml", "[[condition"), ("b.toml", damp)],
                4,
            ),
            (vec![manifest, ("b.toml", damp)], 2),
        ] {
            let (input, files) = (Input::Pack(root.into()), Memory::of(root, files));
            let again = faults(recompile(&input, &files, Some(&parsed)).unwrap());
            assert_eq!(again, faults(compile(&input, &files).unwrap()));
            assert_eq!(again.len(), count, "{again:?}");
        }
    }
}
