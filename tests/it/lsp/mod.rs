//! `eemc lsp`, as an editor meets it.

mod areas;
mod completion;
mod diagnostics;
mod editor;
mod fixes;
mod navigation;
mod protocol;

use crate::common::{MANIFEST, Scratch, creature};
use editor::Editor;

/// A pack with a chapter, a creature, a trait and a Condition.
fn fen() -> Editor {
    let manifest =
        format!("{MANIFEST}chapters = [\"intro.md\"]\n[vocabulary]\nskills = [\"Punting\"]\n");
    let rest = "[[trait_table]]\nname = \"Poles\"\ndie = \"d2\"\nrows = [\"[sodden] Drips.\", \"[cleave]\"]\n\
                [[condition]]\nname = \"Damp\"\ndescription = \"Wet through.\"\n";
    let content = creature("Bog Eel", rest);
    Editor::new(Scratch::with(&[
        ("eem.toml", &manifest),
        ("intro.md", "# Intro\n"),
        ("fen.toml", &content),
    ]))
}
