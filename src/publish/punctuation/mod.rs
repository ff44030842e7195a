//! Sets quotes and dashes as a language has them. Marks that the author curled stay as they are.

mod line;

use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::value::language::{base, has_part, is_right_to_left};
use line::{Line, OPAQUE};

#[derive(Clone, Copy)]
pub struct Punctuation {
    /// What `"` and `'` become, each where it opens and where it closes.
    double: [char; 2],
    single: [char; 2],
    apostrophe: char,
    /// Between spaces.
    dash: char,
    /// French keeps a space inside its quotes and before `;:!?`, at which no line may break.
    has_spaced_marks: bool,
    is_right_to_left: bool,
}

impl Punctuation {
    pub fn of(code: &str) -> Punctuation {
        let language = base(code);
        let is_in = |parts: &[&str]| parts.iter().any(|part| has_part(code, part));
        let quotes = match language {
            "de" | "fr" | "it" if is_in(&["CH", "LI"]) => "«»‹›",
            "pt" if is_in(&["PT"]) => "«»“”",
            "es" if is_in(&["MX", "US", "419"]) => "“”‘’",
            "zh" if is_in(&["Hant", "TW", "HK"]) => "「」『』",
            "ja" => "「」『』",
            "ca" | "el" | "es" | "eu" | "fr" | "gl" | "it" => "«»“”",
            "be" | "ru" | "uk" => "«»„“",
            "nb" | "nn" | "no" => "«»‘’",
            "ar" | "fa" => "«»‹›",
            "bg" | "cs" | "de" | "et" | "hr" | "is" | "lt" | "sk" | "sl" | "sr" => "„“‚‘",
            "pl" | "ro" => "„”«»",
            "hu" => "„”»«",
            "da" => "»«›‹",
            "fi" | "sv" => "””’’",
            "ur" => "”“’‘",
            // Its abbreviations are written with the same marks.
            "he" | "iw" | "yi" => "\"\"''",
            _ => "“”‘’",
        };
        let quotes: Vec<char> = quotes.chars().collect();
        let has_long_dash = ["be", "es", "ja", "ru", "uk", "zh"].contains(&language);
        Punctuation {
            double: [quotes[0], quotes[1]],
            single: [quotes[2], quotes[3]],
            apostrophe: if quotes[3] == '\'' { '\'' } else { '’' },
            dash: if has_long_dash { '—' } else { '–' },
            has_spaced_marks: language == "fr",
            is_right_to_left: is_right_to_left(code),
        }
    }

    pub fn set_plain(&self, text: &mut String) {
        if self.may_change(text) {
            self.set_pieces(vec![Piece::Words(text)]);
        }
    }

    pub fn set_rich(&self, text: &mut Rich) {
        let mut may_change = false;
        text.visit(&mut |node| {
            if let Node::Text(words) | Node::Trait(words) | Node::Entry { label: words, .. } = node
            {
                may_change |= self.may_change(words);
            }
        });
        if may_change {
            let mut blocks = text.blocks().to_vec();
            self.set_block(&mut blocks);
            *text = Rich::new(blocks);
        }
    }

    /// Most text has nothing to set, which this shows far faster than setting it.
    fn may_change(&self, text: &str) -> bool {
        let is_quote = |byte| byte == b'"' || byte == b'\'';
        let is_dash = |(at, _)| !text[..at].ends_with(|c: char| c != '-' && !c.is_whitespace());
        self.is_right_to_left
            || text
                .bytes()
                .fold(false, |found, byte| found | is_quote(byte))
            || text.match_indices('-').any(is_dash)
            || self.has_spaced_marks && text.contains([';', ':', '!', '?', '«', '»'])
    }

    fn set_block(&self, nodes: &mut [Node]) {
        let mut pieces = Vec::new();
        self.gather(nodes, &mut pieces);
        self.set_pieces(pieces);
    }

    /// A quotation runs across emphasis and links, and ends with its block.
    fn gather<'n>(&self, nodes: &'n mut [Node], pieces: &mut Vec<Piece<'n>>) {
        for node in nodes {
            let is_block = node.is_block();
            match node {
                Node::Text(words) | Node::Trait(words) | Node::Entry { label: words, .. } => {
                    pieces.push(Piece::Words(words))
                }
                Node::Group(Group::Footnote(_), note) => self.set_block(note),
                Node::Group(_, children) if is_block => self.set_block(children),
                Node::Group(_, children) => self.gather(children, pieces),
                Node::Code(_) | Node::LevelTag(_) | Node::Image { .. } => {
                    pieces.push(Piece::Fixed(OPAQUE))
                }
                _ => pieces.push(Piece::Fixed('\n')),
            }
        }
    }

    fn set_pieces(&self, pieces: Vec<Piece<'_>>) {
        let mut typed = Vec::new();
        for piece in &pieces {
            match piece {
                Piece::Words(words) => typed.extend(words.chars()),
                Piece::Fixed(stand_in) => typed.push(*stand_in),
            }
        }

        let line = Line::set(typed, self);
        let mut at = 0;
        for piece in pieces {
            match piece {
                Piece::Words(words) => {
                    let end = at + words.chars().count();
                    *words = line.text(at..end);
                    at = end;
                }
                Piece::Fixed(_) => at += 1,
            }
        }
    }
}

/// A part of a block's text.
enum Piece<'a> {
    Words(&'a mut String),
    /// Code or a break, which its neighbours take for this character.
    Fixed(char),
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn only_marks_and_spaces_change(
            typed in "(a|é|5| |\"|'|-|\\+|:|«|\n|www\\.){0,14}",
            code in "en|fr|de|ja|ar|he",
        ) {
            let mut set = typed.clone();
            Punctuation::of(&code).set_plain(&mut set);
            let words = |text: &str| text.replace(|c: char| !c.is_alphanumeric() && c != '+', "");
            prop_assert_eq!(words(&set), words(&typed));
        }
    }
}
