//! The compiler's own lists, as choices on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::compile::schema::SchemaKind;
use crate::game::model::book::Edition;
use crate::publish::build::Target;

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Target] {
        &Target::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Target::Md => "ID.md, with its images in ID-images/",
            Target::Html => "ID.html, one self-contained page",
            Target::Json => "ID.json, the data pack",
            Target::Pdf => "ID.pdf, a book to read, print at home or sell",
            Target::Cards => "ID-cards.pdf, with adversaries, items and Conditions to cut out",
            Target::Print => "ID-interior.pdf and ID-cover.pdf, for a print-on-demand service",
            Target::Png => "ID-png/, with a picture of each entry",
            Target::Foundry => "foundry/, a module for Foundry VTT 13 and later",
            Target::Obsidian => "obsidian/, a vault with a note for each entry",
            Target::Homebrewery => "homebrewery/, the book as Homebrewery V3 text",
            Target::Roll20 => "roll20/, the tables as TableExport commands",
        };
        let value = PossibleValue::new(self.key()).help(help);
        if *self == Target::Md {
            return Some(value.alias("markdown"));
        }
        Some(value)
    }
}

impl ValueEnum for Edition {
    fn value_variants<'a>() -> &'a [Edition] {
        &[Edition::Full, Edition::Players]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Edition::Full => PossibleValue::new("full")
                .alias("gm")
                .help("All of the pack"),
            Edition::Players => PossibleValue::new("players")
                .alias("player")
                .help("Without what only the GM may know, under names that end in -players"),
        })
    }
}

impl ValueEnum for SchemaKind {
    fn value_variants<'a>() -> &'a [SchemaKind] {
        &SchemaKind::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (key, help) = match self {
            SchemaKind::Source => ("source", "Files of entries"),
            SchemaKind::Manifest => ("manifest", "eem.toml"),
            SchemaKind::Pack => ("pack", "The built .json file"),
        };
        Some(PossibleValue::new(key).help(help))
    }
}
