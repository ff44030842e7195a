//! Whether the colours that an author chose can be read.

use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::compile::parse::kinds::manifest as source;
use crate::game::model::theme::Theme;
use crate::game::value::colour::LEGIBLE;

macro_rules! themed {
    ($colours:literal) => {
        concat!(
            "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\n\
             [theme]\n",
            $colours,
            "\n\n# file: fen.toml\n[[condition]]\nname = \"Damp\"\ndescription = \"Drips.\""
        )
    };
}

pub static LOW_CONTRAST: Rule = Rule {
    code: "low-contrast",
    level: DefaultLevel::Warn,
    rule: "The text and the accent have a contrast of at least 4.5 to 1 with the page.",
    why: "Below that figure, which is WCAG's, many readers cannot make out the words. Names and \
          links are in the accent colour. A colour that you leave out is chosen to suit the rest.",
    examples: Some(Examples {
        bad: themed!("background = \"#1b1b22\"\naccent = \"#8a3b12\""),
        good: themed!("background = \"#1b1b22\""),
    }),
};

pub fn check(source: &source::Theme, theme: &Theme) -> Vec<Diagnostic> {
    let palette = theme.palette();
    let page = palette.background;
    let mut faults = Vec::new();
    for (key, field, colour, what) in [
        ("text", &source.text, palette.text, "the text"),
        ("accent", &source.accent, palette.accent, "names and links"),
    ] {
        let contrast = colour.contrast(page);
        let Some(span) = field.span().filter(|_| contrast < LEGIBLE) else {
            continue;
        };

        // Rounding up could show the very figure that is asked for.
        let shown = (contrast * 10.0).floor() / 10.0;
        let message = format!(
            "{what} will be hard to read: {colour} on a page of {page} has a contrast of \
             {shown:.1} to 1, and needs {LEGIBLE}"
        );
        let better = colour.legible_on(page);
        let help = format!("Try \"{better}\", or remove `{key}` to have one chosen for you.");
        let fault = LOW_CONTRAST.at(span, message, help);
        faults.push(match source.background.span() {
            Some(span) => fault.related(span, "the page's colour"),
            None => fault,
        });
    }
    faults
}
