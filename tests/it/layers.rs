//! Imports run one way, in the order that the architecture page gives.

use std::sync::LazyLock;

use regex::Regex;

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

/// What the file at `path` names by way of `crate` or `super`, as paths from `src/`.
fn imports(path: &str, code: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b(crate::|(?:super::)+)(\{[^;]*|[\w:]*)").unwrap());
    let module = path.trim_end_matches("/mod.rs").trim_end_matches(".rs");
    let tests = code.find("mod tests {").unwrap_or(code.len());

    let mut imports = Vec::new();
    for found in PATH.captures_iter(code) {
        let mut start: Vec<&str> = module.split('/').collect();
        if found.get_match().start() > tests {
            start.push("tests");
        }
        match found[1].matches("super").count() {
            0 => start.clear(),
            steps => start.truncate(start.len() - steps),
        }
        for name in found[2].trim_matches(['{', '}']).split(',') {
            let steps = start.iter().copied().chain(name.trim().split("::"));
            imports.push(steps.collect::<Vec<_>>().join("/"));
        }
    }
    imports
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let modules = listed_modules();
    let root = project("src");
    for module in &modules {
        let path = root.join(module);
        let exists = path.is_dir() || path.with_extension("rs").is_file();
        assert!(
            exists,
            "the architecture page lists {module}, which is gone"
        );
    }

    for file in walkdir::WalkDir::new(&root) {
        let file = file.unwrap();
        if file.path().extension().is_none_or(|it| it != "rs") {
            continue;
        }
        let path = file.path().strip_prefix(&root).unwrap();
        let path = path.to_str().unwrap().replace('\\', "/");
        if ["lib.rs", "main.rs"].contains(&path.as_str()) {
            continue;
        }

        let code = std::fs::read_to_string(file.path()).unwrap();
        let Some(own) = position(&modules, &path) else {
            let lists_a_module = |line: &str| line.starts_with("pub mod ") && line.ends_with(';');
            let mut lines = code.lines().filter(|line| !line.starts_with("//"));
            let only_lists = lines.all(|line| line.is_empty() || lists_a_module(line));
            assert!(only_lists, "{path} is not on the architecture page");
            continue;
        };
        for imported in imports(&path, &code) {
            let is_allowed = position(&modules, &imported).is_some_and(|other| other <= own);
            assert!(is_allowed, "{path} imports {imported}");
        }
    }
}

#[test]
fn an_import_is_seen_however_it_is_spelt() {
    let code = "use super::{build::Target, plan};\nuse super::super::app;\nfn a() { crate::api::b() }\n\
        mod tests {\nuse super::a;\n}";
    let all = [
        "publish/build/Target",
        "publish/plan",
        "app",
        "api/b",
        "publish/view/a",
    ];
    assert_eq!(imports("publish/view/mod.rs", code), all);
}
