//! `eem.toml`.

use semver::{Version, VersionReq};

use crate::base::source::Span;
use crate::compile::parse::keys::{FileSort, ValueType};
use crate::compile::parse::read::{
    FilePath, List, Name, Named, Scalar, Slug, Text, Within, Words, record,
};
use crate::game::value::Problem;
use crate::game::value::keyword::keywords;
use crate::game::value::measure::{FontSize, Length, Paper};

record! {
    /// The manifest of a Land of Eem supplement.
    Manifest, "manifest" {
        /// What the pack is. Start the file with [pack], and its `id`, `name` and `version`.
        pack: About = "Pack" [required, hint("What the pack is.")],
        /// The pack's own words, added to the SRD's and its dependencies'.
        vocabulary: Vocabulary = "Vocabulary" [rare],
        /// The packs that this one builds on, by id. Name `srd` to replace the built-in one.
        dependencies: Named<Dependency> = "Dependencies"
            [rare, hint("The packs that this one builds on.")],
        /// How strictly each rule applies: "allow", "warn" or "deny".
        lints: Named<LintLevel> = "Rules" [lower_case, rare],
        /// Turns on the licence checklist.
        release: Release = "Release" [rare],
        /// How the book looks.
        theme: Theme = "Theme",
        /// What a print-on-demand service needs.
        print: Print = "Print on demand" [rare],
    }
}

record! {
    /// What the pack is.
    About, "[pack] section" {
        /// Starts the id of every entry, and names the built files: "soggy-fen".
        id: Slug = "Id" [required],
        /// The book's title.
        name: Name = "Title" [required],
        /// Three numbers, such as "1.0.0".
        version: Version = "Version" [required],
        /// Who wrote it.
        authors: List<Name> = "Authors",
        /// A line or two for the cover, as plain text.
        description: Text = "Description",
        /// The language of the text, such as "en" (the default) or "pt-BR".
        language: Language = "Language" [rare, by_default("en")],
        /// A picture for the cover: its path from the pack's folder.
        cover: FilePath = "Cover" [file(FileSort::Picture), hint("A picture for the cover.")],
        /// Markdown files, in book order: "intro.md", or { path = "truth.md", gm_only = true }.
        chapters: List<Listing> = "Chapters" [rare, hint("Markdown files, in book order.")],
        /// Prints eemc's summaries of the SRD's Conditions, adversaries, traits and tables that the
        /// book mentions, marked as the SRD's. Without it they get their names and numbers. The
        /// summaries are model-written, and the game's licence forbids that in a work that is sold.
        srd_text: bool = "Print the SRD's summaries"
            [hint("Of what the book mentions. They are model-written, and may not be sold.")],
        /// TOML files and folders that are not content, such as "netlify.toml" or "drafts/**".
        exclude: List<Pattern> = "Excluded files"
            [rare, hint("Files and folders that are not content, such as drafts/**.")],
    }
}

record! {
    /// A chapter of the book.
    Listing, "chapter" {
        /// Its Markdown file: the path from the pack's folder.
        path: FilePath = "File" [required, shorthand, file(FileSort::Markdown), hint("Its Markdown file.")],
        /// Whether the players' edition leaves out the whole chapter.
        gm_only: bool = "GM only",
    }
}

record! {
    /// The pack's own words.
    Vocabulary, "[vocabulary] section" {
        /// Descriptors for adversaries, such as "Burrowing".
        descriptors: Words<Name> = "Descriptors",
        /// Skills for Checks.
        skills: Words<Name> = "Skills",
    }
}

record! {
    /// A pack that this one builds on.
    Dependency, "dependency" {
        /// The path from this pack's folder to its folder, or to its built .json file.
        path: FilePath = "Path" [required, file(FileSort::Pack)],
        /// The versions that fit, such as "^1.2" for 1.2.0 up to but not including 2.0.0.
        /// By default any does.
        version: VersionReq = "Version",
    }
}

record! {
    /// What the game's licence asks a published work to carry.
    Release, "[release] section" {
        /// Whether the work will be sold.
        sale: bool = "For sale",
        /// The notice that the licence prescribes, pasted from the publisher's text.
        notice: Text = "Licence notice",
        /// A Markdown or text file that holds the whole licence.
        license_file: FilePath = "Licence file" [file(FileSort::Text)],
        /// The publisher's Compatible logo.
        logo: FilePath = "Logo" [file(FileSort::Picture)],
    }
}

