//! Rules about a pack as a whole, and the licence checklist.

use std::collections::HashSet;

use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::{and_list, or_list};
use crate::compile::parse::kinds::adversary::guidance;
use crate::compile::parse::kinds::manifest::Release;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::Entry;
use crate::game::model::book::{Book, IndexedPack};
use crate::game::model::table::Rolls;
use crate::game::prose::rich::Rich;

macro_rules! pack {
    ($manifest:literal, $files:expr) => {
        concat!(
            "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n",
            $manifest,
            $files
        )
    };
}

macro_rules! released {
    ($entry:literal) => {
        released!(with concat!(
            "[[trait_table]]\nname = \"Fen Traits\"\ndie = \"d4\"\nrows.1-4 = \"",
            $entry,
            "\""
        ))
    };
    (with $toml:expr) => {
        pack!(
            "\n[release]\nsale = true\nnotice = \"The publisher's notice.\"\n\
             license_file = \"LICENSE.md\"\nlogo = \"logo.svg\"\n",
            concat!(
                "\n# file: LICENSE.md\nThe publisher's licence.\n\n# file: logo.svg\n",
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1 1\"/>\n\n\
                 # file: fen.toml\n",
                $toml
            )
        )
    };
}

pub static EMPTY_PACK: Rule = Rule {
    code: "empty-pack",
    level: DefaultLevel::Warn,
    rule: "A pack has at least one entry or chapter.",
    why: "An empty pack usually means that its files are in the wrong folder, or do not end in \
          .toml.",
    examples: Some(Examples {
        bad: pack!("", ""),
        good: pack!(
            "",
            "\n# file: fen.toml\n[[condition]]\nname = \"Damp\"\ndescription = \"Drips.\""
        ),
    }),
};

pub static UNLISTED_CHAPTER: Rule = Rule {
    code: "unlisted-chapter",
    level: DefaultLevel::Warn,
    rule: "A Markdown file beside the chapters is listed as one.",
    why: "Entries are found without being listed, but chapters are not, so it is easy to publish \
          a book that lacks one. A README or a licence is left alone.",
    examples: Some(Examples {
        bad: pack!(
            "chapters = [\"mill.md\"]\n",
            "\n# file: mill.md\nIt creaks.\n\n# file: weir.md\nIt roars."
        ),
        good: pack!(
            "chapters = [\"mill.md\", \"weir.md\"]\n",
            "\n# file: mill.md\nIt creaks.\n\n# file: weir.md\nIt roars."
        ),
    }),
};

pub static RELEASE_NOTICE: Rule = Rule {
    code: "release-notice",
    level: DefaultLevel::Error,
    rule: "A released work carries the licence's notice, the whole licence, and the Compatible \
           logo.",
    why: "A second-hand copy of the game's licence asks for all three; the SRD itself does not \
          list them. They come from the publisher, whose text is the one to go by. This is a \
          checklist, not legal advice.",
    examples: Some(Examples {
        bad: pack!("\n[release]\nsale = false", ""),
        good: released!("[sodden] Never burns."),
    }),
};

pub static PLACEHOLDER_NOTICE: Rule = Rule {
    code: "placeholder-notice",
    level: DefaultLevel::Warn,
    rule: "The `notice` under [release] is the publisher's, not a reminder to paste it.",
    why: "It is printed at the end of every book, as it stands.",
    examples: Some(Examples {
        bad: pack!(
            "\n[lints]\nrelease-notice = \"allow\"\nempty-pack = \"allow\"\n\n[release]\n",
            "notice = \"Paste the publisher's notice here.\""
        ),
        good: released!("[sodden] Never burns."),
    }),
};

pub static BUILTIN_WORDING: Rule = Rule {
    code: "builtin-wording",
    level: DefaultLevel::Warn,
    rule: "A work for sale prints none of eemc's own summaries of the SRD.",
    why: "The summaries are model-written, and the game's licence forbids AI-generated writing in \
          a work that is sold. Write the text yourself, or replace the `srd` dependency with your \
          own copy of the SRD.",
    examples: Some(Examples {
        bad: released!("[cleave]"),
        good: released!("[cleave] Block does not stop it."),
    }),
};

