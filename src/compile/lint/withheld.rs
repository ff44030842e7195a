//! Names of the game's own that a supplement may not use.

use super::one_row;
use super::words::{self, Word};
use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::parse::kinds::manifest::Manifest;
use crate::game::prose::Prose;

pub static WITHHELD_NAME: Rule = Rule {
    code: "withheld-name",
    level: DefaultLevel::Warn,
    rule: "A supplement names no creature, place or work of Land of Eem that the SRD does not \
           offer.",
    why: "The SRD allows only its own content. It mentions a few other names in passing, and eemc \
          takes those to be withheld too. It knows only these five, so a pack without this warning \
          may still use others.",
    examples: Some(Examples {
        bad: one_row!("A gwarglebeast blocks the ford."),
        good: one_row!("A [[Troll]] blocks the ford."),
    }),
};

const IN_PASSING: &str = "The SRD only mentions it in an example, and does not offer it, so eemc \
                          takes it to be withheld. Make up a name of your own.";
const OTHER_WORK: &str = "The SRD names this series as one that a supplement may not draw on.";

pub fn in_prose(prose: &Prose, words: &[Word<'_>]) -> impl Iterator<Item = Diagnostic> {
    found(words).map(|(range, help)| fault(&prose.words[range.clone()], prose.span(range), help))
}

/// For plain text, which is marked as a whole.
pub fn in_name(name: &str, span: Span) -> Option<Diagnostic> {
    let words = words::of_plain(name);
    let (range, help) = found(&words).next()?;
    Some(fault(&name[range], span, help))
}

pub fn in_manifest(manifest: &Manifest) -> Vec<Diagnostic> {
    let (about, print) = (manifest.pack.get(), manifest.print.get());
    let title = about.and_then(|about| about.name.at());
    let title = title.and_then(|(name, span)| in_name(&name.0, span));
    let texts = [about.map(|it| &it.description), print.map(|it| &it.blurb)];
    let texts = texts.into_iter().filter_map(|text| text?.at());
    let in_texts = texts.filter_map(|(text, span)| in_name(&text.0, span));
    title.into_iter().chain(in_texts).collect()
}

fn fault(name: &str, span: Span, help: &str) -> Diagnostic {
    let message = format!(
        "{} is not among the names that the SRD offers",
        quoted(name)
    );
    WITHHELD_NAME.at(span, message, help)
}

fn found(words: &[Word<'_>]) -> impl Iterator<Item = (std::ops::Range<usize>, &'static str)> {
    (0..words.len()).filter_map(|at| {
        let word = &words[at];
        let is_before = |texts: &[&str]| {
            let next = words.get(at + 1);
            next.is_some_and(|next| (next.follows() || next.gap == "-") && next.is_any(texts))
        };
        // In small letters, these two are everyday words.
        let is_title = || words[at + 1].text.starts_with(char::is_uppercase);
        let (length, help) = match word.text.as_bytes()[0].to_ascii_lowercase() {
            b'g' if word.is_any(&["gwarglebeast", "gwarglebeasts"]) => (1, IN_PASSING),
            b'q' if word.is("quagmash") => (1, IN_PASSING),
            b'c' if word.is("clunch") && is_before(&["dragon", "dragons"]) => (2, IN_PASSING),
            b'r' if word.is("rickety") && is_before(&["stitch"]) && is_title() => (2, OTHER_WORK),
            b'd' if word.is("dungeoneer") && is_before(&["adventures"]) && is_title() => {
                (2, OTHER_WORK)
            }
            _ => return None,
        };
        Some((word.start..words[at + length - 1].end(), help))
    })
}
