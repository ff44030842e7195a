//! The files that eemc makes for its own project are current. `UPDATE=1 cargo test` rewrites them.

use crate::common::{Scratch, project};

#[test]
fn schemas_and_the_pages_of_keys_and_lints_are_current() {
    let files = [
        ("schema/source.schema.json", ["schema", "source"]),
        ("schema/manifest.schema.json", ["schema", "manifest"]),
        ("schema/pack.schema.json", ["schema", "pack"]),
        ("docs/reference/keys.md", ["explain", "--keys"]),
        ("docs/reference/lints.md", ["explain", "--markdown"]),
    ];
    for (file, command) in files {
        let made = Scratch::empty().run(&command).exits(0).stdout;
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(project(file), &made).unwrap();
        }
        assert!(
            std::fs::read_to_string(project(file)).unwrap() == made,
            "{file} is out of date: run `UPDATE=1 cargo test`"
        );
    }
}