pub static BUILTIN_ART: Rule = Rule {
    code: "builtin-art",
    level: DefaultLevel::Warn,
    rule: "The author of a work for sale knows that a hex map's little pictures are model-drawn.",
    why: "eemc lays a map out by fixed rules, from terrains and symbols that a model drew. As we \
          know it second-hand, the game's licence forbids AI-generated art in a work that is sold. \
          Whether these count is the publisher's to say.",
    examples: Some(Examples {
        bad: released!(with "[[hex_map]]\nname = \"The Fen\"\ngrid = \"f\"\nlegend.f = \"forest\""),
        good: released!(with
            "[[hex_map]]\nname = \"The Fen\"\ngrid = \"f\"\nlegend.f = \"forest\"\n\
             allow = [\"builtin-art\"]"),
    }),
};

/// For an entry of a work that is for sale. `span` is its header.
pub fn check_art(entry: Entry<'_>, span: Span) -> Option<Diagnostic> {
    let Entry::HexMap(map) = entry else {
        return None;
    };
    let message = format!(
        "{} is drawn with model-drawn terrains and symbols",
        map.head.name
    );
    let help = "Read what the game's licence says of AI-generated art in a work for sale, or ask \
                the publisher. If it is allowed, add `allow = [\"builtin-art\"]` to this map.";
    Some(BUILTIN_ART.at(span, message, help))
}

pub fn check_empty(book: &Book, span: Span) -> Option<Diagnostic> {
    let is_empty = book.own.entries().iter().next().is_none() && book.data().chapters.is_empty();
    let help =
        "Add an entry with `eemc new adversary \"Bog Eel\"`, or list Markdown files as `chapters`.";
    is_empty.then(|| EMPTY_PACK.at(span, "there are no entries and no chapters", help))
}

pub fn check_release(release: &Release, book: &Book) -> Vec<Diagnostic> {
    let mut faults = Vec::from_iter(lacking_keys(release));
    if let Some(span) = release.license_file.span()
        && book.assets.license.as_ref().is_some_and(Rich::is_empty)
    {
        let help = "Get the licence from the game's publisher, and paste all of it into this file.";
        faults.push(RELEASE_NOTICE.at(span, "the licence file is empty", help));
    }
    if let Some((_, span)) = release
        .notice
        .at()
        .filter(|(notice, _)| is_placeholder(&notice.0))
    {
        let help =
            "Copy the notice from the publisher's licence, and put it in place of these words.";
        faults.push(PLACEHOLDER_NOTICE.at(span, "this notice is still a placeholder", help));
    }
    faults
}

fn is_placeholder(notice: &str) -> bool {
    let notice = notice.to_lowercase();
    let words: Vec<&str> = notice.split(|c: char| !c.is_alphabetic()).collect();
    let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
    let is_reminder = has(&["todo", "tbd", "fixme", "placeholder", "lorem"])
        || has(&["paste", "insert", "put", "goes"]) && has(&["here", "notice"]);
    is_reminder && notice.len() < 120
}

fn lacking_keys(release: &Release) -> Option<Diagnostic> {
    let parts = [
        (
            "notice",
            release.notice.is_absent()
                || release
                    .notice
                    .get()
                    .is_some_and(|notice| notice.0.is_empty()),
        ),
        ("license_file", release.license_file.is_absent()),
        ("logo", release.logo.is_absent()),
    ];
    let lacking: Vec<String> = parts
        .iter()
        .filter(|(_, lacks)| *lacks)
        .map(|(key, _)| format!("`{key}`"))
        .collect();
    let help = format!(
        "Get the notice, licence text and logo from the game's publisher, and add {}. eemc knows \
         that the licence asks for them only from a second-hand copy, so read the publisher's.",
        and_list(&lacking)
    );
    (!lacking.is_empty()).then(|| {
        RELEASE_NOTICE.at(
            release.header,
            format!("[release] has no {}", or_list(&lacking)),
            help,
        )
    })
}

/// The prose of the built-in SRD, to know it again wherever it has been copied to.
pub struct BuiltinWording(HashSet<String>);

