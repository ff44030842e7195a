//! Runs the examples of the README and the docs. Each page has its own scratch folder with a copy
//! of content/.
//!
//! - A block tagged `file=PATH` is written there, and one tagged `append=PATH` is added to that
//!   file.
//! - A `console` block's `$` lines are run by `sh`, and must print the lines below them. `...`
//!   stands for any lines.
//! - Any other `toml` block must check clean on its own, unless it is tagged `fragment`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{EEMC, Scratch, project};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

fn pages() -> Vec<PathBuf> {
    let docs = walkdir::WalkDir::new(project("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    docs.chain([project("README.md")])
        .filter(|path| path.extension().is_some_and(|found| found == "md"))
        .collect()
}

fn code_blocks(page: &str) -> Vec<(String, String)> {
    let mut events = Parser::new(page);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tags))) = event {
            let texts = events.by_ref().map_while(|event| {
                if let Event::Text(text) = event {
                    Some(text.to_string())
                } else {
                    None
                }
            });
            blocks.push((tags.to_string(), texts.collect()));
        }
    }
    blocks
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => {
            printed
                .first()
                .is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &printed[1..])
        }
    }
}

fn run_session(session: &str, folder: &mut PathBuf, page: &Path) {
    let path = format!(
        "{}:{}",
        Path::new(EEMC).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for step in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(next) = command.strip_prefix("cd ") {
            folder.push(next);
            continue;
        }
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(&folder)
            .env("PATH", &path)
            .env("NO_COLOR", "1");
        let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        let lines = |text| str::trim_end(text).lines().collect::<Vec<_>>();
        assert!(
            matches(&lines(expected), &lines(&printed)),
            "{}: `{command}` printed:\n{printed}",
            page.display()
        );
    }
}

#[test]
fn examples_do_what_the_docs_say() {
    // The examples of lints.md are run from the rules themselves.
    for page in pages().iter().filter(|page| !page.ends_with("lints.md")) {
        let scratch = Scratch::empty();
        scratch.copy_in("content", "content");
        let mut folder = scratch.path("");
        for (tags, text) in code_blocks(&std::fs::read_to_string(page).unwrap()) {
            let path = |key: &str| {
                tags.split(' ')
                    .find_map(|tag| tag.strip_prefix(key))
                    .map(|name| folder.join(name))
            };
            if let Some(file) = path("file=") {
                scratch.write(file, text);
            } else if let Some(file) = path("append=") {
                scratch.write(
                    &file,
                    std::fs::read_to_string(&file).unwrap() + "\n" + &text,
                );
            } else if tags == "console" {
                run_session(&text, &mut folder, page);
            } else if tags == "toml" {
                let pack = eemc::Pack::from_texts([("example.toml", text.as_str())]).unwrap();
                assert!(
                    pack.diagnostics().is_empty(),
                    "{}:\n{text}\n{pack:#?}",
                    page.display()
                );
            }
        }
    }
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let mut events = Parser::new(&text);
    let mut anchors = Vec::new();
    while events.any(|event| matches!(event, Event::Start(Tag::Heading { .. }))) {
        let mut title = String::new();
        for event in events.by_ref() {
            match event {
                Event::Text(words) | Event::Code(words) => title += &words,
                Event::End(TagEnd::Heading(_)) => break,
                _ => {}
            }
        }
        let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
        let kept = title.to_lowercase().replace(is_dropped, "");
        anchors.push(kept.replace(' ', "-"));
    }
    anchors
}

/// Each file that a page links to or shows, with the link's anchor if it has one.
fn links(page: &Path) -> Vec<(PathBuf, Option<String>)> {
    let mut links = Vec::new();
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            && !dest_url.contains("://")
        {
            let mut parts = dest_url.split('#');
            let file = match parts.next() {
                None | Some("") => page.to_path_buf(),
                Some(path) => page.with_file_name(path),
            };
            links.push((file, parts.next().map(String::from)));
        }
    }
    links
}

#[test]
fn links_lead_to_files_and_headings() {
    let folders = [
        "content/shadowdark-travel",
        "content/soggy-fen",
        "content/srd",
        "editors/vscode",
    ];
    let readmes = folders.map(|folder| project(folder).join("README.md"));
    let mut headings = HashMap::new();
    for page in pages().into_iter().chain(readmes) {
        for (file, anchor) in links(&page) {
            let link = format!("{} links to {}", page.display(), file.display());
            assert!(file.exists(), "{link}");
            if let Some(anchor) = anchor {
                let known = headings
                    .entry(file)
                    .or_insert_with_key(|file| anchors(file));
                assert!(known.contains(&anchor), "{link}#{anchor}");
            }
        }
    }
}

#[test]
fn the_index_lists_every_page() {
    let listed = links(&project("docs/README.md"));
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        let is_listed = listed.iter().any(|(file, _)| file == page);
        assert!(is_listed, "{}", page.display());
    }
}
