//! `eem.toml`.

use schemars::{Schema, json_schema};
use semver::{Version, VersionReq};
use toml::de::DeValue;

use super::lists::{List, Words};
use super::reader::{Reader, Scalar, Toml, Value};
use super::record::record;
use super::values::{Name, Slug, Text};
use crate::base::source::At;
use crate::game::model::theme::Paper;
use crate::game::value::Problem;
use crate::game::value::keyword::keywords;

record! {
    /// The manifest of a Land of Eem supplement.
    Manifest, "manifest" {
        /// What the pack is. Start the file with [pack], and its `id`, `name` and `version`.
        pack: About = required,
        /// The pack's own words, added to the SRD's and its dependencies'.
        vocabulary: Vocabulary,
        /// The packs that this one builds on, by id. Name `srd` to replace the built-in one.
        dependencies: Named<Dependency>,
        /// How strictly each rule applies: "allow", "warn" or "deny".
        lints: Named<LintLevel>,
        /// Turns on the licence checklist.
        release: Release,
        /// How the book looks.
        theme: Theme,
    }
}

record! {
    /// What the pack is.
    About, "[pack] section" {
        /// Starts the id of every entry, and names the built files: "soggy-fen".
        id: Slug = required,
        /// The book's title.
        name: Name = required,
        /// Three numbers, such as "1.0.0".
        version: Version = required,
        /// Who wrote it.
        authors: List<Name>,
        /// A line or two for the cover, as plain text.
        description: Text,
        /// The language of the text, such as "en" (the default) or "pt-BR".
        language: Language,
        /// A picture for the cover: its path from the pack's folder.
        cover: Name,
        /// Markdown files, in book order.
        chapters: List<Name>,
        /// TOML files and folders that are not content, such as "netlify.toml" or "drafts/**".
        exclude: List<Pattern>,
    }
}

record! {
    /// The pack's own words.
    Vocabulary, "[vocabulary] section" {
        /// Descriptors for adversaries, such as "Burrowing".
        descriptors: Words<Name>,
        /// Skills for Checks.
        skills: Words<Name>,
    }
}

record! {
    /// A pack that this one builds on.
    Dependency, "dependency" {
        /// The path from this pack's folder to its folder, or to its built .json file.
        path: Name = required,
        /// The versions that fit, such as "^1.2" for 1.2.0 up to but not including 2.0.0. By default any does.
        version: VersionReq,
    }
}

record! {
    /// What the game's licence asks a published work to carry.
    Release, "[release] section" {
        /// Whether the work will be sold.
        sale: bool,
        /// The notice that the licence prescribes, pasted from the publisher's text.
        notice: Text,
        /// A Markdown or text file that holds the whole licence.
        license_file: Name,
        /// The publisher's Compatible logo.
        logo: Name,
    }
}

record! {
    /// How the book looks.
    Theme, "[theme] section" {
        /// The paper of the PDF and cards: Letter (the default), A4 or A5.
        paper: Paper,
        /// The colour of headings and rules, such as "#8a3b12".
        accent: Colour,
        /// The colour of the page.
        background: Colour,
        /// The colour of the text.
        text: Colour,
        /// Prints the PDF and cards in black on white, without tints.
        low_ink: bool,
        /// A folder of .ttf and .otf fonts for the PDF and cards.
        fonts: Name,
        /// The family name of the font for text.
        body_font: Name,
        /// The family name of the font for headings.
        heading_font: Name,
    }
}

keywords! {
    /// How strictly a rule applies.
    LintLevel, "lint level" { Allow, Warn | "warning", Deny | "error" }
}

/// A table whose keys the author chooses.
#[derive(Debug)]
pub struct Named<T>(pub Vec<(At<String>, Option<T>)>);

impl<T: Value> Value for Named<T> {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Named<T>> {
        let DeValue::Table(table) = toml.get_ref() else {
            return reader.wrong_type(
                toml,
                &format!("a section of its own, under [{}]", reader.key),
            );
        };
        let read = |(key, value): (&toml::Spanned<toml::de::DeString<'_>>, &Toml<'_>)| {
            (
                At {
                    value: key.get_ref().to_string(),
                    span: reader.span(key.span()),
                },
                T::read(value, reader),
            )
        };
        Some(Named(table.iter().map(read).collect()))
    }

    fn schema() -> Schema {
        json_schema!({ "type": "object", "additionalProperties": T::schema() })
    }
}

impl Scalar for Version {
    const EXPECTED: &'static str = "three numbers with dots between them, such as \"1.0.0\"";

    fn parse(text: &str) -> Result<Version, Problem> {
        Version::parse(text.trim()).map_err(|_| Problem::Unreadable)
    }
}

impl Scalar for VersionReq {
    const EXPECTED: &'static str = "the versions that fit, such as \"^1.2\" or \">=1.0, <3\"";

    fn parse(text: &str) -> Result<VersionReq, Problem> {
        VersionReq::parse(text).map_err(|_| Problem::Unreadable)
    }
}

#[derive(Debug)]
pub struct Pattern(pub globset::Glob);

impl Scalar for Pattern {
    const EXPECTED: &'static str = "paths in quotes, in which * stands for anything: \"drafts/*\"";

    fn parse(text: &str) -> Result<Pattern, Problem> {
        let path = Name::parse(text)?.0.replace('\\', "/");
        globset::Glob::new(path.trim_start_matches("./").trim_matches('/'))
            .map(Pattern)
            .map_err(|_| Problem::Unreadable)
    }
}

#[derive(Debug)]
pub struct Language(pub String);

impl Scalar for Language {
    const EXPECTED: &'static str = "a language's code, such as \"en\" or \"pt-BR\"";

    fn parse(text: &str) -> Result<Language, Problem> {
        let code = text.trim().replace('_', "-");
        let (language, region) = code.split_at(code.find('-').unwrap_or(code.len()));
        let well_formed = (2..=3).contains(&language.len())
            && language.chars().all(|c| c.is_ascii_alphabetic())
            && region
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '-');
        well_formed
            .then(|| Language(language.to_lowercase() + region))
            .ok_or(Problem::Unreadable)
    }
}

/// `#rrggbb`.
#[derive(Debug)]
pub struct Colour(pub String);

impl Scalar for Colour {
    const EXPECTED: &'static str = "a colour in hexadecimal, such as \"#2f5d3a\"";

    fn parse(text: &str) -> Result<Colour, Problem> {
        let digits = text.trim().trim_start_matches('#').to_lowercase();
        match digits.len() {
            _ if !digits.chars().all(|c| c.is_ascii_hexdigit()) => Err(Problem::Unreadable),
            3 => Ok(Colour(
                ['#']
                    .into_iter()
                    .chain(digits.chars().flat_map(|c| [c, c]))
                    .collect(),
            )),
            6 => Ok(Colour(format!("#{digits}"))),
            _ => Err(Problem::Unreadable),
        }
    }
}
