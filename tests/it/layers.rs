//! Imports run one way, in the order that the architecture page gives.

use crate::common::project;

/// The modules of the page's list, as paths such as `base/limits`.
fn listed_modules() -> Vec<String> {
    let page = std::fs::read_to_string(project("docs/contributors/architecture.md")).unwrap();
    let (_, rest) = page.split_once("```text").unwrap();
    let (list, _) = rest.split_once("```").unwrap();

    let mut modules = Vec::new();
    for line in list.lines() {
        let (folder, names) = line.split_at(line.find('/').map_or(0, |slash| slash + 1));
        modules.extend(
            names
                .split_whitespace()
                .map(|name| format!("{folder}{name}")),
        );
    }
    modules
}

/// Where in the list the module is that `path` starts with.
fn position(modules: &[String], path: &str) -> Option<usize> {
    modules.iter().position(|module| {
        let rest = path.strip_prefix(module.as_str());
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
    })
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let modules = listed_modules();
    let root = project("src");
    for file in walkdir::WalkDir::new(&root) {
        let file = file.unwrap();
        if !file.file_type().is_file() {
            continue;
        }
        let path = file.path().strip_prefix(&root).unwrap();
        let path = path.to_str().unwrap().replace('\\', "/");
        let Some(own) = position(&modules, &path) else {
            let only_lists_modules = ["lib.rs", "main.rs"].contains(&path.as_str())
                || path
                    .split_once('/')
                    .is_some_and(|(_, name)| name == "mod.rs");
            assert!(only_lists_modules, "{path} is not on the architecture page");
            continue;
        };

        let code = std::fs::read_to_string(file.path()).unwrap();
        for rest in code.split("crate::").skip(1) {
            let imported = rest.lines().next().unwrap().replace("::", "/");
            let is_allowed = position(&modules, &imported).is_some_and(|other| other <= own);
            assert!(is_allowed, "{path} imports {imported}");
        }
    }
}
