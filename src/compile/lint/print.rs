//! The codes that are raised while pages are laid out, by `build --to pdf` and `--to cards`.

use crate::base::diagnostic::{DefaultLevel, Rule};

pub static MISSING_GLYPH: Rule = Rule {
    code: "missing-glyph",
    level: DefaultLevel::Error,
    rule: "Every character of a PDF is in one of its fonts.",
    why: "It would print as an empty box. The built-in font has Latin, Greek and Cyrillic \
          letters; for others, name a folder of fonts as `fonts` under [theme]. Only a build of \
          the PDF or cards reports this.",
    examples: None,
};

pub static TEXT_OVERFLOW: Rule = Rule {
    code: "text-overflow",
    level: DefaultLevel::Error,
    rule: "Text stays within its column or card.",
    why: "It would run into its neighbour or off the page. The usual causes are a very long word \
          or address, and a table with many columns. Only a build of the PDF or cards reports \
          this.",
    examples: None,
};
