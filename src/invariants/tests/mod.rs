//! The checks, on seeded input.

mod office;
mod requests;
mod texts;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::import::{binary, zipped};
use super::sample::Sample;
use crate::author::import::import_binary;
use crate::studio::Studio;
use texts::{ADVENTURE, LABELS, SMALL, damaged_pack, draft, hex_map, markdown, pieces};

/// `PROPTEST_CASES` asks for a longer run, and `PROPTEST_RNG_SEED` for another.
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
    fn any_grid_is_survived(map in hex_map()) {
        super::pipeline(&map);
    }

    #[test]
    fn any_draft_is_imported_or_refused(text in draft()) {
        super::import(&text);
    }

    #[test]
    fn any_document_or_workbook_is_imported_or_refused(text in office::damaged()) {
        super::office(&text);
    }

    #[test]
    fn any_archive_is_imported_or_refused(
        file in select(office::FILES),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut bytes = zipped(file);
        // Its directory comes last. A change to a part would only fail the checksum.
        let directory = memchr::memmem::find(&bytes, b"PK\x01\x02").expect("it has parts");
        for (at, byte) in changes {
            *at.get_mut(&mut bytes[directory..]) = byte;
        }
        binary(&bytes);
    }

    #[test]
    fn the_studio_is_answered(text in requests::damaged()) {
        super::studio(&text);
    }

    #[test]
    fn editors_are_answered(content in damaged_pack(), chapter in pieces(12)) {
        super::editor(&format!("{content}\x0c\x0c{chapter}"));
    }
}

#[test]
fn each_entry_of_a_sound_pack_can_be_renamed() {
    for pack in [SMALL, ADVENTURE] {
        let analysis = Sample::of(pack).compiled();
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

/// If they were not, damage to them would test nothing.
#[test]
fn undamaged_files_and_requests_are_accepted() {
    for file in office::FILES {
        let imported = import_binary(&zipped(file), "draft").unwrap().unwrap();
        assert!(
            imported.entries.iter().any(|entry| entry.name == "Eel"),
            "{}",
            imported.toml
        );
    }

    let files = Sample::of(&requests::pack()).0.into_iter();
    let files = Vec::from_iter(files.map(|(path, text)| json!({ "path": path, "text": text })));
    let mut studio = Studio::default();
    studio.answer(
        &json!({ "type": "sync", "reset": true, "write": files, "remove": [] }).to_string(),
    );
    let answers = requests::REQUESTS.lines().map(|it| (it, studio.answer(it)));
    let refused = answers.filter(|(_, answer)| answer.starts_with("{\"refused\""));
    assert_eq!(Vec::from_iter(refused), []);
}
