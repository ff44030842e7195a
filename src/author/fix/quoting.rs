//! A guess or a new name is plain words. This makes it valid TOML in the place where it lands.

use std::collections::BTreeMap;

use crate::base::diagnostic::Edit;
use crate::base::files::has_extension;
use crate::base::quoting;
use crate::base::source::{FileId, Sources, Span};
use crate::compile::parse::recovery::complaints::is_toml_value;
use crate::compile::parse::recovery::outline::{self, Piece, Role};
use crate::game::value::is_digits;

pub fn fit<'a>(edits: impl Iterator<Item = &'a mut Edit>, sources: &Sources) {
    let mut by_file: BTreeMap<FileId, Vec<&mut Edit>> = BTreeMap::new();
    for edit in edits.filter(|edit| has_extension(&sources.get(edit.span.file).path, "toml")) {
        by_file.entry(edit.span.file).or_default().push(edit);
    }
    for (file, mut edits) in by_file {
        edits.sort_by_key(|edit| edit.span.start);
        let mut edits = edits.into_iter().peekable();
        outline::walk(&sources.get(file).text, |piece| {
            while let Some(edit) =
                edits.next_if(|edit| (edit.span.start as usize) < piece.range.end)
            {
                fit_into(edit, piece);
            }
        });
    }
}

fn fit_into(edit: &mut Edit, piece: &Piece) {
    let (Role::Value, Some(inner)) = (piece.role, &piece.inner) else {
        return;
    };
    let range = edit.span.range();
    if !piece.quotes.is_empty() && inner.start <= range.start && range.end <= inner.end {
        edit.text = quoting::between(&edit.text, piece.quotes);
        return;
    }

    let is_number_or_string = is_digits(&edit.text) || edit.text.starts_with('"');
    let is_ready = range == piece.range && is_number_or_string && is_toml_value(&edit.text);
    if range.end <= piece.range.end && !is_ready {
        *edit = Edit {
            span: Span::new(edit.span.file, piece.range.clone()),
            text: quoting::string(&edit.text),
        };
    }
}
