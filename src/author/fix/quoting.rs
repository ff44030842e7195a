//! A guess or a new name is plain words. This makes it valid TOML in the place where it lands.

use std::collections::BTreeMap;

use crate::base::diagnostic::Edit;
use crate::base::files::has_extension;
use crate::base::quoting;
use crate::base::source::{FileId, Sources, Span};
use crate::compile::parse::recovery::outline::{self, Piece, Role};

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
    let Some(inner) = piece.inner.as_ref().filter(|_| piece.role == Role::Value) else {
        return;
    };
    let (range, text) = (edit.span.range(), &edit.text);
    if !piece.quotes.is_empty() && inner.start <= range.start && range.end <= inner.end {
        edit.text = quoting::between(text, piece.quotes);
    } else if range.end <= piece.range.end {
        let is_whole = range == piece.range;
        let is_toml = text.parse::<i32>().is_ok() || (text.starts_with('"') && text.ends_with('"'));
        let text = if is_whole && is_toml {
            text.clone()
        } else {
            quoting::string(text)
        };
        *edit = Edit {
            span: Span::new(edit.span.file, piece.range.clone()),
            text,
        };
    }
}