record! {
    /// How the book looks.
    Theme, "[theme] section" {
        /// The paper: Letter (the default), A4, A5, digest, 6x9, or any size such as "170x240mm".
        paper: Paper = "Paper" [by_default("Letter")],
        /// The columns of a page. By default there are two, or on small paper one.
        columns: Within<1, 3> = "Columns",
        /// The size of the PDF's text in points, from 9 to 24.
        font_size: FontSize = "Font size" [by_default("10")],
        /// Whether the title is set over the cover. Turn it off for a picture that has its own.
        cover_text: bool = "Title on the cover" [by_default("true")],
        /// Whether a link in the PDF is followed by its page, as in "(p. 12)".
        page_references: bool = "Page references" [by_default("true")],
        /// The colour of headings and rules, such as "#8a3b12".
        accent: Colour = "Accent colour" [by_default("#8a3b12")],
        /// The colour of the page.
        background: Colour = "Page colour" [by_default("#fbf5e6")],
        /// The colour of the text.
        text: Colour = "Text colour" [by_default("#2b2118")],
        /// Prints the PDF and cards in black on white, without tints.
        low_ink: bool = "Low ink",
        /// A folder of .ttf and .otf fonts for the PDF and cards.
        fonts: FilePath = "Folder of fonts" [file(FileSort::Folder), rare],
        /// The family name of the font for text.
        body_font: Name = "Body font" [rare],
        /// The family name of the font for headings.
        heading_font: Name = "Heading font" [rare],
    }
}

record! {
    /// What a print-on-demand service needs.
    Print, "[print] section" {
        /// A few lines for the back cover, as plain text. By default it is the description.
        blurb: Text = "Blurb",
        /// A picture for the back cover.
        back_cover: FilePath = "Back cover" [file(FileSort::Picture)],
        /// The width of the spine, such as "0.25in" or "6mm". By default it follows the pages.
        spine: Length<5> = "Spine",
        /// How far backgrounds run past the edge of the page, such as "3mm".
        bleed: Length<1> = "Bleed" [by_default("0.125in")],
        /// Blank pages are added until their number can be divided by this.
        page_multiple: Within<1, 64> = "Multiple of pages" [by_default("4")],
    }
}

impl Scalar for Paper {
    const TYPE: ValueType =
        ValueType::Measure(&["Letter", "A4", "A5", "6x9", "digest", "170x240mm"]);
    const EXPECTED: &'static str =
        "Letter, A4, A5, digest, or a width and height such as \"6x9\" or \"170x240mm\"";

    fn parse(text: &str) -> Result<Paper, Problem> {
        Paper::parse(text)
    }
}

impl Scalar for FontSize {
    const TYPE: ValueType = ValueType::Measure(&["9", "10", "10.5", "11", "12"]);
    const EXPECTED: &'static str = "a number of points, such as 10 or 10.5";

    fn parse(text: &str) -> Result<FontSize, Problem> {
        FontSize::parse(text)
    }
}

impl<const MOST: u8> Scalar for Length<MOST> {
    const TYPE: ValueType = ValueType::Measure(&["0.125in", "0.25in", "3mm", "6mm"]);
    const EXPECTED: &'static str = "a length, such as \"0.125in\" or \"3mm\"";

    fn parse(text: &str) -> Result<Self, Problem> {
        Length::parse(text)
    }
}

keywords! {
    /// How strictly a rule applies.
    LintLevel, "lint level" { Allow, Warn | "warning", Deny | "error" }
}

impl Manifest {
    /// Where `srd_text` is turned on, if it is.
    pub fn srd_text(&self) -> Option<Span> {
        let (is_on, span) = self.pack.get()?.srd_text.at()?;
        is_on.then_some(span)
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
        if !well_formed {
            return Err(Problem::Unreadable);
        }
        Ok(Language(language.to_lowercase() + region))
    }
}

/// `#rrggbb`.
#[derive(Debug)]
pub struct Colour(pub String);

impl Scalar for Colour {
    const TYPE: ValueType = ValueType::Colour;
    const EXPECTED: &'static str = "a colour in hexadecimal, such as \"#2f5d3a\"";

    fn parse(text: &str) -> Result<Colour, Problem> {
        let digits = text.trim().trim_start_matches('#').to_lowercase();
        if !digits.chars().all(|c| c.is_ascii_hexdigit()) {
            return Err(Problem::Unreadable);
        }
        let digits = match digits.len() {
            3 => digits.chars().flat_map(|c| [c, c]).collect(),
            6 => digits,
            _ => return Err(Problem::Unreadable),
        };
        Ok(Colour(format!("#{digits}")))
    }
}
