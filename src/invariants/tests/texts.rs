//! Made-up text: prose, packs and drafts.

use proptest::prelude::*;
use proptest::sample::{Index, select};

pub const SMALL: &str = include_str!("../../../tests/fixtures/small.toml");
pub const ADVENTURE: &str = include_str!("../../../tests/fixtures/adventure.toml");
pub const MAP: &str = include_str!("../../../tests/fixtures/map.toml");
const FAULTS: &str = include_str!("../../../tests/fixtures/faults.toml");

/// Lines of `labels.toml`, sound or not.
pub const LABELS: &str = r#"(\[(classes|conditions|words|x)\]\n|(level_letter|goon_letter|prone|turns|turns\.one|by|é) = ('é'|'S'|''|'\{count\}\}'|'\{'|\['é', 1\]|\[\]|\{\}|“a”|"\\u0007")\n){0,3}"#;

const PIECES: &[&str] = &[
    "[[",
    "]]",
    "[",
    "]",
    "(",
    ")",
    "\"",
    "\"\"\"",
    "'",
    "\\",
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "    ",
    "|",
    "*",
    "_",
    "`",
    "<b>",
    "<br>",
    "<!--",
    "-->",
    "%%",
    "{{note",
    "}}",
    "\n> [!secret] ",
    "[^1]",
    "\n[^1]: ",
    "\n[r]: a.md\n",
    "{#a}",
    "![[m.svg]]{.wide}",
    "\n\\page\n",
    "!",
    "&amp;",
    "&#1;",
    "> ",
    "- ",
    "# ",
    "=",
    ",",
    "{",
    "}",
    ".",
    "é",
    "🎲",
    "\u{a0}",
    "\u{1}",
    "“",
    "”",
    "−",
    "Troll",
    "L3-B",
    "2x",
    "1d6",
    "12+",
    "00",
    "javascript:",
    "eem:",
    "STUNED",
    "\\u00e9",
    "| a |\n|-|\n",
    "rows.",
    "name",
];

pub fn pieces(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

/// Prose that is well formed more often than not, and full of what some reader acts on.
pub fn markdown() -> impl Strategy<Value = String> {
    const WORDS: &str = "a b eel é 字 🎲 Ⓐ 2 d6 7. 1) [[Bandit]] [[Bandit|a_b=]] [trusty] PRONE \
        (L1-G) ![](m.svg) ![crest](m.svg) `a|b` `[x]($')` `\\#` ``dice:`` dice: * ** _ \\* \\ \
        # \\# ! [ ] ( ) < > & &amp; &#32; &nbsp; amp; | $' $ == %% ^ ~ : - + = { } . , “ \\`";
    const BLOCKS: &[&str] = &[
        "\n\n",
        "\n\n",
        "\n",
        "\\\n",
        "\n- ",
        "\n+ ",
        "\n  - ",
        "\n\n7. ",
        "\n1) ",
        "\n\n   ",
        "\n> ",
        "\n## ",
        "\n\n***\n",
        "\n```\n",
        "\n\n|a|b|\n|-|-|\n|",
        "\n- - ",
    ];
    const WRAPPERS: &[(&str, &str)] = &[
        ("*", "*"),
        ("**", "**"),
        ("_", "_"),
        ("__", "__"),
        ("[", "](https://example.com/$a)"),
        ("[", "](one.md#tale)"),
    ];

    let words: Vec<&str> = WORDS.split(' ').chain([" "; 12]).collect();
    let inline = select(words)
        .prop_map(String::from)
        .prop_recursive(3, 12, 3, |inner| {
            let wrapped = (select(WRAPPERS), prop::collection::vec(inner, 1..4));
            wrapped.prop_map(|((open, close), inner)| format!("{open}{}{close}", inner.concat()))
        });
    let line = (select(BLOCKS), prop::collection::vec(inline, 0..5));
    let line = line.prop_map(|(start, inline)| format!("{start}{}", inline.concat()));
    prop::collection::vec(line, 1..5).prop_map(|lines| lines.concat())
}

/// One of the texts, with a few stretches replaced.
pub fn damaged(texts: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, pieces(3)), 1..4);
    (select(texts.to_vec()), edits).prop_map(|(text, edits)| {
        let mut text = text.to_owned();
        for (at, len, new) in edits {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.ceil_char_boundary(start + len), &new);
        }
        text
    })
}

pub fn damaged_pack() -> impl Strategy<Value = String> {
    damaged(&[SMALL, ADVENTURE, FAULTS, MAP])
}

/// Chapters of prose, stat blocks and tables.
pub fn draft() -> impl Strategy<Value = String> {
    let entries = damaged(&[
        include_str!("../../../tests/samples/bestiary.txt"),
        include_str!("../../../tests/samples/tables.md"),
    ]);
    let heading = "#{1,3} (Eel|eel|CON|é|🎲|\\.\\.|)";
    let passage = prop_oneof![entries, markdown(), pieces(12), heading];
    prop::collection::vec(passage, 1..8).prop_map(|passages| passages.join("\n\n"))
}

/// A hex map whose grid may be ragged, and whose hexes and path may lie off it.
pub fn hex_map() -> impl Strategy<Value = String> {
    let even = (1..7, 1..7usize).prop_flat_map(|(columns, rows)| {
        let row = format!("( ?[.~é]){{{columns}}}\r?\n");
        let row = prop::string::string_regex(&row).expect("it is a pattern");
        prop::collection::vec(row, rows).prop_map(|rows| rows.concat())
    });
    let grid = prop_oneof![3 => even, 1 => "([.~éx🎲 \t\n\u{a0}\u{301}]|\\\\u00e9|\\\\\n){0,20}"];
    let at = prop_oneof![6 => "0[1-3]0[1-3]", 1 => "[0-9]{0,11},?[0-9]{0,3}"];
    (grid, prop::collection::vec(at, 2..5)).prop_map(|(grid, hexes)| {
        format!(
            "[[hex_map]]\nname = 'Fen'\ngrid = \"\"\"\n{grid}\"\"\"\n\
             legend = {{ '.' = 'plains', '~' = 'water', 'é' = 'forest' }}\n\
             hex = [{{ at = '{}', name = 'Stump' }}]\n\
             path = [{{ type = 'river', name = 'Ooze', through = {hexes:?} }}]\n",
            hexes[0]
        )
    })
}
