//! What would spoil a printed page. Most of it shows only when the pages are laid out, but two
//! faults can be foreseen without typst.

use std::collections::{BTreeSet, HashMap};

use ttf_parser::Face;
use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule, Severity};
use crate::base::files::has_any_extension;
use crate::base::gate::TEMPLATES;
use crate::base::source::{FileId, SourceFile, Sources, Span};
use crate::base::words::{and_list, printable, quoted};
use crate::game::model::book::Book;
use crate::game::model::fonts;

pub static MISSING_GLYPH: Rule = Rule {
    code: "missing-glyph",
    level: DefaultLevel::Error,
    rule: "Every character of a PDF is in one of its fonts.",
    why: "It would print as an empty box. The built-in fonts have Latin, Greek and Cyrillic \
          letters, and signs such as ☐ ✓ ★ → ⚄; for others, name a folder of fonts as `fonts` \
          under [theme]. It is an error where pages are set, and until then a warning. If you make \
          no PDF, allow it under [lints].",
    examples: Some(Examples {
        bad: "[[condition]]\nname = \"Lucky\"\ndescription = \"Roll again on a 🍀.\"",
        good: "[[condition]]\nname = \"Lucky\"\ndescription = \"Roll again on a ⚅.\"",
    }),
};

pub static TEXT_OVERFLOW: Rule = Rule {
    code: "text-overflow",
    level: DefaultLevel::Error,
    rule: "Text stays within its column or card.",
    why: "It would run into its neighbour or off the page. The usual causes are a very long word \
          or address, and a table too wide even for a page turned sideways. Only a build that \
          sets pages reports this, and `build --draft` writes them with the place marked.",
    examples: None,
};

pub static LOW_RESOLUTION: Rule = Rule {
    code: "low-resolution",
    level: DefaultLevel::Warn,
    rule: "A picture has 300 pixels for each inch that it is printed.",
    why: "With fewer it looks soft or jagged on paper, and a printer may refuse the book. Only \
          `build --to print` reports this.",
    examples: None,
};

pub static SVG_TEXT: Rule = Rule {
    code: "svg-text",
    level: DefaultLevel::Warn,
    rule: "The words in an SVG are SVG's own text, or outlines.",
    why: "Diagram tools such as draw.io and Mermaid write words as a piece of web page, in a \
          `foreignObject`. A browser shows them, but the PDF cannot.",
    examples: Some(Examples {
        bad: "# file: thief.toml\n\
              [[adversary]]\nname = \"Sign Thief\"\nextends = \"Thief\"\nimage = \"sign.svg\"\n\
              # file: sign.svg\n\
              <svg xmlns=\"http://www.w3.org/2000/svg\"><foreignObject>Ford</foreignObject></svg>",
        good: "# file: thief.toml\n\
               [[adversary]]\nname = \"Sign Thief\"\nextends = \"Thief\"\nimage = \"sign.svg\"\n\
               # file: sign.svg\n\
               <svg xmlns=\"http://www.w3.org/2000/svg\"><text y=\"20\">Ford</text></svg>",
    }),
};

pub const GLYPH_HELP: &str = "Put a font that has it in a folder, and name that as `fonts` \
    under [theme] in eem.toml; or write something else.";

/// As in "蛙 (U+86D9) and 🎲 (U+1F3B2)".
pub fn named_characters<'a>(characters: impl IntoIterator<Item = &'a char>) -> String {
    let name = |c: &char| format!("{} (U+{:04X})", printable(&c.to_string()), u32::from(*c));
    and_list(characters.into_iter().map(name))
}

/// Warnings of what a PDF of this book would lack.
pub fn foreseen(book: &Book, sources: &Sources) -> Vec<Diagnostic> {
    let mut faults = missing_glyphs(book, sources);
    for (path, image) in &book.assets.images {
        if image.media_type == "image/svg+xml" && has_foreign_text(&image.bytes) {
            faults.push(SVG_TEXT.at(
                image.span,
                format!("the PDF cannot draw some words in {}", quoted(path)),
                "They are in a `foreignObject`. Export the picture again with its text as \
                 outlines or as plain SVG text, or as a PNG.",
            ));
        }
    }
    faults
}

fn has_foreign_text(svg: &[u8]) -> bool {
    let svg = String::from_utf8_lossy(svg);
    if !svg.contains("foreignObject") {
        return false;
    }
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    // One that cannot be read is reported as damaged, when it is printed.
    let Ok(document) = roxmltree::Document::parse_with_options(&svg, options) else {
        return false;
    };
    let has_words = |node: roxmltree::Node<'_, '_>| {
        node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
    };
    let mut nodes = document.descendants();
    nodes.any(|node| node.has_tag_name("foreignObject") && node.descendants().any(has_words))
}

/// One warning for each file, at the first such character.
fn missing_glyphs(book: &Book, sources: &Sources) -> Vec<Diagnostic> {
    let is_searched = |file: &SourceFile| {
        let is_template = has_any_extension(&file.path, TEMPLATES);
        !file.text.is_ascii() && (!is_template || has_any_extension(&file.path, &["md"]))
    };
    let mut firsts: HashMap<char, Span> = HashMap::new();
    for (file, source) in sources.iter().enumerate() {
        if !is_searched(source) {
            continue;
        }
        for (at, c) in source.text.char_indices().filter(|(_, c)| !c.is_ascii()) {
            let span = Span::new(file as FileId, at..at + c.len_utf8());
            firsts.entry(c).or_insert(span);
        }
    }
    if firsts.is_empty() {
        return Vec::new();
    }

    let faces = faces(book);
    let is_in_a_font = |c: char| faces.iter().any(|face| face.glyph_index(c).is_some());
    firsts.retain(|c, _| !is_invisible(*c) && !is_in_a_font(*c) && !c.nfd().all(is_in_a_font));
    if firsts.is_empty() {
        return Vec::new();
    }

    // A comment is never printed.
    let licence = book.assets.license.as_ref().map(|text| text.to_plain());
    let printed = book.data().to_json() + &licence.unwrap_or_default();
    let printed: BTreeSet<char> = printed.chars().filter(|c| !c.is_ascii()).collect();
    let mut missing: Vec<(char, Span)> = firsts.into_iter().collect();
    missing.retain(|(c, _)| printed.contains(c));
    missing.sort_by_key(|(_, span)| (span.file, span.start));

    let of_file = |missing: &[(char, Span)]| {
        let names = named_characters(missing.iter().map(|(c, _)| c));
        let message = format!("no font of the PDF has {names}");
        let mut fault = MISSING_GLYPH.at(missing[0].1, message, GLYPH_HELP);
        fault.severity = Severity::Warning;
        fault
    };
    let files = missing.chunk_by(|a, b| a.1.file == b.1.file);
    files.map(of_file).collect()
}

fn faces(book: &Book) -> Vec<Face<'_>> {
    let own = book.assets.theme.fonts.iter().map(|font| &font.bytes[..]);
    let mut faces = Vec::new();
    for bytes in fonts::UPRIGHT.into_iter().chain(own) {
        let count = ttf_parser::fonts_in_collection(bytes).unwrap_or(1);
        faces.extend((0..count).map_while(|at| Face::parse(bytes, at).ok()));
    }
    faces
}

/// Spaces, joiners and selectors are set without a glyph of their own.
pub fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
