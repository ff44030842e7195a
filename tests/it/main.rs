//! The tests that run the program. They are one binary, as each binary takes seconds to link.

mod adventures;
mod annotations;
mod books;
mod build_again;
mod building_on;
mod chapters;
mod columns;
mod commands;
mod common;
mod diff;
#[cfg(unix)]
mod docs;
mod export;
mod export_again;
mod fix;
mod fmt;
mod format_1;
#[cfg(unix)]
mod gate;
mod generated;
mod hex_maps;
mod import;
mod import_layouts;
mod import_round_trip;
mod import_sheets;
mod import_tables;
mod keys;
mod language;
mod layers;
mod level_tags;
mod limits;
mod lints;
mod lsp;
mod outputs;
mod paper;
mod paths;
mod pdf;
mod play;
mod play_balance;
mod schemas;
mod screen;
mod serve;
mod size;
mod slips;
mod text_out;
mod travel;
