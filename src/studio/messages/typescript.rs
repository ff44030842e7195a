//! Keeps the page's types true to these.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Answer, Request, Row};

#[derive(Default)]
struct Declarations {
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        let config = Config::default();
        if T::output_path().is_some() {
            let comment = T::docs().unwrap_or_default();
            let declaration = format!("{comment}export {}\n", T::decl(&config));
            self.by_name.insert(T::ident(&config), declaration);
        }
        T::visit_dependencies(self);
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut declarations = Declarations::default();
    declarations.visit::<Request>();
    declarations.visit::<Answer>();
    declarations.visit::<Row>();

    let mut text = "// Made from src/studio/messages/ by `UPDATE=1 cargo test`.\n".to_owned();
    for declaration in declarations.by_name.values() {
        text.push('\n');
        text.extend(declaration.lines().flat_map(|line| [line.trim_end(), "\n"]));
    }

    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/studio/src/compiler/messages.ts"
    );
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    assert!(stored == text, "run `UPDATE=1 cargo test`");
}