impl BuiltinWording {
    pub fn new(builtin: &IndexedPack) -> BuiltinWording {
        BuiltinWording(
            builtin
                .entries()
                .iter()
                .flat_map(srd_texts)
                .map(Rich::to_plain)
                .filter(|text| !text.is_empty())
                .collect(),
        )
    }

    fn is_in<'a>(&self, mut texts: impl Iterator<Item = &'a Rich>) -> bool {
        texts.any(|text| self.0.contains(&text.to_plain()))
    }

    /// `span` is that of `srd_text`. An author's own copy of the SRD has none of our wording.
    pub fn check_srd_text(&self, span: Span, book: &Book) -> Option<Diagnostic> {
        let entries = book.base_packs.srd.as_ref()?.entries().iter();
        let message = "`srd_text` would print eemc's own summaries of the SRD";
        let help = "Remove it from a work that is for sale, as the summaries are model-written. \
                    What the book mentions still gets its name and numbers.";
        self.is_in(entries.flat_map(srd_texts))
            .then(|| BUILTIN_WORDING.at(span, message, help))
    }

    /// `entry` is absent for a chapter.
    pub fn check(
        &self,
        entry: Option<Entry<'_>>,
        notes: &Notes<'_>,
        book: &Book,
    ) -> Vec<Diagnostic> {
        let fault = |span, what: &str, help: &str| {
            BUILTIN_WORDING.at(
                span,
                format!("{what} would print eemc's own summary of the SRD"),
                help,
            )
        };
        let mut faults = Vec::new();
        if let Some((extends, entry)) = notes
            .extends
            .as_ref()
            .zip(entry)
            .filter(|(_, entry)| self.is_in(srd_texts(*entry).into_iter()))
        {
            let help = "Write each inherited ability and `vulnerabilities` yourself, or drop \
                        abilities with `without`.";
            faults.push(fault(extends.span, entry.name(), help));
        }
        let rows = entry
            .and_then(Entry::as_table)
            .into_iter()
            .flat_map(|table| &table.rolls.rows);
        let borrowed: HashSet<_> = rows
            .filter(|row| row.from_srd && self.0.contains(&row.text.to_plain()))
            .filter_map(|row| row.r#trait.as_ref())
            .collect();
        for bare in notes
            .bare_traits
            .iter()
            .filter(|bare| borrowed.contains(&bare.name.value))
        {
            faults.push(fault(
                bare.name.span,
                &format!("[{}]", bare.name.value),
                "Write its effect yourself, after the bracket.",
            ));
        }
        for embed in notes
            .embeds
            .iter()
            .filter(|embed| !book.is_own(&embed.value))
        {
            if let Some(entry) = book
                .get(embed.value.as_str())
                .filter(|entry| self.is_in(srd_texts(*entry).into_iter()))
            {
                faults.push(fault(
                    embed.span,
                    &format!("embedding {}", entry.name()),
                    "Remove the `!`: a link prints only its name and numbers.",
                ));
            }
        }
        faults
    }
}

/// The entry's prose that came from the SRD.
fn srd_texts(entry: Entry<'_>) -> Vec<&Rich> {
    let whole = entry.id().is_srd();
    let mut texts: Vec<&Rich> = Vec::new();
    if whole {
        texts.extend(&entry.head().description);
    }
    fn rows(rolls: &Rolls, all: bool) -> impl Iterator<Item = &Rich> {
        rolls
            .rows
            .iter()
            .filter(move |row| all || row.from_srd)
            .map(|row| &row.text)
    }
    texts.extend(
        entry
            .as_table()
            .into_iter()
            .flat_map(|table| rows(&table.rolls, whole)),
    );
    if let Some(adversary) = entry.as_adversary() {
        let is_srd = |key: &str| whole || adversary.srd_parts.iter().any(|part| part == key);
        texts.extend(
            guidance(adversary)
                .filter(|(key, _)| is_srd(key.name))
                .map(|(_, text)| text),
        );
        for ability in adversary
            .abilities
            .iter()
            .filter(|ability| whole || ability.from_srd)
        {
            texts.push(&ability.text);
            texts.extend(ability.tables.iter().flat_map(|table| rows(table, true)));
        }
    }
    texts
}
