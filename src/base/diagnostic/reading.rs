//! The codes that are raised while a pack is read, before any rule of the game applies.

use super::{DefaultLevel, Examples, Rule};

pub static TOML_SYNTAX: Rule = Rule {
    code: "toml-syntax",
    level: DefaultLevel::Always,
    rule: "Each line of a pack is a [[header]], a key = value, or a # comment.",
    why: "Packs are written in TOML. Only whole numbers and true or false stand bare; words, dice \
          and ranges go in straight double quotes. `eemc check --fix` mends the usual slips.",
    examples: Some(Examples {
        bad: "[[table]]\nname = \"Catch\"\ndie = 1d2\nrows = [\"A boot.\", \"An eel.\"]",
        good: "[[table]]\nname = \"Catch\"\ndie = \"1d2\"\nrows = [\"A boot.\", \"An eel.\"]",
    }),
};

pub static FILE_ENCODING: Rule = Rule {
    code: "file-encoding",
    level: DefaultLevel::Always,
    rule: "A pack's files are UTF-8 text, or UTF-16 with a byte-order mark.",
    why: "Older encodings store accents and curly quotes in ways that cannot be told apart. Open \
          the file in your editor, choose Save As, and pick UTF-8.",
    examples: None,
};

pub static INPUT_LIMIT: Rule = Rule {
    code: "input-limit",
    level: DefaultLevel::Always,
    rule: "Files, nesting, numbers and dice have limits, far above what a supplement needs.",
    why: "The limits keep a slip of the hand, or a hostile file, from using up a machine's time \
          or memory. The message names the limit that was passed.",
    examples: Some(Examples {
        bad: "[[table]]\nname = \"Catch\"\ndie = \"999999d6\"\nrows.\"1+\" = \"An eel.\"",
        good: "[[table]]\nname = \"Catch\"\ndie = \"d6\"\nrows.\"1+\" = \"An eel.\"",
    }),
};

pub static UNKNOWN_KEY: Rule = Rule {
    code: "unknown-key",
    level: DefaultLevel::Always,
    rule: "Every key is one that its kind of entry has, in lower case.",
    why: "What you write under any other key would be missing from the book. In TOML a key \
          belongs to the nearest [[header]] above it, so an adversary's own keys stand above its \
          first ability.",
    examples: Some(Examples {
        bad: "[[adversary]]\nname = \"Midges\"\ntype = \"creeper\"\ndamage = \"1d4\"",
        good: "[[adversary]]\nname = \"Midges\"\ntype = \"creeper\"\ndread = \"1d4\"",
    }),
};

pub static MISSING_KEY: Rule = Rule {
    code: "missing-key",
    level: DefaultLevel::Always,
    rule: "An entry has every key that a GM needs to use it.",
    why: "A creature or critter needs its Level, Classes, Parley or Wrangle, Attack, Defense and \
          Dread; a table needs a die and rows. `eemc new KIND NAME` writes an entry with all its \
          keys.",
    examples: Some(Examples {
        bad: "[[table]]\nname = \"Catch\"\nrows = [\"A boot.\", \"An eel.\"]",
        good: "[[table]]\nname = \"Catch\"\ndie = \"d2\"\nrows = [\"A boot.\", \"An eel.\"]",
    }),
};

pub static INVALID_VALUE: Rule = Rule {
    code: "invalid-value",
    level: DefaultLevel::Always,
    rule: "Each key takes one sort of value: a number, dice, a range, a keyword or text.",
    why: "Letter case, spaces and the kind of dash make no difference. This code is for a value \
          that has no clear meaning for its key.",
    examples: Some(Examples {
        bad: "[[adversary]]\nname = \"Midges\"\ntype = \"creeper\"\ndread = \"lots\"",
        good: "[[adversary]]\nname = \"Midges\"\ntype = \"creeper\"\ndread = \"1d4\"",
    }),
};

pub static DUPLICATE_ID: Rule = Rule {
    code: "duplicate-id",
    level: DefaultLevel::Always,
    rule: "No two entries of one kind share an id.",
    why: "Links and other packs find an entry by its id. Unless you give an `id`, it is made from \
          the name without capitals, accents and punctuation, so names that differ only in those \
          collide.",
    examples: Some(Examples {
        bad: "[[item]]\nname = \"Eel-Pot\"\nslots = 1\n\n[[item]]\nname = \"Eel Pot\"\nslots = 2",
        good: "[[item]]\nname = \"Eel-Pot\"\nslots = 1\n\n[[item]]\nname = \"Eel Net\"\nslots = 2",
    }),
};

pub static DUPLICATE_KEY: Rule = Rule {
    code: "duplicate-key",
    level: DefaultLevel::Always,
    rule: "No two areas of a location have one key, no hex is keyed twice, and no character has a \
           Skill twice.",
    why: "A key leads the GM from the map to the text, so it must lead to one place. An area \
          without a `key` gets the number after the highest one above it.",
    examples: Some(Examples {
        bad: "[[location]]\nname = \"The Mill\"\n\
              area = [{ name = \"Porch\" }, { name = \"Loft\", key = \"1\" }]",
        good: "[[location]]\nname = \"The Mill\"\n\
               area = [{ name = \"Porch\" }, { name = \"Loft\", key = \"1a\" }]",
    }),
};

