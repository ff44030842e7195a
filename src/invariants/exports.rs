//! What holds for the exports of any pack.

use std::collections::HashSet;

use crate::compile::pipeline::Analysis;
use crate::publish::build::{Target, build};
use crate::publish::export::names::{folded, is_device};

pub const EXPORTS: [Target; 4] = [
    Target::Foundry,
    Target::Obsidian,
    Target::Homebrewery,
    Target::Roll20,
];

/// Every disk can hold the files and tell them apart, and each has the frame that its tool reads.
pub fn are_sound(analysis: &Analysis) {
    for export in build(analysis, &EXPORTS, &|_| {}).exports {
        let mut paths = HashSet::new();
        for file in &export.files {
            let path = &file.path;
            assert!(paths.insert(folded(path)), "{path} is written twice");
            assert!(path.split('/').all(fits_every_disk), "{path}");

            let text = String::from_utf8_lossy(&file.bytes);
            if path.ends_with(".json") {
                serde_json::from_str::<serde_json::Value>(&text).expect("it is JSON");
            } else if path == "tables.txt" {
                roll20_commands_keep_their_fields(&text);
            } else if path == "paste.txt" {
                homebrewery_frames_are_closed(&text);
            }
        }
    }
}

pub fn fits_every_disk(name: &str) -> bool {
    !name.is_empty()
        && name.len() < 256
        && !name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c))
        && !name.ends_with(['.', ' '])
        && !name.split('.').next().is_some_and(is_device)
}

fn roll20_commands_keep_their_fields(commands: &str) {
    for line in commands.lines() {
        let fields: Vec<&str> = line.split(" --").collect();
        let is_whole = match fields[..] {
            ["!import-table", _, "hide"] => true,
            ["!import-table-item", _, _, weight, ""] => weight.parse::<u64>().is_ok(),
            _ => false,
        };
        assert!(is_whole, "{line}");
    }
}

fn homebrewery_frames_are_closed(brew: &str) {
    let mut depth = 0;
    for line in brew.lines() {
        match homebrewery_mark(line) {
            Some("}}") => depth -= 1,
            Some("\\column") => assert!(depth <= 1, "{brew}"),
            Some("\\page" | "{{pageNumber,auto}}") => assert_eq!(depth, 0, "{brew}"),
            Some(_) => depth += 1,
            None => assert!(!line.contains(['{', '}']), "{line}"),
        }
        assert!(depth >= 0, "{brew}");
    }
    assert_eq!(depth, 0, "{brew}");
}

/// The break, or the start or end of a block, that ends a line. A box may be an item of a list.
pub fn homebrewery_mark(line: &str) -> Option<&'static str> {
    let marks = "}} {{monster,frame {{monster,frame,wide {{stats {{wide {{note {{descriptive \
                 {{pageNumber,auto}} \\page \\column";
    let last = line.rsplit(' ').next()?;
    marks.split(' ').find(|mark| *mark == last)
}
