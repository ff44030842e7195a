//! Imports run one way, in the order that the architecture page gives.

use crate::common::project;

#[test]
fn a_module_imports_only_from_the_layers_above_it() {
    let page = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let list = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let layer = |module: &str| {
        list.lines().position(|line| line.split("  ").next().unwrap().split(' ').any(|name| name == module))
    };
    let root = project("src");
    for file in
        walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|file| file.file_type().is_file())
    {
        let module = file
            .path()
            .strip_prefix(&root)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("{module} is not on the architecture page"));
        for rest in std::fs::read_to_string(file.path()).unwrap().split("crate::").skip(1) {
            let imported = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            let is_above = layer(imported).is_some_and(|other| other < own);
            assert!(imported == module || is_above, "{} imports `{imported}`", file.path().display());
        }
    }
}
