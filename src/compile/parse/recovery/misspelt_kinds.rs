//! Well-formed headers whose first word nearly names a kind of entry.

use std::collections::HashMap;
use std::ops::Range;

use super::grammar::{meant_kind, meant_part};
use super::headers::Header;
use crate::base::diagnostic::reading::UNKNOWN_KEY;
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::game::value::id::Kind;

#[derive(Default)]
pub struct MisspeltKinds<'a> {
    pub faults: Vec<Diagnostic>,
    /// For each misspelling, the fault of the last entry that has it.
    last_with: HashMap<&'a str, usize>,
}

impl<'a> MisspeltKinds<'a> {
    /// Reports a header that starts with no kind, if it is clear enough what it should start with.
    /// Returns that, and the edits that make it so. `above` is the kind of the entry above.
    pub fn mend(
        &mut self,
        header: &Header<'a>,
        line: Span,
        above: Option<Kind>,
    ) -> Option<(String, Vec<Edit>)> {
        let typed = header.path[0];
        let part =
            above.and_then(|kind| Some(format!("{}.{}", kind.key(), meant_part(typed, kind)?)));
        let meant = part.or_else(|| Some(meant_kind(typed)?.key().to_owned()))?;

        let edit = |range: Range<usize>, text: &str| Edit {
            span: line.part(range),
            text: text.into(),
        };
        let mut edits = vec![edit(header.first.clone(), &meant)];
        if !header.is_double && !header.is_part() {
            let Range { start, end } = header.range;
            edits.insert(0, edit(start..start + 1, "[["));
            edits.push(edit(end - 1..end, "]]"));
        }

        // An entry's parts are mended with it, or they would be left without their entry.
        match self.last_with.get(typed) {
            Some(&at) if header.is_part() => self.faults[at].fixes[0].edits.extend(edits.clone()),
            _ => {
                if !header.is_part() {
                    self.last_with.insert(typed, self.faults.len());
                }
                let span = line.part(header.first.clone());
                self.faults.push(fault(span, typed, &meant, edits.clone()));
            }
        }
        Some((meant, edits))
    }
}

fn fault(span: Span, typed: &str, meant: &str, edits: Vec<Edit>) -> Diagnostic {
    let advice = if typed.eq_ignore_ascii_case(meant) {
        "Kinds are in lower case."
    } else {
        ""
    };
    let message = format!("{} is not a kind of entry", quoted(typed));
    let is_certain = Kind::parse(typed).is_some();
    UNKNOWN_KEY
        .at(span, message, did_you_mean(Some(meant), advice))
        .with_fix(format!("Write {}", quoted(meant)), edits, is_certain)
}
