//! What must hold for any input at all. The fuzzer and the property tests both run these.

mod drawings;
mod editor;
mod exports;
#[cfg(test)]
mod outputs;
mod reading;
mod sample;

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::author::fix;
use crate::compile::parse::data_pack;
use crate::compile::pipeline::Input;
use crate::compile::pipeline::locate::Selection;
use crate::game::prose::Prose;
use crate::game::prose::origin::Traced;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::level_tag::{Flaw, LevelTag};
use crate::game::value::range::{Levels, Roll};
use crate::publish::build::{self, Target};
use crate::publish::render::terminal::{self, Style};
use crate::publish::report::{self, Finding};
use crate::publish::view::EntryView;

pub use editor::editor;
pub use outputs::outputs;
use sample::{ROOT, Sample};

/// Dice read back as they print, and their weights add up.
pub fn dice(text: &str) {
    let Ok(dice) = Dice::parse(text) else { return };
    assert_eq!(Dice::parse(&dice.to_string()).as_ref(), Ok(&dice));
    if let Some(odds) = dice.distribution() {
        let (lowest, highest) = dice.ends();
        assert_eq!(Some(odds.weight(lowest, highest)), dice.ways());
        assert_eq!(
            (
                odds.weight(lowest, lowest),
                odds.weight(highest + 1, i32::MAX)
            ),
            (1, 0)
        );
    }
}

/// Rolls and Levels read back as they print.
pub fn ranges(text: &str) {
    if let Ok(roll) = Roll::parse(text) {
        assert_eq!(Roll::parse(&roll.to_string()), Ok(roll));
    }
    if let Ok(levels) = Levels::parse(text) {
        assert!(levels.min <= levels.max && Levels::parse(&levels.to_string()) == Ok(levels));
    }
}

/// A level tag, and the mending of a near miss, read back as they print.
pub fn level_tags(text: &str) {
    if let Some(Ok(tag) | Err(Flaw::Punctuation(tag))) = LevelTag::parse(text) {
        assert_eq!(
            LevelTag::parse(tag.to_string().trim_matches(['(', ')'])),
            Some(Ok(tag))
        );
    }
}

/// Marks lie on whole characters, and the Markdown written holds no HTML and no script.
pub fn prose(text: &str) {
    let prose = Prose::parse(Traced::loose(text));
    for mark in &prose.marks {
        assert!(
            text.get(prose.span(mark.range.clone()).range()).is_some(),
            "{mark:?}"
        );
    }
    let written = String::from(prose.rich);
    for event in Parser::new_ext(&written, Options::ENABLE_TABLES) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                panic!("{event:?} in {written:?}")
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let scheme = dest_url
                    .split(['/', '?', '#'])
                    .next()
                    .and_then(|start| start.split_once(':'));
                let is_safe = |scheme: &str| {
                    ["http", "https", "mailto", "eem"].contains(&scheme.to_lowercase().as_str())
                };
                assert!(
                    scheme.is_none_or(|(scheme, _)| is_safe(scheme)),
                    "{written:?}"
                );
            }
            _ => {}
        }
    }
    assert!(
        !Rich::from(written)
            .to_plain()
            .contains(|c: char| c.is_control() && c != '\t')
    );
}

/// Whatever is imported, as text or as a spreadsheet, is TOML.
pub fn import(text: &str) {
    for file_name in ["pasted.txt", "sheet.csv"] {
        let toml = crate::author::import::import(text, file_name).toml;
        assert!(toml::de::DeTable::parse(&toml).is_ok(), "{toml}");
    }

    // As a draft, and as the text of a document, it is refused or makes a pack of such files.
    use crate::author::import::{import_binary, import_draft};
    let mut document = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    document
        .start_file("word/document.xml", stored)
        .expect("memory can be written");
    let xml = format!("<document><body><p><r><t>{text}</t></r></p></body></document>");
    std::io::Write::write_all(&mut document, xml.as_bytes()).expect("memory can be written");
    let document = document
        .finish()
        .expect("memory can be written")
        .into_inner();
    let imports = [
        import_draft(text, "draft.md", &|_| None).ok(),
        import_binary(&document, "draft.docx").ok().flatten(),
    ];
    for (path, bytes) in imports
        .into_iter()
        .flatten()
        .flat_map(|one| one.pack)
        .flat_map(|pack| pack.files)
    {
        let text = String::from_utf8_lossy(&bytes);
        let is_toml = path.ends_with(".toml") && !path.starts_with("art/");
        assert!(
            !is_toml || toml::de::DeTable::parse(&text).is_ok(),
            "{text}"
        );
    }
}