pub static UNKNOWN_REFERENCE: Rule = Rule {
    code: "unknown-reference",
    level: DefaultLevel::Always,
    rule: "A reference names an entry of this pack, a dependency or the SRD, or a file inside the \
           pack.",
    why: "A reader would be sent to something that is not there. Entries are found by name, by \
          id, by `kind/id` or by `pack/kind/id`.",
    examples: Some(Examples {
        bad: "[[condition]]\nname = \"Stung\"\ndescription = \"Caused by a [[Mantacore]].\"",
        good: "[[condition]]\nname = \"Stung\"\ndescription = \"Caused by a [[Manticore]].\"",
    }),
};

pub static AMBIGUOUS_REFERENCE: Rule = Rule {
    code: "ambiguous-reference",
    level: DefaultLevel::Always,
    rule: "A reference fits exactly one entry.",
    why: "The pack's own entries are searched first, then its dependencies', then the SRD's. Two \
          matches in one of those steps leave the choice to you: write the full id, or `from` for \
          a borrowed trait.",
    examples: Some(Examples {
        bad: "[[trait_table]]\nname = \"Charms\"\ndie = \"d4\"\nrows.1-4 = \"[lucky]\"",
        good: "[[trait_table]]\nname = \"Charms\"\ndie = \"d4\"\n\
               rows.1-4 = { text = \"[lucky]\", from = \"Tool\" }",
    }),
};

pub static REFERENCE_CYCLE: Rule = Rule {
    code: "reference-cycle",
    level: DefaultLevel::Always,
    rule: "A chain of `extends`, dependencies or `then` rolls can come to an end.",
    why: "An adversary cannot start from itself, nor a pack depend on itself. A table may send \
          the reader back to itself, as long as some row lets them stop.",
    examples: Some(Examples {
        bad: "[[table]]\nname = \"Nets\"\ndie = \"d4\"\n\
              rows.1-4 = { text = \"Cast again.\", then = [\"Nets\"] }",
        good: "[[table]]\nname = \"Nets\"\ndie = \"d4\"\nrows.1-3 = \"An eel.\"\n\
               rows.4 = { text = \"Cast again.\", then = [\"Nets\"] }",
    }),
};

pub static DEPENDENCY: Rule = Rule {
    code: "dependency",
    level: DefaultLevel::Always,
    rule: "A dependency is a pack without errors, at its `path`, in a version that fits.",
    why: "Its entries become part of your book, so it has to be sound. One book can use only one \
          version of a pack.",
    examples: Some(Examples {
        bad: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\n\
              [dependencies]\nhills = { path = \"hills\", version = \"^2\" }\n\n\
              # file: hills/eem.toml\n[pack]\nid = \"hills\"\nname = \"Hills\"\n\
              version = \"1.4.0\"",
        good: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\n\
               [dependencies]\nhills = { path = \"hills\", version = \"^1.4\" }\n\n\
               # file: hills/eem.toml\n[pack]\nid = \"hills\"\nname = \"Hills\"\n\
               version = \"1.4.0\"",
    }),
};

pub static TEMPLATE: Rule = Rule {
    code: "template",
    level: DefaultLevel::Always,
    rule: "A template in theme/ is well formed, uses variables that exist, and comes to an end.",
    why: "A page made from a broken template would lack part of the book. Delete the file to go \
          back to the built-in template.",
    examples: Some(Examples {
        bad: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\n\
              # file: theme/page.html\n<h1>{{ book.titel }}</h1>",
        good: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\n\
               # file: theme/page.html\n<h1>{{ book.title }}</h1>",
    }),
};

pub static CONTROL_CHARACTER: Rule = Rule {
    code: "control-character",
    level: DefaultLevel::Warn,
    rule: "Text holds no invisible control characters.",
    why: "They arrive with text copied from a PDF, often in place of a letter pair or a bullet. \
          They are left out of every output, so check that no letter went missing.",
    examples: Some(Examples {
        bad: "[[condition]]\nname = \"Damp\"\ndescription = \"Cannot catch \\u001fre.\"",
        good: "[[condition]]\nname = \"Damp\"\ndescription = \"Cannot catch fire.\"",
    }),
};

pub static SKIPPED_FILE: Rule = Rule {
    code: "skipped-file",
    level: DefaultLevel::Warn,
    rule: "A pack's content is in ordinary files and folders.",
    why: "Symbolic links, pipes and devices are not read, as they can lead out of the pack or \
          never end. Copy the file in, depend on the pack that holds it, or name it under \
          `exclude`.",
    examples: None,
};

pub static PATH_CASE: Rule = Rule {
    code: "path-case",
    level: DefaultLevel::Warn,
    rule: "A path has the same capital letters as the file's name.",
    why: "eemc finds the file either way. On Linux and on the web, other programs do not, and a \
          link that works on your computer is dead there.",
    examples: Some(Examples {
        bad: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\
              chapters = [\"Intro.md\"]\n\n# file: intro.md\nMind the mud.",
        good: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\
               chapters = [\"intro.md\"]\n\n# file: intro.md\nMind the mud.",
    }),
};

pub static HIDDEN_FILE: Rule = Rule {
    code: "hidden-file",
    level: DefaultLevel::Warn,
    rule: "Chapters and the licence are not in hidden files or folders.",
    why: "A name that starts with a dot hides a file, often because it is private. A hidden file \
          that is not Markdown, and anything in .git, is never printed.",
    examples: Some(Examples {
        bad: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\
              chapters = [\".notes/mud.md\"]\n\n# file: .notes/mud.md\nMind the mud.",
        good: "# file: eem.toml\n[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n\
               chapters = [\"notes/mud.md\"]\n\n# file: notes/mud.md\nMind the mud.",
    }),
};
