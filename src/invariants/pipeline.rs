//! What holds for any pack, from its files to its outputs.

use std::path::Path;

use super::sample::{ROOT, Sample};
use super::{drawings, exports};
use crate::author::fix;
use crate::compile::parse::data_pack;
use crate::compile::pipeline::Input;
use crate::compile::pipeline::locate::Selection;
use crate::publish::build::{self, Target};
use crate::publish::render::terminal::{self, Style};
use crate::publish::report::{self, Finding};
use crate::publish::view::EntryView;

/// Every span lies on whole characters, and fixes settle. Without errors, every output and export
/// is made and the data pack reads back. The text is parted as `Sample::of` says.
pub fn pipeline(text: &str) {
    let (root, files) = (Path::new(ROOT), Sample::of(text).files());
    let selection = Selection {
        input: Input::Pack(root.into()),
        paths: vec![root.into()],
    };
    let analysis = fix::diagnosed(&selection.input, &files, None).expect("memory can be read");
    if analysis
        .diagnostics
        .iter()
        .any(|fault| fault.safe_fix().is_some())
    {
        fix::settle(&[selection], &files).expect("fixes settle");
    }
    for fault in &analysis.diagnostics {
        let edits = fault
            .fixes
            .iter()
            .flat_map(|fix| &fix.edits)
            .map(|edit| edit.span);
        for span in edits
            .chain(fault.related.iter().map(|(span, _)| *span))
            .chain([fault.span])
        {
            assert!(
                analysis
                    .sources
                    .get(span.file)
                    .text
                    .get(span.range())
                    .is_some(),
                "{fault:?}"
            );
        }
    }
    let findings: Vec<_> = analysis
        .diagnostics
        .iter()
        .map(|fault| Finding {
            fault,
            sources: &analysis.sources,
            base: root,
        })
        .collect();
    let style = Style {
        colour: false,
        width: 60,
    };
    let mut shown =
        report::human(&findings[..findings.len().min(5)], style) + &report::short(&findings);
    drawings::are_sound(&analysis);
    if !analysis.has_errors() {
        let built = build::build(
            &analysis,
            &[Target::Json, Target::Md, Target::Html],
            &|_| {},
        );
        assert!(built.faults.is_empty(), "{:?}", built.faults);
        exports::are_sound(&analysis);
        let read_back =
            data_pack::read(&built.outputs[0].bytes).expect("a data pack fits its schema");
        assert_eq!(
            read_back.entries.iter().count(),
            analysis.book.own.entries().iter().count()
        );
        shown.extend(
            analysis
                .book
                .own
                .entries()
                .iter()
                .map(|entry| terminal::entry(&EntryView::new(entry, &analysis.book), style)),
        );
    }
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
}