/// Every span lies on whole characters, and fixes settle. Without errors, every output and export
/// is made and the data pack reads back. A form feed parts the content from further lines of the
/// manifest, and those from a chapter.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    const PIECES: &[&str] = &[
        "[[",
        "]]",
        "[",
        "]",
        "(",
        ")",
        "\"",
        "\"\"\"",
        "'",
        "\\",
        "\n",
        "\r\n",
        "\n\n",
        " ",
        "    ",
        "|",
        "*",
        "_",
        "`",
        "<b>",
        "<br>",
        "<!--",
        "-->",
        "%%",
        "{{note",
        "}}",
        "\n> [!secret] ",
        "[^1]",
        "\n[^1]: ",
        "\n[r]: a.md\n",
        "{#a}",
        "![[m.svg]]{.wide}",
        "\n\\page\n",
        "!",
        "&amp;",
        "&#1;",
        "> ",
        "- ",
        "# ",
        "=",
        ",",
        "{",
        "}",
        ".",
        "é",
        "🎲",
        "\u{a0}",
        "\u{1}",
        "“",
        "”",
        "−",
        "Troll",
        "L3-B",
        "2x",
        "1d6",
        "12+",
        "00",
        "javascript:",
        "eem:",
        "STUNED",
        "\\u00e9",
        "| a |\n|-|\n",
        "rows.",
        "name",
    ];

    fn pieces(most: usize) -> impl Strategy<Value = String> {
        prop::collection::vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
    }

    /// Prose that is well formed more often than not, and full of what some reader acts on.
    fn markdown() -> impl Strategy<Value = String> {
        const WORDS: &str = "a b eel é 字 🎲 Ⓐ 2 d6 7. 1) [[Bandit]] [[Bandit|a_b=]] [trusty] PRONE \
            (L1-G) ![](m.svg) ![crest](m.svg) `a|b` `[x]($')` `\\#` ``dice:`` dice: * ** _ \\* \\ \
            # \\# ! [ ] ( ) < > & &amp; &#32; &nbsp; amp; | $' $ == %% ^ ~ : - + = { } . , “ \\`";
        const BLOCKS: &[&str] = &[
            "\n\n",
            "\n\n",
            "\n",
            "\\\n",
            "\n- ",
            "\n+ ",
            "\n  - ",
            "\n\n7. ",
            "\n1) ",
            "\n\n   ",
            "\n> ",
            "\n## ",
            "\n\n***\n",
            "\n```\n",
            "\n\n|a|b|\n|-|-|\n|",
            "\n- - ",
        ];
        const WRAPPERS: &[(&str, &str)] = &[
            ("*", "*"),
            ("**", "**"),
            ("_", "_"),
            ("__", "__"),
            ("[", "](https://example.com/$a)"),
            ("[", "](one.md#tale)"),
        ];

        let words: Vec<&str> = WORDS.split(' ').chain([" "; 12]).collect();
        let inline = select(words)
            .prop_map(String::from)
            .prop_recursive(3, 12, 3, |inner| {
                let wrapped = (select(WRAPPERS), prop::collection::vec(inner, 1..4));
                wrapped
                    .prop_map(|((open, close), inner)| format!("{open}{}{close}", inner.concat()))
            });
        let line = (select(BLOCKS), prop::collection::vec(inline, 0..5));
        let line = line.prop_map(|(start, inline)| format!("{start}{}", inline.concat()));
        prop::collection::vec(line, 1..5).prop_map(|lines| lines.concat())
    }

    /// A sound or a faulty pack, with a few stretches replaced.
    fn damaged_pack() -> impl Strategy<Value = String> {
        let packs = [
            include_str!("../../tests/fixtures/small.toml"),
            include_str!("../../tests/fixtures/adventure.toml"),
            include_str!("../../tests/fixtures/faults.toml"),
            include_str!("../../tests/fixtures/map.toml"),
        ];
        (
            select(packs.to_vec()),
            prop::collection::vec((any::<Index>(), 0..4usize, pieces(3)), 1..4),
        )
            .prop_map(|(pack, edits)| {
                edits
                    .into_iter()
                    .fold(pack.to_owned(), |mut text, (at, len, new)| {
                        let start = text.floor_char_boundary(at.index(text.len()));
                        text.replace_range(start..text.ceil_char_boundary(start + len), &new);
                        text
                    })
            })
    }

    /// `PROPTEST_CASES` asks for a longer run.
    /// Lines of `labels.toml`, sound or not.
    const LABELS: &str = r#"(\[(classes|conditions|words|x)\]\n|(level_letter|goon_letter|prone|turns|turns\.one|by|é) = ('é'|'S'|''|'\{count\}\}'|'\{'|\['é', 1\]|\[\]|\{\}|“a”|"\\u0007")\n){0,3}"#;

    fn seeded(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn values_read_back(
            text in "[0-9]{0,2}[dD%xL+ −-]{0,2}[0-9]{0,3}(to|[xL+–-]{0,2})[0-9]{0,2}-?[GBX]?"
        ) {
            super::dice(&text);
            super::ranges(&text);
            super::level_tags(&text);
        }

        #[test]
        fn prose_stays_text(text in pieces(25)) {
            super::prose(&text);
            super::import(&text);
        }

        #[test]
        fn damaged_packs_are_survived(content in damaged_pack(), chapter in pieces(12)) {
            super::pipeline(&format!("{content}\x0c\x0c{chapter}"));
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn every_output_shows_the_text_of_the_source(text in markdown()) {
            super::outputs(&text);
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn any_labels_are_survived(labels in LABELS, chapter in r"(\(|\)|N|L|é|2|-|x|S|Sbire|`|\n){0,12}") {
            super::pipeline(&format!("\x0c\x0c(2xé2-S) {chapter}\x0c{labels}"));
        }

        #[test]
        fn editors_are_answered(content in damaged_pack(), chapter in pieces(12)) {
            super::editor(&format!("{content}\x0c\x0c{chapter}"));
        }
    }

    #[test]
    fn each_entry_of_a_sound_pack_can_be_renamed() {
        for pack in [
            include_str!("../../tests/fixtures/small.toml"),
            include_str!("../../tests/fixtures/adventure.toml"),
        ] {
            let analysis = super::Sample::of(pack).compiled();
            assert!(!analysis.has_errors());
            let own = analysis
                .scope
                .targets_and_parts()
                .filter(|it| it.span.is_some());
            for blank_lines in 0..own.count() {
                super::editor(&format!("{pack}{}", "\n".repeat(blank_lines)));
            }
        }
    }
}
